"""Files in a mod that look meant for the game, but lie where it never reads them."""

import re
from itertools import islice
from pathlib import PurePosixPath

from mozu.core.content.files import CONTENT_FOLDERS, LAYERS, File, folded
from mozu.core.content.mods import Mod
from mozu.core.content.mounts import CONTENT, content_files
from mozu.core.content.schemas import SCHEMAS
from mozu.core.errors import did_you_mean, located, nearest_or_all
from mozu.level.level import level_names
from mozu.sim.definitions.scripts import LIBRARIES, text_or_nothing

_MOST_LOOKED_AT, _MOST_TOLD = 5000, 20
_KINDS = ("config/enemies", "config/weapons")
_CONFIG_FOLDERS = (*_KINDS, SCHEMAS)
_MEANT = {"levels": "maps", "lua": "scripts", "music": "sounds", "audio": "sounds", "lang": "languages"}
_HOMES = {".lua": "scripts/, modes/, or beside its level in maps/", ".map": "maps/"}
_UNPLAYABLE = (".mp3", ".flac", ".m4a", ".opus", ".aiff")


def stray_warnings(mod: Mod) -> list[str]:
    """It must be mounted. Notes and sources may lie anywhere, so only what is surely a slip is told."""
    files = (each for each in sorted(mod.files) if not any(part.startswith(".") for part in each.parts))
    found = (
        _stray(PurePosixPath(folded(str(each)).removesuffix(".gz")))
        for each in islice(files, _MOST_LOOKED_AT)
    )
    return [located(mod.path / where, None, cause) for where, cause in dict(filter(None, found)).items()][
        :_MOST_TOLD
    ]


def _stray(path: PurePosixPath) -> tuple[str, str] | None:
    """The file or its folder, and what is wrong."""
    top, folder = path.parts[0], str(path.parent)
    if folder == ".":
        cause = path.suffix in _HOMES and f"this is not read here; put it in {_HOMES[path.suffix]}"
    elif top not in CONTENT_FOLDERS:
        hint = did_you_mean(_MEANT.get(top, top), CONTENT_FOLDERS, 0.8) or did_you_mean(
            f"config/{top}", _CONFIG_FOLDERS, 0.92
        )
        return (top, f"the game reads no such folder{hint}") if hint else None
    elif top == "config" and path.suffix == ".toml" and folder not in ("config", *_CONFIG_FOLDERS):
        return folder, f"the game reads no such folder{nearest_or_all(folder, _CONFIG_FOLDERS)}"
    else:
        cause = _why_unread(path, folder)
    return (str(path), cause) if cause else None


def _why_unread(path: PurePosixPath, folder: str) -> str:
    if path.suffix == ".lua":
        return _why_never_run(path, folder)
    if folder == "config" and path.suffix == ".toml":
        own = [file.stem for file in File(f"{LAYERS}/0").files_in("config") if file.suffix == ".toml"]
        known = [*own, *(folded(file.stem) for file in content_files(SCHEMAS, ".toml"))]
        hint = did_you_mean(path.stem, known, 0.7) or f"; a script's own needs {SCHEMAS}/{path.name}"
        return "" if path.stem in known else f"the game reads no table '{path.stem}'{hint}"
    if path.parts[0] == "sounds" and path.suffix in _UNPLAYABLE:
        is_source = any(CONTENT.find(str(path.with_suffix(each))) for each in (".ogg", ".wav"))
        return "" if is_source else "the game plays only .ogg and .wav"
    if path.suffix == ".txt" and (inner := PurePosixPath(path.stem)).suffix in (".lua", ".toml", ".map"):
        return f"this is not read; did you mean '{inner}'?"
    return ""


def _why_never_run(path: PurePosixPath, folder: str) -> str:
    if folder in ("modes", "scripts", LIBRARIES) or CONTENT.find(str(path.with_suffix(".map"))):
        return ""
    key = re.compile(
        rf"""^[ \t]*script[ \t]*=.*["'/\\]{re.escape(path.stem)}\b""", re.IGNORECASE | re.MULTILINE
    )
    if any(key.search(text_or_nothing(file)) for each in _KINDS for file in content_files(each, ".toml")):
        return ""
    if path.parts[0] == "maps":
        return f"this never runs, as there is no level '{path.stem}'{did_you_mean(path.stem, level_names())}"
    if folder in _KINDS:
        return f'this never runs, as no file beside it has script = "{path.name}"'
    return f"this never runs here; put it in {_HOMES['.lua']}, or a library in {LIBRARIES}/"
