"""Lying on the belly: getting down and up, crawling, working a weapon, and dying there.

The head is over the model's origin. Hands and weapon are given in the model's space.
"""

import math

import numpy as np

from forge.motion.controls import Controls, Motion, Numbers, keyed, nudged
from forge.motion.curves import Curve, Keys
from forge.motion.placing import in_model, placed_clip
from forge.motion.puppet import turned
from forge.motion.reloading import BOLT, MAGAZINE_IN, MAGAZINE_OUT, reloads
from forge.motion.solving import solve
from forge.motion.stances import KNEELING, facing
from forge.motion.standing import breathing
from forge.people.skeleton import REST, SIDES
from mozu.formats.model import Clip
from mozu.geometry.quaternions import inverse
from mozu.sim.definitions.clip_names import QUARTERS

_FLAT = Controls(
    hips=(-0.07, -0.56, 0.14),
    pelvis=(-3, -87, 0),
    foot_l=(-0.17, -1.39, 0.03),
    foot_r=(0.1, -1.37, 0.03),
    slack_l=1,
    slack_r=1,
    knee_l=30,
    knee_r=45,
    neck=(0, 8, 0),
    butt=(0.17, -0.2, 0.23),
    rifle=(10, 2, -10),
    support=(0.0, 0.26, 0.07),
    shoulder_l=(20, 24),
    shoulder_r=(14, 8),
    elbow_l=(-0.5, 0, -1),
    elbow_r=(0.7, 0, -1),
    hand_l=(-0.16, 0.26, 0.08),
    hand_r=(0.2, 0.2, 0.1),
)
PRONE = facing(_FLAT, chest=(-17, -60, 0), head=(0, -5, 0))
_AIMING = facing(
    _FLAT.but(butt=(0.13, -0.17, 0.275), rifle=(0, 0, 0), shoulder_r=(14, 14), neck=(0, 0, 4), index_r=0.45),
    chest=(-19, -59, 0),
    head=(-3, -8, 14),
)
_BY_THE_GRIP = (0.0, 0.0, 0.0)
_SQUARE = facing(_FLAT.but(shoulder_l=(18, 20), shoulder_r=(18, 20)), chest=(-7, -61, 0), head=(0, -5, 0))
_PISTOL = _SQUARE.but(
    anchor=_BY_THE_GRIP,
    butt=(0.02, 0.32, 0.2),
    rifle=(0, -4, 0),
    support=(-0.028, 0.012, -0.012),
    clasp=(18, 14, 72),
)
_LAUNCHER = PRONE.but(
    anchor=_BY_THE_GRIP, butt=(0.2, 0.12, 0.24), rifle=(0, 0, 0), support=(0, 0.2, 0), clasp=(15, 30, 70)
)
_ONE_HANDED = _SQUARE.but(
    free_l=1, free_r=1, fist_l=0.2, index_r=0, wrist_l=(60, 0), hand_r=(0.18, 0.22, 0.15)
)
_HOLDS = {"": PRONE, "pistol_": _PISTOL, "launcher_": _LAUNCHER, "hand_": _ONE_HANDED}
_AIMS = {
    "": _AIMING,
    "pistol_": _PISTOL.but(butt=(0.02, 0.36, 0.32), rifle=(0, 0, 0)),
    "launcher_": _LAUNCHER.plus(butt=(-0.03, 0, 0.03)),
}
_CRAWLS = {"forward": 0.62, "left": 0.36, "back": 0.42, "right": 0.36}  # metres in a cycle


def _still(pose: Controls, depth: float) -> Motion:
    return breathing(lambda _: pose, 2.4, depth)


def _watching() -> Motion:
    look = {
        0.5: (0, 0, 0),
        1.0: (5, 0, -8),
        2.2: (4, 0, -7),
        2.8: (-5, 0, 9),
        3.9: (-4, 0, 7),
        4.4: (0, 0, 0),
    }
    return breathing(nudged(PRONE, 4.8, head=look, rifle={1.5: (3, 1, 0), 3.5: (-3, 0, 0)}), 2.4, 1.0)


def _going_down() -> Motion:
    """From one knee: the left hand takes his weight, the legs shoot back, and he lowers his chest."""
    start = in_model(KNEELING).but(hand_l=(-0.12, 0.34, 0.6))
    ways: dict[str, Keys] = {
        "hips": {0.3: (0, -0.3, 0.47), 0.62: (-0.05, -0.48, 0.33), 0.86: (-0.07, -0.55, 0.16)},
        "pelvis": {0.16: (-24, -16, 0), 0.32: (-14, -42, 0), 0.62: (-5, -72, 0), 0.86: (-3, -84, 0)},
        "back": {0.3: (2, -28, 0), 0.62: (0, 0, 4)},
        "head": {0.3: (8, 36, 0), 0.62: (0, 46, 0)},
        "foot_l": {0.14: (-0.16, -0.08, 0.04), 0.34: (-0.18, -0.62, 0.08), 0.72: (-0.17, -1.26, 0.05)},
        "foot_r": {0.26: (0.05, -0.6, 0), 0.68: (0.1, -1.2, 0.05)},
        "sole_l": {0.4: (0, -60), 1.0: (0, -80)},
        "slack_l": {0.3: 0, 0.7: 1},
        "slack_r": {0.25: 0, 0.65: 1},
        "free_l": {0.2: 1, 0.72: 1},
        "hand_l": {0.34: (-0.24, 0.14, 0.08), 0.72: (-0.24, 0.14, 0.06)},
        "wrist_l": {0.3: (60, -55), 0.7: (60, -40)},
        "fist_l": {0.25: -0.5, 0.72: -0.5},
        "elbow_l": {0.35: (-0.7, -0.8, 0), 0.7: (-0.8, -0.5, -0.2)},
        "butt": {0.3: (0.22, -0.05, 0.6), 0.62: (0.22, -0.16, 0.4)},
        "rifle": {0.3: (8, -6, -8), 0.62: (6, 6, -10)},
    }
    return keyed(start, None, **{name: {1.0: end, **ways.get(name, {})} for name, end in vars(PRONE).items()})


def _getting_up() -> Motion:
    """The push comes first and the legs follow, so it is slow to begin with and quick to end."""
    down, timing = _going_down(), Curve({0: 1, 0.35: 0.74, 0.75: 0.26, 1: 0})
    return lambda seconds: down(float(timing(seconds)))


def _crawl(way: str) -> Clip:
    """An elbow and the opposite knee go on together, and the trunk is drawn up between them."""
    heading = math.radians(QUARTERS[way])
    along, across = round(math.cos(heading)), round(-math.sin(heading))

    def motion(seconds: float) -> Controls:
        phase = 2 * math.pi * seconds
        swing, lift = math.sin(phase), math.cos(phase)
        legs: dict[str, Numbers] = {}
        for side, sign in SIDES.items():
            drawn = (1 + sign * swing) / 2
            shift = (
                (0.02 * sign * drawn, 0.3 * drawn) if along else (0.1 * across * sign * swing, 0.14 * drawn)
            )
            legs[f"foot_{side}"] = (*shift, 0.04 * max(sign * lift * (along or 1), 0))
            legs[f"knee_{side}"] = 30 * drawn
        reach = swing * abs(along)
        return PRONE.but(rifle=(38, 6, -38), butt=(0.27, -0.06, 0.17), support=(0, 0.24, 0.07)).plus(
            hips=(
                0.03 * across * lift - 0.02 * reach,
                0.02 * along * math.sin(2 * phase),
                0.012 * lift * lift,
            ),
            pelvis=(8 * reach + 4 * across * swing, 0, 0),
            spin=-9 * swing,
            back=(8 * swing, 2 * math.cos(2 * phase), 17 * reach + 7 * across * swing - 6),
            head=(0, -2 * math.cos(2 * phase), -5 * reach + 3),
            shoulder_l=(0, 12 * reach - 6),
            shoulder_r=(0, -12 * reach + 6),
            butt=(0.07 * across * swing, -0.07 * reach, 0.02 * lift * lift),
            rifle=(-17 * reach, 5 * lift * (along or across), 0),
            **legs,
        )

    return placed_clip(f"crawl_{way}", 1.0, motion, speed=_CRAWLS[way])


def _turning(seconds: float) -> Controls:
    """On his elbows, walking his legs round one after the other."""
    swing, lift = math.sin(2 * math.pi * seconds), math.cos(2 * math.pi * seconds)
    return PRONE.plus(
        hips=(0.015 * swing, 0, 0.025),
        spin=7 * lift,
        back=(-7 * lift, 0, 0),
        foot_l=(-0.08 * swing, 0.08, 0.06 * max(-lift, 0)),
        foot_r=(0.08 * swing, 0.08, 0.06 * max(lift, 0)),
    )


def _fire() -> Clip:
    """Additive. The ground takes most of it."""
    motion = nudged(
        _AIMING,
        back_by=0.3,
        butt={0.033: (0.002, -0.02, 0.002), 0.12: (0, -0.004, 0)},
        rifle={0.05: (-0.2, 1.4, 0.4), 0.18: (0, 0, 0)},
        shoulder_r={0.033: (0, -5), 0.15: (0, -1)},
        hips={0.07: (0, -0.006, 0)},
        head={0.05: (0, -1.2, 0), 0.12: (0, 0.6, 0)},
    )
    return placed_clip("prone_fire", 0.3, motion, additive=1)


def _rolled_aside(seconds: float, **channels: Keys) -> Motion:
    """The weapon lies on its right side, which brings its magazine out from under it."""

    def held(value: object) -> Keys:
        return dict.fromkeys((0.33, seconds - 0.33), value)  # type: ignore[arg-type]

    rolled = {"rifle": held((14, 5, 62)), "butt": held((0.25, -0.16, 0.19)), "elbow_l": held((-1, 0, -0.5))}
    return keyed(PRONE, seconds, head=held(np.add(PRONE.head, (0, -16, 0))), **rolled | channels)


def _reload(name: str, seconds: float, standing: Motion) -> Clip:
    """The left hand does on the rifle just what it does standing, so the same magazine clip fits."""
    body = _rolled_aside(
        seconds,
        **(
            {"rifle": {0.33: (14, 5, 62), 1.8: (14, 5, 62), 2.15: (14, 2, -30), 2.6: (14, 2, -30)}}
            if seconds > BOLT
            else {}
        ),
    )
    fist = REST["hand_l"] + (REST["weapon"] - REST["hand_r"]) * (-1, 1, 1)

    def motion(time: float) -> Controls:
        upright = standing(time)
        puppet = solve(upright)
        support = turned(
            inverse(puppet.turns["weapon"]), puppet.carried("hand_l", fist) - puppet.places["weapon"]
        )
        return body(time).but(support=support, clasp=upright.clasp, fist_l=upright.fist_l)

    events = {MAGAZINE_OUT: "magazine_out", MAGAZINE_IN: "magazine_in"} | (
        {BOLT: "bolt"} if seconds > BOLT else {}
    )
    return placed_clip(f"prone_{name}", seconds, motion, events, upper_body=1, hand_free=1)


def _shell() -> Clip:
    port, pouch = (-0.01, 0.12, 0.0), (-0.06, 0.02, -0.22)
    motion = _rolled_aside(1.15, support={0.35: pouch, 0.58: port, 0.68: (-0.01, 0.18, 0.02), 0.85: pouch})
    return placed_clip("prone_reload_shell", 1.15, motion, upper_body=1, hand_free=1)


def _pistol_reload() -> Clip:
    under = (-0.02, -0.03, -0.17)
    motion = keyed(
        _PISTOL.but(hand_l=(-0.3, -0.1, 0.08)),
        back_by=1.6,
        butt={0.25: (0.08, 0.26, 0.24), 1.25: (0.08, 0.26, 0.25)},
        rifle={0.25: (6, 20, 50), 1.08: (6, 26, 54), 1.25: (4, 16, 30)},
        free_l={0.1: 0, 0.42: 1, 0.6: 1, 0.9: 0},
        elbow_l={0.5: (-1, -0.3, -0.2)},
        support={0.3: under, 0.9: under, 1.04: (-0.012, -0.015, -0.085), 1.14: (-0.015, -0.015, -0.09)},
    )
    return placed_clip(
        "prone_pistol_reload",
        1.6,
        motion,
        {0.3: "magazine_out", 1.04: "magazine_in"},
        upper_body=1,
        hand_free=1,
    )


def _throw(name: str, pose: Controls, side: str) -> Clip:
    """He rolls onto the other elbow, and bowls it over with a straight arm."""
    s, back = SIDES[side], np.array(pose.back)
    arm: dict[str, Keys] = {
        f"free_{side}": {0.2: 1, 1.25: 1},
        f"hand_{side}": {
            0.3: (0.32 * s, 0, 0.2),
            0.64: (0.42 * s, -0.36, 0.56),
            0.72: (0.36 * s, -0.26, 0.74),
        }
        | {0.82: (0.24 * s, 0.1, 0.76), 0.98: (0.14 * s, 0.34, 0.36)},
        f"elbow_{side}": {0.3: (s, -0.3, -0.4), 0.64: (s, 0.5, -0.3), 0.82: (s, 0.3, -0.5)},
        f"fist_{side}": {0.76: 0.9, 0.86: -0.2, 1.2: 0.1},
        f"shoulder_{side}": {0.64: (-16, 6), 0.9: (14, 26)},
    }
    twist = {0.64: back + np.array([-38 * s, 8, 0]), 0.95: back + np.array([6 * s, 4, 0])}
    motion = keyed(pose, 1.6, back=twist, head={0.64: np.add(pose.head, (26 * s, -8, 0))}, **arm)
    return placed_clip(name, 1.6, motion, {0.82: "release"}, upper_body=1, hand_free=1)


def _jab(name: str, pose: Controls, **events: float) -> Clip:
    """All the blow that there is room for, and the way to set something down."""
    thrust = {0.2: (0.02, -0.08, 0.02), 0.38: (-0.04, 0.16, 0.05), 0.55: (-0.04, 0.14, 0.03)}
    motion = nudged(
        pose,
        1.0,
        butt=thrust,
        hand_r=thrust,
        shoulder_r={0.2: (0, -8), 0.4: (4, 16)},
        back={0.4: (0, -3, -8)},
    )
    return placed_clip(name, 1.0, motion, {at: event for event, at in events.items()}, upper_body=1)


def _death() -> Clip:
    """A jerk, and then his elbows slide from under him and his cheek goes down on the ground."""
    back, head = np.array(PRONE.back), np.array(PRONE.head)
    motion = keyed(
        PRONE,
        back={
            0.1: back + np.array([6, 9, 0]),
            0.3: back,
            0.56: (0, -2, 6),
            0.66: (0, 2, 6),
            0.9: (-4, -4, 5),
        },
        head={0.1: head + np.array([0, 6, 0]), 0.36: (-10, 24, 0), 0.62: (-52, -12, 0), 1.1: (-64, -20, 0)},
        neck={0.6: (0, 0, 0)},
        spin={0.12: -6, 0.6: 4, 1.1: 10},
        free_l={0.1: 0, 0.4: 1},
        free_r={0.25: 0, 0.5: 1},
        hand_l={0.6: (-0.3, 0.26, 0.05)},
        hand_r={0.6: (0.3, 0.12, 0.05)},
        elbow_l={0.6: (-1, -0.2, -0.1)},
        elbow_r={0.6: (1, -0.4, -0.1)},
        wrist_l={0.6: (50, 0)},
        wrist_r={0.6: (40, 0)},
        fist_l={0.5: 0.2},
        fist_r={0.3: 1, 0.6: 0.2},
        index_r={0.4: 0},
        foot_r={0.16: (0.12, -1.26, 0.24), 0.5: (0.14, -1.3, 0.03), 1.2: (0.13, -1.36, 0)},
        foot_l={0.6: (-0.17, -1.39, 0)},
    )
    return placed_clip("death_prone", 1.3, motion, {0.34: "drop_weapon", 0.56: "body_falls"})


def lying_clips() -> list[Clip]:
    return [
        placed_clip("prone", 4.8, _watching()),
        placed_clip("prone_down", 1.0, _going_down(), hand_free=1),
        placed_clip("prone_up", 1.0, _getting_up(), hand_free=1),
        placed_clip("prone_turn", 1.0, _turning),
        *(_crawl(way) for way in QUARTERS),
        *(
            placed_clip(f"prone_{hold}aim", 2.4, _still(pose, 0.3), upper_body=1)
            for hold, pose in _AIMS.items()
        ),
        *(
            placed_clip(f"prone_{hold}carry", 2.4, _still(pose, 0.5), upper_body=1)
            for hold, pose in _HOLDS.items()
            if hold
        ),
        _fire(),
        *(_reload(name, *timed) for name, timed in reloads().items()),
        _shell(),
        _pistol_reload(),
        _throw("prone_throw", PRONE, "l"),
        _throw("prone_hand_throw", _ONE_HANDED, "r"),
        *(
            _jab(f"prone_{hold}strike", pose, strike_begins=0.33, strike_ends=0.45)
            for hold, pose in _HOLDS.items()
        ),
        _jab("prone_place", _ONE_HANDED),
        _death(),
    ]
