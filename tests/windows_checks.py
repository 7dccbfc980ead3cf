"""The Windows download under Wine, as `tools/test-windows` runs it. These are no part of the suite.

Each check is somebody's first start, and leaves its pictures in build/windows-pictures.
"""

import json
import math
import os
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import ImageStat

from desktop import Desktop
from windows.wine import PREFIX, USER, stop_wine, wine_command, wine_environment

ROOT = Path(__file__).resolve().parents[1]
PICTURES = ROOT / "build/windows-pictures"
HOME = PREFIX / "drive_c/users" / USER
GAME = HOME / "新しい フォルダー (2)/Mozu"
SETTINGS = HOME / "AppData/Local/mozu"
LONGEST_PATH = 170  # in the archive; Windows allows 259, with the folder that it is unpacked in
KEYS = 'resolution 640x360\nbind f2 dump resources\nbind p "wait 8; dump player"\n'
READ_WINDOW = """
import ctypes, json
user32, texts = ctypes.windll.user32, []
window, child = ctypes.c_void_p(user32.FindWindowW(None, "Mozu")), None
while child := user32.FindWindowExW(window, child, None, None):
    user32.SendMessageW(child, 0x0D, 4096, text := ctypes.create_unicode_buffer(4096))  # WM_GETTEXT
    texts.append(text.value)
print(json.dumps(texts))
"""


def files_of_the_game():
    return {path: path.stat().st_mtime_ns for path in GAME.rglob("*") if path.is_file()}


def printed_by(command, environment):
    run = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=900)
    assert run.returncode == 0, run.stderr.decode(errors="replace")
    return [json.loads(line) for line in run.stdout.splitlines()]


class Windows:
    def __init__(self, desktop):
        self.desktop = desktop
        self.environment = wine_environment() | {"DISPLAY": desktop.display, "ALSOFT_DRIVERS": "null"}
        self._boot()

    def _boot(self):
        """Or the first program would wait for Wine's services, and they would hold its pipes open."""
        stop_wine()
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        for command in (["wineserver", "--persistent"], wine_command("cmd", "/c", "exit")):
            subprocess.run(command, env=self.environment, check=True, **quiet)

    def speak_japanese(self, folder):
        """Wine takes its language and code page from the locale, which is made in that folder."""
        subprocess.run(["localedef", "-i", "ja_JP", "-f", "UTF-8", folder / "ja_JP.UTF-8"], check=True)
        self.environment |= {"LOCPATH": str(folder), "LC_ALL": "ja_JP.UTF-8"}
        self._boot()

    def run(self, *arguments):
        return printed_by(wine_command(GAME / "bin/mozu.exe", *arguments), self.environment)

    def python(self, code):
        return printed_by(wine_command(GAME / "python/python.exe", "-c", code), self.environment)

    def start(self, *arguments, folder=GAME):
        return self.desktop.start(wine_command(folder / "Mozu.exe", *arguments), self.environment)

    def double_click(self):
        """By the shell, which hands on no standard streams."""
        return self.desktop.start(
            wine_command("start", "/wait", "/unix", str(GAME / "Mozu.exe")), self.environment
        )

    def play(self, *arguments):
        """In a window, which answers keys by printing."""
        (SETTINGS / "config.txt").write_text(KEYS)
        game = self.start(*arguments, "-c", "wait 20; dump player")
        game.attend()
        return game

    def photograph(self, name):
        (picture := self.desktop.picture()).save(PICTURES / f"{name}.png")
        return picture

    def dismiss(self, game, name):
        """The text of its error window."""
        (texts,) = self.python(READ_WINDOW)
        self.photograph(name)
        game.do("windowactivate", "--sync", game.window, "key", "Return")
        assert game.process.wait(120) != 0
        return max(texts, key=len)

    def close(self, game):
        game.do("windowactivate", game.window, "key", "alt+F4")
        assert game.process.wait(120) == 0


class Linux:
    """This machine's Python, with the archive's own copy of the game."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = os.environ | {
            "PYTHONPATH": str(GAME / "game/src"),
            "PYTHONPYCACHEPREFIX": str(ROOT / "build/windows-bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def command(self, *arguments):
        return [sys.executable, "-P", "-m", "mozu", *arguments, "--config-dir", self.folder]

    def run(self, *arguments):
        return printed_by(self.command(*arguments), self.environment)


def lend_wine_the_games_font():
    """For its own windows. Windows has one with Japanese."""
    environment, key = wine_environment(), r"HKCU\Software\Wine\Fonts\Replacements"
    shutil.copy(FONT_PATH, PREFIX / "drive_c/windows/Fonts")
    for name in ("Tahoma", "MS UI Gothic"):
        command = wine_command("reg", "add", key, "/v", name, "/d", "Noto Sans CJK JP", "/f")
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)


@pytest.fixture(scope="module")
def unpacked():
    lend_wine_the_games_font()
    shutil.rmtree(GAME.parent, ignore_errors=True)
    with zipfile.ZipFile(os.environ["MOZU_ARCHIVE"]) as archive:
        archive.extractall(GAME.parent)
    PICTURES.mkdir(exist_ok=True)
    return files_of_the_game()


@pytest.fixture(scope="module")
def desktop():
    with closing(Desktop()) as desktop:
        yield desktop


@pytest.fixture
def windows(unpacked, desktop):
    shutil.rmtree(SETTINGS, ignore_errors=True)
    SETTINGS.mkdir(parents=True)
    yield Windows(desktop)
    stop_wine()
    assert "Traceback" not in text_of("mozu.log") and not (SETTINGS / "crashes").exists()


@pytest.fixture
def linux(unpacked, tmp_path):
    return Linux(tmp_path)


def text_of(name):
    return (SETTINGS / name).read_text("utf-8", "replace") if (SETTINGS / name).exists() else ""


def is_a_scene(picture):
    return ImageStat.Stat(picture.convert("L")).stddev[0] > 10 and picture.getcolors(2000) is None


def made_again():
    """What the user's cache has that the archive should have spared him: any kernel, or a level it holds."""
    cache, shipped = SETTINGS / "Cache", GAME / "game/prebuilt"
    made = (path.relative_to(cache) for path in cache.rglob("*") if path.is_file())
    return [str(path) for path in made if path.parts[0] == "kernels" or (shipped / path).exists()]


def test_the_first_start_compiles_nothing(windows, unpacked):
    began = time.perf_counter()
    game = windows.start("--map", "works", "-c", "wait 1; dump render; skip; god; autoplay 8; dump mission")
    print(f"\nFrom Mozu.exe to the first mission's first frame: {time.perf_counter() - began:.1f} s")
    assert game.printed()["status"] == "playing" and is_a_scene(windows.photograph("first-mission"))
    windows.close(game)
    assert "Compiling" not in text_of("mozu.log") and not made_again()
    assert files_of_the_game() == unpacked, "the game has written in its own folder"
    assert max(len(str(path.relative_to(GAME.parent))) for path in unpacked) <= LONGEST_PATH


def test_the_menu_leads_by_mouse_and_keys_into_the_training_in_japanese(windows, tmp_path):
    windows.speak_japanese(tmp_path)
    game = windows.double_click()
    game.wait_for(lambda: (SETTINGS / "setup-unfinished").exists() and is_a_scene(windows.desktop.picture()))
    windows.photograph("menu-1-language")
    game.do("windowactivate", "--sync", game.window, "mousemove", "--window", game.window, 300, 239)
    game.do("sleep", 1, "click", 1)
    game.wait_for(lambda: "language = ja-JP" in text_of("config.txt"))
    game.do("mousemove", "--window", game.window, 5, 5, "key", "Right")
    game.wait_for(lambda: "r_brightness = 1.05" in text_of("config.txt"))
    game.do("key", "Down", "Return")
    game.wait_for(lambda: "preset is picked" in text_of("mozu.log"))
    assert "グラフィックスカード" in text_of("mozu.log"), "it did not begin in the system's language"
    game.do("sleep", 2)
    windows.photograph("menu-2-quality")
    game.do("key", "Return", "Return")
    game.wait_for(lambda: game.do("key", "F5", "sleep", 1) or list(SETTINGS.glob("saves/quick-*.sav")))
    game.do("key", "F12")  # a save may come before the first frame
    game.wait_for((SETTINGS / "screenshots").exists)
    game.do("sleep", 2)
    assert is_a_scene(windows.photograph("menu-3-training"))
    windows.close(game)
    assert not made_again()


def test_keys_and_mouse_work_in_play(windows):
    game = windows.play("--map", "pumphouse", "--set", "language=ja-JP")
    start = game.player()
    for _ in range(6):
        turned = game.player("mousemove_relative", 50, 10)
    turn = (start["heading"] - turned["heading"]) % 360, start["pitch"] - turned["pitch"]
    assert turn == pytest.approx((30, 6), abs=0.01)
    game.do("keydown", "w")
    game.until(lambda player: math.dist(player["pos"], start["pos"]) > 1)
    game.do("keyup", "w")
    game.until(lambda player: player["vel"] == [0, 0, 0])
    game.do("mousedown", 1)
    game.until(lambda player: player["ammo"] < start["ammo"])
    game.do("mouseup", 1)
    assert is_a_scene(windows.photograph("play"))
    windows.python("import copykitten; copykitten.copy('もず 1')")
    game.do("key", "F11", "type", 'save "')
    game.do("key", "ctrl+v", "type", '"; dump mission')
    game.do("key", "Return")
    assert game.printed()["status"] == "playing" and (SETTINGS / "saves/もず 1.sav").exists()
    game.do("sleep", 1)
    windows.photograph("console")
    windows.close(game)


def test_the_bot_wins_a_mission_as_it_does_on_linux(windows, linux):
    level = os.environ.get("MISSION", "pumphouse")
    play = "--headless", "--map", level, "-c", "god; autoplay 1200; dump mission; dump hash"
    mission, digest = windows.run(*play)
    assert mission["status"] == "won"
    assert linux.run(*play) == [mission, digest]


def test_a_save_loads_on_linux_with_the_same_hash_and_plays_on_to_the_same(windows, linux):
    def hashes(system, first):
        commands = f"{first}; dump hash; autoplay 20; dump hash"
        return [each["hash"] for each in system.run("--headless", "--map", "works", "-c", commands)]

    saved, later = hashes(windows, "god; autoplay 60; save 記録")
    shutil.copytree(SETTINGS / "saves", linux.folder / "saves")
    assert saved != later and hashes(linux, "load 記録") == [saved, later]


def test_a_windows_client_plays_in_a_linux_servers_game(windows, linux):
    serve = linux.command("serve", "--map", "pumphouse", "--bind", "127.0.0.1", "--port", "0", "--exec", "-")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(serve, env=linux.environment, **pipes) as server, ExitStack() as stack:
        stack.callback(server.terminate)

        def guest_on_the_server():
            print("dump player もず", file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())

        door = json.loads(server.stdout.readline())
        game = windows.play("--join", f"127.0.0.1:{door['port']}", "--code", door["code"], "--name", "もず")
        start = guest_on_the_server()
        game.do("keydown", "w", "mousedown", 1)
        game.wait_for(lambda: math.dist(guest_on_the_server()["pos"], start["pos"]) > 1)
        game.wait_for(lambda: guest_on_the_server()["ammo"] < start["ammo"])
        game.do("keyup", "w", "mouseup", 1)
        game.until(lambda player: math.dist(player["pos"], guest_on_the_server()["pos"]) < 0.01)
        assert is_a_scene(windows.photograph("guest"))
        windows.close(game)


def test_an_error_at_start_shows_in_a_window(windows, tmp_path):
    assert "山道" in windows.dismiss(windows.start("--map", "山道"), "error-level")
    windows.speak_japanese(tmp_path)
    shutil.copy(GAME / "Mozu.exe", GAME.parent)  # as when it is started from inside the zip
    assert "展開" in windows.dismiss(windows.start(folder=GAME.parent), "error-alone")
