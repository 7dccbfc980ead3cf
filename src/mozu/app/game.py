"""The running game: the level being played, its ticks, and whoever is watching."""

import logging
from collections import deque
from collections.abc import Callable
from pathlib import Path

from panda3d.core import AsyncTaskManager

from mozu.app.audience import Audience
from mozu.app.tasks import TICK_TASKS, schedule
from mozu.core import options
from mozu.core.bank import Bank
from mozu.core.console import Console
from mozu.core.errors import ContentError
from mozu.core.files import File
from mozu.core.folders import write_atomically
from mozu.core.language import Texts
from mozu.level.level import Level
from mozu.script.level_script import LevelScript
from mozu.sim.catalog import load_catalog
from mozu.sim.events import Checkpoint, Event, Message, ObjectiveChange
from mozu.sim.factory import unknowns
from mozu.sim.routes.following import prepare_routes
from mozu.sim.simulation import Simulation
from mozu.sim.snapshot import read_snapshot, write_snapshot
from mozu.sim.start import carry_player_over, new_game, resume
from mozu.sim.state import GameState

MAX_UNREAD_EVENTS = 500_000
CHECKPOINT = "checkpoint"  # the save that a trigger_checkpoint makes
log = logging.getLogger(__name__)


class Game:
    sim: Simulation  # from the first `open` on
    script: LevelScript

    def __init__(self, console: Console, user_folder: Path, seed: int) -> None:
        self.console = console
        self.settings = console.settings
        self.user_folder = user_folder
        self.seed = seed
        self.texts = Texts(self.settings)
        self.bank = Bank(self.settings)
        self.catalog = load_catalog()
        self.audience = Audience()
        self.unread_events: deque[Event] = deque(maxlen=MAX_UNREAD_EVENTS)
        self.is_over = self._has_checkpoint = False
        self._published = 0  # how many of the simulation's events are among the unread already
        self._tick_tasks = AsyncTaskManager("tick")
        schedule(self._tick_tasks, TICK_TASKS, lambda: self.sim)
        self.settings.watch(self._apply_difficulty, options.DIFFICULTY)

    def open(self, file: File) -> None:
        """Raises ContentError, and then the game that was on goes on."""
        self._begin(self._new_game(file))

    def reopen(self) -> None:
        """Begins the level again from its files, with the player as and where he is. Raises ContentError."""
        sim = self._new_game(self.sim.level.file)
        carry_player_over(self.sim, sim)
        self._begin(sim)

    def refresh(self) -> None:
        """Goes on with the same game, by the catalog and models as they are now. Raises ContentError."""
        level = self.audience.load(self.sim.level.file)
        if level.digest != self.sim.level.digest:
            raise ContentError(level.file, None, "this has been edited; save it again to play it")
        had_checkpoint = self._has_checkpoint
        self._resume(level.file, level, self.sim.state)
        self._has_checkpoint = had_checkpoint

    def restart(self) -> None:
        self._begin(
            new_game(self.sim.built_level, self.catalog, self.seed, self.settings[options.DIFFICULTY])
        )

    def restore(self, save: File) -> None:
        """Raises ContentError, and then the game that was on goes on."""
        snapshot = read_snapshot(save, self.catalog)
        level = self.audience.load(snapshot.level)
        if level.digest != snapshot.level_digest:
            raise ContentError(save, None, f"{snapshot.level} has been edited since this was saved")
        self._resume(save, level, snapshot.state)

    def retry(self) -> None:
        if self._has_checkpoint:
            self.restore(File.on_disk(self.save_path(CHECKPOINT)))
            self._has_checkpoint = True
        else:
            self.restart()

    def save_path(self, name: str) -> Path:
        return self.user_folder / "saves" / f"{name}.sav"

    def tick(self) -> None:
        self.audience.follow(self.sim, self._step())
        self.console.tick_passed()

    def hurry(self, goes_on: Callable[[], bool]) -> None:
        """Plays ticks unseen and unheard, so that a skipped scene leaves the world as watching would."""
        news: list[Event] = []
        while goes_on():
            news += [event for event in self._step() if isinstance(event, Message | ObjectiveChange)]
        self.audience.follow(self.sim, news)

    def publish_events(self) -> None:
        """Lets `events` print those told since the last tick, too."""
        self.unread_events += self.sim.events[self._published :]
        self._published = len(self.sim.events)

    def close(self) -> None:
        self._tick_tasks.cleanup()

    def _new_game(self, file: File) -> Simulation:
        level = self.audience.load(file)
        for warning in (*level.warnings, *unknowns(level, self.catalog)):
            log.warning("%s", warning)
        return new_game(level, self.catalog, self.seed, self.settings[options.DIFFICULTY])

    def _resume(self, source: File, level: Level, state: GameState) -> None:
        try:
            self._begin(resume(level, self.catalog, state), is_resumed=True)
        except ValueError as error:
            raise ContentError(source, None, f"this game cannot be resumed: {error}") from None

    def _step(self) -> list[Event]:
        self.sim.state.tick += 1
        self._tick_tasks.poll()
        self.publish_events()
        events, self.sim.events, self._published = self.sim.events, [], 0
        if self.sim.player.is_alive and any(isinstance(event, Checkpoint) for event in events):
            self._save_checkpoint()
        return events

    def _save_checkpoint(self) -> None:
        try:
            write_atomically(self.save_path(CHECKPOINT), write_snapshot(self.sim))
            self._has_checkpoint = True
        except OSError as error:
            log.warning("the checkpoint cannot be saved: %s", error)

    def _begin(self, sim: Simulation, is_resumed: bool = False) -> None:
        """Raises ValueError, having changed nothing, if the script's journal cannot be replayed."""
        script = LevelScript(sim, self.console.fail)
        script.resume() if is_resumed else script.begin()
        self.sim, self.script, self._has_checkpoint, self._published = sim, script, False, 0
        self.publish_events()
        if any(creature.mind for creature in sim.state.creatures):
            prepare_routes(sim)
        self.audience.begin(sim)

    def _apply_difficulty(self) -> None:
        if hasattr(self, "sim"):
            self.sim.state.difficulty = self.settings[options.DIFFICULTY]
