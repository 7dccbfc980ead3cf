"""The levels and the model of the mods in examples/. Their scripts and tables are written by hand."""

from collections.abc import Callable
from pathlib import Path

from forge.examples.carbine import write_carbine
from forge.examples.checkpoint import write_barrier, write_searchlight
from forge.examples.courtyard import gatehouse, kennels, raid
from forge.examples.dog import write_dog
from forge.examples.lockup import lockup
from forge.examples.robot import write_robot, write_wave

RECIPES: dict[str, Callable[[Path], None]] = {
    "gatehouse": lambda root: gatehouse().save(root / "examples/gatehouse/maps/gatehouse.map"),
    "raid": lambda root: raid().save(root / "examples/raiders/maps/raid.map"),
    "lockup": lambda root: lockup().save(root / "examples/hostage/maps/lockup.map"),
    "kennels": lambda root: kennels().save(root / "examples/kennels/maps/kennels.map"),
    "dog": lambda root: write_dog(root / "examples/kennels/models/dog.bam"),
    "lifting_barrier": lambda root: write_barrier(root / "examples/kennels/models/lifting_barrier.bam"),
    "searchlight": lambda root: write_searchlight(root / "examples/kennels/models/searchlight.bam"),
    "carbine": lambda root: write_carbine(root / "examples/raiders/models/weapons/carbine.glb"),
    "robot": lambda root: write_robot(root / "examples/raiders/models/people/robot.glb"),
    "wave": lambda root: write_wave(root / "examples/raiders/models/clips/wave.glb"),
}
