"""The game's emblem and wordmark, in textures/menu/."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from forge.title.emblem import emblem
from forge.title.plate import Plate
from forge.title.wordmark import wordmark


def _save(draw: Callable[[], Plate], root: Path) -> None:
    (root / "textures" / "menu").mkdir(parents=True, exist_ok=True)
    draw().picture().save(root / "textures" / "menu" / f"{draw.__name__}.png", optimize=True)


RECIPES = {draw.__name__: partial(_save, draw) for draw in (emblem, wordmark)}
