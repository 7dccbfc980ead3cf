"""Where a game's ticks come from."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mozu.core.arrays import Vec
from mozu.sim.command import Command
from mozu.sim.events import Event
from mozu.sim.start import Entrant
from mozu.sim.state.game import Mode
from mozu.sim.state.loadout import Loadout

if TYPE_CHECKING:
    from mozu.app.game import Game


class Session:
    """This one is a game played alone. A host adds others' commands; a guest and a demo only watch."""

    is_authority = True  # the rules run here, so the console may change the world
    is_replay = False  # of a game that is over

    def __init__(self, game: "Game") -> None:
        self.game = game

    @property
    def can_pause(self) -> bool:
        return True

    @property
    def pace(self) -> float:
        """How fast the clock runs."""
        return 1.0

    @property
    def unhurried_ticks(self) -> int:
        """How many may be saved up and run together, since nobody would see them sooner."""
        return 1

    @property
    def slip(self) -> Vec:
        """From the player's eye to the camera, which glides after a correction."""
        return 0.0, 0.0, 0.0

    @property
    def is_frozen(self) -> bool:
        """Ticks go on, but the world stands still."""
        return False

    def allows(self, command: str) -> bool:
        """One that is not marked as local."""
        return self.is_authority

    def poll(self) -> None:
        """In every frame, whether or not a tick is due."""

    def tick(self, commands: Mapping[str, Command] | None) -> list[Event]:
        """By default with the commands of the local controls. Gives the tick's events."""
        game = self.game
        if not game.is_playing:
            game.frontend.idle()
            return []
        game.tell(events := game.step(game.input.take() if commands is None else commands))
        return events

    def flush(self) -> None:
        """After a frame's ticks."""

    def entrants(self, mode: Mode, company: list[Entrant]) -> list[Entrant]:
        """Who a new game begins with, given those who would come along from the last."""
        return company or [Entrant()]

    def choose(self, loadout: Loadout | None = None) -> None:
        """Tells the others, if there are any."""

    def attendees(self, possessed: str) -> list[str]:
        """Who is there when a save is loaded, which was made through that player's eyes."""
        return [possessed]

    def begun(self) -> None:
        """Another world has taken the place of the last: a new game, a loaded one or the menu's scene."""

    def drawn(self, tick: float) -> None:
        """A frame has shown the world as of this moment."""

    def survive(self, error: Exception) -> bool:
        """Showing the game has failed. If that may be another machine's doing, this ends and says so."""
        return False

    def close(self) -> None:
        """Another session is taking its place, or the program ends."""
