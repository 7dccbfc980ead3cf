"""Players take the places of squad-mates, who wait out of the world until a player leaves."""

import math

from mozu.sim.absence import set_aside, stand_up
from mozu.sim.regrouping import comrades_of, place_beside
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import enlist, mates_of
from mozu.sim.state.game import PLAYERS_TEAM, Creature
from mozu.sim.state.mind import Lead
from mozu.sim.state.squads import MOST_MATES
from mozu.sim.weapons.loadouts import SQUADMATE


def make_room(sim: Simulation) -> None:
    """Has one mate on the bench for each player but the first, as far as there are mates."""
    state = sim.state
    players = sum(sim.creature_of(each).team == PLAYERS_TEAM for each in sim.present_players())  # integers
    benched, wanted = [each for each in state.creatures if each.is_benched], max(players - 1, 0)
    spare = [each for each in sim.living() if each.mate and _is_extra(each)]
    spare.sort(key=lambda each: (each.number not in state.wounded, -each.id))
    for mate in spare[: max(wanted - len(benched), 0)]:
        set_aside(sim, mate)
        mate.is_benched = True
    for mate in benched[: max(len(benched) - wanted, 0)]:
        _call_back(sim, mate)


def adopt_squads(sim: Simulation) -> None:
    """The men of a leader who is dead or away follow the nearest player who has room for them."""
    for mate in sim.living():
        is_orphan = mate.mate and not sim.state.creatures[mate.mate.leader].is_alive
        if is_orphan and (leader := _leader_with_room(sim, mate)):
            _enlist(sim, mate, leader)


def _is_extra(mate: Creature) -> bool:
    """One whom a script directs, or who has a class of his own, has a part in the story."""
    return mate.classname == SQUADMATE and mate.team == PLAYERS_TEAM and not (mate.role or mate.keys)


def _leader_with_room(sim: Simulation, mate: Creature) -> Creature | None:
    free = [each for each in comrades_of(sim, mate.team) if len(mates_of(sim, each)) < MOST_MATES]
    here = sim.position(mate)
    return min(
        free, key=lambda each: (not mates_of(sim, each), math.dist(sim.position(each), here)), default=None
    )


def _enlist(sim: Simulation, mate: Creature, leader: Creature) -> None:
    """A squad that was told to hold its fire goes on holding it."""
    squads, is_new = sim.state.player_squads, not mates_of(sim, leader)
    before = squads.get(mate.mate.leader if mate.mate else leader.number)
    enlist(sim, mate, leader.name)
    if is_new and before:
        squads[leader.number].is_quiet = before.is_quiet


def _call_back(sim: Simulation, mate: Creature) -> None:
    if mate.mind and (leader := _leader_with_room(sim, mate)):
        heading = leader.command.heading
        mate.is_benched = False
        mate.health = mate.health or sim.catalog.enemies[mate.classname].health / 2
        stand_up(sim, mate, place_beside(sim, sim.position(leader), heading, mate.team), heading)
        mate.mind.state, mate.mind.lead, mate.mind.sees, mate.mind.is_missed = "idle", Lead(), False, False
        _enlist(sim, mate, leader)
