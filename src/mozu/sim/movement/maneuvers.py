"""What climbing a ledge, a takedown and dragging a body share: they take both hands, and steer the body."""

import math

from mozu.core.arrays import Vec
from mozu.sim.command import MAX_PITCH, Control
from mozu.sim.events import Move
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.moves import Maneuver
from mozu.sim.state.player import ViewLimits
from mozu.sim.weapons.inventory import draw

_STILL_POSSIBLE = Control.USE | Control.CROUCH | Control.OBJECTIVE
_COMMITTED = ("priming", "cooking", "throwing", "lobbing", "placing")  # what is in the hand cannot be put by
_CLOSING = 9.0  # m/s for each metre that is left to go


def is_free(sim: Simulation, creature: Creature) -> bool:
    """Whether it could begin one."""
    body, gun = sim.state.bodies[creature.number], creature.gun
    if creature.maneuver or creature.prone or creature.gesture or not creature.is_alive:
        return False
    is_borne = body["on_ladder"] or body["is_swimming"] or body["is_flying"] or body["is_launched"]
    return not is_borne and not (gun and gun.state in _COMMITTED)


def begin(sim: Simulation, creature: Creature, maneuver: Maneuver) -> None:
    """A reload is given up."""
    creature.maneuver = maneuver
    if gun := creature.gun:
        gun.enter("ready", sim.state.tick)
        gun.trigger.spend()
    tie_hands(creature)
    _announce(sim, creature, maneuver, "start")


def end(sim: Simulation, creature: Creature) -> None:
    if maneuver := creature.maneuver:
        creature.maneuver = None
        if creature.is_alive:
            creature.anim.performance.stop(0.25)
            creature.anim.gesture.stop(0.3)
            if creature.gun:
                draw(sim, creature, creature.gun)
        _announce(sim, creature, maneuver, "end")


def tie_hands(creature: Creature) -> None:
    """Takes from its command all that it cannot do meanwhile."""
    command = creature.command
    command.held &= _STILL_POSSIBLE
    command.pressed &= _STILL_POSSIBLE
    if not (creature.maneuver and creature.maneuver.kind == "drag"):
        command.forward = command.right = 0.0
    command.weapon, creature.is_aiming, creature.is_sprinting = -1, False, False


def wish_towards(here: Vec, goal: Vec, short: float, fastest: float) -> Vec:
    """The velocity that brings a body to rest so far short of the goal."""
    x, y = goal[0] - here[0], goal[1] - here[1]
    distance = math.hypot(x, y)
    if distance < short + 0.005:
        return 0.0, 0.0, 0.0
    scale = min((distance - short) * _CLOSING, fastest) / distance
    return x * scale, y * scale, 0.0


def view_limits(maneuver: Maneuver, tick: int) -> ViewLimits | None:
    if maneuver.kind == "climb":
        return ViewLimits(-MAX_PITCH, MAX_PITCH, maneuver.heading, 75.0)
    if maneuver.kind == "takedown":
        slack = 10.0 + 70.0 * max(1.0 - 5.0 * maneuver.progress(tick), 0.0)
        return ViewLimits(-slack, slack, maneuver.heading, slack)
    return None


def _announce(sim: Simulation, creature: Creature, maneuver: Maneuver, phase: str) -> None:
    other = None if maneuver.other is None else sim.state.creatures[maneuver.other]
    name, id_ = (other.name, other.id) if other else (None, None)
    sim.emit(Move(creature.name, maneuver.kind, phase, name, creature.number, creature.id, id_))
