"""What an expression can be, followed through the variables that are only ever given one value."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from mozu.script.lint.outline import (
    Closure,
    Constant,
    Index,
    Invocation,
    Local,
    Operation,
    Outline,
    Table,
    Term,
    Varargs,
)

_MOST_STEPS, _MOST_VALUES, _LONGEST_JOINED = 40, 200, 500
_ONLY_READ = ("ipairs", "next", "pairs", "print", "rawget", "tostring", "type")  # what they are handed

Path = tuple[str, ...]


@dataclass(eq=False)
class Given(Term):
    """What the script does not set itself, by its path: `("game", "spawn")`, or `()` for the globals."""

    path: Path


class Values:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._known: dict[Term, list[Term]] = {}
        self._stored: dict[object, list[Index]] = defaultdict(list)  # by key; None for one that is computed
        self._sorted: dict[str | Table, dict[object, list[Term]]] = {}
        self._callers: dict[Closure, list[Invocation]] = defaultdict(list)
        for target in outline.stores:
            self._stored[target.key.value if isinstance(target.key, Constant) else None].append(target)
        self._compared = {self._variable(each) for each in outline.compared}
        for invocation in outline.invocations:
            if isinstance(called := self.only(invocation.function), Closure):
                self._callers[called].append(invocation)
        self._known.clear()  # parameters can be followed now

    def of(self, term: Term, steps: int = 0) -> list[Term]:
        """Each thing that it may be, but for a nil or false that it falls back from."""
        if term not in self._known:
            self._known[term] = [Term(term.line)]  # for one that is defined by itself
            if steps < _MOST_STEPS and len(found := self._followed(term, steps + 1)) <= _MOST_VALUES:
                self._known[term] = found
        return self._known[term]

    def only(self, term: Term, steps: int = 0) -> Term:
        found = self.of(term, steps)
        return found[0] if len(found) == 1 else Term(term.line)

    def path(self, term: Term, steps: int = 0) -> Path | None:
        found = self.only(term, steps)
        return found.path if isinstance(found, Given) else None

    def word(self, term: Term, steps: int = 0) -> str | None:
        found = self.only(term, steps)
        return found.value if isinstance(found, Constant) and isinstance(found.value, str) else None

    def is_stored(self, key: str) -> bool:
        """In any table at all."""
        return key in self._stored

    def is_called(self, closure: Closure | None) -> bool:
        """By the script itself, and not only as a handler."""
        return closure in self._callers

    def open_tables(self) -> set[Path | None]:
        """Those of the sandbox's that may gain keys which the script does not spell out."""
        handed = [
            argument
            for each in self._outline.invocations
            if self.path(each.function) not in [(name,) for name in _ONLY_READ]
            for argument in each.arguments[each.is_method :]
        ]
        return {
            self.path(each) for each in (*handed, *(target.table for target in self._stored.get(None, ())))
        }

    def _followed(self, term: Term, steps: int) -> list[Term]:
        match term:
            case Local() if term is self._outline.environment and not term.values:
                return [Given(term.line, ())]
            case Local():
                return self._assigned(term, steps)
            case Index():
                return self._looked_up(term, steps)
            case Operation(operator="and"):
                return self._truthy([term.right], steps)
            case Operation(operator="or"):
                return self._truthy([term.left, term.right], steps)
            case Operation(operator=".."):
                left, right = self.word(term.left, steps), self.word(term.right, steps)
                if left is not None and right is not None and len(left + right) <= _LONGEST_JOINED:
                    return [Constant(term.line, left + right)]
        return [term]

    def _truthy(self, terms: list[Term], steps: int) -> list[Term]:
        found = [each for term in terms for each in self.of(term, steps) if not _is_falsy(each)]
        return list(dict.fromkeys(found)) or [Term(terms[0].line)]

    def _assigned(self, local: Local, steps: int) -> list[Term]:
        if not (closure := local.parameter_of):
            return self._one_of(local, local.values, steps)
        # With a branch in the function, which of its arguments gets where cannot be told.
        place, callers = closure.parameters.index(local), self._callers.get(closure, [])
        if closure.has_branches or local.values or not callers:
            return [local]
        given = [each.arguments[place] for each in callers if place < len(each.arguments)]
        return [*self._truthy(given, steps), local] if given else [local]

    def _one_of(self, variable: Term, values: list[Term], steps: int) -> list[Term]:
        """One that is compared with something may hold a stand-in, such as "none"."""
        values = list(islice((each for each in values if not _is_falsy(each)), 2))
        found = self._truthy(values, steps) if len(values) == 1 else [Term(variable.line)]
        is_compared = self._variable(variable) in self._compared
        return [Term(each.line) if is_compared and isinstance(each, Constant) else each for each in found]

    def _looked_up(self, index: Index, steps: int) -> list[Term]:
        table, key = self.only(index.table, steps), self.word(index.key, steps)
        if key is None:
            return [index]
        if isinstance(table, Given):
            if not (own := self._stores_of(key, steps).get(table.path)):
                return [Given(index.line, () if (*table.path, key) == ("_G",) else (*table.path, key))]
            if not table.path and key != "game":
                return self._one_of(index, own, steps)
        elif isinstance(table, Table) and key not in self._stored:
            return self._one_of(index, self._fields_of(table, steps).get(key, []), steps)
        return [index]

    def _stores_of(self, key: str, steps: int) -> dict[object, list[Term]]:
        """The values that are stored under it, by the paths of their tables."""
        if key not in self._sorted:
            stores = self._stored.get(key, ())
            self._sorted[key] = _gathered(
                (self.path(each.table, steps), self._outline.stores[each]) for each in stores
            )
        return self._sorted[key]

    def _fields_of(self, table: Table, steps: int) -> dict[object, list[Term]]:
        if table not in self._sorted:
            self._sorted[table] = _gathered((self.word(key, steps), value) for key, value in table.fields)
        return self._sorted[table]

    @staticmethod
    def _variable(term: Term) -> object:
        """The same for each mention of a local, a global or a field."""
        return term.key.value if isinstance(term, Index) and isinstance(term.key, Constant) else term


def is_open_ended(terms: list[Term]) -> bool:
    """Whether the last of these arguments or items may stand for any number of values."""
    return bool(terms) and isinstance(terms[-1], Invocation | Varargs)


def _gathered(pairs: Iterable[tuple[object, Term]]) -> dict[object, list[Term]]:
    """A nil or false is kept only if it is the first."""
    groups: dict[object, list[Term]] = defaultdict(list)
    for key, value in pairs:
        if not _is_falsy(value) or key not in groups:
            groups[key].append(value)
    return groups


def _is_falsy(term: Term) -> bool:
    return isinstance(term, Constant) and (term.value is None or term.value is False)
