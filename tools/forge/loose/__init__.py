"""Things that can be knocked over, in `models/loose/`. Each stands on its origin, and is closed all round."""

from collections.abc import Callable
from pathlib import Path

from forge.loose import furniture, goods, vessels
from forge.loose.catalogue import write_things

__all__ = ["RECIPES", "furniture", "goods", "vessels"]

RECIPES: dict[str, Callable[[Path], None]] = {"loose_things": write_things}
