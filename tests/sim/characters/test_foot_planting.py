import numpy as np
import pytest

from characters import film, joints, limit_breaches, slides, soles
from scenes import box, entity, ramp

STAIRS = [box((-2, 2 + 0.3 * i, 0), (2, 12 - 0.3 * i, 0.2 * (i + 1))) for i in range(8)]


def stairs_height(y):
    return 0.2 * np.clip(np.floor((5 - np.abs(y - 7)) / 0.3) + 1, 0, 8)


@pytest.mark.parametrize("pace", ["", "+aim", "+crouch", "+sprint"])
@pytest.mark.parametrize("way", ["+forward", "+left", "+back; +right"])
def test_feet_do_not_slide_in_starting_going_or_stopping(play, pace, way):
    game = play()
    game.run(f"{pace}; wait 45; {way}")
    frames = film(game, 90)
    game.run(way.replace("+", "-"))
    moved = slides(frames + film(game, 60))
    assert game.after()["pos"][:2] != pytest.approx((0, 0), abs=1.5)
    assert len(moved) > 90
    assert moved.mean() < 0.001
    assert np.percentile(moved, 95) < 0.002


def test_turning_on_the_spot_takes_steps_and_ends_in_the_same_stance(play):
    game, frames = play(), []
    before = joints(game)
    for degrees in range(0, 181, 3):
        game.run(f"setang {degrees} 0")
        frames += film(game, 1)
    frames += film(game, 70)
    assert slides(frames).mean() < 0.0005
    assert len(game.events("", "footstep")) >= 4
    for foot in ("foot_l", "foot_r"):
        assert frames[-1][foot][:2, 3] == pytest.approx(-before[foot][:2, 3], abs=0.12)


def test_a_small_turn_twists_the_body_and_leaves_the_feet(play):
    game = play()
    assert game.events("wait 10; setang 25 0; wait 60", "footstep") == []


@pytest.mark.parametrize("pace", ["", "+aim"])
def test_every_step_on_stairs_lands_on_a_tread_and_the_hips_ride_smoothly(play, pace):
    game = play(*STAIRS)
    game.run(f"{pace}; +forward")
    frames = film(game, 390 if pace else 210)
    steps = np.array([event["pos"] for event in game.events("", "footstep")])
    under = np.maximum(stairs_height(steps[:, 1] - 0.06), stairs_height(steps[:, 1] + 0.2))
    assert steps[:, 1].max() > 11.5
    assert steps[:, 2] == pytest.approx(under, abs=0.11)
    assert np.median(np.abs(steps[:, 2] - under)) < 0.001
    assert np.abs(np.diff([frame["hips"][2, 3] for frame in frames])).max() < 0.1


def test_standing_across_a_slope_both_soles_lie_on_it(play):
    game = play(ramp(2, 25))
    game.run("setpos 0 4 1.1; setang 90 0; wait 120")
    for side in "lr":
        points = soles([joints(game)], side)[0]
        assert points[:, 2] == pytest.approx((points[:, 1] - 2) * np.tan(np.radians(25)), abs=0.015)


def test_footsteps_keep_pace_and_name_the_floor(play):
    game = play(floor=box((-60, -60, -1), (60, 60, 0), "metal"))
    steps = game.events("+forward; wait 600", "footstep")
    assert 27 <= len(steps) <= 32
    assert {step["material"] for step in steps} == {"metal"}


def test_no_mix_of_moves_bends_a_joint_the_wrong_way(play):
    game, random = play(*STAIRS), np.random.default_rng(4)
    skeleton = game.sim.catalog.characters.person(game.sim.player.model).build.skeleton
    rest = dict(zip(skeleton.names, skeleton.rest, strict=True))
    controls = ("forward", "back", "left", "right", "jump", "crouch", "sprint", "aim", "attack", "reload")
    breaches = []
    for _ in range(70):
        held = "".join(f"{random.choice(['+', '-', '-'])}{control};" for control in controls)
        game.run(
            f"{held} setang {game.after()['heading'] + random.uniform(-60, 60)} {random.uniform(-60, 60)}"
        )
        breaches += [found for frame in film(game, 18)[::3] if (found := limit_breaches(frame, rest))]
    assert not breaches


def test_on_a_ladder_the_hands_go_up_in_turn_and_stop_when_he_does(play):
    ladder = entity("func_ladder", box((-0.5, 1.8, 0), (0.5, 2, 9), "trigger"))
    game = play(box((-2, 2, 0), (2, 4, 9)), entities=[ladder])
    game.run("setang 0 30; +forward; wait 70")
    leads = [frame["hand_l"][2, 3] - frame["hand_r"][2, 3] for frame in film(game, 50)]
    assert min(leads) < -0.25 < 0.25 < max(leads)
    game.run("-forward; wait 20")
    first, *_, last = film(game, 20)
    assert first["hand_l"] == pytest.approx(last["hand_l"], abs=1e-3)


def test_feet_and_a_corpse_ride_a_lift(play):
    game = play(
        entities=[entity("func_plat", box((-3, -3, 0), (3, 3, 0.25)), height=96, wait=-1, targetname="lift")]
    )
    game.run("ignoreall; spawn npc_soldier 0 1.2 1 180; wait 9")
    game.run("lookat 0 1.2 1.5; +attack; wait 25; -attack; wait 180")
    before = joints(game, 1)["hips"][2, 3]
    game.run("fire lift")
    for _ in range(12):
        floor = game.after("wait 6")["pos"][2]
        assert soles([joints(game)], "l")[0, :, 2] == pytest.approx((floor, floor), abs=0.02)
    assert not game.sim.state.creatures[1].is_alive
    assert joints(game, 1)["hips"][2, 3] - before == pytest.approx(3, abs=0.02)
