"""The game between two snapshots. A client draws this, and the server traces his shots in it."""

from functools import cached_property, lru_cache

from msgspec import msgpack

from mozu.core.arrays import F64
from mozu.net import clips, creatures
from mozu.net.clips import Clips
from mozu.net.creatures import LAYOUT, Outline
from mozu.net.snapshot import LAYOUTS, Snapshot, share_between
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.state.game import Creature

_ID = LAYOUT.index["id"]
read_outline = msgpack.Decoder(Outline).decode
read_clips = lru_cache(1024)(msgpack.Decoder(Clips).decode)


class Moment:
    def __init__(self, catalog: Catalog, earlier: Snapshot, later: Snapshot, tick: float) -> None:
        self.earlier, self.later, self.tick, self._catalog = earlier, later, tick, catalog
        self.share = share_between(earlier, later, tick)
        self.current = later if self.share >= 1.0 else earlier  # whose records hold

    def table(self, name: str) -> tuple[F64, F64]:
        """Its rows' values, and how much each changes in a tick."""
        earlier, later = self.earlier, self.later
        return LAYOUTS[name].between(
            earlier.tables[name], later.tables[name], later.tick - earlier.tick, self.share
        )

    @cached_property
    def creatures(self) -> tuple[F64, F64]:
        return self.table("creatures")

    @property
    def places(self) -> F64:
        return self.creatures[0][:, 1:4]

    def stand_in(self, creature: Creature) -> Creature | None:
        row = self.creatures[0][number := creature.number].tolist()
        outline = read_outline(self.current.records[f"creature {number}"])
        if outline.id != creature.id or outline.died_at is not None:
            return None
        creatures.put_row(copy := creatures.creature_of(number, outline), row)
        self.play(copy)
        return copy

    def play(self, creature: Creature) -> None:
        """Sets its clips, once it has its row."""
        if not creature.flight:
            name, number, table = f"clips {creature.number}", creature.number, self.later.tables["creatures"]
            now = read_clips(self.current.records[name])
            goes_on = number < len(table) and table[number, _ID] == creature.id
            later = read_clips(self.later.records[name]) if goes_on else now
            clips.play(creature, creatures.rig_of(self._catalog, creature), now, later, self.tick, self.share)
