"""`obj`, and what a player waits for: `menu`, `level` and `compile`; and the game's `memory`."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
from panda3d.core import GeomNode, NodePath, SceneGraphAnalyzer

from mozu.bench.fight import SOLDIERS
from mozu.bench.figures import Figure
from mozu.bench.generated import write_hills
from mozu.bench.peers.actors import load_uncached
from mozu.bench.timing import Peer, race
from mozu.bench.workshop import Workshop, standing_places
from mozu.core.errors import MozuError
from mozu.core.files import File
from mozu.core.folders import PACKAGE
from mozu.formats.models import read_model
from mozu.view.render.geoms import mesh_geom

_DRAGON = 871_306  # triangles, as many as Stanford's has
_PEAK = """
import atexit, resource, runpy
atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))
runpy.run_module("mozu", run_name="__main__")
"""


def obj(workshop: Workshop) -> Figure:
    """From the file to a node that can be drawn. We work out normals, too."""
    count = workshop.scaled(_DRAGON * workshop.effort, 200)
    path = write_hills(workshop.scratch / "dragon.obj", count)
    _load(write_hills(workshop.scratch / "small.obj", 200))
    peer, input_ = Peer("Panda3D's loader", lambda: load_uncached(path)), f"generated, {count:,} triangles"
    figure, ours, theirs = race(input_, "s", lambda: _load(path), peer, rounds=1, is_warm=True)
    counts, sizes = zip(*map(_measure, (ours, theirs)), strict=True)
    figure.check = f"{counts[0]:,} triangles to its {counts[1]:,}, within the same bounds"
    figure.is_sound = counts[0] == counts[1] and np.allclose(sizes[0], sizes[1], atol=1e-3)
    return figure


def _load(path: Path) -> NodePath:
    node = GeomNode(path.stem)
    for mesh in read_model(File.on_disk(path)).meshes:
        node.add_geom(mesh_geom(mesh))
    return NodePath(node)


def _measure(model: NodePath) -> tuple[int, list[float]]:
    """Its triangles, and its sides in order of length: the two loaders disagree on which way is up."""
    counter, (low, high) = SceneGraphAnalyzer(), model.get_tight_bounds()
    counter.add_node(model.node())
    return counter.get_num_tris(), sorted(high - low)


def menu(workshop: Workshop) -> Figure:
    return Figure("from starting Python to the menu's first picture", "s", _stages(workshop, "menu")["menu"])


def level(workshop: Workshop) -> Figure:
    """For a player who chooses at once. Kernels are loaded while anyone slower reads the menu."""
    stages = _stages(workshop, "level")
    parts = [Figure(name, "s", stages[name]) for name in ("kernels", "level")]
    input_ = f"{workshop.file.stem}, cached: from the menu to its first picture"
    return Figure(input_, "s", sum(part.ours for part in parts), parts=parts)


def first_compile(workshop: Workshop) -> Figure:
    """All that a window compiles before it loads a level."""
    seconds = _start(workshop, "kernels", MOZU_CACHE=str(workshop.scratch / "empty"))["kernels"]
    return Figure("every kernel of a fight, from an empty cache", "s", seconds)


def memory(workshop: Workshop) -> Figure:
    """Raises MozuError on Windows."""
    if sys.platform == "win32":
        raise MozuError("this is measured only on Linux and macOS")
    places = standing_places(workshop.level, workshop.scaled(SOLDIERS)).tolist()
    spawns = "".join("spawn npc_soldier {} {} {};".format(*place) for place in places)
    commands = (
        f"god; {spawns} +attack; wait {workshop.scaled(300)}; screenshot {workshop.scratch / 'seen.bmp'}"
    )
    size = f"{workshop.scaled(1280, 64)}x{workshop.scaled(720, 36)}"
    options = ["--offscreen", "--config-dir", str(workshop.scratch), "--set", f"resolution={size}"]
    _start(workshop, "level")  # baking is no part of play
    printed = _python("-c", _PEAK, *options, "--map", str(workshop.file), "-c", commands)
    megabytes = int(printed.split()[-1]) * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Figure(
        f"{workshop.file.stem} and {len(places)} more soldiers at {size}, at the peak", "MB", megabytes
    )


def _stages(workshop: Workshop, last: str) -> dict[str, float]:
    """Medians. A run that fills the caches comes first."""
    runs = [_start(workshop, last) for _ in range(1 + round(3 * workshop.effort))]
    return {stage: median(run[stage] for run in runs[1:] or runs) for stage in runs[0]}


def _start(workshop: Workshop, last: str, **variables: str) -> dict[str, float]:
    """Seconds by the clock for each stage of a new process."""
    seconds, before = {}, time.time()
    program = ("-m", workshop.host.timed_start, str(workshop.scratch), last, str(workshop.file))
    for line in _python(*program, **variables).splitlines():
        ((stage, ended),) = json.loads(line).items()
        seconds[stage], before = ended - before, ended
    return seconds


def _python(*arguments: str, **variables: str) -> str:
    """What it prints. Raises MozuError if it fails."""
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)} | variables
    run = subprocess.run([sys.executable, "-P", *arguments], env=environment, capture_output=True, text=True)
    if run.returncode:
        raise MozuError(f"the game failed: {run.stderr.strip()[-400:]}")
    return run.stdout
