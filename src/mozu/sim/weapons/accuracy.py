"""Where rounds go about the line of sight. Firing moves the group, and never the view."""

import math

from mozu.core.strictmath import cos, sin
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Control
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.weapons.context import WeaponContext

AIMED = 0.5  # the share of unsteadiness that is left behind the sights
CROUCHED = 0.7  # and the share of everything that is left in a crouch
SPREAD_PER_SPEED = 0.22  # degrees for each m/s
STEADYING = ticks(0.15)  # after a shot, before the bloom starts to fade


def spread(sim: Simulation, owner: Creature) -> float:
    """Half the width of the group that its gun would shoot now, in degrees."""
    if owner.gun is None:
        return 0.0
    kind, (x, y, _) = sim.catalog.weapons[owner.gun.kind], sim.state.bodies["velocity"][owner.number]
    unsteadiness = kind.bloom * owner.gun.bloom + math.hypot(x, y) * SPREAD_PER_SPEED
    degrees = kind.spread_aimed + unsteadiness * AIMED if owner.is_aiming else kind.spread + unsteadiness
    return degrees * _stance(owner)


def climb(sim: Simulation, owner: Creature) -> float:
    """How far the middle of that group is above the line of sight, in degrees."""
    if owner.gun is None:
        return 0.0
    degrees = sim.catalog.weapons[owner.gun.kind].climb * owner.gun.bloom
    return degrees * (AIMED if owner.is_aiming else 1.0) * _stance(owner)


def _stance(owner: Creature) -> float:
    return CROUCHED if owner.command.held & Control.CROUCH else 1.0


def scatter(hands: WeaponContext, degrees: float, purpose: str) -> tuple[float, float]:
    """Left and up, anywhere in a disc."""
    off_centre = degrees * math.sqrt(hands.sim.random(hands.owner, purpose))
    clock = hands.sim.random(hands.owner, f"{purpose} way", 0.0, math.tau)
    return off_centre * cos(clock), off_centre * sin(clock)


def add_recoil(hands: WeaponContext) -> None:
    hands.gun.bloom = min(hands.gun.bloom + 1.0 / hands.kind.bloom_rounds, 1.0)


def recover_recoil(hands: WeaponContext) -> None:
    gun = hands.gun
    if gun.bloom and hands.now - gun.last_shot > STEADYING:
        gun.bloom = max(gun.bloom - TICK / hands.kind.recovery, 0.0)
