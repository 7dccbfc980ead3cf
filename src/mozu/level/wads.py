"""The WADs that a level names: where they are looked for, and which of them has a texture."""

import re
from contextlib import suppress
from functools import cached_property

from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT
from mozu.core.errors import ContentError
from mozu.formats.quake_palette import QUAKE_PALETTE
from mozu.formats.wad import PALETTE_BYTES, Wad, WadTexture, read_wad

MAX_WADS = 128
_MOST_FOLDERS = 3  # at the end of a path, which may have been kept


class Wads:
    def __init__(self, level: File, paths: str = "", first_wins: bool = False) -> None:
        """paths: worldspawn's `wad`. Of two that have one texture, Quake takes the later."""
        self.faults: list[str] = []
        self.used: dict[str, File] = {}  # by texture
        self._folder, self._missing, self._named = level.folder, list[str](), list[Wad]()
        named = list(dict.fromkeys(filter(None, (path.strip(' \t"') for path in paths.split(";")))))
        if len(named) > MAX_WADS:
            self.faults.append(f"only the first {MAX_WADS} of these {len(named)} WADs are read")
        for path in named[:MAX_WADS]:
            if not (file := self._find(path)):
                self._missing.append(_steps(path)[-1][:60])
                continue
            try:
                self._named.insert(len(self._named) if first_wins else 0, read_wad(file))
            except ContentError as error:
                self.faults.append(f"{file.name} is left out: {error.cause}")

    def holder(self, name: str) -> Wad | None:
        """`name` is in lower case."""
        named = next((wad for wad in self._named if name in wad), None)
        return named or next((wad for wad in self._neighbours if name in wad), None)

    def texture(self, wad: Wad, name: str) -> WadTexture:
        """Raises ContentError."""
        self.used[name] = wad.file
        own = b"" if wad.has_own_palettes else wad.palette() or self._palette or palette_for(wad.file.folder)
        return wad.texture(name, own)

    def lack(self, has_stand_ins: bool) -> list[str]:
        """What is to be said of those that are not there, if they are missed."""
        others = sorted({file.name for file in self.used.values()} - {wad.file.name for wad in self._named})
        instead = f"; textures were taken from {', '.join(others)}" if others else ""
        cause = f"there is no {', '.join(self._missing)} beside the level or in textures/{instead}"
        return [cause] if self._missing and (has_stand_ins or others) else []

    @cached_property
    def _neighbours(self) -> list[Wad]:
        """Quake's WADs go round under many names, so those beside the level stand in for any it lacks."""
        wads, known = [], {wad.file for wad in self._named}
        for file in self._folder.find_all(".wad")[:MAX_WADS] if self._missing else ():
            with suppress(ContentError):  # the level never asked for it
                wads += [] if file in known else [read_wad(file)]
        return wads

    @cached_property
    def _palette(self) -> bytes | None:
        """Any WAD's serves those that have none."""
        return next(filter(None, (wad.palette() for wad in self._named)), None) or _lmp_in(self._folder)

    def _find(self, path: str) -> File | None:
        """The path is its author's, so ever less of its end is tried. `find` never leads out of bounds."""
        steps = _steps(path if path.lower().endswith((".wad", ".gz")) else f"{path}.wad")
        is_relative = not re.match(r"[/\\]|\w:", path)
        ends = ["/".join(steps[-count:]) for count in range(min(len(steps), _MOST_FOLDERS), 0, -1)]
        places = [(self._folder, end) for end in ["/".join(steps)] * is_relative + ends]
        places += [(self._folder, f"{each}/{ends[-1]}") for each in ("wads", "textures", "../textures")]
        places += [(CONTENT, end) for end in (f"textures/{ends[-1]}", f"maps/{ends[-1]}", *ends)]
        return next(filter(None, (folder.find(name) for folder, name in places)), None)


def palette_for(folder: File) -> bytes:
    """For a WAD2 in this folder that has none."""
    return _lmp_in(folder) or _lmp_in(CONTENT) or QUAKE_PALETTE


def _lmp_in(folder: File) -> bytes | None:
    for place in ("", "gfx/", "textures/"):
        with suppress(ContentError):
            if (file := folder.find(f"{place}palette.lmp")) and len(data := file.read()) >= PALETTE_BYTES:
                return data[:PALETTE_BYTES]
    return None


def _steps(path: str) -> list[str]:
    return [step for step in re.split(r"[/\\]", re.sub(r"^\w:", "", path)) if step] or [path]
