"""A stranger's zip, read within limits."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from mozu.core.content.files import MAX_FILE_BYTES
from mozu.core.content.text import encoding_of
from mozu.core.errors import ContentError

MAX_MEMBERS = 50_000
MAX_FOLDER_DEPTH = 32
_NAME_IS_UTF8, _IS_ENCRYPTED = 0x800, 0x1
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, OverflowError, zipfile.BadZipFile, zlib.error)


def files_in_zip(path: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    """Each one's name and content. Raises ContentError."""
    try:
        with zipfile.ZipFile(path) as archive:
            for name, member in _members(path, archive).items():
                with archive.open(member) as stream:
                    yield name, stream.read(member.file_size + 1)  # `archive.read` would unpack all, first
    except FileNotFoundError:
        raise ContentError(path, None, "there is no such mod") from None
    except _DAMAGE as error:
        raise ContentError(path, None, f"a mod is a folder or a zip, and this is neither: {error}") from None


def _members(path: Path, archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    if len(listed := archive.infolist()) > MAX_MEMBERS:
        raise ContentError(path, None, f"this mod has more than {MAX_MEMBERS:,} files")
    if sum(member.file_size for member in listed) > MAX_FILE_BYTES:  # integers
        raise ContentError(path, None, f"this mod unpacks to more than {MAX_FILE_BYTES >> 20} MB")
    named = zip(_names(listed), listed, strict=True)
    members = {PurePosixPath(name): member for name, member in named if not name.endswith("/")}
    for name, member in members.items():
        if fault := _fault(name, member):
            raise ContentError(path, None, f"'{name}' {fault}")
    return members


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes them in Shift-JIS in Japan, and macOS in UTF-8, and neither says so."""
    unmarked = {
        member: member.orig_filename.encode("cp437")
        for member in members
        if not member.flag_bits & _NAME_IS_UTF8
    }
    encoding = encoding_of(b"\n".join(unmarked.values()), ("utf-8", "cp932", "cp437"))
    names = (
        unmarked[each].decode(encoding, "replace") if each in unmarked else each.filename for each in members
    )
    return [name.partition("\0")[0].replace("\\", "/") for name in names]


def _fault(name: PurePosixPath, member: zipfile.ZipInfo) -> str:
    if name.is_absolute() or ".." in name.parts:
        return "leads outside the mod"
    if len(name.parts) > MAX_FOLDER_DEPTH:
        return f"is more than {MAX_FOLDER_DEPTH} folders deep"
    if member.flag_bits & _IS_ENCRYPTED:
        return "has a password; zip the mod without one"
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is not compressed by Deflate, the usual method; zip the mod again with that"
    return ""
