"""Starts a game in a new process, and times its stages. It may be another checkout's, from 1.0 on."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mozu.bench.results import Result
from mozu.core.arrays import F64
from mozu.core.errors import MozuError
from mozu.core.folders import PACKAGE

Stages = dict[str, F64]  # seconds for each: by the clock, and of processor time
_PROGRAM = "mozu.app.tools.timed_start"


def timed_start(config: Path, last: str, level: str, *settings: str, **variables: str) -> Stages:
    """As far as the `menu`, the `kernels` or the `level`. Raises MozuError."""
    stages, before = {}, [time.time(), 0.0]
    printed = run_python("-m", _PROGRAM, str(config), last, level, *settings, **variables)
    for stage, *ended in map(json.loads, printed.splitlines()):
        stages[stage], before = np.subtract(ended, before), ended
    return stages


def first_start(level: str, source: Path = PACKAGE.parent) -> Result:
    """With nothing in the game's cache, nor in Mesa's of shaders. Raises MozuError."""
    with TemporaryDirectory(prefix="mozu-first-", ignore_cleanup_errors=True) as folder:
        caches = dict.fromkeys(("MOZU_CACHE", "MESA_SHADER_CACHE_DIR"), folder)
        stages = timed_start(Path(folder), "level", level, PYTHONPATH=str(source), **caches)
    input_ = (
        f"{Path(level).name.split('.')[0]}: from starting Python with an empty cache to its first picture"
    )
    return waited(input_, stages, *stages)


def waited(input_: str, stages: Stages, *names: str) -> Result:
    """By the clock. The parts are processor time, which says more on a busy machine."""
    parts = [Result(name, "s", float(stages[name][1]), check="processor time") for name in names]
    return Result(input_, "s", sum(float(stages[name][0]) for name in names), parts=parts)


def run_python(*arguments: str, **variables: str) -> str:
    """What it prints. As a player's does, it keeps its bytecode. Raises MozuError if it fails."""
    as_played = {"PYTHONPATH": str(PACKAGE.parent), "PYTHONDONTWRITEBYTECODE": ""}
    environment = os.environ | as_played | variables
    run = subprocess.run([sys.executable, "-P", *arguments], env=environment, capture_output=True, text=True)
    if run.returncode:
        raise MozuError(f"the game ended with status {run.returncode}: {run.stderr.strip()[-400:]}")
    return run.stdout
