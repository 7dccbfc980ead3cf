"""The queue of searches. Each tick has a budget of work, and what it overspends the next ones repay."""

from mozu.nav.query import UNLIMITED, Path
from mozu.sim.routes.detours import danger_cost, detour_points, path_through
from mozu.sim.routes.requests import is_committed
from mozu.sim.routes.teleporters import by_teleporter
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.route import Request

WORK_PER_TICK = 6_000  # links weighed
_WORK_PER_TURN = 1_000  # stands for all that a search costs beside the search itself
_LONGEST_SEARCH = 40_000  # one that runs out gives a partial route, and is made again from where that ends
_DEEPEST_DEBT = 10 * WORK_PER_TICK


def plan_routes(sim: Simulation, creatures: list[Creature]) -> None:
    state = sim.state
    state.search_debt = max(state.search_debt - WORK_PER_TICK, 0)
    for creature in creatures:
        route = creature.route
        is_outdated = route.planned_for != state.nav_revision
        if is_outdated and route.status in ("walking", "partial", "failed"):
            route.ask_again(state.tick)
    queue = [
        (each.route.request, each) for each in creatures if each.route.request and not is_committed(sim, each)
    ]
    for request, creature in sorted(queue, key=lambda entry: (entry[0].since, sim.position(entry[1]))):
        while creature.route.request and state.search_debt < WORK_PER_TICK:
            work = _WORK_PER_TURN + _take_turn(sim, creature, request)
            state.search_debt = min(state.search_debt + work, _DEEPEST_DEBT)


def _take_turn(sim: Simulation, creature: Creature, request: Request) -> int:
    """One search, a part of an order's long one, or the two halves of one detour. Gives its work."""
    route, here = creature.route, sim.position(creature)
    if request.best is None:
        must_get_there = route.is_order or creature.is_player
        most_work = UNLIMITED if must_get_there else _LONGEST_SEARCH
        request.start = request.start if request.searched else here
        allowed = request.searched + _LONGEST_SEARCH if route.is_order else most_work
        path = sim.nav.path(request.start, route.goal, allowed)
        if route.is_order and not path.found and path.work >= allowed:
            request.searched = allowed
            return WORK_PER_TICK - _WORK_PER_TURN  # the rest of this tick, so that it goes on in the next
        request.best = path if path.found else by_teleporter(sim, creature, path, most_work)
        request.best_cost, work = danger_cost(sim, request.best, route.hazards), request.best.work
        work = max(work - request.searched, 0)
        if request.best_cost > request.best.length:
            request.detours, more_work = detour_points(sim, request.best, route.hazards)
            work += more_work
    else:
        path = path_through(sim, here, request.detours.pop(), request.best, _LONGEST_SEARCH)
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
