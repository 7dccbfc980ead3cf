import numpy as np
import pytest

from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays
from mozu.level.terrain.height_field import FLIPPED, HIDDEN, UPRIGHT, HeightField
from mozu.level.terrain.quadtree import Quadtree

NO_OBJECTS = np.empty((0, 2, 3))


def rough_field(rows, columns):
    heights = np.random.default_rng(0).uniform(0, 3, (rows + 1, columns + 1)).astype(np.float32)
    heights[:, : columns // 3] = 0
    states, tiles = np.full((rows, columns), UPRIGHT, np.uint8), np.zeros((rows, columns), np.uint8)
    return HeightField(
        0, (0, 0, 0), 1.0, heights, states, tiles, tiles, np.zeros((*heights.shape, 0), np.uint8), False
    )


def everywhere(lows, _highs):
    return np.ones(len(lows), bool)


def within(low, high):
    return lambda lows, highs: ((lows <= high) & (highs >= low)).all(axis=1)


def drawn(tree, eye, sees=everywhere):
    return tree.patches(tree.splits(np.array(eye, float), 1.0), sees)


def areas(field, triangles):
    a, b, c = np.moveaxis(field.points().reshape(-1, 3)[triangles], 1, 0)
    return np.cross(b - a, c - a)[:, 2] / 2


@pytest.mark.parametrize("shape", [(256, 256), (203, 331), (1, 1), (5, 300)])
@pytest.mark.parametrize("eye", [(0, 0, 2), (130, 77, 5), (400, 190, 60)])
def test_coarse_ground_has_no_crack_or_hole(shape, eye):
    tree = Quadtree(field := rough_field(*shape), NO_OBJECTS)
    triangles = tree.triangles(drawn(tree, eye))
    assert areas(field, triangles).sum() == shape[0] * shape[1]
    edges = set(zip(triangles.ravel().tolist(), np.roll(triangles, 1, axis=1).ravel().tolist(), strict=True))
    unpaired = np.array([edge for edge in edges if edge[::-1] not in edges])
    places = np.stack(np.divmod(unpaired, shape[1] + 1), axis=2)
    assert ((places == 0).all(axis=1) | (places == shape).all(axis=1)).any(axis=1).all()


def test_hidden_and_flipped_cells_are_exact_from_any_distance():
    field = rough_field(128, 128)
    field.states[64:72, 64:67], field.states[7, 9] = HIDDEN, FLIPPED
    tree = Quadtree(field, NO_OBJECTS)
    signed = areas(field, tree.triangles(drawn(tree, (900, 900, 9))))
    assert signed[signed > 0].sum() == 128 * 128 - 25 and signed[signed < 0].sum() == -1


def test_under_a_tenth_of_a_large_field_is_drawn_even_unculled():
    tree = Quadtree(rough_field(1024, 1024), NO_OBJECTS)
    assert len(tree.triangles(drawn(tree, (600, 512, 3)))) < 2 * 1024 * 1024 / 10


@pytest.mark.parametrize("lod_scale", [1.0, 4.0])
def test_far_ground_is_within_about_a_pixel_also_through_a_scope(lod_scale):
    field, eye = rough_field(256, 256), np.array([0.0, 0.0, 2.0])
    field.heights[:] *= 0.1
    tree, points = Quadtree(field, NO_OBJECTS), field.points().reshape(-1, 3)
    triangles = tree.triangles(tree.patches(tree.splits(eye, lod_scale), everywhere))
    off = (
        cast_rays(build_bvh(points[triangles]), points + np.array([0, 0, 9]), points - (0, 0, 9)).distances
        - 9
    )
    assert len(triangles) < 2 * 256 * 256
    assert (np.abs(off) / np.linalg.norm(points - eye, axis=1)).max() * 625 * lod_scale < 1.5


def test_culling_keeps_just_the_leaf_that_is_seen():
    tree = Quadtree(rough_field(64, 64), NO_OBJECTS)
    assert len(tree.triangles(drawn(tree, (42, 42, 2), within((41, 41, 0), (43, 43, 9))))) == 2 * 8 * 8


def test_an_object_is_listed_once_and_shows_when_any_of_its_cells_does():
    boxes = np.array([[(25, 25, 0), (50, 50, 20)], [(58, 2, 0), (59, 3, 4)]], float)
    tree = Quadtree(rough_field(64, 64), boxes)
    assert tree.objects(drawn(tree, (30, 30, 2))).tolist() == [0, 1]
    assert tree.objects(drawn(tree, (49, 49, 2), within((49, 49, 15), (63, 63, 16)))).tolist() == [0]
    assert tree.objects(drawn(tree, (30, 30, 2), within((25, 1, 0), (30, 6, 9)))).tolist() == []
