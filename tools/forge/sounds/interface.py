"""The menus, objectives and hits speak with the music's instruments, in its key."""

from numpy.random import Generator

from forge.sounds.instruments import koto, taiko
from forge.sounds.synthesis import burst, mix, overdriven, ringing, thump
from mozu.core.arrays import F64

_LATE = 0.035  # seconds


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


def hit_body(random: Generator) -> F64:
    """Each of these four comes a moment late, to be heard past the crack of the shot."""
    pat = burst(random, [(250, 0, 0.06), (1300, -2, 0.035), (9000, -14, 0.02)], attack=0.001)
    return mix((_LATE, 0, overdriven(thump(330, 150, 0.1), 6)), (_LATE, -3, pat))


def hit_head(random: Generator) -> F64:
    crack = burst(random, [(1500, -3, 0.03), (4000, 0, 0.03), (14000, -6, 0.02)], attack=0.0001)
    return mix(
        (_LATE, 0, ringing(random, 1050, 3300, 0.13, modes=3)), (_LATE, -2, crack), (0, -6, hit_body(random))
    )


def hit_armour(random: Generator) -> F64:
    tick = burst(random, [(5000, 0, 0.015), (15000, -3, 0.01)], attack=0.0001)
    return mix((_LATE, 0, ringing(random, 2900, 11000, 0.3, modes=5)), (_LATE, -6, tick))


def hit_kill(random: Generator) -> F64:
    return mix((0, -3, hit_body(random)), (_LATE + 0.045, 0, overdriven(taiko(98.0, 0.5, random), 5)))
