"""A beast's pose: its own clips, and a lunge, a flinch and a fall where it has no clips for them."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mozu.anim.constraints import FlinchBend
from mozu.anim.mixer import smoothstep
from mozu.anim.pose_batch import PoseBatch, pose_at
from mozu.anim.skeleton import rigid_matrix
from mozu.core.arrays import F64, Vec
from mozu.core.linalg import matmul
from mozu.core.strictmath import exp, sin, square
from mozu.geometry.quaternions import IDENTITY, Quat, about, from_angles, slerp
from mozu.geometry.rigid import Transform
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.clock import TICK
from mozu.sim.definitions.beasts import BeastModel
from mozu.sim.definitions.bones import Posed, joints_below
from mozu.sim.simulation import Simulation
from mozu.sim.state.beast import Beast
from mozu.sim.state.game import Creature
from mozu.sim.state.manipulators import LookAt

BITE_SECONDS = 0.6
TOPPLING, SAGGING = 0.45, 0.8  # seconds after its death by which it is down, and by which it is limp
_ORIGIN: Vec = (0.0, 0.0, 0.0)
_LUNGE, _REARING = 0.25, 24.0  # of its size; degrees
_ROLLS, _SAGS = range(70, 116, 5), range(0, 61, 4)  # the degrees that are tried


class Lying(NamedTuple):
    """How it lies on one side."""

    pose: F64  # in its own space, before it has rolled
    roll: float  # degrees
    sags: list[tuple[int, Quat]]  # of its limbs, once it has
    points: F64  # of its skin, likewise before


def beast_model(sim: Simulation, creature: Creature) -> BeastModel:
    assert creature.beast
    model = sim.catalog.beasts.model(sim.catalog.enemies[creature.classname], creature.beast.model)
    assert model  # or the game would not have been loaded
    return model


def pose_beast(sim: Simulation, creature: Creature) -> Posed:
    beast, model = creature.beast, beast_model(sim, creature)
    assert beast
    posed = Posed(model, matmul(model.fit, _clips_pose(model, beast)), model.neutral)
    if beast.side and beast.fall:
        _topple(posed, model, beast.side, beast.fall.seconds)
    elif creature.is_alive:
        _jolt(posed, model, creature, (sim.state.tick - beast.bit_at) * TICK / BITE_SECONDS)
    for manipulator in creature.manipulators:
        if isinstance(manipulator, LookAt) and model.head is not None and creature.is_alive:
            posed.turn(model.head, from_angles(*manipulator.turned, 0.0))
        manipulator.after_solve(posed)
    return posed


def _clips_pose(model: BeastModel, beast: Beast) -> F64:
    rows, drift = PoseBatch(model.rig).begin(), _ORIGIN
    beast.gait.fill(rows)
    beast.action.fill(rows)
    drifts = {gait.clip: gait.drift for gait in model.gaits}
    for playback in (*beast.gait.playbacks, *beast.action.playbacks):
        share = min(playback.seconds / (model.rig.clips[playback.clip].duration or 1.0), 1.0)
        own = ahead(_ORIGIN, drifts.get(playback.clip, _ORIGIN), share)
        drift = ahead(drift, ahead(own, drift, -1.0), smoothstep(playback.faded_in))
    pose = rows.solve()[0]
    pose[:, :3, 3] -= drift
    return pose


def _jolt(posed: Posed, model: BeastModel, creature: Creature, bitten: float) -> None:
    """`bitten` is the share of a bite that is over. It springs from its hind feet, and is rocked by a hit."""
    anim, motion = creature.anim, Transform()
    if bitten < 1.0 and "attack" not in model.clips:
        spring, hind = square(sin(math.pi * math.sqrt(bitten))), (0.0, 0.6 * float(model.bounds[0, 1]), 0.0)
        forward = ahead(hind, (0.0, 1.0, 0.0), min(_LUNGE * model.size, 0.5) * spring)
        motion = Transform(forward, from_angles(0.0, _REARING * spring, 0.0)) * Transform(hind).inverse
        if model.head is not None:
            posed.turn(model.head, from_angles(0.0, -spring * 40.0 * smoothstep(2.0 * bitten), 0.0))
    if (wound := anim.wound) and wound.seconds < FlinchBend.SECONDS:
        age = wound.seconds / 0.07
        knock = age * exp(1.0 - age) * (1.0 - wound.seconds / FlinchBend.SECONDS) * wound.degrees
        x, y, _ = direction(wound.heading - anim.heading)
        motion = (
            Transform((0.004 * knock * x, 0.004 * knock * y, 0.0), from_angles(0.0, 0.0, knock * x)) * motion
        )
    if motion != Transform():
        posed.matrices = matmul(rigid_matrix(motion.place, motion.turn), posed.matrices)


def _topple(posed: Posed, model: BeastModel, side: int, seconds: float) -> None:
    """It goes over ever faster, rocks once, and its limbs sink. Nothing of it goes under the floor."""
    lying, after = lying_of(model, side), max(seconds - TOPPLING, 0.0) / (SAGGING - TOPPLING)
    share = square(min(seconds / TOPPLING, 1.0)) + 0.1 * sin(math.pi * min(after, 1.0))
    posed.matrices = matmul(_rolled(lying.points, lying.roll * share), posed.matrices)
    for joint, sag in lying.sags:
        posed.turn(joint, slerp(IDENTITY, sag, smoothstep(after)))


def _rolled(points: F64, degrees: float) -> F64:
    """(4, 4): turns these about the way that they face, and keeps them on the floor and about their place."""
    turn = from_angles(0.0, 0.0, degrees)
    rolled = Transform(turn=turn).move_points(points)
    return rigid_matrix((-0.6 * float(rolled[:, 0].mean()), 0.0, -float(rolled[:, 2].min())), turn)


def last_moment(model: BeastModel) -> tuple[str, float] | None:
    """The clip and seconds whose pose one with no clip to die by is left in, which is in mid-stride."""
    clip = next((model.clips[role] for role in ("walk", "run", "idle") if role in model.clips), None)
    return (clip, 0.0) if clip else None


@lru_cache(32)
def lying_of(model: BeastModel, side: int) -> Lying:
    """It rests at the roll that has its weight lowest, and each limb hangs as far as the floor lets it."""
    moment = last_moment(model)
    pose = matmul(model.fit, pose_at(model.rig, *moment) if moment else model.standing)
    points = model.points(pose)

    def weight_at(degrees: float) -> float:
        heights = Transform(turn=from_angles(0.0, 0.0, degrees)).move_points(points)[:, 2]
        return float(heights.mean() - heights.min())

    roll = min((side * float(each) for each in _ROLLS), key=weight_at)
    rolled, sags = matmul(_rolled(points, roll), pose), []
    skin = model.points(rolled)
    for joint in _limb_roots(model):
        pivot = rolled[joint, :3, 3]
        limb = skin[np.isin(model.point_joints, joints_below(model.skeleton, joint))] - pivot
        x, y, _ = limb.mean(axis=0).tolist() if len(limb) else _ORIGIN
        if math.hypot(x, y) > 1e-6:
            turns = [about(towards(_ORIGIN, (-y, x, 0.0)), math.radians(each)) for each in _SAGS]
            are_clear = [
                Transform(turn=each).move_points(limb)[:, 2].min() + pivot[2] > -0.01 for each in turns
            ]
            sags.append((joint, turns[max([*are_clear, False].index(False) - 1, 0)]))
    return Lying(pose, roll, sags, points)


def _limb_roots(model: BeastModel) -> list[int]:
    """Its neck, its legs and its tail, where each leaves the trunk."""
    names, parents = model.skeleton.names, model.skeleton.parents.tolist()
    is_limb = [
        zone != "torso" or "tail" in name.lower() for name, zone in zip(names, model.zones, strict=True)
    ]
    return [
        joint
        for joint, parent in enumerate(parents)
        if is_limb[joint] and parent >= 0 and not is_limb[parent]
    ]
