"""Firing, throwing, striking and being hit."""

from forge.motion.controls import keyed, nudged
from forge.motion.solving import clip_of
from forge.motion.stances import AIMING, READY
from mozu.formats.model import Clip


def _fire() -> Clip:
    """Additive. The kick goes through the shoulder into the back, and reaches the head last."""
    motion = nudged(
        AIMING,
        back_by=0.3,
        butt={0.033: (0.014, -0.022, 0.002), 0.12: (0.003, -0.005, 0)},
        rifle={0.05: (-0.4, 2.6, 0.8), 0.15: (0, 0.3, 0), 0.21: (0, -0.3, 0)},
        shoulder_r={0.033: (-6, 1), 0.15: (-1, 0)},
        back={0.067: (-1.6, 1.8, 0.6), 0.2: (0, -0.2, 0)},
        head={0.033: (1, -1.6, 0), 0.1: (1.2, 0.8, 0)},
    )
    return clip_of("fire", 0.3, motion, additive=1)


def _flinch() -> Clip:
    """Additive. He hunches and ducks, and his aim is thrown."""
    motion = nudged(
        READY,
        back_by=0.6,
        hips={0.12: (0, -0.02, -0.05), 0.3: (0, -0.01, -0.025)},
        back={0.1: (-7, -9, 3), 0.28: (-2, -5, 1)},
        head={0.05: (0, 5, 0), 0.16: (12, -17, -6), 0.36: (4, -6, -2)},
        shoulder_l={0.08: (3, 12), 0.3: (0, 4)},
        shoulder_r={0.1: (3, 10), 0.3: (0, 3)},
        rifle={0.14: (1, -13, -8), 0.34: (0, -5, -2)},
    )
    return clip_of("flinch", 0.6, motion, additive=1)


def _throw() -> Clip:
    """The free hand takes a grenade from the vest and hurls it overarm: hips, then chest, then elbow."""
    motion = keyed(
        READY.but(hand_l=(-0.12, 0.26, 1.14)),
        back_by=1.6,
        free_l={0.2: 1, 1.2: 1},
        hand_l={
            0.25: (-0.14, 0.22, 1.17),
            0.42: (-0.3, 0.16, 1.45),
            0.62: (-0.43, -0.2, 1.62),
            0.72: (-0.4, -0.17, 1.69),
        }
        | {0.82: (-0.27, 0.25, 1.84), 0.92: (-0.12, 0.5, 1.48), 1.08: (-0.04, 0.36, 1.14)},
        elbow_l={
            0.3: (-0.8, -0.3, -0.6),
            0.62: (-0.8, 0.3, -0.6),
            0.78: (-0.9, 0.5, -0.2),
            0.95: (-0.9, 0, -0.5),
        },
        wrist_l={0.3: (0, 20), 0.7: (40, -35), 0.8: (50, -25), 0.92: (60, 40)},
        fist_l={0.76: 0.9, 0.85: -0.2, 1.15: 0.1},
        shoulder_l={0.62: (-14, 14), 0.82: (12, 22), 1.0: (24, 0)},
        hips={0.58: (0.03, -0.1, 0.915), 0.88: (-0.03, 0.06, 0.89), 1.15: (-0.02, 0.04, 0.9)},
        pelvis={0.55: (-8, 0, 0), 0.82: (-38, -10, 0), 1.1: (-38, -12, 0)},
        back={0.25: (12, -6, 0), 0.66: (44, 14, -4), 0.82: (16, -2, 10), 0.98: (-10, -22, 6)},
        head={0.25: (18, -18, 0), 0.66: (-34, 2, 0), 0.82: (18, 14, -6), 0.98: (42, 24, 4)},
        rifle={0.3: (14, -48, -6), 0.66: (42, -36, -6), 0.98: (-20, -58, -6)},
        butt={0.4: (0.24, 0.1, 1.33), 1.1: (0.25, 0.06, 1.33)},
    )
    return clip_of("throw", 1.6, motion, {0.82: "release"}, upper_body=1, hand_free=1)


def _strike() -> Clip:
    """A butt stroke: he coils, and the stock swings round with the whole body behind it."""
    motion = keyed(
        READY,
        back_by=1.0,
        hips={0.2: (0.03, -0.08, 0.9), 0.38: (-0.04, 0.1, 0.88), 0.55: (-0.04, 0.09, 0.885)},
        pelvis={0.18: (-42, -4, 0), 0.35: (-4, -12, 0), 0.55: (-2, -12, 0)},
        sole_r={0.22: (-48, 0), 0.38: (-48, -28), 0.6: (-48, -24)},
        back={0.22: (-12, 2, 4), 0.39: (30, -6, -6), 0.55: (34, -6, -5)},
        head={0.22: (46, 0, 0), 0.39: (-20, 8, 0), 0.55: (-28, 8, 0)},
        butt={
            0.22: (0.36, 0.1, 1.22),
            0.31: (0.38, 0.3, 1.32),
            0.39: (0.29, 0.44, 1.46),
            0.55: (0.26, 0.42, 1.46),
        }
        | {0.78: (0.27, 0.2, 1.36)},
        rifle={
            0.22: (8, 20, -20),
            0.31: (66, 10, -55),
            0.39: (130, -2, -80),
            0.55: (134, -4, -80),
            0.78: (52, -10, -35),
        },
        elbow_r={0.22: (0.7, -0.7, -0.4), 0.39: (1, -0.1, -0.1), 0.6: (1, -0.1, -0.2)},
        shoulder_r={0.22: (-10, 4), 0.39: (20, 10), 0.55: (18, 8)},
        shoulder_l={0.39: (-6, 2), 0.55: (-6, 2)},
        index_r={0.15: 0, 0.8: 0},
    )
    return clip_of("strike", 1.0, motion, {0.33: "strike_begins", 0.45: "strike_ends"}, upper_body=1)


def fighting_clips() -> list[Clip]:
    return [_fire(), _flinch(), _throw(), _strike()]
