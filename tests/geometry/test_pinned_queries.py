import numpy as np
import pytest

from mozu.geometry.capsules import sweep_capsule, sweeper
from mozu.geometry.rays import cast_rays, caster
from mozu.geometry.tree import EVERYTHING, build_tree

DICE = np.random.default_rng(1)
CORNERS = DICE.uniform(-5, 5, (200, 1, 3)) + DICE.uniform(-1, 1, (200, 3, 3))
SEGMENTS = DICE.uniform(-6, 6, (100, 2, 3))


def test_one_ray_or_sweep_at_a_time_gives_what_the_plain_call_does():
    tree = build_tree(CORNERS)
    cast, sweep, batch = caster(tree), sweeper(tree), cast_rays(tree, *SEGMENTS.swapaxes(0, 1))
    assert 20 < (batch.triangles >= 0).sum() < 100
    for (a, b), distance, triangle, normal in zip(SEGMENTS.tolist(), *batch, strict=True):
        a, b = tuple(a), tuple(b)
        assert cast(a, b, EVERYTHING) == (distance, triangle, *normal)
        touch, found = sweep_capsule(tree, a, a, 0.1, b), sweep(a, a, 0.1, b, EVERYTHING)
        assert found == touch if touch else found[1] == -1


def test_a_caster_sees_a_part_move_and_go():
    tree = build_tree(np.array([[(-1, -1, 0), (1, -1, 0), (0, 1, 0)]] * 2, float), part_sizes=[1, 1])
    cast = caster(tree)
    tree.placements[1, 2] = 2.0
    assert cast((0, 0, 5), (0, 0, -5), EVERYTHING)[:2] == (3.0, 1)
    tree.roots[1] = -1
    assert cast((0, 0, 5), (0, 0, -5), EVERYTHING)[:2] == (5.0, 0)


def test_arrays_of_another_kind_are_refused_rather_than_misread():
    tree = build_tree(CORNERS)
    with pytest.raises(TypeError):
        caster(tree._replace(corners=tree.corners.astype(np.float32)))
