"""Plays every level off screen in the Linux archive's own Python, to fill the cache with what players need.

python -m downloads.rehearsal LISTING writes there which entries were read or made.
"""

import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mozu.app.bootstrap import assemble
from mozu.app.frontend.level_loading import read_level
from mozu.app.frontend.render import RenderFrontend
from mozu.app.game import Game
from mozu.app.jit_precompile import warm_up
from mozu.app.loop import run_scripts
from mozu.client.menus.weapon_pictures import weapon_picture
from mozu.client.screen import Screen
from mozu.core.content.files import File
from mozu.core.content.mounts import content, content_files
from mozu.core.folders import cache_folder, shipped_cache
from mozu.formats.compressed_textures import Recipe
from mozu.formats.model import TextureImage
from mozu.formats.texture_compressor import compressed
from mozu.formats.wavefront.obj import read_obj
from mozu.sim.routes.following import prepare_routes

_SETTINGS = "resolution=160x90", "r_compression=off"
_STAGE = "maps/pumphouse.map"  # which has every class of entity
_LOOK = "wait 2; dump render"
_SIGHTS = (
    "skip scene; god; birds 4; flashlight",
    "thirdperson",
    "thirdperson; automap",
    "automap; automap; setang 0 -50; +attack; wait 8; -attack",
    "give smoke; wait 40; +attack; wait 4; -attack; wait 200",
    "give flare; wait 40; +attack; wait 4; -attack; wait 60",
    "give rocket; wait 70; +attack; wait 4; -attack; wait 10",
    "wait 200",
    "r_pipeline fixed",
    "r_pipeline shader; r_preset low",
    "r_preset high",
)
_SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"
_TEXTURES = (
    ("textures/brick.jpg", "color"),
    ("textures/brick_normal.jpg", "normal"),
    ("textures/glass.png", "color"),
)


def play_every_level(game: Game) -> None:
    for level in content_files("maps", ".map"):
        read_level(level, with_navmesh=True)
        game.open(level)
        prepare_routes(game.sim)
        _run(game, _LOOK)


def show_everything(game: Game) -> None:
    """Each weapon, soldier and effect, for what no level's opening needs."""
    game.open(content(_STAGE))
    for name, weapon in game.sim.catalog.weapons.items():
        weapon_picture(content(weapon.model))
        _run(game, f"give {name}; {_LOOK}")
    x, y, z = game.sim.eye(game.me)
    for name in game.sim.catalog.enemies:
        _run(game, f"spawn {name} {x} {y} {z}; {_LOOK}")
    for commands in _SIGHTS:
        _run(game, f"{commands}; {_LOOK}")
    _run(game, "operations pumphouse")
    (square := game.user_folder / "square.obj").write_text(_SQUARE)  # as a mod may have
    read_obj(File.on_disk(square))
    for name, use in _TEXTURES:  # for the encoder's kernels: textures are compressed behind play
        compressed(Recipe((TextureImage(content(name)),), use))  # type: ignore[arg-type]


def _run(game: Game, commands: str) -> None:
    game.console.submit(commands)
    run_scripts(game)
    if game.console.has_failed:
        sys.exit(f"this failed: {commands}")


def _watch_entries() -> dict[str, str]:
    """Each entry of built/ by its name, and where it was last opened or put: the copy that served."""
    folders = cache_folder() / "built", shipped_cache() / "built"
    used: dict[str, str] = {}

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "os.rename"):
            path = Path(str(arguments[event != "open"]))
            if path.parent in folders and "." not in path.name:  # no draft, and no note on this driver
                used[path.name] = str(path)

    sys.addaudithook(note)
    return used


if __name__ == "__main__":
    entries = _watch_entries()
    with TemporaryDirectory() as users, closing(assemble(Path(users), overrides=_SETTINGS)) as played:
        warm_up()  # first, as it lists every kernel that is loaded by then for each start to load
        with (
            closing(Screen(played.settings, True)) as screen,
            closing(RenderFrontend(played, screen)) as shown,
        ):
            played.frontend = shown
            show_everything(played)
            play_every_level(played)
    Path(sys.argv[1]).write_text(json.dumps(entries))
