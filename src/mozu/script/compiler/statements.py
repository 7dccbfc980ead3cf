"""Statements. Loops and branches become jumps, so that any step can be jumped to."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mozu.script.compiler.codegen import TAIL_CALL, Function, Prototype, Value, Variable
from mozu.script.compiler.expressions import ExpressionParser
from mozu.script.compiler.lexer import Token

_BLOCK_ENDS = ("end", "else", "elseif", "until", "<eof>")


class _Target(NamedTuple):
    label: str
    closing: int  # how many values are still to be closed there


@dataclass(slots=True)
class _Block:
    top: int
    variables: int
    closing: int
    labels: dict[str, _Target] = field(default_factory=dict)
    jumps: list[tuple[str, int]] = field(default_factory=list)  # a label's name, and the jump's token


class Parser(ExpressionParser):
    def __init__(self, tokens: list[Token], captured: set[int], targets: dict[int, _Target]) -> None:
        super().__init__(tokens, captured)
        self.targets = targets
        self._blocks: list[_Block] = []
        self._prototypes: list[Prototype] = []

    def chunk(self) -> list[Prototype]:
        self.function = self._inner_function(0)
        self.function.varargs = self.function.top = 1
        self.function.slot(1)
        self.variable("_ENV")
        self._block()
        return [*self._prototypes, self.function.finished()]

    def function_body(self, is_method: bool = False) -> Value:
        outer, names = self.function, [("self", self.at)] * is_method
        function = self.function = self._inner_function(self.line)
        self.take()
        while not self.accept(")"):
            if self.accept("..."):
                function.varargs = len(names) + 1
            elif not self.accept(","):
                names.append((self.token.text, self.at))
                self.take()
        function.parameters = function.varargs - 1 if function.varargs else len(names)
        function.top = function.varargs or len(names)
        function.slot(function.top)
        if len(names) == function.varargs > 0:  # `...name` is the table of them, which a script may keep
            function.write(f"NEW({function.slot(function.varargs)})", self.line)
            self._declare(names[:-1], 1)
            function.push(Value("slot", function.slot(function.varargs), function.top, self.line))
            self._declare(names[-1:], function.top)
        else:
            self._declare(names, 1)
        self._block()
        self.take()
        self._prototypes.append(function.finished())
        self.function = outer
        code = f"CLOSURE({', '.join([str(len(self._prototypes)), *function.captures.values()])})"
        return Value("read", code, outer.top, self.line)

    def _inner_function(self, line: int) -> Function:
        return Function(self.function, line)

    # Scopes

    def _enter(self) -> None:
        function = self.function
        self._blocks.append(_Block(function.top, len(function.variables), len(function.closing)))

    def _leave(self) -> None:
        self._end_scope()
        block = self._blocks.pop()
        for name, token in block.jumps:
            if name in block.labels:
                self.targets[token] = block.labels[name]
            else:
                self._blocks[-1].jumps.append((name, token))

    def _end_scope(self) -> None:
        function, block = self.function, self._blocks[-1]
        function.close_down_to(block.closing, self.line)
        del function.variables[block.variables :], function.closing[block.closing :]
        function.top = block.top

    def _block(self) -> None:
        self._enter()
        self._statements()
        self._leave()

    def _declare(self, names: list[tuple[str, int]], first_slot: int) -> None:
        function = self.function
        for slot, (name, token) in enumerate(names, first_slot):
            function.variables.append(Variable(name, token, slot, token in self.captured))
            if token in self.captured:
                function.write("{0} = {{{1} = {0}}}".format(function.slot(slot), name), self.line)

    def _close_later(self, held: str, name: str) -> None:
        self.function.write(f'if {held} then MARK({held}, "{name}") end', self.line)
        self.function.closing.append(held)

    def _names(self) -> tuple[list[tuple[str, int]], str]:
        """Each with its token, and the one that is to be closed, if any."""
        names: list[tuple[str, int]] = []
        closed, shared = "", self._attribute()
        while not names or self.accept(","):
            names.append((self.token.text, self.at))
            self.take()
            closed = names[-1][0] if (self._attribute() or shared) == "close" else closed
        return names, closed

    def _attribute(self) -> str:
        if not self.accept("<"):
            return ""
        self.at += 2
        return self.tokens[self.at - 2].text

    def _values(self, count: int) -> None:
        """A list of expressions, cut or filled to so many slots."""
        function, base = self.function, self.function.top
        value = self.expression()
        while self.accept(","):
            function.push(value)
            value = self.expression()
        function.push_many(value, max(base + count - value.base, 1))
        function.top = base + count

    # Statements

    def _statements(self) -> None:
        while self.token.text not in _BLOCK_ENDS:
            after = self.tokens[self.at + 1]
            is_global = self.token.text == "global" and (
                after.kind == "name" or after.text in ("function", "<", "*")
            )
            if is_global or (self.token.kind == "symbol" and self.token.text != "("):
                _STATEMENTS[self.take()](self)
            else:
                self._assignment_or_call()

    def _assignment_or_call(self) -> None:
        function, base = self.function, self.function.top
        target = self.suffixed()
        if self.accept("="):
            self._assign(target, base)
        elif self.token.text == ",":
            targets = [self._pinned(target)]
            while self.take() == ",":
                targets.append(self._pinned(self.suffixed()))
            self._values(len(targets))
            self._store_all(targets)
        else:
            function.emit("", target)
        function.top = base

    def _assign(self, target: Value, base: int) -> None:
        function, value = self.function, self.expression()
        if self.accept(","):
            value = function.push(value)
            self._values(1)
        function.store(target, value, base)

    def _pinned(self, target: Value) -> Value:
        """With its table and key copied, since the same statement may assign to them."""
        if target.kind != "operation":
            return target
        function = self.function
        table, key = [function.push(replace(each, base=function.top)) for each in target.operands]
        return self.indexed(table, key)

    def _store_all(self, targets: list[Value]) -> None:
        """From the topmost slots, the last first."""
        function = self.function
        for target in reversed(targets):
            live = function.top - 1
            function.store(target, Value("slot", function.slot(function.top), live, self.line), live)
            function.top = live

    def _local(self) -> None:
        function, first = self.function, self.function.top + 1
        if self.accept("function"):
            name, token = self.token.text, self.at
            function.push(self.constant("nil"))
            self._declare([(name, token)], first)
            function.store(self.variable(self.take()), self.function_body(), first)
            return
        names, closed = self._names()
        self._values(len(names)) if self.accept("=") else function.push_many(self.constant("nil"), len(names))
        self._declare(names, first)
        if closed:
            self._close_later(self.variable(closed).code, closed)

    def _global(self) -> None:
        function, base = self.function, self.function.top
        is_function = self.accept("function")
        names = [self.take()] if is_function else [name for name, _ in self._names()[0]]
        has_values = self.accept("=")
        if has_values:
            self._values(len(names))
        function.variables += [Variable(name, 0, 0, False) for name in names]
        if is_function:
            function.push(self.function_body())
        for name in reversed(names) if is_function or has_values else ():
            fault = f""" ~= nil then ERROR("global '{name}' already defined") end"""
            function.emit("if ", self.variable(name), fault)
            self._store_all([self.variable(name)])
        function.top = base

    def _function(self) -> None:
        base, target, is_method = self.function.top, self.variable(self.take()), False
        while self.token.text in (".", ":"):
            is_method = self.take() == ":"
            target = self.field(target, self.take())
        self.function.store(target, self.function_body(is_method), base)
        self.function.top = base

    def _return(self) -> None:
        function, base, line = self.function, self.function.top, self.line
        values = [] if self.token.text in (*_BLOCK_ENDS, ";") else self.arguments()
        if len(values) == 1 and values[0].kind == "call" and not function.closing:
            function.emit("do return ", values[0], " end", TAIL_CALL)
        else:
            values[-1:] = map(function.last_argument, values[-1:])
            function.close_down_to(0, line)
            function.write(f"do return {', '.join(each.code for each in values)} end", line)
        function.top = base

    def _do(self) -> None:
        self._block()
        self.take()

    def _if(self) -> None:
        function, end, word = self.function, self.function.label(), "elseif"
        while word == "elseif":
            function.jump_unless(self.expression(), otherwise := function.label())
            self.take()
            self._block()
            if (word := self.take()) != "end":
                function.write(f"goto {end}", self.line)
            function.place(otherwise)
        if word == "else":
            self._do()
        function.place(end)

    # Jumps and loops

    def _label(self) -> None:
        label, name = f"T{self.at}", self.take()
        self.take()
        ahead = self.at
        while (text := self.tokens[ahead].text) in (";", "::"):
            ahead += 1 if text == ";" else 3
        if text in _BLOCK_ENDS and text != "until":  # the block's locals have ended by then
            self._end_scope()
        self._blocks[-1].labels[name] = _Target(label, len(self.function.closing))
        self.function.place(label)

    def _goto(self) -> None:
        self._jump(self.take())

    def _jump(self, name: str = "break") -> None:
        self._blocks[-1].jumps.append((name, self.at))
        if target := self.targets.get(self.at):
            self.function.close_down_to(target.closing, self.line)
            self.function.write(f"goto {target.label}", self.line)

    def _enter_loop(self) -> tuple[str, str]:
        """The labels of its top, which is yet to be placed, and of its end."""
        self._enter()
        return self.function.label(), f"B{self.at}"

    def _leave_loop(self, end: str) -> None:
        self.function.place(end)
        self._blocks[-1].labels["break"] = _Target(end, len(self.function.closing))
        self._leave()

    def _while(self) -> None:
        function, (top, end) = self.function, self._enter_loop()
        function.place(top)
        function.jump_unless(self.expression(), end)
        self.take()
        self._do()
        function.write(f"goto {top}", self.line)
        self._leave_loop(end)

    def _repeat(self) -> None:
        function, (top, end) = self.function, self._enter_loop()
        function.place(top)
        self._enter()
        self._statements()
        self.take()
        condition = function.argument(self.expression())
        self._leave()
        function.write(f"if not {condition.code} then goto {top} end", self.line)
        self._leave_loop(end)

    def _for(self) -> None:
        function, (top, end) = self.function, self._enter_loop()
        names, first = self._names()[0], function.top + 1
        is_numeric = self.take() == "="
        again = self._numeric_for(top, end) if is_numeric else self._generic_for(top, end, len(names))
        self.take()
        self._enter()
        self._declare(names, first + (3 if is_numeric else 4))
        self._statements()
        self._leave()
        function.write(again, self.line)
        self.take()
        function.top -= len(names)
        self._leave_loop(end)

    def _numeric_for(self, top: str, end: str) -> str:
        """Gives the step that goes round again. Lua's own `for` checks the bounds, and begins."""
        function = self.function
        counter = function.push(self.expression()).code
        self.take()
        limit = function.push(self.expression()).code
        has_step = self.accept(",")
        step = function.push(self.expression() if has_step else self.constant("1")).code
        begin = f"{counter}, {limit}, {step} = i, {limit} + 0, {step} + 0; goto {top}"
        function.write(f"for i = {counter}, {limit}, {step} do {begin} end goto {end}", self.line)
        function.place(top)
        function.push(Value("slot", counter, function.top, self.line))
        goes_on = f"i <= {limit} and i > {counter}"  # or else it has wrapped round
        if has_step:
            goes_on = f"{goes_on} and {step} > 0 or i >= {limit} and i < {counter} and {step} < 0"
        return f"do local i = {counter} + {step}; if {goes_on} then {counter} = i; goto {top} end end"

    def _generic_for(self, top: str, end: str, count: int) -> str:
        function = self.function
        self._values(4)
        iterator, subject, control, closed, first = (function.slot(function.top + n) for n in range(-3, 2))
        self._close_later(closed, "(for state)")
        function.place(top)
        called = Value("slot", iterator, function.top, self.line, "for iterator 'for iterator'")
        code = f"{iterator}({subject}, {control})"
        function.push_many(Value("call", code, function.top, self.line, "", (called,)), count)
        function.write(f"if {first} == nil then goto {end} end {control} = {first}", self.line)
        return f"goto {top}"


_STATEMENTS = {
    ";": lambda _: None,
    "::": Parser._label,
    "break": Parser._jump,
    "do": Parser._do,
    "for": Parser._for,
    "function": Parser._function,
    "global": Parser._global,
    "goto": Parser._goto,
    "if": Parser._if,
    "local": Parser._local,
    "repeat": Parser._repeat,
    "return": Parser._return,
    "while": Parser._while,
}
