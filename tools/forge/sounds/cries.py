"""Cries of pain and death: pulses of a strained glottis and its breath, through a mouth that moves."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d
from scipy.signal import istft, stft

from forge.sounds.loops import swell
from forge.sounds.synthesis import RATE, curve, filtered, mix, normalised, overdriven
from mozu.core.arrays import F64

Curve = dict[float, float]  # by the share of the way


class Throat(NamedTuple):
    hertz: float  # at which he speaks
    size: float  # of his mouth and pharynx, against the usual
    rasp: float
    breath: float
    nose: float = 0.0


THROATS = {
    "": Throat(118, 1.0, 0.5, 0.3),
    "_deep": Throat(88, 1.11, 0.55, 0.25),
    "_young": Throat(150, 0.91, 0.25, 0.3),
    "_hoarse": Throat(108, 1.02, 0.8, 0.7),
    "_nasal": Throat(134, 0.96, 0.35, 0.2, nose=1.0),
    "_gruff": Throat(99, 1.06, 1.0, 0.35),
}
# The first three formants, in hertz: wide open, "uh", "eh", "oh", "oo", shut, and through the teeth.
_MOUTHS = {
    "a": (820, 1280, 2600), "u": (620, 1200, 2450), "e": (620, 1750, 2550), "o": (540, 880, 2500),
    "w": (370, 820, 2350), "n": (280, 1150, 2350), "s": (400, 2000, 3000),
}  # fmt: skip
_UPPER, _WIDTHS = (3500, 4500, 5600, 6700), np.array([110, 120, 170, 240, 320, 450, 600])
_WINDOW = 512


class Breath(NamedTuple):
    """One push of air, or one gasp."""

    seconds: float
    mouth: str  # its shapes in turn
    pitch: Curve  # times the speaking voice's
    voice: Curve
    air: Curve
    strain: float = 1.0
    decibels: float = 0.0
    pause: float = 0.0  # seconds before it


def _gasp(seconds: float, mouth: str, decibels: float, pause: float) -> Breath:
    return Breath(seconds, mouth, {0: 1}, {0: 0}, {0: 0, 0.6: 1, 0.85: 0.9, 1: 0}, 0.0, decibels, pause)


def _sigh(seconds: float, decibels: float, pause: float) -> Breath:
    """The last of the air, with a creak in it."""
    voice, air = {0: 0, 0.1: 0.5, 0.5: 0.25, 0.8: 0}, {0: 0, 0.12: 1.6, 0.5: 1.0, 1: 0}
    return Breath(seconds, "uuo", {0: 0.7, 0.5: 0.42, 1: 0.3}, voice, air, 1.4, decibels, pause)


_BLOW, _AFTER = {0: 0, 0.05: 1, 0.4: 0.85, 0.75: 0.2, 0.85: 0}, {0: 0, 0.03: 1, 0.2: 0.5, 0.75: 0.9, 1: 0}
_CUT, _HELD = {0: 0, 0.06: 0.9, 0.5: 1, 0.9: 0.8, 0.96: 0}, {0: 0, 0.04: 0.8, 0.9: 0.6, 1: 0}
PAINS = (
    (Breath(0.26, "uun", {0: 1.3, 0.15: 1.6, 0.6: 1.25, 1: 0.7}, _BLOW, _AFTER),),
    (Breath(0.42, "uaaau", {0: 1.7, 0.14: 2.6, 0.45: 2.4, 1: 1.1}, _BLOW, _AFTER, 0.8),),
    (
        Breath(0.16, "ee", {0: 1.6, 0.4: 2.2, 1: 1.8}, _CUT, _HELD),
        _gasp(0.3, "sss", -13, 0.08),
    ),
    (
        Breath(
            0.33, "oww", {0: 1.5, 0.1: 1.7, 1: 0.8}, {0: 0, 0.05: 1, 0.35: 0.6, 0.6: 0}, {0: 0, 0.04: 2, 1: 0}
        ),
    ),
    (
        Breath(0.3, "nnn", {0: 1.4, 0.3: 1.9, 1: 1.7}, _CUT, {0: 0.1}, 1.3, -7),
        Breath(0.26, "aau", {0: 2.0, 0.2: 1.8, 1: 0.9}, _BLOW, _AFTER),
    ),
)
DEATHS = (
    (Breath(1.0, "eaaaauo", {0: 2, 0.1: 3.1, 0.4: 2.9, 0.7: 1.9, 1: 0.7}, _BLOW, _AFTER, 1.1),),
    (Breath(0.3, "uaa", {0: 1.7, 0.3: 2.6, 1: 2.3}, _CUT, _HELD, 1.3), _sigh(0.7, -11, 0.14)),
    (
        Breath(0.17, "uu", {0: 1.5, 0.3: 1.9, 1: 1.3}, _CUT, _HELD),
        _gasp(0.2, "ua", -13, 0.07),
        Breath(0.75, "auoow", {0: 1.5, 0.15: 1.65, 0.6: 1.0, 1: 0.4}, _BLOW, _AFTER, 1.2, -3, 0.04),
    ),
    (
        Breath(0.55, "oaau", {0: 1.5, 0.2: 2.3, 0.6: 1.9, 1: 1.0}, _BLOW, _AFTER, 1.5),
        _gasp(0.12, "u", -15, 0.05),
        _sigh(0.45, -14, 0.05),
    ),
)


def _glottis(random: Generator, hertz: F64, rasp: F64) -> tuple[F64, F64]:
    """Its pulses, and how far it is open. No two cycles are alike, and strain weakens every other."""
    seconds = len(hertz) / RATE
    phase = np.cumsum(hertz * (1 + (0.05 + 0.2 * rasp) * (swell(random, seconds, 110) - 0.5))) / RATE
    cycle, share = phase.astype(int), phase % 1
    flow = np.where(
        share < 0.42, np.sin(np.pi / 2 * share / 0.42) ** 2, np.cos(np.pi / 2 * (share - 0.42) / 0.1)
    )
    flow *= share < 0.52
    shimmer = 1 + (0.06 + 0.16 * rasp) * random.normal(size=cycle[-1] + 1)[cycle]
    doubling = 1 - np.clip(rasp * (1.6 * swell(random, seconds, 9) - 0.4), 0, 0.75) * (cycle % 2)
    return normalised(np.gradient(flow) * shimmer * doubling), flow


def _through_the_mouth(source: F64, formants: F64, nose: float, damping: float) -> F64:
    """`formants` is (shapes, 7)."""
    hertz, moments, spectra = stft(source, RATE, nperseg=_WINDOW, noverlap=3 * _WINDOW // 4)
    shares = np.linspace(0, 1, len(formants))
    moving = np.array([np.interp(moments / moments[-1], shares, each) for each in formants.T])
    moving, hertz = gaussian_filter1d(moving, 4, axis=1)[:, None], hertz[:, None]
    answer = moving**2 / (moving**2 - hertz**2 + 1j * damping * _WIDTHS[:, None, None] * hertz)
    # The resonances above these hold the treble up, and a shout's glottis shuts so hard that it has more.
    tract = answer.prod(axis=0) * np.exp(np.minimum(hertz / 2700, 2.8) ** 2)
    tract = tract * np.hypot(1, np.minimum(hertz, 3200) / 750) + 0.4 / (1 + (6500 / (hertz + 1)) ** 6)
    tract *= 1 - 0.7 * nose * np.exp(-(((hertz - 950) / 260) ** 2))
    return istft(spectra * tract, RATE, nperseg=_WINDOW, noverlap=3 * _WINDOW // 4)[1][: len(source)]


def _breathed(random: Generator, throat: Throat, breath: Breath) -> F64:
    seconds = breath.seconds * random.uniform(0.85, 1.2)
    pitch, voice, air = (gaussian_filter1d(curve(seconds, each), 180) for each in breath[2:5])
    seconds = len(pitch) / RATE
    hertz = (
        throat.hertz * pitch ** random.uniform(0.88, 1.1) * (1 + 0.09 * (swell(random, seconds, 11) - 0.5))
    )
    pulses, opening = _glottis(random, hertz, breath.strain * throat.rasp * (1.25 - 0.5 * voice))
    shapes = np.array([(*_MOUTHS[each], *_UPPER) for each in breath.mouth])
    formants = shapes * random.uniform(0.95, 1.05, 7) / throat.size
    noise = filtered(random.normal(size=len(pitch)), 500, 15000) * (1 - 0.6 * voice * (1 - opening))
    wind = normalised(_through_the_mouth(noise * air, formants, 0.0, 2.2))
    if not voice.any():
        return wind
    tone = _through_the_mouth(
        pulses * voice * (0.75 + 0.5 * swell(random, seconds, 25)), formants, throat.nose, 1
    )
    return mix(
        (0, 0, overdriven(normalised(tone), 2)), (0, 20 * np.log10(0.5 * throat.breath * air.max()), wind)
    )


def cry(throat: Throat, breaths: tuple[Breath, ...], random: Generator) -> F64:
    layers, now = [], 0.0
    for breath in breaths:
        layers.append((now + breath.pause, breath.decibels, sound := _breathed(random, throat, breath)))
        now += breath.pause + len(sound) / RATE
    return mix(*layers)
