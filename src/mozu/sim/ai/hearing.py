"""News that does not come by eye: noises, and bullets that pass or strike."""

import math

from mozu.core.arrays import Vec
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.sim.ai.alertness import learn, raise_mood
from mozu.sim.ai.soldier import Soldier, above, is_ignored
from mozu.sim.ai.visibility import distance_from_segment, is_in_view
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.clock import ticks
from mozu.sim.proximity import near_line
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import Creature, Noise
from mozu.sim.state.mind import NOBODY, Lead, Mind, Mood
from mozu.sim.weather import earshot

MUFFLED = 0.7  # the share of a noise's reach that is left behind a wall
VAGUENESS = 0.05  # how far off a noise is placed, as a share of its distance
NEAR_MISS = 1.5  # metres
FRESH = ticks(3.0)  # a lead this new is not given up for a noise that the foe only caused
CRY_CARRIES, FALL_CARRIES = 10.0, 3.0  # metres within which a man is heard to be wounded; killed outright
_GUESSED_RANGE = 15.0  # metres to whoever fired, for one who knows only from which way
_MUZZLE_HEIGHT = 1.4
_PASSING = NEAR_MISS + 3.0  # metres from the feet of whoever's ears it may have passed
_WHERE_HE_IS = ("shot", "footstep")  # the noises that are made where their source is


def listen(sim: Simulation, soldiers: list[Soldier], noises: list[Noise]) -> None:
    if not noises:
        return
    now, sides, listeners = sim.state.tick, {soldier.me.team for soldier in soldiers}, None
    for noise in noises:
        maker = sim.state.creatures[noise.source] if noise.source != NOBODY else None
        if maker is None or noise.kind in ("shot", "explosion") or sides != {maker.team}:
            if listeners is None:
                listeners = [
                    each for each in soldiers if not each.mind.sees and each.me.deafened_until <= now
                ]
            place, reach = noise.position, noise.reach
            for soldier in listeners:
                is_in_earshot = math.dist(soldier.eye, place) <= reach * soldier.kind.hearing
                if is_in_earshot and _minds(soldier, noise, maker) and _hears(soldier, noise):
                    _follow_up(soldier, noise, maker)
        if maker and noise.kind == "shot" and sides - {maker.team} and not is_ignored(sim, maker.number):
            _feel_bullet(sim, soldiers, maker, noise)


def notice_damage(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain. The victim knows which way it came from, and his comrades hear him."""
    target, by, now = hit.target, hit.by, sim.state.tick
    if by is None or hit.is_silent or is_ignored(sim, by.number) or not by.is_foe_of(target):
        return
    place = sim.position(target)
    if target.mind and target.keeps_watch:
        target.mind.hurt_at = now
        _come_under_fire(sim, target.mind, by, hit.position, hit.direction or (0.0, 0.0, 1.0))
    carries = (FALL_CARRIES if hit.has_killed else CRY_CARRIES) * earshot(sim, sim.eye(target))
    for number in near_line(sim.state.bodies["position"], place, UP, 0.0, carries):
        other = sim.state.creatures[number]
        can_hear = other.died_at is None and other.guns and other.deafened_until <= now
        if other.mind and now - other.mind.lead.at > FRESH and other.team == target.team and can_hear:
            learn(other.mind, Lead("sound", now, by.number, place), "excited")


def _minds(soldier: Soldier, noise: Noise, maker: Creature | None) -> bool:
    """A comrade's shots are worth going to see, for one who knows nothing better."""
    is_stale = soldier.now - soldier.mind.lead.at > FRESH
    if maker is None:
        return is_stale
    if not maker.is_foe_of(soldier.me):
        is_loud = noise.kind in ("shot", "explosion") and maker is not soldier.me and not maker.is_player
        return is_loud and is_stale and soldier.lead.foe == NOBODY
    return (is_stale or noise.kind in _WHERE_HE_IS) and not is_ignored(soldier.sim, maker.number)


def _hears(soldier: Soldier, noise: Noise) -> bool:
    """Within earshot, only rain or a wall can keep it from him, and only if he is not near."""
    distance = math.dist(soldier.eye, noise.position)
    reach = noise.reach * soldier.kind.hearing * earshot(soldier.sim, soldier.eye)
    if not reach * MUFFLED <= distance <= reach:
        return distance < reach
    just_before = ahead(noise.position, towards(noise.position, soldier.eye), 0.1)
    return is_in_view(soldier.sim, soldier.eye, just_before)


def _follow_up(soldier: Soldier, noise: Noise, maker: Creature | None) -> None:
    foe = maker.number if maker and maker.is_foe_of(soldier.me) else NOBODY
    error = math.dist(soldier.eye, noise.position) * soldier.random("earshot", 0.0, VAGUENESS)
    place = ahead(noise.position, direction(soldier.random("bearing", 0.0, 360.0)), error)
    is_alarming = foe != NOBODY and noise.kind == "shot" and soldier.mind.mood != "idle"
    mood: Mood = "excited" if is_alarming else "alert"
    floor = above(place, -_MUZZLE_HEIGHT) if noise.kind == "shot" else place
    learn(soldier.mind, Lead("sound", soldier.now, foe, floor), mood)


def _feel_bullet(sim: Simulation, soldiers: list[Soldier], shooter: Creature, shot: Noise) -> None:
    if shooter.gun is None:
        return
    way = direction(shooter.command.heading, shooter.command.pitch)
    end = ahead(shot.position, way, sim.catalog.weapons[shooter.gun.kind].range)
    wall = sim.level.collision.trace(shot.position, end, CollisionMask.SIGHT)
    end = wall.position if wall else end
    reach = math.dist(shot.position, end)
    near = set(near_line(sim.state.bodies["position"], shot.position, way, reach, _PASSING))
    for soldier in [each for each in soldiers if each.me.number in near and each.me.is_foe_of(shooter)]:
        if distance_from_segment(soldier.eye, shot.position, end) < NEAR_MISS:
            _come_under_fire(sim, soldier.mind, shooter, soldier.eye, way)


def _come_under_fire(sim: Simulation, mind: Mind, by: Creature, point: Vec, way: Vec) -> None:
    now = mind.shot_at = sim.state.tick
    raise_mood(mind, now, "excited")
    if now - mind.lead.at > FRESH:
        back = ahead(point, way, -_GUESSED_RANGE)
        wall = sim.level.collision.trace(point, back, CollisionMask.SIGHT)
        mind.lead = Lead("sound", now, by.number, above(wall.position if wall else back, -_MUZZLE_HEIGHT))
