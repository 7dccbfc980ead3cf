"""Levels of detail, as the game draws them."""

from functools import partial

import numpy as np
import pytest

from awkward_meshes import AWKWARD, sheet
from mozu.client.render.lod import LodView, StaticLods, error_row
from scenes import box, entity

GROUND = box((-8, -8, -1), (8, 8, 0))


def hills(u, v):
    return u - 0.5, 0.05 * np.sin(9 * u) * np.sin(9 * v), v


def write_obj(path, meshes):
    lines, first = [], 1
    for mesh in meshes:
        colors = np.ones_like(mesh.positions) if mesh.colors is None else mesh.colors[:, :3] / 255
        for (x, y, z), color in zip(mesh.positions, colors, strict=True):
            lines.append("v " + " ".join(f"{value:.6f}" for value in (x, z, -y, *color)))
        lines += ["f {} {} {}".format(*triangle) for triangle in mesh.triangles + first]
        first += len(mesh.positions)
    path.write_text("\n".join(lines))
    return path.name


def damage(picture, other):
    """Pixels that are far from all of those within one of them in the other picture, either way."""
    count = 0
    for a, b in ((picture, other), (other, picture)):
        near = np.array([np.roll(b, (y, x), axis=(0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)])
        count += (np.maximum(near.min(axis=0) - a, a - near.max(axis=0)).max(axis=2) > 24).sum()
    return count


def with_and_without(player, views):
    shots = [
        [(player.picture(view), player.scene.drawn()["triangles"]) for view in views]
        for _ in map(player.run, ("noclip", "r_lod off"))
    ]
    return zip(*shots, strict=True)


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_awkward_models_look_the_same_from_near_and_far_with_fewer_triangles(watch, tmp_path, pipeline):
    models = [
        entity("misc_model", at=(1.2 * (n % 5) - 2.4, 3, 0.3 + 1.2 * (n // 5)), model=name, angle=90)
        for n, name in enumerate(write_obj(tmp_path / f"{key}.obj", make()) for key, make in AWKWARD.items())
    ]
    scene = {"floor": GROUND, "sun": "270 30", "settings": [f"r_pipeline={pipeline}"]}
    views = [f"setpos 0.3 {3 - far} 0" for far in (2.5, 6, 15, 40)]
    player = watch(**scene)  # fixed function cuts the ground into more triangles than the models have
    player.resize(640, 360)
    grounds = [each["triangles"] for each in player.run("noclip;" + "; dump render;".join([*views, ""]))]
    player = watch(entities=models, **scene)
    player.resize(640, 360)
    for ((coarse, fewer), (fine, every)), ground in zip(
        with_and_without(player, views), grounds, strict=True
    ):
        assert damage(coarse, fine) < 30  # poles thinner than a pixel flicker
        assert fewer - ground < 0.2 * (every - ground)


def test_a_model_that_is_scaled_up_keeps_its_detail_as_much_further(watch, tmp_path):
    name, counts = write_obj(tmp_path / "hills.obj", [sheet(hills, 30, 30)]), []
    for scale in (1, 20):
        model = entity("misc_model", at=(0, 4 * scale, 0), model=name, angle=90, scale=scale)
        counts.append(watch(entities=[model], floor=GROUND).run("dump render")[0]["triangles"])
    assert counts[0] < 1200 and counts[1] == pytest.approx(counts[0], rel=0.3)


def test_a_merged_fence_is_there_from_afar_and_casts_its_shadow(watch, tmp_path):
    fence = entity("misc_model", at=(0, 2, 0), model=write_obj(tmp_path / "f.obj", AWKWARD["poles"]()))
    shadows, counts = [], []
    for merge in (0, 1):
        player = watch(entities=[fence.replace("}", f'"merge" "{merge}"\n}}')], floor=GROUND, sun="90 45")
        shadows.append(player.picture("setpos 0 1.2 0; setang 0 -75"))
        counts.append(player.run("noclip; setpos 0 -60 0; setang 0 0; dump render")[0]["triangles"])
    assert counts[1] >= counts[0] and np.abs(shadows[0] - shadows[1]).mean() < 1


def test_a_level_is_chosen_for_the_nearest_point_of_a_thing_or_of_its_shadow():
    lods, levels = StaticLods(), [0, 0, 0]
    spheres = np.array([(0, 100, 0, 1), (0, 100, 0, 80), (100, 0, 100, 1)], float)
    sun = (0.5**0.5, 0.0, 0.5**0.5)
    for index, sphere in enumerate(spheres):
        lods.add(sphere, error_row([0, 0.01, 0.05]), partial(levels.__setitem__, index))
    lods.choose(LodView((0.0, 0.0, 0.0), 0.001, sun, 50.0))
    assert levels == [2, 1, 0]


def test_a_scope_and_a_narrow_view_bring_finer_levels(watch, tmp_path):
    model = entity(
        "misc_model", at=(0, 7, 1), model=write_obj(tmp_path / "hills.obj", [sheet(hills, 30, 30)])
    )
    player = watch(entities=[model], floor=GROUND, settings=["r_cull=off", "r_viewmodel=on"])
    usual, narrow, scoped = (
        player.run(f"{commands}; dump render")[0]["triangles"]
        for commands in ("give sniper; wait 90", "fov 30", "fov 75; +aim; wait 60")
    )
    assert usual < narrow < scoped
