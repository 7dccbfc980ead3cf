"""python -I -m launcher window|terminal ARGUMENTS...

From a window, the game is a second process, so that even a crash in a driver is followed by a message.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO

from .alert import alert
from .diagnosis import Ending, explain
from .game import MARK

HOME = Path(__file__).resolve().parents[3]
_STRAY = ("PYTHON", "NUMBA_", "NPY_", "PANDA_PRC_", "PRC_")  # the player's variables for other programs
_OPEN_NO_WINDOW = {"--headless", "--offscreen", "serve", "check", "convert", "bench"}
_LAST_LINES = 200


def environment() -> dict[str, str]:
    """Not options, as the game's own worker processes must follow them too."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_STRAY)}
    return kept | {
        "PYTHONNOUSERSITE": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONSAFEPATH": "1",
        "PYTHONUTF8": "1",
    }


def in_terminal(arguments: list[str]) -> int:
    command = [sys.executable, "-m", "mozu", *arguments]
    if sys.platform != "win32":
        os.execve(sys.executable, command, environment())
    return subprocess.call(command, env=environment())


def watch(command: list[str]) -> Ending:
    """Runs the game to its end, and hands on what it says."""
    ending, last_lines = Ending(), deque[str](maxlen=_LAST_LINES)

    def listen(stream: IO[bytes]) -> None:
        for line in stream:
            said, _, facts = line.decode(errors="replace").partition(MARK)
            last_lines.append(said)
            with suppress(ValueError):
                vars(ending).update(json.loads(facts))
            with suppress(OSError):
                os.write(2, said.encode())

    game = subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE)
    for name in {"SIGTERM", "SIGHUP"}.intersection(dir(signal)):
        signal.signal(getattr(signal, name), lambda number, _: game.send_signal(number))
    (listener := Thread(target=listen, args=[game.stderr], daemon=True)).start()
    ending.status = game.wait()
    listener.join(2.0)  # a worker of the game's may hold the pipe open
    ending.said = "".join(list(last_lines))
    return ending


def in_window(arguments: list[str]) -> int:
    ending = watch([sys.executable, "-m", f"{__package__}.game", *arguments])
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    if ending.is_failure:
        message = explain(ending, HOME, _user_folder(arguments))
        with suppress(OSError):
            os.write(2, f"{message}\n".encode(errors="replace"))
        alert(message.encode(errors="replace").decode())
    return 128 - ending.status if ending.status < 0 else ending.status


def _user_folder(arguments: list[str]) -> Path:
    with suppress(Exception):  # whatever broke the game
        from mozu.core.folders import user_folder

        parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
        parser.add_argument("--config-dir", type=Path)
        given = parser.parse_known_args([word for word in arguments if word != "-c"])[0].config_dir
        return Path(given or user_folder()).absolute()
    return Path("mozu")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the game too, which decides
    place, *words = sys.argv[1:]
    sys.exit(
        in_terminal(words) if place == "terminal" or _OPEN_NO_WINDOW.intersection(words) else in_window(words)
    )
