"""Checks what another program hands over. Kernels trust their input, so nothing reaches them but by here."""

import reprlib
from numbers import Integral, Real
from typing import Any

import numpy as np
from panda3d.core import NodePath

from mozu.core.arrays import F64, Vec
from mozu.core.errors import MozuError

FURTHEST = 1e12  # units from the origin
SMALLEST = 1e-9  # units, for a size
MOST_TRIANGLES = 4_000_000


class InputError(MozuError, ValueError):
    """Geometry or an argument that cannot be used."""


def refusal(name: str, wanted: str, value: Any) -> InputError:
    return InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def as_number(name: str, value: Any, least: float = SMALLEST, most: float = FURTHEST) -> float:
    """By default, a size."""
    if not (isinstance(value, Real) and least <= value <= most):  # type: ignore[operator]
        lower = "above 0" if least == SMALLEST else f"of at least {least:g}"
        raise refusal(name, f"a number {lower} and at most {most:g}", value)
    return float(value)


def as_whole_number(name: str, value: Any, least: int, most: int) -> int:
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        raise refusal(name, f"a whole number from {least} to {most}", value)
    return int(value)


def as_point(name: str, value: Any) -> Vec:
    try:
        x, y, z = value
        if abs(x) <= FURTHEST and abs(y) <= FURTHEST and abs(z) <= FURTHEST:
            return float(x), float(y), float(z)
    except (TypeError, ValueError):
        raise refusal(name, "three numbers, such as a Point3 or a tuple", value) from None
    raise refusal(name, f"finite, and within {FURTHEST:g} of the origin", (x, y, z))


def as_node(name: str, value: Any) -> NodePath:
    if not isinstance(value, NodePath):
        raise refusal(name, "a NodePath", value)
    if value.is_empty():
        raise InputError(f"{name} is an empty NodePath, as when find() finds nothing or a node is removed")
    return value


def as_array(name: str, value: Any) -> Any:
    """Of real numbers, in any shape."""
    try:
        is_lazy = hasattr(value, "__next__")
        array = np.asarray(list(value) if is_lazy else value)
    except (TypeError, ValueError):
        raise refusal(name, "rows of numbers, all of one length", value) from None
    if array.dtype.kind not in "fiu":
        raise refusal(name, "an array or a list of numbers", value)
    if array.size > 9 * MOST_TRIANGLES:
        raise InputError(f"{name} has {array.size:,} numbers; the most is {MOST_TRIANGLES:,} triangles")
    return array


def as_points(name: str, value: Any) -> F64:
    """(points, 3)."""
    array = as_array(name, value)
    if array.size and (array.ndim != 2 or array.shape[1] != 3):
        raise InputError(f"{name} must have the shape (points, 3), not {array.shape}")
    return finite(name, array.reshape(-1, 3).astype(np.float64))


def finite(name: str, points: F64) -> F64:
    """points: (..., 3)."""
    if points.size and not -FURTHEST <= points.min() <= points.max() <= FURTHEST:
        worst = points[~(np.abs(points) <= FURTHEST).all(axis=-1)][0]
        raise refusal(
            f"each point of {name}", f"finite, and within {FURTHEST:g} of the origin", worst.tolist()
        )
    return points


def as_triangles(vertices: Any, indices: Any) -> F64:
    """(triangles, 3, 3), from triangles as such, or from vertices with or without their indices."""
    array = as_array("the geometry", vertices)
    if not array.size:
        raise InputError("the geometry has no triangles")
    if array.ndim == 1 and array.size % 3 == 0:
        array = array.reshape(-1, 3)
    if indices is not None:
        return finite("the geometry", _indexed(array, as_array("indices", indices)).astype(np.float64))
    if array.shape[1:] not in ((3, 3), (9,)) and (array.shape[1:] != (3,) or len(array) % 3):
        raise InputError(
            f"the geometry must have the shape (triangles, 3, 3), or come with indices; it has {array.shape}"
        )
    return finite("the geometry", array.reshape(-1, 3, 3).astype(np.float64))


def _indexed(vertices: Any, indices: Any) -> Any:
    if vertices.shape[1:] != (3,):
        raise InputError(f"vertices must have the shape (vertices, 3), not {vertices.shape}")
    if not indices.size:
        raise InputError("the geometry has no triangles: indices is empty")
    if indices.dtype.kind == "f" or indices.shape[1:] not in ((), (3,)) or indices.size % 3:
        raise InputError(f"indices must be whole numbers in threes, not {indices.dtype} of {indices.shape}")
    if indices.size > 3 * MOST_TRIANGLES:
        raise InputError(f"there are {indices.size // 3:,} triangles; the most is {MOST_TRIANGLES:,}")
    if not 0 <= indices.min() <= indices.max() < len(vertices):
        worst = indices.min() if indices.min() < 0 else indices.max()
        raise InputError(f"there is an index {worst}, but the vertices are numbered 0 to {len(vertices) - 1}")
    return vertices[indices.reshape(-1, 3)]
