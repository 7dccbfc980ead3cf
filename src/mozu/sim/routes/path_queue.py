"""The queue of path searches, with detours round hazards and by teleporters.

Each tick has a budget of work, and what it overspends the next ones repay.
"""

import math
from dataclasses import replace

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.linalg import matmul, norm
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.nav.query import UNLIMITED, Path
from mozu.sim.entities.triggers import open_teleporters
from mozu.sim.routes.requests import is_committed
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.route import Hazard, Request

_DANGER_WEIGHT = 8.0  # metres that are worth walking to save one in danger
_SENTRY_WEIGHT, _ROUND_A_SENTRY = 40.0, 8.0  # the same for being seen; metres within which a way is sought
_CHEST = (0.0, 0.0, 1.3)
_MOST_DETOURS = 10
_MOST_SAMPLES = 96
_WIDEST = 45.0  # metres from the danger

_MOST_TRIED = 3

WORK_PER_TICK = 6_000  # portals weighed
_WORK_PER_TURN = 1_000  # stands for all that a search costs beside the search itself
_LONGEST_SEARCH = 40_000  # one that runs out gives a partial route, and is made again from where that ends
_DEEPEST_DEBT = 10 * WORK_PER_TICK


def danger_cost(sim: Simulation, path: Path, hazards: tuple[Hazard, ...]) -> float:
    """Its length, with the dangerous part counted many times over."""
    if not hazards or not path.points:
        return path.length
    weight = _SENTRY_WEIGHT if any(each.facing for each in hazards) else _DANGER_WEIGHT
    return path.length * (1.0 + weight * float(_is_dangerous(sim, _along(path), hazards).mean()))


def detour_points(sim: Simulation, direct: Path, hazards: tuple[Hazard, ...]) -> tuple[list[Vec], int]:
    """Safe places, well apart, round the dangerous stretch of a path; and the work of finding them."""
    samples = _along(direct)
    exposed = samples[_is_dangerous(sim, samples, hazards)]
    radii = (_ROUND_A_SENTRY if each.facing else each.radius for each in hazards)
    reach = min(max(math.dist(exposed[0], exposed[-1]), *radii) * 1.5 + 3.0, _WIDEST)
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


def path_through(sim: Simulation, start: Vec, via: Vec, rival: Path, one_way: bool) -> Path:
    """To where the rival ends. It has no points if there is no such path."""
    first = sim.nav.path(start, via, _LONGEST_SEARCH, one_way)
    second = sim.nav.path(via, rival.points[-1], _LONGEST_SEARCH, one_way)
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
        if hazard.facing:
            is_inside &= matmul(places - hazard.centre, hazard.facing) > 0.0
        if hazard.by_sight:
            chests = places[is_inside] + _CHEST
            eyes = np.tile(hazard.centre, (len(chests), 1))
            is_inside[is_inside] = (
                cast_rays(sim.level.collision.bvh, eyes, chests, int(CollisionMask.SIGHT)).triangles < 0
            )
        is_dangerous |= is_inside
    return is_dangerous


def by_teleporter(sim: Simulation, creature: Creature, partial: Path, most_work: int) -> Path:
    """The way into one, or else the same partial path. Once through, he is off his route, and asks again."""
    here, goal, work = sim.position(creature), creature.route.goal, partial.work
    gates = sorted(open_teleporters(sim, creature), key=lambda gate: math.dist(gate[1], goal))
    for entrance, destination in gates[:_MOST_TRIED]:
        onward = sim.nav.path(destination, goal, most_work, _goes_one_way(creature))
        work += onward.work
        if onward.found:
            way_in = sim.nav.path(here, entrance, most_work, _goes_one_way(creature))
            work += way_in.work
            if way_in.found:
                return replace(way_in, found=False, work=work)
    return replace(partial, work=work)


def plan_routes(sim: Simulation, creatures: list[Creature]) -> None:
    state = sim.state
    state.search_debt = max(state.search_debt - WORK_PER_TICK, 0)
    if not creatures:
        return
    has_made_way = _has_any_begun_to_close(sim)
    for creature in creatures:
        route = creature.route
        is_outdated = route.planned_for != state.nav_revision or (has_made_way and not route.is_whole)
        if is_outdated and route.status in ("walking", "partial", "failed"):
            route.ask_again(state.tick)
    queue = [
        (each.route.request, each) for each in creatures if each.route.request and not is_committed(sim, each)
    ]
    if not queue or state.search_debt >= WORK_PER_TICK:
        return
    for request, creature in sorted(queue, key=lambda entry: (entry[0].since, sim.position(entry[1]))):
        while creature.route.request and state.search_debt < WORK_PER_TICK:
            work = _WORK_PER_TURN + _take_turn(sim, creature, request)
            state.search_debt = min(state.search_debt + work, _DEEPEST_DEBT)


def _has_any_begun_to_close(sim: Simulation) -> bool:
    """Where a mover stood open, it may have been in the way."""
    for mover in map(sim.state.entity_states.get, sim.layout.movers):
        if mover is not None and mover.state == "closing" and mover.since == sim.state.tick - 1:
            return True
    return False


def _goes_one_way(creature: Creature) -> bool:
    """A patrol is the level's order, and goes wherever its corners are."""
    is_on_patrol = creature.mind is not None and creature.mind.state == "patrol"
    return creature.route.is_order or creature.route.one_way or is_on_patrol


def _take_turn(sim: Simulation, creature: Creature, request: Request) -> int:
    """One search, or the two halves of one detour. Gives its work."""
    route, here = creature.route, sim.position(creature)
    if request.best is None:
        must_get_there = route.is_order or creature.is_player
        most_work = UNLIMITED if must_get_there else _LONGEST_SEARCH
        path = sim.nav.path(here, route.goal, most_work, _goes_one_way(creature))
        request.best = path if path.found else by_teleporter(sim, creature, path, most_work)
        request.best_cost, work = danger_cost(sim, request.best, route.hazards), request.best.work
        if request.best_cost > request.best.length:
            request.detours, more_work = detour_points(sim, request.best, route.hazards)
            work += more_work
    else:
        path = path_through(sim, here, request.detours.pop(), request.best, _goes_one_way(creature))
        cost, work = danger_cost(sim, path, route.hazards), path.work
        if path.points and cost < request.best_cost:
            request.best, request.best_cost = path, cost
    if not request.detours:
        _set_out(sim, creature, request.best)
    return work


def _set_out(sim: Simulation, creature: Creature, path: Path) -> None:
    route, tick = creature.route, sim.state.tick
    if route.status != "walking":
        route.reviewed_at, route.gained = tick, 0.0
    route.points, route.gaits, route.is_whole = path.points, path.gaits, path.found
    route.planned_at, route.planned_for = tick, sim.state.nav_revision
    route.status, route.request = "walking" if path.points else "failed", None
    if path.points:
        route.head_for(1)
        route.left = route.left_from(sim.position(creature))
