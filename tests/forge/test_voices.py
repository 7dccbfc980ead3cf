"""The recordings of speech, against the lines that the game can say. No model is needed."""

import shutil

import numpy as np
import pytest
import soundfile

from forge import speech
from forge.speech import acoustics, manifest
from forge.speech.lines import ENGLISH, LANGUAGES, SQUAD, lines_of, time_limits
from mozu.sim.ai.callouts import CALLOUTS, PLANS, WORDINGS
from scenes import ROOT

in_each_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture
def checkout(tmp_path):
    """The texts and scripts, to be changed."""
    shutil.copytree(ROOT / "languages", tmp_path / "languages")
    (tmp_path / "maps").mkdir()
    for script in ROOT.glob("maps/*.lua"):
        shutil.copy(script, tmp_path / "maps")
    return tmp_path


def append(path, line):
    path.write_text(f"{path.read_text('utf-8')}\n{line}\n", "utf-8")


def unrecorded(language, checkout=ROOT):
    lines = lines_of(language, checkout)
    return [each.name for each in manifest.unrecorded(ROOT, lines, manifest.read(ROOT, language))]


def samples(language, name):
    return soundfile.read(ROOT / f"sounds/voice/{language}/{name}.ogg")[0]


@in_each_language
def test_every_spoken_line_is_recorded_as_it_now_reads_and_nothing_else_is(language):
    lines = lines_of(language)
    assert unrecorded(language) == [], "run `python -m forge speech`; see docs/assets.md"
    assert manifest.orphans(ROOT, language, lines) == []
    assert set(manifest.read(ROOT, language)) == {each.name for each in lines}


def test_a_new_line_and_a_reworded_one_are_both_missed(checkout):
    texts = checkout / "languages/en-US.toml"
    texts.write_text(texts.read_text("utf-8").replace("Looters ahead.", "Thieves ahead."), "utf-8")
    append(texts, '"town.afterthought" = "And no full stop"')
    append(checkout / "maps/town.lua", 'game.radio("cast.aoki", "town.afterthought")')
    assert unrecorded(ENGLISH, checkout) == ["town.looters", "town.afterthought"]


def test_a_sentence_that_nobody_is_given_is_refused(checkout):
    append(checkout / "languages/en-US.toml", '"town.afterthought" = "Who says this?"')
    with pytest.raises(ValueError, match=r"Who says town\.afterthought"):
        lines_of(ENGLISH, checkout)


def test_a_line_that_names_a_key_needs_a_spoken_wording(checkout):
    append(checkout / "languages/en-US.toml", '"range.duck.sato" = "Duck with {key:+crouch}."')
    with pytest.raises(ValueError, match=r"range\.duck\.sato has a blank"):
        lines_of(ENGLISH, checkout)


def test_lines_go_to_those_whom_the_scripts_name():
    voices = {each.name: each.speaker for each in lines_of(ENGLISH)}
    parts = [
        ("works.loot", "valley.smoke", "town.call.3", "town.ending.6", "range.farewell.4"),
        ("works.wall", "works.closing.6", "works.intercom.1"),
        ("town.call.2", "town.ending.5", "town.lull.2"),
        ("town.too_late", "town.fuel_gone.1", "callout.contact.1@kessler"),
        ("works.closing.2", "town.ending.2", "range.farewell.3"),
    ]
    assert all(voices[name] == voices[part[0]] for part in parts for name in part)
    assert len({str(voices[part[0]].voices) for part in parts}) == len(parts)


def test_every_call_out_has_several_takes_and_the_whole_squad_has_every_answer():
    names = {each.name for each in lines_of(ENGLISH)}
    for text in (f"callout.{each}.{number + 1}" for each in CALLOUTS for number in range(WORDINGS)):
        assert sum(name.startswith(f"{text}@") for name in names) >= 2, text
    assert {f"squad.say.flash.2@{each}" for each in SQUAD} <= names


@in_each_language
def test_no_scene_cuts_its_line_off(language):
    limits = time_limits()
    lengths = {name: soundfile.info(ROOT / f"sounds/voice/{language}/{name}.ogg").duration for name in limits}
    assert limits
    assert {name: each for name, each in lengths.items() if each > limits[name]} == {}


@in_each_language
def test_recordings_are_mono_level_trimmed_and_unclipped(language):
    for line in lines_of(language)[::20]:
        sound, rate = soundfile.read(line.path(ROOT))
        heard = np.flatnonzero(np.abs(sound) > 0.002)
        assert (sound.ndim, rate) == (1, acoustics.RATE)
        assert acoustics.loudness(sound) == pytest.approx(line.manner.loudness, abs=1), line.name
        assert max(heard[0], len(sound) - heard[-1]) < 0.1 * rate, line.name
        assert np.abs(sound).max() < 1


@in_each_language
def test_a_soldier_shouts_his_plans_higher_and_harder_than_he_talks_and_unlike_his_comrades(language):
    shouting = []
    for man in ("soldier3", "soldier1", "soldier2"):
        loud, soft = (
            np.concatenate([samples(language, f"callout.{each}.1@{man}") for each in calls])
            for calls in (PLANS[:5], ("door", "lamp", "all_well", "roll_call"))
        )
        assert acoustics.pitch(loud) > 1.25 * acoustics.pitch(soft)
        assert acoustics.tilt(loud) > acoustics.tilt(soft) + 3
        shouting.append(acoustics.pitch(loud))
    assert min(np.diff(np.log2(shouting))) > 1 / 12


def test_a_build_with_nothing_to_record_loads_no_model_and_clears_away_what_has_no_line(
    tmp_path, monkeypatch
):
    line, entries = lines_of(ENGLISH)[0], manifest.read(ROOT, ENGLISH)
    monkeypatch.setattr(speech, "lines_of", lambda _: [line])
    monkeypatch.setattr(speech, "with_models", pytest.fail)
    line.path(tmp_path).parent.mkdir(parents=True)
    for path in (line.path(tmp_path), line.path(tmp_path).with_stem("forgotten")):
        shutil.copy(line.path(ROOT), path)
    manifest.write(tmp_path, ENGLISH, entries)
    speech.build(ENGLISH, tmp_path)
    assert list(line.path(tmp_path).parent.iterdir()) == [line.path(tmp_path)]
    assert manifest.read(tmp_path, ENGLISH) == {line.name: entries[line.name]}
