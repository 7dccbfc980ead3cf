"""Inputs of any size: hills as an .obj, and a field with lamps as a .map."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from mozu.level.entities import UNITS_PER_METRE

_LAMP, _COVER = 4.0, 2.0  # metres high


def write_hills(path: Path, triangles: int) -> Path:
    """Two triangles to the square metre, so that more of them is more ground."""
    side = math.ceil(math.sqrt(triangles / 2)) + 1
    x, z = (axis.ravel() for axis in np.indices((side, side)) - side / 2)
    vertices = np.column_stack([x, 2 * np.sin(x / 7) * np.cos(z / 9) + np.sin(x * z) / 20, z])
    corners = (np.arange(side * side).reshape(side, side)[:-1, :-1].ravel() + 1)[:, None]
    faces = (corners + np.array([0, 1, side, 1, side + 1, side])).reshape(-1, 3)[:triangles]
    text = ("v %.6f %.6f %.6f\n" * len(vertices)) % tuple(vertices.ravel().tolist())
    path.write_text(text + ("f %d %d %d\n" * len(faces)) % tuple(faces.ravel().tolist()), "ascii")
    return path


def write_field(path: Path, half: float, lamps: int = 0) -> Path:
    """A floor that reaches `half` metres each way, with blocks for cover. With lamps it is night."""
    steps = np.arange(-half + 9, half - 9, 12.0).tolist()
    boxes = [((-half, -half, -1.0), (half, half, 0.0))]
    boxes += [((x, y, 0.0), (x + 2, y + 1, _COVER)) for x in steps for y in steps]
    brushes = "".join(_box(low, high) for low, high in boxes)
    text = f'{{\n"classname" "worldspawn"\n"sun" "{"off" if lamps else "215 48"}"\n{brushes}}}\n'
    text += _point("info_player_start", (0.0, 0.0, 0.75))
    for x, y in np.random.default_rng(0).uniform(-half, half, (lamps, 2)).tolist():
        text += _point("light", (x, y, _LAMP))
    path.write_text(text, "ascii")
    return path


def write_walled(path: Path, level: str, place: tuple[float, ...]) -> Path:
    """The text of a .map, with a wall that can be broken a few strides north of the place."""
    x, y, z = place
    wall = _box((x - 4, y + 4, z), (x + 4, y + 4.25, z + _COVER))
    path.write_text(f'{level}\n{{\n"classname" "func_breakable"\n"health" "0"\n{wall}}}\n', "utf-8")
    return path


def _units(point: ArrayLike) -> str:
    return " ".join(f"{value:g}" for value in np.multiply(point, UNITS_PER_METRE))


def _point(classname: str, place: tuple[float, ...]) -> str:
    return f'{{\n"classname" "{classname}"\n"origin" "{_units(place)}"\n}}\n'


def _box(low: tuple[float, ...], high: tuple[float, ...]) -> str:
    lines = []
    for axis in range(3):
        u, v = np.eye(3)[(axis + 1) % 3], np.eye(3)[(axis + 2) % 3]
        for corner, first, second in ((low, u, v), (high, v, u)):
            points = " ".join(f"( {_units(point)} )" for point in (corner, corner + first, corner + second))
            lines.append(f"{points} concrete 0 0 0 0.125 0.125\n")
    return "{\n" + "".join(lines) + "}\n"
