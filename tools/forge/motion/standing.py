"""Standing and kneeling still, and looking round."""

import math

from forge.motion.controls import Controls, Motion, nudged
from forge.motion.solving import clip_of
from forge.motion.stances import AIMING, AT_EASE, KNEELING, KNEELING_AIMING, READY, footprints
from forge.motion.talking import talking_clips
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


def standing_clips() -> list[Clip]:
    return [
        _idle(),
        _watchful("ready", READY, wander=1.0),
        _watchful("aim", AIMING, wander=0.0),
        _watchful("crouch", KNEELING, wander=1.0),
        _watchful("crouch_aim", KNEELING_AIMING, wander=0.0),
        _look_round(),
        *talking_clips(),
    ]
