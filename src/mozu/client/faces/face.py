"""One person's face from frame to frame: blinks, glances, the turn of the head, and changes of expression."""

import math
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mozu.anim.mixer import smoothstep
from mozu.anim.skeleton import Skeleton, rigid_matrix
from mozu.client.faces.lip_sync import SHAPES
from mozu.client.faces.rig import FULL_LOOK, FaceRig
from mozu.core.arrays import F32, F64
from mozu.geometry.quaternions import from_angles

MOST_HEAD_TURN = 9.0  # degrees; it is only drawn, so more would take the head out of its hit box

_EYES = np.array([0.0, 0.07, 0.047, 0.0])  # from the head's joint, at rest
_MOST_ASIDE, _MOST_UP = 28.0, 18.0  # degrees that the eyes turn
_OUT_OF_SIGHT = 75.0  # degrees from where the head faces
_BLINK_EVERY, _BLINK_SHUTS, _BLINK_OPENS = 3.4, 0.07, 0.15  # seconds
_GLANCE_EVERY = 0.9
_EYE_SECONDS, _HEAD_SECONDS, _MOOD_SECONDS, _WINCE_SECONDS = 0.025, 0.3, 0.14, 0.03
_SHUTTING_SECONDS = 0.5  # after death


class Mien(NamedTuple):
    """What a face is to show."""

    seed: int  # of his blinks and glances
    looks_at: F64 | None = None  # a point of the world
    turns_head: bool = False
    expression: str = "neutral"
    mouth: Sequence[float] = (0.0, 0.0, 0.0)  # of each of SHAPES
    dead_for: float | None = None  # seconds


class Face:
    def __init__(self, rig: FaceRig, skeleton: Skeleton) -> None:
        self.rig, self._skeleton = rig, skeleton
        self.pose: dict[str, float] = {}  # as it was last drawn
        self._head = skeleton.index["head"]
        self._below_head = np.flatnonzero(skeleton.below(["head"]))
        self._gaze, self._turn = np.zeros(2), np.zeros(2)  # headings and pitches, in degrees
        self._moods: dict[str, float] = {}
        self._voice = self._usual_voice = 0.0
        self._seed, self._time = 0, -math.inf

    def animate(self, mien: Mien, stand: F64, skin: F32, time: float) -> dict[str, float]:
        """Turns the head and any eye bones in `skin`, and gives the weights of the model's targets."""
        seconds, self._seed, self._time = max(time - self._time, 0.0), mien.seed, time
        if mien.dead_for is not None:
            shut = smoothstep(mien.dead_for / _SHUTTING_SECONDS)
            self.pose = {"blink": shut, "wince": 1.0 - shut, "aa": 0.25 * shut}
            return self.rig.weights(self.pose)
        wanted = self._angles_to(mien.looks_at, stand @ skin[self._head])
        turn = np.zeros(2) if wanted is None or not mien.turns_head else 0.45 * wanted
        turn *= min(MOST_HEAD_TURN / max(math.hypot(*turn), 1e-9), 1.0)
        self._turn += (turn - self._turn) * _eased(seconds, _HEAD_SECONDS)
        stress = self._stress(sum(mien.mouth), seconds)
        self._swing(skin, self._head, self._below_head, self._turn - (0.0, 2.5 * stress))

        glance = self._glance(time, is_idle=wanted is None)
        gaze = glance if wanted is None else glance + wanted - self._turn + (0.0, 2.5 * stress)
        most = np.array([_MOST_ASIDE, _MOST_UP])
        self._gaze += (np.clip(gaze, -most, most) - self._gaze) * _eased(seconds, _EYE_SECONDS)
        for eye in self.rig.eye_bones:
            self._swing(
                skin, eye, np.flatnonzero(self._skeleton.below([self._skeleton.names[eye]])), self._gaze
            )

        self._change_mood(mien.expression, seconds)
        blink, (left, up) = self._blink(time), (self._gaze / FULL_LOOK).tolist()
        self.pose = {**self._moods, **dict(zip(SHAPES, mien.mouth, strict=True)), "stress": stress}
        self.pose |= {"look_left": max(left, 0.0), "look_right": max(-left, 0.0), "blink": blink}
        # Lids follow the eyes up and down, so they would not meet.
        self.pose |= {"look_up": max(up, 0.0) * (1 - blink), "look_down": max(-up, 0.0) * (1 - blink)}
        return self.rig.weights(self.pose)

    def _angles_to(self, point: F64 | None, head: F64) -> F64 | None:
        """From where the head faces. None if it cannot see that far round."""
        if point is None:
            return None
        eyes = head @ (self._skeleton.rest[self._head, :, 3] + _EYES)
        x, y, z = ((point - eyes[:3]) @ head[:3, :3]).tolist()
        angles = np.degrees([math.atan2(-x, y), math.atan2(z, math.hypot(x, y))])
        return angles if np.abs(angles).max() < _OUT_OF_SIGHT else None

    def _swing(self, skin: F32, joint: int, moved: np.ndarray, angles: F64) -> None:
        """About a joint, and along the axes that the model has at rest."""
        pivot = self._skeleton.rest[joint, :3, 3]
        swing = rigid_matrix((0.0, 0.0, 0.0), from_angles(float(angles[0]), float(angles[1]), 0.0))
        swing[:3, 3] = pivot - swing[:3, :3] @ pivot
        skin[moved] = skin[moved] @ swing

    def _stress(self, voice: float, seconds: float) -> float:
        """How far the voice has just risen, which lifts the brows and nods the head."""
        self._voice += (voice - self._voice) * _eased(seconds, 0.12)
        self._usual_voice += (voice - self._usual_voice) * _eased(seconds, 0.6)
        return min(max(2.5 * (self._voice - self._usual_voice), 0.0), 1.0)

    def _change_mood(self, expression: str, seconds: float) -> None:
        share = _eased(seconds, _WINCE_SECONDS if expression == "wince" else _MOOD_SECONDS)
        moods = {name: amount * (1 - share) for name, amount in self._moods.items() if amount > 1e-3}
        if expression != "neutral":
            moods[expression] = moods.get(expression, 0.0) + share
        self._moods = moods

    def _blink(self, time: float) -> float:
        """Once in each span, at a moment of its own."""
        span, into = divmod(time + self._chance("phase", 0) * _BLINK_EVERY, _BLINK_EVERY)
        into -= self._chance("blink", span) * (_BLINK_EVERY - 0.5)
        return smoothstep(into / _BLINK_SHUTS) - smoothstep((into - _BLINK_SHUTS - 0.03) / _BLINK_OPENS)

    def _glance(self, time: float, is_idle: bool) -> F64:
        """Eyes never rest: they jump about the face that they look at, or further with nothing to look at."""
        span, into = divmod(time / _GLANCE_EVERY, 1.0)
        span -= into < 0.7 * self._chance("saccade", span)
        aside, up = (2 * self._chance(axis, span) - 1 for axis in ("aside", "up"))
        return np.array([13 * aside**3, 3 * up] if is_idle else [2.2 * aside, 1.2 * up])

    def _chance(self, purpose: str, span: float) -> float:
        """From 0 to 1, and the same whenever it is asked, so that a replay blinks alike."""
        return zlib.crc32(f"{self._seed} {purpose} {span}".encode()) ** 2 % 1009 / 1009


def _eased(seconds: float, time_constant: float) -> float:
    return 1.0 - math.exp(-seconds / time_constant)
