"""Tables that scripts read. config/schemas/NAME.toml says what config/NAME.toml may hold."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from mozu.core.content.files import File
from mozu.core.content.mods import ModError
from mozu.core.content.mounts import CONTENT, content_files, mod_of, versions
from mozu.core.content.tables import Record, read_merged, read_table
from mozu.core.errors import ContentError, did_you_mean, located

SCHEMAS = "config/schemas"
_DEEPEST = 4  # tables within tables
_TYPES: dict[str, Any] = {"integer": int, "number": float, "boolean": bool}
Count = Annotated[int, Meta(ge=0)]


class Key(Record, frozen=True):
    type: Literal["integer", "number", "boolean", "string", "class", "weapon", "table"]
    min: int | float | None = None
    max: int | float | None = None
    above: int | float | None = None
    one_of: Annotated[tuple[str, ...], Meta(min_length=1)] | None = None
    keys: dict[str, "Key"] | None = None
    list: bool = False
    fewest: Count | None = None
    most: Count | None = None
    default: Any = None
    optional: bool = False


Schema = dict[str, Key]


@dataclass(frozen=True, slots=True)
class ScriptTable:
    schema: Schema
    values: dict[str, Any]
    files: list[File]  # that were laid over one another

    def names(self) -> Iterator[tuple[str, str]]:
        """Each class and weapon in it, after the word `class` or `weapon`."""
        return _names(self.schema, self.values)

    def unknown_names(self, known: Mapping[str, Collection[str]]) -> list[str]:
        """A warning for each."""
        return [
            self._remark(name, f"there is no {kind} '{name}'{did_you_mean(name, known[kind])}")
            for kind, name in dict.fromkeys(self.names())
            if name not in known[kind]
        ]

    def _remark(self, name: str, cause: str) -> str:
        for file in reversed(self.files):
            if line := _line_of(file, f'"{name}"') or _line_of(file, f"'{name}'"):
                return located(file, line, cause)
        return located(self.files[-1], None, cause)


def load_script_tables() -> dict[str, ScriptTable]:
    """Raises ContentError."""
    return {file.stem.lower(): read_script_table(file) for file in content_files(SCHEMAS, ".toml")}


def read_script_table(schema_file: File, *more: File) -> ScriptTable:
    """The game's, with each mod's laid over it, and then `more`. Raises ContentError."""
    name = f"config/{schema_file.stem}.toml"
    try:
        schema, kind = read_schema(schema_file)
        if not CONTENT.find(name) and not more:
            raise ContentError(schema_file, None, f"there is no {name} for this to describe")
    except ContentError as error:
        raise (ModError(mod, error) if (mod := mod_of(schema_file)) else error) from None
    if CONTENT.find(name):
        record, files = read_merged(name, kind, *more), [*versions(name), *more]
    else:
        record, files = read_table(more[-1], kind), [more[-1]]
    return ScriptTable(schema, msgspec.to_builtins(record), files)


def read_schema(file: File) -> tuple[Schema, type[Record]]:
    """Raises ContentError."""
    schema = read_table(file, Schema)
    return schema, _record(file, schema, _DEEPEST)


def _record(file: File, schema: Schema, depth: int) -> type[Record]:
    fields = []
    for number, (name, key) in enumerate(schema.items()):
        try:
            kind = _kind(file, key, depth)
            fields.append((f"key_{number}", kind, _field(name, key, kind)))
        except ValueError as error:
            raise ContentError(file, _line_of(file, name), f"{name}: {error}".replace("`", "")) from None
    return msgspec.defstruct("Table", fields, bases=(Record,), kw_only=True, frozen=True)  # type: ignore[return-value]


def _kind(file: File, key: Key, depth: int) -> Any:
    """Raises ValueError."""
    fitting = {
        ("min", "max", "above"): key.type in ("integer", "number"),
        ("one_of",): key.type == "string",
        ("keys",): key.type == "table",
        ("fewest", "most"): key.list,
    }
    for words, fits in fitting.items():
        if not fits and (given := [word for word in words if getattr(key, word) is not None]):
            raise ValueError(f"'{given[0]}' means nothing for one {key.type}")
    kind = _TYPES.get(key.type, str)
    if key.type == "table":
        if not key.keys or not depth:
            raise ValueError("tables are nested too deeply" if key.keys else "a table needs its keys")
        kind = _record(file, key.keys, depth - 1)
    elif key.one_of:
        kind = Literal[tuple(each.lower() for each in key.one_of)]
    elif key.type in ("integer", "number"):
        bounds: dict[str, Any] = {"ge": key.min, "le": key.max, "gt": key.above}
        if key.min is not None and key.above is not None:
            raise ValueError("give 'min' or 'above', not both")
        if kind is int and any(each != int(each) for each in bounds.values() if each):
            raise ValueError("an integer's bounds are whole numbers")
        kind = Annotated[kind, Meta(**bounds)]
    if key.list:
        kind = Annotated[list[kind], Meta(min_length=key.fewest, max_length=key.most)]  # type: ignore[valid-type]
    return kind


def _field(name: str, key: Key, kind: Any) -> Any:
    """Raises ValueError."""
    if key.default is None and not key.optional:
        return msgspec.field(name=name)
    try:
        default = None if key.default is None else msgspec.convert(key.default, kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"its default is wrong: {error}") from None
    return msgspec.field(name=name, default_factory=lambda: default)


def _names(schema: Schema, values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, key in schema.items():
        for value in filter(None, (values[name] or ()) if key.list else [values[name]]):
            if key.keys:
                yield from _names(key.keys, value)
            elif key.type in ("class", "weapon"):
                yield key.type, value if key.type == "class" else value.strip().lower()


def _line_of(file: File, word: str) -> int | None:
    lines = enumerate(file.text().lower().split("\n"), 1)
    return next((number for number, line in lines if word.lower() in line.partition("#")[0]), None)
