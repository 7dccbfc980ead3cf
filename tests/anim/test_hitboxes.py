import numpy as np
import pytest

from characters import skinned
from mozu.anim.hitboxes import HitBoxes
from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.formats.model import Joint, Mesh, PbrMaterial
from mozu.formats.model_loader import read_model


def share_let_through(model, clip, seconds):
    """Of rays from all round at points on the posed skin, favouring the triangles that span bones."""
    skeleton, mesh, random = Skeleton(model.joints), model.meshes[0], np.random.default_rng(1)
    boxes, pose = HitBoxes.of(skeleton, model.meshes), pose_at(Rig(skeleton, [clip]), clip.name, seconds)
    owners = mesh.joints[np.arange(len(mesh.joints)), mesh.weights.argmax(1)][mesh.triangles]
    seams = mesh.triangles[(owners != owners[:, :1]).any(1)]
    chosen = np.concatenate([random.choice(seams, 700), random.choice(mesh.triangles, 300)])
    points = skinned(mesh, skeleton, pose)
    targets, size = points[chosen].mean(1), np.ptp(points, axis=0).max()
    ways = random.normal(size=targets.shape)
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    rays = zip((targets - ways * size).tolist(), ways.tolist(), strict=True)
    return np.mean([boxes.first_hit(pose, tuple(start), tuple(way), 2 * size) is None for start, way in rays])


@pytest.mark.parametrize(
    ("file", "name", "seconds"),
    [("standing", "aim", 0), ("standing", "crouch", 0), ("gaits", "sprint", 0.1), ("fighting", "throw", 0.8)],
)
def test_no_seam_of_a_posed_soldier_lets_a_bullet_through(file, name, seconds):
    clip = next(clip for clip in read_model(content(f"models/clips/{file}.glb")).clips if clip.name == name)
    assert share_let_through(read_model(content("models/people/soldier.bam")), clip, seconds) == 0


@pytest.mark.parametrize("name", ["Fox", "CesiumMan"])
def test_other_peoples_models_get_closed_boxes_and_all_four_zones(public_data, name):
    model = read_model(File.on_disk(public_data / "gltf" / f"{name}.glb"))
    assert set(HitBoxes.of(Skeleton(model.joints), model.meshes).zones) == {"head", "torso", "arm", "leg"}
    assert share_let_through(model, model.clips[-1], 0.4) == 0


@pytest.mark.parametrize("name", ["soldier", "heavy"])
@pytest.mark.parametrize(
    ("x", "z", "zone"),
    [
        (0, 1.66, "head"),
        (0, 1.3, "torso"),
        (0.46, 1.15, "arm"),
        (-0.1, 0.4, "leg"),
        (0, 0.3, None),
        (0.4, 1.6, None),
        (0.11, 1.76, None),  # through a corner of the head's box
    ],
)
def test_a_shot_from_the_front_finds_the_zone_that_is_there(name, x, z, zone):
    model = read_model(content(f"models/people/{name}.bam"))
    skeleton = Skeleton(model.joints)
    hit = HitBoxes.of(skeleton, model.meshes).first_hit(
        skeleton.rest, (float(x), 5.0, z), (0.0, -1.0, 0.0), 10.0
    )
    assert (hit and hit[1]) == zone


def test_a_triangle_that_spans_bones_extends_both_and_a_flat_box_is_dropped():
    points = np.float32([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (5, 0, 0), (6, 0, 0), (5, 1, 0)])
    owners = np.uint8([0, 0, 0, 1, 2, 2, 2])[:, None].repeat(4, 1)
    triangles = np.int32([(0, 1, 3), (1, 2, 3), (4, 5, 6)])
    mesh = Mesh(
        "", PbrMaterial(), points, points, points[:, :2], triangles, None, owners, np.full((7, 4), 0.25)
    )
    skeleton = Skeleton([Joint("a", -1), Joint("b", 0), Joint("flat", 0)])
    boxes = HitBoxes.of(skeleton, [mesh])
    assert boxes.joints.tolist() == [0, 1]
    for centre, *axes, half in boxes.placed(skeleton.rest):
        assert np.all(np.abs((points[:4] - centre) @ np.array(axes).T) <= half + 1e-6)


def test_an_arm_held_across_the_chest_does_not_shield_it():
    model = read_model(content("models/people/soldier.bam"))
    skeleton = Skeleton(model.joints)
    boxes = HitBoxes.of(skeleton, model.meshes)
    pose = pose_at(Rig(skeleton, read_model(content("models/clips/standing.glb")).clips), "idle", 0)
    x, y, z = pose[skeleton.index["hand_r"], :3, 3].tolist()
    distance, zone = boxes.first_hit(pose, (x, 5.0, z), (0.0, -1.0, 0.0), 10.0)
    assert (distance < 5 - y, zone) == (True, "torso")
