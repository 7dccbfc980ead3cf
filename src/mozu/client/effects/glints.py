"""The glint of a marksman's scope. It needs no sun, and is as large on the screen from any distance."""

import math

import numpy as np

from mozu.client.effects.atlas import CELLS, CORNERS, UVS
from mozu.client.effects.quads import Quads
from mozu.client.effects.shading import glowing
from mozu.client.effects.vertex_layout import CLEARANCE, COLOR, PARTICLE_WIDTH, PLACE, UV
from mozu.client.frame import Frame, Layer
from mozu.client.render.scene import Scene
from mozu.core.arrays import F32
from mozu.formats.transforms import unit
from mozu.sim.angles import direction
from mozu.sim.clock import ticks
from mozu.sim.state.game import Creature

_COLOR, _AMBER = (1.0, 0.93, 0.75), (1.0, 0.5, 0.0)
_FULL_WITHIN, _SEEN_WITHIN = 12.0, 50.0  # degrees from his aim
_STANDS_OUT = 0.7  # metres towards the camera, so that his own rifle does not hide it
_OVER_SMOKE = 14  # its place in the order of drawing: smoke that he sees through must not hide the warning
_SWELLING = ticks(1.0)
# Each is a glow: its half width and height in radians, its roll, and its brightness.
_PARTS = (
    (0.011, 0.011, 0.0, 30.0),
    (0.055, 0.055, 0.0, 0.15),
    (0.075, 0.0045, 0.0, 12.0),
    (0.045, 0.004, math.pi / 2, 12.0),
)


class Glints(Layer):
    def __init__(self, scene: Scene) -> None:
        self._scene, self._quads = scene, Quads(scene, scene.root, "ADDED")
        self._backing = Quads(scene, scene.root, "MIXED")  # added light alone is lost on a pale wall
        for order, quads in enumerate((self._backing, self._quads), _OVER_SMOKE):
            quads.path.set_bin("fixed", order)

    def update(self, frame: Frame) -> None:
        creatures = frame.sim.state.creatures
        stars = [
            self._star(frame, each, each.mind.glints_since)
            for each in creatures
            if each.mind and each.mind.glints_since is not None and each.is_alive
        ]
        if not (stars or len(self._quads)):
            return
        none = np.empty((0, 4, PARTICLE_WIDTH), np.float32)
        vertices = np.concatenate(stars) if stars else none
        backing = vertices[1 :: len(_PARTS)].copy()
        backing[..., COLOR : COLOR + 3] = glowing(self._scene, _AMBER, 1.2)
        self._backing.draw(self._scene.viewpoint.eye, backing)
        self._quads.draw(self._scene.viewpoint.eye, vertices)

    def _star(self, frame: Frame, marksman: Creature, since: int) -> F32:
        """(parts, 4, columns). It swells as the shot comes nearer, and twinkles."""
        viewpoint, command = self._scene.viewpoint, marksman.command
        place = np.subtract(frame.sim.eye(marksman), viewpoint.eye) - (0.0, 0.0, 0.06)
        distance = max(float(np.linalg.norm(place)) - _STANDS_OUT, 0.1)
        way = unit(place)
        off = math.degrees(math.acos(np.clip(-way @ direction(command.heading, command.pitch), -1.0, 1.0)))
        size = np.interp(off, (_FULL_WITHIN, _SEEN_WITHIN), (1.0, 0.0)) / viewpoint.magnification**0.75
        size *= np.interp(frame.tick - since, (0, 6, _SWELLING), (0.0, 0.7, 1.0))
        size *= distance * (1.0 + 0.16 * math.sin(19.0 * frame.time))
        right = unit(np.cross(way, (0.0, 1e-6, 1.0)))
        up = np.cross(right, way)
        vertices = np.empty((len(_PARTS), 4, PARTICLE_WIDTH), np.float32)
        for quad, (width, height, roll, brightness) in zip(vertices, _PARTS, strict=True):
            turn = roll + 0.25 + 0.3 * (frame.tick - since) / _SWELLING
            along, across = (
                right * math.cos(turn) + up * math.sin(turn),
                up * math.cos(turn) - right * math.sin(turn),
            )
            quad[:, PLACE:UV] = way * distance + CORNERS @ (along * width, across * height) * size
            quad[:, UV:COLOR] = UVS[CELLS["glow"][0]]
            quad[:, COLOR : CLEARANCE + 1] = *glowing(self._scene, _COLOR, brightness), 1.0, 1.0
        return vertices
