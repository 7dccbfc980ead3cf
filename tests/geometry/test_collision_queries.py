"""Every query against brute force that shares no code with it, near the origin and 4 km away."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mozu.geometry.bvh import build_bvh
from mozu.geometry.capsules import capsule_overlap, sweep_capsule
from mozu.geometry.oriented_boxes import boxes_overlap, fit_box, ray_enters_box
from mozu.geometry.raycast import cast_rays

seeds = st.integers(0, 2**32).map(np.random.default_rng)
places = st.sampled_from([0.0, 4000.0])


def soup(random, count, place):
    """Random triangles, of which some are segments and some are points."""
    corners = random.uniform(-4, 4, (count, 1, 3)) + random.uniform(-1.5, 1.5, (count, 3, 3)) + place
    corners[3::7, 2] = corners[3::7, 1]
    corners[4::9, 2] = (corners[4::9, 0] + corners[4::9, 1]) / 2
    corners[5::11] = corners[5::11, :1]
    return corners


def brute_ray(corners, start, end):
    nearest = math.inf
    for a, b, c in corners:
        system = np.column_stack([start - end, b - a, c - a])
        if abs(np.linalg.det(system)) > 1e-8:
            t, u, v = np.linalg.solve(system, start - a)
            if 0 <= t <= 1 and min(u, v, 1 - u - v) >= 0:
                nearest = min(nearest, t * np.linalg.norm(end - start))
    return nearest


def brute_gap(corners, points):
    """The least distance from any of the points to any of the triangles."""
    points = points[:, None]
    normal = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    size = np.linalg.norm(normal, axis=1)
    over, gaps = size > 1e-8, []
    for index in range(3):
        start, edge = corners[:, index], corners[:, (index + 1) % 3] - corners[:, index]
        share = np.clip(((points - start) * edge).sum(-1) / np.maximum((edge * edge).sum(-1), 1e-30), 0, 1)
        gaps.append(np.linalg.norm(points - start - share[..., None] * edge, axis=-1))
        over = over & ((np.cross(edge, points - start) * normal).sum(-1) >= 0)
    height = np.abs(((points - corners[:, 0]) * normal).sum(-1)) / np.maximum(size, 1e-30)
    return min(np.min(gaps), np.where(over, height, np.inf).min())


def random_capsule(random, place):
    a = random.uniform(-5, 5, 3) + place
    b = a + random.uniform(-1, 1, 3) * random.integers(0, 2)
    return a, b, random.uniform(0.1, 0.6)


def random_box(random, place):
    axes = np.linalg.qr(random.normal(size=(3, 3)))[0] if random.random() < 0.8 else np.eye(3)
    return np.vstack([random.uniform(-1.5, 1.5, 3) + place, axes, random.uniform(0.1, 1.5, 3)])


def corners_of(box):
    return box[0] + np.array(list(itertools.product((-1, 1), repeat=3))) * box[4] @ box[1:4]


def faces_of(box):
    quads = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return corners_of(box)[[triangle for a, b, c, d in quads for triangle in ((a, b, c), (a, c, d))]]


def holds(box, point):
    return bool(np.all(np.abs(box[1:4] @ (point - box[0])) <= box[4] + 1e-9))


@settings(max_examples=25)
@given(seeds, st.integers(0, 120), places)
def test_a_ray_meets_what_brute_force_meets(random, count, place):
    corners = soup(random, count, place)
    starts, ends = random.uniform(-6, 6, (2, 12, 3)) + place
    hits = cast_rays(build_bvh(corners), starts, ends)
    expected = [brute_ray(corners, start, end) for start, end in zip(starts, ends, strict=True)]
    assert np.where(hits.triangles >= 0, hits.distances, np.inf) == pytest.approx(expected, abs=1e-7)


@settings(max_examples=20)
@given(seeds, places, st.sampled_from([0.002, 1.0, 300.0]))
def test_no_ray_slips_between_two_triangles(random, place, size):
    grid = np.dstack([*np.mgrid[:12, :12], random.uniform(-0.1, 0.1, (12, 12))]) * size + place
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    bvh = build_bvh(np.concatenate([np.stack([a, b, c], 2), np.stack([a, c, d], 2)]))
    share = random.uniform(0, 1, (10, 10, 1))
    targets = np.concatenate([a[1:, 1:] + (end - a)[1:, 1:] * share for end in (a, b, c, d)]).reshape(-1, 3)
    away = random.uniform((-1, -1, 1), (1, 1, 2), targets.shape) * 20
    assert (cast_rays(bvh, targets + away, targets - away).triangles >= 0).all()


@settings(max_examples=120)
@given(seeds, st.integers(1, 40), places)
def test_a_swept_capsule_stops_at_its_first_touch(random, count, place):
    corners = soup(random, count, place)
    a, b, radius = random_capsule(random, place)
    axis = np.linspace(a, b, 60)
    if brute_gap(corners, axis) < radius + 0.01:
        return
    motion = (corners[random.integers(count), 0] - a) * random.uniform(0.5, 1.5)
    touch = sweep_capsule(build_bvh(corners), a, b, radius, motion)
    travelled = motion * (touch.distance / np.linalg.norm(motion) if touch else 1)
    on_the_way = (axis[::6] + np.linspace(0, travelled, 40)[:, None]).reshape(-1, 3)
    assert brute_gap(corners, on_the_way) > radius - 1e-6
    if touch:
        assert brute_gap(corners[[touch.triangle]], axis + travelled) == pytest.approx(radius, abs=2e-3)
        assert np.dot(touch.normal, motion) < 0


@settings(max_examples=120)
@given(seeds, places)
def test_an_overlap_is_as_deep_as_brute_force_finds(random, place):
    corners = soup(random, 60, place)
    a, b, radius = random_capsule(random, place)
    gap = brute_gap(corners, np.linspace(a, b, 200))
    depth, _ = capsule_overlap(build_bvh(corners), a, b, radius)
    if gap > 0.02:
        assert depth == pytest.approx(max(radius - gap, 0), abs=2e-3)
    else:
        assert depth > radius - 0.021


def test_a_triangle_with_no_area_stops_a_sphere_but_not_a_ray():
    wire = build_bvh(np.array([[(0, 0, -1), (0, 0, 0), (0, 0, 1)]]))
    assert sweep_capsule(wire, (-2, 0, 0), (-2, 0, 0), 0.5, (4, 0, 0)).distance == pytest.approx(1.5)
    assert cast_rays(wire, np.array([(-2, 0, 0)]), np.array([(2, 0, 0)])).triangles[0] == -1


def test_a_part_can_be_moved_turned_and_taken_away():
    wall = [(1, -1, -1), (1, 1, -1), (1, 0, 1)]
    bvh = build_bvh(np.array([np.add(wall, (50, 0, 0)), wall]), part_sizes=[1, 1])
    ray = np.array([(0, 0, 0)]), np.array([(0, 9, 0)])
    assert cast_rays(bvh, *ray).triangles[0] == -1
    bvh.placements[1] = 0, 3, 0, 0, 1
    assert cast_rays(bvh, *ray).distances[0] == pytest.approx(4)
    assert sweep_capsule(bvh, (0, 0, 0), (0, 0, 0), 0.5, (0, 9, 0)).normal == pytest.approx((0, -1, 0))
    bvh.roots[1] = -1
    assert cast_rays(bvh, *ray).triangles[0] == -1


def test_triangles_piled_in_one_place_or_ever_further_apart_still_make_a_bvh():
    triangle = np.array([(0, -1, -1), (0, 1, -1), (0, 0, 1)], float)
    offsets = np.concatenate([np.zeros(3000), 1.03 ** np.arange(600) * 1e-3])
    bvh = build_bvh(triangle + offsets[:, None, None] * (1, 0, 0))
    assert cast_rays(bvh, np.array([(-1, 0, 0)]), np.array([(1e5, 0, 0)])).distances[0] == pytest.approx(1)


@given(seeds, places)
def test_a_ray_enters_a_box_where_it_meets_its_faces(random, place):
    box = random_box(random, place)
    start = random.uniform(-4, 4, 3) + place
    direction = box[0] + random.uniform(-1.5, 1.5, 3) - start
    direction /= np.linalg.norm(direction)
    expected = 0 if holds(box, start) else brute_ray(faces_of(box), start, start + direction * 30)
    assert ray_enters_box(box, tuple(start), tuple(direction)) == pytest.approx(expected, abs=1e-7)


@given(seeds, places)
def test_boxes_overlap_when_one_holds_a_corner_of_the_other_or_is_pierced_by_its_edge(random, place):
    def reaches_into(one, other):
        corners = corners_of(one)
        edges = [(corners[i], corners[i | bit]) for i in range(8) for bit in (1, 2, 4) if not i & bit]
        return holds(other, corners[0]) or any(brute_ray(faces_of(other), *edge) < math.inf for edge in edges)

    one, other = random_box(random, place), random_box(random, place)
    assert boxes_overlap(one, other) == (reaches_into(one, other) or reaches_into(other, one))


@given(seeds)
def test_the_box_round_a_tilted_box_is_that_box(random):
    box = random_box(random, 0.0)
    assert sorted(fit_box(corners_of(box))[4]) == pytest.approx(sorted(box[4]))
