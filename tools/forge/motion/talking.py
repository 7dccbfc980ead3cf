"""What people do with their hands and heads while they speak."""

from forge.motion.controls import nudged
from forge.motion.curves import Keys
from forge.motion.solving import clip_of
from forge.motion.stances import AT_EASE
from mozu.formats.model import Clip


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


def _thumb() -> list[Clip]:
    """Sato's: a shrug, and then a thumb over his shoulder at the truck."""
    return _gesture(
        "talk_thumb",
        2.9,
        hand_l={0.5: (-0.12, -0.04, 0.12), 0.8: (-0.12, -0.04, 0.13), 1.2: (-0.03, -0.07, 0.38)}
        | {
            1.42: (-0.04, -0.14, 0.42),
            1.62: (-0.03, -0.08, 0.39),
            1.84: (-0.04, -0.14, 0.42),
            2.2: (-0.03, -0.1, 0.38),
        },
        elbow_l={0.4: (0.6, 0.1, -0.5), 1.2: (0.3, 1.2, -0.6), 2.2: (0.3, 1.2, -0.6)},
        wrist_l={0.5: (-80, -25), 0.8: (-80, -22), 1.2: (-50, -12), 2.2: (-50, -12)},
        fist_l={0.3: -1.0, 0.8: -1.0, 1.15: 0.45, 2.4: 0.45},
        thumb_l={0.8: 0, 1.15: 1, 2.4: 1},
        shoulder_l={0.5: (-6, 17), 0.8: (-6, 15), 1.2: (-4, 3)},
        shoulder_r={0.5: (0, 15), 0.8: (0, 14), 1.2: (0, -1)},
        butt={0.5: (0, 0, 0.035), 0.8: (0, 0, 0.03), 1.2: (0, 0, 0)},
        head={0.55: (-3, 2, 8), 1.0: (0, 1, 4), 1.42: (9, 4, -7), 1.84: (7, 3, -6), 2.3: (0, -2, 0)},
    )


def _hush() -> list[Clip]:
    """The doctor's: a finger raised to just below his lips, so as not to hide them."""
    return _gesture(
        "talk_hush",
        2.4,
        hand_l={0.5: (0.15, -0.06, 0.22), 0.7: (0.155, -0.075, 0.24), 1.6: (0.15, -0.07, 0.23)},
        elbow_l={0.5: (0.2, 0.9, -0.6), 1.7: (0.2, 0.9, -0.6)},
        wrist_l={0.5: (0, -10), 1.6: (0, -12)},
        fist_l={0.35: 0.4, 1.9: 0.4},
        index_l={0.35: 1, 1.9: 1},
        back={0.7: (0, -4, 0), 1.6: (0, -4, 0)},
        head={0.6: (2, 1, 4), 1.6: (0, 2, 3)},
    )


def _bow() -> list[Clip]:
    """The doctor's thanks, with a hand on his heart."""
    return _gesture(
        "talk_bow",
        3.2,
        hand_l={0.7: (0.17, -0.11, 0.16), 2.6: (0.17, -0.11, 0.16)},
        elbow_l={0.6: (-0.3, 0.6, -0.2), 2.6: (-0.3, 0.6, -0.2)},
        wrist_l={0.7: (10, 12), 2.6: (10, 12)},
        back={1.2: (0, 0, 0), 1.9: (3, -13, 0), 2.4: (3, -12, 0)},
        head={0.7: (0, 2, 4), 1.3: (0, 1, 3), 2.0: (0, -13, 0), 2.4: (0, -12, 0)},
    )


def _rub() -> list[Clip]:
    """Mori's: he rubs the back of his neck."""
    nape = (0.11, -0.3, 0.41)
    return _gesture(
        "talk_rub",
        3.0,
        hand_l={
            0.4: (0.0, -0.07, 0.3),
            0.8: nape,
            1.15: (0.1, -0.28, 0.385),
            1.5: nape,
            1.85: (0.1, -0.28, 0.385),
        }
        | {2.2: nape, 2.6: (0.0, -0.07, 0.26)},
        elbow_l={
            0.4: (0.1, 1.0, -0.2),
            0.8: (-0.5, 1.1, -0.1),
            2.2: (-0.5, 1.1, -0.1),
            2.6: (0.1, 1.0, -0.2),
        },
        wrist_l={0.8: (0, 30), 2.2: (0, 30)},
        shoulder_l={0.8: (0, 10), 2.2: (0, 10)},
        head={0.9: (-5, -5, 7), 1.6: (-8, -3, 8), 2.3: (-3, -3, 4)},
    )


def _fist() -> list[Clip]:
    """Kessler's: an open hand that waits to be paid, and closes."""
    return _gesture(
        "talk_fist",
        3.4,
        hand_l={
            0.6: (0.02, 0.06, 0.2),
            1.3: (0.02, 0.07, 0.22),
            1.65: (0.05, 0.0, 0.33),
            1.85: (0.05, 0.01, 0.3),
        }
        | {2.8: (0.05, 0.01, 0.3)},
        elbow_l={0.5: (0.3, 0.6, -0.5), 2.9: (0.3, 0.6, -0.5)},
        wrist_l={0.6: (-85, -20), 1.3: (-85, -15), 1.7: (-60, 15), 2.8: (-60, 15)},
        fist_l={0.4: -1.0, 1.3: -0.9, 1.65: 0.55, 2.9: 0.55},
        back={1.3: (0, 2, 0), 1.85: (0, -3, 0), 2.8: (0, -3, 0)},
        head={0.7: (0, 5, -4), 1.3: (0, 6, -4), 1.9: (0, -5, 0), 2.8: (0, -5, 0)},
    )


def talking_clips() -> list[Clip]:
    return [clip for make in (_talk, _point, _shrug, _thumb, _hush, _bow, _rub, _fist) for clip in make()]
