"""Where a playthrough has got to, and the save that `retry` goes back to."""

from contextlib import suppress
from dataclasses import replace

from mozu.app.saves.encoding import Playthrough, SaveHeader
from mozu.app.saves.folder import Saves
from mozu.core.content.files import File
from mozu.core.errors import ContentError


class Progress:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self.playthrough = Playthrough.new()
        self.fallback: bytes | None = None  # the save last made or loaded in this game

    def begin_playthrough(self) -> None:
        self.playthrough, self.fallback = Playthrough.new(), None

    def begin_mission(self, is_next: bool = False) -> None:
        """The same one again, or the one after it."""
        missions = self.playthrough.missions + is_next
        self.playthrough, self.fallback = replace(self.playthrough, missions=missions, checkpoints=0), None

    def pass_checkpoint(self) -> None:
        self.playthrough = replace(self.playthrough, checkpoints=self.playthrough.checkpoints + 1)

    def go_on_from(self, data: bytes, label: SaveHeader, status: str, is_retry: bool) -> None:
        """A save has been loaded."""
        # Format 1's saves belong to no playthrough, so nothing ever takes their place.
        if label.playthrough.id:
            self.playthrough = label.playthrough
        elif not is_retry:
            self.playthrough = Playthrough.new()
        self.fallback = data if status == "playing" else None
        if status == "lost" and (living := self._saves.last_living(label)):
            with suppress(ContentError):
                self.fallback = File.on_disk(living).read()
