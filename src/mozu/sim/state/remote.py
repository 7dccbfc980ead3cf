"""A player whose commands come over a network. None of this is saved."""

from dataclasses import dataclass, replace
from typing import Protocol

from mozu.core.arrays import F64
from mozu.sim.state.game import Creature, GameState
from mozu.sim.state.gun import Gun


class Past(Protocol):
    """The creatures as they were on somebody's screen."""

    @property
    def places(self) -> F64:
        """(creatures, 3)"""

    def stand_in(self, creature: Creature) -> Creature | None:
        """A copy, posed as it was. None if it was not there."""


@dataclass(frozen=True, slots=True)
class Remote:
    """For one tick."""

    sequence: int  # his command's. His spread follows from it, so that his client can tell where he hits.
    past: Past | None = None  # what his shots are traced against
    is_waiting: bool = False  # his command is late, so his body and his weapon stand still


def shift_clock(state: GameState, creature: Creature, ticks: int) -> None:
    """His weapon and his body go by his commands. This puts off all that they wait for."""
    creature.tired_at += ticks
    state.bodies["grips_from"][creature.number] += ticks
    if (maneuver := creature.maneuver) and maneuver.kind == "climb":
        creature.maneuver = replace(maneuver, since=maneuver.since + ticks, until=maneuver.until + ticks)
    for gun in creature.guns:
        shift_gun(gun, ticks)


def shift_gun(gun: Gun, ticks: int) -> None:
    gun.since, gun.until, gun.lit_at = gun.since + ticks, gun.until + ticks, gun.lit_at + ticks
    gun.next_shot, gun.last_shot = gun.next_shot + ticks, gun.last_shot + ticks
    gun.trigger.waits_until += ticks


def shift_animation(creature: Creature, ticks: int) -> None:
    """With that, or it would show his last shot again."""
    anim = creature.anim
    anim.last_shot += ticks
    if anim.gun_since is not None:
        anim.gun_since += ticks
