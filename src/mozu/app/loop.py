"""When ticks happen: as fast as a script asks for them, or by the clock."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mozu.app.errors.flight_recorder import RECORDER
from mozu.app.game import Game
from mozu.sim.clock import TICK

LONGEST_FRAME = 0.25  # seconds; after a longer stall the game goes on from where it was


def run_scripts(game: Game) -> None:
    """Time passes only in `wait`, until the last command is done."""
    game.console.run_ready()
    while not game.console.is_idle and not game.is_over:
        game.tick()
        game.console.run_ready()


class FixedTimestep:
    """Turns frames of any length into whole ticks."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._owed = 0.0  # seconds

    @property
    def between_ticks(self) -> float:
        """How far the clock is from the last tick to the next, from 0 to 1."""
        return min(self._owed / TICK, 1.0)

    def pass_time(self, seconds: float) -> None:
        self._game.session.poll()
        self._owed += min(seconds, LONGEST_FRAME) * self._game.session.pace
        self._game.console.run_ready()
        while self._owed >= TICK and not self._game.is_over:
            self._owed -= TICK
            RECORDER.before_tick(self._game)
            self._game.tick()
            self._game.console.run_ready()
        self._game.session.flush()


@contextmanager
def shielded(game: Game, *let_through: type[Exception]) -> Iterator[None]:
    """A server's values reach every layer of the client. One that trips a layer ends only that session."""
    try:
        yield
    except Exception as error:
        if isinstance(error, (OSError, *let_through)) or not game.session.survive(error):
            raise


def run_by_clock(game: Game, goes_on: Callable[[], bool]) -> None:
    """With no window to wait for."""
    pacer, last = FixedTimestep(game), time.perf_counter()
    while not game.is_over and goes_on():
        before, last = last, time.perf_counter()
        with shielded(game):
            pacer.pass_time(last - before)
        due = TICK * (game.session.unhurried_ticks - pacer.between_ticks) / max(game.session.pace, 1.0)
        time.sleep(max(last + due - time.perf_counter(), 0.0))
