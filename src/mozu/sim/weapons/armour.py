"""Helmets, plates and shields: handlers of the hit chain, by where a hit lands and what makes it."""

import math

from mozu.core.arrays import Vec
from mozu.core.linalg import matmul
from mozu.sim.angles import direction
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.clock import ticks
from mozu.sim.definitions.enemies import Armour
from mozu.sim.simulation import ActorDamage, Simulation

BROW, NAPE = 0.115, 0.02  # metres above the head's joint: a helmet's rim in front, and elsewhere
FACE_ON = 0.5  # the cosine of the widest angle from which the face is hit
SQUARE_ON = 0.64  # and of the widest from which a plate is, in front or behind
REELING = ticks(1.6)
VEST_TAKES = 0.6  # of any damage, while it lasts


def block_with_shield(sim: Simulation, hit: ActorDamage) -> None:
    """A blow knocks it aside. What it does not stop goes on into the man behind."""
    if hit.zone != "shield":
        return
    target, now = hit.target, sim.state.tick
    kind = sim.catalog.enemies.get(target.classname)
    is_open = now < max(target.reels_until, target.blinded_until) or hit.is_silent
    if kind is None or is_open or not _absorb(hit, "shield", kind.shield):
        hit.zone = "torso"
    elif hit.cause == "strike":
        target.reels_until = now + REELING


def block_with_helmet(sim: Simulation, hit: ActorDamage) -> None:
    if hit.cause == "bullet" and (helmet := _helmet_at(sim, hit)):
        _absorb(hit, "helmet", helmet)


def block_with_plates(sim: Simulation, hit: ActorDamage) -> None:
    if hit.cause == "bullet" and (plates := _plate_at(sim, hit)):
        _absorb(hit, "front_plate" if _from_ahead(hit) > 0.0 else "back_plate", plates)


def block_with_vest(_sim: Simulation, hit: ActorDamage) -> None:
    """A player's, from an `item_armour`."""
    if hit.target.armour and hit.damage > 0.0 and not hit.is_certain_death:
        taken = min(hit.damage * VEST_TAKES, hit.target.armour)
        hit.target.armour, hit.damage = hit.target.armour - taken, hit.damage - taken


def meets_armour(sim: Simulation, hit: ActorDamage) -> bool:
    """Whether or not that holds."""
    return hit.zone == "shield" or bool(_helmet_at(sim, hit) or _plate_at(sim, hit))


def _absorb(hit: ActorDamage, piece: str, armour: Armour) -> bool:
    """Says whether it has held."""
    wear = hit.target.armour_wear.get(piece, 0.0)
    if hit.is_silent or hit.penetration > armour.stops or wear >= armour.lasts:
        return False
    hit.target.armour_wear[piece] = min(wear + hit.damage, armour.lasts)
    hit.armour, hit.damage = piece, hit.damage * armour.bruise
    return True


def _helmet_at(sim: Simulation, hit: ActorDamage) -> Armour | None:
    kind = sim.catalog.enemies.get(hit.target.classname)
    if hit.zone != "head" or kind is None or kind.helmet is None:
        return None
    return (
        kind.helmet if _height_on(sim, hit, "head") > (BROW if _from_ahead(hit) > FACE_ON else NAPE) else None
    )


def _plate_at(sim: Simulation, hit: ActorDamage) -> Armour | None:
    kind = sim.catalog.enemies.get(hit.target.classname)
    if hit.zone != "torso" or kind is None or kind.plates is None or abs(_from_ahead(hit)) < SQUARE_ON:
        return None
    return kind.plates if hit.target.flight or _height_on(sim, hit, "spine") > 0.0 else None


def _from_ahead(hit: ActorDamage) -> float:
    """1 for a hit from straight in front of him, and -1 for one from behind."""
    way: Vec = hit.direction or (0.0, 0.0, 0.0)
    x, y, _ = direction(hit.target.command.heading)
    return -(way[0] * x + way[1] * y)


def _height_on(sim: Simulation, hit: ActorDamage, bone: str) -> float:
    """Metres from that joint, along the bone as it is posed."""
    assets, target = sim.catalog.characters, hit.target
    if target.beast:
        return math.inf  # its armour covers all of the zone
    joint = pose_all(assets, [target])[0][assets.person(target.model).build.skeleton.index[bone]]
    (_, _, ux, x), (_, _, uy, y), (_, _, uz, z), _ = matmul(placement(target.anim), joint).tolist()
    return (hit.position[0] - x) * ux + (hit.position[1] - y) * uy + (hit.position[2] - z) * uz
