"""How what one soldier finds out reaches the rest: by voice, and by radio. Both take time."""

import math

from mozu.sim.ai.alarm import raise_alarm
from mozu.sim.ai.alertness import SHAKEN, grow_wary, learn, raise_mood
from mozu.sim.ai.soldier import Soldier, whose_turn
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import Lead, News

FINDING_HIS_VOICE = 0.8  # seconds before he shouts, times the difficulty's `reaction`
RETELLING = ticks(0.5)  # how often he tells where a foe in sight is now
RALLYING = 60.0  # metres within which those who hear the radio come. The rest only grow wary.


def make_news(soldier: Soldier, news: News) -> None:
    """He will tell of it in a moment, if he is left alone for so long."""
    mind = soldier.mind
    if mind.news not in (news, "contact"):
        mind.news, mind.has_reported = news, False
        mind.shouts_at = soldier.now + ticks(FINDING_HIS_VOICE * soldier.difficulty.reaction)
        grow_wary(mind, SHAKEN)


def spread_by_voice(soldiers: list[Soldier], thinkers: list[Soldier]) -> None:
    for soldier in soldiers:
        mind = soldier.mind
        if mind.sees and mind.news != "contact":
            make_news(soldier, "contact")
        if mind.shouts_at is not None and soldier.now >= max(mind.shouts_at, soldier.me.blinded_until):
            _shout(soldier, soldiers)
    _retell(soldiers, whose_turn(thinkers, RETELLING))


def has_radio(sim: Simulation, creature: Creature) -> bool:
    kind = sim.catalog.enemies.get(creature.classname)
    return kind is not None and "radio" in kind.behaviours


def radio_listeners(soldier: Soldier) -> list[Creature]:
    return [
        each
        for each in soldier.comrades
        if each is not soldier.me and has_radio(soldier.sim, each) and each.deafened_until <= soldier.now
    ]


def broadcast(soldier: Soldier) -> None:
    """Tells his lead to every comrade with a radio, and raises the level's alarm."""
    soldier.mind.has_reported = True
    for comrade in radio_listeners(soldier):
        if mind := comrade.mind:
            grow_wary(mind, SHAKEN)
            mind.has_reported = mind.has_reported or mind.news == soldier.mind.news
            if math.dist(soldier.places[comrade.number], soldier.lead.place) < RALLYING:
                _tell(soldier, comrade)
    raise_alarm(soldier.sim, soldier.lead.place, soldier.me)


def _shout(soldier: Soldier, soldiers: list[Soldier]) -> None:
    soldier.mind.shouts_at = None
    soldier.say(soldier.mind.news)
    for other in soldiers:
        if other is not soldier and _is_heard(soldier, other):
            grow_wary(other.mind, SHAKEN)
            _tell(soldier, other.me)


def _tell(teller: Soldier, hearer: Creature) -> None:
    """Word of a foe brings a man running. Word of a body only puts him on his guard."""
    if (mind := hearer.mind) is None or not hearer.keeps_watch or teller.lead.source == "none":
        return
    if teller.mind.news != "contact":
        raise_mood(mind, teller.now, "alert")
    elif not mind.sees and mind.lead.at <= teller.lead.at:
        learn(mind, _as_word(teller), "excited")


def _retell(soldiers: list[Soldier], hearers: list[Soldier]) -> None:
    askers = [each for each in hearers if not each.mind.sees]
    tellers = [each for each in soldiers if each.mind.sees and each.mind.shouts_at is None] if askers else []
    for soldier in askers:
        distances = [math.dist(each.here, soldier.here) for each in tellers]
        nearest_first = (tellers[at] for at in sorted(range(len(tellers)), key=distances.__getitem__))
        if nearest := next((each for each in nearest_first if _is_heard(each, soldier)), None):
            learn(soldier.mind, _as_word(nearest), "excited")


def _is_heard(teller: Soldier, hearer: Soldier) -> bool:
    return (
        teller.me.team == hearer.me.team
        and math.dist(teller.here, hearer.here) < teller.kind.voice
        and hearer.me.deafened_until <= hearer.now
    )


def _as_word(teller: Soldier) -> Lead:
    lead = teller.lead
    return Lead("word", lead.at, lead.foe, lead.place, lead.height, lead.velocity)
