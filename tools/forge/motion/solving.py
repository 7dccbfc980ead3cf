"""From controls to bones, by inverse kinematics, and from a motion to a clip."""

import numpy as np

from forge.motion.controls import Controls, Motion, Numbers
from forge.motion.keys import sparse_tracks
from forge.motion.puppet import SKELETON, Puppet, cross, hand_turn, turned, unit
from forge.people.skeleton import FINGERS, HAND_AXES, HEEL, REST, SIDES
from mozu.core.arrays import F64
from mozu.formats.model import Clip
from mozu.geometry.quaternions import (
    IDENTITY,
    Quat,
    about,
    between,
    degrees_between,
    from_angles,
    inverse,
    multiply,
    slerp,
)

FRAMES_PER_SECOND = 60


_HOLDS = {  # each hand's turn in the rifle's space
    "r": hand_turn("r", (-0.22, 0.97, -0.12), (-0.97, -0.22, 0.0)),
    "l": hand_turn("l", (0.62, 0.66, 0.42), (0.1, -0.35, 0.93)),
}
_SLUNG_PLACE, _SLUNG_TURN = np.array([0.06, -0.3, 1.1]), from_angles(90, 62, 0)
_GRIP = np.array([45.0, 55.0, 30.0])
_BULK = (  # balls that keep a fallen body out of the floor: bone, centre at rest, radius
    ("hips", (-0.07, 0.0, 0.95), 0.125),
    ("hips", (0.08, 0.0, 0.95), 0.125),
    ("spine", (0.0, 0.06, 1.17), 0.125),
    ("chest", (0.0, -0.12, 1.3), 0.125),
    ("chest", (-0.12, 0.0, 1.38), 0.12),
    ("chest", (0.12, 0.0, 1.38), 0.12),
)
_HEAD_CENTRE, _HEAD_RADIUS = np.array([0.0, 0.01, 1.64]), 0.125
_LIMB_RADIUS = 0.06
_WRIST_DEGREES = 62.0
_TOES, _UP = np.array([0.0, 0.225, -0.07]), np.array([0.0, 0.0, 1.0])


def clip_of(
    name: str, seconds: float, motion: Motion, events: dict[float, str] | None = None, **notes: float
) -> Clip:
    times = np.linspace(0.0, seconds, round(seconds * FRAMES_PER_SECOND) + 1)
    frames = np.array([solve(motion(time)).local for time in times])
    return Clip(name, seconds, sparse_tracks(SKELETON, times, frames), sorted((events or {}).items()), notes)


def trunk_of(controls: Controls) -> Puppet:
    puppet = Puppet()
    _pose_trunk(puppet, controls, np.array(controls.hips, np.float64))
    sunk = max(radius - puppet.carried(bone, centre)[2] for bone, centre, radius in _BULK)
    if sunk > 0:
        _pose_trunk(puppet, controls, np.add(controls.hips, (0.0, 0.0, sunk)))
    return puppet


def solve(controls: Controls) -> Puppet:
    puppet = trunk_of(controls)
    _pose_head(puppet, controls)
    rifle_turn = _turn(controls.rifle)
    rifle_place = puppet.carried("chest", controls.butt) - turned(rifle_turn, controls.anchor)
    _pose_arm(puppet, controls, "r", rifle_place, multiply(rifle_turn, _HOLDS["r"]))
    _pose_weapon(puppet, float(controls.slung), float(controls.strap), float(controls.tipped))
    clasping = multiply(puppet.turns["weapon"], multiply(_turn(controls.clasp), _HOLDS["l"]))
    _pose_arm(puppet, controls, "l", puppet.carried("weapon", REST["weapon"] + controls.support), clasping)
    for side in SIDES:
        _pose_leg(puppet, controls, side)
        _pose_fingers(puppet, controls, side)
    return puppet


def _turn(degrees: Numbers) -> Quat:
    return from_angles(*map(float, degrees))


def _pose_trunk(puppet: Puppet, controls: Controls, hips: F64) -> None:
    puppet.face("hips", multiply(_turn(controls.pelvis), _turn((controls.spin, 0, 0))), hips)
    half = slerp(IDENTITY, _turn(controls.back), 0.5)
    puppet.bend("spine", half)
    puppet.bend("chest", half)


def _pose_head(puppet: Puppet, controls: Controls) -> None:
    look = _turn(controls.head)
    puppet.bend("neck", multiply(_turn(controls.neck), slerp(IDENTITY, look, 0.4)))
    puppet.face("head", multiply(puppet.turns["chest"], look))
    centre = puppet.carried("head", _HEAD_CENTRE)
    if centre[2] < _HEAD_RADIUS:  # the floor holds it up
        lever = centre - puppet.places["neck"]
        axis = cross(lever, _UP)
        lift = about(tuple(unit(axis)), (_HEAD_RADIUS - centre[2]) / float(np.linalg.norm(axis)))
        for bone in ("neck", "head"):
            puppet.face(bone, multiply(lift, puppet.turns[bone]))


def _pose_leg(puppet: Puppet, controls: Controls, side: str) -> None:
    place, (heading, pitch), swivel, slack = controls.of(side, "foot", "sole", "knee", "slack")
    foot, toe, sign = f"foot_{side}", f"toe_{side}", SIDES[side]
    heel = HEEL * (sign, 1, 1) - REST[foot]
    pivot = heel if pitch > 0 else REST[toe] - REST[foot]
    flat, rolled = _turn((heading, 0, 0)), _turn((heading, pitch, 0))
    ankle = np.add(place, (0, 0, REST[foot][2])) + turned(flat, pivot) - turned(rolled, pivot)
    ankle += (np.add(place, (0, 0, _LIMB_RADIUS)) - ankle) * slack
    hinge = turned(slerp(puppet.turns["hips"], flat, 0.7 * (1 - float(slack))), (1.0, 0.0, 0.0))
    for _ in range(2):  # the second time with a hanging heel out of the floor
        line = unit(ankle - puppet.socket(f"thigh_{side}"))
        pole = turned(about(tuple(line), np.radians(swivel) * sign), cross(hinge, line))
        puppet.reach(foot, ankle, pole, floor=_LIMB_RADIUS + 0.015)
        hanging = multiply(puppet.turns[f"shin_{side}"], _turn((-12 * sign, -35, 0)))
        turn = slerp(rolled, hanging, float(slack))
        ankle[2] = max(ankle[2], 0.025 * slack - turned(turn, heel)[2])
    puppet.face(foot, slerp(turn, _off_floor(ankle, turn, _TOES), min(4 * float(slack), 1.0)))
    pressed = np.clip(1 - place[2] / 0.15, 0, 1) * (1 - slack)  # toes stay flat while they bear weight
    puppet.bend(toe, _turn((0, min(max(-pitch, 0), 74) * pressed, 0)))


def _off_floor(joint: F64, turn: Quat, tip_at_rest: F64) -> Quat:
    """The turn of a hand or a foot that the floor pushes aside, so that its tip does not stab through."""
    tip = turned(turn, tip_at_rest)
    sunk = 0.04 - joint[2] - tip[2]
    if sunk <= 0:
        return turn
    size = float(np.linalg.norm(tip))
    rise = np.arcsin(np.clip((tip[2] + sunk) / size, -1, 1)) - np.arcsin(tip[2] / size)
    return multiply(about(tuple(unit(cross(tip, _UP))), rise), turn)


def _pose_arm(puppet: Puppet, controls: Controls, side: str, fist: F64, holding: Quat) -> None:
    """`fist` and `holding` are the hand's place and turn for as long as it keeps hold of the rifle."""
    (forward, up), elbow, free, place, (roll, bend) = controls.of(
        side, "shoulder", "elbow", "free", "hand", "wrist"
    )
    hand, forearm, sign = f"hand_{side}", f"forearm_{side}", SIDES[side]
    puppet.bend(f"shoulder_{side}", _turn((forward * sign, 0, -up * sign)))
    wrist_to_fist = (REST["weapon"] - REST["hand_r"]) * (sign, 1, 1)
    for _ in range(3):  # a wrist that has to give moves the arm, which moves the wrist
        wrist = fist - turned(holding, wrist_to_fist)
        wrist += (puppet.carried("chest", place) - wrist) * free
        wrist[2] = max(wrist[2], 0.045)
        puppet.reach(hand, wrist, turned(puppet.turns["chest"], elbow), floor=_LIMB_RADIUS)
        holding = _within_wrist(puppet.turns[forearm], holding, HAND_AXES[0] * (sign, 1, 1))

    along, thumbward, _ = HAND_AXES * (1.0, sign, sign)  # as axes of turning, which mirror this way
    relaxed = multiply(about(tuple(along), -np.radians(roll)), about(tuple(thumbward), np.radians(bend)))
    turn = slerp(holding, multiply(puppet.turns[forearm], relaxed), float(free))
    puppet.turn_hand(side, _off_floor(wrist, turn, wrist_to_fist * 1.8))


def _within_wrist(forearm: Quat, hand: Quat, along: F64) -> Quat:
    straightening = between(tuple(turned(hand, along)), tuple(turned(forearm, along)))
    bent = degrees_between(IDENTITY, straightening)
    return multiply(slerp(IDENTITY, straightening, max(1 - _WRIST_DEGREES / max(bent, 1.0), 0.0)), hand)


def _pose_fingers(puppet: Puppet, controls: Controls, side: str) -> None:
    closed, pointing, hitching = controls.of(side, "fist", "index", "thumb")
    thumb = (
        np.array([20.0, 30.0, 30.0]) * closed * (1 - hitching) + np.array([-18.0, -20.0, -25.0]) * hitching
    )
    for order, finger in enumerate(FINGERS):
        curl = thumb if finger == "thumb" else _GRIP * closed + 2 * order
        puppet.curl(finger, side, curl + (np.array([0.0, -12, -6]) - curl) * pointing * (finger == "index"))


def _pose_weapon(puppet: Puppet, slung: float, strap: float, tipped: float) -> None:
    in_hand, on_back = multiply(puppet.turns["hand_r"], inverse(_HOLDS["r"])), puppet.turns["chest"]
    in_hand = multiply(in_hand, _turn((0, -tipped, 0)))
    fist = puppet.socket("weapon")
    place = fist + (puppet.carried("chest", np.add(_SLUNG_PLACE, (0, strap, 0))) - fist) * slung
    puppet.face("weapon", slerp(in_hand, multiply(on_back, _SLUNG_TURN), slung), place)
