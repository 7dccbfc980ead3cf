"""Turns an act, a few keyed curves for a weapon and two hands, into a clip for the arms and the weapon.

Clips are in the eye's space. Their root bone, `hips`, is the weapon's frame, and both arms hang from it:
so no blend of two clips can pull a hand off its grip.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.spatial.transform import Rotation

from forge.handling.grasping import Hand, finger_turns
from forge.motion.curves import Curve
from forge.motion.keys import sparse_tracks
from forge.motion.puppet import SKELETON, Puppet
from forge.people.skeleton import FINGERS, INDEX, REST, SIDES
from mozu.anim.chains import ROTATION, SCALE
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64, Vec
from mozu.formats.model import Clip, Joint, Track
from mozu.geometry.quaternions import IDENTITY, from_angles

FRAMES_PER_SECOND = 60
# A pose is x, y, z in metres, then heading, pitch and roll in degrees.
Pose = tuple[float, float, float, float, float, float]
Motion = Callable[[float], F64]  # values at a time
STILL: Pose = (0, 0, 0, 0, 0, 0)

_OPEN_HAND = np.radians([(-12, -5, -5, 0, 0), *[(2, 4, 2, 0, 0)] * 4])
_ELBOW_POLES = {"l": np.array([-0.55, -0.1, -1.0]), "r": np.array([1.0, -0.1, -0.7])}
_FINENESS = 4.0  # keys are kept as if the motion were this many times larger: it is seen from close by


@dataclass(frozen=True, slots=True)
class Hold:
    """A hand on one part of a weapon, which it follows."""

    hand: Hand
    part: str = "body"


@dataclass(frozen=True, slots=True)
class Reach:
    """What one hand does. Between two holds it travels from the one to the other."""

    holds: Mapping[float, Hold]
    detour: Motion = field(default_factory=lambda: Curve({0: (0, 0, 0)}))  # in the weapon's space
    opening: Motion = field(default_factory=lambda: Curve({0: 0}))  # of the fingers, from 0 to 1


@dataclass(frozen=True, slots=True)
class Act:
    name: str
    seconds: float
    sway: Motion  # the weapon's pose, added to its pose at the hip
    parts: Mapping[str, Motion] = field(default_factory=dict)  # poses of the weapon's joints, from rest
    reaches: Mapping[str, Reach] = field(default_factory=dict)  # by side; other hands keep their holds
    events: Sequence[tuple[float, str]] = ()
    notes: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Bearing:
    """How one weapon is carried at the hip."""

    joints: list[Joint]  # the weapon's
    pose: Pose
    holds: Mapping[str, Hold]  # by side
    shoulders: Mapping[str, Vec]  # wherever the arms look best: nobody sees what they are joined to


def _split(pose: F64 | Pose) -> tuple[F64, Rotation]:
    return np.array(pose[:3], float), Rotation.from_quat(from_angles(*map(float, pose[3:])))


def clip_of(act: Act, bearing: Bearing) -> Clip:
    times = np.linspace(0, act.seconds, round(act.seconds * FRAMES_PER_SECOND) + 1)
    weapon = Skeleton(bearing.joints)
    arms = np.array([_arms_at(act, bearing, weapon, time) for time in times])
    parts = np.array([_parts_at(act, weapon, time) for time in times])
    tracks: list[Track] = [
        *sparse_tracks(SKELETON, times, arms, _FINENESS),
        *sparse_tracks(weapon, times, parts, _FINENESS),
    ]
    return Clip(act.name, act.seconds, tracks, list(act.events), dict(act.notes))


def _parts_at(act: Act, weapon: Skeleton, time: float) -> F64:
    local = weapon.local_rest.copy()
    for part, motion in act.parts.items():
        shift, turn = _split(motion(time))
        local[weapon.index[part], :ROTATION] += shift
        local[weapon.index[part], ROTATION:SCALE] = turn.as_quat()
    return local


def _arms_at(act: Act, bearing: Bearing, weapon: Skeleton, time: float) -> F64:
    place, turn = _split(bearing.pose + act.sway(time))
    # Arms that only carry move with the weapon. Arms that work on it stay joined to the body.
    body_place, body_turn = (place, turn) if act.reaches else _split(bearing.pose)
    puppet = Puppet()
    puppet.face("hips", IDENTITY, np.zeros(3))
    for bone in ("spine", "chest"):
        puppet.bend(bone, IDENTITY)
    for side in SIDES:
        reach = act.reaches.get(side) or Reach({0: bearing.holds[side]})
        shoulder = body_turn.inv().apply(bearing.shoulders[side] - body_place)
        pole = body_turn.inv().apply(_ELBOW_POLES[side])
        _pose_arm(puppet, side, shoulder, pole, _hand_at(reach, act, weapon, time))
    puppet.local[INDEX["hips"], :SCALE] = [*place, *turn.as_quat()]
    return puppet.local


def _hand_at(reach: Reach, act: Act, weapon: Skeleton, time: float) -> Hand:
    times = sorted(reach.holds)
    shares = Curve(dict(zip(times, np.eye(len(times)), strict=True)))(time).clip(0)
    hands = [_following(reach.holds[key], act, weapon, time) for key in times]
    angles = np.average([hand.angles for hand in hands], 0, shares)
    return Hand(
        np.average([hand.wrist for hand in hands], 0, shares) + reach.detour(time),
        Rotation.concatenate([hand.turn for hand in hands]).mean(shares),
        angles + (_OPEN_HAND - angles) * reach.opening(time),
    )


def _following(hold: Hold, act: Act, weapon: Skeleton, time: float) -> Hand:
    if hold.part not in act.parts:
        return hold.hand
    shift, turn = _split(act.parts[hold.part](time))
    pivot = weapon.rest[weapon.index[hold.part], :3, 3]
    return Hand(pivot + shift + turn.apply(hold.hand.wrist - pivot), turn * hold.hand.turn, hold.hand.angles)


def _pose_arm(puppet: Puppet, side: str, shoulder: F64, pole: F64, hand: Hand) -> None:
    upper_arm, forearm, wrist = (REST[f"{bone}_{side}"] for bone in ("upper_arm", "forearm", "hand"))
    longest = 0.96 * (np.linalg.norm(forearm - upper_arm) + np.linalg.norm(wrist - forearm))
    span = np.linalg.norm(hand.wrist - shoulder)
    shoulder = hand.wrist + (shoulder - hand.wrist) * min(longest / span, 1.0)  # it follows a far hand
    puppet.face(f"shoulder_{side}", IDENTITY, shoulder - upper_arm + REST[f"shoulder_{side}"])
    puppet.reach(f"hand_{side}", hand.wrist, pole)
    puppet.turn_hand(side, tuple(hand.turn.as_quat()))
    for number, turns in enumerate(finger_turns(side, hand.angles), 1):
        rows = [INDEX[f"{finger}_{number}_{side}"] for finger in FINGERS]
        puppet.local[rows, ROTATION:SCALE] = turns.as_quat()
