"""All that a soldier learns in one tick. Only the senses may read where a foe really is."""

from operator import attrgetter

from mozu.sim.ai.alertness import decay_mood
from mozu.sim.ai.hearing import listen, share_sightings
from mozu.sim.ai.perils import notice_grenades
from mozu.sim.ai.soldier import Soldier, above, is_ignored
from mozu.sim.ai.visibility import SMOKE_LASTS
from mozu.sim.ai.vision import look
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Noise
from mozu.sim.state.mind import NOBODY, Lead, Smoke


def sense(sim: Simulation, everyone: list[Soldier]) -> None:
    noises, sim.state.noises = sorted(sim.state.noises, key=attrgetter("position", "kind")), []
    soldiers = [each for each in everyone if each.kind.behaviour == "soldier"]
    armed = [each for each in soldiers if each.me.guns]
    _drift_smoke(sim, noises)
    listen(sim, armed, noises)
    look(sim, armed)
    share_sightings(armed)
    notice_grenades(sim, soldiers)
    for soldier in soldiers:
        forget_what_is_over(soldier)
        decay_mood(soldier)


def _drift_smoke(sim: Simulation, noises: list[Noise]) -> None:
    tactics, now = sim.state.tactics, sim.state.tick
    tactics.smoke = [cloud for cloud in tactics.smoke if now - cloud.since < SMOKE_LASTS]
    tactics.smoke += [Smoke(above(noise.position, 1.0), now) for noise in noises if noise.kind == "explosion"]


def forget_what_is_over(soldier: Soldier) -> None:
    sim, mind = soldier.sim, soldier.mind
    if mind.threat and soldier.now >= mind.threat.until:
        mind.threat = None
    if mind.lead.foe != NOBODY:
        foe = sim.state.creatures[mind.lead.foe]
        if (
            not (foe.is_alive and soldier.me.guns)
            or is_ignored(sim, foe.number)
            or foe.team == soldier.me.team
        ):
            mind.lead, mind.sees, mind.noticing = Lead(), False, 0.0
