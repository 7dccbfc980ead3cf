"""The levels in maps/, written as TrenchBroom saves them, so that anyone can go on from there by hand."""

from collections.abc import Callable
from pathlib import Path

from forge.levels import yard

RECIPES: dict[str, Callable[[Path], None]] = {
    "yard": lambda root: yard.by_day().save(root / "maps" / "yard.map"),
}
