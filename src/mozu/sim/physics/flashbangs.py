"""A flashbang's burst: whom it blinds and deafens, and for how long."""

import math

from mozu.core.arrays import Vec
from mozu.core.linalg import norm
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.clock import TICK, ticks
from mozu.sim.definitions.weapons import Stun
from mozu.sim.events import Bang, Stunned
from mozu.sim.physics.explosions import NOISE_REACH
from mozu.sim.physics.smoke import transmittance
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import STANDING_HEIGHT
from mozu.sim.state.game import Creature, Noise

POINT_BLANK = 0.3  # the share of its radius within which it does its worst
TURNED_AWAY = 0.2  # the share of the glare that the walls throw at one who has his back to it
BEHIND_A_WALL = 0.35  # the share of its radius within which it still deafens, and of the time
_IN_VIEW, _OUT_OF_VIEW = 0.65, -0.3  # cosines of the angle from the line of sight
_FIREBALL = 0.3  # metres above the grenade, so that a kerb does not hide it
_BRIEFEST = ticks(0.15)


def bang(sim: Simulation, centre: Vec, weapon: str, stun: Stun, by: Creature | None) -> None:
    """It spares nobody, and hurts nobody."""
    sim.emit(Bang(centre, weapon, by.name if by else None, by.id if by else None))
    sim.state.noises.append(Noise(by.number if by else -1, centre, NOISE_REACH, "explosion"))
    roof = sim.level.collision.trace(centre, ahead(centre, UP, 2 * _FIREBALL), CollisionMask.BULLETS)
    flash = ahead(centre, UP, roof.distance / 2 if roof else _FIREBALL)
    is_near = norm(sim.state.bodies["position"] - centre, axis=1) < stun.radius + STANDING_HEIGHT
    for number in is_near.nonzero()[0].tolist():
        if sim.state.creatures[number].is_alive:
            _stun(sim, sim.state.creatures[number], flash, stun, by)


def _stun(sim: Simulation, victim: Creature, flash: Vec, stun: Stun, by: Creature | None) -> None:
    eye, now, collision = sim.eye(victim), sim.state.tick, sim.level.collision
    away, glare = math.dist(eye, flash) / stun.radius, 0.0
    if not collision.trace(eye, flash, CollisionMask.SIGHT):
        glare = _fading(away) * _facing(victim, towards(eye, flash)) * transmittance(sim, eye, flash)
    is_shielded = collision.trace(eye, flash, CollisionMask.BULLETS) is not None
    din = BEHIND_A_WALL * _fading(away / BEHIND_A_WALL) if is_shielded else _fading(away)
    blind, deaf = (
        each if each >= _BRIEFEST else 0 for each in (ticks(stun.blinds * glare), ticks(stun.deafens * din))
    )
    if blind:
        victim.blinded_until = max(victim.blinded_until, now + blind)
    if deaf:
        victim.deafened_until = max(victim.deafened_until, now + deaf)
    if blind or deaf:
        name, by_id = (by.name, by.id) if by else (None, None)
        sim.emit(Stunned(victim.name, name, blind * TICK, deaf * TICK, victim.number, victim.id, by_id))


def _fading(away: float) -> float:
    return min(max((1.0 - away) / (1.0 - POINT_BLANK), 0.0), 1.0)


def _facing(victim: Creature, way: Vec) -> float:
    x, y, z = direction(victim.command.heading, victim.command.pitch)
    cosine = x * way[0] + y * way[1] + z * way[2]
    seen = min(max((cosine - _OUT_OF_VIEW) / (_IN_VIEW - _OUT_OF_VIEW), 0.0), 1.0)
    return TURNED_AWAY + (1.0 - TURNED_AWAY) * seen
