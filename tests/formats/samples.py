"""Small models and files that the tests of several formats share."""

import numpy as np

from mozu.core.content.files import File
from mozu.formats.images import encode_png
from mozu.formats.model import Clip, Joint, Marker, Mesh, Model, PbrMaterial, TextureImage, Track
from mozu.formats.transforms import compose, rest_matrices, sample

QUARTER = 0.5**0.5

OBJ = """# a wall and a gable
mtllib house.mtl
v 0 0 0
v 2 0 0
v 2 1 0
v 0 1 0
v 1 1.5 -2.5e-1
vt 0 0
vt 1 0.5
vn 0 0 1
g wall
usemtl brick
f 1/1/1 2/2/1 3/2/1 4/1/1
g gable
s 1
f -2 -3 -1
"""

MTL = """newmtl brick
Kd 1 0.5 0
Ns 30
d 0.75
map_Kd -s 2 2 1 brick.png
"""

EGG = """<CoordinateSystem> { Y-Up }
<Texture> paint { "brick.png" }
<VertexPool> points {
  <Vertex> 0 { 0 0 0 <UV> { 0 0 } <RGBA> { 1 0 0 1 } }
  <Vertex> 1 { 1 0 0 <UV> { 1 0 } <RGBA> { 0 1 0 1 } }
  <Vertex> 2 { 1 2 0 <UV> { 1 1 } <RGBA> { 0 1 0 1 } }
  <Vertex> 3 { 0 2 0 <UV> { 0 1 } <RGBA> { 0 1 0 1 } }
}
<Group> sign {
  <Polygon> { <TRef> { paint } <BFace> { 1 } <VertexRef> { 0 1 2 3 <Ref> { points } } }
}
<Group> muzzle { <Transform> { <Translate> { 1 2 3 } } }
"""

MQX = """<?xml version="1.0" encoding="UTF-8"?>
<MetasequoiaDocument>
  <IncludedBy>guard.mqo</IncludedBy>
  <Plugin.BD1224DB.0000002C name="Motion">
    <XSFormat version="0.2">
      <XSConfig><XSFileConfig FPS="30.00"/></XSConfig>
      <XSAnimationContainer>
        <XSAnimationSet name="お辞儀">
          <XSAnimation frame="0">
            <XSAnimationKey name="背骨"/>
            <XSAnimationKey name="頭"/>
          </XSAnimation>
          <XSAnimation frame="45">
            <XSAnimationKey name="背骨"><q>-0.707107 0.000000 0.000000 0.707107</q></XSAnimationKey>
            <XSAnimationKey name="頭"><q>0 0 0 -1</q></XSAnimationKey>
          </XSAnimation>
        </XSAnimationSet>
        <XSAnimationSet name="turn">
          <XSAnimation frame="15">
            <XSAnimationKey name="腰"><q>0 0.6 0 0.8</q></XSAnimationKey>
          </XSAnimation>
        </XSAnimationSet>
      </XSAnimationContainer>
    </XSFormat>
  </Plugin.BD1224DB.0000002C>
</MetasequoiaDocument>
"""


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return File.on_disk(path)


def gradient(height=16, width=16):
    """Redder downward and greener to the right, so that any flip shows."""
    rows, columns = np.mgrid[:height, :width]
    planes = [rows * 255 // height, columns * 255 // width, 0 * rows + 90, 0 * rows + 255]
    return np.dstack(planes).astype(np.uint8)


def signpost(folder):
    """A skinned, textured, animated square with a marker."""
    paint, bumps = (
        TextureImage(saved(folder / name, encode_png(gradient()))) for name in ("paint.png", "bumps.png")
    )
    pbr = PbrMaterial(
        "enamel", (0.5, 0.25, 1.0, 0.75), 0.4, 1.0, (2.0, 4.0, 0.0), paint, bumps, paint, "blend", True
    )
    board = Mesh(
        "看板",
        pbr,
        np.float32([[0, 0, 0], [1, 0, 0], [1, 0, 2], [0, 0, 2]]),
        np.float32([[0, -1, 0]] * 4),
        np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]),
        np.int32([[0, 1, 2], [0, 2, 3]]),
        np.uint8([[255, 128, 0, 255]] * 2 + [[0, 9, 200, 40]] * 2),
        np.uint8([[0, 0, 0, 0], [0, 1, 0, 0], [1, 2, 0, 0], [2, 0, 0, 0]]),
        np.float32([[1, 0, 0, 0], [0.75, 0.25, 0, 0], [0.6, 0.4, 0, 0], [1, 0, 0, 0]]),
    )
    joints = [
        Joint("foot", -1, (0.0, 1.0, 0.0), (0.0, 0.0, 0.6, 0.8)),
        Joint("post", 0, (0.0, 0.0, 1.0), (QUARTER, 0.0, 0.0, QUARTER), (2.0, 2.0, 2.0)),
        Joint("arm", 0, (1.0, 0.0, 0.5)),
    ]
    tracks = [
        Track("post", "rotation", np.float32([0, 1]), np.float32([[0, 0, 0, 1], [0, -0.6, 0, -0.8]])),
        Track("arm", "translation", np.float32([0, 0.25]), np.float32([[1, 0, 0], [1, 2, 3]]), stepped=True),
        Track("arm", "scale", np.float32([0, 1]), np.float32([[1, 1, 1], [1, 2, 3]])),
    ]
    clip = Clip("wave", 1.5, tracks, [(0.5, "creak")], {"speed": 2.0})
    return Model([board], joints, [Marker("muzzle", (1.0, 2.0, 3.0), (0.6, 0.0, 0.0, 0.8), 1)], [clip])


def posed(model, clip, seconds):
    """Every vertex of a skinned model at a moment of a clip."""
    values = {(track.bone, track.channel): sample(track, np.array([seconds]))[0] for track in clip.tracks}
    pose = []
    for joint in model.joints:
        channels = ("translation", "rotation", "scale")
        local = compose(*(values.get((joint.name, name), getattr(joint, name)) for name in channels))
        pose.append(local if joint.parent < 0 else pose[joint.parent] @ local)
    skin = np.array(pose) @ np.linalg.inv(rest_matrices(model.joints))
    return np.vstack([skinned(mesh.positions, mesh.joints, mesh.weights, skin) for mesh in model.meshes])


def skinned(positions, joints, weights, matrices):
    points = np.column_stack([positions, np.ones(len(positions))])
    return np.einsum("vk,vkij,vj->vi", weights, matrices[joints], points)[:, :3]


def face_normals(mesh):
    """As long as each triangle's area."""
    a, b, c = mesh.positions[mesh.triangles].transpose(1, 0, 2).astype(np.float64)
    return np.cross(b - a, c - a) / 2
