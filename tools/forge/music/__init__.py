"""The music: one theme, arranged for the menu, each level and the ending."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from forge.music import pieces
from forge.sounds.mastering import resampled_loop, seeded, write_vorbis
from mozu.core.arrays import F64

_RATE, _SQUEEZE = 22050, 0.95
_STEMS = {"": pieces.calm, "_tense": pieces.tense, "_combat": pieces.combat}


def _write(name: str, compose: Callable[[np.random.Generator], F64], root: Path) -> None:
    write_vorbis(root, name, resampled_loop(compose(seeded(name)), _RATE), _RATE, _SQUEEZE)


_PIECES: dict[str, Callable[[np.random.Generator], F64]] = {
    **{name + ending: partial(stem, name) for name in pieces.COLOURS for ending, stem in _STEMS.items()},
    **{each.__name__: each for each in (pieces.menu, pieces.ending, pieces.sting_won, pieces.sting_lost)},
}

RECIPES = {f"music_{name}": partial(_write, name, compose) for name, compose in _PIECES.items()}
