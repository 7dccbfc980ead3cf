"""How well a point can be seen: the light on it, and the fog, smoke and leaves before it. 1 is best."""

import math

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.strictmath import cos, exp, power, sin, square
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.foliage import UNDIMMED
from mozu.level.lighting import Lamp
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.ai.beams import Beam, beams
from mozu.sim.angles import ahead, towards
from mozu.sim.entities.collision_parts import GONE
from mozu.sim.entities.lamps import lamps_shining_near
from mozu.sim.layout.moved import is_away
from mozu.sim.physics.objects import burning_flares
from mozu.sim.physics.smoke import transmittance
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

OUTDOORS, INDOORS, NIGHT, DEEP_DARK = 1.0, 0.55, 0.15, 0.1  # before lamps, flares and beams are added
WINDOWLESS = 0.22  # by day, in place of INDOORS
_ALL_ROUND = np.array(
    [(cos(turn), sin(turn), 0.03) for turn in (math.tau * (n + 0.3) / 48 for n in range(48))]
)
_WELL_WINDOWED = 3  # of those ways that lead outdoors
_ROOM_WIDTH = 40.0  # metres
_SKY_HEIGHT = 200.0  # metres
_LAMP_FITTING = 0.4  # metres round a lamp within which nothing shades it
_MOST_LAMPS = 6
_LIT_SIDE = 0.4  # of a lamp's light: a body has some of itself turned away
_WIDE, _NARROW = 0.15, 0.05  # metres across and up, by which a point's four rays miss it
_SIGHT = int(CollisionMask.SIGHT)


def is_in_view(sim: Simulation, start: Vec, end: Vec) -> bool:
    return sim.level.collision.cast(start, end, _SIGHT)[1] < 0


def those_in_view(sim: Simulation, eye: Vec, points: list[Vec]) -> list[Vec]:
    cast = sim.level.collision.cast
    return [each for each in points if cast(eye, each, _SIGHT)[1] < 0]


def are_in_view(sim: Simulation, starts: F64 | Vec, ends: F64 | Vec) -> Bools:
    """For each pair of points. Either may be one point for all."""
    pairs = np.empty((2, _count(ends) if isinstance(starts, tuple) else len(starts), 3))
    pairs[0], pairs[1] = starts, ends
    return cast_rays(sim.level.collision.bvh, pairs[0], pairs[1], _SIGHT).triangles < 0


def light_on(sim: Simulation, point: Vec, but_for: Creature | None = None) -> float:
    """`but_for` is somebody whose own beam does not count."""
    light = steady_light(sim, point)
    for beam in beams(sim) if light < OUTDOORS else ():
        light += beam_light(sim, beam, point) if beam.holder is not but_for else 0.0
    return min(light, OUTDOORS)


def beam_light(sim: Simulation, beam: Beam, point: Vec) -> float:
    if (shine := beam.shine(point)) > 0.0 and is_in_view(sim, beam.origin, point):
        return shine * clearness(sim, beam.origin, point)
    return 0.0


def steady_light(sim: Simulation, point: Vec) -> float:
    """From the sky, lamps and flares. To an eye that is used to the dark it is the root of their sum."""
    sky = sim.level.sky
    ways = ((0.0, 0.0, 1.0), sky.towards_sun)[: 1 if sky.rain else 2]
    is_in_daylight = not sky.is_night and any(_sees_sky(sim, point, way) for way in ways)
    if is_in_daylight and sky.daylight >= OUTDOORS:
        return OUTDOORS
    flares = [Lamp(ahead(at, (0.0, 0.0, 1.0), 0.2), (2.0, 2.0, 2.0), far) for at, far in burning_flares(sim)]
    lamps = lamps_shining_near(sim, point) + flares
    near = [lamp for lamp in lamps if math.dist(lamp.position, point) < lamp.reach]
    if sky.is_night:
        light = NIGHT if _sees_sky(sim, point, (0.0, 0.0, 1.0)) else DEEP_DARK
    elif is_in_daylight:
        light = sky.daylight
    else:
        light = WINDOWLESS + (INDOORS - WINDOWLESS) * _openness(sim, point) * sky.daylight
    strongest = sorted(((_shine(lamp, point), lamp.position) for lamp in near), reverse=True)[:_MOST_LAMPS]
    arriving = [
        shine
        for shine, place in strongest
        if shine > 0.0 and is_in_view(sim, point, ahead(place, towards(place, point), _LAMP_FITTING))
    ]
    return min(math.sqrt(square(light) + _LIT_SIDE * math.fsum(arriving)), OUTDOORS)


def clearness(sim: Simulation, eye: Vec, point: Vec) -> float:
    """The share of what is round a point that an eye sees through fog, smoke and leaves."""
    return through_fog(sim, math.dist(eye, point)) * unhidden(sim, eye, [point])[0]


def unhidden(sim: Simulation, eye: Vec, points: list[Vec]) -> list[float]:
    """For each point, the share of a hand's breadth round it that smoke and leaves leave in sight."""
    state, level = sim.state, sim.level
    shares = [transmittance(sim, eye, point) for point in points] if len(state.smoke) else [1.0] * len(points)
    if not (level.foliage and points):
        return shares
    x, y, _ = towards(eye, (points[0][0], points[0][1], eye[2]))
    offsets = (
        (y * -_WIDE, x * _WIDE, _NARROW),
        (y * -_NARROW, x * _NARROW, -_WIDE),
        (y * _NARROW, x * -_NARROW, _WIDE),
        (y * _WIDE, x * -_WIDE, -_NARROW),
    )
    for index, point in enumerate(points):
        rays = UNDIMMED
        for foliage in level.foliage:
            number = foliage.entity
            if not number or not (
                state.entity_states[number].state in GONE or is_away(level.entities[number])
            ):
                rays = foliage.dim(level.collision.bvh, eye, point, offsets, rays)
        if rays != UNDIMMED:
            shares[index] = shares[index] * math.fsum(rays) / len(rays)
    return shares


def distance_from_segment(point: Vec, start: Vec, end: Vec) -> float:
    x, y, z = way = towards(start, end)
    along = (point[0] - start[0]) * x + (point[1] - start[1]) * y + (point[2] - start[2]) * z
    return math.dist(point, ahead(start, way, min(max(along, 0.0), math.dist(start, end))))


def _count(points: F64 | Vec) -> int:
    return 1 if isinstance(points, tuple) else len(points)


def is_roofed(sim: Simulation, point: Vec) -> bool:
    return not _sees_sky(sim, point, (0.0, 0.0, 1.0))


def _sees_sky(sim: Simulation, point: Vec, way: Vec) -> bool:
    roof = sim.level.collision.trace(point, ahead(point, way, _SKY_HEIGHT), CollisionMask.SIGHT)
    return roof is None or roof.material == SKY_MATERIAL


def _openness(sim: Simulation, point: Vec) -> float:
    """From 0 to 1: how many of the level looks from it end under the sky."""
    collision, starts = sim.level.collision, np.tile(point, (len(_ALL_ROUND), 1))
    reaches = cast_rays(collision.bvh, starts, starts + _ALL_ROUND * _ROOM_WIDTH, _SIGHT).distances
    ends = starts + _ALL_ROUND * (0.9 * reaches)[:, None]
    roofs = cast_rays(collision.bvh, ends, ends + np.array((0.0, 0.0, _SKY_HEIGHT)), _SIGHT).triangles
    is_sky = np.array([name == SKY_MATERIAL for name in collision.material_names])
    is_outdoors = (roofs < 0) | is_sky[collision.materials[roofs]]
    return min(int(np.count_nonzero(is_outdoors)) / _WELL_WINDOWED, 1.0)


def _shine(lamp: Lamp, point: Vec) -> float:
    """As the shaders have it."""
    distance, (x, y, z) = math.dist(lamp.position, point), towards(lamp.position, point)
    light = (
        max(lamp.color)
        * square(1.0 - square(square(distance / lamp.reach)))
        * 10.0
        / (square(distance) + lamp.softness)
    )
    if lamp.cone >= 360.0:
        return light
    outer, inner = (cos(math.radians(lamp.cone / 2 * share)) for share in (1.0, 0.6))
    cosine = x * lamp.direction[0] + y * lamp.direction[1] + z * lamp.direction[2]
    within = min(max((cosine - outer) / (inner - outer), 0.0), 1.0)
    return light * square(within) * (3.0 - 2.0 * within)


def through_fog(sim: Simulation, distance: float) -> float:
    fog = sim.level.sky.fog
    if fog.mode == "linear":
        return min(max((fog.end - distance) / (fog.end - fog.start), 0.0), 1.0)
    return exp(-power(fog.density * distance, 2 if fog.mode == "exp2" else 1))
