"""Takes snapshots of a game."""

import zlib
from collections.abc import Callable
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from msgspec import msgpack

from mozu.core.arrays import F64, I32
from mozu.core.caching.serialization import encode_plain
from mozu.net.clips import Clips, clips_of
from mozu.net.creatures import BODY_COLUMNS, outline_of, rig_of, row_of
from mozu.net.snapshot import LAYOUTS, LOOSE_FLAGS, OBJECT_FLAGS, PUFF_STEP, Snapshot
from mozu.sim.simulation import Simulation
from mozu.sim.state.birds import SCARED, Birds
from mozu.sim.state.debrief import Conduct
from mozu.sim.state.game import Creature, GameState
from mozu.sim.state.mind import LONG_AGO, ORIGIN
from mozu.sim.state.player import Player
from mozu.sim.state.smoke import PUFF, Puffs
from mozu.sim.state.story import Story

# Of GameState. Any other field is a record, as it stands or as `_trimmed` has it.
_KEPT_BACK = {
    "tick", "last_id", "noises", "part_poses", "loose_poses", "loose_contacts", "script", "mod_scripts",
    "stored", "tactics", "search_debt", "lots_drawn",
}  # fmt: skip
_APART = {
    "players", "creatures", "bodies", "physics_objects", "spheres", "loose", "entity_states", "entity_poses",
    "story", "birds", "smoke",
}  # fmt: skip
SHOWN = [each.name for each in fields(GameState) if each.name not in _KEPT_BACK | _APART]
_BATCH = 32
_OF_PLAYER, _NO_CONDUCT = attrgetter(*(each.name for each in fields(Player))), Conduct()
encode = msgpack.Encoder(enc_hook=encode_plain).encode


class _Told(NamedTuple):
    """Of one creature, in the last snapshot."""

    stillness: object  # equal for as long as it lies as it did
    row: tuple[float, ...]
    clips: Clips | None
    records: dict[str, bytes]


class Capturer:
    def __init__(self, sim: Simulation) -> None:
        self.sim = sim
        self._players: set[int] = set()  # their numbers
        self._told: dict[int, _Told] = {}  # by ids
        self._smoke: tuple[Puffs | None, dict[str, bytes]] = None, {}
        self._objects: tuple[bytes, dict[str, bytes]] = b"", {}  # all together, and each
        self._tables: dict[str, I32] = {}
        self._batches: dict[int, bytes] = {}  # of entities' states, by the place of the first
        self._entities: dict[str, bytes] = {}
        self._sources: dict[str, object] = {}  # of the tables

    def capture(self) -> Snapshot:
        sim, state = self.sim, self.sim.state
        self._players = {each.number for each in state.players}
        told = {
            each.id: self._creature(each, body)
            for each, body in zip(state.creatures, BODY_COLUMNS.of_each(state.bodies), strict=True)
        }
        trimmed, story = _trimmed(state), _trimmed_story(state.story)
        records = {f"state {name}": encode(trimmed.get(name, getattr(state, name))) for name in SHOWN}
        records |= {f"story {each.name}": encode(getattr(story, each.name)) for each in fields(Story)}
        records |= {f"player {each.number}": encode(_trimmed_player(each, state)) for each in state.players}
        if self._objects[0] != (whole := encode(state.physics_objects)):
            self._objects = whole, {f"object {each.id}": encode(each) for each in state.physics_objects}
        records |= self._objects[1]
        records |= self._entities_of(state)
        for each in told.values():
            records |= each.records
        if self._smoke[0] is not state.smoke:
            self._smoke = state.smoke, _puffs(state.smoke)
        records |= self._smoke[1] | {"birds all": encode(_flocks(state.birds))}
        self._tabulate("creatures", [each.row for each in told.values()])
        self._tabulate("movers", [(each, state.entity_states[each].travel) for each in sim.layout.movers])
        self._tabulate("poses", [(id_, *each.place, *each.turn) for id_, each in state.entity_poses.items()])
        ids = [each.id for each in state.physics_objects]
        self._tabulate("objects", (state.spheres.tobytes(), ids), lambda: _objects(state.spheres, ids))
        contacts = state.loose_contacts["one"].tobytes()
        self._tabulate("loose", (state.loose.tobytes(), contacts), lambda: _loose(state))
        self._told = told
        return Snapshot(state.tick, {name: self._tables[name] for name in LAYOUTS}, records)

    def _tabulate(self, name: str, source: object, rows: Callable[[], F64] | None = None) -> None:
        """Only if what the table is made from has changed. Without `rows`, that is its rows."""
        if source != self._sources.get(name):
            self._sources[name], table = source, LAYOUTS[name].quantised(rows() if rows else source)
            if not np.array_equal(table, self._tables.get(name, ())):  # the same array is quicker to compare
                self._tables[name] = table

    def _entities_of(self, state: GameState) -> dict[str, bytes]:
        """A level has thousands, of which few change, so they are looked at in batches. None ever goes."""
        numbers, states = list(state.entity_states), list(state.entity_states.values())
        for first in range(0, len(states), _BATCH):
            batch = states[first : first + _BATCH]
            if (whole := encode(batch)) != self._batches.get(first):
                self._batches[first] = whole
                for number, each in zip(numbers[first:], batch, strict=False):
                    self._entities[f"entity {number}"] = encode(
                        replace(each, travel=0.0) if each.travel else each
                    )
        return self._entities

    def _creature(self, creature: Creature, body: tuple[float, ...]) -> _Told:
        before, anim, number = self._told.get(creature.id), creature.anim, creature.number
        stillness = anim.is_at_rest and (number, body, anim.place, creature.is_removed, creature.maneuver)
        if before and stillness and stillness == before.stillness and not creature.is_player:
            return before
        records, clips = {f"creature {number}": encode(outline_of(creature, self._players))}, None
        if not creature.flight:
            rig = rig_of(self.sim.catalog, creature)
            clips = clips_of(creature, rig, self.sim.state.tick, before.clips if before else None)
            records[f"clips {number}"] = encode(clips)
        return _Told(stillness, row_of(creature, body), clips, records)


def _trimmed(state: GameState) -> dict[str, Any]:
    """Without what only the rules use, and would change in every snapshot."""
    squads = {
        number: replace(
            each,
            contacts={},
            anchor=ORIGIN,
            anchored_at=LONG_AGO,
            fired_on_at=LONG_AGO,
            breach=each.breach and replace(each.breach, unseen=[]),
        )
        for number, each in state.player_squads.items()
    }
    return {
        "setup": replace(state.setup, stored={}, vitals={}),
        "debrief": replace(state.debrief, aim=None),
        "parents": {id_: replace(each, at=each.offset) for id_, each in state.parents.items()},
        "player_squads": squads,
    }


def _trimmed_story(story: Story) -> Story:
    return replace(story, scene=replace(story.scene, gazes={}, roles_before={})) if story.scene else story


def _trimmed_player(player: Player, state: GameState) -> Player:
    """His route is for the debrief."""
    copy = Player(*_OF_PLAYER(player))  # far quicker than `replace`
    copy.pilot = copy.view_limits = None
    copy.angles = copy.delta_angles = 0.0, 0.0
    copy.is_use_pending, copy.pushes = False, 0
    copy.conduct = _NO_CONDUCT if state.ended_at is None else player.conduct
    return copy


def _bits(rows: Any, names: tuple[str, ...]) -> F64:
    return np.add.reduce([rows[name] * float(1 << bit) for bit, name in enumerate(names)])


def _objects(spheres: Any, ids: list[int]) -> F64:
    columns = (spheres[name] for name in ("position", "velocity", "normal", "radius"))
    return np.column_stack([ids, *columns, _bits(spheres, OBJECT_FLAGS)])


def _loose(state: GameState) -> F64:
    loose, flags = state.loose, _bits(state.loose, LOOSE_FLAGS)
    flags[state.loose_contacts["one"]] += 1 << len(LOOSE_FLAGS)
    spin = np.abs(loose["spin"]).max(axis=1) * loose["is_awake"]
    return np.column_stack([np.arange(len(loose)), loose["position"], loose["turn"], spin, flags])


def _puffs(smoke: Puffs) -> dict[str, bytes]:
    """None ever changes, so each is named for what it is."""
    numbers = smoke.view(np.float64).reshape(len(smoke), PUFF.itemsize // 8)
    rows = np.rint(np.clip(numbers, -1e12, 1e12) / PUFF_STEP).astype(np.int64).tolist()
    return {f"puff {zlib.crc32(record)}": record for record in map(encode, rows)}


def _flocks(birds: Birds) -> list[tuple[float, ...]]:
    """Each home, with how many birds it has and whether they are scared. Clients fly their own."""
    if not len(birds):
        return []
    flocks, counts = np.unique(
        np.column_stack([birds["home"], birds["prey"] == SCARED]), axis=0, return_counts=True
    )
    return [(*each, count) for each, count in zip(flocks.tolist(), counts.tolist(), strict=True)]
