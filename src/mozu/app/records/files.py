"""The best results on disk. No file is ever changed, so two games need no lock.

Each file holds a whole table. A game reads them all, writes what they add up to twice under a new name, and
only then deletes those that it has read. One that it cannot read, it never touches.
"""

import logging
import time
import uuid
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from mozu.core.content.files import File
from mozu.core.content.phrases import Words
from mozu.core.errors import ContentError, located
from mozu.core.folders import write_atomically
from mozu.core.player_errors import shown_as, words_for

VERSION = 2  # any new field needs another, or an older game would drop it as it writes
_PATTERN = "best-*.json"
_TRIES = 5
log = logging.getLogger(__name__)


class Best(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    # What it is the best of
    kind: str  # "mission", or a mode's name
    level: str
    source: str  # which level of that name: none for the game's own, `mod:NAME`, `saved:DIGEST` or a path
    rung: str  # of the ladder of operations, if it is on it
    threat: Annotated[int, msgspec.Meta(ge=0, le=99)] = 0  # of an operation; version 1 did not have it
    difficulty: str
    mods: tuple[str, ...]  # that changed the rules
    players: int
    guest: bool = False  # it was played on another's machine
    # The result
    score: int
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e9)]
    medals: tuple[str, ...]  # of every try, not only the best
    progress: Words
    seed: str  # as a text, since not every reader of JSON has 64 bits
    date: str
    digest: str  # of a loose level's files, by which it is known again when it has been moved

    @property
    def key(self) -> tuple[object, ...]:
        game = self.kind, self.level, self.source, self.rung, self.threat
        return *game, self.difficulty, self.mods, self.players, self.guest

    @property
    def rank(self) -> tuple[int, float]:
        return self.score, -self.seconds


class _Versioned(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


class _Table(_Versioned):
    checksum: int
    items: list[Best]


class RecordFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: set[Path] = set()
        self._reported: set[Path] = set()

    def read_new(self) -> list[Best]:
        """What is in the files that have not been read before."""
        found: list[Best] = []
        for _ in range(_TRIES):  # another game may replace a file between its being listed and read
            paths = self._listed()
            for path in sorted(paths - self._read):
                found += self._read_one(path)
            if self._listed() == paths:
                break
        return found

    def is_short_of_copies(self) -> bool:
        return len(self._read & self._listed()) < 2

    def write(self, items: list[Best]) -> None:
        """They must include all that has been read. Raises OSError, and then nothing has been deleted."""
        data = msgspec.json.format(msgspec.json.encode(_Table(VERSION, _checksum(items), items)), indent=1)
        stem = f"best-{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:8]}"
        replaced = set(self._read)
        for path in (self.folder / f"{stem}.json", self.folder / f"{stem}-copy.json"):
            write_atomically(path, data + b"\n")
            self._read.add(path)
        for path in replaced:
            with suppress(OSError):
                path.unlink(missing_ok=True)
                self._read.remove(path)

    def _listed(self) -> set[Path]:
        try:
            return set(self.folder.glob(_PATTERN))
        except OSError:
            return set()

    def _read_one(self, path: Path) -> list[Best]:
        try:
            items = _items_in(File.on_disk(path))
        except ContentError as error:
            if path not in self._reported and path.exists():
                self._reported.add(path)
                warning = located(path, None, f"{error.cause}; it is left as it is")
                log.warning("%s", warning, extra=shown_as(words_for("error.records.unread", file=path.name)))
            return []
        self._read.add(path)
        return items


def _items_in(file: File) -> list[Best]:
    """Raises ContentError."""
    text = file.text()
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
            cause = f"these records have format {version}, and need a newer version of the game"
            raise ContentError(file, None, cause)
        table = msgspec.json.decode(text, type=_Table)
        if table.checksum != _checksum(table.items):
            raise ValueError("the checksum is wrong")
    except (ValueError, RecursionError) as error:
        raise ContentError(file, None, f"these records are damaged: {error}") from None
    return table.items


def _checksum(items: list[Best]) -> int:
    return zlib.crc32(msgspec.json.encode(items, order="sorted"))
