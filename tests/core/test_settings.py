import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forge.manual.reference import reference_text
from mozu.app.bootstrap import assemble
from mozu.core.console.parser import joined, statements
from mozu.core.content.mounts import content
from mozu.core.errors import CommandError
from mozu.core.settings import options
from scenes import ROOT


@pytest.fixture
def start(tmp_path, caplog):
    """The settings, given the user's config.txt and, as a mod's, the game's own."""
    caplog.set_level(logging.INFO, "mozu")
    games = []

    def start(users="", games_own=None, overrides=(), encoding="utf-8"):
        (tmp_path / "mod" / "config").mkdir(parents=True, exist_ok=True)
        (tmp_path / "config.txt").write_bytes(users.encode(encoding))
        if games_own:
            (tmp_path / "mod" / "config" / "config.txt").write_text(games_own)
        games.append(assemble(tmp_path, mods=[tmp_path / "mod"] if games_own else [], overrides=overrides))
        return games[-1]

    yield start
    for game in games:
        game.close()


@pytest.mark.parametrize("line", ["fov = 90.5", "fov=90.5", "\tFOV\t90,5  # 視野です\r\n", 'fov "90.5"'])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_setting_is_read_however_it_is_written(start, caplog, line, encoding):
    assert start(line, encoding=encoding).settings[options.FOV] == 90.5
    assert not caplog.messages


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sensitivty = 2", "there is no setting 'sensitivty'; did you mean 'sensitivity'?"),
        ("difficulty = hrad", "did you mean 'hard'?"),
        ("fov = 900", "fov takes a number from 10 to 150, not '900'"),
        ("fov = nan", "not 'nan'"),
        ("r_shadow_size = 1,024", "not '1,024'"),
        ("bind spcae +jump", "did you mean 'space'?"),
        ("bind j +jmup", "did you mean '+jump'?"),
        ('language "en', "never closed"),
    ],
)
def test_a_mistyped_line_is_named_and_the_rest_still_counts(start, caplog, line, message):
    assert start(f"# mine\n{line}\ngore off").settings[options.GORE] is False
    assert len(caplog.messages) == 1
    assert "config.txt:2: " in caplog.messages[0] and message in caplog.messages[0]


def test_a_mistyped_panda3d_variable_is_named(start, tmp_path, caplog):
    (tmp_path / "config.prc").write_text("win-szie 800 600\n")
    start()
    assert "config.prc:1: Panda3D has no variable 'win-szie'; did you mean 'win-size'?" in caplog.text


def test_the_later_source_wins_and_names_the_edit_that_it_overrides(start, caplog):
    game = start("fov 80\nsensitivity 3\ngore off", "fov = 100\ngore = on\n", ["sensitivity=4"])
    assert (game.settings[options.FOV], game.settings[options.SENSITIVITY]) == (80, 4)
    assert len(caplog.messages) == 2
    assert caplog.messages[0].startswith("config/config.txt:1: fov is overridden by ")
    assert caplog.messages[1].endswith("config.txt:2: sensitivity is overridden by --set")
    game.console.submit("help sensitivity")
    game.console.run_ready()
    assert "sensitivity = 4 (set by --set)" in caplog.text


def test_a_preset_edited_into_the_games_own_file_is_not_undone_by_the_lines_below_it(start):
    edited = (
        content("config/config.txt")
        .text()
        .replace("r_preset = auto", "r_preset = low")
        .replace("r_scale = 1", "r_scale = 0.75")
    )
    settings = start(games_own=edited).settings
    assert (settings[options.ANTIALIAS], settings[options.SCALE]) == (0, 0.75)


def test_a_suggested_preset_leaves_what_the_player_chose(start):
    settings = start("r_scale 1").settings
    settings.suggest(options.PRESETS["low"], "a test")
    assert (settings[options.SCALE], settings[options.BLOOM]) == (1, False)


def test_config_txt_names_every_setting_and_the_reference_is_current():
    named = {
        words[0] for line in content("config/config.txt").text().splitlines() for words in statements(line)
    }
    assert named == {*options.ALL, "bind"}
    assert (ROOT / "docs" / "reference.md").read_text("utf-8") == reference_text(), (
        "run: python -m forge manual"
    )


@given(st.lists(st.text(st.sampled_from("ab 1;#\\/é日.-+")), min_size=1, max_size=4))
def test_words_survive_being_joined_into_a_line(words):
    assert statements(joined(["say", *words])) == [["say", *words]]


@given(st.text(st.sampled_from("a =;#\"' \t“")))
def test_any_line_parses_or_is_refused(line):
    try:
        assert all(statements(line))
    except CommandError as error:
        assert "never closed" in str(error)
