"""Linear algebra that gives the same bits on every machine, where BLAS and LAPACK go by the processor."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F64
from mozu.core.jit.kernel import kernel

_MOST_SWEEPS = 30  # small matrices take about five
_NEGLIGIBLE = 1e-15  # of the largest singular value


def norm(vectors: ArrayLike, axis: int = -1, keepdims: bool = False) -> Any:
    squares: Any = np.square(vectors)
    return np.sqrt(squares.sum(axis, keepdims=keepdims))


def matmul(first: ArrayLike, *others: ArrayLike) -> Any:
    """`first @ second @ ...` in float64. Stacks are of one shape, or else one side is a single matrix."""
    product = np.asarray(first)
    for other in others:
        a, b = _plain(product), _plain(other)
        rows, columns = a.shape[-2:-1], b.shape[-1:] if b.ndim > 1 else ()
        inner, stack = a.shape[-1], a.shape[:-2] or b.shape[:-2]
        if inner != b.shape[-1 - len(columns)] or b.shape[:-2] not in (stack, ()):
            raise ValueError(f"cannot multiply shapes {a.shape} and {b.shape}")
        product = np.empty(stack + rows + columns)
        _multiply(a.ravel(), b.ravel(), product.ravel(), math.prod(rows), inner, math.prod(columns))
    return product


def determinant(matrices: F64) -> Any:
    """Of (..., 3, 3)."""
    return (matrices[..., 0, :] * np.cross(matrices[..., 1, :], matrices[..., 2, :])).sum(-1)


def pseudoinverse(matrices: ArrayLike) -> F64:
    """Of (..., rows, columns): the inverse if there is one, and else what gives the least squares."""
    scaled, axes = _decomposed(matrices)
    squares = np.square(scaled).sum(-2, keepdims=True)
    counts = squares > squares.max(-1, keepdims=True) * _NEGLIGIBLE * _NEGLIGIBLE
    return matmul(axes, (scaled / np.where(counts, squares, np.inf)).swapaxes(-1, -2))


def principal_axes(points: F64) -> F64:
    """Unit rows, from the way in which (points, 3) spread least to that in which they spread most."""
    scaled, axes = _decomposed(points - points.mean(axis=0))
    return axes.T[np.argsort(norm(scaled, 0), kind="stable")]


def _plain(values: ArrayLike) -> F64:
    """Of the one type that the kernels are compiled for."""
    array = np.ascontiguousarray(values, float)
    return array if array.flags.writeable else array.copy()


def _decomposed(matrices: ArrayLike) -> tuple[F64, F64]:
    """U times S, and V, of the singular value decomposition."""
    scaled = np.array(matrices, float, order="C")
    *stack, rows, columns = scaled.shape
    axes = np.tile(np.eye(columns), (*stack, 1, 1))
    _orthogonalise(scaled.reshape(-1, rows, columns), axes.reshape(-1, columns, columns))
    return scaled, axes


@kernel(keep_gil=True)
def _multiply(a: F64, b: F64, product: F64, rows: int, inner: int, columns: int) -> None:
    """Flattened stacks of matrices. A stack of one serves for all."""
    step_a = rows * inner if len(a) > rows * inner else 0
    step_b = inner * columns if len(b) > inner * columns else 0
    for number in range(len(product) // max(rows * columns, 1)):
        for row in range(rows):
            for column in range(columns):
                total = 0.0
                for k in range(inner):
                    total += a[number * step_a + row * inner + k] * b[number * step_b + k * columns + column]
                product[(number * rows + row) * columns + column] = total


@kernel(inline=True)
def _rotate(matrix: F64, i: int, j: int, cosine: float, sine: float) -> None:
    for row in range(len(matrix)):
        one, other = matrix[row, i], matrix[row, j]
        matrix[row, i], matrix[row, j] = cosine * one - sine * other, sine * one + cosine * other


@kernel(keep_gil=True)
def _orthogonalise(matrices: F64, axes: F64) -> None:
    """One-sided Jacobi: turns pairs of columns, and `axes` with them, until all are at right angles."""
    for number in range(len(matrices)):
        matrix = matrices[number]
        for _ in range(_MOST_SWEEPS):
            is_done = True
            for j in range(matrix.shape[1]):
                for i in range(j):
                    one = other = across = 0.0
                    for row in range(len(matrix)):
                        one += matrix[row, i] * matrix[row, i]
                        other += matrix[row, j] * matrix[row, j]
                        across += matrix[row, i] * matrix[row, j]
                    if abs(across) > _NEGLIGIBLE * math.sqrt(one * other):
                        is_done, lean = False, (other - one) / (2.0 * across)
                        tangent = math.copysign(1.0, lean) / (abs(lean) + math.sqrt(1.0 + lean * lean))
                        cosine = 1.0 / math.sqrt(1.0 + tangent * tangent)
                        _rotate(matrix, i, j, cosine, cosine * tangent)
                        _rotate(axes[number], i, j, cosine, cosine * tangent)
            if is_done:
                break
