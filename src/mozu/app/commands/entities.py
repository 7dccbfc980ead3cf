"""Commands that act on entities: trigger them, animate them, find paths for them, and release birds."""

from typing import Any

import msgspec

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.errors import CommandError, did_you_mean
from mozu.sim.birds.flock import release
from mozu.sim.characters import manipulating
from mozu.sim.characters.animation import play_clip
from mozu.sim.entities.dispatch import fire
from mozu.sim.routes.requests import order
from mozu.sim.state.manipulators import remove_manipulator
from mozu.sim.story.lookup import the_creature

_SPREAD = 18.0  # metres


class EntityCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(is_local=True)
    def path(self, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float) -> None:
        """Print a soldier's way on foot between two places. A partial one is not found."""
        path = self._game.sim.nav.path((x, y, z), (to_x, to_y, to_z))
        self._game.console.report("path", found=path.found, length=path.length, points=path.points)

    @command(is_cheat=True)
    def goto(self, name: str, x: float, y: float, z: float) -> None:
        """Order a soldier to walk there."""
        sim = self._game.sim
        soldiers = [creature for creature in sim.state.creatures if creature.mind]
        if name not in (names := [soldier.name for soldier in soldiers]):
            raise CommandError(f"there is no soldier '{name}'{did_you_mean(name, names)}")
        for soldier in soldiers:
            if soldier.name == name:
                order(sim, soldier, (x, y, z))

    @command(is_cheat=True)
    def perform(self, name: str, clip: str) -> None:
        """Have a creature play any clip in models/clips, such as `throw`, `climb` or `talk`."""
        creatures = {creature.name: creature for creature in self._game.sim.state.creatures}
        if name not in creatures:
            raise CommandError(f"nobody is called '{name}'{did_you_mean(name, creatures)}")
        play_clip(self._game.sim, creatures[name], clip)

    @command()
    def manipulators(self, name: str) -> None:
        """Print a creature's manipulators, in the order in which they act."""
        own = the_creature(self._game.sim, name).manipulators
        self._game.console.report("manipulators", name=name, items=msgspec.to_builtins(own))

    @command(is_cheat=True)
    def add_manipulator(self, name: str, kind: str, *options: str) -> None:
        """Give a creature a manipulator, such as `look_at target=player` or `hit_flash color=1,1,1`."""
        sim, fields = self._game.sim, dict[str, Any]()
        for key, equals, value in (each.partition("=") for each in options):
            if not equals:
                raise CommandError(f"write '{key}' as KEY=VALUE")
            fields[key] = value.split(",") if "," in value and key != "before" else value
        manipulating.add(sim, the_creature(sim, name), kind, fields)

    @command(is_cheat=True)
    def remove_manipulator(self, name: str, kind: str) -> None:
        """Take a manipulator from a creature, such as `flinch` or `feet`."""
        remove_manipulator(the_creature(self._game.sim, name), kind)

    @command(is_cheat=True)
    def fire(self, name: str) -> None:
        """Trigger every entity of this name."""
        names = {entity.name for entity in self._game.sim.level.entities if entity.name}
        if name not in names:
            raise CommandError(f"there is no entity '{name}'{did_you_mean(name, sorted(names))}")
        fire(self._game.sim, name)

    @command(is_cheat=True)
    def birds(self, n: int) -> None:
        """Release a flock over the player."""
        sim = self._game.sim
        release(sim, n, sim.eye(self._game.me), _SPREAD)
