"""`mozu trenchbroom`: writes the game configuration, the entity file, textures and previews."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import platformdirs

from mozu.app.tools.editor.fgd import fgd_text
from mozu.app.tools.editor.previews import PREVIEWS, model_preview, terrain_preview
from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT, mount_content
from mozu.core.errors import ContentError
from mozu.formats.gltf.writer import write_glb
from mozu.formats.images import IMAGE_SUFFIXES, find_image
from mozu.formats.model import Model
from mozu.formats.model_loader import MODEL_SUFFIXES
from mozu.level.entities import UNITS_PER_METRE
from mozu.level.surfaces import STAND_IN_TEXELS_PER_METRE
from mozu.sim.definitions.catalog import load_catalog

_NOT_FOR_BRUSHES = ("textures/effects/", "textures/menu/", "textures/reticles/", "textures/sky/")
_DETAIL_MAPS = ("_normal", "_orm")
_SEE_THROUGH = {"attribs": ["transparent"]}

# TrenchBroom mounts the `assets` folder beside this file by itself, so no game path has to be set.
GAME_CONFIG = {
    "version": 9,
    "name": "Mozu",
    "fileformats": [{"format": "Valve"}, {"format": "Standard"}],
    "filesystem": {"searchpath": ".", "packageformat": {"extension": ".zip", "format": "zip"}},
    "materials": {
        "root": "textures",
        "extensions": IMAGE_SUFFIXES,
        "excludes": [f"*{ending}" for ending in _DETAIL_MAPS],
    },
    "entities": {"definitions": ["Mozu.fgd"], "defaultcolor": "0.6 0.6 0.6 1.0"},
    "tags": {
        "brush": [
            {"name": name, "match": "classname", "pattern": pattern, **looks}
            for name, pattern, looks in (
                ("Trigger", "trigger_*", {"material": "trigger", **_SEE_THROUGH}),
                ("Ladder", "func_ladder", {"material": "trigger", **_SEE_THROUGH}),
                ("Detail", "func_detail*", {"attribs": []}),
            )
        ],
        "brushface": [
            {"name": pattern.rstrip("*").title(), "match": "material", "pattern": pattern, **_SEE_THROUGH}
            for pattern in ("clip", "skip", "glass*", "water*")
        ],
    },
    "faceattribs": {
        "surfaceflags": [],
        "contentflags": [],
        "defaults": {"scale": [UNITS_PER_METRE / STAND_IN_TEXELS_PER_METRE] * 2},
    },
}


def trenchbroom_folder() -> Path:
    """Where the editor keeps its user's files."""
    if sys.platform in ("win32", "darwin"):
        return platformdirs.user_data_path("TrenchBroom", appauthor=False, roaming=True)
    return Path.home() / ".TrenchBroom"


def run_install(folder: Path | None, mods: Sequence[Path], user_folder: Path) -> int:
    """Returns the exit status. Raises ContentError."""
    mount_content(mods, user_folder)
    game = (folder or trenchbroom_folder()) / "games" / "Mozu"
    try:
        for name, data in _files():
            (game / name).parent.mkdir(parents=True, exist_ok=True)
            (game / name).write_bytes(data)
    except OSError as error:
        print(f"error: {game} cannot be written: {error.strerror or error}", file=sys.stderr)
        return 1
    print(f"wrote {game}; start TrenchBroom again, and choose Mozu for a new map", file=sys.stderr)
    return 0


def _files() -> Iterator[tuple[str, bytes]]:
    yield "GameConfig.cfg", f"{json.dumps(GAME_CONFIG, indent=2)}\n".encode()
    previews: dict[str, Model] = {}
    for file in (*_textures(), *_below("models"), *_below("maps")):
        try:
            if str(file).startswith("textures/"):
                yield f"assets/{file}", file.read()
            elif preview := _preview(file):
                previews[str(file)] = preview
                yield f"assets/{PREVIEWS}{file}.glb", write_glb(preview)
        except ContentError as error:
            print(f"warning: {error}", file=sys.stderr)
    yield "Mozu.fgd", fgd_text(load_catalog(), previews).encode()


def _preview(file: File) -> Model | None:
    if file.suffix in MODEL_SUFFIXES:
        return model_preview(file)
    return terrain_preview(file) if str(file).startswith("maps/") and file.suffix == ".png" else None


def _textures() -> list[File]:
    """Of each name, the image that the game would use."""
    names = dict.fromkeys(
        f"{file.folder}/{file.stem}"
        for file in _below("textures")
        if not str(file).startswith(_NOT_FOR_BRUSHES) and not file.stem.lower().endswith(_DETAIL_MAPS)
    )
    return [file for name in names if (file := find_image(CONTENT, name))]


def _below(folder: str, depth: int = 4) -> Iterator[File]:
    """The depth is limited because a link may lead to the folder that holds it."""
    for child in File(f"{CONTENT.path}/{folder}").children():
        if child.exists:
            yield child
        elif depth:
            yield from _below(str(child), depth - 1)
