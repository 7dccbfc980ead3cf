"""The laws that loose things keep, whatever is thrown at them."""

import math

import numpy as np
import pytest

from loose import body_of, corners_of, prop, up_of
from mozu.core.content.mounts import content
from mozu.formats.model_loader import load_model
from mozu.geometry.convex import BOX, SPHERE
from mozu.geometry.quaternions import inverse, rotate
from mozu.sim.layout.loose import reach_up
from mozu.sim.physics.loose.rows import GRAVITY
from mozu.sim.physics.loose.step import move_loose
from scenes import box, entity, ramp, room

FAR_OFF = entity("info_player_start", at=(-30, -30, 0.75))
SIZES = ((0.07, 0.07, 0.12), (0.08, 0.08, 0.3), (0.5, 0.5, 0.5), (0.9, 0.05, 1.2), (0.3, 0.6, 0.2))
MATERIALS = ("wood", "rubber", "metal", "glass")


def step(player, ticks=1):
    for _ in range(ticks):
        player.sim.state.tick += 1
        move_loose(player.sim)


def throw(body, velocity, spin=0.0):
    body["velocity"], body["spin"], body["is_awake"] = velocity, spin, True


def energy(loose):
    total = 0.0
    for body in loose:
        x, y, z = body["half"] ** 2
        moments = {BOX: np.array([y + z, x + z, x + y]) / 3, SPHERE: np.full(3, 0.4 * x)}.get(
            body["shape"], np.array([x / 4 + z / 3, x / 4 + z / 3, x / 2])
        )
        spin = np.array(rotate(inverse(tuple(body["turn"])), tuple(body["spin"])))
        moving = body["velocity"] @ body["velocity"] + np.maximum(moments, moments.max() / 5) @ spin**2
        total += body["mass"] * (moving / 2 + GRAVITY * body["position"][2])
    return total


def jumble(play, folder, seed, speed):
    """Things of every kind, thrown about in a closed room whose walls are 2 cm thick."""
    dice = np.random.default_rng(seed)
    things = [
        prop(
            folder,
            (1.9 * (n % 3 - 1), 1.9 * (n // 3 % 3 - 1), 1.2 + 1.7 * (n // 9)),
            SIZES[dice.integers(len(SIZES))],
            shape=dice.choice(["box", "box", "sphere", "cylinder"]),
            material=dice.choice(MATERIALS),
            mass=round(10 ** dice.uniform(-0.5, 1.7), 2),
            angles="{} {} {}".format(*dice.integers(0, 360, 3)),
        )
        for n in range(18)
    ]
    player = play(room((-3, -3, 1), (3, 3, 5), 0.02), entities=things, start=FAR_OFF)
    for body in player.sim.state.loose:
        throw(body, dice.uniform(-speed, speed, 3), dice.uniform(-8, 8, 3))
    return player


@pytest.mark.parametrize(("seed", "speed"), [(1, 3), (2, 8), (3, 30), (4, 30)])
def test_energy_never_grows_and_all_come_to_rest_within_thin_walls(play, tmp_path, seed, speed):
    player = jumble(play, tmp_path, seed, speed)
    loose = player.sim.state.loose
    least = first = energy(loose)
    for _ in range(100):
        step(player, 12)
        now = energy(loose)
        assert now < least + 0.002 * first
        least = min(least, now)
        assert (np.abs(loose["position"] - (0, 0, 3)) < (3, 3, 2)).all()
        if not loose["is_awake"].any():
            break
    assert not loose["is_awake"].any()
    for body in loose:
        assert body["position"][2] - reach_up(body["shape"], body["half"], tuple(body["turn"])) > 0.995
        assert body["shape"] != BOX or np.abs(corners_of(body)[:, :2]).max() < 3.005


def test_a_game_saved_in_mid_flight_goes_on_as_one_that_was_not(play, tmp_path):
    player = jumble(play, tmp_path, 5, 6)
    player.run("wait 45; save flying")
    assert len(player.sim.state.loose_contacts) and player.sim.state.loose["is_awake"].sum() > 9
    played_on = player.run("wait 60; dump hash")
    assert player.run("restart; wait 3; load flying; wait 60; dump hash") == played_on


def test_a_tall_stack_and_a_heavy_block_on_tins_stand_still_and_sleep(play, tmp_path):
    stack = [prop(tmp_path, (0.02 * (n % 2), 3, 0.5 * n), angle=7 * n) for n in range(7)]
    tins = [
        prop(tmp_path, (3 + x, 3 + y, 0), SIZES[0], mass=0.3, shape="cylinder")
        for x in (-0.2, 0.2)
        for y in (-0.2, 0.2)
    ]
    player = play(entities=[*stack, *tins, prop(tmp_path, (3, 3, 0.12), mass=150)])
    loose = player.sim.state.loose
    start = loose["position"].copy()
    assert not player.events("wait 60", "knock")
    sunk = 0.0011 * np.array([*range(1, 8), 1, 1, 1, 1, 2])  # each contact under it may overlap by 1 mm
    assert (
        not loose["is_awake"].any() and (np.abs(loose["position"] - start).max(axis=1) < sunk + 0.0004).all()
    )
    start = loose["position"].copy()
    for _ in range(300):
        loose["is_awake"], loose["calm"] = True, 0
        step(player)
    assert np.abs(loose["position"] - start).max() < 0.003 and np.abs(loose["velocity"]).max() < 0.002


@pytest.mark.parametrize("support", ["pallet", "crate"])
def test_it_rests_on_slats_and_bevels_as_on_a_plane(play, tmp_path, support):
    top = float(load_model(content(model := f"models/props/{support}.bam")).bounds()[1, 2])
    things = []
    for n, (x, y, angle) in enumerate([(0, 0.1, 0), (0.15, 0, 90), (0.1, 0.05, 25), (0, 0, 50)]):
        things.append(entity("misc_model", at=(3 * n, 3, 0), model=model))
        things.append(
            prop(tmp_path, (3 * n + x, 3 + y, top + 0.001 - 0.005 * (n % 2)), (1.1, 0.7, 0.4), angle=angle)
        )
    player = play(entities=things)
    step(player, 45)
    loose, start = player.sim.state.loose, player.sim.loose.start
    assert not loose["is_awake"].any() and np.abs(loose["position"] - start["position"]).max() < 0.006


def test_friction_says_how_far_it_slides_over_seams_and_what_slope_holds_it(play, tmp_path):
    tiles = [box((x, -9, -1), (x + 0.5, -5, 0)) for x in np.arange(-4, 8, 0.5)]
    slope = math.tan(math.radians(30))
    on_slope = [
        prop(tmp_path, (x, 6, 2 * slope - 0.1), (0.4, 0.4, 0.1), name, material=name, angles="-30 90 0")
        for x, name in ((-1, "rubber"), (1, "glass"))
    ]
    slider = prop(tmp_path, (-3, -7, 0), (0.5, 0.5, 0.2), angle=20)
    ball = prop(tmp_path, (-3, -6, 0), (0.3, 0.3, 0.3), "ball", shape="sphere")
    player = play(*tiles, ramp(4, 30), floor=box((-9, -5, -1), (9, 9, 0)), entities=[slider, ball, *on_slope])
    step(player, 100)
    held = body_of(player, "rubber")["position"].copy()
    throw(body_of(player), (6, 0, 0))
    throw(body_of(player, "ball"), (3, 0, 0))
    step(player, 40)
    rolling = body_of(player, "ball")
    assert rolling["spin"][1] * 0.15 == pytest.approx(rolling["velocity"][0], rel=0.02)
    assert 1.7 < rolling["velocity"][0] < 3 * 5 / 7 and rolling["position"][2] == pytest.approx(
        0.15, abs=1e-3
    )
    step(player, 120)
    x, y, _ = body_of(player)["position"]
    assert x + 3 == pytest.approx(36 / (2 * GRAVITY * math.sqrt(0.5 * 0.7)), rel=0.04) and abs(y + 7) < 0.02
    assert body_of(player, "rubber")["position"] == pytest.approx(held, abs=0.002)
    assert body_of(player, "glass")["position"][1] < held[1] - 1


@pytest.mark.parametrize(("material", "bounce"), [("rubber", 0.75), ("wood", 0.25), ("cloth", 0.0)])
def test_it_bounces_as_high_as_its_material_says(play, tmp_path, material, bounce):
    player = play(entities=[prop(tmp_path, (0, 3, 2), shape="sphere", material=material)])
    step(player, 39)
    heights = [step(player) or body_of(player)["position"][2] - 0.25 for _ in range(50)]
    assert max(heights) == pytest.approx(2 * bounce**2, rel=0.06, abs=0.03)


def test_a_blow_off_centre_spins_it_and_a_collision_keeps_momentum(play, tmp_path):
    things = [
        prop(tmp_path, (0, 3, 30), name="one", mass=2),
        prop(tmp_path, (1, 3.35, 30), name="other", mass=6),
    ]
    player = play(entities=things)
    one, other = body_of(player, "one"), body_of(player, "other")
    throw(one, (8, 0, 0))
    step(player, 20)
    assert 2 * one["velocity"][:2] + 6 * other["velocity"][:2] == pytest.approx((16, 0), abs=1e-6)
    assert other["velocity"][0] > 1 and other["spin"][2] > 1 and up_of(other)[2] > 0.99
