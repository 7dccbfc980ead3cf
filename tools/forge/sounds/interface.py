"""The menus and the objectives speak with the music's instruments, in its key."""

from numpy.random import Generator

from forge.sounds.instruments import koto, taiko
from forge.sounds.synthesis import burst, mix, ringing
from mozu.core.arrays import F64


def tap(hertz: float, random: Generator) -> F64:
    """A small block of wood."""
    return mix(
        (0, 0, ringing(random, hertz, 2.6 * hertz, 0.08, modes=3)),
        (0, -12, burst(random, [(2500, 0, 0.015)])),
    )


def plucks(pitches: tuple[float, ...], held: float, random: Generator) -> F64:
    return mix(*((0.07 * index, 0, koto(random, hertz, held)) for index, hertz in enumerate(pitches)))


def refusal(random: Generator) -> F64:
    return mix((0, 0, taiko(147.0, 0.2, random)), (0.1, -3, taiko(139.0, 0.25, random)))
