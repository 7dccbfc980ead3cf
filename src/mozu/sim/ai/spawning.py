"""Making a soldier from an entity."""

import logging

from mozu.core.errors import CommandError
from mozu.level.entities import Entity
from mozu.sim.ai.behaviours import FIRST_STATE
from mozu.sim.ai.orders import patrol
from mozu.sim.movement.flying import take_off
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import enlist
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import Mind, Squad
from mozu.sim.weapons.inventory import carry, equip

UNARMED = "none"
GRENADE, SMOKE = "grenade", "smoke"
log = logging.getLogger(__name__)


def init_soldier(sim: Simulation, creature: Creature, entity: Entity, weapon: str) -> None:
    """Gives a creature that stands in the level its mind, its arms and its patrol."""
    kind, heading = sim.catalog.enemies[entity.classname], entity.heading
    if kind.is_drone:
        take_off(sim, creature, entity.position)
    state, post = FIRST_STATE[kind.behaviour], sim.position(creature)
    creature.mind = Mind(state, post, heading, since=sim.state.tick, gaze=heading)
    sim.state.tactics.squads.setdefault(creature.team, Squad())
    if weapon != UNARMED and not (kind.is_drone or creature.beast):
        equip(sim, creature, weapon)
        if kind.sidearm in sim.catalog.weapons:
            carry(sim, creature, kind.sidearm, sim.catalog.weapons[kind.sidearm].magazine)
        for name, count in ((GRENADE, kind.grenades), (SMOKE, kind.smokes)):
            if count and name in sim.catalog.weapons:
                carry(sim, creature, name, count)
    if "squadmate" in kind.behaviours and not creature.beast:
        enlist(sim, creature, entity.keys.get("leader", ""))
    try:
        if first_corner := entity.keys.get("target"):
            patrol(sim, creature, first_corner)
    except CommandError as error:
        log.warning("%s", entity.remark(str(error), "target"))
