"""From an array of samples to a file in sounds/."""

import io
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from forge.sounds.synthesis import RATE, filtered, gain, normalised
from mozu.core.arrays import F64

_SILENCE_DECIBELS = -56
_FADE_SAMPLES = 600
_EFFECT_SQUEEZE, _LOOP_SQUEEZE = 0.72, 0.8  # from 0, the best that Vorbis can do, to 1, the smallest


class Recipe(NamedTuple):
    synthesise: Callable[[np.random.Generator], F64]
    peak: float  # decibels


def seeded(name: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(name.encode()))


def write_effect(name: str, recipe: Recipe, root: Path) -> None:
    sound = filtered(recipe.synthesise(seeded(name)), 30, 19000)
    sound = sound[: np.flatnonzero(np.abs(sound) > gain(_SILENCE_DECIBELS))[-1]]
    fade = np.minimum(np.arange(len(sound))[::-1] / _FADE_SAMPLES, 1)
    write_vorbis(root, name, sound * fade * gain(recipe.peak), _EFFECT_SQUEEZE)


def write_loop(name: str, recipe: Recipe, root: Path) -> None:
    loop = recipe.synthesise(seeded(name))
    write_vorbis(root, name, normalised(loop - loop.mean()) * gain(recipe.peak), _LOOP_SQUEEZE)


def write_vorbis(root: Path, name: str, sound: F64, squeeze: float) -> None:
    encoded, path = io.BytesIO(), root / f"sounds/{name}.ogg"
    channels = 1 if sound.ndim == 1 else sound.shape[1]
    with soundfile.SoundFile(encoded, "w", RATE, channels, format="OGG", compression_level=squeeze) as file:
        for start in range(0, len(sound), RATE):  # libvorbis puts all that it is given on the stack
            file.write(sound[start : start + RATE])
    encoded.seek(0)
    # Every Ogg stream gets a random serial number, so a file that sounds the same is left alone.
    if not (path.exists() and np.array_equal(soundfile.read(path)[0], soundfile.read(encoded)[0])):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded.getvalue())
