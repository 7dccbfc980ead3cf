"""Lays an archive's folder out: the runtime, the game and its launchers."""

import os
import shutil
import tomllib
from pathlib import Path

from downloads.runtime import runtime
from downloads.steps import compile_bytecode, emptied, link_tree, step
from downloads.targets import LINUX, PROCESSOR, ROOT, Target

_SITECUSTOMIZE = f'''"""Mozu's kernels were compiled for this processor, so numba must ask for no other."""

import os

os.environ.update(NUMBA_CPU_NAME="{PROCESSOR}", NUMBA_CPU_FEATURES="+sse4.2")
'''


def stage_game(work: Path) -> Path:
    """The same for every system: what the wheel holds, laid out as a checkout is, and the manual."""
    python, game = runtime(LINUX, work) / LINUX.interpreter, emptied(work / "game")
    with step("the game"):
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
        leftovers = shutil.ignore_patterns("__pycache__", ".*")
        for name in (*project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"], "docs"):
            shutil.copytree(ROOT / name, game / name, ignore=leftovers)
        shutil.copytree(Path(__file__).with_name("launcher"), game / "src/launcher", ignore=leftovers)
        for name in ("README.md", "CHANGELOG.md", "LICENSE"):
            shutil.copyfile(ROOT / name, game / name)
        compile_bytecode(python, game / "src", is_checked=True)
    return game


def stage(target: Target, game: Path, work: Path) -> Path:
    """Gives the folder that is to be packed. Its Python runs the game as it is."""
    parts, top = runtime(target, work), emptied(work / target.name) / "Mozu"
    home = top / target.home
    link_tree(parts, home)
    link_tree(game, home / "game")
    shutil.copyfile(ROOT / "LICENSE", home / "licences/Mozu.txt")
    site_packages = home / target.site_packages
    (site_packages / "mozu.pth").write_text(os.path.relpath(home / "game/src", site_packages) + "\n")
    if target.has_kernels:
        (site_packages / "sitecustomize.py").write_text(_SITECUSTOMIZE)
    return top
