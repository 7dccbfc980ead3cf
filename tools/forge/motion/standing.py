"""Standing and kneeling still, looking round, and talking."""

import math

from forge.motion.controls import Controls, Motion, nudged
from forge.motion.curves import Keys
from forge.motion.solving import clip_of
from forge.motion.stances import AIMING, AT_EASE, KNEELING, KNEELING_AIMING, READY, footprints
from mozu.formats.model import Clip


def breathing(motion: Motion, breath_seconds: float, depth: float) -> Motion:
    def breathe(seconds: float) -> Controls:
        full, late = (depth * math.sin(2 * math.pi * (seconds / breath_seconds - lag)) for lag in (0, 0.1))
        return motion(seconds).plus(
            back=(0, 1.1 * full, 0),
            head=(0, -0.9 * late, 0),
            shoulder_l=(0, 1.3 * late),
            shoulder_r=(0, 1.1 * late),
        )

    return breathe


def _idle() -> Clip:
    """He shifts his weight to the other leg and back, and his attention wanders."""
    motion = nudged(
        AT_EASE,
        back_by=8.0,
        hips={2.4: (0.004, 0, 0), 3.7: (-0.06, 0.025, -0.004), 6.2: (-0.052, 0.02, 0), 7.5: (0.004, 0, 0)},
        pelvis={2.5: (0, 0, 0), 3.8: (4, 0, 5.5), 6.3: (3, 0, 5), 7.6: (0, 0, -0.3)},
        back={2.7: (1, 0, 0), 4.1: (-1, 0, -7.5), 6.4: (-3, 0, -6.5)},
        head={
            0.9: (1, 0, 0),
            1.4: (13, -1, 1),
            3.0: (15, -3, 1),
            3.6: (-7, 0, 2),
            6.6: (-11, 1, 1),
            7.3: (0, 0, 0),
        },
        rifle={2.8: (1, 1, 0), 4.3: (4, -2, 0), 6.5: (1, -1, 0)},
    )
    return clip_of("idle", 8.0, breathing(motion, 4.0, 1.0), {}, **footprints(AT_EASE))


def _watchful(name: str, pose: Controls, wander: float) -> Clip:
    motion = nudged(
        pose,
        back_by=4.8,
        hips={1.5: (-0.008, 0.008, -0.003), 3.4: (0.006, -0.004, 0.002)},
        back={1.3: (3 * wander, 0, 0), 3.3: (-3 * wander, 0, 0)},
        rifle={1.5: (4 * wander, wander, 0), 3.5: (-4 * wander, -wander, 0)},
        head={0.5: (0, 0, 0), 0.9: (11 * wander, 0, 0), 2.2: (9 * wander, 0, 0), 2.8: (-12 * wander, 0, 0)}
        | {3.9: (-9 * wander, 0, 0), 4.4: (0, 0, 0)},
    )
    return clip_of(name, 4.8, breathing(motion, 2.4, 0.4 + 0.6 * wander), {}, **footprints(pose))


def _look_round() -> Clip:
    """The eyes lead, the shoulders follow, and the rifle comes last."""
    motion = nudged(
        AT_EASE,
        back_by=4.6,
        head={0.45: (46, 2, -3), 0.9: (38, 3, -2), 1.6: (43, 0, -2), 2.3: (-48, 1, 3), 2.8: (-38, 4, 2)}
        | {3.5: (-44, 0, 2), 4.1: (3, -2, 0)},
        back={0.15: (0, 0, 0), 0.9: (20, 1, 0), 1.7: (22, 1, 0), 2.8: (-23, 1, 1), 3.6: (-25, 0, 1)},
        rifle={0.25: (0, 0, 0), 1.0: (17, 2, 0), 1.8: (20, 1, 0), 2.9: (-24, 4, 0), 3.7: (-26, 3, 0)},
    )
    return clip_of("look_round", 4.6, motion, upper_body=1)


def _gesture(name: str, seconds: float, **channels: Keys) -> list[Clip]:
    """The left hand leaves the rifle, whose muzzle sags without it. With no rifle, the right arm hangs."""
    held: dict[str, Keys] = {
        "rifle": {0.5: (-14, -14, 0), seconds - 0.5: (-12, -15, 0)},
        "elbow_l": {0.4: (0.6, 0.1, -0.5), seconds - 0.45: (0.6, 0.1, -0.5)},
        "fist_l": {0.3: -1.0, seconds - 0.4: -0.9},
    }
    armed = AT_EASE.but(hand_l=(-0.24, 0.28, 1.12))
    unarmed = armed.but(
        free_l=1, free_r=1, hand_r=(0.25, 0.07, 0.89), elbow_r=(0.3, -1, -0.2), fist_r=0.3, index_r=0
    )
    motions = {
        name: nudged(armed, back_by=seconds, free_l={0.35: 1, seconds - 0.45: 1}, **held | channels),
        f"hand_{name}": nudged(unarmed, back_by=seconds, **held | channels),
    }
    return [clip_of(title, seconds, motion, upper_body=1, hand_free=1) for title, motion in motions.items()]


def _talk() -> list[Clip]:
    return _gesture(
        "talk",
        3.2,
        hand_l={
            0.5: (0, 0.02, 0.12),
            0.75: (-0.03, 0.06, 0.02),
            1.1: (0.02, 0.01, 0.11),
            1.3: (-0.02, 0.07, 0.02),
        }
        | {1.8: (0.06, 0, 0.1), 2.25: (-0.17, 0, 0.06), 2.7: (-0.15, -0.01, 0.03)},
        wrist_l={
            0.55: (-35, 10),
            0.8: (-50, -18),
            1.15: (-35, 10),
            1.35: (-50, -18),
            1.85: (-15, 22),
            2.35: (-75, -22),
        },
        head={
            0.5: (2, 3, 0),
            0.8: (4, -6, -2),
            1.1: (2, 2, 0),
            1.35: (3, -6, 1),
            1.9: (-4, 1, 3),
            2.4: (7, 2, -6),
        },
        back={0.8: (-2, -2, 0), 1.4: (-3, -3, 0), 2.3: (5, 2, -1)},
    )


def _point() -> list[Clip]:
    return _gesture(
        "talk_point",
        2.2,
        hand_l={
            0.35: (0.02, -0.02, 0.3),
            0.62: (-0.15, 0.21, 0.37),
            0.8: (-0.14, 0.19, 0.34),
            1.5: (-0.14, 0.18, 0.33),
        },
        wrist_l={0.35: (20, -15), 0.65: (40, 4), 1.5: (40, 0)},
        fist_l={0.4: 0.5, 1.7: 0.5},
        index_l={0.4: 1, 1.7: 1},
        shoulder_l={0.6: (4, 9), 1.5: (3, 8)},
        head={0.35: (22, 3, 0), 1.0: (20, 2, 0), 1.3: (-14, -2, 2), 1.7: (-12, -4, 1)},
        back={0.3: (4, 1, 0), 0.65: (-3, -3, 0), 1.5: (-2, -2, 0)},
    )


def _shrug() -> list[Clip]:
    return _gesture(
        "talk_shrug",
        1.9,
        hand_l={0.6: (-0.17, -0.07, 0.12), 1.15: (-0.19, -0.07, 0.11)},
        wrist_l={0.65: (-85, -28), 1.2: (-85, -22)},
        shoulder_l={0.55: (-6, 19), 1.0: (-6, 17), 1.35: (0, -3)},
        shoulder_r={0.6: (0, 16), 1.05: (0, 15), 1.4: (0, -2)},
        butt={0.6: (0, 0, 0.04), 1.05: (0, 0, 0.035), 1.4: (0, 0, -0.005)},
        head={0.6: (-4, 4, 11), 0.9: (7, 3, 10), 1.15: (-7, 0, 7), 1.4: (4, -3, 2)},
    )


def standing_clips() -> list[Clip]:
    return [
        _idle(),
        _watchful("ready", READY, wander=1.0),
        _watchful("aim", AIMING, wander=0.0),
        _watchful("crouch", KNEELING, wander=1.0),
        _watchful("crouch_aim", KNEELING_AIMING, wander=0.0),
        _look_round(),
        *_talk(),
        *_point(),
        *_shrug(),
    ]
