"""The tick task that advances every figure, from what its creature is doing."""

import math
from functools import partial

from mozu.anim.constraints import FlinchBend
from mozu.anim.rig import Rig
from mozu.core.arrays import Vec
from mozu.core.errors import CommandError, did_you_mean
from mozu.core.strictmath import square
from mozu.sim.characters import foot_planting
from mozu.sim.characters.foot_planting import Travel, Tread
from mozu.sim.characters.hit_reactions import move_corpse
from mozu.sim.characters.locomotion import move_legs
from mozu.sim.characters.upper_body import hold_of, move_arms
from mozu.sim.clock import TICK
from mozu.sim.columns import Columns
from mozu.sim.definitions.clip_names import CALM, CROUCHED, WARY, Posture
from mozu.sim.events import Cue, Footstep
from mozu.sim.simulation import Simulation
from mozu.sim.state.animation import Figure, Jolt
from mozu.sim.state.bodies import BODY, RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature, Noise
from mozu.sim.state.manipulators import STANDARD
from mozu.sim.story.lookup import creature_named, entity_named

TREAD = 0.45  # metres within which a footstep is heard, for the square of the speed
_CROUCHED_BELOW = STANDING_HEIGHT - 0.07
_MOTION = Columns(BODY, "position", "velocity", "height", "floor", "landing_speed", "on_ground", "on_ladder")


def stand_up(sim: Simulation, creature: Creature) -> None:
    """Gives a creature a figure that stands where it has just been put, and breathes in its own time."""
    cast, position, posture = sim.catalog.cast, sim.position(creature), _posture(creature, STANDING_HEIGHT)
    creature.figure = figure = Figure(position, creature.command.heading, body_was_at=position)
    figure.gait.play(posture.still, 0.0, sim.random(creature, "tempo", 0.9, 1.1), looping=True)
    figure.gait.advance(cast.person(creature.model).build.rig, sim.random(creature, "breath", 0.0, 8.0))
    travel = Travel(position, (0.0, 0.0, 0.0), 0.0, figure.heading, position[2])
    still = cast.strides[posture.still]
    foot_planting.put_down(figure, travel, still)
    foot_planting.tread(
        sim.level.collision.tree, [Tread(figure, travel, still, still.homes, is_put_down=True)]
    )
    figure.place = position


def perform(sim: Simulation, creature: Creature, name: str, speed: float = 1.0) -> None:
    """Plays any clip once, on the layer that its notes ask for. Raises CommandError."""
    cast, figure = sim.catalog.cast, creature.figure
    if name not in cast.clips:
        raise CommandError(f"there is no clip '{name}'{did_you_mean(name, cast.clips)}")
    if not creature.is_alive:
        raise CommandError(f"{creature.name} is dead")
    clip = cast.clips[cast.variant(name, hold_of(sim, creature))]
    if clip.notes.get("additive"):
        figure.jolts.append(Jolt(clip.name))
    else:
        (figure.gesture if clip.notes.get("upper_body") else figure.performance).play(clip.name, speed=speed)


def animate(sim: Simulation) -> None:
    cast = sim.catalog.cast
    treads: list[Tread] = []
    owners: list[tuple[Creature, Rig]] = []
    hooked: list[Creature] = []
    for creature, motion in zip(sim.state.creatures, _MOTION.of_each(sim.state.bodies), strict=True):
        x, y, z, speed_x, speed_y, rise, height, floor, landing, on_ground, on_ladder = motion
        figure, position = creature.figure, (x, y, z)
        if figure.is_at_rest and position == figure.body_was_at:
            continue
        rig, speed = cast.person(creature.model).build.rig, math.hypot(speed_x, speed_y)
        # A capsule's round foot touches nothing else.
        floor = z if floor < z else floor if floor < z + RADIUS else z + RADIUS
        velocity, heading = (speed_x, speed_y, rise), creature.command.heading
        travel = Travel(position, velocity, speed, heading, floor, on_ground, landing, on_ladder)
        cues = _advance_layers(figure, rig)
        if creature.died_at is None:
            posture = _posture(creature, height)
            tread = move_legs(cast, rig, figure, travel, posture)
            move_arms(sim, creature, travel, posture)
            if tread:
                treads.append(tread)
                owners.append((creature, rig))
            else:
                _keep_in_step(figure, rig)
        else:
            move_corpse(sim, creature, travel, is_low=height < STANDING_HEIGHT - 0.3)
        figure.body_was_at = position
        if creature.manipulators != STANDARD:
            hooked.append(creature)
        for cue in cues:
            sim.tell(Cue(creature.number, cue, figure.place))
    if treads:
        _move_feet(sim, treads, owners)
    for creature in hooked:
        for manipulator in creature.manipulators:
            manipulator.before_pose(creature.figure, sim.eye(creature), partial(_locate, sim))


def _locate(sim: Simulation, place: str | Vec) -> Vec | None:
    """Of a creature, its eyes."""
    if not isinstance(place, str):
        return place
    if creature := creature_named(sim, place):
        return sim.eye(creature) if creature.is_alive else creature.figure.place
    return found.position if (found := entity_named(sim, place)) else None


def _posture(creature: Creature, height: float) -> Posture:
    if height < _CROUCHED_BELOW:
        return CROUCHED
    return CALM if creature.mind and creature.mind.mood == "idle" and not creature.is_aiming else WARY


def _advance_layers(figure: Figure, rig: Rig) -> list[str]:
    """Returns the cues that gestures and performances passed. Footsteps come from the feet themselves."""
    figure.gait.advance(rig, TICK, is_heeded=False)
    cues = []
    for mixer in (figure.carry, figure.aiming):
        if mixer.playbacks:
            cues += mixer.advance(rig, TICK)
    for mixer in (figure.gesture, figure.performance):  # these play once
        if mixer.playbacks:
            cues += mixer.advance(rig, TICK)
            if mixer.current and mixer.seconds_left(rig) <= 0.0 and figure.corpse is None:
                mixer.stop(0.25)
    if figure.jolts:
        for jolt in figure.jolts:
            jolt.seconds += TICK
        figure.jolts = [jolt for jolt in figure.jolts if jolt.seconds < rig.clips[jolt.clip].duration]
    if figure.wound:
        figure.wound.seconds = min(figure.wound.seconds + TICK, FlinchBend.SECONDS)
    return cues


def _keep_in_step(figure: Figure, rig: Rig) -> None:
    """Clips of walking follow the feet, not the clock, so that any two can be mixed."""
    for playback in figure.gait.playbacks + figure.carry.playbacks:
        clip = rig.clips[playback.clip]
        if "stance" in clip.notes:
            playback.seconds = figure.phase * clip.duration


def _move_feet(sim: Simulation, treads: list[Tread], owners: list[tuple[Creature, Rig]]) -> None:
    collision = sim.level.collision
    for row, foot, triangle in foot_planting.tread(collision.tree, treads):
        number, travel = owners[row][0].number, treads[row].travel
        material = collision.material_names[collision.materials[triangle]]
        sim.tell(Footstep(number, (foot.x, foot.y, foot.z), material, travel.speed))
        sim.state.noises.append(Noise(number, travel.position, TREAD * square(travel.speed), "footstep"))
    for creature, rig in owners:
        _keep_in_step(creature.figure, rig)
