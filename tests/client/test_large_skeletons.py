import numpy as np
import pytest

from mozu.core.content.files import File
from mozu.formats.gltf.writer import write_glb
from mozu.formats.model import Joint, Mesh, Model, PbrMaterial
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import IDENTITY
from scenes import box


@pytest.mark.parametrize("joints", [52, 65, 256])
def test_the_last_joint_of_a_large_skeleton_moves_its_mesh_in_every_frame(watch, tmp_path, joints):
    flag = Mesh(
        "flag",
        PbrMaterial("red", (1.0, 0.0, 0.0, 1.0)),
        np.float32([[-0.3, 0, 1], [0.3, 0, 1], [0.3, 0, 2], [-0.3, 0, 2]]),
        np.float32([[0, -1, 0]] * 4),
        np.zeros((4, 2), np.float32),
        np.int32([[0, 1, 2], [0, 2, 3]]),
        joints=np.uint8([[joints - 1, joints - 2, 0, 0]] * 4),
        weights=np.float32([[0.5, 0.5, 0, 0]] * 4),
    )
    skeleton = [Joint(f"joint {number}", -1 if number == 0 else 0) for number in range(joints)]
    (path := tmp_path / "flag.glb").write_bytes(write_glb(Model([flag], skeleton)))
    player = watch(floor=box((-8, -8, -1), (8, 8, 0)))
    instance = player.scene.models.add(File.on_disk(path), is_posed=True)
    instance.put((0, 3, 0), 0, 0)
    skin = np.tile(np.eye(4), (joints, 1, 1))
    for x in (-0.8, 0.8, 0):
        skin[-1] = compose((2 * x, 0, 0), IDENTITY, np.ones(3))
        instance.pose(skin)
        picture = player.picture()
        colors = [player.color_at(picture, (place, 3, 1.5)) for place in (-0.8, 0.8, 0)]
        assert [red > 2 * green for red, green, _ in colors] == [x == place for place in (-0.8, 0.8, 0)]
    assert not player.scene.is_fixed
