"""What the bot has in mind, as plain data. Times are ticks."""

import math
from dataclasses import dataclass, field
from typing import Literal

from mozu.core.arrays import Vec
from mozu.sim.state.mind import NOBODY, ORIGIN, Mind

Manner = Literal["careful", "charge", "sneak"]
Stunt = Literal["await", "touch", "shoot", "hunt", "jump", "fall", "swim", "board", "ferry"]
Task = Literal["go", "use", "break", "mine", "hold", "wait", "ride", "scramble", "swap", Stunt]


@dataclass(frozen=True, slots=True)
class BotGoal:
    """One thing to do between fights."""

    task: Task
    title: str  # for the log, and to remember it by
    stand: Vec  # where it is done from
    point: Vec = ORIGIN  # what is looked at there
    within: float = 0.3  # metres from `stand` that will do
    entity: int = NOBODY  # into Level.entities
    name: str = ""  # of a creature, who may walk off
    item: int = 0  # the id of a gun that lies there
    rest: float = 20.0  # seconds after it before it is tried again


ErrandTask = Literal["visit", "guard", "use"]


@dataclass(frozen=True, slots=True)
class Errand:
    """What a contest's script has told it to do."""

    task: ErrandTask
    place: Vec
    heading: float | None = None  # the way to watch


@dataclass(slots=True)
class Watcher:
    """A guard, as a sneaking bot last knew him."""

    place: Vec
    seen_at: int
    heading: float | None = None  # unless he was only heard, or shown by the HUD
    velocity: Vec = ORIGIN
    eyes: float = 1.62  # metres above his place
    shows_since: int | None = None  # while he is in sight
    walks: bool = False  # he has been seen to
    noticing: float = 0.0  # as the HUD showed it
    gain: float = 0.0  # and how much it rose in a second

    @property
    def seconds_left(self) -> float:
        """Until he has the bot in full sight, at this rate."""
        return (1.0 - self.noticing) / self.gain if self.gain > 0.0 else math.inf


@dataclass(slots=True)
class Pilot:
    manner: Manner = "careful"
    until: int = 0  # the last tick that it plays
    has_controls: bool = False
    mind: Mind = field(default_factory=lambda: Mind("plan", mood="excited"))

    objective: str = ""  # as it was when the goal was chosen
    nav_revision: int = 0  # likewise
    goal: BotGoal | None = None
    errand: Errand | None = None
    patience: int = 0  # ticks left to spend on it
    resting: dict[str, int] = field(default_factory=dict)  # until when, by goals' titles
    failures: dict[str, int] = field(default_factory=dict)  # how many, likewise
    anchor: Vec = ORIGIN  # where it last made headway
    stalled: int = 0  # ticks of walking since

    trail: list[Vec] = field(default_factory=list)  # where it has been
    spotted: list[int] = field(default_factory=list)  # pick-ups that it has seen, by their numbers

    retries: int = 0  # how often it has died and gone back to a checkpoint
    deaths: list[Vec] = field(default_factory=list)  # where, the last few times
    bides: bool = False  # before it goes on, it will let them come to it

    target: int = NOBODY  # the creature that it is fighting
    target_health: float = 0.0
    futility: int = 0  # ticks of fighting since it last hurt him
    health: float = 0.0  # its own, when it last left cover
    wary_from: int = 0  # it does not stop for a noise again before this
    stock: int = 0  # how many it had of what it is about to throw or lay

    watchers: dict[int, Watcher] = field(default_factory=dict)  # by their creatures' numbers
    noticed_by: int = NOBODY  # the one of them who is soonest going to make it out
    mark: int = NOBODY  # the one that it is dealing with
    via: Vec | None = None  # its way round him
    found_until: int = 0  # it fights until then, and does not sneak
    unhurt: float = 0.0  # its health at the last glance
    dares_until: int = 0  # it goes on although it is watched
    crawls_until: int = 0

    log: list[str] = field(default_factory=list)
