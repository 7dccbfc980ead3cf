"""The three assault rifles."""

from forge.handling.acts import STILL, Bearing, Handling, Move, about
from forge.handling.carrying import aim, carrying
from forge.handling.fighting import fire, strike
from forge.handling.grasping import Grip
from forge.handling.grips import PISTOL_GRIP, Fitting, hooked, round_magazine, under_handguard
from forge.handling.reloading import Change, rocked_path, straight_path
from forge.people.skeleton import FINGERS


def ak47(rifle: Fitting) -> Handling:
    handguard = rifle.hold(under_handguard((0, 0.32, 0.052), 0.042))
    bearing = Bearing((0.155, 0.28, -0.192, 6.5, 1.5, 0), handguard, rifle.hold(PISTOL_GRIP))
    magazine = rifle.hold(round_magazine((0, 0.178, -0.025), 0.068), "magazine")
    handle = rifle.hold(hooked("r", (0.04, 0.192, 0.092), (-1, 0, -0.1)), "bolt")
    change = Change(bearing, (-0.008, 0.08, 0.078, 19, 15, 23), magazine, rocked_path())
    return bearing, [
        *carrying(),
        aim(bearing, rifle.marker("sight_rear"), 0.37),
        fire(0.026, 1.1, bolt_travel=0.115),
        strike(),
        change.tactical(),
        change.racked("r", handle, 0.115, (-0.02, 0.08, 0.036, 3, 11, -52)),
    ]


def m16a2(rifle: Fitting) -> Handling:
    """From empty, the left palm slaps the bolt catch; then the head tilts to see that the bolt is home."""
    handguard = rifle.hold(under_handguard((0, 0.3, 0.06), 0.054))
    bearing = Bearing((0.16, 0.3, -0.21, 6, 1.5, 0), handguard, rifle.hold(PISTOL_GRIP))
    magazine = rifle.hold(round_magazine((0, 0.148, -0.055), 0.064), "magazine")
    flat_hand = Grip("l", (0.0, 0.135, 0.1), (0, 0.7, 0.7), (1, 0, 0), (-12, -10, -5), loose=FINGERS)
    catch = rifle.hold(flat_hand)
    shown, looked_into = (-0.008, 0.08, 0.085, 19, 13, 24), (-0.03, 0.05, 0.06, -5, 12, -66)
    change = Change(bearing, shown, magazine, straight_path((0, 0.004, -0.075)))
    slap = [
        Move(1.7, 1.92, catch.shifted((-0.07, -0.01, 0)), (-0.02, 0, 0)),
        Move(1.93, 2.02, catch, opening=0),
        Move(2.08, 2.4, handguard, (-0.05, 0, -0.02)),
    ]
    sway = about(shown, {1.99: (0, 0, -0.01, -2, -2, -6), 2.07: (0.016, 0, -0.008, -5, -1, 0)})
    sway |= about(looked_into, {2.42: STILL, 2.66: (0, -0.006, 0.003, -1, 1, -4)})
    tilt = {2.1: STILL, 2.45: (0, 0, 0, -1.6, -1.2, 3.6), 2.68: (0, 0, 0, -1.8, -1.4, 4.0)}
    return bearing, [
        *carrying(),
        aim(bearing, rifle.marker("sight_rear"), 0.065),
        fire(0.019, 0.7),
        strike(),
        change.tactical(),
        change.with_head(change.empty(sway, {"l": slap}, None, 2.02), tilt),
    ]


def g36c(rifle: Fitting) -> Handling:
    handguard = rifle.hold(under_handguard((0, 0.31, 0.056), 0.048))
    bearing = Bearing((0.16, 0.29, -0.215, 7, 1.5, -2), handguard, rifle.hold(PISTOL_GRIP))
    magazine = rifle.hold(round_magazine((0, 0.172, -0.045), 0.068), "magazine")
    handle = rifle.hold(hooked("l", (-0.028, 0.288, 0.139), (1, 0, -0.1)), "bolt")
    change = Change(bearing, (-0.008, 0.07, 0.085, 20, 14, 26), magazine, straight_path((0, 0.006, -0.065)))
    return bearing, [
        *carrying(),
        aim(bearing, rifle.marker("sight_rear"), 0.17),
        fire(0.018, 0.8, bolt_travel=0.09),
        strike(),
        change.tactical(),
        change.racked("l", handle, 0.09, (-0.01, 0.05, 0.02, 17, 8, -8)),
    ]
