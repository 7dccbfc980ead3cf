"""Changing a creature's side or taking its weapons, so that all who reckon with it agree at once."""

from mozu.sim.routes.requests import stop
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.squadmates.wounded import get_up
from mozu.sim.state.game import NEUTRAL_TEAM, Creature
from mozu.sim.state.mind import NOBODY, Lead, Mind, Squad
from mozu.sim.weapons.inventory import draw

_KEPT = (
    "idle",
    "patrol",
    "return",
    "scripted",
    "goto",
    "escort",
    "run",
    "down",
)  # states with no foe in them


def change_side(sim: Simulation, creature: Creature, side: str) -> None:
    """A player's squad changes with him. One of a squad who changes alone leaves it."""
    if creature.team == side:
        return
    state, turned = sim.state, [creature, *mates_of(sim, creature)]
    if player := sim.player_of(creature):
        player.first_team = player.first_team or creature.team
    elif creature.mate:
        if creature.number in state.wounded:
            get_up(sim, creature, None)
        creature.mate = None
    state.tactics.squads.setdefault(side, Squad())
    for each in turned:
        each.team = side
        _forget_the_fight(sim, each)
    _forget_friends(sim)


def disarm(sim: Simulation, creature: Creature, weapon: str | None = None) -> None:
    """Of one weapon, or of all. A soldier cannot fight with grenades alone: they go with his last gun."""
    held, kept = creature.gun, [gun for gun in creature.guns if weapon not in (None, gun.kind)]
    if len(kept) == len(creature.guns):
        return
    if creature.mind and all(sim.catalog.weapons[gun.kind].is_consumed for gun in kept):
        kept = []
    creature.guns = kept
    creature.drawn = creature.drawn_before = next((slot for slot, gun in enumerate(kept) if gun is held), 0)
    if creature.gun is not held:
        creature.is_aiming = False
        if creature.gun:
            draw(sim, creature, creature.gun)
    if not creature.guns:
        _forget_the_fight(sim, creature)


def _forget_the_fight(sim: Simulation, creature: Creature) -> None:
    if (old := creature.mind) is None:
        return
    state = old.state if old.state in _KEPT else "idle"
    creature.mind = Mind(state, sim.position(creature), creature.command.heading, old.corner, sim.state.tick)
    creature.mind.gaze, creature.mind.mood, creature.mind.wariness = (
        creature.command.heading,
        old.mood,
        old.wariness,
    )
    creature.mind.reinforcements = old.reinforcements
    if state == old.state:
        creature.mind.post, creature.mind.post_heading = old.post, old.post_heading
    else:
        stop(sim, creature)
        creature.pace = sim.catalog.enemies[creature.classname].pace
    creature.command.held = creature.command.pressed = 0


def _forget_friends(sim: Simulation) -> None:
    """Nobody goes on aiming at, marking or searching with somebody who is no longer what he took him for."""
    state, creatures = sim.state, sim.state.creatures
    for each in sim.living():
        if (mind := each.mind) is None:
            continue
        if mind.lead.foe != NOBODY and not creatures[mind.lead.foe].is_foe_of(each):
            mind.lead, mind.sees, mind.noticing, mind.shouts_at, mind.news = Lead(), False, 0.0, None, ""
            each.command.held = 0
        if mind.eyeing != NOBODY and not creatures[mind.eyeing].is_foe_of(each):
            mind.eyeing, mind.noticing = NOBODY, 0.0
        if mind.leader is not None and creatures[mind.leader].team != each.team:
            mind.leader = None
    state.marks = [
        each for each in state.marks if creatures[each.target].team not in (each.team, NEUTRAL_TEAM)
    ]
    for leader, squad in state.player_squads.items():
        foes = (number for number in squad.contacts if creatures[number].is_foe_of(creatures[leader]))
        squad.contacts = {number: squad.contacts[number] for number in foes}
