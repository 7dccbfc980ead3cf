"""How far the players have got through a level: its counters, its secrets and its exit."""

from mozu.sim.debrief.extras import count_find
from mozu.sim.entities.objectives import set_objective
from mozu.sim.entities.targets import fire_targets, show_message
from mozu.sim.events import Message
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature

FIND_THE_EXIT = "objective.exit"
_IS_SILENT = 1  # a counter's spawnflag, as in Quake
_TO_GO = {0: "counter.done", 1: "counter.one", 2: "counter.two", 3: "counter.three"}


def init_counter(sim: Simulation, number: int) -> EntityState:
    """Its `health` is how often it has yet to be fired."""
    return EntityState("ready", float(max(round(sim.level.entities[number].number("count", 0.0) or 2), 1)))


def count(sim: Simulation, number: int, by: Creature | None) -> None:
    entity, entity_state = sim.level.entities[number], sim.state.entity_states[number]
    if entity_state.state != "ready":
        return
    entity_state.health -= 1.0
    if by and by.is_player and not int(entity.number("spawnflags", 0.0)) & _IS_SILENT:
        sim.emit(Message(_TO_GO.get(round(entity_state.health), "counter.more")))
    if entity_state.health <= 0.0:
        entity_state.state = "spent"
        show_message(sim, number)
        fire_targets(sim, number, by)


def find_secret(sim: Simulation, number: int, by: Creature | None) -> None:
    if (entity_state := sim.state.entity_states[number]).state == "ready":
        entity_state.state = "spent"
        count_find(sim, sim.level.entities[number].keys.get("message") or "secret.found", by)
        fire_targets(sim, number, by)


def init_secret(sim: Simulation, _number: int) -> EntityState:
    sim.state.secrets += 1
    return EntityState("ready")


def take_exit(sim: Simulation, number: int, by: Creature | None) -> None:
    """A mode has its own ways to end."""
    state = sim.state
    if state.setup.mode == "mission" and state.status == "playing":
        state.status, state.entity_states[number].state = "won", "spent"
        state.next_level = sim.level.entities[number].keys.get("map", "").strip()
        fire_targets(sim, number, by)


def open_exits(sim: Simulation) -> list[int]:
    states = sim.state.entity_states
    return [each for each in sim.layout.exits if each in states and states[each].state == "ready"]


def point_to_exit(sim: Simulation) -> None:
    """For a mission that begins with no other objective."""
    if sim.state.setup.mode == "mission" and not sim.state.objective and (exits := open_exits(sim)):
        set_objective(sim, FIND_THE_EXIT, sim.level.entities[exits[0]].position)
