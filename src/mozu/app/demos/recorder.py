"""Records whatever game is on show, tick by tick, through loads and from one level to the next."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from mozu.app.demos.folder import create
from mozu.app.game import Game
from mozu.app.saves.required_mods import RequiredMods, merged, mods_required_by_level, mods_required_by_state
from mozu.core.content.mounts import mounted_mods
from mozu.core.errors import CommandError
from mozu.core.player_errors import Refusal, disk_fault, words_of
from mozu.net.demo.writer import DemoFull, DemoWriter
from mozu.sim.events import Event
from mozu.sim.precache import script_files
from mozu.sim.state.game import GameState

_MOD_TICKS = 30
log = logging.getLogger(__name__)


class Recorder:
    """At the main menu it waits for a game. It stops when that is left for the menu."""

    def __init__(self, game: Game, path: Path) -> None:
        """Raises CommandError."""
        self.path, self._game = path, game
        self._stream: BinaryIO | None = None
        self._writer: DemoWriter | None = None
        self._state: GameState | None = None  # of the game that is being recorded
        self._tick = 0
        self._needs: RequiredMods = {}
        self._untold: list[Event] = []
        game.recorder = self
        game.watchers.append(self._follow)
        if game.is_playing:
            self._record([])

    @property
    def length(self) -> int:
        """In ticks."""
        return self._writer.frames - 1 if self._writer else 0

    def stop(self) -> None:
        """Raises CommandError."""
        try:
            if self._writer and self._state:
                self._require(mods_required_by_state(self._state))
                self._writer.finish()
                log.info("%s", self._game.texts("demo.recorded", file=self.path))
        except OSError as error:
            raise self._unwritable(error) from None
        finally:
            self._let_go()

    def _follow(self, events: list[Event]) -> None:
        state = self._game.sim.state
        is_skip = state is self._state and state.tick != self._tick + 1 and self._game.session.is_authority
        self._tick, self._untold = state.tick, self._untold + events
        try:
            if not is_skip:  # which took no time to watch
                events, self._untold = self._untold, []
                self._record(events)
        except CommandError as error:
            self._game.console.fail(str(error), words_of(error))

    def _record(self, events: list[Event]) -> None:
        game, sim = self._game, self._game.sim
        if sim.state.setup.mode == "backdrop":
            if self._writer:
                self.stop()
            return
        try:
            writer = self._writer or self._open()
            if sim.state is not self._state:
                self._state, self._tick = sim.state, sim.state.tick
                writer.begin(sim, game.bundle)
                self._require(mods_required_by_level(sim.built_level, game.bundle, script_files(sim.state)))
            if mounted_mods and writer.frames % _MOD_TICKS == 0:  # its weapon may come at any time
                self._require(mods_required_by_state(sim.state))
            writer.add(events, game.player.name)
        except OSError as error:
            self._let_go()
            raise self._unwritable(error) from None
        except DemoFull:
            self.stop()
            message = f"{self.path} is as long as a demo can be, so the recording has stopped"
            raise Refusal(message, "error.demo.full") from None

    def _open(self) -> DemoWriter:
        self._stream, kept = create(self.path)
        if kept:
            log.info("%s", self._game.texts("demo.kept", file=kept))
        self._writer = DemoWriter(self._stream)
        return self._writer

    def _require(self, needs: RequiredMods) -> None:
        if self._writer and (needs := merged(self._needs, needs)) != self._needs:
            self._needs = needs
            self._writer.require(needs)

    def _let_go(self) -> None:
        self._game.recorder = None
        self._game.watchers.remove(self._follow)
        with suppress(OSError):
            if self._stream:
                self._stream.close()

    def _unwritable(self, error: OSError) -> Refusal:
        message = f"{self.path} cannot be written, so the recording has stopped: {error.strerror}"
        return Refusal(message, disk_fault("error.demo.unwritable", self.path, error))
