"""Reloads, and the clips in which the rifle's own parts keep time with the hands."""

import numpy as np

from forge.motion.controls import Motion, keyed
from forge.motion.curves import Curve
from forge.motion.keys import sparse_tracks
from forge.motion.solving import FRAMES_PER_SECOND, clip_of, solve
from forge.motion.stances import READY
from mozu.anim.kinematics import ROTATION, SCALE, TRANSLATION
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64
from mozu.formats.model import Clip, Joint
from mozu.formats.transforms import compose, decompose

MAGAZINE_OUT, MAGAZINE_IN, BOLT = 0.55, 1.65, 2.45  # seconds
TACTICAL_SECONDS, EMPTY_SECONDS = 2.3, 3.1

RIFLE_JOINTS = [
    Joint("body", -1),
    Joint("magazine", 0, (0.0, 0.182, 0.05)),
    Joint("bolt", 0, (0.04, 0.192, 0.092)),
    Joint("trigger", 0, (0.0, 0.066, 0.05)),
]
_RIFLE = Skeleton(RIFLE_JOINTS)
_BOLT_TRAVEL = 0.115
_GRASPED = 0.4  # seconds: from here until it is seated, the magazine goes with the hand

_ON_MAGAZINE, _ROUND_MAGAZINE = (-0.008, 0.18, -0.04), (15, 30, 70)
_ROCKED, _ROCKED_CLASP = (-0.008, 0.218, -0.033), (15, 54, 70)
_CHANGE: dict[str, dict] = {
    "support": {0.18: (-0.05, 0.26, 0.01), _GRASPED: _ON_MAGAZINE, 0.45: _ON_MAGAZINE, MAGAZINE_OUT: _ROCKED}
    | {0.68: (-0.04, 0.22, -0.14), 1.3: (-0.04, 0.23, -0.13), 1.48: _ROCKED, 1.55: _ROCKED}
    | {MAGAZINE_IN: _ON_MAGAZINE, 1.76: _ON_MAGAZINE},
    "clasp": {
        _GRASPED: _ROUND_MAGAZINE,
        0.45: _ROUND_MAGAZINE,
        MAGAZINE_OUT: _ROCKED_CLASP,
        1.55: _ROCKED_CLASP,
    }
    | {MAGAZINE_IN: _ROUND_MAGAZINE, 1.76: _ROUND_MAGAZINE},
    "free_l": {0.6: 0, 0.85: 1, 1.12: 1, 1.4: 0},
    "hand_l": {
        0.82: (-0.17, 0.22, 1.22),
        0.95: (-0.16, 0.19, 1.11),
        1.03: (-0.13, 0.2, 1.11),
        1.17: (-0.13, 0.23, 1.26),
    },
    "fist_l": {0.2: 0.0, _GRASPED: 0.7, 1.74: 0.7, 1.88: 0.0},
    "elbow_l": {0.5: (-0.7, -0.1, -0.8), 0.95: (-0.9, -0.6, -0.2), 1.5: (-0.7, -0.1, -0.8)},
    "shoulder_l": {0.5: (12, 0), 0.98: (-2, 6), 1.5: (12, 0)},
    "butt": {
        0.35: (0.2, 0.08, 1.27),
        1.55: (0.2, 0.08, 1.265),
        1.69: (0.2, 0.075, 1.28),
        1.85: (0.2, 0.08, 1.28),
    },
    "rifle": {
        0.38: (10, 16, 24),
        0.5: (10, 17, 25),
        0.62: (11, 11, 22),
        1.05: (6, 19, 28),
        1.55: (10, 15, 25),
    }
    | {1.69: (9, 22, 27), 1.85: (10, 15, 20)},
    "head": {0.35: (20, -14, 4), 0.7: (24, -18, 2), 1.0: (22, 2, 0), 1.4: (18, -16, 5), 1.75: (18, -13, 5)},
    "back": {0.5: (10, -4, 0), 1.0: (16, -7, -3), 1.6: (10, -3, 0)},
    "elbow_r": {0.4: (0.6, -0.5, -0.8), 1.8: (0.6, -0.5, -0.8)},
}
_OVER_THE_TOP = (-15, 0, 165)
_RACK: dict[str, dict] = {  # the rifle rolls over, and the hand comes across it to the charging handle
    "support": {1.96: (-0.08, 0.21, 0.1), 2.16: (0.035, 0.205, 0.125), 2.26: (0.035, 0.2, 0.12)}
    | {BOLT - 0.03: (0.035, 0.085, 0.12), 2.55: (-0.01, 0.08, 0.19), 2.74: (-0.09, 0.24, 0.1)},
    "clasp": {2.16: _OVER_THE_TOP, 2.55: _OVER_THE_TOP},
    "fist_l": {2.2: 0.8, BOLT - 0.03: 0.8, 2.52: -0.1, 2.8: 0.0},
    "rifle": {2.15: (16, 2, -42), 2.4: (15, 7, -46), 2.52: (16, -1, -40), 2.7: (15, -6, -26)},
    "butt": {2.15: (0.18, 0.11, 1.32), 2.4: (0.18, 0.1, 1.32), 2.52: (0.175, 0.115, 1.32)},
    "elbow_l": {2.2: (-1, 0, -0.3), 2.55: (-1, -0.2, -0.3)},
    "head": {2.3: (20, -12, 0)},
}


def reloads() -> dict[str, tuple[float, Motion]]:
    racking = {name: keys | _RACK.get(name, {}) for name, keys in _CHANGE.items()}
    return {
        "reload": (TACTICAL_SECONDS, keyed(READY, TACTICAL_SECONDS, **_CHANGE)),
        "reload_empty": (EMPTY_SECONDS, keyed(READY, EMPTY_SECONDS, **racking)),
    }


def _shell() -> Clip:
    """The gun is canted by 0.35 s. From there to 0.85 s is one shell, and can be played again and again."""
    port, canted = (-0.01, 0.12, 0.0), (12, 8, 34)
    motion = keyed(
        READY.but(hand_l=(-0.14, 0.22, 1.13)),
        back_by=1.15,
        free_l={0.3: 1, 0.37: 1, 0.58: 0, 0.7: 0, 0.85: 1},
        support={0.3: port, 0.58: port, 0.68: (-0.01, 0.18, 0.02), 0.85: port},
        clasp={0.3: (10, 10, 20), 0.85: (10, 10, 20)},
        rifle={0.35: canted, 0.6: canted, 0.7: (12, 11, 34), 0.85: canted},
        butt=dict.fromkeys((0.35, 0.85), _CHANGE["butt"][0.35]),
        head=dict.fromkeys((0.35, 0.85), _CHANGE["head"][0.35]),
    )
    return clip_of("reload_shell", 1.15, motion, upper_body=1, hand_free=1)


def reloading_clips() -> list[Clip]:
    return [_shell()] + [
        clip_of(
            name,
            seconds,
            motion,
            {MAGAZINE_OUT: "magazine_out", MAGAZINE_IN: "magazine_in"}
            | ({BOLT: "bolt"} if seconds > BOLT else {}),
            upper_body=1,
            hand_free=1,
        )
        for name, (seconds, motion) in reloads().items()
    ]


def _hand_on_rifle(motion: Motion, seconds: float) -> F64:
    puppet = solve(motion(seconds))
    rifle, hand = (compose(puppet.places[bone], puppet.turns[bone]) for bone in ("weapon", "hand_l"))
    return np.linalg.inv(rifle) @ hand


def _parts_clip(name: str, seconds: float, bolt_back: Curve, hands: Motion | None = None) -> Clip:
    times = np.linspace(0.0, seconds, round(seconds * FRAMES_PER_SECOND) + 1)
    frames = np.repeat(_RIFLE.local_rest[None], len(times), 0)
    frames[:, _RIFLE.index["bolt"], TRANSLATION + 1] -= [_BOLT_TRAVEL * bolt_back(time) for time in times]
    if hands is not None:
        magazine = _RIFLE.index["magazine"]
        in_hand = np.linalg.solve(_hand_on_rifle(hands, _GRASPED), _RIFLE.rest[magazine])
        for frame in np.flatnonzero((times > _GRASPED) & (times < MAGAZINE_IN)):
            place, turn, _ = decompose(_hand_on_rifle(hands, times[frame]) @ in_hand)
            frames[frame, magazine, TRANSLATION:ROTATION], frames[frame, magazine, ROTATION:SCALE] = (
                place,
                turn,
            )
    return Clip(name, seconds, sparse_tracks(_RIFLE, times, frames))


def rifle_part_clips() -> list[Clip]:
    racked = Curve({2.26: 0, BOLT - 0.03: 1, BOLT + 0.02: 0})
    cycled = _parts_clip("fire", 0.1, Curve({0: 0, 0.035: 1, 0.085: 0}))
    return [
        cycled,
        *(_parts_clip(name, seconds, racked, hands) for name, (seconds, hands) in reloads().items()),
    ]
