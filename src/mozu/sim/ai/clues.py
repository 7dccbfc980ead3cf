"""Signs that somebody has been here: a comrade's body, a lamp that has gone out, a door that was shut."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.sim.ai.alertness import UNEASY, grow_wary, learn
from mozu.sim.ai.hearing import FRESH
from mozu.sim.ai.news import make_news
from mozu.sim.ai.soldier import Soldier, above, is_ignored
from mozu.sim.ai.visibility import clearness, is_in_view, light_on
from mozu.sim.ai.vision import is_ahead
from mozu.sim.angles import ahead, towards
from mozu.sim.clock import ticks
from mozu.sim.entities.collision_parts import place_of
from mozu.sim.entities.lamps import dead_lamps
from mozu.sim.movement.placement import floor_beneath
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import ENEMY_TEAM, Creature, entity_id
from mozu.sim.state.mind import NOBODY, Lead

LOOKING = ticks(0.5)  # between two looks for clues
NOTICED_WITHIN = {"body": 30.0, "lamp": 25.0, "door": 18.0}  # metres, in full light
UNDERFOOT = 1.5  # metres within which a body is noticed whichever way he faces
JUST_NOW = ticks(1.5)
_THICKNESS = {"body": 0.0, "lamp": 0.4, "door": 0.7}  # metres short of it at which a look has reached it
_POOL_OF_LIGHT = 7.0  # metres from a lamp within which it is missed without a look
_LYING = 0.3  # metres


class Clue(NamedTuple):
    kind: str
    id: int
    place: Vec
    since: int
    felt_within: float = 0.0  # metres within which it is noticed without a look


def notice_clues(sim: Simulation, soldiers: list[Soldier]) -> None:
    """The nearest man who sees one looks into it, and it is then news to nobody."""
    now = sim.state.tick
    if now % LOOKING:
        return
    watchers = [
        each
        for each in soldiers
        if each.me.team == ENEMY_TEAM
        and (now - each.lead.at > FRESH or each.mind.mood != "excited")
        and each.me.blinded_until <= now
        and each.me.role is None
        and each.me.guns
    ]
    known = sim.state.tactics.squads[ENEMY_TEAM].clues
    for clue in _clues(sim) if watchers else ():
        if known.get(clue.id, -1) < clue.since:
            near = [each for each in watchers if math.dist(each.here, clue.place) < NOTICED_WITHIN[clue.kind]]
            near.sort(key=lambda each: math.dist(each.here, clue.place))
            if finder := next((each for each in near if _notices(each, clue)), None):
                known[clue.id] = now
                _take_in(finder, clue)


def look_into(sim: Simulation, man: Creature, place: Vec, callout: str) -> None:
    """He says what is wrong, and goes to see, with a partner."""
    if mind := man.mind:
        learn(mind, Lead("clue", sim.state.tick, NOBODY, floor_beneath(sim.level.collision, place)), "alert")
        grow_wary(mind, UNEASY)
        mind.says, mind.wants_partner = callout, True


def _clues(sim: Simulation) -> Iterator[Clue]:
    for each in sim.state.creatures:
        if each.died_at is not None and each.team == ENEMY_TEAM:
            yield Clue("body", each.id, above(sim.position(each), _LYING), each.died_at, UNDERFOOT)
    for number in sim.layout.movers:
        door = sim.state.entity_states[number]
        if door.travel > 0.0 and sim.layout.tracks[number].is_door and _is_intruders_work(sim, door.by):
            yield Clue("door", entity_id(number), place_of(sim, number), door.since)
    for lamp in dead_lamps(sim):
        if _is_intruders_work(sim, lamp.by):
            yield Clue("lamp", lamp.id, lamp.place, lamp.since, _POOL_OF_LIGHT)


def _is_intruders_work(sim: Simulation, by: int | None) -> bool:
    return by is not None and sim.state.creatures[by].team != ENEMY_TEAM and not is_ignored(sim, by)


def _notices(soldier: Soldier, clue: Clue) -> bool:
    sim, distance = soldier.sim, math.dist(soldier.eye, clue.place)
    is_felt = math.dist(soldier.here, clue.place) < clue.felt_within
    if not (is_felt or is_ahead(soldier, clue.place)):
        return False
    surface = ahead(clue.place, towards(clue.place, soldier.eye), min(_THICKNESS[clue.kind], distance))
    if not is_in_view(sim, soldier.eye, surface):
        return False
    light = 1.0 if clue.kind == "lamp" else light_on(sim, surface)
    return is_felt or distance < NOTICED_WITHIN[clue.kind] * light * clearness(sim, soldier.eye, surface)


def _take_in(soldier: Soldier, clue: Clue) -> None:
    look_into(soldier.sim, soldier.me, clue.place, "" if clue.kind == "body" else clue.kind)
    if clue.kind == "body":
        make_news(soldier, "body")
        if soldier.now - clue.since < JUST_NOW:
            learn(soldier.mind, soldier.lead, "excited")
