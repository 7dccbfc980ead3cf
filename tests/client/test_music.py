import json
from itertools import islice, pairwise

import numpy as np
import pytest
import soundfile

from audio_capture import Listener
from mozu.client.audio.performance import arrangement
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.scores import music_file, read_score
from scenes import ROOT, box, entity, write_level

SMALL = box((-12, -12, -1), (12, 12, 0))


@pytest.fixture
def player(tmp_path):
    return Listener(write_level(tmp_path, floor=SMALL, music="works"), tmp_path)


def test_the_stems_follow_a_fight_up_at_once_and_down_a_step_at_a_time(player):
    assert player.music("god; wait 80") == {"works": [1, 0, 0]}
    calm, _, combat = player.music("spawn npc_soldier 0 6 0 180 guard; wait 90")["works"]
    assert 0 < calm < 1 and combat > 0
    assert player.music("wait 240") == {"works": [0, 0.5, 1]}
    assert player.music("lua game.hurt('guard', 1000); wait 480") == {"works": [0.1, 1, 0]}
    assert player.music("wait 330") == {"works": [1, 0, 0]}


def test_a_script_cross_fades_to_other_music_and_stops_it(player):
    assert list(player.music("wait 80; lua game.music('menu'); wait 20")) == ["works", "menu"]
    assert player.music("wait 60") == {"menu": [1]}
    assert player.music("lua game.music(); wait 80") == {}


@pytest.mark.parametrize(
    ("ending", "sting"), [("win()", "won"), ("lose()", "lost"), ("hurt('player', 999)", "lost")]
)
def test_the_end_of_a_mission_has_its_sting(player, ending, sting):
    assert player.music(f"wait 5; lua game.{ending}; wait 20") == {f"sting_{sting}": [1]}


def test_the_menus_theme_plays_in_place_of_the_levels_and_their_clicks_while_time_stands_still(player):
    sound = player.listener.sound
    assert player.loops("wait 5")
    sound.theme = "menu"
    sound.update(2.0, is_paused=True)
    sound.click("accept")
    assert player.music() == {"menu": [1]} and not player.loops()
    assert [voice.file.stem for voice in sound.clicks.playing] == ["menu_accept"]


def test_an_hour_of_combat_has_no_eight_bars_twice_and_its_stems_keep_to_one_harmony():
    def hour(stem):
        sections = arrangement(read_score(File.on_disk(ROOT / f"sounds/works{stem}.score")), seed=5)
        return [[phrase for _, phrase in section] for section in islice(sections, 195)]

    def harmonies(sections):
        return [{phrase.section for phrase in section} - {None} for section in sections]

    combat = hour("_combat")
    assert len({tuple(map(id, section)) for section in combat}) == len(combat)
    assert all(a is not b for first, second in pairwise(combat) for a, b in zip(first, second, strict=True))
    assert harmonies(combat) == harmonies(hour("_tense")) == harmonies(hour(""))
    assert {frozenset(each) for each in harmonies(combat)} == {frozenset([n]) for n in range(3)}


def test_a_mods_recording_takes_the_place_of_one_stem_or_is_a_piece_of_its_own(tmp_path):
    (tmp_path / "mod/sounds").mkdir(parents=True)
    for name in ("works_combat", "mine", "mine_tense"):
        soundfile.write(tmp_path / f"mod/sounds/{name}.ogg", np.zeros((800, 2)), 8000)
    player = Listener(write_level(tmp_path, floor=SMALL, music="works"), tmp_path, mods=[tmp_path / "mod"])
    assert [music_file(name).suffix for name in ("works", "works_combat")] == [".score", ".ogg"]
    assert player.music("wait 80") == {"works": [1, 0, 0]}
    assert player.music("lua game.music('mine'); wait 80") == {"mine": [1, 0]}


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ({"notes": [[0, 1, 0, 0]]}, "sound 1, which the score does not list"),
        ({"notes": [[0, 0, 99, 0]]}, r"<= 24.0 - at `\$.parts\[0\].phrases"),
        ({"notes": [[4000, 0, 0, 0]]}, "after the 4 seconds"),
        ({"notes": [], "section": 1}, "no section 1"),
    ],
)
def test_a_faulty_score_says_what_is_wrong(tmp_path, phrase, cause):
    score = {"seconds": 4, "sections": 1, "sounds": ["toll"], "parts": [{"phrases": [phrase]}]}
    (tmp_path / "bad.score").write_text(json.dumps(score))
    with pytest.raises(ContentError, match=cause):
        read_score(File.on_disk(tmp_path / "bad.score"))


def test_a_score_can_be_a_sound_or_a_loop_and_a_sound_is_named_without_its_take(tmp_path, caplog):
    (tmp_path / "mod/sounds").mkdir(parents=True)
    score = {
        "seconds": 1,
        "sections": 1,
        "sounds": ["toll"],
        "parts": [{"phrases": [{"notes": [[0, 0, 0.5, -1.5]]}]}],
    }
    (tmp_path / "mod/sounds/tune.score").write_text(json.dumps(score))
    wireless = entity("env_sound", at=(0, 2, 1), sound="tune")
    player = Listener(
        write_level(tmp_path, floor=SMALL, entities=[wireless]), tmp_path, mods=[tmp_path / "mod"]
    )
    for name in ("tune", "room_echo", "pain"):
        assert player.hears(f"lua game.sound('{name}'); wait 2", name) == [name]
    (reel,) = (loop.reel for loop in player.listener.sound.loops.playing.values() if loop.cue.name == "tune")
    samples = reel.read(0, reel.frames)
    assert reel.seconds == 1 and samples.std() > 0.01 and samples[-1] == 0.0 and not caplog.text
