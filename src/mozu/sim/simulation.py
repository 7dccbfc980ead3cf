"""What every system is handed: the level, the rules' data, the state, and a way to tell of events."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from mozu.core.arrays import Vec
from mozu.core.plain import plain
from mozu.level.level import Level
from mozu.nav.building import load_mesh
from mozu.nav.ways import Ways
from mozu.sim.ai.kinds import Difficulty
from mozu.sim.catalog import Catalog
from mozu.sim.chance import chance
from mozu.sim.events import Event
from mozu.sim.fixtures.layout import Layout
from mozu.sim.fixtures.passage import barring, crossings_of
from mozu.sim.movement.bodies import BODY, EYE_BELOW_TOP
from mozu.sim.routes.route import SOLDIER
from mozu.sim.rows import Columns
from mozu.sim.state import PLAYER, Creature, GameState

_FEET, STATURE = Columns(BODY, "position"), Columns(BODY, "position", "height", "eye_lag")


@dataclass(slots=True)
class Blow:
    """Harm on its way down the hit chain. A handler may change it for those that follow."""

    target: Creature
    by: Creature | None
    damage: float
    position: Vec
    direction: Vec | None = None
    zone: str | None = None
    is_certain_death: bool = False
    has_killed: bool = False


@dataclass(slots=True)
class Harm:
    """Damage to one of the level's entities, on its way down the harm chain."""

    entity: int  # into Level.entities
    by: Creature | None
    damage: float
    position: Vec
    direction: Vec
    cause: Literal["bullet", "strike", "blast"]


HarmHandler = Callable[["Simulation", Harm], None]
HitHandler = Callable[["Simulation", Blow], None]


@dataclass
class Simulation:
    level: Level
    catalog: Catalog
    state: GameState
    hit_chain: list[HitHandler]
    blows: list[Blow] = field(default_factory=list)  # empty between ticks, so never saved
    harms: list[Harm] = field(default_factory=list)  # likewise
    events: list[Event] = field(default_factory=list)  # until the application collects them
    listeners: list[Callable[[Event], None]] = field(default_factory=list)  # told of each at once
    run_script: Callable[[], None] = lambda: None  # the turn of the level's script, once one is attached
    save_script: Callable[[], None] = lambda: None  # brings the state's copy of the script up to date
    _ways: Ways | None = None
    _ways_arranged_for: int = -1

    def __post_init__(self) -> None:
        self.built_level = self.level  # as it was loaded; `level` also has the fixtures spawned since
        self.layout = Layout(self.level)

    @property
    def ways(self) -> Ways:
        """The navmesh, loaded when it is first needed, and switched to suit the parts as they are now."""
        if self._ways is None:
            self._ways = Ways(load_mesh(self.built_level, SOLDIER))
            self._ways.add_crossings(crossings_of(self.layout, self.level.collision, self._ways))
            self._ways.put_up_signposts(self.level.start)
        if self._ways_arranged_for != self.state.rearrangements:
            is_there = self.level.collision.tree.roots >= 0
            self._ways.switch(bears=is_there, blocks=barring(self.layout, self.state.fixtures, is_there))
            self._ways_arranged_for = self.state.rearrangements
        return self._ways

    @property
    def player(self) -> Creature:
        return self.state.creatures[PLAYER]

    @property
    def difficulty(self) -> Difficulty:
        return getattr(self.catalog.difficulties, self.state.difficulty)

    def living(self) -> list[Creature]:
        return [creature for creature in self.state.creatures if creature.died_at is None]

    def position(self, creature: Creature) -> Vec:
        """The point between its feet."""
        return _FEET.of(self.state.bodies, creature.number)

    def eye(self, creature: Creature) -> Vec:
        x, y, z, height, lag = STATURE.of(self.state.bodies, creature.number)
        return x, y, z + (height + lag) - EYE_BELOW_TOP

    def random(self, creature: Creature, purpose: str, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * chance(self.state.seed, self.state.tick, creature.number, purpose)

    def tell(self, event: Event) -> None:
        event.tick = self.state.tick
        self.events.append(plain(event))
        for listener in self.listeners:
            listener(event)
