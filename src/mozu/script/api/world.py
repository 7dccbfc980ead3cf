"""Calls about the level's entities: making, finding and working them."""

import math
from collections.abc import Callable
from typing import Annotated, TypedDict

import msgspec

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError, did_you_mean
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.script.api.blame import Blame, blamed
from mozu.script.api.call import DEAR, VERY_DEAR, Degrees, Metres, Place, call
from mozu.script.api.names import (
    ClassName,
    Effect,
    KeyName,
    Name,
    Signal,
    Text,
)
from mozu.script.api.slips import warn_of_absence
from mozu.script.api.spawn_keys import SpawnKeys, as_written, unused_keys
from mozu.script.api.texts import Values, worded
from mozu.sim.angles import ahead
from mozu.sim.command import Control
from mozu.sim.definitions.weapons import Blast
from mozu.sim.entities import dispatch
from mozu.sim.events import Event, Explosion, Shatter, Splash, Thud
from mozu.sim.factory import spawn_at
from mozu.sim.hierarchy.by_name import Bearing, bearing_of
from mozu.sim.physics import explosions, smoke
from mozu.sim.physics.loose import blows
from mozu.sim.physics.loose.things import pose_of
from mozu.sim.simulation import Simulation
from mozu.sim.story.lookup import creature_named, entity_named, point_of, sight_point
from mozu.sim.story.removal import remove_named

_HALF_A_METRE: Vec = (0.5, 0.5, 0.5)
EFFECTS: dict[str, Callable[[Vec], Event]] = {
    "explosion": lambda at: Explosion(at, 6.0, None, None),
    "splash": lambda at: Splash(at, 7.0, True),
    "sparks": lambda at: Thud(at, "metal", UP, -1),
    "dust": lambda at: Thud(at, "dirt", UP, -1),
    "rubble": lambda at: Shatter(
        None, at, "concrete", ahead(at, _HALF_A_METRE, -1), ahead(at, _HALF_A_METRE, 1)
    ),
}


Thing = TypedDict("Thing", {"name": str, "id": int, "class": str, "pos": Vec})


class Found(Thing, Bearing, total=False):
    """What `game.find` tells. Only a creature has the keys after `state`, and only other things have that."""

    state: str
    team: str
    side: str
    following: str | None
    keys: list[str]
    alive: bool
    health: float
    mood: str | None
    walking: bool
    crouching: bool
    stance: str
    move: str | None
    leaning: float
    aiming: bool
    sprinting: bool
    flashlight: bool
    weapon: str | None
    mode: str | None
    ammo: int


@call(VERY_DEAR)
def spawn(
    sim: Simulation,
    class_: ClassName,
    x: Metres,
    y: Metres,
    z: Metres,
    keys: SpawnKeys | None = None,
) -> str | None:
    """Makes an entity and gives its name. `keys` has `name`, `heading` and the class's own, in map units."""
    given, last_id = dict(keys or {}), sim.state.last_id
    try:
        heading = msgspec.convert(given.pop("heading", 0.0), Degrees)
    except msgspec.ValidationError:
        raise CommandError("heading must be a number of degrees") from None
    words = {key: as_written(each) for key, each in given.items()}
    name = words.pop("name", words.get("targetname", ""))
    spawn_at(sim, class_, (x, y, z), heading, words | {"targetname": name})
    for cause in unused_keys(sim.catalog, class_, words):
        sim.script.warn(cause)
    return creature.name if (creature := sim.state.made_since(last_id)) else name or None


@spawn.shortened
def _spawn_at(sim: Simulation, class_: ClassName, place: Place, keys: SpawnKeys | None = None) -> str | None:
    name: str | None = spawn(sim, [class_, *point_of(sim, place), keys])
    return name


@call(only_asks=True)
def find(sim: Simulation, name: Name) -> Found | None:
    """Gives what is known of an entity or a creature, or nil."""
    if not (creature := creature_named(sim, name)):
        if not (found := entity_named(sim, name)):
            return None
        return {
            "name": name,
            "class": found.classname,
            "pos": found.position,
            "state": found.state,
            "id": found.id,
            **bearing_of(sim, found.id),
        }
    return {
        "name": name,
        "class": creature.classname,
        "pos": sim.position(creature),
        "heading": float(creature.command.heading),
        "health": float(creature.health),
        "alive": creature.is_alive,
        "mood": creature.mind.mood if creature.mind else None,
        "walking": creature.is_alive and creature.route.is_under_way,
        "crouching": bool(creature.command.held & Control.CROUCH),
        "leaning": creature.lean.share if creature.lean else 0.0,
        "stance": sim.stance(creature),
        "move": creature.maneuver.kind if creature.maneuver else None,
        "aiming": creature.is_aiming,
        "sprinting": creature.is_sprinting,
        "flashlight": creature.is_flashlight_on,
        "mode": creature.gun.mode if creature.gun else None,
        "weapon": creature.gun.kind if creature.gun else None,
        "ammo": creature.gun.ammo if creature.gun else 0,
        "id": creature.id,
        "team": creature.team,
        "side": creature.team,
        "following": sim.state.creatures[creature.following.leader].name if creature.following else None,
        "keys": list(creature.keys),
        **bearing_of(sim, creature.id),
    }


@call(only_asks=True)
def distance(sim: Simulation, place: Place, other: Place) -> float:
    """How far apart two places are."""
    return math.dist(point_of(sim, place), point_of(sim, other))


@call(only_asks=True)
def sees(sim: Simulation, place: Place, other: Place) -> bool:
    """Whether nothing blocks the sight between two places."""
    return not sim.level.collision.trace(
        sight_point(sim, place), sight_point(sim, other), CollisionMask.SIGHT
    )


@call()
def fire(sim: Simulation, name: Signal) -> None:
    """Fires a name, as a `target` does."""
    if not any(each.listens_for("fired", name) for each in sim.state.script_records()):
        warn_of_absence(sim, name, only_if_near=True)
    dispatch.fire(sim, name, sim.player)


@call()
def open_(sim: Simulation, name: Name) -> None:
    """Opens a door or raises a lift, locked or not."""
    dispatch.open_named(sim, _mover(sim, name))


@call()
def close(sim: Simulation, name: Name) -> None:
    """Closes a door or lowers a lift, locked or not."""
    dispatch.close_named(sim, _mover(sim, name))


@call()
def lock(sim: Simulation, name: Name, key: KeyName = "") -> None:
    """Locks a door or button. Whoever carries the key item, if one is named, can unlock it."""
    dispatch.lock_named(sim, _mover(sim, name), True, key)
    if any(
        track.mover == "lift" for each in dispatch.named(sim, name) if (track := sim.layout.tracks.get(each))
    ):
        sim.script.warn(f"'{name}' is a lift, which cannot be locked")


@call()
def unlock(sim: Simulation, name: Name) -> None:
    """Frees a door or button."""
    dispatch.lock_named(sim, _mover(sim, name), False)


@call()
def remove(sim: Simulation, name: Name) -> None:
    """Takes away everything of that name but players: creatures, pick-ups, triggers, machinery and walls."""
    warn_of_absence(sim, name)
    remove_named(sim, name)


@call(DEAR)
def push(sim: Simulation, name: Name, impulse: tuple[Metres, Metres, Metres]) -> None:
    """Gives each loose thing of that name an impulse, in kg m/s."""
    if not (rows := [sim.loose.rows[each] for each in dispatch.named(sim, name) if each in sim.loose.rows]):
        names = {sim.level.entities[number].name for number in sim.loose.rows} - {""}
        raise CommandError(f"no loose thing is called '{name}'{did_you_mean(name, sorted(names))}")
    for row in rows:
        blows.push(sim, row, impulse, pose_of(sim, row)[0], None)


@call(DEAR)
def prompt(sim: Simulation, name: Name, text: Text = "", values: Values | None = None) -> None:
    """Shows what `+use` would do on an entity or creature, or with no text stops."""
    if text:
        warn_of_absence(sim, name, only_if_near=True)
    dispatch.offer(sim, name, worded(sim, text, values))


@call(DEAR)
def effect(sim: Simulation, kind: Effect, place: Place) -> None:
    """Shows a harmless effect."""
    if kind not in EFFECTS:
        raise CommandError(f"there is no effect '{kind}'{did_you_mean(kind, EFFECTS)}")
    sim.emit(event := EFFECTS[kind](point_of(sim, place)))
    if isinstance(event, Explosion):
        smoke.release_smoke(sim, event.pos, explosions.DUST)


@call(VERY_DEAR)
def explode(
    sim: Simulation,
    place: Place,
    damage: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = 200.0,
    radius: Annotated[float, msgspec.Meta(gt=0, le=1000)] = 6.0,
    by: Name | Blame | None = None,
) -> None:
    """Sets off a real blast."""
    (doer, weapon), centre = blamed(sim, by), ahead(point_of(sim, place), UP, 0.1)
    explosions.explode(sim, centre, Blast(damage=damage, radius=radius), doer, weapon=weapon)


def _mover(sim: Simulation, name: str) -> str:
    if not any(number in sim.layout.tracks for number in dispatch.named(sim, name)):
        names = {sim.level.entities[number].name for number in sim.layout.tracks}
        raise CommandError(f"no door, lift or button is called '{name}'{did_you_mean(name, sorted(names))}")
    return name
