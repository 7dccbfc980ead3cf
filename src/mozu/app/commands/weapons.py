"""Commands that hand out weapons and choose among them."""

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.content.mounts import content_files
from mozu.sim.weapons.inventory import give, slots_in_order


class WeaponCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=lambda: [file.stem for file in content_files("config/weapons", ".toml")])
    def give(self, weapon: str) -> None:
        """Give the player a weapon, loaded and with more to spare, and draw it."""
        give(self._game.sim, self._game.me, weapon.lower())

    @command()
    def weapon_group(self, group: int) -> None:
        """Draw a weapon of this group; again, its next."""
        guns, kinds = self._game.me.guns, self._game.catalog.weapons
        self._draw_after([slot for slot in self._slots() if kinds[guns[slot].kind].group == group])

    @command()
    def weapon_next(self) -> None:
        """Draw the next weapon."""
        self._draw_after(self._slots())

    @command()
    def weapon_previous(self) -> None:
        """Draw the previous weapon."""
        self._draw_after(self._slots()[::-1])

    @command()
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
