"""`info_objective`: what the player is to do next, and where."""

import math

from mozu.core.arrays import Vec
from mozu.core.content.phrases import Words, text_of, values_of
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.sim.angles import ahead
from mozu.sim.debrief.extras import offer_goal, settle_goal
from mozu.sim.entities.targets import fire_targets
from mozu.sim.events import ObjectiveChange
from mozu.sim.physics.objects import centre_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.debrief import Goal
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature, entity_id, id_name

USUAL_TEXT = "objective.reach"
_OVER_A_KEY = 0.3  # metres, so that the marker does not hide it


def set_objective(
    sim: Simulation, text: Words, place: Vec | None = None, number: int | None = None, subject: str = ""
) -> None:
    """`text` may be an identifier, or empty for none.

    `number` is the info_objective that it comes from, and `subject` the name of what is at the place.
    """
    state = sim.state
    if state.objective_entity is not None and state.entity_states[state.objective_entity].state == "active":
        state.entity_states[state.objective_entity].state = "done"
    state.objective, state.objective_place, state.objective_entity = text, place, number
    state.objective_name = subject
    if text:
        name = "" if number is None else sim.level.entities[number].name
        sim.emit(ObjectiveChange(name or None, text_of(text), "active", values_of(text)))


def init_objective(sim: Simulation, number: int) -> EntityState:
    """A level begins with the first in its file that is `active`, or that nothing has as its target."""
    entity = sim.level.entities[number]
    if entity.number("optional", 0.0):
        goal = Goal(entity.keys.get("message") or USUAL_TEXT, entity.position, entity=number)
        offer_goal(sim, id_name(entity_id(number)), goal)
        return EntityState("optional")
    if sim.state.objective or (_is_targeted(sim, entity) and not entity.number("active", 0.0)):
        return EntityState("waiting")
    _show(sim, number)
    return EntityState("active")


def activate_objective(sim: Simulation, number: int, by: Creature | None) -> None:
    """Firing one that waits makes it the objective. One with no radius is completed by firing it then."""
    entity_state, entity = sim.state.entity_states[number], sim.level.entities[number]
    if entity_state.state == "optional":
        _complete_optional(sim, number, by)
    elif entity_state.state == "waiting" and not _is_out_of_turn(sim, entity):
        _show(sim, number)
        entity_state.state = "active"
    elif entity_state.state == "active" and _radius(entity) <= 0.0:
        _complete(sim, number, by)


def is_done_by_arriving(sim: Simulation) -> bool:
    number = sim.state.objective_entity
    return number is not None and _radius(sim.level.entities[number]) > 0.0


def watch_objective(sim: Simulation) -> None:
    """One that names a creature follows him, and one with a radius is done when a player is within it."""
    if name := sim.state.objective_name:
        for creature in sim.living():
            if name in (creature.name, id_name(creature.id)):
                sim.state.objective_place = sim.position(creature)
        for row, obj in enumerate(sim.state.physics_objects):
            if obj.name == name and obj.key and not obj.is_gone:  # it may still be falling from a dead man
                sim.state.objective_place = ahead(centre_of(sim, row), (0.0, 0.0, 1.0), _OVER_A_KEY)
    if (number := sim.state.objective_entity) is not None and (player := _arrived_at(sim, number)):
        _complete(sim, number, player)
    for goal in list(sim.state.debrief.goals.values()):
        if goal.state == "open" and goal.entity is not None and (player := _arrived_at(sim, goal.entity)):
            _complete_optional(sim, goal.entity, player)


def _arrived_at(sim: Simulation, number: int) -> Creature | None:
    entity = sim.level.entities[number]
    for player in sim.living_players():
        if math.dist(entity.position, ahead(sim.position(player), (0.0, 0.0, 1.0), 0.75)) < _radius(entity):
            return player
    return None


def _complete_optional(sim: Simulation, number: int, by: Creature | None) -> None:
    for goal in sim.state.debrief.goals.values():
        if goal.entity == number:
            settle_goal(sim, goal, is_done=True)
    if (entity_state := sim.state.entity_states.get(number)) and entity_state.state == "optional":
        entity_state.state = "done"
        fire_targets(sim, number, by)


def _radius(entity: Entity) -> float:
    return entity.number("radius", 64.0) / UNITS_PER_METRE


def _show(sim: Simulation, number: int) -> None:
    entity = sim.level.entities[number]
    set_objective(sim, entity.keys.get("message") or USUAL_TEXT, entity.position, number)


def _complete(sim: Simulation, number: int, by: Creature | None) -> None:
    """The next in the file that nothing fires follows it, unless it fires one itself."""
    entity = sim.level.entities[number]
    sim.emit(ObjectiveChange(entity.name or None, text_of(sim.state.objective), "done"))
    set_objective(sim, "")
    fire_targets(sim, number, by)
    waiting = _objectives(sim, "waiting")
    untargeted = [place for place, each in waiting.items() if not _is_targeted(sim, each)]
    if untargeted and not any(_fires(entity, each) for each in waiting.values()):
        activate_objective(sim, untargeted[0], by)


def _objectives(sim: Simulation, *states: str) -> dict[int, Entity]:
    entities = {
        number: sim.level.entities[number]
        for number, each in sim.state.entity_states.items()
        if each.state in states
    }
    return {number: each for number, each in entities.items() if each.classname == "info_objective"}


def _fires(entity: Entity, other: Entity) -> bool:
    return bool(other.name) and entity.keys.get("target") == other.name


def _is_targeted(sim: Simulation, objective: Entity) -> bool:
    return any(_fires(each, objective) for each in sim.level.entities)


def _is_out_of_turn(sim: Simulation, objective: Entity) -> bool:
    """Whether an objective that leads to it is still to be done."""
    return any(_fires(each, objective) for each in _objectives(sim, "waiting", "active").values())
