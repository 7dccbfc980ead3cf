"""Jumping, falling, landing and climbing."""

import math

import numpy as np

from forge.motion.controls import Controls, keyed, nudged
from forge.motion.solving import clip_of
from forge.motion.stances import READY
from forge.people.skeleton import SIDES
from mozu.anim.mixer import smoothstep
from mozu.formats.model import Clip

CLIMB_SPEED, _CLIMB_SECONDS = 0.8, 1.0

_DROPPING = READY.but(
    hips=(0, 0, 0.95),
    pelvis=(-14, -4, 0),
    back=(-4, -5, 0),
    head=(14, -10, 0),
    foot_l=(-0.14, 0.17, 0.07),
    sole_l=(0, -18),
    foot_r=(0.15, -0.12, 0.06),
    sole_r=(-22, -34),
    butt=(0.19, 0.13, 1.37),
    rifle=(26, -12, -10),
    shoulder_l=(14, 7),
    shoulder_r=(2, 8),
    elbow_l=(-0.9, 0, -0.6),
    elbow_r=(1, -0.3, -0.4),
)


def _jump() -> Clip:
    """From the push-off, through a tuck at the top, to the legs reaching for the ground."""
    motion = keyed(
        _DROPPING,
        back_by=0.67,
        hips={0: (0, 0, 0.93), 0.08: (0, 0, 1.0), 0.33: (0, -0.02, 0.96)},
        foot_l={0: (-0.13, 0.1, 0), 0.1: (-0.13, 0.14, 0.12), 0.32: (-0.13, 0.2, 0.4)},
        foot_r={0: (0.14, -0.14, 0), 0.1: (0.13, -0.24, 0), 0.38: (0.14, -0.24, 0.26)},
        sole_r={0: (-22, -15), 0.1: (-18, -62), 0.38: (-18, -66)},
        back={0.1: (-4, 2, 0), 0.36: (-4, -14, 0)},
        rifle={0.12: (22, -28, -8), 0.42: (28, -8, -10)},
    )
    return clip_of("jump", 0.67, motion)


def _fall() -> Clip:
    motion = nudged(
        _DROPPING,
        back_by=1.0,
        foot_l={0.3: (0, -0.1, 0.09), 0.7: (-0.02, 0.04, 0.03)},
        foot_r={0.35: (0.02, 0.12, 0.03), 0.75: (0, -0.05, 0.1)},
        back={0.4: (4, 2, 3), 0.8: (-2, -1, -2)},
        rifle={0.5: (6, 6, 0)},
    )
    return clip_of("fall", 1.0, motion)


def _land() -> Clip:
    """Additive. The knees take the weight, then the back, the rifle and the head in turn."""
    motion = nudged(
        READY,
        back_by=0.55,
        hips={0.05: (0, -0.015, -0.12), 0.13: (0, -0.045, -0.2), 0.36: (0, -0.01, -0.04)},
        pelvis={0.15: (0, -12, 0)},
        back={0.19: (0, -10, 0)},
        head={0.08: (0, 5, 0), 0.24: (0, 6, 0)},
        rifle={0.21: (0, -20, 0)},
    )
    return clip_of("land", 0.55, motion, additive=1)


def _on_rung(phase: float) -> tuple[float, float]:
    """How high a hand or foot is against the rising body, and how far it has come off the ladder."""
    holding, phase = 0.6, phase % 1
    moving = max(phase - holding, 0) / (1 - holding)
    return CLIMB_SPEED * _CLIMB_SECONDS * (holding / 2 - phase + smoothstep(moving)), math.sin(
        math.pi * moving
    )


def _climbing(seconds: float) -> Controls:
    """The rifle is slung, and each hand goes up with the opposite foot."""
    phase = seconds / _CLIMB_SECONDS
    sway = math.sin(2 * math.pi * phase)
    limbs: dict[str, object] = {}
    for side, sign in SIDES.items():
        foot_phase = phase + (0.5 if side == "r" else 0.0)
        (foot_up, foot_off), (hand_up, hand_off) = _on_rung(foot_phase), _on_rung(foot_phase + 0.56)
        limbs |= {
            f"foot_{side}": (0.13 * sign, 0.2 - 0.12 * foot_off, 0.3 + foot_up),
            f"sole_{side}": (-8 * sign, -8 - 18 * foot_off),
            f"knee_{side}": 22,
            f"hand_{side}": np.array([0.2 * sign + 0.025 * sway, 0.3 - 0.07 * hand_off, 1.57 + hand_up]),
            f"wrist_{side}": (70, 10),
            f"shoulder_{side}": (8, 9 + 36 * hand_up),
            f"elbow_{side}": (0.7 * sign, 0, -1),
            f"fist_{side}": 1.1 - hand_off,
            f"free_{side}": 1,
        }
    body = Controls(hips=(-0.025 * sway, -0.06, 0.96), pelvis=(0, -5, -5 * sway), back=(0, 0, 6.5 * sway))
    return body.but(head=(6 * sway, 24, 0), slung=1, index_r=0, **limbs)


def leaping_clips() -> list[Clip]:
    rungs = {0.0: "footstep", _CLIMB_SECONDS / 2: "footstep"}
    climb = clip_of("climb", _CLIMB_SECONDS, _climbing, rungs, rise=CLIMB_SPEED, hand_free=1)
    return [_jump(), _fall(), _land(), climb]
