"""`poses`: 64 soldiers, each between a walk and a run below the waist, and aiming above it."""

from typing import NamedTuple

import numpy as np
from panda3d.core import TransformState

from mozu.anim.pose_batch import PoseBatch
from mozu.bench.context import BenchContext
from mozu.bench.fight import SOLDIERS, fight
from mozu.bench.peers import actors
from mozu.bench.results import Result
from mozu.bench.timing import Peer, race
from mozu.client.render.geoms import panda_matrix
from mozu.core.arrays import F64
from mozu.core.content.mounts import content
from mozu.formats.model_loader import load_model
from mozu.sim.characters.poses import pose_all
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.characters import STAND_IN, CharacterRig

_GAITS, _UPPER = ("walk_forward", "run_forward"), "aim"
_AIMED = ["spine", "chest", "neck", "head", "upper_arm_l", "upper_arm_r"]
_FRAMES = 10


class _Moment(NamedTuple):
    phase: float  # of every clip, from 0 to 1
    mix: float
    heading: float
    pitch: float


def poses(context: BenchContext) -> Result:
    """An Actor cannot turn a joint further than its clip has it, so it is given our aimed joints free."""
    cast = load_catalog().characters
    build, clips = cast.person(STAND_IN).build, [cast.clips[name] for name in (*_GAITS, _UPPER)]
    numbers = np.random.default_rng(0).uniform((0, 0, -50, -40), (0.95, 1, 50, 40), (_FRAMES, SOLDIERS, 4))
    frames = [[_Moment(*row) for row in frame] for frame in numbers.tolist()]
    model = actors.prototype(load_model(content(STAND_IN)), clips, context.scratch)
    soldiers = [actors.Soldier(model, _GAITS, _UPPER, _AIMED) for _ in range(SOLDIERS)]
    lasts = [control.get_num_frames() - 1 for control in soldiers[0].controls]
    orders = [
        (soldier, [moment.phase * last for last in lasts], moment.mix, _aims(build, pose))
        for frame in frames
        for soldier, moment, pose in zip(soldiers, frame, _pose(build, frame), strict=True)
    ]

    def pose_ours() -> F64:
        for frame in frames:
            posed = _pose(build, frame)
        return posed

    def pose_theirs() -> None:
        for soldier, clip_frames, mix, aims in orders:
            soldier.pose(clip_frames, mix, aims)

    input_ = f"{SOLDIERS} soldiers of {len(build.skeleton)} joints"
    result, ours, _ = race(
        input_, "ms", pose_ours, Peer(actors.NAME, pose_theirs), context.scaled(9), _FRAMES
    )
    theirs = np.array([soldier.places(build.skeleton.names) for soldier in soldiers])
    share = float(np.mean(np.linalg.norm(theirs - ours[..., :3, 3], axis=2) < 0.02))
    result.agree(share, 0.97, "of the joints are within 2 cm of each other")
    for soldier in soldiers:
        soldier.close()
    result.parts.append(_in_a_fight(context))
    return result


def _pose(build: CharacterRig, moments: list[_Moment]) -> F64:
    rows, (first, second) = PoseBatch(build.rig), _GAITS
    lengths = [build.rig.clips[name].duration for name in (*_GAITS, _UPPER)]
    for phase, mix, heading, pitch in moments:
        rows.begin()
        rows.blend(first, phase * lengths[0])
        rows.blend(second, phase * lengths[1], mix)
        rows.blend(_UPPER, phase * lengths[2], 1.0, build.upper_body)
        build.aim_pitch.fill(rows, 0.0, pitch)
        build.aim_heading.fill(rows, heading, 0.0)
    return rows.solve()


def _aims(build: CharacterRig, pose: F64) -> list[TransformState]:
    joints = [build.skeleton.index[name] for name in _AIMED]
    own = np.linalg.inv(pose[build.skeleton.parents[joints]]) @ pose[joints]
    return [TransformState.make_mat(panda_matrix(matrix)) for matrix in own]


def _in_a_fight(context: BenchContext) -> Result:
    """All that the game does for a pose, which an Actor cannot: recoil, flinches, grips and planted feet."""
    with context.host.play(context.file) as match:
        skirmish = fight(match, context.scaled(SOLDIERS))
        skirmish.play(context.scaled(120))
        cast, creatures = match.sim.catalog.characters, match.sim.state.creatures[1:]
        input_ = "in a fight, with hands on grips and feet planted"
        return race(input_, "ms", lambda: pose_all(cast, creatures), None, context.scaled(31)).result
