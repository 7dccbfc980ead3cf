import subprocess
import sys

import pytest

_GROWTH = """
import ctypes
from panda3d.core import PTA_uchar
from mozu.core.content.mounts import mount_content
from mozu.core.settings.store import Settings
from mozu.client.screen import Screen

mount_content()
screen = Screen(Settings(), is_offscreen=True)
sbrk = ctypes.CDLL(None).sbrk
sbrk.restype, sbrk.argtypes = ctypes.c_void_p, [ctypes.c_ssize_t]
before = sbrk(0)
blocks = [PTA_uchar.empty_array(100_000) for _ in range(1000)]
print(sbrk(0) - before)
"""


@pytest.mark.drawn
@pytest.mark.skipif(sys.platform != "linux", reason="only there do two allocators share one heap")
def test_once_there_is_a_screen_panda3d_takes_nothing_from_the_c_librarys_heap():
    grown = subprocess.run([sys.executable, "-c", _GROWTH], capture_output=True, check=True, timeout=120)
    assert int(grown.stdout) < 1_000_000
