"""Quake III's curved surfaces in a .map: `patchDef2`, and `patchDef3`, which says how finely to cut them."""

import math
import re
from dataclasses import dataclass

MAX_PATCH_SIDE = 255  # control points
_FURTHEST = 1e8
_BRACKETED = re.compile(r"\(((?:[^()]|(?<=nan)\(\w+\)|(?!))*+)\)")
_POINT_OPENS_ROW = re.compile(r"\(\s*(?=\()")


@dataclass(slots=True)
class Patch:
    """Quadratic Bézier pieces of 3 by 3 points, which share their edges.

    Its front is that from which the turn from the next row to the next point in a row is to the left.
    """

    line: int
    texture: str
    rows: list[list[list[float]]]  # x, y, z, and the repeats of its texture across and down
    cuts: tuple[int, int] = (0, 0)  # of each piece, from row to row and along one; 0 if it is not said


def read_patch(line: int, keyword: str, texture: str, body: str) -> Patch:
    """body: what lies between the texture's name and the closing brace. Raises ValueError."""
    if keyword.lower() not in ("patchdef2", "patchdef3"):
        raise ValueError(f"a {keyword} cannot be read")
    text = _POINT_OPENS_ROW.sub("", re.sub(r"//[^\n]*", "", body))
    header, *points = [_numbers(each) for each in _BRACKETED.findall(text)] or [[]]
    if len(header) < 2 or not all(side % 2 == 1 and 3 <= side <= MAX_PATCH_SIDE for side in header[:2]):
        raise ValueError(f"a patch needs an odd number of points each way, from 3 to {MAX_PATCH_SIDE}")
    count, size = int(header[0]), int(header[1])
    if len(points) != count * size:
        raise ValueError(f"this patch has {len(points)} points, and needs {count} rows of {size}")
    if not all(len(point) >= 5 and all(abs(each) <= _FURTHEST for each in point[:3]) for point in points):
        raise ValueError("each point of a patch needs five finite numbers, ( x y z s t )")
    # An editor leaves NaN in the texture of a patch that has no area.
    points = [[each if abs(each) <= _FURTHEST else 0.0 for each in point[:5]] for point in points]
    given = header[2:4] if keyword.endswith("3") and len(header) >= 7 else (0.0, 0.0)
    across, along = (int(each) if 0 < each < _FURTHEST else 0 for each in given)
    return Patch(line, texture, [points[row * size :][:size] for row in range(count)], (across, along))


def _numbers(text: str) -> list[float]:
    numbers = []
    for word in text.split():
        try:
            numbers.append(float(word.replace(",", ".")))
        except ValueError:
            numbers.append(math.nan)
    return numbers
