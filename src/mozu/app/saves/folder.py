"""The user's folder of saves, and the rules by which one may take the place of another."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from mozu.app.saves.encoding import Playthrough, SaveHeader, read_header
from mozu.core.content.files import MAX_FILE_BYTES, File
from mozu.core.errors import CommandError, ContentError
from mozu.core.folders import is_device_name, move, write_atomically
from mozu.core.player_errors import Refusal, UserFileError, disk_fault, words_for
from mozu.formats.save_container import version_of

CHECKPOINT = "checkpoint"  # the latest of any playthrough. One that makes way for it becomes checkpoint~N.
QUICK_SAVES = 5  # how many each playthrough keeps
_QUICK = re.compile(r"quick-(\d{1,9})", re.ASCII)
_EARLIER_CHECKPOINT = re.compile(r"checkpoint~(\d{1,9})", re.ASCII)
_NAME = re.compile(r"\w[\w .-]{0,79}")


def is_plain_name(name: str) -> bool:
    """Whether it names a file in one folder, on every system."""
    return bool(_NAME.fullmatch(name)) and not is_device_name(name)


@dataclass(frozen=True, slots=True)
class SaveEntry:
    name: str
    written: float  # seconds since 1970
    label: SaveHeader | None
    fault: ContentError | None = None  # why it has no label

    @property
    def is_checkpoint(self) -> bool:
        return self.name == CHECKPOINT or bool(_EARLIER_CHECKPOINT.fullmatch(self.name))

    @property
    def is_quick(self) -> bool:
        return bool(_QUICK.fullmatch(self.name))

    @property
    def is_living(self) -> bool:
        return self.label is not None and self.label.status != "lost"

    def is_of(self, playthrough: Playthrough) -> bool:
        return self.label is not None and self.label.playthrough.id == playthrough.id


class Saves:
    def __init__(self, user_folder: Path) -> None:
        self._folder = user_folder / "saves"

    def path(self, name: str) -> Path:
        """Raises CommandError for a name that could lead anywhere else."""
        if not (is_plain_name(name) or _EARLIER_CHECKPOINT.fullmatch(name)):
            raise Refusal(
                f"a save's name is letters, digits, spaces, dots and dashes, not '{name}'",
                words_for("error.save.name", name=name),
            )
        return self._folder / f"{name}.sav"

    def write(self, name: str, data: bytes) -> None:
        """Under a name that the player chose. Raises CommandError, and then nothing has changed."""
        path = self.path(name)
        label = read_header(File.on_disk(path), data)
        if label.status == "lost" and (name.lower() == CHECKPOINT or self._entry(name).is_living):
            raise CommandError(f"this game is lost, so it cannot be saved as '{name}'; choose a new name")
        if name.lower() == CHECKPOINT:
            self.write_checkpoint(data, label.playthrough)
        elif "~" in name or (_QUICK.fullmatch(name.lower()) and self._is_anothers(name, label.playthrough)):
            raise CommandError(f"the name '{name}' is kept for another game; choose a new one")
        else:
            self._write(name, data)

    def write_quick(self, data: bytes, playthrough: Playthrough) -> None:
        """Under a new number, so that the oldest goes only once the newest is safe. Raises CommandError."""
        own = [entry for entry in self._quick_saves() if entry.is_of(playthrough)]
        self._write(f"quick-{max(self._numbers(_QUICK), default=0) + 1}", data)
        self._remove(own[QUICK_SAVES - 1 :])

    def write_checkpoint(self, data: bytes, playthrough: Playthrough) -> None:
        """A playthrough keeps its latest, and its furthest if that is another. Raises CommandError."""
        own = [entry for entry in self._checkpoints() if entry.is_of(playthrough)]
        furthest = max(own, key=_progress, default=None)
        outdated = [each for each in own if each is not furthest or _progress(each) <= playthrough.progress]
        path = self.path(CHECKPOINT)
        if path.is_file() and CHECKPOINT not in [entry.name for entry in outdated]:
            number = max(self._numbers(_EARLIER_CHECKPOINT), default=0) + 1
            try:
                move(path, self.path(f"{CHECKPOINT}~{number}"))
            except OSError as error:
                raise _unwritable(path, error) from None
        self._write(CHECKPOINT, data)
        self._remove([entry for entry in outdated if entry.name != CHECKPOINT])

    def find(self, name: str, playthrough: Playthrough | None) -> Path:
        """What `load NAME` means. `checkpoint.sav` is the file itself. Raises CommandError."""
        if name == CHECKPOINT and (entry := _latest(self._checkpoints(), playthrough)):
            return self.path(entry.name)
        path = self.path(name)
        return path if path.is_file() else self.path(name.removesuffix(".sav"))

    def last_quick(self, playthrough: Playthrough | None) -> str:
        """Raises CommandError."""
        if not (entry := _latest(self._quick_saves(), playthrough)):
            raise Refusal("there is no quick-save yet", "error.save.no_quick")
        return entry.name

    def last_living(self, lost: SaveHeader) -> Path | None:
        """Where a game that was saved when it was lost is tried again from."""
        for entry in (*self._checkpoints(), *self._quick_saves()):
            label = entry.label
            is_same = label and (label.level, label.mode, label.status) == (lost.level, lost.mode, "playing")
            if is_same and entry.is_of(lost.playthrough):
                return self.path(entry.name)
        return None

    def names(self) -> list[str]:
        return [file.stem for file in File.on_disk(self._folder).children() if file.suffix == ".sav"]

    def entries(self) -> list[SaveEntry]:
        """The newest first."""
        return sorted(map(self._entry, self.names()), key=lambda entry: -entry.written)

    def _write(self, name: str, data: bytes) -> None:
        try:
            write_atomically(self.path(name), data)
        except OSError as error:
            raise _unwritable(self.path(name), error) from None

    def _remove(self, entries: list[SaveEntry]) -> None:
        for entry in entries:
            with suppress(OSError):
                self.path(entry.name).unlink()

    def _is_anothers(self, name: str, playthrough: Playthrough) -> bool:
        return (entry := self._entry(name)).is_living and not entry.is_of(playthrough)

    def _checkpoints(self) -> list[SaveEntry]:
        """The latest first."""
        names = [f"{CHECKPOINT}~{number}" for number in self._numbers(_EARLIER_CHECKPOINT)]
        return [self._entry(name) for name in [CHECKPOINT] * (CHECKPOINT in self.names()) + names]

    def _quick_saves(self) -> list[SaveEntry]:
        """The latest first."""
        return [self._entry(f"quick-{number}") for number in self._numbers(_QUICK)]

    def _numbers(self, pattern: re.Pattern[str]) -> list[int]:
        matches = filter(None, map(pattern.fullmatch, self.names()))
        return sorted((int(match[1]) for match in matches), reverse=True)

    def _entry(self, name: str) -> SaveEntry:
        path, written = self._folder / f"{name}.sav", 0.0
        try:
            status = path.stat()
            written = status.st_mtime
            return SaveEntry(
                name, written, _label_of(path, (status.st_mtime_ns, status.st_size, status.st_ino))
            )
        except ContentError as error:
            return SaveEntry(name, written, None, error)
        except OSError as error:
            words = words_for("error.unreadable", file=path)
            return SaveEntry(name, written, None, UserFileError(path, str(error.strerror), words))


def _unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal(f"{path} cannot be written: {error.strerror}", disk_fault("error.unwritable", path, error))


@lru_cache(maxsize=1024)
def _label_of(path: Path, stamp: tuple[int, int, int]) -> SaveHeader:
    with path.open("rb") as stream:
        head = stream.read(16)
        size = MAX_FILE_BYTES if version_of(head) == 1 else int.from_bytes(head[12:], "little")
        return read_header(File.on_disk(path), head + stream.read(min(size, stamp[1])))


def _progress(entry: SaveEntry) -> tuple[int, int]:
    return entry.label.playthrough.progress if entry.label else (0, 0)


def _latest(entries: list[SaveEntry], playthrough: Playthrough | None) -> SaveEntry | None:
    """Its own, or else any that is not lost, or else any."""
    living = [entry for entry in entries if entry.is_living]
    own = [entry for entry in living if playthrough and entry.is_of(playthrough)]
    return next(iter(own or living or entries), None)
