"""What the disk says of a file, which any change to it alters. As for git, that spares reading it."""

import math
import os
from contextlib import suppress

from panda3d.core import Filename, SubfileInfo, VirtualFileMountSystem, VirtualFileSystem

Stamps = dict[str, str]  # by paths in the virtual file system
_SETTLING = 3.0  # seconds after a change, in which a second one might leave the same stamp


def stamp_of(path: str, unchanged_since: float = math.inf) -> str:
    """Empty for a file in an archive, or one that may have changed since that time."""
    file, place = VirtualFileSystem.get_global_ptr().get_file(Filename(path), True), SubfileInfo()
    if file and isinstance(file.get_mount(), VirtualFileMountSystem) and file.get_system_info(place):
        with suppress(OSError):
            seen = os.stat(on_disk := place.get_filename().to_os_specific())
            if max(seen.st_mtime, seen.st_ctime) + _SETTLING < unchanged_since:
                return f"{on_disk} {seen.st_ino} {seen.st_size} {seen.st_mtime_ns} {seen.st_ctime_ns}"
    return ""
