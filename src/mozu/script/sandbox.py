"""One Lua state that reaches nothing but the calls it is given. Only plain values pass either way."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from importlib import resources
from typing import Any, Literal, NamedTuple

from lupa.lua55 import LuaError, LuaRuntime, lua_type

from mozu.core.errors import CommandError, MozuError
from mozu.sim.clock import TICKS_PER_SECOND

MOST_WORK = 20_000_000  # Lua instructions at one go
WORK_PER_TICK = 500_000  # how fast that allowance grows back
MOST_BYTES = 32 << 20
MOST_VALUES, MOST_TEXT_BYTES, MOST_DEPTH = 1000, 20_000, 4  # in the arguments of one call

Entry = Literal["parse", "begin", "console", "tick", "blow"]
Host = Callable[[str, list[Any]], Any]  # a call's name and arguments; raises MozuError

_TOO_LONG = "this runs too long without waiting"
_TOO_LARGE = f"the script needs more than {MOST_BYTES >> 20} MB of memory"
_PLAINLY = {"work": _TOO_LONG, "time": _TOO_LONG, "memory": _TOO_LARGE, "not enough memory": _TOO_LARGE}
_PLACED = re.compile(r"(script|console|sandbox):(\d+): (.*)", re.DOTALL)


class Fault(NamedTuple):
    is_typed: bool  # it is in a line from the console, not in the level's script
    line: int | None
    cause: str


class Outcome(NamedTuple):
    result: Any
    due: int  # the next tick on which something in the script wakes by itself
    faults: list[Fault]
    is_fatal: bool  # a limit was breached, and this state must not be used again


class Sandbox:
    def __init__(self, seed: int, calls: Iterable[dict[str, Any]], host: Host) -> None:
        """Each of `calls` has a `name`, a `cost`, `only_asks` and `is_private`."""
        self._host = host
        self._crash: BaseException | None = None
        self._lua = LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            attribute_filter=_refuse_attribute,
            unpack_returned_tuples=True,
            # Lua checks MOST_BYTES itself, so that lupa's own allocations always have room.
            max_memory=2 * MOST_BYTES,
            string_hash_seed=1,  # or `pairs` would take another order in each process
        )
        limits = self._run("limits", MOST_WORK, WORK_PER_TICK, MOST_BYTES)
        library, waiting = self._run("library", limits, self._run("patterns", limits), seed % (1 << 63))
        tasks = self._run("tasks", limits, waiting, TICKS_PER_SECOND)
        self._enter = self._run("game", limits, tasks, library, self._answer, self._to_lua(list(calls)))

    def enter(self, entry: Entry, tick: int, argument: Any) -> Outcome:
        try:
            told = self._enter(entry.encode(), tick, self._to_lua(argument))
        except (LuaError, MemoryError):
            return Outcome(None, 0, [Fault(False, None, _TOO_LARGE)], True)
        if self._crash:
            raise self._crash
        faults, breach = [_fault(each) for each in told[b"faults"].values()], told[b"breach"]
        if breach and not faults:
            faults.append(Fault(entry == "console", None, _plainly(breach.decode())))
        return Outcome(told[b"result"], told[b"due"], faults, bool(breach))

    def _run(self, name: str, *arguments: Any) -> Any:
        source = (resources.files(__package__) / "lua" / f"{name}.lua").read_bytes()
        return self._lua.execute(source, *arguments, name="=sandbox")

    def _answer(self, name: bytes, *arguments: Any) -> tuple[bool, Any]:
        """Never raises: the exception would be a Python object in the script's hands."""
        try:
            room = iter(range(MOST_VALUES))
            plain = [_from_lua(each, room, MOST_DEPTH) for each in arguments]
            return True, self._to_lua(self._host(name.decode(), plain))
        except MozuError as error:
            return False, self._to_lua(str(error))
        except BaseException as error:
            self._crash = error
            return False, b"the game has failed"

    def _to_lua(self, value: Any) -> Any:
        if isinstance(value, str):
            return value.encode(errors="replace")
        if isinstance(value, dict):
            return self._lua.table_from({key.encode(): self._to_lua(each) for key, each in value.items()})
        if isinstance(value, list | tuple):
            return self._lua.table_from([self._to_lua(each) for each in value])
        return value


def _refuse_attribute(*_: object) -> None:
    raise AttributeError


def _from_lua(value: Any, room: Iterator[int], depth: int) -> Any:
    """`room` yields once for each value that may still pass. Raises CommandError."""
    if next(room, None) is None or depth < 0:
        raise CommandError("this table is too large or too deep to hand to the game")
    if isinstance(value, bytes):
        if len(value) > MOST_TEXT_BYTES:
            raise CommandError(f"the game takes no text of more than {MOST_TEXT_BYTES:,} bytes")
        return value.decode(errors="replace")
    if isinstance(value, float) and not math.isfinite(value):
        raise CommandError(f"the game takes no {value} for a number")
    if lua_type(value) is None:
        return value
    if lua_type(value) != "table":
        raise CommandError(f"the game takes no {lua_type(value)} here")
    items = {}
    for key, each in value.items():
        if not isinstance(key, int | bytes):
            raise CommandError("the keys of a table for the game are names, or 1, 2, 3 and so on")
        items[_from_lua(key, room, depth)] = _from_lua(each, room, depth - 1)
    is_list = items and items.keys() == set(range(1, len(items) + 1))
    return [items[key] for key in sorted(items)] if is_list else dict(sorted(items.items(), key=str))


def _fault(told: Any) -> Fault:
    source, line, cause = told[b"source"].decode(), told[b"line"], told[b"cause"].decode(errors="replace")
    while placed := _PLACED.fullmatch(cause):
        cause = placed[3]
        if placed[1] != "sandbox":
            source, line = placed[1], int(placed[2])
    is_known = source in ("script", "console") and line > 0
    return Fault(source == "console", line if is_known else None, _plainly(cause))


def _plainly(cause: str) -> str:
    return _PLAINLY.get(cause, cause)
