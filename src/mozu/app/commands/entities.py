"""Commands that ask the navmesh for a way, and send a soldier along one."""

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.errors import CommandError, did_you_mean
from mozu.sim.routes.requests import order


class RouteCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def path(self, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float) -> None:
        """Print a soldier's way on foot between two places. A partial one is not found."""
        path = self._game.sim.nav.path((x, y, z), (to_x, to_y, to_z))
        self._game.console.report("path", found=path.found, length=path.length, points=path.points)

    @command()
    def goto(self, name: str, x: float, y: float, z: float) -> None:
        """Order a soldier to walk there."""
        sim = self._game.sim
        soldiers = [creature for creature in sim.state.creatures if creature.mind]
        if name not in (names := [soldier.name for soldier in soldiers]):
            raise CommandError(f"there is no soldier '{name}'{did_you_mean(name, names)}")
        for soldier in soldiers:
            if soldier.name == name:
                order(sim, soldier, (x, y, z))
