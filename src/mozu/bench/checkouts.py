"""`--against`: another checkout of the game is the peer. The two run their own benchmark by turns."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import msgspec

from mozu.bench.results import Result, headed_by_first
from mozu.bench.timed_starts import first_start
from mozu.core.errors import MozuError
from mozu.core.folders import PACKAGE

_ROUNDS = 3


class _Printed(msgspec.Struct):
    ours: float
    unit: str
    input: str
    sound: bool


class Checkout:
    def __init__(self, folder: Path, level: str, is_quick: bool) -> None:
        """Raises MozuError."""
        if not (folder / "main.py").is_file():
            raise MozuError(f"{folder} is no checkout of the game: it has no main.py")
        self._folder, self._level, self._is_quick = folder.resolve(), level, is_quick

    def race(self, name: str) -> Result:
        """Both on its file of the level; and if that is not ours, as a part, each on its own."""
        its = [
            each for each in (self._folder / "maps").glob("*.map*") if each.name.startswith(f"{self._level}.")
        ]
        files = {"its level": str(its[0]), "each its own level": self._level} if its else {"": self._level}
        runs: dict[str, list[_Printed]] = {title: [] for title in files}
        if name == "first":
            return headed_by_first(self._first_starts(files))
        theirs = []
        for _ in range(1 if self._is_quick else _ROUNDS):
            theirs.append(self._run([str(self._folder / "main.py")], "", name, self._level))
            for title, file in files.items():
                runs[title].append(self._run(["-P", "-m", "mozu"], str(PACKAGE.parent), name, file))
        return headed_by_first([self._compared(title, ours, theirs) for title, ours in runs.items()])

    def _first_starts(self, files: dict[str, str]) -> list[Result]:
        """Once each, and timed from here, as release 1.0 has no such benchmark."""
        its, results = first_start(self._level, self._folder / "src"), []
        for title, file in files.items():
            ours = first_start(file)
            mine, theirs = (sum(part.ours for part in each.parts) for each in (ours, its))
            input_ = "; ".join(filter(None, [ours.input, title]))
            check = f"{mine:.0f} s of processor time, to its {theirs:.0f}"
            results.append(Result(input_, "s", ours.ours, its.ours, self._folder.name, check))
        return results

    def _compared(self, title: str, ours: Sequence[_Printed], theirs: Sequence[_Printed]) -> Result:
        mine, its = ([each.ours for each in side] for side in (ours, theirs))
        return Result(
            "; ".join(filter(None, [ours[0].input, title])),
            ours[0].unit,
            median(mine),
            median(its),
            self._folder.name,
            f"ours from {min(mine):g} to {max(mine):g}, its from {min(its):g} to {max(its):g}",
            all(each.sound for each in (*ours, *theirs)),
        )

    def _run(self, program: list[str], path: str, name: str, level: str) -> _Printed:
        arguments = ["bench", name, "--json", "--map", level, *["--quick"] * self._is_quick]
        run = subprocess.run(
            [sys.executable, *program, *arguments], env=os.environ | {"PYTHONPATH": path}, capture_output=True
        )
        try:
            return msgspec.json.decode(run.stdout, type=_Printed)
        except msgspec.DecodeError:
            why = run.stderr.decode(errors="replace").strip()[-400:]
            raise MozuError(f"{program[-1]} gave no figure: {why}") from None
