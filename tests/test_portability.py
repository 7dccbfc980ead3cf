import os
import re
import subprocess
import sys

import pytest

from mozu.app.cli import main
from mozu.core.content.files import File
from scenes import ROOT


def test_on_windows_panda3d_is_loaded_before_numba_can_be():
    """It brings the C++ runtime that numba needs."""
    script = "import sys; sys.platform = 'win32'; import mozu; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "src", text=True).split()
    assert "panda3d.core" in modules and "numba" not in modules


def test_no_pattern_leans_on_a_possessive_repeat_as_debian_12s_python_gets_it_wrong():
    """Before 3.11.5, a turn that fails half-way keeps what it took, unless its last choice is `(?!)`."""
    lines = [line for path in (ROOT / "src").rglob("*.py") for line in path.read_text("utf-8").splitlines()]
    assert any("|(?!))*+" in line for line in lines)
    assert [line for line in lines if re.search(r"(?<!\|\(\?!\))\)[*+?]\+", line)] == []


@pytest.mark.parametrize("name", ["con", "NUL.png", "com1 .tar.gz", "CONIN$", "aux:"])
def test_on_windows_no_level_can_name_a_device(tmp_path, monkeypatch, name):
    """A plain file stands in for the device, which is in every folder there."""
    for each in ("console.png", name) if sys.platform != "win32" else ("console.png",):
        (tmp_path / each).touch()
    monkeypatch.setattr(sys, "platform", "win32")
    folder = File.on_disk(tmp_path)
    assert folder.find("console.png") and not folder.find(name)


def test_nothing_is_paced_by_the_clock_that_moves_in_steps_of_16_ms_on_windows():
    """That is `time.monotonic`, before Python 3.13. A lock's patience is minutes long."""
    users = [path.name for path in (ROOT / "src").rglob("*.py") if b"time.monotonic" in path.read_bytes()]
    assert users == ["locks.py"]


def test_with_no_console_an_error_still_gives_its_status(monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    with pytest.raises(SystemExit, match="2"):
        main(["--seed", "none"])
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        assert stream.name == os.devnull
        stream.close()
