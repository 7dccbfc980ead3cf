"""What a quiet squad knows of the enemy, and whether a man's next steps would give him away."""

import math

from mozu.core.arrays import Vec
from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import clearness, is_in_view, light_on
from mozu.sim.angles import ahead, angles_towards, direction, towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.routes.requests import stop
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import Man, Team
from mozu.sim.state.bodies import CROUCHED_HEIGHT
from mozu.sim.state.game import Creature
from mozu.sim.state.route import Hazard
from mozu.sim.state.squads import Contact, PlayerSquad

BY_DAY, BY_NIGHT = 50.0, 20.0  # metres within which a crouching man would soon be made out
FIELD_OF_VIEW = 165.0  # degrees that they allow an enemy
_REMEMBERED = ticks(30.0)
_PEEKS = (0.7, 1.4)  # metres along his route that a man looks round a corner
_MOST_AVOIDED = 4
_FAINT, _DIM = 0.15, 0.35  # the light that gets through, and that falls on him, below which he is hidden


def hazards(sim: Simulation, squad: PlayerSquad, here: Vec) -> tuple[Hazard, ...]:
    nearest = sorted(squad.contacts.values(), key=lambda each: math.dist(each.eye, here))[:_MOST_AVOIDED]
    reach = BY_NIGHT if sim.level.sky.is_night else BY_DAY
    return tuple(Hazard(each.eye, reach, True, direction(each.heading)) for each in nearest)


def keep_watch(team: Team) -> None:
    """An enemy is known once the leader or any man has had him in view, if only by a peek."""
    sim, squad = team.sim, team.squad
    peeks = [_next_steps(man) for man in team.men]
    eyes = [sim.eye(team.leader), *(sim.eye(man.me) for man in team.men)]
    eyes += [above(step, CROUCHED_HEIGHT) for steps in peeks for step in steps]
    foes = {each.number: each for each in sim.living() if each.is_foe_of(team.leader) and each.keeps_watch}
    known = {n: each for n, each in squad.contacts.items() if n in foes and team.now - each.at < _REMEMBERED}
    before = set(known)
    for number, foe in foes.items():
        head = sim.eye(foe)
        if any(math.dist(eye, head) < BY_DAY and is_in_view(sim, eye, head) for eye in eyes):
            known[number] = Contact(head, foe.command.heading, team.now)
    squad.contacts = known
    unaware = [each for number, each in known.items() if not _is_fighting(foes[number])]
    for man, steps in zip(team.men, peeks, strict=True):
        is_stopped = (
            not squad.is_insisted and man.mate.patient is None and not _is_exposed(sim, unaware, man.here)
        )
        is_stopped = is_stopped and any(_is_exposed(sim, unaware, step) for step in steps)
        if steps and (known.keys() - before or (is_stopped and man.mate.hiding_since is None)):
            man.me.route.avoid = hazards(sim, squad, man.here)
            man.me.route.ask_again(team.now)
        if is_stopped:
            man.mate.hiding_since = man.mate.hiding_since or team.now
        elif steps or not man.me.route.is_under_way:
            man.mate.hiding_since = None


def stand_down(team: Team) -> None:
    for man in team.men:
        if man.me.route.avoid and not man.me.route.is_crossing:
            stop(team.sim, man.me)
        man.mate.hiding_since = None
    team.squad.contacts = {}


def _is_fighting(foe: Creature) -> bool:
    return foe.mind is None or foe.mind.sees


def _is_exposed(sim: Simulation, contacts: list[Contact], feet: Vec) -> bool:
    head = above(feet, CROUCHED_HEIGHT)
    return any(
        math.dist(each.eye, head) < BY_DAY
        and abs(wrapped(angles_towards(each.eye, head)[0] - each.heading)) < FIELD_OF_VIEW / 2
        and is_in_view(sim, each.eye, head)
        and clearness(sim, each.eye, head) > _FAINT
        and (math.dist(each.eye, head) < BY_NIGHT or light_on(sim, head) > _DIM)
        for each in contacts
    )


def _next_steps(man: Man) -> list[Vec]:
    route, steps = man.me.route, []
    for left in _PEEKS if route.status == "walking" and not route.is_crossing else ():
        place = man.here
        for point in route.points[route.next :]:
            length = min(math.dist(place, point), left)
            place, left = ahead(place, towards(place, point), length), left - length
            if left <= 0.0:
                break
        steps.append(place)
    return steps
