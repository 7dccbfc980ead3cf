"""Figures' poses, worked out from their state in one kernel call, for only those that are asked for."""

import math

import numpy as np

from mozu.anim.manipulators import Flinch
from mozu.anim.mixer import eased
from mozu.anim.placing import placed
from mozu.anim.posing import PoseRows
from mozu.core.arrays import F64
from mozu.geometry.quaternions import Quat, between, multiply
from mozu.sim.figures.cast import Build, Cast, Held
from mozu.sim.figures.figure import Figure
from mozu.sim.state import Creature

_UP = (0.0, 0.0, 1.0)
_LEVEL = 0.99999  # the upward part of the normal of a floor that is worth no tilt
_TOE_CLEARANCE = 0.02  # metres, for a step that its clip was not expecting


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
    return 0.0, 0.0, math.sin(half), math.cos(half)


def placement(figure: Figure) -> F64:
    """(4, 4): from the model's space to the world."""
    if figure.corpse:
        return placed(figure.place, figure.corpse.turn)
    sine, cosine = math.sin(math.radians(figure.heading)), math.cos(math.radians(figure.heading))
    x, y, z = figure.place
    return np.array(
        ((cosine, -sine, 0.0, x), (sine, cosine, 0.0, y), (0.0, 0.0, 1.0, z), (0.0, 0.0, 0.0, 1.0))
    )


def _fill(rows: PoseRows, cast: Cast, build: Build, creature: Creature) -> None:
    figure, is_performing = creature.figure, creature.figure.performance.playbacks
    if not is_performing or figure.performance.coverage < 1.0:
        _fill_clips(rows, build, figure)
        _fill_manipulators(rows, build, figure)
        if gun := creature.gun:
            _fill_hands(rows, build, figure, cast.held(gun.kind))
        _fill_feet(rows, build, figure)
    if is_performing:
        figure.performance.fill(rows)


def _fill_clips(rows: PoseRows, build: Build, figure: Figure) -> None:
    figure.gait.fill(rows)
    if is_gesturing := figure.gesture.playbacks:
        figure.gesture.fill_additive(rows, build.pelvis)
    figure.carry.fill(rows, build.arms)
    figure.aiming.fill(rows, build.upper_body)
    for jolt in figure.jolts:
        rows.overlay(jolt.clip, jolt.seconds, jolt.weight)
    if is_gesturing:
        figure.gesture.fill(rows, build.upper_body)


def _fill_manipulators(rows: PoseRows, build: Build, figure: Figure) -> None:
    build.lean.fill(rows, *figure.lean)
    heading, pitch = figure.aim
    build.aim_pitch.fill(rows, 0.0, pitch)
    build.aim_heading.fill(rows, heading, 0.0)
    wound = figure.wound
    if wound and wound.seconds < Flinch.SECONDS:
        flinch = build.flinches.get(wound.zone, build.flinches[None])
        flinch.fill(rows, wound.heading - figure.heading, wound.degrees, wound.seconds)


def _fill_hands(rows: PoseRows, build: Build, figure: Figure, held: Held) -> None:
    """The right hand keeps a longer or shorter stock at the shoulder, and the left goes to its grip."""
    holding = 1.0 - figure.gesture.noted(rows.rig, "hand_free")
    if figure.grounding < 1.0:  # on a ladder
        holding *= max(1.0 - figure.gait.noted(rows.rig, "hand_free"), figure.aiming.coverage)
    if any(held.shift):
        build.firing_hand.fill(rows, held.shift, holding)
    if held.support:
        build.support_hand.fill(rows, held.support, holding)


def _fill_feet(rows: PoseRows, build: Build, figure: Figure) -> None:
    facing = math.radians(figure.heading)
    sine, cosine = math.sin(facing), math.cos(facing)
    origin_x, origin_y, origin_z = figure.place
    for side, foot in enumerate(figure.feet):
        x, y = foot.x - origin_x, foot.y - origin_y
        air = clearance = 0.0
        if foot.swing < 1.0:
            from_floor = 0.5 - abs(foot.swing - 0.5)
            air, clearance = eased(from_floor / 0.25), _TOE_CLEARANCE * min(from_floor / 0.08, 1.0)
        place = x * cosine + y * sine, y * cosine - x * sine, foot.z - origin_z + clearance
        half = (math.radians(foot.heading) - facing) / 2
        turn = 0.0, 0.0, math.sin(half), math.cos(half)
        if foot.normal[2] < _LEVEL:
            nx, ny, nz = foot.normal
            turn = multiply(between(_UP, (nx * cosine + ny * sine, ny * cosine - nx * sine, nz)), turn)
        build.feet[side].fill(rows, place, turn, air, figure.grounding)
