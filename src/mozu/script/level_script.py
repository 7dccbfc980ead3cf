"""A level's script, attached to one game: it hears the events, weighs the blows, and is saved."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec

from mozu.core.content.files import File
from mozu.core.errors import CommandError, ContentError, MozuError, located
from mozu.script.api import CALLS
from mozu.script.api.listening import BLOW, EVENTS
from mozu.script.journal import Answer, Visit, check_unheard, visits_in, write_down
from mozu.script.sandbox import Entry, Fault, Outcome, Sandbox
from mozu.sim.events import Event
from mozu.sim.hits import resolve_hits, wound
from mozu.sim.simulation import Blow, Simulation
from mozu.sim.story.directing import release_all
from mozu.sim.story.record import ScriptRecord

MOST_DAMAGE = 1e6


def script_beside(level: File) -> File | None:
    return level.folder.find(f"{level.stem}.lua")


def parse_script(file: File) -> None:
    """Runs none of it. Raises ContentError."""
    for fault in Sandbox(0, (), lambda *_: None).enter("parse", 0, file.text()).faults:
        raise ContentError(file, fault.line, fault.cause)


class LevelScript:
    """A game has one even if its level has no script, for the console's `lua`."""

    def __init__(self, sim: Simulation, report: Callable[[str], None]) -> None:
        """`report` is told of each fault."""
        self._sim, self._report = sim, report
        self._name = str(script_beside(sim.level.file) or f"{sim.level.file.stem}.lua")
        self._sandbox: Sandbox | None = None  # made when it is first needed
        self._answers: deque[Answer] = deque()
        self._reported: set[Fault] = set()
        self._is_replaying = self._has_strayed = False
        sim.listeners.append(self._overhear)
        sim.hit_chain.insert(sim.hit_chain.index(wound), self._weigh)
        sim.run_script = self._tick

    def begin(self) -> None:
        """For a new game: runs the level's script, and then its `start` handlers."""
        if file := script_beside(self._sim.level.file):
            try:
                text = file.text()
            except ContentError as error:
                self._report(str(error))
                return
            if not self._visit("begin", text):
                self._stop()
            resolve_hits(self._sim)

    def resume(self) -> None:
        """For a saved game: replays the journal, with its answers in the game's place. Raises ValueError."""
        self._is_replaying = True
        check_unheard(self._sim.state.script)
        for visit in visits_in(self._sim.state.script):
            self._answers = deque(visit.answers)
            outcome = self._enter(visit.entry, visit.tick, visit.argument)
            if outcome.is_fatal or self._answers or self._has_strayed:
                raise ValueError(f"{self._name} does not do again what it did on tick {visit.tick}")
        self._is_replaying = False

    def run(self, code: str) -> None:
        """A line from the console. It shares the script's globals."""
        self._visit("console", code)
        resolve_hits(self._sim)

    def close(self) -> None:
        """Lets go of the game. The two hold each other, and so its navmesh, until Python looks for cycles."""
        del self._sim

    def _tick(self) -> None:
        record = self._sim.state.script
        if record.unheard or record.due <= self._sim.state.tick:
            events, record.unheard = record.unheard, []
            self._visit("tick", [msgspec.msgpack.decode(each) for each in events])
            resolve_hits(self._sim)

    def _overhear(self, event: Event) -> None:
        record, kind = self._sim.state.script, event.__struct_config__.tag
        if kind in record.listens:
            name = getattr(event, EVENTS[str(kind)])
            if record.listens_for(str(kind), name):
                record.unheard.append(msgspec.msgpack.encode({"name": name, "event": event}))

    def _weigh(self, sim: Simulation, blow: Blow) -> None:
        if sim.state.script.listens_for(BLOW, blow.target.name) and not blow.is_certain_death:
            fields = {
                "target": blow.target.name,
                "by": blow.by.name if blow.by else None,
                "damage": float(blow.damage),
                "zone": blow.zone,
                "pos": [float(each) for each in blow.position],
            }
            damage = self._visit("blow", fields)
            if damage is not None and not math.isnan(damage):
                blow.damage = min(max(float(damage), 0.0), MOST_DAMAGE)

    def _visit(self, entry: Entry, argument: Any) -> Any:
        state, self._answers = self._sim.state, deque()
        outcome = self._enter(entry, state.tick, argument)
        write_down(state.script, Visit(entry, state.tick, argument, list(self._answers)))
        state.script.due = outcome.due
        for fault in outcome.faults:
            if entry == "console" or fault not in self._reported:
                self._report(located("lua" if fault.is_typed else self._name, fault.line, fault.cause))
            self._reported.add(fault)
        if outcome.is_fatal:
            self._stop()
        return outcome.result

    def _enter(self, entry: Entry, tick: int, argument: Any) -> Outcome:
        if self._sandbox is None:
            calls = [call.described() for call in CALLS.values()]
            self._sandbox = Sandbox(self._sim.state.seed, calls, self._answer)
        return self._sandbox.enter(entry, tick, argument)

    def _answer(self, name: str, arguments: list[Any]) -> Any:
        if self._is_replaying:
            answer = self._answers.popleft() if self._answers else Answer("", None)
            self._has_strayed |= answer.call != name
        else:
            try:
                answer = Answer(name, CALLS[name](self._sim, arguments))
            except MozuError as error:
                answer = Answer(name, None, str(error))
            self._answers.append(answer)
        if answer.refusal is not None:
            raise CommandError(answer.refusal)
        return answer.value

    def _stop(self) -> None:
        self._sandbox, self._sim.state.script = None, ScriptRecord()
        release_all(self._sim)
