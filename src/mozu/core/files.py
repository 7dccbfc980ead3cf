"""A file in Panda3D's virtual file system: on disk, or among the mounted content."""

from __future__ import annotations

import gzip
import hashlib
import io
import os
import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from panda3d.core import Filename, VirtualFileSystem

from mozu.core.errors import ContentError
from mozu.core.text import decode

CONTENT_ROOT = "/mozu-content"
MAX_FILE_BYTES = 1 << 30  # after decompression, too

Evidence = dict[tuple[str, str], str]
"""What some work learned from files: (path, "") gives a digest, (folder, name) what was found there."""

mod_folders: list[File] = []
"""Where the mounted mods are on disk. No name leads out of one of these, nor out of the mounted content."""

_witnesses: ContextVar[tuple[Evidence, ...]] = ContextVar("witnesses", default=())
_listings: ContextVar[dict[str, dict[str, File]] | None] = ContextVar("listings", default=None)


@dataclass(frozen=True, slots=True)
class File:
    """An absolute path in the virtual file system. `NAME.gz` reads as `NAME`."""

    path: str

    @classmethod
    def on_disk(cls, path: str | os.PathLike[str]) -> File:
        return cls(Filename.from_os_specific(os.path.abspath(path)).get_fullpath())

    def __str__(self) -> str:
        """The name that a message shows."""
        if self.path.startswith(CONTENT_ROOT + "/"):
            return self.path.removeprefix(CONTENT_ROOT + "/")
        return self.filename.to_os_specific()

    @property
    def filename(self) -> Filename:
        return Filename(self.path)

    @property
    def name(self) -> str:
        name = posixpath.basename(self.path)
        return name[:-3] if name.lower().endswith(".gz") else name

    @property
    def stem(self) -> str:
        return posixpath.splitext(self.name)[0]

    @property
    def suffix(self) -> str:
        """In lower case, with its dot."""
        return posixpath.splitext(self.name)[1].lower()

    @property
    def folder(self) -> File:
        return File(posixpath.dirname(self.path))

    @property
    def exists(self) -> bool:
        return self._keeps_in(self) and VirtualFileSystem.get_global_ptr().is_regular_file(self.filename)

    def children(self) -> list[File]:
        """What this folder holds, sorted; nothing if it is no folder."""
        listing = VirtualFileSystem.get_global_ptr().scan_directory(self.filename) or ()
        names = {entry.get_filename().get_basename() for entry in listing}
        return [File(posixpath.join(self.path, name)) for name in sorted(names)]

    def find(self, name: str) -> File | None:
        """The file `name` below this folder, in any letter case, with either slash, gzipped or not."""
        found = self._search(name)
        found = found if found and self._keeps_in(found) else None
        testify({(self.path, name): found.path if found else ""})
        return found

    def _keeps_in(self, other: File) -> bool:
        """Whether `other` is inside the content or mod that this path begins in, if there is one."""
        end = posixpath.normpath(other.path.replace("\\", "/"))
        fences = [f"{path}/" for path in (CONTENT_ROOT, *(folder.path for folder in mod_folders))]
        return all(f"{end}/".startswith(fence) for fence in fences if f"{self.path}/".startswith(fence))

    def _search(self, name: str) -> File | None:
        if "\0" in name:
            return None
        relative = posixpath.normpath(name.replace("\\", "/"))
        exact = File(posixpath.normpath(posixpath.join(self.path, relative)))
        if exact.exists:
            return exact
        here = File("/") if relative.startswith("/") else self
        for step in relative.lower().strip("/").split("/"):
            if (match := here.folder if step == ".." else here._listing().get(step)) is None:
                return None
            here = match
        return here if here.exists else None

    def _listing(self) -> dict[str, File]:
        """By lower-case name."""
        listings = _listings.get()
        listings = {} if listings is None else listings
        if self.path not in listings:
            listings[self.path] = {child.name.lower(): child for child in reversed(self.children())}
        return listings[self.path]

    def read(self) -> bytes:
        """Raises ContentError."""
        system = VirtualFileSystem.get_global_ptr()
        if not self._keeps_in(self):
            raise ContentError(self, None, "this path leads outside the mod")
        if not self.exists:
            is_folder = system.is_directory(self.filename)
            raise ContentError(self, None, "this is a folder" if is_folder else "there is no such file")
        self._refuse_if_huge(system.get_file(self.filename).get_file_size())
        try:
            data: bytes = system.read_file(self.filename, False)
        except OSError:
            raise ContentError(self, None, "this file cannot be read") from None
        if _witnesses.get():
            testify({(self.path, ""): hashlib.sha256(data).hexdigest()})
        return self._unzipped(data) if data.startswith(b"\x1f\x8b") else data

    def text(self) -> str:
        return decode(self.read())

    def _unzipped(self, data: bytes) -> bytes:
        try:
            with gzip.open(io.BytesIO(data)) as stream:
                size = 0
                while block := stream.read(1 << 24):  # measured first, so that a bomb takes no memory
                    size += len(block)
                    self._refuse_if_huge(size)
            return gzip.decompress(data)
        except (OSError, EOFError, zlib.error):
            raise ContentError(self, None, "this gzipped file is cut short or damaged") from None

    def _refuse_if_huge(self, size: int) -> None:
        if size > MAX_FILE_BYTES:
            raise ContentError(self, None, f"this file is larger than the limit of {MAX_FILE_BYTES >> 20} MB")


@contextmanager
def listing_once() -> Iterator[None]:
    """For work that looks for many files: meanwhile, no folder is listed twice."""
    token = _listings.set(_listings.get() or {})
    try:
        yield
    finally:
        _listings.reset(token)


@contextmanager
def witnessing() -> Iterator[Evidence]:
    """Collects every read and search that this thread makes meanwhile."""
    evidence: Evidence = {}
    token = _witnesses.set((*_witnesses.get(), evidence))
    try:
        with listing_once():
            yield evidence
    finally:
        _witnesses.reset(token)


def testify(evidence: Evidence) -> None:
    for witness in _witnesses.get():
        witness.update(evidence)


def still_true(evidence: Evidence) -> bool:
    """Whether the same reads and searches give the same answers now."""
    with witnessing() as now:
        try:
            for path, name in evidence:
                File(path).find(name) if name else File(path).read()
        except ContentError:
            return False
    return now == evidence
