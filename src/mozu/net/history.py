"""A server's last snapshots: what its updates are made of, and what shots are traced in."""

from mozu.net.capture import Capturer
from mozu.net.delta import delta
from mozu.net.moment import Moment
from mozu.net.protocol import View
from mozu.net.snapshot import Snapshot
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation

LONGEST_REWIND = ticks(0.75)
_WIDEST_GAP = ticks(0.5)  # between two snapshots that a client may claim to mix


class History:
    def __init__(self, sim: Simulation) -> None:
        self._sim, self._capturer = sim, Capturer(sim)
        self._snapshots: dict[int, Snapshot] = {}  # by their ticks, the oldest first
        self._deltas: dict[
            int, tuple[Snapshot | None, bytes]
        ] = {}  # to the newest, by their bases' identities
        self.newest = self.capture()

    def capture(self) -> Snapshot:
        self.newest = self._snapshots[self._sim.state.tick] = self._capturer.capture()
        self._deltas.clear()
        while (oldest := next(iter(self._snapshots))) < self.newest.tick - LONGEST_REWIND - _WIDEST_GAP:
            del self._snapshots[oldest]
        return self.newest

    def since(self, base: Snapshot | None) -> bytes:
        """Clients with the same ping share one."""
        if id(base) not in self._deltas:
            self._deltas[id(base)] = base, delta(base, self.newest)
        return self._deltas[id(base)][1]

    def as_seen(self, view: View) -> Moment:
        """What a client says was on his screen, or as far back towards that as is allowed."""
        (earlier, later, tick), kept = view, self._snapshots
        oldest = self._sim.state.tick - LONGEST_REWIND
        is_true = earlier in kept and later in kept and later - earlier <= _WIDEST_GAP and later >= oldest
        if not (is_true and tick >= oldest):
            tick = min(max(tick, oldest), self.newest.tick)
            earlier = max((each for each in kept if each <= tick), default=next(iter(kept)))
            later = min((each for each in kept if each > tick), default=earlier)
        return Moment(self._sim.catalog, kept[earlier], kept[later], min(tick, later + _WIDEST_GAP))
