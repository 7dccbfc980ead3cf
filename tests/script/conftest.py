import textwrap

import pytest


@pytest.fixture
def scripted(play, tmp_path):
    """Like `play`, with this script beside the level."""

    def start(script, *brushes, **options):
        (tmp_path / "level.lua").write_text(textwrap.dedent(script).lstrip("\n"), encoding="utf-8")
        return play(*brushes, **options)

    return start


@pytest.fixture
def said():
    """The texts of the messages through some commands."""

    def texts(player, commands="", may_fail=False):
        items = player.run(f"{commands}; events", may_fail)[-1]["items"]
        return [event["text"] for event in items if event["kind"] == "message"]

    return texts
