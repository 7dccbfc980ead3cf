"""Bullet holes, blood and scorches. Each moves with the part of the level that it is on, and goes with it."""

import math

import numpy as np
from panda3d.core import LVector3d

from mozu.client.effects.atlas import CELLS, CORNERS, UVS
from mozu.client.effects.particle_kinds import WHITE
from mozu.client.effects.quads import AMBIENT, COLOR, MARK_WIDTH, NORMAL, PLACE, UV, Quads
from mozu.client.effects.shading import linear, probe
from mozu.client.render.scene import Scene
from mozu.client.render.vertex_light import brightness
from mozu.core.arrays import F32, F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.settings import options
from mozu.level.collision import CollisionMask
from mozu.sim.simulation import Simulation

CAPACITY = 384  # beyond that, the oldest goes
_LIFT = 0.002  # metres off the surface, and this share of the way to the eye
_SHRINKINGS = (1.0, 0.6, 0.35)
_NEARLY_UP = LVector3d(0.0, 1e-3, 1.0)


class Decals:
    def __init__(self, scene: Scene, sim: Simulation) -> None:
        self._scene, self._sim = scene, sim
        self._made = 0
        self._marks = np.zeros((CAPACITY, 4, MARK_WIDTH))  # a ring; each is in its part's space
        self._owners = np.zeros((CAPACITY, 2), np.int32)  # the part, and 1 for blood
        self._vertices = np.empty((CAPACITY, 4, MARK_WIDTH), np.float32)
        self._quads = Quads(scene, scene.root, "MARK")
        self.draw(self._sim.level.collision.bvh.placements)  # loads the kernel

    def add(
        self, cell: int, place: Vec, normal: Vec, radius: float, roll: float, part: int, tint: Vec = WHITE
    ) -> None:
        """It shrinks so as not to hang over an edge, and is left out if it still would."""
        middle, out = LVector3d(*place), LVector3d(*normal)
        level = _NEARLY_UP.cross(out).normalized()
        right = (level * math.cos(roll) + out.cross(level) * math.sin(roll)) * radius
        square = [right * across + out.cross(right) * up for across, up in CORNERS.tolist()]
        for share in _SHRINKINGS:
            if self._lies_flat([middle + corner * (0.6 * share) for corner in square], out):
                corners = [middle + corner * share + out * _LIFT for corner in square]
                self._keep(cell, part, corners, out, self._lighting(middle, out, tint))
                return

    def draw(self, placements: F64) -> None:
        eye, has_gore = self._scene.viewpoint.eye, self._scene.settings[options.GORE]
        parts = self._sim.level.collision.bvh.roots, placements
        count = _lay(self._marks, self._owners, self._made, *parts, has_gore, eye, self._vertices)
        self._quads.draw(eye, self._vertices[:count])

    def _keep(self, cell: int, part: int, corners: list[LVector3d], out: LVector3d, lighting: F64) -> None:
        x, y, z, cosine, sine = self._sim.level.collision.bvh.placements[part].tolist()

        def turned_back(way: LVector3d) -> Vec:
            return way.x * cosine + way.y * sine, way.y * cosine - way.x * sine, way.z

        slot, self._made = self._made % CAPACITY, self._made + 1
        mark, self._owners[slot] = self._marks[slot], (part, cell in CELLS["blood"])
        mark[:, PLACE:UV] = [turned_back(corner - LVector3d(x, y, z)) for corner in corners]
        mark[:, UV:COLOR], mark[:, NORMAL:AMBIENT] = UVS[cell], turned_back(out)
        mark[:, COLOR:NORMAL], mark[:, AMBIENT:] = lighting

    def _lies_flat(self, points: list[LVector3d], out: LVector3d) -> bool:
        slack = out * (0.005 + 0.04 * (points[2] - points[0]).length())
        cast = self._sim.level.collision.cast
        return all(
            cast((*point + slack,), (*point - slack,), CollisionMask.BULLETS)[1] >= 0 for point in points
        )

    def _lighting(self, middle: LVector3d, out: LVector3d, tint: Vec) -> F64:
        """(2, 4): its colour, and the light from all round. The shaders add sun and lamps themselves."""
        probes = probe(self._scene, (*middle + out * 0.05,))
        ambient = np.maximum(np.dot((*out, 1.0), probes.ambient[0]), 0)
        if not self._scene.is_fixed:
            return np.array([(*linear(tint), 1.0), ambient])
        light = probes.total(self._scene.scenery.light_scene)[0]
        return np.array([(*brightness(light) * tint, 1.0), ambient])


@kernel
def _lay(
    marks: F64, owners: I32, made: int, roots: I32, placements: F64, has_gore: bool, eye: F64, vertices: F32
) -> int:
    """Puts those that show where their parts are, the oldest first, and counts them."""
    count = 0
    for number in range(max(made - CAPACITY, 0), made):
        slot = number % CAPACITY
        part = owners[slot, 0]
        if roots[part] < 0 or (owners[slot, 1] and not has_gore):
            continue
        cosine, sine = placements[part, 3], placements[part, 4]
        for corner in range(4):
            own, vertex = marks[slot, corner], vertices[count, corner]
            for column in range(UV, MARK_WIDTH):
                vertex[column] = own[column]
            x, y = own[NORMAL], own[NORMAL + 1]
            vertex[NORMAL], vertex[NORMAL + 1] = x * cosine - y * sine, x * sine + y * cosine
            turned = own[0] * cosine - own[1] * sine, own[0] * sine + own[1] * cosine, own[2]
            for axis in range(3):
                vertex[axis] = (turned[axis] + placements[part, axis] - eye[axis]) * (1 - _LIFT)
        count += 1
    return count
