"""The sounds, synthesised from noise and ringing partials."""

import io
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from forge.sounds import contacts, weapons
from forge.sounds.synthesis import RATE, filtered, gain
from mozu.core.arrays import F64

_SILENCE_DECIBELS = -58
_FADE_SAMPLES = 1000

# How each is made, and its peak in decibels: the balance of the mix is set here.
_SOUNDS: dict[str, tuple[Callable[[np.random.Generator], F64], float]] = {
    **{f"ak47_shot_{take}": (weapons.rifle_shot, -2) for take in (1, 2, 3)},
    "ak47_shot_far": (weapons.distant_rifle_shot, -3),
    "ak47_dry": (weapons.dry_fire, -11),
    "ak47_magazine_out": (weapons.magazine_out, -9),
    "ak47_magazine_in": (weapons.magazine_in, -7),
    "ak47_bolt": (weapons.bolt, -6),
    **{f"step_{take}": (contacts.step, -12) for take in (1, 2, 3, 4)},
    "land": (contacts.landing, -7),
    "impact_concrete": (contacts.bullet_on_concrete, -5),
    "impact_metal": (contacts.bullet_on_metal, -5),
    "impact_wood": (contacts.bullet_on_wood, -5),
    "impact_dirt": (contacts.bullet_on_dirt, -6),
    "impact_glass": (contacts.bullet_on_glass, -5),
    "impact_flesh": (contacts.bullet_on_flesh, -4),
}


def _mastered(sound: F64, peak_decibels: float) -> F64:
    audible = filtered(sound, 30, 16000)
    audible = audible[: np.flatnonzero(np.abs(audible) > gain(_SILENCE_DECIBELS))[-1]]
    return audible * gain(peak_decibels) * np.minimum(np.arange(len(audible))[::-1] / _FADE_SAMPLES, 1)


def _write(name: str, root: Path) -> None:
    synthesise, peak_decibels = _SOUNDS[name]
    sound = _mastered(synthesise(np.random.default_rng(zlib.crc32(name.encode()))), peak_decibels)
    encoded, path = io.BytesIO(), root / f"sounds/{name}.ogg"
    soundfile.write(encoded, sound, RATE, format="OGG", compression_level=0.5)
    encoded.seek(0)
    # Every Ogg stream gets a random serial number, so a file that sounds the same is left alone.
    if not (path.exists() and np.array_equal(soundfile.read(path)[0], soundfile.read(encoded)[0])):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded.getvalue())


RECIPES = {name: partial(_write, name) for name in _SOUNDS}
