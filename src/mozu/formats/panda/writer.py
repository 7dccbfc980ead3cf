"""Writes a model as a .bam that Panda3D's own tools, such as `pview`, show and animate."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
import panda3d.core as p3d

from mozu.core.arrays import F64, I32
from mozu.core.content.files import CONTENT_ROOT, File
from mozu.core.folders import game_folder, write_atomically
from mozu.formats.colors import to_srgb
from mozu.formats.images import read_image
from mozu.formats.model import Clip, Joint, Mesh, Model, PbrMaterial, Sampler, TextureImage, Track
from mozu.formats.morphs import rest_weights
from mozu.formats.panda import morphs
from mozu.formats.transforms import compose, rest_matrices, sample

FINISH_TAG = "mozu-finish"  # a Material that looks right in fixed function cannot hold the PBR factors too
FINISH_TAG_FIELDS = ("color", "roughness", "metallic", "glow", "emission", "cutoff")
CLIP_TAG = "mozu-clip"
STAGES = {
    "color_map": p3d.TextureStage.M_modulate,
    "normal_map": p3d.TextureStage.M_normal,
    "orm_map": p3d.TextureStage.M_selector,
    "emission_map": p3d.TextureStage.M_emission,
}
WRAPS = {
    "repeat": p3d.SamplerState.WM_repeat,
    "clamp": p3d.SamplerState.WM_clamp,
    "mirror": p3d.SamplerState.WM_mirror,
}

_BUNDLE_NAME = "skeleton"  # Panda3D plays a clip only on a character of the same name
_FRAMES_PER_SECOND = 60
_MAX_FRAMES = 65534  # the format counts them in 16 bits


def write_bam(model: Model, path: Path) -> None:
    """Image files are referred to by their path from `path`, and need not exist yet. Raises OSError."""
    root = p3d.ModelRoot(path.stem)
    body = root
    joints: list[p3d.CharacterJoint] = []
    rest = rest_weights(model.meshes)
    if rest or (model.joints and (model.meshes or not model.clips)):
        body, joints = _character(model.joints)
        root.add_child(body)
    sliders = morphs.add_sliders(body, list(rest)) if rest else {}
    if any(rest.values()):
        body.set_tag(morphs.REST_TAG, msgspec.json.encode(rest, enc_hook=float).decode())
    bones = [p3d.JointVertexTransform(joint) for joint in joints]
    wardrobe = _StateCache(path.parent)
    for mesh in model.meshes:
        node = p3d.GeomNode(mesh.name)
        for patch, origins in morphs.patches_of(mesh) if mesh.morphs else [(mesh, None)]:
            node.add_geom(_geom(patch, bones, sliders, origins), wardrobe.state(mesh))
        node.set_tag(FINISH_TAG, _finish_tag(mesh.pbr))
        body.add_child(node)
    _add_markers(model, body, joints)
    for clip in model.clips:
        root.add_child(_animation(clip, model.joints, rest))
    write_atomically(path, _encode(root))


def apply_sampler(texture: p3d.Texture, sampler: Sampler) -> None:
    if sampler == Sampler():
        return
    texture.wrap_u, texture.wrap_v = WRAPS[sampler.wrap_u], WRAPS[sampler.wrap_v]
    if sampler.is_nearest:
        texture.magfilter = p3d.SamplerState.FT_nearest
        texture.minfilter = p3d.SamplerState.FT_nearest_mipmap_linear
        texture.anisotropic_degree = 1  # with more, drivers filter after all


def _finish_tag(pbr: PbrMaterial) -> str:
    factors = {name: getattr(pbr, name) for name in FINISH_TAG_FIELDS}
    if not any(pbr.emission):
        del factors["emission"]
    return msgspec.json.encode(
        {name: np.asarray(value, float).tolist() for name, value in factors.items() if value is not None}
    ).decode()


def _encode(root: p3d.PandaNode) -> bytes:
    stream, bam = p3d.StringStream(), p3d.BamFile()
    bam.open_write(stream)
    bam.writer.set_file_texture_mode(p3d.BamWriter.BTM_unchanged)
    bam.write_object(root)
    bam.close()
    return bytes(stream.data)


def _panda_matrix(matrix: F64) -> p3d.LMatrix4:
    return p3d.LMatrix4(*matrix.T.ravel())


def _character(joints: list[Joint]) -> tuple[p3d.Character, list[p3d.CharacterJoint]]:
    character = p3d.Character(_BUNDLE_NAME)
    bundle = character.get_bundle(0)
    top = p3d.PartGroup(bundle, "<skeleton>")
    made: list[p3d.CharacterJoint] = []
    for joint in joints:
        rest = _panda_matrix(compose(joint.translation, joint.rotation, joint.scale))
        parent = top if joint.parent < 0 else made[joint.parent]
        made.append(p3d.CharacterJoint(character, bundle, parent, joint.name, rest))
    bundle.sort_descendants()
    return character, made


def _add_markers(model: Model, body: p3d.PandaNode, joints: list[p3d.CharacterJoint]) -> None:
    rest = rest_matrices(model.joints)
    for marker in model.markers:
        parent, place = body, compose(marker.position, marker.rotation)
        if marker.joint >= 0 and joints:
            parent = p3d.PandaNode(model.joints[marker.joint].name)
            body.add_child(parent)
            joints[marker.joint].add_net_transform(parent)
            place = np.linalg.pinv(rest[marker.joint]) @ place
        node = p3d.ModelNode(marker.name)
        node.set_preserve_transform(p3d.ModelNode.PT_local)  # or a loader's flattening would remove it
        node.set_transform(p3d.TransformState.make_mat(_panda_matrix(place)))
        parent.add_child(node)


def _geom(
    mesh: Mesh,
    bones: list[p3d.JointVertexTransform],
    sliders: dict[str, p3d.CharacterVertexSlider],
    origins: I32 | None,
) -> p3d.Geom:
    columns: list[morphs.Column] = [
        ("vertex", p3d.Geom.NT_float32, p3d.Geom.C_point, mesh.positions.astype(np.float32)),
        ("normal", p3d.Geom.NT_float32, p3d.Geom.C_normal, mesh.normals.astype(np.float32)),
        ("texcoord", p3d.Geom.NT_float32, p3d.Geom.C_texcoord, mesh.uvs.astype(np.float32)),
    ]
    if mesh.colors is not None:
        columns.append(("color", p3d.Geom.NT_uint8, p3d.Geom.C_color, mesh.colors.astype(np.uint8)))
    layout, blends = p3d.GeomVertexFormat(), None
    if bones and mesh.joints is not None:
        blends, rows = _blend_table(mesh, bones)
        columns.append(("transform_blend", p3d.Geom.NT_uint32, p3d.Geom.C_index, rows[:, None]))
    if origins is not None:
        columns.append(
            (morphs.ORIGIN, p3d.Geom.NT_float32, p3d.Geom.C_other, origins[:, None].astype(np.float32))
        )
        columns += morphs.morph_columns(mesh)
    if blends or mesh.morphs:
        animation = p3d.GeomVertexAnimationSpec()
        animation.set_panda()
        layout.set_animation(animation)
    for name, number, contents, values in columns:
        layout.add_array(p3d.GeomVertexArrayFormat(name, values.shape[1], number, contents))
    vertices = p3d.GeomVertexData(mesh.name, p3d.GeomVertexFormat.register_format(layout), p3d.Geom.UH_static)
    for index, (*_, values) in enumerate(columns):
        vertices.modify_array_handle(index).set_data(values.tobytes())
    if blends:
        vertices.set_transform_blend_table(blends)
    if mesh.morphs:
        vertices.set_slider_table(morphs.slider_table(mesh, sliders))
    short = len(mesh.positions) < 0xFFFF
    triangles = p3d.GeomTriangles(p3d.Geom.UH_static)
    triangles.set_index_type(p3d.Geom.NT_uint16 if short else p3d.Geom.NT_uint32)
    indices = mesh.triangles.astype(np.uint16 if short else np.uint32)
    triangles.modify_vertices().modify_handle().set_data(indices.tobytes())
    geom = p3d.Geom(vertices)
    geom.add_primitive(triangles)
    return geom


def _blend_table(mesh: Mesh, bones: list[p3d.JointVertexTransform]) -> tuple[p3d.TransformBlendTable, I32]:
    """Every distinct mixture of bones, and which one each vertex has."""
    assert mesh.joints is not None and mesh.weights is not None
    mixtures, which = np.unique(np.hstack([mesh.joints, mesh.weights]), axis=0, return_inverse=True)
    table = p3d.TransformBlendTable()
    table.set_rows(p3d.SparseArray.range(0, len(mesh.positions)))
    rows = []
    for mixture in mixtures.tolist():
        blend = p3d.TransformBlend()
        for joint, weight in zip(mixture[:4], mixture[4:], strict=True):
            blend.add_transform(bones[int(joint)], weight)
        rows.append(table.add_blend(blend))
    return table, np.array(rows, np.int32)[which.ravel()]


def _animation(clip: Clip, joints: list[Joint], rest: dict[str, float]) -> p3d.AnimBundleNode:
    """Panda3D wants every joint at every frame, so the sparse keys are baked over the rest pose."""
    times = np.linspace(0, clip.duration, min(round(clip.duration * _FRAMES_PER_SECOND) + 1, _MAX_FRAMES))
    rate = (len(times) - 1) / clip.duration if len(times) > 1 else _FRAMES_PER_SECOND
    bundle = p3d.AnimBundle(_BUNDLE_NAME, rate, len(times))
    top = p3d.AnimGroup(bundle, "<skeleton>")
    moving: dict[tuple[str, str], Track] = {(track.bone, track.channel): track for track in clip.tracks}
    channels: list[p3d.AnimChannelMatrixXfmTable] = []
    for joint in joints:
        channel = p3d.AnimChannelMatrixXfmTable(
            top if joint.parent < 0 else channels[joint.parent], joint.name
        )
        for name, letters in (("translation", "xyz"), ("rotation", "hpr"), ("scale", "ijk")):
            track = moving.get((joint.name, name))
            values = sample(track, times) if track else np.array([getattr(joint, name)])
            if name == "rotation":
                values = np.array([p3d.LQuaterniond(w, x, y, z).get_hpr() for x, y, z, w in values.tolist()])
            for letter, table in zip(letters, values.T, strict=True):
                frames = table if np.ptp(table) > 1e-7 else table[:1]
                channel.set_table(letter.encode(), p3d.CPTA_stdfloat(p3d.PTA_stdfloat(frames.tolist())))
        channels.append(channel)
    if clip.morph_tracks:
        morphs.add_channels(bundle, clip, times, rest)
    bundle.sort_descendants()
    node = p3d.AnimBundleNode(clip.name, bundle)
    node.set_tag(CLIP_TAG, msgspec.json.encode((clip.events, clip.notes), enc_hook=float).decode())
    return node


class _StateCache:
    """Makes render states, which share their textures and stages."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._textures: dict[TextureImage, p3d.Texture] = {}
        self._stages = {name: p3d.TextureStage(name) for name in STAGES}
        for sort, (name, stage) in enumerate(self._stages.items()):
            stage.set_mode(STAGES[name])
            stage.set_sort(sort)

    def state(self, mesh: Mesh) -> p3d.RenderState:
        pbr, model = mesh.pbr, p3d.NodePath("")
        model.set_material(_material(pbr))
        model.set_attrib(p3d.ColorAttrib.make_off() if mesh.colors is None else p3d.ColorAttrib.make_vertex())
        model.set_color_scale(*to_srgb(pbr.color[:3]), pbr.color[3])
        for name, stage in self._stages.items():
            if picture := getattr(pbr, name):
                model.set_texture(stage, self._texture(picture))
        if pbr.alpha == "cutout" and pbr.cutoff is not None:
            test = p3d.AlphaTestAttrib
            model.set_attrib(test.make(test.M_greater_equal, min(pbr.cutoff, 1.0)))
        elif pbr.alpha != "opaque":
            modes = p3d.TransparencyAttrib
            model.set_transparency(modes.M_binary if pbr.alpha == "cutout" else modes.M_alpha)
        if pbr.two_sided:
            model.set_two_sided(True)
        if pbr.unlit:
            model.set_light_off(1)
        return model.get_state()

    def _texture(self, picture: TextureImage) -> p3d.Texture:
        if picture not in self._textures:
            texture = self._textures[picture] = p3d.Texture(picture.file.stem)
            texture.set_minfilter(p3d.SamplerState.FT_linear_mipmap_linear)
            texture.set_anisotropic_degree(4)
            apply_sampler(texture, picture.sampler)
            if not picture.data and (reference := self._reference(picture.file)):
                texture.set_filename(p3d.Filename.from_os_specific(reference))
            else:
                pixels = read_image(picture)
                texture.setup_2d_texture(
                    *pixels.shape[1::-1], p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba
                )
                texture.set_ram_image_as(pixels[::-1].tobytes(), "RGBA")
        return self._textures[picture]

    def _reference(self, file: File) -> str | None:
        """The path by which `pview` finds an image, if it can."""
        mounted = file.path.startswith(CONTENT_ROOT + "/")
        path = game_folder() / str(file) if mounted else Path(str(file))
        if not mounted or path.is_file():
            with suppress(ValueError):  # it is on another drive
                return os.path.relpath(path, self._folder)
        return None


def _material(pbr: PbrMaterial) -> p3d.Material:
    """It has no diffuse colour, which would hide the vertices' colours and the colour scale."""
    material = p3d.Material(pbr.name)
    material.set_roughness(pbr.roughness)
    emission = np.multiply(pbr.glow, pbr.color[:3]) + (0 if pbr.emission_map else pbr.emission)
    material.set_emission((*to_srgb(emission), 1))
    return material
