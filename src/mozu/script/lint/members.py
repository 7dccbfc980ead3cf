"""Reads of what is never there: a global, a function of `game` or of a library, a field of an event."""

from collections.abc import Collection, Iterator

from mozu.core.errors import did_you_mean, nearest_or_all
from mozu.script.api import FUNCTIONS
from mozu.script.api.shapes import Shape, shape_of
from mozu.script.api.slips import no_such_function
from mozu.script.lint.arguments import Arguments
from mozu.script.lint.outline import Index, Invocation, Local, Outline, Term
from mozu.script.lint.remarks import Remark
from mozu.script.lint.values import Path, Values

# What lua/prelude/library.lua provides.
LIBRARIES = {
    "coroutine": "create isyieldable resume status wrap yield",
    "math": "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf "
    "pi rad random randomseed sin sqrt tan tointeger type ult",
    "string": "byte char find format gmatch gsub len lower match rep reverse sub upper",
    "table": "concat insert move pack remove sort unpack",
    "utf8": "char charpattern codepoint codes len offset",
}
BASICS = (
    "_G _VERSION assert error getmetatable ipairs next pairs pcall print rawequal rawget rawlen rawset "
    "select setmetatable tonumber tostring type xpcall"
)
WITHHELD = ("collectgarbage", "debug", "dofile", "io", "load", "loadfile", "os", "package", "require", "warn")
_PROVIDED: dict[Path, Collection[str]] = {
    (): [*BASICS.split(), *LIBRARIES, "game"],
    ("game",): FUNCTIONS,
    **{(name,): members.split() for name, members in LIBRARIES.items()},
}


class Members:
    def __init__(
        self, outline: Outline, values: Values, arguments: Arguments, shared: Collection[object]
    ) -> None:
        """`shared` has the keys that are set by other files with the same globals."""
        self._outline, self._values, self._arguments, self._shared = outline, values, arguments, shared
        self._open = values.open_tables()
        self._used = {  # called or indexed, which nil cannot be
            values.path(each) for each in (
                *(invocation.function for invocation in outline.invocations),
                *(index.table for index in outline.indexes),
            )
        }  # fmt: skip
        asked = [
            each.arguments[0]
            for each in outline.invocations
            if values.path(each.function) == ("type",) and each.arguments
        ]
        self._probed = {values.path(each) for each in (*outline.tested, *outline.compared, *asked)}

    def remarks(self, index: Index) -> Iterator[Remark]:
        key = self._values.word(index.key)
        if key is None or index in self._outline.stores or key in self._shared:
            return
        if (owner := self._values.path(index.table)) in _PROVIDED:
            if key not in _PROVIDED[owner] and self._values.path(index) == (*owner, key):
                yield from self._unprovided(index, owner, key)
        elif key in ("x", "y", "z") and self._is_point(index.table) and not self._values.is_stored(key):
            yield Remark(index.line, f"a point is a list, so its {key} is [{'xyz'.index(key) + 1}]")
        elif (records := self._records(index.table)) and not self._values.is_stored(key):
            known = list(dict.fromkeys(name for each in records for name in each.keys))
            if key not in known:
                yield Remark(index.line, f"this table has no field '{key}'{nearest_or_all(key, known)}")

    def _unprovided(self, index: Index, owner: Path, key: str) -> Iterator[Remark]:
        path = (*owner, key)
        is_unsure = owner in self._open or (owner != () and () in self._open) or path in self._probed
        # Asking whether the game has something is no mistake, unless it is so nearly what the game has.
        is_feature_test = path in self._probed and (owner != () or key in WITHHELD)
        is_near = owner and did_you_mean(key, _PROVIDED[owner], 0.85)
        if (is_feature_test or owner in self._open) and not is_near:
            return
        known = {*_PROVIDED[owner], *self._own_keys(owner)}
        if not owner:
            known |= {each.name for each in self._outline.locals}
        if owner == ("game",):
            cause = no_such_function(key)
        elif owner:
            cause = f"there is no {'.'.join(path)}{did_you_mean(key, known, 0.6)}"
        elif key in WITHHELD:
            cause = f"a script has no '{key}'{'; did you mean game.require?' * (key == 'require')}"
        elif key in known:
            cause = f"the global '{key}' is never set; the local of that name is not in scope here"
        elif key in FUNCTIONS:
            cause = f"the global '{key}' is never set; did you mean 'game.{key}'?"
        else:
            cause = f"the global '{key}' is never set{did_you_mean(key, known, 0.7)}"
        yield Remark(index.line, cause, path in self._used and not is_unsure)

    def _own_keys(self, owner: Path) -> Iterator[str]:
        targets = (each for each in self._outline.stores if self._values.path(each.table) == owner)
        return filter(None, (self._values.word(each.key) for each in targets))

    def _is_point(self, term: Term) -> bool:
        """Such as an event's `pos`."""
        found = self._values.only(term) or term
        if not isinstance(found, Index) or self._values.is_stored(key := self._values.word(found.key) or ""):
            return False
        fields = [each.keys.get(key) for each in self._records(found.table)]
        return bool(fields) and all(each and each.shape.alternative("tuple") for each in fields)

    def _records(self, term: Term) -> list[Shape]:
        """What the game may have given as this table, if it surely comes from the game."""
        found, shapes = self._values.only(term), []
        if isinstance(found, Local) and not found.values and not self._values.is_called(found.parameter_of):
            shapes = self._arguments.parameters.get(found, [])
        elif isinstance(found, Invocation) and (function := self._arguments.declaration(found)):
            shapes = [shape_of(function.result)]
        kinds = [each for shape in shapes for each in shape.alternatives if each.kind != "nil"]
        return kinds if all(each.kind == "record" for each in kinds) else []
