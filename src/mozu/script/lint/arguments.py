"""Holds each call of the game to its declaration."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import msgspec

from mozu.core.errors import did_you_mean, nearest_or_all
from mozu.script.api import FUNCTIONS
from mozu.script.api.call import Call, Declaration, in_lua_words, is_skippable, name_of
from mozu.script.api.events import EVENTS
from mozu.script.api.names import Name, PanelId, Signal, Weapon
from mozu.script.api.shapes import TABLES, Shape, shape_of
from mozu.script.api.spawn_keys import key_fault
from mozu.script.api.vocabulary import Vocabulary, shape_of_event
from mozu.script.lint.outline import Closure, Constant, Invocation, Local, Table, Term
from mozu.script.lint.remarks import Remark
from mozu.script.lint.values import Given, Values, is_open_ended
from mozu.sim.ai.spawning import UNARMED
from mozu.sim.command import Verb

_KINDS_OF_KEYS = {  # of an entity
    "name": "new name", "targetname": "new name", "key": "new name", "parent": "name", "material": "material",
    "class": "class", "model": "file", "shape": "shape", "sound": "sound", "weapon": "weapon",
}  # fmt: skip
_FILTERS = {**dict.fromkeys(("name", "target", "who", "by"), Name), "order": Verb, "weapon": Weapon}
_FITS = {str: ("string",), bool: ("boolean",), int: ("integer", "number"), float: ("number", "integer")}
_CALLED = {"integer": "whole number", **dict.fromkeys(TABLES, "table")}


@dataclass(frozen=True)
class _Slot:
    """Where a value is given."""

    function: Declaration
    name: str
    is_direct: bool = True  # it is written there, so nothing has changed it since
    is_argument: bool = True

    def wrong(self, term: Term, cause: str, is_error: bool = True) -> Remark:
        return Remark(term.line, f"game.{self.function.name}: {self.name} {cause}", is_error)

    def inner(self, name: str) -> "_Slot":
        return replace(self, name=name, is_argument=False)


class Arguments:
    """Gathers, besides, what the other checks need to know."""

    def __init__(self, values: Values, vocabulary: Vocabulary) -> None:
        self._values, self._vocabulary = values, vocabulary
        self._seen: set[tuple[Term, object]] = set()
        self.words: dict[str, list[Term]] = defaultdict(list)  # by kind of name; a Constant if it is known
        self.parameters: dict[Local, list[Shape]] = defaultdict(list)  # of handlers

    def declaration(self, invocation: Invocation) -> Declaration | None:
        path = self._values.path(invocation.function) or ()
        return FUNCTIONS.get(path[1]) if len(path) == 2 and path[0] == "game" else None

    def remarks(self, invocation: Invocation) -> Iterator[Remark]:
        if not (function := self.declaration(invocation)):
            return
        if invocation.is_method:
            yield Remark(invocation.line, f"write it with a dot, as {function.usage}", True)
            return
        given = invocation.arguments
        if function.short_form and self._is_short(given):
            function = function.short_form
        parameters = function.parameters
        if len(given) < len([each for each in parameters if each.default is each.empty]):
            parameters = [each for each in parameters if not is_skippable(each)]
        yield from self._miscounted(invocation, function, parameters)
        terms = {name_of(parameter): term for parameter, term in zip(parameters, given, strict=False)}
        shapes = {name_of(each): shape_of(each.annotation) for each in parameters}
        if function.name == "on" and given:
            yield from self._fit_to_event(self._values.word(given[0]), terms, shapes)
        for name, term in terms.items():
            yield from self._value(term, shapes[name], _Slot(function, name))
            if any(each.names == "spawn keys" for each in shapes[name].alternatives):
                yield from self._spawn_keys(given[0], term)
        yield from self._unused_values(terms)
        if function.name == "spawn" and is_open_ended(given) and "keys" not in terms and len(given) != 4:
            self.words["new name"].append(given[-1])

    def _is_short(self, given: list[Term]) -> bool:
        """Whether a place stands for x, y and z."""
        if len(given) not in (2, 3) or is_open_ended(given):
            return False
        found = self._values.only(given[1])
        return not isinstance(found, Constant) or isinstance(found.value, str)

    def _miscounted(
        self, invocation: Invocation, function: Declaration, parameters: list[inspect.Parameter]
    ) -> Iterator[Remark]:
        given, usage = invocation.arguments, f"; write it as {function.usage}"
        if is_open_ended(given):
            given, parameters = given[:-1], parameters[: len(given) - 1]
        if extra := [each for each in given[len(parameters) :] if not _is_nil(each)]:
            is_sure = isinstance(function, Call) and isinstance(extra[0], Constant | Table | Closure)
            yield Remark(invocation.line, f"there are too many arguments{usage}", is_sure)
        for place, parameter in enumerate(parameters):
            is_needed = parameter.default is parameter.empty and not is_skippable(parameter)
            if is_needed and (place >= len(given) or _is_nil(given[place])):
                yield Remark(invocation.line, f"{name_of(parameter)} is missing{usage}", True)
                return

    def _fit_to_event(
        self, event: str | None, terms: dict[str, Term], shapes: dict[str, Shape]
    ) -> Iterator[Remark]:
        """What the name in `game.on` names, and what the handler is given, follow from the event."""
        if event == "start" and "name" in terms and not _is_nil(terms["name"]):
            yield Remark(terms["name"].line, "the event 'start' has no name, so this handler never runs")
        shapes["name"] = shape_of(
            {"fired": Signal, "timeout": PanelId}.get(event or "")
            or _FILTERS.get(EVENTS.get(event or "", ""), str)
        )
        if event in ("fired", None) and "name" not in terms:
            self.words["signal"].append(Term(0))  # it may hear any
        if event and (event in EVENTS or event == "start"):
            shapes["handler"] = replace(shapes["handler"], parts=(shape_of_event(event), shape_of(None)))

    def _value(self, term: Term, shape: Shape, slot: _Slot) -> Iterator[Remark]:
        if shape.alternative("any"):
            texts = [
                each
                for each in self._values.of(term)
                if isinstance(each, Constant) and self._values.word(each)
            ]
            yield from (
                remark for each in texts if shape.names for remark in self._word(each, shape.names, False)
            )
            return
        for found in self._values.of(term):
            here = replace(slot, is_direct=slot.is_direct and found is term)
            is_function = isinstance(found, Closure) or (
                isinstance(found, Given) and found.path[:1] == ("game",) and found.path[-1] in FUNCTIONS
            )
            if isinstance(found, Constant):
                yield from self._constant(found, shape, here)
            elif isinstance(found, Table):
                yield from self._table(found, shape, here) if self._is_new(found, shape) else ()
            elif not is_function:
                self.words[(shape.alternative("string") or shape).names].append(found)
            elif not (wanted := shape.alternative("function")):
                yield _mismatch(term, shape, "a function", slot)
            elif isinstance(found, Closure):
                for parameter, handed in zip(found.parameters, wanted.parts[:-1], strict=False):
                    self.parameters[parameter].append(handed)

    def _is_new(self, table: Term, use: object) -> bool:
        """One that a variable takes to many calls is gone through once."""
        count = len(self._seen)
        self._seen.add((table, use))
        return len(self._seen) > count

    def _constant(self, constant: Constant, shape: Shape, slot: _Slot) -> Iterator[Remark]:
        value = constant.value
        if value is None or (value is False and not isinstance(slot.function, Call)):
            return
        if slot.is_argument and shape.kind == "string" and not isinstance(value, str):
            return  # it is written out
        if not (fitting := [each for each in shape.alternatives if each.kind in _FITS[type(value)]]):
            yield _mismatch(constant, shape, f"a {_FITS[type(value)][type(value) is int]}", slot)
            return
        wanted = next((each for each in fitting if not each.choices or value in each.choices), fitting[0])
        if wanted.choices and value not in wanted.choices:
            hint = nearest_or_all(str(value), [str(each) for each in wanted.choices])
            yield slot.wrong(constant, f"cannot be '{value}'{hint}", slot.function.name != "on")
            return
        try:
            msgspec.convert(value, wanted.annotation)
        except msgspec.ValidationError as error:
            yield slot.wrong(constant, in_lua_words(str(error))[1])
        if isinstance(value, str):
            yield from self._word(constant, wanted.names, wanted.names != "text")

    def _word(self, constant: Constant, kind: str, is_error: bool) -> Iterator[Remark]:
        self.words[kind].append(constant)
        if cause := self._vocabulary.fault(kind, str(constant.value)):
            yield Remark(constant.line, cause, is_error)

    def _table(self, table: Table, shape: Shape, slot: _Slot) -> Iterator[Remark]:
        kinds = ("list", "tuple") if table.items and not table.fields else ("record", "map")
        if not (wanted := shape.alternative(*kinds) or shape.alternative(*TABLES)):
            yield _mismatch(table, shape, "a table", slot)
        elif wanted.kind == "record":
            yield from self._record(table, wanted, slot)
        elif wanted.kind == "map":
            for key, value in self._entries(table, slot):
                yield from self._value(value, wanted.parts[1], slot.inner(key))
        else:
            yield from self._sequence(table, wanted, slot)

    def _sequence(self, table: Table, shape: Shape, slot: _Slot) -> Iterator[Remark]:
        if named := next(filter(None, (self._values.word(key) for key, _ in table.fields)), None):
            yield slot.wrong(
                table, f"is a list, so it cannot have the key '{named}'", isinstance(slot.function, Call)
            )
        is_counted = slot.is_direct and not table.fields and not is_open_ended(table.items)
        if shape.kind == "tuple" and is_counted and len(table.items) != len(shape.parts):
            yield slot.wrong(table, f"needs {len(shape.parts)} values, not {len(table.items)}")
        parts = shape.parts if shape.kind == "tuple" else shape.parts * len(table.items)
        for item, part in zip(table.items, parts, strict=False):
            yield from self._value(item, part, slot.inner(f"each of {slot.name.removeprefix('each of ')}"))

    def _record(self, table: Table, shape: Shape, slot: _Slot) -> Iterator[Remark]:
        entries = self._entries(table, slot)
        strangers = [(key, value) for key, value in entries if key not in shape.keys]
        for key, value in strangers:
            cause = f"has no key '{key}'{nearest_or_all(key, shape.key_names())}"
            yield slot.wrong(value, cause, isinstance(slot.function, Call))
        for key, value in entries:
            if key in shape.keys:
                yield from self._value(
                    value, shape.keys[key].shape, slot.inner(f"item {key}" if key.isdigit() else key)
                )
        yield from self._unused_values(dict(entries))
        is_whole = len(entries) == len(table.items) + len(table.fields) and not is_open_ended(table.items)
        if slot.is_direct and is_whole and not strangers:
            for key in shape.keys.keys() - dict(entries).keys():
                if shape.keys[key].is_required:
                    yield slot.wrong(table, f"lacks {f'item {key}' if key.isdigit() else repr(key)}")

    def _unused_values(self, given: dict[str, Term]) -> Iterator[Remark]:
        """A value that is nearly the name of a blank in the text, which would stay empty."""
        text, values = (
            self._values.word(given.get("text") or Term(0)),
            self._values.only(given.get("values") or Term(0)),
        )
        if text and isinstance(values, Table):
            entries = dict(self._entries(values))
            blanks = set(re.findall(r"{(\w+)", self._vocabulary.texts.get(text, text)))
            for key in entries.keys() - blanks:
                if hint := did_you_mean(key, blanks - entries.keys()):
                    yield Remark(entries[key].line, f"this text has no blank '{key}'{hint}")

    def _entries(self, table: Table, slot: _Slot | None = None) -> list[tuple[str, Term]]:
        """Those whose keys are known and whose values are not nil. One that may be replaced is unknown."""
        entries = [(str(place), item) for place, item in enumerate(table.items, 1)]
        for key, value in table.fields:
            if isinstance(found := self._values.only(key), Constant):
                is_kept = (slot and slot.is_direct) or not self._values.is_stored(str(found.value))
                entries.append((str(found.value), value if is_kept else Term(value.line)))
        return [(key, value) for key, value in entries if not _is_nil(value)]

    def _spawn_keys(self, classname: Term, keys: Term) -> Iterator[Remark]:
        known = self._vocabulary.classes
        names = [self._values.word(each) or "" for each in self._values.of(classname)]
        for table in self._values.of(keys):
            if not self._is_new(table, tuple(names)):
                continue
            is_plain = isinstance(table, Table) and all(self._values.word(key) for key, _ in table.fields)
            if not _is_nil(table) and not (is_plain and table is keys):
                self.words["new name"].append(Term(table.line))
            for key, value in self._entries(table) if isinstance(table, Table) else ():
                if all(each in known for each in names):
                    causes = [key_fault(each, known[each], key) for each in names]
                elif not any(not key_fault("", each, key) for each in known.values()):
                    every = {name for each in known.values() for name in each.keys} | {"name", "heading"}
                    causes = [f"no class has the key '{key}'{did_you_mean(key, every)}"]
                else:
                    causes = [""]
                yield from [Remark(value.line, causes[0])] if all(causes) else self._spawn_value(key, value)

    def _spawn_value(self, key: str, value: Term) -> Iterator[Remark]:
        kind = _KINDS_OF_KEYS.get(key, "")
        for found in self._values.of(value) if kind else ():
            if not isinstance(found, Constant):
                self.words[kind].append(found)
            elif isinstance(found.value, str) and found.value.lower() not in ("", UNARMED):
                word = (
                    found
                    if kind in ("new name", "name", "file", "sound")
                    else replace(found, value=found.value.lower())
                )
                yield from self._word(word, kind, kind in ("weapon", "file"))


def _is_nil(term: Term) -> bool:
    return isinstance(term, Constant) and term.value is None


def _mismatch(term: Term, shape: Shape, found: str, slot: _Slot) -> Remark:
    kinds = dict.fromkeys(
        _CALLED.get(each.kind, each.kind) for each in shape.alternatives if each.kind != "nil"
    )
    return slot.wrong(
        term, f"must be a {' or a '.join(kinds)}, not {found}; write it as {slot.function.usage}"
    )
