"""`mozu` with no tool named: the game itself, in a window, off screen or headless."""

import argparse
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from itertools import chain

from mozu.app.bootstrap import assemble
from mozu.app.errors.flight_recorder import RECORDER
from mozu.app.errors.logs import start_logging
from mozu.app.first_start import is_first_start, suggest_language
from mozu.app.game import Game
from mozu.app.jit_precompile import announce_compiling
from mozu.app.loop import run_scripts
from mozu.app.menus import DEFAULT_LEVEL
from mozu.app.own_levels import any_level
from mozu.core.console.stdio import poll_stdin_lines, stdin_lines
from mozu.core.content.files import File
from mozu.core.errors import MozuError
from mozu.core.folders import user_folder
from mozu.core.gc_control import importing
from mozu.core.player_errors import PlayerError, words_of
from mozu.core.settings.options import LANGUAGE

log = logging.getLogger(__name__)


def play(options: argparse.Namespace, is_bare: bool) -> int:
    """The exit status. Raises MozuError if the game cannot start."""
    is_in_window = not options.headless and not options.offscreen
    with closing(start_game(options)) as game, _translating(game) if is_in_window else nullcontext():
        if options.join:
            return _play_as_guest(game, options, is_in_window)
        level = (
            None
            if is_in_window and not options.map
            else any_level(game.user_folder, options.map or DEFAULT_LEVEL)
        )
        queue_commands(game, options, is_in_window)
        if level and options.headless:
            game.open(level)
            run_scripts(game)
        elif not _play_drawn(game, level, options.offscreen, is_bare, is_first_start(game, options)):
            return 2
        return int(game.console.has_failed)


@contextmanager
def _translating(game: Game) -> Iterator[None]:
    """An error that leaves no window to show it in gets a note in the player's language."""
    try:
        yield
    except PlayerError as error:
        if game.settings[LANGUAGE] != LANGUAGE.default:
            error.add_note(game.texts(error.words))
        raise


def start_game(options: argparse.Namespace) -> Game:
    folder = options.config_dir or user_folder()
    start_logging(folder)
    announce_compiling()
    RECORDER.forget()  # an earlier game in this process
    return assemble(folder, getattr(options, "seed", None) or 0, options.mod, options.set)


def queue_commands(game: Game, options: argparse.Namespace, is_by_clock: bool) -> None:
    """--exec and then -c, as one script."""
    script = game.console.submit("")
    if options.exec == "-":
        script.feed = chain(
            poll_stdin_lines() if is_by_clock else stdin_lines(), ["\n".join(options.commands)]
        )
        return
    if options.exec:
        file = File.on_disk(options.exec)
        game.console.submit(file.text(), file, script)
    game.console.submit("\n".join(options.commands), None, script)


def require_display() -> None:
    from mozu.client.screen import has_display

    if not has_display():
        message = "there is no display to open a window on; add --offscreen to draw without one"
        raise PlayerError(message, "error.no_display")


def _play_as_guest(game: Game, options: argparse.Namespace, is_in_window: bool) -> int:
    from mozu.app.multiplayer.visit import Visit

    visit = Visit(game, options, lambda: queue_commands(game, options, is_by_clock=True))
    visit.dial()
    if options.headless:
        visit.run()
    else:
        _play_drawn(game, None, options.offscreen, False, run=None if is_in_window else visit.run)
    return visit.exit_status()


def _play_drawn(
    game: Game,
    level: File | None,
    is_offscreen: bool,
    is_bare: bool,
    is_first: bool = False,
    run: Callable[[], None] | None = None,
) -> bool:
    """With no level, from the menu, or off screen by `run`. Says whether the level could be loaded."""
    # Imported only now, so that a headless game never loads the client.
    with importing():
        from mozu.app.frontend.level_loading import WindowClosed
        from mozu.app.frontend.render import RenderFrontend
        from mozu.app.frontend.window import WindowFrontend
        from mozu.app.tour import give_tour
        from mozu.client.screen import Screen, has_display

    is_tour = is_bare and not has_display()
    if is_first and not is_tour:
        suggest_language(game)
    if not is_offscreen and not is_tour:
        require_display()
    if is_tour:
        log.info("There is no display, so here is a short tour, drawn off screen.")
    is_loaded = True
    with ExitStack() as stack, suppress(WindowClosed):
        screen = stack.enter_context(closing(Screen(game.settings, is_offscreen or is_tour)))
        game.frontend = picture = (
            RenderFrontend(game, screen) if screen.is_offscreen else WindowFrontend(game, screen)
        )
        stack.callback(picture.close)
        logging.getLogger("mozu").addHandler(picture.ui.panel)
        stack.callback(logging.getLogger("mozu").removeHandler, picture.ui.panel)
        if isinstance(picture, WindowFrontend):
            is_loaded = _open_or_show_menu(game, level)
            if is_first:
                picture.welcome()
            picture.run()
        elif level:
            game.open(level)
            run_scripts(game)
        elif run:
            run()
        else:
            give_tour(game)
    return is_loaded


def _open_or_show_menu(game: Game, level: File | None) -> bool:
    try:
        game.open(level) if level else game.frontend.open_menu("main")
    except MozuError as error:
        game.frontend.open_menu("main")
        game.console.fail(str(error), words_of(error))
        return False
    return True
