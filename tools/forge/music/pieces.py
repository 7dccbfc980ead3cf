"""The arrangements. Every level's has the one theme, in a mode, a tempo and a band of its own."""

from typing import NamedTuple

from numpy.random import Generator

from forge.music import theme
from forge.music.band import (
    BIWA,
    CYMBALS,
    DRONE,
    GREAT_DRUM,
    IRON,
    KOTO,
    LONG_DRUM,
    RIM,
    RIN,
    SHO,
    TIGHT_DRUM,
    Drum,
    Instrument,
)
from forge.music.score import HIRAJOSHI, MINYO, MIYAKO_BUSHI, YO, Melodies, Mode, Stem, varied
from forge.music.theme import BASS, DOUBT, MUSING, REPLIES, TACET, THEME, either

_SECTIONS = len(theme.HARMONIES)
_BAR = "." * 16
_FILLS = ("X.x.X.xxX.xxXxXx", "X..xX..xX.XxX.XX", "xxxxX...xxxxX.X.", "X...X...oooxxxXX")


class Colour(NamedTuple):
    mode: Mode
    tempo: float
    lute: Instrument  # which plays the figures
    stealth: Melodies  # its figures when tense
    charge: Melodies  # and in combat
    drums: tuple[str, ...]  # bars of the long drum
    metal: Drum  # what cuts through the drums
    metal_bars: tuple[str, ...]


COLOURS = {
    "works": Colour(
        MIYAKO_BUSHI, 104, BIWA, theme.PROWL, theme.PISTONS,
        ("X.x.X..xX.x.X.xx", "X.xxX.x.X..xX.x.", "X...X.xxX...X.xo"),
        IRON, ("....X.......X..o", "....X..o..x.X...", "............X..."),
    ),
    "valley": Colour(
        YO, 92, KOTO, theme.PROWL, theme.GALLOP,
        ("X.xxX.xxX.x.X.xx", "X.xxX..xX.xxX.x.", "X..xX.xx..x.X.xx"),
        RIM, ("..x...x...x..xox", "..x..ox...x...x.", "x..x..x.....x.o."),
    ),
    "town": Colour(
        HIRAJOSHI, 112, BIWA, theme.TIPTOE, theme.LUNGE,
        ("X..x..X.x..X..xx", "X..x..X...x.X.x.", "X.xx..X.X..x..X."),
        RIM, ("....X..o....X.o.", "..o.X.....o.X..x", "....X...x..x..x."),
    ),
    "patrol": Colour(
        MINYO, 108, KOTO, theme.TIPTOE, theme.PISTONS,
        ("X..xX.x.X..xX.x.", "X.x..xX.X.x..xX.", "X..xX...X.xxX.xx"),
        RIM, ("..x..o.x..x...x.", "..x...x..ox..x..", "....x..o....x.xo"),
    ),
}  # fmt: skip


def calm(name: str, _random: Generator) -> Stem:
    colour = COLOURS[name]
    stem = Stem(colour.mode, colour.tempo, -22, _SECTIONS)
    stem.play(DRONE, BASS, -11, octave=-2, room=0.3)
    if name == "works":  # low and bare, with a hammer somewhere in the plant
        stem.blow(either(TACET, THEME, DOUBT), -2)
        stem.play(BIWA, either(MUSING, REPLIES), -3, octave=-1, pan=0.3)
        hammer = (_BAR + "........x.....o." + 2 * _BAR, 5 * _BAR + "....x..o..o....." + 2 * _BAR, _BAR)
        stem.beat(IRON, hammer, -17, pan=-0.6, room=2.0)
    elif name == "valley":  # running water under the flute
        stem.blow(either(THEME, TACET, DOUBT), 0)
        stem.play(KOTO, either(theme.RIPPLE, MUSING, REPLIES), -4, pan=0.3)
    elif name == "town":  # a lullaby behind shutters
        stem.play(KOTO, either(THEME, REPLIES, MUSING), -1, pan=0.25, room=0.8)
        stem.blow(either(TACET, DOUBT), -4)
        stem.play(RIN, theme.BOWL, -13, octave=1, pan=-0.5, room=1.0)
    else:
        stem.play(KOTO, either(MUSING, REPLIES), -2, pan=0.3)
        stem.blow(either(TACET, THEME, DOUBT), -2)
    return stem


def tense(name: str, random: Generator) -> Stem:
    """It goes on under the combat stem, so it has the bass for both."""
    colour = COLOURS[name]
    stem = Stem(colour.mode, colour.tempo, -21, _SECTIONS)
    stem.play(DRONE, BASS, -4, octave=-2, room=0.3)
    stem.play(colour.lute, colour.stealth, -3, octave=-1, pan=-0.3, room=0.35)
    stem.play(SHO, either(theme.CLUSTERS, TACET), -10, pan=0.35, room=1.0)
    pulses, stumbles = ("X..o............", "X..............."), ("X..o......o.x...", "X.....o.X..o....")
    stem.beat(GREAT_DRUM, varied(random, pulses, stumbles, 5), -3)
    ticks = ("........o..o..x.", "....o.o.....x...", "..........o.o.ox")
    stem.beat(colour.metal, varied(random, (_BAR, _BAR, ticks[0]), ticks, 5), -13, pan=0.5, room=0.9)
    return stem


def combat(name: str, random: Generator) -> Stem:
    colour = COLOURS[name]
    stem = Stem(colour.mode, colour.tempo, -16.5, _SECTIONS)
    great = ("X.....x.X.......", "X.......X..x....", "X..x....X.....x.")
    stem.beat(GREAT_DRUM, varied(random, great, ("X.....x.X...X.X.", "X...X...X..X..X."), 5), -1)
    stem.beat(LONG_DRUM, varied(random, colour.drums, _FILLS, 7), -1, pan=-0.25)
    tight = ("xoooxoooxoooxoxo", "x.oox.oox.oox.xo", "xooxooxoxooxooxo")
    stem.beat(
        TIGHT_DRUM, [*varied(random, tight, ("xoooxoooxxxxXXXX", "x.x.x.x.xoxoXxXx"), 4), _BAR], -9, pan=0.4
    )
    stem.beat(colour.metal, [*varied(random, colour.metal_bars, colour.metal_bars, 5), _BAR], -10, pan=-0.5)
    clashes = ("..x...x...x...x.", "x.o.x.oox.o.x.oo", "X..............."), ("x.o.x.o.x.xxX.X.",)
    stem.beat(CYMBALS, [*varied(random, *clashes, 3), "X" + 63 * "."], -17, pan=0.6)
    stem.play(colour.lute, colour.charge, -2, pan=0.3, room=0.25)
    stem.blow(either(theme.DEFIANCE, TACET, DOUBT), -2)
    return stem


def menu(_random: Generator) -> Stem:
    """The flute gives the theme out, and the koto answers it, over the drum."""
    stem = Stem(MIYAKO_BUSHI, 76, -19, _SECTIONS)
    stem.play(DRONE, BASS, -9, octave=-2, room=0.3)
    stem.blow(either(THEME, DOUBT), 0)
    stem.play(KOTO, either(REPLIES, MUSING), -2, pan=0.3, room=0.6)
    stem.play(BIWA, either(TACET, theme.PROWL), -10, octave=-1, pan=-0.4)
    marches = ("X" + 63 * ".", "X...............x.........o.o.x.", "X" + 25 * "." + "o...x.")
    stem.beat(GREAT_DRUM, marches, -5, room=0.6)
    return stem


def ending(_random: Generator) -> Stem:
    """The theme at last in the bright mode, with everyone playing."""
    stem = Stem(YO, 84, -18, _SECTIONS)
    stem.play(DRONE, BASS, -8, octave=-2, room=0.3)
    stem.play(KOTO, either(theme.RIPPLE, MUSING), -3, pan=0.3, room=0.6)
    stem.play(KOTO, REPLIES, -8, octave=-1, pan=-0.45)
    stem.blow(either(THEME, TACET), 0)
    stem.play(SHO, either(TACET, theme.CLUSTERS), -14, room=1.0)
    stem.play(RIN, theme.BOWL, -12, octave=1, pan=-0.3, room=1.0)
    stem.beat(GREAT_DRUM, (7 * _BAR + "........o.o.x.x.", "X.........o.x...", "X" + 31 * "."), -7, room=0.6)
    return stem


def sting_won() -> Stem:
    stem = Stem(YO, 100, -17, sections=1, bars=3)
    stem.beat(GREAT_DRUM, ["x.x.X..........." + "X..............." + _BAR], -2, room=0.6)
    stem.beat(CYMBALS, ["....x..........." + "X..............." + _BAR], -16, pan=0.5, room=1.0)
    stem.play(KOTO, [["-2:.25 0:.25 2:.25 3:.25 0+3+5:3 | 0+3+5+8+10:8"]], -2, pan=0.25, room=0.7)
    stem.blow([["r:1 3:1 5:1 7:.5 6:.5 | 5:4 | r:4"]], 0)
    stem.play(DRONE, [["0+3:7 r:5"]], -9, octave=-2)
    return stem


def sting_lost() -> Stem:
    stem = Stem(MIYAKO_BUSHI, 100, -19, sections=1, bars=3)
    stem.beat(GREAT_DRUM, ["X..............." + "x..............." + _BAR], -2, room=0.8)
    stem.play(BIWA, [["-5+-4+-2:4 | -10+-5:8"]], -3, pan=0.25, room=0.7)
    stem.blow([["r:.5 4:1 3:.5 2:.5 1:1.5 | 0:3.5 r:4.5"]], -1)
    stem.play(DRONE, [["1:4 0:3 r:5"]], -8, octave=-2)
    return stem
