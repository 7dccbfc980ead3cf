"""The levels in maps/, written as TrenchBroom saves them, so that anyone can go on from there by hand."""

from collections.abc import Callable
from pathlib import Path

from forge.levels import yard
from forge.levels.firing_range import firing_range
from forge.levels.pumphouse import pumphouse
from forge.levels.tarn import tarn
from forge.levels.tarn.furnishings import boulder, hut

RECIPES: dict[str, Callable[[Path], None]] = {
    "yard": lambda root: yard.by_day().save(root / "maps" / "yard.map"),
    "yard_night": lambda root: yard.by_night().save(root / "maps" / "yard_night.map.gz"),
    "pumphouse": lambda root: pumphouse().save(root / "maps" / "pumphouse.map"),
    "range": lambda root: firing_range().save(root / "maps" / "range.map"),
    "boulder": boulder,
    "hut": hut,
    "tarn": lambda root: tarn(root / "maps"),
}
