"""A blast: whom it reaches, what it breaks, what it throws about and what else it sets off."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, Vec
from mozu.core.linalg import norm
from mozu.core.strictmath import square
from mozu.geometry.bvh import only_part
from mozu.geometry.capsules import capsule_overlap
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.entities import Entity
from mozu.sim.angles import ahead, angles_towards, direction, towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.definitions.weapons import Blast, Smoke
from mozu.sim.entities.lamps import blast_lamps
from mozu.sim.events import Explosion
from mozu.sim.physics.loose.blows import blast_loose
from mozu.sim.physics.objects import centre_of, is_explosive
from mozu.sim.physics.smoke import release_smoke
from mozu.sim.simulation import ActorDamage, EntityDamage, Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature, Noise
from mozu.sim.state.physics import PhysicsObject

BODY_POINTS = (0.93, 0.72, 0.5, 0.2)  # shares of its height: head, chest, hips, shins
LEAST_EXPOSURE = 0.4  # the share of a blast that is left as the last of those points goes behind cover
OWN_DAMAGE = 0.35  # the share that a blast does to its maker, who can thus live through a grenade jump
BACKBLAST_REACH, BACKBLAST_STRENGTH = 0.2, 0.4  # shares, outside a directional blast's cone
SYMPATHY_REACH = 4.5  # metres within which one explosive sets off another
SYMPATHY_DELAY = ticks(0.12)
LOFT = 0.6  # the upward part of the push on a physics object, so that it flies and does not only skid
SCORCH_REACH = 1.0  # metres
NOISE_REACH = 70.0
DUST = Smoke(radius=3.0, spreads=0.5, seconds=7.0, opacity=0.6, color=(0.42, 0.4, 0.37))  # that any leaves


@dataclass(frozen=True, slots=True)
class Shockwave:
    centre: Vec
    blast: Blast
    by: Creature | None
    heading: float
    weapon: str

    def strength_at(self, point: Vec) -> float:
        """From 1 at the centre to 0 at the radius."""
        reach, strength = self.blast.radius, 1.0
        if not is_in_cone(self.blast, self.centre, self.heading, point):
            reach, strength = reach * BACKBLAST_REACH, BACKBLAST_STRENGTH
        return strength * square(max(1.0 - math.dist(self.centre, point) / reach, 0.0))


def is_in_cone(blast: Blast, centre: Vec, heading: float, point: Vec) -> bool:
    is_overhead = math.dist(centre[:2], point[:2]) < RADIUS
    return is_overhead or abs(wrapped(angles_towards(centre, point)[0] - heading)) <= blast.cone / 2


def explode(
    sim: Simulation, centre: Vec, blast: Blast, by: Creature | None, heading: float = 0.0, weapon: str = ""
) -> None:
    """`heading` is the way that a directional blast faces."""
    wave = Shockwave(centre, blast, by, heading, weapon)
    depth, normal = capsule_overlap(
        sim.level.collision.bvh, centre, centre, SCORCH_REACH, int(CollisionMask.BULLETS)
    )
    way = direction(heading) if blast.cone < 360.0 else None
    name, id_ = (by.name, by.id) if by else (None, None)
    sim.emit(Explosion(centre, blast.radius, normal if depth else None, way, name, id_, weapon or None))
    sim.state.noises.append(Noise(by.number if by else -1, centre, NOISE_REACH, "explosion"))
    release_smoke(sim, centre, DUST)
    for number in _near(sim.state.bodies, wave, STANDING_HEIGHT):
        if sim.state.creatures[number].is_alive:
            _reach_creature(sim, wave, sim.state.creatures[number])
    for index, entity in enumerate(sim.level.entities):
        if entity.part and (index in sim.layout.tracks or _may_reach(wave, entity)):
            _reach_part(sim, wave, index)
    blast_loose(sim, by, centre, blast, wave.strength_at)
    blast_lamps(sim, by, centre, lambda place: blast.damage * wave.strength_at(place))
    for row in _near(sim.state.spheres, wave, 0.01):
        if not sim.state.spheres["is_inert"][row]:
            _blast_object(sim, wave, row, sim.state.physics_objects[row])


def _near(rows: NDArray[Any], wave: Shockwave, size: float) -> list[int]:
    distances = norm(rows["position"] - wave.centre, axis=1)
    return np.flatnonzero(distances <= wave.blast.radius + size).tolist()


def _may_reach(wave: Shockwave, entity: Entity) -> bool:
    """For a part that never moves."""
    low, high = entity.bounds or (wave.centre, wave.centre)
    return math.dist(wave.centre, list(map(min, map(max, wave.centre, low), high))) <= wave.blast.radius


def set_off(sim: Simulation, obj: PhysicsObject, by: Creature | None, delay: int = 0) -> None:
    """Whoever sets it off answers for it, unless it was about to go anyway."""
    due = sim.state.tick + delay
    if obj.state not in ("ticking", "tripped") or due < obj.due:
        obj.state, obj.due, obj.owner = "tripped", due, by.number if by else obj.owner


def visibility_points(sim: Simulation, creature: Creature) -> F64:
    """(points, 3)"""
    (x, y, z), height = sim.position(creature), float(sim.state.bodies["height"][creature.number])
    return np.array([(x, y, z + height * share) for share in BODY_POINTS])


def share_in_view(sim: Simulation, creature: Creature, point: Vec) -> float:
    """Of its visibility points, the share that see the point."""
    starts = visibility_points(sim, creature)
    hits = cast_rays(
        sim.level.collision.bvh, starts, np.tile(point, (len(starts), 1)), int(CollisionMask.SIGHT)
    )
    return float((hits.triangles < 0).mean())


def nearest_on_body(sim: Simulation, creature: Creature, point: Vec) -> Vec:
    """On its upright axis."""
    x, y, feet = sim.position(creature)
    return x, y, min(max(point[2], feet), feet + float(sim.state.bodies["height"][creature.number]))


def _reach_creature(sim: Simulation, wave: Shockwave, creature: Creature) -> None:
    strength = wave.strength_at(nearest_on_body(sim, creature, wave.centre))
    if strength == 0.0 or (seen := share_in_view(sim, creature, wave.centre)) == 0.0:
        return
    strength *= LEAST_EXPOSURE + (1.0 - LEAST_EXPOSURE) * seen
    body = sim.state.bodies[creature.number]
    middle = ahead(sim.position(creature), (0.0, 0.0, 1.0), float(body["height"]) / 2)
    way = towards(wave.centre, middle)
    body["velocity"] += np.multiply(way, wave.blast.push * strength)
    damage = wave.blast.damage * strength * (OWN_DAMAGE if creature is wave.by else 1.0)
    sim.actor_damage.append(
        ActorDamage(creature, wave.by, damage, middle, way, weapon=wave.weapon, cause="blast")
    )


def _reach_part(sim: Simulation, wave: Shockwave, entity: int) -> None:
    """The deepest overlap with a sphere as big as the blast is at the part's nearest point."""
    collision, part, centre = sim.level.collision, sim.level.entities[entity].part, wave.centre
    depth, way_out = capsule_overlap(only_part(collision.bvh, part), centre, centre, wave.blast.radius)
    nearest = ahead(centre, way_out, depth - wave.blast.radius)
    if depth == 0.0 or (strength := wave.strength_at(nearest)) == 0.0:
        return
    # A pane's nearest point may be hidden in its frame, so its middle counts as well.
    screens = (
        collision.trace(centre, point, CollisionMask.SIGHT)
        for point in (ahead(nearest, way_out, 0.01), sim.level.entities[entity].position)
    )
    if any(screen is None or screen.entity == entity for screen in screens):
        way = towards(centre, nearest)
        sim.entity_damage.append(
            EntityDamage(entity, wave.by, wave.blast.damage * strength, nearest, way, "blast")
        )


def _blast_object(sim: Simulation, wave: Shockwave, row: int, obj: PhysicsObject) -> None:
    place, sphere = centre_of(sim, row), sim.state.spheres[row]
    distance = math.dist(place, wave.centre)
    top = ahead(place, (0.0, 0.0, 1.0), float(sphere["radius"]) / 2)
    if distance > wave.blast.radius or sim.level.collision.trace(wave.centre, top, CollisionMask.SIGHT):
        return
    if distance <= SYMPATHY_REACH and is_explosive(sim, obj):
        set_off(sim, obj, wave.by, SYMPATHY_DELAY)
    elif obj.state not in ("waiting", "armed", "tripped"):  # those are pegged down
        way = ahead(towards(wave.centre, place), (0.0, 0.0, 1.0), LOFT)
        sphere["velocity"] += np.multiply(
            way, wave.blast.push * wave.strength_at(place) / math.hypot(1.0, LOFT)
        )
        sphere["is_asleep"], sphere["still_ticks"] = False, 0
