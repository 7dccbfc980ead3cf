"""What the picture, the HUD, the sound and the bot need of one tick. It holds no minds or scripts."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from mozu.core.arrays import I32
from mozu.net import creatures
from mozu.net.tables import Column, Layout, measure, turn, vector

TRAVEL_STEP = 1 / (1 << 20)
LAYOUTS = {
    "creatures": creatures.LAYOUT,
    "movers": Layout([measure("travel", TRAVEL_STEP, 0.0, 1.0)], leap=0.2),
    "poses": Layout([*vector("place", 1 / 1024), *vector("turn", 1 / 16384, 1.0, "xyzw")]),
    "objects": Layout(
        [
            *vector("position", 1 / 256),
            *vector("velocity", 1 / 8, 1000.0),
            *vector("normal", 1 / 64, 1.0),
            measure("radius", 1 / 1024, 1 / 1024, 20.0),
            Column("flags"),
        ],
        leap=4.0,
    ),
    "loose": Layout(
        [*vector("position", 1 / 256), *turn("turn"), Column("spin", 0.5, 0.0, 1e3), Column("flags")]
    ),
}
OBJECT_FLAGS = "is_touching", "is_asleep", "is_inert"
LOOSE_FLAGS = "is_awake", "is_fixed", "is_at_home", "is_gone"  # and then whether it touches anything
PUFF_STEP = 1 / 256
LONGEST_GUESS = 4  # ticks


@dataclass(frozen=True)
class Snapshot:
    tick: int
    tables: dict[str, I32]  # as LAYOUTS has them
    records: dict[str, bytes]  # MessagePack, each by a kind and a name or number: `entity 12`, `story scene`

    @cached_property
    def names(self) -> list[str]:
        return sorted(self.records)

    @cached_property
    def contents(self) -> list[bytes]:
        """In the order of `names`."""
        return list(map(self.records.__getitem__, self.names))

    @cached_property
    def size(self) -> int:
        """Bytes."""
        tables = (each.nbytes for each in self.tables.values())
        return sum(chain(map(len, self.records), map(len, self.records.values()), tables))  # integers


def share_between(earlier: Snapshot, later: Snapshot, tick: float) -> float:
    """Beyond 1 while the next is overdue, but only for as long as a guess is better than a halt."""
    if later.tick <= earlier.tick:
        return 1.0
    return (min(max(tick, earlier.tick), later.tick + LONGEST_GUESS) - earlier.tick) / (
        later.tick - earlier.tick
    )
