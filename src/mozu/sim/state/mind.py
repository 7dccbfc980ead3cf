"""What one soldier has in mind, and what a team's soldiers share, as plain data. Times are ticks."""

from dataclasses import dataclass, field
from typing import Literal

from mozu.core.arrays import Vec

LONG_AGO = -1_000_000
NOBODY = -1
ORIGIN: Vec = (0.0, 0.0, 0.0)

Mood = Literal["idle", "alert", "excited"]
Source = Literal["none", "sound", "glimpse", "word", "sight", "clue", "touch"]
Question = Literal[
    "firing_place", "cover", "flank", "hiding_place", "refuge", "throw", "bound", "ambush", "rally", "perch"
]
Duty = Literal["suppress", "flank", "grenade", "smoke", "bound", "retreat", "detour", "storm"]
News = Literal["", "contact", "body"]


@dataclass(frozen=True, slots=True)
class Lead:
    """The latest news of a foe. Behaviour knows nothing else of where he is."""

    source: Source = "none"
    at: int = LONG_AGO
    foe: int = NOBODY  # a creature's number
    place: Vec = ORIGIN  # on the floor
    height: float = 1.2  # metres above that, of the part to aim at
    velocity: Vec = ORIGIN


@dataclass(frozen=True, slots=True)
class Threat:
    """A danger that has been noticed."""

    place: Vec
    radius: float
    dawns_at: int  # when he has understood it
    until: int
    is_grenade: bool


@dataclass(slots=True)
class Burst:
    """The aim wanders during it, so that it seldom hits with every round or with none."""

    starts: int = 0
    ends: int = 0
    first_error: tuple[float, float] = (0.0, 0.0)  # degrees, left and up
    last_error: tuple[float, float] = (0.0, 0.0)

    def error(self, now: int) -> tuple[float, float]:
        share = min(max((now - self.starts) / max(self.ends - self.starts, 1), 0.0), 1.0)
        (left, up), (last_left, last_up) = self.first_error, self.last_error
        return left + (last_left - left) * share, up + (last_up - up) * share


@dataclass(slots=True)
class Mind:
    state: str
    post: Vec = ORIGIN  # where he belongs when all is quiet
    post_heading: float = 0.0
    corner: int | None = None  # the path_corner that he is making for, in Level.entities
    since: int = 0  # when he entered the state
    waits_until: int = 0  # what for is the state's affair
    swing: tuple[float, float] = (0.0, 0.0)  # degrees a tick, left and up, until he next thinks
    gaze: float = 0.0  # the heading that he is looking round to

    mood: Mood = "idle"
    excited_until: int = LONG_AGO
    mood_since: int = LONG_AGO
    alert_until: int = LONG_AGO

    lead: Lead = Lead()
    noticing: float = 0.0  # at 1, what is before his eyes is a foe
    eyeing: int = NOBODY  # the creature whom that is of
    sees: bool = False
    seen_since: int = LONG_AGO
    seen_at: int = LONG_AGO
    shot_at: int = LONG_AGO
    hurt_at: int = LONG_AGO
    stung_at: int = LONG_AGO  # by damage that nobody dealt
    threat: Threat | None = None

    question: Question | None = None  # waiting in the queue
    asked_at: int = 0
    place: Vec | None = None  # the answer, which nobody else will be given
    throw: tuple[float, float] | None = None  # the heading and pitch that land a grenade
    vantage: Vec = ORIGIN  # where his eyes were when he set out after a foe
    searched: list[Vec] = field(default_factory=list)
    covers_from: int = 0  # he does not run for cover again before this

    burst: Burst = field(default_factory=Burst)
    is_masked: bool = False  # his shot would hurt a comrade, or himself
    wants_slot: bool = False
    has_slot: bool = False
    slot_since: int = LONG_AGO
    slot_left_at: int = LONG_AGO
    duty: Duty | None = None
    says: str = ""  # a call-out that he would make on this tick
    strikes_from: int = 0
    walked_at: int = LONG_AGO  # when he last came on a foe while on his way somewhere
    glints_since: int | None = None  # a marksman has had his foe in his scope since then
    moves_after: int = 0  # and goes elsewhere when his gun has fired so many shots

    wariness: float = 1.0  # times his rate of noticing. It never falls.
    news: News = ""  # what he has found out for himself, until he has forgotten it
    shouts_at: int | None = None  # when he will have told those around him
    has_reported: bool = False  # on the radio
    is_missed: bool = False  # at a roll call
    reinforcements: int = 0  # the men he has called for
    wants_partner: bool = False  # for his search
    leader: int | None = None  # the creature whom he is searching with
    is_storming: bool = False  # he goes where comrades have fallen


@dataclass(frozen=True, slots=True)
class Loss:
    """A comrade has fallen in a fight."""

    place: Vec
    at: int
    foe_place: Vec  # where he took the foe to be
    was_advancing: bool


@dataclass(slots=True)
class Squad:
    plans_from: int = 0
    mark: Vec = ORIGIN  # where the last plan supposes the foe to be
    base: Vec = ORIGIN  # where its fire comes from
    holds_until: int = 0  # nobody goes after him while that fire, or a grenade, is on its way
    spoke_at: int = LONG_AGO
    said_at: dict[str, int] = field(default_factory=dict)
    losses: list[Loss] = field(default_factory=list)
    tried_at: dict[str, int] = field(default_factory=dict)  # when each tactic was last chosen
    target: Vec = ORIGIN  # of the smoke that the last plan calls for
    rally: Vec | None = None  # where the last plan sends men: a way round, or a place to fall back to
    clues: dict[int, int] = field(default_factory=dict)  # the ids of what they have noticed, and when
    calls_from: int = 0  # the radio is busy until then


@dataclass(slots=True)
class Relief:
    """Men who have been called for, and are not yet in the level."""

    due: int
    count: int
    goal: Vec
    classname: str
    weapon: str = ""
    entrance: Vec | None = None  # without one, they come from far off and out of sight


@dataclass(slots=True)
class Tactics:
    squads: dict[str, Squad] = field(default_factory=lambda: {"enemy": Squad(), "player": Squad()})
    lights: dict[int, tuple[int, float]] = field(
        default_factory=dict
    )  # on each foe: until when, and how much
    reliefs: list[Relief] = field(default_factory=list)
    allows_surrender: bool = False
    debt: int = 0  # work that thinking has spent, and ticks have yet to pay for
