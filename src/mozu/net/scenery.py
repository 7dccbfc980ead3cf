"""The part of a mirror that is not alive: doors, things that lie or fly, smoke and birds."""

from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import DecodeError, Meta, msgpack

from mozu.core.arrays import F64, I32
from mozu.geometry.rigid import Transform
from mozu.net.creatures import unit_turn
from mozu.net.moment import Moment
from mozu.net.snapshot import LOOSE_FLAGS, OBJECT_FLAGS, PUFF_STEP, TRAVEL_STEP, Snapshot
from mozu.sim.birds.flock import MAX_BIRDS, release, update_birds
from mozu.sim.clock import TICK
from mozu.sim.entities.collision_parts import arrange_part
from mozu.sim.hierarchy.displacement import fit_part, show_pose
from mozu.sim.physics.loose.things import add_missing_rows
from mozu.sim.simulation import Simulation
from mozu.sim.state.birds import SCARED
from mozu.sim.state.entities import GONE, EntityState
from mozu.sim.state.loose import CONTACT
from mozu.sim.state.physics import SPHERE, PhysicsObject
from mozu.sim.state.smoke import MAX_PUFFS, PUFF

_HASTE = 3.0  # times its speed, at which a door catches up
_DOUBT = 3  # ticks by which the server may open a door later than was predicted
_Metres = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Flock = tuple[_Metres, _Metres, _Metres, float, Annotated[int, Meta(ge=0, le=MAX_BIRDS)]]
_PUFF_NUMBERS = PUFF.itemsize // 8
_Puff = Annotated[list[int], Meta(min_length=_PUFF_NUMBERS, max_length=_PUFF_NUMBERS)]


class MirroredScenery:
    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self.travels: dict[int, float] = {}  # of movers that are shown ahead of the rest, by their entities
        self._led_by: tuple[Snapshot | None, dict[int, tuple[float, int]]] = None, {}
        self._opened: dict[int, int] = {}  # ticks since he opened each door, until the server can have heard
        self._objects: dict[int, PhysicsObject] = {}
        self._puffs: dict[str, list[int]] = {}
        self._are_puffs_stale = False
        self._settled: dict[str, I32 | None] = {}  # each table as it was shown, if nothing in it was moving

    def set_object(self, id_: int, obj: PhysicsObject | None) -> None:
        self._settled["objects"] = None
        if obj:
            self._objects[id_] = obj
        else:
            del self._objects[id_]

    def set_puff(self, key: str, record: bytes | None) -> None:
        self._are_puffs_stale = True
        if record is None:
            del self._puffs[key]
        else:
            self._puffs[key] = msgpack.decode(record, type=_Puff)

    def set_flocks(self, _key: str, record: bytes | None) -> None:
        state, wanted = self._sim.state, dict[tuple[float, float, float], int]()
        flocks = (
            msgpack.decode(record, type=Annotated[list[_Flock], Meta(max_length=MAX_BIRDS)]) if record else []
        )
        for x, y, z, _, count in flocks:
            wanted[x, y, z] = wanted.get((x, y, z), 0) + count
        state.birds = state.birds[[tuple(each) in wanted for each in state.birds["home"].tolist()]]
        for home, count in wanted.items():
            if (missing := count - int((state.birds["home"] == home).all(axis=1).sum())) > 0:
                release(self._sim, missing, home, 4.0)
        for *place, is_scared, _ in flocks:
            if is_scared:
                state.birds["prey"][(state.birds["home"] == place).all(axis=1)] = SCARED

    def note_entity(self, number: int) -> None:
        """Its part has been put where it was built."""
        sim = self._sim
        if number in sim.state.entity_poses and sim.level.entities[number].part:
            fit_part(sim, number)
        if number in sim.loose.rows:
            self._settled["loose"] = None

    def open_door(self, number: int, ticks_ago: int) -> None:
        """He has used it. If the server does not open it after all, it goes back."""
        for leaf in self._sim.layout.groups[number]:
            self._opened.setdefault(leaf, ticks_ago)

    def lead_doors(self, newest: Snapshot, ticks: int) -> None:
        """Shows moving doors where the server will have them so long after that, or he would walk into them.

        Lifts and trains stay in the past, with those who ride them.
        """
        sim, table = self._sim, newest.tables["movers"]
        if newest is not self._led_by[0]:
            travels = dict(zip(table[:, 0].tolist(), (table[:, 1] * TRAVEL_STEP).tolist(), strict=True))
            doors = [
                each for each in sim.layout.movers if sim.layout.tracks[each].is_door and each in travels
            ]
            ways = {each: _way_of(newest.records.get(f"entity {each}", b"")) for each in doors}
            self._led_by = newest, {each: (travels[each], ways[each]) for each in doors}
        self._opened = {number: ago + 1 for number, ago in self._opened.items() if ago < ticks + _DOUBT}
        for number, (travel, way) in self._led_by[1].items():
            step, shown = sim.layout.tracks[number].step, sim.state.entity_states[number].travel
            goal = min(max(travel + way * step * ticks, 0.0), 1.0) if way else travel
            if number in self._opened and not (travel or way):
                goal = min(step * self._opened[number], 1.0)
            self.travels[number] = min(max(goal, shown - _HASTE * step), shown + _HASTE * step)
            if goal != shown:
                self._settled["movers"] = None

    def move(self, moment: Moment) -> None:
        sim = self._sim
        for name, put in (
            ("poses", self._put_poses),
            ("movers", self._put_movers),
            ("objects", self._put_objects),
            ("loose", self._put_loose),
        ):
            earlier, later = moment.earlier.tables[name], moment.later.tables[name]
            if not (earlier is later is self._settled.get(name)):
                put(*moment.table(name))
                self._settled[name] = later if earlier is later else None
        if self._are_puffs_stale:
            rows = np.array(list(self._puffs.values())[:MAX_PUFFS], np.float64).reshape(-1, _PUFF_NUMBERS)
            sim.state.smoke, self._are_puffs_stale = (rows * PUFF_STEP).view(PUFF)[:, 0], False
            for name in ("radius", "swelling", "thinning"):
                sim.state.smoke[name] = np.maximum(sim.state.smoke[name], PUFF_STEP)
        update_birds(sim)
        sim.actor_damage.clear()

    def _put_poses(self, rows: F64, _changes: F64) -> None:
        poses = self._sim.state.entity_poses
        for number, x, y, z, i, j, k, w in rows.tolist():
            if (pose := Transform((x, y, z), unit_turn((i, j, k, w)))) != poses.get(int(number)):
                poses[int(number)] = pose
                show_pose(self._sim, int(number))

    def _put_movers(self, rows: F64, _changes: F64) -> None:
        for number, travel in zip(rows[:, 0].astype(int).tolist(), rows[:, 1].tolist(), strict=True):
            entity_state, travel = self._sim.state.entity_states[number], self.travels.get(number, travel)
            if travel != entity_state.travel and entity_state.state not in GONE:
                entity_state.travel = travel
                arrange_part(self._sim, number)

    def _put_objects(self, rows: F64, _changes: F64) -> None:
        state, spheres = self._sim.state, np.zeros(len(rows), SPHERE)
        state.physics_objects = [self._objects[id_] for id_ in rows[:, 0].astype(int).tolist()]
        spheres["position"], spheres["velocity"], spheres["normal"] = np.split(rows[:, 1:10], 3, axis=1)
        spheres["radius"], state.spheres = rows[:, 10], spheres
        for bit, name in enumerate(OBJECT_FLAGS):
            spheres[name] = rows[:, 11].astype(int) >> bit & 1

    def _put_loose(self, rows: F64, changes: F64) -> None:
        state, flags = self._sim.state, rows[:, 9].astype(int)
        loose, sizes = state.loose, np.sqrt((rows[:, 4:8] * rows[:, 4:8]).sum(axis=1, keepdims=True))
        if len(rows) != len(loose) or not sizes.all():
            raise ValueError("a snapshot's loose things are not the level's")
        loose["position"], loose["turn"] = rows[:, 1:4], rows[:, 4:8] / sizes
        loose["velocity"], loose["spin"][:, 0] = changes[:, 1:4] / TICK, rows[:, 8]
        for bit, name in enumerate(LOOSE_FLAGS):
            loose[name] = flags >> bit & 1
        touching = np.flatnonzero(flags >> len(LOOSE_FLAGS))
        state.loose_contacts = np.zeros(len(touching), CONTACT)
        state.loose_contacts["one"] = touching
        add_missing_rows(self._sim)


@lru_cache(512)
def _way_of(record: bytes) -> int:
    try:
        return {"opening": 1, "closing": -1}.get(msgpack.decode(record, type=EntityState).state, 0)
    except DecodeError as error:
        raise ValueError(f"a door in a snapshot is damaged: {error}") from None
