"""The band. Each instrument gives one note, as mono samples that peak at 1."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy.ndimage import uniform_filter1d

from forge.sounds.loops import hiss, swell
from forge.sounds.synthesis import (
    RATE,
    burst,
    curve,
    echoed,
    filtered,
    mix,
    normalised,
    overdriven,
    ringing,
    sung,
    times,
)
from mozu.core.arrays import F64

# A drumhead's modes: their pitch against the lowest, their level, and their share of its decay.
_MEMBRANE = np.array([
    (1.0, 1.0, 1.0), (1.59, 0.7, 0.6), (2.14, 0.55, 0.42), (2.3, 0.4, 0.4), (2.65, 0.4, 0.3),
    (2.92, 0.3, 0.25), (3.5, 0.28, 0.2), (4.15, 0.22, 0.16), (5.1, 0.16, 0.12),
])  # fmt: skip


def _string(hertz: float, seconds: float, plucked_at: float, brightness: float) -> F64:
    """A waveguide, solved by its spectrum: the pluck goes round and round the string, losing its treble
    each time, and stiffness hurries the higher partials."""
    count = round(seconds * RATE)
    pitches = np.fft.rfftfreq(count, 1 / RATE)
    orders = pitches / hertz
    kept = 1000 ** (-(1 + (pitches / brightness) ** 1.5) / (hertz * seconds))
    round_trip = kept * np.exp(-2j * np.pi * orders / np.sqrt(1 + 4e-5 * orders**2))
    pluck = (1 - np.exp(-2j * np.pi * orders * plucked_at)) / (1 + 0.6j * orders) / (1 + 1j * pitches / 9000)
    return normalised(np.fft.irfft(pluck / (1 - round_trip), count) * curve(seconds, {0: 1, 0.7: 1, 1: 0}))


def koto(random: Generator, hertz: float, held: float) -> F64:
    """Two planes of one string, barely apart, on a long wooden box. The left hand shakes a long note."""
    seconds, place = min(0.7 + 2.4 * held, 4.5), random.uniform(0.1, 0.16)
    string = _string(hertz, seconds, place, 1300) + 0.5 * _string(1.0015 * hertz, seconds, place, 900)
    if held > 1.2:
        now = times(seconds)
        shake = 0.007 * np.sin(2 * np.pi * 4.6 * now) * np.clip(now / 0.5 - 0.8, 0, 1)
        string = np.interp(now + np.cumsum(shake) / RATE, now, string)
    box = echoed(string, ringing(random, 170, 2400, 0.03, modes=18))
    plectrum = burst(random, [(1200, -3, 0.02), (4000, 0, 0.014), (14000, -3, 0.01)])
    return mix((0, 0, normalised(string)), (0, -9, box), (0, -19, plectrum))


def biwa(random: Generator, hertz: float, held: float) -> F64:
    """The string buzzes against a ridge on one side of its swing, and the plectrum strikes the belly too."""
    string = _string(hertz, min(0.45 + 2 * held, 3.0), random.uniform(0.07, 0.1), 1700)
    rattle = filtered(np.maximum(string, 0) ** 2, 900, 11000)
    slap = burst(random, [(250, 0, 0.06), (2500, -4, 0.025), (13000, -10, 0.015)])
    return mix((0, 0, overdriven(string, 3)), (0, -11, rattle), (0, -12, slap))


def flute(
    random: Generator, hertz: float, seconds: float, is_first: bool = True, is_last: bool = True
) -> F64:
    """One note of a breath. It bends up into a long note, and the shake comes late."""
    now, is_long = times(seconds), seconds > 1.1
    scoop = (0.06 if is_first else 0.03 * is_long) * np.exp(-now / 0.07)
    grace = 0.12 * (now < 0.045) * (not is_first and is_long and random.random() < 0.6)
    shake = 0.011 * np.sin(2 * np.pi * random.uniform(4.6, 5.3) * now) * np.clip((now - 0.45) / 0.9, 0, 1)
    pitch = uniform_filter1d(hertz * (1 - scoop + grace + shake), 1100)
    swelling = {0: 0.55, 0.12: 0.75, 0.5: 1, 1: 0.6} if is_long else {0: 0.6, 0.2: 1, 1: 0.85}
    level = curve(seconds, swelling) * (1 + 14 * shake) * np.clip(now / (0.13 if is_first else 0.025), 0, 1)
    if is_last:
        level *= np.clip((seconds - now) / min(0.7, 0.6 * seconds), 0, 1)
    pitch *= 1 + 0.006 * (swell(random, seconds, 7) - 0.5)
    tone = sung(pitch, (1, 0.3 * level, 0.3 * level**2, 0.08 * level**2, 0.06 * level**3))
    # The breath is noise that the bore gathers round each harmonic, and a hiss from the edge.
    gathered = normalised(sung(pitch, (1, 0.7, 0.6, 0.35)) * filtered(random.normal(size=len(now)), 8, 110))
    chiff = 2.5 * is_first * now / 0.06 * np.exp(-now / 0.06)
    edge = hiss(random, seconds, {500: -18, 1500: 0, 4000: -2, 14000: -14}) * (level + chiff)
    return mix((0, 0, normalised(tone * level)), (0, -12, gathered * np.sqrt(level)), (0, -20, edge))


def _sustained(random: Generator, hertz: float, held: float, harmonics: Sequence[float], rise: float) -> F64:
    """Three players, never quite in tune. It outlasts its time, to overlap the next note."""
    seconds = held + rise
    players = sum(
        sung(hertz * (detuning + 0.003 * (swell(random, seconds, 0.8) - 0.5)), harmonics) * share
        for detuning, share in ((1.0, 1.0), (0.9965, 0.45), (1.004, 0.4))
    )
    return normalised(players * np.sqrt(curve(seconds, {0: 0, rise / seconds: 1, held / seconds: 1, 1: 0})))


def drone(random: Generator, hertz: float, held: float) -> F64:
    """Low strings, bowed softly."""
    return _sustained(random, hertz, held, (1, 0.7, 0.45, 0.28, 0.16, 0.11, 0.05, 0.04), min(0.9, held / 2))


def sho(random: Generator, hertz: float, held: float) -> F64:
    """One reed of the mouth organ, which swells all through its note."""
    reed = _sustained(
        random, hertz, held, (1, 0.35, 0.3, 0.12, 0.09, 0.05, 0.04, 0.025, 0.02, 0.012), held / 2
    )
    return normalised(reed * np.linspace(0.3, 1, len(reed)))


def rin(random: Generator, hertz: float, _held: float) -> F64:
    """A bowl of bronze."""
    now, ratios = times(5)[:, None], np.array([1, 1.003, 2.72, 2.727, 5.1])
    modes = np.sin(2 * np.pi * hertz * ratios * now) * 1000 ** (-now * ratios**0.7 / 5)
    return mix(
        (0, 0, normalised(modes @ (1, 0.6, 0.4, 0.3, 0.12))), (0, -22, burst(random, [(3000, 0, 0.02)]))
    )


def taiko(hertz: float, decay: float, random: Generator) -> F64:
    """The blow stretches the hide, so its pitch starts sharp."""
    now, (ratios, levels, decays) = times(decay)[:, None], _MEMBRANE.T
    turns = now + 0.3 * 0.03 * (1 - np.exp(-now / 0.03))
    modes = np.sin(2 * np.pi * hertz * ratios * turns) * 1000 ** (-now / (decay * decays))
    hide = normalised(modes @ (levels * random.uniform(0.7, 1.1, len(levels))))
    stick = burst(random, [(2 * hertz, 0, 0.2 * decay), (900, -2, 0.07), (4500, -13, 0.025)], attack=0.0006)
    return overdriven(mix((0, 0, hide), (0, -5, stick)), 3)


def rim(random: Generator) -> F64:
    """A stick on the drum's wooden shoulder."""
    return mix(
        (0, 0, ringing(random, 880, 3600, 0.07, modes=6)),
        (0, -6, burst(random, [(2200, 0, 0.02), (13000, -6, 0.012)])),
    )


def iron(random: Generator) -> F64:
    """A hammer on an anvil."""
    return mix(
        (0, 0, ringing(random, 1170, 12500, 0.55, modes=11)), (0, -8, burst(random, [(3000, 0, 0.02)]))
    )


def cymbals(random: Generator) -> F64:
    """A small pair of bronze, clapped and held."""
    sizzle = burst(random, [(3000, -10, 0.12), (8000, 0, 0.25), (16000, -1, 0.2)])
    return mix((0, 0, sizzle), (0, -3, ringing(random, 2700, 15500, 0.35, modes=40)))
