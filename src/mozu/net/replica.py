"""One game as a client has it: the others a moment ago, its own player a moment ahead."""

import time
from collections import deque

from mozu.level.level import Level
from mozu.net.delta import inflated, patched
from mozu.net.events import unpack_events
from mozu.net.mirror import Mirror
from mozu.net.moment import Moment
from mozu.net.own import read_own
from mozu.net.pacing import FAR_BEHIND, Pacing
from mozu.net.prediction import Prediction
from mozu.net.protocol import MOST_MOVES, Move, Moves, News, Update
from mozu.net.snapshot import Snapshot
from mozu.net.timeline import Timeline
from mozu.sim.command import Command
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

_KEPT_UPDATES = 48
_COPIES, _PATIENCE = 5, 4  # packets
_LONGEST_OWN = 1 << 20  # bytes
_LONGEST_BACKLOG = 200_000  # events
LARGEST_SNAPSHOT = 4 << 20  # bytes; some eighty are kept


class Replica:
    """Each method raises ValueError if the server's messages make no sense."""

    def __init__(self, level: Level, catalog: Catalog, first: Update, before: Simulation | None) -> None:
        self.game, self.heard_at = first.game, time.perf_counter()
        self._updates: dict[int, tuple[Snapshot, bytes]] = {}  # by their numbers
        self._newest = self._received = 0
        if not (contents := self._unpacked(first)):
            raise ValueError("the first update builds on another")
        self._timeline, self._mirror = Timeline(contents[0]), Mirror(level, catalog, contents[0], before)
        self.sim, number = self._mirror.sim, read_own(contents[1]).number
        if not (players := [each for each in self.sim.state.players if each.number == number]):
            raise ValueError("the game has no place for this player")
        self.player, self._newest = players[0], first.number
        self.prediction, self.pacing = Prediction(self._mirror, self.player), Pacing(self.heard_at)
        self._unsent: deque[Move] = deque()  # or not known to have come
        self._sent_up_to, self._unanswered = deque([0], maxlen=_COPIES), 0  # as of the last packets
        self._answer: tuple[bytes, int, int] | None = None  # his newest own state, its tick and its move
        self._seen = self._before = self._mirror.moment  # on his screen, and on the tick before this
        self._doors_at = contents[0], 0  # the newest snapshot, and how many moves it was after
        self.prediction.reconcile(contents[1], contents[0].tick, 0)

    @property
    def can_step(self) -> bool:
        return self.prediction.ahead_by < MOST_MOVES

    def note_time(self, now: float) -> None:
        self.pacing.note(now, self._timeline.newest.tick, self.sim.state.tick)

    def hear(self, message: Update | News) -> None:
        if isinstance(message, News):
            self._timeline.add_events(self.prediction.unheard(unpack_events(message.events), message.obeyed))
        elif contents := self._unpacked(message):
            self._timeline.add(contents[0])
            if message.number > self._newest:
                self.pacing.note_gap(
                    (contents[0].tick - self._doors_at[0].tick) / (message.number - self._newest)
                )
                self._newest, self.heard_at = message.number, time.perf_counter()
                self._answer = contents[1], contents[0].tick, message.obeyed
                self._doors_at = contents[0], message.obeyed
                while self._unsent and self._received < message.received:
                    self._unsent.popleft()
                    self._received, self._unanswered = self._received + 1, 0
        if self._timeline.backlog > _LONGEST_BACKLOG:
            raise ValueError("the server tells more than can be shown")

    def settle(self) -> None:
        """Once all that has come is heard."""
        if answer := self._answer:
            self._answer = None
            self.prediction.reconcile(*answer)

    def drawn(self, tick: float) -> None:
        """His shots are traced in what he last saw."""
        now = self._mirror.moment
        pair = now if tick >= now.earlier.tick or self._before.later.tick < tick else self._before
        self._seen = Moment(self.sim.catalog, pair.earlier, pair.later, tick)

    def advance(self) -> list[Event]:
        """The first half of a tick, which moves the others."""
        shown, self._before = self.sim.state.tick, self._mirror.moment
        if (lead := self._timeline.newest.tick - shown) > FAR_BEHIND:
            self.prediction.leap(ticks := lead - self.pacing.leap() - 1)
            shown += ticks
        self._mirror.scenery.lead_doors(self._doors_at[0], self.prediction.sequence + 1 - self._doors_at[1])
        return self._timeline.show(self._mirror, shown + 1)

    def step(self, command: Command) -> list[Event]:
        """The second, which moves him."""
        seen, catalog = self._seen, self.sim.catalog
        self._unsent.append(move := Move.of(command, (seen.earlier.tick, seen.later.tick, seen.tick)))
        return self.prediction.step(move, Moment(catalog, seen.earlier, seen.later, move.view[2]))

    def look(self) -> None:
        """With no picture, he sees each tick as it is."""
        self._seen = self._mirror.moment

    def moves(self) -> Moves:
        """Each goes in a few packets, and again in every one once the server seems to lack it."""
        sent, self._unanswered = self._sent_up_to, self._unanswered + 1
        first = self._received if self._unanswered > _PATIENCE else max(sent[0], self._received)
        sent.append(self.prediction.sequence)
        return Moves(
            self.game, self._newest, first, list(self._unsent)[first - self._received :][:MOST_MOVES]
        )

    def _unpacked(self, update: Update) -> tuple[Snapshot, bytes] | None:
        """None if it has overtaken the one that it builds on."""
        updates = self._updates
        if update.base and update.base not in updates:
            return None
        base, own_base = updates.get(update.base, (None, b""))
        contents = patched(base, update.world), inflated(update.own, own_base, _LONGEST_OWN)
        if contents[0].size > LARGEST_SNAPSHOT:
            raise ValueError("a snapshot is too large")
        updates[update.number] = contents
        for number in sorted(updates)[:-_KEPT_UPDATES]:
            if number != update.base:
                del updates[number]
        return contents
