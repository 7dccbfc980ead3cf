"""What every guard and body of the bot's tables is handed: a Soldier, whose creature is a player."""

import math
from typing import ClassVar

from msgspec import field

from mozu.core.arrays import Vec
from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import TICK, ticks
from mozu.sim.definitions.enemies import EnemyKind
from mozu.sim.physics.objects import places_of
from mozu.sim.routes.requests import go_to
from mozu.sim.simulation import FEET, Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import Question
from mozu.sim.state.pilot import BotGoal, Pilot
from mozu.sim.state.route import Hazard

# A practised player: he sees only what is on his screen, but is quicker and steadier than a soldier.
PLAYER_KIND = EnemyKind(
    description="The bot.",
    behaviour="soldier",
    models=[""],
    weapon="none",
    health=1.0,
    side="player",
    sight=140.0,
    field_of_view=110.0,
    notice=0.08,
    hearing=1.5,
    turn_speed=320.0,
    reaction=0.25,
    aim_error=0.5,
)
_LOG_LINES, _LATELY = 200, 12
_DEADLY = 4.0  # metres from where it has died
_TRAP_BERTH = 1.0  # metres beyond what a trap senses


class Bot(Soldier):
    pilot: Pilot
    lights: dict[Vec, float] = field(default_factory=dict)  # as reckoned in this tick
    thinking: ClassVar[int] = 1

    @property
    def goal(self) -> BotGoal:
        """Only for the states that have one."""
        assert self.pilot.goal
        return self.pilot.goal

    @property
    def is_careful(self) -> bool:
        return self.pilot.manner != "charge"

    @property
    def is_sneaking(self) -> bool:
        return self.pilot.manner == "sneak" and self.now >= self.pilot.found_until

    def random(self, purpose: str, low: float = 0.0, high: float = 1.0) -> float:
        """No two tries go alike."""
        return Soldier.random(self, f"{purpose}{self.pilot.retries or ''}", low, high)

    def enter(self, state: str, question: Question | None = None, pace: float = 1.0) -> None:
        """A player's pace is the level's to say."""
        Soldier.enter(self, state, question, self.me.pace)

    def walk(self, place: Vec, within: float = 0.3, *, faces_travel: bool = True) -> None:
        """Round its own traps, and where it has died. Unless it faces its way, the caller turns it."""
        go_to(
            self.sim,
            self.me,
            place,
            within=within,
            faces_travel=faces_travel,
            avoid=self.traps() + tuple(Hazard(each, _DEADLY) for each in self.pilot.deaths),
            one_way=self.sim.level.rules == "mozu" or self.mind.state == "travel",  # its pits have no way out
        )
        if faces_travel:
            self.turn(self.me.command.heading)

    def traps(self) -> tuple[Hazard, ...]:
        kinds = self.sim.catalog.weapons
        return tuple(
            Hazard(place, kinds[obj.weapon].trap.senses + _TRAP_BERTH)
            for obj, place in places_of(self.sim, "waiting", "armed")
            if obj.owner == self.me.number
        )

    def is_near_trap(self, place: Vec) -> bool:
        return any(math.dist(place, trap.centre) < trap.radius for trap in self.traps())

    def may_try(self, title: str) -> bool:
        return self.now >= self.pilot.resting.get(title, 0)

    def rest(self, title: str, seconds: float) -> None:
        resting = {each: until for each, until in self.pilot.resting.items() if until > self.now}
        self.pilot.resting = resting | {title: self.now + ticks(seconds)}

    def has_spent(self, seconds: float) -> bool:
        """In the state that it is in."""
        return self.now - self.mind.since >= ticks(seconds)

    def note(self, text: str) -> None:
        """Unless it has only lately done so: one that is stuck would soon have noted nothing else."""
        if not any(line.endswith(text) for line in self.pilot.log[-_LATELY:]):
            line = f"{self.now * TICK:.1f} s at {spelled(self.here)}, health {self.me.health:.0f}: {text}"
            self.pilot.log = [*self.pilot.log, line][-_LOG_LINES:]


def spelled(place: Vec) -> str:
    return "{:.1f} {:.1f} {:.1f}".format(*place)


def bot_of(sim: Simulation, me: Creature, pilot: Pilot) -> Bot:
    living = sim.living()
    places: list[Vec] = list(FEET.of_each(sim.state.bodies))
    friends = [each for each in living if each.team == me.team]
    foes = [each for each in living if each.is_foe_of(me)]
    now, here = sim.state.tick, places[me.number]
    return Bot(
        sim, me, pilot.mind, PLAYER_KIND, now, now + me.salt, here, sim.eye(me), friends, foes, places, pilot
    )
