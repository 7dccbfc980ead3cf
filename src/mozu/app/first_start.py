"""Whether a start is the first, and how the user's folder remembers one that was left half-way."""

import argparse
from contextlib import suppress
from pathlib import Path

from mozu.app.game import Game
from mozu.core.content.files import File
from mozu.core.content.localization import languages
from mozu.core.settings import options
from mozu.core.system_language import nearest_language, system_languages

UNFINISHED = "setup-unfinished"  # an empty file, since the first answer already makes a config.txt
FROM_SYSTEM = "the system's language"


def is_first_start(game: Game, arguments: argparse.Namespace) -> bool:
    """In a window that was asked for nothing but its menu, by somebody with no settings or saves."""
    has_errand = arguments.map or arguments.join or arguments.exec or arguments.commands
    if arguments.headless or arguments.offscreen or has_errand:
        return False
    folder = File.on_disk(game.user_folder)
    has_played = folder.find("config.txt") or folder.find("config.prc") or game.saves.names()
    return bool(folder.find(UNFINISHED)) or not has_played


def suggest_language(game: Game) -> None:
    if code := nearest_language(system_languages(), languages()):
        game.settings.suggest({options.LANGUAGE: code}, FROM_SYSTEM)


def mark_unfinished(user_folder: Path, is_unfinished: bool) -> None:
    with suppress(OSError):  # the menu says so when it cannot write config.txt either
        mark = user_folder / UNFINISHED
        mark.touch() if is_unfinished else mark.unlink()
