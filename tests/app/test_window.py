"""The real window under Xvfb, worked with real key and mouse events on a French keyboard."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from PIL import Image

from desktop import Desktop
from mozu.app.first_start import UNFINISHED
from scenes import ROOT, box, write_level

PLACE_OF_W, PLACE_OF_A, BELOW_ESCAPE = "z", "q", "twosuperior"
CONFIG = "r_pipeline fixed\nr_compression off\nbind f2 dump resources\n"
HAS_X = all(map(shutil.which, ("Xvfb", "openbox", "xdotool", "setxkbmap")))
pytestmark = [pytest.mark.drawn, pytest.mark.skipif(not HAS_X, reason="needs an X server")]


def environment():
    return os.environ | {
        "PYTHONPATH": str(ROOT / "src"),
        "ALSOFT_DRIVERS": "null",
        "LC_ALL": "C.UTF-8",
        "PYTHONFAULTHANDLER": "1",
    }


def start_game(desktop, *arguments):
    return desktop.start([sys.executable, "-m", "mozu", *map(str, arguments)], environment())


@pytest.fixture(scope="module")
def desktop():
    yield (desktop := Desktop("fr"))
    desktop.close()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("window")


@pytest.fixture(scope="module")
def running(desktop, folder):
    level = write_level(folder, box((-9, 30, 0), (9, 31, 5), "brick"), floor=box((-9, -9, -1), (9, 31, 0)))
    (folder / "config.prc").write_text("win-size 640 400\n")
    (folder / "config.txt").write_text(CONFIG + 'bind p "wait 8; dump player"\n')
    game = start_game(desktop, "--map", level, "--config-dir", folder, "-c", "wait 20; dump player")
    game.attend()
    yield game
    game.attend()
    game.do("key", "alt+F4")
    game.process.wait(60)
    assert "Traceback" not in (folder / "mozu.log").read_text()


def test_the_player_walks_turns_and_shoots(running, folder):
    start = running.player()
    assert (start["heading"], start["pitch"]) == (0, 0), "capturing the mouse must not turn the view"
    running.do("keydown", PLACE_OF_W, "keydown", "shift")
    running.until(lambda player: player["pos"][1] > 2 and player["stamina"] < 1)
    running.do("keyup", "shift", "keyup", PLACE_OF_W)
    running.until(lambda player: player["vel"] == [0, 0, 0])
    for _ in range(12):
        turned = running.player("mousemove_relative", 50, 10)
    assert (turned["heading"], turned["pitch"]) == pytest.approx((-60, -12), abs=0.01)
    assert running.player("click", 1)["ammo"] == 29
    running.do("key", "r")
    running.until(lambda player: player["ammo"] == 31)
    assert "low preset" in (folder / "mozu.log").read_text()


def test_the_console_takes_the_keys_completes_recalls_and_speaks_unicode(running, folder):
    before = running.player()
    running.do("key", BELOW_ESCAPE, "type", "dump pl")
    running.do("key", "Tab", "Return", "Up", "Return")
    assert [running.printed()["pos"] for _ in range(2)] == [before["pos"]] * 2
    running.enter("spawn npc_runner 5 5 0 0 é; dump entity é")
    assert running.printed()["name"] == "é"
    running.enter(f"screenshot {folder / 'console.png'}; dump mission")
    running.printed()
    picture = Image.open(folder / "console.png")
    assert picture.size == (640, 400) and max(picture.getpixel((630, 10))) < 60
    assert running.player("key", "F11")["pos"] == before["pos"]


def test_losing_focus_lets_go_of_the_keys_and_the_mouse(running):
    running.do("key", "F11")
    running.enter("setpos 0 0 0; setang 0 0; noclip")
    running.do("key", "F11", "keydown", PLACE_OF_A)
    running.until(lambda player: player["vel"][0] < 0)
    running.do("windowminimize", "--sync", running.window)
    deadline = time.monotonic() + 180
    while not running.do("mousemove", 5, 5, "sleep", 0.5, "getmouselocation").startswith("x:5 y:5 "):
        assert time.monotonic() < deadline, "the mouse is still held"
    running.do("keyup", PLACE_OF_A)  # which the window never hears of
    running.attend()
    running.until(lambda player: player["vel"] == [0, 0, 0])
    running.do("key", "F11")
    running.enter("setpos 0 0 0; setang 0 0; noclip")
    running.do("key", "F11")


def test_the_window_resizes_and_f12_saves_its_picture(running, folder):
    running.player("windowsize", "--sync", running.window, 900, 380)
    running.player("key", "F12")
    (path,) = (folder / "screenshots").iterdir()
    picture = Image.open(path)
    assert picture.size == (900, 380) and min(picture.getpixel((890, 10))) > 30


def test_a_dead_player_tries_again_with_a_key(running):
    running.do("key", "F11")
    running.enter("setpos 0 0 16")
    running.do("key", "F11")
    died = running.until(lambda player: player["health"] == 0)
    running.until(lambda player: player["tick"] > died["tick"] + 80)
    assert running.player("key", "space")["health"] == 100


def test_a_saved_script_is_taken_up_and_its_scene_is_skipped_by_the_jump_key(running, folder):
    before = running.player()
    (folder / "level.lua").write_text(
        "game.give('player', 'uzi') game.say('player', 'Hm.', { seconds = 90 })"
    )
    after = running.until(lambda player: player["weapon"] == "uzi")
    assert after["pos"] == pytest.approx(before["pos"], abs=0.01)
    assert running.player("key", "space")["tick"] > 90 * 60


def test_a_first_start_leads_to_the_menu_into_a_game_to_its_pause_and_settings_and_out(desktop, tmp_path):
    for made in ("mods/tiny/maps", "mods/tiny/config"):
        (tmp_path / made).mkdir(parents=True)
    write_level(tmp_path / "mods/tiny/maps", name="first", floor=box((-4, -4, -1), (4, 4, 0)))
    (tmp_path / "mods/tiny/config/campaign.toml").write_text('training = ""\nmissions = ["first"]')
    config = tmp_path / "config.txt"
    config.write_text(CONFIG + "bind f3 dump player\nresolution 640x360\n")
    (tmp_path / UNFINISHED).touch()
    game = start_game(desktop, "--config-dir", tmp_path)
    game.attend()
    game.do("key", "Return", "Right", "Down", "Return")  # English, and a little brighter
    deadline = time.monotonic() + 600
    while "preset is picked" not in (tmp_path / "mozu.log").read_text():
        assert time.monotonic() < deadline and game.process.poll() is None
        time.sleep(0.2)
    game.do("key", "Return")
    game.attend()
    assert "r_brightness = 1.05" in config.read_text() and not (tmp_path / UNFINISHED).exists()
    game.do("key", "Return", "Return", "F3")  # Campaign, and its first mission
    assert game.printed()["weapon"] == "ak47"
    game.do("key", "Escape", "F3", "sleep", 0.5, "key", "F3")
    assert game.printed()["tick"] == game.printed()["tick"]
    game.do("key", "Down", "Down", "Down", "Return")  # Settings
    deadline = time.monotonic() + 180
    while "ja-JP" not in config.read_text():  # a click finds a row only once that has been drawn
        assert time.monotonic() < deadline
        game.attend()
        game.attend()
        game.do("mousemove", "--window", game.window, 100, 99, "click", 1)
        game.attend()
        game.attend()
    game.do("key", "Escape", *["Down"] * 5, "Return", "Down", "Return")  # Quit, and yes
    assert game.process.wait(180) == 0
    assert "Traceback" not in (tmp_path / "mozu.log").read_text()


def test_the_viewer_picks_a_part_and_reloads_a_file_that_is_saved(desktop, folder):
    model = folder / "thing.obj"
    model.write_text("o first\nv -1 0 0\nv 1 0 0\nv 0 2 0\nv 0 1 1\nf 1 2 3\nf 1 2 4\n")
    viewer = start_game(
        desktop,
        "view",
        model,
        "--config-dir",
        folder / "viewer",
        "--set",
        "resolution=400x300",
        "--set",
        "r_pipeline=fixed",
        "-c",
        "wait 5; clips",
    )
    click = (
        "windowactivate",
        "--sync",
        viewer.window,
        "mousemove",
        "--window",
        viewer.window,
        200,
        150,
        "sleep",
        0.3,
        "click",
        1,
    )
    desktop.do(*click)
    assert viewer.printed()["name"] == "first"
    model.write_text(model.read_text().replace("first", "second") + "f 2 3 4\n")
    for _ in range(100):
        desktop.do(*click)
        if (part := viewer.printed())["name"] != "first":
            break
    assert (part["name"], part["triangles"]) == ("second", 3)
    desktop.do("key", "Escape")
    assert viewer.process.wait(60) == 0


def test_a_window_obeys_standard_input_and_opens_again_in_the_same_process(desktop, tmp_path):
    level = write_level(tmp_path, floor=box((-9, -9, -1), (9, 9, 0)))
    (tmp_path / "config.txt").write_text(CONFIG + "resolution 320x200\n")
    common = ["--map", str(level), "--config-dir", str(tmp_path)]
    runs = [[*common, "-c", "wait 5; dump player; quit"], [*common, "--exec", "-"]]
    code = f"from mozu.app.cli import main; assert [main(each) for each in {runs!r}] == [0, 0]"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", code], env=environment() | {"DISPLAY": desktop.display}, **pipes
    ) as game:
        answers = [json.loads(game.stdout.readline())]
        for line in ("dump player", "+forward; wait 30; dump player"):
            print(line, file=game.stdin, flush=True)
            answers.append(json.loads(game.stdout.readline()))
        print("quit", file=game.stdin, flush=True)
        assert game.wait(120) == 0  # with its input still open
    assert answers[0]["tick"] == 5 and answers[2]["pos"][1] > answers[1]["pos"][1] + 1
