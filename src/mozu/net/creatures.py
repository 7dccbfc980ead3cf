"""A creature as others see it: a row of what moves, and a record of what seldom changes."""

import math
from collections.abc import Container
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from mozu.anim.rig import Rig
from mozu.core.arrays import F64
from mozu.geometry.quaternions import IDENTITY, Quat, normalized
from mozu.net.tables import Column, Layout, angle, cycle, measure, share, turn, vector
from mozu.sim.angles import wrapped
from mozu.sim.clock import TICK
from mozu.sim.columns import Columns
from mozu.sim.command import MAX_PITCH, Command
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.weapons import Mode
from mozu.sim.state.animation import Corpse, Foot
from mozu.sim.state.beast import Beast
from mozu.sim.state.bodies import BODY, Bodies
from mozu.sim.state.drone import DroneFlight
from mozu.sim.state.game import Creature, Gesture, SideLean
from mozu.sim.state.gun import Gun, GunState
from mozu.sim.state.keys import KeyItem
from mozu.sim.state.manipulators import STANDARD, Manipulators
from mozu.sim.state.mind import LONG_AGO, NOBODY, ORIGIN, Lead, Mind, Mood
from mozu.sim.state.moves import Easing, Maneuver, Prone
from mozu.sim.state.squads import Mate


def _foot(side: str) -> list[Column]:
    place, slope = vector(side, 1 / 64), vector(f"{side} slope", 1 / 32, 0.7, "xy")
    return [*place, angle(f"{side} heading", 6.0), cycle(f"{side} swing", 16), *slope]


LAYOUT = Layout(
    [
        *vector("position", 1 / 256),
        angle("look h", 1 / 32),  # from his aim, which is from his hips
        measure("look p", 1 / 32, -180.0, 180.0),
        angle("hips", 1.0),
        cycle("phase", 128),
        *vector("lean", 1.0, 90.0, "xy"),
        *vector("aim", 1.0, 180.0, "hp"),
        *vector("place", 1 / 256, 100.0),  # from the position
        *_foot("left"),
        *_foot("right"),
        share("raised", 16),
        share("grounding"),
        measure("height", 1 / 128, 0.5, 2.0),
        measure("eye lag", 1 / 128, -2.0, 2.0),
        measure("depth", 1 / 16, 0.0, 1e3),
        Column("flags"),
        Column("held"),
        Column("health", 1 / 16, 0.0, 1e7),
        share("stamina", 128),
        share("noticing", 16),
        share("bloom"),
        Column("ammo"),
        Column("last shot", least=-1e9),
        measure("peek", 1 / 64, -1.0, 1.0),
        *vector("eye shift", 1 / 256, 1.0),
        share("prone", 64),
        angle("tilt pitch", 1 / 4),
        angle("tilt roll", 1 / 4),
        *turn("corpse"),
        share("shield fallen"),
        Column("id"),
    ],
    identity="id",
)
_BODY_FLAGS = "on_ground", "on_ladder", "is_swimming", "is_launched", "is_solid", "is_flying"
_SPRINTS, _AIMS, _EXHAUSTED, _LIT, _AT_REST, _TILTS, _CORPSE, _PRONE = (64 << bit for bit in range(8))
BODY_COLUMNS = Columns(BODY, "position", "height", "eye_lag", "depth", *_BODY_FLAGS)
_NO_FOOT = (0.0,) * 7
_Tick = Annotated[int, Meta(ge=-(1 << 40), le=1 << 40)]
_Count = Annotated[int, Meta(ge=0, le=1 << 40)]


class ShownGun(msgspec.Struct, omit_defaults=True):
    kind: str
    mode: Mode
    ammo: _Count = 0  # the row has the drawn one's
    reserve: _Count = 0
    state: GunState = "ready"
    since: _Tick = 0
    until: _Tick = 0
    has_acted: bool = False
    is_tactical: bool = False
    is_raised: bool = False
    lobbed: str = ""
    lit_at: _Tick = 0


class Demeanour(msgspec.Struct, omit_defaults=True):
    """As much of a mind as shows."""

    state: str
    mood: Mood = "idle"
    eyeing: int = NOBODY
    foe: int = NOBODY  # whom he sees
    seen_since: _Tick = LONG_AGO
    seen_at: _Tick = LONG_AGO
    glints_since: _Tick | None = None


class Outline(msgspec.Struct, omit_defaults=True):
    id: _Count
    name: str
    classname: str
    model: str
    team: str
    guns: Annotated[list[ShownGun], Meta(max_length=1024)] = []
    drawn: _Count = 0
    drawn_before: _Count = 0
    throwable: str = ""
    mind: Demeanour | None = None
    mate: tuple[int, int, int | None, _Tick | None] | None = None  # leader, slot, patient and hiding_since
    died_at: _Tick | None = None
    is_removed: bool = False
    gesture: Gesture = ""
    maneuver: Maneuver | None = None
    easing: Easing | None = None
    manipulators: Manipulators | None = None  # unless they are the standard ones
    blinded_until: _Tick = 0
    deafened_until: _Tick = 0
    armour: float = 0.0
    armour_wear: dict[str, float] = {}
    keys: dict[str, KeyItem] = {}
    is_wrecked: bool | None = None  # of a drone
    beast: tuple[str, float, _Tick, int] | None = None  # its model, height, last bite and side


def rig_of(catalog: Catalog, creature: Creature) -> Rig:
    """Raises LookupError for a beast that there is not."""
    if not creature.beast:
        return catalog.characters.person(creature.model).build.rig
    if model := catalog.beasts.model(catalog.enemies[creature.classname], creature.beast.model):
        return model.rig
    raise LookupError(creature.beast.model)


def row_of(creature: Creature, body: tuple[float, ...]) -> tuple[float, ...]:
    """`body` is its BODY_COLUMNS."""
    x, y, z, height, eye_lag, depth, on_ground, on_ladder, swims, is_launched, is_solid, flies = body
    anim, command, gun, lean, is_player = (
        creature.anim, creature.command, creature.gun, creature.lean, creature.is_player,
    )  # fmt: skip
    tilt = creature.flight.tilt if creature.flight else anim.tilt
    flags = on_ground + 2 * on_ladder + 4 * swims + 8 * is_launched + 16 * is_solid + 32 * flies
    flags += (
        _SPRINTS * creature.is_sprinting + _AIMS * creature.is_aiming + _EXHAUSTED * creature.is_exhausted
    )
    flags += _LIT * creature.is_flashlight_on + _AT_REST * anim.is_at_rest + _TILTS * (tilt is not None)
    flags += _CORPSE * (anim.corpse is not None) + _PRONE * (creature.prone is not None)
    left, right = (_NO_FOOT,) * 2 if creature.flight or creature.beast else map(_footprint, anim.feet)
    hips, twist, rise = round(anim.heading), round(anim.aim[0]), round(anim.aim[1])
    look = wrapped(command.heading - hips - twist), command.pitch - rise
    if not (is_player or creature.flight):  # nobody looks through his eyes
        look = round(look[0] / 4) * 4, round(look[1] / 2) * 2 * creature.is_flashlight_on
    place = (x, y, z) if creature.flight else anim.place
    return (
        creature.number, x, y, z, *look, hips, anim.phase,
        *anim.lean, twist, rise, place[0] - x, place[1] - y, place[2] - z, *left, *right,
        anim.raised, anim.grounding, height, eye_lag, depth, flags,
        command.held if is_player else 0,
        max(creature.health, 1 / 16) if creature.health > 0.0 else 0.0,
        creature.stamina if is_player else 1.0,
        creature.mind.noticing if creature.mind else 0.0,
        gun.bloom if gun and is_player else 0.0,
        (gun.ammo if is_player else gun.ammo > 0) if gun else 0,
        gun.last_shot if gun else 0,
        *((lean.share, *lean.shift) if lean else (anim.peek, *ORIGIN)),
        creature.prone.share if creature.prone else 0.0,
        *(tilt or (0.0, 0.0)),
        *(anim.corpse.turn if anim.corpse else (0.0,) * 4),
        anim.shield_fallen, creature.id,
    )  # fmt: skip


def _footprint(foot: Foot) -> tuple[float, ...]:
    return foot.x, foot.y, foot.z, foot.heading, foot.swing if foot.swing < 1.0 else 0.0, *foot.normal[:2]


def put_row(creature: Creature, row: list[float]) -> None:
    """All but its body, and its health."""
    (
        _, x, y, z, heading, pitch, hips, phase, forward, aside, twist, rise, to_x, to_y, to_z,
        *feet, raised, grounding, _, _, _, bits, held, _, stamina, noticing, bloom, ammo, last_shot,
        peek, shift_x, shift_y, shift_z, prone, tilt_pitch, tilt_roll, i, j, k, w, shield_fallen, _,
    ) = row  # fmt: skip
    anim, flags = creature.anim, int(bits)
    heading, pitch = wrapped(hips + twist + heading), min(max(rise + pitch, -MAX_PITCH), MAX_PITCH)
    creature.command, creature.stamina = Command(heading, pitch, held=int(held)), stamina
    creature.is_sprinting, creature.is_aiming = bool(flags & _SPRINTS), bool(flags & _AIMS)
    creature.is_exhausted, creature.is_flashlight_on = bool(flags & _EXHAUSTED), bool(flags & _LIT)
    creature.lean = SideLean(peek, (shift_x, shift_y, shift_z)) if peek else None
    creature.prone = Prone(hips, prone) if flags & _PRONE else None
    anim.place, anim.body_was_at = (x + to_x, y + to_y, z + to_z), (x, y, z)
    anim.heading, anim.phase, anim.lean, anim.aim = hips, phase, (forward, aside), (twist, rise)
    anim.raised, anim.grounding, anim.peek, anim.shield_fallen = raised, grounding, peek, shield_fallen
    anim.feet, anim.is_at_rest = [_foot_of(*feet[:7]), _foot_of(*feet[7:])], bool(flags & _AT_REST)
    anim.corpse = Corpse(unit_turn((i, j, k, w))) if flags & _CORPSE else None
    if creature.flight:
        creature.flight.tilt = tilt_pitch, tilt_roll
    else:
        anim.tilt = (tilt_pitch, tilt_roll) if flags & _TILTS else None
    if creature.mind:
        creature.mind.noticing = noticing
    if gun := creature.gun:
        gun.bloom, gun.ammo, gun.last_shot = bloom, int(ammo), int(last_shot)


def _foot_of(x: float, y: float, z: float, heading: float, swing: float, east: float, north: float) -> Foot:
    normal = east, north, math.sqrt(1.0 - east * east - north * north)
    return Foot(x, y, z, heading, z, normal, swing or 1.0)


def unit_turn(turn: Quat) -> Quat:
    return normalized(turn) if any(turn) else IDENTITY


def put_bodies(bodies: Bodies, rows: F64, changes: F64) -> None:
    """`changes` are in a tick."""
    index, flags = LAYOUT.index, rows[:, LAYOUT.index["flags"]].astype(np.int64)
    bodies["position"], bodies["velocity"], bodies["floor"] = rows[:, 1:4], changes[:, 1:4] / TICK, rows[:, 3]
    bodies["height"] = bodies["wished_height"] = rows[:, index["height"]]
    bodies["eye_lag"], bodies["depth"] = rows[:, index["eye lag"]], rows[:, index["depth"]]
    for bit, name in enumerate(_BODY_FLAGS):
        bodies[name] = flags >> bit & 1


def outline_of(creature: Creature, players: Container[int]) -> Outline:
    """Only a player's shows the guns that he has put away. `players` are their numbers."""
    held, mate, beast, is_player = creature.gun, creature.mate, creature.beast, creature.is_player
    guns = creature.guns if is_player or held is None else [held]
    return Outline(
        creature.id, creature.name, creature.classname, creature.model, creature.team,
        [_shown(each, each is held, is_player) for each in guns],
        creature.drawn * is_player, creature.drawn_before * is_player, creature.throwable,
        _demeanour(creature.mind, players) if creature.mind else None,
        (mate.leader, mate.slot, mate.patient, mate.hiding_since) if mate else None,
        creature.died_at, creature.is_removed, creature.gesture, creature.maneuver, creature.easing,
        None if creature.manipulators == STANDARD else creature.manipulators,
        creature.blinded_until, creature.deafened_until, creature.armour, creature.armour_wear, creature.keys,
        creature.flight.is_wrecked if creature.flight else None,
        (beast.model, beast.height, beast.bit_at, beast.side) if beast else None,
    )  # fmt: skip


def _shown(gun: Gun, is_drawn: bool, is_players: bool) -> ShownGun:
    shown = ShownGun(gun.kind, gun.mode, 0 if is_drawn else gun.ammo, gun.reserve * is_players)
    if is_drawn:
        shown.is_raised = gun.is_raised
    if is_drawn and gun.state != "ready":
        shown.state, shown.since, shown.until, shown.lobbed = gun.state, gun.since, gun.until, gun.lobbed
        shown.has_acted, shown.is_tactical = gun.has_acted, gun.is_tactical
        shown.lit_at = gun.lit_at if gun.state in ("cooking", "throwing") else 0
    return shown


def _demeanour(mind: Mind, players: Container[int]) -> Demeanour:
    shown = Demeanour(
        mind.state, mind.mood, glints_since=mind.glints_since, foe=mind.lead.foe if mind.sees else NOBODY
    )
    if mind.eyeing in players:  # whose HUD shows it
        shown.eyeing = mind.eyeing
        shown.seen_since, shown.seen_at = (
            (mind.seen_since, LONG_AGO) if mind.sees else (LONG_AGO, mind.seen_at)
        )
    return shown


def creature_of(number: int, outline: Outline) -> Creature:
    creature = Creature(number, "", "", "", 0.0, Command(), "")
    put_outline(creature, outline)
    put_arms(creature, outline)
    return creature


def put_outline(creature: Creature, outline: Outline) -> None:
    """All but what a player's own client predicts."""
    for name in _COPIED:
        setattr(creature, name, getattr(outline, name))
    creature.manipulators = STANDARD if outline.manipulators is None else outline.manipulators
    creature.mind = creature.mate = creature.flight = creature.beast = None
    if shown := outline.mind:
        creature.mind = mind = Mind(
            shown.state, mood=shown.mood, eyeing=shown.eyeing, lead=Lead(foe=shown.foe)
        )
        mind.sees, mind.seen_since, mind.seen_at = shown.foe != NOBODY, shown.seen_since, shown.seen_at
        mind.glints_since = shown.glints_since
    if outline.mate:
        leader, slot, patient, hiding_since = outline.mate
        creature.mate = Mate(leader, slot, ORIGIN, ORIGIN, patient=patient, hiding_since=hiding_since)
    if outline.is_wrecked is not None:
        creature.flight = DroneFlight(is_wrecked=outline.is_wrecked)
    if outline.beast:
        model, height, bit_at, side = outline.beast
        creature.beast = Beast(model, height, bit_at=bit_at, side=side)


def put_arms(creature: Creature, outline: Outline) -> None:
    """The rest."""
    creature.guns = [Gun(**msgspec.structs.asdict(each)) for each in outline.guns]
    creature.drawn, creature.drawn_before = outline.drawn, outline.drawn_before
    creature.throwable, creature.maneuver = outline.throwable, outline.maneuver


_COPIED = (
    "id", "name", "classname", "model", "team", "died_at", "is_removed", "gesture", "easing",
    "blinded_until", "deafened_until", "armour", "armour_wear", "keys",
)  # fmt: skip
