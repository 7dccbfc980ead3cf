"""The snapshots and events that have come, until their time to be shown."""

from bisect import bisect_right, insort
from operator import attrgetter

from mozu.net.event_validation import fitting
from mozu.net.mirror import Mirror
from mozu.net.snapshot import Snapshot
from mozu.sim import events
from mozu.sim.events import Event

_TICK = attrgetter("tick")
_MOST_AHEAD = 32  # snapshots
# These keep their own rhythm. The rest tell of a change, and wait for the snapshot that has it.
_PUNCTUAL = (
    events.Shot, events.Flight, events.Impact, events.Exit, events.Splash, events.Footstep, events.Cue,
    events.Hit, events.Bounce, events.Knock, events.Landing, events.Chat,
)  # fmt: skip


class Timeline:
    def __init__(self, first: Snapshot) -> None:
        self._snapshots = [first]
        self._events: list[Event] = []

    @property
    def newest(self) -> Snapshot:
        return self._snapshots[-1]

    @property
    def backlog(self) -> int:
        return len(self._snapshots) + len(self._events)

    def add(self, snapshot: Snapshot) -> None:
        """In any order. One whose time has passed is of no use."""
        if snapshot.tick > self._snapshots[0].tick and snapshot.tick not in map(_TICK, self._snapshots):
            insort(self._snapshots, snapshot, key=_TICK)
            del self._snapshots[2:-_MOST_AHEAD]  # he would leap over those

    def add_events(self, events: list[Event]) -> None:
        self._events += events

    def show(self, mirror: Mirror, tick: int) -> list[Event]:
        """Gives the events that are due by then. Raises ValueError."""
        snapshots = self._snapshots
        del snapshots[: max(min(bisect_right(snapshots, tick, key=_TICK) - 1, len(snapshots) - 2), 0)]
        mirror.show(snapshots[0], snapshots[min(1, len(snapshots) - 1)], tick)
        known, count = mirror.moment.current.tick, len(mirror.sim.state.creatures)
        due: list[Event] = []
        waiting: list[Event] = []
        for event in self._events:
            is_punctual = isinstance(event, _PUNCTUAL) and getattr(event, "number", 0) < count
            (due if event.tick <= (tick if is_punctual else known) else waiting).append(event)
        self._events = waiting
        return fitting(due, mirror.sim)
