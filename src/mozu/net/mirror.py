"""A Simulation that no rule steps, filled from snapshots. All that shows a game can show this."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, get_type_hints

import msgspec
import numpy as np
from msgspec import msgpack

from mozu.core.arrays import F64
from mozu.core.content.mounts import content
from mozu.core.errors import MozuError
from mozu.level.level import Level
from mozu.net import creatures
from mozu.net.capture import SHOWN
from mozu.net.moment import Moment, read_outline
from mozu.net.scenery import MirroredScenery
from mozu.net.snapshot import Snapshot
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.entities.collision_parts import add_spawned, arrange_part
from mozu.sim.factory import MAX_CREATURES
from mozu.sim.hierarchy.parents import arrange_hierarchy
from mozu.sim.physics.loose.things import add_missing_rows
from mozu.sim.save_validation import validate_part
from mozu.sim.simulation import Simulation
from mozu.sim.start import resume, set_conditions
from mozu.sim.state.bodies import with_another
from mozu.sim.state.entities import MAX_SPAWNED, EntityState
from mozu.sim.state.game import GameState
from mozu.sim.state.mind import ORIGIN, Squad
from mozu.sim.state.physics import PhysicsObject
from mozu.sim.state.player import Player
from mozu.sim.state.story import Story

_HEALTH = creatures.LAYOUT.index["health"]
_OWN = ("pilot", "angles", "delta_angles", "view_limits")  # of a Player, which snapshots leave out
_FAULTS = (msgspec.DecodeError, LookupError, MozuError, RecursionError, OverflowError)


class Mirror:
    def __init__(
        self, level: Level, catalog: Catalog, first: Snapshot, before: Simulation | None = None
    ) -> None:
        """Takes over the navmesh of the game `before` it. Raises ValueError."""
        self.sim = resume(level, catalog, GameState(0, "normal"), before)
        self.predicted: int | None = None  # the number of the player whose body and weapon are left alone
        self.scenery = MirroredScenery(self.sim)
        self._applied: dict[str, bytes] = {}
        self._rows: F64 = np.zeros((0, len(creatures.LAYOUT.columns)))
        self._appliers: dict[str, Callable[[str, bytes | None], None]] = {  # in the order that they need
            "state": self._state,
            "story": self._story,
            "creature": self._creature,
            "clips": self._clips,
            "player": self._player,
            "entity": self._entity,
            "object": self._object,
            "puff": self.scenery.set_puff,
            "birds": self.scenery.set_flocks,
        }
        self.moment = Moment(catalog, first, first, first.tick)
        self.show(first, first, first.tick)

    def show(self, earlier: Snapshot, later: Snapshot, tick: int) -> None:
        """Time may leap, but only forward. Raises ValueError, and is then of no more use."""
        self.moment = moment = Moment(self.sim.catalog, earlier, later, tick)
        self.sim.state.tick = tick
        try:
            if moment.current.records is not self._applied:
                self._apply(moment.current)
            self._move_creatures(moment)
            self.scenery.move(moment)
        except _FAULTS as error:
            raise ValueError(f"a snapshot does not fit this game: {error}") from None

    def release(self) -> None:
        """The predicted player is again where the snapshots have him, from the next `show`."""
        if (number := self.predicted) is not None:
            self.predicted = None
            self._creature(str(number), self._applied[f"creature {number}"])

    def _apply(self, snapshot: Snapshot) -> None:
        state, old, new = self.sim.state, self._applied, snapshot.records
        keys = snapshot.tables["creatures"][:, 0]
        is_whole = len(state.creatures) <= len(keys) <= MAX_CREATURES and (keys == np.arange(len(keys))).all()
        if not is_whole:
            raise ValueError("a snapshot's creatures are misnumbered")
        self._count, self._applied = len(keys), new
        self._rows = np.pad(self._rows, ((0, len(keys) - len(self._rows)), (0, 0)), constant_values=np.nan)
        changes: dict[str, list[tuple[str, bytes | None]]] = {kind: [] for kind in self._appliers}
        for name in (*(old.keys() - new.keys()), *(each for each in new if old.get(each) != new[each])):
            kind, _, key = name.partition(" ")
            changes.get(kind, []).append((key, new.get(name)))
        for kind, apply in self._appliers.items():
            for key, record in sorted(changes[kind], key=_in_order):
                apply(key, record)
        numbers = [each.number for each in state.creatures if each.is_player]
        if (
            len(state.creatures) != len(keys)
            or not numbers
            or numbers != [each.number for each in state.players]
        ):
            raise ValueError("a snapshot lacks some of its creatures or players")

    def _read(self, record: bytes, kind: Any) -> Any:
        value = _decoder(kind).decode(record)
        validate_part(value, self._count, len(self.sim.level.entities))
        return value

    def _state(self, name: str, record: bytes | None) -> None:
        sim, state = self.sim, self.sim.state
        if record is None or name not in SHOWN:
            return
        before = getattr(state, name)
        setattr(state, name, value := self._read(record, _types_of(GameState)[name]))
        if name == "spawned_keys":
            if value[: len(before)] != before or len(value) > MAX_SPAWNED:
                raise ValueError("a snapshot's spawned entities are not those of the last")
            add_spawned(sim)
            add_missing_rows(sim)
        elif name == "conditions":
            set_conditions(sim, value)
        elif name in ("parents", "prop_clips") and (before or value):
            sim.hierarchy.children.clear()
            arrange_hierarchy(sim)

    def _story(self, name: str, record: bytes | None) -> None:
        story = self.sim.state.story
        if record is not None and name in (types := _types_of(Story)):
            setattr(story, name, _with_what_stays(getattr(story, name), self._read(record, types[name])))

    def _creature(self, key: str, record: bytes | None) -> None:
        state, catalog, number = self.sim.state, self.sim.catalog, int(key)
        if record is None or not 0 <= number <= len(state.creatures):
            raise ValueError("a snapshot's creatures are misnumbered")
        outline = read_outline(record)
        if number == len(state.creatures):
            state.creatures.append(creatures.creature_of(number, outline))
            state.bodies = with_another(state.bodies, ORIGIN)
        elif outline.id != state.creatures[number].id:
            state.creatures[number] = creatures.creature_of(number, outline)
        creatures.put_outline(creature := state.creatures[number], outline)
        if number != self.predicted:
            creatures.put_arms(creature, outline)
        parts = (
            creature.guns,
            creature.mind,
            creature.mate,
            creature.maneuver,
            creature.easing,
            creature.beast,
        )
        validate_part(parts, self._count, len(self.sim.level.entities))
        is_known = creature.is_player or creature.classname in catalog.enemies
        is_armed = all(each.kind in catalog.weapons for each in creature.guns)
        if not (is_known and is_armed and content(creature.model).exists):
            raise ValueError(
                f"a snapshot has a {creature.classname}, or a gun or a model, that this game lacks"
            )
        state.tactics.squads.setdefault(creature.team, Squad())
        self._rows[number] = np.nan

    def _clips(self, key: str, _record: bytes | None) -> None:
        self._rows[int(key)] = np.nan

    def _player(self, key: str, record: bytes | None) -> None:
        if record is None:
            raise ValueError("a snapshot has lost a player")
        players, new = self.sim.state.players, self._read(record, Player)
        if known := next((each for each in players if each.number == new.number), None):
            for name in _types_of(Player).keys() - _OWN:
                setattr(known, name, getattr(new, name))
        else:
            new.pilot = None
            players.append(new)

    def _entity(self, key: str, record: bytes | None) -> None:
        states, number = self.sim.state.entity_states, int(key)
        if record is not None and number >= 0:
            new = self._read(record, EntityState)
            new.travel, states[number] = states[number].travel if number in states else 0.0, new
            arrange_part(self.sim, number)
            self.scenery.note_entity(number)

    def _object(self, key: str, record: bytes | None) -> None:
        obj = self._read(record, PhysicsObject) if record is not None else None
        if obj and obj.weapon and obj.weapon not in self.sim.catalog.weapons:
            raise ValueError(f"a snapshot has a {obj.weapon}, which this game lacks")
        self.scenery.set_object(int(key), obj)

    def _move_creatures(self, moment: Moment) -> None:
        state, (rows, changes), own = self.sim.state, moment.creatures, self.predicted
        body = None if own is None else state.bodies[own].copy()
        creatures.put_bodies(state.bodies, rows, changes)
        has_moved, self._rows = (rows != self._rows).any(axis=1).tolist(), rows.copy()
        for creature, row, is_due in zip(state.creatures, rows, has_moved, strict=True):
            if is_due:
                creature.health = float(row[_HEALTH])
            if creature.number == own:
                state.bodies[own] = body
            elif is_due:
                creatures.put_row(creature, row.tolist())
                moment.play(creature)
            elif not creature.anim.is_at_rest:
                moment.play(creature)
        for player in state.players:
            if player.number != own:
                command = state.creatures[player.number].command
                player.face(command.heading, command.pitch)


def _in_order(change: tuple[str, bytes | None]) -> tuple[bool, int, str]:
    """Numbers as they rise; and first the entities that the rest may refer to."""
    return change[0] != "spawned_keys", len(change[0]), change[0]


@cache
def _types_of(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


@cache
def _decoder(kind: Any) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(kind)


def _with_what_stays(old: Any, new: Any) -> Any:
    """The client tells a new line, shot or choice by its being another object."""
    if old == new:
        return old
    if is_dataclass(new) and type(old) is type(new):
        for name in (each.name for each in fields(new)):
            if getattr(old, name) == getattr(new, name):
                object.__setattr__(new, name, getattr(old, name))
    return new
