"""What the factory knows of a class of entity, and its entries for everything that moves or reacts."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from mozu.core.errors import CommandError
from mozu.level.entities import Entity
from mozu.level.lighting import is_lamp
from mozu.sim.entities.ambient import VENTS, init_switchable
from mozu.sim.entities.breakable import init_barrel, init_breakable, init_prop
from mozu.sim.entities.collision_parts import add_in_play, model_of
from mozu.sim.entities.lamps import init_lamp
from mozu.sim.entities.movers import init_mover
from mozu.sim.entities.objectives import init_objective
from mozu.sim.entities.progress import init_counter, init_secret
from mozu.sim.entities.targets import fire_targets
from mozu.sim.entities.trains import init_train
from mozu.sim.layout.loose_forms import figure_of
from mozu.sim.layout.mover_tracks import MOVERS
from mozu.sim.movement.placement import unstick_bodies
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import EntityState

CRATE = "models/props/crate.bam"
Fitter = Callable[[Simulation, int], EntityState]


@dataclass(frozen=True)
class EntityClass:
    help: str
    keys: dict[str, str] = field(default_factory=dict)  # each with its help
    make: Callable[[Simulation, Entity], None] | None = None  # None if it is built into the level
    has_brushes: bool = False
    add: Callable[[Simulation, Entity], None] | None = None  # makes a built-in one in play


def spawn_error(entity: Entity) -> str:
    """Why it cannot be spawned in play, if it cannot."""
    if entity.classname in ("misc_model", "misc_machine") and not model_of(entity).exists:
        return "`model` must name a model in the game, such as models/props/crate.bam"
    needs_body = entity.classname in (*MOVERS, "func_breakable")
    if needs_body and not (entity.bounds and (entity.part or entity.classname == "func_button")):
        return "it has no solid brushes"
    return ""


def _place_in_level(sim: Simulation, entity: Entity) -> int | None:
    """But for worldspawn, a level's entities are in the order of their lines."""
    entities = sim.built_level.entities
    first = (
        bisect_left(entities, entity.line, 1, key=lambda each: each.line or 0)
        if entity.line
        else len(entities)
    )
    return next((number for number in range(first, len(entities)) if entities[number] is entity), None)


def _make(fit: Fitter, has_brushes: bool, sim: Simulation, entity: Entity) -> None:
    """Raises CommandError; or ContentError for a spawned one's key that is no number."""
    number = _place_in_level(sim, entity)
    if number is None and has_brushes:
        raise CommandError(f"a {entity.classname} is made of brushes, so only a level can have one")
    if cause := spawn_error(entity):
        if number is None:
            raise CommandError(cause)
        return  # the level's warnings tell of it
    if number is None:
        entity.require_numbers()
        number = add_in_play(sim, entity)
        if entity.part:
            unstick_bodies(sim)
    sim.state.entity_states[number] = fit(sim, number)


def _make_prop(sim: Simulation, entity: Entity) -> None:
    if entity.line is None:
        entity.keys.setdefault("model", CRATE)
    if entity.line is None and not (model_of(entity).exists and figure_of(model_of(entity))):
        raise CommandError(f"`model` must name a model in the game, such as {CRATE}")
    _make(init_prop, False, sim, entity)


def _ready(_sim: Simulation, _number: int) -> EntityState:
    return EntityState("ready")


def _init_relay(sim: Simulation, number: int) -> EntityState:
    if sim.level.entities[number].number("on", 0.0):
        fire_targets(sim, number, None)
    return EntityState("ready")


def spawn_level_entity(sim: Simulation, entity: Entity) -> None:
    """Spawns one of a class that, in a level's file, is built into the level."""
    _make(init_lamp if is_lamp(entity) else _ready, False, sim, entity)


def _brushes(help_: str, keys: dict[str, str], fit: Fitter = _ready) -> EntityClass:
    return EntityClass(help_, keys, partial(_make, fit, True), has_brushes=True)


def _point(help_: str, keys: dict[str, str], fit: Fitter = _ready) -> EntityClass:
    return EntityClass(help_, keys, partial(_make, fit, False))


TILT_KEY = {"angles": "`PITCH YAW ROLL`, in place of `angle`; pitch 90 tips it onto its front."}
CLIP_KEYS = {
    "clip": "One of its model's own clips, which it plays again and again.",
    "speed": "Of the clip (1); below 0 it runs backwards.",
    "once": "1 plays the clip once each time that it is fired.",
    "off": "1 holds the clip until it is fired.",
}
_TARGETS = {
    "target": "The name that it fires.",
    "killtarget": "The name of machinery or walls that it removes.",
    "delay": "Seconds before it does.",
}
_TRIGGER = _TARGETS | {"message": "A text to show.", "sounds": "Quake's; not used."}
_KEYED = {
    "key": "The name of the key item that unlocks it. It is locked until then.",
    "takes_key": "1 uses that key up.",
}
_CRUSH = {"crush": "The damage that it does to whoever is in its way (0)."}
_SHOT = {"shot": "Above 0, this much damage sets it off, and `+use` does not."}
_DOOR = _TRIGGER | {
    "touch": "1 opens it for whoever comes near.",
    **_SHOT,
    **_CRUSH,
    **_KEYED,
    "wait": "Seconds that it stays open (3); -1 is for ever.",
    "locked": "1 opens it only when it is fired.",
    "message": "A text to show to whoever finds it locked.",
}
_SOUND = {
    "volume": "From 0 to 1.",
    "radius": "Within this it is at full strength (96).",
    "off": "1 leaves it off until it is fired.",
}

LEVEL_ENTITY_CLASSES = {
    "func_door": _brushes(
        "Slides along `angle` by its own size, when used or fired.",
        {"speed": "Units a second (100).", "lip": "How much of it is left showing (0).", **_DOOR},
        init_mover,
    ),
    "func_door_rotating": _brushes(
        "Swings about an upright, when used or fired.",
        {
            "hinge": "`X Y Z`: a point on that upright.",
            "distance": "Degrees to the left (90); negative is to the right.",
            "speed": "Degrees a second (100).",
            **_DOOR,
        },
        init_mover,
    ),
    "func_door_secret": _brushes(
        "Draws back, and then slides along `angle`, when it is shot; or if it has a name, when it is fired.",
        {
            **_TRIGGER,
            "message": "A text to show to whoever walks into it.",
            "t_width": "How far it draws back, to the right of `angle` (its own thickness).",
            "t_length": "How far it slides (its own length).",
            "speed": "Units a second (50).",
            "wait": "Seconds that it stays open (5); -1 is for ever.",
            **_CRUSH,
        },
        init_mover,
    ),
    "func_train": _brushes(
        "Carries its lowest corner from one path_corner to the next. One with a name waits to be fired.",
        {
            "target": "The path_corner at which it begins.",
            "speed": "Units a second (100).",
            "on": "1 starts it at once, though it has a name.",
            "centred": "1 carries its middle instead.",
            "sounds": _TRIGGER["sounds"],
            **_CRUSH,
        },
        init_train,
    ),
    "func_plat": _brushes(
        "A lift, built at its lower stop. It rises when used or fired.",
        {
            "height": "How far it rises.",
            "top": "1 says that it is built at its upper stop.",
            "touch": "1 makes it rise when a player steps onto it, and not when it is used.",
            "held": "1 holds it at its upper stop until it is fired.",
            **_CRUSH,
            "speed": "Units a second (150).",
            "wait": "Seconds that it stays up (3); -1 is until it is used or fired again.",
            "sounds": _TRIGGER["sounds"],
            **_TARGETS,
        },
        init_mover,
    ),
    "func_button": _brushes(
        "Fires its target when used, and sinks along `angle` if it has one.",
        {
            **_TRIGGER,
            "wait": "Seconds before it can be pressed again (1); -1 is never.",
            "speed": "Units a second (40).",
            "lip": "How much of it is left showing (4).",
            "locked": "1 lets it be pressed only by firing it.",
            "touch": "1 lets a player press it by walking into it.",
            **_SHOT,
            **_KEYED,
            "prompt": "What the player is told that it does.",
        },
        init_mover,
    ),
    "func_ladder": EntityClass("A volume that is climbed by whoever touches it.", has_brushes=True),
    "func_breakable": _brushes(
        "Brushes that block the way until they are destroyed or fired.",
        {"health": "The damage that it takes (100; 5 for glass); at 0 only firing breaks it.", **_TARGETS},
        init_breakable,
    ),
    "trigger_once": _brushes("Fires its target when the player first touches it.", _TRIGGER),
    "trigger_multiple": _brushes(
        "Fires its target for as long as the player touches it.",
        {"wait": "Seconds between (0.2).", **_TRIGGER},
    ),
    "trigger_checkpoint": _brushes(
        "Saves the game as `checkpoint` when the player first touches it.", _TRIGGER
    ),
    "trigger_relay": _point(
        "Fires its target when it is fired.",
        _TRIGGER | {"on": "1 fires it as the level begins."},
        _init_relay,
    ),
    "trigger_counter": _point(
        "Fires its target once it has been fired so many times.",
        {"count": "How many (2).", **_TRIGGER},
        init_counter,
    ),
    "trigger_secret": _brushes(
        "Counts as a secret found when a player first touches it.", _TRIGGER, init_secret
    ),
    "trigger_changelevel": _brushes(
        "The exit: the mission is won when a player touches it.",
        {"map": "The level that it leads to, if not worldspawn's `next`.", **_TARGETS},
    ),
    "trigger_hurt": _brushes(
        "Hurts whoever is in it, once a second.",
        {"dmg": "By how much (5).", "only_players": "1 spares everybody else."},
    ),
    "trigger_push": _brushes(
        "Throws whoever touches it along `angle` or `angles`.",
        {
            "speed": "Tens of units a second (1000).",
            "apex": "The name of a point at which the flight is to be highest, in place of those.",
        },
    ),
    "trigger_teleport": _brushes(
        "Sends whoever touches it elsewhere. One that has a name works only as it is fired.",
        {"target": "The name of an info_teleport_destination."},
    ),
    "info_teleport_destination": _point("Where a teleporter puts the feet, facing along `angle`.", {}),
    "misc_barrel": _point(
        "Explodes when it is shot, blasted or fired.",
        {"health": "The damage that it takes (20).", **TILT_KEY, **_TARGETS},
        init_barrel,
    ),
    "prop_physics": EntityClass(
        "A loose thing, resting on its origin: it falls, tumbles and is shoved. Firing it lets it go.",
        {
            "model": "Its file, beside the level or in the game. One that is spawned without is a crate.",
            "mass": "In kilograms; by default that of an eighth of its shape, filled with its material.",
            "shape": "`box`, `sphere` or `cylinder`, which stands upright; by default what fits best.",
            "scale": "Its size.",
            "health": "Above 0, it can be broken; this is the damage that it takes.",
            "fixed": "1 holds it where it is until it is hit, blasted, walked into or fired.",
            **TILT_KEY,
            **_TARGETS,
            "target": "Fired as it breaks.",
        },
        _make_prop,
    ),
    "misc_bell": _point(
        "Hangs from its origin, and rings when it is fired. Soldiers hear it.",
        {
            "model": "Its file in the game, if not the usual bell.",
            "swing": "Degrees that ringing swings it (38).",
            **TILT_KEY,
            **_TARGETS,
        },
    ),
    "misc_machine": _point(
        "A model that turns or sways for ever, and stops nothing.",
        {
            "model": "Its file in the game.",
            "scale": "Its size.",
            **TILT_KEY,
            "spin": "Degrees a second to the left, about its upright (0).",
            "sway": "Degrees that it swings forward and back (0).",
            "pivot": "How far above its origin it hangs (0).",
            "period": "Seconds of one swing there and back (4).",
            **CLIP_KEYS,
        },
    ),
    "env_fountain": _point(
        "A jet of water. Firing it turns it off and on.",
        {"height": "Of the jet (40).", **_SOUND},
        init_switchable,
    ),
    **{
        classname: _point(
            f"Gives off harmless {what}. Firing it turns it off and on.",
            {"width": "Of what it comes out of (32).", "off": _SOUND["off"]},
            init_switchable,
        )
        for classname, what in VENTS.items()
    },
    "env_sound": _point(
        "A sound that goes on and on. Firing it turns it off and on.",
        {"sound": "Its name in sounds/.", "once": "1 plays it once each time that it is fired.", **_SOUND},
        init_switchable,
    ),
    "info_reinforcements": _point(
        "Where men come in, unseen, when the alarm is raised or it is fired. Put it behind a gate or door.",
        {
            "count": "How many (3).",
            "class": "Of what kind (npc_soldier).",
            "weapon": "What they carry, if not their kind's own.",
            "wait": "Seconds before the first comes (8).",
            **_TARGETS,
            "target": "Fired with the alarm: a siren, say, or the gate.",
        },
    ),
    "info_objective": _point(
        "Where the player is to go. One that is something's `target` waits to be fired.",
        {
            "message": "What he is told.",
            "radius": "How near he must come (64); at 0 only firing it completes it.",
            "active": "1 begins the level with it, though it is something's `target`.",
            "optional": "1 offers it from the start, beside the others. Reaching or firing it earns points.",
            **_TARGETS,
        },
        init_objective,
    ),
}
