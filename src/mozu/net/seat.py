"""One client's part in one game, on the server: his moves in, and his snapshots and events out."""

import math
from collections.abc import Callable
from dataclasses import replace

from mozu.net.delta import deflated
from mozu.net.events import joined
from mozu.net.history import History
from mozu.net.inbox import LONGEST_WAIT, Inbox
from mozu.net.own import write_own
from mozu.net.protocol import Move, Moves, News, Update
from mozu.net.snapshot import Snapshot
from mozu.sim import events
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Command
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.sim.state.player import Player
from mozu.sim.state.remote import Remote, shift_animation, shift_clock
from mozu.sim.world import World

RATE = 19_500  # bytes a second to one client, above which he is sent fewer snapshots
_HEADERS, _PACKET = 28, 600  # bytes of IP and UDP, in a usual packet of so many
_SAVINGS = 1500  # bytes
_LONGEST_GAP = ticks(0.15)
_LONGEST_LOSSY = 3000  # bytes; more would seldom arrive whole
_MOST_UNANSWERED = 40  # updates
_BETWEEN_ORDERS = ticks(0.25)
_EARSHOT = 50.0  # metres
_FAINT = events.Footstep, events.Cue, events.Bounce, events.Knock


class Seat:
    def __init__(self, game: int, player: Player) -> None:
        self.game, self.player, self.inbox = game, player, Inbox()
        view, player.angles = player.view, (0.0, 0.0)  # where a client's mouse begins each game
        player.face(*view)
        self._last = Command(*player.angles)
        self._orders_from = self._updated_at = 0
        self._metered: tuple[int, int] | None = None  # a tick, and the bytes sent by then
        self._debt = 0.0  # bytes
        self._untold: list[bytes] = []  # events
        self.updates = self._base = 0  # the numbers of the last, and of the last that he is sure to have
        self._sent: dict[int, tuple[Snapshot, bytes]] = {}  # by their numbers

    def hear(self, message: Moves) -> None:
        self.inbox.add(message.first, message.moves)
        self.player.is_on_autoplay = message.is_on_autoplay
        if message.has > self._base and message.has in self._sent:
            self._base = message.has

    def command(self, world: World, history: History) -> tuple[Command, Remote]:
        """For the next tick."""
        sim, player, first = world.sim, self.player, self.inbox.obeyed
        if not (moves := self.inbox.take()):
            if self.inbox.starved_for > LONGEST_WAIT:
                return Command(*player.angles), Remote(first)
            shift_clock(sim.state, me := sim.creature_of(player), 1)
            shift_animation(me, 1)
            held = replace(self._last, pressed=0, weapon=-1, order=None, choice=-1)
            return held, Remote(first, is_waiting=True)
        for sequence, move in enumerate(moves[:-1], first):
            sim.remotes = {player.number: Remote(sequence, history.as_seen(move.view))}
            world.catch_up(player, move.command)
        self._last = self._within_limits(sim, moves[-1])
        return self._last, Remote(self.inbox.obeyed - 1, history.as_seen(moves[-1].view))

    def is_due(self, tick: int, bytes_out: int) -> bool:
        """Whether his share of the line has room for an update. `bytes_out` is all that he has been sent."""
        (then, sent), self._metered = self._metered or (tick, bytes_out), (tick, bytes_out)
        spent = bytes_out - sent + _HEADERS * (bytes_out - sent) / _PACKET
        self._debt = min(max(self._debt + spent - (tick - then) * TICK * RATE, -_SAVINGS), _SAVINGS)
        return self._debt <= 0.0 or tick - self._updated_at >= _LONGEST_GAP

    def update(self, sim: Simulation, history: History) -> tuple[Update, bool]:
        """With the newest snapshot. Says too whether it must arrive, as the rest now build on it."""
        base, own_base = self._sent.get(self._base, (None, b""))
        own, self.updates = write_own(sim, self.player), self.updates + 1
        counts = self.inbox.received, self.inbox.obeyed
        update = Update(
            self.game, self.updates, self._base, *counts, history.since(base), deflated(own, own_base)
        )
        self._sent[self.updates], self._updated_at = (history.newest, own), history.newest.tick
        if is_key := base is None or len(update.world) + len(update.own) > _LONGEST_LOSSY:
            self._base = self.updates
        for number in list(self._sent):
            if number != self._base and number < max(self._base, self.updates - _MOST_UNANSWERED):
                del self._sent[number]
        return update, is_key

    def tell(self, sim: Simulation, told: list[tuple[Event, bytes]]) -> None:
        """Keeps those of these events that are for him."""
        is_his = self._filter(sim)
        self._untold += [data for event, data in told if is_his(event)]

    def news(self) -> News | None:
        own, self._untold = self._untold, []
        return News(self.game, self.inbox.obeyed, joined(own)) if own else None

    def _filter(self, sim: Simulation) -> Callable[[Event], bool]:
        me = sim.creature_of(self.player)
        here, names = sim.position(me), (None, me.name)

        def is_his(event: Event) -> bool:
            if isinstance(event, _FAINT):
                return math.dist(event.pos, here) < _EARSHOT or not me.is_alive or bool(sim.state.story.scene)
            return not isinstance(event, events.Message) or event.to in names

        return is_his

    def _within_limits(self, sim: Simulation, move: Move) -> Command:
        """An order costs the server searches."""
        command = move.command
        if command.order and sim.state.tick < self._orders_from:
            command.order = None
        elif command.order:
            self._orders_from = sim.state.tick + _BETWEEN_ORDERS
        return command
