"""The guns that are worked by hand after every shot: the sniper rifle and the shotgun."""

from dataclasses import replace

import numpy as np

from forge.handling.acts import STILL, Act, Bearing, Handling, Hold, Motion, Move, Pose, about
from forge.handling.carrying import aim, carrying
from forge.handling.fighting import TRIGGER, back, kick, strike
from forge.handling.grasping import Grip
from forge.handling.grips import PISTOL_GRIP, Fitting, under_handguard, under_the_base
from forge.handling.reloading import POUCH, SETTLING, Change, straight_path
from forge.motion.curves import Curve
from forge.people.skeleton import FINGERS

_BOLT_KNOB = Grip(
    "r",
    fist=(0.072, 0.016, 0.04),
    along=(0.05, 0.95, 0.25),
    palmward=(-0.9, 0, 0.3),
    curls_deg=(40, 60, 35),
    marks={"index": (0.052, 0.052, 0.056), "thumb": (0.046, 0.014, 0.072)},
    loose=FINGERS,
)
_WRIST_OF_STOCK = Grip(
    "r",
    fist=(0.004, 0.004, -0.02),
    along=(0.1, 0.93, -0.3),
    palmward=(-1, 0.1, 0),
    thumb_deg=(15, 20, 20),
    marks={"index": (0.002, 0.083, -0.005), "thumb": (-0.027, 0.004, 0.006)},
)
_BEHIND_A_SHELL = Grip(
    "l",
    fist=(0.0, 0.21, 0.012),
    along=(0.45, 0.8, 0.3),
    palmward=(0.3, -0.45, 0.85),
    curls_deg=(40, 55, 30),
    marks={"thumb": (-0.008, 0.184, 0.026), "index": (0.012, 0.246, 0.014)},
    loose=FINGERS,
)


def _bolt_cycle(opened_at: float, knob: Hold, grip: Hold) -> tuple[Motion, list[Move]]:
    """Up, back, forward and down."""
    lifted, drawn = (0, 0, 0, 0, 0, -60), (0, -0.09, 0, 0, 0, -60)
    keys = {-0.21: STILL, -0.12: lifted, 0.0: drawn, 0.04: drawn, 0.17: lifted, 0.26: STILL}
    moves = [
        Move(opened_at - 0.42, opened_at - 0.22, knob, (0.03, 0, -0.01), opening=0.5),
        Move(opened_at + 0.27, opened_at + 0.5, grip, (0.03, 0, -0.01), opening=0.5),
    ]
    return Curve({opened_at + time: pose for time, pose in keys.items()}), moves


def _cycling_sway(opened_at: float, shown: Pose) -> dict[float, Pose]:
    keys: dict[float, Pose] = {
        -0.18: (0, 0, 0, 0, 0, 1),
        0.0: (0.003, -0.012, 0, -0.8, 0.9, -2.5),
        0.18: (-0.002, 0.009, -0.002, 0.5, -0.5, -1),
        0.29: (0, 0, -0.004, 0, -0.3, 3),
    }
    return {opened_at + time: tuple(np.add(shown, pose)) for time, pose in keys.items()}


def sniper(rifle: Fitting) -> Handling:
    forend, grip = rifle.hold(under_handguard((0, 0.3, 0.042), 0.046)), rifle.hold(PISTOL_GRIP)
    bearing = Bearing((0.16, 0.32, -0.195, 6, 1.5, 0), forend, grip)
    knob = rifle.hold(_BOLT_KNOB, "bolt")
    magazine = rifle.hold(under_the_base((0, 0.15, -0.004)), "magazine")
    change = Change(bearing, (-0.008, 0.06, 0.075, 18, 14, 32), magazine, straight_path((0, 0, -0.05)))
    bolt, moves = _bolt_cycle(0.55, knob, grip)
    sway = Curve(
        {**kick(0.04, 2.6, 0.3), **_cycling_sway(0.55, (-0.018, 0.075, -0.004, -1, 1.5, -10)), 1.15: STILL}
    )
    shot = Act("fire", 1.2, sway, {"bolt": bolt, "trigger": TRIGGER}, {"r": moves}, [(0.36, "bolt")])
    bolt, moves = _bolt_cycle(2.3, knob, grip)
    return bearing, [
        *carrying(),
        aim(bearing, rifle.marker("sight_rear"), 0.065),
        shot,
        strike(),
        change.tactical(),
        change.empty(_cycling_sway(2.3, (-0.03, 0.06, 0.03, 4, 7, -22)), {"r": moves}, bolt, 2.12),
    ]


def _pump(back_at: float) -> Motion:
    return Curve(
        {back_at - 0.11: STILL, back_at: back(0.085), back_at + 0.04: back(0.085), back_at + 0.15: STILL}
    )


def _pumping_sway(back_at: float) -> dict[float, Pose]:
    return {back_at: (0, -0.016, 0.004, 0.8, 2.6, 5), back_at + 0.16: (0, 0.008, -0.003, -0.2, -0.7, -1)}


def _shell_by_shell(bearing: Bearing, shell: Hold) -> list[Act]:
    """Each act starts and ends with the gun rolled over, and the left hand down at the belt."""
    shown: Pose = (-0.01, 0.08, 0.08, 22, 20, 36)
    away = bearing.from_eye(shown, POUCH) * 0.72 - (0, 0.14, 0)
    at_belt = shell.shifted(tuple(away))
    path = {
        0.0: (*away, 0, 0, 0),
        0.19: (-0.004, -0.085, -0.05, 0, 24, 0),
        0.26: (0, -0.064, -0.026, 0, 19, 0),
        0.33: (0, -0.03, -0.016, 0, 12, 0),
        0.4: STILL,
    }
    push = about(
        shown,
        {0.0: STILL, 0.22: (0, -0.002, -0.002, 0, -0.5, 0), 0.34: (0, 0.008, 0.003, 0.5, 1.2, 2), 0.5: STILL},
    )
    loading = [Move(0, 0, shell), Move(0.32, 0.5, at_belt, opening=0.4)]
    returning = {"l": [Move(0, 0, at_belt), Move(0, 0.27, bearing.left)]}
    pumped = Curve({0.0: shown, 0.28: (0, 0.004, 0.008, 2, 2, 8), **_pumping_sway(0.43), 0.75: STILL})
    return [
        Act("reload_start", 0.35, Curve({0: STILL, 0.35: shown}), moves={"l": [Move(0.02, 0.35, at_belt)]}),
        Act("reload_shell", 0.5, Curve(push), {"magazine": Curve(path)}, {"l": loading}, [(0.3, "shell")]),
        Act("reload_end", 0.35, Curve({0: shown, 0.28: SETTLING, 0.35: STILL}), moves=returning),
        Act("reload_end_empty", 0.75, pumped, {"bolt": _pump(0.43)}, returning, [(0.35, "bolt")]),
    ]


def shotgun(gun: Fitting) -> Handling:
    forend = gun.hold(under_handguard((0, 0.385, 0.005), 0.046), "bolt")
    bearing = Bearing((0.15, 0.2, -0.14, 6, 2, 0), forend, gun.hold(_WRIST_OF_STOCK), (-0.22, 0.15, -0.29))
    sway = Curve({**kick(0.05, 4.5, 0.24), **_pumping_sway(0.33), 0.72: STILL})
    shot = Act("fire", 0.75, sway, {"bolt": _pump(0.33), "trigger": TRIGGER}, events=[(0.24, "bolt")])
    return bearing, [
        *carrying(),
        aim(bearing, gun.marker("sight_rear"), 0.345),
        replace(shot, nod=Curve({0.0: STILL, 0.05: (0, 0, 0, 0, 0.5, 0.4), 0.3: STILL})),
        strike(),
        *_shell_by_shell(bearing, gun.hold_alone(_BEHIND_A_SHELL, "magazine")),
    ]
