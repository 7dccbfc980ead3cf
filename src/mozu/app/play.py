"""`mozu` with no tool named: the game itself, in a window, off screen or headless."""

import argparse
import logging

from mozu.app.assembly import assemble
from mozu.app.game import Game
from mozu.app.logs import start_logging
from mozu.app.loop import run_scripts
from mozu.core.errors import MozuError
from mozu.core.files import File
from mozu.core.folders import user_folder
from mozu.level.level import find_level

DEFAULT_LEVEL = "yard"
log = logging.getLogger(__name__)


def play(options: argparse.Namespace, is_bare: bool) -> int:
    """The exit status. Raises MozuError if the game cannot start."""
    folder = options.config_dir or user_folder()
    start_logging(folder)
    game = assemble(folder, options.seed or 0, options.mod, options.set)
    level = find_level(options.map or DEFAULT_LEVEL)
    queue_commands(game, options)
    game.open(level)
    run_scripts(game)
    game.close()
    return int(game.console.has_failed)


def queue_commands(game: Game, options: argparse.Namespace) -> None:
    """--exec and then -c, as one script."""
    script = game.console.submit("")
    if options.exec:
        file = File.on_disk(options.exec)
        game.console.submit(file.text(), file, script)
    game.console.submit("\n".join(options.commands), None, script)
