"""Expressions, compiled in one pass by precedence climbing."""

from abc import ABC, abstractmethod

from mozu.script.compiler.codegen import Function, Value, Variable
from mozu.script.compiler.lexer import Token

ENVIRONMENT = -1  # stands for the token that declares `_ENV`
_UNARY = 12
_PRIORITIES = {  # on the left, and on the right
    "or": (1, 1),
    "and": (2, 2),
    **dict.fromkeys(("<", ">", "<=", ">=", "==", "~="), (3, 3)),
    "|": (4, 4),
    "~": (5, 5),
    "&": (6, 6),
    **dict.fromkeys(("<<", ">>"), (7, 7)),
    "..": (9, 8),
    **dict.fromkeys(("+", "-"), (10, 10)),
    **dict.fromkeys(("*", "/", "//", "%"), (11, 11)),
    "^": (14, 13),
}
_AS_BOOLEAN = {**dict.fromkeys(("<", ">", "<=", ">=", "=="), "not not REWIND()"), "~=": "not REWIND()"}


class ExpressionParser(ABC):
    def __init__(self, tokens: list[Token], captured: set[int]) -> None:
        """`captured` has the tokens that declare captured variables, and gains those that are found."""
        self.tokens, self.at, self.captured = tokens, 0, captured
        self.function = Function(None, 0, variables=[Variable("_ENV", ENVIRONMENT, 1, True)])

    @abstractmethod
    def function_body(self, is_method: bool = False) -> Value: ...

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    @property
    def line(self) -> int:
        """Of the last token taken."""
        return self.tokens[self.at - 1].line

    def take(self) -> str:
        self.at += 1
        return self.tokens[self.at - 1].text

    def accept(self, symbol: str) -> bool:
        is_there = self.tokens[self.at].text == symbol
        self.at += is_there
        return is_there

    def constant(self, code: str) -> Value:
        return Value("constant", code, self.function.top, self.line)

    def expression(self, limit: int = 0) -> Value:
        left = self._unary() if self.token.text in ("not", "-", "~", "#") else self._simple()
        while (priority := _PRIORITIES.get(self.token.text)) and priority[0] > limit:
            left = self._binary(left, self.take(), priority[1])
        return left

    def _binary(self, left: Value, operator: str, limit: int) -> Value:
        function, line = self.function, self.line
        if operator in ("and", "or"):
            slot, end = function.push(left).code, function.label()
            function.write(f"if {'not ' * (operator == 'and')}{slot} then goto {end} end", line)
            function.top = left.base
            either = function.push(self.expression(limit))
            either.name = ""
            function.place(end)
            return either
        left = function.argument(left) if operator == ".." else function.operand(left)
        right = function.operand(self.expression(limit))
        code, resumed = f"{left.code} {operator} {right.code}", _AS_BOOLEAN.get(operator, "REWIND()")
        if operator == "^":  # Lua's own, which asks the C library, is left the metamethods and errors
            code = f"(POWER({left.code}, {right.code}) or {code})"
        return Value("operation", code, left.base, line, "", (left, right), resumed)

    def arguments(self) -> list[Value]:
        """A list of expressions. All but the last are ready for use."""
        values = [self.expression()]
        while self.accept(","):
            values[-1] = self.function.argument(values[-1])
            values.append(self.expression())
        return values

    def suffixed(self) -> Value:
        function = self.function
        if self.accept("("):
            value = self.expression()
            value = function.push(value) if value.is_multiple else value
            self.take()
        else:
            value = self.variable(self.take())
        while True:
            if self.accept("."):
                value = self.field(value, self.take())
            elif self.accept("["):
                table = function.operand(value)
                value = self.indexed(table, function.operand(self.expression()))
                self.take()
            elif self.accept(":"):
                owner, name = function.argument(value), self.take()
                method = self.field(owner, name, "method")
                method.base = function.top
                value = self._call(owner.base, function.push(method), [owner])
            elif self.token.kind == "string" or self.token.text in ("(", "{"):
                value = self._call(value.base, function.argument(value), [])
            else:
                return value

    def variable(self, name: str) -> Value:
        function = self.function
        holder, variable = self._find(function, name)
        if variable is None:
            return self.field(self.variable("_ENV"), name, "global")
        if variable not in function.variables:
            return Value("read", f"{holder}.{name}", function.top, self.line, f"upvalue '{name}'")
        if variable.is_captured:
            return Value("cell", f"{holder}.{name}", function.top, self.line, f"local '{name}'")
        return Value("slot", holder, function.top, self.line, f"local '{name}'")

    def field(self, table: Value, name: str, role: str = "field") -> Value:
        table = table if table.name.startswith("upvalue") else self.function.operand(table)
        value = self.indexed(table, self.constant(f'"{name}"'))
        value.name = f"{role} '{name}'"
        return value

    def indexed(self, table: Value, key: Value) -> Value:
        code = f"{_prefix(table)}[{key.code}]"
        return Value("operation", code, table.base, self.line, "field '?'", (table, key))

    def _find(self, function: Function, name: str) -> tuple[str, Variable | None]:
        """The slot or upvalue that holds it, or its cell. No variable if it is global."""
        for variable in reversed(function.variables):
            if variable.name == name:
                return (function.slot(variable.slot), variable) if variable.slot else ("", None)
        holder, outer = self._find(function.parent, name) if function.parent else ("", None)
        if outer is None:
            return "", None
        self.captured.add(outer.token)
        function.captures.setdefault(outer.token, holder)
        return f"u{list(function.captures).index(outer.token) + 1}", outer

    def _unary(self) -> Value:
        operator, line = self.take(), self.line
        value = self.function.operand(self.expression(_UNARY))
        if operator == "-" and value.kind == "constant" and value.code[0].isdigit():
            return self.constant(f"(-{value.code})")
        code = f"(LENGTH({value.code}) or #{value.code})" if operator == "#" else f"{operator} {value.code}"
        return Value("read" if operator == "not" else "operation", code, value.base, line, "", (value,))

    def _simple(self) -> Value:
        function = self.function
        if self.token.kind in ("number", "string", "constant"):
            return self.constant(self.take())
        if self.accept("..."):
            return function.unpacked(function.varargs, function.top, self.line)
        if self.accept("function"):
            return self.function_body()
        return self._table() if self.token.text == "{" else self.suffixed()

    def _call(self, base: int, called: Value, values: list[Value]) -> Value:
        line = self.token.line
        if not self.accept("("):
            values.append(self.function.argument(self._simple()))
        elif not self.accept(")"):
            *first, last = self.arguments()
            values += [*first, self.function.last_argument(last)]
            self.take()
        code = f"{_prefix(called)}({', '.join(each.code for each in values)})"
        return Value("call", code, base, line, "", (called,))

    def _table(self) -> Value:
        """It stays one constructor, so that Lua lays the table out as it would have."""
        base, fields = self.function.top, []
        self.take()
        while not self.accept("}"):
            key, value = self._table_field()
            fields.append(f"[{key.code}] = {value.code}" if key else value.code)
        return Value("read", f"NEW{{{', '.join(fields)}}}", base, self.line)

    def _table_field(self) -> tuple[Value | None, Value]:
        function, key = self.function, None
        if self.accept("["):
            key = function.argument(self.expression())
            self.at += 2
        elif self.token.kind == "name" and self.tokens[self.at + 1].text == "=":
            key = self.constant(f'"{self.take()}"')
            self.take()
        value = self.expression()
        self.at += self.token.text in (",", ";")
        is_open = not key and self.token.text == "}"
        return key, (function.last_argument if is_open else function.argument)(value)


def _prefix(value: Value) -> str:
    return f"({value.code})" if value.kind == "constant" else value.code
