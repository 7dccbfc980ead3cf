"""The pistol and the submachine gun, whose magazines go into the grip."""

from dataclasses import replace

from forge.handling.acts import STILL, Act, Bearing, Handling, Pose, about
from forge.handling.carrying import aim, carrying
from forge.handling.fighting import back, fire, strike
from forge.handling.grasping import Grip
from forge.handling.grips import PISTOL_GRIP, Fitting, hooked, round_magazine, under_handguard, under_the_base
from forge.handling.reloading import Change, straight_path
from forge.motion.curves import Curve

_SLIDE_BACK = back(0.042)
_SUPPORTING = Grip(  # wrapped round the right hand, with both thumbs forward
    "l",
    fist=(-0.012, 0.04, -0.028),
    along=(-0.25, 0.92, -0.3),
    palmward=(1, 0.25, 0),
    curls_deg=(45, 50, 25),
    marks={"thumb": (-0.028, 0.07, 0.028)},
)


def pistol(gun: Fitting) -> Handling:
    return _pistol(gun, (0.125, 0.35, -0.125, 7, 1.5, -1), (0.0, 0.0, -0.035, 30, 32, -10), (0.03, 7.0))


def pistol_suppressed(gun: Fitting) -> Handling:
    """The can's weight holds the muzzle down, in a run and in the kick."""
    return _pistol(gun, (0.13, 0.335, -0.122, 8, 0.5, -4), (0.0, 0.0, -0.01, 38, -8, -16), (0.024, 3.6))


def _pistol(gun: Fitting, pose: Pose, sprinting: Pose, kick: tuple[float, float]) -> Handling:
    """From empty the slide stays locked back, until a thumb drops it."""
    high_thumb = {**PISTOL_GRIP.marks, "thumb": (-0.027, 0.022, 0.036)}
    right = gun.hold(replace(PISTOL_GRIP, marks=high_thumb))
    left = gun.hold_over(_SUPPORTING, right)
    bearing = Bearing(pose, left, right, (-0.2, -0.06, -0.27), (0.26, -0.1, -0.26))
    shown = (-0.02, 0.05, 0.085, 20, 24, 32)
    magazine = gun.hold_alone(under_the_base((0, -0.006, -0.062)), "magazine")
    change = Change(bearing, shown, magazine, straight_path((0, -0.026, -0.118)))
    jolt = about(
        (0, 0.01, 0.025, 8, 7, 10),
        {2.2: STILL, 2.42: (0, 0, 0, -1, -1, 1), 2.5: (0, 0.01, -0.004, -1, -5, 0)},
    )
    return bearing, [
        *carrying(sprinting),
        aim(bearing, gun.marker("sight_rear"), 0.42),
        fire(*kick, bolt_travel=0.042),
        strike((-0.08, 0.15, 0.1, 30, 30, -55)),
        change.tactical(),
        change.empty(jolt, {}, Curve({2.42: _SLIDE_BACK, 2.46: STILL}), 2.45),
        Act("empty", 0.1, Curve({0: STILL}), {"bolt": Curve({0: _SLIDE_BACK})}, is_rigid=True),
    ]


def uzi(gun: Fitting) -> Handling:
    handguard = gun.hold(under_handguard((0, 0.15, 0.048), 0.048))
    pose = (0.145, 0.42, -0.178, 7, 1.5, -2)
    bearing = Bearing(pose, handguard, gun.hold(PISTOL_GRIP), (-0.22, 0.08, -0.29), (0.26, -0.12, -0.24))
    magazine = gun.hold_alone(round_magazine((0, 0.002, -0.125), 0.042), "magazine")
    knob = gun.hold(hooked("l", (0, 0.106, 0.126), (0.6, 0, -0.8)), "bolt")
    change = Change(bearing, (-0.02, 0.06, 0.14, 22, 24, 40), magazine, straight_path((0, 0, -0.135)))
    return bearing, [
        *carrying(),
        aim(bearing, gun.marker("sight_rear"), 0.18),
        fire(0.014, 1.0, bolt_travel=0.06),
        strike(),
        change.tactical(),
        change.racked("l", knob, 0.08, (-0.02, 0.02, 0.025, 20, 12, -34)),
    ]
