"""The numbers that an entity's keys may hold, and the mending of a value that holds something else."""

from typing import NamedTuple

from mozu.formats.map import MAX_NUMBER, read_numbers

UNITS_PER_METRE = 32.0
WORLD_LIMIT = 65536.0  # metres from the origin
_FURTHEST = WORLD_LIMIT * UNITS_PER_METRE
_SPELLED = {1: "a number", 2: "two numbers", 3: "three numbers"}


class KeyRange(NamedTuple):
    least: float = -MAX_NUMBER
    most: float = MAX_NUMBER
    counts: tuple[int, ...] = (1,)  # how many it may have, the usual first

    def clamped(self, number: float) -> float:
        return min(max(number, self.least), self.most)


ANY = KeyRange()
_COLORS = ("_color", "fog_color")
_BY_KEY = {
    **dict.fromkeys(("angle", "delay", "distance", "dmg", "health", "period", "spawnflags", "speed"), ANY),
    **dict.fromkeys(("spin", "sway", "swing", "wait"), ANY),
    **dict.fromkeys(("active", "flip", "locked", "merge", "off", "once", "solid", "surrender", "water"), ANY),
    **dict.fromkeys(
        ("centred", "crush", "held", "on", "only_players", "shot", "takes_key", "top", "touch"), ANY
    ),
    **dict.fromkeys(
        ("height", "lip", "pivot", "radius", "t_length", "t_width"), KeyRange(-_FURTHEST, _FURTHEST)
    ),
    **dict.fromkeys(("origin", "hinge"), KeyRange(-_FURTHEST, _FURTHEST, (3,))),
    **dict.fromkeys(("angles", "mangle"), KeyRange(counts=(3,))),
    **dict.fromkeys(_COLORS, KeyRange(0.0, 255.0, (3, 4))),
    "amount": KeyRange(1.0, 1e6),
    "cell": KeyRange(1.0, _FURTHEST),
    "civilian_deaths": KeyRange(-1.0, 1e6),
    "cone": KeyRange(1.0, 179.0),
    "count": ANY,
    "fixed": ANY,
    "optional": ANY,
    "par": KeyRange(1.0, 86_400.0),
    "light": KeyRange(counts=(1, 3, 4)),  # Half-Life writes a colour first
    "mass": KeyRange(0.01, 100_000.0),
    "rain": KeyRange(0.0, 1.0),
    "scale": KeyRange(1e-3, 1e3),
    **dict.fromkeys(("squad", "usual_squad"), KeyRange(0.0, 3.0)),
    "volume": KeyRange(0.0, 1.0),
    "width": KeyRange(1.6, 960.0),
}
_BY_CLASS = {
    ("env_birds", "count"): KeyRange(0.0, 50_000.0),
    ("env_fountain", "height"): KeyRange(3.2, 960.0),
    ("info_reinforcements", "count"): KeyRange(0.0, 64.0),
    ("info_reinforcements", "wait"): KeyRange(0.0, 3600.0),
    ("path_corner", "wait"): KeyRange(most=3600.0),
}
NUMERIC_KEYS = _BY_KEY.keys()


def rule_for(classname: str, key: str) -> KeyRange:
    """Raises KeyError for a key that is not one of NUMERIC_KEYS."""
    return _BY_CLASS.get((classname, key)) or _BY_KEY[key]


def repaired(classname: str, key: str, text: str) -> tuple[str | None, str]:
    """The value to use, or None for the default; and what was wrong with it, if anything was."""
    rule, numbers = rule_for(classname, key), read_numbers(text)
    if len(numbers) not in rule.counts:
        return None, f"{key} needs {_SPELLED[rule.counts[0]]}, but is {quoted(text)}; its default is used"
    usable = [rule.clamped(number) for number in (numbers[:3] if key in _COLORS else numbers)]
    if usable == numbers:
        return text, ""
    limits = f"is from {rule.least:.10g} to {rule.most:.10g}"
    needs = limits if len(usable) == len(numbers) else "needs three numbers"
    value = " ".join(f"{number:.12g}" for number in usable)
    return value, f"{key} {needs}, but is {quoted(text)}; {value} is used"


def quoted(text: str) -> str:
    return f"'{' '.join(text.split())[:60]}'"
