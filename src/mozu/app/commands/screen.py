"""Commands about the picture. Those that only a window can obey do nothing without one."""

import time
from pathlib import Path

from mozu.app.game import Game
from mozu.core.console.commands import command


def _pages() -> list[str]:
    from mozu.app.menus.pages import PAGES  # only now, so that a headless game never loads the client

    return [*PAGES, "off"]


class ScreenCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(is_local=True)
    def screenshot(self, file: str = "") -> None:
        """Write the picture to a .png or .jpg; by default to screenshots/ in the user's folder."""
        path = Path(file).expanduser()
        if not file:
            folder, stamp = self._game.user_folder / "screenshots", time.strftime("%Y%m%d-%H%M%S")
            path = next(p for n in range(1, 1000) if not (p := folder / f"{stamp}-{n}.png").exists())
        self._game.frontend.screenshot(path)
        if not file:
            self._game.frontend.notify("hud.screenshot")

    @command(is_local=True)
    def thirdperson(self) -> None:
        """Toggle the chase camera."""
        self._game.frontend.toggle("thirdperson")

    @command(is_local=True)
    def automap(self) -> None:
        """Show the map of the surroundings, then of the whole level if that is more, then put it away."""
        self._game.frontend.toggle("map")

    @command("+scores", is_local=True)
    def show_scores(self) -> None:
        """Show the scoreboard."""
        self._game.frontend.wants_scores = True

    @command("-scores", is_local=True)
    def hide_scores(self) -> None:
        """Put the scoreboard away."""
        self._game.frontend.wants_scores = False

    @command(is_local=True)
    def chat(self) -> None:
        """Open a line to type to everybody in."""
        self._game.frontend.toggle("chat")

    @command(is_local=True)
    def chat_team(self) -> None:
        """Open a line to type to your team in."""
        self._game.frontend.toggle("team chat")

    @command(is_local=True)
    def console(self) -> None:
        """Open or close the console."""
        self._game.frontend.toggle("console")

    @command(is_local=True)
    def pause(self) -> None:
        """Stop the clock and open the menu, or go on."""
        self._game.frontend.toggle("pause")

    @command(choices=_pages, is_local=True)
    def menu(self, page: str = "") -> None:
        """Open a page of the menu, or with `off` go back to the game. `main` ends the game."""
        self._game.frontend.open_menu(page.lower())
