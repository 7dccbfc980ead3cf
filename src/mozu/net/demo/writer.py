"""Writes a demo as the game goes."""

from typing import BinaryIO

from msgspec import msgpack

from mozu import __version__
from mozu.formats.demo_container import ENDING, MAX_SECTIONS, beginning, section
from mozu.formats.save_container import deflate
from mozu.level.bundle import Bundle
from mozu.net.capture import Capturer
from mozu.net.delta import delta
from mozu.net.demo import records
from mozu.net.demo.records import Beginning, Frame, Header, RequiredMods, with_views
from mozu.net.events import encode_events
from mozu.net.snapshot import Snapshot
from mozu.sim.clock import ticks
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

KEY_GAP = ticks(4.0)  # a seek has at most so many frames to go through
_SECTION_FRAMES, _SECTION_BYTES = ticks(1.0), 1 << 20  # the most that a crash loses


class DemoFull(Exception):
    """It has reached a limit of the format's, and is good as it stands."""


class DemoWriter:
    """Every method raises OSError."""

    def __init__(self, stream: BinaryIO) -> None:
        self.frames = 0
        self._stream, self._sections, self._games = stream, 0, 0
        self._levels: list[Bundle] = []
        self._capturer: Capturer | None = None
        self._first: Snapshot | None = None  # of the game that is on
        self._last: Snapshot | None = None
        self._since_key = 0
        self._unwritten: list[Frame] = []
        self._size = 0  # of those

    def begin(self, sim: Simulation, bundle: Bundle) -> None:
        """Another game follows. Raises DemoFull."""
        self.flush()
        bundle = bundle.without_scripts()
        is_new = bundle not in self._levels
        if self._games == records.MAX_GAMES or len(self._levels) + is_new > records.MAX_LEVELS:
            raise DemoFull
        if not self._games:
            names = [each.name for each in sim.present_people()]
            header = Header(__version__, bundle.level.stem, names, records.todays_tables())
            self._stream.write(beginning(records.FORMAT_VERSION))
            self._write(records.HEADER, msgpack.encode(header))
        if is_new:
            self._levels.append(bundle)
            self._write(records.LEVEL, bundle.packed)
        self._capturer, self._games, self._since_key = Capturer(sim), self._games + 1, 0
        self._first = self._capture()
        self._write(
            records.GAME, msgpack.encode(Beginning(self._levels.index(bundle), delta(None, self._first)))
        )

    def require(self, mods: RequiredMods) -> None:
        """In place of any that were named before."""
        self._write(records.MODS, msgpack.encode(mods))

    def add(self, events: list[Event], eyes: str) -> None:
        """The game as it is now. Raises DemoFull."""
        if self.frames == records.MAX_FRAMES or self._sections > MAX_SECTIONS - 8:
            raise DemoFull
        base, self._last = self._last if self._since_key else self._first, self._capture()
        self._unwritten.append(frame := Frame(delta(base, self._last), encode_events(events), eyes))
        self._size += len(frame.delta) + len(frame.events)
        self.frames, self._since_key = self.frames + 1, self._since_key + 1
        is_key_due = self._since_key == KEY_GAP
        if is_key_due or len(self._unwritten) == _SECTION_FRAMES or self._size > _SECTION_BYTES:
            self.flush()
            self._since_key *= not is_key_due

    def flush(self) -> None:
        frames, self._unwritten, self._size = self._unwritten, [], 0
        if frames:
            tag = records.KEY if len(frames) == self._since_key else records.MORE
            self._write(tag, deflate(msgpack.encode(frames)), len(frames))
            self._stream.flush()

    def finish(self) -> None:
        self.flush()
        self._stream.write(ENDING)
        self._stream.flush()

    def _capture(self) -> Snapshot:
        assert self._capturer
        return with_views(self._capturer.capture(), self._capturer.sim)

    def _write(self, tag: bytes, body: bytes, frames: int = 0) -> None:
        self._stream.write(section(tag, body, frames))
        self._sections += 1
