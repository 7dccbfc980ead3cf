"""Bullet holes, blood and scorches. Each moves with the part of the level that it is on, and goes with it."""

import math
from collections import deque

import numpy as np
from panda3d.core import LVector3d

from mozu.client.effects.atlas import CELLS, CORNERS, UVS
from mozu.client.effects.particle_kinds import WHITE
from mozu.client.effects.quads import Quads
from mozu.client.effects.scorches import cut_scorch
from mozu.client.effects.shading import linear, probe
from mozu.client.effects.vertex_layout import AMBIENT, COLOR, MARK_WIDTH, NORMAL, PLACE, UV
from mozu.client.render.scene import Scene
from mozu.client.render.vertex_light import brightness
from mozu.core.arrays import F32, F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.settings import options
from mozu.level.collision import CollisionMask
from mozu.sim.simulation import Simulation

CAPACITY = 384  # beyond that, the oldest goes
SCORCH_CAPACITY, _ONE_SCORCH = 1024, 256  # quads
_SOOT = 0.78  # its opacity at most: the ground shows through
_SLOTS = CAPACITY + SCORCH_CAPACITY
_LIFT = 0.002  # metres off the surface, and this share of the way to the eye
_SHRINKINGS = (1.0, 0.6, 0.35)
_NEARLY_UP = LVector3d(0.0, 1e-3, 1.0)


class Decals:
    def __init__(self, scene: Scene, sim: Simulation) -> None:
        self._scene, self._sim = scene, sim
        self._made = self._scorched = self._blasts = 0
        self._drawn: tuple[object, ...] = ()
        self._scorches: deque[int] = deque()  # how many quads each has, the oldest first
        self._marks = np.zeros((_SLOTS, 4, MARK_WIDTH))  # a ring, then the scorches; each in its part's space
        self._owners = np.zeros((_SLOTS, 2), np.int32)  # the part, and 1 for blood
        self._vertices = np.empty((_SLOTS, 4, MARK_WIDTH), np.float32)
        self._quads = Quads(scene, scene.root, "MARK")
        self.scorch((0.0, 0.0, 0.0), 0.0, 0.0)  # these load the kernels
        self.draw(self._sim.level.collision.bvh.placements)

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

    def scorch(self, centre: Vec, radius: float, roll: float) -> None:
        """Blackens all that a blast there can see. `centre` must be in the open."""
        bvh, (x, y, z) = self._sim.level.collision.bvh, map(float, centre)
        quads, parts = np.zeros((_ONE_SCORCH, 4, MARK_WIDTH)), np.zeros(_ONE_SCORCH, np.int32)
        count = cut_scorch(
            bvh, (x, y, z), float(radius), float(roll), int(CollisionMask.BULLETS), quads, parts
        )
        if not count:
            return
        quads, (low, _, high, _), probes = quads[:count], UVS[CELLS["scorch"][0]], probe(self._scene, centre)
        quads[..., UV:COLOR] = low + (high - low) * (quads[..., UV:COLOR] + 1) / 2
        quads[..., AMBIENT:] = np.maximum(
            np.insert(quads[..., NORMAL:AMBIENT], 3, 1.0, -1) @ probes.ambient[0], 0
        )
        light = probes.total(self._scene.scenery.light_scene)[0]
        quads[..., COLOR : COLOR + 3] = brightness(light) if self._scene.is_fixed else 1.0
        gone = 0
        quads[..., COLOR + 3] *= _SOOT
        while self._scorched - gone + count > SCORCH_CAPACITY:
            gone += self._scorches.popleft()
        kept, end = slice(CAPACITY + gone, CAPACITY + self._scorched), CAPACITY + self._scorched - gone
        for table, new in ((self._marks, quads), (self._owners[:, 0], parts[:count])):
            if gone:
                table[CAPACITY:end] = table[kept]
            table[end : end + count] = new
        self._scorched += count - gone
        self._scorches.append(count)
        self._blasts += 1

    def draw(self, placements: F64) -> None:
        eye, has_gore = self._scene.viewpoint.eye, self._scene.settings[options.GORE]
        parts = self._sim.level.collision.bvh.roots, placements
        wanted = (
            self._made,
            self._blasts,
            has_gore,
            self._scene.viewpoint.place,
            *(each.tobytes() for each in parts),
        )
        if wanted == self._drawn:
            return
        self._drawn = wanted
        count = _lay(
            self._marks, self._owners, self._made, self._scorched, *parts, has_gore, eye, self._vertices
        )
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
    marks: F64,
    owners: I32,
    made: int,
    scorched: int,
    roots: I32,
    placements: F64,
    has_gore: bool,
    eye: F64,
    vertices: F32,
) -> int:
    """Puts those that show where their parts are, scorches and then the oldest first, and counts them."""
    count, oldest = 0, max(made - CAPACITY, 0)
    for number in range(scorched + made - oldest):
        slot = CAPACITY + number if number < scorched else (oldest + number - scorched) % CAPACITY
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
