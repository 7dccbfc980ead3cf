"""The levels and the model of the mods in examples/. Their scripts and tables are written by hand."""

from collections.abc import Callable
from pathlib import Path

from forge.examples.carbine import write_carbine
from forge.examples.courtyard import gatehouse, raid
from forge.examples.lockup import lockup

RECIPES: dict[str, Callable[[Path], None]] = {
    "gatehouse": lambda root: gatehouse().save(root / "examples/gatehouse/maps/gatehouse.map"),
    "raid": lambda root: raid().save(root / "examples/raiders/maps/raid.map"),
    "lockup": lambda root: lockup().save(root / "examples/hostage/maps/lockup.map"),
    "carbine": lambda root: write_carbine(root / "examples/raiders/models/weapons/carbine.glb"),
}
