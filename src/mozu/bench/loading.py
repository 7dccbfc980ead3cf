"""`obj`, and what a player waits for: `menu`, `level` and `compile`; and the game's `memory`."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from panda3d.core import GeomNode, NodePath, SceneGraphAnalyzer

from mozu.bench.context import Workshop, standing_places
from mozu.bench.fight import SOLDIERS
from mozu.bench.generated import write_hills
from mozu.bench.peers.actors import load_uncached
from mozu.bench.results import Figure
from mozu.bench.timing import Peer, race
from mozu.client.render.geoms import mesh_geom
from mozu.core.arrays import F64
from mozu.core.content.files import File
from mozu.core.errors import MozuError
from mozu.core.folders import PACKAGE
from mozu.formats.model_loader import read_model

Stages = dict[str, F64]  # seconds for each: by the clock, and of processor time

_DRAGON = 871_306  # triangles, as many as Stanford's has
# Not getrusage, whose peak begins at the parent's.
_PEAK = """
import atexit, runpy
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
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
    return _waited("from starting Python to the menu's first picture", _stages(workshop, "menu"), "menu")


def level(workshop: Workshop) -> Figure:
    """For a player who chooses at once. Kernels are loaded while anyone slower reads the menu."""
    input_ = f"{workshop.file.stem}, cached: from the menu to its first picture"
    return _waited(input_, _stages(workshop, "level"), "kernels", "level")


def first_compile(workshop: Workshop) -> Figure:
    """All that a window compiles before it loads a level."""
    stages = _start(workshop, "kernels", MOZU_CACHE=str(workshop.scratch / "empty"))
    return _waited("every kernel of a fight, from an empty cache", stages, "kernels")


def _waited(input_: str, stages: Stages, *names: str) -> Figure:
    """By the clock. The parts are processor time, which says more on a busy machine."""
    parts = [Figure(name, "s", float(stages[name][1]), check="processor time") for name in names]
    return Figure(input_, "s", sum(float(stages[name][0]) for name in names), parts=parts)


def memory(workshop: Workshop) -> Figure:
    """With the default settings, and as a part with the low preset. Raises MozuError, but on Linux."""
    if sys.platform != "linux":
        raise MozuError("this is measured only on Linux")
    places = standing_places(workshop.level, workshop.scaled(SOLDIERS)).tolist()
    spawns = "".join("spawn npc_soldier {} {} {};".format(*place) for place in places)
    commands = (
        f"god; {spawns} +attack; wait {workshop.scaled(300)}; screenshot {workshop.scratch / 'seen.bmp'}"
    )
    size = f"{workshop.scaled(1280, 64)}x{workshop.scaled(720, 36)}"
    options = ["--offscreen", "--config-dir", str(workshop.scratch), "--set", f"resolution={size}"]
    _start(workshop, "level")  # baking is no part of play

    def peak(*more: str) -> float:
        printed = _python("-c", _PEAK, *options, *more, "--map", str(workshop.file), "-c", commands)
        return int(printed.split()[-1]) * 1024 / 1e6

    low = Figure("the low preset, as in a window with no graphics card", "MB", peak("--set", "r_preset=low"))
    input_ = f"{workshop.file.stem} and {len(places)} more soldiers at {size}, at the peak"
    return Figure(input_, "MB", peak(), parts=[low])


def _stages(workshop: Workshop, last: str) -> Stages:
    """Medians. A run that fills the caches comes first."""
    runs = [_start(workshop, last) for _ in range(1 + round(3 * workshop.effort))]
    return {stage: np.median([run[stage] for run in runs[1:] or runs], axis=0) for stage in runs[0]}


def _start(workshop: Workshop, last: str, **variables: str) -> Stages:
    """In a new process."""
    stages, before = {}, [time.time(), 0.0]
    program = ("-m", workshop.host.timed_start, str(workshop.scratch), last, str(workshop.file))
    for stage, *ended in map(json.loads, _python(*program, **variables).splitlines()):
        stages[stage], before = np.subtract(ended, before), ended
    return stages


def _python(*arguments: str, **variables: str) -> str:
    """What it prints. Raises MozuError if it fails."""
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)} | variables
    run = subprocess.run([sys.executable, "-P", *arguments], env=environment, capture_output=True, text=True)
    if run.returncode:
        raise MozuError(f"the game ended with status {run.returncode}: {run.stderr.strip()[-400:]}")
    return run.stdout
