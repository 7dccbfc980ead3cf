"""Seeing a foe: rays to three points of his body, and the time that it takes to make him out."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.sim.ai.mind import Lead
from mozu.sim.ai.moods import learn
from mozu.sim.ai.soldier import Soldier, above
from mozu.sim.ai.visibility import are_in_view, clearness, light_on
from mozu.sim.angles import wrapped
from mozu.sim.clock import TICK, ticks
from mozu.sim.movement.bodies import STANDING_HEIGHT
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

GLANCE = ticks(0.1)  # between two looks; soldiers take turns
BODY_POINTS = (0.7, 0.92, 0.35)  # shares of a foe's height, in the order that they are aimed at
ARMS_LENGTH = 1.0  # metres within which he is noticed even from behind
SUSPICION = 0.4  # the noticing at which a soldier turns to look
FADING = 0.12  # noticing lost in a second, so that what is faint enough is never made out
FLASH_CARRIES = 2.0  # times as far as a body can be seen

# What multiplies the rate of noticing.
CROUCHED, MOVING, CORNER_OF_THE_EYE, WATCHFUL, FLASH = 0.5, 1.4, 0.6, 2.0, 12.0
_UP_THE_BODY = np.outer(BODY_POINTS, (0.0, 0.0, 1.0))
_HALVING_DISTANCE = 15.0  # metres
_STRAIGHT_AHEAD = 45.0  # degrees to either side
_LIGHT_LASTS = ticks(0.3)
_MOST_FOES = 3  # in one glance


class Glimpse(NamedTuple):
    rate: float  # noticing gained in a second
    lead: Lead


def look(sim: Simulation, soldiers: list[Soldier], most_foes: int = _MOST_FOES) -> None:
    lookers = [soldier for soldier in soldiers if soldier.is_turn(GLANCE)]
    pairs = [(soldier, foe) for soldier in lookers for foe in _foes_ahead(soldier)[:most_foes]]
    best: dict[int, Glimpse] = {}
    for (soldier, foe), shares in zip(pairs, _points_in_view(sim, pairs), strict=True):
        if shares:
            glimpse, number = _glimpse(soldier, foe, shares), soldier.me.number
            if number not in best or _draw(soldier, glimpse) > _draw(soldier, best[number]):
                best[number] = glimpse
    for soldier in lookers:
        _take_in(soldier, best.get(soldier.me.number))


def degrees_aside(soldier: Soldier, point: Vec) -> float:
    heading = math.degrees(math.atan2(soldier.here[0] - point[0], point[1] - soldier.here[1]))
    return abs(wrapped(heading - soldier.me.command.heading))


def is_ahead(soldier: Soldier, point: Vec) -> bool:
    return degrees_aside(soldier, point) <= soldier.kind.field_of_view / 2


def _foes_ahead(soldier: Soldier) -> list[Creature]:
    found = []
    for foe in soldier.foes:
        place = soldier.places[foe.number]
        distance = math.dist(soldier.here, place)
        reach = soldier.kind.sight * (FLASH_CARRIES if _is_flashing(soldier, foe) else 1.0)
        if distance < ARMS_LENGTH or (distance < reach and is_ahead(soldier, place)):
            found.append((foe.number != soldier.lead.foe, distance, foe.number, foe))
    return [foe for *_, foe in sorted(found)]


def _is_flashing(soldier: Soldier, foe: Creature) -> bool:
    gun = foe.gun
    if gun is None or soldier.now - gun.last_shot > GLANCE:
        return False
    return soldier.sim.catalog.weapons[gun.kind].flash > 0.0


def _points_in_view(sim: Simulation, pairs: list[tuple[Soldier, Creature]]) -> list[list[float]]:
    """For each pair, those of BODY_POINTS that nothing hides."""
    if not pairs:
        return []
    bodies, foes = sim.state.bodies, [foe.number for _, foe in pairs]
    points = bodies["position"][foes, None] + bodies["height"][foes, None, None] * _UP_THE_BODY
    eyes = np.array([soldier.eye for soldier, _ in pairs]).repeat(len(BODY_POINTS), axis=0)
    rows = are_in_view(sim, eyes, points.reshape(-1, 3)).reshape(len(pairs), -1).tolist()
    return [[share for share, shows in zip(BODY_POINTS, row, strict=True) if shows] for row in rows]


def _glimpse(soldier: Soldier, foe: Creature, shares: list[float]) -> Glimpse:
    sim, place = soldier.sim, soldier.places[foe.number]
    height = float(sim.state.bodies["height"][foe.number])
    x, y, _ = sim.state.bodies["velocity"][foe.number].tolist()
    rate = 1.0 / soldier.kind.notice / (1.0 + (math.dist(soldier.here, place) / _HALVING_DISTANCE) ** 1.5)
    rate *= clearness(sim, soldier.eye, above(place, height * shares[0]))
    if _is_flashing(soldier, foe):
        rate *= FLASH
    else:
        rate *= _light_on(sim, foe) * (1 + len(shares)) / (1 + len(BODY_POINTS))
        rate *= CROUCHED if height < STANDING_HEIGHT - 0.3 else MOVING if math.hypot(x, y) > 2.5 else 1.0
        rate *= CORNER_OF_THE_EYE if degrees_aside(soldier, place) > _STRAIGHT_AHEAD else 1.0
        rate *= WATCHFUL if soldier.mind.mood == "excited" else 1.0
    return Glimpse(rate, Lead("sight", soldier.now, foe.number, place, height * shares[0], (x, y, 0.0)))


def _light_on(sim: Simulation, foe: Creature) -> float:
    """It is dear to work out, so all who look go by one reckoning for a moment."""
    lights, now = sim.state.tactics.lights, sim.state.tick
    if lights.get(foe.number, (0,))[0] <= now:
        lights[foe.number] = now + _LIGHT_LASTS, light_on(sim, sim.eye(foe))
    return lights[foe.number][1]


def _draw(soldier: Soldier, glimpse: Glimpse) -> float:
    """He keeps to the foe that he has, unless another is much the plainer."""
    return glimpse.rate * (2.0 if glimpse.lead.foe == soldier.lead.foe else 1.0)


def _take_in(soldier: Soldier, glimpse: Glimpse | None) -> None:
    mind, saw = soldier.mind, soldier.mind.sees
    gain = (glimpse.rate if glimpse else 0.0) - FADING
    mind.noticing = min(max(mind.noticing + gain * GLANCE * TICK, 0.0), 1.0)
    mind.sees = mind.noticing == 1.0
    if glimpse and mind.sees:
        mind.seen_since, mind.seen_at = mind.seen_since if saw else soldier.now, soldier.now
        learn(mind, glimpse.lead, "excited")
    elif glimpse and gain > 0.0 and mind.noticing >= SUSPICION:
        learn(mind, Lead("glimpse", soldier.now, glimpse.lead.foe, glimpse.lead.place), "alert")
