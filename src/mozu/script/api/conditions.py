"""Calls that change a creature's condition: its health, its side, its weapons, its sight, whom it follows.

Each is for all the living who share the name.
"""

from typing import Annotated, Literal

import msgspec

from mozu.core.content.tables import Record
from mozu.core.errors import CommandError
from mozu.script.api.blame import culprit
from mozu.script.api.call import DEAR, Seconds, call
from mozu.script.api.names import Name, Weapon, about
from mozu.sim.clock import ticks
from mozu.sim.entities.dispatch import named
from mozu.sim.events import Stunned
from mozu.sim.physics.projectiles import signed
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.squadmates.wounded import full_health
from mozu.sim.state.entities import GONE
from mozu.sim.state.game import Creature
from mozu.sim.state.story import Following
from mozu.sim.story import sides
from mozu.sim.story.lookup import creature_named, entity_named, point_of, the_creature, the_living

_Health = Annotated[float, msgspec.Meta(ge=0, le=1e6)]


class Condition(Record, frozen=True):
    """What to change. Keys that are left out stay as they are."""

    health: Annotated[_Health | None, about("It may be above its kind's. At 0 a creature dies.")] = None
    side: Literal["player", "enemy", "neutral"] | None = None


@call(DEAR)
def set_(sim: Simulation, name: Name, condition: Condition) -> None:
    """Sets a creature's health or side, or the health of something that can be broken."""
    if creature_named(sim, name) is None:
        return _set_thing(sim, name, condition)
    for creature in the_living(sim, name):
        if condition.side:
            sides.change_side(sim, creature, condition.side)
        if condition.health is not None:
            _set_health(sim, creature, condition.health)
    return None


@call()
def heal(sim: Simulation, name: Name, amount: _Health | None = None) -> None:
    """Gives a creature so much of its health back, or all of it."""
    for creature in the_living(sim, name):
        full = full_health(sim, creature)
        creature.health = max(
            creature.health, full if amount is None else min(creature.health + amount, full)
        )


@call(DEAR)
def disarm(sim: Simulation, name: Name, weapon: Weapon | None = None) -> None:
    """Takes one weapon from a creature, or all of them."""
    if weapon is not None:
        sim.catalog.weapon(weapon)
    for creature in the_living(sim, name):
        sides.disarm(sim, creature, weapon)


@call()
def blind(sim: Simulation, name: Name, seconds: Seconds, by: Name | None = None) -> None:
    """Blinds a creature for so long, as a flashbang does."""
    doer = culprit(sim, by)
    for victim in the_living(sim, name):
        victim.blinded_until = max(victim.blinded_until, sim.state.tick + ticks(seconds))
        who, who_id = signed(doer)
        sim.emit(Stunned(victim.name, who, seconds, 0.0, victim.number, victim.id, who_id))


@call()
def follow(
    sim: Simulation,
    name: Name,
    leader: Name | None = None,
    distance: Annotated[float, msgspec.Meta(ge=1, le=100)] = 2.5,
) -> None:
    """Has a creature follow a player or another creature, or with no leader stop."""
    ahead = None if leader is None else the_creature(sim, leader)
    for follower in the_living(sim, name):
        if follower.is_player:
            raise CommandError("the player takes no orders")
        if follower is ahead:
            raise CommandError(f"'{name}' cannot follow himself")
        if ahead and follower.mind and follower.mind.state == "run":
            raise CommandError(f"'{name}' is a runner, who only runs straight on")
        follower.following = Following(ahead.number, distance) if ahead else None


def _set_health(sim: Simulation, creature: Creature, health: float) -> None:
    """A death goes down the hit chain like any other, and nothing there can prevent it."""
    creature.health = health
    if not health:
        sim.actor_damage.append(ActorDamage(creature, None, 0.0, sim.eye(creature), is_certain_death=True))


def _set_thing(sim: Simulation, name: str, condition: Condition) -> None:
    point_of(sim, name)
    found, states = entity_named(sim, name), sim.state.entity_states
    things = [states[each] for each in named(sim, name) if each in states and states[each].health > 0.0]
    if condition.side:
        raise CommandError(f"only a creature has a side, and '{name}' is none")
    if not things and not (found and found.is_gone):
        raise CommandError(f"'{name}' is no creature, and cannot be broken")
    if condition.health == 0.0:
        raise CommandError(f"a thing's health must be above 0; game.fire or game.remove '{name}'")
    for thing in things:
        if thing.state not in GONE and condition.health:
            thing.health = condition.health
