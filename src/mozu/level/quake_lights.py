"""A lamp's keys as Quake and its cousins read them, and the lamp of ours that is most like theirs.

Their levels of light are added as they are shown, and 255 shows a texture in its own colours.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.core.strictmath import atan2, square
from mozu.formats.map import MAX_NUMBER, read_numbers
from mozu.level.entities import UNITS_PER_METRE, Entity

LINEAR, INVERSE, INVERSE_SQUARE, SOFT_INVERSE_SQUARE = 0, 1, 2, 5  # `delay`; 3 and 4 never fade
_BRIGHTEST, _FAINTEST = 440.0, 9.0
_AS_WRITTEN = 128.0  # units at which one that is not linear has its own level
_FURTHEST = 64.0  # metres
_SLANT = 1.35  # those games light a face that is turned aside nearly as well as one that is not
_WHITE, _FLAME = (1.0, 1.0, 1.0), (1.0, 0.86, 0.68)


class Falloff(NamedTuple):
    strength: float
    reach: float  # metres
    softness: float  # m²


def as_linear(level: float) -> float:
    """The power is less than a screen's, as two lamps there give more than twice the light of one."""
    return _SLANT * level / 255 * math.sqrt(level / 255)


def numbers_of(entity: Entity, *keys: str) -> list[float]:
    """Of the first of these that it has and that can be read. Keys with `_` are never warned of."""
    found = next(filter(None, (read_numbers(entity.keys.get(key, "")) for key in keys)), [])
    return [min(max(each, -MAX_NUMBER), MAX_NUMBER) for each in found]


def number_of(entity: Entity, *keys: str, default: float = 0.0) -> float:
    return (numbers_of(entity, *keys) or [default])[0]


def color_in(numbers: list[float], default: Vec = _WHITE) -> Vec:
    """From 0 to 1, or from 0 to 255."""
    if len(numbers) < 3 or (most := max(numbers[:3])) <= 0.0:
        return default
    red, green, blue = (min(max(each / (255 if most > 1 else 1), 0.0), 1.0) for each in numbers[:3])
    return red, green, blue


def is_sun(entity: Entity) -> bool:
    """One that lights from the sky, wherever it is put."""
    is_marked = (
        number_of(entity, "_sun") or number_of(entity, "_sunlight2") or number_of(entity, "_sunlight3")
    )
    return entity.classname == "light_environment" or bool(is_marked or number_of(entity, "_sky"))


def level_and_color(entity: Entity) -> tuple[float, Vec]:
    """Half-Life writes a colour and then a level, or a colour alone that is both."""
    numbers = numbers_of(entity, "_light", "light") or [0.0]
    is_flame = entity.classname.startswith(("light_torch", "light_flame"))
    red, green, blue = color_in(numbers_of(entity, "_color", "color"), _FLAME if is_flame else _WHITE)
    if len(numbers) < 3:
        most = max(red, green, blue) if entity.rules in ("quake2", "quake3") else 1.0
        return numbers[0] or 300.0, (red / most, green / most, blue / most)
    most = max(*numbers[:3], 1e-9)
    red, green, blue = (max(each / most, 0.0) for each in numbers[:3])
    return numbers[3] * most / (255 if most > 1 else 1) if len(numbers) > 3 else most, (red, green, blue)


def falloff_of(entity: Entity) -> Falloff | None:
    """None if it gives no light."""
    level, fading = level_and_color(entity)[0], number_of(entity, "wait", "_fade", "fade")
    fading, formula = fading if fading > 0.0 else 1.0, int(number_of(entity, "delay"))
    if level <= 0.0 or number_of(entity, "_nostaticlight"):
        return None
    if entity.rules == "quake3":
        level *= max(number_of(entity, "scale", "_scale"), 0.0) or 1.0
        formula = LINEAR if int(number_of(entity, "spawnflags")) & 1 else INVERSE_SQUARE
    elif entity.rules == "half-life" or len(numbers_of(entity, "_light")) >= 3:
        level, formula = square(level) / 250.0, INVERSE_SQUARE  # there, twice the level is far more light
    elif formula == LINEAR and (far := number_of(entity, "_falloff")) > 0.0:
        fading = level / far
    return fitted(level, formula, fading)


def fitted(level: float, formula: int, fading: float = 1.0) -> Falloff | None:
    """Ours is half as bright where theirs is, and the same where theirs has a quarter of its level left."""
    distances: dict[int, Callable[[float], float]] = {
        LINEAR: lambda shown: level - shown,
        INVERSE: lambda shown: _AS_WRITTEN * level / shown,
        INVERSE_SQUARE: lambda shown: _AS_WRITTEN * math.sqrt(level / shown),
        SOFT_INVERSE_SQUARE: lambda shown: _AS_WRITTEN * (math.sqrt(level / shown) - 1.0),
    }
    if level < 1e-3:
        return None
    if formula not in distances:
        return Falloff(
            as_linear(min(level, _BRIGHTEST)) * square(_FURTHEST) / 10, _FURTHEST, square(_FURTHEST)
        )
    peak = _BRIGHTEST if formula in (INVERSE, INVERSE_SQUARE) else min(level, _BRIGHTEST)
    levels = 0.63 * peak, 0.25 * peak, 0.0 if formula == LINEAR else min(_FAINTEST, peak / 20)
    near, middle, far = (max(distances[formula](each) / fading / UNITS_PER_METRE, 0.05) for each in levels)
    reach = min(max(1.1 * far, 1.5 * near), _FURTHEST)
    near = min(near, reach / 2)
    at, shown = (middle, levels[1]) if middle < 0.75 * reach else (near, levels[0])  # if it is cut short
    softness = square(near)
    softness /= 4.0 if formula == INVERSE_SQUARE else 1.0  # which falls more steeply than ours can
    left = 10.0 * square(1.0 - square(square(at / reach))) / (square(at) + softness)
    return Falloff(as_linear(shown) / left, reach, softness)


def aim_of(entity: Entity, places: dict[str, Vec]) -> tuple[float, float] | None:
    """The compass angle and elevation along which it shines. places: of the level's entities, by name."""
    if (target := places.get(entity.keys.get("target", ""))) and target != entity.position:
        x, y, z = (there - here for there, here in zip(target, entity.position, strict=True))
        return math.degrees(atan2(y, x)), math.degrees(atan2(z, math.hypot(x, y)))
    if len(mangle := numbers_of(entity, "mangle", "_mangle")) >= 2:
        return mangle[0], mangle[1]
    if entity.classname not in ("light_spot", "light_environment"):
        return None
    angles = numbers_of(entity, "angles")
    rise, compass = angles[:2] if len(angles) >= 2 else (-90.0 * ("angle" not in entity.keys), 0.0)
    if angles and (entity.classname, entity.rules) == (
        "light_spot",
        "quake",
    ):  # Quake has none, so it is ours
        rise = -rise
    compass = number_of(entity, "angle", default=compass)
    if compass in (-1.0, -2.0):
        return 0.0, 90.0 if compass == -1.0 else -90.0
    return compass, number_of(entity, "pitch") or rise


def cone_of(entity: Entity, places: dict[str, Vec]) -> float:
    """Degrees from edge to edge. Ours fades over its outer two fifths, so a hard one is widened."""
    if entity.rules == "quake3":
        target = places.get(entity.keys.get("target", ""))
        distance = math.dist(target, entity.position) * UNITS_PER_METRE if target else 64.0
        cone = 2 * math.degrees(atan2((number_of(entity, "radius") or 64.0) + 16.0, distance))
    elif entity.rules == "quake" and entity.classname != "light_spot":
        cone = (number_of(entity, "angle") or 40.0) * (1.0 if number_of(entity, "_softangle") else 1.2)
    elif half := max(number_of(entity, "_cone"), number_of(entity, "_cone2")):
        cone = 2.2 * half
    else:
        cone = number_of(entity, "cone", default=24.0 if entity.rules == "quake2" else 60.0)
    return min(max(cone, 1.0), 179.0)
