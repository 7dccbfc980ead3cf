import numpy as np
import pytest

from mozu.geometry.bvh import EVERYTHING, build_bvh
from mozu.geometry.capsules import bind_sweep, sweep_capsule
from mozu.geometry.raycast import bind_raycast, cast_rays

DICE = np.random.default_rng(1)
CORNERS = DICE.uniform(-5, 5, (200, 1, 3)) + DICE.uniform(-1, 1, (200, 3, 3))
SEGMENTS = DICE.uniform(-6, 6, (100, 2, 3))


def test_one_ray_or_sweep_at_a_time_gives_what_the_plain_call_does():
    bvh = build_bvh(CORNERS)
    cast, sweep, batch = bind_raycast(bvh), bind_sweep(bvh), cast_rays(bvh, *SEGMENTS.swapaxes(0, 1))
    assert 20 < (batch.triangles >= 0).sum() < 100
    for (a, b), distance, triangle, normal in zip(SEGMENTS.tolist(), *batch, strict=True):
        a, b = tuple(a), tuple(b)
        assert cast(a, b, EVERYTHING) == (distance, triangle, *normal)
        touch, found = sweep_capsule(bvh, a, a, 0.1, b), sweep(a, a, 0.1, b, EVERYTHING)
        assert found == touch if touch else found[1] == -1


@pytest.mark.parametrize("mask", [1, 2, EVERYTHING])
def test_a_ray_batch_meets_what_single_rays_do_among_moved_parts_and_triangles_that_coincide(mask):
    dice = np.random.default_rng(2)
    corners = np.concatenate([CORNERS, CORNERS, CORNERS])
    bvh = build_bvh(corners, dice.integers(1, 4, len(corners)), [400, 50, 50, 50, 50])
    bvh.placements[2], bvh.roots[3] = (1.0, -2.0, 0.5, 0.6, 0.8), -1
    segments = dice.uniform(-6, 6, (300, 2, 3))
    segments[:20, 1, :2] = segments[:20, 0, :2]  # upright
    segments[20, 1], segments[21, 1], segments[22, 0] = segments[20, 0], 1e30, np.nan
    batch, cast = cast_rays(bvh, *segments.swapaxes(0, 1), mask), bind_raycast(bvh)
    assert (batch.triangles >= 0).sum() > 60 and (batch.triangles[20:23] == -1).all()
    singly = [cast(tuple(a), tuple(b), mask) for a, b in segments.tolist()]
    np.testing.assert_array_equal(np.column_stack(batch), singly)


def test_a_caster_sees_a_part_move_and_go():
    bvh = build_bvh(np.array([[(-1, -1, 0), (1, -1, 0), (0, 1, 0)]] * 2, float), part_sizes=[1, 1])
    cast = bind_raycast(bvh)
    bvh.placements[1, 2] = 2.0
    assert cast((0, 0, 5), (0, 0, -5), EVERYTHING)[:2] == (3.0, 1)
    bvh.roots[1] = -1
    assert cast((0, 0, 5), (0, 0, -5), EVERYTHING)[:2] == (5.0, 0)


def test_arrays_of_another_kind_are_refused_rather_than_misread():
    bvh = build_bvh(CORNERS)
    with pytest.raises(TypeError):
        bind_raycast(bvh._replace(corners=bvh.corners.astype(np.float32)))
