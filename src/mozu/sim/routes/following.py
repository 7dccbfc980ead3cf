"""The tick's "navigate" task: plans the routes that are due, and walks everyone a step along theirs."""

import math

import numpy as np

from mozu.core.arrays import Vec
from mozu.nav.mesh import Gait
from mozu.sim.clock import ticks
from mozu.sim.routes.crossings import CROSSINGS
from mozu.sim.routes.jams import review
from mozu.sim.routes.planning import plan_routes
from mozu.sim.routes.route import Route
from mozu.sim.routes.steering import ADVICE, CORNER, END, INTENT, LAST_BEFORE_CROSSING, SIDESTEP, steer
from mozu.sim.routes.stick import face_travel, push_stick
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

_BRAKING = 0.8  # metres from the end
_REPLANNING = ticks(0.25)  # at most this often, for one who has been pushed off his route
_WORTH_ANOTHER_SEARCH = 2.0  # metres that a partial route covered


def navigate(sim: Simulation) -> None:
    creatures = [each for each in sim.living() if each.route.status != "none" or each.route.sidestep]
    plan_routes(sim, creatures)
    walkers = []
    for creature in creatures:
        route = creature.route
        if route.sidestep and route.sidestep.until <= sim.state.tick:
            route.sidestep = None
        if route.is_crossing:
            _cross(sim, creature)
        elif route.status == "walking" or route.sidestep:
            walkers.append(creature)
    if walkers:
        _walk_all(sim, walkers)


def _walk_all(sim: Simulation, walkers: list[Creature]) -> None:
    bodies = sim.state.bodies
    places, is_on_ground = bodies["position"].tolist(), bodies["on_ground"].tolist()
    intents = np.array([(each.number, *_intent(each.route, places[each.number])) for each in walkers], INTENT)
    advice = np.empty(len(walkers), ADVICE)
    steer(sim.ways.mesh, bodies, intents, np.empty(len(bodies), np.int64), advice)
    rows = advice.tolist()
    for creature, (x, y, _, has_passed, is_lost) in zip(walkers, rows, strict=True):
        route, here = creature.route, places[creature.number]
        if route.status == "walking":
            _keep_track(sim, route, here, has_passed, is_lost and is_on_ground[creature.number])
        throttle = 1.0
        if route.sidestep is None:
            aim = route.points[route.next]
            face_travel(creature, aim[0] - here[0], aim[1] - here[1])
            throttle = min(0.3 + (route.left - route.within) / _BRAKING, 1.0) * (route.status == "walking")
        push_stick(creature, x * throttle, y * throttle)
    for creature, (_, _, blocker, _, _) in zip(walkers, rows, strict=True):
        if creature.route.status == "walking" or creature.route.sidestep:
            review(sim, creature, sim.state.creatures[blocker] if blocker >= 0 else None)


def _intent(route: Route, here: Vec) -> tuple[int, Vec, Vec]:
    if route.sidestep:
        aim = here[0] + route.sidestep.towards[0], here[1] + route.sidestep.towards[1], here[2]
        return SIDESTEP, aim, aim
    aim = route.points[route.next]
    if route.next == len(route.points) - 1:
        return END, aim, aim
    kind = CORNER if route.gaits[route.next + 1] == Gait.WALK else LAST_BEFORE_CROSSING
    return kind, aim, route.points[route.next + 1]


def _keep_track(sim: Simulation, route: Route, here: Vec, has_passed: bool, is_lost: bool) -> None:
    if has_passed:
        route.head_for(route.next + 1)
    left = route.left_from(here)
    route.gained, route.left = route.gained + route.left - left, left
    if is_lost:
        if sim.state.tick - route.planned_at >= _REPLANNING:
            route.ask_again(sim.state.tick)
    elif left <= max(route.within, 0.05) and route.sidestep is None:
        _reach_end(sim, route)


def _reach_end(sim: Simulation, route: Route) -> None:
    if route.request or (
        not route.is_whole
        and math.dist(route.points[0], route.points[-1]) > _WORTH_ANOTHER_SEARCH + route.within
    ):
        route.status = "waiting"
        route.ask_again(sim.state.tick)
    else:
        route.finish("arrived" if route.is_whole else "partial")


def _cross(sim: Simulation, creature: Creature) -> None:
    route = creature.route
    start, end = route.points[route.next - 1 : route.next + 1]
    face_travel(creature, end[0] - start[0], end[1] - start[1])
    if CROSSINGS[route.gaits[route.next]](sim, creature, start, end):
        route.head_for(route.next + 1)
        route.left, route.reviewed_at, route.gained = (
            route.left_from(sim.position(creature)),
            sim.state.tick,
            0.0,
        )
