"""A level's sky at another time of day, or in mist or rain; and which of those the level allows."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.errors import nearest_or_all
from mozu.formats.map import read_numbers
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.conditions import TIMES, WEATHERS, Conditions, Time, Weather
from mozu.level.entities import Entity
from mozu.level.key_ranges import quoted
from mozu.level.level import Level
from mozu.level.lighting import Fog, Sky, mixed, pointing, sky_of
from mozu.level.materials import SKY_MATERIAL

Name = TypeVar("Name", Time, Weather)

USUAL_RAIN = 0.8
_LOW_SUN = 0.34  # the sine of its elevation, below which it is dawn or dusk
_MISTY = 60.0  # metres; fog that hides half of what is this far off is a mist
_HAZE, _RAIN_HAZE, _MIST = 0.002, 0.0085, 0.0145  # densities, per metre
_RAIN_SHADE, _MIST_SHADE = (
    0.6,
    0.55,
)  # of the horizon's light; more would bleach the picture
_THROUGH_CLOUD = 0.7  # of the moon's light, without which a level with no lamps could not be played
_NIGHT_GLOOM = 0.4  # of the light that a level has everywhere by day
_FAR = 2000.0  # metres
_PEOPLE = ("info_player_", "npc_", "item_", "weapon_")  # stand where the game is played
_MOST_PLACES = 32
_MOONLIT = 0.15  # of the sky, seen from one of them
_LIT_ENOUGH = 0.8  # of those places
_RAYS = 5120  # shared among them


class Allowed(NamedTuple):
    times: list[Time]
    weathers: list[Weather]


class _Light(NamedTuple):
    """The fields of a Sky that go with the hour."""

    sunlight: Vec
    zenith: Vec
    horizon: Vec
    gloom: Vec
    daylight: float

    def towards(self, other: "_Light", share: float) -> "_Light":
        sun, zenith, horizon, gloom = (mixed(a, b, share) for a, b in zip(self[:4], other[:4], strict=True))
        daylight = self.daylight + (other.daylight - self.daylight) * min(max(share, 0.0), 1.0)
        return _Light(sun, zenith, horizon, gloom, daylight)

    def on(self, sky: Sky) -> Sky:
        return replace(sky, **self._asdict(), fog_color=self.horizon)


_SUNS: dict[Time, str] = {"dawn": "15 11", "day": "245 44", "dusk": "195 8", "night": "off"}
_MOON = "60 42"
_TWILIGHTS: dict[Time, _Light] = {
    "dawn": _Light((2.1, 1.45, 0.95), (0.11, 0.19, 0.40), (0.62, 0.50, 0.50), (0.085, 0.085, 0.10), 0.8),
    "dusk": _Light((2.0, 0.78, 0.26), (0.05, 0.075, 0.20), (0.42, 0.24, 0.19), (0.06, 0.058, 0.075), 0.65),
}
_NO_SUN = 0.0, 0.0, 0.0
_GREY_NIGHT = _Light(_NO_SUN, (0.016, 0.022, 0.038), (0.027, 0.035, 0.054), (0.03, 0.036, 0.052), 1.0)
_BLUE_HOUR = _Light(_NO_SUN, (0.026, 0.046, 0.10), (0.042, 0.064, 0.115), (0.028, 0.036, 0.056), 1.0)
_GREY_DUSK = _Light(_NO_SUN, (0.075, 0.10, 0.165), (0.095, 0.12, 0.17), (0.036, 0.042, 0.056), 0.45)
_GREY_DAY = _Light(_NO_SUN, (0.32, 0.375, 0.45), (0.26, 0.315, 0.38), (0.075, 0.078, 0.085), 0.85)
_BLUE_UNTIL, _DARK_FROM = -4.0, -12.0  # degrees of the sun's elevation
_GREY_DUSK_UNTIL, _GREY_DAY_FROM = 0.14, 0.55  # sines of the sun's elevation


def own_conditions(level: Level) -> tuple[Time, Weather]:
    """The names that are nearest to how it was made."""
    sky = level.sky
    is_misty = _half_way(sky.fog) < _MISTY
    weather: Weather = "rain" if _own_rain(level) else "mist" if is_misty else "clear"
    if sky.is_night or sky.towards_sun[2] >= _LOW_SUN:
        return "night" if sky.is_night else "day", weather
    return "dawn" if sky.towards_sun[0] > 0.0 else "dusk", weather


def named(level: Level, conditions: Conditions) -> tuple[Time, Weather]:
    time, weather = own_conditions(level)
    return conditions.time or time, conditions.weather or weather


def sky_in(level: Level, conditions: Conditions | None = None) -> Sky:
    """Its own `sun`, `fog` and `rain` hold for its own time and weather."""
    own_time, own_weather = own = own_conditions(level)
    time, weather = named(level, conditions or Conditions())
    sky, keys = level.sky if time == own_time else _sky_at(level, time), level.entities[0].keys
    if weather == own_weather and weather != "rain":
        return sky
    if weather == "clear":
        return replace(sky, fog=_thinned(sky.fog), fog_color=sky.horizon)
    if weather == "mist":
        return _misted(sky)
    rain = _own_rain(level) or USUAL_RAIN
    wet = _overcast(sky, level)
    wet = replace(wet, rain=rain, fog_color=mixed(_NO_SUN, wet.horizon, 1.0 if sky.is_night else _RAIN_SHADE))
    if (time, weather) == own and keys.get("fog_color"):
        wet = replace(wet, fog_color=sky.fog_color)
    is_set = weather == own_weather and "fog" in keys
    return wet if is_set else replace(wet, fog=_thicker(sky.fog, Fog("exp2", density=_RAIN_HAZE * rain)))


def allowed(level: Level) -> Allowed:
    """What worldspawn lists, or else what suits the level. Its own are always among them."""
    time, weather = own_conditions(level)
    world, places = level.entities[0], _places(level)
    in_view = _sky_seen(level, places)
    has_sky = bool(in_view.any()) or any(each.role == "sky" for each in level.brush_surfaces.surfaces)
    usual_times: list[Time] = ["dawn", "day", "dusk"] if has_sky and time != "night" else []
    if usual_times and _is_playable_by_night(level, places, in_view):
        usual_times.append("night")
    return Allowed(
        _listed(world, "times", TIMES, time, usual_times),
        _listed(world, "weathers", WEATHERS, weather, list(WEATHERS) * has_sky),
    )


def list_faults(world: Entity) -> Iterator[tuple[str, str]]:
    """Each key that has a wrong word, and why."""
    for key, kind, known in (("times", "time of day", TIMES), ("weathers", "weather", WEATHERS)):
        if word := next((each for each in _words(world, key) if each not in known), None):
            yield key, f"there is no {kind} {quoted(word)}{nearest_or_all(word, known)}"


def _words(world: Entity, key: str) -> list[str]:
    return world.keys.get(key, "").lower().replace(",", " ").split()


def _listed(world: Entity, key: str, known: tuple[Name, ...], own: Name, usual: list[Name]) -> list[Name]:
    words = _words(world, key)
    return [each for each in known if each == own or each in (words or usual)]


def _own_rain(level: Level) -> float:
    return level.entities[0].number("rain", 0.0)


def _sky_at(level: Level, time: Time) -> Sky:
    moon = level.entities[0].keys.get("moon", "").strip() or _MOON
    sky = sky_of(Entity({"sun": _SUNS[time], "moon": moon}))
    sky = _TWILIGHTS[time].on(sky) if time in _TWILIGHTS else sky
    return _with_own_gloom(replace(sky, fog=level.sky.fog), level)


def _with_own_gloom(sky: Sky, level: Level) -> Sky:
    """Another game's level, or a bare model, may have little other light indoors."""
    if level.rules == "mozu" and level.file.suffix == ".map":
        return sky
    kept = _NIGHT_GLOOM if sky.is_night and not level.sky.is_night else 1.0
    red, green, blue = (max(new, kept * own) for new, own in zip(sky.gloom, level.sky.gloom, strict=True))
    return replace(sky, gloom=(red, green, blue))


def _overcast(sky: Sky, level: Level) -> Sky:
    """A sun that has only just set leaves the clouds blue, and a glow where it went down."""
    if not sky.is_night:
        share = (sky.towards_sun[2] - _GREY_DUSK_UNTIL) / (_GREY_DAY_FROM - _GREY_DUSK_UNTIL)
        return _with_own_gloom(_GREY_DUSK.towards(_GREY_DAY, share).on(sky), level)
    sun = read_numbers(level.entities[0].keys.get("sun", "")) if level.sky.is_night else []
    compass, elevation = sun if len(sun) == 2 else (0.0, -45.0)
    if elevation <= _DARK_FROM and any(sky.sunlight):
        moonlit = _GREY_NIGHT._replace(sunlight=mixed(_NO_SUN, sky.sunlight, _THROUGH_CLOUD))
        return _with_own_gloom(moonlit.on(sky), level)
    light = _BLUE_HOUR.towards(_GREY_NIGHT, (_BLUE_UNTIL - elevation) / (_BLUE_UNTIL - _DARK_FROM))
    return _with_own_gloom(replace(light.on(sky), towards_sun=pointing(compass, elevation)), level)


def _misted(sky: Sky) -> Sky:
    """Mist takes the sun's light and gives it back from all round."""
    glow = math.fsum(sky.horizon) / 3 * 1.1
    color = mixed(sky.horizon, (0.88 * glow, glow, 1.14 * glow), 0.0 if sky.is_night else 0.6)
    return replace(
        sky,
        sunlight=mixed(sky.sunlight, _NO_SUN, 0.6),
        zenith=mixed(sky.zenith, color, 0.6),
        horizon=color,
        fog=_thicker(sky.fog, Fog("exp2", density=_MIST)),
        fog_color=mixed(_NO_SUN, color, 1.0 if sky.is_night else _MIST_SHADE),
    )


def _half_way(fog: Fog) -> float:
    """The metres at which it hides half."""
    if fog.mode == "linear":
        return (fog.start + fog.end) / 2
    return (0.693 if fog.mode == "exp" else 0.833) / fog.density if fog.density else math.inf


def _thicker(*fogs: Fog) -> Fog:
    return min(fogs, key=_half_way)


def _thinned(fog: Fog) -> Fog:
    return fog if _half_way(fog) > 2 * _MISTY else Fog("exp", density=_HAZE)


def _places(level: Level) -> F64:
    """(places, 3), at the height of a chest."""
    feet = [each.position for each in level.entities if each.classname.startswith(_PEOPLE)]
    return np.array([level.start, *feet[:: len(feet) // _MOST_PLACES + 1]]) + np.array((0.0, 0.0, 1.0))


@cache
def _upward(count: int) -> F64:
    """(count, 3) ways in a spiral, from the horizon to the zenith."""
    return np.array([pointing(137.508 * turn, 2.0 + 88.0 * turn / count) for turn in range(count)])


def _sky_seen(level: Level, places: F64) -> F64:
    """The share of it, from each."""
    ways = _upward(_RAYS // len(places))
    collision, starts = level.collision, np.repeat(places, len(ways), axis=0)
    ends = starts + _FAR * np.tile(ways, (len(places), 1))
    met = cast_rays(collision.bvh, starts, ends, int(CollisionMask.SIGHT)).triangles
    is_sky = collision.materials[met] == collision.material_names.index(SKY_MATERIAL)
    return ((met < 0) | is_sky).reshape(len(places), -1).mean(axis=1)


def _is_playable_by_night(level: Level, places: F64, sky_seen: F64) -> bool:
    """Whether most of it is under the moon, or near a lamp."""
    is_lit = sky_seen > _MOONLIT
    for index, place in enumerate(places.tolist()):
        is_lit[index] |= any(math.dist(place, lamp.position) < 0.8 * lamp.reach for lamp in level.lamps)
    return bool(np.count_nonzero(is_lit) >= _LIT_ENOUGH * len(places))
