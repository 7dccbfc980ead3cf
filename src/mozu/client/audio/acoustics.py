"""What the level does to each cue on its way to the listener. It remembers, and rations its rays."""

import math
from dataclasses import replace
from typing import NamedTuple

from mozu.client.audio.cues import LOUD, SoundCue, Tail, hearing, strength_of
from mozu.client.audio.paths import STRAIGHT, Way, best_way, stations_round, through_walls
from mozu.client.audio.rooms import COUNTRY, SPEED_OF_SOUND, Room, measure_room
from mozu.core.arrays import F64, Vec
from mozu.sim.angles import ahead, towards
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation

FAR = 45.0  # metres
_PULL = 0.65  # a loud sound n times as far as it carries is played from n to this power
_SHOUT_PULL = 0.2  # the same for a shout
_SHOUT_LEFT, _SHOUT_DULLNESS = 0.8, 1  # the worst that walls do to one
_SEARCHES = 2  # for ways round and for rooms, in one tick
_WORTH_A_SEARCH = 0.05  # of importance: a walking man at 15 m, or a bullet's impact at 24
_FRESH, _KEPT = ticks(0.5), ticks(5.0)  # the age of a way that is searched for again, and of one forgotten
_MOVED = 1.0  # metres that the listener may go before what was found is stale
_FILLS_A_ROOM = 5.0  # metres that a sound must carry for its own room to be heard from outside
_TAILS = {"closed": (0.5, 0.5), "street": (0.18, 0.4), "open": (0.06, 0.33)}  # of a small and a loud sound
_CLEARER = 0.6  # speech has so much of that, or a hall would drown its words
_UNDER_WATER = 3  # steps of dullness

_Cell = tuple[int, int, int]


class _Found(NamedTuple):
    way: Way
    listener: Vec
    tick: int


class Acoustics:
    def __init__(self) -> None:
        self.room = COUNTRY  # the listener's
        self._listener: Vec = (0.0, 0.0, 0.0)
        self._measured: tuple[Vec, int] | None = None
        self._stations: tuple[F64, Vec, int] | None = None
        self._ways: dict[_Cell, _Found] = {}
        self._rooms: dict[_Cell, Room] = {}
        self._searches = 0
        self._deafness, self._dullness = 0.0, 0

    def listen_from(self, sim: Simulation, listener: Vec, deafness: float, is_under_water: bool) -> None:
        """Once a tick, before the rest."""
        now, self._listener, self._searches = sim.state.tick, listener, _SEARCHES
        self._deafness = deafness
        self._dullness = max(math.ceil(3 * deafness), _UNDER_WATER * is_under_water)
        if not self._measured or self._is_stale(now, *self._measured, age=4 * _FRESH):
            self.room, self._measured = measure_room(sim, listener), (listener, now)
        if now % _KEPT == 0:
            self._ways = {cell: found for cell, found in self._ways.items() if now - found.tick < _FRESH}
            self._rooms.clear()

    def heard(self, sim: Simulation, cue: SoundCue) -> SoundCue:
        """Ask for the most important first: when a tick's searches are spent, walls have no openings."""
        source, listener = cue.position, self._listener
        if source is None:
            return self.with_tail(self.muffled(cue))
        way = self.way(sim, source, cue.weight * strength_of(cue, listener) >= _WORTH_A_SEARCH)
        position = way.apparent(source, listener)
        distance = math.dist(position, listener)
        heard = replace(cue, position=position, volume=cue.volume * way.volume, dullness=way.dullness)
        if cue.is_shout:
            volume = cue.volume * max(way.volume, _SHOUT_LEFT)
            heard = replace(heard, volume=volume, dullness=min(way.dullness, _SHOUT_DULLNESS))
        if LOUD <= cue.carries < distance:
            pulled = cue.carries * (distance / cue.carries) ** (_SHOUT_PULL if cue.is_shout else _PULL)
            heard = replace(
                heard,
                position=ahead(listener, towards(listener, position), pulled),
                delay=cue.delay + max(distance - FAR, 0.0) / SPEED_OF_SOUND,
            )
        if distance > FAR and cue.far_name:  # which has the country's echoes in it
            return self.muffled(replace(heard, name=cue.far_name))
        own = self._room_at(sim, source) if cue.carries >= _FILLS_A_ROOM and distance > 3.0 else self.room
        is_elsewhere = own.kind == "closed" and (
            self.room.kind != "closed" or own.decay > 1.5 * self.room.decay
        )
        return self.with_tail(self.muffled(heard), own if is_elsewhere else None)

    def with_tail(self, cue: SoundCue, elsewhere: Room | None = None) -> SoundCue:
        """A tail falls off more slowly than its sound does. Another room's comes from the source."""
        if cue.is_dry or cue.is_radio:
            return cue
        room = elsewhere or self.room
        share = _TAILS[room.kind][cue.carries >= LOUD] * (_CLEARER if cue.file else 1.0)
        if elsewhere:
            return replace(cue, tail=Tail(room, 1.5 * share, is_placed=True))
        distance = math.dist(cue.position or self._listener, self._listener)
        return replace(cue, tail=Tail(room, share * math.sqrt(cue.carries / max(distance, cue.carries))))

    def muffled(self, cue: SoundCue) -> SoundCue:
        """By deafness and by water. The bang that deafens is heard, and so is the radio."""
        if not self._dullness or cue.is_dry or cue.is_radio or cue.name == "bang":
            return cue
        dullness = max(cue.dullness, self._dullness)
        return replace(cue, volume=cue.volume * hearing(self._deafness), dullness=dullness)

    def way(self, sim: Simulation, source: Vec, may_search: bool = True) -> Way:
        now, listener = sim.state.tick, self._listener
        through, _ = through_walls(sim, source, listener)
        if not through.dullness:
            return STRAIGHT
        found = self._ways.get(cell := _cell(source, 1.0))
        if may_search and self._searches and (not found or self._is_stale(now, found.listener, found.tick)):
            self._searches -= 1
            if not self._stations or self._is_stale(now, *self._stations[1:]):
                self._stations = stations_round(sim, listener), listener, now
            way = best_way(sim, source, listener, self._stations[0])
            found = self._ways[cell] = _Found(way, listener, now)
        is_usable = found and found.way.opening and math.dist(found.listener, listener) < 3 * _MOVED
        return found.way if found and is_usable else through

    def _room_at(self, sim: Simulation, source: Vec) -> Room:
        if (cell := _cell(source, 2.0)) not in self._rooms and self._searches:
            self._searches -= 1
            self._rooms[cell] = measure_room(sim, ahead(source, (0.0, 0.0, 1.0), 0.15))
        return self._rooms.get(cell, self.room)

    def _is_stale(self, now: int, listener: Vec, tick: int, age: int = _FRESH) -> bool:
        return now - tick >= age or math.dist(listener, self._listener) > _MOVED


def _cell(point: Vec, size: float) -> _Cell:
    return math.floor(point[0] / size), math.floor(point[1] / size), math.floor(point[2] / size)
