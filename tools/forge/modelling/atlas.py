"""Lays parts flat in one square image, and finds the triangle under each texel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import xatlas

from forge.modelling.parts import Part
from mozu.core.arrays import F32, F64, I32, I64
from mozu.core.jit.kernel import kernel

_PACKING_TEXELS = 1024  # packing is slow at more, and no tighter
_RIM_TEXELS = 0.8  # a triangle claims texels this near, so that slivers get some


@dataclass(frozen=True, slots=True)
class Patch:
    """A part, cut along its seams, and the texels that it owns."""

    part: Part
    uvs: F64  # (vertices, 2)
    texels: I64  # (n,) indices into the flattened image, whose first row is v = 0
    triangle: I32  # (n,)
    shares: F32  # (n, 3) barycentric

    def sample(self, per_vertex: F64) -> F32:
        """(vertices, k) values at each texel."""
        corners = per_vertex[self.part.triangles].astype(np.float32)
        return _interpolate(np.ascontiguousarray(corners), self.triangle, self.shares)

    def tangents(self) -> F64:
        """(triangles, 2, 3): how far the surface goes for the image's whole width, and for its height."""
        corners = self.part.triangles
        sides, flat_sides = np.diff(self.part.positions[corners], axis=1), np.diff(self.uvs[corners], axis=1)
        return np.linalg.pinv(flat_sides) @ sides


def lay_out(parts: Sequence[Part], size: int) -> list[Patch]:
    flattened = _unwrap(parts, min(size, _PACKING_TEXELS))
    corners = np.concatenate([uvs[part.triangles] for part, uvs in flattened]) * size - 0.5
    owner, shares = _rasterise(corners, size)
    patches, first = [], 0
    for part, uvs in flattened:
        texels = np.flatnonzero((owner >= first) & (owner < first + len(part.triangles)))
        patches.append(Patch(part, uvs, texels, owner[texels] - first, shares[texels]))
        first += len(part.triangles)
    return patches


def _unwrap(parts: Sequence[Part], size: int) -> list[tuple[Part, F64]]:
    atlas, packing = xatlas.Atlas(), xatlas.PackOptions()
    packing.resolution, packing.padding = size, 1
    # xatlas drops triangles below a fixed area, so it gets a large model.
    scale = 1000 / np.ptp(np.concatenate([part.positions for part in parts]), axis=0).max()
    for part in parts:
        positions = (part.positions * scale * part.detail).astype(np.float32, order="C")
        normals = part.normals.astype(np.float32, order="C")
        atlas.add_mesh(positions, part.triangles.astype(np.uint32, order="C"), normals)
    atlas.generate(xatlas.ChartOptions(), packing)
    cuts = map(atlas.get_mesh, range(len(parts)))
    return [
        (part.reindexed(origins, triangles), uvs.astype(np.float64))
        for part, (origins, triangles, uvs) in zip(parts, cuts, strict=True)
    ]


@kernel(inline=True)
def _nearest_point(corners: F64, x: int, y: int, shares: F64) -> float:
    """Fills in the barycentric coordinates of a 2D triangle's point nearest to x, y. Gives its distance."""
    total = 0.0
    for i in range(3):
        b, c = corners[(i + 1) % 3], corners[(i + 2) % 3]
        shares[i] = (b[0] - x) * (c[1] - y) - (b[1] - y) * (c[0] - x)
        total += shares[i]
    if abs(total) > 1e-9 and min(shares[0] * total, shares[1] * total, shares[2] * total) >= 0:
        for i in range(3):
            shares[i] /= total
        return 0.0
    least = np.inf
    for i in range(3):
        a, b = corners[i], corners[(i + 1) % 3]
        dx, dy = b[0] - a[0], b[1] - a[1]
        along = min(max(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy + 1e-12), 0.0), 1.0)
        squared = (a[0] + along * dx - x) ** 2 + (a[1] + along * dy - y) ** 2
        if squared < least:
            least = squared
            shares[i], shares[(i + 1) % 3], shares[(i + 2) % 3] = 1 - along, along, 0.0
    return np.sqrt(least)


@kernel
def _rasterise(corners: F64, size: int) -> tuple[I32, F32]:
    """For (triangles, 3, 2) corners in texels: each texel's triangle or -1, and its place in that."""
    owner = np.full(size * size, -1, np.int32)
    nearest = np.full(size * size, _RIM_TEXELS, np.float32)
    all_shares, shares = np.zeros((size * size, 3), np.float32), np.zeros(3)
    for triangle in range(len(corners)):
        own = corners[triangle]
        left, right = min(own[0, 0], own[1, 0], own[2, 0]), max(own[0, 0], own[1, 0], own[2, 0])
        bottom, top = min(own[0, 1], own[1, 1], own[2, 1]), max(own[0, 1], own[1, 1], own[2, 1])
        for y in range(max(int(bottom), 0), min(int(top) + 2, size)):
            for x in range(max(int(left), 0), min(int(right) + 2, size)):
                texel = y * size + x
                distance = _nearest_point(own, x, y, shares) if nearest[texel] > 0 else np.inf
                if distance < nearest[texel]:
                    owner[texel], nearest[texel] = triangle, distance
                    for i in range(3):
                        all_shares[texel, i] = shares[i]
    return owner, all_shares


@kernel
def _interpolate(corners: F32, triangle: I32, shares: F32) -> F32:
    values = np.zeros((len(triangle), corners.shape[2]), np.float32)
    for texel in range(len(triangle)):
        for corner in range(3):
            for column in range(corners.shape[2]):
                values[texel, column] += shares[texel, corner] * corners[triangle[texel], corner, column]
    return values
