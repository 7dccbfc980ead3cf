"""Where a round goes. It arrives on the tick that it is fired; its damage waits for the hit chain."""

import math
from bisect import insort
from dataclasses import dataclass

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.level.materials import SKY_MATERIAL
from mozu.level.volumes import water_crossing
from mozu.sim.angles import ahead
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.entities.lamps import shoot_lamps
from mozu.sim.events import Exit, Flight, Impact, Splash
from mozu.sim.hierarchy.passing import past_own_load
from mozu.sim.physics.explosions import set_off
from mozu.sim.physics.loose.blows import props_along
from mozu.sim.proximity import boxes_along
from mozu.sim.simulation import ActorDamage, EntityDamage, Simulation
from mozu.sim.state.game import Creature, Noise
from mozu.sim.weapons.armour import meets_armour
from mozu.sim.weapons.hitscan import HitscanResult, first_target
from mozu.sim.weapons.penetration import HOLLOW_BEYOND, Layer, Wall, walls_along

LEAST_DAMAGE = 0.5  # the share that is left at twice the useful range, and beyond
# The penetration that it takes to come out again.
BODY_RESISTANCE: dict[str | None, float] = {"head": 0.55, "torso": 0.6, "arm": 0.35, "leg": 0.45}
_FIRST_LOOK = 4.0  # metres beyond the first wall
IMPACT_REACH = 8.0  # metres within which it is heard


@dataclass(slots=True)
class Bullet:
    shooter: Creature
    kind: WeaponKind
    start: Vec
    way: Vec
    is_tracer: bool = False
    energy: float = 1.0  # the share that walls and bodies have left it

    def at(self, distance: float) -> Vec:
        return ahead(self.start, self.way, distance)

    def damage_at(self, distance: float) -> float:
        beyond = min(max(distance / self.kind.useful_range - 1.0, 0.0), 1.0)
        return self.kind.damage * self.energy * (1.0 - (1.0 - LEAST_DAMAGE) * beyond)

    def toll(self, resistance: float) -> float:
        """The share of its first energy that so much resistance takes."""
        return resistance / max(self.kind.penetration, 1e-9)


def trace_bullet(sim: Simulation, bullet: Bullet) -> None:
    course, reach = _course(
        sim, Bullet(bullet.shooter, bullet.kind, bullet.start, bullet.way, energy=bullet.energy)
    )
    sim.emit(Flight(bullet.shooter.number, bullet.start, bullet.at(reach), bullet.is_tracer))
    shoot_lamps(sim, bullet.shooter, bullet.start, bullet.way, reach, bullet.damage_at)
    is_by_water = boxes_along(sim.layout.water_boxes, bullet.start, bullet.way, reach)
    if is_by_water and (surface := water_crossing(sim.level, bullet.start, bullet.at(reach))):
        sim.emit(Splash(surface, 0.0, is_body=False))
    for met, toll in course:
        if isinstance(met, Wall):
            _meet_wall(sim, bullet, met, toll)
        elif met.creature:
            sim.actor_damage.append(_wound(bullet, met, met.creature))
        elif met.obj:
            set_off(sim, met.obj, bullet.shooter)
        bullet.energy -= toll


def _course(sim: Simulation, bullet: Bullet) -> tuple[list[tuple[Wall | HitscanResult, float]], float]:
    """All that it meets, in order and each with its toll, and how far it gets. This spends its energy."""
    with past_own_load(sim, bullet.shooter):
        walls, reach = _walls_reached(sim, bullet)
    course: list[tuple[Wall | HitscanResult, float]] = []
    passed, distance = [bullet.shooter], 0.0
    while True:
        target = first_target(sim, bullet.at(distance), bullet.way, reach - distance, *passed)
        while walls and (target is None or walls[0][0].first.start < distance + target.distance):
            wall, toll = walls.pop(0)
            course.append((wall, toll))
            bullet.energy -= toll
            if bullet.energy <= 0.0:
                return course, wall.first.start
        if target is None:
            return course, reach
        target = HitscanResult((distance := distance + target.distance), *target[1:])
        course.append((target, toll := _toll_of_body(sim, bullet, target)))
        bullet.energy -= toll
        if bullet.energy <= 0.0 or target.creature is None:
            return course, distance
        passed.append(target.creature)


def _toll_of_body(sim: Simulation, bullet: Bullet, target: HitscanResult) -> float:
    """Nothing comes out of an armoured place, even if it gets in."""
    toll = bullet.toll(BODY_RESISTANCE.get(target.zone, math.inf))
    if (
        target.creature
        and toll < bullet.energy
        and meets_armour(sim, _wound(bullet, target, target.creature))
    ):
        return math.inf
    return toll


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
    walls = walls_along(sim.level.collision, materials, bullet.start, bullet.way, reach)
    for number, distance, normal, material, thickness in props_along(sim, bullet.start, bullet.way, reach):
        layer = Layer(distance, distance + thickness, material, number, normal, bullet.way)
        insort(walls, Wall([layer], layer), key=lambda each: each.first.start)
    for wall in walls:
        if wall.first.material == SKY_MATERIAL:
            return reached, wall.first.start
        reached.append((wall, toll := bullet.toll(wall.resistance(materials, up_to=sure_to))))
        if (energy := energy - toll) <= 0.0:
            return reached, wall.first.start
    return reached, reach


def _meet_wall(sim: Simulation, bullet: Bullet, wall: Wall, toll: float) -> None:
    first, last = wall.first, wall.last
    position, passes = bullet.at(first.start), bullet.energy - toll > 0.0
    shooter = bullet.shooter
    cause = shooter.name, shooter.id, shooter.gun.kind if shooter.gun else None
    sim.emit(Impact(position, first.material, passes, first.front, _part_to_mark(sim, first), *cause))
    sim.state.noises.append(Noise(bullet.shooter.number, position, IMPACT_REACH, "impact"))
    if passes:
        sim.emit(Exit(bullet.at(last.end), last.material, last.back, _part_to_mark(sim, last)))
    _damage_entities(sim, bullet, wall)


def _part_to_mark(sim: Simulation, layer: Layer) -> int:
    is_tumbling = layer.entity in sim.loose.rows or layer.entity in sim.hierarchy.shapes
    return -1 if is_tumbling else sim.level.entities[layer.entity].part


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


def _wound(bullet: Bullet, target: HitscanResult, creature: Creature) -> ActorDamage:
    gun, damage = bullet.shooter.gun, bullet.damage_at(target.distance)
    hit = ActorDamage(creature, bullet.shooter, damage, target.position, bullet.way, target.zone)
    hit.weapon, hit.cause = gun.kind if gun else "", "bullet"
    hit.penetration = bullet.kind.penetration * bullet.energy
    return hit
