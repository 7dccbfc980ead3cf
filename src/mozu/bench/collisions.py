"""`bvh_build`, `rays`, `ray` and `sweeps`. Every query starts where somebody could stand."""

from functools import partial
from typing import Any

import numpy as np
from panda3d.core import Point3, TransformState

from mozu.bench.context import BenchContext, described, standing_places, triangle_soup
from mozu.bench.peers import bullet, embree
from mozu.bench.results import Result
from mozu.bench.timing import Peer, race
from mozu.core.arrays import F32, F64
from mozu.geometry.bvh import EVERYTHING, build_bvh
from mozu.geometry.capsules import bind_sweep
from mozu.geometry.raycast import bind_raycast, cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT

_RAY, _SWEEP = 100.0, 2.0  # metres
_EYE, _LIFT = 1.62, 0.3  # metres above the floor at which a ray starts, and a capsule's foot
_ROUNDS = 7


def bvh_build(context: BenchContext, level: Level) -> Result:
    soup, peer = triangle_soup(level), None
    if embree.is_installed():
        peer = Peer(embree.NAME, partial(embree.Embree().scene, *soup))
    work = partial(build_bvh, soup.corners)
    result, ours, scene = race(described(level), "ms", work, peer, context.scaled(_ROUNDS))
    if peer:
        starts, ways = _rays(level, context.scaled(10_000, 200))
        met = cast_rays(ours, starts, starts + _RAY * ways).distances
        _compare(result, met, embree.distances(scene, *_for_embree(starts, ways)), 1e-3)
    return result


def rays(context: BenchContext, level: Level) -> Result:
    soup, peer = triangle_soup(level), None
    starts, ways = _rays(level, context.scaled(100_000, 200))
    if embree.is_installed():
        scene = embree.Embree().scene(*soup)
        peer = Peer(embree.NAME, partial(embree.distances, scene, *_for_embree(starts, ways)))
    work = partial(cast_rays, build_bvh(soup.corners), starts, starts + _RAY * ways)
    result, ours, theirs = race(described(level), "us", work, peer, context.scaled(_ROUNDS), len(starts))
    if peer:
        _compare(result, ours.distances, theirs, 1e-3)
    return result


def ray(context: BenchContext, level: Level) -> Result:
    """Each side is handed its own kind of point, ready made, and gives back how far the ray got."""
    soup = triangle_soup(level)
    starts, ways = _rays(level, context.scaled(10_000, 200))
    segments = [(tuple(a), tuple(b)) for a, b in np.stack([starts, starts + _RAY * ways], 1).tolist()]
    points = [(Point3(a), Point3(b)) for a, b in segments]
    cast, test = bind_raycast(build_bvh(soup.corners)), bullet.world_of(*soup).ray_test_closest
    result, ours, theirs = race(
        described(level),
        "us",
        lambda: [cast(a, b, EVERYTHING)[0] for a, b in segments],
        Peer(bullet.NAME, lambda: [test(a, b).hit_fraction for a, b in points]),
        context.scaled(_ROUNDS),
        len(starts),
    )
    _compare(result, ours, np.multiply(theirs, _RAY), 1e-3)
    return result


def sweeps(context: BenchContext, level: Level) -> Result:
    """The player's capsule, one call for each sweep."""
    soup = triangle_soup(level, CollisionMask.CREATURES)
    feet = standing_places(level, context.scaled(1500, 100)) + np.array([0.0, 0.0, _LIFT])
    feet = feet[[level.collision.has_room(tuple(each), RADIUS, STANDING_HEIGHT) for each in feet.tolist()]]
    motions = _directions(len(feet)) * _SWEEP
    capsules = [
        ((x, y, z + RADIUS), (x, y, z + STANDING_HEIGHT - RADIUS), tuple(motion))
        for (x, y, z), motion in zip(feet.tolist(), motions.tolist(), strict=True)
    ]
    middles = feet + np.array([0.0, 0.0, STANDING_HEIGHT / 2])
    moves = [
        (TransformState.make_pos(Point3(*a)), TransformState.make_pos(Point3(*b)))
        for a, b in np.stack([middles, middles + motions], 1).tolist()
    ]
    sweep, shape = bind_sweep(build_bvh(soup.corners)), bullet.capsule()
    test = bullet.world_of(*soup).sweep_test_closest
    result, ours, theirs = race(
        described(level),
        "us",
        lambda: [sweep(low, high, RADIUS, motion, EVERYTHING)[0] for low, high, motion in capsules],
        Peer(bullet.NAME, lambda: [test(shape, a, b).hit_fraction for a, b in moves]),
        context.scaled(_ROUNDS),
        len(feet),
    )
    _compare(result, ours, np.multiply(theirs, _SWEEP), 0.02, least=0.97)  # Bullet stops a little short
    return result


def _directions(count: int) -> F64:
    ways = np.random.default_rng(1).normal(size=(count, 3)) * (1.0, 1.0, 0.3)  # people mostly look level
    return ways / np.linalg.norm(ways, axis=1, keepdims=True)


def _rays(level: Level, count: int) -> tuple[F64, F64]:
    return standing_places(level, count) + np.array([0.0, 0.0, _EYE]), _directions(count)


def _for_embree(starts: F64, ways: F64) -> tuple[F32, F32, F32]:
    return starts.astype(np.float32), ways.astype(np.float32), np.full(len(starts), _RAY, np.float32)


def _compare(result: Result, ours: Any, theirs: Any, metres: float, least: float = 0.99) -> None:
    share = float(np.mean(np.abs(np.subtract(ours, theirs)) <= metres))
    result.agree(share, least, f"stop within {metres * 1000:g} mm of each other")
