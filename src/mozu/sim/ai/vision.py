"""Seeing a foe: rays to three points of his body, and the time that it takes to make him out."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.strictmath import atan2, power
from mozu.sim.ai.alertness import learn
from mozu.sim.ai.beams import beam_of
from mozu.sim.ai.soldier import Soldier, whose_turn
from mozu.sim.ai.visibility import (
    DEEP_DARK,
    NIGHT,
    OUTDOORS,
    beam_light,
    is_in_view,
    light_on,
    steady_light,
    through_fog,
    unhidden,
)
from mozu.sim.angles import ahead, direction, wrapped
from mozu.sim.clock import TICK, ticks
from mozu.sim.movement.prone import lying_points
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import CROUCHED_HEIGHT, RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import Lead
from mozu.sim.weather import eyeshot

GLANCE = ticks(0.1)  # between two looks; soldiers take turns
BODY_POINTS = (0.7, 0.92, 0.35)  # shares of a foe's height, in the order that they are aimed at
_LEANING = 0.4, 1.0, 0.0  # how much of a lean each goes along with
ARMS_LENGTH = 1.0  # metres within which an excited man notices a foe behind him
TOUCH = 2 * RADIUS + 0.02  # and any man, however dark it is
CLOSE = 2.0  # metres within which neither keeping still nor thin cover is of any use
HIDDEN = 0.15  # with less of it in sight than this, a part of a body is not seen at all
MADE_OUT = 0.3  # and unless one part has this much, he is glimpsed but cannot be aimed at
SUSPICION = 0.4  # the noticing at which a soldier turns to look
FADING = 0.12  # noticing lost in a second, so that what is faint enough is never made out
FLASH_CARRIES = 2.0  # times as far as a body can be seen

# What multiplies the rate of noticing.
CROUCHED, MOVING, CORNER_OF_THE_EYE, WATCHFUL, FLASH = 0.5, 1.4, 0.6, 2.0, 12.0
PRONE, STILL_IN_THE_DARK, GLARE = 0.25, 0.2, 3.0
_STILL, _RUNNING = 0.3, 2.5  # metres a second
_GLIMPSED = 0.9  # the most noticing that comes of a foe who cannot be made out
_ROUND_ABOUT = [direction(heading) for heading in range(0, 360, 45)]
_ONLOOKER = 10.0, 1.6  # metres from a man and above his feet
_HALVING_DISTANCE = 15.0  # metres
_STRAIGHT_AHEAD = 45.0  # degrees to either side
_LIGHT_LASTS = ticks(0.3)
_MOST_FOES = 3  # in one glance


class Sighting(NamedTuple):
    rate: float  # noticing gained in a second
    lead: Lead
    is_plain: bool  # enough of him shows to be made out


def look(sim: Simulation, soldiers: list[Soldier], most_foes: int = _MOST_FOES) -> None:
    heights = sim.state.bodies["height"].tolist()
    for soldier in whose_turn(soldiers, GLANCE):
        best = None
        for foe in islice(_foes_ahead(soldier), most_foes if soldier.me.blinded_until <= soldier.now else 0):
            glimpse = _glimpse(soldier, foe, heights[foe.number])
            if glimpse and (best is None or _draw(soldier, glimpse) > _draw(soldier, best)):
                best = glimpse
        _take_in(soldier, best)


def visibility_of(sim: Simulation, creature: Creature) -> float:
    """From 0 to 1: how he looks to calm soldiers who stand round him, by the figures that they go by."""
    (x, y, z), height = sim.position(creature), float(sim.state.bodies["height"][creature.number])
    points = body_points(creature, (x, y, z), height)
    eyes = (ahead((x, y, z + _ONLOOKER[1]), way, _ONLOOKER[0]) for way in _ROUND_ABOUT)
    views = [_exposure(unhidden(sim, eye, points)) for eye in eyes if is_in_view(sim, eye, points[1])]
    cover = math.fsum(views) / len(views) if views else 1.0
    if _is_flashing(sim, creature):
        showing = FLASH
    else:
        light = light_on(sim, sim.eye(creature), creature)
        showing = _showing(sim, creature, height, light, may_blend_in=True)
    return math.sqrt(min(showing * cover / MOVING, 1.0))


def degrees_aside(soldier: Soldier, point: Vec) -> float:
    heading = math.degrees(atan2(soldier.here[0] - point[0], point[1] - soldier.here[1]))
    return abs(wrapped(heading - soldier.me.command.heading))


def is_ahead(soldier: Soldier, point: Vec) -> bool:
    return degrees_aside(soldier, point) <= soldier.kind.field_of_view / 2


def body_points(creature: Creature, feet: Vec, height: float) -> list[Vec]:
    """Its chest, head and legs."""
    if creature.prone and creature.prone.share > 0.5:
        return lying_points(feet, creature.prone)
    x, y, z = feet
    points = [(x, y, z + height * each) for each in BODY_POINTS]
    if lean := creature.lean:
        return [ahead(point, lean.shift, share) for point, share in zip(points, _LEANING, strict=True)]
    return points


def _foes_ahead(soldier: Soldier) -> Iterator[Creature]:
    """The one that he is after, and then the nearest first."""
    here, places, sight, known = soldier.here, soldier.places, soldier.kind.sight, soldier.mind.lead.foe
    foes = [
        (foe.number != known, math.dist(here, places[foe.number]), index)
        for index, foe in enumerate(soldier.foes)
    ]
    for _, distance, index in sorted(foes):
        foe = soldier.foes[index]
        if distance < sight * FLASH_CARRIES and _may_catch_the_eye(soldier, foe, distance):
            yield foe


def _may_catch_the_eye(soldier: Soldier, foe: Creature, distance: float) -> bool:
    sim = soldier.sim
    if distance < (ARMS_LENGTH if soldier.mind.mood == "excited" else TOUCH):
        return True
    if distance < soldier.kind.sight * eyeshot(sim) or _is_flashing(sim, foe):
        return is_ahead(soldier, soldier.places[foe.number]) or _is_lit_by(soldier, foe)
    return False


def _is_lit_by(soldier: Soldier, foe: Creature) -> bool:
    """Whether the foe's beam is on him, and shows. He notices that from any side."""
    if not foe.is_flashlight_on:
        return False
    sim = soldier.sim
    return (
        beam_light(sim, beam_of(sim, foe), soldier.eye) > NIGHT and steady_light(sim, soldier.eye) < OUTDOORS
    )


def _is_flashing(sim: Simulation, foe: Creature) -> bool:
    gun = foe.gun
    if gun is None or sim.state.tick - gun.last_shot > GLANCE:
        return False
    return sim.catalog.weapons[gun.kind].flash > 0.0


def _glimpse(soldier: Soldier, foe: Creature, height: float) -> Sighting | None:
    sim, mind, (x, y, z) = soldier.sim, soldier.mind, soldier.places[foe.number]
    if not (
        points := [each for each in body_points(foe, (x, y, z), height) if is_in_view(sim, soldier.eye, each)]
    ):
        return None
    distance = math.dist(soldier.here, (x, y, z))
    is_touching = distance < TOUCH
    shares = [1.0] * len(points) if is_touching else unhidden(sim, soldier.eye, points)
    if (clearest := max(shares)) <= HIDDEN:
        return None
    aim = next(each for each, share in zip(points, shares, strict=True) if share >= min(clearest, MADE_OUT))
    place = aim[0], aim[1], z
    rate = mind.wariness / soldier.kind.notice / (1.0 + power(distance / _HALVING_DISTANCE, 1.5))
    rate *= through_fog(sim, distance)
    if _is_flashing(sim, foe):
        rate *= FLASH * _exposure([clearest] * len(BODY_POINTS))
    elif not is_touching:
        is_excited = mind.mood == "excited"
        may_blend_in = distance > CLOSE and not is_excited
        rate *= _showing(sim, foe, height, _light_on(sim, foe), may_blend_in) * _exposure(shares)
        rate *= CORNER_OF_THE_EYE if degrees_aside(soldier, place) > _STRAIGHT_AHEAD else 1.0
        rate *= (WATCHFUL if is_excited else 1.0) * (GLARE if _is_lit_by(soldier, foe) else 1.0)
    east, north, _ = sim.state.bodies["velocity"][foe.number].tolist()
    lead = Lead("sight", soldier.now, foe.number, place, aim[2] - z, (east, north, 0.0))
    return Sighting(rate, lead, clearest >= MADE_OUT or distance < CLOSE)


def _exposure(shares: list[float]) -> float:
    """From how much is in sight of each of BODY_POINTS that no wall hides. The clearest counts twice."""
    parts = [max(share - HIDDEN, 0.0) / (1.0 - HIDDEN) for share in shares]
    return (max(parts) + math.fsum(parts)) / (1 + len(BODY_POINTS))


def _showing(sim: Simulation, creature: Creature, height: float, light: float, may_blend_in: bool) -> float:
    """What light, stance and movement make of him. A flashlight shows its holder as daylight would."""
    speed = math.hypot(*sim.state.bodies["velocity"][creature.number].tolist()[:2])
    is_low, light = height < STANDING_HEIGHT - 0.3, 1.0 if creature.is_flashlight_on else light
    if creature.flight:
        return light
    if is_low:
        stance = PRONE if height < CROUCHED_HEIGHT - 0.3 else CROUCHED
    else:
        stance = MOVING if speed > _RUNNING else 1.0
    blends_in = may_blend_in and speed < _STILL and light < (NIGHT if is_low else DEEP_DARK) + 0.03
    return light * stance * (STILL_IN_THE_DARK if blends_in else 1.0)


def _light_on(sim: Simulation, foe: Creature) -> float:
    """It is dear to work out, so all who look go by one reckoning for a moment."""
    lights, now = sim.state.tactics.lights, sim.state.tick
    if lights.get(foe.number, (0,))[0] <= now:
        lights[foe.number] = now + _LIGHT_LASTS, light_on(sim, sim.eye(foe), foe)
    return lights[foe.number][1]


def _draw(soldier: Soldier, glimpse: Sighting) -> tuple[bool, float]:
    """He keeps to the foe that he has, unless another is much the plainer."""
    return glimpse.is_plain, glimpse.rate * (2.0 if glimpse.lead.foe == soldier.lead.foe else 1.0)


def _take_in(soldier: Soldier, glimpse: Sighting | None) -> None:
    mind, saw = soldier.mind, soldier.mind.sees
    gain = (glimpse.rate if glimpse else 0.0) - FADING
    most = _GLIMPSED if glimpse and not glimpse.is_plain else 1.0
    mind.noticing = min(max(mind.noticing + gain * GLANCE * TICK, 0.0), most)
    mind.sees = mind.noticing == 1.0
    mind.eyeing = glimpse.lead.foe if glimpse and gain > 0.0 else mind.eyeing
    if glimpse and mind.sees:
        mind.seen_since, mind.seen_at = mind.seen_since if saw else soldier.now, soldier.now
        learn(mind, glimpse.lead, "excited")
    elif glimpse and gain > 0.0 and mind.noticing >= SUSPICION:
        learn(mind, Lead("glimpse", soldier.now, glimpse.lead.foe, glimpse.lead.place), "alert")
