"""Closes a hand on a weapon: a rough grip is nudged until every finger touches and none sinks in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.optimize import OptimizeResult, least_squares
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation

from forge.motion.puppet import hand_turn
from forge.people.gloves import FINGER_RADII
from forge.people.skeleton import FINGER_POINTS, FINGERS, FIST, HAND_AXES, SIDES, curl_axis
from mozu.core.arrays import F64, Vec
from mozu.formats.transforms import unit

Gauge = Callable[[F64], F64]  # metres from (n, 3) points to whatever is held, negative inside

# A finger's angles: its three joints close, then it spreads towards the thumb's side, then it rolls.
_LEAST_DEG = np.array([(-35, -15, -20, -50, -40), *[(-25, -18, -10, -18, -6)] * 4])
_MOST_DEG = np.array([(50, 50, 65, 45, 40), *[(80, 85, 65, 22, 6)] * 4])
_ALONG_BONES = np.array([0.3, 0.65, 1.0])
_RADII = np.array([FINGER_RADII[finger] for finger in FINGERS])
_FINGER_BALL_RADII = _RADII[:, :3, None] + np.diff(_RADII)[..., None] * _ALONG_BONES
_PALM_BALLS = np.array([(a, t, 0.002) for a in (0.02, 0.045, 0.07, 0.09) for t in (-0.026, 0.0, 0.026)])
_PALM_BALL_RADIUS = 0.015
_SQUEEZE_METRES = 0.001  # a glove gives this much
_STARTS = [(0.015, 0.5), (0.03, 0.9)]  # metres off, and how far the fingers are opened

# What each fault costs, as a multiple of a metre's gap between a finger and the weapon.
_SINKING, _MISSING_A_MARK, _OVERLAPPING, _MOVING = 8.0, 4.0, 4.0, 0.7
_TURNING_HAND, _TURNING_JOINT = 0.15, 0.008  # a radian


@dataclass(frozen=True, slots=True)
class Grip:
    """Roughly how a hand holds a weapon, in the weapon's space."""

    side: str
    fist: Vec
    along: Vec  # from the wrist to the knuckles
    palmward: Vec
    curls_deg: Vec = (35, 45, 25)
    thumb_deg: Vec = (0, 10, 10)
    marks: Mapping[str, Vec] = field(default_factory=dict)  # where the middle of a finger's last bone goes
    loose: tuple[str, ...] = ()  # fingers that need not touch

    def mirrored(self, about_x: float) -> "Grip":
        """For the other hand, on the other side."""

        def across(vector: Vec, middle: float = 0.0) -> Vec:
            return 2 * middle - vector[0], vector[1], vector[2]

        return replace(
            self,
            side="l" if self.side == "r" else "r",
            fist=across(self.fist, about_x),
            along=across(self.along),
            palmward=across(self.palmward),
            marks={finger: across(mark, about_x) for finger, mark in self.marks.items()},
        )


@dataclass(frozen=True, slots=True)
class Hand:
    wrist: F64
    turn: Rotation
    angles: F64  # (fingers, 5) radians


def finger_turns(side: str, angles: F64) -> list[Rotation]:
    """The five fingers' first, second and third joints, each relative to its parent."""
    closing, spreading, rolling = _FINGER_AXES[side]
    first, second, third = (Rotation.from_rotvec(closing * angles[:, [joint]]) for joint in range(3))
    return [
        Rotation.from_rotvec(spreading * angles[:, [3]] + rolling * angles[:, [4]]) * first,
        second,
        third,
    ]


def _from_wrist(points: F64, side: str) -> F64:
    return points @ HAND_AXES * (SIDES[side], 1, 1)


def _finger_axes(side: str) -> tuple[F64, F64, F64]:
    closing = np.array([curl_axis(finger, side) for finger in FINGERS])
    bones = unit(
        _from_wrist(np.array([np.diff(FINGER_POINTS[finger], axis=0)[0] for finger in FINGERS]), side)
    )
    return closing, unit(np.cross(bones, closing)), bones * SIDES[side]


_FINGER_AXES = {side: _finger_axes(side) for side in SIDES}


def _finger_balls(side: str, hand: Hand) -> F64:
    """(fingers, bones, balls, 3): the centres of the balls that stand in for the fingers."""
    rest = _from_wrist(np.array([FINGER_POINTS[finger] for finger in FINGERS]), side)
    bones = np.diff(rest, axis=1)
    bones[:, 2] -= unit(bones[:, 2]) * _RADII[:, 3:]
    start, turn, balls = hand.wrist + hand.turn.apply(rest[:, 0]), hand.turn, []
    for index, joint in enumerate(finger_turns(side, hand.angles)):
        turn = turn * joint
        bone = turn.apply(bones[:, index])
        balls.append(start[:, None] + bone[:, None] * _ALONG_BONES[:, None])
        start = start + bone
    return np.stack(balls, 1)


def _palm_balls(side: str, hand: Hand) -> F64:
    return hand.wrist + hand.turn.apply(_from_wrist(_PALM_BALLS, side))


def _faults(grip: Grip, hand: Hand, clearance: Gauge) -> F64:
    balls = _finger_balls(grip.side, hand)
    gaps = clearance(balls.reshape(-1, 3)).reshape(balls.shape[:3]) - _FINGER_BALL_RADII + _SQUEEZE_METRES
    palm = clearance(_palm_balls(grip.side, hand)) - _PALM_BALL_RADIUS
    pressing = np.array([finger not in (*grip.loose, *grip.marks) for finger in FINGERS])
    misses = [balls[FINGERS.index(finger), 2, 1] - mark for finger, mark in grip.marks.items()]
    apart = np.linalg.norm(np.diff(balls[1:], axis=0), axis=-1) - 1.9 * _FINGER_BALL_RADII[2:]
    faults = [
        _SINKING * np.minimum(gaps, 0),
        _SINKING * np.minimum(palm, 0),
        0.5 * np.maximum(palm[3:], 0) * pressing.any(),
        np.maximum(gaps[pressing, :, 1], 0) * (0.4, 0.8, 1.0),
        _MISSING_A_MARK * np.array(misses),
        _OVERLAPPING * np.minimum(apart, 0),
        0.15 * np.maximum(apart[:, 1:], 0),  # fingers like to lie together
    ]
    return np.concatenate([fault.ravel() for fault in faults])


def beside(clearance: Gauge, side: str, other: Hand) -> Gauge:
    """The clearance from a weapon that already has a hand on it."""
    centres = np.concatenate([_finger_balls(side, other).reshape(-1, 3), _palm_balls(side, other)])
    radii = np.append(_FINGER_BALL_RADII, np.full(len(_PALM_BALLS), _PALM_BALL_RADIUS))
    return lambda points: np.minimum(clearance(points), (cdist(points, centres) - radii).min(1))


def unfitted(grip: Grip) -> Hand:
    turn = Rotation.from_quat(hand_turn(grip.side, grip.along, grip.palmward))
    angles = np.radians([(*grip.thumb_deg, 0, 0), *[(*grip.curls_deg, 0, 0)] * 4])
    return Hand(grip.fist - turn.apply(_from_wrist(FIST, grip.side)), turn, angles)


def grasp(grip: Grip, clearance: Gauge) -> Hand:
    rough, fist = unfitted(grip), _from_wrist(FIST, grip.side)
    curls = rough.angles.ravel()
    costs = np.array([_MOVING] * 3 + [_TURNING_HAND] * 3 + [_TURNING_JOINT] * len(curls))

    def nudged(by: F64) -> Hand:
        turned = Rotation.from_rotvec(by[3:6]) * rough.turn
        return Hand(grip.fist + by[:3] - turned.apply(fist), turned, (curls + by[6:]).reshape(-1, 5))

    least, most = (
        np.concatenate([np.full(6, free), np.radians(limit).ravel() - curls])
        for free, limit in ((-np.inf, _LEAST_DEG), (np.inf, _MOST_DEG))
    )

    def settled(start: F64, gauge: Gauge) -> OptimizeResult:
        return least_squares(
            lambda by: np.concatenate([_faults(grip, nudged(by), gauge), costs * by]),
            start,
            bounds=(least, most),
            x_scale=0.01 / costs,
            max_nfev=40,
        )

    # A finger that starts inside the weapon may leave by the wrong side, so there are several starts.
    on_marks = settled(np.zeros(len(costs)), _nothing_in_the_way).x
    open_hands = [
        np.concatenate([-away * unit(grip.palmward), np.zeros(3), -opened * curls.clip(0)])
        for away, opened in _STARTS
    ]
    tries = [settled(start, clearance) for start in (on_marks, *open_hands)]
    return nudged(min(tries, key=lambda result: result.cost).x)


def _nothing_in_the_way(points: F64) -> F64:
    return np.full(len(points), 0.02)
