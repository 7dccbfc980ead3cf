"""Being down: a squad's men and its leader do not die at once, and can be helped up."""

import math

from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import is_in_view
from mozu.sim.angles import angles_towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.command import Command, Control
from mozu.sim.events import Down, HelpedUp
from mozu.sim.movement.placement import place
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.squadmates.roster import Man, Team, mates_of, speak
from mozu.sim.state.game import PLAYER_HEALTH, Creature
from mozu.sim.state.squads import Downed

MATE_LASTS, PLAYER_LASTS = ticks(45.0), ticks(25.0)
AMONG_PLAYERS = ticks(40.0)  # who may be further off than a squad
HELPING = ticks(2.5)
HELPING_REACH = 1.8  # metres
RECOVERS_TO = 0.4  # of full health
_BLEEDING = 0.1  # seconds lost for each point of damage while down
_FACING = 60.0  # degrees
_URGENT = ticks(20.0)  # with so little left, a mate is helped even in a fight
_FIGHTING = ticks(2.0)


def full_health(sim: Simulation, creature: Creature) -> float:
    return PLAYER_HEALTH if creature.is_player else sim.catalog.enemies[creature.classname].health


def fall_wounded(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain. Whoever is not among the wounded after it dies at no health."""
    target, wounded = hit.target, sim.state.wounded
    if target.health > 0.0:
        return
    if hit.is_certain_death or hit.is_silent:
        wounded.pop(target.number, None)
    elif target.number in wounded:
        wounded[target.number].until -= ticks(hit.damage * _BLEEDING)
    elif target.mate or (target.is_player and _is_spared(sim, hit)):
        lasts = MATE_LASTS if target.mate else AMONG_PLAYERS if _comrades(sim, target) else PLAYER_LASTS
        by = hit.by
        wounded[target.number] = Downed(sim.state.tick + lasts, by.number if by else None, lasts=lasts)
        sim.emit(Down(target.name, by.name if by else None, target.id, by.id if by else None))
        if target.mate:
            target.mate.patient = target.mate.squeezes_until = None
            speak(sim, target, "down")
        _lie_still(sim, target)


def patient_of(sim: Simulation, player: Creature) -> Creature | None:
    """Whom holding `+use` would help up."""
    if not sim.state.wounded or not player.is_alive or player.number in sim.state.wounded:
        return None
    here = sim.position(player)

    def is_faced(other: Creature) -> bool:
        there = sim.position(other)
        aside = abs(wrapped(angles_towards(here, there)[0] - player.command.heading))
        return aside < _FACING or math.dist(here, there) < HELPING_REACH / 2

    down = (sim.state.creatures[number] for number in sim.state.wounded)
    near = [
        each for each in down if each.team == player.team and can_help(sim, player, each) and is_faced(each)
    ]
    return min(near, key=lambda each: math.dist(sim.position(each), here), default=None)


def can_help(sim: Simulation, helper: Creature, patient: Creature) -> bool:
    here, there = sim.position(helper), sim.position(patient)
    return math.dist(here, there) < HELPING_REACH and is_in_view(sim, above(here, 1.0), above(there, 0.5))


def tend_wounded(sim: Simulation) -> None:
    """After all commands are in, and before anybody moves."""
    state = sim.state
    if not state.wounded:
        return
    helpers = _helpers(sim)
    for number, wound in list(state.wounded.items()):
        patient, helper = state.creatures[number], helpers.get(number)
        wound.helper, wound.helped = helper.number if helper else None, wound.helped + 1 if helper else 0
        wound.until += helper is not None or state.story.scene is not None
        is_alone = patient.is_player and not _has_hope(sim, patient)
        if wound.helped >= HELPING or patient.health > 0.0 or state.status == "won":
            get_up(sim, patient, helper)
        elif state.tick >= wound.until or is_alone:
            by = None if wound.by is None else state.creatures[wound.by]
            sim.actor_damage.append(
                ActorDamage(patient, by, 0.0, sim.position(patient), is_certain_death=True)
            )
        else:
            _lie_still(sim, patient)


def get_up(sim: Simulation, patient: Creature, by: Creature | None) -> None:
    del sim.state.wounded[patient.number]
    patient.health, patient.gesture = max(patient.health, RECOVERS_TO * full_health(sim, patient)), ""
    body, player = sim.state.bodies[patient.number], sim.player_of(patient)
    body["is_solid"], body["is_flying"], body["grips_from"] = True, bool(player and player.cheats.noclip), 0
    place(sim, patient, sim.position(patient))
    sim.emit(HelpedUp(patient.name, by.name if by else None, patient.id, by.id if by else None))
    if player and by and (helper := sim.player_of(by)):
        helper.score.helped_up += 1
    if patient.mate:
        speak(sim, patient, "up")
    elif by and by.mate:
        speak(sim, by, "get_up")


def send_help(team: Team) -> None:
    """The nearest man goes to the leader at once, and to a mate when the fight allows or time is short."""
    sim, leader, wounded = team.sim, team.leader, team.sim.state.wounded
    for man in team.men:
        if man.mate.patient not in wounded or man.me.role:
            man.mate.patient = None
    for patient in (leader, *_comrades(sim, leader), *mates_of(sim, leader)) if wounded else ():
        if patient.number in wounded and all(man.mate.patient != patient.number for man in team.men):
            there, is_urgent = sim.position(patient), wounded[patient.number].until - team.now < _URGENT
            for man in team.nearest_to(there):
                is_free = man.mate.patient is None and (is_urgent or not _is_fighting(man, team.now))
                if (
                    is_free or patient is leader or (patient.is_player and man.mate.patient is None)
                ) and _can_reach(sim, man, patient):
                    man.mate.patient = patient.number
                    speak(sim, man.me, "coming")
                    break


def _can_reach(sim: Simulation, man: Man, patient: Creature) -> bool:
    there = sim.position(patient)
    path = sim.nav.path(man.here, there)
    return not man.me.role and bool(path.points) and math.dist(path.points[-1], there) < HELPING_REACH * 0.6


def _is_fighting(man: Man, now: int) -> bool:
    mind = man.me.mind
    return mind is not None and now - mind.shot_at < _FIGHTING


def _men_standing(sim: Simulation, leader: Creature) -> bool:
    return any(each.number not in sim.state.wounded for each in mates_of(sim, leader))


def _is_spared(sim: Simulation, hit: ActorDamage) -> bool:
    """From a rival player, only his own squad saves him."""
    is_by_a_rival = hit.by is not None and hit.by.is_player and hit.by.team != hit.target.team
    return (_men_standing if is_by_a_rival else _has_hope)(sim, hit.target)


def _has_hope(sim: Simulation, player: Creature) -> bool:
    """Somebody is on his feet who could help him up."""
    return _men_standing(sim, player) or any(
        each.number not in sim.state.wounded or _men_standing(sim, each) for each in _comrades(sim, player)
    )


def _comrades(sim: Simulation, player: Creature) -> list[Creature]:
    others = sim.living_players() if sim.state.rules.helps_up else []
    return [each for each in others if each.team == player.team and each is not player]


def _helpers(sim: Simulation) -> dict[int, Creature]:
    """By their patients' numbers. A player's key then works no door."""
    helpers = {
        each.mate.patient: each
        for each in sim.living()
        if each.mate and each.mate.patient is not None and each.gesture == "help"
    }
    for player in sim.state.players:
        me = sim.creature_of(player)
        if me.command.held & Control.USE and (patient := patient_of(sim, me)):
            helpers[patient.number], player.is_use_pending = me, False
            me.command.pressed &= ~Control.USE
    return helpers


def helpless(command: Command) -> Command:
    """All that is left of a command to one who is down."""
    return Command(command.heading, command.pitch, held=Control.CROUCH)


def _lie_still(sim: Simulation, patient: Creature) -> None:
    """He bars no doorway, and lets go of any ladder."""
    body = sim.state.bodies[patient.number]
    body["is_solid"], body["grips_from"] = False, sim.state.tick + 2
    patient.command, patient.gesture = helpless(patient.command), "wounded"
    patient.route.finish("none")
    if patient.mind:
        patient.mind.state, patient.mind.question, patient.mind.swing = "down", None, (0.0, 0.0)
