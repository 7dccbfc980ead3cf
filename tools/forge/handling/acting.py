"""Turns an act into a clip for the arms and the weapon's parts.

Clips are in the eye's space. Their root bone, `hips`, is the weapon's frame, and both arms hang from it.
Carrying and aiming move that bone alone, so no blend of them can pull a hand off its grip.
"""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.transform import Rotation

from forge.handling.acts import EYE, Act, Bearing, Hold, Move, split
from forge.handling.grasping import Hand, finger_turns
from forge.motion.keys import sparse_tracks
from forge.motion.puppet import SKELETON, Puppet
from forge.people.skeleton import FINGERS, INDEX, REST
from mozu.anim.kinematics import ROTATION, SCALE
from mozu.anim.mixer import smoothstep
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64
from mozu.formats.model import Clip, Track
from mozu.geometry.quaternions import IDENTITY

FRAMES_PER_SECOND = 60

_OPEN_HAND = np.radians([(-12, -5, -5, 0, 0), *[(2, 4, 2, 0, 0)] * 4])
_FINGERS_LEAD_SECONDS = 0.04  # they let go before the hand leaves, and close after it arrives
_ELBOW_POLES = {"l": np.array([-0.55, -0.1, -1.0]), "r": np.array([1.0, -0.1, -0.7])}
_FINENESS = 4.0  # keys are kept as if the motion were this many times larger: it is seen from close by
_VANISHED = 1e-4  # a scale; nothing at all would leave no normals


def clip_of(act: Act, bearing: Bearing, weapon: Skeleton) -> Clip:
    times = np.linspace(0, act.seconds, round(act.seconds * FRAMES_PER_SECOND) + 1)
    stage = _Stage(act, bearing, weapon)
    arms = np.array(
        [stage.limbs(0.0)] * len(times) if act.is_rigid else [stage.limbs(time) for time in times]
    )
    for local, time in zip(arms, times, strict=True):
        place, turn = stage.frame(time)
        local[INDEX["hips"], :SCALE] = [*place, *turn.as_quat()]
        if act.nod:
            local[INDEX["head"], ROTATION:SCALE] = split(act.nod(time))[1].as_quat()
    tracks = [
        *sparse_tracks(SKELETON, times, arms, _FINENESS),
        *sparse_tracks(weapon, times, np.array([stage.parts(time) for time in times]), _FINENESS),
        *(_vanishing(part, *span, act.seconds) for part, span in act.hidden.items()),
    ]
    return Clip(act.name, act.seconds, tracks, list(act.events))


def _vanishing(part: str, start: float, end: float, seconds: float) -> Track:
    scales = {0.0: 1.0, start: _VANISHED} | ({end: 1.0} if end < seconds else {})
    values = np.outer(list(scales.values()), np.ones(3)).astype(np.float32)
    return Track(part, "scale", np.array(list(scales), np.float32), values, stepped=True)


class _Stage:
    """The local poses of one act at any time."""

    def __init__(self, act: Act, bearing: Bearing, weapon: Skeleton) -> None:
        self._act, self._bearing, self._weapon = act, bearing, weapon

    def frame(self, time: float) -> tuple[F64, Rotation]:
        return split(self._bearing.pose + self._act.sway(time))

    def parts(self, time: float) -> F64:
        local = self._weapon.local_rest.copy()
        for part, motion in self._act.parts.items():
            shift, turn = split(motion(time))
            local[self._weapon.index[part], :ROTATION] += shift
            local[self._weapon.index[part], ROTATION:SCALE] = turn.as_quat()
        return local

    def limbs(self, time: float) -> F64:
        bearing, puppet = self._bearing, Puppet()
        place, turn = self._frame_for_body(time)
        puppet.face("hips", IDENTITY, np.zeros(3))
        for bone in ("spine", "chest"):
            puppet.bend(bone, IDENTITY)
        for side, hold, shoulder in (
            ("l", bearing.left, bearing.left_shoulder),
            ("r", bearing.right, bearing.right_shoulder),
        ):
            hand = self._hand(hold, self._act.moves.get(side, ()), time)
            socket, pole = turn.inv().apply([shoulder - place, _ELBOW_POLES[side]])
            _pose_arm(puppet, side, socket, pole, hand)
        return puppet.local

    def _frame_for_body(self, time: float) -> tuple[F64, Rotation]:
        return split(self._bearing.pose) if self._act.is_rigid else self.frame(time)

    def _hand(self, resting: Hold, moves: Sequence[Move], time: float) -> Hand:
        hand, opening = self._placed(resting, time), 0.0
        for move in moves:
            span = move.end - move.start
            share = smoothstep((time - move.start) / span) if span else 1.0
            if share > 0:
                hand = _between(hand, self._placed(move.to, time), share, np.array(move.detour))
            if span:
                early = min(time - move.start, move.end - time) + _FINGERS_LEAD_SECONDS
                opening = max(
                    opening, move.opening * smoothstep(early / (0.3 * span + _FINGERS_LEAD_SECONDS))
                )
        return Hand(hand.wrist, hand.turn, hand.angles + (_OPEN_HAND - hand.angles) * opening)

    def _placed(self, hold: Hold, time: float) -> Hand:
        """In the weapon's space."""
        hand = hold.hand
        if hold.part == EYE:
            place, turn = self._frame_for_body(time)
            return Hand(turn.inv().apply(hand.wrist - place), turn.inv() * hand.turn, hand.angles)
        if hold.part not in self._act.parts:
            return hand
        shift, turn = split(self._act.parts[hold.part](time))
        pivot = self._weapon.rest[self._weapon.index[hold.part], :3, 3]
        return Hand(pivot + shift + turn.apply(hand.wrist - pivot), turn * hand.turn, hand.angles)


def _between(start: Hand, end: Hand, share: float, detour: F64) -> Hand:
    return Hand(
        start.wrist + (end.wrist - start.wrist) * share + detour * 4 * share * (1 - share),
        (end.turn * start.turn.inv()) ** share * start.turn,
        start.angles + (end.angles - start.angles) * share,
    )


def _pose_arm(puppet: Puppet, side: str, shoulder: F64, pole: F64, hand: Hand) -> None:
    upper_arm, forearm, wrist = (REST[f"{bone}_{side}"] for bone in ("upper_arm", "forearm", "hand"))
    length = np.linalg.norm(forearm - upper_arm) + np.linalg.norm(wrist - forearm)
    span = np.linalg.norm(hand.wrist - shoulder)
    # The shoulder follows a hand that is too far, and gives way to one that is too near.
    shoulder = hand.wrist + (shoulder - hand.wrist) * np.clip(span, 0.4 * length, 0.96 * length) / span
    puppet.face(f"shoulder_{side}", IDENTITY, shoulder - upper_arm + REST[f"shoulder_{side}"])
    puppet.reach(f"hand_{side}", hand.wrist, pole)
    puppet.turn_hand(side, tuple(hand.turn.as_quat()))
    for number, turns in enumerate(finger_turns(side, hand.angles), 1):
        rows = [INDEX[f"{finger}_{number}_{side}"] for finger in FINGERS]
        puppet.local[rows, ROTATION:SCALE] = turns.as_quat()
