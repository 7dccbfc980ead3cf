"""Taking a creature out of a game without a death. Numbers must not shift, so it is put out of the world."""

from mozu.sim.command import Command
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

_DEPTH = 2000.0  # metres under the level, where nothing sees, hears or draws it


def dismiss_named(sim: Simulation, name: str, id_: int | None = None) -> None:
    """The creatures and pick-ups that have that name or that id, but for players."""
    for creature in sim.state.creatures:
        if (creature.name == name or creature.id == id_) and not creature.is_player:
            dismiss(sim, creature)
    for row, obj in enumerate(sim.state.physics_objects):
        if ((name and obj.name == name) or obj.id == id_) and not obj.is_gone:
            obj.state, sim.state.spheres["is_inert"][row] = "removed", True


def dismiss(sim: Simulation, creature: Creature) -> None:
    """Living or dead. It leaves no body and no weapon, and nobody misses it."""
    state, (x, y, _) = sim.state, sim.position(creature)
    away, body, anim = (
        (x, y, float(sim.level.bounds[0, 2]) - _DEPTH),
        state.bodies[creature.number],
        creature.anim,
    )
    if creature.is_alive:
        creature.died_at = state.tick
    creature.health, creature.command, creature.gesture = 0.0, Command(creature.command.heading), ""
    creature.role = creature.mate = creature.maneuver = creature.prone = creature.lean = None
    creature.is_aiming = creature.is_sprinting = creature.is_flashlight_on = False
    creature.guns, creature.drawn, creature.drawn_before = [], 0, 0
    creature.is_removed, creature.following, creature.keys = True, None, {}
    creature.is_benched = False
    creature.route.finish("none")
    state.wounded.pop(creature.number, None)
    if creature.mind:
        creature.mind.is_missed = True
    if creature.flight:
        creature.flight.is_wrecked = True
    body["position"], body["floor"], body["velocity"], body["wish"] = away, away[2], 0.0, 0.0
    body["is_solid"], body["is_flying"] = False, True
    anim.place = anim.body_was_at = away
    anim.is_at_rest, anim.dropped_weapon = True, None
