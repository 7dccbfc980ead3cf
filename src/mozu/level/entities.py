"""An entity as a level, the console or a script describes it, and its keys read in the game's units."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from mozu.core.arrays import Vec
from mozu.core.errors import ContentError, located
from mozu.formats.map import numbers_in

T = TypeVar("T")
UNITS_PER_METRE = 32.0


@dataclass(slots=True)
class Entity:
    keys: dict[str, str]
    file: str = ""
    line: int | None = None
    key_lines: dict[str, int] = field(default_factory=dict)
    bounds: tuple[Vec, Vec] | None = None  # of its brushes, in metres
    part: int = 0  # of the collision tree; 0 is the fixed world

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

    def number(self, key: str, default: float) -> float:
        return self.parsed(key, default, lambda text: numbers_in(text, 1, key)[0])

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

    def remark(self, cause: str, key: str = "") -> str:
        return located(self.file, self.key_lines.get(key, self.line), cause)
