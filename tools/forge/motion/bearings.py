"""How those go about who have no rifle to hold: with empty hands, or behind a shield."""

import math
from dataclasses import replace

import numpy as np

from forge.motion.controls import Controls, Motion, Numbers, keyed, nudged
from forge.motion.curves import Curve, Keys
from forge.motion.gaits import PATROL, RUN
from forge.motion.gestures import reaching
from forge.motion.puppet import turned
from forge.motion.solving import clip_of, solve
from forge.motion.stances import READY, facing, footprints
from forge.motion.standing import breathing
from forge.people.skeleton import SHIELD_GRIP, SHIELD_JOINT, SIDES
from mozu.formats.model import Clip, Track
from mozu.geometry.quaternions import from_angles, inverse, multiply

_EMPTY = facing(
    Controls(
        hips=(0.02, 0, 0.962), pelvis=(-2, 0, -2), foot_l=(-0.115, 0.025, 0), sole_l=(9, 0),
        foot_r=(0.11, -0.02, 0), sole_r=(-10, 0), free_l=1, free_r=1, hand_l=(-0.25, 0.05, 0.885),
        hand_r=(0.25, 0.045, 0.885), elbow_l=(-0.3, -1, 0), elbow_r=(0.3, -1, 0), wrist_l=(8, 6),
        wrist_r=(8, 6),
        shoulder_l=(0, -4), shoulder_r=(0, -4), fist_l=0.25, fist_r=0.3, index_r=0,
    ),
    chest=(0, 0, 1),
    head=(0, -2, 0),
)  # fmt: skip


def _idle() -> Clip:
    motion = nudged(
        _EMPTY,
        back_by=8.0,
        hips={2.2: (0.004, 0, 0), 3.4: (-0.05, 0.01, -0.002), 6.2: (-0.045, 0.01, 0), 7.4: (0.003, 0, 0)},
        pelvis={2.3: (0, 0, 0), 3.5: (4, 0, 4.5), 6.3: (3, 0, 4), 7.5: (0, 0, 0)},
        back={2.5: (1, 0, 0), 3.8: (0, 0, -6.5), 6.4: (-3, 0, -5.5)},
        head={1.0: (0, 0, 0), 1.5: (-18, -2, 0), 2.9: (-20, -4, 1), 3.6: (6, -8, 2), 5.2: (8, -9, 2),
              5.8: (22, 2, 0), 6.9: (18, 1, 0)},
        hand_l={3.8: (-0.01, 0.015, 0.004)},
        hand_r={4.2: (0.005, -0.02, 0)},
    )  # fmt: skip
    return clip_of("empty_carry", 8.0, breathing(motion, 4.0, 1.0), {}, **footprints(_EMPTY))


def _swinging(name: str, back: Numbers, middle: Numbers, front: Numbers, fist: float) -> Clip:
    """Each wrist goes through these places, the right one's, with the opposite leg."""
    path = Curve({-1: back, 0: middle, 1: front})

    def swing(seconds: float) -> Controls:
        arms: dict[str, Numbers] = {}
        for side, sign in SIDES.items():
            ahead = sign * math.cos(2 * math.pi * seconds)
            arms[f"hand_{side}"] = path(0.85 * ahead) * (sign, 1, 1)
            arms[f"shoulder_{side}"] = (6 * ahead, -3)
            arms[f"fist_{side}"] = fist
        return _EMPTY.but(**arms)

    return clip_of(name, 1.0, swing, stance=0.5, upper_body=1)


def _unarmed() -> list[Clip]:
    """The gaits are upright and square to the way; the arms are laid over them, and over any other."""
    stroll = replace(PATROL, carry=_EMPTY, blade=0, lean=3, pump=5, hips=0.935, track=0.075)
    jog = replace(RUN, carry=_EMPTY, blade=0, lean=11, pump=10, hips=0.915)
    return [
        _idle(),
        stroll.clip("empty_stroll"),
        jog.clip("empty_jog"),
        _swinging("empty_walk", (0.255, -0.15, 0.905), (0.25, 0.04, 0.89), (0.21, 0.25, 0.98), 0.3),
        _swinging("empty_run", (0.27, -0.08, 1.04), (0.25, 0.17, 1.06), (0.13, 0.3, 1.27), 0.75),
    ]


_PLATE = (-0.045, 0.47, 1.1, 0, 3, 0)  # its centre in the model's space, and its turn
_SHELTERED = facing(
    READY.but(
        anchor=(0, 0, 0), free_l=1, fist_l=1, wrist_l=(0, 0), elbow_l=(-1, 0.1, -0.8), shoulder_l=(10, 2),
        elbow_r=(0.6, -0.5, -0.8), shoulder_r=(10, 2), rifle=(-4, 34, 0), neck=(0, -8, 0),
    ),
    chest=(-18, -13, 0),
    head=(0, -2, 0),
)  # fmt: skip
_SHIELD_CARRY = reaching(_SHELTERED, butt=(0.325, 0.3, 1.26))
_SHIELD_AIM = reaching(
    _SHELTERED.but(rifle=(0, 0, -14), shoulder_r=(20, 8), elbow_r=(1, -0.2, -0.7), index_r=0.45),
    butt=(0.305, 0.55, 1.43),
)
_SHIELD_SAMPLES = 20  # a second


def _shielded(
    name: str, seconds: float, motion: Motion, plate: Keys, events: dict[float, str] | None = None
) -> Clip:
    """`plate` is how far the shield is from its place. The left fist stays on its handle."""
    path = Curve({0: np.zeros(6), seconds: np.zeros(6), **plate})
    times = np.linspace(0, seconds, round(seconds * _SHIELD_SAMPLES) + 1)
    places, turns, wrists = [], [], {}
    for time in times.tolist():
        place, angles = np.split(_PLATE + path(time), 2)
        puppet, turn = solve(motion(time)), from_angles(*angles.tolist())
        back = inverse(puppet.turns["chest"])
        places.append(turned(back, place - puppet.places["chest"]))
        turns.append(multiply(back, turn))
        wrists[time] = reaching(motion(time), hand_l=place + turned(turn, SHIELD_GRIP)).hand_l
    wrist = Curve(wrists)
    clip = clip_of(
        name, seconds, lambda at: motion(at).but(hand_l=wrist(at)), events, upper_body=1, hand_free=1
    )
    clip.tracks += [
        Track(SHIELD_JOINT.name, "translation", times.astype(np.float32), np.array(places, np.float32)),
        Track(SHIELD_JOINT.name, "rotation", times.astype(np.float32), np.array(turns, np.float32)),
    ]
    return clip


def _shield() -> list[Clip]:
    def breathe(pose: Controls) -> Motion:
        return breathing(lambda _: pose, 2.4, 0.5)

    heaving: Keys = {1.2: (0, 0, 0.008, 1, 0.5, 0)}
    reloading = nudged(  # one-handed, against the belt
        _SHIELD_CARRY,
        back_by=1.6,
        butt={0.3: (-0.1, -0.06, -0.02), 0.65: (-0.06, -0.16, -0.24), 0.95: (-0.06, -0.16, -0.2),
              1.04: (-0.06, -0.16, -0.27), 1.3: (-0.08, -0.04, -0.04)},
        rifle={0.3: (20, 10, 0), 0.65: (24, -40, 0), 1.04: (24, -40, 0), 1.3: (10, 0, 0)},
        head={0.5: (-14, -24, 0), 1.1: (-14, -24, 0)},
    )  # fmt: skip
    bashing = nudged(
        _SHIELD_CARRY,
        back_by=1.0,
        hips={0.2: (0, -0.06, -0.02), 0.39: (-0.02, 0.17, -0.04), 0.55: (-0.02, 0.15, -0.04)},
        back={0.2: (10, 4, 0), 0.39: (-16, -8, 0), 0.55: (-14, -6, 0)},
        head={0.2: (-10, -4, 0), 0.39: (16, 6, 0), 0.55: (14, 4, 0)},
    )
    bash: Keys = {
        0.2: (0, -0.11, 0, 6, 0, 0),
        0.39: (0.03, 0.38, 0.05, -6, -6, 0),
        0.55: (0.03, 0.33, 0.04, -4, -4, 0),
    }
    # Blinded, he lets it swing aside, which is what a flashbang is for.
    blinded = facing(
        _SHELTERED.but(butt=(-0.1, 0.2, 1.68), rifle=(80, 30, -50), elbow_r=(0.6, 1, 0.1),
            shoulder_r=(20, 18),
                       elbow_l=(-0.5, -0.8, -0.6), shoulder_l=(-4, -2)),
        chest=(6, -20, -4),
        head=(4, -34, 0),
    )  # fmt: skip
    reeling = nudged(
        blinded,
        back_by=3.2,
        hips={0.7: (0.07, -0.06, -0.03), 2.2: (-0.06, 0.02, -0.05)},
        back={0.6: (-6, 16, 8), 1.5: (6, -10, 0), 2.4: (8, 0, -8)},
        head={1.3: (7, -4, 0), 1.55: (-7, -4, 0), 1.8: (7, -2, 0), 2.05: (-5, 0, 0)},
    )
    aside = (-0.46, -0.3, -0.2, 66, -4, -6)
    swung: Keys = {
        0: aside,
        0.7: np.add(aside, (0.06, -0.1, 0.02, 10, 4, 0)),
        2.2: np.add(aside, (-0.05, 0, -0.03, -8, 0, 0)),
        3.2: aside,
    }
    calling = keyed(
        facing(_SHELTERED.but(butt=(0.2, 0.17, 1.6), rifle=(10, 70, 0), elbow_r=(1, 0.2, 0),
            shoulder_r=(0, 16)),
               (-14, -10, 3), (-20, -14, 22)),
        back_by=2.4,
        neck={0.3: (0, -13, 0), 0.55: (0, -7, 0), 0.8: (0, -14, 0), 1.4: (0, -6, 0)},
    )  # fmt: skip
    return [
        _shielded("shield_carry", 2.4, breathe(_SHIELD_CARRY), heaving),
        _shielded("shield_aim", 2.4, breathe(_SHIELD_AIM), heaving),
        _shielded("shield_reload", 1.6, reloading, {}, {0.3: "magazine_out", 1.04: "magazine_in"}),
        _shielded("shield_strike", 1.0, bashing, bash, {0.33: "strike_begins", 0.45: "strike_ends"}),
        _shielded("shield_gesture_stunned", 3.2, reeling, swung),
        _shielded("shield_gesture_radio", 2.4, calling, heaving),
    ]


def bearing_clips() -> list[Clip]:
    return [*_unarmed(), *_shield()]
