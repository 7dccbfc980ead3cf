"""Brings a world's copy of the level into line with where the state has its entities."""

from copy import copy
from dataclasses import replace

from mozu.core.arrays import F64
from mozu.geometry.quaternions import rotate
from mozu.geometry.refit import PartTree
from mozu.geometry.rigid import Transform
from mozu.level.fittings import bare_fitting
from mozu.level.props import scale_of
from mozu.sim.clock import ticks
from mozu.sim.hierarchy.props import rig_of
from mozu.sim.layout.moved import (
    MovedEntity,
    MovedTrack,
    PartShape,
    as_built,
    carried_kinds,
    home_of,
    is_away,
)
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import entity_id

_SETTLING = ticks(1.0)  # for which a thing stands before the navmesh is cut for it, which is dear


def displace(sim: Simulation, number: int, pose: Transform) -> None:
    """Puts one of the level's entities there. Brushes stay upright."""
    before = sim.level.entities[number]
    if before.bounds:
        pose = pose.levelled((0.0, 0.0, 0.0))
    if sim.state.entity_poses.get(number) != pose:
        sim.state.entity_poses[number] = pose
        show_pose(sim, number)
        if before.part and is_away(before) != is_away(sim.level.entities[number]):
            sim.state.nav_revision += 1
        if before.part and entity_id(number) not in sim.state.parents:
            sim.state.nav_revision += number not in sim.state.unsettled
            sim.state.unsettled[number] = sim.state.tick + _SETTLING


def show_pose(sim: Simulation, number: int) -> None:
    if sim.level.entities is sim.built_level.entities:
        sim.level.entities = list(sim.level.entities)
    built = as_built(sim.level.entities[number])
    entity = sim.level.entities[number] = MovedEntity(built, sim.state.entity_poses[number])
    if number in sim.layout.tracks:
        _move_track(sim, number, entity.motion)
    if entity.part:
        fit_part(sim, number)
    if entity.classname.startswith("light"):
        _move_lamp(sim, number, entity)


def _move_track(sim: Simulation, number: int, motion: Transform) -> None:
    if (built := sim.layout.built) is sim.layout:
        sim.layout = copy(built)
        sim.layout.tracks, sim.layout.reaches = dict(built.tracks), built.reaches.copy()
    track = sim.layout.tracks[number] = MovedTrack(built.tracks[number], motion)
    sim.layout.reaches[built.movers.index(number)] = track.reach()


def _move_lamp(sim: Simulation, number: int, entity: MovedEntity) -> None:
    level = sim.level
    for index, fitting in enumerate(level.fittings):
        if fitting.entity == number:
            level.lamps, level.fittings = list(level.lamps), list(level.fittings)
            way = rotate(entity.pose.turn, (0.0, 1.0, 0.0))
            level.lamps[fitting.lamp] = replace(
                level.lamps[fitting.lamp], position=entity.position, direction=way
            )
            level.fittings[index] = replace(fitting, boxes=bare_fitting(entity, number, fitting.lamp).boxes)


def fit_part(sim: Simulation, number: int) -> None:
    """A part's placement only shifts it and turns it about the upright. Any more moves its triangles."""
    entity, bvh = sim.level.entities[number], sim.level.collision.bvh
    if bvh.roots[entity.part] < 0:
        return
    if track := sim.layout.tracks.get(number):
        bvh.placements[entity.part] = track.placement(sim.state.entity_states[number].travel)
        return
    motion = entity.motion if isinstance(entity, MovedEntity) else Transform()
    level = motion if motion.is_level else motion.levelled(as_built(entity).position)
    bvh.placements[entity.part] = level.placement()
    tipping, playing = None if motion.is_level else level.inverse * motion, sim.state.prop_clips.get(number)
    held = (playing.clip, playing.solid_at) if playing and playing.solid_at is not None else None
    if (tipping or held or number in sim.hierarchy.shapes) and (shape := _shape_of(sim, number)).shown != (
        tipping,
        held,
    ):
        corners = _posed(sim, number, shape, *held) if held else shape.corners
        shape.tree.refit(sim.level.collision.bvh, tipping.move_points(corners) if tipping else corners)
        shape.shown = tipping, held


def _posed(sim: Simulation, number: int, shape: PartShape, clip: str, seconds: float) -> F64:
    """A model's triangles at one moment of a clip, where it was built and in the order of their slots."""
    if shape.posed is None or shape.posed[0] != (clip, seconds):
        entity, prop = as_built(sim.level.entities[number]), rig_of(sim, number)
        if prop is None:
            return shape.corners
        still = replace(sim.state.prop_clips[number], start=seconds, loops=False, is_paused=True)
        order = sim.level.collision.bvh.triangles[shape.tree.slots]
        corners = prop.triangles(prop.pose(still, 0))[order - order.min()] * scale_of(entity)
        shape.posed = (clip, seconds), home_of(entity).move_points(corners)
    return shape.posed[1]


def fit_kinds(sim: Simulation, number: int) -> None:
    """What is carried must not be in its carrier's way, so it stops less than it did."""
    carriers = sim.hierarchy.carriers.get(entity_id(number))
    if not (carriers or number in sim.hierarchy.shapes):
        return
    shape, collision = _shape_of(sim, number), sim.level.collision
    kinds, is_own = shape.kinds, collision.brush_parts == sim.level.entities[number].part
    collision.bvh.kinds[shape.tree.slots] = carried_kinds(kinds, carriers) if carriers else kinds
    collision.brush_stops[is_own] = 0 if carriers else sim.built_level.collision.brush_stops[is_own]


def _shape_of(sim: Simulation, number: int) -> PartShape:
    shapes, part = sim.hierarchy.shapes, sim.level.entities[number].part
    if not shapes:  # until now the triangles were shared with other worlds
        shared = sim.level.collision
        own = {name: getattr(shared.bvh, name).copy() for name in ("boxes", "children", "corners", "kinds")}
        sim.level.collision = replace(
            shared, bvh=shared.bvh._replace(**own), brush_stops=shared.brush_stops.copy()
        )
    bvh = sim.level.collision.bvh
    if number not in shapes:
        tree = PartTree(bvh, part)
        shapes[number] = PartShape(tree, bvh.corners[tree.slots].copy(), bvh.kinds[tree.slots].copy())
    elif shapes[number].tree.children is not bvh.children:
        shapes[number].tree = PartTree(bvh, part)
    return shapes[number]
