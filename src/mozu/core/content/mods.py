"""Opening a mod, which is a stranger's folder or zip, so that it can be mounted."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from panda3d.core import (
    Filename,
    VirtualFileMount,
    VirtualFileMountRamdisk,
    VirtualFileMountSystem,
    VirtualFileSystem,
)

from mozu.core.content.archives import files_in_zip
from mozu.core.content.files import CONTENT_FOLDERS, File
from mozu.core.errors import ContentError

_MERGED_FOLDERS = ("config", "languages")
_STAGING = "/mozu-staging"
# -1.2, _v2, 1.1-beta, or a browser's " (1)". A bare number is no version: episode-2 is not episode-1.
_VERSION = re.compile(r"(?<=.)(?:(?:[-_ .]+v\d+|[-_ ]*\d+\.\d+)(?:[-_ .+]?[a-z\d]|(?!))*+)?(?: ?\(\d+\))?$")


@dataclass(frozen=True, slots=True)
class Mod:
    path: Path
    names: set[str]  # `unversioned`: its own, and that of any folder round its contents
    disk: VirtualFileMount
    tables: VirtualFileMount  # those files again, or at least the ones that are merged and not replaced
    files: list[PurePosixPath]  # from its root; of a folder, its folders too

    @property
    def has_content(self) -> bool:
        return _has_content(self.files)

    @property
    def name(self) -> str:
        return os.path.basename(os.path.abspath(self.path)).removesuffix(".zip")


class ModError(ContentError):
    """A fault in one mod's version of a file that several may have."""

    def __init__(self, mod: Mod, fault: ContentError) -> None:
        self.args, self.cause, self.mod = (f"{fault} (in the mod '{mod.name}')",), fault.cause, mod


def unversioned(name: str) -> str:
    """The same for every release of a mod: `raiders` for `Raiders-1.1.zip`."""
    return _VERSION.sub("", name.lower().removesuffix(".zip")[:255], count=1)


def dropped_mods(user_folder: Path) -> list[Path]:
    """The folders and zips in the user's `mods/`, in the order of their names."""
    folder = user_folder / "mods"
    found = [folder / file.name for file in File.on_disk(folder).children() if not _is_litter(file.name)]
    mods = [path for path in found if os.path.isdir(path) or path.suffix.lower() == ".zip"]
    return sorted(mods, key=lambda path: path.name.lower())


def is_switched_off(mod: Path) -> bool:
    return os.path.exists(_off_mark(mod))


def switch_mod(mod: Path, is_on: bool) -> None:
    """A dropped mod is off while an empty NAME.off lies beside it. Raises ContentError."""
    try:
        _off_mark(mod).unlink(missing_ok=True) if is_on else _off_mark(mod).touch()
    except OSError as error:
        raise ContentError(_off_mark(mod), None, f"this file cannot be changed: {error.strerror}") from None


def _off_mark(mod: Path) -> Path:
    return mod.with_name(f"{mod.name}.off")


def open_mod(path: Path) -> Mod:
    """Raises ContentError."""
    return _open_folder(path) if os.path.isdir(path) else _open_zip(path)


def _open_folder(path: Path) -> Mod:
    real, members = path.resolve(), []
    for folder, folders, files in os.walk(real):
        for each in (Path(folder, name) for name in folders + files):
            members.append(PurePosixPath(each.relative_to(real).as_posix()))
            if os.path.islink(each) and not Path(os.path.realpath(each)).is_relative_to(real):
                raise ContentError(path, None, f"the link '{members[-1]}' leads outside the mod")
    wrapper = _wrapper(members)
    own = [name.relative_to(wrapper) for name in members if name.parent.is_relative_to(wrapper)]
    disk, tables = (VirtualFileMountSystem(File.on_disk(path / wrapper).filename) for _ in range(2))
    return Mod(path, _names(os.path.basename(os.path.abspath(path)), wrapper), disk, tables, own)


def _open_zip(path: Path) -> Mod:
    """Panda3D 1.10 mounts no zips, so this one is unpacked to a disk in memory."""
    files = dict(files_in_zip(path))
    wrapper = _wrapper(files)
    files = {
        name.relative_to(wrapper): data for name, data in files.items() if name.parent.is_relative_to(wrapper)
    }
    tables = {name: data for name, data in files.items() if str(name.parent).lower() in _MERGED_FOLDERS}
    own = list(files)
    return Mod(path, _names(path.stem, wrapper), _in_memory(files), _in_memory(tables), own)


def _in_memory(files: dict[PurePosixPath, bytes]) -> VirtualFileMount:
    """Empties `files` as it goes, so that a large mod is not held twice."""
    system, disk = VirtualFileSystem.get_global_ptr(), VirtualFileMountRamdisk()
    system.mount(disk, _STAGING, 0)
    for name in list(files):
        staged = _STAGING / name
        system.make_directory_full(Filename(str(staged.parent)))
        with suppress(OSError):  # a file and a folder of one name
            system.write_file(Filename(str(staged)), files.pop(name), False)
    system.unmount(disk)
    return disk


def _wrapper(members: Iterable[PurePosixPath]) -> str:
    """The one folder that holds `maps/` and the rest, as when a mod's folder is zipped; else nothing."""
    paths = [name.parts for name in members if len(name.parts) > 1 and not _is_litter(name.parts[0])]
    if any(map(_is_content, paths)):
        return ""
    holders = {parts[0] for parts in paths if _is_content(parts[1:])}
    return holders.pop() if len(holders) == 1 else ""


def _has_content(members: Iterable[PurePosixPath]) -> bool:
    return any(len(name.parts) > 1 and _is_content(name.parts) for name in members)


def _is_content(parts: tuple[str, ...]) -> bool:
    """Many a project has a `scripts` folder for its own tools, beside the mod that it makes."""
    if parts[0].lower() in ("modes", "scripts"):
        return parts[-1].lower().endswith((".lua", ".lua.gz"))
    return parts[0].lower() in CONTENT_FOLDERS


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _names(*names: str) -> set[str]:
    return {unversioned(name) for name in names if name}
