"""A level's brushes and entities, and their text as a Valve 220 .map file."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from forge.surfaces.canvas import PIXELS_PER_METRE

UNITS_PER_METRE = 32

Vector = NDArray[np.float64]


@dataclass
class Face:
    """`corners` are three, clockwise from outside. `u` and `v` are in texture metres to each metre."""

    corners: Vector
    texture: str
    u: Vector
    v: Vector
    anchor: Vector  # where the texture's top left corner lies


Brush = list[Face]


@dataclass
class Layer:
    name: str
    solid: list[Brush] = field(default_factory=list)
    illusionary: list[Brush] = field(default_factory=list)
    entities: list[dict[str, str]] = field(default_factory=list)
    brush_entities: list[tuple[dict[str, str], list[Brush]]] = field(default_factory=list)


@dataclass
class Document:
    world: dict[str, str]
    layers: list[Layer] = field(default_factory=list)

    def stretch(self, factors: dict[str, float]) -> None:
        """Shows each of these textures at so many times its size, wherever it is."""
        faces = (face for _, brushes in self._entities() for brush in brushes for face in brush)
        for face in faces:
            if factor := factors.get(face.texture):
                face.u, face.v = face.u / factor, face.v / factor

    def save(self, path: Path) -> None:
        lines = ["// Game: Mozu", "// Format: Valve"]
        for number, (keys, brushes) in enumerate(self._entities()):
            lines += [f"// entity {number}", "{", *(f'"{key}" "{value}"' for key, value in keys.items())]
            for count, brush in enumerate(brushes):
                lines += [f"// brush {count}", "{", *map(_face_line, brush), "}"]
            lines.append("}")
        path.parent.mkdir(parents=True, exist_ok=True)
        text = ("\n".join(lines) + "\n").encode()
        path.write_bytes(gzip.compress(text, mtime=0) if path.suffix == ".gz" else text)

    def _entities(self) -> Iterator[tuple[dict[str, str], list[Brush]]]:
        yield {"mapversion": "220", "classname": "worldspawn", **self.world}, []
        for order, layer in enumerate(self.layers):
            member = {"_tb_layer": str(order + 1)}
            heading = {"_tb_name": layer.name, "_tb_id": str(order + 1), "_tb_layer_sort_index": str(order)}
            yield {"classname": "func_group", "_tb_type": "_tb_layer", **heading}, layer.solid
            if layer.illusionary:
                yield {"classname": "func_illusionary", **member}, layer.illusionary
            for keys in layer.entities:
                yield keys | member, []
            for keys, brushes in layer.brush_entities:
                yield keys | member, brushes


def numbers(values: Iterable[float], decimals: int = 3) -> str:
    return " ".join(f"{round(value, decimals) + 0.0:.10g}" for value in values)


def _plane_points(face: Face) -> Vector:
    """In map units. Any three points of a plane will do, and one square to an axis has short ones."""
    first, second, third = points = face.corners * UNITS_PER_METRE
    normal = np.cross(third - first, second - first)
    axis = int(np.abs(normal).argmax())
    if np.ptp(points[:, axis]) > 1e-6:
        return points
    steps = np.eye(3)[[(axis + 2) % 3, (axis + 1) % 3]]
    return np.eye(3)[axis] * first[axis] + [np.zeros(3), *(steps if normal[axis] > 0 else steps[::-1])]


def _face_line(face: Face) -> str:
    corners = " ".join(f"( {numbers(point)} )" for point in _plane_points(face))
    axes, scales = [], []
    for axis in (face.u, face.v):
        density = np.linalg.norm(axis)
        shift = round(float(-axis @ face.anchor) * PIXELS_PER_METRE, 1) % (4 * PIXELS_PER_METRE)
        axes.append(f"[ {numbers([*axis / density, shift], 4)} ]")
        scales.append(float(UNITS_PER_METRE / PIXELS_PER_METRE / density))
    return f"{corners} {face.texture} {' '.join(axes)} 0 {numbers(scales, 6)}"
