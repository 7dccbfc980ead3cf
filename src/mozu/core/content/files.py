"""A file in Panda3D's virtual file system: on disk, or among the mounted content.

Only `File.on_disk` takes a path as it is given, so it is for what the user types. A name that was read from
a file goes through `File.find`, which looks no further than `File._reaches`.
"""

from __future__ import annotations

import gzip
import hashlib
import io
import os
import posixpath
import re
import sys
import time
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

from panda3d.core import ConfigVariableBool, Filename, VirtualFileSystem, load_prc_file_data

from mozu.core.content.stamps import Stamps, stamp_of
from mozu.core.content.text import decode
from mozu.core.errors import ContentError
from mozu.core.folders import is_device_name

CONTENT_ROOT = "/mozu-content"
LAYERS = f"{CONTENT_ROOT}/layers"  # in it, 0 is the game, 1 the first mod and so on, each uncovered
_ASSET_FOLDERS = ("config", "languages", "maps", "models", "shaders", "sounds", "textures")
CONTENT_FOLDERS = tuple(sorted((*_ASSET_FOLDERS, "modes", "scripts")))
MAX_FILE_BYTES = 1 << 30  # after decompression, too
MAX_MEGABYTES = {  # less, for the kinds that take far more memory than disk
    **dict.fromkeys((".toml", ".prc"), 1),
    **dict.fromkeys((".lua", ".svg", ".score"), 4),
    **dict.fromkeys((".txt", ".cfg", ".mtl", ".json"), 16),
    ".mqx": 64,
    **dict.fromkeys((".map", ".egg"), 128),
}

# Or on Windows Panda3D denies that a file exists unless each folder above it is typed in its true case.
ConfigVariableBool("vfs-case-sensitive").value = False
ConfigVariableBool("vfs-implicit-pz").value = False  # it would unpack NAME.pz for NAME, however large
load_prc_file_data("mozu", "model-cache-dir")  # none: a damaged index there would crash every start

FileReads = dict[tuple[str, str], str]
"""What some work learned from files: (path, "") gives a digest, (folder, name) what was found there."""
EVERY = "\0"  # before a suffix in place of a name there, for all that `find_all` found

mod_folders: list[File] = []
"""Where the mounted mods are on disk. No name leads out of one of these, nor out of the mounted content."""

_MOUNT_POINT = re.compile(rf"(?:{LAYERS}/\d+|{CONTENT_ROOT})/")
# A step that the system would resolve by rules of its own, or a character that Panda3D cannot take.
_NOT_LITERAL = re.compile(r"(?<![^/\\])\.[. ]+(?![^/\\])|[\x00\ud800-\udfff]")
_witnesses: ContextVar[tuple[FileReads, ...]] = ContextVar("witnesses", default=())
_learned: ContextVar[_Learned | None] = ContextVar("learned", default=None)


@dataclass(slots=True)
class _Learned:
    """What is not looked up twice during `cached_listings`."""

    listings: dict[str, dict[str, list[File]]] = field(default_factory=dict)
    finds: dict[tuple[str, str], File | None] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    began: float = field(default_factory=time.time)


def folded(name: str) -> str:
    """Equal for names that differ only in letter case, or in how their accents are stored, as on macOS."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).lower()


@dataclass(frozen=True, slots=True)
class File:
    """An absolute path in the virtual file system. `NAME.gz` reads as `NAME`."""

    path: str

    @classmethod
    def on_disk(cls, path: str | os.PathLike[str]) -> File:
        # Panda3D takes only UTF-8, which in an ASCII locale Python hands over undecoded.
        text = os.path.abspath(path).encode(errors="surrogateescape").decode(errors="replace")
        return cls(Filename.from_os_specific(text.replace("\0", "\ufffd")).get_fullpath())

    def __str__(self) -> str:
        """The name that a message shows."""
        if mounted := _MOUNT_POINT.match(self.path):
            return self.path[mounted.end() :]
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
        return self._is_literal and VirtualFileSystem.get_global_ptr().is_regular_file(self.filename)

    @property
    def is_loose(self) -> bool:
        """Whether it is on disk, in no mod that is mounted."""
        return self._wall is None

    @property
    def _wall(self) -> str | None:
        walls = (CONTENT_ROOT, *(folder.path for folder in mod_folders))
        return next((wall for wall in walls if _is_within(self.path, wall)), None)

    @property
    def _is_literal(self) -> bool:
        """Only then does the path say where the file is. No other is ever handed to the system."""
        is_device = sys.platform == "win32" and is_device_name(posixpath.basename(self.path))
        return not is_device and not _NOT_LITERAL.search(self.path)

    @property
    def layer(self) -> int:
        """Higher for a file that was mounted later. It must exist."""
        system = VirtualFileSystem.get_global_ptr()
        return list(system.get_mounts()).index(system.get_file(self.filename).get_mount())

    def children(self) -> list[File]:
        """What this folder holds, sorted; nothing if it is no folder."""
        listing = self._is_literal and VirtualFileSystem.get_global_ptr().scan_directory(self.filename)
        names = set()
        for entry in listing or ():
            with suppress(UnicodeDecodeError):  # nor could Panda3D open it
                names.add(entry.get_filename().get_basename())
        return [File(posixpath.join(self.path, name)) for name in sorted(names)]

    def files_in(self, folder: str) -> list[File]:
        """What `find` would give for each name in a folder below this one, sorted, but for hidden files."""
        namesakes: dict[str, list[File]] = {}
        for each in self._matches(place) if (place := self._place_of(folder)) else ():
            for name, files in each._listing().items():
                namesakes.setdefault(name, []).extend(files)
        winners = (_topmost(files) for name, files in sorted(namesakes.items()) if not name.startswith("."))
        return [file for file in winners if file]

    def find(self, name: str) -> File | None:
        """The file `name` below this folder, in any letter case, with either slash, gzipped or not."""
        if not name:  # in `FileReads`, no name means that the path itself was read
            return None
        finds, key = (_learned.get() or _Learned()).finds, (self.path, name)
        if key not in finds:
            finds[key] = self._search(name)
        found = finds[key]
        record_reads({key: found.path if found else ""})
        return found

    def find_all(self, suffix: str) -> list[File]:
        """The files of one kind in this folder, sorted."""
        found = [file for file in self.files_in(".") if file.suffix == suffix]
        record_reads({(self.path, EVERY + suffix): "\n".join(file.name for file in found)})
        return found

    def _search(self, name: str) -> File | None:
        if (exact := self._place_of(name)) is None:
            return None
        may_be_replaced = mod_folders and _is_within(exact.path, CONTENT_ROOT)
        if not exact.exists:
            return _topmost(self._matches(exact))
        return _topmost([exact, *self._matches(exact)]) if may_be_replaced else exact

    def _place_of(self, name: str) -> File | None:
        """Where a name leads from this folder, if that is within reach. The disk is not asked."""
        place = File(posixpath.normpath(posixpath.join(self.path, name.replace("\\", "/"))))
        return place if self._is_literal and place._is_literal and self._reaches(place.path) else None

    def _reaches(self, path: str) -> bool:
        """From the content or a mod, only that. From a loose folder, itself and `../textures` or its like."""
        if wall := self._wall:
            return _is_within(path, wall)
        if not self.path.startswith("/"):
            return False
        steps = [step for step in posixpath.relpath(path, self.path).split("/") if step != ".."]
        shared = posixpath.basename(posixpath.commonpath([path, self.path]))
        return _is_within(path, self.path) or any(
            folded(folder) in _ASSET_FOLDERS for folder in (shared, *steps[:1])
        )

    def _matches(self, place: File) -> list[File]:
        """The files and folders at this place in any case. A mod's `Maps` lies beside the game's `maps`."""
        found = [self]
        for step in folded(posixpath.relpath(place.path, self.path)).split("/"):
            if step == "..":
                found = [each.folder for each in found]
            elif step != ".":
                found = [child for each in found for child in each._listing().get(step, ())]
        return found

    def _listing(self) -> dict[str, list[File]]:
        """By folded name."""
        listings = (_learned.get() or _Learned()).listings
        if self.path not in listings:
            listings[self.path] = {}
            for child in self.children():
                listings[self.path].setdefault(folded(child.name), []).append(child)
        return listings[self.path]

    def read(self) -> bytes:
        """Raises ContentError."""
        system = VirtualFileSystem.get_global_ptr()
        if not self._is_literal:
            raise ContentError(self, None, "there is no such file in the game or its mods")
        if not self.exists:
            is_folder = system.is_directory(self.filename)
            raise ContentError(self, None, "this is a folder" if is_folder else "there is no such file")
        self._refuse_if_huge(system.get_file(self.filename).get_file_size())
        try:
            data: bytes = system.read_file(self.filename, False)
        except OSError:
            raise ContentError(self, None, "this file cannot be read") from None
        if _witnesses.get():
            record_reads({(self.path, ""): hashlib.sha256(data).hexdigest()})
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
        megabytes = MAX_MEGABYTES.get(self.suffix, MAX_FILE_BYTES >> 20)
        if size > megabytes << 20:
            raise ContentError(self, None, f"this file is larger than the limit of {megabytes} MB")


def _is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(folder.removesuffix("/") + "/")


def _topmost(namesakes: list[File]) -> File | None:
    """A mod's beats the game's. Among neighbours, the first wins."""
    files = [file for file in namesakes if file.exists]
    return files[0] if len(files) == 1 else max(files, key=lambda file: file.layer, default=None)


@contextmanager
def cached_listings() -> Iterator[None]:
    """For work that looks for many files: meanwhile, no folder is listed, nor any file checked, twice."""
    token = _learned.set(_learned.get() or _Learned())
    try:
        yield
    finally:
        _learned.reset(token)


@contextmanager
def recording_reads() -> Iterator[FileReads]:
    """Collects every read and search that this thread makes meanwhile."""
    evidence: FileReads = {}
    token = _witnesses.set((*_witnesses.get(), evidence))
    try:
        with cached_listings():
            yield evidence
    finally:
        _witnesses.reset(token)


def record_reads(evidence: FileReads) -> None:
    for witness in _witnesses.get():
        witness.update(evidence)


def record_doubt() -> None:
    """What is being made may come out otherwise from the same files, so no cache is to trust it."""
    record_reads({(CONTENT_ROOT, f"{EVERY}.doubt"): "an answer that no search gives"})


def stamps_of(evidence: FileReads) -> Stamps:
    """Within the `recording_reads` that collected it. A file that has changed since then gets none."""
    learned = _learned.get()
    assert learned
    stamps = {path: stamp_of(path, learned.began) for path, name in evidence if not name}
    return {path: stamp for path, stamp in stamps.items() if stamp}


def reads_unchanged(evidence: FileReads, stamps: Stamps | None = None) -> bool:
    """Whether the same reads and searches give the same answers now. A file with its stamp is not read."""
    with recording_reads() as now:
        try:
            for (path, name), answer in evidence.items():
                if stamps and not name and path in stamps and stamps[path] == stamp_of(path):
                    record_reads({(path, ""): answer})
                    continue
                if name.startswith(EVERY):
                    File(path).find_all(name.removeprefix(EVERY))
                else:
                    File(path).find(name) if name else record_reads({(path, ""): _digest(path)})
        except ContentError:
            return False
    return now == evidence


def _digest(path: str) -> str:
    digests = (_learned.get() or _Learned()).digests
    if path not in digests:
        with recording_reads() as read:
            File(path).read()
        digests[path] = read[path, ""]
    return digests[path]
