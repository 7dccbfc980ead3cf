import subprocess
import sys

from scenes import ROOT


def test_on_windows_panda3d_is_loaded_before_numba_can_be():
    """It brings the C++ runtime that numba needs."""
    script = "import sys; sys.platform = 'win32'; import mozu; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "src", text=True).split()
    assert "panda3d.core" in modules and "numba" not in modules
