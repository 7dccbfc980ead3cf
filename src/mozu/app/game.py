"""The running game: the level being played, its ticks, and whoever is watching."""

import logging
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from panda3d.core import AsyncTaskManager

from mozu.app.audience import Audience
from mozu.app.campaign import level_after, load_campaign
from mozu.app.faults.broken_mods import catalog_without_broken_mods
from mozu.app.saves.encoding import Playthrough, read_save, write_save
from mozu.app.saves.folder import CHECKPOINT, Saves
from mozu.app.saves.needs import Needs, needs_of_level
from mozu.app.tasks import TICK_TASKS, schedule
from mozu.core.caching.bank import Bank
from mozu.core.console.console import Console
from mozu.core.content.files import File
from mozu.core.content.language import Texts
from mozu.core.errors import CommandError, ContentError
from mozu.core.settings import options
from mozu.level.bundle import Bundle
from mozu.level.level import Level
from mozu.script.level_script import LevelScript, script_in
from mozu.sim.checkpoints import is_safe
from mozu.sim.events import Checkpoint, Event, Message, ObjectiveChange
from mozu.sim.factory import unknowns
from mozu.sim.fixtures.parts import arrange_parts
from mozu.sim.record import Mode, Setup
from mozu.sim.routes.following import prepare_routes
from mozu.sim.simulation import Simulation
from mozu.sim.start import carry_player_over, new_game, rounds_carried
from mozu.sim.state import GameState
from mozu.sim.vetting import resume_vetted

MAX_UNREAD_EVENTS = 500_000
SECOND_WIND = 50.0  # the least health that a checkpoint is tried again with
log = logging.getLogger(__name__)


class Game:
    script: LevelScript  # from the first `open` on
    _bundle: Bundle

    def __init__(self, console: Console, user_folder: Path, seed: int) -> None:
        self.console = console
        self.settings = console.settings
        self.user_folder = user_folder
        self.seed = seed
        self.texts = Texts(self.settings)
        self.bank = Bank(self.settings)
        self.catalog = catalog_without_broken_mods(user_folder)
        self.audience = Audience()
        self.unread_events: deque[Event] = deque(maxlen=MAX_UNREAD_EVENTS)
        self.saves = Saves(user_folder)
        self.is_over = False
        self._sim: Simulation | None = None
        self._checkpoint: bytes | None = None  # the save last made or loaded in this game
        self.playthrough = Playthrough.new()
        self._needs: Needs = {}  # the level's
        self._published = 0  # how many of the simulation's events are among the unread already
        self._tick_tasks = AsyncTaskManager("tick")
        game = weakref.proxy(self)  # Panda3D never lets go of a task's function
        schedule(self._tick_tasks, TICK_TASKS, lambda: game.sim)
        self.settings.watch(self._apply_difficulty, options.DIFFICULTY)

    @property
    def is_playing(self) -> bool:
        return self._sim is not None

    @property
    def sim(self) -> Simulation:
        if self._sim is None:
            raise CommandError("no level is being played; begin one with: map NAME")
        return self._sim

    @property
    def level_name(self) -> str:
        return self._bundle.level.stem

    @property
    def next_name(self) -> str:
        """Of the level that follows this mission, if one does."""
        is_mission = self.sim.state.setup.mode == "mission"
        return self.sim.level.entities[0].keys.get("next", "").strip() if is_mission else ""

    def open(self, file: File, mode: Mode = "mission") -> None:
        """Begins a playthrough. Raises ContentError, and then the game that was on goes on."""
        self._begin(*self._new_game(file, Setup(mode)))
        self.playthrough = Playthrough.new()

    def go_on(self) -> None:
        """To the next level, with the weapons in hand, but for the training's. Raises MozuError."""
        if not self.next_name:
            raise CommandError("no level follows this one")
        before, is_training = self.playthrough, self.level_name == load_campaign().training
        setup = Setup("mission", {} if is_training else rounds_carried(self.sim.player))
        self._begin(*self._new_game(level_after(self._bundle.level, self.next_name), setup))
        onward = replace(before, missions=before.missions + 1, checkpoints=0)
        self.playthrough = Playthrough.new() if is_training else onward
        self.save_checkpoint()

    def leave(self) -> None:
        if self._sim:
            self.script.close()
        self._sim = None

    def reopen(self) -> None:
        """Begins the level again from its files, with the player as and where he is. Raises ContentError."""
        sim, bundle = self._new_game(self.sim.level.file, self.sim.state.setup)
        carry_player_over(self.sim, sim)
        self._begin(sim, bundle)
        self.playthrough = replace(self.playthrough, checkpoints=0)

    def refresh(self) -> None:
        """Goes on with the same game, by the catalog and models as they are now. Raises MozuError."""
        level = self.audience.load(self.sim.level.file)
        if level.digest != self.sim.level.digest:
            raise ContentError(level.file, None, "this has been edited; save it again to play it")
        self.sim.save_script()
        checkpoint = self._checkpoint
        self._resume(level.file, level, self._bundle, self.sim.state)
        self._checkpoint = checkpoint

    def restart(self) -> None:
        self._begin(self._started(self.sim.built_level, self.sim.state.setup), self._bundle)
        self.playthrough = replace(self.playthrough, checkpoints=0)

    def retry(self) -> None:
        """From the last checkpoint or save of this game, or else from its start."""
        if self._checkpoint is None or not self.is_playing:
            self.restart()
        else:
            self._restore(File.on_disk(self.saves.path(CHECKPOINT)), self._checkpoint, is_retry=True)
            self.sim.player.health = max(self.sim.player.health, SECOND_WIND)

    def saved(self) -> bytes:
        """Raises CommandError."""
        if self.sim.state.setup.mode == "backdrop":
            raise CommandError("there is no game to save")
        data = write_save(self.sim, self._bundle, self.playthrough, self._needs)
        if self.sim.state.status == "playing" and is_safe(self.sim):
            self._checkpoint = data
        return data

    def save_quickly(self) -> None:
        """Raises CommandError."""
        if self.sim.state.status == "lost":
            raise CommandError(self.texts("hud.lost_is_not_saved"))
        self.saves.write_quick(self.saved(), self.playthrough)

    def save_checkpoint(self) -> None:
        self.playthrough = replace(self.playthrough, checkpoints=self.playthrough.checkpoints + 1)
        try:
            if self.sim.state.status != "lost":
                self.saves.write_checkpoint(self.saved(), self.playthrough)
        except CommandError as error:
            log.warning("%s", error)

    def load(self, name: str) -> None:
        """Raises MozuError, and then the game that was on goes on."""
        file = File.on_disk(self.saves.find(name, self.playthrough))
        self._restore(file, file.read())

    def tick(self) -> None:
        if self.is_playing:
            self.audience.follow(self.sim, self._step())
        else:
            self.audience.idle()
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

    def _new_game(self, file: File, setup: Setup) -> tuple[Simulation, Bundle]:
        level = self.audience.load(file)
        for warning in (*level.warnings, *unknowns(level, self.catalog)):
            log.warning("%s", warning)
        return self._started(level, setup), Bundle.of(level)

    def _started(self, level: Level, setup: Setup) -> Simulation:
        return new_game(level, self.catalog, self.seed, self.settings[options.DIFFICULTY], setup)

    def _restore(self, source: File, data: bytes, is_retry: bool = False) -> None:
        saved = read_save(source, data, self.catalog)
        is_same_level = self.is_playing and saved.bundle == self._bundle
        level = self.sim.built_level if is_same_level else self.audience.load(saved.bundle.mount())
        self._resume(source, level, saved.bundle, saved.state)
        label = saved.label
        # Format 1's saves belong to no playthrough, so nothing ever takes their place.
        if label.playthrough.id:
            self.playthrough = label.playthrough
        elif not is_retry:
            self.playthrough = Playthrough.new()
        if saved.state.status == "playing":
            self._checkpoint = data
        elif saved.state.status == "lost" and (living := self.saves.last_living(label)):
            with suppress(ContentError):
                self._checkpoint = File.on_disk(living).read()

    def _resume(self, source: File, level: Level, bundle: Bundle, state: GameState) -> None:
        try:
            self._begin(resume_vetted(level, self.catalog, state), bundle, is_resumed=True)
        except ValueError as error:
            if self.is_playing:  # the two games share the level, whose doors have just been moved
                self.sim.level = self.sim.built_level
                arrange_parts(self.sim)
            raise ContentError(source, None, f"this game cannot be resumed: {error}") from None

    def _step(self) -> list[Event]:
        state = self.sim.state
        state.tick += 1
        self._tick_tasks.poll()
        self.publish_events()
        events, self.sim.events, self._published = self.sim.events, [], 0
        has_just_won = state.score.ended_at == state.tick and state.status == "won" and self.next_name
        if has_just_won or any(isinstance(event, Checkpoint) for event in events):
            self.save_checkpoint()
        return events

    def _begin(self, sim: Simulation, bundle: Bundle, is_resumed: bool = False) -> None:
        """Raises ValueError, having changed nothing, if a saved script is damaged."""
        script = LevelScript(sim, self.console.fail)
        if not is_resumed and sim.state.setup.mode == "mission" and (text := script_in(bundle)) is not None:
            script.begin(text)
        self.leave()
        self._sim, self.script, self._bundle, self._checkpoint, self._published = sim, script, bundle, None, 0
        self._needs = needs_of_level(sim.built_level, bundle)
        self.publish_events()
        if any(creature.mind for creature in sim.state.creatures):
            prepare_routes(sim)
        self.audience.begin(sim)

    def _apply_difficulty(self) -> None:
        if self.is_playing:
            self.sim.state.difficulty = self.settings[options.DIFFICULTY]
