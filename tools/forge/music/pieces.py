"""The arrangements. Every level's has the one theme, in a mode, a tempo and a band of its own."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from forge.music import theme
from forge.music.score import HIRAJOSHI, MINYO, MIYAKO_BUSHI, YO, Drum, Instrument, Mode, Stem
from forge.music.theme import BASS, TACET, THEME
from forge.sounds.instruments import biwa, drone, iron, koto, rim, rin, sho, taiko
from mozu.core.arrays import F64

# Tuned to D, A and D.
GREAT_DRUM, LONG_DRUM, TIGHT_DRUM = (
    partial(taiko, 73.4, 1.7),
    partial(taiko, 110.0, 0.7),
    partial(taiko, 293.7, 0.2),
)

_BAR = "." * 16
_FILL = "X.x.X.xxX.xxXxXx"


class Colour(NamedTuple):
    mode: Mode
    tempo: float
    lute: Instrument  # which plays the figures
    stealth: str  # its figure when tense
    charge: str  # and in combat
    drums: str  # a bar of the long drum
    metal: Drum  # what cuts through the drums
    metal_rhythm: str


COLOURS = {
    "works": Colour(
        MIYAKO_BUSHI, 104, biwa, theme.PROWL, theme.PISTONS, "X.x.X..xX.x.X.xx", iron, "....X.......X..o"
    ),
    "valley": Colour(YO, 92, koto, theme.PROWL, theme.GALLOP, "X.xxX.xxX.x.X.xx", rim, "..x...x...x..xox"),
    "town": Colour(
        HIRAJOSHI, 112, biwa, theme.TIPTOE, theme.LUNGE, "X..x..X.x..X..xx", rim, "....X..o....X.o."
    ),
    "patrol": Colour(
        MINYO, 108, koto, theme.TIPTOE, theme.PISTONS, "X..xX.x.X..xX.x.", rim, "..x..o.x..x...x."
    ),
}


def calm(name: str, random: Generator) -> F64:
    """Twice as long as the other stems: the theme, and then a koto alone with it."""
    colour = COLOURS[name]
    stem = Stem(random, colour.mode, colour.tempo, 16)
    stem.play(drone, 2 * BASS, -11, octave=-2, room=0.3)
    if name == "works":  # low and bare, with a hammer somewhere in the plant
        stem.blow(TACET + THEME, -2)
        stem.play(biwa, theme.MUSING + theme.REPLIES, -3, octave=-1, pan=0.3)
        stem.beat(iron, _BAR + "........x.....o." + 2 * _BAR, -17, pan=-0.6, room=2.0)
    elif name == "valley":  # running water under the flute
        stem.blow(THEME + TACET, 0)
        stem.play(koto, theme.RIPPLE + theme.MUSING, -4, pan=0.3)
    elif name == "town":  # a lullaby behind shutters
        stem.play(koto, THEME + theme.REPLIES, -1, pan=0.25, room=0.8)
        stem.blow(TACET + theme.DOUBT, -4)
        stem.play(rin, 4 * "5:8 3:8 ", -13, octave=1, pan=-0.5, room=1.0)
    else:
        stem.play(koto, theme.MUSING + theme.REPLIES, -2, pan=0.3)
        stem.blow(TACET + THEME, -2)
    return stem.mixed(-22)


def tense(name: str, random: Generator) -> F64:
    """It goes on under the combat stem, so it has the bass for both."""
    colour = COLOURS[name]
    stem = Stem(random, colour.mode, colour.tempo, 8)
    stem.play(drone, BASS, -4, octave=-2, room=0.3)
    stem.play(colour.lute, colour.stealth, -3, octave=-1, pan=-0.3, room=0.35)
    stem.play(sho, theme.CLUSTERS, -10, pan=0.35, room=1.0)
    stem.beat(GREAT_DRUM, "X..o" + 12 * ".", -3)
    stem.beat(colour.metal, _BAR + "........o..o..x.", -13, pan=0.5, room=0.9)
    return stem.mixed(-21)


def combat(name: str, random: Generator) -> F64:
    colour = COLOURS[name]
    stem = Stem(random, colour.mode, colour.tempo, 8)
    stem.beat(GREAT_DRUM, 3 * "X.....x.X......." + "X.....x.X...X.X.", -1)
    stem.beat(LONG_DRUM, 3 * colour.drums + _FILL, -1, pan=-0.25)
    stem.beat(TIGHT_DRUM, 3 * "xoooxoooxoooxoxo" + "xoooxoooxxxxXXXX", -9, pan=0.4)
    stem.beat(colour.metal, colour.metal_rhythm, -10, pan=-0.5)
    stem.play(colour.lute, colour.charge, -2, pan=0.3, room=0.25)
    stem.blow(theme.DEFIANCE, -2)
    return stem.mixed(-16.5)


def menu(random: Generator) -> F64:
    """The flute gives the theme out; then the koto takes it, over the drum."""
    stem = Stem(random, MIYAKO_BUSHI, 76, 16)
    stem.play(drone, 2 * BASS, -9, octave=-2, room=0.3)
    stem.blow(THEME + theme.DOUBT, 0)
    stem.play(koto, theme.REPLIES + THEME, -2, pan=0.3, room=0.6)
    stem.play(biwa, TACET + theme.PROWL, -10, octave=-1, pan=-0.4)
    stem.beat(GREAT_DRUM, 2 * ("X" + 63 * ".") + 4 * ("X..............." + "x.........o.o.x."), -5, room=0.6)
    return stem.mixed(-19)


def ending(random: Generator) -> F64:
    """The theme at last in the bright mode, with everyone playing."""
    stem = Stem(random, YO, 84, 16)
    stem.play(drone, 2 * BASS, -8, octave=-2, room=0.3)
    stem.play(koto, THEME + theme.RIPPLE, -2, pan=0.3, room=0.6)
    stem.play(koto, theme.REPLIES + theme.MUSING, -8, pan=-0.45)
    stem.blow(TACET + THEME, 0)
    stem.play(sho, TACET + theme.figured("{1}+{2}:4"), -14, room=1.0)
    stem.play(rin, "5:32 5:32", -12, octave=1, pan=-0.3, room=1.0)
    stem.beat(GREAT_DRUM, 7 * _BAR + "........o.o.x.x." + 8 * "X.........o.x...", -7, room=0.6)
    return stem.mixed(-18)


def sting_won(random: Generator) -> F64:
    stem = Stem(random, YO, 100, 3)
    stem.beat(GREAT_DRUM, "x.x.X..........." + "X..............." + _BAR, -2, room=0.6)
    stem.play(koto, "-2:.25 0:.25 2:.25 3:.25 0+3+5:3 | 0+3+5+8+10:8", -2, pan=0.25, room=0.7)
    stem.blow("r:1 3:1 5:1 7:.5 6:.5 | 5:4 | r:4", 0)
    stem.play(drone, "0+3:7 r:5", -9, octave=-2)
    return _ended(stem.mixed(-17))


def sting_lost(random: Generator) -> F64:
    stem = Stem(random, MIYAKO_BUSHI, 100, 3)
    stem.beat(GREAT_DRUM, "X..............." + "x..............." + _BAR, -2, room=0.8)
    stem.play(biwa, "-5+-4+-2:4 | -10+-5:8", -3, pan=0.25, room=0.7)
    stem.blow("r:.5 4:1 3:.5 2:.5 1:1.5 | 0:3.5 r:4.5", -1)
    stem.play(drone, "1:4 0:3 r:5", -8, octave=-2)
    return _ended(stem.mixed(-19))


def _ended(music: F64) -> F64:
    """For what is played once: the echo that came round to its start is taken off."""
    return music * np.interp(np.linspace(0, 1, len(music)), (0, 0.006, 0.9, 1), (0, 1, 1, 0))[:, None]
