import math

import pytest

from mozu.sim.entities.classes import LEVEL_ENTITY_CLASSES
from mozu.sim.factory import unknown_key_warnings
from scenes import ROOT, Player

USE = "+use; wait 1; -use"


@pytest.fixture
def player(tmp_path):
    player = Player(ROOT / "maps" / "pumphouse.map", tmp_path)
    yield player
    player.game.close()


def walk(player, *places):
    """Straight from each place to the next; a place is reached when the feet are at it."""
    for x, y, z in places:
        for _ in range(200):
            state = player.after()
            if math.dist(state["pos"][:2], (x, y)) < 0.35 and abs(state["pos"][2] - z) < 0.5:
                break
            player.run(f"lookat {x} {y} {state['eye'][2]}; +forward; wait 4")
        else:
            raise AssertionError(f"stuck at {state['pos']} on the way to {x, y, z}")
    player.run("-forward; wait 8")


def objective(player, commands=""):
    return player.run(f"{commands}; dump mission")[-1]["objective"]


def test_the_pumphouse_has_every_kind_of_fixture_and_no_warning(player):
    level = player.sim.level
    assert {entity.classname for entity in level.entities} >= LEVEL_ENTITY_CLASSES.keys()
    assert level.warnings + unknown_key_warnings(level, player.sim.catalog) == []


def test_nobody_notices_a_player_who_stays_at_the_start(player):
    assert not player.events("wait 600", "mood")


def test_the_pumphouse_is_played_through_by_gate_blow_off_doors_lift_and_bell(player):
    player.run("ignoreall")
    walk(player, (9, -1.2, 0))
    player.run(f"setang 0; {USE}; wait 50")
    walk(player, (9, 4, 0), (23, 4, 0), (24, 14, 0))
    assert player.after("setang -90; +forward; wait 40; -forward; wait 90")["pos"][2] == pytest.approx(
        3.2, abs=0.01
    )
    walk(player, (36, 14.3, 3.2))
    assert objective(player, f"setang -90; {USE}; wait 40") == "Stop the pumps"
    walk(player, (30, 15, -1.8), (26.5, 16.5, 0), (14, 17, 0), (14, 27, 0), (21.8, 27.5, 0), (22, 32.4, 0.1))
    player.run(f"{USE}; wait 170")
    walk(player, (22, 34.9, 4.25), (15, 35, 4.25), (9, 34.5, 4.25))
    player.run(f"setang 90; {USE}; wait 50")
    walk(player, (7, 34.45, 4.25), (6.2, 31.5, 4.25))
    assert objective(player, f"setang 90; {USE}; wait 10") == "Ring the bell to give the signal"
    assert objective(player, f"setpos 20.2 5.7 0; lookat 20.85 6.8 1.3; wait 1; {USE}; wait 10") == ""
    assert player.after()["health"] == 100


def test_a_swimmer_reaches_the_tower_by_its_ladder_and_the_engine_room_by_the_culvert(player):
    player.run("ignoreall; setpos 30 4 0")
    walk(player, (30, 12.8, -1.8), (34.6, 12.8, 3.2), (34.6, 14.5, 3.2), (31, 14.5, -1.8))
    assert player.events("setang 0; +forward; wait 260", "teleport")
    assert objective(player) == "Stop the pumps"


def test_soldiers_reach_the_control_room_and_the_court_once_the_doors_are_open(player):
    out = "path 15 27 0 14 18 0"
    assert [each["found"] for each in player.run(f"{out}; fire doors; wait 130; {out}")] == [False, True]
    player.run("ignoreall; spawn npc_soldier 14 18 0 0 runner; goto runner 6 33 4.25; wait 1500")
    assert math.dist(player.actor("runner")["pos"], (6, 33, 4.25)) < 0.6


def test_a_soldier_boards_the_lift_by_its_open_side_and_a_save_in_mid_ride_goes_on_the_same(player):
    player.run("ignoreall; spawn npc_soldier 19 32 0 0 rider; goto rider 21 35 4.25; wait 200")
    assert player.entity("lift")["state"] == "opening"
    first, second = player.run("save s; wait 600; dump hash; load s; wait 600; dump hash")
    assert first == second and math.dist(player.actor("rider")["pos"], (21, 35, 4.25)) < 0.6
