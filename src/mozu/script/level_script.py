"""A level's script, attached to one game: it hears the events, adjusts damage, and is saved."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import msgspec

from mozu.core.content.files import File, folded
from mozu.core.content.text import decode
from mozu.core.errors import ContentError, located
from mozu.core.plain_data import to_plain
from mozu.level.bundle import Bundle
from mozu.script.api import CALLS
from mozu.script.api.events import BLOW, EVENTS
from mozu.script.sandbox import Entry, Fault, Host, Sandbox, require_plain, syntax_fault
from mozu.sim.damage import resolve_damage
from mozu.sim.events import Event
from mozu.sim.simulation import ActorDamage, ScriptHooks, Simulation
from mozu.sim.state.game import GameState
from mozu.sim.state.story import ScriptRecord
from mozu.sim.story.cutscenes import release_all

MOST_DAMAGE = 1e6


def script_beside(level: File) -> File | None:
    return level.folder.find(f"{level.stem}.lua")


def script_in(bundle: Bundle) -> str | None:
    """The text of the one that lay beside the level when the game began."""
    name = folded(f"{bundle.level.folder.path}/{bundle.level.stem}.lua")
    texts = (decode(data) for path, data in bundle.files.items() if folded(path).removesuffix(".gz") == name)
    return next(texts, None)


def parse_script(file: File) -> None:
    """Runs none of it. Raises ContentError."""
    if fault := syntax_fault(file.text()):
        raise ContentError(file, fault.line, fault.cause)


def open_sandbox(seed: int, host: Host, heap: bytes = b"") -> Sandbox:
    """With all the game's calls. Raises ValueError."""
    return Sandbox(seed, [call.described() for call in CALLS.values()], host, heap)


def check_script(state: GameState) -> None:
    """Raises ValueError unless the script that is saved in it can go on."""
    if state.script.heap:
        open_sandbox(state.seed, lambda *_: None, state.script.heap)


class LevelScript(ScriptHooks):
    """A game has one even if its level has no script, for the console's `lua`."""

    def __init__(self, sim: Simulation, report: Callable[[str], None], spare: Sandbox | None = None) -> None:
        """Goes on with the script in the state, if any. `report` is told of each fault. Raises ValueError."""
        self._sim, self._report = sim, report
        self._reported: set[Fault] = set()
        self._is_saved = True
        record = sim.state.script
        _check_unheard(record)
        self._sandbox = None
        if record.heap and spare:
            spare.restore(record.heap, self._answer)
        if record.heap:
            self._sandbox = spare or open_sandbox(sim.state.seed, self._answer, record.heap)

    def restored(self, sim: Simulation) -> "LevelScript":
        return LevelScript(sim, self._report, self._sandbox)

    @cached_property
    def _name(self) -> str:
        return str(script_beside(self._sim.level.file) or f"{self._sim.level.file.stem}.lua")

    def begin(self, text: str) -> None:
        """For a new game: runs the level's script, and then its `start` handlers."""
        # It may be waiting for a man's death, which a surrender would put off for ever.
        self._sim.state.tactics.allows_surrender = bool(self._sim.level.entities[0].number("surrender", 0.0))
        if not self._visit("begin", text):
            self._stop()
        resolve_damage(self._sim)

    def run(self, code: str) -> None:
        """A line from the console. It shares the script's globals."""
        self._visit("console", code)
        resolve_damage(self._sim)

    def tick(self) -> None:
        record = self._sim.state.script
        if record.unheard or record.due <= self._sim.state.tick:
            events, record.unheard = record.unheard, []
            self._visit("tick", [msgspec.msgpack.decode(each) for each in events])
            resolve_damage(self._sim)

    def hear(self, event: Event) -> None:
        record, kind = self._sim.state.script, event.__struct_config__.tag
        if kind in record.listens:
            name = getattr(event, EVENTS[str(kind)])
            if record.listens_for(str(kind), name):
                record.unheard.append(msgspec.msgpack.encode({"name": name, "event": event}))

    def weigh(self, hit: ActorDamage) -> None:
        if self._sim.state.script.listens_for(BLOW, hit.target.name) and not hit.is_certain_death:
            fields = {
                "target": hit.target.name,
                "by": hit.by.name if hit.by else None,
                "damage": float(hit.damage),
                "zone": hit.zone,
                "weapon": hit.weapon or None,
                "pos": [float(each) for each in hit.position],
            }
            damage = self._visit("blow", fields)
            if damage is not None and not math.isnan(damage):
                hit.damage = min(max(float(damage), 0.0), MOST_DAMAGE)

    def _visit(self, entry: Entry, argument: Any) -> Any:
        state, self._is_saved = self._sim.state, False
        self._sandbox = self._sandbox or open_sandbox(state.seed, self._answer)
        outcome = self._sandbox.enter(entry, state.tick, argument)
        if outcome.due is not None:
            state.script.due = outcome.due
        for fault in outcome.faults:
            if entry == "console" or fault not in self._reported:
                self._report(located("lua" if fault.is_typed else self._name, fault.line, fault.cause))
            self._reported.add(fault)
        if outcome.is_fatal:
            self._stop()
        return outcome.result

    def _answer(self, name: str, arguments: list[Any]) -> Any:
        return to_plain(CALLS[name](self._sim, arguments))

    def save(self) -> None:
        if self._sandbox and not self._is_saved:
            self._sim.state.script.heap, self._is_saved = self._sandbox.heap(), True

    def close(self) -> None:
        del self._sim

    def _stop(self) -> None:
        self._sandbox, self._sim.state.script = None, ScriptRecord()
        release_all(self._sim)


class _Unheard(msgspec.Struct):
    name: str | None
    event: dict[str, Any]


def _check_unheard(record: ScriptRecord) -> None:
    """Raises ValueError if they are damaged."""
    try:
        for packed in record.unheard:
            require_plain(msgspec.msgpack.decode(packed, type=_Unheard).event)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None
