"""Figures' poses, worked out from their state in one kernel call, for only those that are asked for."""

import math

import numpy as np

from mozu.anim.placing import placed
from mozu.anim.pose_batch import PoseRows
from mozu.core.arrays import F64
from mozu.core.strictmath import cos, sin
from mozu.geometry.quaternions import Quat
from mozu.sim.definitions.characters import Build, Cast
from mozu.sim.state.animation import Figure
from mozu.sim.state.game import Creature


def pose_by_build(cast: Cast, creatures: list[Creature]) -> list[tuple[Build, list[Creature], F64]]:
    """Those who share each skeleton, with their poses (creatures, joints, 4, 4) in their models' space."""
    batches: dict[Build, tuple[list[Creature], PoseRows]] = {}
    for creature in creatures:
        build = cast.person(creature.model).build
        own, rows = batches.get(build) or batches.setdefault(build, ([], PoseRows(build.rig)))
        own.append(creature)
        _fill(rows.begin(), cast, build, creature)
    return [(build, own, rows.solve()) for build, (own, rows) in batches.items()]


def pose_all(cast: Cast, creatures: list[Creature]) -> list[F64]:
    """For each, (joints, 4, 4) in its model's space. A mod's own skeleton costs a second call."""
    solved = {build: iter(poses) for build, _, poses in pose_by_build(cast, creatures)}
    return [next(solved[cast.person(creature.model).build]) for creature in creatures]


def turn_of(figure: Figure) -> Quat:
    """Of the model in the world."""
    if figure.corpse:
        return figure.corpse.turn
    half = math.radians(figure.heading) / 2
    return 0.0, 0.0, sin(half), cos(half)


def placement(figure: Figure) -> F64:
    """(4, 4): from the model's space to the world."""
    if figure.corpse:
        return placed(figure.place, figure.corpse.turn)
    sine, cosine = sin(math.radians(figure.heading)), cos(math.radians(figure.heading))
    x, y, z = figure.place
    return np.array(
        ((cosine, -sine, 0.0, x), (sine, cosine, 0.0, y), (0.0, 0.0, 1.0, z), (0.0, 0.0, 0.0, 1.0))
    )


def _fill(rows: PoseRows, cast: Cast, build: Build, creature: Creature) -> None:
    figure, is_performing = creature.figure, creature.figure.performance.playbacks
    if not is_performing or figure.performance.coverage < 1.0:
        _fill_clips(rows, build, figure)
        held = cast.held(creature.guns[creature.drawn].kind) if creature.guns else None
        for manipulator in creature.manipulators:
            manipulator.after_pose(rows, build, figure, held)
    if is_performing:
        figure.performance.fill(rows)


def _fill_clips(rows: PoseRows, build: Build, figure: Figure) -> None:
    figure.gait.fill(rows)
    if is_gesturing := figure.gesture.playbacks:
        figure.gesture.fill_additive(rows, build.pelvis)
    if figure.carry.playbacks:
        figure.carry.fill(rows, build.arms)
    if figure.aiming.playbacks:
        figure.aiming.fill(rows, build.upper_body)
    for jolt in figure.jolts:
        rows.overlay(jolt.clip, jolt.seconds, jolt.weight)
    if is_gesturing:
        figure.gesture.fill(rows, build.upper_body)
