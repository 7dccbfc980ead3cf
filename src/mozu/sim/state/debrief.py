"""What the debrief judges and plots, gathered in play. Every list here has a limit that play keeps to."""

from dataclasses import dataclass, field
from typing import Literal

from mozu.core.arrays import Vec
from mozu.core.content.phrases import Words

MAX_GOALS, MAX_FINDS = 16, 256
MAX_POINTS, MAX_LEGS, MAX_INCIDENTS, MAX_PEOPLE = 600, 100, 200, 250  # for each player
LONGEST_PAR = 86_400.0  # seconds

Happening = Literal["kill", "alarm", "objective", "find", "loss"]


@dataclass(slots=True)
class Leg:
    """A stretch of a route. Another begins after a teleport, and as he is discovered or slips away."""

    points: list[Vec]
    is_seen: bool = False


@dataclass(frozen=True, slots=True)
class Incident:
    kind: Happening
    place: Vec


@dataclass(frozen=True, slots=True)
class Figures:
    """A player's score as the game ended. The world goes on after that."""

    points: int
    shots: int
    hits: int
    kills: int
    headshots: int
    civilians: int
    damage_taken: float


@dataclass(slots=True)
class Conduct:
    """One player's."""

    route: list[Leg] = field(default_factory=list)
    stride: float = 1.0  # metres between its points, which doubles whenever there are too many
    incidents: list[Incident] = field(default_factory=list)
    witnesses: list[int] = field(default_factory=list)  # the ids of the foes who have seen him or his squad
    seen_at: int | None = None
    mates: list[int] = field(default_factory=list)  # the ids of the living who have been in his squad
    mates_lost: int = 0
    mates_downed: int = 0
    final: Figures | None = None


@dataclass(slots=True)
class Goal:
    """An optional objective."""

    text: Words
    place: Vec | None = None
    state: Literal["open", "done", "failed"] = "open"
    entity: int | None = None  # the info_objective that it comes from, if any


@dataclass(slots=True)
class Debrief:
    """What holds for all the players."""

    is_whole: bool = True  # a game from release 1.0 has nothing of its start
    par: float | None = None  # seconds, if a script has set it
    grades: tuple[int, int, int] | None = None  # the scores for bronze, silver and gold, likewise
    minds_stealth: bool = True  # just now
    has_had_watchers: bool = False  # while it did
    alarms: int = 0
    has_had_civilians: bool = False
    civilians_lost: int = 0  # to others than the players
    goals: dict[str, Goal] = field(default_factory=dict)
    finds: dict[str, Words | None] = field(default_factory=dict)  # by name: each one's notice, until found
    aim: Vec | None = None  # where the objective was a tick ago


@dataclass(slots=True)
class Standing:
    """On what terms a game has been played. It changes nothing in play, so the hash leaves it out."""

    cheat: str = ""  # the first one used
    lasting_cheat: str = ""  # one whose gains would be carried into the next mission
    inherited_cheat: str = ""  # such a one, from a mission before
    easiest: str = ""  # of the difficulties that ticks were played on
    most_players: int = 1  # who have been there at once
    mods: list[str] = field(default_factory=list)  # those that have changed the rules, by name
