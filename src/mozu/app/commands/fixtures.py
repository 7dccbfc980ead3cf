"""Commands that work the level's own entities."""

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.errors import CommandError, did_you_mean
from mozu.sim.entities.dispatch import fire


class EntityCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def fire(self, name: str) -> None:
        """Trigger every entity of this name."""
        names = {entity.name for entity in self._game.sim.level.entities if entity.name}
        if name not in names:
            raise CommandError(f"there is no entity '{name}'{did_you_mean(name, sorted(names))}")
        fire(self._game.sim, name)
