"""Firing, opening, locking and removing entities by name, and the entities' two turns in a tick."""

from collections.abc import Callable

from mozu.core.content.phrases import Words
from mozu.level.lighting import is_lamp
from mozu.sim.ai.alarm import send_men
from mozu.sim.ai.orders import alert
from mozu.sim.birds.flock import startle
from mozu.sim.entities.ambient import VENTS, ring, switch
from mozu.sim.entities.breakable import burn_barrels, ignite, shatter
from mozu.sim.entities.collision_parts import GONE, take_away
from mozu.sim.entities.lamps import switch_lamp
from mozu.sim.entities.movers import activate_mover, move_movers, send
from mozu.sim.entities.objectives import activate_objective, set_objective, watch_objective
from mozu.sim.entities.progress import count, find_secret, take_exit
from mozu.sim.entities.self_acting import touch_movers
from mozu.sim.entities.targets import creature_of
from mozu.sim.entities.trains import move_trains, start_train
from mozu.sim.entities.triggers import open_gate, relay, touch_triggers, trip
from mozu.sim.entities.use import obey_use, work_hands
from mozu.sim.events import Fired
from mozu.sim.hierarchy.parents import switch_clip
from mozu.sim.layout.mover_tracks import MOVERS
from mozu.sim.physics.loose.things import let_go, remove_loose
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature, entity_id, id_in
from mozu.sim.story.dismissal import dismiss_named

WHEN_FIRED: dict[str, Callable[[Simulation, int, Creature | None], None]] = {
    **dict.fromkeys(MOVERS, activate_mover),
    **dict.fromkeys(("trigger_once", "trigger_multiple", "trigger_checkpoint"), trip),
    **dict.fromkeys(("env_fountain", "env_sound", *VENTS), switch),
    "func_train": start_train,
    "trigger_relay": relay,
    "trigger_counter": count,
    "trigger_secret": find_secret,
    "trigger_changelevel": take_exit,
    "trigger_teleport": open_gate,
    "func_breakable": shatter,
    "env_birds": startle,
    "misc_barrel": ignite,
    "prop_physics": let_go,
    "misc_bell": ring,
    **dict.fromkeys(("misc_model", "misc_machine"), switch_clip),
    "info_reinforcements": send_men,
    "info_objective": activate_objective,
}


def named(sim: Simulation, name: str) -> list[int]:
    """The places in the level of the entities that have this name."""
    if (id_ := id_in(name)) and 0 < entity_id(id_) < len(sim.level.entities):
        return [entity_id(id_)]
    return [number for number, entity in enumerate(sim.level.entities) if name and entity.name == name]


def fire(sim: Simulation, name: str, by: Creature | None = None) -> None:
    sim.emit(Fired(name, by.name if by else None, by.id if by else None))
    for number in named(sim, name):
        entity, entity_state = sim.level.entities[number], sim.state.entity_states.get(number)
        act = switch_lamp if is_lamp(entity) else WHEN_FIRED.get(entity.classname)
        if entity_state and act and entity_state.state not in GONE:
            act(sim, number, by)
    if by and by.is_player and sim.level.rules != "mozu":
        for monster in (each for each in sim.living() if each.name == name and each.is_foe_of(by)):
            alert(sim, monster, sim.position(by))


def remove(sim: Simulation, name: str) -> None:
    """Entities of this name that have a state, and walls, are gone without a trace. Built lamps stay."""
    for number in named(sim, name):
        if number < len(sim.built_level.entities) and is_lamp(sim.level.entities[number]):
            continue
        remove_entity(sim, number)


def remove_entity(sim: Simulation, number: int) -> None:
    part = sim.level.entities[number].part
    if number == sim.state.objective_entity:
        set_objective(sim, "")
    if part or number in sim.state.entity_states:
        sim.state.entity_states[number] = EntityState("removed")
    if part:
        take_away(sim, part)
    remove_loose(sim, number)


def update_entities(sim: Simulation) -> None:
    """Before the bodies move."""
    state = sim.state
    for player in state.players:
        obey_use(sim, player)
    work_hands(sim)
    if due := [signal for signal in state.signals if signal.due <= state.tick]:
        state.signals = [signal for signal in state.signals if signal.due > state.tick]
    for signal in due:
        if signal.removes:
            remove(sim, signal.name)
            if sim.level.rules != "mozu":
                dismiss_named(sim, signal.name)
        else:
            fire(sim, signal.name, creature_of(sim, signal.by))
    move_movers(sim)
    move_trains(sim)
    burn_barrels(sim)


def touch_entities(sim: Simulation) -> None:
    """After they have moved."""
    touch_triggers(sim)
    touch_movers(sim)
    watch_objective(sim)


def open_named(sim: Simulation, name: str) -> None:
    """Locked or not. A lift goes up."""
    for number in _movers(sim, name):
        send(sim, number, True)


def close_named(sim: Simulation, name: str) -> None:
    for number in _movers(sim, name):
        send(sim, number, False)


def lock_named(sim: Simulation, name: str, is_locked: bool = True, key: str = "") -> None:
    """Doors and buttons."""
    for number in _movers(sim, name):
        for leaf in sim.layout.groups[number]:
            sim.state.entity_states[leaf].is_locked = is_locked and sim.layout.tracks[leaf].mover != "lift"
            sim.state.entity_states[leaf].key = key
        sim.state.nav_revision += 1


def offer(sim: Simulation, name: str, prompt: Words) -> None:
    """The text or identifier to show while `+use` would reach this entity or creature; empty for none."""
    sim.state.prompts.pop(name, None)
    if prompt:
        sim.state.prompts[name] = prompt


def _movers(sim: Simulation, name: str) -> list[int]:
    return [
        number
        for number in named(sim, name)
        if number in sim.layout.tracks and number not in sim.layout.trains
    ]
