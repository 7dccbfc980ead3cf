"""The game's character controller, for a character of any size."""

import math
from typing import Any

import numpy as np

from mozu.geometry.bvh import EVERYTHING
from mozu.kinematics.bodies import RADIUS, MoveRules, least_upright, new_body
from mozu.kinematics.body_step import step_bodies
from mozu.panda.arguments import as_number, as_point, refusal
from mozu.panda.collision import Collision
from mozu.panda.space import Rider, Vector

LONGEST_STEP, LONGEST_FRAME = 1 / 60, 10.0  # seconds; a longer frame loses the rest
_GRAVITY, _GRIP = 16.0 / 1.75, 38.0 / 1.75  # heights a second, each second: as the game's player
_AIR_CONTROL = 0.13  # of the grip on the ground
_FALLING_SECONDS = 4.0  # after which a fall gets no faster
_YES, _NO = np.ones(1, np.bool_), np.zeros(1, np.bool_)


class CharacterController:
    """An upright capsule that slides along walls, climbs steps and slopes, jumps, crouches and falls."""

    def __init__(
        self,
        collision: Collision,
        start: Any,
        radius: float = 0.35,
        height: float = 1.75,
        step: float = 0.57,
        slope: float = 46.0,
        gravity: float | None = None,
        acceleration: float | None = None,
    ) -> None:
        """start: where its feet are; or a NodePath, which is then moved with it."""
        radius = as_number("radius", radius)
        self._scale, self._least_height = RADIUS / radius, 2 * radius
        height = as_number("height", height, self._least_height)
        gravity = _GRAVITY * height if gravity is None else as_number("gravity", gravity)
        grip = _GRIP * height if acceleration is None else as_number("acceleration", acceleration)
        self._rules = MoveRules(
            tick=LONGEST_STEP,
            step=as_number("step", step, 0.0) * self._scale,
            walkable=least_upright(as_number("slope", slope, 0.0, 89.0)),
            gravity=gravity * self._scale,
            launched_gravity=gravity * self._scale,
            terminal_speed=gravity * self._scale * _FALLING_SECONDS,
            ground_grip=grip * self._scale,
            air_grip=grip * self._scale * _AIR_CONTROL,
            solid=EVERYTHING,
            loose=0,
            shoved=0,
        )
        self._bodies = new_body((0.0, 0.0, 0.0), height * self._scale)
        self._body = self._bodies[0]
        self._stand_in(collision)
        self._rider = Rider(self._space, start)
        self.pos = start

    @property
    def pos(self) -> Vector:
        """Between its feet. Setting it is a teleport."""
        return self._space.point_out(self._body["position"].tolist())

    @pos.setter
    def pos(self, place: Any) -> None:
        body, feet = self._body, self._space.point_in("the position", place)
        body["position"], body["floor"], body["velocity"], body["on_ground"] = feet, feet[2], 0.0, False
        self._rider.put(self.pos)

    @property
    def velocity(self) -> Vector:
        """Set it to throw the character."""
        return self._space.way_out(self._body["velocity"].tolist())

    @velocity.setter
    def velocity(self, velocity: Any) -> None:
        self._body["velocity"] = self._space.way_in(as_point("velocity", velocity))

    @property
    def on_ground(self) -> bool:
        return bool(self._body["on_ground"])

    @property
    def height(self) -> float:
        """Set it to crouch or stand up, which takes a moment, and waits until there is room."""
        return float(self._body["height"]) / self._scale

    @height.setter
    def height(self, height: float) -> None:
        self._body["wished_height"] = as_number("height", height, self._least_height) * self._scale

    @property
    def collision(self) -> Collision:
        """Set it when the scene has changed."""
        return self._collision

    @collision.setter
    def collision(self, collision: Collision) -> None:
        place, velocity, body = self.pos, self.velocity, self._body
        floor = body["floor"] - body["position"][2]
        self._stand_in(collision)
        body["position"], self.velocity = self._space.point_in("the position", place), velocity
        body["floor"] = body["position"][2] + floor

    def move(self, velocity: Any, dt: float) -> Vector:
        """Walks for `dt` seconds, trying for a velocity whose upward part is ignored. Gives `pos`."""
        x, y, _ = self._space.way_in(as_point("velocity", velocity))
        seconds = min(as_number("dt", dt, 0.0), LONGEST_FRAME)
        if self._rider.was_moved():
            self.pos = self._rider.node
        self._body["wish"], steps = (x, y, 0.0), math.ceil(seconds / LONGEST_STEP - 1e-6)
        for _ in range(steps):
            step_bodies(self._bvh, self._rules._replace(tick=seconds / steps), self._bodies, _YES, _NO)
        self._rider.put(place := self.pos)
        return place

    def jump(self, height: float | None = None) -> bool:
        """So high, or half its own height. False, and nothing is done, if it is not on the ground."""
        rise = as_number("a jump's height", self.height / 2 if height is None else height) * self._scale
        if not self.on_ground:
            return False
        self._body["velocity"][2], self._body["on_ground"] = math.sqrt(2 * self._rules.gravity * rise), False
        return True

    def _stand_in(self, collision: Collision) -> None:
        if not isinstance(collision, Collision):
            raise refusal("collision", "a Collision, such as Collision.from_node(scene)", collision)
        self._collision, self._bvh = collision, collision.scaled_bvh(self._scale)
        self._space = collision.space.scaled(self._scale)
