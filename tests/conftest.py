import gc
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import shortcuts
from mozu.core.content.mounts import mount_content
from scenes import Player, write_level

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

shortcuts.install()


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
