"""The tick's "navigate" task: plans the routes that are due, and walks everyone a step along theirs.

A link that is not simply walked has a Crossing, which fills in the creature's Command until it is across.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.geometry.vectors import UP
from mozu.nav import avoidance
from mozu.nav.mesh import LinkKind
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.clock import ticks
from mozu.sim.columns import Columns
from mozu.sim.command import Control
from mozu.sim.entities.link_traversal import climb_ladder, climb_ledge, press_button, ride_lift
from mozu.sim.movement.walking import WALKING_SPEED, top_speed
from mozu.sim.proximity import near_line
from mozu.sim.routes.move_input import face_travel, set_move_input
from mozu.sim.routes.path_queue import plan_routes
from mozu.sim.routes.stuck import REVIEW, check_progress, note_stuck
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import BODY
from mozu.sim.state.game import Creature
from mozu.sim.state.route import WALK, Route

_EDGING = 0.45  # of full speed, so as not to overshoot the landing

_BRAKING = 0.8  # metres from the end
_REPLANNING = ticks(0.25)  # at most this often, for one who has been pushed off his route
_RETURNING = ticks(0.7)  # after being moved aside from where he had arrived
_WORTH_ANOTHER_SEARCH = 2.0  # metres that a partial route covered
_YIELDED_RANK = 1e6
_LANDING = 0.9  # metres
_DRIFT = 1.0  # m/s
_PLACES, _INTENT, _ADVICE = Columns(BODY, "position"), Columns(avoidance.INTENT), Columns(avoidance.ADVICE)
_BLOCKER, _HAS_CHOSEN = 2, 5  # in a row of advice
_STANDING, _IMMOVABLE = (
    _INTENT.pack(kind, 0.0, WALKING_SPEED, *(0.0,) * 6) for kind in (avoidance.STANDING, avoidance.IMMOVABLE)
)


class Crossing(NamedTuple):
    work: Callable[[Simulation, Creature, Vec, Vec], bool]  # given the link's start and end
    patience: int  # ticks after which he counts as stuck, and looks for a way afresh
    is_straight: bool = True  # he faces its end


def drop(sim: Simulation, creature: Creature, start: Vec, end: Vec) -> bool:
    is_on_ground, here = bool(sim.state.bodies["on_ground"][creature.number]), sim.position(creature)
    is_up = here[2] > (start[2] + end[2]) / 2
    x, y = end[0] - here[0], end[1] - here[1]
    if is_on_ground and is_up:  # he aims beyond the landing, as he may be standing on a comrade's head
        x, y = x + end[0] - start[0], y + end[1] - start[1]
    scale = _EDGING / max(math.hypot(x, y), 0.3)
    set_move_input(creature, x * scale, y * scale)
    return is_on_ground and not is_up


CROSSINGS: dict[int, Crossing] = {
    LinkKind.DROP: Crossing(drop, ticks(2.5)),
    LinkKind.LADDER: Crossing(climb_ladder, ticks(30.0)),
    LinkKind.LIFT: Crossing(ride_lift, ticks(45.0)),
    LinkKind.CLIMB: Crossing(climb_ledge, ticks(4.0)),
    LinkKind.BUTTON: Crossing(press_button, ticks(15.0), is_straight=False),
}


def prepare_routes(sim: Simulation) -> None:
    """Loads the navmesh and its kernels now, so that the first alarm does not wait for them."""
    here = sim.level.start
    sim.nav.is_straight(here, here)
    sim.nav.path(here, here)
    sim.nav.places(here, here, 0.0, longest=0.0)
    avoidance.avoid_neighbours(
        sim.nav.mesh, sim.state.bodies, np.zeros(len(sim.state.bodies), avoidance.INTENT)
    )


def navigate(sim: Simulation) -> None:
    creatures = [each for each in sim.state.creatures if each.route.status != "none" and each.died_at is None]
    plan_routes(sim, creatures)
    if not creatures:
        return
    is_launched = sim.state.bodies["is_launched"].tolist()
    walkers: list[Creature] = []
    crossers: list[Creature] = []
    for creature in creatures:
        route = creature.route
        if route.status == "walking" and not (is_launched[creature.number] and _is_flung(sim, creature)):
            (walkers if route.gaits[route.next] == WALK else crossers).append(creature)
        elif route.returns_at == sim.state.tick:
            route.ask_again(sim.state.tick)
    for creature in crossers:
        _cross(sim, creature)
    if walkers:
        _walk_all(sim, walkers, crossers)


def _is_flung(sim: Simulation, creature: Creature) -> bool:
    """A pad is aimed at somewhere safe. Only off one that throws straight up must he steer."""
    return math.hypot(*sim.state.bodies["velocity"][creature.number, :2]) > _DRIFT


def _walk_all(sim: Simulation, walkers: list[Creature], crossers: list[Creature]) -> None:
    bodies, creatures, tick = sim.state.bodies, sim.state.creatures, sim.state.tick
    places, is_on_ground = list(_PLACES.of_each(bodies)), bodies["on_ground"].tolist()
    intents = [_STANDING] * len(bodies)
    for immovable in (*map(sim.creature_of, sim.state.players), *crossers):
        intents[immovable.number] = _IMMOVABLE
    for each in walkers:
        intents[each.number] = _intent(each, places[each.number], tick)
    advice = avoidance.avoid_neighbours(
        sim.nav.mesh, bodies, np.frombuffer(bytearray().join(intents), avoidance.INTENT)
    )
    rows = list(_ADVICE.of_each(advice))
    for number, intent in enumerate(intents):
        if intent is _STANDING and rows[number][_HAS_CHOSEN]:
            _step_aside(sim, creatures[number], *rows[number][:2])
    for creature in walkers:
        route, here = creature.route, places[creature.number]
        x, y, _, has_passed, is_lost, _ = rows[creature.number]
        _keep_track(sim, route, here, has_passed, is_lost and is_on_ground[creature.number])
        if route.status == "walking":
            aim, to_go = route.points[route.next], route.left - route.within
            throttle = 1.0 if to_go > _BRAKING else min(0.3 + max(to_go, 0.0) / _BRAKING, 1.0)
            face_travel(creature, aim[0] - here[0], aim[1] - here[1])
            set_move_input(creature, x * throttle, y * throttle)
    for creature in walkers:
        route, blocker = creature.route, rows[creature.number][_BLOCKER]
        if route.status == "walking" and (blocker >= 0 or tick - route.reviewed_at >= REVIEW):
            check_progress(sim, creature, creatures[blocker] if blocker >= 0 else None)


def _intent(creature: Creature, here: Vec, tick: int) -> bytes:
    """Whoever has least far to go has the right of way."""
    route, speed = (
        creature.route,
        top_speed(creature, creature.command.held & Control.CROUCH != 0) * creature.pace,
    )
    rank, aim = (
        route.left + _YIELDED_RANK if tick < route.yields_until else route.left,
        route.points[route.next],
    )
    if tick < route.wriggles_until:
        return _INTENT.pack(avoidance.WRIGGLE, rank, speed, *ahead(here, direction(route.wriggle), 1.0), *aim)
    if route.next == len(route.points) - 1:
        return _INTENT.pack(avoidance.END, rank, speed, *aim, *aim)
    kind = avoidance.CORNER if route.gaits[route.next + 1] == WALK else avoidance.LAST_BEFORE_CROSSING
    return _INTENT.pack(kind, rank, speed, *aim, *route.points[route.next + 1])


def _step_aside(sim: Simulation, creature: Creature, x: float, y: float) -> None:
    if x or y:
        set_move_input(creature, x, y)
        if creature.route.status in ("arrived", "partial"):
            creature.route.returns_at = sim.state.tick + _RETURNING


def _keep_track(sim: Simulation, route: Route, here: Vec, has_passed: bool, is_lost: bool) -> None:
    if has_passed:
        route.head_for(route.next + 1)
    left, tick = route.left_from(here), sim.state.tick
    route.gained, route.left = route.gained + route.left - left, left
    if is_lost:
        if tick - route.planned_at >= _REPLANNING:
            route.ask_again(tick)
    elif (left <= route.within or left <= 0.05) and not route.is_crossing:
        covered = math.dist(route.points[0], route.points[-1]) - route.within
        if route.request or (not route.is_whole and covered > _WORTH_ANOTHER_SEARCH):
            route.status = "waiting"
            route.ask_again(tick)
        else:
            route.finish(route.outcome)


def _clear_landing(sim: Simulation, climber: Creature, start: Vec, end: Vec) -> None:
    """Whoever stands idle where he is going to come up makes room: backward if he can, or to one side."""
    for number in near_line(sim.state.bodies["position"], end, UP, 0.0, _LANDING):
        other = sim.state.creatures[number]
        if other.is_alive and not (other is climber or other.is_player or other.route.is_under_way):
            place, onward = sim.position(other), angles_towards(start, end)[0]
            ways = (direction(onward + turn) for turn in (0.0, 70.0, -70.0))
            if way := next(
                (each for each in ways if sim.nav.is_straight(place, ahead(place, each, 0.4))), None
            ):
                set_move_input(other, way[0], way[1])


def _cross(sim: Simulation, creature: Creature) -> None:
    route, tick = creature.route, sim.state.tick
    start, end = route.points[route.next - 1 : route.next + 1]
    crossing = CROSSINGS[route.gaits[route.next]]
    if crossing.is_straight:
        face_travel(creature, end[0] - start[0], end[1] - start[1])
    if route.gaits[route.next] == LinkKind.CLIMB:
        _clear_landing(sim, creature, start, end)
    is_across = crossing.work(sim, creature, start, end)
    if is_across or tick - route.reviewed_at > crossing.patience:
        route.head_for(route.next + 1)
        route.left, route.reviewed_at, route.gained = route.left_from(sim.position(creature)), tick, 0.0
        if not is_across:
            note_stuck(sim, creature)
