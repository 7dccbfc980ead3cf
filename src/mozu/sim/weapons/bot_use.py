"""What a player learns by practice, for bots: how to work any trigger, and how to land a grenade."""

import numpy as np
from msgspec.structs import replace

from mozu.core.arrays import F64, Vec
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.sim.angles import angles_towards, direction
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.definitions.weapons import Throw
from mozu.sim.physics.projectiles import thrown_sphere
from mozu.sim.physics.rigid_spheres import predict_spheres
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

NEAR_ENOUGH = 3.0  # metres from the target at which a grenade may end up
_PITCHES = np.arange(-40.0, 84.0, 6.0)
_CORRECTIONS = np.arange(-4.0, 4.5, 1.0)
_WAIST = 0.9  # metres
_AT_REST = 5.0  # seconds


def attack_control(creature: Creature) -> int:
    """The control to hold on this tick so as to keep attacking, whatever the weapon."""
    gun = creature.gun
    return Control.ATTACK if gun and gun.state == "ready" and not gun.trigger.is_spent else 0


def needs_reload(sim: Simulation, creature: Creature) -> bool:
    gun = creature.gun
    return gun is not None and gun.ammo == 0 and sim.catalog.weapons[gun.kind].action == "shoot"


def lob(creature: Creature, weapon: str) -> bool:
    """Has this tick's command lob one of these with the free hand. Says whether he has one."""
    for slot, gun in enumerate(creature.guns):
        if gun.kind == weapon and gun.ammo:
            creature.command.weapon = slot
            creature.command.pressed |= Control.GRENADE
            return True
    return False


def throw_angles(
    sim: Simulation, thrower: Creature, target: Vec, weapon: str = "grenade"
) -> tuple[float, float] | None:
    """A heading and pitch that leave it near this point on the ground when its fuse ends, bounces and all."""
    eye, kind = sim.eye(thrower), sim.catalog.weapon(weapon)
    throw = kind.throw if kind.blast or kind.stun else replace(kind.throw, fuse=_AT_REST)
    heading = angles_towards(eye, target)[0]
    roughly = _PITCHES[_misses(sim, eye, throw, heading, _PITCHES, target).argmin()]
    misses = _misses(sim, eye, throw, heading, roughly + _CORRECTIONS, target)
    return (heading, float(roughly + _CORRECTIONS[misses.argmin()])) if misses.min() <= NEAR_ENOUGH else None


def _misses(sim: Simulation, eye: Vec, throw: Throw, heading: float, pitches: F64, target: Vec) -> F64:
    """In metres, for each pitch. To end up behind a wall from the target counts as a wide miss."""
    bvh = sim.level.collision.bvh
    velocities = [np.multiply(direction(heading, pitch), throw.speed) for pitch in pitches.tolist()]
    spheres = np.concatenate([thrown_sphere(throw, eye, tuple(velocity)) for velocity in velocities])
    predict_spheres(bvh, spheres, min(ticks(throw.fuse), ticks(_AT_REST)))
    ends = spheres["position"]
    waists = np.tile(np.add(target, (0.0, 0.0, _WAIST)), (len(ends), 1))
    is_hidden = cast_rays(bvh, ends, waists, int(CollisionMask.SIGHT)).triangles >= 0
    return np.sqrt(np.square(ends - target).sum(1)) + is_hidden * 2 * NEAR_ENOUGH
