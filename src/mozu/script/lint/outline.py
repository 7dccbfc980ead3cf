"""What a script mentions, calls, tests and assigns, noted as the compiler's parser goes over it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache

from mozu.script.compiler.chunks import compiled, literal
from mozu.script.compiler.codegen import Function, Value
from mozu.script.compiler.expressions import ENVIRONMENT
from mozu.script.compiler.lexer import Token, tokens_of
from mozu.script.compiler.statements import Parser


@dataclass(eq=False)
class Term:
    """An expression. Of a plain Term nothing is known."""

    line: int


@dataclass(eq=False)
class Constant(Term):
    value: str | float | bool | None


@dataclass(eq=False)
class Local(Term):
    """One object stands for the variable wherever it is mentioned."""

    name: str
    values: list[Term] = field(default_factory=list)  # all that are assigned to it
    parameter_of: Closure | None = None


@dataclass(eq=False)
class Index(Term):
    """A global is an index of `_ENV`."""

    table: Term
    key: Term


@dataclass(eq=False)
class Varargs(Term):
    pass


@dataclass(eq=False)
class Invocation(Term):
    function: Term
    arguments: list[Term]
    is_method: bool


@dataclass(eq=False)
class Table(Term):
    items: list[Term] = field(default_factory=list)
    fields: list[tuple[Term, Term]] = field(default_factory=list)


@dataclass(eq=False)
class Closure(Term):
    parameters: list[Local] = field(default_factory=list)
    has_branches: bool = False  # in it, or in a function inside it


@dataclass(eq=False)
class Operation(Term):
    operator: str
    left: Term
    right: Term


@dataclass
class Outline:
    environment: Local = field(default_factory=lambda: Local(0, "_ENV"))
    locals: list[Local] = field(default_factory=list)
    constants: list[Constant] = field(default_factory=list)
    indexes: list[Index] = field(default_factory=list)
    invocations: list[Invocation] = field(default_factory=list)
    operations: list[Operation] = field(default_factory=list)
    stores: dict[Index, Term] = field(default_factory=dict)
    keys: set[Term] = field(default_factory=set)  # in table constructors
    tested: set[Term] = field(default_factory=set)  # for being nil or false
    compared: set[Term] = field(default_factory=set)


@lru_cache(maxsize=128)
def outline_of(text: str) -> Outline:
    """Raises CommandError if it does not parse."""
    data = text.encode(errors="replace")
    compiled(data, b"script")
    reader = _Reader(tokens_of(data.decode("latin-1")))
    try:
        reader.chunk()
    except RecursionError:  # noting takes more of the stack than compiling does
        return Outline()
    return reader.outline


class _Reader(Parser):
    """Keeps a term beside each of the parser's values. The code that it writes is thrown away."""

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens, set(), {})
        self.outline = Outline()
        self._terms: dict[int, tuple[Value, Term]] = {}  # by id; holding the value keeps its id its own
        self._locals = {ENVIRONMENT: self.outline.environment}  # by the token that declares each
        self._tables: list[Table] = []
        self._latest = Term(0)  # the last whole expression

    def term(self, value: Value) -> Term:
        return self._terms[id(value)][1] if id(value) in self._terms else Term(value.line)

    def noted(self, value: Value, term: Term) -> Value:
        self._terms[id(value)] = value, term
        return value

    def expression(self, limit: int = 0) -> Value:
        value = super().expression(limit)
        self._latest = self.term(value)
        return value

    def constant(self, code: str) -> Value:
        self.outline.constants.append(term := Constant(self.line, literal(code)))
        return self.noted(super().constant(code), term)

    def variable(self, name: str) -> Value:
        value, declared = super().variable(name), self._find(self.function, name)[1]
        return self.noted(value, self._locals[declared.token]) if declared else value

    def indexed(self, table: Value, key: Value) -> Value:
        self.outline.indexes.append(term := Index(self.line, self.term(table), self.term(key)))
        return self.noted(super().indexed(table, key), term)

    def function_body(self, is_method: bool = False) -> Value:
        outer = self._noting
        return self.noted(super().function_body(is_method), outer.last_inner)

    @property
    def _noting(self) -> _NotingFunction:
        assert isinstance(self.function, _NotingFunction)
        return self.function

    def _inner_function(self, line: int) -> Function:
        return _NotingFunction(self, line)

    def _declare(self, names: list[tuple[str, int]], first_slot: int) -> None:
        function = self._noting
        for slot, (name, token) in enumerate(names, first_slot):
            local = self._locals[token] = Local(self.line, name)
            self.outline.locals.append(local)
            if slot <= function.parameters:
                local.parameter_of = function.closure
                function.closure.parameters.append(local)
            else:
                local.values.append(function.held.get(function.slot(slot), Term(self.line)))
        super()._declare(names, first_slot)

    def _pinned(self, target: Value) -> Value:
        return target  # a copy would be a second mention

    def _store_all(self, targets: list[Value]) -> None:
        function = self._noting
        for slot, target in enumerate(targets, function.top - len(targets) + 1):
            function.assigned(self.term(target), function.held.get(function.slot(slot), Term(self.line)))
        function.top -= len(targets)

    def _simple(self) -> Value:
        is_varargs, value = self.token.text == "...", super()._simple()
        return self.noted(value, Varargs(value.line)) if is_varargs else value

    def _unary(self) -> Value:
        is_negation, value = self.token.text == "not", super()._unary()
        if is_negation:
            self.outline.tested.add(self._latest)
        return value

    def _binary(self, left: Value, operator: str, limit: int) -> Value:
        value = super()._binary(left, operator, limit)
        self.outline.operations.append(term := Operation(value.line, operator, self.term(left), self._latest))
        if operator in ("and", "or"):
            self.outline.tested.add(term.left)
        if operator == "and":
            self._noting.branch()
        if operator in ("==", "~="):
            self.outline.compared |= {term.left, term.right}
        if value.kind == "slot":
            self._noting.held[value.code] = term
        return self.noted(value, term)

    def _call(self, base: int, called: Value, values: list[Value]) -> Value:
        is_method, value = bool(values), super()._call(base, called, values)
        term = Invocation(value.line, self.term(called), list(map(self.term, values)), is_method)
        self.outline.invocations.append(term)
        return self.noted(value, term)

    def _table(self) -> Value:
        self._tables.append(Table(self.token.line))
        return self.noted(super()._table(), self._tables.pop())

    def _table_field(self) -> tuple[Value | None, Value]:
        key, value = super()._table_field()
        if key:
            self.outline.keys.add(self.term(key))
            self._tables[-1].fields.append((self.term(key), self.term(value)))
        else:
            self._tables[-1].items.append(self.term(value))
        return key, value


class _NotingFunction(Function):
    """Carries the terms along as values move into slots and variables."""

    def __init__(self, reader: _Reader, line: int) -> None:
        super().__init__(reader.function, line)
        self._reader = reader
        self.closure = self.last_inner = Closure(line)
        self.held: dict[str, Term] = {}  # what was last put in each slot
        if isinstance(self.parent, _NotingFunction):
            self.parent.last_inner = self.closure

    def push(self, value: Value) -> Value:
        pushed = super().push(value)
        self.held[pushed.code] = self._reader.term(value)
        return self._reader.noted(pushed, self.held[pushed.code])

    def push_many(self, value: Value, count: int) -> None:
        super().push_many(value, count)
        for place in range(count):
            rest = Term(value.line) if value.is_multiple else Constant(value.line, None)
            self.held[self.slot(value.base + 1 + place)] = rest if place else self._reader.term(value)

    def last_argument(self, value: Value) -> Value:
        return self._reader.noted(super().last_argument(value), self._reader.term(value))

    def store(self, target: Value, value: Value, live: int) -> None:
        self.assigned(self._reader.term(target), self._reader.term(value))
        super().store(target, value, live)

    def jump_unless(self, condition: Value, label: str) -> None:
        self._reader.outline.tested.add(self._reader.term(condition))
        self.branch()
        super().jump_unless(condition, label)

    def assigned(self, target: Term, value: Term) -> None:
        if isinstance(target, Local):
            target.values.append(value)
        elif isinstance(target, Index):
            self._reader.outline.stores[target] = value

    def branch(self) -> None:
        self.closure.has_branches = True
        if isinstance(self.parent, _NotingFunction):
            self.parent.branch()
