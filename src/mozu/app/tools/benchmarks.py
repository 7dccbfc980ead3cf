"""`mozu bench`: lends the benchmarks the real game, with default settings."""

import builtins
import gc
import logging
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from mozu.app.bootstrap import assemble
from mozu.app.errors.logs import start_logging
from mozu.app.frontend.render import RenderFrontend
from mozu.app.game import Game
from mozu.app.jit_precompile import announce_compiling, warm_up
from mozu.app.loop import run_by_clock, run_scripts
from mozu.bench.checkouts import Checkout
from mozu.bench.context import BenchContext
from mozu.bench.report import chosen, report
from mozu.client.screen import Screen
from mozu.core.content.files import File
from mozu.core.content.mounts import mount_content
from mozu.core.errors import MozuError
from mozu.core.folders import game_folder
from mozu.core.gc_control import collect_and_freeze
from mozu.core.settings.store import Settings
from mozu.level.level import find_level
from mozu.sim.events import Event
from mozu.sim.precache import precache_list
from mozu.sim.routes.following import prepare_routes
from mozu.sim.simulation import Simulation
from mozu.sim.world import World

if TYPE_CHECKING:
    from mozu.net.server import Server

_LOOPBACK = "127.0.0.1"
_QUICK = 0.05  # of the usual work
log = logging.getLogger(__name__)


def run_bench(
    names: Sequence[str],
    as_json: bool,
    level: str,
    data: Path | None,
    is_quick: bool,
    mods: Sequence[Path] = (),
    against: Path | None = None,
) -> int:
    """The exit status. Raises MozuError."""
    if against and mods:
        raise MozuError("--against measures the two games without mods")
    other = Checkout(against, level, is_quick) if against else None
    names = chosen(names, other)
    if data and not data.is_dir():
        raise MozuError(f"{data} is no folder")
    with tempfile.TemporaryDirectory(prefix="mozu-bench-", ignore_cleanup_errors=True) as folder:
        start_logging(Path(folder))
        announce_compiling()
        mount_content(mods)
        if not (public := data or game_folder().parent / "shared" / "data").is_dir():
            log.info(
                "No public files are at hand (see --data), so the inputs are %s and generated ones.", level
            )
        context = BenchContext(
            Host(Path(folder), mods), find_level(level), public, Path(folder), _QUICK if is_quick else 1.0
        )
        is_drawing_already = hasattr(builtins, "base")
        try:
            return int(not report(context, names, as_json, other))
        finally:
            if not is_drawing_already and hasattr(builtins, "base"):
                _screen().close()


class Host:
    def __init__(self, user_folder: Path, mods: Sequence[Path] = ()) -> None:
        self._user_folder, self._mods = user_folder, mods
        self._is_warm = False

    @contextmanager
    def play(self, level: File, drawn_with: Sequence[str] | None = None) -> Iterator["_Match"]:
        self._warm_up()
        with ExitStack() as stack:
            game = stack.enter_context(closing(assemble(self._user_folder, 1, self._mods, drawn_with or ())))
            if drawn_with is not None:
                game.frontend = stack.enter_context(closing(_Paced(game, _screen())))
            game.catalog = game.catalog.with_values("skirmish", squad=[])
            game.open(level, "skirmish")
            game.tick()
            game.sim.script.run("skirmish.due = math.huge")  # so that no wave comes
            prepare_routes(game.sim)
            precache_list(game.sim)
            collect_and_freeze()
            stack.callback(gc.unfreeze)
            yield _Match(game)

    @contextmanager
    def begin(self, level: File) -> Iterator["_Match"]:
        with closing(assemble(self._user_folder, 1, self._mods)) as game:
            game.open(level)
            game.tick()
            yield _Match(game)

    @contextmanager
    def serve(self, level: File, mode: str) -> Iterator["_Match"]:
        from mozu.app.multiplayer.dedicated import DedicatedHost

        self._warm_up()
        with closing(assemble(self._user_folder, 1, self._mods)) as game:
            game.switch_to(DedicatedHost(game, _LOOPBACK, 0, level))
            game.open(level, mode)
            yield _Match(game)

    def screen(self, width: int, height: int) -> Screen:
        screen = _screen()
        screen.win.set_size(width, height)
        screen.draw()
        return screen

    def _warm_up(self) -> None:
        """As a window does."""
        if not self._is_warm:
            warm_up()
            self._is_warm = True


def _screen() -> Screen:
    """Panda3D allows one to a process."""
    return getattr(builtins, "base", None) or Screen(Settings(), is_offscreen=True)


class _Paced(RenderFrontend):
    """Like a window, it is brought up to date for each frame rather than after each tick."""

    def refresh(self) -> None:
        pass

    def prepare_frame(self) -> None:
        super().refresh()


class _Match:
    def __init__(self, game: Game) -> None:
        self._game = game

    @property
    def sim(self) -> Simulation:
        return self._game.sim

    @property
    def world(self) -> World:
        return self._game.world

    def run(self, commands: str) -> None:
        self._game.console.submit(commands)
        run_scripts(self._game)

    def tick(self) -> list[Event]:
        return self._game.tick()

    def prepare_frame(self) -> None:
        if isinstance(picture := self._game.frontend, _Paced):
            picture.prepare_frame()

    def listen(self) -> "Server":
        from mozu.app.multiplayer.host import Host

        game = self._game
        if not isinstance(host := game.session, Host):
            game.switch_to(host := Host(game, _LOOPBACK, 0, game.player.name))
        return host.server

    def run_by_clock(self, goes_on: Callable[[], bool], watcher: Callable[[list[Event]], None]) -> None:
        self._game.watchers.append(watcher)
        try:
            run_by_clock(self._game, goes_on)
        finally:
            self._game.watchers.remove(watcher)
