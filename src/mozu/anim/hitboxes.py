"""Hit boxes worked out from any skinned model's weights: one box for each bone that carries flesh.

Flesh is round, so each box has its twelve edges bevelled off as far as its own triangles allow.
"""

import itertools
import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64, I32, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.linalg import matmul
from mozu.formats.model import Mesh
from mozu.geometry.oriented_boxes import CENTRE, FIRST_AXIS, HALF_SIZE, fit_box, ray_enters_box
from mozu.geometry.vectors import along, dot, length, put, row, sub, unit

Zone = Literal["head", "torso", "arm", "leg", "shield"]

_ENDS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_ASKEW_GAIN = 1.3  # a box leaves its bone's axes only to be this much smaller, or heads get corners
_THINNEST = 1e-6  # metres; a thinner box has no volume
_SLANTS = np.array([(1, 1, 0), (1, -1, 0), (1, 0, 1), (1, 0, -1), (0, 1, 1), (0, 1, -1)], np.float64)
_GIVE = 0.05  # of a box's half size, left on a bevel for skin that stretches at a joint
_IN_PLACE = np.eye(4)
_ZONE_WORDS: dict[Zone, re.Pattern[str]] = {
    "shield": re.compile("^shield_plate$"),
    "head": re.compile("head|neck|頭|首"),
    "arm": re.compile("arm(?!ature|ou?r)|elbow|hand|wrist|腕"),
    "leg": re.compile("leg|thigh|knee|shin|calf|foot|足|脚"),
}


def zones_of(skeleton: Skeleton) -> list[Zone]:
    """A bone that hangs from a limb is of that limb; otherwise its name decides, or else its place."""
    zones: list[Zone] = []
    for name, parent in zip(skeleton.names, skeleton.parents, strict=True):
        named = [zone for zone, words in _ZONE_WORDS.items() if words.search(name.lower())]
        inherited: Zone = zones[parent] if parent >= 0 else "torso"
        zones.append(inherited if inherited in ("arm", "leg") or not named else named[0])
    return zones if set(zones) - {"torso"} else _zones_by_shape(skeleton)


def _zones_by_shape(skeleton: Skeleton) -> list[Zone]:
    """Chains that end low are legs, the highest in the middle is the head, and those aside are arms."""
    places = skeleton.rest[:, :3, 3]
    tips = sorted(set(range(len(skeleton))) - set(skeleton.parents.tolist()), key=lambda tip: -places[tip, 2])
    if len(tips) < 3:
        return ["torso"] * len(skeleton)
    low, height, middle = places[:, 2].min(), np.ptp(places[:, 2]), places[0, :2]
    central = [tip for tip in tips if math.dist(places[tip, :2], middle) < 0.15 * height]
    beyond: list[set[Zone]] = [set() for _ in skeleton.names]
    for tip in tips:
        is_low = places[tip, 2] < low + 0.2 * height
        beyond[tip].add(
            "leg" if is_low else "arm" if tip not in central else "head" if tip == central[0] else "torso"
        )
    for joint in reversed(range(len(skeleton))):
        if skeleton.parents[joint] >= 0:
            beyond[skeleton.parents[joint]] |= beyond[joint]
    return [min(zones) if len(zones) == 1 else "torso" for zones in beyond]


@dataclass(eq=False)
class HitBoxes:
    joints: I32
    zones: list[Zone]
    boxes: F64  # (boxes, 5, 3), each in its bone's space
    bevels: F64  # (boxes, 6, 2)

    @classmethod
    def of(cls, skeleton: Skeleton, meshes: list[Mesh]) -> "HitBoxes":
        flesh = _points_by_bone(skeleton, meshes)
        boxes = {joint: fit_box(points, _ASKEW_GAIN) for joint, points in flesh.items()}
        solid = {joint: box for joint, box in boxes.items() if box[HALF_SIZE].min() > _THINNEST}
        zones = zones_of(skeleton)
        return cls(
            np.array(list(solid), np.int32),
            [zones[joint] for joint in solid],
            np.array(list(solid.values())).reshape(-1, 5, 3),
            np.array([_bevels(box, flesh[joint]) for joint, box in solid.items()]).reshape(-1, 6, 2),
        )

    def placed(self, pose: F64) -> F64:
        """(boxes, 5, 3), as in `mozu.geometry.oriented_boxes`, in the space of the pose (joints, 4, 4)."""
        return _place_all(self.boxes, self.joints, pose)

    def corners(self, pose: F64) -> F64:
        """(boxes, 8, 3). The three bits of a corner's number say which end of each axis it is at."""
        boxes = self.placed(pose)
        return boxes[:, None, CENTRE] + matmul(
            _ENDS * boxes[:, None, HALF_SIZE], boxes[:, FIRST_AXIS:HALF_SIZE]
        )

    def first_hit(
        self, pose: F64, start: Vec, direction: Vec, reach: float, stand: F64 = _IN_PLACE
    ) -> tuple[float, Zone] | None:
        """How far along a unit direction the posed body begins, and which part of it is harmed.

        An arm shields nothing: what lies behind it counts instead, unless that is a leg.
        `stand` (4, 4) takes the pose into the ray's space.
        """
        distance, first, behind = _first_entries(
            self.boxes, self.bevels, self.joints, self._are_arms, stand, pose, start, direction
        )
        if first < 0 or distance > reach:
            return None
        return distance, self.zones[first if behind < 0 or self.zones[behind] == "leg" else behind]

    @cached_property
    def _are_arms(self) -> Bools:
        return np.array([zone == "arm" for zone in self.zones], np.bool_)


def _points_by_bone(skeleton: Skeleton, meshes: list[Mesh]) -> dict[int, F64]:
    """A triangle goes whole to the strongest bone of each of its corners, so no seam is left open."""
    found: dict[int, list[F64]] = {}
    for mesh in meshes:
        if mesh.joints is None or mesh.weights is None:
            continue
        strongest = np.take_along_axis(mesh.joints, mesh.weights.argmax(1)[:, None], 1)[:, 0]
        corners = strongest[mesh.triangles]
        for joint in np.unique(corners).tolist():
            points = mesh.positions[np.unique(mesh.triangles[(corners == joint).any(1)])]
            to_bone = skeleton.inverse_bind[joint]
            found.setdefault(joint, []).append(matmul(points, to_bone[:3, :3].T) + to_bone[:3, 3])
    return {joint: np.concatenate(found[joint]) for joint in sorted(found)}


def _bevels(box: F64, points: F64) -> F64:
    """(6, 2): how far the points reach each way along the slants, with the box running from -1 to 1."""
    reaches = matmul(matmul(points - box[CENTRE], box[FIRST_AXIS:HALF_SIZE].T) / box[HALF_SIZE], _SLANTS.T)
    return np.column_stack([reaches.min(axis=0) - _GIVE, reaches.max(axis=0) + _GIVE])


@kernel(internal=True)
def _turned(matrix: F64, vector: Vec) -> Vec:
    return dot(row(matrix, 0), vector), dot(row(matrix, 1), vector), dot(row(matrix, 2), vector)


@kernel(internal=True)
def _place(box: F64, matrix: F64, placed: F64) -> None:
    origin = (matrix[0, 3], matrix[1, 3], matrix[2, 3])
    put(placed, CENTRE, along(origin, _turned(matrix, row(box, CENTRE)), 1.0))
    for k in range(3):
        axis = _turned(matrix, row(box, FIRST_AXIS + k))
        put(placed, FIRST_AXIS + k, unit(axis))
        placed[HALF_SIZE, k] = box[HALF_SIZE, k] * length(axis)


@kernel
def _place_all(boxes: F64, joints: I32, pose: F64) -> F64:
    placed = np.empty_like(boxes)
    for i in range(len(boxes)):
        _place(boxes[i], pose[joints[i]], placed[i])
    return placed


@kernel(internal=True)
def _in_box_units(box: F64, vector: Vec) -> Vec:
    x, y, z = _turned(box[FIRST_AXIS:HALF_SIZE], vector)
    return x / box[HALF_SIZE, 0], y / box[HALF_SIZE, 1], z / box[HALF_SIZE, 2]


@kernel(internal=True)
def _narrowed(
    near: float, far: float, place: float, speed: float, low: float, high: float
) -> tuple[float, float]:
    """What is left of a stretch of a ray between two parallel planes."""
    if abs(speed) < 1e-15:
        return near, far if low <= place <= high else -1.0
    one, other = (low - place) / speed, (high - place) / speed
    return max(near, min(one, other)), min(far, max(one, other))


@kernel(internal=True)
def _entry(box: F64, bevels: F64, start: Vec, direction: Vec) -> float:
    place, way = _in_box_units(box, sub(start, row(box, CENTRE))), _in_box_units(box, direction)
    near, far = 0.0, math.inf
    for axis in range(3):
        near, far = _narrowed(near, far, place[axis], way[axis], -1.0, 1.0)
    for i in range(len(_SLANTS)):
        slant = _SLANTS[i, 0], _SLANTS[i, 1], _SLANTS[i, 2]
        near, far = _narrowed(near, far, dot(place, slant), dot(way, slant), bevels[i, 0], bevels[i, 1])
    return near if near <= far else math.inf


@kernel
def _first_entries(
    boxes: F64, bevels: F64, joints: I32, are_arms: Bools, stand: F64, pose: F64, start: Vec, direction: Vec
) -> tuple[float, int, int]:
    """How far along the ray the first box begins, its number, and that of the first that is no arm; or -1."""
    matrix, box = np.empty((3, 4)), np.empty((5, 3))
    nearest, first, nearest_behind, behind = math.inf, -1, math.inf, -1
    for i in range(len(boxes)):
        for line in range(3):
            for column in range(4):
                total = 0.0
                for term in range(4):
                    total += stand[line, term] * pose[joints[i], term, column]
                matrix[line, column] = total
        _place(boxes[i], matrix, box)
        is_there = min(row(box, HALF_SIZE)) > 0.0
        if is_there and ray_enters_box(box, start, direction) < math.inf:
            distance = _entry(box, bevels[i], start, direction)
            if distance < nearest:
                nearest, first = distance, i
            if distance < nearest_behind and not are_arms[i]:
                nearest_behind, behind = distance, i
    return nearest, first, behind
