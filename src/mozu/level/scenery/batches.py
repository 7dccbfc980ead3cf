"""Triangles that are drawn together, and the two ways to divide them: by octree and into smaller ones."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, I64
from mozu.formats.model import Mesh
from mozu.level.polygons import area_normals
from mozu.level.surfaces import Frame

_LEAF_METRES = 24.0
_FEW_TRIANGLES = 48  # not worth a draw call of their own
_MANY_TRIANGLES = 12_000
_DEEPEST = 8
_BOX_METRES = 2.0


class Merged(NamedTuple):
    """What a batch of merged models has besides."""

    lamplit: F32  # (vertices, 4): its light with the lamps' added, and the share of the sun seen
    lamp_lists: I32  # (vertices,): as `SurfaceLamps` numbers them


class Boxed(NamedTuple):
    """A batch in boxes of a few metres, each of which walls may hide."""

    boxes: F64  # (boxes, 2, 3)
    places: I32  # (triangles,): the box that each is in


@dataclass(slots=True)
class Batch:
    mesh: Mesh
    baked: F32  # (vertices, 2) of the lightmap, or (vertices, 4) of light itself, as in the lightmap
    part: int = 0  # of the collision BVH, which says where it is now
    is_sky: bool = False
    casts_shadow: bool = True
    cell: tuple[int, ...] = ()  # the way down the octree
    merged: Merged | None = None
    lamp: int = -1  # the one that it glows with, if that can go out
    frames: tuple[Frame, ...] = ()  # as its Surface has them
    pressed: tuple[Frame, ...] = ()

    @property
    def has_lightmap(self) -> bool:
        return self.baked.shape[1] == 2

    def drawn_in(self) -> F64:
        """Each vertex moved a little into one of its triangles: on a wall's very foot, light is ambiguous."""
        positions, triangles = self.mesh.positions.astype(np.float64), self.mesh.triangles
        inward = np.zeros_like(positions)
        inward[triangles] = positions[triangles].mean(axis=1, keepdims=True) - positions[triangles]
        return positions + inward * np.minimum(
            0.02 / (np.linalg.norm(inward, axis=1, keepdims=True) + 1e-12), 0.1
        )

    def boxed(self) -> Boxed:
        corners = self.mesh.positions[self.mesh.triangles]
        keys = (corners.mean(axis=1) // _BOX_METRES).astype(np.int64) @ (1 << 40, 1 << 20, 1)
        places, counts = np.unique(keys, return_inverse=True, return_counts=True)[1:]
        points, firsts = corners[np.argsort(places)].reshape(-1, 3), 3 * (np.cumsum(counts) - counts)
        ends = [end.reduceat(points, firsts) for end in (np.minimum, np.maximum)]
        return Boxed(np.stack(ends, axis=1).astype(np.float64), places.astype(np.int32))

    def of_triangles(self, chosen: I64) -> "Batch":
        used, triangles = np.unique(self.mesh.triangles[chosen], return_inverse=True)
        return self._rebuilt(lambda column: column[used], triangles.reshape(-1, 3))

    def subdivided(self, longest: float) -> "Batch":
        """Halves every edge that is too long. Neighbours halve a shared edge alike, so no crack opens."""
        batch = self
        while True:
            triangles, positions = batch.mesh.triangles.astype(np.int64), batch.mesh.positions
            lengths = np.square(positions[triangles] - positions[np.roll(triangles, -1, axis=1)]).sum(axis=2)
            is_long = lengths.max(axis=1, initial=0) > longest**2
            if not is_long.any():
                return batch
            turns = (lengths[is_long].argmax(axis=1)[:, None] + np.arange(3)) % 3
            a, b, c = np.take_along_axis(triangles[is_long], turns, axis=1).T
            edges, middle = np.unique(np.minimum(a, b) << 32 | np.maximum(a, b), return_inverse=True)
            middle += len(positions)
            halves = np.column_stack([a, middle, c]), np.column_stack([middle, b, c])
            batch = batch._with_middles(
                edges >> 32, edges & 0xFFFFFFFF, np.concatenate([triangles[~is_long], *halves])
            )

    def _with_middles(self, starts: I64, ends: I64, triangles: I64) -> "Batch":
        def extended(column: Any) -> Any:
            return np.concatenate([column, (column[starts] / 2 + column[ends] / 2).astype(column.dtype)])

        return self._rebuilt(extended, triangles)

    def _rebuilt(self, change: Callable[[Any], Any], triangles: I64) -> "Batch":
        old = self.mesh
        colors = None if old.colors is None else change(old.colors)
        columns = (
            change(old.positions),
            change(old.normals),
            change(old.uvs),
            triangles.astype(np.int32),
            colors,
        )
        return replace(self, mesh=Mesh(old.name, old.pbr, *columns), baked=change(self.baked))


def edge_for(batches: list[Batch], finest: float, triangles: int) -> float:
    """The edge length at which subdividing adds about so many triangles."""
    corners = [
        batch.mesh.positions[batch.mesh.triangles].astype(np.float64) for batch in batches if not batch.is_sky
    ]
    area = sum(np.linalg.norm(area_normals(each), axis=1).sum() for each in corners)
    # A sliver has no area to speak of, but halving it again and again makes as many triangles as a square.
    slivers = sum(
        np.square(each - np.roll(each, 1, axis=1)).sum(axis=2).max(axis=1, initial=0).sum()
        for each in corners
    )
    return max(finest, math.sqrt((6 * area + slivers / 8) / triangles))


def in_octree(batches: list[Batch]) -> list[Batch]:
    """One batch for each material in each cell. A triangle belongs to the cell that holds its middle.

    A material stays in a large cell if it has too few triangles there to be worth more draw calls.
    """
    if not batches:
        return []
    middles = np.concatenate([batch.mesh.positions[batch.mesh.triangles].mean(axis=1) for batch in batches])
    sizes = [len(batch.mesh.triangles) for batch in batches]
    owners, firsts = np.repeat(np.arange(len(batches)), sizes), np.cumsum([0, *sizes])
    few = int(np.clip(len(middles) // 150, _FEW_TRIANGLES, 10 * _FEW_TRIANGLES))
    divided = []
    waiting: list[tuple[tuple[int, ...], I64]] = [((), np.arange(len(middles)))]
    while waiting:
        cell, members = waiting.pop()
        low, high = middles[members].min(axis=0), middles[members].max(axis=0)
        is_leaf = len(cell) == _DEEPEST or (
            (high - low).max() < _LEAF_METRES and len(members) < _MANY_TRIANGLES
        )
        stays = is_leaf | (np.bincount(owners[members])[owners[members]] <= few)
        for owner in np.unique(owners[members[stays]]).tolist():
            own = members[owners[members] == owner]
            divided.append(replace(batches[owner].of_triangles(own - firsts[owner]), cell=cell))
        # An axis that is short already is left whole, or every street would be cut off at knee height.
        going, is_long = members[~stays], high - low > (high - low).max() / 2
        octants = ((middles[going] > (low + high) / 2) & is_long) @ (1, 2, 4)
        waiting += [((*cell, octant), going[octants == octant]) for octant in np.unique(octants).tolist()]
    return divided
