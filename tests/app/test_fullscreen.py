"""A display that is smaller than the one on which the settings were saved."""

import os
import shutil
import subprocess

import pytest
from PIL import Image

from scenes import mozu

pytestmark = [pytest.mark.drawn, pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs an X server")]


@pytest.fixture
def display():
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "400x300x24"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as numbers:
            number = numbers.readline().strip()
        yield f":{number}"
        server.terminate()


def test_a_saved_fullscreen_size_that_the_display_lacks_becomes_the_desktops(display, tmp_path):
    (config := tmp_path / "config.txt").write_text(saved := "fullscreen on\nresolution 3440x1440\n")
    result = mozu("-c", f"screenshot {tmp_path / 'menu.png'}; quit", folder=tmp_path, DISPLAY=display)
    assert result.returncode == 0 and "no mode of 3440×1440" in result.stderr
    assert Image.open(tmp_path / "menu.png").size == (400, 300) and config.read_text() == saved
