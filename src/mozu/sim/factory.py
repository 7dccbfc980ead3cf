"""The one place where entities are made, whether a level, the console or a script asks."""

from mozu.core.arrays import Vec
from mozu.core.content.schemas import ScriptTable
from mozu.core.errors import CommandError, did_you_mean
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.foreign import UNDERSTOOD_KEYS
from mozu.level.level import Level
from mozu.level.lighting import is_lamp
from mozu.sim.ai.recycling import corpse_to_replace, replace_corpse
from mozu.sim.ai.spawning import UNARMED, init_soldier
from mozu.sim.birds.flock import spawn_bird_source
from mozu.sim.characters.animation import init_animation
from mozu.sim.characters.beasts import make_beast
from mozu.sim.command import Command
from mozu.sim.definitions.aliases import NOTHING, aliased
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.characters import STAND_IN
from mozu.sim.entities.classes import (
    CLIP_KEYS,
    LEVEL_ENTITY_CLASSES,
    TILT_KEY,
    EntityClass,
    spawn_error,
    spawn_level_entity,
)
from mozu.sim.hierarchy.level_keys import PARENT_KEYS, parent_warnings, spawn_with_keys
from mozu.sim.key_validation import invalid_keys
from mozu.sim.layout.loose_forms import usable_figure
from mozu.sim.movement.placement import floor_beneath, place
from mozu.sim.physics.pickups import make_pickup
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import with_another
from mozu.sim.state.game import PLAYERS_TEAM, Creature
from mozu.sim.story.player_names import yield_name

MAX_CREATURES = 2048
COMMON_KEYS = (
    "classname",
    "origin",
    "angle",
    "angles",
    "mangle",
    "targetname",
    "material",
    "spawnflags",
    *PARENT_KEYS,
)

_LAMP_KEYS = {
    "light": "Brightness; 300 is a room's lamp.",
    "_color": "Red, green and blue.",
    "delay": "Above 0, `light` is the brightness at 4 m, as in Quake.",
    "wait": "Above 1 it fades sooner, as in Quake.",
    "health": "Above 0, it can be shot out; this is the damage that it takes.",
    "off": "1 leaves it off until it is fired.",
    "style": "From 1 to 11, a way to flicker or pulse, as in Quake: 1 is a flame, 10 a failing tube.",
    "pattern": "Its own style, ten letters a second: `a` is dark, `m` as it is, `z` twice as bright.",
    "target": "Fired as it breaks.",
}
_PICKUP_KEYS = {"target": "Fired as it is picked up."}
_LEADER_KEY = {"leader": "The player whose squad he joins, if not the nearest with room."}
_BUILT_IN = {
    "worldspawn": EntityClass(
        "The level itself.",
        {
            "message": "Its title.",
            "sun": "`ANGLE ELEVATION`: where the sun stands; `off` for night.",
            "moon": "`ANGLE ELEVATION`: where the moon stands, if it is to light the night.",
            "fog": "`linear START END`, `exp DENSITY`, `exp2 DENSITY` or `off`.",
            "fog_color": "Red, green and blue; by default the horizon's.",
            "rain": "From 0 to 1: how hard it rains. Any rain brings an overcast sky.",
            "times": "Which of `dawn day dusk night` a game may be given; by default those that suit it.",
            "weathers": "Which of `clear mist rain` a game may be given; by default all, if it has a sky.",
            "loadout": "The weapons to start with; `none` for none.",
            "armoury": "The weapons that a player chooses from: names or `all`, less any `-NAME`.",
            "squad": "With an armoury, how many men a player may take (0).",
            "usual_squad": "How many he has if he does not choose; by default, all.",
            "music": "A name in sounds/; by default `patrol`, and empty for none.",
            "surrender": "1 lets soldiers give up. By default they may unless the level has a script.",
            "next": "The level that follows once this one is won.",
            "mods": "The mods that it needs, by the names of their folders or zips.",
            "civilian_deaths": "How many civilians the players may kill without losing (0); -1 for any.",
            "par": "The seconds in which it should be won, for the debrief (600).",
            "rules": "`mozu` or `quake`: whose rules it follows. By default its own game's.",
            "mapversion": "Written by the editor.",
            "wad": "The WAD files that its textures are in, with `;` between them.",
        },
        has_brushes=True,
    ),
    "info_player_start": EntityClass("Where the player starts."),
    "info_player_deathmatch": EntityClass("Where the player starts if there is no info_player_start."),
    "info_intermission": EntityClass("A good view, for the tour.", {"mangle": "`PITCH YAW ROLL`."}),
    "info_hint": EntityClass(
        "A suggestion for operations, which need none. A post faces along `angle`.",
        {
            "role": "`insertion`, `objective` (by default), `post`, `overlook`, `reinforcements`, "
            "`extraction`, or `avoid` to keep them all away.",
            "radius": "Of what is to be avoided (256).",
        },
    ),
    "light": EntityClass("A lamp. Firing it turns it off and on.", _LAMP_KEYS, add=spawn_level_entity),
    "light_spot": EntityClass(
        "A lamp that shines one way.",
        {**_LAMP_KEYS, "angles": "`PITCH YAW ROLL`; pitch 90 is down.", "cone": "Degrees from edge to edge."},
        add=spawn_level_entity,
    ),
    "misc_model": EntityClass(
        "A model. Firing it stops its clip or starts it.",
        {
            "model": "Its file, beside the level or in the game.",
            "scale": "Its size.",
            **TILT_KEY,
            "solid": "0 lets all through.",
            "merge": "1 draws it with its neighbours, lit at its vertices: for many small models.",
            **CLIP_KEYS,
        },
        add=spawn_level_entity,
    ),
    "misc_terrain": EntityClass(
        "A layer of landscape: a height field, with its bottom left corner at the origin.",
        {
            "heightmap": "A grey PNG beside the level, of 8 or 16 bits. Its top row is furthest along +Y.",
            "cell": "The spacing of its pixels (32).",
            "height": "Of white above black (512).",
            "cells": "A PNG with a pixel to a cell: red is its tile, blue flips it, transparency hides it.",
            "mapping": "A TOML file of roads, and of cells with texture coordinates of their own.",
            "objects": "A PNG with a pixel to a cell: red is the kind of object on it.",
            "water": "1 makes the layer water.",
            "flip": "1 turns the layer to face down, as a cave's roof does.",
        },
    ),
    "item_health": EntityClass(
        "A first-aid kit.", {"amount": "The health that it gives (40).", **_PICKUP_KEYS}, make_pickup
    ),
    "item_armour": EntityClass(
        "A vest, which takes most of each hit until it is worn out.",
        {"amount": "The damage that it can take (50).", **_PICKUP_KEYS},
        make_pickup,
    ),
    "item_ammo": EntityClass(
        "Ammunition for every weapon carried.",
        {"amount": "Magazines of each (2).", **_PICKUP_KEYS},
        make_pickup,
    ),
    "item_key": EntityClass(
        "A key item: a player carries it, and a door or button may need it.",
        {
            "key": "The name by which they ask for it; by default its `targetname`.",
            "message": "What the player is told that it is.",
            "color": "Of its sign: `white`, `grey`, `amber`, `red`, `green` or `blue`.",
            "model": "Its file in the game, if not the usual key.",
            **_PICKUP_KEYS,
        },
        make_pickup,
    ),
    "env_birds": EntityClass(
        "A flock of crows, released at the start. One with a name is released, or scared off, by firing it.",
        {"count": "How many (60)."},
        spawn_bird_source,
    ),
    "path_corner": EntityClass(
        "A place on a patrol, or on a train's way.",
        {
            "target": "The next corner.",
            "wait": "Seconds to stand here (0); at -1 a train stops until it is fired.",
        },
        add=spawn_level_entity,
    ),
    "func_group": EntityClass("A layer or group: brushes of the world.", has_brushes=True),
    "func_detail": EntityClass("Brushes of the world, as is any `func_detail_*`.", has_brushes=True),
    "func_wall": EntityClass("A wall that can have a name.", has_brushes=True),
    "func_illusionary": EntityClass("Brushes that are seen but stop nothing.", has_brushes=True),
}


def entity_classes(catalog: Catalog) -> dict[str, EntityClass]:
    keys = {
        "weapon": "What it carries, if not its kind's own; `none` for nothing.",
        "target": "The first path_corner of its patrol.",
        "deathtarget": "Fired as it dies.",
    }
    enemies = {
        name: EntityClass(
            kind.description, keys | (_LEADER_KEY if "squadmate" in kind.behaviours else {}), _make_enemy
        )
        for name, kind in catalog.enemies.items()
    }
    pickup = EntityClass(
        "A weapon to pick up.", {"amount": "The rounds that come with it.", **_PICKUP_KEYS}, make_pickup
    )
    return _BUILT_IN | LEVEL_ENTITY_CLASSES | {f"weapon_{name}": pickup for name in catalog.weapons} | enemies


def spawn(sim: Simulation, entity: Entity) -> None:
    """Raises CommandError."""
    classes, name = entity_classes(sim.catalog), entity.classname
    if name not in classes:
        raise CommandError(f"there is no class '{name}'{did_you_mean(name, classes)}")
    if not (make := classes[name].make or classes[name].add):
        raise CommandError(f"a {name} is built into a level, so it cannot be spawned")
    yield_name(sim, entity.name)
    make(sim, entity) if entity.line is not None else spawn_with_keys(sim, entity, make)


def spawn_at(sim: Simulation, classname: str, position: Vec, heading: float, keys: dict[str, str]) -> None:
    """In the game's own units, for the console and scripts. Raises MozuError."""
    origin = " ".join(repr(value * UNITS_PER_METRE) for value in position)
    facing = {} if not heading and keys.keys() & {"angles", "mangle"} else {"angle": repr(heading + 90.0)}
    keys = {**facing, **keys, "classname": classname, "origin": origin}
    spawn(sim, Entity(keys, "spawn"))


def unknown_key_warnings(level: Level, catalog: Catalog) -> list[str]:
    """One warning for each class, and each key of a class, that means nothing here, and each wrong name."""
    classes = entity_classes(catalog)
    warnings: dict[tuple[str, str], str] = {}
    faults, has_brushes = [], set(level.brush_surfaces.brush_entities.tolist())
    for number, written in enumerate(level.entities):
        entity = aliased(written, catalog.aliases)
        if (name := entity.classname) == NOTHING and entity is not written:
            continue
        if name not in classes:
            name = "func_detail" if name.startswith("func_detail") else "light" if is_lamp(entity) else name
        if name not in classes:
            warnings.setdefault(
                (name, ""), entity.remark(f"unknown class '{name}'{did_you_mean(name, classes, 0.85)}")
            )
            continue
        known = [*classes[name].keys, *COMMON_KEYS, *(UNDERSTOOD_KEYS if level.rules != "mozu" else ())]
        for key in entity.keys:
            is_note = key.startswith("_")  # for editors and compilers
            if key not in known and not is_note and key not in entity.faults:
                cause = f"{name} has no key '{key}'{did_you_mean(key, known, 0.75)}"
                warnings.setdefault((name, key), entity.remark(cause, key))
        overruled = invalid_keys(entity, catalog)
        faults += [entity.remark(cause, key) for key, cause in overruled if key not in entity.faults]
        has_lost_its_brushes = number in has_brushes and not entity.bounds  # which has been told
        if name in LEVEL_ENTITY_CLASSES and (cause := spawn_error(entity)) and not has_lost_its_brushes:
            faults.append(entity.remark(f"this {name} is left out: {cause}", "model"))
    return [*warnings.values(), *faults, *_empty_props(level), *parent_warnings(level)]


def table_warnings(catalog: Catalog, *tables: ScriptTable) -> list[str]:
    """One for each class or weapon that there is not, in these or else in all the scripts' tables."""
    known = {"class": list(entity_classes(catalog)), "weapon": [*catalog.weapons, UNARMED]}
    return [warning for table in tables or catalog.tables.values() for warning in table.unknown_names(known)]


def _empty_props(level: Level) -> list[str]:
    empty = {name for name, file in level.loose_models.items() if not usable_figure(file)}
    return [
        entity.remark(f"this prop_physics is left out: '{name}' has no triangles", "model")
        for entity in level.entities
        if entity.classname == "prop_physics" and (name := entity.keys.get("model", "")) in empty
    ]


def add_creature(sim: Simulation, creature: Creature, origin: Vec) -> None:
    """Arm it before `init_animation`, as its stance follows from what it holds."""
    if len(sim.state.creatures) >= MAX_CREATURES:
        raise CommandError(f"a level holds at most {MAX_CREATURES} creatures")
    creature.id = sim.state.new_id()
    sim.state.creatures.append(creature)
    sim.state.bodies = with_another(sim.state.bodies, origin)
    if creature.beast:
        sim.state.bodies["height"][-1] = sim.state.bodies["wished_height"][-1] = creature.beast.height
    place(sim, creature, floor_beneath(sim.level.collision, origin))


def _model_for(sim: Simulation, creature: Creature, models: list[str]) -> str:
    """Friends have to be told apart, so they take the first that is least worn.

    A squad's places are filled in the same order, which gives each name and voice its own face.
    """
    if creature.team != PLAYERS_TEAM or len(models) == 1:
        return models[creature.salt % len(models)]
    worn = [each.model for each in sim.state.creatures if each.is_alive]
    return min(models, key=worn.count)


def _make_enemy(sim: Simulation, entity: Entity) -> None:
    kind, number = sim.catalog.enemies[entity.classname], len(sim.state.creatures)
    weapon = entity.keys.get("weapon", "").strip().lower() or kind.weapon
    # `unknown_key_warnings` tells of it
    if entity.line is not None and weapon not in (*sim.catalog.weapons, UNARMED):
        weapon = kind.weapon
    if weapon != UNARMED:
        for name in sorted({weapon, kind.sidearm or weapon} - {UNARMED}):
            sim.catalog.weapon(name)
    enemy = Creature(
        number,
        entity.name or f"{entity.classname.removeprefix('npc_')}_{number}",
        entity.classname,
        "",
        kind.health,
        Command(entity.heading),
        kind.side,
        pace=kind.pace,
        deathtarget=entity.keys.get("deathtarget", ""),
    )
    model = _model_for(sim, enemy, kind.models)
    if beast := sim.catalog.beasts.model(kind, model):
        make_beast(sim, enemy, model, beast)
    # A drone or a beast has a man's model only so that any creature can be asked for a man's pose.
    enemy.model = STAND_IN if kind.is_drone or beast else model
    corpse = corpse_to_replace(sim, entity.classname)
    add_creature(sim, enemy, entity.position)
    if corpse:
        replace_corpse(sim, corpse)
        enemy.name = entity.name or f"{enemy.name}_{enemy.id}"  # for the next man has the same number
    init_soldier(sim, enemy, entity, weapon)
    init_animation(sim, enemy)
