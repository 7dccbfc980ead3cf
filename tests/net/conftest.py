import pytest

from lan import Lan
from scenes import write_level


@pytest.fixture
def host(monkeypatch, tmp_path):
    """Starts a server on a level made of the given brushes; see `scenes.level_text`."""
    lans = []

    def start(*brushes, mode="mission", name=None, seed=1, mods=(), script=None, level=None, **options):
        level = level or write_level(tmp_path, *brushes, **options)
        if script:
            level.with_suffix(".lua").write_text(script, encoding="utf-8")
        lans.append(Lan(monkeypatch, tmp_path, level, mode, name, seed, mods))
        return lans[-1]

    yield start
    for lan in lans:
        lan.close()
