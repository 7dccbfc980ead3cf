"""The game's folder with mods laid over it, as one folder in the virtual file system."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from panda3d.core import VirtualFileMountRamdisk, VirtualFileMountSystem, VirtualFileSystem

from mozu.core.content.files import CONTENT_FOLDERS, CONTENT_ROOT, LAYERS, File, mod_folders
from mozu.core.content.mods import Mod, dropped_mods, is_switched_off, open_mod, unversioned
from mozu.core.errors import ContentError
from mozu.core.folders import game_folder

CONTENT = File(CONTENT_ROOT)
log = logging.getLogger(__name__)
mounted_mods: list[Mod] = []


def mount_content(mods: Sequence[Path] = (), user_folder: Path | None = None) -> None:
    """Replaces whatever was mounted: the game, the user's `mods/`, then `mods`. The later wins.

    Raises ContentError for one of `mods`. One that was only dropped into the folder is left out instead.
    """
    system = VirtualFileSystem.get_global_ptr()
    for point in (CONTENT_ROOT, *map(_layer_point, range(len(mounted_mods) + 1))):
        system.unmount_point(point)
        for folder in CONTENT_FOLDERS:
            system.unmount_point(f"{point}/{folder}")
    mounted_mods.clear()
    mod_folders.clear()
    for point in (CONTENT_ROOT, _layer_point(0)):
        _mount_game(point)
    for path in dropped_mods(user_folder) if user_folder else ():
        try:
            if not is_switched_off(path):
                _mount(path)
        except ContentError as error:
            log.warning("%s; it is left out", error)
    for path in mods:
        _mount(path)


def is_mounted(name: str) -> bool:
    """In any version."""
    return any(unversioned(name) in mod.names for mod in mounted_mods)


def mod_of(file: File) -> Mod | None:
    """The mod that supplies this piece of content, unless it is the game's own."""
    mount = file.exists and VirtualFileSystem.get_global_ptr().get_file(file.filename).get_mount()
    return next((mod for mod in mounted_mods if mount in (mod.disk, mod.tables)), None)


def is_from_mod(file: File) -> bool:
    return mod_of(file) is not None


def mounted_folders() -> list[Path]:
    """The game's own, and the mods that are not zips."""
    disks = (mod.disk for mod in mounted_mods if isinstance(mod.disk, VirtualFileMountSystem))
    return [game_folder(), *(Path(disk.get_physical_filename().to_os_specific()) for disk in disks)]


def content(name: str) -> File:
    """The game's or a mod's file, such as `config/materials.toml`. If there is none, reading it says so."""
    return CONTENT.find(name) or File(f"{CONTENT_ROOT}/{name}")


def versions(name: str) -> list[File]:
    """The game's file of this name and then each mod's, if it is directly in config/ or languages/."""
    if not is_from_mod(topmost := content(name)):
        return [topmost]
    # So that a cached result notices one more mod that has it, wherever in the order that comes.
    with suppress(ContentError):
        topmost.read()
    layers = (File(_layer_point(number)) for number in range(len(mounted_mods) + 2))
    return [file for layer in layers if (file := layer.find(name))]


def content_files(folder: str, suffix: str) -> list[File]:
    return [file for file in CONTENT.files_in(folder) if file.suffix == suffix]


def _mount_game(point: str) -> None:
    """Its content alone: a checkout also holds .git, .venv and whatever its owner keeps there."""
    system = VirtualFileSystem.get_global_ptr()
    system.mount(VirtualFileMountRamdisk(), point, VirtualFileSystem.MF_read_only)
    for folder in CONTENT_FOLDERS:
        if (path := game_folder() / folder).is_dir():
            system.mount(File.on_disk(path).filename, f"{point}/{folder}", VirtualFileSystem.MF_read_only)


def _mount(path: Path) -> None:
    mod = open_mod(path)
    if not mod.has_content:
        log.warning("%s: this mod does nothing, as it has no file in %s/", path, "/, ".join(CONTENT_FOLDERS))
    mounted_mods.append(mod)
    for disk, point in ((mod.disk, CONTENT_ROOT), (mod.tables, _layer_point(len(mounted_mods)))):
        VirtualFileSystem.get_global_ptr().mount(disk, point, VirtualFileSystem.MF_read_only)
    mod_folders.append(File.on_disk(path))


def _layer_point(number: int) -> str:
    return f"{LAYERS}/{number}"
