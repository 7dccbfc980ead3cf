"""What a walker does when it is getting nowhere: ask for room, settle for where it is, or work itself free."""

import math

from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.routes.route import Route, Sidestep
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

_REVIEW = ticks(0.4)
_HEADWAY = 0.15  # metres between two reviews
_GIVING_WAY = ticks(0.35)
_WRIGGLE = ticks(0.2)
_SAME_SNAG = 2.0  # metres
_SNAGS_TO_GIVE_UP = 16
_SHARED_GOAL = 1.0  # metres


def review(sim: Simulation, creature: Creature, blocker: Creature | None) -> None:
    route, tick = creature.route, sim.state.tick
    is_stalled = False
    if tick - route.reviewed_at >= _REVIEW:
        is_stalled = route.gained < _HEADWAY and route.sidestep is None
        route.reviewed_at, route.gained = tick, 0.0
    if blocker is None:
        if is_stalled:
            _work_free(sim, creature)
    elif is_stalled and _holds_the_goal(sim, blocker, route):
        route.finish("arrived" if route.is_whole else "partial")
    elif is_stalled or route.sidestep or _is_making_room(blocker, route):
        _ask_for_room(sim, creature, blocker)


def _rank(route: Route) -> float:
    """Whoever has least far to go has the right of way, and lends it to those who are making room."""
    if route.sidestep:
        return route.sidestep.rank
    return route.left if route.status == "walking" else math.inf


def _is_making_room(blocker: Creature, route: Route) -> bool:
    return blocker.route.sidestep is not None and blocker.route.sidestep.rank > route.left


def _holds_the_goal(sim: Simulation, blocker: Creature, route: Route) -> bool:
    """It stands on the very place, or has itself settled in the crowd round it."""
    other, end = blocker.route, route.points[-1]
    if other.status in ("arrived", "partial") and math.dist(other.points[-1], end) < _SHARED_GOAL:
        return True
    return not other.is_under_way and math.dist(sim.position(blocker), end) < _SHARED_GOAL


def _ask_for_room(sim: Simulation, creature: Creature, blocker: Creature) -> None:
    route, rank = creature.route, _rank(creature.route)
    if blocker.mind is None or rank >= _rank(blocker.route):
        return
    here, there = sim.position(creature), sim.position(blocker)
    x, y = route.sidestep.towards if route.sidestep else _unit(*_offset(here, route.points[route.next]))
    away_x, away_y = _unit(*_offset(here, there))
    side = math.copysign(1.0, x * away_y - y * away_x)
    towards = _unit(away_x - y * side, away_y + x * side)
    blocker.route.sidestep = Sidestep(towards, sim.state.tick + _GIVING_WAY, rank + 0.5)


def _work_free(sim: Simulation, creature: Creature) -> None:
    """A wriggle and a jump by turns; then another way altogether; and in the end it gives up."""
    route, here, tick = creature.route, sim.position(creature), sim.state.tick
    if not route.snags or math.dist(here, route.snag) > _SAME_SNAG:
        route.snags, route.snag = 0, here
    route.snags += 1
    if route.snags >= _SNAGS_TO_GIVE_UP:
        route.finish("failed")
    elif route.snags % 2 == 0:
        creature.command.pressed |= Control.JUMP
    else:
        angle = sim.random(creature, "wriggle", 0.0, math.tau)
        route.sidestep = Sidestep((math.cos(angle), math.sin(angle)), tick + _WRIGGLE, route.left)
        route.ask_again(tick)


def _offset(start: tuple[float, ...], end: tuple[float, ...]) -> tuple[float, float]:
    return end[0] - start[0], end[1] - start[1]


def _unit(x: float, y: float) -> tuple[float, float]:
    size = math.hypot(x, y) or 1.0
    return x / size, y / size
