"""What the simulation tells the world. `events` prints these; effects, sounds and the HUD follow them."""

import msgspec

from mozu.core.arrays import Vec


class Event(msgspec.Struct, tag_field="kind", kw_only=True):
    tick: int = 0


class Shot(Event, tag="shot"):
    by: str
    weapon: str
    origin: Vec
    dir: Vec
    number: int  # the shooter's; names need not be unique


class Flight(Event, tag="flight"):
    """A bullet's whole path."""

    number: int
    start: Vec
    end: Vec


class Impact(Event, tag="impact"):
    pos: Vec
    material: str
    penetrated: bool
    normal: Vec


class Hit(Event, tag="hit"):
    target: str
    by: str | None
    damage: float
    zone: str | None
    number: int  # the target's
    pos: Vec
    dir: Vec | None  # of the blow


class Death(Event, tag="death"):
    target: str
    by: str | None
    number: int


class Reload(Event, tag="reload"):
    by: str
    phase: str  # start or end
    tactical: bool
    number: int


class DryFire(Event, tag="dry_fire"):
    number: int


class Landing(Event, tag="landing"):
    number: int
    speed: float


class Footstep(Event, tag="footstep"):
    number: int
    pos: Vec
    material: str
    speed: float


class Cue(Event, tag="cue"):
    """A moment that a creature's clip names, such as `magazine_out` or `body_falls`."""

    number: int
    name: str
    pos: Vec


class Shatter(Event, tag="shatter"):
    """A breakable is gone from between these two corners."""

    name: str | None
    pos: Vec
    material: str
    low: Vec
    high: Vec


class MoodChange(Event, tag="mood"):
    who: str
    mood: str


class Message(Event, tag="message"):
    text: str  # an identifier, until it is shown or printed
