"""Puts a game together from its parts: content, settings, console and commands."""

import logging
from collections.abc import Sequence
from pathlib import Path

from mozu.app.commands.demos import DemoCommands
from mozu.app.commands.entities import EntityCommands
from mozu.app.commands.loadout import LoadoutCommands
from mozu.app.commands.multiplayer import MultiplayerCommands
from mozu.app.commands.operations import OperationCommands
from mozu.app.commands.player import PlayerCommands, control_commands
from mozu.app.commands.queries import QueryCommands
from mozu.app.commands.screen import ScreenCommands
from mozu.app.commands.squad import SquadCommands
from mozu.app.commands.weather import WeatherCommands
from mozu.app.commands.world import WorldCommands
from mozu.app.game import Game
from mozu.app.stray_files import stray_warnings
from mozu.core.console.commands import commands_of
from mozu.core.console.console import Console
from mozu.core.content.mods import dropped_mods, is_switched_off
from mozu.core.content.mounts import mount_content, mounted_mods
from mozu.core.content.phrases import Words
from mozu.core.errors import CommandError
from mozu.core.player_errors import WARNINGS, words_for
from mozu.core.settings.config import ConfigReader
from mozu.core.settings.store import Settings

COMMAND_SETS = (
    PlayerCommands,
    LoadoutCommands,
    SquadCommands,
    WorldCommands,
    OperationCommands,
    WeatherCommands,
    EntityCommands,
    MultiplayerCommands,
    QueryCommands,
    ScreenCommands,
    DemoCommands,
)
log = logging.getLogger(__name__)


def bare_game(user_folder: Path, seed: int = 0) -> Game:
    """With every command, default settings and no level yet. The content must be mounted."""
    game = Game(Console(Settings()), user_folder, seed)
    game.console.add(control_commands(game))
    for commands in COMMAND_SETS:
        game.console.add(commands_of(commands(game)))
    return game


def assemble(
    user_folder: Path, seed: int = 0, mods: Sequence[Path] = (), overrides: Sequence[str] = ()
) -> Game:
    """Mounts the content and reads the settings. `overrides` are NAME=VALUE. Raises MozuError."""
    mount_content(mods, user_folder)
    for warning in (each for mod in mounted_mods for each in stray_warnings(mod)):
        log.warning("%s", warning)
    game = bare_game(user_folder, seed)
    game.records.keep_on_disk()
    reader = ConfigReader(game.settings, game.console.check)
    reader.read_all(user_folder)
    for override in overrides:
        name, is_assignment, value = override.partition("=")
        if not is_assignment:
            raise CommandError(f"--set takes NAME=VALUE, not '{override}'")
        reader.override(name.strip(), value)
    for note in reader.notes:
        log.warning("%s", note)
    for words in (*reader.mistakes[:1], *_mods_left_out(user_folder)):
        WARNINGS.add(words)
    return game


def _mods_left_out(user_folder: Path) -> list[Words]:
    mounted = [mod.path for mod in mounted_mods]
    left_out = [each for each in dropped_mods(user_folder) if not (each in mounted or is_switched_off(each))]
    return [words_for("error.mod.left_out", name=each.name) for each in left_out]
