"""All that the simulation knows, as plain typed data: this one definition is hashed, saved and restored."""

import re
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.content.phrases import Words
from mozu.geometry.rigid import Transform
from mozu.level.conditions import Conditions
from mozu.sim.command import Command
from mozu.sim.state.animation import AnimState
from mozu.sim.state.beast import Beast
from mozu.sim.state.birds import Birds, no_birds
from mozu.sim.state.bodies import Bodies, no_bodies
from mozu.sim.state.debrief import Debrief, Standing
from mozu.sim.state.drone import DroneFlight
from mozu.sim.state.entities import EntityState, Signal
from mozu.sim.state.gun import Gun
from mozu.sim.state.hierarchy import ParentLink, PropClip
from mozu.sim.state.keys import KeyItem
from mozu.sim.state.loose import Rows, no_contacts, no_loose
from mozu.sim.state.manipulators import STANDARD, Manipulators
from mozu.sim.state.mind import Mind, Tactics
from mozu.sim.state.mode import ModeRules, Operation
from mozu.sim.state.moves import Easing, Maneuver, Prone
from mozu.sim.state.physics import PhysicsObject, Spheres, no_spheres
from mozu.sim.state.player import Player
from mozu.sim.state.route import Route
from mozu.sim.state.smoke import Puffs, no_puffs
from mozu.sim.state.squads import Downed, Mate, PlayerSquad
from mozu.sim.state.story import Following, Role, ScriptRecord, Story

PLAYER_CLASS = "player"
PLAYERS_TEAM, ENEMY_TEAM = "player", "enemy"  # the two that soldiers are on. Every team fights every other.
NEUTRAL_TEAM = "neutral"  # but for this one, which is nobody's foe
PLAYER_HEALTH = MOST_ARMOUR = 100.0

# What a creature shows with its body, for as long as it is set.
Gesture = Literal["", "stunned", "hands_up", "cower", "radio", "wounded", "help"]


@dataclass(frozen=True, slots=True)
class SideLean:
    share: float  # of as far as one can: -1 is to the left, and 1 to the right
    shift: Vec  # of the eye, from where it would be


@dataclass(slots=True)
class Creature:
    number: int  # its place in `creatures` and its row in `bodies`, which a corpse may give up
    name: str
    classname: str
    model: str
    health: float
    command: Command  # the one it is obeying, which says where it faces
    team: str
    id: int = 0  # never used again
    mind: Mind | None = None
    guns: list[Gun] = field(default_factory=list)
    drawn: int = 0
    drawn_before: int = 0
    throwable: str = ""  # the weapon that he has chosen to lob
    pace: float = 1.0
    stamina: float = 1.0
    tired_at: int = -1000  # the last tick on which it spent stamina
    is_exhausted: bool = False
    is_sprinting: bool = False
    is_aiming: bool = False
    died_at: int | None = None
    anim: AnimState = field(default_factory=AnimState)
    route: Route = field(default_factory=Route)
    role: Role | None = None  # while a script directs it
    manipulators: Manipulators = STANDARD
    lean: SideLean | None = None
    prone: Prone | None = None
    maneuver: Maneuver | None = None
    easing: Easing | None = None
    mate: Mate | None = None  # while it is in a player's squad
    gesture: Gesture = ""
    blinded_until: int = 0  # ticks
    deafened_until: int = 0
    is_flashlight_on: bool = False
    armour_wear: dict[str, float] = field(default_factory=dict)  # the damage that each piece has stopped
    armour: float = 0.0  # the damage that a player's vest has yet to take
    deathtarget: str = ""  # fired as it dies
    keys: dict[str, KeyItem] = field(default_factory=dict)  # by their names
    following: Following | None = None
    is_removed: bool = False  # by a script. It is dead too, and out of the world.
    is_benched: bool = False  # a squad-mate whose place a player has. He is removed, until that one leaves.
    reels_until: int = 0  # from a blow to his shield
    flight: DroneFlight | None = None  # only a drone has one, and it has no skeleton
    beast: Beast | None = None  # if it is not humanoid

    @property
    def salt(self) -> int:
        """For its own random numbers and turns to think. Nothing else may follow from its number."""
        return self.number

    @property
    def is_alive(self) -> bool:
        return self.died_at is None

    @property
    def is_player(self) -> bool:
        return self.classname == PLAYER_CLASS

    @property
    def keeps_watch(self) -> bool:
        """Whether it looks and listens for foes. An unarmed man does not, nor a neutral."""
        return bool(self.guns or self.flight or self.beast) and self.team != NEUTRAL_TEAM

    def is_foe_of(self, other: "Creature") -> bool:
        return NEUTRAL_TEAM != self.team != other.team != NEUTRAL_TEAM

    @property
    def gun(self) -> Gun | None:
        return self.guns[self.drawn] if self.guns else None


@dataclass(slots=True)
class Noise:
    source: int
    position: Vec
    reach: float  # metres
    kind: str = "shot"  # only a shot or a footstep is made where its source is


@dataclass(slots=True)
class Mark:
    """A foe whom a team has in its binoculars, or has had there long enough to go on following him."""

    team: str
    target: int  # a creature's number
    since: int  # the ticks on which he came into view, and was last in it
    seen_at: int
    until: int = 0  # 0 while he has not been watched long enough


Mode = str  # "mission", "backdrop", or the name of a file in modes/


@dataclass(frozen=True, slots=True)
class Setup:
    """With its players, all that beginning the same game again takes."""

    mode: Mode = "mission"  # only a mission has its script and objectives; a backdrop is only looked at
    stored: dict[str, bytes] = field(default_factory=dict)  # as the missions before left `GameState.stored`
    vitals: dict[str, tuple[float, float]] = field(default_factory=dict)  # players' health and armour, too
    conditions: Conditions = field(default_factory=Conditions)  # that it begins in
    operation: Operation | None = None  # whose kind is the mode

    @property
    def is_mode(self) -> bool:
        """Whether a script in modes/ rules it."""
        return self.mode not in ("mission", "backdrop")


@dataclass(slots=True)
class GameState:
    seed: int
    difficulty: str
    setup: Setup = field(default_factory=Setup)
    tick: int = 0
    status: Literal["playing", "won", "lost"] = "playing"
    objective: Words = ""
    objective_place: Vec | None = None
    objective_name: str = ""  # of the creature or entity that is its place, if a script named one
    objective_entity: int | None = None  # the info_objective that it comes from, if any
    next_level: str = ""  # that the exit which was taken leads to
    secrets: int = 0
    conditions: Conditions = field(default_factory=Conditions)
    secrets_found: int = 0
    ended_at: int | None = None  # the tick on which it was won or lost
    checkpoint_due: str | None = None  # the name, if any, of one that waits for a lull
    players: list[Player] = field(default_factory=list)
    creatures: list[Creature] = field(default_factory=list)
    bodies: Bodies = field(default_factory=no_bodies)
    physics_objects: list[PhysicsObject] = field(default_factory=list)
    spheres: Spheres = field(default_factory=no_spheres)  # a row for each object
    last_id: int = 0  # of creatures and objects. The level's entities have negative ones.
    part_poses: F64 = field(default_factory=lambda: np.zeros((0, 6)))  # as the objects last felt them
    loose: Rows = field(default_factory=no_loose)  # in the order of their entities
    loose_contacts: Rows = field(default_factory=no_contacts)
    loose_poses: F64 = field(default_factory=lambda: np.zeros((0, 6)))  # as `part_poses`
    noises: list[Noise] = field(default_factory=list)  # made since enemies last listened
    # by their places in the level's entities
    entity_states: dict[int, EntityState] = field(default_factory=dict)
    entity_poses: dict[int, Transform] = field(default_factory=dict)  # of those that have moved
    unsettled: dict[int, int] = field(default_factory=dict)  # the ticks on which those join the navmesh again
    prop_clips: dict[int, PropClip] = field(default_factory=dict)  # by their places in the level
    parents: dict[int, ParentLink] = field(default_factory=dict)  # by their children's ids
    signals: list[Signal] = field(default_factory=list)
    spawned_keys: list[dict[str, str]] = field(default_factory=list)  # the keys of entities spawned in play
    prompts: dict[str, Words] = field(default_factory=dict)  # for `+use`, by the name of what offers them
    nav_revision: int = 0  # how often a way has been opened or closed
    script: ScriptRecord = field(default_factory=ScriptRecord)  # the level's, or the mode's
    mod_scripts: list[ScriptRecord] = field(default_factory=list)  # the others, in the order of their turns
    stored: dict[str, bytes] = field(default_factory=dict)  # by `game.store`, each value as MessagePack
    story: Story = field(default_factory=Story)
    birds: Birds = field(default_factory=no_birds)
    smoke: Puffs = field(default_factory=no_puffs)
    marks: list[Mark] = field(default_factory=list)
    tactics: Tactics = field(default_factory=Tactics)
    player_squads: dict[int, PlayerSquad] = field(default_factory=dict)  # by their leaders' numbers
    wounded: dict[int, Downed] = field(default_factory=dict)  # those who are down, by their numbers
    vanguard: int | None = None  # the player who last entered a trigger, or was moved by a script
    rules: ModeRules = field(default_factory=ModeRules)
    debrief: Debrief = field(default_factory=Debrief)
    standing: Standing = field(default_factory=Standing)
    search_debt: int = 0  # work that route searches have spent, and ticks have yet to pay for
    lots_drawn: int = 0  # how often scripts have asked for places at random

    def outcome_for(self, team: str) -> Literal["playing", "won", "lost", "drawn"]:
        """A contest that is over has the status `won`, which is true of one team at most."""
        if self.status != "won" or (contest := self.rules.contest) is None:
            return self.status
        return "drawn" if not contest.winner else "won" if team == contest.winner else "lost"

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def made_since(self, last_id: int) -> Creature | None:
        """It need not be the last in the list, as it may have taken a corpse's place."""
        return next((each for each in reversed(self.creatures) if each.id > last_id), None)

    def script_records(self) -> list[ScriptRecord]:
        return [self.script, *self.mod_scripts]


def entity_id(number: int) -> int:
    """Of the entity at this place in the level, which it keeps even when it is removed."""
    return -1 - number


def id_name(id_: int) -> str:
    """What a script may call anything, even if it has no name or shares one."""
    return f"#{id_}"


def id_in(name: str) -> int | None:
    return int(name[1:]) if name[:1] == "#" and re.fullmatch(r"#-?[0-9]{1,18}", name) else None
