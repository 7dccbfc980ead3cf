"""The command that begins a skirmish."""

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.level.level import find_level, level_names


class SkirmishCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=level_names)
    def skirmish(self, level: str = "") -> None:
        """Fight waves of soldiers on a level, by its name or its file, or else on this one."""
        game = self._game
        game.open(find_level(level) if level else game.sim.level.file, "skirmish")
