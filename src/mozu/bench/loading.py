"""`obj`, and what a player waits for: `menu`, `level`, `compile` and `first`; and the game's `memory`."""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from panda3d.core import GeomNode, NodePath, SceneGraphAnalyzer

from mozu.bench.context import BenchContext, standing_places
from mozu.bench.fight import SOLDIERS
from mozu.bench.generated import write_hills
from mozu.bench.peers.actors import load_uncached
from mozu.bench.results import Result
from mozu.bench.timed_starts import Stages, first_start, run_python, timed_start, waited
from mozu.bench.timing import Peer, race
from mozu.client.render.geoms import mesh_geom
from mozu.core.content.files import File
from mozu.core.errors import MozuError
from mozu.formats.model_loader import read_model

_DRAGON = 871_306  # triangles, as many as Stanford's has
_COMPRESSING = "r_compression=wait"  # a window has done that behind play by a level's second load
# Not getrusage, whose peak begins at the parent's.
_PEAK = """
import atexit, runpy
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
runpy.run_module("mozu", run_name="__main__")
"""


def obj(context: BenchContext) -> Result:
    """From the file to a node that can be drawn. We work out normals, too."""
    count = context.scaled(_DRAGON * context.effort, 200)
    path = write_hills(context.scratch / "dragon.obj", count)
    _load(write_hills(context.scratch / "small.obj", 200))
    peer, input_ = Peer("Panda3D's loader", lambda: load_uncached(path)), f"generated, {count:,} triangles"
    result, ours, theirs = race(input_, "s", lambda: _load(path), peer, rounds=1, is_warm=True)
    counts, sizes = zip(*map(_measure, (ours, theirs)), strict=True)
    result.check = f"{counts[0]:,} triangles to its {counts[1]:,}, within the same bounds"
    result.is_sound = counts[0] == counts[1] and np.allclose(sizes[0], sizes[1], atol=1e-3)
    return result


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


def menu(context: BenchContext) -> Result:
    return waited("from starting Python to the menu's first picture", _stages(context, "menu"), "menu")


def level(context: BenchContext) -> Result:
    """For a player who chooses at once. Kernels are loaded while anyone slower reads the menu."""
    input_ = f"{context.file.stem}, cached: from the menu to its first picture"
    return waited(input_, _stages(context, "level"), "level")


def first_compile(context: BenchContext) -> Result:
    """All that a window compiles before it loads a level."""
    stages = timed_start(context.scratch, "kernels", "", MOZU_CACHE=str(context.scratch / "empty"))
    return waited("every kernel of a fight, from an empty cache", stages, "kernels")


def first(context: BenchContext) -> Result:
    return first_start(str(context.file))


def memory(context: BenchContext) -> Result:
    """With the default settings, and as a part with the low preset. Raises MozuError, but on Linux."""
    if sys.platform != "linux":
        raise MozuError("this is measured only on Linux")
    places = standing_places(context.level, context.scaled(SOLDIERS)).tolist()
    spawns = "".join("spawn npc_soldier {} {} {};".format(*place) for place in places)
    commands = f"god; {spawns} +attack; wait {context.scaled(300)}; screenshot {context.scratch / 'seen.bmp'}"
    size = f"{context.scaled(1280, 64)}x{context.scaled(720, 36)}"
    options = ["--offscreen", "--config-dir", str(context.scratch), "--set", f"resolution={size}"]

    def peak(*more: str) -> float:
        """Of a second run: baking is no part of play."""
        game = [*options, *more, "--map", str(context.file), "-c"]
        run_python("-m", "mozu", "--set", _COMPRESSING, *game, f"{spawns} wait 1")
        return int(run_python("-c", _PEAK, *game, commands).split()[-1]) * 1024 / 1e6

    low = Result("the low preset, as in a window with no graphics card", "MB", peak("--set", "r_preset=low"))
    input_ = f"{context.file.stem} and {len(places)} more soldiers at {size}, at the peak"
    return Result(input_, "MB", peak(), parts=[low])


def _stages(context: BenchContext, last: str) -> Stages:
    """Medians. A run that fills the caches comes first."""
    start = partial(timed_start, context.scratch, last, str(context.file))
    filling = start(_COMPRESSING)
    runs = [start() for _ in range(round(3 * context.effort))] or [filling]
    return {stage: np.median([run[stage] for run in runs], axis=0) for stage in filling}
