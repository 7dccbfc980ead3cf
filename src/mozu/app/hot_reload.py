"""Taking up files that are saved while the game runs, with the player left in place."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mozu.app.game import Game
from mozu.app.records.referee import LIVE_EDIT, note_cheat
from mozu.core.content.files import CONTENT_ROOT, File
from mozu.core.content.mounts import CONTENT, content_files, mounted_folders
from mozu.core.errors import MozuError
from mozu.core.player_errors import words_of
from mozu.script.level_script import parse_script, script_beside
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.scripts import LIBRARIES, scripts_for_every_level, scripts_of_kinds

INTERVAL = 0.4  # seconds between looks
WATCHED = ("config/weapons", "config/enemies", "config/schemas", "languages", "models", "shaders", "textures")
_ONLY_DRAWN = (".png", ".jpg", ".jpeg", ".tga", ".dds", ".svg", ".vert", ".frag", ".glsl")

Stamps = dict[str, tuple[int, int]]  # each file's time of writing, and its size
log = logging.getLogger(__name__)


class HotReloader:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._level: tuple[File, str] | None = None  # and the mode
        self._taken: tuple[Stamps, Stamps] = {}, {}  # what begins the level again, and the rest
        self._seen = self._taken
        self._looked_at = 0.0

    def poll(self, seconds: float) -> None:
        """On every frame, with the time by any clock."""
        if seconds - self._looked_at >= INTERVAL:
            self._looked_at = seconds
            self.look()

    def look(self) -> None:
        """A change is taken up once two looks agree, so that a file is not read while it is being written."""
        before, self._seen = self._seen, self._stamps()
        if self._level != (level := (self._game.sim.level.file, self._game.sim.state.setup.mode)):
            self._level, self._taken = level, self._seen
        if self._seen == self._taken or self._seen != before:
            return
        (level_before, assets_before), self._taken = self._taken, self._seen
        try:
            self._parse_changed_scripts(level_before | assets_before)
            self._reload(self._seen[0] != level_before, self._seen[1] != assets_before)
            if any(map(_shapes_play, dict(self._seen[1].items() ^ assets_before.items()))):
                note_cheat(self._game.sim.state, LIVE_EDIT)
        except MozuError as error:
            log.warning("%s", error)
            self._game.console.show_failure(words_of(error))
        else:
            self._game.frontend.notify("hud.reloaded")

    def _parse_changed_scripts(self, before: Stamps) -> None:
        """Those of mods. One that was broken already holds nothing up. Raises ContentError."""
        catalog = self._game.catalog
        shared = [*scripts_for_every_level(catalog), *content_files(LIBRARIES, ".lua")]
        for script in (*shared, *scripts_of_kinds(catalog).values()):
            if not _stamped([script]).items() <= before.items():
                parse_script(script)

    def _reload(self, has_level_changed: bool, have_assets_changed: bool) -> None:
        """Raises MozuError, and then the game that was on goes on."""
        game, file = self._game, self._game.sim.level.file
        if have_assets_changed:
            # What can no longer be read stays as it was: somebody may be holding it.
            old, new = game.catalog, load_catalog(falls_back=False)
            game.catalog = replace(new, weapons=old.weapons | new.weapons, enemies=old.enemies | new.enemies)
            game.texts.load()
            game.frontend.forget_assets()
        if has_level_changed:
            if game.sim.state.setup.mode == "mission" and (script := script_beside(file)):
                parse_script(script)
            game.reopen()
        else:
            game.refresh()

    def _stamps(self) -> tuple[Stamps, Stamps]:
        level = self._game.sim.level
        own = [level.file, File(f"{level.file.folder.path}/{level.file.stem}.lua")]
        tables = [f"config/{name}.toml" for name in self._game.catalog.tables]
        assets = [File(f"{CONTENT_ROOT}/{name}") for name in (*WATCHED, *tables)]
        assets += {
            prop.model for prop in level.props if not prop.model.path.startswith(f"{CONTENT_ROOT}/models/")
        }
        own += [File(f"{CONTENT_ROOT}/scripts")]
        own += filter(None, [CONTENT.find(self._game.sim.state.script.file)])
        of_kinds = _stamped(list(scripts_of_kinds(self._game.catalog).values()))
        of_level = {path: stamp for path, stamp in _stamped(own).items() if path not in of_kinds}
        return of_level, _stamped(assets) | of_kinds


def _shapes_play(path: str) -> bool:
    return not path.lower().endswith(_ONLY_DRAWN)


def _stamped(files: list[File]) -> Stamps:
    stamps = {}
    for found in (each for file in files for place in _on_disk(file) for each in _files_at(place)):
        with suppress(OSError):
            status = found.stat()
            stamps[os.fspath(found)] = status.st_mtime_ns, status.st_size
    return stamps


def _on_disk(file: File) -> list[Path]:
    """Everywhere that it could be: mounted content may come from any folder of the stack."""
    if file.path.startswith(f"{CONTENT_ROOT}/"):
        return [folder / str(file) for folder in mounted_folders()]
    return [Path(str(file))]


def _files_at(place: Path | os.DirEntry[str]) -> Iterator[Path | os.DirEntry[str]]:
    """Editors' backups and swap files do not count.

    On Windows a folder's entries come with their stamps, where asking by name would open each file.
    """
    with suppress(OSError):
        if not place.is_dir():
            yield place
            return
        for entry in list(os.scandir(place)):
            if entry.is_dir(follow_symlinks=False):
                yield from _files_at(entry)
            elif entry.name[0] not in ".#" and entry.name[-1] != "~" and not entry.is_dir():
                yield entry
