"""A checkpoint waits until the players are out of danger, so that going back to it is never hopeless."""

import math

from mozu.sim.clock import ticks
from mozu.sim.events import Checkpoint, Message
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.player import Player

LULL = ticks(3.0)
_BLAST_REACH = 12.0  # metres


def ask_for_checkpoint(sim: Simulation, name: str = "") -> None:
    if sim.state.setup.mode == "mission":
        sim.state.checkpoint_due = name


def mark_progress(sim: Simulation) -> None:
    state = sim.state
    if state.status != "playing":
        state.ended_at = state.ended_at or state.tick
    elif is_checkpoint_ready(sim):
        sim.emit(Checkpoint(state.checkpoint_due or None))
        sim.emit(Message("hud.checkpoint"))
        state.checkpoint_due = None


def is_checkpoint_ready(sim: Simulation) -> bool:
    return sim.state.checkpoint_due is not None and not sim.state.story.scene and is_safe(sim)


def is_safe(sim: Simulation) -> bool:
    living = (each for each in sim.state.players if sim.creature_of(each).is_alive)
    return not sim.state.wounded and all(_is_safe(sim, each) for each in living)


def _is_safe(sim: Simulation, player: Player) -> bool:
    state, me = sim.state, sim.creature_of(player)
    explosives = (
        sphere["position"]
        for obj, sphere in zip(state.physics_objects, state.spheres, strict=True)
        if obj.state in ("ticking", "flying", "tripped")
    )
    return (
        state.tick - player.score.hurt_at > LULL
        and bool(state.bodies["on_ground"][me.number])
        and not any(_is_attacking(creature, me, state.tick) for creature in sim.living())
        and all(math.dist(place, sim.position(me)) > _BLAST_REACH for place in explosives)
    )


def _is_attacking(creature: Creature, player: Creature, now: int) -> bool:
    mind, gun = creature.mind, creature.gun
    if mind is None or not creature.is_foe_of(player) or gun is None:
        return False
    return now - gun.last_shot <= LULL or (mind.lead.foe == player.number and now - mind.seen_at <= LULL)
