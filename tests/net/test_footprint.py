"""What a server does not load, and what a game played alone does not open."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from programs import Server
from scenes import ROOT, write_level

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it asks /proc")
GRAPHICS = re.compile(r"lib(GL|EGL|OpenGL|X11|wayland|gallium|pandagl|p3tinydisplay|p3headlessgl|p3openal)")
ALONE = """
import os, sys
opened = []
sys.addaudithook(lambda event, _: opened.append(event) if event.startswith("socket.") else None)
from mozu.app.cli import main
assert main(sys.argv[1:]) == 0
opened += [each.path for each in os.scandir("/proc/self/fd") if os.readlink(each).startswith("socket:")]
print(opened, "aioquic" in sys.modules)
"""


def test_a_server_loads_no_graphics_library_and_has_one_socket(tmp_path):
    with Server(tmp_path / "server", write_level(tmp_path)) as server:
        assert server.ask("dump net")["items"] == []
        process = Path(f"/proc/{server.process.pid}")
        libraries, files = (process / "maps").read_text(), list(map(os.readlink, (process / "fd").iterdir()))
    assert "libpandaexpress" in libraries and not GRAPHICS.search(libraries)
    assert sum(each.startswith("socket:") for each in files) == 1


def test_a_game_played_alone_opens_no_socket(tmp_path):
    commands = "+attack; record alone; wait 5; stop; save alone; load alone; playdemo alone; wait 2"
    line = ["--headless", "--map", write_level(tmp_path), "--config-dir", tmp_path / "user", "-c", commands]
    result = subprocess.run(
        [sys.executable, "-c", ALONE, *line],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": str(ROOT / "src")},
        timeout=900,
    )
    assert result.stdout.splitlines()[-1:] == ["[] False"], result.stderr
