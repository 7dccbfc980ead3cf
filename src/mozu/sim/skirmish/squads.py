"""The squads that players are given in a skirmish."""

import math

from mozu.core.arrays import Vec
from mozu.sim.angles import ahead, direction
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.squadmates.wounded import full_health, get_up
from mozu.sim.state.game import PLAYERS_TEAM, Creature

_APART = 1.2  # metres from anybody


def vacancies(sim: Simulation) -> list[tuple[Creature, str]]:
    """Each player, with the class of each man whom his squad lacks."""
    found = []
    for player in sim.living_players() if sim.state.skirmish.has_squads else ():
        present = [each.classname for each in mates_of(sim, player)]
        for classname in sim.catalog.skirmish.squad if player.team == PLAYERS_TEAM else ():
            present.remove(classname) if classname in present else found.append((player, classname))
    return found


def patch_up(sim: Simulation) -> None:
    for number in list(sim.state.wounded):
        get_up(sim, sim.state.creatures[number], None)
    for creature in sim.living():
        if creature.mate:
            creature.health = full_health(sim, creature)


def place_behind(sim: Simulation, player: Creature) -> Vec:
    here, taken = sim.position(player), [sim.position(each) for each in sim.living()]
    wanted, survey = (
        ahead(here, direction(player.command.heading), -2.5),
        sim.nav.places(here, here, 6.0, 0.8, 12.0),
    )
    places: list[Vec] = sorted(
        ((x, y, z) for x, y, z in survey.points.tolist()), key=lambda p: math.dist(p, wanted)
    )
    free = (each for each in places if all(math.dist(each, other) > _APART for other in taken))
    return next(
        (each for each in free if sim.nav.is_straight(here, each) and not sim.nav.is_risky(each)), here
    )
