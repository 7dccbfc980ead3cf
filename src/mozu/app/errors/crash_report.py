"""An error that nobody foresaw leaves a folder with all that it takes to see it again."""

import argparse
import os
import platform
import shlex
import shutil
import subprocess
import sys
import time
import traceback
from contextlib import closing, suppress
from importlib import metadata
from pathlib import Path

from mozu import __version__
from mozu.app.errors.logs import LOG
from mozu.core.errors import legible
from mozu.core.folders import user_folder, write_atomically

KEPT_REPORTS = 10
_SAVE = "crash"
_LIBRARIES = ("panda3d", "numba", "numpy", "lupa")


def report_crash(error: Exception, arguments: list[str]) -> None:
    """Says where the report is, or if none can be written, prints it."""
    users = _user_folder(arguments)
    folder = users.absolute() / "crashes" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}"
    report = "\n".join([*_particulars(arguments), "", "".join(traceback.format_exception(error))])
    print(f"error: Mozu has a fault, and must stop. {summary(error)}", file=sys.stderr)
    try:
        write_atomically(folder / "report.txt", report.encode(errors="backslashreplace"))
    except OSError:
        print(report, file=sys.stderr)
        return
    print(f"The folder {folder} holds a report, which says how to make it happen again.", file=sys.stderr)
    with suppress(Exception):  # the game is broken, and what is written already must stand
        for name in ("config.txt", "config.prc", LOG):
            with suppress(OSError):
                shutil.copy(users / name, folder / ("game.log" if name == LOG else name))
        for old in sorted(folder.parent.glob("????-??-??-*"))[:-KEPT_REPORTS]:
            shutil.rmtree(old, ignore_errors=True)
        if replay := _replay(folder, error):
            write_atomically(folder / "report.txt", f"{report}\n{replay}\n".encode(errors="backslashreplace"))


def summary(error: Exception) -> str:
    """What and where, on one line."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return legible(f"{type(error).__name__}: {error} ({Path(place.filename).name}:{place.lineno})")


def _user_folder(arguments: list[str]) -> Path:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--config-dir", type=Path)
    given = [word for word in arguments if word != "-c"]  # which could be taken for short for it
    return parser.parse_known_args(given)[0].config_dir or user_folder()


def _particulars(arguments: list[str]) -> list[str]:
    libraries = []
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            libraries.append(f"{name} {metadata.version(name)}")
    return [
        f"Mozu {__version__} on Python {platform.python_version()}, {platform.platform()}",
        ", ".join(libraries),
        f"It was started in {Path.cwd()} as follows. Without a window, that does the same every time.",
        f"    {_command(arguments)}",
    ]


def _command(arguments: list[str]) -> str:
    return (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(["mozu", *arguments])


def _replay(folder: Path, error: Exception) -> str:
    """Saves the game as it was before its last tick, tries that tick again, and says what came of it."""
    from mozu.app.bootstrap import bare_game
    from mozu.app.errors.flight_recorder import RECORDER
    from mozu.core.caching.serialization import unpack
    from mozu.core.content.mounts import mounted_mods
    from mozu.sim.simulation import ScriptHooks
    from mozu.sim.state.game import GameState

    if RECORDER.game is None or not RECORDER.holds(RECORDER.game):
        return ""
    sim = RECORDER.game.sim
    sim.state, sim.script = unpack(RECORDER.state, GameState), ScriptHooks()
    with closing(bare_game(folder)) as game:
        write_atomically(game.saves.path(_SAVE), RECORDER.game.saved())
        game.load(_SAVE)
        recurs = False
        for number, given in enumerate(RECORDER.inputs, 1):
            given.give_to(game)
            if number == len(RECORDER.inputs):
                write_atomically(game.saves.path(_SAVE), game.saved())
            try:
                game.tick()
            except Exception as again:
                recurs = repr(again) == repr(error)
                break
        where = f"The game was at tick {game.sim.state.tick} of {game.level_name}."
    mods = [word for mod in mounted_mods for word in ("--mod", str(mod.path.absolute()))]
    arguments = ["--config-dir", str(folder), *mods, "-c"]
    if recurs:
        command = _command(["--headless", *arguments, f"load {_SAVE}; wait 1"])
        return f"{where} That tick was played again, and failed in the same way. To see it:\n    {command}"
    command = _command([*arguments, f"load {_SAVE}"])
    return f"{where} The simulation alone did not fail again. To go on from there in a window:\n    {command}"
