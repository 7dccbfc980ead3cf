import wave

import numpy as np
import pytest
import soundfile

from audio_capture import Listener
from mozu.client.audio.treatments import Treatment, Treatments
from mozu.client.takes import recording_of
from mozu.sim.events import Callout, Radio
from scenes import Player, box, write_level

SMALL = box((-14, -14, -1), (14, 14, 0))
FIGHT = "god; spawn npc_soldier 0 9 0 180 foe; lua game.alert('foe'); wait 40"


def listener(folder, recordings=(), texts=None):
    """With a mod whose recordings are given as `LANGUAGE/NAME` and their seconds."""
    mod = folder / "mod"
    (mod / "languages").mkdir(parents=True)
    (mod / "languages/en-US.toml").write_text(texts or '"mod.title" = "Mod"')
    for name, seconds in dict(recordings).items():
        (path := mod / f"sounds/voice/{name}.wav").parent.mkdir(parents=True, exist_ok=True)
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes((8000 * np.sin(np.arange(int(8000 * seconds)) / 3)).astype("<i2").tobytes())
    return Listener(write_level(folder, floor=SMALL), folder, mods=[mod])


def with_men(player):
    player.run("ignoreall; " + "".join(f"spawn npc_soldier {x} 5 0 0 man{x};" for x in (1, 2, 3)) + "wait 2")
    return player


def call(player, number, text):
    man = player.sim.state.creatures[number]
    player.sim.emit(Callout(man.name, number, text, player.sim.eye(man), man.team, man.id))


def lines(player, ticks):
    """Each line as it begins, with the file that is played."""
    begun, channel = [], player.listener.sound.speech.channel
    for _ in range(ticks):
        before = channel.line
        player.run("wait 1")
        if channel.line and channel.line is not before:
            begun.append(channel.line)
    return begun


def topics(player, ticks):
    return [line.topic or line.kind for line in lines(player, ticks)]


def radio_ticks(player, ticks):
    return [
        player.sim.state.tick for _ in range(ticks) for each in player.game.tick() if isinstance(each, Radio)
    ]


def test_calls_made_at_once_are_heard_in_turn_by_importance_and_the_late_are_dropped(tmp_path):
    takes = {f"en-US/callout.{name}.1": 1.3 for name in ("cover", "flank", "suppress")}
    player = with_men(listener(tmp_path, takes))
    for number, name in enumerate(("cover", "flank", "suppress"), 1):
        call(player, number, f"callout.{name}.1")
    first, second = lines(player, 240)
    assert (first.topic, second.topic) == ("suppress", "flank") and second.since >= first.until
    heard = [name for _, name in player.listener.heard if name.startswith("callout")]
    assert heard == ["callout.suppress.1", "callout.flank.1"]


def test_a_far_shout_behind_a_wall_keeps_its_strength_and_the_fight_makes_way_for_it(tmp_path):
    floor, wall = box((-9, -9, -1), (9, 50, 0)), box((-9, 20, 0), (9, 21, 9))
    player = Listener(write_level(tmp_path, wall, floor=floor), tmp_path)
    player.run("ignoreall; spawn npc_soldier 0 45 0 0 man; wait 2")
    voices = player.listener.sound.voices
    player.run("lua for y = 1, 3 do game.effect('explosion', { 2, y, 0 }) end")
    call(player, 1, "callout.bound.1")
    player.run("wait 6")
    (shout,) = (each for each in voices.playing if each.cue.is_shout)
    assert shout.strength > 0.6 and shout.cue.dullness == 1
    blast = max(voices.playing, key=lambda each: each.end)
    assert not blast.cue.is_shout and blast.fader.floor**voices.ducking == pytest.approx(0.25)
    player.run("lua game.hurt('man', 999); wait 30")
    assert voices.ducking == 0


def test_a_man_who_dies_stops_in_mid_word_and_one_who_waited_says_nothing(tmp_path):
    player = with_men(listener(tmp_path, {"en-US/callout.suppress.1": 3.0}))
    call(player, 1, "callout.suppress.1")
    call(player, 2, "callout.flank.1")
    assert topics(player, 10) == ["suppress"]
    player.run("lua game.hurt('man2', 999) game.hurt('man1', 999)")
    assert topics(player, 10) == []
    assert not any("callout" in voice.file.stem for voice in player.listener.sound.voices.playing)


def test_only_a_grenade_is_called_over_the_radio_which_then_goes_on(tmp_path):
    player = with_men(listener(tmp_path, {"en-US/hello": 4.0, "en-US/callout.grenade.1": 0.5}))
    player.run("lua game.radio('Sato', 'hello'); wait 30")
    call(player, 1, "callout.flank.1")
    assert topics(player, 20) == []
    call(player, 2, "callout.grenade.1")
    assert topics(player, 240) == ["grenade", "radio"]
    heard = [name for _, name in player.listener.heard if not name.startswith("step")]
    assert heard == ["radio_open", "hello", "callout.grenade.1", "hello", "radio_close"]


def test_a_man_keeps_his_voice_and_one_with_a_take_of_his_own_uses_it(tmp_path):
    speakers = ("soldier1", "soldier2", "civilian1", "MAN3")
    takes = {f"en-US/callout.{name}.1@{who}": 0.1 for name in ("flank", "bound") for who in speakers}
    player, voices = with_men(listener(tmp_path, takes)), []
    for name in ("flank", "bound"):
        for number in (1, 2, 3):
            call(player, number, f"callout.{name}.1")
            voices += [line.file.stem.partition("@")[2] for line in lines(player, 15)]
    assert voices[:3] == voices[3:] and sorted(voices[:3]) == ["MAN3", "soldier1", "soldier2"]


def test_a_line_with_no_recording_is_wordless_talk(tmp_path):
    player = with_men(listener(tmp_path, texts='"callout.contact.1" = "Avast!"'))
    heard = player.hears(
        "lua game.radio('Sato', 'Somebody has to mind the truck, you know.'); wait 240", "radio"
    )
    assert heard == ["radio_open", "radio_chatter", "radio_chatter", "radio_close"]
    call(player, 1, "callout.contact.1")  # the game's recording is of other words
    assert player.hears("wait 1", ("radio", "callout")) == ["radio_shout"]


def test_a_scene_lasts_for_its_longest_recording_in_every_language_and_english_stands_in(tmp_path):
    player = with_men(listener(tmp_path, {"en-US/hi": 0.5, "ja-JP/hi": 2.5, "en-US/bye": 0.5}))
    said = {}
    for language in ("en-US", "ja-JP"):
        player.run(f"language {language}; lua game.dialogue{{ {{'man1', 'hi'}}, {{'man1', 'bye'}} }}")
        said[language] = [(line.until - line.since, line.file.folder.name) for line in lines(player, 280)]
    (long, _), (short, _) = said["en-US"]
    assert long > 150 > short and said["ja-JP"] == [(long, "ja-JP"), (short, "en-US")]


def test_the_story_waits_for_a_lull_but_not_for_ever(play):
    player = play(floor=SMALL)
    player.run(f"{FIGHT}; lua game.radio('Sato', 'One.', {{ patience = 3 }})")
    asked = player.sim.state.tick
    assert [tick - asked for tick in radio_ticks(player, 300)] == [pytest.approx(180, abs=7)]
    player.run("lua game.radio('Sato', 'Two.'); wait 30; lua game.hurt('foe', 999)")
    died = player.sim.state.tick
    assert [tick - died for tick in radio_ticks(player, 170)] == [pytest.approx(150, abs=7)]


def test_a_line_that_has_become_false_is_dropped_or_cut_short(play):
    player = play(floor=SMALL)
    speak = (
        "lua said = game.radio('Sato', 'He is fast asleep, that one.', { unless = function() return %s end })"
    )
    player.run(f"{FIGHT}; {speak % 'not game.find(`foe`).alive'}; wait 20".replace("`", "'"))
    player.run("lua game.hurt('foe', 999)")
    assert radio_ticks(player, 200) == []
    player.run(f"{speak % 'is_up'}; wait 30; lua is_up = true; wait 8")
    radio = player.sim.state.story.radio
    assert 30 <= radio.until - radio.since <= 38
    player.run("lua assert(said == false)")


def test_a_misspelt_key_of_a_manner_is_told_with_the_right_one(play, caplog):
    play(floor=SMALL).run("lua game.radio('Sato', 'Hm.', { unles = print })")
    assert "no key 'unles'; did you mean 'unless'?" in caplog.text


@pytest.mark.parametrize("manner", ["{ patience = 'long' }", "{ unless = true }", "5"])
def test_a_wrong_manner_is_refused_with_the_right_form(play, caplog, manner):
    play(floor=SMALL).run(f"lua game.radio('Sato', 'Hm.', {manner})", may_fail=True)
    assert "patience = seconds" in caplog.text


def test_a_voice_goes_with_the_model_and_the_doctor_borrows_no_soldiers(tmp_path):
    player = listener(tmp_path, {f"en-US/callout.plead.1@civilian{number}": 0.1 for number in (1, 2)})
    player.run(
        "ignoreall;" + "".join(f"spawn npc_civilian {x} 5 0;" for x in range(4)) + "spawn npc_doctor 0 8 0"
    )
    voices = set()
    for each in player.sim.state.creatures[1:]:
        file = recording_of(player.sim, "callout.plead.1", each, "en-US")
        voices.add((each.model.split("/")[-1], file and file.stem[-1]))
    assert voices == {("civilian.bam", "1"), ("civilian_b.bam", "2"), ("doctor.bam", None)}


def test_a_later_mods_take_replaces_all_of_an_earlier_ones(tmp_path):
    for name in ("first/sounds/voice/en-US/hi@sato.wav", "second/sounds/voice/en-US/hi.ogg"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    player = Player(
        write_level(tmp_path, floor=SMALL), tmp_path, mods=[tmp_path / "first", tmp_path / "second"]
    )
    assert player.sim.recordings.find("hi", "en-US", ["sato"]).name == "hi.ogg"


def test_a_stereo_recording_is_played_in_mono_so_that_it_comes_from_the_man(tmp_path, monkeypatch):
    (folder := tmp_path / "mod/sounds/voice/en-US").mkdir(parents=True)
    soundfile.write(folder / "callout.flank.1.wav", np.zeros((800, 2)), 8000)
    player, asked = with_men(listener(tmp_path)), []
    monkeypatch.setattr(Treatments, "can_treat", lambda *_: True)
    monkeypatch.setattr(Treatments, "sound", lambda _, reel, how, *rest: asked.append((reel.channels, how)))
    call(player, 1, "callout.flank.1")
    player.run("wait 1")
    assert (2, Treatment(channels=1)) in asked
