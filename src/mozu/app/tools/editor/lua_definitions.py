"""The Lua language server's definitions, written from the API's own declarations."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mozu.core.content.files import File
from mozu.core.content.mounts import mount_content
from mozu.core.folders import write_atomically
from mozu.script.api import FUNCTIONS
from mozu.script.api.call import Declaration, is_skippable, name_of
from mozu.script.api.shapes import Key, Shape, shape_of
from mozu.script.api.spawn_keys import SHARED_KEYS
from mozu.script.api.vocabulary import Vocabulary, shape_of_event
from mozu.sim.definitions.catalog import load_catalog

DEFINITIONS, SETTINGS = "types/mozu.lua", ".luarc.json"
_SETTINGS = {
    "runtime.version": "Lua 5.5",
    "runtime.builtin": dict.fromkeys(("debug", "io", "os", "package"), "disable"),
    "workspace.library": ["types"],
    # Each script has globals of its own, and knows that whom it has spawned will be found.
    "diagnostics.disable": ["lowercase-global", "need-check-nil"],
    "type.weakNilCheck": True,
    "type.weakUnionCheck": True,
}
_OFFERED = ("class", "clip", "sound", "weapon")  # to which a mod may add, so any string passes
_CLOSED = ("effect", "event", "expression")
_ALIKE = {"class pattern": "class", "music": "sound"}
_KEY_TYPE = "string|number|boolean|number[]"  # of an entity's key
_WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)


def run_definitions(folder: Path, mods: Sequence[Path], user_folder: Path) -> int:
    """Returns the exit status. Settings that are there already are left as they are."""
    mount_content(mods, user_folder)
    try:
        write_atomically(folder / DEFINITIONS, definitions_text(File.on_disk(folder)).encode())
        if not (folder / SETTINGS).exists():
            write_atomically(folder / SETTINGS, settings_text().encode())
    except OSError as error:
        print(f"error: {folder} cannot be written: {error.strerror or error}", file=sys.stderr)
        return 1
    print(f"wrote {folder / DEFINITIONS}; open {folder} in your editor", file=sys.stderr)
    return 0


def settings_text() -> str:
    return json.dumps(_SETTINGS, indent=2) + "\n"


def definitions_text(home: File | None = None) -> str:
    """With the classes, weapons, clips and sounds of the mods that are mounted, and of the one at `home`."""
    return (
        "\n\n".join("\n".join(block) for block in _Writer(Vocabulary(load_catalog(), home)).blocks()) + "\n"
    )


class _Writer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._records: dict[str, Shape] = {}  # those that have been mentioned, by their names in Lua
        self._events = {event: shape_of_event(event) for event in vocabulary.words("event")}

    def blocks(self) -> Iterator[Iterable[str]]:
        yield ["---@meta", "-- Written by `mozu definitions`. The game never runs this file."]
        yield ["---What a script may ask of the game.", "---@class mozu.game", "game = {}"]
        for name in sorted(FUNCTIONS):
            yield self._function(FUNCTIONS[name])
        for event, shape in self._events.items():
            yield self._class(_event_name(event), shape)
        written: set[str] = set()
        while name := min(self._records.keys() - written, default=""):
            written.add(name)
            yield self._class(name, self._records[name])
        yield from self._key_classes()
        for kind in (*_CLOSED, *_OFFERED):
            words = sorted(self._vocabulary.words(kind))
            yield [
                f"---@alias {_alias(kind)}{' string' * (kind in _OFFERED)}",
                *(f"---| {_literal(each)}" for each in words),
            ]

    def _function(self, function: Declaration) -> Iterator[str]:
        yield f"---{function.help}"
        types = {name_of(each): self._type(shape_of(each.annotation)) for each in function.parameters}
        optional = {name_of(each) for each in function.parameters if each.default is not each.empty}
        for each in function.parameters:
            default = (
                f" By default {_literal(each.default)}." if each.default not in (each.empty, None, "") else ""
            )
            name = name_of(each)
            yield f"---@param {name}{'?' * (name in optional)} {types[name]}{default}"
        result = "" if function.result is None else self._type(shape_of(function.result))
        if result:
            yield f"---@return {result}"
        for form in self._other_forms(function, types):
            parameters = ", ".join(f"{name}{'?' * (name in optional)}: {kind}" for name, kind in form.items())
            yield f"---@overload fun({parameters}){f': {result}' if result else ''}"
        yield f"function game.{function.name}({', '.join(types)}) end"

    def _other_forms(self, function: Declaration, types: dict[str, str]) -> list[dict[str, str]]:
        forms = []
        if function.name == "on":
            forms = [
                types | {"event": _literal(event), "handler": f"fun(event: {_event_name(event)})"}
                for event in self._events
            ]
        elif function.name == "spawn":
            forms = [
                types | {"class": "|".join(map(_literal, classes)), "keys": f"mozu.keys.{classes[0]}"}
                for classes in self._spawnable()
            ]
        if short := function.short_form:
            plain = {name_of(each): self._type(shape_of(each.annotation)) for each in short.parameters}
            forms += [
                {name: each.get(name, kind) for name, kind in plain.items()} for each in (*forms, types)
            ]
        if skipped := {name_of(each) for each in function.parameters if is_skippable(each)}:
            forms += [
                {name: kind for name, kind in each.items() if name not in skipped} for each in (*forms, types)
            ]
        return forms

    def _class(self, name: str, record: Shape) -> Iterator[str]:
        yield from [f"---{record.help}"] * bool(record.help)
        yield f"---@class {name}"
        for key, held in record.keys.items():
            kind = self._type(held.shape)
            yield f"---@field {_field(key)}{'?' * (not held.is_required)} {kind}{_help_of(held)}"

    def _spawnable(self) -> list[list[str]]:
        """Those with the same keys are together."""
        groups = defaultdict(list)
        for name, each in sorted(self._vocabulary.classes.items()):
            if (each.make or each.add) and not each.has_brushes and _WORD.fullmatch(name):
                groups[tuple(each.keys.items())].append(name)
        return list(groups.values())

    def _key_classes(self) -> Iterator[list[str]]:
        yield ["---@class mozu.keys", *(f"---@field {key}? {_KEY_TYPE}" for key in SHARED_KEYS)]
        for name, *_ in self._spawnable():
            keys = self._vocabulary.classes[name].keys.items()
            own = (
                f"---@field {_field(key)}? {_KEY_TYPE} {help_}"
                for key, help_ in keys
                if key not in SHARED_KEYS
            )
            yield [f"---@class mozu.keys.{name}: mozu.keys", *own]

    def _type(self, shape: Shape) -> str:
        if shape.kind == "record":
            name = f"mozu.{shape.title}"
            if self._records.setdefault(name, shape).keys.keys() != shape.keys.keys():
                raise TypeError(f"two of the API's tables are called {shape.title}")
            return name
        parts = [self._type(each) for each in shape.parts]
        match shape.kind:
            case "union":
                return "|".join(dict.fromkeys(parts))
            case "function":
                parameters = ", ".join(
                    f"{_parameter(each)}: {kind}" for each, kind in zip(shape.parts[:-1], parts, strict=False)
                )
                return f"(fun({parameters}){'' if parts[-1] == 'nil' else f': {parts[-1]}'})"
            case "list":
                return f"({parts[0]})[]" if "|" in parts[0] else f"{parts[0]}[]"
            case "tuple":
                return f"[{', '.join(parts)}]"
            case "map":
                return f"table<{parts[0]}, {parts[1]}>"
        if shape.choices:
            return "|".join(map(_literal, shape.choices))
        kind = _ALIKE.get(shape.names, shape.names)
        return _alias(kind) if kind in (*_OFFERED, *_CLOSED) else shape.kind


def _alias(kind: str) -> str:
    return f"mozu.{kind.title()}Name"


def _event_name(event: str) -> str:
    return f"mozu.events.{event}"


def _parameter(shape: Shape) -> str:
    return shape.title.lower() if shape.kind == "record" else "value"


def _field(key: str) -> str:
    return f"[{key}]" if key.isdigit() else key


def _help_of(key: Key) -> str:
    shapes = (key.shape, *key.shape.alternatives)
    help_ = next((each.help for each in shapes if each.help and each.kind != "record"), "")
    default = (
        f"By default {_literal(key.default)}."
        if key.default and isinstance(key.default, str | float | int)
        else ""
    )
    return "".join(f" {each}" for each in (help_, default) if each)


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
