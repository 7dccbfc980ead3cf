import math

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scenes import box, entity, ramp, room, wall_between


def positions(track):
    return np.array([each["pos"] for each in track])


def stairs(rise, tread, count, y=2.0):
    return [
        box((-2, y + step * tread, 0), (2, y + count * tread + 6, rise * (step + 1))) for step in range(count)
    ]


def test_the_player_starts_on_the_floor_with_his_eyes_at_1_62(play):
    player = play().after()
    assert player["on_ground"]
    assert player["pos"] == pytest.approx([0, 0, 0], abs=0.002)
    assert player["eye"][2] - player["pos"][2] == pytest.approx(1.62)


@pytest.mark.parametrize(
    ("commands", "velocity"),
    [
        ("+forward", (0, 3.8)),
        ("+back", (0, -3.8)),
        ("+right", (3.8, 0)),
        ("setang 90 60; +forward", (-3.8, 0)),
        ("+forward; +left", (-3.8 / math.sqrt(2), 3.8 / math.sqrt(2))),
        ("+forward; +sprint", (0, 6)),
        ("+forward; +crouch; +sprint", (0, 1.6)),
        ("+forward; +aim", (0, 2)),
    ],
)
def test_each_gait_has_its_speed_and_way(play, commands, velocity):
    assert play().after(f"{commands}; wait 30")["vel"] == pytest.approx([*velocity, 0], abs=1e-9)


def test_sprinting_exhausts_until_stamina_has_partly_come_back(play):
    player = play()
    spent = player.after("setpos 0 -55 0; +forward; +sprint; wait 500")
    assert spent["stamina"] == 0
    assert spent["vel"][1] == pytest.approx(2.9)
    assert player.after("wait 100")["vel"][1] == pytest.approx(2.9)
    assert player.after("wait 110")["vel"][1] == pytest.approx(6)


def test_a_jump_rises_90_centimetres_once_however_long_the_key_is_held(play):
    player = play()
    player.run("+jump")
    heights = positions(player.track(120))[:, 2]
    assert heights.max() == pytest.approx(0.9, abs=0.01)
    assert heights[50:].max() < 0.01


def test_a_tap_between_two_ticks_is_not_lost(play):
    assert play().after("+jump; -jump; wait 10")["pos"][2] > 0.5


@pytest.mark.parametrize(
    ("height", "climbs"),
    [(0.05, True), (0.3, True), (0.5625, True), (0.57, True), (0.59, False), (0.8, False)],
)
@pytest.mark.parametrize("gait", ["+crouch", "+sprint", "setang 50 0"])
def test_a_step_is_climbed_up_to_57_centimetres(play, height, climbs, gait):
    player = play(box((-30, 1, 0), (30, 30, height))).after(f"{gait}; +forward; wait 120")
    assert player["pos"][2] == pytest.approx(height if climbs else 0, abs=0.005)


@pytest.mark.parametrize(("rise", "tread"), [(0.18, 0.28), (0.5, 0.5), (0.25, 0.25)])
def test_stairs_are_taken_up_and_down_at_full_speed_and_smoothly_for_the_eye(play, rise, tread):
    player = play(*stairs(rise, tread, 8))
    player.run("+forward")
    up = player.track(130)
    player.run("setang 180 0")
    down = player.track(160)
    assert up[-1]["pos"][1:] == pytest.approx([8.07, rise * 8], abs=0.05)
    assert down[-1]["pos"][2] < 0.01
    for track in (up, down):
        assert all(each["on_ground"] for each in track)
        assert np.abs(np.diff([each["eye"][2] for each in track])).max() < 0.1


@pytest.mark.parametrize(
    ("degrees", "climbs"), [(10, True), (45, True), (46, True), (47, False), (60, False), (85, False)]
)
def test_slopes_are_walked_up_to_46_degrees(play, degrees, climbs):
    player = play(ramp(1, degrees))
    player.run("+forward; +sprint")
    track = player.track(45)
    assert all(each["on_ground"] for each in track)
    assert (positions(track)[:, 2].max() > 0.4) == climbs


def test_jumping_at_a_steep_slope_gains_nothing(play):
    player = play(ramp(1, 50, length=10))
    track = player.run("+forward;" + "+jump; wait 2; -jump; wait 2; dump player;" * 150)
    assert positions(track)[:, 2].max() < 1.0


def test_whoever_is_put_on_a_steep_slope_slides_to_its_foot(play):
    assert play(ramp(1, 55)).after("setpos 0 3 3.2; wait 120")["pos"][2] < 0.01


def test_the_player_slides_along_a_wall_of_many_brushes_without_snagging(play):
    player = play(*(box((1, y, 0), (2, y + 0.5, 3)) for y in np.arange(-2, 20, 0.5)))
    player.run("setang -30 0; +forward; wait 60")
    moved = np.diff(positions(player.track(120)), axis=0)
    assert moved == pytest.approx(np.tile([0, 3.8 * math.cos(math.radians(30)) / 60, 0], (119, 1)), abs=1e-5)


@pytest.mark.parametrize("place", ["0 -3 0.2", "0 3 2.2", "10 0.2 1.2", "10.6 0 1.2", "20 0 3"])
def test_standing_on_a_floor_a_slope_a_ledge_or_a_soldier_the_player_does_not_move_by_a_hair(play, place):
    player = play(ramp(1, 40), box((9, -1, 0), (10.4, 0, 1)))
    player.run(f"ignoreall; spawn npc_soldier 20 0 0; setpos {place}; wait 90")
    track = player.track(60)
    assert track[0]["on_ground"]
    assert track[0]["pos"][:2] == [float(word) for word in place.split()[:2]]
    assert all(each["pos"] == track[0]["pos"] and each["eye"] == track[0]["eye"] for each in track)


@pytest.mark.parametrize("opening", [20, 60, 90, 120, 160])
@pytest.mark.parametrize("heading", [0, 7])
def test_pressing_into_a_corner_the_player_does_not_move_by_a_hair(play, opening, heading):
    x, y = 8 * math.sin(math.radians(opening / 2)), 8 * math.cos(math.radians(opening / 2))
    player = play(wall_between((-x, 4 - y), (0, 4)), wall_between((0, 4), (x, 4 - y)))
    player.run(f"setang {heading} 0; +forward; wait 300")
    track = player.track(60)
    assert all(each["pos"] == track[0]["pos"] and each["vel"] == [0, 0, 0] for each in track)


def test_crouching_gets_under_a_beam_and_standing_waits_for_room(play):
    player = play(box((-3, 2, 1.3), (3, 6, 2)))
    assert player.after("+forward; wait 60")["pos"][1] < 1.7
    under = player.after("+crouch; wait 90; -forward; -crouch; wait 60")
    assert under["pos"][1] > 3
    assert under["eye"][2] < 1.2
    assert player.after("+forward; wait 150")["eye"][2] == pytest.approx(1.62, abs=0.01)


@pytest.mark.parametrize(("height", "health"), [(3, 100), (8.3, 50), (15, 0), (900, 0)])
def test_a_fall_hurts_by_its_height_and_never_goes_through_a_thin_floor(play, height, health):
    player = play(floor=box((-9, -9, -0.03), (9, 9, 0))).after(f"setpos 0 0 {height}; wait 1300")
    assert player["health"] == pytest.approx(health, abs=3)
    assert player["pos"][2] == pytest.approx(0, abs=0.005)


def test_whoever_falls_out_of_the_level_dies(play):
    player = play()
    assert [each["target"] for each in player.events("god; setpos 70 0 0; wait 300", "death")] == ["player"]
    assert player.run("dump mission")[0]["status"] == "lost"


@pytest.mark.parametrize("place", ["0 4.9 0", "0 5.2 0", "0 6.5 0", "0 0 -0.2", "0 0 -0.45", "10.05 0 0"])
def test_a_player_put_inside_something_is_pushed_out(play, place):
    player = play(box((-9, 5, 0), (9, 9, 9)), box((10, -9, 0), (10.1, 9, 9)))
    feet = player.after(f"setpos {place}; wait 60")["pos"]
    assert player.sim.level.collision.has_room(tuple(feet), 0.35, 1.75)
    assert feet[2] == pytest.approx(0, abs=0.005)
    assert math.dist(feet, map(float, place.split())) < 2.3


def test_noclip_flies_through_walls_and_ends_outside_them(play):
    player = play(box((-9, 2, 0), (9, 4, 9)))
    assert player.after("noclip; +forward; wait 24; -forward; wait 1")["pos"][1] == pytest.approx(3.6)
    assert player.after("noclip; wait 30")["pos"][1] > 4.34


def test_creatures_stop_each_other_and_those_on_one_spot_are_parted(play):
    player = play()
    stopped = player.after("ignoreall; spawn npc_soldier 0 3 0 0 guard; +forward; wait 120")
    assert stopped["pos"][1] == pytest.approx(2.3, abs=0.005)
    assert player.actor("guard")["pos"][:2] == [0, 3]
    crowd = positions(player.run("spawn npc_soldier 9 9 0;" * 6 + "wait 120; dump actors")[0]["items"][1:])
    assert min(math.dist(a, b) for index, a in enumerate(crowd) for b in crowd[:index]) > 0.699


def test_a_runner_runs_straight_ahead_until_something_stops_it(play):
    player = play(box((-21, 0, 0), (-20, 9, 3)))
    player.run("spawn npc_runner 0 5 0 90 runner; wait 400")
    assert player.actor("runner")["pos"] == pytest.approx([-19.65, 5, 0], abs=0.005)


def test_the_same_walk_goes_the_same_way_4_km_from_the_origin(play):
    def walk(far):
        brushes = [((-9, -9, -1), (9, 9, 0)), ((-9, 2, 0), (9, 9, 0.4)), ((-2, -9, 0), (-1, 9, 3))]
        start = entity("info_player_start", at=np.add((0, 0, 1), far), angle=110)
        player = play(
            *(box(np.add(low, far), np.add(high, far)) for low, high in brushes), floor="", start=start
        )
        player.run("+forward")
        return positions(player.track(120)) - far

    assert walk((4000, -4000, 4000)) == pytest.approx(walk((0, 0, 0)), abs=1e-6)


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.integers(0, 2**32))
def test_no_play_among_clutter_ends_inside_or_beyond_a_wall(play, seed):
    random = np.random.default_rng(seed)
    clutter = [
        box(low, low + random.uniform(0.05, 2, 3)) for low in random.uniform((-5, -5, -1), (4, 4, 2), (14, 3))
    ]
    slanted = [wall_between(*random.uniform(-5, 5, (2, 2)), 0.03, random.uniform(0.2, 3)) for _ in range(3)]
    player = play(
        *clutter, *slanted, ramp(2, random.uniform(20, 70), 2), floor=room((-5, -5, 0), (5, 5, 7), 0.03)
    )
    player.run("god; +forward")
    for _ in range(60):
        controls = ";".join(random.choice(["+", "-"]) + name for name in ("jump", "crouch", "sprint"))
        feet = player.after(f"setang {random.uniform(0, 360)} 0; {controls}; wait {random.integers(1, 30)}")[
            "pos"
        ]
        assert max(abs(feet[0]), abs(feet[1])) < 4.651 and feet[2] > -0.001
        assert player.sim.level.collision.has_room(tuple(feet), 0.35, player.sim.state.bodies["height"][0])
