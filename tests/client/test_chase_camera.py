import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mozu.client.spring import step_spring
from scenes import box, room

positive = st.floats(0.01, 1000)


@given(positive, st.floats(0, 1000), positive, st.sampled_from([10, 60, 300]))
def test_the_spring_never_swings_and_moves_the_same_at_any_frame_rate(stiffness, damping, mass, rate):
    start = stretch, velocity = np.ones(1), np.zeros(1)
    for _ in range(rate):
        before, (stretch, velocity) = (
            stretch,
            step_spring(stretch, velocity, stiffness, damping, mass, 1 / rate),
        )
        assert -1e-9 <= stretch <= before + 1e-9
    assert stretch == pytest.approx(step_spring(*start, stiffness, damping, mass, 1.0)[0], abs=1e-6)


def test_the_spring_obeys_its_law():
    stretch, velocity = step_spring(np.array([2.0]), np.array([3.0]), 50.0, 40.0, 4.0, 1e-6)
    assert (velocity - 3.0) / 1e-6 == pytest.approx((-50 * 2 - 40 * 3) / 4, rel=1e-3)
    assert (stretch - 2.0) / 1e-6 == pytest.approx(3.0, rel=1e-3)


def test_the_chase_camera_trails_the_player_and_never_enters_a_wall(watch):
    player = watch(floor=room((-2, -4, 0), (2, 4, 2.2)))
    player.picture("thirdperson; wait 30")
    assert player.scene.viewpoint.eye[1] == pytest.approx(-2.6, abs=0.01)
    player.run("+forward; wait 20")
    assert player.scene.viewpoint.eye[1] - player.after()["pos"][1] < -2.8
    for turn in range(40):
        player.run(f"setang {turn * 37} {turn * 53 % 170 - 85}; wait 4")
        assert (np.abs(player.scene.viewpoint.eye - (0, 0, 1.1)) < np.subtract((2, 4, 1.1), 0.12)).all()


def test_after_death_the_camera_leaves_the_body_and_looks_at_it(watch):
    player = watch(floor=box((-8, -8, -1), (8, 8, 0)))
    player.picture("setpos 0 0 30; wait 300")
    assert np.linalg.norm(player.scene.viewpoint.eye) > 1.5
    assert player.pixel_of((0, 0, 0.5)) == pytest.approx((90, 160), abs=8)
