"""What core/jit writes in numba's place means what it does in Python."""

import math
import os
import sys
from typing import NamedTuple

import numpy as np
import pytest
from numba.core.runtime import _nrt_python, rtsys

from mozu.core.jit.kernel import jitable, kernel

ROW = np.dtype([("count", np.int32), ("place", np.float64, 3)], align=True)


class Tables(NamedTuple):
    grid: np.ndarray
    flags: np.ndarray
    rows: np.ndarray


@jitable
def _spread(a, b):
    return max(a, b, 0) - min(a, b), a > b


@kernel
def _index(tables, start, stop):
    grid, total, previous = tables.grid, 0.0, 1.0
    for row in range(start, stop):
        for column in range(grid.shape[1] - 1, -1, -2):
            spread, is_greater = _spread(grid[row, column], column)
            total, previous = total + previous * spread, grid[-1, -column]
            tables.flags[row] = is_greater or tables.flags[row - 1]
        tables.rows[row]["place"][-1] += total
        tables.rows[row]["count"] = len(grid[row, 1:])
    for _ in range(stop, start):
        total += 1000.0
    return total


@kernel(inline=True)
def _tail(values):
    return values[1:]


@kernel
def _views(given, rounds):
    kept = _tail(given)
    for count in range(rounds):
        made = np.zeros(3 + count)
        made[1] = kept[0] + 1.0
        kept = _tail(made)
    return kept


@kernel(internal=True)
def _picky(values, at):
    if at == 1:
        raise ValueError("not that one")
    return values[at]


@kernel
def _ask(values, at):
    return _picky(values, at) + 1.0


@kernel
def _whole(x):
    return int(x), int(np.float32(x)), math.floor(x), math.ceil(x)


@kernel
def _less_product(a, b, c):
    return c - a * b


@pytest.mark.parametrize(("start", "stop"), [(0, 4), (-3, 2), (2, 2), (3, 1)])
def test_indices_ranges_and_records_are_as_in_python(start, stop):
    grid = np.random.default_rng(0).normal(size=(4, 10))[:, ::2]
    compiled, plain = (Tables(grid, np.zeros(4, np.bool_), np.zeros(4, ROW)) for _ in range(2))
    assert _index(compiled, start, stop) == _index.py_func(plain, start, stop)
    assert all(map(np.array_equal, compiled, plain))


@pytest.mark.parametrize("rounds", [0, 5])
def test_a_view_keeps_its_array_alive_and_nothing_else_is_kept(rounds):
    _views(given := np.arange(3.0), 0)
    _nrt_python.memsys_enable_stats()
    before, holders = rtsys.get_allocation_stats(), sys.getrefcount(given)
    view = _views(given, rounds)
    assert view.tolist() == ([6.0, *[0.0] * 5] if rounds else [1.0, 2.0])
    during = rtsys.get_allocation_stats()
    del view
    after = rtsys.get_allocation_stats()
    _nrt_python.memsys_disable_stats()
    assert [each.mi_alloc - each.mi_free - before.mi_alloc + before.mi_free for each in (during, after)] == [
        1,
        0,
    ]
    assert sys.getrefcount(given) == holders


def test_an_exception_passes_up_through_the_callers():
    assert _ask(np.arange(3.0), 2) == 3.0
    with pytest.raises(ValueError, match="not that one"):
        _ask(np.arange(3.0), 1)
    if os.environ.get("NUMBA_BOUNDSCHECK") == "1":
        with pytest.raises(IndexError):
            _ask(np.arange(3.0), 3)


def test_a_float_that_no_integer_holds_gives_the_least_on_every_processor():
    assert _whole(-2.5) == (-2, -2, -3, -2)
    assert {_whole(x) for x in (math.nan, math.inf, -math.inf, 2.0**63, -1e30)} == {(-(2**63),) * 4}


def test_no_processor_fuses_a_product_with_a_sum():
    assert _less_product(0.1, 0.1, 0.1 * 0.1) == 0.0
