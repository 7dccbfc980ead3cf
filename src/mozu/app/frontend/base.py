"""All that the game asks of whoever is watching it."""

from pathlib import Path
from typing import Any, Literal

from mozu.client.spectator import Spectator
from mozu.client.viewer import CameraPose
from mozu.core.caching.resource_cache import SHELVES
from mozu.core.content.files import File
from mozu.core.errors import CommandError
from mozu.level.level import Level, load_level
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

Toggle = Literal["thirdperson", "console", "pause", "map", "chat", "team chat"]


class Frontend:
    """Whoever watches the game. This one is nobody: a headless run."""

    has_picture = False
    is_live = False  # it is drawn by the clock, and a person answers it

    def __init__(self) -> None:
        self.spectator = Spectator()
        self.wants_scores = False  # the scoreboard's key is down

    @property
    def camera(self) -> CameraPose | None:
        """Where the last picture was taken from."""
        return None

    def load(self, file: File) -> Level:
        """The level, with all that showing it takes made ready. Raises ContentError."""
        return load_level(file)

    def begin(self, sim: Simulation) -> None:
        """A new or restored game begins, on the level last loaded."""

    def hand_over(self) -> None:
        """The keys belong to another player now."""

    def cut(self) -> None:
        """The same game has jumped to another time, earlier or later."""

    def forget_assets(self) -> None:
        """Models, textures or shaders have been edited. None that is loaded may be used again."""

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        """A tick has passed."""

    def idle(self) -> None:
        """A tick's time has passed with no game on."""

    def notify(self, identifier: str) -> None:
        """Something for the player's eyes that is no event of the game's."""

    def toggle(self, what: Toggle) -> None:
        """Switches something that only changes how the game is watched."""

    def open_menu(self, page: str) -> None:
        """With no page, the pause or else the main menu. Raises MozuError."""

    def leave_content(self) -> None:
        """Other mods are about to be mounted: nothing may go on reading or showing the present ones."""

    def screenshot(self, path: Path) -> None:
        raise CommandError("a headless game has no picture; use --offscreen")

    def describe(self, what: str) -> dict[str, Any]:
        """The fields of a `dump` that is about the picture."""
        if what == "resources":
            return dict.fromkeys(SHELVES, 0)
        raise CommandError(f"a headless game has no {what} to dump; use --offscreen")
