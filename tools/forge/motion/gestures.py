"""What `Creature.gesture` shows: stunned, surrendering, cowering, on the radio, wounded and helping.

Each is a few whole poses that a curve goes through.
"""

import math
from collections.abc import Mapping
from dataclasses import fields

import numpy as np

from forge.motion.controls import Controls, Motion, Numbers, keyed, nudged
from forge.motion.curves import Keys
from forge.motion.puppet import turned
from forge.motion.solving import clip_of, solve
from forge.motion.stances import KNEELING, READY, facing
from forge.motion.standing import breathing
from forge.people.skeleton import REST
from mozu.formats.model import Clip
from mozu.geometry.quaternions import inverse

Poses = Mapping[float, Controls]


def through(poses: Poses) -> Motion:
    """The first is at 0 seconds."""
    keys = {
        each.name: {at: getattr(pose, each.name) for at, pose in poses.items()} for each in fields(Controls)
    }
    return keyed(
        poses[0], None, **{name: own for name, own in keys.items() if np.ptp([*own.values()], 0).any()}
    )


def reaching(pose: Controls, **places: Numbers) -> Controls:
    """The pose with `hand_l`, `hand_r` or `butt` at these places in the model's space."""
    puppet = solve(pose)
    back, chest = inverse(puppet.turns["chest"]), puppet.places["chest"]
    return pose.but(**{name: REST["chest"] + turned(back, at - chest) for name, at in places.items()})


def _passage(name: str, poses: Poses, events: dict[float, str] | None = None, **notes: float) -> Clip:
    return clip_of(name, max(poses), through(poses), events, **notes)


def _trembling(motion: Motion, degrees: float) -> Motion:
    """At whole cycles a second, so that it loops."""

    def tremble(seconds: float) -> Controls:
        fast, slow = (degrees * math.sin(2 * math.pi * rate * seconds) for rate in (5, 3))
        return motion(seconds).plus(back=(0.5 * slow, 0, 0.5 * fast))

    return tremble


_FREE = {"free_l": 1, "free_r": 1, "index_r": 0}
_READY = reaching(READY, hand_l=(-0.05, 0.42, 1.1), hand_r=(0.17, 0.25, 1.2))

# Stunned: the face in the crook of the left arm, and the weapon forgotten in the right hand.
_BLINDED = facing(
    READY.but(
        hips=(0, -0.07, 0.89),
        pelvis=(-18, -14, 0),
        free_l=1,
        hand_l=(0.07, 0.2, 1.64),
        elbow_l=(-0.55, 1, 0.25),
        wrist_l=(45, 25),
        fist_l=0.2,
        shoulder_l=(22, 20),
        neck=(0, -6, 0),
        anchor=(0, 0, 0),
        butt=(0.4, 0.24, 1.02),
        rifle=(-24, -48, 10),
        elbow_r=(0.7, -0.8, -0.2),
        shoulder_r=(0, 6),
        index_r=0.3,
    ),
    chest=(-12, -22, 4),
    head=(-8, -36, 0),
)


def _stunned() -> list[Clip]:
    """He reels a step back and to the right, doubles over, and lurches forward and to the left."""
    reeling: dict[str, Keys] = {
        "back": {0.45: (-8, 20, 8), 1.0: (-16, 2, 12), 1.6: (8, -20, -4), 2.3: (14, -4, -12),
            2.8: (4, -8, -4)},
        "head": {0.5: (0, 4, 4), 1.3: (7, -4, 0), 1.55: (-7, -4, 0), 1.8: (7, -2, 0), 2.05: (-5, 0, 0)},
        "butt": {0.55: (0.12, 0.05, 0.14), 1.1: (0.08, 0, 0.04), 1.7: (-0.03, 0.1, 0.06),
            2.4: (0.1, 0, 0.08)},
        "rifle": {0.6: (-26, 30, 0), 1.2: (-14, 4, 0), 1.8: (14, -8, 0), 2.5: (4, 10, 0)},
    }  # fmt: skip
    staggering = nudged(
        _BLINDED,
        back_by=3.2,
        hips={0.45: (0.1, -0.14, 0), 0.95: (0.17, -0.24, -0.05), 1.55: (0.06, -0.16, -0.1),
              2.1: (-0.1, -0.02, -0.03), 2.6: (-0.08, 0.03, -0.05)},
        pelvis={0.4: (-8, 8, 4), 1.0: (-10, 0, 5), 1.6: (4, -10, 0), 2.2: (12, 0, -6)},
        foot_r={0.15: (0, 0, 0), 0.32: (0.08, -0.1, 0.07), 0.5: (0.16, -0.2, 0), 2.15: (0.16, -0.2, 0),
                2.35: (0.07, -0.1, 0.06), 2.55: (0, 0, 0)},
        foot_l={0.6: (0, 0, 0), 0.78: (0.05, -0.15, 0.06), 0.96: (0.08, -0.3, 0), 1.65: (0.08, -0.3, 0),
                1.85: (0.02, -0.14, 0.07), 2.05: (0, 0, 0)},
        **reeling,
    )  # fmt: skip
    swaying = nudged(
        _BLINDED, back_by=3.2, hips={0.7: (0.06, -0.03, -0.02), 2.2: (-0.06, 0.02, -0.03)}, **reeling
    )
    return [
        clip_of("gesture_stunned", 3.2, staggering),
        clip_of("gesture_stunned_moving", 3.2, swaying, upper_body=1, hand_free=1),
    ]


def _radio() -> Clip:
    """What reads from afar is the outline: an elbow out on one side, and the muzzle up on the other."""
    calling = facing(
        READY.but(
            free_l=1,
            hand_l=(-0.2, 0.15, 1.54),
            elbow_l=(-1, 0.25, 0.12),
            wrist_l=(10, 38),
            fist_l=0.7,
            shoulder_l=(2, 17),
            neck=(8, -6, -10),
            anchor=(0, 0, 0),
            butt=(0.33, 0.27, 1.33),
            rifle=(-42, 66, 0),
            elbow_r=(0.45, -0.3, -1),
            shoulder_r=(0, -2),
        ),
        chest=(-10, -7, -4),
        head=(22, -16, -24),
    )
    talking = nudged(
        calling,
        back_by=2.4,
        head={0.3: (2, -5, 0), 0.55: (0, 2, 0), 0.8: (2, -6, -2), 1.1: (0, 1, 0), 1.6: (-16, 8, 6),
            2.0: (-12, 6, 4)},
        back={0.8: (1, -2, 0), 1.7: (-3, 1, 0)},
        rifle={0.9: (2, -3, 0), 1.8: (-3, 2, 0)},
    )  # fmt: skip
    return clip_of("gesture_radio", 2.4, talking, upper_body=1, hand_free=1)


_HANDS_HIGH = _FREE | {
    "hand_l": (-0.38, 0.07, 1.83),
    "hand_r": (0.38, 0.07, 1.83),
    "elbow_l": (-1, 0.25, -0.5),
    "elbow_r": (1, 0.25, -0.5),
    "wrist_l": (55, -8),
    "wrist_r": (55, -8),
    "fist_l": -0.1,
    "fist_r": -0.1,
    "shoulder_l": (0, 17),
    "shoulder_r": (0, 17),
    "neck": (0, -8, 0),
}
_ON_ONE_KNEE = KNEELING.but(hips=(0.04, -0.1, 0.53), pelvis=(-14, -6, 2), sole_r=(-12, -76))
_ON_BOTH_KNEES = Controls(
    hips=(0, -0.1, 0.525),
    pelvis=(0, 2, 0),
    foot_l=(-0.13, -0.55, 0),
    foot_r=(0.11, -0.54, 0),
    sole_l=(3, -76),
    sole_r=(-6, -76),
    knee_l=6,
    knee_r=6,
)


def _hands_up() -> list[Clip]:
    """The weapon is thrown down, the hands go up, and he goes down a knee at a time."""
    throwing = READY.but(
        free_l=1, hand_l=(-0.36, 0.3, 1.3), fist_l=0, butt=(0.36, 0.1, 1.25), rifle=(-20, -20, 0)
    )
    standing = facing(READY.but(**_HANDS_HIGH, pelvis=(-20, -2, 0)), (-8, 0, 0), (0, -6, 0))
    one_knee = facing(_ON_ONE_KNEE.but(**_HANDS_HIGH), (-5, -10, 0), (0, -14, 0))
    shifting = one_knee.but(hips=(0.05, -0.1, 0.54), foot_l=(-0.17, -0.3, 0.07), sole_l=(0, -55), knee_l=14)
    kneeling = facing(_ON_BOTH_KNEES.but(**_HANDS_HIGH), (0, -4, 0), (0, -12, 0))
    waiting = nudged(
        kneeling,
        back_by=4.0,
        head={0.7: (0, -4, 0), 1.1: (16, 10, 0), 2.0: (12, 10, 2), 2.5: (-10, -2, 0), 3.2: (-6, -8, 0)},
        hand_l={1.6: (-0.01, 0.02, -0.035), 2.1: (0, 0, 0.01)},
        hand_r={1.8: (0.01, 0.02, -0.045), 2.2: (0, 0, 0.01)},
    )
    stepping = standing.but(hips=(0, -0.05, 0.84), foot_r=(0.12, -0.38, 0.06), sole_r=(-30, -35))
    down = {
        0: _READY,
        0.22: throwing,
        0.55: standing,
        0.76: stepping,
        1.1: one_knee,
        1.4: shifting,
        1.7: kneeling,
    }
    up = {0: kneeling, 0.3: shifting, 0.55: one_knee, 0.9: stepping, 1.25: _READY.but(**_FREE)}
    return [
        _passage("gesture_surrender_down", down, {0.22: "drop_weapon"}, crouched_from=1.0),
        clip_of("gesture_surrender", 4.0, breathing(waiting, 2.0, 1.0)),
        _passage("gesture_surrender_up", up, crouched_at=0.4),
        clip_of(
            "gesture_surrender_moving",
            2.0,
            breathing(lambda _: standing.but(slung=1), 2.0, 1.0),
            upper_body=1,
            hand_free=1,
        ),
    ]


_HEAD_COVERED = _FREE | {
    "hand_l": (-0.125, 0.045, 1.725),
    "hand_r": (0.125, 0.06, 1.72),
    "elbow_l": (-0.55, 1, -0.3),
    "elbow_r": (0.55, 1, -0.3),
    "wrist_l": (10, 42),
    "wrist_r": (10, 42),
    "fist_l": 0.2,
    "fist_r": 0.2,
    "shoulder_l": (14, 20),
    "shoulder_r": (14, 20),
    "neck": (0, -10, 0),
    "slung": 1,
}


def _cower() -> list[Clip]:
    """Squatting on the balls of the feet, as small as he can be. Now and then he dares a look."""
    standing = Controls(**_FREE, foot_l=(-0.14, 0.04, 0), foot_r=(0.14, -0.04, 0), slung=1, fist_r=0.3)
    ducking = facing(
        standing.but(**_HEAD_COVERED, hips=(0, -0.1, 0.76), pelvis=(0, -22, 0)), (0, -36, 0), (0, -52, 0)
    )
    squatting = facing(
        ducking.but(
            hips=(0, -0.19, 0.37),
            pelvis=(-4, -16, 0),
            sole_l=(10, -24),
            sole_r=(-14, -34),
            knee_l=-5,
            knee_r=-4,
        ),
        chest=(-4, -52, 0),
        head=(0, -76, 0),
    )
    peeping = nudged(
        squatting,
        back_by=4.0,
        back={1.4: (0, -2, 0), 1.9: (8, 12, 0), 2.6: (12, 13, 2), 2.8: (0, -4, 0)},
        head={1.5: (0, 0, 0), 1.9: (10, 20, 0), 2.6: (16, 22, 0), 2.8: (0, -2, 0)},
    )
    fleeing = nudged(
        facing(ducking.but(hips=(0, -0.05, 0.9), pelvis=(0, -12, 0)), (0, -34, 0), (0, -36, 0)),
        back_by=2.0,
        back={0.25: (8, 0, 3), 0.6: (-7, -3, -3), 0.95: (8, 0, 3), 1.35: (-20, 4, -4), 1.7: (6, -2, 2)},
        head={1.0: (0, 0, 0), 1.35: (-24, 8, 0), 1.7: (0, 0, 0)},
    )
    return [
        _passage("gesture_cower_down", {0: standing, 0.22: ducking, 0.55: squatting}, crouched_from=0.4),
        clip_of("gesture_cower", 4.0, breathing(_trembling(peeping, 1.6), 1.0, 1.2)),
        _passage("gesture_cower_up", {0: squatting, 0.5: ducking, 1.0: standing}, crouched_at=0.1),
        clip_of("gesture_cower_moving", 2.0, fleeing, upper_body=1, hand_free=1),
    ]


def _wounded() -> list[Clip]:
    """He sits down hard and sinks on to his left elbow. The weapon stays in the fist that holds his wound."""
    held = READY.but(anchor=(0, 0, 0), free_l=1, fist_l=0.1)
    start = reaching(held.but(free_l=0), butt=solve(READY).places["weapon"], hand_l=(-0.05, 0.42, 1.1))
    buckling = reaching(
        facing(held.but(hips=(0, -0.12, 0.66), pelvis=(-22, -22, -4), rifle=(40, -30, -20)), (-14, -44, -6),
            (0, -50, 0)),
        butt=(0.14, 0.2, 0.72),
        hand_l=(-0.34, 0.1, 0.62),
    )  # fmt: skip
    sitting = reaching(
        facing(
            held.but(
                hips=(-0.02, -0.14, 0.15), pelvis=(-4, 30, -6), foot_l=(-0.16, 0.42, 0), sole_l=(8, 20),
                foot_r=(0.2, 0.26, 0), sole_r=(-16, 0), knee_r=10, rifle=(40, 4, -50),
                elbow_l=(-0.4, -1, 0), wrist_l=(30, -45),
            ),
            chest=(4, 6, -12),
            head=(0, -24, 0),
        ),
        butt=(0.14, 0.12, 0.36),
        hand_l=(-0.36, -0.36, 0.07),
    )  # fmt: skip
    lying = reaching(
        facing(
            sitting.but(
                hips=(-0.02, -0.1, 0.13), pelvis=(0, 66, -4), spin=22, foot_l=(-0.12, 0.72, 0), slack_l=1,
                knee_l=34, foot_r=(0.16, 0.42, 0), knee_r=4, rifle=(38, -4, -80), elbow_l=(-0.5, -1, -0.5),
                elbow_r=(1, -0.2, -0.4), wrist_l=(50, -8), shoulder_l=(-10, 2), neck=(0, -10, 0),
            ),
            chest=(0, 46, -8),
            head=(-4, 4, -4),
        ),
        butt=(0.04, -0.1, 0.34),
        hand_l=(-0.36, -0.16, 0.05),
    )  # fmt: skip
    suffering = nudged(
        lying,
        back_by=4.8,
        head={0.8: (0, -14, 4), 1.6: (4, -20, 0), 2.2: (0, 22, -6), 2.9: (-6, 26, -8), 3.7: (-24, 2, 0)},
        foot_r={1.7: (0, 0, 0), 2.4: (0.01, 0.14, 0), 3.1: (0.01, 0.14, 0), 4.0: (0, 0, 0)},
        knee_r={1.5: -8, 2.6: 14},
    )
    gathered = reaching(
        facing(
            held.but(
                hips=(-0.06, -0.16, 0.36), pelvis=(-16, -10, -10), foot_l=(-0.16, 0.1, 0), sole_l=(0, -10),
                foot_r=(0.2, 0.04, 0), sole_r=(-24, -10), knee_l=10, rifle=(30, -12, -20),
                elbow_l=(-0.5, -1, 0),
            ),
            chest=(-6, -44, -14),
            head=(0, -24, 0),
        ),
        butt=(0.2, 0.3, 0.55),
        hand_l=(-0.42, 0.06, 0.14),
    )  # fmt: skip
    flat = reaching(
        lying.but(
            pelvis=(0, 80, 0), spin=26, back=(10, 6, -4), head=(44, 38, -20), neck=(0, 18, -8), slack_r=1,
            foot_r=(0.14, 0.62, 0), knee_r=48, free_r=1, fist_r=0.2, index_r=0, elbow_l=(-0.6, -0.4, -0.8),
        ),
        hand_l=(-0.56, -0.2, 0.05),
        hand_r=(0.08, -0.14, 0.3),
    )  # fmt: skip
    lying = reaching(lying, hand_r=(0.12, -0.14, 0.36))
    landed = sitting.plus(back=(0, -10, 0), head=(0, -8, 0), hips=(0, 0, 0.01))
    down = {0: start, 0.3: buckling, 0.62: sitting, 0.76: landed, 1.3: lying}
    up = {0: lying, 0.4: sitting, 0.85: gathered, 1.15: buckling, 1.5: start}
    dying = {0: lying, 0.3: lying.plus(head=(0, -22, 0)), 0.75: flat, 1.0: flat.plus(head=(4, 2, 0))}
    return [
        _passage("gesture_wounded_down", down, {0.62: "body_falls"}, crouched_from=0.35, lies_from=0.55),
        clip_of("gesture_wounded", 4.8, breathing(suffering, 1.2, 1.5), lies_from=0),
        _passage("gesture_wounded_up", up, crouched_at=0.8, lies_from=0, lies_until=0.6),
        _passage("gesture_wounded_death", dying, {0.3: "drop_weapon", 0.75: "body_falls"}),
    ]


def _help() -> list[Clip]:
    """On one knee, the weapon stood upright in one fist, hauling with the other."""
    start = reaching(
        READY.but(anchor=(0, 0, 0)), butt=solve(READY).places["weapon"], hand_l=(-0.05, 0.42, 1.1)
    )

    def kneeling(forward: float, lean: float, hand: Numbers, grip: float) -> Controls:
        pose = _ON_ONE_KNEE.but(
            anchor=(0, 0, 0), hips=(0.03, forward, 0.5), pelvis=(-18, -0.5 * lean, 2), free_l=1, fist_l=grip,
            rifle=(-30, 58, 0), elbow_l=(-0.7, -0.3, -0.8), elbow_r=(0.6, -0.6, -0.6),
            shoulder_l=(0.5 * lean, 0),
            wrist_l=(-25, -5), knee_l=12,
        )  # fmt: skip
        posed = facing(pose, (-22, -lean, -3), (0, -24, 0))
        return reaching(posed, hand_l=hand, butt=(0.38, 0.3 + forward, 0.66))

    offering = kneeling(-0.04, 38, (0.0, 0.74, 0.56), -0.1)
    gripping = kneeling(-0.02, 42, (0.02, 0.77, 0.5), 1.0)
    hauling = kneeling(-0.12, 20, (-0.02, 0.5, 0.68), 1.0)
    helping = {0: offering, 0.45: gripping, 1.1: hauling, 1.35: hauling, 2.0: offering}
    return [
        _passage("gesture_help_down", {0: start, 0.42: hauling, 0.7: offering}, crouched_from=0.4),
        _passage("gesture_help", helping),
        _passage("gesture_help_up", {0: offering, 0.3: hauling, 0.8: start}, crouched_at=0.2),
    ]


def gesture_clips() -> list[Clip]:
    return [*_stunned(), _radio(), *_hands_up(), *_cower(), *_wounded(), *_help()]
