"""Characters' poses, worked out on demand in one kernel call, and rays against their hit boxes."""

import math
from operator import itemgetter

import numpy as np

from mozu.anim.mixer import smoothstep
from mozu.anim.pose_batch import PoseBatch
from mozu.anim.skeleton import rigid_matrix
from mozu.core.arrays import F64, Vec
from mozu.core.errors import CommandError
from mozu.core.strictmath import cos, sin
from mozu.formats.transforms import decompose
from mozu.geometry.oriented_boxes import ray_enters_box
from mozu.geometry.quaternions import Quat, from_angles, slerp
from mozu.geometry.vectors import UP
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.characters.beast_poses import beast_model, pose_beast
from mozu.sim.definitions.bones import Posed
from mozu.sim.definitions.characters import CharacterAssets, CharacterRig
from mozu.sim.proximity import near_line
from mozu.sim.simulation import Simulation
from mozu.sim.state.animation import AnimState
from mozu.sim.state.drone import MIDDLE as DRONE_MIDDLE
from mozu.sim.state.game import Creature
from mozu.sim.state.manipulators import STANDARD

_MIDDLE = 0.9  # metres above its feet
_RADIUS = 2.0  # metres from its middle, beyond which no part of a body goes
_SHIELD_LIES_AT, _SHIELD_LIES_TURNED = (-0.72, 0.3, 0.085), from_angles(12.0, 90.0, 0.0)
_SHIELD_ON_HIM = 0.16, 0.2  # metres along the line from his knees to his chest, and over it


def pose_by_rig(
    assets: CharacterAssets, creatures: list[Creature]
) -> list[tuple[CharacterRig, list[Creature], F64]]:
    """Those who share each skeleton, with their poses (creatures, joints, 4, 4) in their models' space."""
    batches: dict[CharacterRig, tuple[list[Creature], PoseBatch]] = {}
    for creature in creatures:
        build = assets.person(creature.model).build
        own, rows = batches.get(build) or batches.setdefault(build, ([], PoseBatch(build.rig)))
        own.append(creature)
        _fill(rows.begin(), assets, build, creature)
    solve = PoseBatch.recall if len(creatures) == 1 else PoseBatch.solve
    solved = [(build, own, solve(rows)) for build, (own, rows) in batches.items()]
    for build, own, poses in solved:
        if build.shield_joint is not None:
            _let_shields_fall(own, poses[:, build.shield_joint])
            for creature, pose in zip(own, poses, strict=True):
                _load_shield(creature.anim, pose, build.shield_joint, build.skeleton.index)
        for row, creature in enumerate(own):
            if creature.manipulators is not STANDARD:
                for manipulator in creature.manipulators:
                    manipulator.after_solve(Posed(build, poses[row]))
    return solved


def _let_shields_fall(creatures: list[Creature], shields: F64) -> None:
    """From the arm to the floor on his left, face up, whatever clip the rest of him is playing."""
    for creature, shield in zip(creatures, shields, strict=True):
        if share := creature.anim.shield_fallen:
            ((x, y, z), turn, _), (to_x, to_y, to_z) = decompose(shield), _SHIELD_LIES_AT
            place = x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share * share
            shield[:] = rigid_matrix(place, slerp(turn, _SHIELD_LIES_TURNED, share))


def _load_shield(anim: AnimState, pose: F64, joint: int, index: dict[str, int]) -> None:
    """Whoever drags him lays it on him, and there it stays."""
    moved = (each for each in anim.performance.playbacks if each.clip.startswith(("dragged_", "dropped_")))
    if not (anim.corpse and (first := next(moved, None))):
        return
    share = 1.0 if first is anim.performance.playbacks[0] else smoothstep(first.faded_in)
    knee, other_knee, chest = (pose[index[name], :3, 3].tolist() for name in ("shin_l", "shin_r", "chest"))
    knees, (along, over) = ahead(knee, ahead(other_knee, knee, -1.0), 0.5), _SHIELD_ON_HIM
    (place, turn, _), (heading, pitch) = decompose(pose[joint]), angles_towards(knees, chest)
    goal = ahead(ahead(knees, direction(heading, pitch), along), direction(heading, pitch + 90.0), over)
    place = ahead(place, ahead(goal, place, -1.0), share)
    place = ahead(place, UP, share * (1.0 - share))
    pose[joint] = rigid_matrix(place, slerp(turn, from_angles(heading + 180.0, 90.0 - pitch, 0.0), share))


def pose_all(assets: CharacterAssets, creatures: list[Creature]) -> list[F64]:
    """For each, (joints, 4, 4) in its model's space. A mod's own skeleton costs a second call."""
    solved = {build: iter(poses) for build, _, poses in pose_by_rig(assets, creatures)}
    return [next(solved[assets.person(creature.model).build]) for creature in creatures]


def posed_body(sim: Simulation, creature: Creature) -> Posed:
    """A man's or a beast's. Raises CommandError."""
    if creature.flight:
        raise CommandError(f"{creature.name} has no bones")
    if creature.beast:
        return pose_beast(sim, creature)
    assets = sim.catalog.characters
    return Posed(assets.person(creature.model).build, pose_all(assets, [creature])[0])


def turn_of(anim: AnimState) -> Quat:
    """Of the model in the world."""
    if anim.corpse:
        return anim.corpse.turn
    if anim.tilt:
        return from_angles(anim.heading, *anim.tilt)
    half = math.radians(anim.heading) / 2
    return 0.0, 0.0, sin(half), cos(half)


def placement(anim: AnimState) -> F64:
    """(4, 4): from the model's space to the world."""
    if anim.corpse or anim.tilt:
        return rigid_matrix(anim.place, turn_of(anim))
    sine, cosine = sin(math.radians(anim.heading)), cos(math.radians(anim.heading))
    x, y, z = anim.place
    return np.array(
        ((cosine, -sine, 0.0, x), (sine, cosine, 0.0, y), (0.0, 0.0, 1.0, z), (0.0, 0.0, 0.0, 1.0))
    )


def _fill(rows: PoseBatch, assets: CharacterAssets, build: CharacterRig, creature: Creature) -> None:
    anim, is_performing = creature.anim, creature.anim.performance.playbacks
    if not is_performing or anim.performance.coverage < 1.0:
        _fill_clips(rows, build, anim)
        held = assets.held(creature.guns[creature.drawn].kind) if creature.guns else None
        for manipulator in creature.manipulators:
            manipulator.after_pose(rows, build, anim, held)
    if is_performing:
        anim.performance.fill(rows)


def _fill_clips(rows: PoseBatch, build: CharacterRig, anim: AnimState) -> None:
    anim.gait.fill(rows)
    if is_gesturing := anim.gesture.playbacks:
        anim.gesture.fill_additive(rows, build.pelvis)
    if anim.carry.playbacks:
        anim.carry.fill(rows, build.arms)
    if anim.aiming.playbacks:
        anim.aiming.fill(rows, build.upper_body)
    for jolt in anim.jolts:
        rows.overlay(jolt.clip, jolt.seconds, jolt.weight)
    if is_gesturing:
        anim.gesture.fill(rows, build.upper_body)


def hull_of(sim: Simulation, drone: Creature, place: Vec | None = None) -> F64:
    """(5, 3): a drone's one hit box, as in `mozu.geometry.oriented_boxes`."""
    (x, y, z), heading = place or sim.position(drone), drone.command.heading
    radius = sim.catalog.enemies[drone.classname].airframe.radius
    axes = direction(heading - 90.0), direction(heading), (0.0, 0.0, 1.0)
    return np.array([(x, y, z + DRONE_MIDDLE - 0.1 * radius), *axes, (radius, radius, 0.45 * radius)])


def first_creature_hit(
    sim: Simulation, start: Vec, way: Vec, reach: float, *ignoring: Creature | None
) -> tuple[float, Creature, str] | None:
    """The distance along a unit direction, the living creature there, and the zone.

    If the first to be ignored is a player on another machine, the rest are where his screen had them.
    """
    (x, y, z), creatures, assets, found = start, sim.state.creatures, sim.catalog.characters, None
    radius = max(_RADIUS, 1.5 * sim.catalog.beasts.largest)
    remote = sim.remotes.get(ignoring[0].number) if ignoring and ignoring[0] else None
    past = remote.past if remote else None
    places = past.places if past else sim.state.bodies["position"]
    numbers = near_line(places, (x, y, z - _MIDDLE), way, reach, radius)
    passed = [each.number for each in ignoring if each]
    near = [each for number in numbers if (each := creatures[number]).is_alive and number not in passed]
    if past:
        near = list(filter(None, map(past.stand_in, near)))
    if not near:
        return None
    for drone in (each for each in near if each.flight):
        hull = hull_of(sim, drone, drone.anim.place if past else None)
        if (distance := ray_enters_box(hull, start, way)) <= reach:
            reach, found = distance, (distance, drone, "torso")
    for beast in (each for each in near if each.beast):
        boxes, pose = beast_model(sim, beast).hit_boxes, pose_beast(sim, beast).matrices
        if hit := boxes.first_hit(pose, start, way, reach, placement(beast.anim)):
            reach, found = hit[0], (hit[0], beast, hit[1])
    people = [(_depth(start, way, each), each) for each in near if not (each.flight or each.beast)]
    for depth, creature in sorted(people, key=itemgetter(0)):
        if depth - radius > reach:  # he is behind what has been hit, as are the rest
            break
        boxes, pose = assets.person(creature.model).hit_boxes, pose_by_rig(assets, [creature])[0][2][0]
        if hit := boxes.first_hit(pose, start, way, reach, placement(creature.anim)):
            reach, found = hit[0], (hit[0], creature, hit[1])
    return found and (found[0], creatures[found[1].number], found[2])


def _depth(start: Vec, way: Vec, creature: Creature) -> float:
    """How far along a ray his middle is."""
    x, y, z = creature.anim.place
    return (x - start[0]) * way[0] + (y - start[1]) * way[1] + (z + _MIDDLE - start[2]) * way[2]
