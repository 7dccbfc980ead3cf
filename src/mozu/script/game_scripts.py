"""All the scripts of one game: the level's or the mode's, and then those of mods, weapons and enemies."""

import zlib
from collections.abc import Callable

from mozu.core.content.files import File, folded
from mozu.core.errors import ContentError, located
from mozu.script.running import RunningScript, check_stored
from mozu.script.sandbox import syntax_fault
from mozu.sim.damage import resolve_damage
from mozu.sim.definitions.scripts import (
    find_mode,
    mode_files,
    script_of_kind,
    scripts_for_every_level,
    scripts_of_kinds,
    text_or_nothing,
)
from mozu.sim.events import Event
from mozu.sim.simulation import ActorDamage, ScriptHooks, Simulation
from mozu.sim.snapshot import enemies_in, weapons_in
from mozu.sim.state.story import ANY_OF, MOST_SCRIPTS, ScriptRecord


class GameScripts(ScriptHooks):
    """The first is there even if the level has no script, for the console's `lua`."""

    def __init__(
        self, sim: Simulation, report: Callable[[str], None], before: "GameScripts | None" = None
    ) -> None:
        """Goes on with those in the state. `report` is told of each fault. Raises ValueError."""
        check_stored(sim.state)
        self._sim, self._report = sim, report
        self._scripts = [RunningScript(sim, record, report) for record in sim.state.script_records()]
        spares = {each.record.name: each for each in before._scripts} if before else {}
        for script in self._scripts:
            script.resume(spares.get(script.record.name))
        self._dormant = self._not_begun()

    def catch_up(self) -> None:
        """Runs the mode's file in a loaded game that has not."""
        main = self._scripts[0]
        if main.record.is_unread and (file := mode_files().get(self._sim.state.setup.mode)):
            main.record.is_unread = False
            self._load(main, file)

    def restored(self, sim: Simulation) -> "GameScripts":
        if len(self._scripts) == 1:
            return GameScripts(sim, self._report, self)
        self.save()
        try:
            return GameScripts(sim, self._report, self)
        except ValueError:  # the Lua states of those before the damaged one have been taken
            for script in self._scripts:
                script.resume(script)
            raise

    def begin(self, text: str | None) -> None:
        """Raises CommandError if the mode's file is gone."""
        sim, main, mode = self._sim, self._scripts[0], self._sim.state.setup.mode
        if mode == "backdrop":
            return
        if sim.state.setup.is_mode:
            self._load(main, mode_files()[find_mode(mode)])
        elif text is not None:
            # It may be waiting for a man's death, which a surrender would put off for ever.
            sim.state.tactics.allows_surrender = bool(sim.level.entities[0].number("surrender", 0.0))
            main.load(text)
        for file in scripts_for_every_level(sim.catalog):
            self._add(folded(str(file)), file)
        self._load_kinds()
        for script in self._scripts:
            script.start()
        self._settle()

    def prepare(self) -> None:
        if self._dormant and self._start_kinds():
            resolve_damage(self._sim)

    def renew(self) -> None:
        state, files = self._sim.state, scripts_of_kinds(self._sim.catalog)
        for script in [each for each in self._scripts if each.record.name.startswith(ANY_OF)]:
            file = files.get(script.record.name.removeprefix(ANY_OF))
            text = text_or_nothing(file) if file else ""
            if not file or (_checksum(text) != script.record.checksum and not syntax_fault(text)):
                script.stop()
                self._scripts.remove(script)
                state.mod_scripts.remove(script.record)
        self._dormant = self._not_begun()

    def run(self, code: str) -> None:
        self.prepare()
        self._scripts[0].run(code)
        self._settle()

    def tick(self) -> None:
        for script in self._scripts:
            if script.tick():
                self._settle()

    def hear(self, event: Event) -> None:
        kind = event.__struct_config__.tag
        for script in self._scripts:
            if kind in script.record.listens:
                script.hear(str(kind), event)

    def weigh(self, hit: ActorDamage) -> None:
        for script in () if hit.is_certain_death else self._scripts:
            script.weigh(hit)

    def warn(self, cause: str) -> None:
        next(each for each in self._scripts if each.record.name == self.current).warn(cause)

    def save(self) -> None:
        for script in self._scripts:
            script.save()

    def close(self) -> None:
        for script in self._scripts:
            script.close()
        del self._sim

    def _settle(self) -> None:
        """After a script's turn, in which it may have made somebody and hurt him at once."""
        self._start_kinds()
        resolve_damage(self._sim)

    def _not_begun(self) -> list[str]:
        """The classes of weapons and enemies that have a script."""
        begun = {record.name for record in self._sim.state.mod_scripts}
        is_played = self._sim.state.setup.mode != "backdrop"
        return [name for name in self._sim.catalog.scripts if is_played and ANY_OF + name not in begun]

    def _start_kinds(self) -> bool:
        """Says whether there were any."""
        count = len(self._scripts)
        self._load_kinds()
        for script in self._scripts[count:]:
            script.start()
        return len(self._scripts) > count

    def _load_kinds(self) -> None:
        if not self._dormant:
            return
        state = self._sim.state
        in_play = enemies_in(state) | {f"weapon_{name}" for name in weapons_in(state)}
        for classname in [each for each in self._dormant if each in in_play]:
            self._dormant.remove(classname)
            try:
                self._add(ANY_OF + classname, script_of_kind(classname, self._sim.catalog.scripts[classname]))
            except ContentError as error:
                self._report(str(error))

    def _add(self, name: str, file: File) -> None:
        if len(self._scripts) > MOST_SCRIPTS:
            self._report(located(file, None, f"this is left out: mods may run {MOST_SCRIPTS} scripts"))
            return
        self._sim.state.mod_scripts.append(record := ScriptRecord(name=name))
        self._scripts.append(script := RunningScript(self._sim, record, self._report))
        self._load(script, file)

    def _load(self, script: RunningScript, file: File) -> None:
        script.record.file = str(file)
        try:
            text = file.text()
        except ContentError as error:
            self._report(str(error))
        else:
            script.record.checksum = _checksum(text)
            script.load(text)


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
