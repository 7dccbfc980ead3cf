"""The key for orders: a tap gives the one that fits what is pointed at, and holding it opens a wheel."""

import math
from dataclasses import dataclass

from mozu.sim.clock import ticks
from mozu.sim.command import Order, Verb
from mozu.sim.squadmates.pointing import Pointed

VERBS: tuple[Verb, ...] = (
    "move",
    "attack",
    "clear",
    "assault",
    "quiet",
    "hold",
    "follow",
)  # clockwise from the top
OPENS_AFTER = ticks(0.2)
_SLOWEST_TAP = ticks(0.45)  # let go by now with nothing chosen, it was a tap after all
_PIXELS = 110.0  # of the mouse's travel, from the middle to the rim
_DEAD_ZONE = 0.35


@dataclass(slots=True)
class OrderWheel:
    """It lasts while the key is down."""

    pointed: Pointed  # as the key went down
    since: int
    cursor: tuple[float, float] = (0.0, 0.0)  # right and up, no longer than 1

    def is_open(self, now: int) -> bool:
        return now - self.since >= OPENS_AFTER

    def steer(self, mouse: tuple[float, float], *sticks: tuple[float, float]) -> None:
        """`mouse` is pixels right and down. A stick that springs back leaves its choice."""
        x, y = self.cursor[0] + mouse[0] / _PIXELS, self.cursor[1] - mouse[1] / _PIXELS
        x, y = next((stick for stick in sticks if math.hypot(*stick) > 0.5), (x, y))
        size = max(math.hypot(x, y), 1.0)
        self.cursor = x / size, y / size

    @property
    def choice(self) -> Verb | None:
        if math.hypot(*self.cursor) < _DEAD_ZONE:
            return None
        return VERBS[round(math.atan2(*self.cursor) / math.tau * len(VERBS)) % len(VERBS)]

    def order(self, now: int) -> Order | None:
        """What letting go now gives."""
        is_tap = self.choice is None and now - self.since <= _SLOWEST_TAP
        return self.pointed.order(self.pointed.verb if is_tap else self.choice)
