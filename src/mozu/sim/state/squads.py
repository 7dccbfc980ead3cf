"""A player's squad, what it has been told, and the wounded, as plain data. Times are ticks."""

from dataclasses import dataclass, field
from typing import Literal

from mozu.core.arrays import Vec
from mozu.sim.command import Order
from mozu.sim.state.mind import LONG_AGO, ORIGIN

MOST_MATES = 3

Phase = Literal["stack", "open", "throw", "wait", "enter"]


@dataclass(slots=True)
class Mate:
    """One soldier's part in a squad."""

    leader: int  # a player's creature
    slot: int
    post: Vec  # where the order wants him
    spot: Vec  # where he is to be now: at his post, or near it in cover or out of the player's way
    heading: float = 0.0  # that he watches
    returns_at: int = 0  # to his post
    moved_at: int = LONG_AGO  # when his spot was last chosen
    watched_since: int | None = None  # he has been in the player's sights
    hiding_since: int | None = None  # his next steps would show him to an enemy
    nearest: float | None = None  # the fewest metres that he has had left to walk
    gained_at: int = 0  # when they last grew fewer
    failures: int = 0  # of routes, since he was last at his spot
    ducks_until: int = 0
    sets_out_at: int = 0
    is_waiting: bool = False  # on his way
    squeezes_until: int | None = None  # past a friend who leaves him no room
    patient: int | None = None  # the creature whom he is to help up


@dataclass(frozen=True, slots=True)
class Doorway:
    middle: Vec  # on the floor
    inward: Vec  # level, into the room
    width: float
    door: int | None = None  # into Level.entities


@dataclass(slots=True)
class Breach:
    """The clearing of one room."""

    doorway: Doorway | None  # none if they are inside already
    middle: Vec
    corners: list[Vec]  # in the order of entering
    unseen: list[Vec]  # places in it that nobody has had in view yet
    reach: float  # metres from its middle to the furthest of them
    stack: list[Vec] = field(default_factory=list)
    phase: Phase = "stack"
    since: int = 0  # the phase
    thrower: int | None = None
    throw: tuple[float, float] | None = None  # his heading and pitch


@dataclass(frozen=True, slots=True)
class Contact:
    """An enemy, as the squad last saw him."""

    eye: Vec
    heading: float
    at: int


@dataclass(slots=True)
class PlayerSquad:
    order: Order = field(default_factory=lambda: Order("follow"))
    since: int = 0
    is_quiet: bool = False
    fired_on_at: int = LONG_AGO
    has_new_man: bool = False  # who has no post yet
    anchor: Vec = ORIGIN  # what their posts were chosen round
    anchored_at: int = LONG_AGO
    follows_after: bool = False  # the attack
    too_exposed: Vec | None = None  # a place that they would not sneak to, unless they are told again
    is_insisted: bool = False
    told: str = ""  # while following: "done", or why they cannot
    breach: Breach | None = None
    contacts: dict[int, Contact] = field(default_factory=dict)  # by creatures' numbers


@dataclass(slots=True)
class Downed:
    """Of one who is down."""

    until: int  # he dies
    by: int | None = None
    helped: int = 0  # ticks for which somebody has been helping him
    helper: int | None = None
    lasts: int = 1500  # the ticks that he had as he went down
