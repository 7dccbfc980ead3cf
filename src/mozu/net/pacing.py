"""A client's clock runs a little behind the snapshots that come, by speeding up or slowing down."""

from collections import deque

from mozu.net.protocol import SNAPSHOT_TICKS
from mozu.sim.clock import TICKS_PER_SECOND

_GAPS = 2  # between snapshots, by which it lags the newest, so that one lost on the way does not show
FAR_BEHIND = 30  # ticks, beyond which it leaps
_FAR_AHEAD = 20  # and at which it stops, for the server has
_WIDEST_GAP = 9  # ticks
_PULL = 0.03  # of its pace, for each tick that it is off
_SMOOTHING, _WINDOW = 0.5, 2.0  # seconds


class Pacing:
    def __init__(self, now: float) -> None:
        self.pace = 1.0
        self._gap = float(SNAPSHOT_TICKS)
        self._lead, self._noted_at = _GAPS * self._gap, now
        self._seen: deque[tuple[float, int]] = deque()  # times, and the newest snapshot's tick then

    def note(self, now: float, newest: int, shown: int) -> None:
        """In each frame, before anything new is received."""
        self._lead += (newest - shown - self._lead) * min((now - self._noted_at) / _SMOOTHING, 1.0)
        self._noted_at = now
        self._seen.append((now, newest))
        while now - self._seen[0][0] > _WINDOW:
            self._seen.popleft()
        then, oldest = self._seen[0]
        # A server that cannot keep up has its clients slow down with it.
        rate = (newest - oldest) / ((now - then) * TICKS_PER_SECOND) if now - then > _WINDOW / 2 else 1.0
        pace = (rate if rate < 0.9 else 1.0) + _PULL * (self._lead - _GAPS * self._gap)
        self.pace = 0.0 if shown - newest >= _FAR_AHEAD else min(max(pace, 0.1), 1.25)

    def note_gap(self, ticks: float) -> None:
        """Between two snapshots that were sent. In a large fight the server sends fewer."""
        self._gap += (min(max(ticks, SNAPSHOT_TICKS), _WIDEST_GAP) - self._gap) * 0.1

    def leap(self) -> int:
        """The ticks to stay behind."""
        self._lead = _GAPS * self._gap
        return round(self._lead)
