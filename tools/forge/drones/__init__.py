"""The enemy's quadcopter."""

from collections.abc import Callable
from pathlib import Path

from forge.drones.quadcopter import write_drone

RECIPES: dict[str, Callable[[Path], None]] = {"drone": write_drone}
