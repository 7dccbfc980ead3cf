"""One function as it is being compiled: its slots, its variables and the steps written so far."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# What lua/code.lua hands to every compiled function.
_RUNTIME = "NEW, CLOSURE, LENGTH, PACK, UNPACK, MARK, CLOSE, ERROR, REWIND, POWER"
_REGISTERS = 64  # Lua allows 200 locals, and calls need room above them. Further slots lie in a table.
TAIL_CALL = -1  # in place of a count of slots: the frame has nothing left to do

Kind = Literal[
    "constant",
    "slot",  # nothing can change it before the statement ends
    "cell",  # a local that a closure has captured
    "read",  # cannot wait, but must be worked out in its turn
    "operation",  # may wait, in a metamethod
    "call",
    "varargs",
]


@dataclass(slots=True)
class Value:
    """An expression whose operands are in place, and whose last step has yet to be written."""

    kind: Kind
    code: str
    base: int  # the slots in use before its operands
    line: int
    name: str = ""  # what an error calls it, such as "global 'x'"
    operands: tuple[Value, ...] = ()
    resumed: str = "REWIND()"  # stands for `code` in a frame that is taken up again

    @property
    def is_multiple(self) -> bool:
        return self.kind in ("call", "varargs")


@dataclass(slots=True, eq=False)
class Variable:
    name: str
    token: int  # where it is declared
    slot: int  # 0 for a name that is declared global
    is_captured: bool


class Prototype(NamedTuple):
    """`entry + body` is a chunk that gives a maker of closures, and `reentry + body` one of frames."""

    entry: bytes
    reentry: bytes
    body: bytes
    notes: bytes  # for each step: its line, the slots in use, how to resume it, what its operands are called
    line: int


@dataclass(slots=True)
class Function:
    parent: Function | None
    line: int
    parameters: int = 0
    varargs: int = 0  # the slot that holds them
    top: int = 0  # slots in use, each of which has been written
    variables: list[Variable] = field(default_factory=list)
    captures: dict[int, str] = field(default_factory=dict)  # the parent's word for each cell, by token
    closing: list[str] = field(default_factory=list)  # the values to be closed, outermost first
    _most: int = 0
    _labels: int = 0
    _steps: list[str] = field(default_factory=list)
    _notes: list[str] = field(default_factory=list)

    def slot(self, number: int) -> str:
        self._most = max(self._most, number)
        return f"r{number}" if number <= max(_REGISTERS, self.parameters + 1) else f"S.r{number}"

    def write(self, code: str, line: int, live: int = 0, resumed: str = "", names: str = "") -> None:
        self._steps.append(f"{code};")
        self._notes.append(f"{line}\t{live}\t{resumed}\t{names}")

    def emit(self, before: str, value: Value, after: str = "", live: int | None = None) -> None:
        """Writes a value's last step, inside a statement. Its operands' slots are free afterwards."""
        resumed = before + value.resumed + after if value.kind in ("operation", "call") else ""
        live = value.base if live is None else live
        self.write(before + value.code + after, value.line, live, resumed, _names(value.operands))
        self.top = value.base

    def push(self, value: Value) -> Value:
        """Its first result, in the next slot."""
        slot = self.slot(value.base + 1)
        if value.code != slot:
            self.emit(f"{slot} = ", value)
        self.top = value.base + 1
        return Value("slot", slot, value.base, value.line, value.name)

    def push_many(self, value: Value, count: int) -> None:
        slots = [self.slot(value.base + 1 + each) for each in range(count)]
        if count <= _REGISTERS:
            self.emit(f"{', '.join(slots)} = ", value)
        else:  # Lua would want a register for each
            self.emit(f"{slots[0]} = PACK(", value, ")")
            for place, slot in reversed(list(enumerate(slots, 1))):
                self.write(f"{slot} = {slots[0]}[{place}]", value.line)
        self.top += count

    def operand(self, value: Value) -> Value:
        """As in Lua itself, an operator reads a local only when both sides are ready."""
        return value if value.kind in ("constant", "slot", "cell") else self.push(value)

    def argument(self, value: Value) -> Value:
        return value if value.kind in ("constant", "slot") else self.push(value)

    def last_argument(self, value: Value) -> Value:
        """With all its results."""
        if value.kind != "call":
            return value if value.kind == "varargs" else self.argument(value)
        self.emit(f"{self.slot(value.base + 1)} = PACK(", value, ")")
        self.top += 1
        return self.unpacked(self.top, value.base, value.line)

    def unpacked(self, slot: int, base: int, line: int) -> Value:
        return Value("varargs", "UNPACK({0}, 1, {0}.n)".format(self.slot(slot)), base, line)

    def store(self, target: Value, value: Value, live: int) -> None:
        if target.kind == "operation":
            value = self.operand(value)
            self.write(
                f"{target.code} = {value.code}", target.line, live, "REWIND()", _names(target.operands)
            )
        else:
            self.emit(f"{target.code} = ", value)

    def label(self) -> str:
        self._labels += 1
        return f"L{self._labels}"

    def place(self, label: str) -> None:
        self.write(f"::{label}::", self.line)

    def jump_unless(self, condition: Value, label: str) -> None:
        self.emit("if not (", condition, f") then goto {label} end")

    def close_down_to(self, depth: int, line: int) -> None:
        for held in reversed(self.closing[depth:]):
            self.write(f"if {held} then CLOSE() end", line, self.top, "REWIND()")

    def finished(self) -> Prototype:
        count = min(self._most, max(_REGISTERS, self.parameters + 1))
        slots = [f"r{number + 1}" for number in range(count)]
        cells = ", ".join(f"u{number + 1}" for number in range(len(self.captures)))
        head = f"local {_RUNTIME} = ...; return function({cells}) return function"
        entry = f"({', '.join(slots[: self.parameters] + ['...'] * bool(self.varargs))})"
        reentry = "(S)"
        if own := ", ".join(slots[self.parameters :]):
            entry += f" local {own}{' = PACK(...)' * bool(self.varargs)};"
        if self._most > count:
            entry += " local S = {};"
        if slots:
            reentry += f" local {', '.join(slots)} = {', '.join(f'S.{slot}' for slot in slots)};"
        body = "\n".join(["", *self._steps, "end end"])
        notes = "\n".join([f"{self.line}\t0\t\t", *self._notes])
        entry, reentry = head + entry, f"{head}{reentry} goto resume;"
        return Prototype(entry.encode(), reentry.encode(), body.encode("latin-1"), notes.encode(), self.line)


def _names(operands: tuple[Value, ...]) -> str:
    named = (each for each in operands if each.kind != "constant")
    return "".join(f"{each.code.rpartition('.')[2]}={each.name};" for each in named)
