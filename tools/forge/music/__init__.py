"""The music: one theme, arranged for the menu, each level and the ending."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from forge.music import pieces
from forge.music.score import Stem
from forge.sounds.mastering import seeded, write_vorbis
from mozu.formats.scores import SCORE_SUFFIX

_SQUEEZE = 0.8
_STEMS = {"": pieces.calm, "_tense": pieces.tense, "_combat": pieces.combat}

SCORES: dict[str, Callable[[np.random.Generator], Stem]] = {
    **{name + ending: partial(stem, name) for name in pieces.COLOURS for ending, stem in _STEMS.items()},
    **{each.__name__: each for each in (pieces.menu, pieces.ending)},
}
STINGS = {each.__name__: each for each in (pieces.sting_won, pieces.sting_lost)}


def _write_score(name: str, root: Path) -> None:
    score = SCORES[name](seeded(name)).scored(root)
    lines = msgspec.json.encode(score).replace(b'{"notes"', b'\n{"notes"')
    (root / f"sounds/{name}{SCORE_SUFFIX}").write_bytes(lines + b"\n")


def _write_sting(name: str, root: Path) -> None:
    """What is played once is a recording."""
    music = (stem := STINGS[name]()).played(stem.scored(root), root)
    fade = np.interp(np.linspace(0, 1, len(music)), (0.9, 1), (1, 0))
    write_vorbis(root, name, music * fade[:, None], _SQUEEZE)


RECIPES = {
    **{f"music_{name}": partial(_write_score, name) for name in SCORES},
    **{f"music_{name}": partial(_write_sting, name) for name in STINGS},
}
