"""The game's folder with mods laid over it, as one folder in the virtual file system."""

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from panda3d.core import Filename, VirtualFileMountRamdisk, VirtualFileMountSystem, VirtualFileSystem

from mozu.core.errors import ContentError
from mozu.core.files import CONTENT_ROOT, MAX_FILE_BYTES, File
from mozu.core.folders import game_folder

CONTENT = File(CONTENT_ROOT)


def mount_content(mods: Sequence[Path] = ()) -> None:
    """Replaces whatever was mounted. A later mod wins over an earlier one."""
    system = VirtualFileSystem.get_global_ptr()
    system.unmount_point(CONTENT_ROOT)
    for source in (game_folder(), *mods):
        if source.is_dir():
            system.mount(File.on_disk(source).filename, CONTENT_ROOT, VirtualFileSystem.MF_read_only)
        else:
            _mount_zip(source)


def mounted_folders() -> list[Path]:
    """The game's own, and the mods that are not zips."""
    return [
        Path(mount.get_physical_filename().to_os_specific())
        for mount in VirtualFileSystem.get_global_ptr().get_mounts()
        if isinstance(mount, VirtualFileMountSystem) and f"/{mount.get_mount_point()}" == CONTENT_ROOT
    ]


def content(name: str) -> File:
    """The game's or a mod's file, such as `config/materials.toml`. If there is none, reading it says so."""
    return CONTENT.find(name) or File(f"{CONTENT_ROOT}/{name}")


def content_files(folder: str, suffix: str) -> list[File]:
    return [file for file in File(f"{CONTENT_ROOT}/{folder}").children() if file.suffix == suffix]


def _mount_zip(path: Path) -> None:
    """Panda3D 1.10 mounts no zips, so this one is unpacked to a disk in memory."""
    system = VirtualFileSystem.get_global_ptr()
    disk = VirtualFileMountRamdisk()
    staging = f"{CONTENT_ROOT}-staging"
    system.mount(disk, staging, 0)
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > MAX_FILE_BYTES:
                raise ContentError(path, None, f"this mod unpacks to more than {MAX_FILE_BYTES >> 20} MB")
            for member in members:
                name = PurePosixPath(member.filename.replace("\\", "/"))
                if name.is_absolute() or ".." in name.parts:
                    raise ContentError(path, None, f"'{member.filename}' leads outside the mod")
                system.make_directory_full(Filename(f"{staging}/{name.parent}".removesuffix("/.")))
                system.write_file(Filename(f"{staging}/{name}"), archive.read(member), False)
    except FileNotFoundError:
        raise ContentError(path, None, "there is no such mod") from None
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ContentError(path, None, f"a mod is a folder or a zip, and this is neither: {error}") from None
    finally:
        system.unmount(disk)
    system.mount(disk, CONTENT_ROOT, VirtualFileSystem.MF_read_only)
