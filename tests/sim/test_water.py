import pytest
from pytest import approx

from scenes import box, entity, ramp


def pool(play, depth, bank=0.25, *more):
    """Water from y = -10 to 10 with its surface at z = 0, in two layers."""
    water = [
        box((-10, -10, low), (10, 10, high), "water") for low, high in ((-depth, -depth / 2), (-depth / 2, 0))
    ]
    bed, start = (
        box((-30, -30, -depth - 1), (30, 30, -depth)),
        entity("info_player_start", at=(0, 15, bank + 1)),
    )
    return play(*water, box((-30, 10, -depth), (30, 30, bank)), *more, floor=bed, start=start)


def test_deeper_water_is_slower_to_wade(play):
    speeds = [
        pool(play, depth).after(f"setpos 0 0 {-depth}; setang 0; +forward; wait 40")
        for depth in (0.2, 0.6, 1.1)
    ]
    assert all(state["on_ground"] for state in speeds)
    assert approx(speeds[0]["vel"][1]) == 3.8 and 3.0 > speeds[1]["vel"][1] > speeds[2]["vel"][1] > 1.5


def test_a_swimmer_floats_up_until_his_eyes_are_out_and_can_dive(play):
    player = pool(play, 5)
    assert player.after("setpos 0 0 -5; wait 400")["eye"][2] == approx(0.26, abs=0.02)
    swimming = player.after("setang 0 -10; +forward; wait 60")
    assert swimming["vel"] == approx([0, 1.9, 0], abs=0.02) and not swimming["on_ground"]
    assert player.after("setang 0 -60; wait 90")["eye"][2] < -1.5
    assert player.after("-forward; +jump; wait 130")["eye"][2] == approx(0.26, abs=0.05)


@pytest.mark.parametrize(("depth", "bank"), [(4, 0.0), (4, 1.0), (1.0, 0.4), (1.3, 0.5)])
def test_pressing_against_a_bank_climbs_out(play, depth, bank):
    state = pool(play, depth, bank).after(f"setpos 0 8 {-min(depth, 1.4)}; setang 0; +forward; wait 200")
    assert state["on_ground"] and state["pos"][1] > 11 and state["pos"][2] == approx(bank, abs=0.01)


def test_a_high_wall_cannot_be_climbed(play):
    assert pool(play, 4, 1.6).after("setpos 0 8 -1.4; setang 0; +forward; wait 200")["pos"][2] < -1.2


def test_a_swimmer_walks_out_up_a_beach(play):
    player = play(box((-3, -9, 0), (3, 14, 2.5), "water"), ramp(1, 20, 10))
    state = player.after("wait 90; +forward; wait 270")
    assert state["on_ground"] and state["pos"][2] > 2.5


@pytest.mark.parametrize("depth", [0.8, 4])
def test_a_long_fall_into_water_splashes_and_does_no_harm(play, depth):
    player = pool(play, depth)
    [splash] = player.events("setpos 0 0 25; wait 300", "splash")
    assert splash["is_body"] and splash["pos"] == approx([0, 0, 0]) and player.after()["health"] == 100


def test_a_bullet_splashes_where_it_meets_the_surface(play):
    player = pool(play, 0.1)
    [splash] = player.events("setpos 0 11 .25; lookat 0 6 0; +attack; wait 1", "splash")
    assert splash["pos"] == approx([0, 6, 0], abs=0.4) and splash["pos"][2] == approx(0, abs=1e-9)
