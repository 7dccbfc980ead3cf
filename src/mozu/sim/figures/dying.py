"""Being hit: the flinch, the choice of a death that there is room for, and the weapon's fall."""

import math

import numpy as np

from mozu.anim.attachment import Attachment
from mozu.anim.mixer import eased
from mozu.anim.posing import pose_at
from mozu.core.arrays import F64, Vec
from mozu.formats.transforms import compose, decompose

from mozu.geometry.quaternions import from_angles, multiply, rotate, slerp
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.clock import TICK
from mozu.sim.events import Cue
from mozu.sim.figures.cast import Person
from mozu.sim.figures.figure import Figure, Jolt, Tumble, Wound
from mozu.sim.figures.poses import placement, pose_all
from mozu.sim.figures.repertoire import DEATHS, TOPPLES
from mozu.sim.figures.resting import Rest, find_rest, outline_of
from mozu.sim.movement.bodies import STANDING_HEIGHT
from mozu.sim.simulation import Blow, Simulation
from mozu.sim.state import Creature

_ORIGIN = (0.0, 0.0, 0.0)
_FALL_SECONDS = 0.85  # in which a body gets to where it will lie
_MOMENTUM_SECONDS = 0.16  # a runner is carried on as far as he would go in this time
_REAL_GRAVITY = 9.8
_BOUNCE_SECONDS, _BOUNCE_HEIGHT = 0.2, 0.045


def flinch(sim: Simulation, blow: Blow) -> None:
    """A handler of the hit chain. A blow with no direction, such as a fall, comes from in front."""
    figure = blow.target.figure
    heading = angles_towards(_ORIGIN, blow.direction)[0] if blow.direction else figure.heading + 180.0
    figure.wound = Wound(heading, blow.zone, min(6.0 + blow.damage / 3.0, 20.0))
    if not blow.has_killed and sum(jolt.clip == "flinch" for jolt in figure.jolts) < 2:
        figure.jolts.append(Jolt("flinch", min(0.35 + blow.damage / 80.0, 0.8)))
    sim.poses = None


def collapse(sim: Simulation, creature: Creature, velocity: Vec) -> None:
    """Starts the death that suits the blow, or the next best if a wall or a drop is in its way."""
    figure, person = creature.figure, sim.catalog.cast.person(creature.model)
    x, y, _ = sim.position(creature)
    source = x, y, float(sim.state.bodies["floor"][creature.number])
    wanted = ahead(source, velocity, _MOMENTUM_SECONDS)
    heading = figure.heading + sim.random(creature, "topple", -12.0, 12.0)
    best: tuple[Rest, str] | None = None
    for unlikeliness, clip in _deaths_by_likelihood(figure, velocity):
        if best is None or unlikeliness < best[0].cost:
            rest = find_rest(sim.level.collision, _lying_outline(person, clip), source, wanted, heading)
            if best is None or rest.cost + unlikeliness < best[0].cost:
                best = rest._replace(cost=rest.cost + unlikeliness), clip
    assert best is not None
    rest, clip = best
    figure.tilt = from_angles(figure.heading, 0.0, 0.0)
    figure.fall = Tumble(figure.place, figure.tilt, rest.place, rest.turn, _FALL_SECONDS)
    is_low = sim.state.bodies["height"][creature.number] < STANDING_HEIGHT - 0.3
    figure.performance.play(clip, 0.3 if is_low else 0.16, sim.random(creature, "dying", 0.95, 1.12))
    if is_low:
        figure.performance.playbacks[-1].seconds = person.build.rig.clips[clip].notes.get(
            "crouched_from", 0.0
        )
        _drop_weapon(sim, creature)


def _deaths_by_likelihood(figure: Figure, velocity: Vec) -> list[tuple[float, str]]:
    """He goes the way that the blow and his own speed take him, unless it was his head or a leg."""
    wound = figure.wound or Wound(figure.heading + 180.0, None, 0.0)
    push = angles_towards(_ORIGIN, ahead(direction(wound.heading), velocity, 0.4))[0] - figure.heading
    costs = dict.fromkeys(DEATHS, 1.8) | {
        clip: abs(wrapped(push - way)) / 70.0 for clip, way in TOPPLES.items()
    }
    if math.hypot(*velocity) < 2.5 and wound.zone == "leg":
        costs["death_slump"] = -0.2
    if math.hypot(*velocity) < 2.5 and wound.zone == "head":
        costs["death_crumple" if abs(wrapped(push)) > 70.0 else "death_slump"] = -0.2
    return sorted((cost, clip) for clip, cost in costs.items())


def _lying_outline(person: Person, clip: str) -> F64:
    pose = pose_at(person.build.rig, clip, math.inf)
    return outline_of(person.hit_boxes.corners(pose).reshape(-1, 3))


def keep_falling(sim: Simulation, creature: Creature, cues: list[str]) -> None:
    figure, fall = creature.figure, creature.figure.fall
    assert fall is not None
    fall.seconds += TICK
    share = min(fall.seconds / fall.duration, 1.0)
    figure.place = _between(fall, 1.0 - (1.0 - share) ** 2)
    figure.tilt = slerp(fall.start_turn, fall.end_turn, eased(share))
    has_ended = figure.performance.seconds_left(sim.catalog.cast.person(creature.model).build.rig) <= 0.0
    if figure.dropped_weapon is None and ("drop_weapon" in cues or has_ended):
        _drop_weapon(sim, creature)
    elif drop := figure.dropped_weapon:
        drop.seconds += TICK
        if drop.seconds - TICK < drop.duration <= drop.seconds:
            sim.tell(Cue(creature.number, "weapon_falls", drop.end))
    drop = figure.dropped_weapon
    figure.is_at_rest = (
        has_ended and share == 1.0 and (not drop or drop.seconds > drop.duration + _BOUNCE_SECONDS)
    )


def _between(tumble: Tumble, share: float) -> Vec:
    x, y, z = (start + (end - start) * share for start, end in zip(tumble.start, tumble.end, strict=True))
    return x, y, z


def _drop_weapon(sim: Simulation, creature: Creature) -> None:
    """It leaves the hand just where it was, and lands on its side, beside where the body will."""
    figure, cast, fall = creature.figure, sim.catalog.cast, creature.figure.fall
    if creature.gun is None or fall is None:
        return
    held = cast.held(creature.gun.kind)
    weapon = Attachment(held.offset, cast.person(creature.model).build.weapon_joint)
    weapon.detach(placement(figure), pose_all(cast, [creature])[0])
    start, start_turn, _ = decompose(weapon.offset)

    (left, back, low), (right, front, high) = held.bounds.tolist()
    outline = outline_of(
        np.array([(x, y) for x in (-high - 0.01, -low + 0.01) for y in (back - 0.01, front + 0.01)])
    )
    heading = angles_towards(_ORIGIN, rotate(start_turn, (0.0, 1.0, 0.0)))[0] + sim.random(
        creature, "spin", -50, 20
    )
    topples = TOPPLES.get(figure.performance.playbacks[-1].clip, 180.0)
    aside = direction(figure.heading + (-90.0 if topples % 180.0 == 0.0 else 0.0))
    wanted = ahead((start[0], start[1], fall.end[2]), aside, sim.random(creature, "toss", 0.4, 0.6))
    rest = find_rest(sim.level.collision, outline, fall.start, wanted, heading)
    end = ahead(rest.place, rotate(rest.turn, (0.0, 0.0, 1.0)), min(-left, right))
    seconds = math.sqrt(2.0 * max(start[2] - end[2], 0.2) / _REAL_GRAVITY)
    figure.dropped_weapon = Tumble(
        start, start_turn, end, multiply(rest.turn, from_angles(0, 0, -90)), seconds
    )


def dropped_placement(drop: Tumble) -> F64:
    """(4, 4): where a dropped weapon is. It falls, hops once, and lies still."""
    share = min(drop.seconds / drop.duration, 1.0)
    hop = min(max(drop.seconds - drop.duration, 0.0) / _BOUNCE_SECONDS, 1.0)
    x, y, _ = _between(drop, min(drop.seconds / (drop.duration + _BOUNCE_SECONDS / 2), 1.0))
    z = _between(drop, share * share)[2] + 4.0 * _BOUNCE_HEIGHT * hop * (1.0 - hop)
    return compose((x, y, z), slerp(drop.start_turn, drop.end_turn, 0.9 * share + 0.1 * hop))
