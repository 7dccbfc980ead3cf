"""A player who has bled out watches a comrade, and comes back beside him when the fighting allows."""

from dataclasses import replace

from mozu.core.arrays import Vec
from mozu.sim.absence import stand_up
from mozu.sim.checkpoints import is_checkpoint_ready, is_safe
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.events import Revived
from mozu.sim.joining import arm, spawn_point
from mozu.sim.regrouping import comrades_of
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.bench import adopt_squads
from mozu.sim.state.game import PLAYER_HEALTH, Creature
from mozu.sim.state.player import Player

LEAST_WAIT = ticks(15.0)  # but for a checkpoint or a scene
COMES_BACK_WITH = PLAYER_HEALTH / 2
_OWN_EYES = ticks(2.0)  # for which he sees himself fall
_LOOKING = ticks(0.5)


def tend_the_dead(sim: Simulation) -> None:
    """After the scripts, and before a checkpoint is saved, so that it holds everybody alive."""
    state = sim.state
    for player in state.players:
        me = sim.creature_of(player)
        if me.died_at is None:
            player.watching = None
        elif player.is_away and player.watching is None and not state.rules.revives:
            continue  # such as a contest's bot who has made room
        elif comrades := comrades_of(sim, me.team):
            hand_over(sim, me, comrades[0])
            if not player.is_away:
                _watch(sim, player, comrades)
            if not player.is_away and _may_come_back(sim, me.died_at):
                revive(sim, player, *spawn_point(sim, me.team))
        else:
            player.watching = None


def revive(sim: Simulation, player: Player, feet: Vec, heading: float) -> None:
    creature = sim.creature_of(player)
    creature.health, player.watching = max(creature.health, COMES_BACK_WITH), None
    if not creature.guns:
        arm(sim, creature, player)
    stand_up(sim, creature, feet, heading)
    sim.emit(Revived(creature.name, creature.id))


def hand_over(sim: Simulation, gone: Creature, heir: Creature) -> None:
    """The keys of one who is dead or away, whoever followed him, and his squad."""
    if not sim.state.rules.revives:
        return
    if gone.keys:
        heir.keys, gone.keys = heir.keys | gone.keys, {}
    for each in sim.state.creatures:
        if each.following and each.following.leader == gone.number:
            each.following = replace(each.following, leader=heir.number)
    if gone.number in sim.state.player_squads:
        adopt_squads(sim)


def _may_come_back(sim: Simulation, died_at: int) -> bool:
    state = sim.state
    if not state.rules.revives or state.status != "playing":
        return False
    is_due = state.tick - died_at >= LEAST_WAIT and state.tick % _LOOKING == 0
    is_watching = state.story.scene is not None and state.story.open_choice is None
    return is_watching or is_checkpoint_ready(sim) or (is_due and is_safe(sim))


def _watch(sim: Simulation, player: Player, comrades: list[Creature]) -> None:
    """`+attack` goes on to the next."""
    me, command = sim.creature_of(player), sim.commands.get(player.name)
    numbers = sorted(each.number for each in comrades)
    if player.watching is None or player.watching not in numbers:
        has_fallen = me.is_removed or sim.state.tick - (me.died_at or 0) >= _OWN_EYES
        player.watching = comrades[0].number if has_fallen and sim.state.status == "playing" else None
    elif command and command.pressed & Control.ATTACK:
        player.watching = numbers[(numbers.index(player.watching) + 1) % len(numbers)]
