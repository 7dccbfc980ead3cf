"""What a player can do to set an entity off: the level's wiring, followed backward."""

from collections.abc import Iterator
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.ai.soldier import above
from mozu.sim.angles import ahead
from mozu.sim.autoplay.bot import spelled
from mozu.sim.entities.movers import is_locked
from mozu.sim.entities.triggers import NO_TOUCH, POINT_REACH
from mozu.sim.layout.mover_tracks import TOGGLES, spawnflags
from mozu.sim.physics.objects import places_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import GONE
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.pilot import Task
from mozu.sim.story.keys import needed_key

_TOUCHED = ("trigger_once", "trigger_multiple", "trigger_secret", "trigger_changelevel")


class Deed(NamedTuple):
    task: Task  # touch, use, shoot or hunt
    what: str
    low: Vec
    high: Vec
    entity: int = NOBODY

    @property
    def middle(self) -> Vec:
        return ahead(self.low, ahead(self.high, self.low, -1.0), 0.5)

    @property
    def title(self) -> str:
        return f"{self.task} {self.what} at {spelled(self.middle)}"


class Causes(NamedTuple):
    deeds: list[Deed]
    is_under_way: bool  # it has been set off already, and is only to be waited for


def causes_of(sim: Simulation, me: Creature, number: int, may_go: bool = False) -> Causes:
    """With `may_go`, whatever removes it too."""
    entities, states = sim.level.entities, sim.state.entity_states
    reached, name = list(sim.layout.groups.get(number, [number])), entities[number].name
    if may_go and name:
        reached += [each for each, entity in enumerate(entities) if entity.keys.get("killtarget") == name]
    deeds: list[Deed] = []
    awaited = list(sim.layout.groups.get(number, [number]))
    names: set[str] = set()
    is_under_way = number in states and states[number].due is not None
    is_under_way |= may_go and any(each.removes and each.name == name for each in sim.state.signals)
    for each in reached:
        if each not in states or states[each].state in (*GONE, "spent") or _is_done(sim, each):
            continue
        is_under_way |= each in awaited and states[each].state in ("opening", "closing", "moving", "burning")
        found = _deeds_at(sim, me, each)
        if (name := entities[each].name) and name not in names:
            names.add(name)
            reached += [other for other in _feeders(sim, name) if other not in reached]
            found += _pickups(sim, target=name)
            for monster in (each for each in sim.living() if each.deathtarget == name):
                chest = above(sim.position(monster), 0.0 if monster.flight else 1.2)
                deeds.append(Deed("hunt", monster.name, chest, chest))
                reached += [gate for gate in _cells_of(sim, monster) if gate not in reached]
        deeds += [deed for deed in found if deed not in deeds]
        pedestals = [each for deed in found for each in _pedestal_of(sim, deed) if each not in reached]
        reached += pedestals
        awaited += pedestals
    return Causes(deeds, is_under_way or any(each.name in names for each in sim.state.signals))


def _is_done(sim: Simulation, number: int) -> bool:
    """A mover that has gone, and stays."""
    track, state = sim.layout.tracks.get(number), sim.state.entity_states[number].state
    if track is None or track.wait is not None or track.flags & TOGGLES or track.mover in ("lift", "train"):
        return False
    return state == ("closed" if track.rest == "open" else "open")


def _feeders(sim: Simulation, name: str) -> Iterator[int]:
    for number, entity in enumerate(sim.level.entities):
        if entity.keys.get("target") == name and entity.classname not in ("trigger_teleport", "func_train"):
            yield from sim.layout.groups.get(number, [number])


def _pedestal_of(sim: Simulation, deed: Deed) -> list[int]:
    """The mover that a pick-up lies on, which may have to bring it within reach."""
    floor = sim.level.collision.trace(deed.low, above(deed.low, -0.5), CollisionMask.CREATURES)
    return [floor.entity] if deed.entity == NOBODY and floor and floor.entity in sim.layout.tracks else []


def _cells_of(sim: Simulation, monster: Creature) -> list[int]:
    """The teleporters that he is waiting in."""
    return [each for each in sim.layout.triggers if monster.number in sim.state.entity_states[each].inside]


def _deeds_at(sim: Simulation, me: Creature, number: int) -> list[Deed]:
    entity, state, track = (
        sim.level.entities[number],
        sim.state.entity_states[number],
        sim.layout.tracks.get(number),
    )
    task: Task | None = None
    low, high = entity.bounds or (above(entity.position, -POINT_REACH / 2), entity.position)
    if track:
        low, high = (track.carried(each, 0.0, state.travel) for each in (track.low, track.high))
        key = needed_key(sim, number)
        if key and key not in me.keys:
            return _pickups(sim, key=key)
        if state.state == track.rest and track.shot:
            task = "shoot"
        elif state.state == track.rest and (key or not is_locked(sim, number)):
            task = "touch" if track.is_touched else "use"
    elif entity.classname in _TOUCHED and not spawnflags(entity) & NO_TOUCH:
        task = "touch"
    elif state.state == "intact" and state.health > 0.0:
        task = "shoot"
    return [Deed(task, entity.name or entity.classname, low, high, number)] if task else []


def _pickups(sim: Simulation, target: str | None = None, key: str | None = None) -> list[Deed]:
    return [
        Deed("touch", obj.classname, place, place)
        for obj, place in places_of(sim, "lying")
        if obj.target == target or (obj.key and obj.key.name == key)
    ]
