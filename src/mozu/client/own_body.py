"""The first-person view of a climb, a takedown or a drag: from the body's own head, and with its own arms."""

import math

import numpy as np

from mozu.client.characters.pose_interpolation import BODY, PoseInterpolator
from mozu.client.frame import Frame, Layer
from mozu.client.render.scene import Scene
from mozu.client.viewer import Viewer
from mozu.client.viewmodel.animator import STOWING_TICKS
from mozu.client.viewmodel.arms import Arms
from mozu.core.arrays import F64
from mozu.core.settings import options
from mozu.sim.angles import wrapped
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.events import Event

_EYES = np.array([0.0, -0.03, 0.07, 1.0])  # in the head's space; behind the face, to see the hands
_NOD, _CANT = 0.75, 0.5  # the shares of the head's pitch and roll that the view takes
_OVER_THE_SHOULDER = 95.0  # degrees from the body's heading, beyond which the arms are behind the view


def carried_head(viewer: Viewer) -> F64:
    """(6,): how far a clip takes the eye from its place, its pull on the pitch, and its pitch and roll."""
    anim, assets = viewer.me.anim, viewer.sim.catalog.characters
    if not (viewer.me.is_alive and (anim.performance.playbacks or anim.gesture.playbacks)):
        return np.zeros(6)
    build = assets.person(viewer.me.model).build
    whole, upper = (layer.noted(build.rig, "carries_view") for layer in (anim.performance, anim.gesture))
    if not (whole or upper):
        return np.zeros(6)
    head = placement(anim) @ pose_all(assets, [viewer.me])[0][build.skeleton.index["head"]]
    pitch, roll = math.asin(np.clip(head[2, 1], -1.0, 1.0)), math.atan2(-head[2, 0], head[2, 2])
    shift = ((head @ _EYES)[:3] - viewer.eye) * max(whole, upper)
    return np.array([*shift, _NOD * whole, _NOD * whole * pitch, _CANT * whole * roll])


class OwnArms(Layer):
    """They are in the world, unlike those that hold a weapon, so that they go round what they grip."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._poses = scene, PoseInterpolator()
        self._arms = Arms(lambda file: scene.models.add(file, is_posed=True, casts=False))
        self._shift: F64 | None = None  # of the eye, while there is a pose

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self._shift = None
        if viewer.me.maneuver and viewer.me.is_alive:
            self._poses.pass_tick()
            self._poses.note(viewer.sim.catalog.characters, [viewer.me])
            self._shift = carried_head(viewer)[:3]

    def update(self, frame: Frame) -> None:
        if is_shown := self._shift is not None and self._are_in_view(frame):
            self._arms.dress(frame)
        if not (arms := self._arms.worn):
            return
        arms.show(is_shown)
        if is_shown and self._shift is not None:
            stands, skins = self._poses.between([frame.me.number], frame.between_ticks)
            stand = stands[0, BODY]
            stand[:3, 3] -= self._shift * (1.0 - min(self._scene.settings[options.CAMERA_MOTION], 1.0))
            arms.pose(skins[0, : len(arms.model.joints)])
            arms.place(stand)

    def _are_in_view(self, frame: Frame) -> bool:
        """A mod's body may have other bones than these arms."""
        me, maneuver, arms = frame.me, frame.me.maneuver, self._arms.usual
        if not (maneuver and arms and self._scene.settings[options.VIEWMODEL]) or frame.is_third_person:
            return False
        bones = frame.sim.catalog.characters.person(me.model).build.skeleton.names
        return (
            frame.tick - maneuver.since >= STOWING_TICKS
            and abs(wrapped(frame.viewer.aim[0] - me.anim.heading)) < _OVER_THE_SHOULDER
            and [joint.name for joint in arms.model.joints] == list(bones)
        )
