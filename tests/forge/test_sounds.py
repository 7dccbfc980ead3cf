from itertools import combinations

import numpy as np
import pytest
import soundfile

from forge import music, sounds
from forge.music.pieces import COLOURS
from forge.sounds.instruments import biwa, flute, koto
from forge.sounds.mastering import write_loop
from forge.sounds.synthesis import RATE
from scenes import ROOT

PIECES = [name.removeprefix("music_") for name in music.RECIPES]
LOOPS = [name for name, recipe in sounds.RECIPES.items() if recipe.func is write_loop]
GUNS = ("ak47", "pistol", "uzi", "m16a2", "g36c", "lmg", "sniper", "shotgun")


def read(name):
    return soundfile.read(ROOT / f"sounds/{name}.ogg", always_2d=True)


def test_every_file_has_a_recipe_and_only_music_is_stereo():
    files = {path.stem: soundfile.info(path).channels for path in ROOT.glob("sounds/*.ogg")}
    assert files == dict.fromkeys(sounds.RECIPES, 1) | dict.fromkeys(PIECES, 2)


def test_no_loop_jumps_at_its_seam_by_more_than_it_does_elsewhere():
    for name in LOOPS + [piece for piece in PIECES if not piece.startswith("sting")]:
        samples, _ = read(name)
        jump = np.abs(samples[0] - samples[-1]).max()
        assert jump <= max(np.percentile(np.abs(np.diff(samples, axis=0)), 99.9), 0.004), name
        assert np.abs(samples).max() < 1, name


@pytest.mark.parametrize("piece", COLOURS)
def test_stems_keep_in_step_for_ever(piece):
    calm, tense, combat = (
        soundfile.info(ROOT / f"sounds/{piece}{stem}.ogg").frames for stem in ("", "_tense", "_combat")
    )
    assert calm == 2 * tense == 2 * combat


@pytest.mark.parametrize("kind", ["shot_1", "shot_far"])
def test_no_two_guns_have_the_same_spectrum(kind):
    def decibels(gun):
        samples, rate = read(f"{gun}_{kind}")
        power = np.abs(np.fft.rfft(samples[: rate // 2, 0], rate)) ** 2
        bands = np.add.reduceat(power, np.geomspace(60, 4000, 13).astype(int))[:-1]
        return 10 * np.log10(bands / bands.sum())

    spectra = {gun: decibels(gun) for gun in GUNS}
    for one, other in combinations(GUNS, 2):
        assert np.abs(spectra[one] - spectra[other]).max() > 5, (one, other)


@pytest.mark.parametrize("hertz", [146.8, 587.3])
def test_the_band_is_in_tune(hertz):
    random = np.random.default_rng(1)
    for note in (koto(random, hertz, 1.0), biwa(random, hertz, 1.0), flute(random, [(hertz, 1.2)])):
        spectrum, low = np.abs(np.fft.rfft(note, 8 * RATE)), round(8 * 0.8 * hertz)
        assert (low + spectrum[low : round(8 * 1.3 * hertz)].argmax()) / 8 == pytest.approx(hertz, rel=0.005)
