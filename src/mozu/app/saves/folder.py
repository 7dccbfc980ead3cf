"""The user's folder of saves."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mozu.app.saves.encoding import Label, read_label
from mozu.core.content.files import File
from mozu.core.errors import CommandError, ContentError
from mozu.core.folders import write_atomically

CHECKPOINT = "checkpoint"
QUICK_SAVES = 5  # how many are kept
_QUICK = re.compile(r"quick-(\d{1,9})", re.ASCII)
_NAME = re.compile(r"\w[\w .-]{0,79}")
_DEVICES = re.compile(
    r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE
)  # Windows has these in every folder
_LABEL_BYTES = 1 << 16


@dataclass(frozen=True, slots=True)
class SaveEntry:
    name: str
    written: float  # seconds since 1970
    label: Label | None
    fault: str = ""  # why it has no label


class Saves:
    def __init__(self, user_folder: Path) -> None:
        self._folder = user_folder / "saves"

    def path(self, name: str) -> Path:
        """Raises CommandError for a name that could lead anywhere else."""
        if not _NAME.fullmatch(name) or _DEVICES.fullmatch(name):
            raise CommandError(f"a save's name is letters, digits, spaces, dots and dashes, not '{name}'")
        return self._folder / f"{name}.sav"

    def write(self, name: str, data: bytes) -> None:
        """Raises CommandError, and then the save that had this name is as it was."""
        try:
            write_atomically(self.path(name), data)
        except OSError as error:
            raise CommandError(f"{self.path(name)} cannot be written: {error.strerror}") from None

    def write_quick(self, data: bytes) -> None:
        """Under a new number, so that the oldest goes only once the newest is safe. Raises CommandError."""
        numbers = self._quick_numbers()
        self.write(f"quick-{max(numbers, default=0) + 1}", data)
        for number in numbers[: 1 - QUICK_SAVES]:
            with suppress(OSError):
                self.path(f"quick-{number}").unlink()

    def last_quick(self) -> str:
        """Raises CommandError."""
        if not (numbers := self._quick_numbers()):
            raise CommandError("there is no quick-save yet")
        return f"quick-{numbers[-1]}"

    def names(self) -> list[str]:
        return [file.stem for file in File.on_disk(self._folder).children() if file.suffix == ".sav"]

    def entries(self) -> list[SaveEntry]:
        """The newest first."""
        return sorted(map(self._entry, self.names()), key=lambda entry: -entry.written)

    def _entry(self, name: str) -> SaveEntry:
        path, written = self._folder / f"{name}.sav", 0.0
        try:
            written = path.stat().st_mtime
            with path.open("rb") as stream:
                return SaveEntry(name, written, read_label(File.on_disk(path), stream.read(_LABEL_BYTES)))
        except (OSError, ContentError) as error:
            return SaveEntry(name, written, None, str(error))

    def _quick_numbers(self) -> list[int]:
        return sorted(int(match[1]) for name in self.names() if (match := _QUICK.fullmatch(name)))
