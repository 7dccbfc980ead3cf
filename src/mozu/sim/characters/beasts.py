"""A beast's share of a tick: the gait that suits its speed, its bite, and its death."""

import math

from mozu.anim.constraints import FlinchBend
from mozu.anim.mixer import smoothstep
from mozu.anim.pose_batch import pose_at
from mozu.core.arrays import F64
from mozu.core.errors import CommandError, did_you_mean
from mozu.core.linalg import matmul
from mozu.core.strictmath import square
from mozu.geometry.quaternions import from_angles, slerp
from mozu.geometry.rigid import Transform
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, angles_towards, direction, turned_towards, wrapped
from mozu.sim.characters.beast_poses import BITE_SECONDS, SAGGING, beast_model, last_moment, lying_of
from mozu.sim.characters.foot_planting import BodyMotion
from mozu.sim.characters.resting_place import find_rest, outline_of
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Control
from mozu.sim.definitions.beasts import BeastModel
from mozu.sim.definitions.enemies import BeastKind
from mozu.sim.events import Cue
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.animation import AnimState, Corpse, Tumble
from mozu.sim.state.beast import Beast
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature

JAWS = 1.4  # metres between its feet and its foe's, within which it bites
_CLOSES = ticks(0.25)  # after a bite begins
_LEEWAY, _ARC = 0.4, 60.0  # metres that a foe may gain meanwhile, and degrees to either side
_DAMAGE = 40.0  # of a bite, before the difficulty weighs it
_STILL = 0.25  # m/s
_RATES = 0.5, 3.0  # times a gait's own speed
_TURNING = 9.0  # degrees in a tick
_STEEPEST = 35.0


def make_beast(sim: Simulation, creature: Creature, name: str, model: BeastModel) -> None:
    """Before it is put in its place."""
    creature.beast = beast = Beast(name, min(max(model.height, 2 * RADIUS + 0.05), STANDING_HEIGHT))
    _stand(beast, model, 0.0)
    beast.gait.advance(model.rig, sim.random(creature, "breath", 0.0, 8.0))


def perform(sim: Simulation, creature: Creature, name: str) -> None:
    """One of its own clips, by its name or its role. Raises CommandError."""
    model = beast_model(sim, creature)
    clips = (
        model.clips
        | {each.lower(): each for each in model.rig.clips}
        | {each: each for each in model.rig.clips}
    )
    if not (clip := clips.get(name) or clips.get(name.lower())):
        others = did_you_mean(name, clips) or f"; it has {', '.join(model.rig.clips) or 'none'}"
        raise CommandError(f"{creature.name} has no clip '{name}'{others}")
    assert creature.beast
    creature.beast.action.play(clip)


def animate_beast(sim: Simulation, creature: Creature, beast: Beast, travel: BodyMotion) -> None:
    anim, model = creature.anim, beast_model(sim, creature)
    anim.jolts.clear()
    if anim.wound:
        anim.wound.seconds = min(anim.wound.seconds + TICK, FlinchBend.SECONDS)
    cues = beast.action.advance(model.rig, TICK)
    if creature.is_alive:
        cues += beast.gait.advance(model.rig, TICK)
        if beast.action.current and beast.action.seconds_left(model.rig) <= 0.0:
            beast.action.stop()
        _move(sim, anim, beast, model, travel)
        _work_jaws(sim, creature, beast, model)
    else:
        _die(sim, creature, beast, model, travel)
    anim.body_was_at = travel.position
    for cue in cues:
        sim.emit(Cue(creature.number, cue, anim.place))


def _stand(beast: Beast, model: BeastModel, fade: float) -> None:
    """With no clip to idle by, it holds the first moment of a gait."""
    if clip := model.clips.get("idle") or next((each.clip for each in model.gaits), None):
        speed, now = float("idle" in model.clips), beast.gait.current
        if not (now and (now.clip, now.speed) == (clip, speed)):
            beast.gait.play(clip, fade, speed, looping=True)


def _move(sim: Simulation, anim: AnimState, beast: Beast, model: BeastModel, travel: BodyMotion) -> None:
    """It cannot go sideways, so it faces the way that it is going. Turning on the spot is a few steps."""
    is_biting, wanted = sim.state.tick - beast.bit_at < ticks(2 * BITE_SECONDS), travel.heading
    if travel.speed > 3 * _STILL and not is_biting:
        wanted = angles_towards((0.0, 0.0, 0.0), travel.velocity)[0]
    turn = min(0.3 + 0.2 * abs(wrapped(wanted - anim.heading)), _TURNING)
    before, anim.heading = anim.heading, turned_towards(anim.heading, wanted, turn)
    speed = max(travel.speed, math.radians(abs(wrapped(anim.heading - before))) / TICK * model.size / 5)
    if speed < _STILL or not model.gaits:
        _stand(beast, model, 0.3)
    else:
        slow, fast, playing = model.gaits[0], model.gaits[-1], beast.gait.current and beast.gait.current.clip
        changes_at = max(math.sqrt(slow.speed * fast.speed), min(_RATES[1] * slow.speed, 2.0))
        gait = fast if speed > changes_at * (0.85 if playing == fast.clip else 1.0) else slow
        beast.gait.keep_playing(gait.clip)
        beast.gait.playbacks[-1].speed = min(max(speed / gait.speed, _RATES[0]), _RATES[1])
    x, y, z = travel.position
    if travel.position != anim.body_was_at or anim.heading != before or anim.tilt is None or anim.tilt[1]:
        _lie_along_the_ground(sim, anim, model, travel)
    anim.place = x, y, z if abs(z - anim.place[2]) > 0.6 else anim.place[2] + (z - anim.place[2]) * 0.4


def _lie_along_the_ground(sim: Simulation, anim: AnimState, model: BeastModel, travel: BodyMotion) -> None:
    span, heights = max(0.3 * model.size, 0.2), []
    for along in (-span, span) if travel.on_ground else ():
        top = ahead(ahead(travel.position, direction(anim.heading), along), UP, span + RADIUS)
        ground = sim.level.collision.trace(top, ahead(top, UP, -2 * span - RADIUS), CollisionMask.CREATURES)
        heights.append(ground.position[2] if ground and ground.normal[2] > 0.5 else travel.position[2])
    slope = angles_towards((0.0, 0.0, heights[0]), (0.0, 2 * span, heights[1]))[1] if heights else 0.0
    pitch = anim.tilt[0] if anim.tilt else slope
    anim.tilt = pitch + (min(max(slope, -_STEEPEST), _STEEPEST) - pitch) * 0.25, 0.0


def _work_jaws(sim: Simulation, creature: Creature, beast: Beast, model: BeastModel) -> None:
    kind, command = sim.catalog.enemies[creature.classname], creature.command
    own, since = kind.beast or BeastKind(), sim.state.tick - beast.bit_at
    wants_to = (command.pressed | command.held) & (Control.STRIKE | Control.ATTACK)
    if wants_to and since >= ticks(max(own.interval, BITE_SECONDS)):
        beast.bit_at = sim.state.tick
        sim.emit(Cue(creature.number, "bite", creature.anim.place))
        if clip := model.clips.get("attack"):
            beast.action.play(clip, 0.08, max(model.rig.clips[clip].duration / BITE_SECONDS, 1.0))
    elif since == _CLOSES and (victim := _victim(sim, creature)):
        weapon, eye = sim.catalog.weapons.get(kind.weapon), sim.eye(creature)
        damage = weapon.strike.damage if weapon and weapon.action == "strike" else _DAMAGE
        place = (*sim.position(victim)[:2], min(eye[2], sim.eye(victim)[2]))
        hit = ActorDamage(victim, creature, damage if own.damage is None else own.damage, place)
        hit.direction, hit.zone, hit.cause = direction(command.heading), "torso", "strike"
        sim.actor_damage.append(hit)


def _victim(sim: Simulation, creature: Creature) -> Creature | None:
    """The nearest foe before it that nothing shields."""
    here, found = sim.position(creature), []
    for foe in sim.living():
        if foe.is_foe_of(creature) and (gap := math.dist(here, there := sim.position(foe))) < JAWS + _LEEWAY:
            is_ahead = abs(wrapped(angles_towards(here, there)[0] - creature.command.heading)) < _ARC
            ends = ahead(here, UP, 0.6), ahead(there, UP, 0.6)
            if (is_ahead or gap < 2 * RADIUS) and not sim.level.collision.trace(
                *ends, CollisionMask.CREATURES
            ):
                found.append((gap, there, foe.number))
    return sim.state.creatures[min(found)[2]] if found else None


def _die(sim: Simulation, creature: Creature, beast: Beast, model: BeastModel, travel: BodyMotion) -> None:
    """It goes with its body for as long as that flies or rides, and lies down where there is room."""
    anim, moved = creature.anim, ahead(travel.position, creature.anim.body_was_at, -1.0)
    if anim.corpse is None or beast.fall is None:
        anim.corpse = Corpse(from_angles(anim.heading, *(anim.tilt or (0.0, 0.0))))
        beast.fall = Tumble(anim.place, anim.corpse.turn, anim.place, anim.corpse.turn, SAGGING)
        _begin_death(creature, beast, model)
    fall = beast.fall
    fall.start, fall.end = ahead(fall.start, moved, 1.0), ahead(fall.end, moved, 1.0)
    if travel.on_ground and (fall.seconds == 0.0 or anim.air_ticks):
        source = travel.position[0], travel.position[1], travel.floor
        wanted = ahead(source, travel.velocity, min(0.16, 0.9 / max(travel.speed, 1e-6)))
        rest = find_rest(sim.level.collision, _outline(beast, model), source, wanted, anim.heading)
        fall.end, fall.end_turn = rest.place, rest.turn
        sim.state.bodies["velocity"][creature.number] = 0.0  # or it might slide off the floor that was found
    anim.air_ticks, fall.seconds = int(not travel.on_ground), min(fall.seconds + TICK, fall.duration)
    share = 1.0 - square(1.0 - fall.seconds / fall.duration)
    anim.place = Transform(fall.start).towards(Transform(fall.end), share).place
    anim.corpse.turn = slerp(fall.start_turn, fall.end_turn, smoothstep(share))
    is_limp = bool(beast.side) or beast.action.seconds_left(model.rig) <= 0.0
    anim.is_at_rest = fall.is_over and travel.on_ground and is_limp


def _begin_death(creature: Creature, beast: Beast, model: BeastModel) -> None:
    """With no clip for it, it falls away from the hit."""
    if clip := model.clips.get("die"):
        beast.action.play(clip, 0.12)
        return
    wound = creature.anim.wound
    beast.side = 1 if wound and wrapped(wound.heading - creature.anim.heading) < 0.0 else -1
    if moment := last_moment(model):
        beast.action.play(moment[0], 0.3, speed=0.0, start=moment[1])


def _outline(beast: Beast, model: BeastModel) -> F64:
    if beast.side:
        lying = lying_of(model, beast.side)
        return outline_of(
            Transform(turn=from_angles(0.0, 0.0, lying.roll)).move_points(lying.points) * (0.5, 1, 1)
        )
    return outline_of(model.points(matmul(model.fit, pose_at(model.rig, model.clips["die"], math.inf))))
