"""How behaviours, scripts and the console send a creature somewhere."""

import math

from mozu.core.arrays import Vec
from mozu.sim.columns import Columns
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import BODY
from mozu.sim.state.game import Creature
from mozu.sim.state.route import Hazard, Request, Route

_SAME_GOAL = 0.25  # metres
_SAME_GOAL_SHARE = 0.1  # of the way that is left: a far goal may wander further before it matters
_IS_LAUNCHED = Columns(BODY, "is_launched")


def go_to(
    sim: Simulation,
    creature: Creature,
    goal: Vec,
    *,
    within: float = 0.3,
    faces_travel: bool = True,
    avoid: tuple[Hazard, ...] = (),
    one_way: bool = False,
) -> None:
    """May be called on every tick. Hazards count only when a route is planned.

    `one_way` is for one who has been told to go there: he may take a drop that there is no way back from.
    """
    route = creature.route
    if is_under_orders(creature):
        return
    route.within, route.faces_travel, route.avoid, route.is_order = within, faces_travel, avoid, False
    route.one_way = one_way
    leeway = max(_SAME_GOAL, route.left * _SAME_GOAL_SHARE) if route.status == "walking" else _SAME_GOAL
    if route.status == "none" or math.dist(goal, route.goal) > leeway:
        route.goal, route.snags = goal, 0
        route.request = route.request and Request(route.request.since)  # it keeps its place in the queue
        route.ask_again(sim.state.tick)


def order(sim: Simulation, creature: Creature, goal: Vec) -> None:
    """Until it gets there, nothing that the creature itself decides can send it elsewhere."""
    creature.route = Route("waiting", goal, within=0.2, is_order=True, request=Request(sim.state.tick))


def stop(_sim: Simulation, creature: Creature) -> None:
    if not is_under_orders(creature):
        creature.route.finish("none")
        creature.route.is_order = False


def is_under_orders(creature: Creature) -> bool:
    return creature.route.is_order and creature.route.is_under_way


def is_committed(sim: Simulation, creature: Creature) -> bool:
    """On a link, or thrown by a pad: a change of route now could leave it with nothing underfoot."""
    route = creature.route
    return route.status == "walking" and (
        route.is_crossing or _IS_LAUNCHED.of(sim.state.bodies, creature.number)[0]
    )
