"""The loose things' share of a tick: their motion, and the noise and harm that come of it."""

import math

import numpy as np

from mozu.core.arrays import I32, Vec
from mozu.level.volumes import water_levels
from mozu.sim.clock import TICK, ticks
from mozu.sim.entities.collision_parts import take_away
from mozu.sim.entities.targets import creature_of
from mozu.sim.events import Knock, Splash
from mozu.sim.hierarchy.passing import apart_from_loose_loads
from mozu.sim.movement.walking import OUT_OF_THE_WORLD
from mozu.sim.physics.loose.disturbances import near_water, rouse_loose
from mozu.sim.physics.loose.dynamics import step_loose
from mozu.sim.physics.loose.rows import Work, new_work
from mozu.sim.physics.loose.solver import LEAST_BOUNCE
from mozu.sim.physics.loose.things import pose_of, remove_loose, update_hulls, wake_objects
from mozu.sim.physics.rigid_spheres import part_poses
from mozu.sim.simulation import EntityDamage, Simulation
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Noise, entity_id
from mozu.sim.state.loose import CONTACT, DRY, MACHINERY

LOUDEST = 24.0  # metres within which a knock is heard
HARMLESS, HARM = 3.0, 5.0  # m/s of a knock; and the damage for each one more
_MOST_KNOCKS = 3  # that are told in a tick
_BETWEEN_KNOCKS = ticks(0.12)
_SETTLING, _SETTLING_SPEED = ticks(0.5), 2.5  # as a level begins, slower knocks than this are not heard
_LEAVING_HOME = 0.03  # metres
_SOUNDING = 4  # ticks between two looks for water
_SPLASHING = 1.0  # m/s


def move_loose(sim: Simulation) -> None:
    with apart_from_loose_loads(sim):
        _move_loose(sim)


def _move_loose(sim: Simulation) -> None:
    state, layout, collision = sim.state, sim.loose, sim.level.collision
    if not len(loose := state.loose):
        return
    if len(state.loose_poses) != len(collision.bvh.roots):
        known = state.loose_poses[: len(collision.bvh.roots)]
        state.loose_poses = np.concatenate([known, part_poses(collision.bvh)[len(known) :]])
    carried = sim.hierarchy.carried_parts
    ignored = np.append(layout.own_parts, carried) if len(carried) else layout.own_parts
    level = collision.bvh, ignored, state.loose_poses
    people = state.bodies, np.array([each.number for each in state.players], np.int32)
    if not rouse_loose(*level, *people, loose):
        return
    if layout.workshop.work is None or len(layout.workshop.work.awake) != len(loose):
        layout.workshop.work = new_work(len(loose))
    work, surfaces = layout.workshop.work, (collision.materials, collision.brush_of, layout.frictions)
    if state.tick % _SOUNDING == 0 and len(rows := near_water(loose, layout.waters)):
        _sound_the_water(sim, rows)
    kept, awake, has_strays, has_knocks = step_loose(
        *level,
        surfaces,
        *people,
        loose,
        state.loose_contacts,
        work,
        sim.level.bounds[0, 2] - OUT_OF_THE_WORLD,
    )
    # Far quicker than `copy`, which goes field by field.
    state.loose_contacts = np.frombuffer(bytearray(work.kept[:kept].tobytes()), CONTACT)
    moved = work.awake[:awake]
    if has_strays:
        _see_to_strays(sim, moved)
    if has_strays or True in layout.has_hull.take(moved).tolist():
        update_hulls(sim, moved)
    wake_objects(sim, moved)
    if has_knocks:
        _feel_knocks(sim, work, (work.knocks[:, 0] > LEAST_BOUNCE).nonzero()[0].astype(np.int32))


def _sound_the_water(sim: Simulation, rows: I32) -> None:
    loose = sim.state.loose
    points = np.tile(loose["position"][rows], (2, 1))
    points[: len(rows), 2] -= loose["half"][rows].max(axis=1) + np.abs(loose["velocity"][rows, 2]) * (
        _SOUNDING * TICK / 2
    )
    levels = water_levels(sim.level, points).reshape(2, -1).max(axis=0, initial=DRY)
    has_entered = (levels > DRY) & (loose["water"][rows] == DRY) & (loose["velocity"][rows, 2] < -_SPLASHING)
    loose["water"][rows] = levels
    for row in rows[has_entered][:_MOST_KNOCKS].tolist():
        (x, y, _), body = pose_of(sim, row)[0], loose[row]
        sim.emit(
            Splash((x, y, float(body["water"])), -float(body["velocity"][2]), is_body=body["mass"] > 2.0)
        )


def _see_to_strays(sim: Simulation, moved: I32) -> None:
    """Barrels that have left where they were put, and whatever has fallen out of the world."""
    loose = sim.state.loose
    for row in moved[loose["is_at_home"][moved]].tolist():
        if math.dist(loose["position"][row], sim.loose.start["position"][row]) > _LEAVING_HOME:
            loose["is_at_home"][row] = False
            take_away(sim, sim.level.entities[loose["entity"][row]].part)
    has_fallen = loose["position"][moved, 2] < sim.level.bounds[0, 2] - OUT_OF_THE_WORLD
    for number in loose["entity"][moved[has_fallen]].tolist():
        sim.state.entity_states[number] = EntityState("removed")
        remove_loose(sim, number)


def _feel_knocks(sim: Simulation, work: Work, rows: I32) -> None:
    loose, tick, speeds = sim.state.loose, sim.state.tick, work.knocks[rows, 0]
    for row in rows[loose["is_brittle"][rows] & (speeds > HARMLESS)].tolist():
        by, damage = int(loose["by"][row]), (float(work.knocks[row, 0]) - HARMLESS) * HARM
        number, who = int(loose["entity"][row]), creature_of(sim, by if by >= 0 else None)
        sim.entity_damage.append(
            EntityDamage(number, who, damage, pose_of(sim, row)[0], (0.0, 0.0, 1.0), "fall")
        )
    reaches = np.minimum(2.0 + 2.5 * speeds * np.sqrt(np.sqrt(loose["mass"][rows])), LOUDEST)
    reaches[(loose["quiet_until"][rows] > tick) | (speeds < _SETTLING_SPEED * (tick < _SETTLING))] = 0.0
    makers = {MACHINERY}  # which has a noise of its own
    for index in np.argsort(-reaches, kind="stable")[:_MOST_KNOCKS].tolist():
        if reaches[index] > 0.0:
            place, by = _announce(sim, work, int(rows[index])), int(loose["by"][rows[index]])
            if by not in makers:
                makers.add(by)
                sim.state.noises.append(Noise(by, place, float(reaches[index]), "knock"))


def _announce(sim: Simulation, work: Work, row: int) -> Vec:
    loose, forms, collision = sim.state.loose, sim.loose.forms, sim.level.collision
    (speed, against), number, place = (
        work.knocks[row].tolist(),
        int(loose["entity"][row]),
        pose_of(sim, row)[0],
    )
    form, other = forms[row], forms[~int(against)] if against < 0 else None
    assert form
    surface = other.material if other else collision.material_names[collision.materials[int(against)]]
    loose["quiet_until"][row], name = (
        sim.state.tick + _BETWEEN_KNOCKS,
        sim.level.entities[number].name or None,
    )
    sim.emit(Knock(place, form.material, surface, speed, form.mass, name, entity_id(number)))
    return place
