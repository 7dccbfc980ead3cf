"""One script of a game, in a Lua state of its own: it hears events, adjusts damage, and is saved."""

import math
import zlib
from collections.abc import Callable
from typing import Any

import msgspec

from mozu.core.content.files import CONTENT_ROOT
from mozu.core.content.mounts import content, is_from_mod
from mozu.core.errors import located
from mozu.core.plain_data import to_plain
from mozu.script.api import CALLS
from mozu.script.api.events import BLOW, EVENTS
from mozu.script.api.slips import no_such_function, prelude_declarations
from mozu.script.hearing import aliases, aliases_of, arrivals
from mozu.script.sandbox import Entry, Fault, Host, Sandbox, require_plain
from mozu.script.warnings import ScriptWarnings
from mozu.sim.events import Event
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import GameState
from mozu.sim.state.story import ANY_OF, ScriptRecord
from mozu.sim.story.cutscenes import release_all

MOST_DAMAGE = 1e6


def open_sandbox(seed: int, host: Host, heap: bytes = b"") -> Sandbox:
    """With all the game's calls. Raises ValueError."""
    return Sandbox(seed, [call.described() for call in CALLS.values()], host, heap, prelude_declarations())


def check_scripts(state: GameState) -> None:
    """Raises ValueError unless the scripts that are saved in it can go on."""
    for record in state.script_records():
        if record.heap:
            open_sandbox(state.seed, lambda *_: None, record.heap)


class RunningScript:
    def __init__(self, sim: Simulation, record: ScriptRecord, report: Callable[[str], None]) -> None:
        """`record` is its place in the state. `report` is told of each fault. Raises ValueError."""
        _check_unheard(record)
        self.record = record
        self._sim, self._report = sim, report
        self._reported: set[Fault] = set()
        self._warnings = ScriptWarnings(sim.catalog)
        self._sandbox: Sandbox | None = None
        self._is_saved = True

    def resume(self, before: "RunningScript | None" = None) -> None:
        """Goes on from its record, in the Lua state of the one `before` it. Raises ValueError."""
        if not (heap := self.record.heap):
            return
        if before and before._sandbox:
            before._sandbox.restore(heap, self._answer)
            self._sandbox = before._sandbox
        else:
            self._sandbox = open_sandbox(self._sim.state.seed, self._answer, heap)

    def load(self, text: str) -> None:
        """Runs its own lines."""
        is_sound = self._visit("load", text)
        self._foresee(text)
        if not is_sound:
            self.stop()

    def warn(self, cause: str) -> None:
        """Of the call that it is making."""
        if self._sandbox:
            self._sandbox.warn(cause)

    def start(self) -> None:
        if self._sandbox:
            self._visit("start", None)

    def run(self, code: str) -> None:
        if not self._sandbox:  # until now there was nobody to tell of newcomers
            self.record.greeted = self._sim.state.last_id
        self._visit("console", code)

    def tick(self) -> bool:
        """Says whether it had anything to do."""
        record = self.record
        if self._sandbox and record.greeted != self._sim.state.last_id:
            self._greet()
        if is_due := bool(record.unheard) or record.due <= self._sim.state.tick:
            events, record.unheard = record.unheard, []
            self._visit("tick", [msgspec.msgpack.decode(each) for each in events])
        return is_due

    def hear(self, kind: str, event: Event) -> None:
        name = getattr(event, EVENTS[kind])
        others = aliases_of(self._sim, event) if self._uses_aliases(kind) else []
        if any(self.record.listens_for(kind, each) for each in (name, *others)):
            self.record.unheard.append(
                msgspec.msgpack.encode({"name": name, "event": event, "aliases": others})
            )

    def _greet(self) -> None:
        """Tells of newcomers, ahead of whatever they have done."""
        record = self.record
        since, record.greeted = record.greeted, self._sim.state.last_id
        if "spawn" in record.listens or "projectile" in record.listens:
            later, record.unheard = record.unheard, []
            for event in arrivals(self._sim, since):
                self.hear(str(event.__struct_config__.tag), event)
            record.unheard += later

    def _uses_aliases(self, kind: str) -> bool:
        return any(name and name[0] in ("#", ANY_OF) for name in self.record.listens.get(kind, ()))

    def weigh(self, hit: ActorDamage) -> None:
        others = aliases(self._sim, hit.target.id, hit.weapon) if self._uses_aliases(BLOW) else []
        if any(self.record.listens_for(BLOW, each) for each in (hit.target.name, *others)):
            fields = {
                "target": hit.target.name,
                "by": hit.by.name if hit.by else None,
                "damage": float(hit.damage),
                "zone": hit.zone,
                "weapon": hit.weapon or None,
                "pos": [float(each) for each in hit.position],
                "target_id": hit.target.id,
                "by_id": hit.by.id if hit.by else None,
                "aliases": others or None,  # which the prelude takes out
            }
            damage = self._visit("blow", fields)
            if damage is not None and not math.isnan(damage):
                hit.damage = min(max(float(damage), 0.0), MOST_DAMAGE)

    def save(self) -> None:
        if self._sandbox and not self._is_saved:
            self.record.heap, self._is_saved = self._sandbox.heap(), True

    def stop(self) -> None:
        self._sandbox = None
        self.record.clear()
        release_all(self._sim, self.record.name)

    def close(self) -> None:
        del self._sim

    def _visit(self, entry: Entry, argument: Any) -> Any:
        sim, record, self._is_saved = self._sim, self.record, False
        # Or all scripts would roll the same dice.
        seed = sim.state.seed ^ zlib.crc32(record.name.encode())
        self._sandbox = self._sandbox or open_sandbox(seed, self._answer)
        sim.script.current = record.name
        outcome = self._sandbox.enter(entry, sim.state.tick, argument)
        sim.script.current = ""
        if outcome.due is not None:
            record.due = outcome.due
        for warning in outcome.warnings:
            if not any(warning.cause.endswith(_cause_of(each)) for each in outcome.faults):
                self._warnings.give(
                    self._file_of(warning.source), warning.line, warning.cause, entry == "console"
                )
        for fault in outcome.faults:
            if entry == "console" or fault not in self._reported:
                self._report(located(self._file_of(fault.source), fault.line, _cause_of(fault)))
            self._reported.add(fault)
        if outcome.is_fatal:
            self.stop()
        return outcome.result

    def _foresee(self, text: str) -> None:
        """The game's own scripts have been checked."""
        level = self._sim.built_level
        file = (
            content(self.record.file)
            if self.record.file
            else level.file.folder.find(f"{level.file.stem}.lua")
        )
        if file and file.path.startswith(CONTENT_ROOT) and not is_from_mod(file):
            return
        faulty = {each.line for each in self._reported if each.source == "script"}
        entities = None if self.record.file else [each.keys for each in level.entities]
        for remark in self._warnings.foreseen(text, entities):
            if remark.line not in faulty:
                self._warnings.give(self._file_of("script"), remark.line, remark.cause)

    def _file_of(self, source: str) -> str:
        if source != "script":
            return "lua" if source == "console" else source
        if self.record.file:
            return self.record.file
        level = self._sim.level.file  # whose folder is no part of the state
        return str(level.folder.find(f"{level.stem}.lua") or f"{level.stem}.lua")

    def _answer(self, name: str, arguments: list[Any]) -> Any:
        for cause in self._warnings.missing_texts(CALLS[name], arguments):
            self.warn(cause)
        return to_plain(CALLS[name](self._sim, arguments))


def _cause_of(fault: Fault) -> str:
    return no_such_function(fault.missed) if fault.missed else fault.cause


def check_stored(state: GameState) -> None:
    """Raises ValueError if what `game.store` holds is damaged."""
    try:
        for packed in (*state.stored.values(), *state.setup.stored.values()):
            require_plain(msgspec.msgpack.decode(packed))
    except (msgspec.DecodeError, RecursionError, TypeError) as error:
        raise ValueError(str(error)) from None


class _Unheard(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None
    event: dict[str, Any]
    aliases: list[str] = []


def _check_unheard(record: ScriptRecord) -> None:
    """Raises ValueError if they are damaged."""
    try:
        for packed in record.unheard:
            require_plain(msgspec.msgpack.decode(packed, type=_Unheard).event)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None
