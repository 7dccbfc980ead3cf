"""Where the picture is taken from: the player's eye, or a chase camera on a spring."""

import math
from operator import mul

import numpy as np

from mozu.client.frame import Frame, Interpolator, Layer
from mozu.client.hit_feedback import confirmed
from mozu.client.own_body import carried_head
from mozu.client.render.scene import Scene
from mozu.client.spring import step_spring
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64, Vec
from mozu.core.settings import options
from mozu.geometry.capsules import sweep_capsule
from mozu.level.collision import CollisionMask
from mozu.sim.angles import angles_towards, direction
from mozu.sim.events import Event, Hit, Landing

CHASE_OFFSET = (0.45, -2.6, 0.25)  # metres right, ahead and up
CHASE_CLEARANCE = 0.125  # just under the room above the eye, and more than the near plane's corners need
LEAN_ROLL = 9.0  # degrees
_JOLT = 170.0, 0.0, 1.0  # the spring that brings the head back after a landing or a hit
_KICKS = {"head": 10.0, "kill": 24.0}  # degrees a second of roll, which leaves the point of aim where it is


def _vec(array: F64) -> Vec:
    x, y, z = array.tolist()
    return x, y, z


def _head(viewer: Viewer) -> F64:
    """(1, 10): the eye, the share of a lean, and `carried_head`."""
    return np.array(
        [(*viewer.eye, viewer.me.lean.share if viewer.me.lean else 0.0, *carried_head(viewer).tolist())]
    )


class PlayerCamera(Layer):
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._eye, self._parts = Interpolator(), Interpolator()
        self._jolt, self._jolt_speed = [0.0, 0.0], [0.0, 0.0]  # metres down, and degrees of roll
        self._chase: tuple[F64, F64, F64] | None = None  # its place, its velocity, and its spring's end

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self._eye.note(_head(viewer))
        self._parts.note(viewer.sim.level.collision.bvh.placements)
        if outcome := confirmed(viewer, events):
            self._jolt_speed[1] += _KICKS.get(outcome, 5.0) * (1 if viewer.sim.state.tick % 4 < 2 else -1)
        for event in events:
            if isinstance(event, Landing) and viewer.is_me(event.number):
                self._jolt_speed[0] += min(event.speed, 12.0) * 0.35
            elif isinstance(event, Hit) and viewer.is_me(event.number) and event.dir:
                self._jolt_speed[1] += 30.0 * sum(map(mul, event.dir, direction(viewer.aim[0] - 90.0)))

    def update(self, frame: Frame) -> None:
        sim, scene = frame.sim, self._scene
        bvh = sim.level.collision.bvh
        scene.level_nodes.follow(bvh, self._parts.at(bvh.placements, frame))
        if frame.viewer.free_camera:
            scene.viewpoint.look(*frame.viewer.free_camera)
            return
        head = self._eye.at(_head(frame.viewer), frame)[0]
        eye, (lean, *carried) = head[:3], head[3:].tolist()
        heading, pitch = frame.viewer.aim
        for axis, jolt in enumerate(zip(self._jolt, self._jolt_speed, strict=True)):
            self._jolt[axis], self._jolt_speed[axis] = step_spring(*jolt, *_JOLT, frame.seconds)
        if frame.is_third_person:
            self._look_from_behind(frame, eye, heading, pitch)
            return
        self._chase = None
        motion = scene.settings[options.CAMERA_MOTION]
        turn, tilt, roll = (motion * each for each in scene.viewpoint.head_turn)
        if any(carried):
            shift, (pull, nod, cant) = np.split(head[4:] * min(motion, 1.0), 2)
            eye = self._short_of_walls(frame.viewer, eye, eye + shift) if shift.any() else eye
            tilt, roll = tilt + math.degrees(nod) - pitch * pull, roll + math.degrees(cant)
        x, y, z = eye.tolist()
        scene.viewpoint.look(
            (x, y, z - self._jolt[0] * motion),
            heading + turn,
            pitch + tilt,
            roll + (self._jolt[1] + LEAN_ROLL * lean) * motion,
        )

    def _look_from_behind(self, frame: Frame, eye: F64, heading: float, pitch: float) -> None:
        sim, settings = frame.sim, self._scene.settings
        if frame.me.died_at is not None:  # sink with the body, and rise to look down at it
            fallen = min((frame.tick - frame.me.died_at) / 60, 1.0)
            eye = eye - (0, 0, fallen * (eye[2] - sim.position(frame.me)[2] - 0.5))
            pitch = min(pitch, pitch + (-32.0 - pitch) * fallen)
        axes = np.array([direction(heading - 90.0), direction(heading, pitch), (0.0, 0.0, 1.0)])
        anchor = self._short_of_walls(frame.viewer, eye, eye + CHASE_OFFSET @ axes)
        place, velocity, last_anchor = self._chase or (
            anchor if frame.me.is_alive else eye,
            np.zeros(3),
            anchor,
        )
        if math.dist(anchor, last_anchor) > 8.0:
            place, last_anchor = anchor, anchor
        if frame.seconds > 0:
            stiffness, damping, mass = (
                settings[s] for s in (options.CHASE_STIFFNESS, options.CHASE_DAMPING, options.CHASE_MASS)
            )
            # The spring's end is taken to move steadily through the frame, trailing the mass by `lag`.
            pace = (anchor - last_anchor) / frame.seconds
            lag = pace * max(damping, 2 * math.sqrt(stiffness * mass)) / stiffness
            stretch, velocity = step_spring(
                place - last_anchor + lag, velocity - pace, stiffness, damping, mass, frame.seconds
            )
            place, velocity = anchor + stretch - lag, velocity + pace
        place = self._short_of_walls(frame.viewer, eye, place)
        self._chase = place, velocity, anchor
        if frame.me.is_alive or math.dist(place, eye) < 0.5:
            self._scene.viewpoint.look(_vec(place), heading, pitch)
        else:
            self._scene.viewpoint.look(_vec(place), *angles_towards(_vec(place), _vec(eye)))

    def _short_of_walls(self, viewer: Viewer, start: F64, end: F64) -> F64:
        if viewer.player.cheats.noclip:
            return end
        bvh, motion = viewer.sim.level.collision.bvh, end - start
        touch = sweep_capsule(
            bvh,
            _vec(start),
            _vec(start),
            CHASE_CLEARANCE,
            _vec(motion),
            int(CollisionMask.SIGHT | CollisionMask.BULLETS),
        )
        return start + motion * (touch.distance / np.linalg.norm(motion)) if touch else end
