"""Where a creature has been asked to go, and how far it has got."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from mozu.core.arrays import Vec
from mozu.nav.mesh import Agent, LinkKind
from mozu.nav.query import Path
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT, STEEPEST_SLOPE, STEP_HEIGHT

_HARMLESS_FALL = 3.5
SOLDIER = Agent(RADIUS, STANDING_HEIGHT, STEP_HEIGHT, STEEPEST_SLOPE, _HARMLESS_FALL, climb=1.6)
_SNAGS_TO_GO_ROUND = 5
WALK = int(LinkKind.WALK)  # an enum's member takes long to look up

Status = Literal["none", "waiting", "walking", "arrived", "partial", "failed"]


@dataclass(frozen=True, slots=True)
class Hazard:
    centre: Vec
    radius: float
    by_sight: bool = False  # only what can be seen from the centre is dangerous
    facing: Vec | None = None  # of a sentry, behind whom it is safe


@dataclass(slots=True)
class Request:
    """A place in the queue. One with hazards to avoid takes several turns, one for each detour."""

    since: int
    best: Path | None = None
    best_cost: float = 0.0
    detours: list[Vec] = field(default_factory=list)  # places still to be tried as a way round


@dataclass(slots=True)
class Route:
    status: Status = "none"
    goal: Vec = (0.0, 0.0, 0.0)
    within: float = 0.0  # metres from the end that count as there
    faces_travel: bool = True
    is_order: bool = False
    one_way: bool = False  # it may take a drop that there is no way back from, as an order may
    avoid: tuple[Hazard, ...] = ()
    request: Request | None = None

    points: list[Vec] = field(default_factory=list)
    gaits: list[int] = field(default_factory=list)
    is_whole: bool = False
    planned_at: int = 0  # a tick
    planned_for: int = 0  # the level's rearrangements by then
    next: int = 0
    beyond: float = 0.0  # metres from the next point to the end
    left: float = 0.0  # metres from the creature to the end

    reviewed_at: int = 0  # a tick
    gained: float = 0.0  # metres since then
    snags: int = 0  # reviews at which it was stuck at `snag`
    snag: Vec = (0.0, 0.0, 0.0)
    wriggle: float = 0.0  # the heading on which it is trying to get free
    wriggles_until: int = 0  # ticks
    yields_until: int = 0
    returns_at: int = 0  # to where it had arrived, after making room

    @property
    def hazards(self) -> tuple[Hazard, ...]:
        """What it was asked to avoid, and a place that it has failed to get past."""
        return (*self.avoid, Hazard(self.snag, 1.0)) if self.snags >= _SNAGS_TO_GO_ROUND else self.avoid

    @property
    def is_under_way(self) -> bool:
        return self.status in ("waiting", "walking")

    @property
    def is_crossing(self) -> bool:
        """Whether it is on a link that is not walked, and must be seen through."""
        return self.status == "walking" and self.gaits[self.next] != WALK

    @property
    def outcome(self) -> Status:
        return "arrived" if self.is_whole else "partial"

    def has_ended_near(self, place: Vec, reach: float) -> bool:
        return self.status in ("arrived", "partial") and math.dist(self.points[-1], place) < reach

    def head_for(self, index: int) -> None:
        self.next = index
        self.beyond = math.fsum(math.dist(a, b) for a, b in pairwise(self.points[index:]))

    def left_from(self, here: Vec) -> float:
        x, y, _ = self.points[self.next]
        return math.hypot(x - here[0], y - here[1]) + self.beyond

    def ask_again(self, tick: int) -> None:
        """The old route is walked until the new one is found."""
        self.request = self.request or Request(tick)
        self.status = "walking" if self.status == "walking" else "waiting"

    def finish(self, status: Status) -> None:
        self.status, self.request = status, None
