"""What bullets, blows and blasts meet of loose things, and how they push them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.linalg import norm
from mozu.geometry.quaternions import inverse, rotate
from mozu.geometry.raycast import all_ray_hits, cast_rays
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, towards
from mozu.sim.definitions.weapons import Blast
from mozu.sim.physics.loose.disturbances import loose_along, push_loose
from mozu.sim.physics.loose.things import pose_of
from mozu.sim.rng import hashed_random
from mozu.sim.simulation import EntityDamage, Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import NOBODY

_NOWHERE: Vec = (0.0, 0.0, 0.0)
_IMPULSES = {"bullet": 0.3, "strike": 1.2}  # kg m/s for each point of damage
_MOST_FROM_HITS = 5.0  # m/s along them, however many pellets there are
_HOP = 0.25  # the upward part of a hit's push, so that a tin jumps and does not only skid
_LOFT = 0.7  # and of a blast's
_SAIL = 0.02  # m² for each kg, of a thing that a blast throws as fast as it throws a man
_MOST_SAIL = 1.2  # times that speed, which a thing nears as it gets lighter
_OFF_CENTRE = 0.3  # of its least half size, so that it tumbles


class Piercing(NamedTuple):
    """Where a line passes through a prop's model."""

    entity: int
    distance: float
    normal: Vec
    material: str
    thickness: float  # metres of its material, were that spread evenly through its shape


def props_along(sim: Simulation, start: Vec, way: Vec, reach: float) -> list[Piercing]:
    """Nearest first, along a unit direction. Barrels are not among them: the collision world has those."""
    if len(sim.state.loose) == len(sim.loose.barrels):
        return []
    (x, y, z), (way_x, way_y, way_z), found = map(float, start), map(float, way), []
    for row in loose_along(sim.state.loose, (x, y, z), (way_x, way_y, way_z), float(reach)).tolist():
        if not (form := sim.loose.forms[row]) or not form.figure:
            continue
        centre, turn = pose_of(sim, row)
        origin = ahead(
            form.figure.centre, rotate(inverse(turn), ahead(start, centre, -1.0)), 1.0 / form.scale
        )
        if met := all_ray_hits(form.figure.bvh, origin, rotate(inverse(turn), way), 1e9):
            first, density = met[0], sim.catalog.materials[form.material].density
            depth = max((met[-1].distance - first.distance) * form.scale, 0.005)
            normal = ahead(_NOWHERE, rotate(turn, first.normal), 1.0 if first.is_front else -1.0)
            thickness = depth * min(form.mass / density / form.volume, 1.0)
            number = int(sim.state.loose["entity"][row])
            found.append(Piercing(number, first.distance * form.scale, normal, form.material, thickness))
    return sorted((each for each in found if each.distance <= reach), key=lambda each: each.distance)


def push(sim: Simulation, row: int, impulse: Vec, point: Vec, by: Creature | None) -> None:
    if not sim.state.loose["is_gone"][row]:
        rows, who = np.array([row], np.int32), by.number if by else NOBODY
        push_loose(sim.state.loose, rows, np.array([impulse], float), np.array([point], float), who)


def push_struck(sim: Simulation, hit: EntityDamage) -> None:
    """A handler of the entities' hit chain."""
    if (row := sim.loose.rows.get(hit.entity)) is not None and hit.cause in _IMPULSES:
        (x, y, z), (way_x, way_y, way_z) = sim.state.loose["velocity"][row].tolist(), hit.direction
        to_gain = min(max(_MOST_FROM_HITS - (x * way_x + y * way_y + z * way_z), 0.0), _MOST_FROM_HITS)
        impulse = min(hit.damage * _IMPULSES[hit.cause], float(sim.state.loose["mass"][row]) * to_gain)
        way = ahead(hit.direction, UP, _HOP)
        push(sim, row, ahead(_NOWHERE, way, impulse), hit.position, hit.by)


def blast_loose(
    sim: Simulation,
    by: Creature | None,
    centre: Vec,
    blast: Blast,
    strength_at: Callable[[Vec], float],
) -> None:
    """The level shields them, but they do not shield one another."""
    loose, bvh = sim.state.loose, sim.level.collision.bvh
    is_near = norm(loose["position"] - centre, axis=1) < blast.radius + loose["half"].min(axis=1)
    if not len(rows := np.flatnonzero(is_near & ~loose["is_gone"]).astype(np.int32)):
        return
    roots = bvh.roots.copy()
    roots[sim.loose.own_parts] = -1
    places, sizes = loose["position"][rows], loose["half"][rows].min(axis=1)
    ends = np.concatenate([places, places + np.outer(0.9 * sizes, UP)])
    walls = cast_rays(
        bvh._replace(roots=roots), np.tile(centre, (len(ends), 1)), ends, int(CollisionMask.SIGHT)
    )
    is_seen = (walls.triangles < 0).reshape(2, -1).any(axis=0)
    thrown, impulses, points = [], [], []
    columns = (loose[name][rows[is_seen]].tolist() for name in ("entity", "position", "half", "mass"))
    for row, number, place, half, mass in zip(rows[is_seen].tolist(), *columns, strict=True):
        place, half = tuple(place), sorted(half)
        way = towards(centre, place)
        nearest = ahead(place, way, -min(half[0], math.dist(centre, place)))
        if (strength := strength_at(nearest)) == 0.0:
            continue
        sail = 1.0 / math.sqrt(_SAIL * mass / (4 * half[1] * half[2]) + 1.0 / (_MOST_SAIL * _MOST_SAIL))
        impulse = mass * blast.push * sail * math.sqrt(strength)
        chance = hashed_random(sim.state.seed, sim.state.tick, number, "blast")
        x, y, z = (
            (chance * digits % 1.0 * 2 - 1) * _OFF_CENTRE * half[0] for digits in (1, 1024, 1024 * 1024)
        )
        thrown.append(row)
        impulses.append(ahead(_NOWHERE, towards(_NOWHERE, ahead(way, UP, _LOFT)), impulse))
        points.append(ahead(place, (x, y, z), 1.0))
        if not loose["is_at_home"][row]:  # one that is has been reached as a part of the level
            sim.entity_damage.append(EntityDamage(number, by, blast.damage * strength, nearest, way, "blast"))
    if thrown:
        push_loose(
            loose,
            np.array(thrown, np.int32),
            np.array(impulses),
            np.array(points),
            by.number if by else NOBODY,
        )
