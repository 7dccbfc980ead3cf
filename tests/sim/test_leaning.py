"""Leaning out from behind cover."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mozu.sim.movement.leaning import HEAD_ROOM
from scenes import Player, box, entity, write_level

CORNER = box((-9, 0.5, 0), (0.28, 1, 3))  # it hides one at the origin from whoever is straight ahead


def aside(dump):
    return np.subtract(dump["eye"], dump["pos"])[:2]


@pytest.mark.parametrize(("control", "x"), [("lean_left", -0.4), ("lean_right", 0.4)])
def test_the_eye_moves_aside_and_back_and_the_feet_do_not(play, control, x):
    player = play()
    before, leaning = player.after("wait 5"), player.after(f"+{control}; wait 20")
    assert aside(leaning) == pytest.approx((x, 0), abs=1e-6) and leaning["pos"] == before["pos"]
    assert aside(player.after("setang 90 0; wait 1")) == pytest.approx((0, x), abs=1e-6)
    assert player.after(f"-{control}; wait 20")["eye"] == before["eye"]


def test_a_sprint_ends_a_lean_and_a_lean_slows_a_walk(play):
    player = play()
    assert math.hypot(*player.after("+lean_left; +forward; wait 40")["vel"]) == pytest.approx(2.0)
    assert aside(player.after("+sprint; wait 30")) == pytest.approx((0, 0))


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.integers(-180, 180), st.sampled_from(["forward", "right", "crouch"])), max_size=4)
)
def test_however_he_turns_and_walks_his_head_stays_out_of_thin_walls(tmp_path_factory, moves):
    folder = tmp_path_factory.getbasetemp()
    walls = [box((x, -2, 0), (x + 0.02, 2, 3)) for x in (-0.62, 0.6)]
    walls += [box((-2, y, 0), (2, y + 0.02, 3), "glass") for y in (-0.62, 0.6)]
    player = Player(write_level(folder, *walls, name="cell"), folder / "user")
    player.run("+lean_right")
    for heading, control in moves:
        player.run(f"setang {heading} 0; +{control}")
        assert all(np.abs(each["eye"][:2]).max() <= 0.6 - HEAD_ROOM + 1e-3 for each in player.track(15))
        player.run(f"-{control}")
    player.game.close()


def test_he_shoots_round_a_corner_only_while_he_leans(play):
    player = play(CORNER, entities=[entity("npc_soldier", at=(0.4, 9, 0), angle=90)], loadout="pistol")
    shoot = "+aim; wait 40; lookat 0.4 9 1.3; +attack; wait 2; -attack; wait 20"
    assert not player.events(f"ignoreall; {shoot}", "hit")
    assert player.events(f"+lean_right; {shoot}", "hit")


@pytest.mark.parametrize("stance", ["", "+crouch"])
@pytest.mark.parametrize(("control", "sign"), [("lean_left", -1), ("lean_right", 1)])
def test_his_head_is_where_his_eye_is_and_his_legs_stay_behind(play, stance, control, sign):
    player = play(loadout="ak47")
    height = player.after(f"join kei; +aim; {stance}; wait 60")["eye"][2]
    upright = f"possess kei; setpos 9 9 0; trace 0.08 3 {height} 0.08 -1 {height}"
    assert player.run(upright)[0]["zone"] == "head"
    x, _, z = player.after(f"possess player; +{control}; wait 60")["eye"]
    assert player.run(upright)[0]["zone"] != "head"
    head, legs = player.run(f"trace {x} 3 {z} {x} -0.5 {z}; trace {sign * 0.4} 3 0.3 {sign * 0.4} -1 0.3")
    assert head["zone"] == "head" and not legs["hit"]


def test_a_guard_sees_and_hits_only_one_who_leans_out_and_never_in_the_legs(play):
    player = play(CORNER, entities=[entity("npc_friend", at=(0.3, 8, 0), angle=270, targetname="guard")])
    player.run("ignoreall; setpos 30 -30 0; join kei red; possess kei; god; setpos 0 0 0; setang 0 0")
    assert not player.events("wait 180", "shot", "mood")
    hits = player.events("+lean_right; wait 420", "hit")
    assert hits and {each["zone"] for each in hits} <= {"head", "arm", "torso"}


def test_a_lean_is_saved(play):
    player = play()
    first, second = player.run("+lean_left; wait 6; save a; wait 3; dump hash; load a; wait 3; dump hash")
    assert first == second and aside(player.after())[0] < -0.2
