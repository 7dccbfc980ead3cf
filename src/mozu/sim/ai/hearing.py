"""News that does not come by eye: noises, bullets that pass or strike, and a comrade's word."""

import math
from dataclasses import replace

from mozu.core.arrays import Vec
from mozu.level.collision import Stops
from mozu.sim.ai.mind import NOBODY, Lead, Mind, Mood
from mozu.sim.ai.moods import learn, rouse
from mozu.sim.ai.soldier import Soldier, above, is_ignored, side_of
from mozu.sim.ai.visibility import are_in_view, distance_from_segment
from mozu.sim.angles import ahead, direction, towards
from mozu.sim.clock import ticks
from mozu.sim.simulation import Blow, Simulation
from mozu.sim.state import PLAYER, Creature, Noise

MUFFLED = 0.7  # the share of a noise's reach that is left behind a wall
VAGUENESS = 0.05  # how far off a noise is placed, as a share of its distance
NEAR_MISS = 1.5  # metres
FRESH = ticks(3.0)  # a lead this new is not given up for a noise that the foe only caused
SHOUTING = ticks(0.5)  # how long it takes to tell what one sees, and how often it is told
CRY_CARRIES = 10.0  # metres within which a man is heard to be hit
_GUESSED_RANGE = 15.0  # metres to whoever fired, for one who knows only from which way
_MUZZLE_HEIGHT = 1.4
_WHERE_HE_IS = ("shot", "footstep")  # the noises that are made where their source is


def listen(sim: Simulation, soldiers: list[Soldier], noises: list[Noise]) -> None:
    listeners = [soldier for soldier in soldiers if not soldier.mind.sees]
    sides = {soldier.mind.side for soldier in soldiers}
    for noise in noises:
        maker = sim.state.creatures[noise.source] if noise.source != NOBODY else None
        if maker is None or noise.kind in ("shot", "explosion") or sides != {side_of(maker)}:
            for soldier in listeners:
                if _minds(soldier, noise, maker) and _hears(soldier, noise):
                    _follow_up(soldier, noise, maker)
        if maker and noise.kind == "shot" and not is_ignored(sim, maker.number):
            _feel_bullet(sim, [each for each in soldiers if each.mind.side != side_of(maker)], maker, noise)


def pass_word(soldiers: list[Soldier]) -> None:
    """Whoever has had a foe in sight for a moment tells those within reach of his voice."""
    tellers = [each for each in soldiers if each.mind.sees and each.now - each.mind.seen_since >= SHOUTING]
    for soldier in soldiers if tellers else ():
        if not soldier.mind.sees and soldier.is_turn(SHOUTING):
            heard = [
                (distance, teller.lead.place, teller.me.number, teller.lead)
                for teller in tellers
                if teller.mind.side == soldier.mind.side
                and (distance := math.dist(teller.here, soldier.here)) < teller.kind.voice
            ]
            if heard:
                learn(soldier.mind, replace(min(heard)[-1], source="word"), "excited")


def feel_blow(sim: Simulation, blow: Blow) -> None:
    """A handler of the hit chain. The victim knows which way it came from, and his comrades hear him."""
    target, by, now = blow.target, blow.by, sim.state.tick
    if by is None or is_ignored(sim, by.number) or side_of(by) == side_of(target):
        return
    place = sim.position(target)
    if target.mind and target.gun:
        _come_under_fire(sim, target.mind, by, blow.position, blow.direction or (0.0, 0.0, 1.0))
    for other in sim.living():
        is_comrade = other.gun and side_of(other) == side_of(target)
        if other.mind and is_comrade and math.dist(sim.position(other), place) < CRY_CARRIES:
            if now - other.mind.lead.at > FRESH:
                learn(other.mind, Lead("sound", now, by.number, place), "excited")
            if blow.has_killed:
                other.mind.says = "man_down"


def _minds(soldier: Soldier, noise: Noise, maker: Creature | None) -> bool:
    """A comrade's shots are worth going to see, for one who knows nothing better."""
    is_stale = soldier.now - soldier.lead.at > FRESH
    if maker is None:
        return is_stale
    if side_of(maker) == soldier.mind.side:
        is_loud = noise.kind in ("shot", "explosion") and maker.number not in (soldier.me.number, PLAYER)
        return is_loud and is_stale and soldier.lead.foe == NOBODY
    return (is_stale or noise.kind in _WHERE_HE_IS) and not is_ignored(soldier.sim, maker.number)


def _hears(soldier: Soldier, noise: Noise) -> bool:
    distance, reach = math.dist(soldier.eye, noise.position), noise.reach * soldier.kind.hearing
    if distance > reach or distance < reach * MUFFLED:
        return distance <= reach
    just_before = ahead(noise.position, towards(noise.position, soldier.eye), 0.1)
    return bool(are_in_view(soldier.sim, soldier.eye, just_before)[0])


def _follow_up(soldier: Soldier, noise: Noise, maker: Creature | None) -> None:
    foe = maker.number if maker and side_of(maker) != soldier.mind.side else NOBODY
    error = math.dist(soldier.eye, noise.position) * soldier.random("earshot", 0.0, VAGUENESS)
    place = ahead(noise.position, direction(soldier.random("bearing", 0.0, 360.0)), error)
    is_alarming = foe != NOBODY and noise.kind == "shot" and soldier.mind.mood != "idle"
    mood: Mood = "excited" if is_alarming else "alert"
    floor = above(place, -_MUZZLE_HEIGHT) if noise.kind == "shot" else place
    learn(soldier.mind, Lead("sound", soldier.now, foe, floor), mood)


def _feel_bullet(sim: Simulation, soldiers: list[Soldier], shooter: Creature, shot: Noise) -> None:
    if not soldiers or shooter.gun is None:
        return
    way = direction(shooter.command.heading, shooter.command.pitch)
    end = ahead(shot.position, way, sim.catalog.weapons[shooter.gun.kind].range)
    wall = sim.level.collision.trace(shot.position, end, Stops.SIGHT)
    for soldier in soldiers:
        if distance_from_segment(soldier.eye, shot.position, wall.position if wall else end) < NEAR_MISS:
            _come_under_fire(sim, soldier.mind, shooter, soldier.eye, way)


def _come_under_fire(sim: Simulation, mind: Mind, by: Creature, point: Vec, way: Vec) -> None:
    now = mind.shot_at = sim.state.tick
    rouse(mind, now, "excited")
    if now - mind.lead.at > FRESH:
        back = ahead(point, way, -_GUESSED_RANGE)
        wall = sim.level.collision.trace(point, back, Stops.SIGHT)
        mind.lead = Lead("sound", now, by.number, above(wall.position if wall else back, -_MUZZLE_HEIGHT))
