"""What enemies do, as tables of guards and bodies. A body acts only by filling in the creature's Command."""

import math
from dataclasses import dataclass

from mozu.core.arrays import Vec
from mozu.level.collision import Stops
from mozu.sim.ai.kinds import EnemyKind, Mind, Mood
from mozu.sim.ai.senses import sense
from mozu.sim.angles import ahead, angles_towards, direction, turned_towards, wrapped
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Command, Control
from mozu.sim.events import MoodChange
from mozu.sim.machine import State, by_name, otherwise, step_all, when
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

FIRST_STATE = {"soldier": "idle", "runner": "run"}
PATIENCE = ticks(2.5)  # before going after a player who has hidden
MEMORY = ticks(20.0)
ON_TARGET = 6.0  # degrees


@dataclass(slots=True)
class Enemy:
    sim: Simulation
    me: Creature
    mind: Mind
    kind: EnemyKind

    @property
    def now(self) -> int:
        return self.sim.state.tick

    def enter(self, state: str, mood: Mood) -> None:
        self.mind.state, self.mind.since = state, self.now
        if mood != self.mind.mood:
            self.mind.mood = mood
            self.sim.tell(MoodChange(self.me.name, mood))

    def aim_at(self, point: Vec, offset: tuple[float, float] = (0.0, 0.0)) -> bool:
        """Turns as fast as it can, and says whether it is there yet."""
        command, most = self.me.command, self.kind.turn_speed * TICK
        heading, pitch = angles_towards(self.sim.eye(self.me), point)
        command.heading = turned_towards(command.heading, heading + offset[0], most)
        command.pitch = turned_towards(command.pitch, min(max(pitch + offset[1], -89.0), 89.0), most)
        command.held |= Control.AIM
        return abs(wrapped(heading + offset[0] - command.heading)) < ON_TARGET

    def can_step(self, heading: float) -> bool:
        """Whether there is a floor that way, and no wall."""
        collision, waist = self.sim.level.collision, ahead(self.sim.position(self.me), (0.0, 0.0, 1.0), 0.9)
        there = ahead(waist, direction(heading), 0.8)
        below = ahead(there, (0.0, 0.0, -1.0), 1.9)
        return not collision.trace(waist, there, Stops.CREATURES) and bool(
            collision.trace(there, below, Stops.CREATURES)
        )


def sees_player(enemy: Enemy) -> bool:
    return enemy.mind.seen is not None


def suspects(enemy: Enemy) -> bool:
    return enemy.mind.known is not None


def has_lost_sight(enemy: Enemy) -> bool:
    return enemy.mind.seen is None and enemy.now >= enemy.mind.burst_until or enemy.mind.known is None


def has_forgotten(enemy: Enemy) -> bool:
    return enemy.mind.known is None or enemy.now - enemy.mind.known_at > MEMORY


def is_empty(enemy: Enemy) -> bool:
    return enemy.me.gun is not None and enemy.me.gun.ammo == 0


def has_waited(enemy: Enemy) -> bool:
    return enemy.now - enemy.mind.since > PATIENCE


def burst_is_over(enemy: Enemy) -> bool:
    return enemy.now >= enemy.mind.burst_until


def engage(enemy: Enemy) -> None:
    readiness = 1.0 if enemy.mind.mood == "idle" else 0.6
    enemy.enter("attack", "excited")
    _plan_burst(enemy, enemy.kind.reaction * enemy.sim.difficulty.reaction * readiness)
    enemy.mind.sidestep = 0.0


def pause(enemy: Enemy) -> None:
    _plan_burst(enemy, 0.8)
    enemy.mind.sidestep = round(enemy.sim.random(enemy.me, "sidestep", -1.0, 1.0))
    shoot(enemy)


def _plan_burst(enemy: Enemy, seconds_from_now: float) -> None:
    sim, me, mind = enemy.sim, enemy.me, enemy.mind
    error = enemy.kind.aim_error * sim.difficulty.aim_error
    mind.burst_from = enemy.now + ticks(seconds_from_now * sim.random(me, "pause", 0.8, 1.4))
    mind.burst_until = mind.burst_from + ticks(sim.random(me, "burst", 0.2, 0.5))
    mind.aim_offset = sim.random(me, "aim left", -error, error), sim.random(me, "aim up", -error, error / 2)


def shoot(enemy: Enemy) -> None:
    mind, command = enemy.mind, enemy.me.command
    is_on_target = mind.known is not None and enemy.aim_at(mind.known, mind.aim_offset)
    if enemy.now >= mind.burst_from and is_on_target:
        command.held |= Control.ATTACK
        command.pressed |= Control.ATTACK
    elif mind.sidestep and enemy.can_step(command.heading - 90.0 * mind.sidestep):
        command.right = mind.sidestep * 0.6


def reload(enemy: Enemy) -> None:
    if gun := enemy.me.gun:
        gun.reserve = max(gun.reserve, enemy.sim.catalog.weapons[gun.kind].magazine)  # enemies never run out
    watch(enemy)
    enemy.me.command.held |= Control.RELOAD | Control.CROUCH


def grow_wary(enemy: Enemy) -> None:
    enemy.enter("search", "alert")


def watch(enemy: Enemy) -> None:
    if enemy.mind.known:
        enemy.aim_at(enemy.mind.known)


def stalk(enemy: Enemy) -> None:
    place = enemy.mind.known
    if place and math.dist(place[:2], enemy.sim.position(enemy.me)[:2]) > 1.5:
        enemy.me.command.forward = float(enemy.aim_at(place) and enemy.can_step(enemy.me.command.heading))


def stand_down(enemy: Enemy) -> None:
    enemy.mind.known = None
    enemy.enter("idle", "idle")


def stand(enemy: Enemy) -> None:
    enemy.me.command.pitch = turned_towards(enemy.me.command.pitch, 0.0, 1.0)


def run(enemy: Enemy) -> None:
    enemy.me.command.forward = 1.0


STATES = by_name(
    State("idle", when(sees_player, engage), when(suspects, grow_wary), otherwise(stand)),
    State(
        "attack",
        when(has_lost_sight, grow_wary),
        when(is_empty, reload),
        when(burst_is_over, pause),
        otherwise(shoot),
    ),
    State(
        "search",
        when(sees_player, engage),
        when(has_forgotten, stand_down),
        when(is_empty, reload),
        when(has_waited, stalk),
        otherwise(watch),
    ),
    State("run", otherwise(run)),
)


def think(sim: Simulation) -> None:
    """Gives every living creature its command for this tick."""
    command = sim.state.controls.take()
    if sim.player.is_alive:
        sim.player.command = command
    minds = [(creature, creature.mind) for creature in sim.living() if creature.mind]
    sense(sim, minds)
    for creature, _ in minds:
        creature.command = Command(creature.command.heading, creature.command.pitch)
    step_all(
        (STATES[mind.state], Enemy(sim, me, mind, sim.catalog.enemies[me.classname])) for me, mind in minds
    )
