"""Weapons that are not rifles. A clip named HOLD_CLIP takes the place of CLIP for those who hold one."""

import math

from forge.motion.controls import Controls, keyed, nudged
from forge.motion.curves import Keys
from forge.motion.solving import clip_of
from forge.motion.stances import AIMING, READY, facing
from forge.motion.standing import breathing
from forge.people.skeleton import SIDES
from mozu.formats.model import Clip

_BY_THE_GRIP = (0.0, 0.0, 0.0)

_PISTOL = READY.but(
    anchor=_BY_THE_GRIP,
    butt=(-0.04, 0.38, 1.2),
    rifle=(4, -42, 0),
    support=(-0.028, 0.012, -0.012),
    clasp=(18, 14, 72),
    shoulder_l=(8, 0),
    shoulder_r=(14, 0),
    elbow_l=(-0.8, -0.3, -0.7),
)
_PISTOL_AIMING = facing(
    _PISTOL.but(
        butt=(-0.06, 0.55, 1.645), rifle=(0, 0, 0), shoulder_l=(12, 9), shoulder_r=(20, 10), neck=(0, -12, 0)
    ),
    chest=(-10, -12, 0),
    head=(0, -5, 4),
)

_LAUNCHER_AIMING = facing(
    AIMING.but(
        anchor=_BY_THE_GRIP,
        butt=(0.0, 0.36, 1.465),
        support=(0, 0.22, 0),
        neck=(0, -10, 0),
        shoulder_r=(0, 2),
    ),
    chest=(-33, -7, 0),
    head=(0, -4, 6),
).but(clasp=(15, 30, 70), elbow_r=(0.8, -0.2, -0.8))
_LAUNCHER = _LAUNCHER_AIMING.but(butt=(0.02, 0.34, 1.4), rifle=(0, -10, 0))

_BINOCULARS = _PISTOL.but(
    butt=(0.0, 0.33, 1.27), rifle=(0, -15, 0), support=(-0.1, 0.0, 0.0), clasp=(30, 20, 72)
)
_BINOCULARS_AIMING = facing(
    _BINOCULARS.but(
        butt=(0.04, 0.24, 1.635),
        rifle=(0, 0, 0),
        elbow_l=(-1, -0.1, -0.35),
        elbow_r=(1, -0.3, 0.1),
        index_r=0,
    ),
    chest=(0, -2, 0),
    head=(0, 0, 0),
)

_ONE_HANDED = READY.but(
    free_l=1,
    free_r=1,
    hand_l=(-0.28, 0.16, 0.97),
    hand_r=(0.28, 0.2, 1.0),
    elbow_l=(-0.4, -1, -0.2),
    elbow_r=(0.4, -1, -0.2),
    shoulder_l=(3, 0),
    fist_l=0.45,
    index_r=0,
)
_POISED = facing(
    _ONE_HANDED.but(
        hand_l=(-0.22, 0.32, 1.36),
        hand_r=(0.33, 0.2, 1.42),
        elbow_l=(-0.5, 0, -1),
        elbow_r=(0.6, 0.1, -1),
        shoulder_r=(0, 6),
    ),
    chest=(-33, -9, 0),
    head=(0, -4, 0),
)


def _held(name: str, pose: Controls) -> Clip:
    return clip_of(name, 2.4, breathing(lambda _: pose, 2.4, 0.5), upper_body=1)


def _arm_swing(name: str, hands: tuple[float, float], reach: float, rise: float) -> Clip:
    """Each arm goes with the opposite leg. `hands` is their mean y and z."""

    def swinging(seconds: float) -> Controls:
        arms: dict[str, tuple[float, ...]] = {}
        for side, sign in SIDES.items():
            ahead = sign * math.cos(2 * math.pi * seconds)
            height = hands[1] + rise * (ahead + 0.5 * ahead**2)
            arms[f"hand_{side}"] = (sign * (0.28 - 0.04 * ahead), hands[0] + reach * ahead, height)
            arms[f"shoulder_{side}"] = (7 * ahead, 0)
        return _ONE_HANDED.but(**arms)

    return clip_of(name, 1.0, swinging, stance=0.5, upper_body=1)


def _overarm(name: str, seconds: float, peak: float, events: dict[float, str], **hand: Keys) -> Clip:
    """The right arm is drawn back and comes over at `peak`, pulled by the hips and then the chest."""
    cocked, through, spent = peak - 0.16, peak + 0.1, peak + 0.26
    motion = keyed(
        _POISED,
        back_by=seconds,
        hips={
            cocked - 0.04: (0.04, -0.12, 0.915),
            peak + 0.04: (-0.04, 0.1, 0.885),
            spent: (-0.04, 0.08, 0.885),
        },
        pelvis={cocked - 0.05: (-48, 0, 0), peak: (-8, -12, 0), spent: (-2, -16, 0)},
        back={cocked: (-20, 12, 6), peak: (8, -6, -10), spent: (28, -22, -6)},
        head={cocked: (60, -4, 0), peak: (0, 14, 6), spent: (-22, 28, 0)},
        hand_r={cocked: (0.42, -0.14, 1.68), peak - 0.07: (0.36, 0.02, 1.8), peak: (0.22, 0.4, 1.72)}
        | {through: (0.08, 0.49, 1.36), spent: (0.02, 0.34, 1.1)},
        elbow_r={cocked: (0.6, 0.7, -0.5), peak: (0.35, 0.4, -0.9), spent: (0.3, -0.6, -0.8)},
        wrist_r={cocked: (-30, -20), peak: (-12, 0), through: (-8, 16)},
        shoulder_r={cocked: (-12, 18), peak: (14, 18), spent: (22, 0)},
        hand_l={cocked: (-0.48, 0.36, 1.46), through: (-0.33, 0.04, 1.12)},
        elbow_l={cocked: (-0.5, -0.3, -1), through: (-0.5, -1, -0.3)},
        **hand,
    )
    return clip_of(name, seconds, motion, events, upper_body=1, hand_free=1)


def _pistol_whip() -> Clip:
    motion = nudged(
        _PISTOL.but(hand_l=(-0.24, 0.3, 1.28)),
        back_by=1.0,
        free_l={0.15: 1, 0.75: 1},
        butt={0.22: (0.36, -0.2, 0.45), 0.39: (0.14, 0.14, 0.24), 0.55: (0.0, 0.06, 0.02)},
        rifle={0.22: (-20, 125, 10), 0.39: (10, 85, -20), 0.55: (40, 50, -30)},
        back={0.22: (-20, 12, 4), 0.39: (30, -6, -6), 0.55: (42, -12, -6)},
        head={0.22: (20, -8, 0), 0.39: (-28, 6, 0), 0.55: (-38, 12, 0)},
        hips={0.2: (0.02, -0.05, 0), 0.4: (-0.03, 0.13, -0.035), 0.6: (-0.03, 0.12, -0.03)},
    )
    return clip_of(
        "pistol_strike", 1.0, motion, {0.33: "strike_begins", 0.45: "strike_ends"}, upper_body=1, hand_free=1
    )


def _pistol_reload() -> Clip:
    """The gun comes up before the face, and a magazine from the belt is slapped into its grip."""
    under = (-0.02, -0.03, -0.17)
    motion = keyed(
        _PISTOL.but(hand_l=(-0.22, 0.14, 1.05)),
        back_by=1.6,
        butt={
            0.25: (0.03, 0.36, 1.38),
            0.95: (0.03, 0.35, 1.37),
            1.08: (0.03, 0.35, 1.39),
            1.25: (0.02, 0.37, 1.37),
        },
        rifle={0.25: (6, 28, 24), 0.95: (6, 30, 28), 1.08: (6, 36, 28), 1.25: (4, 20, 16)},
        free_l={0.1: 0, 0.42: 1, 0.6: 1, 0.9: 0},
        support={0.3: under, 0.9: under, 1.04: (-0.012, -0.015, -0.085), 1.14: (-0.015, -0.015, -0.09)},
        head={0.3: (22, -10, 0), 1.15: (20, -8, 2)},
        elbow_l={0.5: (-0.8, -0.8, -0.2)},
    )
    return clip_of(
        "pistol_reload", 1.6, motion, {0.3: "magazine_out", 1.04: "magazine_in"}, upper_body=1, hand_free=1
    )


def _launcher_reload() -> Clip:
    """The tube is drawn back along the hip, and a round from behind is pushed down its mouth."""
    motion = keyed(
        _LAUNCHER.but(hand_l=(-0.3, -0.08, 1.1)),
        back_by=3.0,
        butt={0.5: (0.2, 0.2, 1.1), 2.0: (0.2, 0.2, 1.1), 2.12: (0.2, 0.18, 1.085), 2.35: (0.2, 0.21, 1.11)},
        rifle={0.5: (16, 38, 0), 2.3: (16, 36, 0)},
        free_l={0.25: 0, 0.7: 1, 1.1: 1, 1.6: 0},
        support={1.6: (-0.03, 0.56, 0.08), 1.8: (0, 0.56, 0.09), 2.08: (0, 0.4, 0.09), 2.3: (0, 0.4, 0.09)},
        clasp={1.5: (0, 0, 20), 2.3: (0, 0, 20)},
        elbow_l={0.8: (-0.7, -0.8, 0), 1.5: (-0.8, 0, -0.7)},
        elbow_r={0.5: (0.5, -1, -0.2), 2.3: (0.5, -1, -0.2)},
        back={0.9: (18, -6, -5), 1.7: (4, -2, 0)},
        head={0.9: (30, -14, 0), 1.6: (28, -8, 0), 2.2: (28, -12, 0)},
    )
    return clip_of("launcher_reload", 3.0, motion, {2.08: "magazine_in"}, upper_body=1, hand_free=1)


def _place() -> Clip:
    """He drops into a squat, and sets it down at arm's length."""
    motion = nudged(
        _ONE_HANDED,
        back_by=1.2,
        hips={0.55: (0, -0.08, -0.4), 0.8: (0, -0.08, -0.42)},
        pelvis={0.55: (14, -30, 0), 0.8: (14, -32, 0)},
        back={0.6: (14, -34, 6), 0.82: (14, -36, 6)},
        head={0.6: (-24, 16, 0), 0.85: (-24, 22, 0)},
        hand_r={0.6: (-0.08, 0.3, 0.26), 0.78: (-0.08, 0.32, 0.24)},
        hand_l={0.6: (0.02, 0.1, 0.2), 0.85: (0.02, 0.1, 0.2)},
    )
    return clip_of("place", 1.2, motion, upper_body=1, hand_free=1)


def binoculars_clips() -> list[Clip]:
    return [_held("binoculars_carry", _BINOCULARS), _held("binoculars_aim", _BINOCULARS_AIMING)]


def hold_clips() -> list[Clip]:
    return [
        _held("pistol_carry", _PISTOL),
        _held("pistol_aim", _PISTOL_AIMING),
        _pistol_reload(),
        _pistol_whip(),
        _held("launcher_carry", _LAUNCHER),
        _held("launcher_aim", _LAUNCHER_AIMING),
        _launcher_reload(),
        _held("hand_carry", _ONE_HANDED),
        _held("hand_aim", _POISED),
        _place(),
        _arm_swing("hand_walk", (0.1, 0.95), reach=0.15, rise=0.035),
        _arm_swing("hand_run", (0.16, 1.1), reach=0.19, rise=0.11),
        _overarm(
            "hand_strike",
            1.0,
            0.36,
            {0.33: "strike_begins", 0.45: "strike_ends"},
            tipped={0.26: 20, 0.42: 70, 0.6: 60},
        ),
        _overarm("hand_throw", 1.6, 0.82, {0.82: "release"}, fist_r={0.78: 1, 0.87: -0.2, 1.2: 0.1}),
    ]
