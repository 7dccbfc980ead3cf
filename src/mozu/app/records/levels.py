"""Which level a result is of. A name is not enough: every other Quake mapper has made a `start`."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mozu.app.records.files import Best
from mozu.core.content.files import CONTENT_ROOT, File
from mozu.core.content.mods import unversioned
from mozu.core.content.mounts import mod_of
from mozu.core.errors import ContentError
from mozu.core.folders import game_folder
from mozu.level.bundle import UNPACKED, Bundle
from mozu.script.level_script import script_beside, script_in

FROM_MOD, FROM_SAVE = "mod:", "saved:"


@dataclass
class LevelIdentity:
    name: str
    source: str  # as `Best.source`
    _contents: Callable[[], list[bytes]]  # of its file and its script

    @classmethod
    def of_file(cls, file: File, user_folder: Path) -> "LevelIdentity":
        return cls(file.stem, _source(file, user_folder), lambda: _contents(file))

    @classmethod
    def of_game(cls, bundle: Bundle, user_folder: Path) -> "LevelIdentity":
        """A save may carry another version of an installed level, or one that is gone."""
        file = bundle.level
        played = [bundle.files[file.path], (script_in(bundle) or "").encode()]
        source = _source(file, user_folder)
        is_copy = file.path.startswith(f"{UNPACKED}/")
        if is_copy or (not _is_loose(source) and _digest(_contents(file)) != _digest(played)):
            source = FROM_SAVE + _digest(played)
        return cls(file.stem, source, lambda: played)

    @cached_property
    def digest(self) -> str:
        return _digest(self._contents()) if _is_loose(self.source) else ""

    def source_among(self, records: Iterable[Best]) -> str:
        """A loose level is the same one if it lies where it lay, or if it has not changed."""
        namesakes = [each for each in records if each.level == self.name and _is_loose(each.source)]
        if not _is_loose(self.source) or any(each.source == self.source for each in namesakes):
            return self.source
        return next((each.source for each in namesakes if each.digest == self.digest), self.source)


def legal(text: str) -> str:
    """A file's name need not be Unicode, but JSON must be."""
    return text.encode(errors="backslashreplace").decode()


def _is_loose(source: str) -> bool:
    return bool(source) and not source.startswith(FROM_MOD)


def _source(file: File, user_folder: Path) -> str:
    if file.path.startswith(f"{CONTENT_ROOT}/"):
        return FROM_MOD + legal(unversioned(mod.name)) if (mod := mod_of(file)) else ""
    path = Path(file.filename.to_os_specific()).resolve()
    if path.parent == (game_folder() / "maps").resolve():
        return ""
    with suppress(ValueError):  # so that the user's folder can move
        path = path.relative_to(user_folder.resolve())
    return legal(path.as_posix())


def _contents(file: File) -> list[bytes]:
    try:
        return [file.read(), script.text().encode() if (script := script_beside(file)) else b""]
    except ContentError:
        return []


def _digest(contents: list[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents).replace(b"\r\n", b"\n")).hexdigest()[:16]
