"""All the scripts of one game: the level's or the mode's, and then those that mods bring."""

from collections.abc import Callable

from mozu.core.content.files import File, folded
from mozu.core.errors import ContentError, located
from mozu.script.api.events import EVENTS
from mozu.script.running import RunningScript, check_stored
from mozu.sim.damage import resolve_damage
from mozu.sim.definitions.scripts import mode_files, scripts_for_every_level
from mozu.sim.events import Event
from mozu.sim.simulation import ActorDamage, ScriptHooks, Simulation
from mozu.sim.state.story import MOST_SCRIPTS, ScriptRecord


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
        sim, main, mode = self._sim, self._scripts[0], self._sim.state.setup.mode
        if mode == "backdrop":
            return
        if file := mode_files().get(mode):
            self._load(main, file)
        elif mode == "mission" and text is not None:
            # It may be waiting for a man's death, which a surrender would put off for ever.
            sim.state.tactics.allows_surrender = bool(sim.level.entities[0].number("surrender", 0.0))
            main.load(text)
        for file in scripts_for_every_level():
            self._add(folded(str(file)), file)
        for script in self._scripts:
            script.start()
        resolve_damage(sim)

    def run(self, code: str) -> None:
        self._scripts[0].run(code)
        resolve_damage(self._sim)

    def tick(self) -> None:
        for script in self._scripts:
            if script.tick():
                resolve_damage(self._sim)

    def hear(self, event: Event) -> None:
        kind = event.__struct_config__.tag
        for script in self._scripts:
            if kind in script.record.listens:
                script.hear(str(kind), getattr(event, EVENTS[str(kind)]), event)

    def weigh(self, hit: ActorDamage) -> None:
        for script in () if hit.is_certain_death else self._scripts:
            script.weigh(hit)

    def save(self) -> None:
        for script in self._scripts:
            script.save()

    def close(self) -> None:
        for script in self._scripts:
            script.close()
        del self._sim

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
            script.load(text)
