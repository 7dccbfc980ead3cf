"""Numbers that change on every tick, as rows of small integers that can be subtracted and interpolated."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32

FAR = 1e6  # metres
LARGEST = float(1 << 30)
_REMEMBERED = 8  # pairs of tables


class Column(NamedTuple):
    name: str
    step: float = 1.0  # what one of its units is worth
    least: float = 0.0
    most: float = LARGEST
    mixing: Literal["linear", "cyclic", "none"] = "none"


def measure(name: str, step: float, least: float, most: float) -> Column:
    return Column(name, step, least, most, "linear")


def share(name: str, steps: int = 32) -> Column:
    return measure(name, 1 / steps, 0.0, 1.0)


def angle(name: str, step: float) -> Column:
    return Column(name, step, -180.0, 180.0, "cyclic")


def cycle(name: str, steps: int) -> Column:
    return Column(name, 1 / steps, 0.0, 1.0, "cyclic")


def vector(name: str, step: float, most: float = FAR, axes: str = "xyz") -> list[Column]:
    return [measure(f"{name} {axis}", step, -most, most) for axis in axes]


def turn(name: str) -> list[Column]:
    return vector(name, 1 / 512, 1.0, "xyzw")


class Layout:
    """A table's columns. The first is a key, by which its rows are sorted; the next are a place."""

    def __init__(self, columns: Sequence[Column], leap: float = 2.0, identity: str = "") -> None:
        """A row that goes further than `leap` in a tick, or whose `identity` changes, does not glide."""
        self.columns = [Column("key"), *columns]
        self.index = {each.name: index for index, each in enumerate(self.columns)}
        self._steps, self._least, self._most = np.array([each[1:4] for each in self.columns]).T
        is_cyclic, spans = (
            np.array([each.mixing == "cyclic" for each in self.columns]),
            self._most - self._least,
        )
        self._periods, self._frequencies = spans * is_cyclic, is_cyclic / spans
        self._glides = np.array([each.mixing != "none" for each in self.columns])
        self._glides_known: dict[object, tuple[I32, I32, F64, F64]] = {}  # the tables are kept, for their ids
        self._leap, self._identity = leap, self.index.get(identity, 0)

    def quantised(self, rows: Any) -> I32:
        values = np.array(rows, np.float64).reshape(-1, len(self.columns))
        values = self._bounded(values if np.isfinite(values).all() else np.nan_to_num(values))
        table = np.rint(values / self._steps).astype(np.int32)
        return table[table[:, 0].argsort(kind="stable")]

    def between(self, earlier: I32, later: I32, ticks: int, share: float) -> tuple[F64, F64]:
        """The rows' values, and how much each changes in a tick. Rows come and go as `share` reaches 1."""
        is_past = share >= 1.0
        key = id(earlier), id(later), ticks, is_past
        if key not in self._glides_known:
            if len(self._glides_known) >= _REMEMBERED:
                del self._glides_known[next(iter(self._glides_known))]
            now, other = (later, earlier) if is_past else (earlier, later)
            self._glides_known[key] = earlier, later, *self._glide(now, other, -ticks if is_past else ticks)
        _, _, values, change = self._glides_known[key]
        return self._bounded(values + change * ((share - is_past) * ticks)), change

    def _glide(self, now: I32, other: I32, ticks: int) -> tuple[F64, F64]:
        values = now * self._steps
        if not ticks or now is other:
            return values, np.zeros_like(values)
        other = aligned(other, now[:, 0], now)
        change = (other * self._steps - values) * self._glides
        change -= self._periods * np.rint(change * self._frequencies)
        is_another = other[:, self._identity] != now[:, self._identity]
        change[is_another | (np.abs(change[:, 1:4]).max(axis=1) > self._leap * abs(ticks))] = 0.0
        return values, change / ticks

    def _bounded(self, values: F64) -> F64:
        values -= self._periods * np.floor((values - self._least) * self._frequencies)
        return np.minimum(np.maximum(values, self._least, out=values), self._most, out=values)


def aligned(table: I32, keys: I32, otherwise: I32) -> I32:
    """Its rows with these keys, and for each that it lacks that row of `otherwise`."""
    if np.array_equal(table[:, 0], keys):
        return table
    if not len(table):
        return otherwise
    rows = table[np.minimum(np.searchsorted(table[:, 0], keys), len(table) - 1)]
    return np.where((rows[:, 0] == keys)[:, None], rows, otherwise)
