"""The sun, fog and lamps that a level asks for. Light is linear: 1 shows a surface in its own colour."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.strictmath import cos, power, sin, square
from mozu.formats.colors import to_linear
from mozu.formats.map import numbers_in
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.light_styles import pattern_of
from mozu.level.quake_lights import aim_of, cone_of, falloff_of, is_sun, level_and_color
from mozu.level.tone_mapping import inverse_tone_map

DEFAULT_SUN: tuple[float, float] | None = (215.0, 48.0)
MOONLIGHT = (0.12, 0.2, 0.38)
ROOM_LAMP = 300.0
ROOM_LAMP_REACH = 12.0  # metres
BULB = 3.0  # m², as in shaders/lamps.glsl
_GOLDEN_FROM, _GOLDEN_BY = 0.375, 0.3  # sines of the sun's elevation
# Sunlight, zenith, horizon and gloom.
_GOLDEN = (3.1, 1.85, 0.8), (0.13, 0.23, 0.46), (0.95, 0.66, 0.42), (0.135, 0.125, 0.11)


@dataclass(frozen=True, slots=True)
class Fog:
    mode: Literal["off", "linear", "exp", "exp2"] = "off"
    start: float = 0.0  # metres, for linear
    end: float = 0.0
    density: float = 0.0  # per metre


@dataclass(frozen=True, slots=True)
class Sky:
    is_night: bool
    towards_sun: Vec  # the moon, at night
    sunlight: Vec
    zenith: Vec
    horizon: Vec
    gloom: Vec  # reaches everywhere, so that no room is too dark to play in
    fog: Fog
    fog_color: Vec
    rain: float = 0.0  # from 0 to 1; level/weather.py sets this and the next
    daylight: float = 1.0  # how well it shows a man in the open, unless it is night


@dataclass(frozen=True, slots=True)
class Lamp:
    position: Vec
    color: Vec  # times its strength
    reach: float  # metres
    direction: Vec = (0.0, 0.0, -1.0)
    cone: float = 360.0  # degrees, from edge to edge
    softness: float = BULB  # the square of the distance at which it is half as bright
    pattern: str = ""  # of level/light_styles.py


def pointing(compass: float, elevation: float) -> Vec:
    compass, elevation = math.radians(compass), math.radians(elevation)
    return (
        cos(compass) * cos(elevation),
        sin(compass) * cos(elevation),
        sin(elevation),
    )


def mixed(low: Vec, high: Vec, share: float) -> Vec:
    red, green, blue = (a + (b - a) * min(max(share, 0.0), 1.0) for a, b in zip(low, high, strict=True))
    return red, green, blue


def linear_color(color: Vec, strength: float = 1.0) -> Vec:
    red, green, blue = (to_linear(color, np.vectorize(power)) * strength).tolist()
    return red, green, blue


def _sun(text: str) -> tuple[float, float] | None:
    if text.lower() == "off":
        return None
    compass, elevation = numbers_in(text, 2, "sun (ANGLE ELEVATION, or off)")
    return compass, elevation


def _moon(text: str) -> Vec | None:
    return pointing(*numbers_in(text, 2, "moon (ANGLE ELEVATION)"))


def _fog(text: str) -> Fog:
    mode, _, rest = " ".join(text.lower().split()).partition(" ")
    if mode == "linear":
        start, end = numbers_in(rest, 2, "linear fog (START END)")
        if end <= start:
            raise ValueError("linear fog must end further away than it starts")
        return Fog("linear", start / UNITS_PER_METRE, end / UNITS_PER_METRE)
    if mode in ("exp", "exp2"):
        density = max(numbers_in(rest, 1, f"{mode} fog (DENSITY)")[0], 0.0) * UNITS_PER_METRE
        return Fog("exp" if mode == "exp" else "exp2", density=density)
    if mode != "off":
        raise ValueError(f"fog is linear START END, exp DENSITY, exp2 DENSITY or off, not '{text[:60]}'")
    return Fog()


def sky_of(world: Entity) -> Sky:
    """Adds to the entity's `faults`: other games spell these keys their own way."""
    sun = world.leniently("sun", DEFAULT_SUN, _sun)
    moon, fog = world.leniently("moon", None, _moon), world.leniently("fog", Fog(), _fog)
    is_night = sun is None or pointing(*sun)[2] < -0.02
    if sun is None or is_night:
        towards, light = (moon, MOONLIGHT) if moon else (pointing(60.0, 42.0), (0.0, 0.0, 0.0))
        zenith, horizon = (0.010, 0.016, 0.036), (0.030, 0.038, 0.058)
    else:
        towards = pointing(*sun)
        day = math.sqrt(max(towards[2], 0.0)) * 1.15
        light = mixed((2.9, 1.55, 0.66), (1.62, 1.5, 1.3), day)
        zenith = mixed((0.03, 0.07, 0.20), (0.045, 0.15, 0.50), day)
        horizon = mixed((0.52, 0.38, 0.28), (0.40, 0.55, 0.78), day)
    gloom = (0.030, 0.036, 0.052) if is_night else (0.085, 0.085, 0.09)
    if not is_night:  # the last hour is golden, and the eye opens up to its shade
        late = (_GOLDEN_FROM - towards[2]) / (_GOLDEN_FROM - _GOLDEN_BY)
        light, zenith, horizon, gloom = (
            mixed(each, gold, late)
            for each, gold in zip((light, zenith, horizon, gloom), _GOLDEN, strict=True)
        )
    red, green, blue = inverse_tone_map(world.color("fog_color", horizon)).tolist()
    fog_color = (red, green, blue) if world.keys.get("fog_color") else horizon
    return Sky(is_night, towards, light, zenith, horizon, gloom, fog, fog_color)


def is_lamp(entity: Entity) -> bool:
    """Quake's torches and tubes are lamps too."""
    return entity.classname == "light" or entity.classname.startswith("light_")


def lamps_of(entities: list[Entity]) -> list[Lamp]:
    lamps, places = [], places_of(entities)
    for entity in filter(is_lamp, entities):
        if entity.rules == "mozu":
            lamps.append(_lamp(entity, strength) if (strength := _power(entity)) > 0 else None)
        elif not (is_sun(entity) or entity.keys.get("_surface")):
            lamps.append(quake_lamp(entity, places))
    return list(filter(None, lamps))


def places_of(entities: list[Entity]) -> dict[str, Vec]:
    """What a spot can be aimed at."""
    return {each.name: each.position for each in reversed(entities) if each.name and each.rules != "mozu"}


def quake_lamp(entity: Entity, places: dict[str, Vec]) -> Lamp | None:
    if not (falloff := falloff_of(entity)):
        return None
    color, pattern = linear_color(level_and_color(entity)[1], falloff.strength), pattern_of(entity)
    lamp = Lamp(entity.position, color, falloff.reach, softness=falloff.softness, pattern=pattern)
    aim = aim_of(entity, places)
    return replace(lamp, direction=pointing(*aim), cone=cone_of(entity, places)) if aim else lamp


def _power(entity: Entity) -> float:
    """1 for a room's lamp."""
    # Half-Life writes a colour and then the brightness; the brightness is always last.
    level = entity.parsed("light", ROOM_LAMP, lambda text: numbers_in(text.split()[-1], 1, "light")[0])
    level, fading = max(level, 0.0), max(entity.number("wait", 1.0) or 1.0, 0.1)
    # Quake's compilers make a lamp with a `delay` as bright as its level says at 4 m, which is far brighter.
    strength = level / 75.0 if entity.number("delay", 0.0) > 0 else power(level / ROOM_LAMP, 1.5)
    return min(strength / square(fading), 1000.0)


def _lamp(entity: Entity, power: float) -> Lamp:
    tint, reach = entity.color("_color", (1.0, 0.94, 0.84)), ROOM_LAMP_REACH * math.sqrt(power)
    if entity.classname != "light_spot":
        return Lamp(entity.position, linear_color(tint, power), reach, pattern=pattern_of(entity))
    level_or_down = (0.0, entity.compass, 0.0) if "angle" in entity.keys else (90.0, 0.0, 0.0)
    pitch, compass, _ = entity.triple("angles", level_or_down)
    if entity.keys.get("mangle", "").strip():  # a lamp's, unlike any other, is YAW PITCH with the pitch up
        compass, rise, _ = entity.triple("mangle", (0.0, 0.0, 0.0))
        pitch = -rise
    cone = entity.number("cone", 60.0)
    # A reflector gathers the light, so a spot throws further than a bare lamp.
    color, way = linear_color(tint, 2.5 * power), pointing(compass, -pitch)
    return Lamp(entity.position, color, 1.5 * reach, way, cone, pattern=pattern_of(entity))
