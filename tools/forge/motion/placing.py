"""For clips in which the hands keep to the ground, a ledge or another man rather than to the chest."""

from collections.abc import Callable

import numpy as np

from forge.motion.controls import Controls, Motion, Numbers
from forge.motion.keys import sparse_tracks
from forge.motion.puppet import SKELETON, turned
from forge.motion.solving import FRAMES_PER_SECOND, solve, trunk_of
from forge.people.skeleton import INDEX, REST
from mozu.anim.kinematics import ROTATION, SCALE, TRANSLATION
from mozu.formats.model import Clip
from mozu.geometry.quaternions import from_angles, inverse, multiply

_POINTS, _WAYS = ("butt", "hand_l", "hand_r"), ("elbow_l", "elbow_r")


def in_model(pose: Controls) -> Controls:
    """The same pose, with its butt, free hands and elbows given in the model's space."""
    trunk = trunk_of(pose)
    points = {name: trunk.carried("chest", getattr(pose, name)) for name in _POINTS}
    return pose.but(**points, **{name: turned(trunk.turns["chest"], getattr(pose, name)) for name in _WAYS})


def on_chest(pose: Controls) -> Controls:
    """The other way, as the solver wants them."""
    trunk = trunk_of(pose)
    back, chest = inverse(trunk.turns["chest"]), trunk.places["chest"]
    points = {name: REST["chest"] + turned(back, getattr(pose, name) - chest) for name in _POINTS}
    return pose.but(**points, **{name: turned(back, getattr(pose, name)) for name in _WAYS})


def placed_clips(
    headings: dict[str, float],
    seconds: float,
    motion: Motion,
    events: dict[float, str] | None = None,
    origin: Callable[[float], Numbers] = lambda _: (0.0, 0.0, 0.0),
    **notes: float,
) -> list[Clip]:
    """Of a motion in the model's space, turned to each heading. `origin` is where the game has the model."""
    times = np.linspace(0.0, seconds, round(seconds * FRAMES_PER_SECOND) + 1)
    frames = np.array([solve(on_chest(motion(time))).local for time in times])
    frames[:, INDEX["hips"], TRANSLATION:ROTATION] -= [origin(time) for time in times]
    clips = []
    for name, heading in headings.items():
        own, turn = frames.copy(), from_angles(heading, 0.0, 0.0)
        for hips in own[:, INDEX["hips"]]:
            hips[TRANSLATION:ROTATION] = turned(turn, hips[TRANSLATION:ROTATION])
            hips[ROTATION:SCALE] = multiply(turn, tuple(hips[ROTATION:SCALE]))
        clips.append(
            Clip(name, seconds, sparse_tracks(SKELETON, times, own), sorted((events or {}).items()), notes)
        )
    return clips


def placed_clip(
    name: str, seconds: float, motion: Motion, events: dict[float, str] | None = None, **notes: float
) -> Clip:
    return placed_clips({name: 0.0}, seconds, motion, events, lambda _: (0.0, 0.0, 0.0), **notes)[0]
