"""Reads a demo from any frame on. Only its index and a second of its frames are in memory."""

import io
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, BinaryIO, NamedTuple

import msgspec
from msgspec import msgpack

from mozu.core.content.files import MAX_FILE_BYTES, File
from mozu.core.errors import ContentError
from mozu.core.player_errors import UserFileError, words_for
from mozu.core.releases import is_later_release
from mozu.formats.demo_container import Section, body_of, is_finished, sections_of, version_of
from mozu.formats.save_container import inflate
from mozu.level.bundle import Bundle
from mozu.net.delta import patched
from mozu.net.demo import records
from mozu.net.demo.records import FORMAT_VERSION, MAX_SECTION_BYTES, Beginning, Frame, Header, RequiredMods
from mozu.net.snapshot import Snapshot


class _Stretch(NamedTuple):
    first: int  # its first frame's number
    section: Section
    game: int
    key: int  # the place of the stretch that has its key frame


class Instant(NamedTuple):
    number: int
    game: int  # counted from 0: there is another whenever a level begins or a save is loaded
    level: int
    snapshot: Snapshot
    events: bytes
    eyes: str


class Demo:
    """Every method raises ContentError."""

    def __init__(self, path: Path, is_verified: bool = True) -> None:
        """One that is not verified opens at once, however long, to be listed."""
        self.file = File.on_disk(path)
        self.frames = 0
        self._made_by = ""
        self.mods: RequiredMods = {}
        self._levels: list[Section] = []
        self._games: list[Section] = []
        self._stretches: list[_Stretch] = []
        with self.reading():
            self._stream = _opened(path, self.file)
        try:
            with self.reading():
                self._check_version()
                self.header = self._index(is_verified)
                self._made_by = self.header.made_by
                self.is_finished = is_finished(self._stream)
        except ContentError:
            self.close()
            raise

    @property
    def length(self) -> int:
        """In ticks."""
        return self.frames - 1

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Blames the file for a ValueError: a later release's may hold what this one has never heard of."""
        try:
            yield
        except OSError as error:
            raise self._fault(f"this demo cannot be read: {error.strerror}", "error.unreadable") from None
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            if is_later_release(self._made_by):
                cause = f"this demo is from Mozu {self._made_by:.20}, and needs a newer version of the game"
                raise self._fault(cause, "error.newer") from None
            raise self._fault(f"this demo is damaged: {error}", "error.damaged") from None

    def bundle(self, level: int) -> Bundle:
        with self.reading():
            bundle = Bundle.unpacked(body_of(self._stream, self._levels[level], MAX_FILE_BYTES))
            if bundle.level.path not in (shown := bundle.without_scripts()).files:
                raise ValueError("its level is a script")
        return shown

    def instants_from(self, number: int) -> Iterator[Instant]:
        place = bisect_right(self._stretches, number, key=lambda each: each.first) - 1
        written = self.header.tables
        widths, is_todays = (
            {name: len(each) for name, each in written.items()},
            written == records.todays_tables(),
        )
        game = -1
        with self.reading():
            for stretch in self._stretches[self._stretches[place].key :]:
                if stretch.game != game:
                    start = self._read(self._games[game := stretch.game], Beginning)
                    first = patched(None, start.snapshot, widths)
                    if start.level >= len(self._levels):
                        raise ValueError("one of its games has no level")
                if stretch.section.tag == records.KEY:
                    snapshot = first
                for count, frame in enumerate(self._frames_of(stretch.section), stretch.first):
                    snapshot = patched(snapshot, frame.delta)
                    if count >= number:
                        shown = snapshot if is_todays else records.in_todays_tables(snapshot, written)
                        yield Instant(count, game, start.level, shown, frame.events, frame.eyes)

    def close(self) -> None:
        self._stream.close()

    def _fault(self, cause: str, text: str) -> UserFileError:
        return UserFileError(self.file, cause, words_for(text, file=self.file.name))

    def _check_version(self) -> None:
        if (version := version_of(self._stream)) is None:
            raise self._fault("this is not a demo of Mozu's", "error.foreign")
        if version > FORMAT_VERSION:
            cause = f"this demo has format {version}, and needs a newer version of the game"
            raise self._fault(cause, "error.newer")
        if version == 0:
            raise ValueError("it has no format")

    def _index(self, is_verified: bool) -> Header:
        found: dict[bytes, Section] = {}  # the last of each kind
        for section in sections_of(self._stream, is_verified):
            if section.tag in (records.HEADER, records.MODS):
                found[section.tag] = section
            elif section.tag in (records.LEVEL, records.GAME):
                (self._levels if section.tag == records.LEVEL else self._games).append(section)
            elif section.tag in (records.KEY, records.MORE):
                self._add_stretch(section)
        if not (records.HEADER in found and self.frames):
            raise ValueError("it ends before its first frame")
        if len(self._levels) > records.MAX_LEVELS or self.frames > records.MAX_FRAMES:
            raise ValueError(
                f"it has over {records.MAX_LEVELS} levels, or lasts over {records.MAX_HOURS} hours"
            )
        if records.MODS in found:
            self.mods = self._read(found[records.MODS], RequiredMods)
        return self._read(found[records.HEADER], Header)

    def _add_stretch(self, section: Section) -> None:
        stretches, game = self._stretches, len(self._games) - 1
        is_key = section.tag == records.KEY
        if game < 0 or not section.ticks or not (is_key or (stretches and stretches[-1].game == game)):
            raise ValueError("some of its frames follow nothing")
        stretches.append(
            _Stretch(self.frames, section, game, len(stretches) if is_key else stretches[-1].key)
        )
        self.frames += section.ticks
        if self.frames - stretches[stretches[-1].key].first > records.MAX_KEY_GAP:
            raise ValueError("its key frames are too far apart")

    def _read(self, section: Section, kind: Any) -> Any:
        return msgpack.decode(body_of(self._stream, section, MAX_SECTION_BYTES), type=kind)

    def _frames_of(self, section: Section) -> list[Frame]:
        body = inflate(body_of(self._stream, section, MAX_SECTION_BYTES), MAX_SECTION_BYTES)
        counted = Annotated[list[Frame], msgspec.Meta(min_length=section.ticks, max_length=section.ticks)]
        return msgpack.decode(body, type=counted)


def _opened(path: Path, file: File) -> BinaryIO:
    """One that somebody has gzipped is unpacked into memory."""
    if path.is_file():
        stream = path.open("rb")
        if stream.read(2) != b"\x1f\x8b":
            return stream
        stream.close()
    return io.BytesIO(file.read())
