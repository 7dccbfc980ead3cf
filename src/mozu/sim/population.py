"""Which of a level's entities a new game has, and as what."""

from mozu.level.entities import Entity
from mozu.level.rules import NOT_IN_DEATHMATCH, NOT_ON
from mozu.sim.definitions.aliases import aliased
from mozu.sim.entities.classes import LEVEL_ENTITY_CLASSES
from mozu.sim.entities.dispatch import remove_entity
from mozu.sim.layout.mover_tracks import MOVERS
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import EntityState, Signal
from mozu.sim.state.game import GameState


def is_left_out(entity: Entity, state: GameState) -> bool:
    """By another game's flags. Any game but a mission counts as a deathmatch."""
    is_mission = state.setup.mode in ("mission", "backdrop")
    flag = NOT_ON[state.difficulty] if is_mission else NOT_IN_DEATHMATCH
    return entity.rules != "mozu" and bool(int(entity.number("spawnflags", 0.0)) & flag)


def population(sim: Simulation) -> list[Entity]:
    """In the order in which they are made. Another game's monsters may stand on its machinery."""
    entities, aliases, state = sim.built_level.entities, sim.catalog.aliases, sim.state
    if sim.level.rules == "mozu":
        return entities
    present = [aliased(each, aliases) for each in entities[1:] if not is_left_out(each, state)]
    for each in present:
        if each.classname not in sim.catalog.enemies and (target := each.keys.get("deathtarget")):
            state.signals.append(Signal(target, state.tick))  # or a door might wait for its death for ever
    return sorted(present, key=lambda each: each.classname not in MOVERS)


def clear_away(sim: Simulation) -> None:
    """What is left out, before anybody is stood on it."""
    for number, entity in enumerate(sim.level.entities[1:], 1):
        if is_left_out(entity, sim.state) and (entity.part or entity.classname in LEVEL_ENTITY_CLASSES):
            sim.state.entity_states[number] = EntityState("removed")
            remove_entity(sim, number)
