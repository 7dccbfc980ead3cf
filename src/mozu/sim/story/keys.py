"""Key items: who carries one, the doors and buttons that need one, and their falling from the dead."""

from dataclasses import replace
from typing import get_args

from mozu.core.content.mounts import content
from mozu.core.content.phrases import Phrase
from mozu.core.errors import CommandError, did_you_mean
from mozu.level.entities import Entity
from mozu.sim.angles import ahead, direction
from mozu.sim.events import Message, Unlock
from mozu.sim.physics.objects import add_object
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import Creature, entity_id
from mozu.sim.state.hud import Tint
from mozu.sim.state.keys import MAX_KEYS, KeyItem, usual_key
from mozu.sim.state.physics import PhysicsObject, one_sphere

KEY_CLASS = "item_key"
_RADIUS, _BOUNCE, _FRICTION = 0.12, 0.2, 1.5


def key_faults(entity: Entity) -> dict[str, str]:
    """Of an `item_key`, by the keys that are wrong."""
    faults, color, model = {}, entity.keys.get("color", "").strip().lower(), entity.keys.get("model")
    if color and color not in get_args(Tint):
        faults["color"] = f"there is no color '{color}'{did_you_mean(color, get_args(Tint))}"
    if model and not content(model).exists:
        faults["model"] = f"there is no model '{model}'"
    return faults


def key_item(entity: Entity) -> KeyItem:
    """Of an `item_key`. Raises CommandError for one that is spawned; a level's warnings tell of its own."""
    faults, keys = key_faults(entity), entity.keys
    if faults and entity.line is None:
        raise CommandError(next(iter(faults.values())))
    key, color = usual_key(keys.get("key", "").strip() or entity.name or "key"), keys.get("color", "")
    return replace(
        key,
        title=keys.get("message") or key.title,
        color=next((each for each in get_args(Tint) if each == color.strip().lower()), key.color),
        model=("model" not in faults and keys.get("model")) or key.model,
    )


def key_named(sim: Simulation, name: str) -> KeyItem:
    """As it is somewhere in the game, if it is."""
    carried = (each.keys.get(name) for each in sim.state.creatures)
    lying = (each.key for each in sim.state.physics_objects if each.key and each.key.name == name)
    return next(filter(None, carried), None) or next(lying, None) or usual_key(name)


def has_room_for(creature: Creature, key: KeyItem) -> bool:
    return key.name not in creature.keys and len(creature.keys) < MAX_KEYS


def needed_key(sim: Simulation, number: int) -> str:
    """The name of the one that would unlock this door or button, if any would."""
    leaves = (sim.state.entity_states[leaf] for leaf in sim.layout.groups[number])
    return next((each.key for each in leaves if each.is_locked and each.key), "")


def can_unlock(sim: Simulation, number: int, creature: Creature) -> bool:
    return needed_key(sim, number) in creature.keys


def lack_of_key(sim: Simulation, number: int) -> Phrase:
    return Phrase("use.needs_key", {"item": key_named(sim, needed_key(sim, number)).title})


def try_key(sim: Simulation, number: int, creature: Creature) -> bool:
    """Unlocks a door or button, with all its group, if he has its key. If he has not, he is told so."""
    name, entities, leaves = needed_key(sim, number), sim.level.entities, sim.layout.groups[number]
    if name not in creature.keys:
        if name and creature.is_player and not entities[number].keys.get("message"):
            sim.emit(Message(lack_of_key(sim, number), creature.name))
        return False
    for leaf in leaves:
        sim.state.entity_states[leaf].is_locked, sim.state.entity_states[leaf].key = False, ""
    if any(entities[leaf].number("takes_key", 0.0) for leaf in leaves):
        del creature.keys[name]
    sim.state.nav_revision += 1
    sim.emit(Unlock(entities[number].name or None, creature.name, name, entity_id(number), creature.id))
    return True


def drop_keys(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain. Each is a pick-up that has the key's name."""
    if not hit.has_killed:
        return
    owner = hit.target
    for turn, key in enumerate(owner.keys.values()):
        heading = owner.command.heading + 90.0 + 50.0 * turn
        sphere = one_sphere(ahead(sim.position(owner), (0.0, 0.0, 1.0), 0.8), _RADIUS, _BOUNCE, _FRICTION)
        sphere["velocity"] = ahead((0.0, 0.0, 1.0), direction(heading), 1.0)
        add_object(sim, PhysicsObject(KEY_CLASS, "lying", "", key.name, heading, amount=1, key=key), sphere)
    owner.keys = {}
