"""One of the people who play: his creature, his score, and all that the game keeps for him alone."""

import math
from dataclasses import dataclass, field
from typing import Literal

from mozu.core.arrays import Vec
from mozu.sim.angles import wrapped
from mozu.sim.command import MAX_PITCH
from mozu.sim.state.debrief import Conduct
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.pilot import Errand, Pilot
from mozu.sim.state.squads import Downed

FIRST_PLAYER = "player"  # his usual name, and always his name in Lua
Angles = tuple[float, float]  # heading and pitch


@dataclass(slots=True)
class Score:
    shots: int = 0
    hits: int = 0  # shots that hurt somebody
    kills: int = 0
    headshots: int = 0  # among the kills
    deaths: int = 0
    helped_up: int = 0  # other players
    civilians: int = 0  # killed by him; they are not among the kills
    awarded: int = 0  # points, by scripts
    damage_taken: float = 0.0
    has_shot_hit: bool = True  # the last one, however many pellets it had
    hurt_at: int = -1_000_000


@dataclass(slots=True)
class Cheats:
    god: bool = False
    noclip: bool = False
    ignoreall: bool = False


@dataclass(frozen=True, slots=True)
class ViewLimits:
    """Where one can look whose body cannot follow. Degrees."""

    lowest: float
    highest: float
    heading: float = 0.0
    aside: float = 180.0  # of that heading

    def nearest(self, heading: float, pitch: float) -> Angles:
        if abs(turn := wrapped(heading - self.heading)) > self.aside:
            heading = wrapped(self.heading + (self.aside if turn > 0.0 else -self.aside))
        return heading, min(max(pitch, self.lowest), self.highest)


@dataclass(frozen=True, slots=True)
class Pointer:
    """What a player has pointed out to his team."""

    at: Literal["place", "enemy", "item"]
    place: Vec
    since: int
    target: int | None = None  # the enemy's or the item's id
    title: str = ""  # an item's identifier


@dataclass(frozen=True, slots=True)
class Absence:
    """How a player was when he left."""

    since: int  # the tick
    place: Vec | None = None
    heading: float = 0.0
    wound: Downed | None = None  # if he was down; its `until` counts from his return

    def is_near(self, other: Vec) -> bool:
        return self.place is not None and math.dist(self.place, other) < 0.8


@dataclass(slots=True)
class Straggling:
    """Of a player who cannot walk to a comrade who is ahead. Times are ticks."""

    leader: int  # that one's creature
    offered_at: int  # from when he may join him
    held_since: int | None = None  # `+use`, to do so


@dataclass(slots=True)
class Player:
    number: int  # his creature's
    name: str  # his own choice. Scripts and events go by his creature's.
    carried: dict[str, int] = field(default_factory=dict)  # rounds, by weapon, from the mission before
    score: Score = field(default_factory=Score)
    conduct: Conduct = field(default_factory=Conduct)
    cheats: Cheats = field(default_factory=Cheats)
    pilot: Pilot | None = None  # once `autoplay` has been used
    is_use_pending: bool = False  # `+use` is held, and has done nothing yet
    angles: Angles = (0.0, 0.0)  # of his last command, as his own mouse has them
    delta_angles: Angles = (0.0, 0.0)  # what the world adds to those, as in Quake III
    view_limits: ViewLimits | None = None
    pointer: Pointer | None = None  # his last
    loadout: Loadout = field(default_factory=Loadout)  # as he asked for it
    first_team: str = ""  # that he came on, once a script has changed his side
    script_name: str = FIRST_PLAYER  # his creature's, but while he stands in for the first player
    is_guest: bool = False  # he plays from another machine
    is_on_autoplay: bool = False  # so that machine says: the bot plays him there
    errand: Errand | None = None  # for that bot
    is_vacant: bool = False  # the first player's row on a server, until somebody claims it
    is_bot: bool = False  # a mode has added him, and nobody plays him
    is_frozen: bool = False  # he can only look round
    absence: Absence | None = None
    watching: int | None = None  # while he is dead, the number of the comrade whose eyes he has
    straggling: Straggling | None = None
    pushes: int = 0  # ticks for which a comrade has been in his way
    squeezes_until: int | None = None  # past him

    @property
    def is_away(self) -> bool:
        return self.absence is not None

    @property
    def view(self) -> Angles:
        return self.view_for(*self.angles)

    def view_for(self, heading: float, pitch: float) -> Angles:
        """Where a command with these angles makes him look."""
        left, up = self.delta_angles
        view = wrapped(heading + left), min(max(pitch + up, -MAX_PITCH), MAX_PITCH)
        return self.view_limits.nearest(*view) if self.view_limits else view

    def face(self, heading: float, pitch: float) -> None:
        """A forced turn. His mouse goes on from there."""
        pitch = min(max(pitch, -MAX_PITCH), MAX_PITCH)
        self.delta_angles = wrapped(heading - self.angles[0]), pitch - self.angles[1]
