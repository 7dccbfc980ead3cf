"""The user's folder of demos."""

import os
import re
from itertools import count
from pathlib import Path
from typing import BinaryIO

from mozu.app.saves.folder import is_plain_name
from mozu.core.errors import CommandError, did_you_mean
from mozu.core.player_errors import Refusal, words_for

SUFFIX = ".demo"
_NAME_OF_FILE = re.compile(r"(.+)\.demo(\.gz)?", re.IGNORECASE)


class DemoFolder:
    def __init__(self, user_folder: Path) -> None:
        self._folder = user_folder / "demos"

    def files(self) -> dict[str, Path]:
        """By their names."""
        paths = sorted(self._folder.glob("*"), reverse=True)
        return {found[1]: path for path in paths if (found := _NAME_OF_FILE.fullmatch(path.name))}

    def find(self, name: str) -> Path:
        """One of the folder's in any letter case, or else any file. Raises CommandError."""
        files = self.files()
        for wanted in (name, name.removesuffix(SUFFIX)):
            alike = (path for each, path in files.items() if each.casefold() == wanted.casefold())
            if path := files.get(wanted) or next(alike, None):
                return path
        if os.path.isfile(path := Path(os.path.expanduser(name))):
            return path
        message = f"there is no demo '{name}' in {self._folder}{did_you_mean(name, files)}"
        raise Refusal(message, words_for("error.unreadable", file=name))

    def path_for(self, name: str) -> Path:
        """Raises CommandError for a name that could lead anywhere else."""
        if not is_plain_name(name):
            raise CommandError(f"a demo's name is letters, digits, spaces, dots and dashes, not '{name}'")
        return self._folder / (name.removesuffix(SUFFIX) + SUFFIX)


def create(path: Path) -> tuple[BinaryIO, Path | None]:
    """And where the demo that had this name is now. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    kept = None
    if path.exists():
        names = (path.with_name(f"{path.stem}~{number}{SUFFIX}") for number in count(1))
        path.rename(kept := next(each for each in names if not each.exists()))
    return path.open("xb"), kept
