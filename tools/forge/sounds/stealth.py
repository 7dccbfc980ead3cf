"""A flashlight's switch, a lamp's end, and the notes that warn of being noticed."""

from numpy.random import Generator

from forge.sounds.contacts import bullet_on_glass
from forge.sounds.instruments import koto, taiko
from forge.sounds.synthesis import burst, mix, patter, ringing, thump
from forge.sounds.weapons import clack
from mozu.core.arrays import F64


def flashlight(random: Generator) -> F64:
    """A rubber cap, pressed until it latches and let go."""
    return mix(
        (0, 0, clack(random, 2600, 0.03)),
        (0, -10, thump(420, 260, 0.03)),
        (0.055, -5, clack(random, 3300, 0.025)),
    )


def lamp_breaks(random: Generator) -> F64:
    """The bulb pops, the filament spits, and thin glass comes down."""
    slivers = [ringing(random, pitch, 2.4 * pitch, 0.12, modes=5) for pitch in (3100, 4200, 5300)]
    sparks = [burst(random, [(4500, 0, 0.012)]) for _ in range(3)]
    return mix(
        (0, 0, thump(520, 170, 0.07)),
        (0, -2, bullet_on_glass(random)),
        (0.02, -9, patter(random, sparks, 14, 0.25)),
        (0.45, -10, patter(random, slivers, 11, 0.55)),
    )


def warning(pitches: tuple[float, ...], has_drum: bool, random: Generator) -> F64:
    strings = ((0.09 * index, 0, koto(random, hertz, 0.7)) for index, hertz in enumerate(pitches))
    return mix(*strings, *([(0, 0, taiko(98.0, 0.5, random))] if has_drum else []))
