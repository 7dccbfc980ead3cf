"""One Lua state that reaches nothing but the calls it is given. Only plain values pass either way.

The files in lua/ are trusted, and are always today's. Those in lua/prelude/ are not: they are compiled and
saved like the script itself, text and all, so they may change without making an old save unreadable.
"""

import math
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import resources
from typing import Any, Literal, NamedTuple

from lupa.lua55 import LuaError, LuaRuntime, lua_type

from mozu.core import strictmath
from mozu.core.errors import CommandError, MozuError
from mozu.script.compiler.chunks import compiled
from mozu.sim.clock import TICKS_PER_SECOND

MOST_WORK = 20_000_000  # Lua instructions at one go
WORK_PER_TICK = 500_000  # how fast that allowance grows back
MOST_BYTES = 64 << 20
MOST_VALUES, MOST_TEXT_BYTES, MOST_DEPTH = 1000, 20_000, 4  # in the arguments of one call

Entry = Literal["begin", "load", "start", "console", "tick", "blow"]
Host = Callable[[str, list[Any]], Any]  # a call's name and arguments; raises MozuError

_PRELUDE = ("library", "tasks", "game", "scenes", "slips")
_STRICT = ("acos", "asin", "atan2", "cos", "exp", "log", "power", "sin", "tan")
_TOO_LONG = "this runs too long without waiting"
_TOO_LARGE = f"the script needs more than {MOST_BYTES >> 20} MB of memory"
_PLAINLY = {"work": _TOO_LONG, "time": _TOO_LONG, "memory": _TOO_LARGE, "not enough memory": _TOO_LARGE}
_NIL_CALLED = re.compile(r"attempt to (?:call|index) a nil value \(\w+ '(.*)'\)")
_PLACED = re.compile(r"(script|console|sandbox|scripts/lib/[\w-]+\.lua):(\d+): (.*)", re.DOTALL)


class Fault(NamedTuple):
    source: str  # "script", "console", or a library's file
    line: int | None
    cause: str
    missed: str = ""  # what `game` lacks, if the fault is that this was called


class Outcome(NamedTuple):
    result: Any
    due: int | None  # the next tick on which something in the script wakes by itself, if it ran
    faults: list[Fault]
    is_fatal: bool  # a limit was breached, and this state must not be used again
    warnings: Sequence[Fault] = ()


class Sandbox:
    def __init__(
        self,
        seed: int,
        calls: Sequence[dict[str, Any]],
        host: Host,
        heap: bytes = b"",
        declared: Sequence[dict[str, Any]] = (),
    ) -> None:
        """Each of `calls` has a `name`, a `cost`, `only_asks` and `is_private`. `declared` is for slips.lua.

        With a `heap` it goes on as the sandbox that gave it would. Raises ValueError if that is damaged.
        """
        self._host = host
        self._crash: BaseException | None = None
        self._warnings: list[str] = []
        self._lua = LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            attribute_filter=_refuse_attribute,
            unpack_returned_tuples=True,
            # Lua checks MOST_BYTES itself, so that lupa's own allocations always have room.
            max_memory=2 * MOST_BYTES,
            string_hash_seed=1,  # the order of keys in a format 1 save follows from this
        )
        # On Windows Lua's own clock is the wall's, so a laptop's sleep would count against the script.
        clock = time.process_time if sys.platform == "win32" else None
        limits = self._run("limits", MOST_WORK, WORK_PER_TICK, MOST_BYTES, clock)
        self._objects = objects = self._run("objects")
        strict = {name.encode(): getattr(strictmath, name) for name in _STRICT}
        self._maths = maths = self._run("maths", self._lua.table_from(strict))
        code = self._run("code", limits, objects, maths, self._compile)
        natives = self._run("natives", limits, objects, code, self._run("patterns", limits), maths)
        self._natives = natives
        costs = self._to_lua({call["name"]: call["cost"] for call in calls})
        read_heap = self._lua.compile(_source("heap"), name="=sandbox")
        self._ways = self._run("host", limits, objects, code, natives, read_heap, self._answer, costs)
        if not heap:
            prelude = self._to_lua({name: _source(f"prelude/{name}") for name in _PRELUDE})
            self._ways[b"start"](
                prelude, seed % (1 << 63), TICKS_PER_SECOND, *map(self._to_lua, (calls, declared))
            )
        else:
            self.restore(heap, host)

    def restore(self, heap: bytes, host: Host) -> None:
        """Quicker than a new sandbox, which compiles all. Raises ValueError, having changed nothing."""
        with self._room_to_copy():
            fault = self._ways[b"restore"](heap)
        if fault:
            raise ValueError(fault.decode())
        self._host = host

    def enter(self, entry: Entry, tick: int, argument: Any) -> Outcome:
        try:
            told = self._ways[b"enter"](entry.encode(), tick, *self._handed(argument))
        except (LuaError, MemoryError):
            return Outcome(None, 0, [Fault("script", None, _TOO_LARGE)], True)
        if self._crash:
            raise self._crash
        faults, breach = [_fault(each) for each in told[b"faults"].values()], told[b"breach"]
        if breach and not faults:
            source = "console" if entry == "console" else "script"
            faults.append(Fault(source, None, _plainly(breach.decode(errors="replace"))))
        warnings = [_fault(each) for each in told[b"warnings"].values()] if told[b"warnings"] else ()
        return Outcome(told[b"result"], told[b"due"], faults, bool(breach), warnings)

    def warn(self, cause: str) -> None:
        """For the host, as it answers a call. The outcome has it, with the line that made the call."""
        self._warnings.append(cause)

    def heap(self) -> bytes:
        """All that the script can reach, its waiting coroutines too. Raises CommandError."""
        with self._room_to_copy():
            is_written, result = self._ways[b"save"]()
        if not is_written:
            raise CommandError(f"the game cannot be saved just now: {result.decode(errors='replace')}")
        return result

    def natives(self) -> list[str]:
        """The names by which a heap may refer to functions that it does not carry."""
        return sorted(name.decode() for name in self._natives)

    @contextmanager
    def as_in_format_1(self) -> Iterator[None]:
        """Meanwhile `pairs`, `#` and `math` answer as they did when such a save was made."""
        finish = self._run("format_1", self._objects, self._maths)
        yield
        finish()

    @contextmanager
    def _room_to_copy(self) -> Iterator[None]:
        self._lua.set_max_memory(16 * MOST_BYTES)
        yield
        if self._lua.get_memory_used() > MOST_BYTES:
            self._lua.gccollect()
        self._lua.set_max_memory(max(2 * MOST_BYTES, self._lua.get_memory_used() + MOST_BYTES))

    def _run(self, name: str, *arguments: Any) -> Any:
        return self._lua.execute(_source(name), *arguments, name="=sandbox")

    def _compile(self, text: bytes, source: bytes) -> tuple[bool, Any]:
        """Never raises, like `_answer`."""
        try:
            return True, self._to_lua([each._asdict() for each in compiled(text, source)])
        except CommandError as error:
            return False, self._to_lua(str(error))
        except BaseException as error:
            self._crash = error
            return False, b"the game has failed"

    def _answer(self, name: bytes, *arguments: Any) -> tuple[Any, ...]:
        """Never raises: the exception would be a Python object in the script's hands."""
        try:
            room = iter(range(MOST_VALUES))
            plain = [_from_lua(each, room, MOST_DEPTH) for each in arguments]
            self._warnings = []
            answer = self._handed(self._host(name.decode(), plain))
            return True, *answer, self._to_lua(self._warnings) if self._warnings else None
        except MozuError as error:
            return False, self._to_lua(str(error))
        except BaseException as error:
            self._crash = error
            return False, b"the game has failed"

    def _handed(self, value: Any) -> tuple[Any, Any]:
        """With a list of the tables in it, if any, which Lua is to number."""
        tables: list[Any] = []
        return self._to_lua(value, tables), self._lua.table_from(tables) if tables else None

    def _to_lua(self, value: Any, tables: list[Any] | None = None) -> Any:
        if isinstance(value, str):
            return value.encode(errors="replace")
        if isinstance(value, dict):
            table = self._lua.table_from({self._to_lua(k): self._to_lua(v, tables) for k, v in value.items()})
        elif isinstance(value, list | tuple):
            table = self._lua.table_from([self._to_lua(each, tables) for each in value])
        else:
            return value
        if tables is not None:
            tables.append(table)
        return table


def syntax_fault(text: str) -> Fault | None:
    try:
        compiled(text.encode(errors="replace"), b"script")
    except CommandError as error:
        return _fault({b"source": b"script", b"line": 1, b"cause": str(error).encode(), b"missed": None})
    return None


def require_plain(value: Any, depth: int = 8) -> None:
    """Of what a file would have handed to Lua, where anything else is a Python object. Raises ValueError."""
    if isinstance(value, dict) and all(isinstance(key, str | int) for key in value):
        value = [*value, *value.values()]
    if isinstance(value, list) and depth:
        for each in value:
            require_plain(each, depth - 1)
    elif not isinstance(value, str | float | None) and not (isinstance(value, int) and abs(value) < 1 << 63):
        raise ValueError("it holds what no script was told")


@cache
def _source(name: str) -> bytes:
    return (resources.files(__package__) / "lua" / f"{name}.lua").read_bytes()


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
    source, line, cause = (
        told[b"source"].decode(errors="replace"),
        told[b"line"],
        told[b"cause"].decode(errors="replace"),
    )
    while placed := _PLACED.fullmatch(cause):
        cause = placed[3]
        if placed[1] != "sandbox":
            source, line = placed[1], int(placed[2])
    if source == "sandbox":
        return Fault("script", None, _plainly(cause))
    missed, called = (told[b"missed"] or b"").decode(errors="replace"), _NIL_CALLED.fullmatch(cause)
    return Fault(
        source,
        line if line > 0 else None,
        _plainly(cause),
        missed if called and called[1] in (missed, "?") else "",
    )


def _plainly(cause: str) -> str:
    return _PLAINLY.get(cause, cause)
