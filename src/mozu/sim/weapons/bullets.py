"""Where a round goes. It arrives on the tick that it is fired; its damage waits for the hit chain."""

import math
from dataclasses import dataclass

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.level.materials import SKY_MATERIAL
from mozu.level.volumes import water_crossing
from mozu.sim.angles import ahead
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.events import Exit, Flight, Impact, Splash
from mozu.sim.physics.explosions import set_off
from mozu.sim.simulation import ActorDamage, EntityDamage, Simulation
from mozu.sim.state.game import Creature, Noise
from mozu.sim.weapons.hitscan import HitscanResult, first_target
from mozu.sim.weapons.penetration import HOLLOW_BEYOND, Wall, walls_along

LEAST_DAMAGE = 0.5  # the share that is left at twice the useful range, and beyond
_FIRST_LOOK = 4.0  # metres beyond the first wall
IMPACT_REACH = 8.0  # metres within which it is heard


@dataclass(slots=True)
class Bullet:
    shooter: Creature
    kind: WeaponKind
    start: Vec
    way: Vec
    is_tracer: bool = False
    energy: float = 1.0  # the share that walls have left it

    def at(self, distance: float) -> Vec:
        return ahead(self.start, self.way, distance)

    def damage_at(self, distance: float) -> float:
        beyond = min(max(distance / self.kind.useful_range - 1.0, 0.0), 1.0)
        return self.kind.damage * self.energy * (1.0 - (1.0 - LEAST_DAMAGE) * beyond)

    def toll(self, resistance: float) -> float:
        """The share of its first energy that so much resistance takes."""
        return resistance / max(self.kind.penetration, 1e-9)


def trace_bullet(sim: Simulation, bullet: Bullet) -> None:
    walls, reach = _walls_reached(sim, bullet)
    target = first_target(sim, bullet.start, bullet.way, reach, bullet.shooter)
    reach = target.distance if target else reach
    sim.emit(Flight(bullet.shooter.number, bullet.start, bullet.at(reach), bullet.is_tracer))
    if surface := water_crossing(sim.level, bullet.start, bullet.at(reach)):
        sim.emit(Splash(surface, 0.0, is_body=False))
    for wall, toll in walls:
        if wall.first.start < reach or target is None:
            _meet_wall(sim, bullet, wall, toll)
    if target:
        _meet_target(sim, bullet, target)


def _walls_reached(sim: Simulation, bullet: Bullet) -> tuple[list[tuple[Wall, float]], float]:
    """Each with its toll, up to the one that stops it; and how far it gets.

    Most rounds stop in the first wall, and for those the rest of the town need not be measured.
    """
    first = sim.level.collision.trace(bullet.start, bullet.at(bullet.kind.range), CollisionMask.BULLETS)
    if first and (near := first.distance + _FIRST_LOOK) < bullet.kind.range:
        reached, distance = _walls_within(sim, bullet, near, sure_to=near - HOLLOW_BEYOND)
        if distance < near - HOLLOW_BEYOND:
            return reached, distance
    return _walls_within(sim, bullet, bullet.kind.range, sure_to=math.inf)


def _walls_within(
    sim: Simulation, bullet: Bullet, reach: float, sure_to: float
) -> tuple[list[tuple[Wall, float]], float]:
    materials, energy = sim.catalog.materials, bullet.energy
    reached: list[tuple[Wall, float]] = []
    for wall in walls_along(sim.level.collision, materials, bullet.start, bullet.way, reach):
        if wall.first.material == SKY_MATERIAL:
            return reached, wall.first.start
        reached.append((wall, toll := bullet.toll(wall.resistance(materials, up_to=sure_to))))
        if (energy := energy - toll) <= 0.0:
            return reached, wall.first.start
    return reached, reach


def _meet_wall(sim: Simulation, bullet: Bullet, wall: Wall, toll: float) -> None:
    first, last, entities = wall.first, wall.last, sim.level.entities
    position, passes = bullet.at(first.start), bullet.energy - toll > 0.0
    sim.emit(Impact(position, first.material, passes, first.front, entities[first.entity].part))
    sim.state.noises.append(Noise(bullet.shooter.number, position, IMPACT_REACH, "impact"))
    if passes:
        sim.emit(Exit(bullet.at(last.end), last.material, last.back, entities[last.entity].part))
    _damage_entities(sim, bullet, wall)
    bullet.energy -= toll


def _damage_entities(sim: Simulation, bullet: Bullet, wall: Wall) -> None:
    """Each once, with the energy that the layers in front of it have left."""
    foremost = {layer.entity: layer for layer in reversed(wall.layers) if layer.entity}
    for entity, layer in foremost.items():
        lost = bullet.toll(wall.resistance(sim.catalog.materials, up_to=layer.start))
        if lost < bullet.energy:
            damage = bullet.damage_at(layer.start) * (1.0 - lost / bullet.energy)
            position = bullet.at(layer.start)
            sim.entity_damage.append(
                EntityDamage(entity, bullet.shooter, damage, position, bullet.way, "bullet")
            )


def _meet_target(sim: Simulation, bullet: Bullet, target: HitscanResult) -> None:
    if target.creature:
        damage = bullet.damage_at(target.distance)
        hit = ActorDamage(target.creature, bullet.shooter, damage, target.position, bullet.way, target.zone)
        hit.weapon, hit.cause = bullet.shooter.gun.kind if bullet.shooter.gun else "", "bullet"
        sim.actor_damage.append(hit)
    elif target.obj:
        set_off(sim, target.obj, bullet.shooter)
