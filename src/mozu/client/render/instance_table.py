"""The models that may move, a row each: layers write their places and poses, and kernels see to them all."""

import math
from typing import Any

import numpy as np

from mozu.client.render.model_geometry import ModelGeometry
from mozu.core.arrays import F32, F64, I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import add, dot, fetch, length, row, store, sub
from mozu.level.simplify import MOST_LEVELS

Rim = tuple[float, float, float, float]  # `standout` in shaders/standout.glsl
NO_RIM: Rim = (0.0, 0.0, 0.0, 0.0)

# What has changed in a row. UNFITTED is cleared by `fit`, and the rest as it is next drawn.
UNFITTED, MOVED, POSED, RELIT, LEVELLED, CULLED = (1 << bit for bit in range(6))
SPOT = np.dtype(
    [
        ("is_shown", "?"),
        ("is_cullable", "?"),  # its place is in the world's own space
        ("is_batched", "?"),
        ("is_occluded", "?"),  # from the eye
        ("is_fading", "?"),  # from `shown` to `wanted`
        ("was_away", "?"),  # not shown in the last frame
        ("casts", "?"),
        ("changes", "u1"),
        ("passes", "u1"),  # the bits of the cameras that draw it
        ("level", "i4"),  # the one in use
        ("lit_as", "i4"),  # the row whose light it has, which is mostly its own
        ("sphere", "f8", 4),  # round it, in the world; it is lit as the centre is
        ("probed_at", "f8", 3),
        ("scale", "f8"),  # along its most stretched axis
        ("first_batch", "i4"),  # that of its finest level
        ("joints", "i4"),
        ("bounds", "f8", 4),  # a sphere round what no joint moves, in its own space
        ("morph_reach", "f8"),
        ("matrix", "f8", (4, 4)),
        ("wanted", "f4", (4, 4)),  # as in `LightProbes.ambient`
        ("shown", "f4", (4, 4)),
        ("glow", "f4", 3),
        ("rim", "f4", 4),
        ("errors", "f8", MOST_LEVELS),  # of its levels of detail, in its own space
    ],
    align=True,
)
_NOWHERE = 1e9
_FEWEST_ROWS = 64


class InstanceTable:
    def __init__(self) -> None:
        self.skins: F32 = np.zeros((0, 0, 4, 4), np.float32)  # (rows, joints, 4, 4)
        self._joint_spheres = np.zeros((0, 0, 4), np.float32)
        self._free: list[int] = []
        self._keep(np.zeros(0, SPOT), 0)

    def take(self, shape: ModelGeometry, joints: int, errors: F64) -> int:
        """A row for one that is shown, at the origin and at rest."""
        if not self._free:
            count = len(self.rows)
            self._keep(np.concatenate([self.rows, np.zeros(max(count // 2, _FEWEST_ROWS), SPOT)]), joints)
            self._free = list(reversed(range(count, len(self.rows))))
        elif joints > self.skins.shape[1]:
            self._keep(self.rows, joints)
        spot = self.rows[index := self._free.pop()]
        radius = shape.still_reach if joints else math.dist(*shape.bounds) / 2
        spot["bounds"], spot["morph_reach"] = (*shape.bounds.mean(axis=0), radius), shape.morph_reach
        spot["is_shown"], spot["changes"], spot["lit_as"] = True, UNFITTED | MOVED | POSED, index
        spot["joints"], spot["errors"], spot["probed_at"] = joints, errors, _NOWHERE
        spot["matrix"] = self.skins[index, :joints] = np.eye(4)
        self._joint_spheres[index, :joints] = shape.joint_spheres[:joints]
        return index

    def give_back(self, index: int) -> None:
        self.rows[index] = 0
        self._free.append(index)

    def place(self, rows: I64, matrices: F64) -> None:
        """matrices: (rows, 4, 4). Here and below, a row of -1 is passed over."""
        _set_matrices(self.rows, rows, matrices)

    def pose(self, rows: I64, skins: F32) -> None:
        """skins: (rows, joints, 4, 4), of which each uses as many as it has."""
        _set_skins(self.rows, self.skins, rows, skins)

    def stand_out(self, rows: I64, rims: F32) -> None:
        """rims: (rows, 4)."""
        _set_rims(self.rows, rows, rims)

    def fit(self) -> F64:
        """Brings `spheres` up to date, and gives the boxes round them: (rows, 2, 3)."""
        _fit(self.rows, self.skins, self._joint_spheres, self._boxes)
        return self._boxes

    def _keep(self, rows: np.ndarray, joints: int) -> None:
        more = (0, len(rows) - len(self.skins)), (0, max(joints - self.skins.shape[1], 0)), (0, 0)
        self.skins, self._joint_spheres = (
            np.pad(self.skins, (*more, (0, 0))),
            np.pad(self._joint_spheres, more),
        )
        self.rows, self._boxes = rows, np.zeros((len(rows), 2, 3))
        self.spheres: F64 = rows["sphere"]
        self.matrices: F64 = rows["matrix"]
        self.changes, self.are_shown = rows["changes"], rows["is_shown"]
        self.scales, self.lights, self.rims = rows["scale"], rows["shown"], rows["rim"]


class InstanceRow:
    """A model in the world that is nothing but a row of the table. Made by `Models.add_batched`."""

    def __init__(self, shape: ModelGeometry, spots: InstanceTable, joints: int, errors: F64) -> None:
        self.model, self._shape, self._joints = shape.model, shape, joints
        self._spots, self.spot = spots, spots.take(shape, joints, errors)
        self._glow: Vec | None = None

    def place(self, matrix: F64) -> None:
        """(4, 4), from the model's space to its parent's."""
        self._spots.matrices[self.spot] = matrix
        self._note(UNFITTED | MOVED)

    def put(self, place: Vec, heading: float, pitch: float) -> None:
        (x, y, z), turn, rise = place, math.radians(heading), math.radians(pitch)
        sine, cosine, up, level = math.sin(turn), math.cos(turn), math.sin(rise), math.cos(rise)
        self._spots.matrices[self.spot, :3] = (
            (cosine, -sine * level, sine * up, x),
            (sine, cosine * level, -cosine * up, y),
            (0.0, up, level, z),
        )
        self._note(UNFITTED | MOVED)

    def pose(self, skin: F32 | F64) -> None:
        """(joints, 4, 4): `Skeleton.skin_matrices`."""
        if self._joints:
            self._spots.skins[self.spot, : self._joints] = skin
            self._note(UNFITTED | POSED)

    def show(self, is_shown: bool = True) -> None:
        self._spots.are_shown[self.spot] = is_shown

    def glow(self, light: Vec | None) -> None:
        """Adds light from all round to that which it stands in."""
        if light != self._glow:
            self._glow, self._spots.rows["glow"][self.spot] = light, light or 0.0
            self._note(RELIT)

    def stand_out(self, rim: Rim | F32) -> None:
        """Gives it fill and rim light. Fixed function has only the fill."""
        self._spots.stand_out(np.array([self.spot]), np.array([rim], np.float32))

    def share_light(self, other: "InstanceRow | None") -> None:
        """With one that is shown for as long, which spares it a probe. None gives it its own again."""
        rows = self._spots.rows
        spot, before = rows[self.spot], rows[rows["lit_as"][self.spot]]
        spot["shown"], spot["wanted"], spot["probed_at"] = (
            before["shown"],
            before["wanted"],
            before["probed_at"],
        )
        spot["lit_as"], spot["is_fading"] = (other or self).spot, before["is_fading"]

    def remove(self) -> None:
        """For `Models.remove`."""

    def _note(self, changes: int) -> None:
        self._spots.changes[self.spot] = self._spots.changes.item(self.spot) | changes


@kernel(inline=True)
def _copy(matrix: Any, into: Any) -> None:
    for line in range(4):
        for column in range(4):
            into[line, column] = matrix[line, column]


@kernel(keep_gil=True)
def _set_matrices(spots: Any, rows: I64, matrices: F64) -> None:
    for index in range(len(rows)):
        if rows[index] >= 0:
            _copy(matrices[index], spots[rows[index]]["matrix"])
            spots[rows[index]]["changes"] |= UNFITTED | MOVED


@kernel(keep_gil=True)
def _set_skins(spots: Any, kept: F32, rows: I64, skins: F32) -> None:
    for index in range(len(rows)):
        if rows[index] >= 0:
            for joint in range(min(spots[rows[index]]["joints"], skins.shape[1])):
                _copy(skins[index, joint], kept[rows[index], joint])
            spots[rows[index]]["changes"] |= UNFITTED | POSED


@kernel(keep_gil=True)
def _set_rims(spots: Any, rows: I64, rims: F32) -> None:
    for index in range(len(rows)):
        spot = spots[rows[index]]
        for part in range(4 * (rows[index] >= 0)):
            if spot["rim"][part] != rims[index, part]:
                spot["rim"][part] = rims[index, part]
                spot["changes"] |= RELIT


@kernel(inline=True)
def _moved(matrix: Any, point: Vec) -> Vec:
    turned = dot(row(matrix, 0), point), dot(row(matrix, 1), point), dot(row(matrix, 2), point)
    return add(turned, (np.float64(matrix[0, 3]), np.float64(matrix[1, 3]), np.float64(matrix[2, 3])))


@kernel(inline=True)
def _stretch(matrix: Any) -> float:
    most = 0.0
    for axis in range(3):
        most = max(most, matrix[0, axis] ** 2 + matrix[1, axis] ** 2 + matrix[2, axis] ** 2)
    return math.sqrt(most)


@kernel(keep_gil=True)
def _fit(spots: Any, skins: F32, joint_spheres: F32, boxes: F64) -> None:
    for index in range(len(spots)):
        spot = spots[index]
        if spot["changes"] & UNFITTED:
            spot["changes"] ^= UNFITTED
            middle, reach = fetch(spot["bounds"]), spot["bounds"][3]
            for joint in range(spot["joints"]):
                skin, radius = skins[index, joint], joint_spheres[index, joint, 3]
                if radius >= 0.0:
                    centre = _moved(skin, row(joint_spheres[index], joint))
                    reach = max(reach, length(sub(centre, middle)) + _stretch(skin) * radius)
            spot["scale"] = _stretch(spot["matrix"])
            spot["sphere"][3] = (reach + spot["morph_reach"]) * spot["scale"]
            if spot["is_cullable"]:
                store(spot["sphere"], _moved(spot["matrix"], middle))
        for axis in range(3):
            boxes[index, 0, axis] = spot["sphere"][axis] - spot["sphere"][3]
            boxes[index, 1, axis] = spot["sphere"][axis] + spot["sphere"][3]
