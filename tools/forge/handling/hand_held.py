"""What is swung, thrown or set down: the club, grenades, the flare, a stone and mines; and binoculars."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from forge.handling.acts import STILL, Act, Bearing, Handling, Hold, Move, Pose, about
from forge.handling.carrying import aim, carrying, loop
from forge.handling.fighting import strike
from forge.handling.grasping import Grip
from forge.handling.grips import Fitting, free_hand
from forge.motion.curves import Curve
from forge.people.skeleton import FINGERS

_SHOULDERS = (-0.24, -0.04, -0.3), (0.27, -0.06, -0.29)
_AT_THE_SIDE = free_hand("l", (-0.22, 0.12, -0.5))
_ROUND_A_SHAFT = Grip(
    "r",
    (0.002, 0, 0),
    (0.1, 0.9, 0.4),
    (-1, 0.1, 0),
    (40, 50, 30),
    (20, 25, 25),
    {"thumb": (-0.026, 0.004, 0.036)},
)
_JOGGING: Pose = (0.01, -0.02, -0.05, 14, 10, -14)
_PUNCH: Pose = (-0.13, 0.17, 0.07, 14, -10, -60)

_COCKED: Pose = (0.05, -0.02, 0.07, -8, 32, 6)
_RELEASED: Pose = (-0.04, 0.2, 0.15, -2, -8, -30)
_SPENT: Pose = (-0.2, 0.04, -0.36, 30, -60, -55)


def club(bat: Fitting) -> Handling:
    """One blow, from over the right shoulder to the left hip. It lands from 0.22 s to 0.38 s."""
    bearing = Bearing((0.2, 0.42, -0.19, 10, -38, 7), _AT_THE_SIDE, bat.hold(_ROUND_A_SHAFT), *_SHOULDERS)
    swing = {
        0.0: STILL,
        0.15: (0.06, -0.04, 0.13, -20, 48, 26),
        0.23: (-0.02, 0.06, 0.13, -6, 8, 36),
        0.3: (-0.16, 0.08, 0.08, 32, -18, 28),
        0.39: (-0.33, -0.01, -0.02, 70, -28, 18),
        0.52: (-0.16, -0.05, -0.14, 34, -22, 0),
        0.7: STILL,
    }
    nod = Curve({0.0: STILL, 0.15: (0, 0, 0, -1, 0.4, 0.8), 0.36: (0, 0, 0, 1.8, -0.8, -1.4), 0.68: STILL})
    blow = Act("strike", 0.7, Curve(swing), nod=nod)
    return bearing, [*carrying(_JOGGING), blow]


def _throw(
    name: str, lead_in: dict[float, Pose], release: float, seconds: float, hand: Hold, gone: Sequence[str]
) -> Act:
    keys = {
        **lead_in,
        release: _RELEASED,
        release + 0.1: np.multiply(_RELEASED, (2.4, 1.1, 0, 1, 4, 1.5)),
        seconds: _SPENT,
    }
    return Act(
        name,
        seconds,
        Curve(keys),
        moves={"r": [Move(release - 0.03, release + 0.05, hand.opened(), opening=0)]},
        hidden={**dict.fromkeys(gone, (0.0, seconds)), "body": (release, seconds)},
        nod=Curve({0.0: STILL, release + 0.06: (0, 0, 0, 0.8, -0.9, -0.8), seconds: STILL}),
    )


def _thrown(thing: Fitting, pose: Pose, grip: Grip, pinch: Grip, pull: Pose) -> Handling:
    """The left hand pulls the pin or the cap, which is the joint `bolt`."""
    bearing = Bearing(pose, _AT_THE_SIDE, thing.hold(grip), *_SHOULDERS)
    offered = (-0.06, 0.02, 0.0, 4, 0, -12)
    priming = Act(
        "prime",
        0.45,
        Curve({0.0: STILL, 0.13: offered, 0.2: np.add(offered, (-0.008, 0, 0, 0, 0, -3)), 0.45: _COCKED}),
        {"bolt": Curve({0.17: STILL, 0.3: pull})},
        {
            "l": [
                Move(0, 0.15, thing.hold(pinch, "bolt"), opening=0.5),
                Move(0.3, 0.45, _AT_THE_SIDE, opening=0),
            ]
        },
        [(0.19, "pin")],
        {"bolt": (0.32, 0.45)},
    )
    return _throwing(bearing, priming, ["bolt"])


def _throwing(bearing: Bearing, priming: Act, gone: Sequence[str]) -> Handling:
    """`gone` are the parts that priming takes off."""
    tremor = loop("cook", 1.5, _COCKED, (2, (0.001, 0.002, 0.001, 0, 0.8, 0), STILL))
    from_below: dict[float, Pose] = {
        0.0: (0.03, 0, -0.16, 0, -10, 0),
        0.08: (0.01, 0, 0.02, -3, 10, 2),
        0.17: _COCKED,
    }
    return bearing, [
        *carrying(_JOGGING),
        strike(_PUNCH),
        priming,
        replace(tremor, hidden=dict.fromkeys(gone, (0.0, 1.5)), is_rigid=False),
        _throw("throw", {0.0: _COCKED}, 0.12, 0.5, bearing.right, gone),
        _throw("lob", from_below, 0.25, 0.6, bearing.right, gone),
    ]


def grenade(ball: Fitting) -> Handling:
    grip = Grip(
        "r",
        (0.004, 0.002, -0.01),
        (0.1, 0.85, 0.5),
        (-1, 0.1, 0.1),
        (20, 30, 20),
        marks={"thumb": (-0.022, -0.036, -0.006)},
    )
    pinch = Grip(
        "l",
        (-0.06, -0.014, 0.016),
        (0.45, 0.65, 0.6),
        (0.8, 0, -0.6),
        (40, 60, 35),
        marks={"index": (-0.028, 0.004, 0.042), "thumb": (-0.03, -0.02, 0.038)},
        loose=FINGERS,
    )
    return _thrown(ball, (0.14, 0.35, -0.1, 14, -4, 4), grip, pinch, (-0.17, -0.03, -0.07, 0, 0, -20))


def _can(can: Fitting, radius: float) -> Handling:
    """The fist is round its middle, with the lever under the web of the thumb."""
    grip = replace(_ROUND_A_SHAFT, fist=(0.003, 0, -0.014), marks={"thumb": (-radius - 0.004, -0.02, 0.012)})
    pinch = Grip(
        "l",
        (-0.06, -0.014, 0.026),
        (0.45, 0.65, 0.6),
        (0.8, 0, -0.6),
        (40, 60, 35),
        marks={"index": (-0.028, 0.004, 0.052), "thumb": (-0.03, -0.02, 0.048)},
        loose=FINGERS,
    )
    return _thrown(can, (0.145, 0.37, -0.105, 24, -8, 2), grip, pinch, (-0.17, -0.03, -0.07, 0, 0, -20))


def smoke(can: Fitting) -> Handling:
    return _can(can, 0.029)


def flashbang(can: Fitting) -> Handling:
    return _can(can, 0.021)


def stone(lump: Fitting) -> Handling:
    """There is nothing to pull, so the arm only dips and draws back."""
    grip = Grip(
        "r",
        (0.004, 0.0, -0.012),
        (0.1, 0.85, 0.5),
        (-0.9, 0.1, 0.4),
        (20, 30, 20),
        marks={"thumb": (-0.016, -0.036, 0.006)},
    )
    bearing = Bearing((0.14, 0.35, -0.1, 14, -4, 4), _AT_THE_SIDE, lump.hold(grip), *_SHOULDERS)
    weighing = Curve({0.0: STILL, 0.08: (-0.004, 0.012, -0.014, 2, -6, -2), 0.3: _COCKED})
    return _throwing(bearing, Act("prime", 0.3, weighing), [])


def binoculars(glasses: Fitting) -> Handling:
    """Each hand is round a barrel, with the fingers over it and the thumb beneath."""
    right = Grip(
        "r",
        (-0.008, 0.008, -0.002),
        (-0.12, 0.5, 0.86),
        (-1, 0, -0.14),
        (35, 40, 20),
        marks={"thumb": (-0.022, -0.034, -0.034)},
    )
    left = right.mirrored(glasses.marker("butt")[0])
    shoulders = (-0.22, -0.04, -0.3), (0.27, -0.06, -0.3)
    bearing = Bearing((0.14, 0.43, -0.112, 8, 2, -3), glasses.hold(left), glasses.hold(right), *shoulders)
    return bearing, [
        *carrying((0, -0.02, -0.05, 10, -14, -8)),
        aim(bearing, glasses.marker("sight_rear"), 0.06),
        strike((-0.05, 0.16, 0.07, 6, -8, -14)),
    ]


def flare(stick: Fitting) -> Handling:
    cap = Grip("l", (-0.002, 0, 0.165), (0.3, 0.85, 0.4), (1, -0.3, 0), (40, 50, 30), (20, 25, 25))
    return _thrown(stick, (0.17, 0.38, -0.145, 12, -24, -12), _ROUND_A_SHAFT, cap, (-0.2, 0, 0.03, 0, 0, -35))


def _set_down(mine: Fitting, pose: Pose, right: Grip) -> Handling:
    """Carried in both hands, and lowered out of view to reach the floor at 0.55 s."""
    left = right.mirrored(mine.marker("butt")[0])
    bearing = Bearing(pose, mine.hold(left), mine.hold(right), (-0.22, -0.04, -0.28), (0.3, -0.06, -0.28))
    level = (-0.03, 0.1, -0.3, -pose[3], -pose[4] - 20, -pose[5])
    keys = {
        0.0: STILL,
        0.13: (-0.01, 0.03, 0.014, -2, 3, 0),
        0.33: (-0.025, 0.11, -0.06, -4, -8, 2),
        **about(level, {0.55: (0, 0, -0.1, 0, 0, 0), 0.9: (0, -0.14, -0.06, 0, 0, 0)}),
    }
    nod = Curve({0.05: STILL, 0.5: (0, 0, 0, 0, -4, 0.6), 0.9: STILL})
    place = Act("place", 0.9, Curve(keys), events=[(0.55, "place")], hidden={"body": (0.55, 0.9)}, nod=nod)
    return bearing, [*carrying((0, -0.03, -0.05, 8, -8, -8)), strike((-0.05, 0.16, 0.07, 6, -8, -14)), place]


def claymore(mine: Fitting) -> Handling:
    grip = Grip(
        "r",
        (-0.003, 0.008, -0.008),
        (0, 0.88, 0.48),
        (-1, 0, 0),
        (30, 45, 25),
        marks={"thumb": (-0.026, -0.036, 0.014)},
    )
    return _set_down(mine, (0.17, 0.42, -0.125, 6, -10, -3), grip)


def mine(disc: Fitting) -> Handling:
    grip = Grip(
        "r",
        (0.002, 0.016, -0.012),
        (-0.05, 1, -0.1),
        (-0.75, 0, 0.65),
        (15, 20, 10),
        marks={"thumb": (-0.004, -0.012, 0.042)},
    )
    return _set_down(disc, (0.15, 0.42, -0.125, 6, 26, -5), grip)
