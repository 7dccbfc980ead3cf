"""numpy's scalars reach neither the state, nor an event, nor the console's JSON."""

import json
from dataclasses import dataclass, fields, is_dataclass
from typing import NamedTuple

import msgspec
import numpy as np
import pytest

from mozu.core.console.stdio import print_json
from mozu.core.plain_data import to_plain
from mozu.level.level import find_level
from mozu.sim.events import Landing, Shatter
from scenes import Player, box, entity, room


def scalars_in(value, path="state"):
    if isinstance(value, np.generic):
        yield path
    elif isinstance(value, list | tuple | set):
        for each in value:
            yield from scalars_in(each, f"{path}[]")
    elif isinstance(value, dict):
        yield from scalars_in([*value, *value.values()], path)
    elif is_dataclass(value) or isinstance(value, msgspec.Struct):
        for name in [each.name for each in fields(value)] if is_dataclass(value) else value.__struct_fields__:
            yield from scalars_in(getattr(value, name), f"{path}.{name}")


def assert_stays_plain(player, *stages):
    """Each stage is some commands and the ticks that follow them."""
    for commands, ticks in stages:
        player.run(commands)
        for _ in range(0, ticks, 3):
            assert not set(scalars_in(player.sim.state)), commands
            player.run("wait 3")
        assert not set(scalars_in(list(player.game.unread_events), "events"))
        player.run("events; dump player; dump actors; dump mission; trace 0 0 1 0 9 1")


def test_machinery_with_no_keys_a_fight_and_every_weapon_leave_only_plain_data(play):
    movers = ["func_plat", "func_door", "func_door_rotating", "func_button", "func_breakable"]
    objects = [
        *(
            entity(c, box((2 * n - 5, 3, 0), (2 * n - 4, 4, 1)), targetname="all")
            for n, c in enumerate(movers)
        ),
        *(entity(c, at=(-6, 6, 0), targetname="all") for c in ("misc_barrel", "misc_bell", "info_objective")),
        *(entity(c, at=(0, 1, 0)) for c in ("item_health", "item_ammo", "weapon_uzi")),
        *(entity("npc_soldier", at=(x, 7, 0), angle=270) for x in (-2, 0, 3)),
        entity("env_birds", at=(0, 0, 1), count=4),
        entity("func_ladder", box((-1, -8, 0), (1, -7.8, 4), "trigger")),
        entity("trigger_push", box((5, -5, 0), (6, -4, 1), "trigger"), angle=-1, speed=30),
        entity("trigger_hurt", box((5, -5, 0), (6, -4, 1), "trigger")),
        entity("trigger_teleport", box((-6, -5, 0), (-5, -4, 1), "trigger"), target="end"),
        entity("info_teleport_destination", at=(6, 0, 1), targetname="end"),
    ]
    player = play(box((5, -1, 0), (8, 2, 2), "water"), entities=objects, floor=room((-8, -8, 0), (8, 8, 6)))
    uses = [(f"give {name}; wait 50; +attack; wait 12; -attack", 24) for name in player.sim.catalog.weapons]
    assert_stays_plain(
        player,
        ("god; setpos -4.5 3.5 1; +use; wait 2; -use; fire all", 60),
        ("dump entity all; setpos 0 0 0", 60),
        *uses,
        ("setpos 5.5 -4.5 0", 30),
        ("setpos -5.5 -4.5 0", 30),
        ("setpos 0 -7 0; setang 180; +forward", 45),
        ("-forward; save a; load a; god; spawn npc_soldier 0 -4 0 180; spawn misc_barrel 1 -6 0", 240),
    )


@pytest.mark.parametrize("start", ["god", "skirmish; god"])
def test_the_bot_in_a_real_level_leaves_only_plain_data(tmp_path, start):
    player = Player(str(find_level("pumphouse").filename.to_os_specific()), tmp_path)
    assert_stays_plain(player, (start, 30), *[("autoplay 3", 9)] * 8)
    player.game.close()


def test_an_event_is_made_plain_as_it_is_told(play):
    player, ones = play(), tuple(np.ones(3))
    player.sim.emit(Landing(np.int64(0), np.float32(2.5)))
    player.sim.emit(Shatter(None, ones, np.str_("wood"), ones, ones))
    assert not set(scalars_in(player.sim.events))
    assert player.events("wait 1", "landing")[0]["speed"] == 2.5


def test_the_console_prints_any_of_numpys_scalars(capsys):
    print_json({"a": [np.float32(0.5), (np.bool_(True),)], "b": {"c": np.int32(3)}})
    assert json.loads(capsys.readouterr().out) == {"a": [0.5, [True]], "b": {"c": 3}}


def test_records_of_every_kind_are_mended_and_arrays_are_left():
    class Pair(NamedTuple):
        first: int
        second: dict

    @dataclass(frozen=True)
    class Record:
        pair: Pair
        rows: np.ndarray

    record = to_plain(Record(Pair(np.int8(1), {np.int64(2): {np.float64(3)}}), rows := np.zeros(2)))
    assert not set(scalars_in(record)) and record.pair.second == {2: {3.0}} and record.rows is rows
