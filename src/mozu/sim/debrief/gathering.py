"""The system that watches a game for its debrief, until the tick on which it ends."""

import math

from mozu.sim.clock import ticks
from mozu.sim.debrief.extras import find
from mozu.sim.debrief.plot import extend_route, note
from mozu.sim.definitions.enemies import Difficulties
from mozu.sim.events import Alarm, Death, Down, Enter, Event, ObjectiveChange, PickUp, Use
from mozu.sim.score import figures_of, is_civilian
from mozu.sim.simulation import Simulation
from mozu.sim.state.debrief import MAX_PEOPLE
from mozu.sim.state.game import Creature
from mozu.sim.state.player import Player

EASIEST_FIRST = Difficulties.__struct_fields__
_LOOK = ticks(0.25)
_GRACE = ticks(0.75)  # a man who is silenced sooner than this after seeing is no witness
_HUNTED_FOR = ticks(8.0)
_AT_OBJECTIVE = 15.0  # metres
_HEARD = {Death, Down, Alarm, ObjectiveChange, Use, PickUp, Enter}


def gather(sim: Simulation) -> None:
    state = sim.state
    if state.ended_at is not None or state.setup.mode == "backdrop" or state.rules.contest:
        return
    if state.standing.easiest != state.difficulty:
        played = state.standing.easiest or state.difficulty, state.difficulty
        state.standing.easiest = min(played, key=EASIEST_FIRST.index)
    if len(state.players) > state.standing.most_players:
        state.standing.most_players = max(state.standing.most_players, len(sim.present_players()))
    # Those from between two ticks are not in a save, so they must not count.
    for event in [each for each in sim.events if type(each) in _HEARD and each.tick == state.tick]:
        _hear(sim, event)
    state.debrief.aim = state.objective_place
    if state.tick % _LOOK == 1 or state.status != "playing":
        _look_round(sim)
    if state.status != "playing":
        for player in state.players:
            player.conduct.final = figures_of(state, player.score)


def _look_round(sim: Simulation) -> None:
    debrief, now = sim.state.debrief, sim.state.tick
    others = [each for each in sim.living() if each.mind]
    debrief.has_had_civilians = debrief.has_had_civilians or any(is_civilian(sim, each) for each in others)
    for player in sim.state.players:
        conduct, me = player.conduct, sim.creature_of(player)
        if me.is_removed:
            continue
        mates = [each for each in others if each.mate and each.mate.leader == player.number]
        _add(conduct.mates, mates)
        foes = [each for each in others if each.is_foe_of(me) and each.keeps_watch]
        party = {me.number, *(each.number for each in mates)}
        if seeing := [each for each in foes if _has_made_out(each, party, now)]:
            conduct.seen_at = now
        if debrief.minds_stealth and foes:
            debrief.has_had_watchers = True
            _add(conduct.witnesses, seeing)
        is_hunted = conduct.seen_at is not None and now - conduct.seen_at < _HUNTED_FOR
        extend_route(conduct, sim.position(me), is_hunted)


def _has_made_out(foe: Creature, party: set[int], now: int) -> bool:
    """He has had one of them in plain sight for a moment, or has fired on him."""
    mind = foe.mind
    if mind is None or mind.lead.foe not in party or now - mind.seen_at > _LOOK:
        return False
    has_fired = foe.gun is not None and foe.gun.last_shot >= mind.seen_since
    return has_fired or mind.seen_at - mind.seen_since >= _GRACE


def _add(ids: list[int], creatures: list[Creature]) -> None:
    ids += [each.id for each in creatures if each.id not in ids][: MAX_PEOPLE - len(ids)]


def _hear(sim: Simulation, event: Event) -> None:
    debrief, players = sim.state.debrief, sim.state.players
    match event:
        case Death():
            _count_death(sim, event)
        case Down():
            for player in players:
                player.conduct.mates_downed += event.target_id in player.conduct.mates
        case Alarm():
            debrief.alarms += debrief.minds_stealth
            for player in players:
                note(player.conduct, "alarm", event.pos)
        # An endless game's objectives are its stragglers, whom the kills show.
        case ObjectiveChange() if (aim := debrief.aim) and sim.state.rules.corpses is None:
            for player in players:
                if math.dist(sim.position(sim.creature_of(player)), aim) < _AT_OBJECTIVE:
                    note(player.conduct, "objective", aim)
        case Use() | PickUp() | Enter() if event.name in debrief.finds:
            if finder := _player_with(sim, event.who_id):
                find(sim, event.name or "", sim.creature_of(finder))


def _count_death(sim: Simulation, death: Death) -> None:
    victim, killer = sim.state.creatures[death.number], _player_with(sim, death.by_id)
    is_bystander = is_civilian(sim, victim) and not any(map(victim.is_foe_of, sim.living_players()))
    if is_bystander and death.by_id is not None:  # one whom a script or a fall kills is nobody's fault
        sim.state.debrief.has_had_civilians = True
        sim.state.debrief.civilians_lost += killer is None
    for player in sim.state.players:
        conduct = player.conduct
        if is_mate := death.target_id in conduct.mates:
            conduct.mates.remove(death.target_id)
            conduct.mates_lost += 1
        if is_mate or is_bystander:
            note(conduct, "loss", sim.position(victim))
        elif victim.is_foe_of(sim.creature_of(player)) and (killer is player or death.by_id in conduct.mates):
            note(conduct, "kill", sim.position(victim))


def _player_with(sim: Simulation, id_: int | None) -> Player | None:
    return next((each for each in sim.state.players if sim.creature_of(each).id == id_), None)
