"""Nothing leaves the player inside something, nor frees him into the void."""

import random

import numpy as np
import pytest

from scenes import box, entity, room
from terrains import terrain

FLOOR = box((-12, -12, -1), (12, 12, 0))
CONTAINER = "models/props/container.bam"


def freed(player, at):
    """Where he stands, unhurt and able to walk, after leaving noclip there."""
    now = player.after(f"noclip; setpos {at[0]} {at[1]} {at[2]}; noclip; wait 70")
    assert now["on_ground"] and now["health"] == 100, at
    steps = (player.after(f"setang {way}; +forward; wait 8; -forward")["pos"] for way in (0, 90, 180, 270))
    assert any(np.linalg.norm(np.subtract(step, now["pos"])) > 0.2 for step in steps), at
    return now["pos"]


def is_within(feet, low, high):
    return bool(((np.add(feet, (0, 0, 0.9)) > low) & (np.add(feet, (0, 0, 0.9)) < high)).all())


def test_leaving_noclip_anywhere_among_overlapping_brushes_frees_him(play):
    chance = random.Random(3)
    lows = [np.array([chance.uniform(-9, 3), chance.uniform(2, 6), 0]) for _ in range(6)]
    blocks = [(low, low + np.array([6, 5, chance.uniform(2, 25)])) for low in lows]
    player = play(*(box(*each) for each in blocks), floor=FLOOR)
    for low, high in blocks * 3:
        feet = freed(player, [chance.uniform(a, b - 1) for a, b in zip(low, high, strict=True)])
        assert not any(is_within(feet, *each) for each in blocks)


@pytest.mark.parametrize("at", [(0, 0, -0.9), (0, 0, -2.6), (0, 0, -15), (12.2, 0, -1.5), (40, 0, 3)])
def test_leaving_noclip_in_or_off_the_floor_puts_him_on_it(play, at):
    assert freed(play(floor=FLOOR), at)[2] == pytest.approx(0, abs=0.1)


def test_he_is_freed_from_the_middle_of_a_mountain_of_a_brush(play):
    assert freed(play(box((20, -400, -400), (820, 400, 400)), floor=FLOOR), (420, 0, 0))[2] >= 400


def test_he_is_not_put_on_top_of_the_sky(play):
    assert freed(play(floor=room((-4, -4, 0), (4, 4, 4), 2, "sky")), (0, 0, 5))[2] < 1


def test_he_is_freed_from_a_slot_that_is_too_narrow(play):
    player = play(box((-3, 3, 0), (-0.2, 9, 4)), box((0.2, 3, 0), (3, 9, 4)), floor=FLOOR)
    assert freed(player, (0, 4, 0.01))[1] < 3


@pytest.mark.parametrize(
    ("classname", "keys", "low"),
    [("func_door", {"angle": 0}, (2, 3, 0)), ("func_door_rotating", {"hinge": "-64 96 0"}, (-6, 3, 0))],
)
def test_he_is_freed_from_a_door_that_has_moved(play, classname, keys, low):
    door = entity(classname, box((-2, 3, 0), (2, 7, 4)), targetname="d", wait=-1, **keys)
    player = play(entities=[door], floor=FLOOR)
    player.run("fire d; wait 120")
    assert not is_within(freed(player, np.add(low, (2, 2, 0.5))), low, np.add(low, 4))


@pytest.mark.parametrize("floor", [FLOOR, ""], ids=["on a slab", "over nothing"])
def test_leaving_noclip_under_a_hill_puts_him_on_it(play, tmp_path, floor):
    hill = terrain(tmp_path, "a", np.full((25, 25), 8.0), at=(-12, -12, 0))
    player = play(box((2, 2, 6), (6, 6, 9)) * (not floor), entities=[hill], floor=floor)
    assert player.after()["pos"][2] >= 8  # his start is under it too
    assert all(freed(player, at)[2] >= 8 for at in ((0, 0, 0.01), (4, 4, 3), (0, 0, -30)))


def test_a_room_under_a_hill_is_a_free_place(play, tmp_path):
    hill = terrain(tmp_path, "a", np.full((25, 25), 8.0), at=(-12, -12, 0))
    player = play(entities=[hill], floor=room((-4, -4, 0), (4, 4, 3)))
    assert freed(player, (1, 1, 0.5)) == pytest.approx((1, 1, 0), abs=0.01)


def test_he_is_freed_from_a_closed_model(play):
    player = play(entities=[entity("misc_model", at=(0, 6, -0.2), model=CONTAINER, scale=1.5)], floor=FLOOR)
    low, high = player.sim.level.props[0].placed(np.array([(-1, -1, 0), (1, 1, 2.4)]))
    assert not is_within(freed(player, (0, 6, 0.01)), np.minimum(low, high), np.maximum(low, high))


def test_he_is_freed_from_a_model_that_is_only_a_skin(play):
    crate = entity("misc_model", at=(0, 6, -0.5), model="models/props/crate.bam", scale=6, angles="5 20 0")
    feet = freed(play(entities=[crate], floor=FLOOR), (0, 6, 0.5))
    assert np.linalg.norm(np.subtract(feet, (0, 6, 0))) > 2


def test_a_model_that_is_spawned_round_him_sets_him_aside(play):
    player = play(floor=FLOOR)
    player.run(f'lua game.spawn("misc_model", 0, 0, -0.2, {{ model = "{CONTAINER}", scale = 1.5 }})')
    assert np.linalg.norm(player.after("wait 5")["pos"]) > 1.5


def test_a_teleporter_that_leads_into_a_block_leaves_him_beside_it(play):
    gate = entity("trigger_teleport", box((-1, -1, 0), (1, 1, 2), "trigger"), target="end")
    end = entity("info_teleport_destination", at=(0, 7, 0), targetname="end")
    now = play(box((-4, 3, 0), (4, 11, 9)), entities=[gate, end], floor=FLOOR).after("wait 90")
    assert now["on_ground"] and not is_within(now["pos"], (-4, 3, -9), (4, 11, 9))
