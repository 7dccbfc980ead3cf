"""Setting a creature aside with all that it carries, and putting one back on its feet."""

from mozu.core.arrays import Vec
from mozu.sim.characters.animation import init_animation
from mozu.sim.command import Command
from mozu.sim.hierarchy.nodes import CreatureNode
from mozu.sim.hierarchy.parents import rebase
from mozu.sim.movement.placement import place
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import with_another
from mozu.sim.state.game import Creature
from mozu.sim.state.player import Player
from mozu.sim.story.dismissal import dismiss
from mozu.sim.weapons.inventory import draw


def set_aside(sim: Simulation, creature: Creature) -> None:
    """To every rule it is then as one whom a script has removed."""
    kept = creature.health, creature.guns, creature.drawn, creature.drawn_before, creature.keys
    sim.state.parents.pop(creature.id, None)
    dismiss(sim, creature)
    creature.health, creature.guns, creature.drawn, creature.drawn_before, creature.keys = kept
    creature.easing = None


def stand_up(sim: Simulation, creature: Creature, feet: Vec, heading: float) -> None:
    """One who is dead, down or set aside, with the health and weapons that he has."""
    state, player = sim.state, sim.player_of(creature)
    creature.died_at, creature.is_removed, creature.gesture = None, False, ""
    creature.maneuver = creature.prone = creature.lean = creature.easing = None
    creature.command, creature.stamina, creature.is_exhausted = Command(heading), 1.0, False
    creature.blinded_until = creature.deafened_until = 0
    state.wounded.pop(creature.number, None)
    state.bodies[creature.number] = with_another(state.bodies[:0], feet)[0]
    if player:
        state.bodies["is_flying"][creature.number], player.view_limits = player.cheats.noclip, None
        _turn(sim, player, heading)
    place(sim, creature, feet)
    init_animation(sim, creature)
    if creature.gun:
        draw(sim, creature, creature.gun)


def move_player(sim: Simulation, player: Player, feet: Vec, heading: float) -> None:
    """A living one."""
    creature = sim.creature_of(player)
    creature.maneuver, creature.command.heading, creature.command.pitch = None, heading, 0.0
    creature.route.finish("none")
    place(sim, creature, feet)
    rebase(sim, CreatureNode(sim, creature))
    _turn(sim, player, heading)


def _turn(sim: Simulation, player: Player, heading: float) -> None:
    player.face(heading, 0.0)
    if scene := sim.state.story.scene:
        scene.gazes[player.number] = heading, 0.0
