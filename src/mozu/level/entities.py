"""An entity as a level, the console or a script describes it, and its keys read in the game's units."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from mozu.core.arrays import Vec
from mozu.core.errors import ContentError, located
from mozu.formats.map import MAX_NUMBER, numbers_in, read_numbers
from mozu.level.key_ranges import ANY, NUMERIC_KEYS, repaired, rule_for
from mozu.level.key_ranges import UNITS_PER_METRE as UNITS_PER_METRE
from mozu.level.rules import Rules

T = TypeVar("T")


@dataclass(slots=True)
class Entity:
    keys: dict[str, str]
    file: str = ""
    line: int | None = None
    key_lines: dict[str, int] = field(default_factory=dict)
    bounds: tuple[Vec, Vec] | None = None  # of its brushes, in metres
    part: int = 0  # of the collision BVH; 0 is the fixed world
    faults: dict[str, str] = field(default_factory=dict)  # by key: what was wrong, and what was done
    rules: Rules = "mozu"  # its level's; one that is spawned in play follows Mozu's

    @property
    def classname(self) -> str:
        return self.keys.get("classname", "").lower()

    @property
    def name(self) -> str:
        return self.keys.get("targetname", "")

    @property
    def position(self) -> Vec:
        """In metres: its origin, or else the middle of its brushes."""
        if self.bounds and "origin" not in self.keys:
            x, y, z = ((low + high) / 2 for low, high in zip(*self.bounds, strict=True))
        else:
            x, y, z = (value / UNITS_PER_METRE for value in self.triple("origin", (0.0, 0.0, 0.0)))
        return x, y, z

    @property
    def compass(self) -> float:
        """Degrees in Quake's sense: 0 is +X and 90 is +Y."""
        return self.number("angle", self.triple("angles", self.triple("mangle", (0.0, 0.0, 0.0)))[1])

    @property
    def heading(self) -> float:
        return (self.compass + 90.0) % 360.0 - 180.0

    @property
    def tilt(self) -> tuple[float, float]:
        """Degrees that the nose is up and the right side down. As in TrenchBroom, a key's pitch is down."""
        pitch, _, roll = self.triple("angles", self.triple("mangle", (0.0, 0.0, 0.0)))
        return -pitch, roll

    def number(self, key: str, default: float) -> float:
        """Within the range that level/key_ranges.py gives it."""
        if key not in self.keys:
            return float(default)
        rule = rule_for(self.classname, key)
        return float(self.parsed(key, default, lambda text: rule.clamped(numbers_in(text, 1, key)[0])))

    def triple(self, key: str, default: Vec) -> Vec:
        def parse(text: str) -> Vec:
            x, y, z = numbers_in(text, 3, key)
            return x, y, z

        return self.parsed(key, default, parse)

    def color(self, key: str, default: Vec) -> Vec:
        """Editors write colours from 0 to 1 or from 0 to 255."""
        color = self.triple(key, default)
        red, green, blue = (min(max(value / (255 if max(color) > 1 else 1), 0.0), 1.0) for value in color)
        return red, green, blue

    def parsed(self, key: str, default: T, parse: Callable[[str], T]) -> T:
        """Raises ContentError, at the key's line, where `parse` raises ValueError."""
        text = self.keys.get(key, "").strip()
        try:
            return parse(text) if text else default
        except ValueError as error:
            raise ContentError(self.file, self.key_lines.get(key, self.line), str(error)) from None

    def mend(self) -> None:
        """Clamps each number that is out of range, and drops each that cannot be read, noting `faults`."""
        for key, text in list(self.keys.items()):
            if key in NUMERIC_KEYS and text.strip():
                value, cause = repaired(self.classname, key, text)
                if cause:
                    self.overrule(key, value, cause)

    def require_numbers(self) -> None:
        """For one that is spawned, whose maker can be told. Raises ContentError."""
        for key in filter(NUMERIC_KEYS.__contains__, self.keys):
            counts, found = rule_for(self.classname, key).counts, len(self.keys[key].split())
            count = found if found in counts and not key.endswith("color") else counts[0]
            self.parsed(key, [0.0], partial(numbers_in, count=count, what=key))

    def leniently(self, key: str, default: T, parse: Callable[[str], T]) -> T:
        """`parsed`, with the mending that a key of words and numbers needs."""
        words = self.keys.get(key, "").split()
        usable = list(map(_clamped_word, words))
        if usable != words:
            cause = f"{key} has a number beyond {MAX_NUMBER:.0e}, which is used in its place"
            self.overrule(key, " ".join(usable), cause)
        try:
            return self.parsed(key, default, parse)
        except ContentError as error:
            self.overrule(key, None, f"{error.cause}; its default is used")
            return default

    def overrule(self, key: str, value: str | None, cause: str) -> None:
        """Gives a key another value, or with None its default. The last cause is the one that is told."""
        self.keys = {name: text for name, text in self.keys.items() if name != key}
        if value is not None:
            self.keys[key] = value
        self.faults[key] = cause

    def warnings(self) -> list[str]:
        return [self.remark(cause, key) for key, cause in self.faults.items()]

    def remark(self, cause: str, key: str = "") -> str:
        return located(self.file, self.key_lines.get(key, self.line), cause)


def _clamped_word(word: str) -> str:
    huge = [number for number in read_numbers(word) if abs(number) > MAX_NUMBER]
    return repr(ANY.clamped(huge[0])) if huge else word
