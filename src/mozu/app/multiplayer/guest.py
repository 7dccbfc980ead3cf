"""A game that somebody else hosts."""

import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from threading import Thread
from typing import Any, Literal

from mozu.app.errors.crash_report import summary
from mozu.app.game import Game
from mozu.app.multiplayer.party import Party
from mozu.app.own_levels import own_levels
from mozu.app.records import referee
from mozu.app.session import Session
from mozu.core.arrays import Vec
from mozu.core.content.files import File, folded
from mozu.core.content.mounts import content_files
from mozu.core.content.phrases import Phrase, Words
from mozu.core.errors import MozuError
from mozu.core.player_errors import words_of
from mozu.formats.model_loader import MODEL_SUFFIXES
from mozu.level.bundle import Bundle
from mozu.level.level import Level
from mozu.net import protocol
from mozu.net.bot import RemoteBot
from mozu.net.compatibility import level_digest, own_build
from mozu.net.errors import NetError
from mozu.net.invitation import Invitation
from mozu.net.protocol import (
    Begin,
    Farewell,
    Hello,
    Line,
    Loaded,
    News,
    Roster,
    Say,
    Update,
    Welcome,
    as_text,
)
from mozu.net.replica import Replica
from mozu.net.transport import Link, connect
from mozu.net.transport.link import GARBLED
from mozu.sim.autoplay.behaviours import has_more_to_play
from mozu.sim.command import Command
from mozu.sim.events import Event
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.mind import ORIGIN

Status = Literal["connecting", "lobby", "loading", "playing", "over"]
_TOKEN = secrets.token_hex(8)  # by which a server knows this program again
_SENDING = 1 / 32  # seconds between two packets of moves, unless one cannot wait
_WELCOME_SECONDS = 20.0
_LONGEST_HEARING = 0.25  # seconds in a frame, so that no flood keeps him from leaving
log = logging.getLogger(__name__)


class Guest(Party):
    """Make one, and then `game.switch_to` it. If it ends by itself, `game.parting` says why."""

    def __init__(self, game: Game, invitation: Invitation, name: str, offered: File | None = None) -> None:
        """`offered` is a level that may be played beside those in maps/."""
        super().__init__(game, as_text(name, protocol.LONGEST_NAME))
        self.invitation, self._offered, self._roster = invitation, offered, Roster()
        self.status: Status = "connecting"
        self.on_entering: Callable[[], None] = lambda: None  # each game
        self._link: Link | None = None
        self._unheard: deque[bytes] = deque()
        self._dialled: Future[Link] = Future()
        self._begin, self._began_at, self._sent_at = Begin(0), time.perf_counter(), 0.0
        self._level: tuple[Level, Bundle, str] | None = None  # with its digest
        self._replica: Replica | None = None
        self._bot = RemoteBot()
        self._corrections = 0  # in the games before this one
        self._is_urgent = False
        self._is_in_at_the_end = (
            False  # he has played in the game that is on, and its result is still to come
        )
        self._x_ray = ""  # a cheat of his own in it, of which the host knows nothing
        Thread(target=self._dial, name="dial", daemon=True).start()

    @property
    def roster(self) -> Roster:
        return self._roster

    @property
    def can_pause(self) -> bool:
        return self._replica is None

    @property
    def pace(self) -> float:
        if self._replica and self.status == "playing":
            return self._replica.pacing.pace * self._replica.can_step
        return 0.0 if self.status == "loading" else 1.0

    @property
    def slip(self) -> Vec:
        return self._replica.prediction.slip if self._replica else ORIGIN

    @property
    def silence(self) -> float:
        """Seconds since the last snapshot."""
        return (
            time.perf_counter() - self._replica.heard_at
            if self._replica and self.status == "playing"
            else 0.0
        )

    def choose(
        self, loadout: Loadout | None = None, team: str | None = None, is_ready: bool | None = None
    ) -> None:
        super().choose(loadout, team, is_ready)
        self._send(self.choice)

    def say(self, text: str, is_team: bool = False) -> None:
        self._send(Say(as_text(text, protocol.LONGEST_LINE), is_team))

    def figures(self) -> dict[str, Any]:
        link, replica = self._link, self._replica
        return {
            "rtt_ms": link.rtt * 1000 if link else None,
            "bytes_in": link.bytes_in if link else 0,
            "bytes_out": link.bytes_out if link else 0,
            "largest_packet": link.largest_packet if link else 0,
            "corrections": self._corrections + (replica.prediction.corrections if replica else 0),
        }

    def wait_for_link(self) -> None:
        """And greets the server, but hears nothing yet. Raises NetError."""
        self._link, self._began_at = self._dialled.result(), time.perf_counter()
        self._send(Hello(own_build(), self.name, _TOKEN))

    def poll(self) -> None:
        try:
            if self._link is None and self._dialled.done():
                self.wait_for_link()
            if self._link:
                self._receive(self._link)
        except NetError as error:
            self._end(error.words)
        except ValueError as error:
            log.warning("%s", error)
            self._end(GARBLED)
        except MozuError as error:
            self._end(words_of(error))

    def tick(self, commands: Mapping[str, Command] | None) -> list[Event]:
        game, replica = self.game, self._replica
        if replica is None:
            return super().tick(commands)
        if self.status != "playing" or not replica.can_step:
            return []
        try:
            events = replica.advance()
        except ValueError as error:
            log.warning("%s", error)
            self._end(GARBLED)
            return []
        command = game.controls.take()
        if piloted := self._bot.command(replica, events, command):
            command, game.controls.heading, game.controls.pitch = piloted, piloted.heading, piloted.pitch
            replica.look()
        events += replica.step(command) + self._take_chat()
        if not game.frontend.is_live:
            replica.look()
        self._is_urgent |= bool(command.pressed)
        self._keep_record(replica)
        game.tell(events)
        return events

    def flush(self) -> None:
        now, replica = time.perf_counter(), self._replica
        self._bar_x_rays()
        if (
            replica
            and self._link
            and self.status == "playing"
            and (self._is_urgent or now - self._sent_at >= _SENDING)
        ):
            moves = replica.moves()
            moves.is_on_autoplay = has_more_to_play(replica.sim, replica.player)
            self._link.send_lossy(protocol.encode(moves))
            self._link.flush()
            self._sent_at, self._is_urgent = now, False

    def drawn(self, tick: float) -> None:
        if self._replica:
            self._replica.drawn(tick)

    def begun(self) -> None:
        """He has gone to the main menu, or begun a game of his own."""
        if self._replica or self.game.sim.state.setup.mode != "backdrop":
            self._replica = None
            self.game.switch_to(Session(self.game))

    def survive(self, error: Exception) -> bool:
        log.warning("the host's game cannot be shown. %s", summary(error))
        self._end(GARBLED)
        return True

    def close(self) -> None:
        self.status = "over"
        self._dialled.add_done_callback(_hang_up)
        self._leave_world()

    def _keep_record(self, replica: Replica) -> None:
        game, state = self.game, replica.sim.state
        if state.ended_at is None:
            self._is_in_at_the_end, self._x_ray = True, self._x_ray or referee.x_ray_in(game.settings)
        elif self._is_in_at_the_end:
            self._is_in_at_the_end, state.standing.cheat = False, state.standing.cheat or self._x_ray
            game.entry = referee.enter_guests_result(game.records, replica.sim, replica.player, game.bundle)

    def _bar_x_rays(self) -> None:
        """Against other people, before a frame can show them."""
        settings = self.game.settings
        if self._replica and self._replica.sim.state.rules.contest:
            for setting in (each for each in referee.X_RAYS if settings[each]):
                log.warning("%s is off in a contest that another hosts", setting.name)
                settings.set(setting, False, "the contest")

    def _dial(self) -> None:
        try:
            self._dialled.set_result(
                connect(self.invitation.host, self.invitation.port, self.invitation.code)
            )
        except NetError as error:
            self._dialled.set_exception(error)

    def _send(self, message: protocol.FromClient) -> None:
        if self._link and (self.status != "connecting" or isinstance(message, Hello)):
            self._link.send(protocol.encode(message))
            self._link.flush()

    def _receive(self, link: Link) -> None:
        """Raises MozuError or ValueError."""
        if self._replica:
            self._replica.note_time(time.perf_counter())
        begun = self._begin
        self._unheard = self._unheard or deque(link.receive())
        until = time.perf_counter() + _LONGEST_HEARING
        while self._unheard and time.perf_counter() < until:
            self._hear(protocol.from_server(self._unheard.popleft()))
        if link.ended is not None and not self._unheard:
            raise NetError(link.ended, link.ended)
        if self.status == "connecting" and time.perf_counter() - self._began_at > _WELCOME_SECONDS:
            raise NetError("the server does not answer", "link.timed_out")
        if self._begin is not begun:
            self._follow(self._begin)
        elif self._replica and self.status == "playing":
            self._replica.settle()

    def _hear(self, message: protocol.FromServer) -> None:
        match message:
            case Farewell(why):
                raise NetError("the server has ended the connection", why)
            case Welcome(name):
                self.name, self.status = name, "lobby"
                self._send(self.choice)
            case Roster():
                self._roster = message
            case Line(chat):
                chat.who, chat.said = as_text(chat.who, 64), as_text(chat.said, protocol.LONGEST_LINE)
                self._hear_chat(chat)
            case Begin():
                self._begin, self.status = message, "lobby"
            case Update() | News() if message.game != self._begin.game:
                pass
            case Update() | News() if self._replica and self.status == "playing":
                self._replica.hear(message)
            case Update(base=0) if self._level and self.status == "loading":
                self._enter(*self._level[:2], message)

    def _follow(self, begin: Begin) -> None:
        """Raises MozuError."""
        if not begin.level:
            self.choice.is_ready = False
            self._leave_world()
            return
        self.status = "loading"
        if not (self._level and self._replica and self._level[2] == begin.digest):
            level = self.game.frontend.load(self._find_level(begin.level))
            self._level = level, Bundle.of(level), level_digest(level)
        if self._level[2] != begin.digest:
            raise NetError("the level differs", Phrase("net.level_differs", {"level": _quoted(begin.level)}))
        self._send(Loaded(begin.game))

    def _find_level(self, name: str) -> File:
        """By its name alone: a server chooses no path."""
        own = [file for suffix in (".map", *MODEL_SUFFIXES) for file in content_files("maps", suffix)]
        for file in filter(None, (self._offered, *own, *own_levels(self.game.user_folder))):
            if folded(file.stem) == folded(name):
                return file
        raise NetError("there is no such level", Phrase("net.level_lacking", {"level": _quoted(name)}))

    def _enter(self, level: Level, bundle: Bundle, first: Update) -> None:
        game = self.game
        replica = Replica(level, game.catalog, first, game.sim if game.is_playing else None)
        self._corrections = self.figures()["corrections"]
        self._replica, self._bot, self.status = replica, RemoteBot(), "playing"
        self.is_authority, self._is_in_at_the_end, self._x_ray = False, False, ""
        game.show(replica.sim, bundle, replica.player.name)
        self.on_entering()

    def _leave_world(self) -> None:
        if self._replica:
            self._replica, self.is_authority = None, True
            if self.game.frontend.is_live and not self.game.is_over:
                self.game.frontend.open_menu("main")
            else:
                self.game.leave()

    def _end(self, why: Words) -> None:
        self.game.parting = why
        self.game.switch_to(Session(self.game))


def _hang_up(dialled: Future[Link]) -> None:
    if not dialled.exception():
        dialled.result().close()


def _quoted(name: str) -> str:
    """So that it is no text's identifier."""
    return f"'{as_text(name, 64)}'"
