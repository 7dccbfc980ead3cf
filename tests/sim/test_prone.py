"""Lying down and crawling."""

import math

import numpy as np
import pytest
from pytest import approx

from characters import joints
from mozu.sim.weapons.firing import spread
from scenes import box, entity, ramp

LIE = "+prone; wait 60"


def bones(player):
    return np.array([each[:3, 3] for each in joints(player).values()])


def test_he_lies_while_it_is_held_with_his_head_at_his_eye(play):
    player = play(loadout="ak47")
    assert [player.after(each)["stance"] for each in ("", "+crouch; wait 20")] == ["stand", "crouch"]
    lying = player.after(LIE)
    assert lying["stance"] == "prone" and lying["eye"][2] == approx(0.43, abs=0.01)
    player.run("join kei; possess kei; setpos 9 9 0")
    zones = [
        player.run(f"trace 3 {y} {z} -3 {y} {z}")[0].get("zone")
        for y, z in ((0, 0.45), (-0.45, 0.2), (-1.1, 0.1), (0, 0.8))
    ]
    assert zones == ["head", "torso", "leg", None]
    assert player.after("possess player; -prone; wait 40")["stance"] == "crouch"
    assert player.after("-crouch; wait 20")["eye"][2] == approx(1.62, abs=0.01)


def test_he_crawls_slowly_and_neither_sprints_nor_jumps_nor_is_heard(play):
    player = play(entities=[entity("npc_soldier", at=(0, 2.9, 0), angle=90)])
    assert not player.events(f"{LIE}; +forward; +sprint; +jump; wait 100", "mood", "landing")
    assert player.after()["vel"] == approx([0, 0.8, 0])


def test_his_aim_is_steadier_than_in_a_crouch_and_his_pitch_is_limited(play):
    player = play(loadout="ak47")
    spreads = [
        player.run(f"{each}; wait 60") or spread(player.sim, player.sim.player)
        for each in ("+crouch", "+prone")
    ]
    assert spreads[1] < 0.7 * spreads[0]
    assert [player.after(f"setang 0 {pitch}; wait 1")["pitch"] for pitch in (80, -80, 10)] == [40, -25, 10]
    (shot,) = player.events("setang 0 80; +attack; wait 1; -attack", "shot")
    assert math.degrees(math.asin(shot["dir"][2])) == approx(40, abs=2)


@pytest.mark.parametrize("weapon", ["ak47", "pistol", "grenade", "club"])
def test_he_works_any_weapon_without_getting_up(play, weapon):
    player = play(loadout=weapon)
    player.run(f"god; {LIE}; +attack; wait 2; -attack; +reload")
    for _ in range(5):
        player.run("wait 14")
        assert joints(player)["head"][2, 3] < 0.6 and bones(player)[:, 2].min() > -0.05


def test_he_crawls_under_a_low_beam_and_cannot_get_up_there(play):
    player = play(box((-5, 1, 0.75), (5, 2.5, 2)))
    assert player.after(f"{LIE}; +forward; wait 130; -forward; -prone; wait 60")["stance"] == "prone"
    assert player.after("+forward; wait 160")["stance"] == "stand"


def test_he_kneels_where_there_is_no_room_to_lie_and_in_water(play):
    closet = play(box((-2, -0.9, 0), (2, -0.8, 3)), box((-2, 0.8, 0), (2, 0.9, 3)))
    assert [closet.after(f"setang {heading} 0; {LIE}")["stance"] for heading in (0, 90)] == [
        "crouch",
        "prone",
    ]
    assert abs(closet.after("setang 0 0; wait 60")["heading"] - 90) < 75
    assert play(box((-5, -5, 0), (5, 5, 0.4), "water")).after(f"wait 2; {LIE}")["stance"] == "crouch"


def test_a_wall_at_his_back_pushes_him_forward_as_he_goes_down(play):
    player = play(box((-5, -0.42, 0), (5, -0.4, 3)))
    player.run("+prone")
    for _ in range(12):
        player.run("wait 5")
        assert bones(player)[:, 1].min() > -0.6  # as a kneeling man's heel is
    assert bones(player)[:, 1].min() > -0.4 and player.after()["stance"] == "prone"


def test_a_wall_at_his_back_does_not_push_him_into_a_beam(play):
    player = play(box((-5, -0.42, 0), (5, -0.4, 3)), box((-5, 0.5, 0.8), (5, 3, 1.5)))
    player.run("+prone")
    assert {(each["stance"], each["pos"][1]) for each in player.track(45)[15:]} == {("crouch", 0)}


def test_however_he_turns_and_crawls_he_stays_within_thin_walls(play):
    walls = [box((x, -2, 0), (x + 0.02, 2, 3)) for x in (-0.82, 0.8)]
    player = play(*walls, *(box((-2, y, 0), (2, y + 0.02, 3)) for y in (-1.72, 1.7)), loadout="ak47")
    player.run(LIE)
    for heading, control in ((0, "back"), (90, "left"), (-170, "forward"), (-40, "forward"), (10, "right")):
        player.run(f"setang {heading} 0; +{control}")
        for _ in range(4):
            assert player.after("wait 12")["stance"] == "prone"
            assert (np.abs(bones(player)[:, :2]).max(0) < (0.86, 1.76)).all()
        player.run(f"-{control}")


@pytest.mark.parametrize("heading", [40, 180])
def test_he_lies_along_a_slope(play, heading):
    player = play(ramp(2, 25, length=8))
    player.run(f"setpos 0 6 2; wait 20; setang {heading} 0; wait 20; {LIE}")
    places = bones(player)
    above = places[:, 2] - (places[:, 1] - 2) * math.tan(math.radians(25))
    assert 0 < above.min() < 0.12 and above.max() < 0.55


def test_he_crawls_up_stairs_and_stops_at_a_drop(play):
    player = play(*(box((-3, 1 + 0.35 * n, 0), (3, 4, 0.2 * (n + 1))) for n in range(5)))
    after = player.after(f"{LIE}; +forward; wait 420")
    assert after["stance"] == "prone" and after["pos"][1:] == approx([4, 1], abs=0.05)


def test_he_dies_where_he_lies_and_it_is_saved(play):
    player = play(loadout="ak47")
    first, second = player.run("+prone; wait 20; save a; wait 40; dump hash; load a; wait 40; dump hash")
    assert first == second
    player.run('lua game.hurt("player", 500)')
    for _ in range(6):
        player.run("wait 15")
        assert bones(player)[:, 2].max() < 0.6
    assert joints(player)["head"][2, 3] < 0.25


def test_a_soldier_lies_when_he_is_directed_to_and_lua_can_tell(play):
    player = play(entities=[entity("npc_soldier", at=(5, 5, 0), angle=90, targetname="guard")])
    player.run('ignoreall; lua game.direct("guard", { prone = true }); wait 70')
    player.run('lua assert(game.find("guard").stance == "prone" and game.find("player").stance == "stand")')
    assert joints(player, 1)["head"][2, 3] < 0.5


def test_one_who_lies_in_the_open_is_seen_and_hit(play):
    player = play(entities=[entity("npc_soldier", at=(6, 0, 0), angle=180)])
    assert player.events(f"god; ignoreall; {LIE}; ignoreall; wait 200", "hit")


def test_a_low_wall_that_shows_him_crouching_hides_him_lying(play):
    guard = entity("npc_soldier", at=(0, 12, 0), angle=270)
    player = play(box((-5, 0.7, 0), (5, 0.9, 0.6)), entities=[guard])
    assert not player.events(f"god; ignoreall; {LIE}; ignoreall; wait 150", "mood")
    assert player.events("+crouch; -prone; wait 200", "mood")
