import pytest

from audio_capture import Listener
from scenes import box, write_level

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
