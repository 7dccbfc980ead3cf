"""A checkpoint waits until the player is out of danger, so that going back to it is never hopeless."""

import math

from mozu.sim.clock import ticks
from mozu.sim.events import Checkpoint, Message
from mozu.sim.simulation import Simulation
from mozu.sim.state import PLAYER, Creature

LULL = ticks(3.0)
_BLAST_REACH = 12.0  # metres


def ask_for_checkpoint(sim: Simulation, name: str = "") -> None:
    if sim.state.setup.mode == "mission":
        sim.state.checkpoint_due = name


def mark_progress(sim: Simulation) -> None:
    state = sim.state
    if state.status != "playing":
        state.score.ended_at = state.score.ended_at or state.tick
    elif state.checkpoint_due is not None and not state.story.scene and is_safe(sim):
        sim.tell(Checkpoint(state.checkpoint_due or None))
        sim.tell(Message("hud.checkpoint"))
        state.checkpoint_due = None


def is_safe(sim: Simulation) -> bool:
    state, here = sim.state, sim.position(sim.player)
    explosives = (
        sphere["position"]
        for thing, sphere in zip(state.things, state.spheres, strict=True)
        if thing.state in ("ticking", "flying", "tripped")
    )
    return (
        state.tick - state.score.hurt_at > LULL
        and bool(state.bodies["on_ground"][PLAYER])
        and not any(_is_attacking(creature, state.tick) for creature in sim.living())
        and all(math.dist(place, here) > _BLAST_REACH for place in explosives)
    )


def _is_attacking(creature: Creature, now: int) -> bool:
    mind, gun = creature.mind, creature.gun
    if mind is None or mind.side != "enemy" or gun is None:
        return False
    return now - gun.last_shot <= LULL or (mind.lead.foe == PLAYER and now - mind.seen_at <= LULL)
