"""Seeing a foe: rays to three points of his body, and the time that it takes to make him out."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.strictmath import atan2, power
from mozu.sim.ai.alertness import learn
from mozu.sim.ai.soldier import Soldier, above, whose_turn
from mozu.sim.ai.visibility import clearness, is_in_view, light_on
from mozu.sim.angles import ahead, wrapped
from mozu.sim.clock import TICK, ticks
from mozu.sim.physics.smoke import is_hidden_by_smoke
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import STANDING_HEIGHT
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import Lead

GLANCE = ticks(0.1)  # between two looks; soldiers take turns
BODY_POINTS = (0.7, 0.92, 0.35)  # shares of a foe's height, in the order that they are aimed at
_LEANING = dict(zip(BODY_POINTS, (0.4, 1.0, 0.0), strict=True))  # how much of a lean each goes along with
ARMS_LENGTH = 1.0  # metres within which he is noticed even from behind
SUSPICION = 0.4  # the noticing at which a soldier turns to look
FADING = 0.12  # noticing lost in a second, so that what is faint enough is never made out
FLASH_CARRIES = 2.0  # times as far as a body can be seen

# What multiplies the rate of noticing.
CROUCHED, MOVING, CORNER_OF_THE_EYE, WATCHFUL, FLASH = 0.5, 1.4, 0.6, 2.0, 12.0
_HALVING_DISTANCE = 15.0  # metres
_STRAIGHT_AHEAD = 45.0  # degrees to either side
_LIGHT_LASTS = ticks(0.3)
_MOST_FOES = 3  # in one glance


class Sighting(NamedTuple):
    rate: float  # noticing gained in a second
    lead: Lead


def look(sim: Simulation, soldiers: list[Soldier], most_foes: int = _MOST_FOES) -> None:
    heights = sim.state.bodies["height"].tolist()
    for soldier in whose_turn(soldiers, GLANCE):
        best = None
        for foe in islice(_foes_ahead(soldier), most_foes):
            (x, y, z), height = soldier.places[foe.number], heights[foe.number]
            points = [(x, y, z + height * each) for each in BODY_POINTS]
            if foe.lean:
                points = [_leaning(foe, point, each) for point, each in zip(points, BODY_POINTS, strict=True)]
            if shares := [
                each
                for point, each in zip(points, BODY_POINTS, strict=True)
                if is_in_view(sim, soldier.eye, point) and not is_hidden_by_smoke(sim, soldier.eye, point)
            ]:
                glimpse = _glimpse(soldier, foe, height, shares)
                best = glimpse if best is None or _draw(soldier, glimpse) > _draw(soldier, best) else best
        _take_in(soldier, best)


def degrees_aside(soldier: Soldier, point: Vec) -> float:
    heading = math.degrees(atan2(soldier.here[0] - point[0], point[1] - soldier.here[1]))
    return abs(wrapped(heading - soldier.me.command.heading))


def is_ahead(soldier: Soldier, point: Vec) -> bool:
    return degrees_aside(soldier, point) <= soldier.kind.field_of_view / 2


def _leaning(foe: Creature, point: Vec, share: float) -> Vec:
    """Where the point at that share of his height has gone."""
    return ahead(point, foe.lean.shift, _LEANING[share]) if foe.lean else point


def _foes_ahead(soldier: Soldier) -> Iterator[Creature]:
    """The one that he is after, and then the nearest first."""
    here, places, sight, known = soldier.here, soldier.places, soldier.kind.sight, soldier.mind.lead.foe
    foes = [
        (foe.number != known, math.dist(here, places[foe.number]), index)
        for index, foe in enumerate(soldier.foes)
    ]
    for _, distance, index in sorted(foes):
        foe = soldier.foes[index]
        is_in_reach = distance < sight or (distance < sight * FLASH_CARRIES and _is_flashing(soldier, foe))
        if distance < ARMS_LENGTH or (is_in_reach and is_ahead(soldier, places[foe.number])):
            yield foe


def _is_flashing(soldier: Soldier, foe: Creature) -> bool:
    gun = foe.gun
    if gun is None or soldier.now - gun.last_shot > GLANCE:
        return False
    return soldier.sim.catalog.weapons[gun.kind].flash > 0.0


def _glimpse(soldier: Soldier, foe: Creature, height: float, shares: list[float]) -> Sighting:
    """`shares` are those of BODY_POINTS that nothing hides."""
    sim, place = soldier.sim, _leaning(foe, soldier.places[foe.number], shares[0])
    x, y, _ = sim.state.bodies["velocity"][foe.number].tolist()
    rate = 1.0 / soldier.kind.notice / (1.0 + power(math.dist(soldier.here, place) / _HALVING_DISTANCE, 1.5))
    rate *= clearness(sim, soldier.eye, above(place, height * shares[0]))
    if _is_flashing(soldier, foe):
        rate *= FLASH
    else:
        rate *= _light_on(sim, foe) * (1 + len(shares)) / (1 + len(BODY_POINTS))
        rate *= CROUCHED if height < STANDING_HEIGHT - 0.3 else MOVING if math.hypot(x, y) > 2.5 else 1.0
        rate *= CORNER_OF_THE_EYE if degrees_aside(soldier, place) > _STRAIGHT_AHEAD else 1.0
        rate *= WATCHFUL if soldier.mind.mood == "excited" else 1.0
    return Sighting(rate, Lead("sight", soldier.now, foe.number, place, height * shares[0], (x, y, 0.0)))


def _light_on(sim: Simulation, foe: Creature) -> float:
    """It is dear to work out, so all who look go by one reckoning for a moment."""
    lights, now = sim.state.tactics.lights, sim.state.tick
    if lights.get(foe.number, (0,))[0] <= now:
        lights[foe.number] = now + _LIGHT_LASTS, light_on(sim, sim.eye(foe))
    return lights[foe.number][1]


def _draw(soldier: Soldier, glimpse: Sighting) -> float:
    """He keeps to the foe that he has, unless another is much the plainer."""
    return glimpse.rate * (2.0 if glimpse.lead.foe == soldier.lead.foe else 1.0)


def _take_in(soldier: Soldier, glimpse: Sighting | None) -> None:
    mind, saw = soldier.mind, soldier.mind.sees
    gain = (glimpse.rate if glimpse else 0.0) - FADING
    mind.noticing = min(max(mind.noticing + gain * GLANCE * TICK, 0.0), 1.0)
    mind.sees = mind.noticing == 1.0
    if glimpse and mind.sees:
        mind.seen_since, mind.seen_at = mind.seen_since if saw else soldier.now, soldier.now
        learn(mind, glimpse.lead, "excited")
    elif glimpse and gain > 0.0 and mind.noticing >= SUSPICION:
        learn(mind, Lead("glimpse", soldier.now, glimpse.lead.foe, glimpse.lead.place), "alert")
