"""One seed and one list of commands give one game: in any process, at any frame rate, and after a load."""

import builtins
import sys

import pytest

from mozu.app.loop import Pacer
from mozu.sim.clock import TICK
from scenes import ROOT, Player, box, entity, mozu, write_level

COVER = box((-3, 6, 0), (-1, 7, 2)), box((2, 9, 0), (5, 9.1, 2.5), "wood_planks")
SQUAD = [entity("npc_soldier", at=(x, 14 + x % 3, 0), angle=270) for x in range(-6, 7, 3)]
FIGHT = "god; birds 30; wait 40; lookat 0 14 1.3; +attack; wait 50;"
FIGHT += "+left; +grenade; -grenade; wait 60; +reload; +crouch; wait 5"


@pytest.fixture
def arena(tmp_path):
    return write_level(
        tmp_path, *COVER, entities=SQUAD, floor=box((-20, -10, -1), (20, 25, 0)), loadout="ak47 grenade"
    )


def test_a_fight_has_one_hash_in_any_process_and_goes_on_the_same_from_a_save(arena, tmp_path):
    def hashes(seed, commands, **environment):
        result = mozu(
            "--headless", "--map", arena, "--seed", seed, "-c", commands, folder=tmp_path, **environment
        )
        assert result.returncode == 0, result.stderr
        return [each["hash"] for each in result.printed]

    first = hashes(7, f"{FIGHT}; dump hash; save fight; wait 600; dump hash", PYTHONHASHSEED="1")
    again = hashes(7, f"{FIGHT}; dump hash; wait 9; load fight; dump hash", PYTHONHASHSEED="2")
    restored = hashes(99, "load fight; dump hash; wait 600; dump hash")
    assert first[0] != first[1]
    assert again == [first[0]] * 2
    assert restored == first


def test_another_seed_gives_another_fight(play):
    shots = [
        play(*COVER, entities=SQUAD, seed=seed).events("god; +attack; wait 90", "shot") for seed in (1, 2)
    ]
    assert shots[0][0]["dir"] != shots[1][0]["dir"]


def test_the_game_plays_the_same_at_10_and_at_300_frames_a_second(play, capsys):
    printed = []
    for rate in (10, 300):
        player = play(*COVER, entities=SQUAD, loadout="ak47 grenade")
        player.game.console.submit(f"{FIGHT}; dump hash; dump player")
        pacer = Pacer(player.game)
        for _ in range(3 * rate):
            pacer.pass_time(1 / rate)
        assert player.sim.state.tick == pytest.approx(3 / TICK, abs=1)
        printed.append(capsys.readouterr().out)
    assert "hash" in printed[0]
    assert printed[0] == printed[1]


def test_a_stall_of_one_second_puts_nobody_through_a_wall(play):
    player = play(box((-9, 3, 0), (9, 3.03, 3)))
    player.run("spawn npc_runner 3 0 0 0 runner; +forward; +sprint; wait 25")
    for _ in range(3):
        Pacer(player.game).pass_time(1.0)
    assert player.after()["pos"][1] == pytest.approx(2.65, abs=0.01)
    assert player.actor("runner")["pos"][1] == pytest.approx(2.65, abs=0.01)


def test_no_rule_adds_up_floats_with_sum_which_python_3_12_rounds_differently(tmp_path, monkeypatch):
    plain_sum, callers = sum, set()

    def watched_sum(values, start=0):
        values, caller = list(values), sys._getframe(1).f_globals["__name__"]
        if len(values) > 2 and type(values[0]) is float and caller.startswith(("mozu.sim", "mozu.script")):
            callers.add(caller)
        return plain_sum(values, start)

    player = Player(ROOT / "maps" / "works.map", tmp_path)
    monkeypatch.setattr(builtins, "sum", watched_sum)
    assert player.events("god; autoplay 60", "death")
    player.game.close()
    assert not callers
