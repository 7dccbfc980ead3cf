"""What every system is handed: the level, the rules' data, the state, and a way to emit events."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.errors import CommandError, did_you_mean
from mozu.core.plain_data import to_plain
from mozu.formats.recordings import Recordings
from mozu.geometry.bvh import BVH
from mozu.geometry.capsules import Sweeper, bind_sweep
from mozu.level.level import Level
from mozu.nav.query import NavMeshQuery
from mozu.sim.angles import ahead
from mozu.sim.columns import Columns
from mozu.sim.command import Command
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.enemies import Difficulty
from mozu.sim.events import Event
from mozu.sim.layout.entity_layout import EntityLayout
from mozu.sim.layout.lamp_index import LampIndex
from mozu.sim.layout.loose import LooseLayout
from mozu.sim.layout.moved import Hierarchy
from mozu.sim.layout.navigation import Navigation
from mozu.sim.rng import hashed_random
from mozu.sim.state.bodies import BODY, EYE_BELOW_TOP, STANDING_HEIGHT
from mozu.sim.state.game import Creature, GameState
from mozu.sim.state.moves import PRONE_SINKING, Stance
from mozu.sim.state.player import FIRST_PLAYER, Player
from mozu.sim.state.remote import Remote

FEET, STATURE = Columns(BODY, "position"), Columns(BODY, "position", "height", "eye_lag")


@dataclass(slots=True)
class ActorDamage:
    """Damage to a creature, on its way down the hit chain. A handler may change it for those that follow."""

    target: Creature
    by: Creature | None
    damage: float
    position: Vec
    direction: Vec | None = None
    zone: str | None = None
    is_certain_death: bool = False
    has_killed: bool = False
    is_silent: bool = False  # a takedown: nobody hears it, and its victim cannot cry out
    weapon: str = ""  # its name, if one did it
    cause: Literal["", "bullet", "strike", "blast"] = ""
    penetration: float = 0.0  # what a bullet has left
    armour: str = ""  # the piece that stopped it


@dataclass(slots=True)
class EntityDamage:
    """Damage to one of the level's entities, on its way down their own chain."""

    entity: int  # into Level.entities
    by: Creature | None
    damage: float
    position: Vec
    direction: Vec
    cause: Literal["bullet", "strike", "blast", "fall"]


EntityDamageHandler = Callable[["Simulation", EntityDamage], None]
ActorDamageHandler = Callable[["Simulation", ActorDamage], None]


class ScriptHooks:
    """Where the rules give the scripts their say. This one has none."""

    current = ""  # the name of the script that is calling the game. The level's or the mode's has none.

    def begin(self, text: str | None) -> None:
        """Runs a new game's scripts, given the level's own."""

    def prepare(self) -> None:
        """Before a tick: begins the scripts of weapons and enemies that have come into play."""

    def renew(self) -> None:
        """Begins again those of weapons and enemies whose files have changed."""

    def run(self, code: str) -> None:
        """A line from the console."""

    def warn(self, cause: str) -> None:
        """Says, with its file and line, that the call being made does less than it asks, and goes on."""

    def hear(self, event: Event) -> None:
        """At once, of every event."""

    def weigh(self, hit: ActorDamage) -> None:
        """After zone and difficulty, and before it wounds."""

    def tick(self) -> None:
        """Once the tick's hits have been resolved."""

    def restored(self, sim: "Simulation") -> "ScriptHooks":
        """The script that is saved in that game, which takes this one's place. Raises ValueError."""
        return self

    def close(self) -> None:
        """Lets go of the game, which would else be kept until Python looks for cycles."""

    def save(self) -> None:
        """Brings the state's copy of the script up to date. Raises CommandError."""


@dataclass(slots=True, weakref_slot=True)
class Simulation:
    built_level: Level  # as it was loaded. It never changes, so worlds can share it.
    level: Level  # this world's copy, with its doors where they are and the entities spawned since
    layout: EntityLayout
    navigation: Navigation
    catalog: Catalog
    state: GameState
    loose: LooseLayout = field(default_factory=LooseLayout)  # which goes with `level`
    hierarchy: Hierarchy = field(default_factory=Hierarchy)
    lamp_index: LampIndex = field(default_factory=LampIndex)
    footings: F64 = field(default_factory=lambda: np.empty((0, 4)))  # as `step_bodies` keeps them
    script: ScriptHooks = field(default_factory=ScriptHooks)
    commands: Mapping[str, Command] = field(default_factory=dict)  # this tick's, by players' names
    remotes: dict[int, Remote] = field(default_factory=dict)  # this tick's, by creatures' numbers
    actor_damage: list[ActorDamage] = field(default_factory=list)  # empty between ticks, so never saved
    entity_damage: list[EntityDamage] = field(default_factory=list)  # likewise
    events: list[Event] = field(default_factory=list)  # until the end of the tick
    recordings: Recordings = field(default_factory=Recordings)
    _sweeper: tuple[BVH, Sweeper] | None = field(default=None, init=False)

    @property
    def sweep(self) -> Sweeper:
        """Through the collision world."""
        bvh = self.level.collision.bvh
        if self._sweeper is None or self._sweeper[0] is not bvh:
            self._sweeper = bvh, bind_sweep(bvh)
        return self._sweeper[1]

    @property
    def nav(self) -> NavMeshQuery:
        return self.navigation.query(self.state, self.level)

    @property
    def player(self) -> Creature:
        """The first player's who is there, whom scripts call `player`. No rule may favour him."""
        players = self.state.players
        return self.creature_of(next((each for each in players if not each.absence), players[0]))

    def present_players(self) -> list[Player]:
        return [each for each in self.state.players if not each.absence]

    def present_people(self) -> list[Player]:
        """Without the bots."""
        return [each for each in self.present_players() if not each.is_bot]

    def creature_of(self, player: Player) -> Creature:
        return self.state.creatures[player.number]

    def player_named(self, name: str) -> Player:
        """By his own name. Raises CommandError."""
        for player in self.state.players:
            if player.name == name:
                return player
        if name == FIRST_PLAYER:
            return self.state.players[0]
        names = [each.name for each in self.state.players]
        raise CommandError(f"no player is called '{name}'{did_you_mean(name, names)}")

    def player_of(self, creature: Creature) -> Player | None:
        for player in self.state.players:
            if player.number == creature.number:
                return player
        return None

    def living_players(self) -> list[Creature]:
        creatures = self.state.creatures
        return [me for each in self.state.players if (me := creatures[each.number]).died_at is None]

    @property
    def difficulty(self) -> Difficulty:
        return getattr(self.catalog.difficulties, self.state.difficulty)

    def living(self) -> list[Creature]:
        return [creature for creature in self.state.creatures if creature.died_at is None]

    def waiting(self) -> list[int]:
        """The numbers of the players whose commands for this tick are late."""
        return (
            [number for number, remote in self.remotes.items() if remote.is_waiting] if self.remotes else []
        )

    def position(self, creature: Creature) -> Vec:
        """The point between its feet."""
        return FEET.of(self.state.bodies, creature.number)

    def eye(self, creature: Creature) -> Vec:
        x, y, z, height, lag = STATURE.of(self.state.bodies, creature.number)
        if creature.prone:
            lag -= PRONE_SINKING * creature.prone.share
        eye = x, y, z + (height + lag) - EYE_BELOW_TOP
        return ahead(eye, creature.lean.shift, 1.0) if creature.lean else eye

    def stance(self, creature: Creature) -> Stance:
        if creature.prone:
            return "prone"
        return "crouch" if self.state.bodies["height"][creature.number] < STANDING_HEIGHT - 0.2 else "stand"

    def random(self, creature: Creature, purpose: str, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * hashed_random(self.state.seed, self.state.tick, creature.salt, purpose)

    def emit(self, event: Event) -> None:
        event.tick = self.state.tick
        self.events.append(to_plain(event))
        self.script.hear(event)
