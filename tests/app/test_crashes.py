"""What an error that nobody foresaw leaves behind."""

import os
import shlex

import pytest

from mozu.app import tasks
from mozu.app.cli import main
from mozu.app.errors.crash_report import report_crash
from mozu.app.errors.logs import start_logging
from mozu.app.loop import FixedTimestep
from scenes import write_level


@pytest.fixture(autouse=True)
def _a_fault_nine_metres_ahead(monkeypatch):
    def stumble(sim):
        if sim.position(sim.player)[1] > 9.0:
            raise ZeroDivisionError(f"on tick {sim.state.tick} at {sim.position(sim.player)}")

    monkeypatch.setattr("mozu.app.tasks.SYSTEMS", [*tasks.SYSTEMS, ("stumble", stumble)])
    monkeypatch.setattr("mozu.app.play.start_logging", lambda _: None)


def last_command_in(folder):
    (report,) = folder.glob("crashes/*/report.txt")
    text = report.read_text("utf-8")
    assert "in stumble" in text
    line = [line for line in text.splitlines() if line.startswith("    mozu ")][-1]
    return shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)[1:]  # there it is no escape


def test_without_a_window_the_report_gives_the_command_line(tmp_path, capsys):
    arguments = [
        "--headless",
        "--map",
        str(write_level(tmp_path)),
        "--config-dir",
        str(tmp_path / "私の folder"),
    ]
    arguments += ["-c", "+forward; wait 300"]
    assert main(arguments) == 1
    assert "Mozu has a fault, and must stop. ZeroDivisionError" in capsys.readouterr().err
    assert last_command_in(tmp_path / "私の folder") == arguments


def test_in_a_window_the_report_has_a_save_that_fails_in_the_same_way(play, tmp_path, capsys):
    player = play()
    player.game.console.submit("wait 250; +forward; wait 60; setang 20 0; +jump; wait 9; -jump; +sprint")
    pacer = FixedTimestep(player.game)
    with pytest.raises(ZeroDivisionError) as crash:
        for _ in range(100):
            pacer.pass_time(0.1)
    report_crash(crash.value, ["--config-dir", str(tmp_path / "user")])
    assert not (tmp_path / "user" / "saves").exists()  # or Continue would lead straight back to it
    capsys.readouterr()
    assert main(["--map", str(tmp_path / "level.map"), *last_command_in(tmp_path / "user")]) == 1
    assert f"ZeroDivisionError: {crash.value}" in capsys.readouterr().err


def test_where_nothing_can_be_written_the_report_is_printed(tmp_path, capsys):
    (tmp_path / "crashes").write_text("in the folder's way")
    arguments = ["--headless", "--map", str(write_level(tmp_path)), "--config-dir", str(tmp_path)]
    assert main([*arguments, "-c", "+forward; wait 300"]) == 1
    assert "    mozu --headless --map" in capsys.readouterr().err


def test_the_next_start_keeps_the_last_log(tmp_path, monkeypatch):
    monkeypatch.setattr("logging.Logger.manager.loggerDict", {})
    (tmp_path / "mozu.log").write_text("last words")
    start_logging(tmp_path)
    assert (tmp_path / "mozu-previous.log").read_text() == "last words"
    assert "started with" in (tmp_path / "mozu.log").read_text()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no device that is always full")
def test_output_that_cannot_be_written_is_a_message_and_no_crash(tmp_path, capsys, monkeypatch):
    with open("/dev/full", "w") as full:
        monkeypatch.setattr("sys.stdout", full)
        assert main(["check", "--json", "--config-dir", str(tmp_path), "absent.lua"]) == 1
    assert capsys.readouterr().err == "error: the output cannot be written: No space left on device\n"
    assert not (tmp_path / "crashes").exists()
