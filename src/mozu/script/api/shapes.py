"""A declared Python type as Lua sees it."""

from __future__ import annotations

import collections.abc
import types
from dataclasses import dataclass, field, replace
from functools import cache
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import msgspec

Kind = Literal[
    "any", "nil", "boolean", "integer", "number", "string", "function",
    "list", "tuple", "map", "record", "union",
]  # fmt: skip
TABLES = ("list", "tuple", "map", "record")
_PLAIN: dict[Any, Kind] = {
    Any: "any", object: "any", None: "nil", type(None): "nil",
    bool: "boolean", int: "integer", float: "number", str: "string",
}  # fmt: skip


class Key(NamedTuple):
    shape: Shape
    is_required: bool
    default: Any = None


@dataclass(frozen=True, eq=False)
class Shape:
    kind: Kind
    annotation: Any
    # A union's alternatives, a table's items or its key and value, a function's parameters and then result.
    parts: tuple[Shape, ...] = ()
    keys: dict[str, Key] = field(default_factory=dict)  # of a record; "1" is its first item
    choices: tuple[Any, ...] = ()
    names: str = ""  # the kind of thing that a string names: see names.py
    help: str = ""

    @property
    def alternatives(self) -> tuple[Shape, ...]:
        return self.parts if self.kind == "union" else (self,)

    @property
    def title(self) -> str:
        """Of a record."""
        return str(self.annotation.__name__).lstrip("_")

    def alternative(self, *kinds: str) -> Shape | None:
        return next((each for each in self.alternatives if each.kind in kinds), None)

    def walk(self) -> list[Shape]:
        """Itself, and all that are inside it."""
        inner = (*self.parts, *(key.shape for key in self.keys.values()))
        return [self, *(shape for each in inner for shape in each.walk())]

    def key_names(self) -> list[str]:
        """Of the outermost records in it."""
        names = self.keys or [name for each in self.parts for name in each.key_names()]
        return [name for name in dict.fromkeys(names) if not name.isdigit()]

    def words(self, kind: str, value: Any) -> list[str]:
        """The strings in a value from Lua that are names of this kind."""
        if isinstance(value, str):
            return [value] * any(each.names == kind for each in self.alternatives)
        inner: list[tuple[Shape, Any]] = []
        if isinstance(value, list) and (listed := self.alternative("list")):
            inner = [(listed.parts[0], each) for each in value]
        elif isinstance(value, dict) and (record := self.alternative("record")):
            inner = [(record.keys[key].shape, each) for key, each in value.items() if key in record.keys]
        return [word for shape, each in inner for word in shape.words(kind, each)]


@cache
def shape_of(annotation: Any) -> Shape:
    """Raises TypeError for a type that Lua has no form of."""
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if origin is Annotated:
        return _annotated(annotation, arguments[0], arguments[1:])
    if origin in _PLAIN:
        return Shape(_PLAIN[origin], annotation)
    if origin is Literal:
        return Shape(_PLAIN[type(arguments[0])], annotation, choices=arguments)
    if origin in (Union, types.UnionType):
        return Shape(
            "union", annotation, tuple(part for each in arguments for part in shape_of(each).alternatives)
        )
    if origin is collections.abc.Callable:
        parameters = arguments[0] if isinstance(arguments[0], list) else []
        return Shape("function", annotation, tuple(map(shape_of, [*parameters, arguments[1]])))
    if origin in (list, set, frozenset, collections.abc.Sequence) or (origin is tuple and ... in arguments):
        return Shape("list", annotation, (shape_of(arguments[0]),))
    if origin in (tuple, dict):
        return Shape("tuple" if origin is tuple else "map", annotation, tuple(map(shape_of, arguments)))
    return Shape(
        "record", annotation, keys=_keys_of(annotation), help=" ".join((annotation.__doc__ or "").split())
    )


def _annotated(annotation: Any, inner: Any, notes: tuple[Any, ...]) -> Shape:
    shape = replace(shape_of(inner), annotation=annotation)
    for note in notes:
        if isinstance(note, msgspec.Meta):
            names = (note.extra or {}).get("names", shape.names)
            shape = replace(shape, names=names, help=note.description or shape.help)
    return shape


def _keys_of(record: Any) -> dict[str, Key]:
    if is_typeddict(record):
        hints = get_type_hints(record)
        return {name: Key(shape_of(each), name in record.__required_keys__) for name, each in hints.items()}
    return {
        each.encode_name: Key(
            shape_of(each.type), each.required, None if each.default is msgspec.NODEFAULT else each.default
        )
        for each in msgspec.structs.fields(record)
    }
