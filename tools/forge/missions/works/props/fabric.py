"""Models that wear the tiling textures, and so need no maps of their own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from manifold3d import Manifold
from numpy.typing import ArrayLike

from forge.modelling.normals import area_vectors, creased
from forge.modelling.shapes import hoop, tube
from mozu.core.arrays import F64, Vec
from mozu.core.content.files import File
from mozu.formats.model import Mesh, PbrMaterial, TextureImage

_SLANT = np.array([[0.8, 0.6, 0.0], [0.3, -0.4, 1.0]])  # no plumb or level bar is seen end on along it


@dataclass(frozen=True)
class Skin:
    texture: str
    size: float = 2.0  # metres to a repeat
    tint: Vec = (1.0, 1.0, 1.0)
    roughness: float = 0.7
    metallic: float = 0.0
    glow: float = 0.0

    def finish(self, root: Path, is_bumpy: bool) -> PbrMaterial:
        color, bumps = (
            TextureImage(File.on_disk(root / f"textures/{self.texture}{k}.jpg")) for k in ("", "_normal")
        )
        factors = (*self.tint, 1.0), self.roughness, self.metallic, (self.glow,) * 3
        return PbrMaterial(self.texture, *factors, color, bumps if is_bumpy else None)


DARK, RUST, RED = Skin("metal_dark", tint=(1.4, 1.35, 1.3)), Skin("metal_rust", 3.0), Skin("metal_red")
GREEN, YELLOW, PALE = Skin("metal_green"), Skin("metal_yellow"), Skin("metal_painted", 4.0)
PLATE = Skin("metal", 3.0, (0.62, 0.52, 0.45), 0.55, 0.25)
COPPER = Skin("metal_copper", 1.0, roughness=0.3, metallic=0.7)
BRONZE = Skin("metal_bronze", 1.3, roughness=0.5, metallic=0.25)
MOLTEN = Skin("light_molten", glow=5.0)


@dataclass(frozen=True)
class Piece:
    """What `is_rounded` has no sharp edge and no seam in its texture, so a bar takes only eight vertices."""

    skin: Skin
    solids: Sequence[Manifold]
    is_rounded: bool = False

    def mesh(self, root: Path) -> Mesh:
        shapes = [solid.to_mesh64() for solid in self.solids]
        firsts = np.cumsum([0, *(len(shape.vert_properties) for shape in shapes)])
        points = np.concatenate([shape.vert_properties[:, :3] for shape in shapes])
        corners = np.concatenate([s.tri_verts.astype(int) + n for s, n in zip(shapes, firsts, strict=False)])
        sources, normals, corners = creased(points, corners, 125 if self.is_rounded else 42)
        points = points[sources]
        if self.is_rounded:
            uvs = points @ _SLANT.T
        else:  # each triangle takes the texture from the side that it faces most
            sides = np.abs(area_vectors(points, corners)).argmax(axis=1)
            kept, numbers = np.unique(corners * 3 + sides[:, None], return_inverse=True)
            points, normals, corners = points[kept // 3], normals[kept // 3], numbers.reshape(-1, 3)
            uvs = np.take_along_axis(points, np.array([(1, 2), (0, 2), (0, 1)])[kept % 3], axis=1)
        places, ways, flat = (column.astype(np.float32) for column in (points, normals, uvs / self.skin.size))
        finish = self.skin.finish(root, is_bumpy=not self.is_rounded)
        return Mesh(self.skin.texture, finish, places, ways, flat, corners.astype(np.int32))


def plates(skin: Skin, *solids: Manifold) -> Piece:
    return Piece(skin, solids)


def rounded(skin: Skin, *solids: Manifold) -> Piece:
    return Piece(skin, solids, is_rounded=True)


def bar(start: ArrayLike, end: ArrayLike, width: float) -> Manifold:
    return tube(np.array([start, end], float), width * 0.6, sides=4)


def bars(path: Iterable[ArrayLike], width: float) -> list[Manifold]:
    return [bar(start, end, width) for start, end in pairwise(path)]


def lacing(first: ArrayLike, second: ArrayLike, count: int, width: float) -> list[Manifold]:
    """A zigzag of so many bars between two chords, each given by its ends."""
    chords = [np.linspace(start, end, count + 1) for start, end in np.array([first, second], float)]
    return bars((chords[step % 2][step] for step in range(count + 1)), width)


def circle(radius: float, z: float, count: int) -> F64:
    angles = np.arange(count) * 2 * np.pi / count
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles), np.full(count, z)])


def wire_ring(radius: float, z: float, width: float, sides: int = 20) -> Manifold:
    return hoop([(z - width / 2, radius), (z, radius + width), (z + width / 2, radius)], "z", sides)


def round_railing(radius: float, z: float, posts: int) -> list[Manifold]:
    uprights = [bar(foot, np.add(foot, (0, 0, 1.05)), 0.05) for foot in circle(radius, z, posts)]
    return [*uprights, *(wire_ring(radius, z + up, 0.06, posts) for up in (0.55, 1.05))]
