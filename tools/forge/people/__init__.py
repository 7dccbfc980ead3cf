"""The soldiers and the first-person arms."""

from collections.abc import Callable
from pathlib import Path

RECIPES: dict[str, Callable[[Path], None]] = {}
