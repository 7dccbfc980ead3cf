import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import LQuaterniond

from mozu.geometry.quaternions import (
    IDENTITY,
    between,
    degrees_between,
    from_angles,
    from_matrix,
    multiply,
    rotate,
    slerp,
)

angles = st.tuples(*[st.floats(-180, 180)] * 3)
turns = angles.map(lambda hpr: from_angles(*hpr))
V = (0.3, -0.5, 0.8)


@given(angles)
def test_angles_mean_what_they_do_in_panda3d(hpr):
    theirs = LQuaterniond()
    theirs.set_hpr(hpr)
    assert rotate(from_angles(*hpr), V) == pytest.approx(tuple(theirs.xform(V)), abs=1e-9)


@given(turns, turns)
def test_a_product_turns_by_the_second_and_then_the_first(a, b):
    assert rotate(multiply(a, b), V) == pytest.approx(rotate(a, rotate(b, V)), abs=1e-9)


@given(turns, turns, st.floats(0, 1))
def test_slerp_keeps_an_even_pace_along_the_shortest_arc(a, b, share):
    middle, whole = slerp(a, b, share), degrees_between(a, b)
    assert degrees_between(a, middle) == pytest.approx(share * whole, abs=1e-4)
    assert degrees_between(middle, b) == pytest.approx((1 - share) * whole, abs=1e-4)


def test_slerp_from_170_to_minus_170_degrees_passes_behind():
    middle = slerp(from_angles(170, 0, 0), from_angles(-170, 0, 0), 0.5)
    assert rotate(middle, (0, 1, 0)) == pytest.approx((0, -1, 0), abs=1e-12)


def test_slerp_between_a_quaternion_and_its_negative_stands_still():
    assert degrees_between(slerp(IDENTITY, (0.0, 0.0, 0.0, -1.0), 0.5), IDENTITY) == 0


@pytest.mark.parametrize("target", [(1.0, 0.0, 0.0), V, (-0.3, 0.5, -0.8)])
def test_between_brings_one_direction_to_another_even_its_opposite(target):
    turned = np.array(rotate(between(V, target), V))
    assert turned / np.linalg.norm(V) == pytest.approx(target / np.linalg.norm(target))


@given(turns)
def test_a_turn_is_recovered_from_its_matrix(turn):
    matrix = np.array([rotate(turn, axis) for axis in np.eye(3)]).T
    assert degrees_between(from_matrix(matrix), turn) < 1e-6
