"""A level's own files in one lump, so that a save outlives edits to them, and the mods that it needs."""

import hashlib
import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from panda3d.core import Filename, VirtualFileMountRamdisk, VirtualFileSystem

from mozu.core.caching.serialization import pack, unpack
from mozu.core.content.archives import MAX_MEMBERS
from mozu.core.content.files import CONTENT_ROOT, File, cached_listings
from mozu.core.content.mounts import is_mounted
from mozu.core.errors import ContentError
from mozu.formats.save_container import deflate, inflate
from mozu.formats.wad import read_wad, wad_in
from mozu.level.entities import Entity
from mozu.level.level import Level

UNPACKED = f"{CONTENT_ROOT}/saved"  # among the content, which no path can lead out of
_LONGEST_PATH = 4096
_COMPANIONS = ("{}_normal", "{}_orm", "{}")  # of a texture, which only a drawn game looks for
_PICTURES = (".png", ".jpg", ".jpeg", ".tga", ".dds")


@dataclass
class Bundle:
    level: File  # where it was when the game began
    files: dict[str, bytes]  # by path

    @classmethod
    def of(cls, level: Level) -> "Bundle":
        """Raises ContentError."""
        script = level.file.folder.find(f"{level.file.stem}.lua")
        sources = [file for file in level.sources if is_own(file)]
        with cached_listings():
            companions = [each for file in sources for each in _companions(file)]
        others = {*sources, *companions, script} - {level.file}
        files = {level.file.path: level.file.read()}
        for file in filter(None, others):
            with suppress(ContentError):  # the level has warned of it, and plays without
                is_wad = file.suffix == ".wad"  # which may be many times the size of what is used of it
                files[file.path] = (
                    read_wad(file).trimmed(level.brush_surfaces.wad_textures) if is_wad else file.read()
                )
        return cls(level.file, dict(sorted(files.items())))

    @classmethod
    def unpacked(cls, data: bytes) -> "Bundle":
        """Raises ValueError."""
        bundle = unpack(inflate(data), cls)
        if len(bundle.files) > MAX_MEMBERS:
            raise ValueError(f"its level has more than {MAX_MEMBERS:,} files")
        if bundle.level.path not in bundle.files or not all(map(_is_plain_path, bundle.files)):
            raise ValueError("its level's files are misnamed")
        bundle.packed = data
        return bundle

    @cached_property
    def packed(self) -> bytes:
        return deflate(pack(self))

    def without_scripts(self) -> "Bundle":
        """For a level that is only shown."""
        files = {path: data for path, data in self.files.items() if not path.lower().endswith(".lua")}
        return self if files == self.files else Bundle(self.level, files)

    def mount(self) -> File:
        """The level: where it was, if nothing that shapes it has changed, and else on a disk in memory."""
        if all(
            path.lower().endswith(".lua") or _holds(File(path), data) for path, data in self.files.items()
        ):
            return self.level
        system, root = (
            VirtualFileSystem.get_global_ptr(),
            f"{UNPACKED}/{hashlib.sha256(self.packed).hexdigest()[:12]}",
        )
        if not system.is_directory(Filename(root)):
            system.mount(VirtualFileMountRamdisk(), root, 0)
            for path, data in self.files.items():
                copy = File(root + path.removeprefix(CONTENT_ROOT))
                system.make_directory_full(copy.folder.filename)
                with suppress(OSError):  # a file and a folder of one name: loading says what is missing
                    system.write_file(copy.filename, data, False)
        return File(root + self.level.path.removeprefix(CONTENT_ROOT))


def is_own(file: File) -> bool:
    """Whether it belongs to a level, and is not content that all levels share."""
    return file.path.startswith((f"{CONTENT_ROOT}/maps/", f"{UNPACKED}/")) or not file.path.startswith(
        f"{CONTENT_ROOT}/"
    )


def _is_plain_path(path: str) -> bool:
    return posixpath.normpath(f"/.{path}") == path and "\0" not in path and len(path) < _LONGEST_PATH


def _companions(file: File) -> list[File | None]:
    names = (pattern.format(file.stem) + suffix for pattern in _COMPANIONS for suffix in _PICTURES)
    return [file.folder.find(name) for name in names] if file.suffix in _PICTURES else []


def _holds(file: File, data: bytes) -> bool:
    try:
        if file.suffix == ".wad":
            return read_wad(file).trimmed(wad_in(file, data).lumps) == data
        return file.read() == data
    except ContentError:
        return False


def require_mods(world: Entity) -> None:
    """Raises ContentError, naming each of worldspawn's `mods` that is not loaded."""
    names = re.findall(r"[^\s,;]+", world.keys.get("mods", ""))
    if missing := [f"'{name}'" for name in names if not is_mounted(name)]:
        mods, them = ("mods", "them") if len(missing) > 1 else ("mod", "it")
        cause = f"this level needs the {mods} {', '.join(missing)}"
        remedy = f"put {them} in mods/ in your user folder, or give {them} with --mod"
        raise ContentError(world.file, world.key_lines.get("mods", world.line), f"{cause}; {remedy}")
