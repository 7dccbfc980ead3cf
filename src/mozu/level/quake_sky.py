"""The sun, the sky's light and the fog of a level made for another game, from its compiler's keys."""

from dataclasses import replace

from mozu.core.arrays import Vec
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.lighting import DEFAULT_SUN, Fog, Sky, is_lamp, linear_color, places_of, pointing, sky_of
from mozu.level.quake_lights import (
    aim_of,
    as_linear,
    color_in,
    is_sun,
    level_and_color,
    number_of,
    numbers_of,
)
from mozu.level.surfaces import Surface

_LOWEST, _HIGHEST = 8.0, 84.0  # degrees of the sun's elevation
_OUR_DOME = 110.0  # the level that our sky gives
_FOG_UNITS = 64.0  # to which a density is given
_FOG_SHARE = 0.6  # theirs is mixed in as the picture is shown, where a little hides far less
_SUN_TINT = 0.6  # likewise, a colour of theirs is less deep than it would be here
# Light that reaches everywhere. The cousins keep much of theirs in other files.
_GLOOM, _COUSINS_GLOOM, _UNLIT_GLOOM = 0.1, 0.17, 0.22


def foreign_sky(entities: list[Entity], surfaces: list[Surface]) -> Sky:
    """Mozu's own `sun` and `fog` still come first."""
    world, lamps = entities[0], [each for each in entities if is_lamp(each)]
    fog = numbers_of(world, "fog", "_fog")
    if fog and numbers_of(world, "fog"):
        world.keys = {key: text for key, text in world.keys.items() if key != "fog"}
    sky = sky_of(world)
    if "sun" not in world.keys:
        has_sky_faces = any(each.role == "sky" for each in surfaces)
        sky = _sunlit(sky, entities, is_overcast=bool(lamps) and has_sky_faces and world.rules == "quake")
        sky = replace(sky, gloom=_gloom(world, bool(lamps)))
    if fog and fog[0] > 0.0 and "fog" not in world.keys:
        density, color = (
            _FOG_SHARE * fog[0] / _FOG_UNITS * UNITS_PER_METRE,
            color_in(fog[1:], (0.3, 0.3, 0.3)),
        )
        sky = replace(sky, fog=Fog("exp2", density=density), fog_color=linear_color(color, 0.8))
    return sky


def _sunlit(sky: Sky, entities: list[Entity], is_overcast: bool) -> Sky:
    """is_overcast: whether it has no sun unless it names one, as in Quake itself."""
    world = entities[0]
    level, dome = number_of(world, "_sunlight", "_sun_light"), number_of(world, "_sunlight2", "_sun_ambient")
    color = color_in(numbers_of(world, "_sunlight_color", "_sun_color"))
    aim = tuple(numbers_of(world, "_sunlight_mangle", "_sun_mangle", "_sun_angle")[:2])
    suns = (each for each in entities if is_lamp(each) and is_sun(each))
    for sun in suns:
        if number_of(sun, "_sunlight2"):
            dome = level_and_color(sun)[0]
        elif not number_of(sun, "_sunlight3"):
            (level, color), aim = level_and_color(sun), aim_of(sun, places_of(entities)) or ()
            level *= 1.5 if world.rules == "half-life" else 1.0
    if level > 0.0:
        assert DEFAULT_SUN
        compass, elevation = (aim[0] + 180.0, -aim[1]) if len(aim) == 2 else (DEFAULT_SUN[0], _HIGHEST)
        towards = pointing(compass, min(max(elevation, _LOWEST), _HIGHEST))
        red, green, blue = (1.0 + (each - 1.0) * _SUN_TINT for each in color)
        color = red, green, blue
        sky = replace(sky, towards_sun=towards, sunlight=linear_color(color, as_linear(min(level, 360.0))))
    elif is_overcast or dome > 0.0:
        sky = replace(sky, sunlight=(0.0, 0.0, 0.0))
    if dome > 0.0:
        tint = color_in(numbers_of(world, "_sunlight2_color", "_sunlight_color2"))
        tint = linear_color(tint, min(max(dome / _OUR_DOME, 0.7), 1.6))
        sky = replace(sky, zenith=_times(sky.zenith, tint), horizon=_times(sky.horizon, tint))
    return sky


def _gloom(world: Entity, has_lamps: bool) -> Vec:
    """A level that has no lamps at all is shown there fully lit."""
    least = _UNLIT_GLOOM if not has_lamps else _GLOOM if world.rules == "quake" else _COUSINS_GLOOM
    level = number_of(world, "_minlight", "light", "_ambient", "ambient")
    level *= 255.0 if world.rules == "quake2" and level <= 1.0 else 1.0
    color = color_in(numbers_of(world, "_minlight_color", "_mincolor"))
    red, green, blue = (
        max(each, least) for each in linear_color(color, as_linear(min(max(level, 0.0), 255.0)))
    )
    return red, green, blue


def _times(color: Vec, tint: Vec) -> Vec:
    return color[0] * tint[0], color[1] * tint[1], color[2] * tint[2]
