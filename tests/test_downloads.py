"""What can be seen of the archives without fetching Python or building one."""

import json
import logging
import os
import plistlib
import signal
import subprocess
import sys
import tarfile
import zipfile

import pytest

from downloads import licences
from downloads.launcher import __main__ as launcher
from downloads.launcher.diagnosis import Ending, diagnose, explain
from downloads.launcher.game import MARK, tell_of
from downloads.launcher.manifest import MANIFEST, write_manifest
from downloads.launchers import add_launchers, write_script
from downloads.packing import pack
from downloads.steps import BuildError
from downloads.targets import MACOS
from formats.samples import saved
from mozu.app.cli import main
from mozu.app.errors.logs import start_logging
from mozu.core.player_errors import WARNINGS
from scenes import ROOT

needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="of scripts, links and modes")


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "遊ぶ $HOME's" / "Mozu"
    for language in ROOT.glob("languages/*.toml"):
        saved(home / "game/languages" / language.name, language.read_bytes())
    saved(home / "python/library.so", b"code")
    write_manifest(home)
    return home


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        (Ending(-signal.SIGSEGV), "mozu.log"),
        (Ending(0xC0000005), "graphics driver"),
        (Ending(-signal.SIGILL), "SSE4.2"),
        (Ending(1, error="RuntimeError: NumPy was built with baseline optimizations: (X86_V2)"), "SSE4.2"),
        (
            Ending(1, error="ImportError: libstdc++.so.6: cannot open shared object file"),
            "lacks: libstdc++.so.6",
        ),
        (
            Ending(2, "libGL.so.1: cannot open shared object file", True, "NoScreenError", "error.no_opengl"),
            ": libGL",
        ),
        (Ending(2, "", True, "NoScreenError", "error.no_opengl"), "has no OpenGL"),
        (Ending(1, error="KeyError: '{folder} %s'"), "crashes\n\nKeyError: '{folder} %s'"),
        (
            Ending(2, "usage: mozu\nmozu: error: unrecognized arguments: --mpa\n"),
            "\n\nmozu: error: unrecognized",
        ),
    ],
)
def test_each_way_of_failing_is_explained(home, tmp_path, ending, told):
    saved(tmp_path / "config.txt", "language = en-US")
    assert ending.is_failure and told in explain(ending, home, tmp_path)


@pytest.mark.parametrize(
    "ending", [Ending(0), Ending(2, has_returned=True), Ending(-signal.SIGTERM), Ending(1)]
)
def test_a_game_that_was_quit_or_stopped_is_no_failure(ending):
    assert not ending.is_failure


def test_a_missing_or_cut_file_is_blamed_before_anything_else_but_an_edited_one_is_not(home, tmp_path):
    saved(home / "game/languages/en-US.toml", "# edited")
    assert diagnose(Ending(-signal.SIGSEGV), home, tmp_path)[0] == "launch.crash"
    for spoil in (lambda path: path.write_bytes(b"co"), lambda path: path.unlink()):
        spoil(home / "python/library.so")
        assert diagnose(Ending(-signal.SIGSEGV), home, tmp_path) == (
            "launch.incomplete",
            {"detail": "python/library.so"},
        )


def test_the_games_own_error_reaches_the_window_in_the_players_language(home, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("mozu.app.play.start_logging", lambda _: None)
    saved(tmp_path / "config.txt", "language = ja-JP\r\n".encode("utf-16"))
    ending = Ending(main(["--map", "yrad", "--config-dir", str(tmp_path)], on_error=tell_of))
    for told in capsys.readouterr().err.split(MARK)[1:]:
        vars(ending).update(json.loads(told))
    message = explain(ending, home, tmp_path)
    assert ending.is_failure and "ファイル" in message and "yard" in message


def test_the_watcher_sees_a_game_die_and_gives_it_none_of_the_players_python_variables(monkeypatch, capfd):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    for name in ("PYTHONHOME", "NUMBA_DISABLE_JIT"):
        monkeypatch.setenv(name, "nowhere")
    facts = "'NUMBA_DISABLE_JIT' in os.environ, sys.flags.no_user_site"
    program = f"import os, sys; print({facts}, file=sys.stderr); os._exit(99)"
    ending = launcher.watch([sys.executable, "-S", "-c", program])
    assert ending.is_failure and ending.said.split() == ["False", "1"] == capfd.readouterr().err.split()


@needs_posix
def test_the_script_hands_arguments_on_through_a_link_and_refuses_a_half_unpacked_folder(home, tmp_path):
    saved(home / "python/python", '#!/bin/sh\n[ "$3" = -c ] || printf "%s\\n" "$@"')
    (home / "python/python").chmod(0o755)
    (home / "bin").mkdir()
    write_script(home / "bin/mozu", home, "python/python", "terminal")
    (link := tmp_path / "link").symlink_to(home / "bin/mozu")
    run = subprocess.run([link, "-c", "say 'a  b' $x", ""], capture_output=True, text=True)
    assert run.stdout.splitlines()[-4:] == ["terminal", "-c", "say 'a  b' $x", ""]
    (home / MANIFEST).unlink()
    run = subprocess.run([link], capture_output=True, encoding="utf-8", env=os.environ | {"LANGUAGE": "en"})
    assert run.returncode == 1 and "unpack all of that" in run.stderr


@needs_posix
def test_a_mac_archive_keeps_links_and_modes_and_has_all_that_its_plist_names(tmp_path):
    home = tmp_path / "Mozu" / MACOS.home
    saved(home / MACOS.interpreter, b"program")
    (home / MACOS.interpreter).chmod(0o700)
    add_launchers(MACOS, tmp_path / "Mozu")
    pack(tmp_path / "Mozu", home, archive := tmp_path / "mozu.tar.gz")
    with tarfile.open(archive) as packed:
        contents, members = "Mozu/Mozu.app/Contents", {member.name: member for member in packed}
        about = plistlib.load(packed.extractfile(f"{contents}/Info.plist"))
        assert packed.extractfile(f"{contents}/Resources/{about['CFBundleIconFile']}").read(4) == b"icns"
        assert packed.extractfile(f"{contents}/MacOS/mozu-python").read() == b"program"
    assert members[f"{contents}/MacOS/mozu-python"].issym()
    programs = f"{contents}/MacOS/{about['CFBundleExecutable']}", f"{contents}/Resources/{MACOS.interpreter}"
    assert [members[name].mode for name in programs] == [0o755] * 2


def test_the_manifest_is_the_last_thing_to_be_unpacked(home, tmp_path):
    saved(home / "zzz", "last by name")
    pack(home, home, tmp_path / "mozu.zip")
    with zipfile.ZipFile(tmp_path / "mozu.zip") as packed:
        assert packed.namelist()[-1] == f"Mozu/{MANIFEST}"


def test_a_wheel_with_no_licence_stops_the_build(tmp_path):
    about = tmp_path / "site/thing-1.0.dist-info"
    saved(about / "METADATA", "Name: thing\nVersion: 1.0\nLicense: MIT\n")
    saved(about / "RECORD", f"{about.name}/METADATA,,\n")
    with pytest.raises(BuildError, match=r"thing-1\.0"):
        licences.gather([], about.parent, tmp_path)
    saved(about / "licenses/COPYING", "Take it.")
    saved(about / "RECORD", f"{about.name}/licenses/COPYING,,\n")
    licences.gather([], about.parent, tmp_path)
    assert (tmp_path / "thing-1.0/COPYING").read_text() == "Take it."
    assert "thing-1.0: MIT" in (tmp_path / "README.txt").read_text()


def test_a_user_folder_that_cannot_be_written_is_told_of_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(logging.getLogger("mozu"), "handlers", [])
    (tmp_path / "a file").touch()
    start_logging(tmp_path / "a file" / "mozu")
    assert WARNINGS.waiting.pop().text == "error.user_folder"
