"""Easing a door: it moves slowly and without a sound for as long as `+use` is held, and then stays ajar."""

from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.entities.collision_parts import place_of
from mozu.sim.entities.movers import ease, is_locked, send
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, Noise
from mozu.sim.state.moves import Easing

TAP = ticks(0.2)  # a press as short as this works the door as it always does
DOOR_REACH = 6.0  # metres
_CAREFUL = Control.CROUCH | Control.PRONE | Control.AIM | Control.LEAN_LEFT | Control.LEAN_RIGHT


def would_ease(sim: Simulation, creature: Creature, number: int) -> bool:
    """One who crouches, lies, aims or leans does."""
    return bool(creature.command.held & _CAREFUL) and sim.layout.tracks[number].is_door


def be_heard(sim: Simulation, creature: Creature, number: int) -> None:
    """A door that is not eased is heard by whoever stands near it."""
    if sim.layout.tracks[number].is_door:
        sim.state.noises.append(Noise(creature.number, place_of(sim, number), DOOR_REACH, "door"))


def begin_easing(sim: Simulation, creature: Creature, number: int, opens: bool) -> None:
    creature.easing = Easing(number, opens, sim.state.tick)
    ease(sim, number, opens, creature)


def keep_easing(sim: Simulation, creature: Creature, easing: Easing, is_in_reach: bool) -> None:
    """Moving back pulls it shut again, and leaves him where he is."""
    command, states = creature.command, sim.state.entity_states
    is_ajar = any(states[leaf].state == "ajar" for leaf in sim.layout.groups[easing.door])
    if not (is_ajar and is_in_reach and creature.is_alive) or is_locked(sim, easing.door):
        creature.easing = None
    elif command.held & Control.USE:
        ease(sim, easing.door, easing.opens and command.forward >= 0.0, creature)
        command.forward = max(command.forward, 0.0)
    else:
        creature.easing = None
        if sim.state.tick - easing.since <= TAP:
            send(sim, easing.door, easing.opens, creature)
            be_heard(sim, creature, easing.door)
