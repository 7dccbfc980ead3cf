import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from awkward_meshes import AWKWARD, flat, sheet, tube
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.formats.model import Joint, Model, PbrMaterial, TextureImage
from mozu.formats.model_loader import load_model
from mozu.geometry.bvh import build_bvh
from mozu.geometry.capsules import capsule_overlap
from mozu.geometry.raycast import cast_rays
from mozu.level.lod.collapse import Collapser
from mozu.level.lod.surface import Welded
from mozu.level.polygons import area_normals
from mozu.level.simplify import coarser_levels, load_lods, load_rough

BETWEEN_SAMPLES = 1.3  # times its stated error that a level may be off, where it was not measured


def corners_of(meshes):
    return np.concatenate([mesh.positions[mesh.triangles] for mesh in meshes]).astype(float)


def area_of(meshes):
    return np.linalg.norm(area_normals(corners_of(meshes)), axis=1).sum()


def is_within(meshes, others, reach):
    """By the collision code, at the vertices and at random points."""
    corners, bvh, random = corners_of(meshes), build_bvh(corners_of(others)), np.random.default_rng(0)
    chosen = corners[random.integers(len(corners), size=600)]
    points = np.einsum("tc,tcv->tv", random.dirichlet(np.ones(3), len(chosen)), chosen)
    points = np.concatenate([points, np.unique(corners.reshape(-1, 3), axis=0)[:1500]])
    return all(capsule_overlap(bvh, point, point, reach)[0] > 0 for point in points)


def assert_honest(model):
    levels = coarser_levels(model)
    for level in levels:
        assert is_within(model.meshes, level.meshes, BETWEEN_SAMPLES * level.error)
        assert is_within(level.meshes, model.meshes, BETWEEN_SAMPLES * level.error)
        assert area_of(level.meshes) == pytest.approx(area_of(model.meshes), rel=0.15)
    return levels


def seen_from_the_front(meshes, column):
    """That column of what a grid of rays meets first."""
    starts = np.mgrid[-0.385:0.39:0.013, -2:-1, 0.02:0.98:0.013].reshape(3, -1).T
    corners = corners_of(meshes)
    hits = cast_rays(build_bvh(corners), starts, starts * (1, -1, 1))
    assert (hits.triangles >= 0).all()
    points, (a, b, c) = starts + np.outer(hits.distances, (0, 1, 0)), corners[hits.triangles].swapaxes(0, 1)
    shares = np.linalg.norm([np.cross(p - points, q - points) for p, q in ((b, c), (c, a), (a, b))], axis=2)
    values = np.concatenate([getattr(mesh, column)[mesh.triangles] for mesh in meshes])[hits.triangles]
    return np.einsum("ct,tcv->tv", shares / shares.sum(axis=0), values)


@pytest.mark.parametrize("name", AWKWARD)
def test_every_level_is_within_its_error_both_ways_and_keeps_its_area(name):
    assert assert_honest(Model(AWKWARD[name]()))


@settings(max_examples=12)
@example(1, 0.029, 0.285, 1.0)  # holes that meet at their corners
@given(st.integers(0, 2**32), st.floats(0, 0.2), st.floats(0, 0.3), st.sampled_from([0.01, 1.0, 300.0]))
def test_so_is_a_crumpled_sheet_with_holes_at_any_size(seed, depth, holes, size):
    random = np.random.default_rng(seed)
    waves, kept = random.uniform(1, 9, 2), random.random((14, 14)) >= holes
    mesh = sheet(
        lambda u, v: (u * size, size * depth * np.sin(waves[0] * u) * np.cos(waves[1] * v), v * size),
        14,
        14,
        keeps=lambda column, row: kept[column, row],
    )
    assert_honest(Model([mesh]))


@pytest.mark.parametrize("name", ["gltf/Fox.glb", "gltf/CesiumMan.glb", "obj/spider.obj"])
def test_so_are_public_models(public_data, name):
    assert assert_honest(load_model(File.on_disk(public_data / name)))


def test_remembering_refusals_leaves_about_as_few_triangles_as_trying_everything_again():
    welded = Welded(load_model(content("models/weapons/grenade.bam")), keeps_looks=True)
    quick, thorough = (Collapser(welded.surface, welded.samples(), each) for each in (False, True))
    for tolerance in welded.size * 2 ** np.arange(-10, -5, 0.5):
        left, fewest = (len(each.collapse_within(tolerance)[0]) for each in (quick, thorough))
        assert left <= 1.1 * fewest
    assert left < 0.5 * len(welded.surface.corners)


def test_a_flat_board_comes_down_to_a_few_triangles_at_once():
    first = coarser_levels(Model(AWKWARD["board"]()))[0]
    assert first.error < 0.001 and len(first.meshes[0].triangles) <= 4
    assert area_of(first.meshes) == pytest.approx(1)


@pytest.mark.parametrize("name", ["painted", "label"])
def test_colours_stay_where_they_were(name):
    meshes = AWKWARD[name]()
    levels = [level for level in coarser_levels(Model(meshes)) if level.error < 0.04]
    assert levels
    for level in levels:
        change = np.abs(seen_from_the_front(level.meshes, "colors") - seen_from_the_front(meshes, "colors"))
        assert (change.max(axis=1) > 40).mean() <= 2 * level.error


def test_a_texture_slides_no_further_than_the_error_even_on_a_flat_with_a_seam():
    pbr = PbrMaterial(color_map=TextureImage(content("textures/any.png")))
    left, right = (sheet(lambda u, v, x=x: (u / 2 + x, 0.0, v), 12, 20, pbr=pbr) for x in (-0.5, 0.0))
    mesh = replace(
        left,
        positions=np.concatenate([left.positions, right.positions]),
        normals=np.concatenate([left.normals, right.normals]),
        uvs=np.concatenate([left.uvs + 0.1 * left.uvs**2, right.uvs + 5]),
        triangles=np.concatenate([left.triangles, right.triangles + len(left.positions)]),
    )
    levels = [level for level in coarser_levels(Model([mesh])) if level.error < 0.01]
    assert len(levels[-1].meshes[0].triangles) < 0.2 * len(mesh.triangles)
    for level in levels:
        slid = seen_from_the_front(level.meshes, "uvs") - seen_from_the_front([mesh], "uvs")
        assert np.linalg.norm(slid * (0.5, 1), axis=1).max() < 2 * level.error


def test_normals_that_shade_a_flat_are_kept():
    mesh = sheet(flat, 24, 8)
    turns = 0.8 * np.sin(4 * np.pi * mesh.uvs[:, 0])
    mesh.normals = np.column_stack([np.sin(turns), -np.cos(turns), 0 * turns])
    level = [level for level in coarser_levels(Model([mesh])) if level.error < 0.01][-1]
    turned = seen_from_the_front(level.meshes, "normals") - seen_from_the_front([mesh], "normals")
    assert np.linalg.norm(turned, axis=1).max() < 0.35  # about 20°, of the 46° that they lean


def test_a_straight_arm_keeps_its_elbow():
    arm = sheet(tube(0.05), 8, 20)
    lower = np.clip((arm.positions[:, 2] - 0.45) / 0.1, 0, 1)
    arm.joints = np.tile(np.array([0, 1, 0, 0], np.uint8), (len(lower), 1))
    arm.weights = np.column_stack([1 - lower, lower, 0 * lower, 0 * lower])
    levels = coarser_levels(Model([arm], [Joint("upper", -1), Joint("lower", 0, (0, 0, 0.5))]))
    heights = [level for level in levels if level.error < 0.02][-1].meshes[0].positions[:, 2]
    assert len(heights) < 0.4 * len(lower) and (np.abs(heights - 0.5) < 0.06).sum() >= 5


def test_a_soldier_has_ever_fewer_triangles_and_keeps_his_outline_and_weights():
    soldier = load_lods(content("models/people/soldier.bam"))
    meshes = [soldier.model.meshes[0], *(level.meshes[0] for level in soldier.coarser)]
    assert all(len(far.triangles) <= 0.75 * len(near.triangles) for near, far in itertools.pairwise(meshes))
    assert len(meshes[-1].triangles) < 0.1 * len(meshes[0].triangles)
    rough = next(level for level in soldier.coarser if level.error > 0.015)
    starts = np.mgrid[-0.8:0.8:0.02, 2:3, 0:1.9:0.02].reshape(3, -1).T
    whole, coarse = (
        cast_rays(build_bvh(corners_of(each)), starts, starts * (1, -1, 1)).triangles >= 0
        for each in (soldier.model.meshes, rough.meshes)
    )
    assert (coarse != whole).sum() < 0.1 * whole.sum()
    assert np.allclose(meshes[-1].weights.sum(axis=1), 1, atol=1e-3)


def test_what_is_walked_into_is_within_five_centimetres_of_what_is_drawn():
    file = content("models/props/boulder.bam")
    whole, rough = load_model(file).meshes, load_rough(file)
    assert len(corners_of(rough)) < 0.3 * len(corners_of(whole))
    assert is_within(whole, rough, BETWEEN_SAMPLES * 0.05) and is_within(rough, whole, BETWEEN_SAMPLES * 0.05)
