"""Other people's humanoids in the game itself."""

import numpy as np
import pytest

from characters import film, joints, poses, skinned
from humanoids import Rig
from mozu.anim.humanoid.loading import read_person
from mozu.anim.pose_batch import pose_at
from mozu.core.content.mounts import content
from scenes import box, write_mod

KIND = (
    'description = ""\nbehaviour = "soldier"\nmodels = ["models/people/it.%s"]\nweapon = "ak47"\nhealth = 5\n'
)


@pytest.fixture
def meet(play, tmp_path):
    def start(rig, suffix="glb", **options):
        rig.write(tmp_path / f"mod/models/people/it.{suffix}", **options)
        mod = write_mod(tmp_path / "mod", {"config/enemies/it.toml": KIND % suffix})
        game = play(floor=box((-4, -4, -1), (14, 10, 0)), mods=[mod])
        game.run("god; ignoreall; spawn npc_it 0 6 0 -90 it")
        return game, game.sim.catalog.characters.person(f"models/people/it.{suffix}")

    return start


@pytest.mark.parametrize(("seed", "suffix"), [(13, "glb"), (9, "vrm"), (5, "glb")])
def test_he_runs_on_planted_feet_holds_his_gun_and_dies_of_a_shot_in_the_head(meet, seed, suffix):
    game, person = meet(Rig(seed), suffix)
    game.run("goto it 11 6 0; wait 50")
    frames = film(game, 60, 1)
    balls = np.array([[each[f"toe_{side}"][:3, 3] for side in "lr"] for each in frames])
    is_down = balls[..., 2] < balls[..., 2].min() + 0.004
    slides = np.linalg.norm(np.diff(balls, axis=0), axis=2)[is_down[1:] & is_down[:-1]]
    assert len(slides) > 15 and slides.max() < 0.01 and np.ptp(balls[..., 0]) > 2.5

    grip = game.sim.catalog.characters.held("ak47").support
    fist = np.linalg.inv(frames[0]["hand_r"]) @ frames[0]["weapon"][:, 3] * (-1, 1, 1, 1)
    for each in frames:
        x, y, z, _ = np.linalg.inv(each["weapon"]) @ each["hand_l"] @ fist
        assert (x, z) == pytest.approx((grip[0], grip[2]), abs=0.002) and grip[1] - 0.1 < y < grip[1] + 0.002

    game.run("wait 120; save here")
    before = np.array(poses(game.sim)[1])
    x, y, z = (joints(game, 1)["head"][:3, 3] + joints(game, 1)["head_top"][:3, 3]) / 2
    shot = f"setpos {x} {y - 2} 0; lookat {x} {y} {z}; +attack; wait 1; -attack; wait 3"
    assert [each["zone"] for each in game.events(shot, "hit")] == ["head"]
    game.run("wait 150")
    assert joints(game, 1)["head"][2, 3] < 0.4
    game.run("load here")
    assert np.array_equal(poses(game.sim)[1], before)
    assert person.build.joint(Rig(seed).names["shin_l"]) == person.build.joint("shin_l") is not None


def test_a_large_head_does_not_sink_into_the_floor_in_death(meet):
    rig = Rig(1)
    _, person = meet(rig)
    pose, head = pose_at(person.build.rig, "death_left", 9.0), 8 * rig.fleshy.index("head")
    meshes = read_person(content(person.file_name)).model.meshes
    skull = np.vstack([skinned(mesh, person.build.skeleton, pose) for mesh in meshes])[head : head + 8]
    assert skull[:, 2].mean() > 0.4 * np.linalg.norm(skull[1] - skull[0]) > 0.12


def test_a_skeleton_with_no_skin_is_a_warning_and_a_soldier_stands_in(meet, caplog):
    _, person = meet(Rig(0), has_skin=False)
    assert person.file_name == "models/people/soldier.bam" and "no skin that bullets could hit" in caplog.text
