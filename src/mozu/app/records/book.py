"""The best result of each kind of game, on each level and difficulty."""

import logging
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from mozu.app.records.files import Best, RecordFiles
from mozu.app.records.levels import LevelIdentity, legal
from mozu.core.content.files import File
from mozu.core.content.mounts import is_mounted
from mozu.core.errors import located
from mozu.core.player_errors import disk_fault, shown_as

log = logging.getLogger(__name__)


class RecordBook:
    def __init__(self, user_folder: Path) -> None:
        self.user_folder = user_folder
        self.is_unwritten = False  # the disk has refused something, which waits here
        self._files: RecordFiles | None = None
        self._best: dict[tuple[object, ...], Best] = {}

    def keep_on_disk(self) -> None:
        """Without this it lasts only as long as the game, as for a warm-up or a benchmark."""
        self._files = RecordFiles(self.user_folder / "records")

    def all(self) -> list[Best]:
        """With what other games have written since the last call."""
        self._merge(self._files.read_new() if self._files else ())
        return [self._best[key] for key in sorted(self._best)]

    def results(self, kind: str, level: File, rung: str = "") -> list[Best]:
        """The best first, on any difficulty, but for any that were set with a mod that is not loaded."""
        records, identity = self.all(), LevelIdentity.of_file(level, self.user_folder)
        wanted = kind, legal(identity.name), identity.source_among(records), rung
        fitting = (each for each in records if each.key[:4] == wanted and all(map(is_mounted, each.mods)))
        return sorted(fitting, key=lambda each: each.rank, reverse=True)

    def best(self, kind: str, level: File, difficulty: str | None = None, rung: str = "") -> Best | None:
        results = self.results(kind, level, rung)
        return next((each for each in results if difficulty in (None, each.difficulty)), None)

    def enter(self, result: Best) -> Best | None:
        """Gives the best before it."""
        self.all()
        before = self._best.get(result.key)
        self._merge([result])
        if self._best[result.key] != before or (self._files and self._files.is_short_of_copies()):
            self.is_unwritten = True
        self.write()
        return before

    def write(self) -> None:
        """Whatever is not on the disk yet. A refusal is a warning."""
        if self._files and self.is_unwritten:
            try:
                self._files.write(self.all())
            except OSError as error:
                cause = f"your records cannot be written: {error.strerror or error}"
                warning = located(self._files.folder, None, f"{cause}; the earlier ones are safe")
                words = disk_fault("error.records.unwritable", self._files.folder, error)
                log.warning("%s", warning, extra=shown_as(words))
                return
        self.is_unwritten = False

    def _merge(self, results: Iterable[Best]) -> None:
        for result in results:
            old = self._best.get(result.key, result)
            medals = tuple(sorted({*old.medals, *result.medals}))
            self._best[result.key] = replace(result if result.rank > old.rank else old, medals=medals)
