"""Commands that choose the level, add to it, and save it."""

import re
from pathlib import Path

from mozu.app.game import Game
from mozu.core.commands import command
from mozu.core.errors import CommandError
from mozu.core.files import File
from mozu.core.folders import write_atomically
from mozu.core.mounts import content_files
from mozu.level.level import find_level, level_names
from mozu.sim.factory import spawn_at
from mozu.sim.snapshot import write_snapshot


class WorldCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=level_names)
    def map(self, name: str) -> None:
        """Play a level, by its name or its file."""
        self._game.open(find_level(name))

    @command()
    def maps(self) -> None:
        """List the levels."""
        self._game.console.report("maps", items=[{"name": name, "campaign": False} for name in level_names()])

    @command()
    def restart(self) -> None:
        """Begin this level again."""
        self._game.restart()

    @command()
    def retry(self) -> None:
        """Go back to the checkpoint last passed, or else begin this level again."""
        self._game.retry()

    @command(choices=lambda: [f"npc_{file.stem}" for file in content_files("config/enemies", ".toml")])
    def spawn(self, class_: str, x: float, y: float, z: float, heading: float = 0.0, name: str = "") -> None:
        """Make an entity."""
        spawn_at(self._game.sim, class_, (x, y, z), heading, {"targetname": name})

    @command()
    def save(self, name: str) -> None:
        """Save the game, in saves/ in the user's folder."""
        try:
            write_atomically(self._save_path(name), write_snapshot(self._game.sim))
        except OSError as error:
            raise CommandError(f"{self._save_path(name)} cannot be written: {error.strerror}") from None
        self._game.audience.notify("hud.saved")

    @command()
    def load(self, name: str) -> None:
        """Go on from a save."""
        self._game.restore(File.on_disk(self._save_path(name)))

    @command()
    def quit(self) -> None:
        """Leave the game."""
        self._game.is_over = True
        self._game.console.abandon()

    def _save_path(self, name: str) -> Path:
        if not re.fullmatch(r"\w[\w .-]{0,79}", name):
            raise CommandError(f"a save's name is letters, digits, spaces, dots and dashes, not '{name}'")
        return self._game.save_path(name)
