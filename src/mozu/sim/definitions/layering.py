"""A weapon's or an enemy's file that holds only what it changes: of its namesake, or of its `base`."""

from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from msgspec import structs

from mozu.core.content.files import File
from mozu.core.content.mounts import content_files, versions
from mozu.core.content.tables import Record, line_of, read_layers, read_table
from mozu.core.errors import ContentError, did_you_mean

T = TypeVar("T", bound=Record)
MAX_BASES = 16  # each based on the next


def read_definition(file: File, kind: type[T], folder: str) -> T:
    """`folder` holds the game's own of this kind. Raises ContentError."""
    layers = _versions(folder, file.stem)
    if not layers or layers[-1].text() != file.text():  # it is being checked, and is in no mod yet
        layers.append(file)
    return _read(layers, kind, folder)


def unchanged(broken: File, kind: type[T], folder: str) -> T | None:
    """As it was before the mod that has this file, if it was there."""
    layers = _versions(folder, broken.stem)
    while layers := layers[:-1]:
        with suppress(ContentError):
            return _read(layers, kind, folder)
    return None


def _read(layers: list[File], kind: type[T], folder: str) -> T:
    return read_layers(_stack(layers, _required(kind), folder, [layers[-1].stem.lower()]), kind)


def _stack(layers: list[File], required: set[str], folder: str, seen: list[str]) -> list[File]:
    """The files that make up the last of these, the lowest first."""
    file = layers[-1]
    keys = {key.lower(): value for key, value in read_table(file, dict[str, Any]).items()}
    base = str(keys.get("base", "")).lower()
    if base and base != seen[-1]:
        if base in seen:
            raise ContentError(file, line_of(file, "base"), f"base: {' is based on '.join([*seen, base])}")
        if len(seen) > MAX_BASES:
            raise ContentError(file, line_of(file, "base"), f"base: '{seen[0]}' has over {MAX_BASES} bases")
        beside = file.folder.find(f"{base}.toml")
        if not (below := _versions(folder, base) or [each for each in (beside,) if each]):
            cause = f"base: {folder} has no '{base}'{did_you_mean(base, _names(folder))}"
            raise ContentError(file, line_of(file, "base"), cause)
        return [*_stack(below, required, folder, [*seen, base]), file]
    if not (missing := sorted(required - keys.keys())):
        return [file]
    if len(layers) > 1:
        return [*_stack(layers[:-1], required, folder, seen), file]
    if len(missing) > len(required) / 2:
        others = [each for each in _names(folder) if each != seen[-1]]
        cause = f"the key '{missing[0]}' is missing, and there is no earlier '{seen[-1]}' to change"
        raise ContentError(file, None, cause + did_you_mean(seen[-1], others))
    return [file]


@cache
def _required(kind: type[Record]) -> set[str]:
    return {field.encode_name for field in structs.fields(kind) if field.required}


def _names(folder: str) -> list[str]:
    return [each.stem.lower() for each in content_files(folder, ".toml")]


def _versions(folder: str, name: str) -> list[File]:
    return [each for each in versions(f"{folder}/{name}.toml") if each.exists]
