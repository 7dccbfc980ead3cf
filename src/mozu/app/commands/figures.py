"""Commands that move a creature's body without its say."""

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.errors import CommandError, did_you_mean
from mozu.sim.figures.animating import perform


class FigureCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def perform(self, name: str, clip: str) -> None:
        """Have a creature play any clip in models/clips, such as `throw`, `climb` or `talk`."""
        creatures = {creature.name: creature for creature in self._game.sim.state.creatures}
        if name not in creatures:
            raise CommandError(f"nobody is called '{name}'{did_you_mean(name, creatures)}")
        perform(self._game.sim, creatures[name], clip)
