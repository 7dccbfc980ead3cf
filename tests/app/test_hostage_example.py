"""Plays examples/hostage to its win and to each of its losses."""

import pytest

from scenes import ROOT, Player

MOD = ROOT / "examples" / "hostage"
USE = "wait 2; +use; wait 2; -use"


@pytest.fixture
def player(tmp_path):
    player = Player(MOD / "maps" / "lockup.map", tmp_path, mods=[MOD])
    yield player
    player.game.close()


def mission(player, commands=""):
    return player.run(f"{commands}; dump mission")[-1]


def shoot(player, name):
    """From two metres to the west of him."""
    x, y, z = player.actor(name)["pos"]
    player.run(
        f"give g36c; wait 50; setpos {x - 2} {y} {z}; lookat {x} {y} {z + 1.2}; +attack; wait 35; -attack"
    )
    assert player.actor(name)["health"] == 0


def test_the_wardens_key_opens_the_cell_and_both_hostages_are_led_to_the_truck(player):
    at_the_cell = f"setpos 1 20.2 0.1; lookat 1 22 1.3; {USE}"
    assert player.entity("cell", f"ignoreall; {at_the_cell}")["locked"]
    player.run("lua game.remove('sentry') game.remove('patrol')")
    shoot(player, "warden")
    x, y, z = player.entity("cells", "wait 30")["pos"]
    assert mission(player, f"setpos {x} {y} {z}; wait 2")["objective"] == "Unlock the cell"
    assert mission(player, f"{at_the_cell}; wait 60")["objective"] == "Speak to Doctor Aoki"
    for name, answers in (("aoki", (3, 1)), ("mori", (2,))):
        x, y, _ = player.actor(name)["pos"]
        for answer in answers:
            player.run(f"setpos 1.2 22.2 0.1; lookat {x} {y} 1.3; {USE}; skip; choose {answer}; wait 2")
    assert [player.actor(name)["team"] for name in ("aoki", "mori")] == ["neutral", "player"]
    ended = mission(player, "save s; load s; setpos -7 -4 0; wait 700")
    assert ended["status"] == "won" and ended["reason"].startswith("Both are safe, with 1")


def test_it_is_lost_with_the_clock_with_a_hostage_or_with_the_player(player):
    late = mission(player, "wait 60; lua game.hud('clock', { timer = 0.5 }); wait 31")
    assert (late["status"], late["reason"]) == ("lost", "The convoy came for the hostages.")
    player.run("restart; ignoreall; language ja-JP")
    shoot(player, "mori")
    assert (mission(player)["status"], mission(player)["reason"]) == ("lost", "森が死亡した。")
    assert mission(player, "restart; lua game.hurt('player', 999); wait 1")["status"] == "lost"
