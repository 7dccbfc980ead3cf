"""The tick task that advances every character, from what its creature is doing."""

import math
from functools import partial

from mozu.anim.constraints import FlinchBend
from mozu.anim.rig import Rig
from mozu.core.arrays import Vec
from mozu.core.errors import CommandError, did_you_mean
from mozu.core.strictmath import square
from mozu.sim.characters import foot_planting
from mozu.sim.characters.beasts import animate_beast, perform
from mozu.sim.characters.foot_planting import BodyMotion, FootRequest
from mozu.sim.characters.gestures import is_down, show_gesture
from mozu.sim.characters.hit_reactions import move_corpse
from mozu.sim.characters.locomotion import animate_legs
from mozu.sim.characters.moves import show_move
from mozu.sim.characters.upper_body import animate_upper_body, hold_of
from mozu.sim.clock import TICK
from mozu.sim.columns import Columns
from mozu.sim.definitions.characters import CharacterRig
from mozu.sim.definitions.clip_names import CALM, CROUCHED, UNARMED, WARY, Posture
from mozu.sim.events import Cue, Footstep
from mozu.sim.simulation import Simulation
from mozu.sim.state.animation import AdditiveClip, AnimState
from mozu.sim.state.bodies import BODY, RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature, Noise
from mozu.sim.state.manipulators import STANDARD
from mozu.sim.story.lookup import creature_named, entity_named

FOOTSTEP_REACH = 0.45  # metres within which a footstep is heard, for the square of the speed
_CROUCHED_BELOW = STANDING_HEIGHT - 0.07
_MOTION = Columns(BODY, "position", "velocity", "height", "floor", "landing_speed", "on_ground", "on_ladder")


def init_animation(sim: Simulation, creature: Creature) -> None:
    """Has a creature stand where it has just been put, and breathe in its own time."""
    assets, position, posture = (
        sim.catalog.characters,
        sim.position(creature),
        _posture(creature, STANDING_HEIGHT),
    )
    creature.anim = anim = AnimState(position, creature.command.heading, body_was_at=position)
    anim.gait.play(posture.still, 0.0, sim.random(creature, "tempo", 0.9, 1.1), looping=True)
    build = assets.person(creature.model).build
    anim.gait.advance(build.rig, sim.random(creature, "breath", 0.0, 8.0))
    travel = BodyMotion(position, (0.0, 0.0, 0.0), 0.0, anim.heading, position[2])
    still = build.strides[posture.still]
    foot_planting.put_down(anim, travel, still)
    foot_planting.plant_feet(
        sim.level.collision.bvh, [FootRequest(anim, travel, still, still.homes, is_put_down=True)]
    )
    anim.place = position


def play_clip(sim: Simulation, creature: Creature, name: str) -> None:
    """Plays any clip once, on the layer that its notes ask for. Raises CommandError."""
    assets, anim = sim.catalog.characters, creature.anim
    if creature.beast and creature.is_alive:
        perform(sim, creature, name)
        return
    if name not in assets.clips:
        raise CommandError(f"there is no clip '{name}'{did_you_mean(name, assets.clips)}")
    if not creature.is_alive:
        raise CommandError(f"{creature.name} is dead")
    clip = assets.clips[assets.variant(name, hold_of(sim, creature))]
    if clip.notes.get("additive"):
        anim.jolts.append(AdditiveClip(clip.name))
    else:
        (anim.gesture if clip.notes.get("upper_body") else anim.performance).play(clip.name)


def animate(sim: Simulation, only: Creature | None = None) -> None:
    assets = sim.catalog.characters
    treads: list[FootRequest] = []
    owners: list[tuple[Creature, Rig]] = []
    hooked: list[Creature] = []
    builds: dict[str, CharacterRig] = {}
    rows = slice(only.number, only.number + 1) if only else slice(None)
    for creature, motion in zip(
        sim.state.creatures[rows], _MOTION.of_each(sim.state.bodies[rows]), strict=True
    ):
        x, y, z, speed_x, speed_y, rise, height, floor, landing, on_ground, on_ladder = motion
        anim, position = creature.anim, (x, y, z)
        if creature.flight or (anim.is_at_rest and position == anim.body_was_at):
            continue
        if creature.manipulators is not STANDARD and creature.manipulators != STANDARD:
            hooked.append(creature)
        model = creature.model
        build = builds.get(model) or builds.setdefault(model, assets.person(model).build)
        rig, speed = build.rig, math.hypot(speed_x, speed_y)
        # A capsule's round foot touches nothing else.
        floor = z if floor < z else floor if floor < z + RADIUS else z + RADIUS
        velocity, heading = (speed_x, speed_y, rise), creature.command.heading
        travel = BodyMotion(position, velocity, speed, heading, floor, on_ground, landing, on_ladder)
        if creature.beast:
            animate_beast(sim, creature, creature.beast, travel)
            continue
        cues = _advance_layers(anim, rig)
        if creature.gesture or anim.gesture.playbacks or anim.performance.playbacks or anim.dropped_weapon:
            show_gesture(sim, creature, rig, travel, is_crouched=height < _CROUCHED_BELOW)
        is_special = creature.maneuver or creature.prone or anim.tilt
        if is_special and (shown := show_move(sim, creature, rig, travel)):
            if isinstance(shown, FootRequest):
                treads.append(shown)
                owners.append((creature, rig))
        elif creature.died_at is None:
            posture = _posture(creature, height)
            tread = animate_legs(build, anim, travel, posture)
            animate_upper_body(sim, creature, build, travel, posture)
            if tread:
                treads.append(tread)
                owners.append((creature, rig))
            else:
                _keep_in_step(anim, rig)
        else:
            move_corpse(sim, creature, travel, is_low=height < STANDING_HEIGHT - 0.3 or is_down(anim))
        anim.body_was_at = position
        for cue in cues:
            sim.emit(Cue(creature.number, cue, anim.place))
    if treads:
        _move_feet(sim, treads, owners)
    for creature in hooked:
        for manipulator in creature.manipulators:
            manipulator.before_pose(creature.anim, sim.eye(creature), partial(_locate, sim))


def _locate(sim: Simulation, place: str | Vec) -> Vec | None:
    """Of a creature, its eyes."""
    if not isinstance(place, str):
        return place
    if creature := creature_named(sim, place):
        return sim.eye(creature) if creature.is_alive else creature.anim.place
    return found.position if (found := entity_named(sim, place)) else None


def _posture(creature: Creature, height: float) -> Posture:
    if height < _CROUCHED_BELOW:
        return CROUCHED
    if not creature.guns:
        return UNARMED
    return CALM if creature.mind and creature.mind.mood == "idle" and not creature.is_aiming else WARY


def _advance_layers(anim: AnimState, rig: Rig) -> list[str]:
    """Returns the cues that gestures and performances passed. Footsteps come from the feet themselves."""
    anim.gait.advance(rig, TICK, False)
    cues = anim.carry.advance(rig, TICK) if anim.carry.playbacks else []
    if anim.aiming.playbacks:
        cues += anim.aiming.advance(rig, TICK)
    if anim.gesture.playbacks or anim.performance.playbacks:
        for mixer in (anim.gesture, anim.performance):  # these play once
            cues += mixer.advance(rig, TICK)
            if mixer.current and mixer.seconds_left(rig) <= 0.0 and anim.corpse is None:
                mixer.stop(0.25)
    if anim.jolts:
        for jolt in anim.jolts:
            jolt.seconds += TICK
        anim.jolts = [jolt for jolt in anim.jolts if jolt.seconds < rig.clips[jolt.clip].duration]
    if (wound := anim.wound) and wound.seconds != FlinchBend.SECONDS:
        wound.seconds = min(wound.seconds + TICK, FlinchBend.SECONDS)
    return cues


def _keep_in_step(anim: AnimState, rig: Rig) -> None:
    """Clips of walking follow the feet, not the clock, so that any two can be mixed."""
    cycles, gaits = rig.cycles, anim.gait.playbacks
    for playback in gaits + anim.carry.playbacks if anim.carry.playbacks else gaits:
        if playback.clip in cycles:
            playback.seconds = anim.phase * cycles[playback.clip]


def _move_feet(sim: Simulation, treads: list[FootRequest], owners: list[tuple[Creature, Rig]]) -> None:
    collision = sim.level.collision
    for row, foot, triangle in foot_planting.plant_feet(collision.bvh, treads):
        number, travel = owners[row][0].number, treads[row].travel
        material = collision.material_names[collision.materials[triangle]]
        sim.emit(Footstep(number, (foot.x, foot.y, foot.z), material, travel.speed))
        sim.state.noises.append(
            Noise(number, travel.position, FOOTSTEP_REACH * square(travel.speed), "footstep")
        )
    for creature, rig in owners:
        _keep_in_step(creature.anim, rig)
