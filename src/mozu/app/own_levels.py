"""The levels in maps/ in the user's folder."""

from pathlib import Path

from mozu.core.content.files import File, folded
from mozu.core.errors import ContentError
from mozu.level.level import find_level


def own_levels(user_folder: Path) -> list[File]:
    return [each for each in File.on_disk(user_folder / "maps").children() if each.suffix == ".map"]


def any_level(user_folder: Path, name: str) -> File:
    """The game's, a mod's or a path, or else the user's own of that name. Raises ContentError."""
    try:
        return find_level(name)
    except ContentError:
        for file in own_levels(user_folder):
            if folded(name) in (folded(file.stem), folded(file.name)):
                return file
        raise
