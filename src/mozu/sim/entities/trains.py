"""`func_train`: a mover that goes from corner to corner. It is moving, waiting at a corner, or stopped."""

from bisect import bisect_right

from mozu.sim.entities.movers import announce, travel_to
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature


def init_train(sim: Simulation, number: int) -> EntityState:
    """One that has a name waits to be fired."""
    entity, path = sim.level.entities[number], sim.layout.tracks[number].path
    is_on = not entity.name or entity.number("on", 0.0)
    return EntityState("moving" if is_on and path and len(path.knots) > 1 else "stopped")


def start_train(sim: Simulation, number: int, _by: Creature | None) -> None:
    entity_state, path = sim.state.entity_states[number], sim.layout.tracks[number].path
    if entity_state.state == "stopped" and entity_state.travel < 1.0 and path and len(path.knots) > 1:
        _become(sim, number, "moving")


def move_trains(sim: Simulation) -> None:
    for number in sim.layout.trains:
        entity_state = sim.state.entity_states[number]
        if entity_state.state == "waiting" and (entity_state.due or 0) <= sim.state.tick:
            _become(sim, number, "moving")
        if entity_state.state == "moving":
            _move(sim, number)


def _move(sim: Simulation, number: int) -> None:
    """One that somebody is in the way of stands until he is not."""
    track, entity_state = sim.layout.tracks[number], sim.state.entity_states[number]
    assert track.path
    knots, loops_to = track.path.knots, track.path.loops_to
    knot = knots[min(bisect_right(knots, entity_state.travel, key=lambda each: each.travel), len(knots) - 1)]
    travel_to(sim, number, min(entity_state.travel + track.step, knot.travel))
    if entity_state.travel < knot.travel:
        return
    if knot is knots[-1] and loops_to is not None:
        entity_state.travel = knots[loops_to].travel
    if knot.wait is None or entity_state.travel == 1.0:
        _become(sim, number, "stopped")
    elif knot.wait:
        _become(sim, number, "waiting")
        entity_state.due = sim.state.tick + knot.wait


def _become(sim: Simulation, number: int, state: str) -> None:
    entity_state = sim.state.entity_states[number]
    sim.state.nav_revision += "stopped" in (state, entity_state.state)
    entity_state.state, entity_state.due = state, None
    announce(sim, number, state)
