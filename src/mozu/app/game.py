"""The game that is on: it begins, loads and saves a World, and steps it with the local players' commands."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from mozu.app.campaign import level_after, load_campaign
from mozu.app.controls import Controls, LocalInput
from mozu.app.errors.broken_mods import catalog_without_broken_mods
from mozu.app.frontend.base import Frontend
from mozu.app.records import referee
from mozu.app.records.book import RecordBook
from mozu.app.saves.encoding import read_save, write_save
from mozu.app.saves.folder import CHECKPOINT, Saves
from mozu.app.saves.progress import Progress
from mozu.app.saves.required_mods import RequiredMods, mods_required_by_level
from mozu.app.session import Session
from mozu.app.starting import (
    entrant_of,
    first_entrants,
    grant_wishes,
    loading,
    refusal_error,
    start_from_file,
    start_on,
)
from mozu.app.tasks import TickTasks
from mozu.client.input.choice_cursor import ChoiceCursor
from mozu.client.input.order_wheel import OrderWheel
from mozu.core.console.console import Console
from mozu.core.content.files import File
from mozu.core.content.localization import Texts
from mozu.core.content.phrases import Words
from mozu.core.errors import CommandError, ContentError
from mozu.core.player_errors import Refusal, UserFileError, shown_as, words_for, words_of
from mozu.core.settings import options
from mozu.level.bundle import Bundle
from mozu.level.level import Level
from mozu.script.game_scripts import GameScripts
from mozu.script.level_script import script_in
from mozu.sim.attendance import call_roll
from mozu.sim.checkpoints import is_safe
from mozu.sim.command import Command
from mozu.sim.events import Checkpoint, Event, Message, ObjectiveChange
from mozu.sim.joining import carry_players_over, rounds_carried, vitals_carried
from mozu.sim.precache import script_files
from mozu.sim.routes.following import prepare_routes
from mozu.sim.save_validation import resume_validated
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, GameState, Mode, Setup
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.player import Player
from mozu.sim.world import World

if TYPE_CHECKING:
    from mozu.app.demos.recorder import Recorder

MAX_UNREAD_EVENTS = 500_000
SECOND_WIND = 50.0  # the least health that a checkpoint is tried again with
log = logging.getLogger(__name__)


class Game:
    _bundle: Bundle  # from the first `open` on

    def __init__(self, console: Console, user_folder: Path, seed: int) -> None:
        self.console = console
        self.settings = console.settings
        self.user_folder = user_folder
        self.seed = seed
        self.texts = Texts(self.settings)
        self.catalog = catalog_without_broken_mods(user_folder)
        self.frontend = Frontend()
        self.input = LocalInput()
        self.wheel: OrderWheel | None = None  # while the key for orders is down
        self.cursor = ChoiceCursor()
        self.saves = Saves(user_folder)
        self.progress = Progress(self.saves)
        self.records = RecordBook(user_folder)
        self.entry: referee.Entry | None = None  # in the records, if the game that is on has made one
        self.unread_events: deque[Event] = deque(maxlen=MAX_UNREAD_EVENTS)
        self.wishes: dict[str, Loadout] = {}  # by players' names, for the next game that begins
        self.session = Session(self)
        self.parting: Words = ""  # why the last game with others ended, unless the player left it himself
        self.recorder: Recorder | None = None  # of a demo
        self.watchers: list[Callable[[list[Event]], None]] = []  # of each tick's events
        self.is_over = False
        self._world: World | None = None
        self._needs: RequiredMods = {}  # the level's
        self._published = 0  # how many of the simulation's events are among the unread already
        self._tick_tasks = TickTasks()
        self.settings.watch(self._apply_difficulty, options.DIFFICULTY)
        console.on_cheat = lambda name: referee.note_cheat(self.sim.state, name)
        console.allows = lambda name: self.session.allows(name)

    @property
    def is_playing(self) -> bool:
        return self._world is not None

    @property
    def world(self) -> World:
        if self._world is None:
            raise Refusal("no level is being played; begin one with: map NAME", "error.no_game")
        return self._world

    @property
    def sim(self) -> Simulation:
        return self.world.sim

    @property
    def player(self) -> Player:
        """The one whom the keys, the console and the picture belong to."""
        return self.sim.player_named(self.input.possessed)

    @property
    def me(self) -> Creature:
        return self.sim.creature_of(self.player)

    @property
    def controls(self) -> Controls:
        return self.input.of(self.player)

    @property
    def bundle(self) -> Bundle:
        return self._bundle

    @property
    def level_name(self) -> str:
        return self._bundle.level.stem

    @property
    def next_name(self) -> str:
        """Of the level that follows this mission, if one does."""
        is_mission = self.sim.state.setup.mode == "mission"
        usual = self.sim.level.entities[0].keys.get("next", "").strip()
        return (self.sim.state.next_level or usual) if is_mission else ""

    @property
    def next_level(self) -> File:
        """Raises ContentError."""
        return level_after(self._bundle.level, self.next_name)

    @property
    def can_go_on(self) -> bool:
        """One level of another game's often comes without the next."""
        try:
            return bool(self.next_name and self.next_level)
        except ContentError:
            return self.sim.level.rules == "mozu"  # so that its author is told

    def open(self, file: File, mode: Mode = "mission") -> None:
        """Begins a playthrough: alone, but in a mode. Raises ContentError, and then the old game goes on."""
        self.open_with(file, Setup(mode))

    @loading()
    def open_with(self, file: File, setup: Setup) -> None:
        """As `open`. Raises CommandError too, if the mode will not have the level."""
        company = self.sim.present_people() if self.is_playing and setup.is_mode else []
        entrants = self.session.entrants(setup.mode, [entrant_of(self.sim, each) for each in company])
        self._begin(*start_from_file(self, file, setup, entrants), LocalInput(entrants[0].name))
        self.progress.begin_playthrough()

    @loading()
    def go_on(self) -> None:
        """To the next level, with the weapons in hand, but for the training's. Raises MozuError."""
        if not self.next_name:
            raise CommandError("no level follows this one")
        is_training = self.level_name == load_campaign().training
        cheat = "" if is_training and not self.sim.state.stored else self.sim.state.standing.lasting_cheat
        entrants = [
            entrant_of(self.sim, each, {} if is_training else rounds_carried(self.sim.creature_of(each)))
            for each in self.sim.state.players
        ]
        setup = Setup(stored=dict(self.sim.state.stored), vitals=vitals_carried(self.sim))
        self._begin(*start_from_file(self, self.next_level, setup, entrants))
        referee.inherit_cheat(self.sim.state, cheat)
        self.progress.begin_playthrough() if is_training else self.progress.begin_mission(is_next=True)
        self.save_checkpoint()

    @loading()
    def restart(self, setup: Setup | None = None) -> None:
        cheat, setup = self.sim.state.standing.inherited_cheat, setup or self.sim.state.setup
        self._begin(start_on(self, self.sim.built_level, setup, first_entrants(self.sim)), self._bundle)
        referee.inherit_cheat(self.sim.state, cheat)
        self.progress.begin_mission()

    @loading()
    def reopen(self) -> None:
        """Begins the level again from its files, with the players as they are. Raises ContentError."""
        sim, bundle = start_from_file(
            self, self.sim.level.file, self.sim.state.setup, first_entrants(self.sim)
        )
        carry_players_over(self.sim, sim)
        referee.inherit_cheat(sim.state, self.sim.state.standing.inherited_cheat)
        referee.note_cheat(sim.state, referee.LIVE_EDIT)
        self._begin(sim, bundle, self.input)
        self.progress.begin_mission()

    @loading()
    def refresh(self) -> None:
        """Goes on with the same game, by the catalog and models as they are now. Raises MozuError."""
        level = self.frontend.load(self.sim.level.file)
        if level.digest != self.sim.level.digest:
            raise ContentError(level.file, None, "this has been edited; save it again to play it")
        self.sim.script.save()
        self._resume(level.file, level, self._bundle, self.sim.state, self.input)
        self.sim.script.renew()

    def leave(self) -> None:
        if self._world:
            self._world.close()
        self._world = self.wheel = None

    def possess(self, name: str) -> None:
        """Raises CommandError."""
        self.input.possessed, self.wheel = self.sim.player_named(name).name, None
        self.frontend.spectator.eyes = ""
        self.frontend.hand_over()

    def saved(self) -> bytes:
        """Raises CommandError."""
        if self.sim.state.setup.mode == "backdrop":
            raise Refusal("there is no game to save", "error.no_game")
        data = write_save(self.sim, self._bundle, self.progress.playthrough, self._needs, self.input)
        if self.sim.state.status == "playing" and is_safe(self.sim):
            self.progress.fallback = data
        return data

    def save_quickly(self) -> None:
        """Raises CommandError."""
        if self.sim.state.status == "lost":
            raise Refusal(self.texts("hud.lost_is_not_saved"), "hud.lost_is_not_saved")
        self.saves.write_quick(self.saved(), self.progress.playthrough)

    def save_checkpoint(self) -> None:
        self.progress.pass_checkpoint()
        try:
            if self.sim.state.status != "lost":
                self.saves.write_checkpoint(self.saved(), self.progress.playthrough)
        except CommandError as error:
            log.warning("%s", error, extra=shown_as(words_of(error)))

    def load(self, name: str) -> None:
        """Raises MozuError, and then the game that was on goes on."""
        file = File.on_disk(self.saves.find(name, self.progress.playthrough))
        self._load(file, file.read())

    def retry(self) -> None:
        """From the last checkpoint or save of this game, or else from its start."""
        if self.progress.fallback is None or not self.is_playing:
            self.restart()
        else:
            self._load(File.on_disk(self.saves.path(CHECKPOINT)), self.progress.fallback, is_retry=True)
            self.world.heal_players(SECOND_WIND)

    def restore(self, snapshot: bytes, local_input: LocalInput) -> None:
        """Raises ValueError, and then nothing has changed."""
        self.world.restore(snapshot)
        self.input, self.wheel, self.entry, self._published = local_input, None, None, 0
        self.unread_events.clear()
        self.frontend.begin(self.sim)
        self.session.begun()

    def show(self, sim: Simulation, bundle: Bundle, player: str, is_cut: bool = False) -> None:
        """A game whose rules run elsewhere, through this player's eyes. A cut is to the level on show."""
        self.leave()
        self._world, self._bundle, self.input = World(sim), bundle, LocalInput(player)
        self.entry, self._published = None, 0
        self.frontend.cut() if is_cut else self.frontend.begin(sim)

    def switch_to(self, session: Session) -> None:
        before, self.session = self.session, session
        before.close()

    def tick(self, commands: Mapping[str, Command] | None = None) -> list[Event]:
        """By default with those of the local controls. Gives the tick's events."""
        events = self.session.tick(commands)
        self.console.tick_passed()
        return events

    def tell(self, events: list[Event]) -> None:
        """A tick has passed. Those of a world that is only on show are first kept for `events` here."""
        if not self.session.is_authority:
            self.unread_events += events
        self.frontend.follow(self.sim, events)
        for watcher in list(self.watchers):
            watcher(events)

    def hurry(self, goes_on: Callable[[], bool]) -> None:
        """Plays ticks unseen and unheard, so that a skipped scene leaves the world as watching would."""
        news: list[Event] = []
        while goes_on():
            news += [
                each for each in self.step(self.input.take()) if isinstance(each, Message | ObjectiveChange)
            ]
        self.tell(news)

    def publish_events(self) -> None:
        """Lets `events` print those told since the last tick, too."""
        self.unread_events += self.sim.events[self._published :]
        self._published = len(self.sim.events)

    def close(self) -> None:
        self.is_over = True
        try:
            if self.recorder:
                self.recorder.stop()
        except CommandError as error:
            log.error("%s", error)
        self.switch_to(Session(self))
        self.records.write()
        self._tick_tasks.close()

    @loading()
    def _load(self, source: File, data: bytes, is_retry: bool = False) -> None:
        saved = read_save(source, data, self.catalog)
        is_same_level = self.is_playing and saved.bundle == self._bundle
        level = self.sim.built_level if is_same_level else self.frontend.load(saved.bundle.mount())
        self._resume(source, level, saved.bundle, saved.state, saved.label.input)
        self.progress.go_on_from(data, saved.label, saved.state.status, is_retry)

    def _resume(self, source: File, level: Level, bundle: Bundle, state: GameState, keys: LocalInput) -> None:
        try:
            sim = resume_validated(level, self.catalog, state, self._world.sim if self._world else None)
            world = self._world_of(sim)
            call_roll(sim, self.session.attendees(sim.player_named(keys.possessed).name))
            self._enter(world, bundle, keys)
        except ValueError as error:
            words = words_for("error.damaged", file=source.name)
            raise UserFileError(source, f"this game cannot be resumed: {error}", words) from None

    def _begin(self, sim: Simulation, bundle: Bundle, keys: LocalInput | None = None) -> None:
        world = self._world_of(sim)
        sim.script.begin(script_in(bundle))
        if sim.state.rules.refusal:
            world.close()
            raise refusal_error(self.texts, sim, bundle.level.stem)
        grant_wishes(sim, self.wishes)
        self._enter(world, bundle, keys or LocalInput(self.input.possessed))

    def _world_of(self, sim: Simulation) -> World:
        """Raises ValueError if a saved script is damaged."""
        sim.script = scripts = GameScripts(
            sim, lambda fault: self.console.fail(fault, words_for("error.script", detail=fault))
        )
        scripts.catch_up()
        return World(sim, self._tick_tasks.run)

    def _enter(self, world: World, bundle: Bundle, keys: LocalInput) -> None:
        self.leave()
        self._world, self._bundle, self.input, self._published = world, bundle, keys, 0
        self._needs = mods_required_by_level(world.sim.built_level, bundle, script_files(world.sim.state))
        self.entry = None
        self.records.write()
        referee.note_mods(world.sim.state, bundle)
        self.publish_events()
        if world.sim.state.rules.contest or any(creature.mind for creature in world.sim.state.creatures):
            prepare_routes(world.sim)
        self.frontend.begin(world.sim)
        self.session.begun()

    def step(self, commands: Mapping[str, Command]) -> list[Event]:
        """The rules' part of a tick, with its records and checkpoints."""
        referee.note_switches(self.sim.state, self.settings)
        events, state = self.world.step(commands), self.sim.state
        if state.ended_at == state.tick:
            self.entry = referee.enter_result(self.records, self.sim, self.player, self._bundle)
        self.unread_events += events[self._published :]
        self._published = 0
        has_just_won = state.ended_at == state.tick and state.status == "won" and self.next_name
        if has_just_won or any(isinstance(event, Checkpoint) for event in events):
            self.save_checkpoint()
        return events

    def _apply_difficulty(self) -> None:
        if self._world and self.session.is_authority:
            self._world.set_difficulty(self.settings[options.DIFFICULTY])
