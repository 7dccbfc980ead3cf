"""Which of a function's variables must count their references to arrays.

The caller keeps the arguments alive, so whatever is only a part or a view of them need not.
"""

from functools import cache
from typing import Any

from numba import types
from numba.core import ir
from numba.core.datamodel import default_manager

TAKING_APART = (
    *("getattr", "getitem", "static_getitem"),
    *("exhaust_iter", "getiter", "iternext", "pair_first", "pair_second"),
)
_HOLDERS = (types.Array, types.Record, types.BaseTuple, types.ArrayIterator, types.UniTupleIter, types.Pair)


@cache
def holds_memory(kind: Any) -> bool:
    return bool(default_manager[kind].contains_nrt_meminfo())


def owners(assignments: list[Any], typemap: dict[str, Any]) -> set[str]:
    found: set[str] = set()
    sources = [
        (each.target.name, _lenders(each.value, typemap))
        for each in assignments
        if holds_memory(typemap[each.target.name])
    ]
    while more := {name for name, lenders in sources if lenders is None or lenders & found} - found:
        found |= more
    return found


def _lenders(value: Any, typemap: dict[str, Any]) -> set[str] | None:
    """The variables whose memory a value shares, or None if it may have its own."""
    if isinstance(value, ir.Var):
        return {value.name}
    if not isinstance(value, ir.Expr) or value.op == "null":
        return set()
    if value.op == "build_tuple":
        return {item.name for item in value.items}
    if value.op not in TAKING_APART or not isinstance(typemap[value.value.name], _HOLDERS):
        return None
    is_fancy = value.op == "getitem" and holds_memory(typemap[value.index.name])
    return None if is_fancy else {value.value.name}
