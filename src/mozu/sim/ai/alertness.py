"""Idle, alert and excited: news raises a mood at once, and quiet lowers it a step at a time."""

from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import ticks
from mozu.sim.events import MoodChange
from mozu.sim.simulation import Simulation
from mozu.sim.state.mind import Lead, Mind, Mood

EXCITEMENT = ticks(15.0)
ALERTNESS = ticks(25.0)  # after any excitement
UNEASY, SHAKEN = 1.25, 1.6  # his wariness, after something odd; after a foe or a body


def raise_mood(mind: Mind, now: int, mood: Mood) -> None:
    if mood == "excited":
        mind.excited_until = now + EXCITEMENT
    mind.alert_until = max(mind.excited_until, now) + ALERTNESS


def grow_wary(mind: Mind, wariness: float) -> None:
    mind.wariness = max(mind.wariness, wariness)


def learn(mind: Mind, lead: Lead, mood: Mood) -> None:
    mind.lead = lead
    raise_mood(mind, lead.at, mood)


def decay_moods(sim: Simulation, soldiers: list[Soldier]) -> None:
    now = sim.state.tick
    for soldier in soldiers:
        mind = soldier.mind
        mood: Mood = "excited" if now < mind.excited_until else "alert" if now < mind.alert_until else "idle"
        if mood != mind.mood:
            mind.mood, mind.mood_since = mood, now
            sim.emit(MoodChange(soldier.me.name, mood, soldier.me.id))
            if mood == "idle":
                mind.lead, mind.news, mind.shouts_at = Lead(), "", None
                mind.wants_partner = mind.is_storming = False
