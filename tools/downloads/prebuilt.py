"""What an archive's game/prebuilt/ holds: built levels and models for all, and each system's own kernels."""

import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from downloads.steps import clean_environment, emptied, link_tree, run, step
from downloads.targets import LINUX, ROOT, WINDOWS, Target
from windows.wine import windows_path, wine_command, wine_environment


class Prebuilder:
    """It keeps a cache for each system in `work`, so a later build makes only what has changed."""

    def __init__(self, work: Path, jobs: int) -> None:
        self._work, self._jobs = work, jobs
        self._plan, self._built = work / "kernels.plan", work / "built"

    def rehearse(self, linux: Path, borrowed: Path | None) -> None:
        """In the Linux archive's folder. What another cache has already need not be built again."""
        shipped, listing = linux / "game/prebuilt", self._work / "entries.json"
        if borrowed:
            # Its levels will not be built here, so nothing else would compile the kernels that build them.
            self._python(LINUX, linux, "kernels", "read", borrowed, self._plan)
            self._compile(LINUX, linux)
            shipped.mkdir()
            (shipped / "built").symlink_to(borrowed / "built")
        with step("playing every level"):
            self._python(LINUX, linux, "rehearsal", listing)
            emptied(self._built)
            for name, served in json.loads(listing.read_text()).items():
                if not os.path.exists(served):  # it was only looked for
                    continue
                if Path(served) != (own := self._cache(LINUX) / "built" / name):
                    own.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(served, own)
                os.link(own, self._built / name)
            shutil.rmtree(shipped, ignore_errors=True)
            # No more than that is kept, or the game would one day make room by dropping what is needed.
            link_tree(self._built, emptied(self._cache(LINUX) / "built"))
            self._python(LINUX, linux, "kernels", "read", self._cache(LINUX), self._plan)

    def fill(self, target: Target, home: Path) -> None:
        """After `rehearse`."""
        link_tree(self._built, home / "game/prebuilt/built")
        if target is WINDOWS:
            self._compile(target, home)
        if target.has_kernels:
            unplayed = self._python(
                target, home, "kernels", "ship", self._plan, home / "game/prebuilt"
            ).split()
            if unplayed and target is LINUX:
                print("The rehearsal needed none of these, so they are left out:", *unplayed, file=sys.stderr)

    def _compile(self, target: Target, home: Path) -> None:
        def compile_share(share: int) -> None:
            self._python(target, home, "kernels", "compile", self._plan, str(share), str(self._jobs))

        with step(f"{target.name}: kernels"), ThreadPoolExecutor(self._jobs) as pool:
            if target is WINDOWS:
                wine_environment()  # so that only one makes the prefix
            list(pool.map(compile_share, range(self._jobs)))

    def _cache(self, target: Target) -> Path:
        return (self._work / f"cache-{target.name}").resolve()  # as the game does when it writes there

    def _python(self, target: Target, home: Path, module: str, *arguments: str | Path) -> str:
        command = home / target.interpreter, "-B", "-P", "-s", "-m", f"downloads.{module}", *arguments
        paths = {"MOZU_CACHE": self._cache(target), "PYTHONPATH": ROOT / "tools"}
        if target is WINDOWS:
            variables = {name: windows_path(path) for name, path in paths.items()}
            return run(*wine_command(*command), env=wine_environment() | variables)
        variables = {name: str(path) for name, path in paths.items()}
        return run(*command, env=clean_environment() | variables)
