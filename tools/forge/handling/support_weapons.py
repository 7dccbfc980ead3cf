"""The belt-fed machine gun and the rocket launcher."""

from dataclasses import replace

from forge.handling.acts import STILL, Act, Bearing, Handling, Hold, Move, Pose, about
from forge.handling.carrying import aim, carrying
from forge.handling.fighting import back, fire, strike
from forge.handling.grasping import Grip
from forge.handling.grips import PISTOL_GRIP, Fitting, hooked, under_handguard
from forge.handling.reloading import POUCH, SETTLING
from forge.motion.curves import Curve, Keys
from forge.people.skeleton import FINGERS

_ON_THE_COVER = Grip("l", (-0.012, 0.07, 0.15), (0.25, 0.6, 0.75), (1, 0, -0.3), (15, 25, 15), loose=FINGERS)
_ROUND_THE_BOX = Grip("l", (-0.066, 0.215, -0.025), (0, 0.95, 0.3), (1, 0, 0), (20, 40, 20), loose=("thumb",))
_ON_THE_BELT = Grip("l", (-0.04, 0.2, 0.115), (0.45, 0.75, 0.5), (0.7, 0, -0.7), (0, 10, 5), loose=FINGERS)
_OUTWARD = (-0.05, 0, 0)

_BELT_SHOWN: Pose = (-0.035, 0.09, 0.012, 18, 7, -6)
_BELT_JOLTS: dict[float, Pose] = {
    0.5: STILL,
    0.95: (0, 0.008, 0.004, 1, -1, -3),
    1.4: (0.004, 0, 0.035, 1, 5, 16),
    1.62: (-0.01, 0.004, 0.03, 3, 4, 20),
    2.2: (0.006, 0, 0.025, -1, 4, 13),
    3.05: (0, 0.004, 0.036, 1, 6, 18),
    3.2: (0.014, 0, 0.04, -3, 7, 14),
    3.5: (0, 0, -0.004, 0, 0, -4),
    3.88: (0, 0.004, 0.004, 1, 1, -2),
    4.02: (0.002, -0.004, -0.02, 0, 2.5, 2),
}


def _belt_changes(gun: Fitting, bearing: Bearing) -> list[Act]:
    """Cover up, box off, box on, belt laid in the tray, cover slammed; and from empty, the bolt."""
    cover, box = gun.hold(_ON_THE_COVER, "cover"), gun.hold(_ROUND_THE_BOX, "magazine")
    away = (*(bearing.from_eye(_BELT_SHOWN, POUCH) - (0, 0.2, 0.08)), 10, -20, 10)
    lifted, clear = (0, 0, 0, 0, -58, 0), (-0.1, 0, -0.01, 0, 0, 4)
    parts = {
        "cover": Curve({0.62: STILL, 1.0: lifted, 3.74: lifted, 3.97: STILL}),
        "magazine": Curve({1.48: STILL, 1.72: clear, 2.15: away, 2.35: away, 2.9: clear, 3.16: STILL}),
    }
    left = [
        Move(0.08, 0.56, cover, _OUTWARD),
        Move(0.96, 1.4, box, _OUTWARD),
        Move(3.2, 3.42, gun.hold(_ON_THE_BELT), _OUTWARD),
        Move(3.48, 3.74, cover, _OUTWARD, opening=0.4),
        Move(4.02, 4.45, bearing.left, (-0.09, 0, 0)),
    ]
    events = [(0.65, "cover_open"), (1.52, "magazine_out"), (3.15, "magazine_in"), (3.96, "cover_close")]
    sway = {0.0: STILL, **about(_BELT_SHOWN, _BELT_JOLTS)}
    nod = Curve({3.94: STILL, 4.02: (0, 0, 0, 0, -0.5, 0.4), 4.4: STILL})
    tactical = Act(
        "reload", 5.0, Curve({**sway, 4.7: SETTLING, 5.0: STILL}), parts, {"l": left}, events, nod=nod
    )
    return [
        tactical,
        _cocked(tactical, sway, gun.hold(hooked("r", (0.052, 0.254, 0.065), (-1, 0, 0.1)), "bolt"), bearing),
    ]


def _cocked(tactical: Act, sway: Keys, handle: Hold, bearing: Bearing) -> Act:
    hauls = about(
        (-0.03, 0.06, 0.03, 2, 8, -48),
        {4.6: STILL, 4.86: (0.006, -0.03, 0, -2, 3, -4), 5.12: (0, 0.012, -0.004, 1, -1, 2)},
    )
    right = [Move(4.25, 4.64, handle, (0.05, 0, 0)), Move(5.12, 5.5, bearing.right, (0.05, 0, 0))]
    return replace(
        tactical,
        name="reload_empty",
        seconds=6.1,
        sway=Curve({**sway, **hauls, 5.8: SETTLING, 6.1: STILL}),
        parts={
            **tactical.parts,
            "bolt": Curve({4.66: STILL, 4.86: back(0.11), 4.92: back(0.11), 5.1: STILL}),
        },
        moves={**tactical.moves, "r": right},
        events=[*tactical.events, (4.86, "bolt")],
    )


def lmg(gun: Fitting) -> Handling:
    handguard = gun.hold(under_handguard((0, 0.375, 0.038), 0.06))
    bearing = Bearing((0.195, 0.3, -0.212, 9, 2, 0), handguard, gun.hold(PISTOL_GRIP), (-0.32, 0.28, -0.29))
    return bearing, [
        *carrying((0.0, 0.05, -0.02, 30, -2, -14)),
        aim(bearing, gun.marker("sight_rear"), 0.18),
        fire(0.024, 0.9),
        strike((-0.1, 0.2, 0.05, 40, 5, -40)),
        *_belt_changes(gun, bearing),
    ]


def _rocket_load(bearing: Bearing, neck: Hold) -> Act:
    """The launcher comes off the shoulder, and a new rocket is fed into its mouth and turned to lock."""
    shown: Pose = (0.0, 0.0, -0.05, 20, 14, -8)
    away = (*(bearing.from_eye(shown, POUCH) - (0.1, 0.2, 0.15)), 25, -25, 0)
    path = {
        0.85: away,
        1.45: (-0.04, 0.24, -0.035, 7, -3, -20),
        1.7: (0, 0.205, 0, 0, 0, -25),
        2.1: (0, 0.012, 0, 0, 0, -22),
        2.25: STILL,
    }
    jolts = {
        0.5: STILL,
        1.1: (0.004, 0, -0.008, -1, -1, 2),
        1.7: (0, 0.006, 0.004, 1, 1, 0),
        2.12: (0.004, -0.022, -0.008, 0, 1, -2),
        2.3: (0, 0, 0, 0, 0, 4),
    }
    moves = [Move(0.1, 0.7, neck, (-0.05, 0, 0)), Move(2.3, 2.62, bearing.left, (-0.04, 0, -0.03))]
    sway = Curve({0.0: STILL, **about(shown, jolts), 2.82: SETTLING, 3.0: STILL})
    return Act(
        "reload_empty",
        3.0,
        sway,
        {"magazine": Curve(path)},
        {"l": moves},
        [(2.1, "magazine_in")],
        {"magazine": (0.0, 0.8)},
    )


def rocket(launcher: Fitting) -> Handling:
    tube = launcher.hold(under_handguard((0, 0.165, 0.066), 0.044))
    bearing = Bearing((0.2, 0.36, -0.175, 11, 6, -3), tube, launcher.hold(PISTOL_GRIP), (-0.2, 0.06, -0.3))
    neck = launcher.hold_alone(under_handguard((0, 0.27, 0.067), 0.042), "magazine")
    return bearing, [
        *carrying((0.02, 0.0, -0.07, 20, 12, -14)),
        aim(bearing, launcher.marker("sight_rear"), 0.21),
        replace(fire(0.05, 3.0), nod=Curve({0.0: STILL, 0.05: (0, 0, 0, 0, 0.7, -0.6), 0.3: STILL})),
        strike((-0.08, 0.22, 0.03, 12, -2, -20)),
        _rocket_load(bearing, neck),
        Act("empty", 0.1, Curve({0: STILL}), hidden={"magazine": (0.0, 0.1)}, is_rigid=True),
    ]
