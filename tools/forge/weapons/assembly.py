"""A weapon on the bench, and how it becomes the game's model."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from forge.modelling.bake import bake
from forge.modelling.hidden import sparing_hidden_faces
from forge.modelling.parts import Part
from mozu.core.arrays import Vec
from mozu.formats.bam import write_bam
from mozu.formats.model import Joint, Marker

_METRES_PER_MM = 0.001
_EDGE_REACH_MM = 1.5


@dataclass(frozen=True, slots=True)
class Mechanism:
    """Parts that move as one, on a joint at `pivot`."""

    pivot: Vec
    parts: list[Part]


@dataclass(frozen=True, slots=True)
class Weapon:
    """In millimetres, with +Y along the bore and the origin wherever measuring is easiest."""

    body: list[Part]
    mechanisms: dict[str, Mechanism]
    markers: dict[str, Vec]
    map_size: int = 2048

    def write(self, path: Path) -> None:
        """In metres, with the origin at `grip_right`."""
        moving = {"body": Mechanism(self.markers["grip_right"], self.body), **self.mechanisms}
        parts = [part.on_joint(index) for index, group in enumerate(moving.values()) for part in group.parts]
        model = bake(sparing_hidden_faces(parts), path.with_suffix(""), self.map_size, _EDGE_REACH_MM)
        model.meshes = [
            replace(
                mesh, positions=((mesh.positions - moving["body"].pivot) * _METRES_PER_MM).astype(np.float32)
            )
            for mesh in model.meshes
        ]
        model.joints = [
            Joint(name, -1 if name == "body" else 0, self._in_game(group.pivot))
            for name, group in moving.items()
        ]
        model.markers = [Marker(name, self._in_game(place), joint=0) for name, place in self.markers.items()]
        write_bam(model, path)

    def _in_game(self, place: Vec) -> Vec:
        x, y, z = (np.subtract(place, self.markers["grip_right"]) * _METRES_PER_MM).tolist()
        return x, y, z
