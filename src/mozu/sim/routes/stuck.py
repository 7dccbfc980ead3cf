"""What a walker who is getting nowhere does: settle for where he is, give way, or work himself free."""

import math

from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS
from mozu.sim.state.game import Creature
from mozu.sim.state.route import Route

REVIEW = ticks(0.4)
_HEADWAY = 0.15  # metres between two reviews
_YIELDING = ticks(2.0)
_CHANCE_TO_YIELD = 0.15
_WRIGGLE = ticks(0.2)
_SAME_SNAG = 2.0  # metres
_SNAGS_TO_GIVE_UP = 16
_SHARED_GOAL = 0.7  # metres
_CROWDING = 0.5  # a crowd's radius in metres, for the square root of its number


def check_progress(sim: Simulation, creature: Creature, blocker: Creature | None) -> None:
    route, tick = creature.route, sim.state.tick
    if blocker and not blocker.route.is_under_way and _has_joined_the_crowd(sim, route, blocker):
        route.finish(route.outcome)
    elif tick - route.reviewed_at >= REVIEW:
        is_stalled = abs(route.gained) < _HEADWAY
        route.reviewed_at, route.gained = tick, 0.0
        is_pushing = math.hypot(creature.command.forward, creature.command.right) > 0.9
        if is_stalled and (blocker is None or (is_pushing and not _are_touching(sim, creature, blocker))):
            _work_free(sim, creature)
        elif is_stalled and blocker and blocker.is_player:  # who makes room for nobody
            _wriggle(sim, creature)
        elif is_stalled and sim.random(creature, "yield") < _CHANCE_TO_YIELD:
            route.yields_until = (
                tick + _YIELDING
            )  # the one with the right of way may be the one who must move


def note_stuck(sim: Simulation, creature: Creature) -> None:
    """Enough of them in one place make it go another way, and in the end give up."""
    route, here = creature.route, sim.position(creature)
    if not route.snags or math.dist(here, route.snag) > _SAME_SNAG:
        route.snags, route.snag = 0, here
    route.snags += 1
    if route.snags >= _SNAGS_TO_GIVE_UP:
        route.finish("failed")


def _are_touching(sim: Simulation, first: Creature, second: Creature) -> bool:
    return math.dist(sim.position(first)[:2], sim.position(second)[:2]) < 2 * RADIUS + 0.15


def _has_joined_the_crowd(sim: Simulation, route: Route, blocker: Creature) -> bool:
    """Only one can stand on a goal; the rest have arrived when they stand round him."""
    end, is_staying = route.points[-1], blocker.route.returns_at < sim.state.tick
    if is_staying and math.dist(sim.position(blocker), end) < _SHARED_GOAL:
        return route.left < 2 * _SHARED_GOAL
    if not blocker.route.has_ended_near(end, _SHARED_GOAL):
        return False
    crowd = sum(each.route.has_ended_near(end, _SHARED_GOAL) for each in sim.living())  # integers
    return route.left < _SHARED_GOAL + _CROWDING * math.sqrt(crowd)


def _work_free(sim: Simulation, creature: Creature) -> None:
    """A wriggle and a fresh route, or a jump, by turns."""
    route = creature.route
    note_stuck(sim, creature)
    if route.status == "walking" and route.snags % 2 == 0:
        creature.command.pressed |= Control.JUMP
    elif route.status == "walking":
        _wriggle(sim, creature)


def _wriggle(sim: Simulation, creature: Creature) -> None:
    route, tick = creature.route, sim.state.tick
    route.wriggle, route.wriggles_until = sim.random(creature, "wriggle", -180.0, 180.0), tick + _WRIGGLE
    route.ask_again(tick)
