"""Models that wear the game's tiling textures, and so cost no pictures of their own."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from manifold3d import Manifold

from forge.missions.valley.textures import SURFACES as OWN_SURFACES
from forge.modelling.normals import area_vectors, creased
from forge.props.cards import Cards
from forge.surfaces import SURFACES
from mozu.core.arrays import F64, I64, Vec
from mozu.core.content.files import File
from mozu.formats.colors import to_bytes
from mozu.formats.model import Mesh, Model, PbrMaterial, TextureImage
from mozu.formats.panda.writer import write_bam

PLAIN: Vec = (1.0, 1.0, 1.0)
FLAME = "bulb"  # in place of a texture

_FLAME = PbrMaterial(FLAME, color=(1.0, 0.42, 0.11, 1.0), glow=(1.8, 1.8, 1.8))
_ACROSS = np.array([(1, 2), (0, 2), (0, 1)])  # the axes that a texture lies along, by the one that it faces


class Joinery:
    def __init__(self) -> None:
        self._corners: dict[str, list[F64]] = defaultdict(list)  # (triangles, 3, 11): place, normal, uv, tint
        self._leaves: list[tuple[str, Cards]] = []

    def add(self, solid: Manifold, texture: str, tint: Vec = PLAIN, crease: float = 40.0) -> None:
        """The texture is laid on from three sides."""
        mesh = solid.to_mesh64()
        points, triangles = np.array(mesh.vert_properties[:, :3]), np.array(mesh.tri_verts, np.int64)
        across = _ACROSS[np.abs(area_vectors(points, triangles)).argmax(axis=1)]
        uvs = np.take_along_axis(points[triangles], across[:, None], axis=2)
        self.add_faces(points, triangles, uvs, texture, tint, crease)

    def add_faces(
        self, points: F64, triangles: I64, uvs: F64, texture: str, tint: Vec = PLAIN, crease: float = 40.0
    ) -> None:
        """uvs: (triangles, 3, 2), in metres."""
        origins, normals, split = creased(points, triangles, crease)
        side = (SURFACES | OWN_SURFACES).get(texture, (1,))[0]
        tints = np.broadcast_to(tint, (*split.shape, 3))
        self._corners[texture].append(np.dstack([points[origins][split], normals[split], uvs / side, tints]))

    def add_leaves(self, picture: str, cards: Cards) -> None:
        """Models that name the same picture share it."""
        self._leaves.append((picture, cards))

    def write(self, root: Path, name: str) -> None:
        meshes = [_mesh(root, texture, np.concatenate(each)) for texture, each in self._corners.items()]
        meshes += [cards.mesh(root / "models/props" / picture) for picture, cards in self._leaves]
        write_bam(Model(meshes), root / f"models/props/{name}.bam")


def joinery_recipes(*builders: Callable[[], Joinery]) -> dict[str, Callable[[Path], None]]:
    """Each writes `models/props/NAME.bam`, by its builder's name."""
    return {build.__name__: partial(_write, build) for build in builders}


def _write(build: Callable[[], Joinery], root: Path) -> None:
    build().write(root, build.__name__)


def _mesh(root: Path, texture: str, corners: F64) -> Mesh:
    vertices, triangles = np.unique(corners.reshape(-1, 11).round(4), axis=0, return_inverse=True)
    color, bumps = (
        TextureImage(File.on_disk(root / f"textures/{texture}{end}.jpg")) for end in ("", "_normal")
    )
    finish = _FLAME if texture == FLAME else PbrMaterial(texture, color_map=color, normal_map=bumps)
    positions, normals, uvs, tints = np.split(vertices.astype(np.float32), (3, 6, 8), axis=1)
    colors = to_bytes(np.insert(tints, 3, 1, axis=1))
    return Mesh(texture, finish, positions, normals, uvs, triangles.reshape(-1, 3).astype(np.int32), colors)
