"""The weapons, modelled in millimetres from the real ones' dimensions."""

from collections.abc import Callable
from pathlib import Path

from forge.weapons.ak47 import ak47

RECIPES: dict[str, Callable[[Path], None]] = {
    "ak47": lambda root: ak47().write(root / "models/weapons/ak47.bam"),
}
