"""How the AK-47 is held, fired and reloaded."""

from dataclasses import replace

import numpy as np

from forge.handling import carrying
from forge.handling.acting import STILL, Act, Bearing, Hold, Reach
from forge.handling.clearance import Clearance
from forge.handling.grasping import Grip, grasp
from forge.motion.curves import Curve
from mozu.formats.model import Model

_HIP = (0.155, 0.28, -0.192, 6.5, 1.5, 0.0)
_AIMED = (0.0, 0.1, -0.13, 0.0, 0.0, 0.0)
_SPRINTING = (-0.01, 0.05, 0.005, 36.0, 2.0, -20.0)
_SHOULDERS = {"l": (-0.22, 0.15, -0.3), "r": (0.25, -0.22, -0.22)}
_BOLT_BACK = (0, -0.115, 0, 0, 0, 0)
_HERE = (0, 0, 0)

_PISTOL_GRIP = Grip(
    "r",
    fist=(0.002, 0.002, -0.008),
    along=(0.1, 0.95, -0.05),
    palmward=(-1, 0.1, 0),
    thumb_deg=(15, 20, 20),
    marks={"index": (0.0, 0.069, 0.02), "thumb": (-0.027, 0.022, 0.02)},
)
_HANDGUARD = Grip(
    "l",
    fist=(0.0, 0.32, 0.071),
    along=(0.74, 0.66, -0.04),
    palmward=(0.26, -0.22, 0.94),
    curls_deg=(35, 35, 20),
    marks={"thumb": (-0.029, 0.352, 0.092)},
)
_MAGAZINE = Grip(
    "l",
    fist=(0.0, 0.19, -0.025),
    along=(0.05, 0.88, 0.45),
    palmward=(1, 0, 0),
    curls_deg=(25, 45, 25),
    marks={"thumb": (-0.012, 0.125, 0.012)},
)
_CHARGING_HANDLE = Grip(
    "r",
    fist=(0.052, 0.178, 0.066),
    along=(-0.05, 0.85, 0.5),
    palmward=(-1, 0, -0.1),
    curls_deg=(45, 65, 35),
    thumb_deg=(10, 20, 20),
    marks={"index": (0.032, 0.206, 0.094)},
    loose=("thumb", "middle", "ring", "little"),
)

# Both reloads begin alike: the magazine is rocked out, swapped below the view, hooked in and rocked home.
_CHANGE_SWAY = {
    0.0: STILL,
    0.34: (-0.005, 0.075, 0.073, 18, 14, 20),
    0.5: (-0.008, 0.079, 0.078, 19, 15, 23),
    0.6: (-0.010, 0.091, 0.068, 20, 13, 27),
    0.9: (0.002, 0.075, 0.064, 16, 15, 21),
    1.3: (-0.006, 0.079, 0.080, 19, 17, 26),
    1.5: (-0.008, 0.085, 0.086, 20, 18, 28),
    1.61: (-0.008, 0.087, 0.082, 20, 17, 27),
    1.68: (-0.002, 0.067, 0.096, 18, 21, 22),
    1.8: (-0.002, 0.073, 0.076, 17, 16, 20),
}
_CHANGE_MAGAZINE = {
    0.45: STILL,
    0.56: (0, 0, 0, 0, 20, 0),
    0.64: (-0.004, 0.002, -0.03, 0, 24, 3),
    0.9: (-0.0, -0.17, -0.28, 10, -10, 10),
    1.05: (-0.0, -0.19, -0.29, 10, -15, 10),
    1.32: (-0.012, -0.012, -0.06, 3, 22, 6),
    1.44: (0, -0.003, -0.014, 0, 24, 0),
    1.52: (0, 0, 0, 0, 21, 0),
    1.57: (0, 0, 0, 0, 18, 0),
    1.65: STILL,
}
_CHANGE_EVENTS = [(0.55, "magazine_out"), (1.65, "magazine_in")]


def _fire() -> Act:
    """Added to whatever else plays. The bolt is home again before the next round."""
    kick = {
        0.0: STILL,
        0.03: (0.001, -0.026, 0.002, -0.15, 1.1, 0.9),
        0.09: (0.0, -0.012, 0.001, 0.1, 0.75, -0.4),
        0.18: (0.0, 0.002, -0.0006, 0.0, -0.12, 0.1),
        0.3: STILL,
    }
    bolt = Curve({0.0: STILL, 0.033: _BOLT_BACK, 0.083: STILL})
    trigger = Curve({0.0: STILL, 0.017: (0, 0, 0, 0, -12, 0), 0.1: (0, 0, 0, 0, -12, 0), 0.15: STILL})
    return Act("fire", 0.3, Curve(kick), {"bolt": bolt, "trigger": trigger})


def _reload_tactical(handguard: Hold, magazine: Hold) -> Act:
    clear = (-0.04, 0.0, -0.035)
    left = Reach(
        {0.05: handguard, 0.38: magazine, 1.72: magazine, 2.06: handguard},
        Curve({0.03: _HERE, 0.2: clear, 0.4: _HERE, 1.7: _HERE, 1.88: clear, 2.08: _HERE}),
        Curve({0.0: 0, 0.12: 0.8, 0.28: 0.9, 0.42: 0, 1.68: 0, 1.8: 0.9, 1.97: 0.8, 2.12: 0}),
    )
    sway = Curve(_CHANGE_SWAY | {2.12: (0.001, -0.004, -0.003, -0.3, -0.6, -1.5), 2.3: STILL})
    return Act(
        "reload_tactical", 2.3, sway, {"magazine": Curve(_CHANGE_MAGAZINE)}, {"l": left}, _CHANGE_EVENTS
    )


def _reload_empty(tactical: Act, pistol_grip: Hold, handle: Hold) -> Act:
    """Then the rifle is rolled over, and the right hand racks the bolt and lets it fly."""
    racking = {
        2.14: (-0.02, 0.07, 0.035, 5, 10, -46),
        2.26: (-0.02, 0.074, 0.036, 5, 11, -54),
        2.42: (-0.014, 0.046, 0.04, 3, 14, -58),
        2.52: (-0.022, 0.084, 0.03, 6, 9, -51),
        2.66: (-0.018, 0.06, 0.026, 5, 8, -40),
        2.95: (0.001, -0.004, -0.003, -0.3, -0.5, 1.5),
        3.1: STILL,
    }
    let_go = Hold(replace(handle.hand, wrist=handle.hand.wrist + np.array([0.03, -0.135, 0.0])))
    clear = (0.045, 0.0, 0.0)
    right = Reach(
        {1.96: pistol_grip, 2.24: handle, 2.44: handle, 2.46: let_go, 2.52: let_go, 2.82: pistol_grip},
        Curve({1.92: _HERE, 2.08: clear, 2.26: _HERE, 2.5: _HERE, 2.66: clear, 2.86: _HERE}),
        Curve({1.9: 0, 2.02: 0.8, 2.16: 0.6, 2.27: 0, 2.43: 0, 2.52: 0.6, 2.72: 0.8, 2.9: 0}),
    )
    bolt = Curve({2.27: STILL, 2.41: _BOLT_BACK, 2.45: _BOLT_BACK, 2.5: STILL})
    return Act(
        "reload_empty",
        3.1,
        Curve(_CHANGE_SWAY | racking),
        {**tactical.parts, "bolt": bolt},
        {**tactical.reaches, "r": right},
        [*_CHANGE_EVENTS, (2.45, "bolt")],
    )


def handling(rifle: Model) -> tuple[Bearing, list[Act]]:
    clearance = Clearance(rifle)
    pistol_grip, handguard = Hold(grasp(_PISTOL_GRIP, clearance)), Hold(grasp(_HANDGUARD, clearance))
    tactical = _reload_tactical(handguard, Hold(grasp(_MAGAZINE, clearance), "magazine"))
    acts = [
        carrying.draw(0.6),
        carrying.idle(),
        carrying.walk(),
        carrying.sprint(_SPRINTING),
        carrying.exhausted(),
        carrying.aim(_HIP, _AIMED),
        _fire(),
        tactical,
        _reload_empty(tactical, pistol_grip, Hold(grasp(_CHARGING_HANDLE, clearance), "bolt")),
    ]
    return Bearing(rifle.joints, _HIP, {"l": handguard, "r": pistol_grip}, _SHOULDERS), acts
