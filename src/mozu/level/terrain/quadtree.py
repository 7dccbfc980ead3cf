"""A field's quadtree, kept as one grid of nodes for each tier. Tier 0 is the leaves.

Any node is drawn as a patch of 8×8 quads, so each tier is half as fine as the one below. Neighbouring
patches are never more than a tier apart, and the finer gives up every other corner along their edge.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, I64, Bools
from mozu.core.linalg import norm
from mozu.level.terrain.height_field import CELL_CORNERS, FLIPPED, HIDDEN, HeightField, pooled, spread

LEAF = 8  # cells along a side
_ERROR = 0.0015  # radians by which coarse ground may be off: about a pixel at 720 lines
_MOST_PATCHES = 1600  # of a field at 720 lines; more where pixels are finer, up to
_MOST_SHARPNESS = 6.0  # this many times
_SHARES = 1.0, 0.7, 0.5, 0.35, 0.2, 0.0  # of the sharpness wanted, for a field too rough to have it all
_FINEST = 4.5  # even so, a rough node is split within this many of its own widths
_SMALL = 256  # cells along a side; such a field can afford to stay fine twice as far
_SIDES = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)])
_QUARTERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])

Sees = Callable[[F64, F64], Bools]  # whether each box, given by its least and greatest corner, may show


class Patches(NamedTuple):
    tier: int
    nodes: I64  # (patches, 2): rows and columns
    seams: I64  # (patches,): a bit for each of _SIDES where the neighbour is coarser


class _Tier(NamedTuple):
    lows: F64  # (rows, columns, 3)
    highs: F64
    errors: F32  # metres by which the patch is off; infinite where cells are not all of one state
    coats: I64  # a bit for each coat that shows in it


class Quadtree:
    def __init__(self, field: HeightField, boxes: F64) -> None:
        """boxes: (objects, 2, 3). A leaf reaches as high as any object that overlaps it."""
        self.field = field
        self._leeway = 2 if max(field.states.shape) <= _SMALL else 1
        self._tiers = [_leaves(field)]
        self._holders, self._held = self._hold(boxes)
        is_shown = pooled(field.states, LEAF, np.maximum) != HIDDEN
        self._shown = self._tiers[0].lows[is_shown], self._tiers[0].highs[is_shown]
        while self._tiers[-1].errors.size > 1:
            lows, highs, errors, coats = self._tiers[-1]
            errors = np.maximum(pooled(errors, 2, np.maximum), _errors(field, len(self._tiers)))
            bounds = pooled(lows, 2, np.minimum), pooled(highs, 2, np.maximum)
            self._tiers.append(_Tier(*bounds, errors, pooled(coats, 2, np.bitwise_or)))

    def distance(self, eye: F64) -> float:
        """To the nearest leaf that has anything to show."""
        return float(np.abs(np.clip(eye, *self._shown) - eye).max(axis=1).min(initial=np.inf))

    def splits(self, eye: F64, lod_scale: float | None) -> list[Bools]:
        """For each tier, the nodes that give way to their children; with no `lod_scale`, all of them."""
        if lod_scale is None:
            return [np.full(tier.errors.shape, number > 0) for number, tier in enumerate(self._tiers)]
        most = _MOST_PATCHES * min(max(lod_scale, 1.0), _MOST_SHARPNESS)
        for share in _SHARES:
            splits = self._splits(eye, lod_scale, share)
            if 1 + 3 * sum(each.sum() for each in splits) <= most:  # integers
                break
        return splits

    def _splits(self, eye: F64, lod_scale: float, share: float) -> list[Bools]:
        splits = [np.zeros(self._tiers[0].errors.shape, np.bool_)]
        for number, (lows, highs, errors, _) in enumerate(self._tiers[1:], 1):
            distances = norm(np.clip(eye, lows, highs) - eye, axis=2)
            wanted = np.nan_to_num(errors, posinf=0) * lod_scale / _ERROR
            least = _FINEST * self._leeway * self.field.cell * (LEAF << number)
            reach = np.maximum(wanted * share, np.minimum(wanted, least))
            is_forced = pooled(spread(splits[-1], np.logical_or), 2, np.logical_or) | np.isinf(errors)
            splits.append(is_forced | (distances < reach))
        return splits

    def patches(self, splits: list[Bools], sees: Sees) -> list[Patches]:
        """From the root down, leaving out each node that cannot show, and all that is under it."""
        nodes, found = np.zeros((1, 2), np.int64), []
        for number in reversed(range(len(self._tiers))):
            if not len(nodes):
                found.append(Patches(number, nodes, np.zeros(0, np.int64)))
                continue
            tier = self._tiers[number]
            nodes = nodes[(nodes < tier.errors.shape).all(axis=1)]
            nodes = nodes[sees(_of(tier.lows, nodes), _of(tier.highs, nodes))]
            is_split = _of(splits[number], nodes)
            whole, seams = nodes[~is_split], np.zeros((~is_split).sum(), np.int64)
            if number + 1 < len(splits):
                beside = np.clip(whole[:, None] + _SIDES, 0, np.array(tier.errors.shape) - 1)
                seams = ~_of(splits[number + 1], beside // 2) @ (1, 2, 4, 8)  # integers
            found.append(Patches(number, whole, seams))
            nodes = (2 * nodes[is_split, None] + _QUARTERS).reshape(-1, 2)
        return found

    def coated(self, patches: list[Patches], coat: int) -> list[Patches]:
        """Those in which a coat shows."""
        shows = [_of(self._tiers[each.tier].coats, each.nodes) >> coat & 1 > 0 for each in patches]
        return [
            Patches(tier, nodes[kept], seams[kept])
            for (tier, nodes, seams), kept in zip(patches, shows, strict=True)
        ]

    def triangles(self, patches: list[Patches]) -> I32:
        """(triangles, 3) into the field's flattened corners."""
        states, found = self.field.states, [np.empty((0, 3), np.int32)]
        for tier, nodes, seams in (each for each in patches if len(each.nodes)):
            firsts = (nodes * LEAF).astype(np.int32)[:, :, None, None]
            rows, columns = (
                np.minimum((firsts[:, axis] + _PATCHES[axis][seams]) << tier, states.shape[axis])
                for axis in (0, 1)
            )
            triangles = (rows * (states.shape[1] + 1) + columns).reshape(-1, 3)
            # A triangle's first corner is the one at which its cell begins.
            state = states[
                np.minimum(rows[..., 0], states.shape[0] - 1),
                np.minimum(columns[..., 0], states.shape[1] - 1),
            ].ravel()
            triangles[state == FLIPPED] = triangles[state == FLIPPED, ::-1]
            a, b, c = triangles.T
            found.append(triangles[(state != HIDDEN) & (a != b) & (b != c) & (c != a)])
        return np.concatenate(found)

    def objects(self, patches: list[Patches]) -> I64:
        """The visible list: each object that has a cell in any of these patches, once."""
        is_drawn = np.zeros((1, 1), np.bool_)
        for tier, nodes, _ in patches:  # from the root down, each node handing on to its children
            rows, columns = self._tiers[tier].errors.shape
            is_drawn = is_drawn.repeat(2, axis=0).repeat(2, axis=1)[:rows, :columns]
            is_drawn[nodes[:, 0], nodes[:, 1]] = True
        seen = self._held[is_drawn.ravel()[self._holders]]
        return seen[np.diff(seen, prepend=-1) > 0]

    def _hold(self, boxes: F64) -> tuple[I64, I64]:
        """Pairs of a leaf, counted along the rows, and an object that overlaps it. Objects are in order."""
        lows, highs, errors, _ = self._tiers[0]
        spans = (boxes[..., 1::-1] - self.field.origin[1::-1]) // (LEAF * self.field.cell)
        spans = np.clip(spans, 0, np.array(errors.shape) - 1).astype(np.int64)
        sizes = spans[:, 1] - spans[:, 0] + 1
        held = np.repeat(np.arange(len(boxes)), sizes.prod(axis=1))
        within = np.arange(len(held)) - np.searchsorted(held, held)
        rows, columns = spans[held, 0].T + np.divmod(within, sizes[held, 1])
        # Sideways, a leaf grows only to hold what hangs over the field's edge.
        least, most = lows[0, 0, :2].copy(), highs[-1, -1, :2].copy()
        for ends, choose, box, is_past in (
            (lows, np.minimum, boxes[held, 0], boxes[held, 0, :2] < least),
            (highs, np.maximum, boxes[held, 1], boxes[held, 1, :2] > most),
        ):
            box[:, :2] = np.where(is_past, box[:, :2], ends[rows, columns, :2])
            choose.at(ends, (rows, columns), box)
        return rows * errors.shape[1] + columns, held


def _of(grid: Any, nodes: I64) -> Any:
    return grid[nodes[..., 0], nodes[..., 1]]


def _by_cell(corners: Any, choose: np.ufunc) -> Any:
    return choose(choose(corners[:-1, :-1], corners[1:, :-1]), choose(corners[:-1, 1:], corners[1:, 1:]))


def _leaves(field: HeightField) -> _Tier:
    points = field.points(LEAF)
    lows, highs = points[:-1, :-1].copy(), points[1:, 1:].copy()
    for ends, choose in ((lows, np.minimum), (highs, np.maximum)):
        ends[..., 2] = (
            pooled(_by_cell(field.heights, choose), LEAF, choose).astype(np.float64) + field.origin[2]
        )
    least, most = (spread(pooled(field.states, LEAF, each), each) for each in (np.minimum, np.maximum))
    coats = 1 | 1 << field.tiles.astype(np.int64)
    for blend in range(field.blends.shape[2]):
        coats |= (_by_cell(field.blends[..., blend], np.maximum) > 0) << blend + 1
    errors = np.where(least == most, 0, np.inf).astype(np.float32)
    return _Tier(lows, highs, errors, pooled(coats, LEAF, np.bitwise_or))


def _errors(field: HeightField, tier: int) -> F32:
    """How far each node's patch strays from the true heights."""
    coarse = field.heights
    for lines in field.lines(1 << tier):
        steps = np.arange(len(coarse))
        before = np.minimum(steps >> tier, len(lines) - 2)
        low, high = lines[before], lines[before + 1]
        share = ((steps - low) / (high - low)).astype(np.float32)[:, None]
        coarse = (coarse[low] * (1 - share) + coarse[high] * share).T
    # That was bilinear; two flat triangles miss it by a quarter of their quad's twist.
    corners = field.heights[np.ix_(*field.lines(1 << tier))]
    twists = pooled(np.abs(np.diff(np.diff(corners, axis=0), axis=1)) / 4, LEAF, np.maximum)
    return pooled(np.abs(coarse - field.heights)[:-1, :-1], LEAF << tier, np.maximum) + twists


def _patch(seams: int) -> I32:
    """(2, triangles, 3): the rows and the columns of a patch's corners."""
    corners = (np.argwhere(np.ones((LEAF, LEAF)))[:, None, None] + CELL_CORNERS).reshape(-1, 3, 2)
    for side in range(len(_SIDES)):
        axis, edge = side // 2, side % 2 * LEAF
        if seams >> side & 1:
            corners[corners[..., axis] == edge, 1 - axis] &= ~1
    return np.moveaxis(corners, 2, 0).astype(np.int32)


_PATCHES = np.stack([_patch(seams) for seams in range(1 << len(_SIDES))], axis=1)
