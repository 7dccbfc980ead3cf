"""A staged folder to an archive."""

import tarfile
import zipfile
from pathlib import Path

from downloads.launcher.manifest import MANIFEST, write_manifest

_LEVEL = 3  # of 9; there are two gigabytes in each


def pack(top: Path, home: Path, archive: Path) -> None:
    """The manifest goes in last, so whoever has that has unpacked it all."""
    write_manifest(home)
    paths = sorted([top, *top.rglob("*")], key=lambda path: (path == home / MANIFEST, path))
    archive.parent.mkdir(parents=True, exist_ok=True)
    draft = archive.with_name(f"{archive.name}.part")
    if archive.suffix == ".zip":
        with zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, True, _LEVEL, strict_timestamps=False
        ) as zipped:
            for path in paths:
                zipped.write(path, path.relative_to(top.parent))
    else:
        with tarfile.open(draft, "w:gz", compresslevel=_LEVEL) as tarred:
            for path in paths:
                tarred.add(path, path.relative_to(top.parent), recursive=False, filter=_anybodys)
    draft.replace(archive)


def _anybodys(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """Whatever the builder's name and umask."""
    member.mode, member.mtime = 0o755 if member.mode & 0o100 else 0o644, int(member.mtime)
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member
