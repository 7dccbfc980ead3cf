"""Seeing a foe: rays to three points of his body, and the time that it takes to make him out."""

import math

from msgspec import Struct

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
    those_in_view,
    through_fog,
    unhidden,
)
from mozu.sim.angles import ahead, direction
from mozu.sim.clock import TICK, ticks
from mozu.sim.columns import Columns
from mozu.sim.movement.prone import lying_points
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import BODY, CROUCHED_HEIGHT, RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import Lead
from mozu.sim.weather import eyeshot

GLANCE = ticks(0.1)  # between two looks; soldiers take turns
BODY_POINTS = _CHEST, _HEAD, _LEGS = 0.7, 0.92, 0.35  # shares of a foe's height, as they are aimed at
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
_MOTION = Columns(BODY, "velocity", "height")


class Sighting(Struct, gc=False):
    rate: float  # noticing gained in a second
    is_plain: bool  # enough of him shows to be made out
    foe: int
    aim: Vec  # the part of him to aim at


def look(soldiers: list[Soldier], most_foes: int = _MOST_FOES) -> None:
    for soldier in whose_turn(soldiers, GLANCE):
        best = None
        for foe, distance in (
            _foes_ahead(soldier, most_foes) if soldier.me.blinded_until <= soldier.now else ()
        ):
            glimpse = _glimpse(soldier, foe, distance)
            if glimpse is not None and (best is None or _draw(soldier, glimpse) > _draw(soldier, best)):
                best = glimpse
        _take_in(soldier, best)


def visibility_of(sim: Simulation, creature: Creature) -> float:
    """From 0 to 1: how he looks to calm soldiers who stand round him, by the figures that they go by."""
    (x, y, z), (east, north, _, height) = (
        sim.position(creature),
        _MOTION.of(sim.state.bodies, creature.number),
    )
    points = body_points(creature, (x, y, z), height)
    eyes = (ahead((x, y, z + _ONLOOKER[1]), way, _ONLOOKER[0]) for way in _ROUND_ABOUT)
    views = [_exposure(unhidden(sim, eye, points)) for eye in eyes if is_in_view(sim, eye, points[1])]
    cover = math.fsum(views) / len(views) if views else 1.0
    if _is_flashing(sim, creature):
        showing = FLASH
    else:
        light = light_on(sim, sim.eye(creature), creature)
        showing = _showing(creature, height, math.hypot(east, north), light, may_blend_in=True)
    return math.sqrt(min(showing * cover / MOVING, 1.0))


def degrees_aside(soldier: Soldier, point: Vec) -> float:
    heading = math.degrees(atan2(soldier.here[0] - point[0], point[1] - soldier.here[1]))
    return abs(math.remainder(heading - soldier.me.command.heading, 360.0))


def is_ahead(soldier: Soldier, point: Vec) -> bool:
    return degrees_aside(soldier, point) <= soldier.kind.field_of_view / 2


def body_points(creature: Creature, feet: Vec, height: float) -> list[Vec]:
    """Its chest, head and legs."""
    if creature.prone and creature.prone.share > 0.5:
        return lying_points(feet, creature.prone)
    x, y, z = feet
    points = [(x, y, z + height * _CHEST), (x, y, z + height * _HEAD), (x, y, z + height * _LEGS)]
    if lean := creature.lean:
        return [ahead(point, lean.shift, share) for point, share in zip(points, _LEANING, strict=True)]
    return points


def _foes_ahead(soldier: Soldier, most: int) -> list[tuple[Creature, float]]:
    """The one that he is after, and then the nearest first. Each is with his distance."""
    sim, here, places, foes, known = (
        soldier.sim,
        soldier.here,
        soldier.places,
        soldier.foes,
        soldier.mind.lead.foe,
    )
    distances = [math.dist(here, places[foe.number]) for foe in foes]
    order = sorted(range(len(foes)), key=distances.__getitem__)
    for index, foe in enumerate(foes):
        if foe.number == known:
            order.insert(0, order.pop(order.index(index)))
            break
    felt, sight = ARMS_LENGTH if soldier.mind.mood == "excited" else TOUCH, soldier.kind.sight
    plain, found = sight * eyeshot(sim), []
    for index in order:
        foe, distance = foes[index], distances[index]
        if distance >= sight * FLASH_CARRIES:
            continue
        shows = distance < plain or _is_flashing(sim, foe)
        if distance < felt or (shows and (is_ahead(soldier, places[foe.number]) or _is_lit_by(soldier, foe))):
            found.append((foe, distance))
            if len(found) == most:
                break
    return found


def _is_lit_by(soldier: Soldier, foe: Creature) -> bool:
    """Whether the foe's beam is on him, and shows. He notices that from any side."""
    if not foe.is_flashlight_on:
        return False
    sim = soldier.sim
    return (
        beam_light(sim, beam_of(sim, foe), soldier.eye) > NIGHT and steady_light(sim, soldier.eye) < OUTDOORS
    )


def _is_flashing(sim: Simulation, foe: Creature) -> bool:
    if not foe.guns or sim.state.tick - (gun := foe.guns[foe.drawn]).last_shot > GLANCE:
        return False
    return sim.catalog.weapons[gun.kind].flash > 0.0


def _glimpse(soldier: Soldier, foe: Creature, distance: float) -> Sighting | None:
    sim, mind, eye, feet = soldier.sim, soldier.mind, soldier.eye, soldier.places[foe.number]
    east, north, _, height = _MOTION.of(sim.state.bodies, foe.number)
    if not (points := those_in_view(sim, eye, body_points(foe, feet, height))):
        return None
    is_touching = distance < TOUCH
    shares = [1.0] * len(points) if is_touching else unhidden(sim, eye, points)
    if (clearest := max(shares)) <= HIDDEN:
        return None
    aimed = 0
    while shares[aimed] < clearest and shares[aimed] < MADE_OUT:
        aimed += 1
    rate = mind.wariness / soldier.kind.notice / (1.0 + power(distance / _HALVING_DISTANCE, 1.5))
    rate *= through_fog(sim, distance)
    if _is_flashing(sim, foe):
        rate *= FLASH * _exposure([clearest] * len(BODY_POINTS))
    elif not is_touching:
        is_excited, speed = mind.mood == "excited", math.hypot(east, north)
        may_blend_in = distance > CLOSE and not is_excited
        rate *= _showing(foe, height, speed, _light_on(sim, foe), may_blend_in) * _exposure(shares)
        rate *= CORNER_OF_THE_EYE if degrees_aside(soldier, points[aimed]) > _STRAIGHT_AHEAD else 1.0
        rate *= (WATCHFUL if is_excited else 1.0) * (GLARE if _is_lit_by(soldier, foe) else 1.0)
    return Sighting(rate, clearest >= MADE_OUT or distance < CLOSE, foe.number, points[aimed])


def _exposure(shares: list[float]) -> float:
    """From how much is in sight of each of BODY_POINTS that no wall hides. The clearest counts twice."""
    parts = [(share - HIDDEN) / (1.0 - HIDDEN) if share > HIDDEN else 0.0 for share in shares]
    return (max(parts) + math.fsum(parts)) / (1 + len(BODY_POINTS))


def _showing(creature: Creature, height: float, speed: float, light: float, may_blend_in: bool) -> float:
    """What light, stance and movement make of him. A flashlight shows its holder as daylight would."""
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
    return glimpse.is_plain, glimpse.rate * (2.0 if glimpse.foe == soldier.mind.lead.foe else 1.0)


def _take_in(soldier: Soldier, glimpse: Sighting | None) -> None:
    mind, saw, now = soldier.mind, soldier.mind.sees, soldier.now
    gain = (0.0 if glimpse is None else glimpse.rate) - FADING
    most = 1.0 if glimpse is None or glimpse.is_plain else _GLIMPSED
    mind.noticing = min(max(mind.noticing + gain * GLANCE * TICK, 0.0), most)
    mind.sees = mind.noticing == 1.0
    if glimpse is None:
        return
    foe, (x, y, z), floor = glimpse.foe, glimpse.aim, soldier.places[glimpse.foe][2]
    mind.eyeing = foe if gain > 0.0 else mind.eyeing
    if mind.sees:
        east, north, _, _ = _MOTION.of(soldier.sim.state.bodies, foe)
        mind.seen_since, mind.seen_at = mind.seen_since if saw else now, now
        learn(mind, Lead("sight", now, foe, (x, y, floor), z - floor, (east, north, 0.0)), "excited")
    elif gain > 0.0 and mind.noticing >= SUSPICION:
        learn(mind, Lead("glimpse", now, foe, (x, y, floor)), "alert")
