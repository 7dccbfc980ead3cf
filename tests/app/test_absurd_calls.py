"""Console commands and Lua calls, given seeded nonsense. Each works or is refused; the game still saves."""

import inspect
import logging
import math
import random

import pytest

from absurdities import Absurdist, info
from damage import EFFORT
from mozu.script.api import CALLS
from release import ENTITIES, SMALL

NAMES = ("player", "foe", "mate3", "door", "lamp", "talk", "#2", "kei")
WORDS = (*NAMES, "uzi", "smoke", "npc_drone", "prop_physics", "enemy", "throw", "look_at", "hold", "alarm")
# These reach outside the game, begin another, or only take time.
NOT_TYPED = {
    *("host", "connect", "quit", "exec", "screenshot", "wait", "autoplay", "birds", "menu", "pause"),
    *("campaign", "ladder", "skirmish", "operations"),
}


@pytest.fixture
def player(play):
    logging.disable(logging.ERROR)
    yield play(floor=SMALL, entities=ENTITIES, loadout="ak47 smoke")
    logging.disable(logging.NOTSET)


def in_lua(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"[{in_lua(key)}]={in_lua(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ",".join(map(in_lua, value[:99])) + "}"
    if isinstance(value, str):
        return '"' + "".join(f"\\{byte:03}" for byte in value[:300].encode()) + '"'
    if isinstance(value, float) and not math.isfinite(value):
        return "0/0" if math.isnan(value) else "1/0"
    return "nil" if value is None else str(value).lower()


def some_arguments(absurd, parameters):
    needed = sum(each.default is each.empty for each in parameters)
    count = absurd.dice.randint(needed, len(parameters))
    return [absurd.made(info(each.annotation), 0.2) for each in parameters[:count]]


def play_on(player):
    player.run("wait 2", may_fail=True)
    assert player.game.saved()


@pytest.mark.parametrize("seed", range(EFFORT))
def test_a_lua_call_works_or_is_refused(player, seed):
    absurd = Absurdist(dice := random.Random(seed), WORDS + NAMES * 2)
    calls = [each for each in CALLS.values() if not each.is_private and each.name not in ("win", "lose")] * 3
    dice.shuffle(calls)
    for count, call in enumerate(calls, 1):
        player.sim.script.run(
            f"game.{call.name}({','.join(map(in_lua, some_arguments(absurd, call.parameters)))})"
        )
        if count % 40 == 0:
            play_on(player)
    assert player.lua("game.time()") > 0


@pytest.mark.parametrize("seed", range(EFFORT))
def test_a_console_command_works_or_is_refused(player, seed):
    absurd, console = Absurdist(dice := random.Random(seed), (*WORDS, "1", "target=foe")), player.game.console
    names = sorted(console.commands.keys() - NOT_TYPED) * 2
    dice.shuffle(names)
    for count, name in enumerate(names, 1):
        parameters = list(inspect.signature(console.commands[name].function).parameters.values())
        console.call(name, *map(str, some_arguments(absurd, parameters)))
        player.run("", may_fail=True)
        if count % 60 == 0:
            play_on(player)
    assert console.commands.keys() > NOT_TYPED
