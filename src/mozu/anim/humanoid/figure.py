"""A model as recognition sees it: a tree of points, each with the flesh that it carries."""

import math
from collections.abc import Iterable

import numpy as np

from mozu.core.arrays import F64
from mozu.core.linalg import norm
from mozu.formats.model import Model
from mozu.formats.transforms import rest_matrices, unit

TRIMMINGS = "trimmings"  # the name of a mesh that bullets pass through, such as an aerial


class NotHumanoidError(Exception):
    """Its text says what the skeleton lacks."""


class Figure:
    def __init__(self, model: Model) -> None:
        self.names = [joint.name for joint in model.joints]
        self.parents = [joint.parent for joint in model.joints]
        self.rest = rest_matrices(model.joints)
        self.places: F64 = self.rest[:, :3, 3]
        self.children: dict[int, list[int]] = {joint: [] for joint in range(-1, len(self.names))}
        for joint, parent in enumerate(self.parents):
            self.children[parent].append(joint)

        self.areas = np.zeros(len(self.names))  # of the skin that each moves
        points, strongest = [np.empty((0, 3))], [np.empty(0, int)]
        for mesh in model.meshes:
            if mesh.joints is None or mesh.weights is None or mesh.name == TRIMMINGS:
                continue
            a, b, c = mesh.positions[mesh.triangles.T].astype(np.float64)
            shares = np.bincount(mesh.triangles.ravel(), norm(np.cross(b - a, c - a)).repeat(3) / 6)
            used = np.flatnonzero(shares)
            moved = mesh.weights[used] * shares[used, None]
            self.areas += np.bincount(mesh.joints[used].ravel(), moved.ravel(), len(self.names))
            points.append(mesh.positions[used].astype(np.float64))
            strongest.append(mesh.joints[used, mesh.weights[used].argmax(1)])
        joints = np.concatenate(strongest)
        ends = np.bincount(joints, minlength=len(self.names)).cumsum()
        self._points = np.split(np.concatenate(points)[np.argsort(joints, kind="stable")], ends)
        self.has_flesh = bool(self.areas.any())
        # Ends, sockets and the controls of IK move no skin, and nor does anything below them.
        self.is_live: list[bool] = (self.areas > 0.0).tolist() if self.has_flesh else [True] * len(self.names)
        for joint in reversed(range(len(self.names))):
            if self.is_live[joint] and self.parents[joint] >= 0:
                self.is_live[self.parents[joint]] = True

    def flesh(self, joints: Iterable[int]) -> F64:
        """(points, 3): the vertices that follow one of these more than any other joint."""
        return np.concatenate([np.empty((0, 3)), *(self._points[joint] for joint in joints)])

    def middle_of(self, joint: int) -> F64:
        """Of its flesh, or else its own place."""
        flesh = self.flesh([joint])
        return flesh.mean(axis=0) if len(flesh) else self.places[joint]

    def live_children(self, joint: int) -> list[int]:
        return [child for child in self.children[joint] if self.is_live[child]]

    def above(self, joint: int) -> list[int]:
        """Its ancestors, the nearest first."""
        found = []
        while (joint := self.parents[joint]) >= 0:
            found.append(joint)
        return found

    def below(self, joint: int) -> list[int]:
        """Itself, and all that hang from it."""
        found = [joint]
        for each in found:
            found += self.children[each]
        return found

    def distance(self, one: int, other: int) -> float:
        return math.dist(self.places[one], self.places[other])


def cosine(one: F64, other: F64) -> float:
    """Of the angle between two vectors."""
    return float((unit(one) * unit(other)).sum())


def distance_from_segment(point: F64, start: F64, end: F64) -> float:
    way = end - start
    share = float(((point - start) * way).sum()) / max(float((way * way).sum()), 1e-30)
    return math.dist(point, start + min(max(share, 0.0), 1.0) * way)
