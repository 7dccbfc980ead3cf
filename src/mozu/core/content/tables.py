"""TOML files read into typed records, with mistakes traced to their line."""

import re
import tomllib
from typing import Any, TypeVar

import msgspec

from mozu.core.content.files import File
from mozu.core.content.mods import ModError
from mozu.core.content.mounts import mod_of, versions
from mozu.core.content.toml_repair import normalize_case, repair_toml, with_slashes
from mozu.core.errors import ContentError, did_you_mean

T = TypeVar("T")
MAX_NUMBER = 1e9
MAX_KEY_DEPTH = 32  # tomllib takes the square of this in time and memory
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){{0,200}}+"|'[^'\n]{{0,200}}+')[ \t]*+){{{MAX_KEY_DEPTH}}}"""
)


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table in a data file. A key that it does not have is an error, so that no typing slip is silent."""


def read_table(file: File, kind: type[T]) -> T:
    """Raises ContentError."""
    return _read_into({}, file, kind)


def read_layers(files: list[File], kind: type[T]) -> T:
    """Each is laid over those before it, key by key. Raises ContentError."""
    table: dict[str, Any] = {}
    return [_read_into(table, file, kind) for file in files][-1]


def line_of(file: File, key: str) -> int | None:
    found = re.search(rf"^[ \t]*{re.escape(key)}\b", text := file.text(), re.M | re.I)
    return text.count("\n", 0, found.start()) + 1 if found else None


def read_merged(name: str, kind: type[T], *more: File) -> T:
    """The game's table, with each mod's laid over it key by key, and then `more`. Raises ContentError."""
    table: dict[str, Any] = {}
    for file in (*versions(name), *more):
        try:
            merged = _read_into(table, file, kind)
        except ContentError as error:
            raise (ModError(mod, error) if (mod := mod_of(file)) else error) from None
    return merged


def _read_into(table: dict[str, Any], file: File, kind: type[T]) -> T:
    text = file.text()
    if deep := _DEEP_KEY.search(text):
        line_number = text.count("\n", 0, deep.start()) + 1
        raise ContentError(file, line_number, f"this key has more than {MAX_KEY_DEPTH} parts")
    try:
        written = normalize_case(_parsed(with_slashes(text)), kind)
        _refuse_non_numbers(written, "$")
        _lay_over(table, written)
        return msgspec.convert(table, kind)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        cause = f"this is not valid TOML: {str(error).partition(' (at ')[0]}"
        raise ContentError(file, int(line[1]) if line else text.rstrip().count("\n") + 1, cause) from None
    except (RecursionError, OverflowError):
        raise ContentError(file, None, "a value here is absurdly large or deeply nested") from None
    except (msgspec.ValidationError, ValueError) as error:
        raise _explained(file, text, _with_entry(str(error), table, kind), kind) from None


def _with_entry(message: str, table: dict[str, Any], kind: type) -> str:
    """Msgspec does not say which entry of a dictionary is wrong."""
    for key, value in table.items() if "`$[...]" in message else ():
        try:
            msgspec.convert({key: value}, kind)
        except msgspec.ValidationError:
            return message.replace("`$[...]", f"`$.{key}")
    return message


def _lay_over(table: dict[str, Any], upper: dict[str, Any]) -> None:
    for key, value in upper.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _lay_over(table[key], value)
        else:
            table[key] = value


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(repair_toml(text))


def _refuse_non_numbers(value: Any, path: str) -> None:
    if isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        raise ValueError(f"Expected a finite number, at most {MAX_NUMBER:.0e} - at `{path}`")
    if isinstance(value, dict):
        for key, member in value.items():
            _refuse_non_numbers(member, f"{path}.{key}")
    elif isinstance(value, list):
        for member in value:
            _refuse_non_numbers(member, path)


def _keys_of(schema: Any) -> list[str]:
    return [key for record in schema.get("$defs", {}).values() for key in record.get("properties", ())]


def _explained(file: File, text: str, message: str, kind: type) -> ContentError:
    cause, _, path = message.partition(" - at ")
    keys = re.findall(r"\.([\w-]+)", path)
    if unknown := re.search(r"unknown field `(.*)`", cause):
        keys.append(unknown[1])
        cause = (
            f"there is no key '{unknown[1]}'{did_you_mean(unknown[1], _keys_of(msgspec.json.schema(kind)))}"
        )
    elif missing := re.search(r"missing required field `(.*)`", cause):
        cause = f"the key '{missing[1]}' is missing"
    elif keys:
        cause = f"{keys[-1]}: {cause[0].lower()}{cause[1:]}".replace("`", "")
    at, rows = None, {key: int(row) for key, row in re.findall(r"\.([\w-]+)\[(\d+)\]", path)}
    for key in keys:
        if found := re.compile(rf"^[ \t]*\[*{re.escape(key)}\b", re.M | re.I).search(text, at or 0):
            at = found.start()
            if key in rows:  # a list of tables, each on a line of its own or under a heading
                row = rf"\[\[{re.escape(key)}\]\]" if "[[" in found[0] else r"\{"
                starts = [
                    each.start() for each in re.compile(rf"^[ \t]*{row}", re.M | re.I).finditer(text, at)
                ]
                at = starts[rows[key]] if rows[key] < len(starts) else at
    return ContentError(file, None if at is None else text.count("\n", 0, at) + 1, cause)
