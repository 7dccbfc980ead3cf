"""How one who follows a route sets a door or a lift going. In a player's place, a bot must press `+use`."""

from mozu.sim.angles import angles_towards, turned_towards
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Command, Control
from mozu.sim.entities.collision_parts import place_of
from mozu.sim.entities.movers import is_opening_or_open, send
from mozu.sim.entities.use import use_target
from mozu.sim.events import Use
from mozu.sim.routes.move_input import TURN_SPEED, set_move_input
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, entity_id

_PATIENCE = ticks(0.5)  # for whoever a door has turned back from to get out of its way


def operate_mover(sim: Simulation, creature: Creature, number: int, opens: bool) -> None:
    """May be called on every tick, until it goes."""
    entity_state, is_door = sim.state.entity_states[number], sim.layout.tracks[number].is_door
    is_needed = is_opening_or_open(entity_state) != opens
    if is_door and entity_state.state == "closing" and sim.state.tick - entity_state.since < _PATIENCE:
        return
    if not (player := sim.player_of(creature)):
        if is_needed and is_door:
            name = sim.level.entities[number].name or None
            sim.emit(Use(name, creature.name, place_of(sim, number), entity_id(number), creature.id))
        send(sim, number, opens, creature)
    elif is_needed:
        _reach_for(sim, creature, number, Command(*player.view))


def _reach_for(sim: Simulation, player: Creature, number: int, before: Command) -> None:
    command, eye, track = player.command, sim.eye(player), sim.layout.tracks[number]
    x, y, z = place_of(sim, number)
    is_aboard = all(track.low[axis] < eye[axis] < track.high[axis] for axis in (0, 1))
    heading, pitch = angles_towards(eye, (x, y, min(max(z, eye[2] - 1.0), eye[2])))
    if track.mover == "lift" and is_aboard:  # at its deck, and so away from any switch beside it
        heading, pitch = before.heading, -70.0
    stick = command.stick
    command.heading = turned_towards(before.heading, heading, TURN_SPEED * TICK)
    command.pitch = turned_towards(before.pitch, pitch, TURN_SPEED * TICK)
    command.held &= ~Control.ATTACK
    set_move_input(player, *stick)
    if (offer := use_target(sim, player)) and offer.mover in sim.layout.groups[number]:
        command.pressed |= Control.USE
