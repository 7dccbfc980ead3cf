"""Weapons that leave the hand: grenades, flares and stones are thrown, mines and claymores are set down."""

import math
from itertools import chain

from mozu.core.arrays import Vec
from mozu.core.strictmath import tan
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.command import Control
from mozu.sim.events import Shot, ThrowableChange
from mozu.sim.physics.projectiles import TRAP_RADIUS, set_trap, toss
from mozu.sim.score import count_shot
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.gun import Gun
from mozu.sim.weapons.context import WeaponContext
from mozu.sim.weapons.inventory import carried, lose_weapons, slots_in_order

LOB_SECONDS, LOB_RELEASE = 0.75, 0.4  # a grenade thrown with the free hand
TRAP_NEAREST, TRAP_FURTHEST = 0.6, 1.5  # metres ahead of the feet
TRAP_STEP = 0.1  # metres between the places that are tried
TRAP_DROP = 0.9  # how far above or below the feet its floor may be
TRAP_SLOPE = 0.7  # the least upward part of that floor's normal


def prime(hands: WeaponContext) -> None:
    hands.gun.trigger.spend()
    hands.enter("priming", hands.kind.throw.prime)


def light(hands: WeaponContext) -> None:
    hands.gun.lit_at = hands.now
    if lets_go(hands):
        start_throw(hands)
    else:
        hands.enter("cooking", min(hands.kind.throw.longest_hold, hands.kind.throw.fuse))


def lets_go(hands: WeaponContext) -> bool:
    return not hands.holds(Control.ATTACK)


def start_throw(hands: WeaponContext) -> None:
    hands.enter("throwing", hands.kind.throw.duration)


def throw_peaks(hands: WeaponContext) -> bool:
    return hands.is_due(hands.kind.throw.release)


def throw(hands: WeaponContext) -> None:
    _release(hands, hands.gun, hands.gun.lit_at)


def throwables(sim: Simulation, owner: Creature) -> list[Gun]:
    """All that he could lob, in the order of the inventory."""
    guns = (owner.guns[slot] for slot in slots_in_order(sim, owner))
    return [gun for gun in guns if gun.ammo + gun.reserve and sim.catalog.weapons[gun.kind].action == "throw"]


def chosen_throwable(sim: Simulation, owner: Creature) -> Gun | None:
    """What he chose, while it lasts; else a grenade; else whatever is not a flare."""
    kinds, guns = sim.catalog.weapons, throwables(sim, owner)
    chosen = (gun for gun in guns if gun.kind == owner.throwable)
    grenades = (gun for gun in owner.guns if kinds[gun.kind].blast and gun in guns)
    return next(chain(chosen, grenades, (gun for gun in guns if not kinds[gun.kind].flame)), None)


def read_choice(hands: WeaponContext) -> None:
    sim, owner = hands.sim, hands.owner
    if hands.presses(Control.THROWABLE) and (guns := throwables(sim, owner)):
        chosen = chosen_throwable(sim, owner)
        owner.throwable = guns[(guns.index(chosen) + 1) % len(guns) if chosen else 0].kind
        sim.emit(ThrowableChange(owner.name, owner.throwable, owner.number, owner.id))


def named_throwable(hands: WeaponContext) -> Gun | None:
    """The one that the command names for this lob alone."""
    slot, guns = hands.owner.command.weapon, hands.owner.guns
    is_named = hands.presses(Control.GRENADE) and 0 <= slot < len(guns)
    return guns[slot] if is_named and hands.sim.catalog.weapons[guns[slot].kind].action == "throw" else None


def _wanted(hands: WeaponContext) -> Gun | None:
    gun = named_throwable(hands) or chosen_throwable(hands.sim, hands.owner)
    return gun if gun and gun.ammo else None


def wants_lob(hands: WeaponContext) -> bool:
    return hands.presses(Control.GRENADE) and _wanted(hands) is not None


def start_lob(hands: WeaponContext) -> None:
    hands.gun.lobbed = gun.kind if (gun := _wanted(hands)) else ""
    hands.enter("lobbing", LOB_SECONDS)


def lob_peaks(hands: WeaponContext) -> bool:
    return hands.is_due(LOB_RELEASE)


def lob(hands: WeaponContext) -> None:
    hands.gun.has_acted = True
    grenade = carried(hands.owner, hands.gun.lobbed) or chosen_throwable(hands.sim, hands.owner)
    if grenade and grenade.ammo:
        _release(hands, grenade, hands.now)


def _release(hands: WeaponContext, gun: Gun, lit_at: int) -> None:
    speed = hands.sim.catalog.weapons[gun.kind].throw.speed
    toss(hands.sim, hands.owner, gun.kind, ahead((0.0, 0.0, 0.0), hands.gaze, speed), lit_at)
    _part_with(hands, gun, hands.gaze)


def _part_with(hands: WeaponContext, gun: Gun, way: Vec) -> None:
    gun.ammo, hands.gun.has_acted = gun.ammo - 1, True
    if hands.sim.catalog.weapons[gun.kind].blast:  # smoke and stones are not meant to hit anybody
        count_shot(hands.sim, hands.owner)
    hands.sim.emit(Shot(hands.owner.name, gun.kind, hands.eye, way, hands.owner.number, hands.owner.id))


def drop_lit_grenade(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain."""
    gun = hit.target.gun
    if hit.has_killed and gun and gun.state in ("cooking", "throwing") and not gun.has_acted:
        toss(sim, hit.target, gun.kind, (0.0, 0.0, 0.0), gun.lit_at)
        lose_weapons(hit.target)


def kneel(hands: WeaponContext) -> None:
    hands.gun.trigger.spend()
    if _floor_ahead(hands):
        hands.enter("placing", hands.kind.trap.duration)


def reaches_floor(hands: WeaponContext) -> bool:
    return hands.is_due(hands.kind.trap.release)


def set_down(hands: WeaponContext) -> None:
    """If its owner has since turned to where there is no floor, he keeps it."""
    hands.gun.has_acted = True
    if floor := _floor_ahead(hands):
        set_trap(hands.sim, hands.owner, hands.gun.kind, *floor)
        _part_with(hands, hands.gun, towards(hands.eye, floor[0]))


def _floor_ahead(hands: WeaponContext) -> tuple[Vec, Vec] | None:
    """A point and its normal: where he looks if that is within reach, else as far out as there is room."""
    command, collision = hands.owner.command, hands.sim.level.collision
    feet, level = hands.sim.position(hands.owner), direction(command.heading)
    hand = feet[0], feet[1], feet[2] + TRAP_DROP
    looked_at = (hands.eye[2] - feet[2]) / tan(math.radians(max(-command.pitch, 1.0)))
    distance = min(max(looked_at, TRAP_NEAREST), TRAP_FURTHEST)
    if wall := collision.trace(hand, ahead(hand, level, distance + TRAP_RADIUS), CollisionMask.CREATURES):
        distance = wall.distance - TRAP_RADIUS
    while distance > 0.0:
        x, y, z = ahead(hand, level, distance)
        floor = collision.trace((x, y, z), (x, y, z - 2 * TRAP_DROP), CollisionMask.CREATURES)
        if floor and floor.normal[2] >= TRAP_SLOPE:
            return floor.position, floor.normal
        distance -= TRAP_STEP
    return None
