"""Commands for the player: his controls, position, cheats and weapons, and the bot that can play for him."""

import logging
from typing import get_args

from mozu.app.game import Game
from mozu.core.console.commands import ConsoleCommand, command
from mozu.core.content.mounts import content_files
from mozu.core.errors import CommandError
from mozu.sim.angles import angles_towards
from mozu.sim.attendance import depart, join
from mozu.sim.autoplay.behaviours import hand_over, has_more_to_play
from mozu.sim.clock import ticks
from mozu.sim.command import CONTROLS, Control
from mozu.sim.hierarchy.nodes import CreatureNode
from mozu.sim.hierarchy.parents import rebase
from mozu.sim.movement.placement import place
from mozu.sim.state.pilot import Manner
from mozu.sim.weapons.inventory import give, slots_in_order

log = logging.getLogger(__name__)

MANNERS: dict[str, Manner] = {each: each for each in get_args(Manner)}


def control_commands(game: Game) -> list[ConsoleCommand]:
    def pair(name: str, control: int) -> list[ConsoleCommand]:
        def press() -> None:
            game.controls.press(control)

        def release() -> None:
            game.controls.release(control)

        press.__doc__, release.__doc__ = f"Hold the {name} control.", f"Let go of the {name} control."
        return [
            ConsoleCommand(f"+{name}", press, is_local=True),
            ConsoleCommand(f"-{name}", release, is_local=True),
        ]

    return [each for name, control in CONTROLS.items() for each in pair(name, control)]


class PlayerCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def join(self, name: str, team: str = "") -> None:
        """Add a player, on the first one's team unless another is named. He stands still until possessed."""
        join(self._game.sim, name, team or None)

    @command()
    def part(self, name: str) -> None:
        """Take a player out of the game, as if he had left it. `join` brings him back as he was."""
        game = self._game
        if (player := game.sim.player_named(name)) is game.player:
            raise CommandError("possess another player first")
        depart(game.sim, player)

    @command()
    def possess(self, name: str) -> None:
        """Become this player: the keys, the console's commands and the picture are then his."""
        self._game.possess(name)

    @command(is_cheat=True)
    def setpos(self, x: float, y: float, z: float) -> None:
        """Put the player's feet here, or at the nearest free place."""
        place(self._game.sim, self._game.me, (x, y, z))
        rebase(self._game.sim, CreatureNode(self._game.sim, self._game.me))

    @command(is_local=True)
    def setang(self, heading: float, pitch: float = 0.0) -> None:
        """Turn the player. Heading 0 faces +Y and grows to the left; pitch grows upward."""
        game = self._game
        if game.session.is_authority:
            game.player.face(heading, pitch)
        else:
            game.controls.aim(game.player, heading, pitch)

    @command(is_local=True)
    def lookat(self, x: float, y: float, z: float) -> None:
        """Turn the player's eye to a point."""
        self.setang(*angles_towards(self._game.sim.eye(self._game.me), (x, y, z)))

    @command(is_local=True)
    def flashlight(self) -> None:
        """Toggle the flashlight."""
        self._game.controls.pressed ^= Control.FLASHLIGHT

    @command(is_cheat=True)
    def god(self) -> None:
        """Toggle taking no harm."""
        self._toggle("god")

    @command(is_cheat=True)
    def ignoreall(self) -> None:
        """Toggle every enemy ignoring the player."""
        self._toggle("ignoreall")

    @command(is_cheat=True)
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

    @command(choices=lambda: [file.stem for file in content_files("config/weapons", ".toml")], is_cheat=True)
    def give(self, weapon: str) -> None:
        """Give the player a weapon, loaded and with more to spare, and draw it."""
        give(self._game.sim, self._game.me, weapon.lower())

    @command(is_local=True)
    def weapon_group(self, group: int) -> None:
        """Draw a weapon of this group; again, its next."""
        guns, kinds = self._game.me.guns, self._game.catalog.weapons
        self._draw_after([slot for slot in self._slots() if kinds[guns[slot].kind].group == group])

    @command(is_local=True)
    def weapon_next(self) -> None:
        """Draw the next weapon."""
        self._draw_after(self._slots())

    @command(is_local=True)
    def weapon_previous(self) -> None:
        """Draw the previous weapon."""
        self._draw_after(self._slots()[::-1])

    @command(is_local=True)
    def weapon_last(self) -> None:
        """Draw the weapon that was held before this one."""
        self._game.controls.weapon = self._game.me.drawn_before

    def _slots(self) -> list[int]:
        return slots_in_order(self._game.sim, self._game.me)

    def _draw_after(self, slots: list[int]) -> None:
        controls = self._game.controls
        held = controls.weapon if controls.weapon >= 0 else self._game.me.drawn
        if slots:
            controls.weapon = slots[(slots.index(held) + 1) % len(slots)] if held in slots else slots[0]

    @command(is_local=True)
    def autoplay(self, seconds: float, manner: str = "careful") -> None:
        """Let a bot play until the mission ends or the time is up; 0 stops it. Also `charge` or `sneak`."""
        if seconds < 0.0 or manner.lower() not in MANNERS:
            raise CommandError(f"write it as: autoplay SECONDS [{'|'.join(MANNERS)}], with 0 seconds or more")
        game, name = self._game, self._game.player.name
        hand_over(game.sim, game.player, ticks(seconds), MANNERS[manner.lower()])
        game.console.wait_while(lambda: _is_still_playing(game, name), ticks(seconds))

    @command(is_local=True)
    def autolog(self) -> None:
        """Print what the bot is doing, and the last things that it did."""
        pilot, route = self._game.player.pilot, self._game.me.route
        if pilot is None:
            raise CommandError("the bot has not played this game; `autoplay SECONDS` lets it")
        goal = pilot.goal and pilot.goal.title
        self._game.console.report(
            "autolog", action=pilot.mind.state, errand=goal, route=route.status, items=pilot.log
        )


def _is_still_playing(game: Game, name: str) -> bool:
    players = game.sim.state.players if game.is_playing else []
    return any(each.name == name and has_more_to_play(game.sim, each) for each in players)
