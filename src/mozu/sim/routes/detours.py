"""Ways round what is dangerous: paths by way of a few safe places, weighed against the direct one."""

import math

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.linalg import norm
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.nav.query import Path
from mozu.sim.simulation import Simulation
from mozu.sim.state.route import Hazard

_DANGER_WEIGHT = 8.0  # metres that are worth walking to save one in danger
_CHEST = (0.0, 0.0, 1.3)
_MOST_DETOURS = 10
_MOST_SAMPLES = 96
_WIDEST = 45.0  # metres from the danger


def danger_cost(sim: Simulation, path: Path, hazards: tuple[Hazard, ...]) -> float:
    """Its length, with the dangerous part counted many times over."""
    if not hazards or not path.points:
        return path.length
    return path.length * (1.0 + _DANGER_WEIGHT * float(_is_dangerous(sim, _along(path), hazards).mean()))


def detour_points(sim: Simulation, direct: Path, hazards: tuple[Hazard, ...]) -> tuple[list[Vec], int]:
    """Safe places, well apart, round the dangerous stretch of a path; and the work of finding them."""
    samples = _along(direct)
    exposed = samples[_is_dangerous(sim, samples, hazards)]
    reach = min(
        max(math.dist(exposed[0], exposed[-1]), *(each.radius for each in hazards)) * 1.5 + 3.0, _WIDEST
    )
    start, end, middle = direct.points[0], direct.points[-1], tuple(exposed[len(exposed) // 2].tolist())
    places = sim.nav.places(start, middle, reach, reach / 6, direct.length + 2 * reach)
    is_safe = ~_is_dangerous(sim, places.points, hazards)
    points = places.points[is_safe]
    points = points[np.argsort(places.costs[is_safe] + norm(points - end, axis=1), kind="stable")]
    # Places beside the direct path would only lead back to it.
    points = points[norm(points[:, None] - samples, axis=2).min(axis=1) > reach / 4]
    chosen: list[Vec] = []
    while len(points) and len(chosen) < _MOST_DETOURS:
        chosen.append(tuple(points[0].tolist()))
        points = points[norm(points - points[0], axis=1) > reach / 2.5]
    return chosen, places.work


def path_through(sim: Simulation, start: Vec, via: Vec, rival: Path, most_work: int) -> Path:
    """To where the rival ends. It has no points if there is no such way."""
    first, second = sim.nav.path(start, via, most_work), sim.nav.path(via, rival.points[-1], most_work)
    work = first.work + second.work
    if not (first.found and second.found):
        return Path(False, [], [], work)
    return Path(rival.found, first.points + second.points[1:], first.gaits + second.gaits[1:], work)


def _along(path: Path) -> F64:
    """Evenly spaced points, two to a metre unless the path is long."""
    points = np.array(path.points)
    so_far = np.concatenate([[0.0], np.cumsum(norm(np.diff(points, axis=0), axis=1))])
    steps = np.linspace(0.0, so_far[-1], min(round(so_far[-1] * 2) + 2, _MOST_SAMPLES))
    before = np.searchsorted(so_far, steps, side="right") - 1
    after = np.minimum(before + 1, len(points) - 1)
    shares = (steps - so_far[before]) / np.maximum(so_far[after] - so_far[before], 1e-12)
    return points[before] + (points[after] - points[before]) * shares[:, None]


def _is_dangerous(sim: Simulation, places: F64, hazards: tuple[Hazard, ...]) -> Bools:
    is_dangerous = np.zeros(len(places), np.bool_)
    for hazard in hazards:
        is_inside = norm(places - hazard.centre, axis=1) < hazard.radius
        if hazard.by_sight:
            chests = places[is_inside] + _CHEST
            eyes = np.tile(hazard.centre, (len(chests), 1))
            is_inside[is_inside] = (
                cast_rays(sim.level.collision.bvh, eyes, chests, int(CollisionMask.SIGHT)).triangles < 0
            )
        is_dangerous |= is_inside
    return is_dangerous
