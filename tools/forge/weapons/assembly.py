"""A weapon on the bench, and how it becomes the game's model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from forge.modelling.bake import bake, merged
from forge.modelling.hidden import sparing_hidden_faces
from forge.modelling.normals import area_vectors
from forge.modelling.outlines import oval
from forge.modelling.parts import Part
from forge.modelling.shapes import ring
from forge.weapons.paints import coated_glass
from mozu.core.arrays import Vec
from mozu.formats.model import Joint, Marker, Mesh, PbrMaterial
from mozu.formats.panda.writer import write_bam
from mozu.formats.transforms import unit

_METRES_PER_MM = 0.001
_EDGE_REACH_MM = 1.5
_AWAY_FROM_THE_EYE = (0.7, 0.45, -0.55)
_LENS_SIDES = 48
_LENS_GLASS = PbrMaterial("lens", color=(0.02, 0.035, 0.05, 1.0), roughness=0.06, metallic=1.0)


@dataclass(frozen=True, slots=True)
class Mechanism:
    """Parts that move as one, on a joint at `pivot`."""

    pivot: Vec
    parts: list[Part]


def loose(pivot: Vec, parts: list[Part]) -> Mechanism:
    """A mechanism that moves so far that it and the weapon must not shade each other."""
    return Mechanism(pivot, [replace(part, piece=f"at {pivot}") for part in parts])


@dataclass(frozen=True, slots=True)
class Weapon:
    """In millimetres, with +Y along the bore and the origin wherever measuring is easiest."""

    body: list[Part]
    mechanisms: dict[str, Mechanism]
    markers: dict[str, Vec]
    map_size: int = 1024
    far_side_detail: float = 0.6  # of what faces right, down or forward, away from whoever holds it
    lens_radius: float = 0.0  # of an optic's ocular, about `sight_rear`

    def write(self, path: Path) -> None:
        """In metres, with the origin at `grip_right`."""
        moving = {"body": Mechanism(self.markers["grip_right"], self.body), **self.mechanisms}
        parts = [part.on_joint(index) for index, group in enumerate(moving.values()) for part in group.parts]
        parts = [side for part in sparing_hidden_faces(parts) for side in self._by_side(part)]
        model = bake(parts, path.with_suffix(""), self.map_size, _EDGE_REACH_MM)
        if self.lens_radius:
            model.meshes.append(self._lens())
        model.meshes = [_in_metres(mesh, self.markers["grip_right"]) for mesh in model.meshes]
        model.joints = [
            Joint(name, -1 if name == "body" else 0, self._in_game(group.pivot))
            for name, group in moving.items()
        ]
        model.markers = [Marker(name, self._in_game(place), joint=0) for name, place in self.markers.items()]
        write_bam(model, path)

    def _by_side(self, part: Part) -> Iterator[Part]:
        is_far = unit(area_vectors(part.positions, part.triangles)) @ _AWAY_FROM_THE_EYE > 0.42
        details = part.detail * np.where(is_far & (not part.copies), self.far_side_detail, 1.0)
        for detail in np.unique(details):
            kept, triangles = np.unique(part.triangles[details == detail], return_inverse=True)
            yield replace(part.reindexed(kept, triangles), detail=float(detail))

    def _lens(self) -> Mesh:
        """A flat disc that faces the eye. The game draws the magnified world into it."""
        rim, corner = oval(2, 2, _LENS_SIDES), np.arange(1, _LENS_SIDES - 1)
        disc = Part(
            ring(rim * self.lens_radius, "y", 0) + self.markers["sight_rear"],
            np.tile((0.0, -1.0, 0.0), (_LENS_SIDES, 1)),
            np.column_stack([0 * corner, corner, corner + 1]),
            coated_glass,
        )
        return merged([(disc.on_joint(0), (rim + 1) / 2)], _LENS_GLASS)

    def _in_game(self, place: Vec) -> Vec:
        x, y, z = (np.subtract(place, self.markers["grip_right"]) * _METRES_PER_MM).tolist()
        return x, y, z


@dataclass(frozen=True, slots=True)
class Article:
    """Something with no moving parts, such as a spent case or a pick-up. In millimetres."""

    parts: list[Part]
    map_size: int

    def write(self, path: Path) -> None:
        model = bake(sparing_hidden_faces(self.parts), path.with_suffix(""), self.map_size, _EDGE_REACH_MM)
        model.meshes = [_in_metres(mesh, (0, 0, 0)) for mesh in model.meshes]
        write_bam(model, path)


def _in_metres(mesh: Mesh, origin: Vec) -> Mesh:
    return replace(mesh, positions=((mesh.positions - origin) * _METRES_PER_MM).astype(np.float32))
