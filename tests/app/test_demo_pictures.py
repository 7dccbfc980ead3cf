"""A demo as it is seen and heard: on screen, by its keys and menus, and turned into a picture or a video."""

import shutil

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from mozu.app.cli import main
from mozu.core.settings import options
from mozu.formats import movies
from mozu.sim.attendance import join
from offscreen import PLAIN, screen, watching
from pads import Hands
from scenes import box

WALL = box((-3, 6, 0), (3, 7, 3), "brick")


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """A user's folder with a demo of 8 s, in which a shot is fired at 1 s; and two of the game's pictures."""
    (folder := tmp_path_factory.mktemp("pictures") / "a").mkdir()
    with watching(folder, WALL, floor=box((-9, -9, -1), (9, 9, 0)), loadout="pistol") as watcher:
        join(watcher.sim, "kei", None)
        watcher.run("possess kei; setpos 5 -5 0; possess player; wait 30; record walk")
        start = watcher.picture("+right; wait 30")
        end = watcher.picture("-right; wait 30; +attack; wait 2; -attack; wait 28")
        watcher.run("wait 390; stop")
    return folder / "user", start, end


@pytest.fixture
def hands(watch, recording, tmp_path):
    shutil.copytree(recording[0] / "demos", tmp_path / "user/demos")
    return Hands(watch(WALL, floor=box((-9, -9, -1), (9, 9, 0))))


def test_a_demo_looks_as_the_game_did_and_is_worked_by_its_menus_keys_mouse_and_pad(hands, recording):
    watcher, (_, start, end), demos = hands.watcher, recording, hands.picture.ui.demos
    hands.run("menu demos")
    hands.tap("enter")
    assert np.abs(watcher.picture("wait 30") - start).mean() < 0.2
    assert np.abs(watcher.picture("wait 60") - end).mean() < 0.2 < 2 < np.abs(start - end).mean()
    scene = watcher.scene
    assert np.abs(watcher.picture("demo_seek 0.5") - start).mean() < 0.2 and watcher.scene is scene

    def after(*keys, pointer=(0, 0)):
        demos.steer(hands.router, pointer, (0.0, 0.0), 0.1)
        assert all(demos.press(key, hands.router.keys.command_of(key)) for key in keys)
        return hands.run("dump demo")[0]

    wanted = {"tick": 329, "paused": True, "speed": 2, "player": "kei", "view": "chase"}
    assert after("arrow_right", ",", "wheel_up", "pad_rb", "v").items() >= wanted.items()
    (bar,) = hands.run("dump hud")[0]["items"]
    left, top, right, _ = bar["rect"]
    assert "0:05 / 0:08" in bar["text"] and after("mouse1", pointer=((left + right) / 2, top))["tick"] == 240
    assert not demos.press("escape", "pause") and after("pad_y")["view"] == "free"
    before = watcher.game.frontend.spectator.free_camera.position
    hands.router.down |= {"w", "r"}
    after("w", "r")
    assert np.subtract(watcher.game.frontend.spectator.free_camera.position, before) == pytest.approx(
        (0, 0.5, 0.5), abs=0.01
    )
    hands.router.down.clear()

    hands.run("pause")
    hands.choose("Demos")
    hands.tap("delete")
    hands.choose("Delete")
    assert hands.page.rows == [] and not list((watcher.game.user_folder / "demos").iterdir())


def test_the_pause_menu_records_with_a_sign_until_the_game_is_left(hands):
    hands.run("r_hud on; pause")
    hands.choose("Record a demo")
    assert "REC 0:01" in [each["text"] for each in hands.run("wait 61; dump hud")[0]["items"]]
    hands.run("menu main; wait 2")
    assert not hands.game.recorder and len(hands.run("demos")[0]["items"]) == 2


@pytest.fixture
def convert(recording, tmp_path, monkeypatch):
    """On the tests' one screen."""

    def lent(settings, is_offscreen):
        screen().win.set_size(*settings[options.RESOLUTION])
        return screen()

    monkeypatch.setattr("mozu.app.tools.film.Screen", lent)
    monkeypatch.setattr(screen(), "close", lambda: None)
    usual = ["--config-dir", str(recording[0]), "--size", "320x180", *(f"--set={each}" for each in PLAIN)]
    return lambda name, *more: main(
        ["convert", str(recording[0] / "demos/walk.demo"), str(tmp_path / name), *usual, *more]
    )


def test_a_stretch_becomes_an_animated_picture(convert, recording, tmp_path):
    assert convert("a.png", "--from", "0.5", "--to", "0:00.9", "--fps", "5") == 0
    with Image.open(tmp_path / "a.png") as picture:
        frames = [
            (np.array(each.convert("RGB")), each.info["duration"]) for each in ImageSequence.Iterator(picture)
        ]
    assert [duration for _, duration in frames] == [200, 200]
    assert np.abs(frames[0][0] - recording[1]).mean() < 0.2 < np.abs(frames[1][0] - recording[1]).mean()


def test_a_video_has_the_shot_in_its_sound_on_the_side_of_the_camera_where_he_stands(convert, tmp_path):
    assert (
        convert("a.mp4", "--from", "0.5", "--to", "1.5", "--fps", "3", "--camera", "-3", "0", "1.6", "0", "0")
        == 0
    )
    with av.open(tmp_path / "a.mp4") as video:
        assert [(each.width, each.height) for each in video.decode(video=0)] == [(320, 180)] * 3
        video.seek(0)
        left, right = np.abs(np.concatenate([each.to_ndarray() for each in video.decode(audio=0)], axis=1))
    assert len(right) / movies.SOUND_RATE == pytest.approx(1.0, abs=0.05)
    assert np.argmax(right > right.max() / 2) / movies.SOUND_RATE == pytest.approx(0.53, abs=0.04)
    assert right.max() > 1.5 * left.max() > 0.03


def test_what_cannot_be_made_is_refused_at_once_and_nothing_is_overwritten(
    convert, tmp_path, monkeypatch, capsys
):
    (tmp_path / "a.mp4").write_text("precious")
    for words, cause in (
        (["a.glb"], "it can become .gif"),
        (["a.mp4", "--from", "9"], "lasts 0:08"),
        (["a.mp4", "--size", "321x180"], "must be even"),
        (["a.webp", "--size", "3840x2160"], "at most 2 seconds"),
    ):
        assert convert(*words) == 2 and cause in capsys.readouterr().err
    monkeypatch.setattr(movies, "find_spec", lambda _: None)
    assert convert("a.mp4") == 2 and "pip install av" in capsys.readouterr().err
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("a.mp4", "precious")]
