"""A screen of Xvfb's with a window manager, and programs on it that are worked with real keys and a mouse."""

import contextlib
import json
import os
import queue
import subprocess
import threading
import time

import pytest
from PIL import ImageGrab

from links import eventually


class Desktop:
    def __init__(self, layout="us"):
        reader, writer = os.pipe()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._processes = [
            subprocess.Popen(
                ["Xvfb", "-displayfd", str(writer), "-noreset", "-screen", "0", "1280x800x24"],
                pass_fds=[writer],
                **quiet,
            )
        ]
        os.close(writer)
        with os.fdopen(reader) as numbers:
            self.display = f":{numbers.readline().strip()}"
        self._environment = os.environ | {"DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        self.do("key", "shift")  # makes the keyboard that xdotool types on the one that is set next
        subprocess.run(["setxkbmap", layout], env=self._environment, check=True)
        self._processes.append(subprocess.Popen(["openbox"], env=self._environment, **quiet))

    def do(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)],
            env=self._environment,
            check=True,
            capture_output=True,
            text=True,
            timeout=60,
        ).stdout

    def start(self, command, environment):
        """Returns once it has a window."""
        others, environment = self.windows(), environment | {"DISPLAY": self.display}
        self._processes.append(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True))
        return Running(self, self._processes[-1], others)

    def windows(self):
        try:
            return set(self.do("search", "--name", "^Mozu$").split())
        except subprocess.CalledProcessError:
            return set()

    def picture(self):
        """Of all that is open."""
        screen = ImageGrab.grab(xdisplay=self.display)
        return screen.crop(screen.getbbox())

    def close(self):
        for process in reversed(self._processes):
            process.terminate()
            process.wait()


class Running:
    """`attend` needs `bind f2 dump resources`, and `player` needs `bind p "wait 8; dump player"`."""

    def __init__(self, desktop, process, others):
        self.do, self.process, self._lines = desktop.do, process, queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        if "-c" in process.args:
            self.printed(600)  # the first start compiles
        self.window = max(self.wait_for(lambda: desktop.windows() - others), key=int)

    def wait_for(self, condition, seconds=180):
        """Its first true value."""

        def check():
            assert self.process.poll() is None, f"the game has ended with status {self.process.returncode}"
            return condition()

        return eventually(check, seconds, pause=0.1)

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(json.loads(line))
        self._lines.put(None)

    def printed(self, patience=180):
        while (line := self._next(patience))["type"] == "resources":  # a late answer to `attend`
            pass
        return line

    def _next(self, patience):
        line = self._lines.get(timeout=patience)
        assert line is not None, f"the game has ended with status {self.process.wait()}"
        return line

    def attend(self):
        """Until the game answers a key. One that is sent while the focus is on its way is lost."""
        for _ in range(90):
            self.do("windowactivate", self.window, "key", "F2")
            with contextlib.suppress(queue.Empty):
                return self._next(2)
        pytest.fail("the game never got the focus")

    def player(self, *actions):
        """The player some ticks after the game has seen these xdotool actions."""
        self.do(*actions, "key", "p")
        return self.printed()

    def until(self, condition):
        deadline = time.monotonic() + 180
        while not condition(player := self.player()):
            assert time.monotonic() < deadline, player
        return player

    def enter(self, line):
        self.do("type", line)
        self.do("key", "Return")
