"""Listing what is in the level: creatures, things that lie about, and its own entities."""

import math
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Annotated, NamedTuple, get_args

import msgspec

from mozu.core.arrays import Vec
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError, did_you_mean
from mozu.script.api.call import VERY_DEAR, Place, call
from mozu.script.api.names import ClassPattern, about
from mozu.sim.entities.collision_parts import GONE, place_of
from mozu.sim.factory import entity_classes
from mozu.sim.physics.objects import base_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import PLAYER_CLASS, entity_id, id_name
from mozu.sim.state.physics import ObjectState
from mozu.sim.story.lookup import LEFT_BEHIND, point_of

# The usual ones. Machinery has more, so only a near miss of these is surely a slip.
_STATES = (
    "alive", "dead", "intact", "open", "opening", "closed", "closing", "stopped", "active", "done",
    "on", "off", *GONE, *get_args(ObjectState),
)  # fmt: skip


class Filter(Record, frozen=True):
    """Which things are wanted."""

    classname: Annotated[ClassPattern | None, about("`*` stands for any letters.")] = msgspec.field(
        default=None, name="class"
    )
    near: Annotated[Place | None, about("The nearest to this come first.")] = None
    within: Annotated[float, msgspec.Meta(ge=0), about("Metres from `near`.")] | None = None
    team: Annotated[str | None, about("Only creatures, and only of this team.")] = None
    side: Annotated[str | None, about("The same as `team`.")] = None
    state: Annotated[str | None, about("As `game.find` gives it; for a creature `alive` or `dead`.")] = None
    locked: Annotated[bool | None, about("Of a door or a button.")] = None
    spawned: Annotated[bool | None, about("Whether it was made in play; no creature is either.")] = None


class _Entry(NamedTuple):
    name: str
    id: int
    classname: str
    position: Vec
    state: str
    team: str | None = None
    is_locked: bool = False
    is_spawned: bool | None = None


@call(VERY_DEAR, only_asks=True)
def entities(sim: Simulation, filter_: Filter | None = None) -> list[str]:
    """Gives a name for each thing that fits, the oldest first, or the nearest to `near`."""
    wanted = filter_ or Filter()
    wanted = msgspec.structs.replace(wanted, team=wanted.team or wanted.side)
    if wanted.within is not None and wanted.near is None:
        raise CommandError("within needs a place to be near")
    everything = (
        [*_creatures(sim)] if wanted.team else [*_entities(sim, wanted), *_creatures(sim), *_objects(sim)]
    )
    found = [each for each in everything if _fits(each, wanted)]
    if not found:
        _require_known(sim, wanted)
    if wanted.near is not None:
        centre, within = point_of(sim, wanted.near), math.inf if wanted.within is None else wanted.within
        found = [each for each in found if math.dist(each.position, centre) <= within]
        found.sort(key=lambda each: math.dist(each.position, centre))
    bearers = Counter(each.name for each in sim.state.creatures)
    if not wanted.team:  # a name is taken for a creature's first
        bearers.update(each.name for each in sim.state.physics_objects)
        bearers.update(each.name for each in sim.level.entities if not each.classname.startswith(LEFT_BEHIND))
    return [each.name if each.name and bearers[each.name] == 1 else id_name(each.id) for each in found]


def _fits(entry: _Entry, wanted: Filter) -> bool:
    return (
        (entry.state == wanted.state if wanted.state else entry.state not in ("dead", *GONE))
        and wanted.team in (None, entry.team)
        and wanted.locked in (None, entry.is_locked)
        and wanted.spawned in (None, entry.is_spawned)
        and _is_of_class(entry.classname, wanted)
    )


def _is_of_class(classname: str, wanted: Filter) -> bool:
    return wanted.classname is None or fnmatchcase(classname, wanted.classname)


def _require_known(sim: Simulation, wanted: Filter) -> None:
    if (pattern := wanted.classname) is not None:
        known = {PLAYER_CLASS, *entity_classes(sim.catalog), *(each.classname for each in sim.level.entities)}
        if not any(fnmatchcase(each, pattern) for each in known):
            raise CommandError(f"there is no class '{pattern}'{did_you_mean(pattern, sorted(known))}")
    teams = sorted({"player", "enemy", "neutral", *(each.team for each in sim.state.creatures)})
    if wanted.team is not None and wanted.team not in teams:
        raise CommandError(f"there is no team '{wanted.team}'{did_you_mean(wanted.team, teams)}")
    if wanted.state not in (None, *_STATES) and (hint := did_you_mean(str(wanted.state), _STATES, 0.75)):
        sim.script.warn(f"there is no state '{wanted.state}'{hint}")


def _creatures(sim: Simulation) -> Iterator[_Entry]:
    lowest = float(sim.level.bounds[0, 2])
    for each in sorted(sim.state.creatures, key=lambda each: each.id):
        position, state = sim.position(each), "alive" if each.is_alive else "dead"
        if each.is_alive or position[2] >= lowest:  # else he has been dismissed
            yield _Entry(each.name, each.id, each.classname, position, state, each.team)


def _objects(sim: Simulation) -> Iterator[_Entry]:
    for row, each in enumerate(sim.state.physics_objects):
        if not each.is_gone:
            position = base_of(sim, row)
            yield _Entry(each.name, each.id, each.classname, position, each.state, is_spawned=each.since > 0)


def _entities(sim: Simulation, wanted: Filter) -> Iterator[_Entry]:
    """But for the level itself, and those that have become creatures and objects."""
    built = len(sim.built_level.entities)
    classes = {each.classname for each in sim.level.entities}
    classes = {each for each in classes if _is_of_class(each, wanted) and not each.startswith(LEFT_BEHIND)}
    for number, each in enumerate(sim.level.entities):
        own = sim.state.entity_states.get(number)
        if number and each.classname in classes and (own or wanted.state in (None, "intact")):
            x, y, z = map(float, place_of(sim, number) if wanted.near is not None else each.position)
            state, is_locked = (own.state, own.is_locked) if own else ("intact", False)
            yield _Entry(
                each.name,
                entity_id(number),
                each.classname,
                (x, y, z),
                state,
                None,
                is_locked,
                number >= built,
            )
