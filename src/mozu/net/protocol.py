"""The messages between a server and a client. Every count and value in them has a bound."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, msgpack

from mozu.core.content.phrases import Words
from mozu.net.compatibility import Build
from mozu.sim.angles import wrapped
from mozu.sim.command import CONTROLS, Command, Order
from mozu.sim.events import Chat
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.mode import Operation

MOST_MEMBERS = 16
LONGEST_NAME, LONGEST_LINE = 24, 200  # characters
MOST_MOVES = 64  # in one message, and on their way at once
SNAPSHOT_TICKS = 3
_DEGREE, _STICK, _SUBTICKS = 4096, 100, 16  # parts of each

_Count = Annotated[int, Meta(ge=0, lt=1 << 36)]
_Word = Annotated[str, Meta(max_length=256)]
_Angle = Annotated[int, Meta(ge=-360 * _DEGREE, le=360 * _DEGREE)]
_Tilt = Annotated[int, Meta(ge=-_STICK, le=_STICK)]
_Controls = Annotated[int, Meta(ge=0, le=sum(CONTROLS.values()))]  # integers
_Index = Annotated[int, Meta(ge=-1, le=1 << 16)]
View = tuple[int, int, float]  # the ticks of two snapshots, and the moment between them that was on show


class Hello(Struct, tag=True):
    """Its shape is the same in every version, so that any server can say why it refuses."""

    build: Build
    name: _Word
    token: _Word = ""  # random, and the same for as long as the program runs


class Choose(Struct, tag=True):
    loadout: Loadout | None = None
    team: _Word = ""
    is_ready: bool = False


class Say(Struct, tag=True):
    text: Annotated[str, Meta(max_length=LONGEST_LINE)]
    is_team: bool = False


class Loaded(Struct, tag=True):
    game: _Count


class Move(Struct, array_like=True, omit_defaults=True):
    """A command, and what its player saw as he gave it."""

    heading: _Angle
    pitch: _Angle
    forward: _Tilt
    right: _Tilt
    held: _Controls
    seen_from: _Count
    seen_for: _Count
    seen_after: _Count
    pressed: _Controls = 0
    weapon: _Index = -1
    choice: _Index = -1
    order: Order | None = None
    skip: bool = False

    @classmethod
    def of(cls, command: Command, view: View) -> "Move":
        earlier, later, tick = view
        return cls(
            round(wrapped(command.heading) * _DEGREE),
            round(min(max(command.pitch, -360.0), 360.0) * _DEGREE),
            round(min(max(command.forward, -1.0), 1.0) * _STICK),
            round(min(max(command.right, -1.0), 1.0) * _STICK),
            command.held,
            earlier,
            later - earlier,
            max(round((tick - earlier) * _SUBTICKS), 0),
            command.pressed,
            command.weapon,
            command.choice,
            command.order,
            command.skip,
        )

    @property
    def command(self) -> Command:
        return Command(
            self.heading / _DEGREE,
            self.pitch / _DEGREE,
            self.forward / _STICK,
            self.right / _STICK,
            self.held,
            self.pressed,
            self.weapon,
            order=self.order,
            choice=self.choice,
            skip=self.skip,
        )

    @property
    def view(self) -> View:
        return self.seen_from, self.seen_from + self.seen_for, self.seen_from + self.seen_after / _SUBTICKS

    @property
    def is_plain(self) -> bool:
        """Whether it asks nothing of the world but to move him and work his weapon as before."""
        return not (self.pressed or self.order or self.skip) and self.choice < 0


class Moves(Struct, array_like=True, tag=0):
    """All that the server is not known to have, so that a lost packet loses none."""

    game: _Count
    has: _Count  # the number of the newest update that has come
    first: _Count  # the sequence number of the first of these, from 0
    moves: Annotated[list[Move], Meta(max_length=MOST_MOVES)]
    is_on_autoplay: bool = False  # so that a contest gives him errands


class Member(Struct):
    name: _Word
    team: _Word = ""
    loadout: Loadout | None = None
    is_ready: bool = False
    is_host: bool = False
    is_playing: bool = False
    ping_ms: _Count = 0


class Plan(Struct, frozen=True):
    """What the host means to begin."""

    level: _Word = ""
    mode: _Word = "mission"
    operation: Operation | None = None


class Roster(Struct, tag=True):
    members: Annotated[list[Member], Meta(max_length=MOST_MEMBERS + 1)] = []
    plan: Plan = Plan()


class Welcome(Struct, tag=True):
    name: _Word  # which may not be the one that he asked for


class Begin(Struct, tag=True):
    """Another game is on, or with no level the lobby."""

    game: _Count
    level: _Word = ""
    digest: _Word = ""


class Line(Struct, tag=True):
    chat: Chat


class Farewell(Struct, tag=True):
    why: Words


class Update(Struct, array_like=True, tag=1):
    game: _Count
    number: _Count  # from 1
    base: _Count  # the number of the update that it differs from, or 0
    received: _Count  # how many of his moves have come
    obeyed: _Count  # and how many are done
    world: bytes
    own: bytes


class News(Struct, array_like=True, tag=2):
    game: _Count
    obeyed: _Count
    events: bytes


FromClient = Hello | Choose | Say | Loaded | Moves
FromServer = Welcome | Roster | Begin | Line | Farewell | Update | News
encode = msgpack.Encoder().encode
# What is sent often is an array, which is short. The rest has its fields' names.
_CLIENTS = msgpack.Decoder(Moves), msgpack.Decoder(Hello | Choose | Say | Loaded)
_SERVERS = msgpack.Decoder(Update | News), msgpack.Decoder(Welcome | Roster | Begin | Line | Farewell)


def from_client(data: bytes) -> FromClient:
    """Raises ValueError."""
    return _decoded(data, *_CLIENTS)


def from_server(data: bytes) -> FromServer:
    """Raises ValueError."""
    return _decoded(data, *_SERVERS)


def _decoded(data: bytes, arrays: msgpack.Decoder[Any], maps: msgpack.Decoder[Any]) -> Any:
    try:
        return (arrays if b"\x90" <= data[:1] <= b"\x9f" else maps).decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"a message is damaged: {error}") from None


def as_text(words: str, longest: int) -> str:
    """On one line, with nothing that a terminal or a font would obey."""
    return " ".join("".join(each if each.isprintable() else " " for each in words).split())[:longest].strip()
