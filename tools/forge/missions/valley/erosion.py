"""Mountains as rivers leave them: the more water a slope carries, the gentler it is."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from forge.levels.kit.document import Vector

_STEEPEST = 0.72
_CONCAVITY = 0.3
_ROUNDS = 8
_DOUBLINGS = 10  # so a river may be 1,024 cells long
_NEIGHBOURS = [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1) if row or column]


def eroded(floor: Vector, is_floor: NDArray[np.bool_], uplift: Vector, cell: float) -> Vector:
    """All that is not floor rises from it. `uplift` is the slope on a crest, where no water has gathered."""
    random = np.random.default_rng(40)
    drains, runs = _meanders(is_floor, random)
    heights = _downstream(drains, runs)[0].reshape(floor.shape)
    for _ in range(_ROUNDS):
        drains, runs = _kept_draining(_drains(heights, is_floor, random), (drains, runs), is_floor)
        slopes = np.minimum(uplift.ravel() * _catchments(drains) ** -_CONCAVITY, _STEEPEST)
        rises, mouths = _downstream(drains, slopes * runs * cell)
        heights = (floor.ravel()[mouths] + rises).reshape(floor.shape)
    return heights


Drains = tuple[NDArray[np.int64], Vector]  # for each cell: the one that it drains to, and how many cells off


def _meanders(is_floor: NDArray[np.bool_], random: np.random.Generator) -> Drains:
    """The first rivers: the cheapest ways to the floor, over rock that is harder in some places."""
    swells = [ndimage.gaussian_filter(random.normal(size=is_floor.shape), size) for size in (4, 16)]
    hardness = np.exp(sum(0.9 * each / each.std() for each in swells)).ravel()
    cells = np.arange(is_floor.size).reshape(is_floor.shape)
    starts, ends = (np.append(a, b) for a, b in ((cells[1:], cells[:, 1:]), (cells[:-1], cells[:, :-1])))
    graph = sparse.csr_array((hardness[starts], (starts, ends)), (cells.size, cells.size))
    before = csgraph.dijkstra(graph, False, cells[is_floor], return_predecessors=True, min_only=True)[1]
    return np.where(before < 0, cells.ravel(), before), 1.0 * (before >= 0)


def _drains(heights: Vector, is_floor: NDArray[np.bool_], random: np.random.Generator) -> Drains:
    """Down the steepest way, with some chance in it, or rivers would follow the grid."""
    rows, columns = heights.shape
    padded, ways = np.pad(heights, 1, constant_values=np.inf), np.array(_NEIGHBOURS)
    falls = np.array([heights - padded[1 + r : rows + 1 + r, 1 + c : columns + 1 + c] for r, c in ways])
    runs = np.hypot(*ways.T)
    best = (falls / runs[:, None, None] * random.uniform(0.6, 1, falls.shape)).argmax(axis=0).ravel()
    flows = (falls.max(axis=0) > 0).ravel() & ~is_floor.ravel()
    return np.arange(heights.size) + (ways @ (columns, 1))[best] * flows, runs[best] * flows


def _kept_draining(new: Drains, old: Drains, is_floor: NDArray[np.bool_]) -> Drains:
    """A cell whose water would end in a pit keeps its old way."""
    arrives = is_floor.ravel()[_downstream(*new)[1]]
    return np.where(arrives, new[0], old[0]), np.where(arrives, new[1], old[1])


def _catchments(drains: NDArray[np.int64]) -> Vector:
    """How many cells drain through each. At a river's mouth it means nothing."""
    cells = np.ones(len(drains))
    for _ in range(_DOUBLINGS):
        cells, drains = cells + np.bincount(drains, cells, len(cells)), drains[drains]
    return cells


def _downstream(drains: NDArray[np.int64], values: Vector) -> tuple[Vector, NDArray[np.int64]]:
    """The sum of the values from each cell to its river's mouth, and that mouth."""
    for _ in range(_DOUBLINGS):
        values, drains = values + values[drains], drains[drains]
    return values, drains
