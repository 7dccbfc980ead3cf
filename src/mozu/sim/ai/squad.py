"""A squad's plans. Each is the first tactic that suits the battle as it stands, and has not just been tried.

What soldiers contend for is settled here, after all have acted.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.ai.battle_queries import find_rally_point, find_way_round
from mozu.sim.ai.losses import recent_losses
from mozu.sim.ai.shooting import BLAST_MARGIN, has_comrade_near
from mozu.sim.ai.soldier import Soldier, above
from mozu.sim.ai.tactical_queries import (
    CHEST,
    can_think,
    grenade_of,
    likely_place,
    smoke_of,
)
from mozu.sim.angles import ahead, angles_towards, towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import ENEMY_TEAM
from mozu.sim.state.mind import LONG_AGO, NOBODY, Duty, Squad

HIDDEN_FOR = ticks(1.0)  # before it counts as hiding
TRAIL_LASTS = ticks(14.0)  # after which nobody would waste a round on the place
SUPPRESSION = (5.0, 7.0)  # seconds
BETWEEN_PLANS = ticks(2.0)
DUG_IN = ticks(12.0)  # for which a foe may fight from one place before he is thrown at
TAKING_STOCK = ticks(2.0)  # for which a startled man looks for the foe before he throws at a guess
BOUNDS_FROM = 18.0  # metres
OPEN_GROUND = 8.0  # metres between a deadly place and the foe, from which smoke would screen it
_PLANNING = ticks(0.25)
_FREE = ("attack", "watch", "advance", "chase", "cover", "reload", "siege")  # from which one can be called
_COVER_DEPTH = 4.0  # metres before the mark within which a wall is the foe's cover, and not one's own
_SAME_PLACE = 4.0  # metres
_LARGE_SQUAD = 5
_MOST_ASKED = 8


class Battle(NamedTuple):
    caller: Soldier  # who saw the foe last
    team: list[Soldier]  # nearest to the foe first
    squad: Squad

    def since(self, tactic: str) -> int:
        """Ticks."""
        return self.caller.now - self.squad.tried_at.get(tactic, LONG_AGO)

    @property
    def movers(self) -> list[Soldier]:
        return [each for each in self.team if each.kind.pursues and each.kind.flanks and not each.mind.duty]

    @property
    def besiegers(self) -> list[Soldier]:
        return [each for each in self.team if each.mind.state == "siege"]


class Tactic(NamedTuple):
    name: str
    attempt: Callable[[Battle], bool]  # gives out its duties, if it suits
    rest: float  # seconds before it is tried again
    eagerness: str = ""  # the difficulty's key that this rest is divided by


def make_plans(sim: Simulation, soldiers: list[Soldier]) -> None:
    if sim.state.tick % _PLANNING:
        return
    seen = {each.lead.foe for each in soldiers if each.now - each.mind.seen_at < HIDDEN_FOR}
    hunters = [each for each in soldiers if _is_hunting(each)]
    for caller in sorted(hunters, key=lambda each: (-each.mind.seen_at, each.distance)):
        is_seen = caller.lead.foe in seen
        if caller.now >= caller.squad.plans_from and can_think(sim) and (_is_enemy(caller) or not is_seen):
            team = sorted(
                (each for each in hunters if _is_with(each, caller)), key=lambda each: each.distance
            )
            _plan(Battle(caller, team[:_MOST_ASKED], caller.squad), is_seen)


def _plan(battle: Battle, is_seen: bool) -> None:
    caller, squad = battle.caller, battle.squad
    mark = caller.lead.place if is_seen else likely_place(caller)
    if math.dist(mark, squad.mark) > _SAME_PLACE or battle.since("plan") > TRAIL_LASTS:
        squad.tried_at["mark"] = caller.now
    squad.mark, squad.base, squad.tried_at["plan"] = mark, caller.here, caller.now
    tactics: tuple[Tactic, ...]
    if is_seen:
        tactics = IN_SIGHT
    elif battle.besiegers:
        tactics = SIEGE
    else:
        is_stubborn = battle.since("suppress") <= battle.since("mark")  # it has not shifted him
        tactics = STUBBORN if is_stubborn else HIDDEN
    for tactic in tactics:
        eagerness = getattr(caller.difficulty, tactic.eagerness) if tactic.eagerness else 1.0
        if battle.since(tactic.name) * eagerness >= ticks(tactic.rest) and tactic.attempt(battle):
            squad.tried_at[tactic.name] = caller.now
            squad.plans_from = max(squad.holds_until, caller.now + BETWEEN_PLANS)
            return
    squad.plans_from = caller.now + HIDDEN_FOR // 2


def _is_enemy(soldier: Soldier) -> bool:
    return soldier.me.team == ENEMY_TEAM


def _is_hunting(soldier: Soldier) -> bool:
    mind = soldier.mind
    is_warm = mind.mood == "excited" and soldier.now - mind.lead.at < TRAIL_LASTS
    return (is_warm or mind.state == "siege") and mind.lead.foe != NOBODY and mind.state in _FREE


def _is_with(soldier: Soldier, caller: Soldier) -> bool:
    return soldier.lead.foe == caller.lead.foe and math.dist(soldier.here, caller.here) <= caller.kind.voice


def _assign(men: list[Soldier], duty: Duty) -> bool:
    for man in men:
        man.mind.duty = duty
    return bool(men)


def suppress(battle: Battle) -> bool:
    """Those in the middle who have the rounds fire. The outermost goes round, and any far behind move up."""
    caller, team, squad = battle
    gunners = [each for each in team if _can_suppress(each, squad.mark)]
    gunners.sort(key=lambda each: (each.kind.flanks, _is_short_of_rounds(each), _from_middle(each, team)))
    gunners = gunners[: min(2 + (len(team) >= _LARGE_SQUAD), max(caller.difficulty.attack_slots, 2))]
    if len(gunners) < (1 if recent_losses(caller) else 2):
        return False
    squad.base, squad.holds_until = gunners[0].here, caller.after(*SUPPRESSION)
    _assign(gunners, "suppress")
    if _send_outermost(battle):
        squad.tried_at["flank"] = caller.now
    _assign([each for each in battle.movers if each.distance > BOUNDS_FROM], "bound")
    return True


def flank(battle: Battle) -> bool:
    """If two are left to hold the foe's eye."""
    return len(battle.team) >= 3 and _send_outermost(battle)


def bound(battle: Battle) -> bool:
    """The rear half runs forward while the rest fire, so that they take turns."""
    far = [each for each in battle.movers if each.distance > BOUNDS_FROM * each.weapon.optic]
    runners = far[::-1][: len(battle.team) // 2]
    is_covered = any(
        each.mind.sees and each.mind.state == "attack" and each not in runners for each in battle.team
    )
    return is_covered and _assign(runners, "bound")


def flush_out(battle: Battle) -> bool:
    squad = battle.squad
    for soldier in battle.team:
        if (name := grenade_of(soldier)) and soldier.now - soldier.mind.mood_since >= TAKING_STOCK:
            grenade = soldier.sim.catalog.weapons[name]
            is_safe = not has_comrade_near(soldier, squad.mark, grenade.safe_range * BLAST_MARGIN)
            if is_safe and math.dist(soldier.here, squad.mark) < grenade.useful_range:
                return _assign([soldier], "grenade")
    return False


def dislodge(battle: Battle) -> bool:
    return battle.since("mark") >= DUG_IN and len(battle.team) > 1 and flush_out(battle)


def fall_back(battle: Battle) -> bool:
    """Once a third of them have fallen, and at least two. One covers their going with smoke."""
    caller, team, squad = battle
    men = [each for each in team if each.kind.pursues and each.kind.takes_cover]
    if not (men and _is_enemy(caller) and recent_losses(caller) >= max(2, len(team) / 2)):
        return False
    if (rally := find_rally_point(men[-1])) is None:
        return False
    squad.rally, squad.holds_until = rally, caller.after(*SUPPRESSION)
    _assign(men, "retreat")
    if len(men) > 1:
        _screen(battle, men[0].here)
    return True


def go_round(battle: Battle) -> bool:
    men = [each for each in battle.movers if each.mind.state == "siege"]
    if men and battle.since("looked for a way") > DUG_IN:
        battle.squad.tried_at["looked for a way"] = battle.caller.now
        battle.squad.rally = find_way_round(men[0])
        return battle.squad.rally is not None and _assign(men[: max(len(men) // 2, 1)], "detour")
    return False


def throw_in(battle: Battle) -> bool:
    """By turns, for only some have a line through a doorway; and not while comrades are going in."""
    if min(battle.since("storm"), battle.since("detour")) < DUG_IN:
        return False
    throwers = [each for each in battle.besiegers if grenade_of(each)]
    return _assign(sorted(throwers, key=lambda each: each.mind.burst.ends)[:1], "grenade")


def screen(battle: Battle) -> bool:
    deadly = battle.besiegers[0].mind.vantage
    return math.dist(deadly, battle.squad.mark) > OPEN_GROUND and _screen(battle, deadly)


def storm(battle: Battle) -> bool:
    """All of them behind smoke. Or one man, in the end, if only one has fallen there."""
    men = battle.besiegers
    if ticks(4.0) < battle.since("smoke") < ticks(12.0):
        return _assign(men, "storm")
    fallen = [
        each for each in battle.squad.losses if math.dist(each.place, men[0].mind.vantage) < _SAME_PLACE
    ]
    has_waited = len(fallen) == 1 and battle.caller.now - fallen[0].at > DUG_IN
    return (
        has_waited and battle.since("storm") > battle.caller.now - fallen[0].at and _assign(men[:1], "storm")
    )


def _screen(battle: Battle, place: Vec) -> bool:
    """Smoke between that place and the foe."""
    mark = battle.squad.mark
    battle.squad.target = ahead(place, towards(place, mark), min(math.dist(place, mark) / 2, 7.0))
    return _assign([each for each in battle.team if smoke_of(each)][:1], "smoke")


def _send_outermost(battle: Battle) -> bool:
    return _assign(sorted(battle.movers, key=lambda each: -_from_middle(each, battle.team))[:1], "flank")


def _is_short_of_rounds(soldier: Soldier) -> bool:
    return soldier.me.guns[soldier.me.drawn].ammo < soldier.weapon.magazine / 3


def _from_middle(soldier: Soldier, team: list[Soldier]) -> float:
    """In degrees, as the foe sees the team spread before him."""
    mark = soldier.squad.mark
    own = angles_towards(mark, soldier.here)[0]
    return abs(math.fsum(wrapped(angles_towards(mark, each.here)[0] - own) for each in team)) / len(team)


def _can_suppress(soldier: Soldier, mark: Vec) -> bool:
    weapon, distance = soldier.weapon, math.dist(soldier.here, mark)
    if weapon.action != "shoot" or weapon.missile or not 3.0 < distance < weapon.useful_range:
        return False
    wall = soldier.sim.level.collision.trace(soldier.eye, above(mark, CHEST), CollisionMask.SIGHT)
    return wall is None or wall.distance > min(distance - _COVER_DEPTH, distance / 2)


FALL_BACK = Tactic("retreat", fall_back, 30.0)
SUPPRESS = Tactic("suppress", suppress, 8.0, "suppression")
FLUSH_OUT = Tactic("grenade", flush_out, 6.0, "grenades")
FLANK = Tactic("flank", flank, 8.0, "suppression")

IN_SIGHT = (FALL_BACK, FLANK, Tactic("grenade", dislodge, 9.0, "grenades"), Tactic("bound", bound, 3.0))
HIDDEN = (FALL_BACK, SUPPRESS, FLUSH_OUT, FLANK)
STUBBORN = (FALL_BACK, FLUSH_OUT, SUPPRESS, FLANK)
SIEGE = (
    Tactic("storm", storm, 10.0),
    Tactic("detour", go_round, 12.0),
    Tactic("smoke", screen, 20.0),
    Tactic("grenade", throw_in, 3.0, "grenades"),
    SUPPRESS,
)
