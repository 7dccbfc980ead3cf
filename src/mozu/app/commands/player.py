"""Commands that work the player's controls, place him, and cheat for him."""

import logging

from mozu.app.game import Game
from mozu.core.console.commands import ConsoleCommand, command
from mozu.sim.angles import angles_towards
from mozu.sim.command import CONTROLS
from mozu.sim.joining import join
from mozu.sim.movement.placement import place

log = logging.getLogger(__name__)


def control_commands(game: Game) -> list[ConsoleCommand]:
    def pair(name: str, control: int) -> list[ConsoleCommand]:
        def press() -> None:
            game.controls.press(control)

        def release() -> None:
            game.controls.release(control)

        press.__doc__, release.__doc__ = f"Hold the {name} control.", f"Let go of the {name} control."
        return [ConsoleCommand(f"+{name}", press), ConsoleCommand(f"-{name}", release)]

    return [each for name, control in CONTROLS.items() for each in pair(name, control)]


class PlayerCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def join(self, name: str, team: str = "") -> None:
        """Add a player, on the first one's team unless another is named. He stands still until possessed."""
        join(self._game.sim, name, team or None)

    @command()
    def possess(self, name: str) -> None:
        """Become this player: the keys, the console's commands and the picture are then his."""
        self._game.possess(name)

    @command()
    def setpos(self, x: float, y: float, z: float) -> None:
        """Put the player's feet here, or at the nearest free place."""
        place(self._game.sim, self._game.me, (x, y, z))

    @command()
    def setang(self, heading: float, pitch: float = 0.0) -> None:
        """Turn the player. Heading 0 faces +Y and grows to the left; pitch grows upward."""
        self._game.player.face(heading, pitch)

    @command()
    def lookat(self, x: float, y: float, z: float) -> None:
        """Turn the player's eye to a point."""
        self.setang(*angles_towards(self._game.sim.eye(self._game.me), (x, y, z)))

    @command()
    def god(self) -> None:
        """Toggle taking no harm."""
        self._toggle("god")

    @command()
    def ignoreall(self) -> None:
        """Toggle every enemy ignoring the player."""
        self._toggle("ignoreall")

    @command()
    def noclip(self) -> None:
        """Toggle flying through everything."""
        sim, me = self._game.sim, self._game.me
        sim.state.bodies["is_flying"][me.number] = self._toggle("noclip")
        place(sim, me, sim.position(me), is_meant=False)

    def _toggle(self, cheat: str) -> bool:
        cheats = self._game.player.cheats
        setattr(cheats, cheat, is_on := not getattr(cheats, cheat))
        log.info("%s is %s", cheat, "on" if is_on else "off")
        return is_on
