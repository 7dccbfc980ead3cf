"""Climbing a ledge, and both men's parts in a takedown and in a drag."""

import math

import numpy as np

from forge.motion.controls import Controls, Motion, keyed
from forge.motion.curves import Curve
from forge.motion.placing import in_model, on_chest, placed_clip, placed_clips
from forge.motion.solving import solve
from forge.motion.stances import AT_EASE, READY, footprints
from mozu.formats.model import Clip
from mozu.sim.definitions.clip_names import LEDGES, QUARTERS
from mozu.sim.movement import takedowns
from mozu.sim.movement.dragging import LEASH
from mozu.sim.movement.ledges import ONWARD, STAND_OFF, climbed

_STRAP = 0.09  # a stooping man's weapon lies on his back
_READY = in_model(READY).but(strap=_STRAP)
_BARE = {"slung": 1, "strap": _STRAP, "free_l": 1, "free_r": 1, "index_r": 0}


def _ledge(name: str, top: float) -> Clip:
    """Hands on the edge, a heave until the arms are straight, the left foot up, and the right after it."""
    low, edge, end = (1.6 - top) / 1.2, STAND_OFF, STAND_OFF + ONWARD  # `low` is 1 for the lowest

    def above(metres: float, least: float) -> float:
        return max(top + metres, least)

    grip = {side: (x, edge + 0.1, top + 0.045) for side, x in (("l", -0.18), ("r", 0.19))}
    motion = keyed(
        _READY.but(hand_l=(-0.15, 0.3, 1.15), hand_r=(0.2, 0.2, 1.2)),
        slung={0.14: 1, 1.0: 1},
        free_l={0.08: 1},
        free_r={0.1: 1},
        index_r={0.1: 0},
        hips={
            0.16: (0, -0.04 - 0.08 * low, 0.85 - 0.12 * low),
            0.3: (0, 0.04 - 0.1 * low, above(-0.42, 0.84)),
        }
        | {0.44: (0.02, 0.12 - 0.1 * low, above(-0.04, 0.88)), 0.57: (0.05, 0.17, top + 0.24 + 0.25 * low)}
        | {
            0.7: (0.04, 0.26, top + 0.44 + 0.1 * low),
            0.85: (0, 0.48, top + 0.56),
            1.0: (0, end - 0.12, top + 0.58),
        },
        pelvis={0.16: (0, -6 - 44 * low, 0), 0.3: (0, -8 - 44 * low, 0), 0.44: (0, -24 - 26 * low, 0)}
        | {
            0.57: (8, -16 - 16 * low, 14),
            0.7: (6, -18 - 16 * low, 12),
            0.85: (-6, -30, 2),
            1.0: (-20, -20, 0),
        },
        back={0.16: (0, -4 - 26 * low, 0), 0.3: (0, -8 - 24 * low, 0), 0.44: (0, -20 - 14 * low, 0)}
        | {0.57: (-6, -40 - 4 * low, -8), 0.7: (-4, -56 + 12 * low, -8), 0.85: (2, -26, 0), 1.0: (0, -10, 0)},
        head={0.16: (0, 6 + 20 * low, 0), 0.3: (0, -16 + 36 * low, 0), 0.44: (0, -8 + 30 * low, 0)}
        | {0.57: (0, 6 + 14 * low, 2), 0.7: (0, 34, 4), 0.85: (4, 40, -2), 1.0: (18, 26, 0)},
        neck={0.3: (0, 4, 0)},
        hand_l={0.1: (-0.24, 0.26, above(0.1, 0.9)), 0.18: grip["l"], 0.56: grip["l"]}
        | {
            0.66: (-0.36, edge + 0.26, top + 0.3),
            0.82: (-0.3, end + 0.1, top + 0.45),
            1.0: (-0.2, end + 0.16, top + 0.55),
        },
        hand_r={0.12: (0.28, 0.24, above(0.1, 0.9)), 0.21: grip["r"], 0.68: grip["r"]}
        | {0.82: (0.3, end - 0.05, top + 0.35), 1.0: (0.24, end + 0.02, top + 0.55)},
        elbow_l={
            0.18: (-0.7, -0.2 - 0.6 * low, -0.8),
            0.34: (-0.5, -1, -0.2),
            0.5: (-0.6, -1, 0.2),
            1.0: (-0.7, -0.5, -0.5),
        },
        elbow_r={
            0.18: (0.7, -0.2 - 0.6 * low, -0.8),
            0.34: (0.5, -1, -0.2),
            0.5: (0.6, -1, 0.2),
            1.0: (0.7, -0.5, -0.5),
        },
        wrist_l={
            0.18: (60, 25 - 30 * low),
            0.34: (50, -10 - 30 * low),
            0.5: (50, -60),
            0.58: (50, -60),
            0.75: (20, 0),
        },
        wrist_r={
            0.2: (60, 25 - 30 * low),
            0.34: (50, -10 - 30 * low),
            0.5: (50, -60),
            0.7: (50, -60),
            0.85: (20, 0),
        },
        fist_l={0.12: -0.5, 0.22: -0.1, 0.56: -0.2, 0.9: 0.4},
        fist_r={0.14: -0.5, 0.24: -0.1, 0.68: -0.2, 0.9: 0.5},
        shoulder_l={0.18: (14, 16 - 14 * low), 0.44: (14, 6), 0.57: (20, -8), 1.0: (10, 0)},
        shoulder_r={0.18: (14, 16 - 14 * low), 0.44: (14, 6), 0.7: (26, -10), 1.0: (6, 0)},
        foot_l={0.14: (-0.14, 0.06, 0), 0.2: (-0.14, 0.06, 0), 0.34: (-0.18, 0.14, above(-1.0, 0.1))}
        | {0.48: (-0.3, 0.12, above(-0.55, 0.3)), 0.6: (-0.42, 0.2, top - 0.04 + 0.1 * low)}
        | {
            0.66: (-0.36, 0.4, top + 0.06),
            0.73: (-0.22, 0.56, top),
            0.9: (-0.22, 0.56, top),
            1.0: (-0.18, 0.66, top + 0.02),
        },
        sole_l={0.14: (6, 0), 0.3: (14, -30), 0.55: (40, -30), 0.73: (20, 0), 1.0: (8, -10)},
        knee_l={0.3: 30, 0.55: 45, 0.75: 22, 1.0: 10},
        foot_r={0.14: (0.14, -0.08, 0), 0.22: (0.14, -0.08, 0), 0.36: (0.14, -0.04, above(-1.15, 0))}
        | {0.52: (0.14, -0.14, above(-0.7, 0)), 0.7: (0.14, -0.1, top - 0.3), 0.84: (0.16, 0.16, top + 0.06)}
        | {0.97: (0.16, 0.5, top)},
        sole_r={0.14: (-10, 0), 0.3: (-8, -45), 0.84: (-12, -60), 1.0: (-20, -30)},
        knee_r={0.4: 8},
    )

    def origin(share: float) -> tuple[float, float, float]:
        return 0.0, end * climbed(share)[2], top * climbed(share)[1]

    return placed_clips({name: 0.0}, 1.0, motion, {0.18: "grips"}, origin, carries_view=1)[0]


def _seized() -> Motion:
    """Jerked back off his heels, he claws at the arm, kicks once, and goes limp to his knees."""
    return keyed(
        in_model(AT_EASE).but(hand_l=(-0.15, 0.3, 1.1)),
        hips={
            0.14: (0.02, 0, 0.95),
            0.3: (0, 0.13, 0.76),
            0.48: (0.04, 0.17, 0.69),
            0.64: (-0.03, 0.15, 0.66),
        }
        | {0.85: (0, 0.1, 0.6), 1.1: (0, 0.06, 0.53), 1.3: (0, 0.08, 0.5)},
        pelvis={
            0.14: (-4, 0, 0),
            0.3: (0, 14, 0),
            0.48: (10, 17, -4),
            0.64: (-8, 14, 4),
            0.85: (0, 10, 0),
            1.15: (0, -2, 0),
        },
        back={
            0.14: (0, 0, 0),
            0.28: (0, 18, 0),
            0.48: (-12, 16, 6),
            0.64: (10, 16, -5),
            0.85: (0, 12, 0),
            1.2: (0, -6, 0),
        },
        head={
            0.14: (0, 0, 0),
            0.26: (10, 14, 0),
            0.5: (22, 4, -6),
            0.7: (8, 2, 0),
            0.95: (4, -20, 12),
            1.2: (0, -28, 8),
        },
        free_l={0.16: 0, 0.3: 1},
        hand_l={
            0.34: (-0.14, 0.1, 1.16),
            0.48: (-0.1, 0.1, 1.12),
            0.58: (-0.2, 0.14, 1.18),
            0.7: (-0.13, 0.1, 1.04),
        }
        | {0.9: (-0.26, 0.16, 0.82), 1.15: (-0.28, 0.12, 0.55)},
        elbow_l={0.34: (-0.8, 0.7, -0.4), 0.7: (-0.8, 0.6, -0.5), 1.0: (-0.6, -0.6, -0.3)},
        fist_l={0.26: -0.6, 0.4: 0.6, 0.56: -0.4, 0.7: 0.5, 1.0: 0.1},
        wrist_l={0.36: (20, 35), 1.0: (0, 15)},
        butt={
            0.14: (0.22, 0.13, 1.35),
            0.32: (0.3, 0, 1.1),
            0.64: (0.3, 0.04, 0.98),
            1.1: (0.3, 0.02, 0.78),
        },
        rifle={
            0.14: (50, -34, -12),
            0.32: (-6, -20, 10),
            0.5: (10, -34, 0),
            0.66: (-14, -30, 10),
            1.1: (-6, -46, 0),
        },
        elbow_r={0.4: (0.7, -0.7, -0.3)},
        shoulder_l={0.3: (6, 18), 0.7: (6, 14), 1.1: (6, -4)},
        shoulder_r={0.3: (0, 14), 0.7: (0, 10), 1.1: (4, -4)},
        foot_l={
            0.2: (-0.14, 0.06, 0),
            0.36: (-0.16, 0.56, 0.14),
            0.48: (-0.17, 0.56, 0),
            0.7: (-0.17, 0.44, 0),
        }
        | {0.9: (-0.2, 0.02, 0.02), 1.15: (-0.22, -0.3, 0)},
        sole_l={0.2: (10, 0), 0.42: (14, 24), 0.7: (12, 0), 1.15: (8, -70)},
        foot_r={0.4: (0.13, -0.06, 0), 0.54: (0.18, 0.5, 0.1), 0.66: (0.18, 0.36, 0), 0.9: (0.2, -0.04, 0.02)}
        | {1.15: (0.22, -0.3, 0)},
        sole_r={0.35: (-19, -20), 0.6: (-16, 14), 0.75: (-14, 0), 1.15: (-8, -70)},
    )


def _takedown() -> Clip:
    """The right arm goes round the throat and the left hand onto the helmet. He sinks with the weight."""
    victim, grip = _seized(), Curve({0.06: 0, 0.24: 1, 1.0: 1, 1.24: 0})
    own = keyed(
        _READY.but(hand_l=(-0.2, 0.3, 1.2), hand_r=(0.2, 0.24, 1.2)),
        slung={0.12: 1},
        free_l={0.08: 1},
        free_r={0.1: 1},
        index_r={0.1: 0},
        hips={
            0.16: (0, -0.04, 0.94),
            0.34: (0, -0.1, 0.93),
            0.5: (-0.03, -0.11, 0.92),
            0.66: (0.02, -0.11, 0.91),
        }
        | {1.05: (0, -0.14, 0.85), 1.4: (0, -0.05, 0.91)},
        pelvis={0.16: (-4, -6, 0), 0.34: (8, -2, 0), 0.66: (4, -6, 0), 1.05: (0, -18, 0), 1.4: (-28, -9, 0)},
        back={
            0.16: (6, -4, 0),
            0.34: (8, -4, -3),
            0.5: (2, -6, 2),
            0.66: (12, -6, -4),
            1.05: (6, -10, 0),
            1.4: (6, -4, 0),
        },
        head={
            0.16: (0, -4, 0),
            0.34: (-14, -42, -4),
            0.5: (-8, -44, 4),
            0.66: (-16, -42, -4),
            1.05: (-6, -26, 0),
        }
        | {1.4: (22, -10, 0)},
        foot_l={
            0.08: (-0.2, 0.08, 0.06),
            0.2: (-0.3, 0.12, 0),
            1.2: (-0.3, 0.12, 0),
            1.4: (-0.16, 0.18, 0.01),
        },
        sole_l={0.2: (14, 0), 1.2: (14, 0), 1.4: (-6, 0)},
        foot_r={
            0.12: (0.19, -0.3, 0.05),
            0.3: (0.26, -0.34, 0),
            1.2: (0.26, -0.34, 0),
            1.4: (0.2, -0.24, 0.01),
        },
        hand_l={0.12: (-0.32, 0.36, 1.42), 1.1: (-0.3, 0.3, 1.0), 1.4: (-0.2, 0.22, 1.0)},
        hand_r={0.12: (0.34, 0.42, 1.45), 1.1: (0.34, 0.3, 1.0), 1.4: (0.22, 0.14, 1.0)},
        elbow_l={0.2: (-1, 0, -0.6), 1.4: (-0.6, -0.5, -0.6)},
        elbow_r={0.2: (1, 0.5, -0.1), 1.0: (1, 0.5, 0), 1.4: (0.6, -0.5, -0.6)},
        shoulder_l={0.24: (12, 6), 1.4: (8, 0)},
        shoulder_r={0.24: (28, 8), 1.0: (28, 2), 1.4: (4, 0)},
        wrist_l={0.24: (30, -10)},
        wrist_r={0.24: (10, 35), 1.0: (10, 35), 1.3: (10, 0)},
        fist_l={0.14: -0.6, 0.28: -0.1, 1.3: 0.3},
        fist_r={0.14: -0.5, 0.3: 0.7, 1.0: 0.7, 1.15: -0.2, 1.4: 0.5},
    )

    def motion(seconds: float) -> Controls:
        pose, held = own(seconds), solve(on_chest(victim(seconds)))
        holds = {
            "hand_l": held.carried("head", (-0.15, -0.07, 1.66)),
            "hand_r": held.carried("neck", (0.04, 0.13, 1.5)),
        }
        ahead, share = np.array([0.0, takedowns.CLINCH, 0.0]), grip(seconds)
        return pose.but(
            **{name: getattr(pose, name) * (1 - share) + (at + ahead) * share for name, at in holds.items()}
        )

    return placed_clip("takedown", takedowns.SECONDS, motion, {0.22: "seizes"}, carries_view=1)


# Stooped, with a fist in each of the straps at the dead man's shoulders.
_HAULING = Controls(
    hips=(0, -0.2, 0.68),
    pelvis=(0, -34, 0),
    back=(0, -20, 0),
    head=(0, 24, 0),
    foot_l=(-0.2, 0.0, 0),
    sole_l=(14, 0),
    foot_r=(0.2, -0.2, 0),
    sole_r=(-20, 0),
    hand_l=(-0.17, LEASH - 0.03, 0.6),
    hand_r=(0.17, LEASH - 0.03, 0.6),
    elbow_l=(-1, -0.5, 0),
    elbow_r=(1, -0.5, 0),
    shoulder_l=(20, 0),
    shoulder_r=(20, 0),
    wrist_l=(35, 10),
    wrist_r=(35, 10),
    fist_l=0.9,
    fist_r=0.9,
    **_BARE,
)

# On his back with his head towards +Y, hanging from those straps. His heels and knuckles trail.
_HAULED = Controls(
    hips=(0, -0.32, 0.14),
    pelvis=(180, 58, 0),
    back=(0, -22, 0),
    neck=(0, -8, 6),
    head=(14, -26, 14),
    foot_l=(0.15, -1.13, 0),
    foot_r=(-0.13, -1.11, 0),
    slack_l=1,
    slack_r=1,
    knee_l=24,
    knee_r=36,
    hand_l=(0.38, -0.26, 0.08),
    hand_r=(-0.4, -0.22, 0.08),
    elbow_l=(1, 0.5, -0.2),
    elbow_r=(-1, 0.5, -0.2),
    shoulder_l=(0, 18),
    shoulder_r=(0, 18),
    wrist_l=(10, 20),
    wrist_r=(10, 25),
    fist_l=0.2,
    fist_r=0.3,
    free_l=1,
    free_r=1,
    index_r=0,
)


def _dragged(metres: float) -> Controls:
    """A second of the clip is a metre of ground. Each of the dragger's steps tugs at him."""
    sway, tug = math.sin(2 * math.pi * metres), math.sin(4 * math.pi * metres)
    return _HAULED.plus(
        back=(4 * sway, 1.5 * tug, 2 * sway),
        head=(-6 * math.cos(2 * math.pi * metres), -3 * tug, 5 * sway),
        foot_l=(0.025 * sway, 0, 0),
        foot_r=(0.02 * sway, 0.01 * tug, 0),
        hand_l=(0.01 * sway, 0.03 * tug, 0),
        hand_r=(0.01 * sway, -0.03 * tug, 0),
    )


def _dropped() -> Motion:
    return keyed(
        _HAULED,
        pelvis={0.12: (180, 62, 0), 0.34: (180, 82, 0), 0.44: (180, 77, 0), 0.7: (180, 80, 0)},
        spin={0.3: 0, 0.8: 20},
        back={0.14: (0, -20, 0), 0.36: (0, 0, 0), 0.48: (4, -6, 0), 0.8: (12, 8, -5)},
        neck={0.3: (0, -8, 0), 0.5: (0, 16, -4), 0.9: (0, 20, -10)},
        head={0.3: (10, -24, 6), 0.48: (14, 38, 0), 0.6: (22, 28, -8), 0.9: (44, 40, -22)},
        hand_l={0.4: (0.46, -0.28, 0.05)},
        hand_r={0.4: (-0.4, -0.32, 0.05)},
        shoulder_l={0.4: (-4, 4)},
        shoulder_r={0.4: (-4, 4)},
    )


def maneuver_clips() -> list[Clip]:
    def quarters(clip: str) -> dict[str, float]:
        return {f"{clip}_{way}": heading for way, heading in QUARTERS.items()}

    def hauling(seconds: float) -> Controls:
        return _HAULING.plus(back=(0, math.sin(math.pi * seconds), 0))

    return [
        *(_ledge(name, top) for name, top in LEDGES.items()),
        _takedown(),
        placed_clip("seized", 1.3, _seized()),
        placed_clip("drag", 2.0, hauling, {}, **footprints(_HAULING)),
        placed_clip("drag_hold", 0.1, lambda _: _HAULING, upper_body=1, hand_free=1, carries_view=1),
        *placed_clips(quarters("dragged"), 1.0, _dragged),
        *placed_clips(quarters("dropped"), 0.9, _dropped(), {0.34: "body_falls"}),
    ]
