"""The tick task that chooses and advances every figure's clips, from what its creature is doing."""

import math

from mozu.anim.manipulators import Flinch
from mozu.anim.rig import Rig
from mozu.core.arrays import Vec
from mozu.core.errors import CommandError, did_you_mean
from mozu.sim.angles import turned_towards, wrapped
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Cue, Footstep
from mozu.sim.figures import footwork
from mozu.sim.figures.dying import collapse, keep_falling
from mozu.sim.figures.figure import Figure, Jolt
from mozu.sim.figures.footwork import SLOWEST_WALK, Probe, Travel
from mozu.sim.figures.repertoire import CALM, CROUCHED, WARY, WAYS, Posture
from mozu.sim.movement.bodies import CROUCHED_HEIGHT, STANDING_HEIGHT, STEP_HEIGHT
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

RUNNING_FROM, SPRINTING_FROM = 2.5, 4.9  # m/s
MOST_TWIST = 55.0  # degrees between the hips and the aim

_STAYS_RAISED = ticks(1.2)  # after a shot from the hip
_STUMBLE = ticks(0.1)  # off the ground for less than this, it walks on
_LOOKS_ROUND_EVERY = ticks(14.0)
_FIELDS = ("position", "floor", "velocity", "height", "on_ground", "landing_speed")


def stand_up(sim: Simulation, creature: Creature) -> None:
    """Gives a creature a figure that stands where it has just been put."""
    position, posture = sim.position(creature), _posture(creature, STANDING_HEIGHT)
    creature.figure = figure = Figure(position, creature.command.heading, [])
    figure.gait.play(posture.still, 0.0, sim.random(creature, "tempo", 0.9, 1.1), looping=True)
    figure.gait.advance(_rig(sim, creature), sim.random(creature, "breath", 0.0, 8.0))
    travel = Travel(position, position[2], (0.0, 0.0, 0.0), 0.0, figure.heading)
    probes = footwork.put_down(figure, travel, sim.catalog.cast.strides[posture.still])
    footwork.feel_floors(sim.level.collision, probes)
    sim.poses = None


def perform(sim: Simulation, creature: Creature, name: str) -> None:
    """Plays any clip once, on the layer that its notes ask for. Raises CommandError."""
    clips, figure = sim.catalog.cast.clips, creature.figure
    if name not in clips:
        raise CommandError(f"there is no clip '{name}'{did_you_mean(name, clips)}")
    if not creature.is_alive:
        raise CommandError(f"{creature.name} is dead")
    if clips[name].notes.get("additive"):
        figure.jolts.append(Jolt(name))
    else:
        (figure.gesture if clips[name].notes.get("upper_body") else figure.performance).play(name)
    sim.poses = None


def animate(sim: Simulation) -> None:
    sim.poses = None
    probes: list[Probe] = []
    owners: list[Creature] = []
    rows = zip(sim.state.creatures, *(sim.state.bodies[name].tolist() for name in _FIELDS), strict=True)
    for creature, position, floor, velocity, height, on_ground, landing_speed in rows:
        figure = creature.figure
        if figure.is_at_rest:
            continue
        if not creature.is_alive and figure.fall is None and on_ground:
            collapse(sim, creature, velocity)
        cues = _advance_layers(figure, _rig(sim, creature))
        if figure.fall:
            keep_falling(sim, creature, cues)
        else:
            travel = Travel(
                position, floor, velocity, math.hypot(velocity[0], velocity[1]), creature.command.heading
            )
            posture = _posture(creature, height)
            probes += _move_legs(sim, creature, travel, posture, on_ground, landing_speed)
            owners += [creature] * (len(probes) - len(owners))
            _move_arms(sim, creature, travel, posture)
        for cue in cues:
            sim.tell(Cue(creature.number, cue, figure.place))
    if probes:
        _set_feet_down(sim, probes, owners)


def _rig(sim: Simulation, creature: Creature) -> Rig:
    return sim.catalog.cast.person(creature.model).build.rig


def _posture(creature: Creature, height: float) -> Posture:
    if height < (STANDING_HEIGHT + 2 * CROUCHED_HEIGHT) / 3 + 0.3:
        return CROUCHED
    return CALM if creature.mind and creature.mind.mood == "idle" and not creature.is_aiming else WARY


def _advance_layers(figure: Figure, rig: Rig) -> list[str]:
    """Returns the cues that gestures and performances passed. Footsteps come from the feet themselves."""
    figure.gait.advance(rig, TICK)
    cues = []
    for mixer in (figure.carry, figure.gesture, figure.performance):
        if mixer.playbacks:
            cues += mixer.advance(rig, TICK)
            if mixer.current and mixer.seconds_left(rig) <= 0.0 and figure.fall is None:
                mixer.stop(0.25)
    if figure.jolts:
        for jolt in figure.jolts:
            jolt.seconds += TICK
        figure.jolts = [jolt for jolt in figure.jolts if jolt.seconds < rig.clips[jolt.clip].duration]
    if figure.wound:
        figure.wound.seconds = min(figure.wound.seconds + TICK, Flinch.SECONDS)
    return cues


def _move_legs(
    sim: Simulation,
    creature: Creature,
    travel: Travel,
    posture: Posture,
    on_ground: bool,
    landing_speed: float,
) -> list[Probe]:
    figure, strides = creature.figure, sim.catalog.cast.strides
    was_airborne = figure.air_ticks > _STUMBLE
    figure.air_ticks = 0 if on_ground else figure.air_ticks + (1 + _STUMBLE * (travel.velocity[2] > 1.0))
    if figure.air_ticks > _STUMBLE:
        _fly(figure, _rig(sim, creature), travel, has_just_left=not was_airborne)
        footwork.put_down(figure, travel, strides[posture.still])
        return []

    probes = []
    if was_airborne or math.dist(figure.place, travel.position) > 1.0:
        figure.place = (travel.position[0], travel.position[1], travel.position[2])
        probes = footwork.put_down(figure, travel, strides[posture.still])
    if landing_speed > 2.0:
        figure.jolts.append(
            Jolt("land", min(landing_speed / 7.0, 1.5) * (0.3 if posture is CROUCHED else 1.0))
        )
    figure.grounding = min(figure.grounding + TICK / 0.07, 1.0)
    footwork.start_or_stop(figure, travel, strides[posture.still])
    if figure.is_stepping:
        probes += _walk(sim, figure, travel, posture)
    else:
        figure.gait.keep_playing(posture.still, 0.3)
    figure.place = _over_feet(figure, travel)
    return probes


def _fly(figure: Figure, rig: Rig, travel: Travel, has_just_left: bool) -> None:
    if has_just_left and travel.velocity[2] > 1.0:
        figure.gait.play("jump", 0.1)
    elif has_just_left or figure.gait.seconds_left(rig) <= 0.0:
        figure.gait.keep_playing("fall", 0.25)
    x, y, z = travel.position
    figure.place, figure.grounding = (x, y, z), max(figure.grounding - TICK / 0.1, 0.0)
    _turn_hips(figure, travel.heading)


def _walk(sim: Simulation, figure: Figure, travel: Travel, posture: Posture) -> list[Probe]:
    strides, is_moving = sim.catalog.cast.strides, travel.speed > SLOWEST_WALK
    _turn_hips(figure, travel.heading)
    clip = _gait(figure, travel, posture) if is_moving else posture.turning
    figure.gait.keep_playing(clip, 0.22)
    probes = footwork.step(figure, travel, strides[clip], strides[clip if is_moving else posture.still].homes)
    for playback in figure.gait.playbacks:  # all gaits keep in step, so that any two can be mixed
        if "stance" in sim.catalog.cast.clips[playback.clip].notes:
            playback.seconds, playback.speed = figure.phase * strides[playback.clip].seconds, 0.0
    return probes


def _turn_hips(figure: Figure, heading: float) -> None:
    behind = abs(wrapped(heading - figure.heading))
    figure.heading = turned_towards(figure.heading, heading, min(0.5 + 0.11 * behind, 14.0))


def _gait(figure: Figure, travel: Travel, posture: Posture) -> str:
    """The clip nearest to its speed and way. The one that is playing is given the benefit of the doubt."""
    playing = figure.gait.playbacks[-1].clip
    way = wrapped(math.degrees(math.atan2(-travel.velocity[0], travel.velocity[1])) - figure.heading)
    speed = travel.speed + (0.2 if playing.startswith(("run", "sprint")) else 0.0)
    if posture is not CROUCHED and speed > SPRINTING_FROM and abs(way) < 30.0:
        return "sprint"
    if posture is CALM and speed <= RUNNING_FROM and abs(way) < 30.0:
        return "patrol"
    gait = "run" if speed > RUNNING_FROM and posture is not CROUCHED else posture.walking
    kept = WAYS.get(playing.removeprefix(f"{gait}_"))
    if kept is not None and abs(wrapped(way - kept)) < 28.0:
        return playing
    return f"{gait}_{list(WAYS)[round(way / 45.0) % len(WAYS)]}"


def _over_feet(figure: Figure, travel: Travel) -> Vec:
    """The hips ride between the feet's heights, nearer the lower, so that stairs do not jerk them."""
    (left, right), (x, y, z) = figure.feet, travel.position
    wanted = (left.z + right.z) / 2 - abs(left.z - right.z) / 4
    height = figure.place[2] + (wanted - figure.place[2]) * 0.35
    return x, y, min(max(height, z - STEP_HEIGHT), z + STEP_HEIGHT)


def _set_feet_down(sim: Simulation, probes: list[Probe], owners: list[Creature]) -> None:
    collision = sim.level.collision
    triangles = footwork.feel_floors(collision, probes)
    for (foot, _, _, travel, _), triangle, owner in zip(probes, triangles, owners, strict=True):
        if foot.swing >= 1.0 and triangle >= 0:
            material = collision.material_names[collision.materials[triangle]]
            sim.tell(Footstep(owner.number, (foot.x, foot.y, foot.z), material, travel.speed))


def _move_arms(sim: Simulation, creature: Creature, travel: Travel, posture: Posture) -> None:
    figure, now = creature.figure, sim.state.tick
    _follow_gun(sim, creature)
    has_fired = now - figure.last_shot < _STAYS_RAISED
    is_raised = (creature.is_aiming or has_fired) and not creature.is_sprinting
    if is_raised:
        figure.carry.keep_playing(posture.aiming, 0.08 if now - figure.last_shot < 2 else 0.25)
    else:
        figure.carry.stop(0.4)
    figure.raised += (float(is_raised and figure.gesture.current is None) - figure.raised) * 0.2
    twist = min(max(wrapped(travel.heading - figure.heading), -MOST_TWIST), MOST_TWIST)
    figure.aim = twist, creature.command.pitch * (0.45 + 0.55 * figure.raised)

    gesture, is_idle = figure.gesture.current, posture is CALM and not figure.is_stepping
    if gesture is None and is_idle and (now + 211 * creature.number) % _LOOKS_ROUND_EVERY == 0:
        figure.gesture.play("look_round", 0.4)
    elif gesture and gesture.clip == "look_round" and is_raised:
        figure.gesture.stop()


def _follow_gun(sim: Simulation, creature: Creature) -> None:
    figure, gun = creature.figure, creature.gun
    if gun is None:
        return
    if gun.last_shot > figure.last_shot:
        figure.last_shot = gun.last_shot
        figure.jolts.append(Jolt("fire", sim.random(creature, "recoil", 0.75, 1.25)))
    if gun.state == "reloading" and gun.since != figure.last_reload:
        kind = sim.catalog.weapons[gun.kind]
        clip, seconds = ("reload", kind.reload_tactical) if gun.ammo else ("reload_empty", kind.reload_empty)
        figure.last_reload = gun.since
        figure.gesture.play(clip, speed=sim.catalog.cast.clips[clip].duration / max(seconds, TICK))
    elif gun.state == "drawing" and gun.since >= figure.last_reload >= 0:  # the reload was cut short
        figure.gesture.stop()
        figure.last_reload = -1000
