"""All that a soldier learns in one tick, threats included. Only perception may read where a foe really is."""

import math
from collections.abc import Sequence
from operator import attrgetter

from mozu.core.arrays import Vec
from mozu.sim.ai.alertness import decay_moods, learn, raise_mood
from mozu.sim.ai.clues import notice_clues
from mozu.sim.ai.hearing import listen
from mozu.sim.ai.news import spread_by_voice
from mozu.sim.ai.soldier import Soldier, above, ignored_players, whose_turn
from mozu.sim.ai.visibility import is_in_view
from mozu.sim.ai.vision import GLANCE, is_ahead, look
from mozu.sim.clock import ticks
from mozu.sim.physics.objects import Danger, dangers
from mozu.sim.physics.rigid_spheres import predict_spheres
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import NEUTRAL_TEAM
from mozu.sim.state.mind import NOBODY, Lead, Threat

CLATTER_CARRIES = 5.0  # metres within which a grenade is noticed without being seen
ARMS_LENGTH = 1.7  # metres within which an excited man knows of a foe behind him
STARTLE = (0.8, 1.4)  # times his reaction, before he runs
_FORESIGHT = ticks(2.0)
_AFTERMATH = ticks(0.5)
_STINGING = ticks(1.0)  # two stings within this are no accident
_STING_RADIUS = 7.0  # metres
_STING_LASTS = ticks(3.0)
_WHERE_AND_WHAT = attrgetter("position", "kind")


def notice_grenades(sim: Simulation, soldiers: list[Soldier]) -> None:
    """A soldier can tell where one will come down. `ignoreall` hides none."""
    if sim.state.tick % GLANCE or not soldiers:
        return
    for danger in dangers(sim):
        landing = _landing(sim, danger)
        for soldier in soldiers:
            is_at_risk = soldier.mind.threat is None and math.dist(soldier.here, landing) < danger.radius
            if is_at_risk and _notices(soldier, danger):
                delay = (
                    soldier.kind.reaction * soldier.difficulty.reaction * soldier.random("startle", *STARTLE)
                )
                dawns_at, until = soldier.now + ticks(delay), danger.due + _AFTERMATH
                soldier.mind.threat = Threat(landing, danger.radius, dawns_at, until, is_grenade=True)
                raise_mood(soldier.mind, soldier.now, "excited")


def notice_hazard_damage(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain."""
    mind, now = hit.target.mind, sim.state.tick
    if mind and hit.by is None:
        if now - mind.stung_at <= _STINGING and mind.threat is None:
            dawns_at = now + ticks(sim.catalog.enemies[hit.target.classname].reaction)
            place = sim.position(hit.target)
            mind.threat = Threat(place, _STING_RADIUS, dawns_at, dawns_at + _STING_LASTS, is_grenade=False)
            raise_mood(mind, now, "alert")
        mind.stung_at = now


def _landing(sim: Simulation, danger: Danger) -> Vec:
    row = next(row for row, obj in enumerate(sim.state.physics_objects) if obj.id == danger.number)
    sphere = sim.state.spheres[row : row + 1].copy()
    predict_spheres(sim.level.collision.bvh, sphere, min(max(danger.due - sim.state.tick, 0), _FORESIGHT))
    x, y, z = sphere["position"][0].tolist()
    return x, y, z


def _notices(soldier: Soldier, danger: Danger) -> bool:
    """A comrade who throws one says so."""
    sim = soldier.sim
    thrower = sim.state.creatures[danger.owner] if danger.owner is not None else None
    if thrower and thrower.mind and thrower.team == soldier.me.team:
        return True
    if math.dist(soldier.here, danger.position) < CLATTER_CARRIES * soldier.kind.hearing:
        return True
    return is_ahead(soldier, danger.position) and is_in_view(sim, soldier.eye, above(danger.position, 0.1))


def sense(sim: Simulation, everyone: list[Soldier], thinkers: list[Soldier]) -> None:
    """All that is done by turns is done by thinkers."""
    noises, sim.state.noises = sorted(sim.state.noises, key=_WHERE_AND_WHAT), []
    soldiers = [each for each in everyone if each.kind.behaviour == "soldier"]
    armed = [each for each in soldiers if each.me.keeps_watch]
    watchers = [each for each in thinkers if each.kind.behaviour == "soldier" and each.me.keeps_watch]
    lookers = whose_turn(watchers, GLANCE)
    listen(sim, armed, noises)
    look(lookers)
    _feel_foes(lookers)
    notice_clues(sim, armed)
    spread_by_voice(armed, watchers)
    notice_grenades(sim, soldiers)
    forget_what_is_over(sim, soldiers, are_all_armed=len(armed) == len(soldiers))
    decay_moods(sim, soldiers)


def _feel_foes(soldiers: list[Soldier]) -> None:
    for soldier in soldiers:
        if soldier.mind.mood == "excited" and not soldier.mind.sees:
            sim, here, places = soldier.sim, soldier.here, soldier.places
            for foe in soldier.foes:
                place = places[foe.number]
                if math.dist(place, here) < ARMS_LENGTH and is_in_view(sim, soldier.eye, sim.eye(foe)):
                    learn(soldier.mind, Lead("touch", soldier.now, foe.number, place), "excited")


def forget_what_is_over(sim: Simulation, soldiers: Sequence[Soldier], are_all_armed: bool = False) -> None:
    now, creatures, ignored = sim.state.tick, sim.state.creatures, ignored_players(sim)
    for soldier in soldiers:
        mind = soldier.mind
        if mind.threat is not None and now >= mind.threat.until:
            mind.threat = None
        # An unarmed man forgets even word of nobody in particular.
        is_over = not (are_all_armed or mind.lead.source == "none" or soldier.me.keeps_watch)
        if not is_over and (number := mind.lead.foe) != NOBODY:
            foe = creatures[number]
            is_foe = NEUTRAL_TEAM != foe.team != soldier.me.team != NEUTRAL_TEAM
            is_over = foe.died_at is not None or number in ignored or not is_foe
        if is_over:
            mind.lead, mind.sees, mind.noticing = Lead(), False, 0.0
