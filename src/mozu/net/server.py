"""Who is connected to a hosted game, and what passes between them and its world."""

import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from mozu.core.content.phrases import Phrase, Words
from mozu.core.errors import CommandError, did_you_mean
from mozu.net import protocol
from mozu.net.compatibility import Build, differences
from mozu.net.events import pack_event
from mozu.net.history import History
from mozu.net.protocol import (
    LONGEST_LINE,
    LONGEST_NAME,
    MOST_MEMBERS,
    SNAPSHOT_TICKS,
    Begin,
    Choose,
    Farewell,
    Hello,
    Line,
    Loaded,
    Member,
    Moves,
    Plan,
    Roster,
    Say,
    Welcome,
    as_text,
)
from mozu.net.seat import Seat
from mozu.net.transport import Link, Listener
from mozu.net.transport.link import FLOODED, GARBLED
from mozu.net.transport.rates import TokenBucket
from mozu.sim.attendance import arrive, call_roll, depart, most_players
from mozu.sim.command import Command
from mozu.sim.events import Chat, Event
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.player import FIRST_PLAYER
from mozu.sim.world import World

LOADING_SECONDS = 20.0  # for which a new game waits for those who were there as it began
_HELLO_SECONDS = 10.0
_SILENCE = 2.5  # seconds after which another of his name is taken to be he, come back
_ROSTER_SECONDS, _PING_SECONDS = 0.2, 2.0
_MOST_KICKED = 256
log = logging.getLogger(__name__)


@dataclass(eq=False)
class Peer:
    link: Link
    since: float
    heard_at: float
    hello: Hello | None = None
    member: Member | None = None  # once he is let in
    seat: Seat | None = None  # once he has loaded the game that is on
    moves: TokenBucket = field(default_factory=lambda: TokenBucket(120.0, 240))  # messages a second
    others: TokenBucket = field(default_factory=lambda: TokenBucket(20.0, 100))
    lines: TokenBucket = field(default_factory=lambda: TokenBucket(1.0, 8))

    def send(self, message: protocol.FromServer) -> None:
        self.link.send(protocol.encode(message))


class Server:
    def __init__(self, listener: Listener, build: Build, host: Member | None) -> None:
        """`host` plays on this machine."""
        self.listener, self.host, self.plan, self._build = listener, host, Plan(), build
        self.on_chat: Callable[[Chat], None] = lambda chat: None  # of each line that the host may see
        self.on_choice: Callable[[Member], None] = lambda member: None
        self.peers: list[Peer] = []
        self._begin = Begin(0)
        self.world: World | None = None
        self._history: History | None = None
        self._told: list[tuple[Event, bytes]] = []  # since the last snapshot
        self._due = 0  # the tick of the next snapshot
        self._awaited: set[Peer] = set()
        self._begun_at = self._listed_at = 0.0
        self._is_roster_stale = False
        self._kicked: deque[tuple[str, str]] = deque(maxlen=_MOST_KICKED)  # names and tokens

    @property
    def members(self) -> list[Member]:
        return [each for each in (self.host, *(peer.member for peer in self.peers)) if each]

    @property
    def roster(self) -> Roster:
        for peer in self.peers:
            if peer.member:
                peer.member.ping_ms, peer.member.is_playing = round(peer.link.rtt * 1000), bool(peer.seat)
        if self.host:
            self.host.is_playing = self.world is not None
        return Roster(self.members, self.plan)

    @property
    def is_waiting(self) -> bool:
        """For guests to load a game that has just begun."""
        return bool(self._awaited)

    @property
    def ticks_to_snapshot(self) -> int:
        if not (self.world and self._history) or self._awaited:
            return 1
        return min(max(self._due - self.world.sim.state.tick, 1), SNAPSHOT_TICKS)

    def begin(self, world: World | None, level: str = "", digest: str = "") -> None:
        """Takes everybody along; with no world, to the lobby."""
        self.world, self._history, self._told, self._due = world, None, [], 0
        self._begin, self._begun_at = Begin(self._begin.game + 1, level, digest), time.perf_counter()
        self._awaited = {peer for peer in self.peers if peer.member and world}
        if world:
            call_roll(world.sim, {each.name for each in self.members})
        for peer in self.peers:
            peer.seat = None
            if peer.member:
                peer.member.is_ready &= world is not None
                peer.send(self._begin)
        self.note_change()
        self.listener.flush()

    def poll(self) -> None:
        """Hears all that has come."""
        now = time.perf_counter()
        self.peers += [Peer(link, now, now) for link in self.listener.accept()]
        for peer in list(self.peers):
            try:
                for data in peer.link.receive():
                    self._hear(peer, protocol.from_client(data), now)
            except ValueError as error:
                log.debug("%s", error)
                self._dismiss(peer, GARBLED)
            if peer.link.ended is not None or (not peer.member and now - peer.since > _HELLO_SECONDS):
                self._dismiss(peer, "")
            elif peer.hello and not peer.member:
                self._admit(peer, peer.hello, now)
        if self._awaited and now - self._begun_at > LOADING_SECONDS:
            late, self._awaited = self._awaited, set()
            for peer in (each for each in late if not each.seat):
                self._unseat(peer)
        if now - self._listed_at > (_ROSTER_SECONDS if self._is_roster_stale else _PING_SECONDS):
            self._listed_at, self._is_roster_stale = now, False
            data = protocol.encode(self.roster)
            for peer in (each for each in self.peers if each.member):
                peer.link.send(data)
        if not self._history or self._awaited:  # else it goes with the next snapshot
            self.listener.flush()

    def commands(self) -> dict[str, Command]:
        """For the next tick, which must follow at once."""
        if not (self.world and self._history):
            return {}
        seats = [peer.seat for peer in self.peers if peer.seat]
        given = {seat.player.number: seat.command(self.world, self._history) for seat in seats}
        self.world.sim.remotes = {number: remote for number, (_, remote) in given.items()}
        return {seat.player.name: given[seat.player.number][0] for seat in seats}

    def publish(self, events: list[Event]) -> None:
        """After a tick."""
        if not (self.world and self._history):
            return
        sim, history, sim.remotes = self.world.sim, self._history, {}
        self._told += [(each, pack_event(each)) for each in events if not isinstance(each, Chat)]
        if sim.state.tick >= self._due:
            self._due = history.capture().tick + SNAPSHOT_TICKS
            for peer in self.peers:
                if peer.seat:
                    peer.seat.tell(sim, self._told)
                    if peer.seat.is_due(sim.state.tick, peer.link.bytes_out):
                        self._send_update(peer)
            self._told = []
            self.listener.flush()

    def say(self, member: Member | None, text: str, is_team: bool = False) -> None:
        """With no member, as the server itself."""
        if not (text := as_text(text, LONGEST_LINE)):
            return
        team = self._team_of(member) if member and is_team else None
        chat = Chat(
            member.name if member else "", text, team, tick=self.world.sim.state.tick if self.world else 0
        )
        for peer in self.peers:
            if peer.member and team in (None, self._team_of(peer.member)):
                peer.send(Line(chat))
        if not self.host or team in (None, self._team_of(self.host)):
            self.on_chat(chat)

    def kick(self, name: str) -> None:
        """Neither that name nor that program is let in again. Raises CommandError."""
        guests = {peer.member.name: peer for peer in self.peers if peer.member}
        if name not in guests:
            raise CommandError(f"no guest is called '{name}'{did_you_mean(name, guests)}")
        self._kicked.append((name, hello.token if (hello := guests[name].hello) else ""))
        self._dismiss(guests[name], "net.kicked")

    def hear_choice(self, member: Member, choice: Choose) -> None:
        member.team, member.is_ready = as_text(choice.team, LONGEST_NAME), choice.is_ready
        member.loadout = choice.loadout and _bounded(choice.loadout)
        self.on_choice(member)
        self.note_change()

    def note_change(self) -> None:
        """In the roster."""
        self._is_roster_stale = True

    def close(self) -> None:
        self.listener.close("net.host_left")
        for peer in list(self.peers):
            self._unseat(peer)

    def _hear(self, peer: Peer, message: protocol.FromClient, now: float) -> None:
        if peer not in self.peers:
            return
        peer.heard_at, member = now, peer.member
        if isinstance(message, Moves):
            if peer.seat and message.game == peer.seat.game and peer.moves.allows(now):
                peer.seat.hear(message)
                self._awaited.discard(peer)
        elif not peer.others.allows(now):
            self._dismiss(peer, FLOODED)
        elif isinstance(message, Hello) and not peer.hello:
            peer.hello = message
        elif isinstance(message, Hello) or not member:
            raise ValueError("a message is out of its turn")
        elif isinstance(message, Choose):
            self.hear_choice(member, message)
        elif isinstance(message, Say) and peer.lines.allows(now):
            self.say(member, message.text, message.is_team)
        elif isinstance(message, Loaded) and message.game == self._begin.game and not peer.seat:
            self._seat(peer, member)

    def _admit(self, peer: Peer, hello: Hello, now: float) -> None:
        name = as_text(hello.name, LONGEST_NAME) or FIRST_PLAYER
        if namesake := next((each for each in self.peers if each.member and each.member.name == name), None):
            is_he = bool(hello.token) and namesake.hello is not None and namesake.hello.token == hello.token
            if is_he or (namesake.seat and now - namesake.heard_at > _SILENCE):
                self._dismiss(namesake, "link.timed_out")
            elif namesake.seat and namesake.heard_at < peer.since + 0.5:
                return  # until it shows whether that one is still there
        room = most_players(self.world.sim) if self.world else MOST_MEMBERS
        if why := differences(self._build, hello.build):
            self._dismiss(peer, why)
        elif any(name == each or (token and token == hello.token) for each, token in self._kicked):
            self._dismiss(peer, "net.kicked")
        elif len(self.members) >= room:
            self._dismiss(peer, Phrase("net.full", {"most": str(room)}))
        else:
            peer.member = Member(self._free_name(name))
            for message in (Welcome(peer.member.name), self.roster, self._begin):
                peer.send(message)
            self.note_change()
            log.info("%s has joined.", peer.member.name)

    def _free_name(self, wanted: str) -> str:
        """Not that of a member, nor of a player who is here without being one."""
        taken = {each.name for each in self.members}
        taken |= {each.name for each in self.world.sim.present_people()} if self.world else set()
        names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
        return next(each for each in names if each not in taken)

    def _seat(self, peer: Peer, member: Member) -> None:
        if not (world := self.world):
            return
        contest = world.sim.state.rules.contest
        team = member.team if contest and member.team in contest.teams else None
        player = next((each for each in world.sim.present_people() if each.name == member.name), None)
        try:
            player = player or arrive(world.sim, member.name, team, member.loadout)
        except CommandError:
            self._dismiss(peer, Phrase("net.full", {"most": str(most_players(world.sim))}))
            return
        player.is_guest, player.pilot, peer.seat = True, None, Seat(self._begin.game, player)
        if self._history:
            self._history.capture()
        self._history = self._history or History(world.sim)
        self._send_update(peer)
        self.listener.flush()
        self.note_change()

    def _send_update(self, peer: Peer) -> None:
        if peer.seat and self.world and self._history:
            update, is_key = peer.seat.update(self.world.sim, self._history)
            (peer.link.send if is_key else peer.link.send_lossy)(protocol.encode(update))
            if news := peer.seat.news():
                peer.send(news)

    def _dismiss(self, peer: Peer, why: Words) -> None:
        if peer in self.peers:
            if why:
                peer.send(Farewell(why))
            peer.link.close()
            self._unseat(peer)
            self.peers.remove(peer)
            if peer.member:
                log.info("%s has left.", peer.member.name)
                self.note_change()

    def _unseat(self, peer: Peer) -> None:
        peer.seat = None
        self._awaited.discard(peer)
        if self.world and peer.member:
            for player in self.world.sim.present_people():
                if player.name == peer.member.name:
                    depart(self.world.sim, player)
        if not any(each.seat for each in self.peers):
            self._history, self._told = None, []

    def _team_of(self, member: Member) -> str:
        players = self.world.sim.state.players if self.world else []
        player = next((each for each in players if each.name == member.name), None)
        return self.world.sim.creature_of(player).team if self.world and player else member.team


def _bounded(loadout: Loadout) -> Loadout:
    def names(words: list[str]) -> list[str]:
        return [as_text(each, 64) for each in words[:16]]

    return Loadout(names(loadout.weapons), loadout.squad and names(loadout.squad))
