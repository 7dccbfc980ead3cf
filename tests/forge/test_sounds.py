from itertools import combinations

import numpy as np
import pytest
import soundfile

from audio_capture import decibels_at
from forge import music, sounds
from forge.music.pieces import COLOURS
from forge.sounds import cries
from forge.sounds.instruments import biwa, flute, koto
from forge.sounds.mastering import write_loop
from forge.sounds.synthesis import RATE
from mozu.client.audio.character_sounds import THROATS
from mozu.core.content.files import File
from mozu.formats.scores import read_score
from scenes import ROOT

LOOPS = [name for name, recipe in sounds.RECIPES.items() if recipe.func is write_loop]
GUNS = ("ak47", "pistol", "uzi", "m16a2", "g36c", "lmg", "sniper", "shotgun")


def read(name):
    return soundfile.read(ROOT / f"sounds/{name}.ogg", always_2d=True)


def score(name):
    return read_score(File.on_disk(ROOT / f"sounds/{name}.score"))


def test_every_file_has_a_recipe_at_the_full_rate_and_only_music_is_stereo():
    files = {path.stem: soundfile.info(path) for path in ROOT.glob("sounds/*.ogg")}
    channels = {name: info.channels for name, info in files.items()}
    assert channels == dict.fromkeys(sounds.RECIPES, 1) | dict.fromkeys(music.STINGS, 2)
    assert {info.samplerate for info in files.values()} == {44100}
    assert {path.stem for path in ROOT.glob("sounds/*.score")} == set(music.SCORES)


def test_the_band_has_the_samples_that_are_played_and_no_others():
    played = {sound for name in music.SCORES for sound in score(name).sounds}
    played |= {sound for sting in music.STINGS.values() for sound in sting().samples}
    assert played == {f"band/{path.stem}" for path in ROOT.glob("sounds/band/*.ogg")}


@pytest.mark.parametrize("name", ["forest", "wind", "night", "ak47_shot_1", "step_grass_1", "band/cymbals_1"])
def test_a_sound_has_treble_to_the_top(name):
    samples, _ = read(name)
    assert decibels_at(samples, 13000) > decibels_at(samples, 1000) - 25


def test_each_throat_that_the_game_asks_for_has_cries_of_its_own():
    assert set(THROATS) == set(cries.THROATS)
    assert all(f"{name}{throat}_4" in sounds.RECIPES for name in ("pain", "death") for throat in THROATS)


def test_no_loop_jumps_at_its_seam_by_more_than_it_does_elsewhere():
    for name in LOOPS:
        samples, _ = read(name)
        jump = np.abs(samples[0] - samples[-1]).max()
        assert jump <= max(np.percentile(np.abs(np.diff(samples, axis=0)), 99.9), 0.004), name
        assert np.abs(samples).max() < 1, name


@pytest.mark.parametrize("piece", COLOURS)
def test_stems_keep_in_step_for_ever(piece):
    stems = [score(piece + stem) for stem in ("", "_tense", "_combat")]
    assert len({(stem.seconds, stem.sections) for stem in stems}) == 1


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
    for note in (koto(random, hertz, 1.0), biwa(random, hertz, 1.0), flute(random, hertz, 1.2)):
        spectrum, low = np.abs(np.fft.rfft(note, 8 * RATE)), round(8 * 0.8 * hertz)
        assert (low + spectrum[low : round(8 * 1.3 * hertz)].argmax()) / 8 == pytest.approx(hertz, rel=0.005)
