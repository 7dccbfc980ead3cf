import io
import logging

import pytest

from mozu.client.input.line_editor import LineEditor
from mozu.core.console.stdio import MAX_LINE_LENGTH, stdin_lines
from mozu.core.errors import MozuError
from mozu.core.settings import options


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nocilp", "did you mean 'noclip'?"),
        ("setpos 1 2", "write it as: setpos X Y Z"),
        ("setpos 1 2 nan", "Z takes a number"),
        ("wait -1", "TICKS takes a whole number"),
        ("give ak74", "did you mean 'ak47'?"),
        ("spawn npc_solder 0 0 0", "did you mean 'npc_soldier'?"),
        ("map nowhere", "there is no such level"),
        ("dump entity 誰", "there is no entity '誰'"),
        ("screenshot a.png", "--offscreen"),
    ],
)
def test_a_wrong_command_says_why_and_the_next_still_runs(play, caplog, line, message):
    player = play()
    assert player.run(f"{line}; dump mission", may_fail=True)[0]["status"] == "playing"
    assert player.game.console.has_failed and message in caplog.text


def test_exec_runs_a_file_in_its_place_and_names_a_bad_line(play, tmp_path, caplog):
    (tmp_path / "my script.cfg").write_text("wait 3  # a comment\n\nfrobnicate\nwait 4\n")
    assert play().run(f"exec {tmp_path / 'my script.cfg'}; dump player", may_fail=True)[0]["tick"] == 7
    assert "my script.cfg:3: " in caplog.text


def test_a_file_that_runs_itself_is_stopped(play, tmp_path, caplog):
    (tmp_path / "loop.cfg").write_text(f"exec {tmp_path / 'loop.cfg'}\n" * 9)
    play().run(f"exec {tmp_path / 'loop.cfg'}", may_fail=True)
    assert caplog.text.count("run itself") == 1


def test_a_debug_overlays_bare_name_toggles_it_and_another_settings_shows_it(play, caplog):
    caplog.set_level(logging.INFO, "mozu")
    player = play()
    player.run("d_cascades; gore")
    assert player.game.settings[options.SHOW_CASCADES] and player.game.settings[options.GORE]
    assert "gore = on (set by config/config.txt:" in caplog.text


def test_every_command_has_help(play):
    assert all(command.help for command in play().game.console.commands.values())


def test_tab_completes_commands_settings_and_their_arguments(play):
    editor = LineEditor(play().game.console.completions)
    for typed in ("igno", "; diffi", "h", "; give ak"):
        editor.type(typed)
        editor.complete()
    assert editor.enter() == "ignoreall ; difficulty hard ; give ak47"
    editor.type("r_shadow_s")
    assert editor.complete() == ["r_shadow_size", "r_shadow_split"]


def test_history_comes_back_and_keeps_what_was_being_typed():
    editor = LineEditor(list)
    for line in ("god", "help 視野"):
        editor.type(line)
        editor.enter()
    editor.type("noc")
    seen = []
    for key in ("arrow_up", "arrow_up", "arrow_up", "arrow_down", "arrow_down"):
        editor.edit(key)
        seen.append(editor.before)
    assert seen == ["help 視野", "god", "god", "help 視野", "noc"]


def test_an_endless_line_of_standard_input_is_refused(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("god\r\n" + "a" * 3 * MAX_LINE_LENGTH))
    lines = stdin_lines()
    assert next(lines) == "god"
    with pytest.raises(MozuError, match="over the limit"):
        next(lines)
