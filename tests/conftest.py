import gc
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import shortcuts
from mozu.client.screen import Screen
from mozu.core.content.mounts import mount_content
from scenes import Player, write_level

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

shortcuts.install()


def pytest_addoption(parser):
    parser.addoption("--headless", action="store_true", help="skip whatever needs OpenGL or a display")


def pytest_configure(config):
    """A test that draws in this process needs no mark: it is skipped as it opens the screen."""
    if sys.platform == "win32" and not sys.flags.utf8_mode:
        raise pytest.UsageError("set PYTHONUTF8=1: the tests take text files and pipes for UTF-8")
    config.addinivalue_line("markers", "drawn: starts a program that needs OpenGL or a display")
    if config.getoption("headless"):
        Screen.__init__ = lambda *_, **__: pytest.skip("it draws")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if config.getoption("headless") and item.get_closest_marker("drawn"):
            item.add_marker(pytest.mark.skip("it draws"))


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def pytest_sessionfinish():
    shortcuts.after_the_run()


@pytest.fixture(autouse=True, scope="module")
def _tidied_after():
    yield
    shortcuts.after_a_module()


@pytest.fixture(autouse=True)
def _only_the_games_own_content():
    mount_content()


@pytest.fixture
def tmp_path(tmp_path):
    """A level looks for textures in the folders above it, which would else hold every other test's."""
    (folder := tmp_path / "a" / "test").mkdir(parents=True)
    return folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Where the user's folder is made when no `--config-dir` is given, on any system."""
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


@pytest.fixture(scope="session")
def public_data():
    """Files that other people made, which are kept beside the checkout and may be absent."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public test files are absent")
    return folder


@pytest.fixture
def play(tmp_path):
    """Starts a headless game on a level made of the given brushes; see `scenes.level_text`."""
    players = []

    def start(*brushes, seed=1, mods=(), **options):
        level = write_level(tmp_path, *brushes, **options)
        players.append(Player(level, tmp_path / "user", seed, mods))
        return players[-1]

    yield start
    for player in players:
        player.game.close()


@pytest.fixture
def watch(tmp_path):
    """Like `play`, but drawn. One is on screen at a time: starting another ends the last."""
    from offscreen import PLAIN, Watcher

    watchers = []

    def start(*brushes, settings=(), mods=(), level=None, **options):
        stop()
        level = level or write_level(tmp_path, *brushes, **options)
        watchers.append(Watcher(level, tmp_path / "user", 1, mods, (*PLAIN, *settings)))
        return watchers[-1]

    def stop():
        while watchers:
            watchers[-1].close()
            watchers.pop().game.close()

    yield start
    stop()
