"""Shooting as a person does: late, in bursts, a little off, and never through a comrade."""

import math

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.nav.mesh import LinkKind
from mozu.sim.ai.guards import is_under_fire
from mozu.sim.ai.soldier import Soldier, above
from mozu.sim.angles import ahead, direction, wrapped
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Control
from mozu.sim.proximity import near_line
from mozu.sim.state.game import ENEMY_TEAM, NEUTRAL_TEAM, Creature
from mozu.sim.state.mind import Burst
from mozu.sim.weapons.bot_use import attack_control, needs_reload

UNSETTLED = 0.6  # aim error added, as a share, when a foe has only just appeared
SETTLING = ticks(3.0)  # until that is gone
RATTLED = 1.2  # times the error, under fire
FAMILIAR = 0.6  # times the reaction, when the foe has only ducked for a moment
KEYED_UP = 0.25  # and for one of the enemy who was excited already. He fires a snap shot,
SNAP_SHOT = 2.5  # which begins with this many times the error.
OVERREACH = 1.5  # times a weapon's useful range, beyond which he holds his fire
BLAST_MARGIN = 0.8  # the share of a blast's radius that must be empty of comrades
_ELBOW_ROOM = 0.65  # metres between a comrade's middle and the line of fire
_STRAY = 0.045  # and more for each metre along it
_OVERSHOOT = 25.0  # metres behind the target that must be clear too
_SHIN = 0.14, 0.3  # metres to the left of a man's place, and above it
_FOLLOW_THROUGH = ticks(0.2)  # for which a foe is taken to go on as he was going


def believed_point(soldier: Soldier) -> Vec:
    lead = soldier.mind.lead
    seconds = min(soldier.now - lead.at, _FOLLOW_THROUGH) * TICK
    x, y, z = place = ahead(lead.place, lead.velocity, seconds)
    if soldier.mind.sees and _faces_a_shield(soldier):
        return above(ahead(place, direction(soldier.me.command.heading + 90.0), _SHIN[0]), _SHIN[1])
    return x, y, z + lead.height


def _faces_a_shield(soldier: Soldier) -> bool:
    foe = soldier.sim.state.creatures[soldier.mind.lead.foe]
    if foe.mind is None or foe.mind.state != "press":
        return False
    return abs(wrapped(foe.command.heading - soldier.me.command.heading)) > 130.0


def has_reacted(soldier: Soldier) -> bool:
    mind = soldier.mind
    if not mind.sees:
        return False
    seen_for = soldier.now - mind.seen_since
    return seen_for >= ticks(_full_reaction(soldier)) or seen_for >= ticks(reaction(soldier))  # never longer


def reaction(soldier: Soldier) -> float:
    """In seconds."""
    was_waiting = soldier.mind.seen_since - soldier.mind.burst.ends < SETTLING and soldier.mind.burst.ends > 0
    return _full_reaction(soldier) * (KEYED_UP if _is_keyed_up(soldier) else FAMILIAR if was_waiting else 1.0)


def _full_reaction(soldier: Soldier) -> float:
    return soldier.kind.reaction * soldier.difficulty.reaction


def _is_keyed_up(soldier: Soldier) -> bool:
    mind = soldier.mind
    has_quick_gun = soldier.me.team == ENEMY_TEAM and not (
        soldier.weapon.missile or soldier.weapon.optic > 2.0
    )
    return has_quick_gun and mind.mood == "excited" and mind.mood_since < mind.seen_since


def shoot_at_foe(soldier: Soldier) -> None:
    """Asks for an attack slot, and fires while he has one."""
    mind, weapon, point = soldier.mind, soldier.weapon, believed_point(soldier)
    is_in_range = weapon.safe_range <= soldier.distance <= weapon.useful_range * OVERREACH
    mind.wants_slot = is_in_range and has_reacted(soldier)
    if mind.wants_slot and mind.has_slot:
        fire_bursts(soldier, point, soldier.kind.burst, soldier.kind.pause)
        mind.wants_slot = not mind.is_masked
    else:
        soldier.aim(point)


def fire_at_will(soldier: Soldier) -> None:
    """For one whose legs are busy: he shoots at what he sees, and goes on."""
    route = soldier.me.route
    if soldier.me.beast or (route.is_crossing and route.gaits[route.next] != LinkKind.LIFT):
        return
    if needs_reload(soldier.sim, soldier.me):
        reload(soldier)
    elif soldier.mind.sees and soldier.weapon.action == "shoot":
        shoot_at_foe(soldier)


def fire_bursts(
    soldier: Soldier, point: Vec, length: tuple[float, float], pause: tuple[float, float]
) -> None:
    """Both are in seconds, from the shortest to the longest."""
    mind = soldier.mind
    if soldier.now >= mind.burst.ends:
        starts = max(
            mind.burst.ends + ticks(soldier.random("pause", *pause)),
            soldier.now + (0 if _is_keyed_up(soldier) else ticks(0.1)),
        )
        ends = starts + max(ticks(soldier.random("burst", *length)), 1)
        mind.burst = Burst(starts, ends, _error(soldier, "first"), _error(soldier, "last"))
    if soldier.aim(point, mind.burst.error(soldier.now)) and soldier.now >= mind.burst.starts:
        mind.is_masked = endangers_comrade(soldier, point) or endangers_himself(soldier)
        if not mind.is_masked:
            soldier.hold(attack_control(soldier.me))


def reload(soldier: Soldier) -> None:
    restock(soldier)
    soldier.hold(Control.RELOAD)


def restock(soldier: Soldier) -> None:
    """Soldiers never run out for the weapon in their hands."""
    if gun := soldier.me.gun:
        gun.reserve = max(gun.reserve, soldier.weapon.magazine)


def has_comrade_near(soldier: Soldier, place: Vec, radius: float) -> bool:
    spared = _spared(soldier) if radius > 0.0 else []
    return any(math.dist(soldier.places[each.number], place) < radius for each in spared)


def _spared(soldier: Soldier) -> list[Creature]:
    """He takes as much care of neutrals as of comrades."""
    teams = soldier.me.team, NEUTRAL_TEAM
    return [each for each in soldier.sim.state.creatures if each.team in teams and each.died_at is None]


def _error(soldier: Soldier, purpose: str) -> tuple[float, float]:
    mind = soldier.mind
    settled = min((soldier.now - soldier.mind.seen_since) / SETTLING, 1.0)
    worst = soldier.kind.aim_error * soldier.difficulty.aim_error * (1.0 + UNSETTLED * (1.0 - settled))
    is_hasty = mind.sees and soldier.now - mind.seen_since < ticks(_full_reaction(soldier))
    if purpose == "first" and is_hasty and _is_keyed_up(soldier):
        worst *= SNAP_SHOT
    worst *= (RATTLED if is_under_fire(soldier) else 1.0) / math.sqrt(soldier.weapon.optic)
    return soldier.random(f"{purpose} left", -worst, worst), soldier.random(
        f"{purpose} up", -worst, worst / 3
    )


def endangers_himself(soldier: Soldier) -> bool:
    """With a rocket that would burst on the edge of his own cover."""
    command, reach = soldier.me.command, soldier.weapon.safe_range * BLAST_MARGIN
    if reach <= 0.0:
        return False
    end = ahead(soldier.eye, direction(command.heading, command.pitch), reach)
    return soldier.sim.level.collision.trace(soldier.eye, end, CollisionMask.BULLETS) is not None


def endangers_comrade(soldier: Soldier, target: Vec) -> bool:
    command, (x, y, z) = soldier.me.command, soldier.eye
    (east, north, up), reach = direction(command.heading, command.pitch), math.dist(soldier.eye, target)
    stray = _STRAY + math.radians(soldier.weapon.pellet_spread)
    creatures, teams = soldier.sim.state.creatures, (soldier.me.team, NEUTRAL_TEAM)
    furthest, places = reach + _OVERSHOOT, soldier.sim.state.bodies["position"]
    widest = 2.0 * (_ELBOW_ROOM + stray * furthest) + 0.7
    for number in near_line(places, (x, y, z - 0.9), (east, north, up), furthest, widest):
        comrade, place = creatures[number], soldier.places[number]
        if comrade is soldier.me or comrade.team not in teams or comrade.died_at is not None:
            continue
        dx, dy, dz = place[0] - x, place[1] - y, place[2] + 0.9 - z
        along = dx * east + dy * north + dz * up
        if 0.0 < along < furthest:
            room = _ELBOW_ROOM + stray * along
            if math.hypot(dx - east * along, dy - north * along) < room and abs(dz - up * along) < room + 0.7:
                return True
    return has_comrade_near(soldier, target, soldier.weapon.safe_range * BLAST_MARGIN)
