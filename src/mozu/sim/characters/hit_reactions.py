"""Being hit: the flinch, the choice of a death that there is room for, and the weapon's fall."""

import math

import numpy as np

from mozu.anim.attachment import Attachment
from mozu.anim.mixer import Playback, smoothstep
from mozu.anim.pose_batch import pose_at
from mozu.core.arrays import F64, Vec
from mozu.core.strictmath import square
from mozu.formats.transforms import compose, decompose
from mozu.geometry.quaternions import from_angles, multiply, rotate, slerp
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.characters.foot_planting import BodyMotion
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.characters.resting_place import Rest, find_rest, outline_of
from mozu.sim.clock import TICK
from mozu.sim.definitions.characters import CharacterModel
from mozu.sim.definitions.clip_names import LYING_DEATHS, TOPPLES
from mozu.sim.events import Cue
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.animation import AdditiveClip, AnimState, Corpse, Tumble, Wound
from mozu.sim.state.game import Creature

_ORIGIN = (0.0, 0.0, 0.0)
_FALL_SECONDS = 0.75  # in which a body gets to where it will lie
_MOMENTUM_SECONDS = 0.16  # a runner is carried on as far as he would go in this time
_RUNNING = 2.5  # m/s
_REAL_GRAVITY = 9.8
_BOUNCE_SECONDS, _BOUNCE_HEIGHT = 0.2, 0.045


def flinch(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain. A hit with no direction, such as a fall, comes from in front."""
    anim = hit.target.anim
    heading = angles_towards(_ORIGIN, hit.direction)[0] if hit.direction else anim.heading + 180.0
    anim.wound = Wound(heading, hit.zone, min(6.0 + hit.damage / 3.0, 20.0))
    if not (hit.has_killed or anim.tilt) and sum(jolt.clip == "flinch" for jolt in anim.jolts) < 2:
        anim.jolts.append(AdditiveClip("flinch", min(0.35 + hit.damage / 80.0, 0.8)))


def move_corpse(sim: Simulation, creature: Creature, travel: BodyMotion, is_low: bool) -> None:
    """It goes with its body for as long as that flies or rides a lift, and lies down once it has a floor."""
    anim, rig = creature.anim, sim.catalog.characters.person(creature.model).build.rig
    corpse = anim.corpse = anim.corpse or Corpse(from_angles(anim.heading, 0.0, 0.0))
    is_low |= any(
        each.clip == "seized" for each in anim.performance.playbacks
    )  # he was let down to his knees
    moved = ahead(travel.position, anim.body_was_at, -1.0)
    anim.place = ahead(anim.place, moved, 1.0)
    for tumble in filter(None, (corpse.fall, anim.dropped_weapon)):
        tumble.start, tumble.end = ahead(tumble.start, moved, 1.0), ahead(tumble.end, moved, 1.0)
    if not travel.on_ground:
        corpse.fall = None
        if corpse.death is None:
            die_by(sim, creature, corpse, _death_in_flight(anim, travel), is_low)
        corpse.turn = slerp(corpse.turn, from_angles(anim.heading, 0.0, 0.0), 0.12)
        _hold_short_of_the_floor(sim, anim.performance.playbacks[-1])
    elif corpse.fall is None or math.hypot(moved[0], moved[1]) > 0.005:  # shoved, it needs another place
        corpse.fall = _lie_down(sim, creature, corpse, travel, is_low)

    if fall := corpse.fall:
        fall.seconds += TICK
        share = 1.0 - square(max(1.0 - fall.seconds / fall.duration, 0.0))
        anim.place, corpse.turn = (
            _between(fall, share),
            slerp(fall.start_turn, fall.end_turn, smoothstep(share)),
        )
        move_weapon(sim, creature, fall)
    is_still = all(each.is_over for each in filter(None, (fall, anim.dropped_weapon)))
    anim.is_at_rest = is_still and travel.on_ground and anim.performance.seconds_left(rig) <= 0.0


def _death_in_flight(anim: AnimState, travel: BodyMotion) -> str:
    """Face down or on his back, whichever is the lesser turn into the line of his flight."""
    flight = angles_towards(_ORIGIN, travel.velocity)[0] if travel.speed > 1.0 else anim.heading + 180.0
    is_forward = abs(wrapped(flight - anim.heading)) < 70.0
    anim.heading = wrapped(flight if is_forward else flight + 180.0)
    return "death_headlong" if is_forward else "death_blown"


def _moment_of(sim: Simulation, dying: Playback, event: str) -> float:
    return next((at for at, name in sim.catalog.characters.clips[dying.clip].events if name == event), 0.0)


def _hold_short_of_the_floor(sim: Simulation, dying: Playback) -> None:
    latest = _moment_of(sim, dying, "body_falls") - 2 * TICK
    if latest < dying.seconds < latest + 2 * TICK:
        dying.seconds = latest


def _lie_down(
    sim: Simulation, creature: Creature, corpse: Corpse, travel: BodyMotion, is_low: bool
) -> Tumble:
    """By the death that suits the hit, or the next best if a wall or a drop is in its way."""
    anim, person = creature.anim, sim.catalog.characters.person(creature.model)
    source = travel.position[0], travel.position[1], travel.floor
    wanted = ahead(source, travel.velocity, min(_MOMENTUM_SECONDS, 0.9 / max(travel.speed, 1e-6)))
    heading = anim.heading + sim.random(creature, "topple", -12.0, 12.0)
    choices = [] if corpse.death in LYING_DEATHS else _deaths_by_likelihood(anim, travel.velocity)
    best, death = Rest(math.inf, source, corpse.turn), corpse.death or choices[0][1]
    for unlikeliness, clip in [(-4.0, corpse.death), *choices] if corpse.death else choices:
        if unlikeliness < best.cost:
            rest = find_rest(sim.level.collision, _lying_outline(person, clip), source, wanted, heading)
            if rest.cost + unlikeliness < best.cost:
                best, death = rest._replace(cost=rest.cost + unlikeliness), clip
    if death != corpse.death:
        die_by(sim, creature, corpse, death, is_low or corpse.death is not None)
    sim.state.bodies["velocity"][creature.number] = 0.0  # or it might slide off the floor that was found
    return Tumble(anim.place, corpse.turn, best.place, best.turn, _FALL_SECONDS)


def die_by(sim: Simulation, creature: Creature, corpse: Corpse, death: str, is_low: bool = False) -> None:
    corpse.death, speed = death, sim.random(creature, "dying", 0.95, 1.12)
    start = sim.catalog.characters.clips[death].notes.get("crouched_from", 0.0) if is_low else 0.0
    creature.anim.performance.play(death, 0.3 if is_low else 0.16, speed, start=start)


def _deaths_by_likelihood(anim: AnimState, velocity: Vec) -> list[tuple[float, str]]:
    """He goes the way that the hit and his own speed take him, unless it was his head or a leg."""
    wound = anim.wound or Wound(anim.heading + 180.0, None, 0.0)
    push = angles_towards(_ORIGIN, ahead(direction(wound.heading), velocity, 0.4))[0] - anim.heading
    costs = {"death_crumple": 1.8, "death_keel": 1.8, "death_slump": 1.8} | {
        clip: abs(wrapped(push - way)) / 70.0 for clip, way in TOPPLES.items()
    }
    if math.hypot(*velocity) > _RUNNING:
        costs["death_headlong"] = abs(wrapped(push)) / 70.0 - 0.3
    elif wound.zone == "leg":
        costs["death_keel"] = -0.2
    elif wound.zone == "head":
        costs["death_crumple" if abs(wrapped(push)) > 70.0 else "death_forward"] = -0.2
    return sorted((cost, clip) for clip, cost in costs.items())


def _lying_outline(person: CharacterModel, clip: str) -> F64:
    pose = pose_at(person.build.rig, clip, math.inf)
    return outline_of(person.hit_boxes.corners(pose).reshape(-1, 3))


def move_weapon(sim: Simulation, creature: Creature, fall: Tumble) -> None:
    if (drop := creature.anim.dropped_weapon) is None:
        dying = creature.anim.performance.playbacks[-1]
        if dying.seconds >= _moment_of(sim, dying, "drop_weapon"):
            _drop_weapon(sim, creature, fall)
    elif not drop.is_over:
        drop.seconds += TICK
        if drop.seconds - TICK < drop.duration - _BOUNCE_SECONDS <= drop.seconds:
            sim.emit(Cue(creature.number, "weapon_falls", drop.end))


def _between(tumble: Tumble, share: float) -> Vec:
    x, y, z = (start + (end - start) * share for start, end in zip(tumble.start, tumble.end, strict=True))
    return x, y, z


def _drop_weapon(sim: Simulation, creature: Creature, fall: Tumble) -> None:
    """It leaves the hand just where it was, and lands on its side, beside where the body will."""
    anim, assets = creature.anim, sim.catalog.characters
    if creature.gun is None:
        return
    held = assets.held(creature.gun.kind)
    weapon = Attachment(held.offset, assets.person(creature.model).build.weapon_joint)
    weapon.detach(placement(anim), pose_all(assets, [creature])[0])
    start, start_turn, _ = decompose(weapon.offset)

    (left, back, low), (right, front, high) = held.bounds.tolist()
    outline = outline_of(
        np.array([(x, y) for x in (-high - 0.01, -low + 0.01) for y in (back - 0.01, front + 0.01)])
    )
    heading = angles_towards(_ORIGIN, rotate(start_turn, (0.0, 1.0, 0.0)))[0] + sim.random(
        creature, "spin", -50, 20
    )
    topples = TOPPLES.get(anim.performance.playbacks[-1].clip, 180.0)
    aside = direction(anim.heading + (-90.0 if topples % 180.0 == 0.0 else 0.0))
    carried = ahead((start[0], start[1], anim.place[2]), ahead(fall.end, anim.place, -1.0), 1.0)
    wanted = ahead(carried, aside, sim.random(creature, "toss", 0.4, 0.6))
    rest = find_rest(sim.level.collision, outline, fall.start, wanted, heading)
    end = ahead(rest.place, rotate(rest.turn, (0.0, 0.0, 1.0)), min(-left, right))
    seconds = math.sqrt(2.0 * max(start[2] - end[2], 0.2) / _REAL_GRAVITY) + _BOUNCE_SECONDS
    anim.dropped_weapon = Tumble(start, start_turn, end, multiply(rest.turn, from_angles(0, 0, -90)), seconds)


def dropped_placement(drop: Tumble) -> F64:
    """(4, 4): where a dropped weapon is. It falls, hops once, and lies still."""
    lands = drop.duration - _BOUNCE_SECONDS
    share = min(drop.seconds / lands, 1.0)
    hop = min(max(drop.seconds - lands, 0.0) / _BOUNCE_SECONDS, 1.0)
    x, y, _ = _between(drop, min(drop.seconds / (lands + _BOUNCE_SECONDS / 2), 1.0))
    z = _between(drop, share * share)[2] + 4.0 * _BOUNCE_HEIGHT * hop * (1.0 - hop)
    return compose((x, y, z), slerp(drop.start_turn, drop.end_turn, 0.9 * share + 0.1 * hop))
