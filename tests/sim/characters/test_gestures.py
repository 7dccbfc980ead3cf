import numpy as np
import pytest

from characters import film, joints
from forge.people.skeleton import SHIELD_GRIP
from mozu.sim.command import Control
from mozu.sim.definitions.clip_names import GESTURES, WOUNDED_DEATH
from mozu.sim.simulation import ActorDamage


def posing(play, classname="npc_soldier", heading=180):
    """With no mind, nothing takes his gesture away."""
    game = play()
    game.run(f"ignoreall; spawn {classname} 0 8 0 {heading} guard; wait 2")
    guard = game.sim.state.creatures[1]
    guard.mind = None
    return game, guard


def kill(game, victim):
    game.sim.actor_damage.append(ActorDamage(victim, None, 1000.0, game.sim.eye(victim), (0, 1, 0), "torso"))


def places(frames, *bones):
    return np.array([[frame[bone][:3, 3] for bone in bones] for frame in frames])


@pytest.mark.parametrize(
    ("gesture", "lowest", "highest"),
    [("hands_up", 1.0, 1.25), ("cower", 0.5, 0.85), ("wounded", 0.4, 0.7), ("help", 0.85, 1.15)],
)
def test_a_low_gesture_takes_him_down_and_up_smoothly_with_his_hit_boxes(play, gesture, lowest, highest):
    game, guard = posing(play)
    guard.gesture = gesture
    frames = film(game, 120, 1)
    assert lowest < frames[-1]["head"][2, 3] < highest
    assert game.run("trace 0 1 1.63 0 20 1.63")[0]["zone"] is None
    guard.gesture = ""
    frames += film(game, 120, 1)
    assert game.run("trace 0 1 1.63 0 20 1.63")[0]["zone"] == "head"
    assert np.linalg.norm(np.diff(places(frames, "head", "hips"), axis=0), axis=2).max() < 0.08


@pytest.mark.parametrize("keys", ["", "+forward", "+crouch", "+crouch; +forward"])
@pytest.mark.parametrize("gesture", ["radio", "stunned"])
def test_a_hand_goes_to_the_head_however_he_stands_or_moves(play, gesture, keys):
    def reach():
        bones = joints(game)
        return np.linalg.norm(bones["hand_l"][:3, 3] - bones["head"][:3, 3])

    game = play()
    game.run(f"{keys}; wait 30")
    game.sim.player.gesture = gesture
    game.run("wait 30")
    assert reach() < 0.3
    assert (joints(game)["hips"][2, 3] < 0.7) == ("crouch" in keys)
    game.sim.player.gesture = ""
    game.run("wait 30")
    assert reach() > 0.4


def test_one_who_cowers_on_the_move_runs_with_his_arms_over_his_head(play):
    game = play()
    game.sim.player.gesture = "cower"
    game.run("wait 50; +forward; wait 50")
    head, hand, foot, hips = places(film(game, 30), "head", "hand_r", "foot_l", "hips").swapaxes(0, 1)
    assert head[:, 2].min() > 1.2 and (hand - head)[:, 2].min() > 0.0
    assert np.ptp((foot - hips)[:, 1]) > 0.4


def test_one_who_surrenders_throws_his_weapon_down_as_a_pickup(play):
    game, guard = posing(play)
    guard.gesture = "hands_up"
    game.run("wait 150")
    assert not guard.guns
    assert [each.classname for each in game.sim.state.physics_objects] == ["weapon_ak47"]
    head, left, right = places([joints(game, 1)], "head", "hand_l", "hand_r")[0, :, 2]
    assert min(left, right) > head + 0.1


def test_the_wounded_do_not_spin_on_the_floor_nor_get_up_to_die(play):
    game, guard = posing(play)
    guard.gesture = "wounded"
    game.run("wait 100")
    guard.command.heading = 40.0
    game.run("wait 20")
    assert abs(guard.anim.heading) == 180
    kill(game, guard)
    heights = places(film(game, 90, 1), "head")[:, 0, 2]
    assert heights.max() < 0.7 and heights[-1] < 0.3
    assert guard.anim.corpse.death == WOUNDED_DEATH and guard.anim.is_at_rest


def test_one_who_is_shot_on_his_knees_falls_from_there(play):
    game, guard = posing(play)
    guard.gesture = "hands_up"
    game.run("wait 110")
    kill(game, guard)
    assert places(film(game, 60, 1), "head")[:, 0, 2].max() < 1.3


def test_a_performance_comes_before_a_gesture_which_then_returns(play):
    game, guard = posing(play)
    guard.gesture = "cower"
    game.run("wait 40; perform guard jump; wait 5")
    assert guard.anim.performance.current.clip == "jump"
    game.run("wait 120")
    assert guard.anim.performance.current.clip == GESTURES["cower"].still


def test_the_unarmed_stand_square_with_their_arms_hanging_and_swing_them_to_run(play):
    game, doctor = posing(play, "npc_doctor", heading=0)
    game.run("wait 40")
    bones = joints(game, 1)
    assert bones["chest"][1, 1] > np.cos(np.radians(8))
    assert max(bones["hand_l"][2, 3], bones["hand_r"][2, 3]) < 0.93
    doctor.command.forward = 1.0
    game.run("wait 40")
    left, right = places(film(game, 40, 1), "hand_l", "hand_r")[..., 1].T
    assert (left - right).max() > 0.25 and (right - left).max() > 0.25


def test_one_who_is_wounded_while_prone_stays_on_the_floor(play):
    game = play()
    game.run("+prone; wait 90")
    game.sim.player.gesture = "wounded"
    assert places(film(game, 130), "head")[:, 0, 2].max() < 0.9
    assert game.sim.player.anim.performance.current.clip == GESTURES["wounded"].still


def shield_bearer(play):
    game, guard = posing(play)
    guard.model = "models/people/shield.bam"
    guard.guns[0].kind = "pistol"
    game.run("wait 30")
    return game, guard


@pytest.mark.parametrize("forward", [0.0, 0.5])
def test_a_shield_is_held_square_with_the_pistol_past_its_right_edge(play, forward):
    game, guard = shield_bearer(play)
    guard.command.held, guard.command.forward = Control.AIM, forward
    game.run("wait 40")
    for frame in film(game, 20, 1):
        plate = frame["shield_plate"]
        assert plate[1, 1] < -np.cos(np.radians(8))
        (x, y, _, _), fist = (np.linalg.inv(plate) @ frame[bone][:, 3] for bone in ("weapon", "hand_l"))
        assert 0.31 < x < 0.4 and y > 0.0
        assert fist[:3] == pytest.approx(SHIELD_GRIP, abs=0.06)


def test_a_stunned_mans_shield_swings_clear_of_his_chest_and_a_dead_mans_lies_on_the_floor(play):
    def is_chest_covered():
        return game.run("trace 0 1 1.25 0 20 1.25")[0]["zone"] == "shield"

    game, guard = shield_bearer(play)
    assert is_chest_covered()
    guard.gesture = "stunned"
    game.run("wait 20")
    for _ in range(8):
        game.run("wait 24")
        assert not is_chest_covered()
    kill(game, guard)
    game.run("wait 60")
    plate = joints(game, 1)["shield_plate"]
    assert plate[2, 1] > 0.99 and plate[2, 3] < 0.1


def test_a_radiomans_pack_and_aerial_stop_no_bullet(play):
    game, guard = posing(play, heading=0)
    guard.model = "models/people/radioman.bam"
    x, _, z = joints(game, 1)["head"][:3, 3] + np.array([0, 0, 0.08])
    assert game.run(f"trace {x} 1 {z} {x} 20 {z}")[0]["zone"] == "head"
    assert {game.run(f"trace {x / 50} 1 2.1 {x / 50} 20 2.1")[0]["zone"] for x in range(-20, 20)} == {None}


def test_three_squad_mates_look_different_whoever_is_spawned_between_them(play):
    game = play()
    for x in (2, 4, 6):
        game.run(f"spawn npc_squadmate {x} 0 0; spawn npc_doctor {x} 4 0; spawn npc_doctor {x} 8 0")
    assert len({each.model for each in game.sim.state.creatures if each.classname == "npc_squadmate"}) == 3
