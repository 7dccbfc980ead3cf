import re
import subprocess
import sys

import pytest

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
