import numpy as np
import pytest
from PIL import Image

from mozu.client.render.cull_bins import FAR_STANDS, GROUND, NEAR_STANDS
from scenes import entity
from terrains import blank_cells, terrain

START = entity("info_player_start", at=(16, 3, 6), angle=90)
ROAD, GRASS, HOLE, LAKE = (12, 14, 2), (16, 14, 2), (20, 14, 2), (16, 26, 1.5)


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_tiles_holes_water_and_objects_are_drawn_and_culled(watch, tmp_path, pipeline):
    heights, cells, objects = np.full((33, 33), 2.0), blank_cells(32, 32), blank_cells(32, 32)
    heights[21:], cells[12:16, 10:14, 0], cells[12:16, 18:22, 3], objects[18, 28, 0] = 0, 4, 0, 4
    layers = (
        terrain(tmp_path, "a", heights, cells=cells, objects=objects),
        terrain(tmp_path, "b", np.zeros((2, 4)), at=(0, 20, 1.5), cell=11, water=1),
    )
    watcher = watch(entities=layers, floor="", start=START, settings=[f"r_pipeline={pipeline}"])
    picture = watcher.picture("noclip; setpos 16 3 10; setang 0 -35; wait 1")
    road, grass, hole, lake = (watcher.color_at(picture, place) for place in (ROAD, GRASS, HOLE, LAKE))
    assert grass[1] > grass[2] + 20 and abs(road[1] - road[2]) < 12
    assert hole[2] > grass[2] + 60 and lake[2] > lake[0]
    row, column = watcher.pixel_of(LAKE)
    assert (
        np.abs(watcher.picture("wait 90") - picture)[row - 3 : row + 3, column - 20 : column + 20].max() > 1
    )

    ground = watcher.scene.terrain.layers[0]
    (ahead,) = watcher.run("dump render")
    assert ground.visible.tolist() == [0]
    (behind,) = watcher.run("setang 180 0; wait 1; dump render")
    assert ground.visible.tolist() == [] and behind["triangles"] < ahead["triangles"] - 800


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_a_texture_follows_a_road_round_a_bend_and_a_cells_own_corners(watch, tmp_path, pipeline):
    for folder in ("mod/config", "mod/textures"):
        (tmp_path / folder).mkdir(parents=True)
    Image.fromarray(np.repeat(np.uint8([[[255, 0, 0]] * 8, [[0, 0, 255]] * 8]), 32, 0)).save(
        tmp_path / "mod/textures/halves.png"
    )
    (tmp_path / "mod/config/terrain.toml").write_text("tiles.20 = { texture = 'halves', size = 4.0 }")
    turns = np.radians(np.arange(0, 181, 30))
    outward = np.column_stack([np.cos(turns), np.sin(turns)])
    (tmp_path / "roads.toml").write_text(
        f"[[roads]]\ntile = 20\nwidth = 4\npoints = {((16, 12) + 7 * outward).tolist()}\n"
        + "".join(
            f"[[cells]]\nat = [{x}, {y}]\ntile = 20\nuv = {[[0, (x - 14 + s) / 4] for s in (0, 1, 1, 0)]}\n"
            for x in range(14, 18)
            for y in range(9, 13)
        )
    )
    ground = terrain(tmp_path, "a", np.zeros((33, 33)), mapping="roads")
    settings, mods = [f"r_pipeline={pipeline}"], [tmp_path / "mod"]
    watcher = watch(entities=[ground], floor="", start=START, settings=settings, mods=mods)
    picture = watcher.picture("noclip; setpos 16 12 14; setang 0 -80; wait 1")

    def redness(x, y):
        red, _, blue = watcher.color_at(picture, (x, y, 0), radius=1)
        return red - blue

    for way in outward[1:-1]:  # the top of the picture is on its left
        assert redness(*(16, 12) + 6 * way) > 60 and redness(*(16, 12) + 8 * way) < -60
    assert redness(15.2, 11) < -60 and redness(16.8, 11) > 60


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_a_far_forest_is_a_few_draw_calls_of_impostors_in_its_own_colours(watch, tmp_path, pipeline):
    objects = blank_cells(64, 64)
    objects[44::2, ::2, 0] = 9  # red maples
    ground = terrain(tmp_path, "a", np.zeros((65, 65)), at=(-48, 0, 0), cell=2, objects=objects)
    watcher = watch(entities=[ground], floor="", start=START, settings=[f"r_pipeline={pipeline}"])
    red, green, _ = watcher.color_at(
        watcher.picture("noclip; setpos 16 30 2; wait 1"), (16, 88, 4.5), radius=1
    )
    (drawn,), layer = watcher.run("dump render"), watcher.scene.terrain.layers[0]
    assert red > green + 15 and len(layer.visible) > 250
    assert (
        drawn["draw_calls"] < 12
        and drawn["triangles"] < 12_000
        and watcher.scene.terrain.repeated_triangles < 2 * len(layer.visible)
    )


def test_in_fixed_function_a_flash_darkens_nothing(watch, tmp_path):
    objects = blank_cells(32, 32)
    objects[12, 12:22:3, 0] = 2, 9, 4, 5
    ground = terrain(tmp_path, "a", np.zeros((33, 33)), objects=objects)
    crate = entity("misc_model", at=(15, 7, 0), model="models/props/crate.bam")
    watcher = watch(entities=[ground, crate], floor="", start=START, settings=["r_pipeline=fixed"])
    plain = watcher.picture("wait 90")
    watcher.scene.flashes.shine((16, 5, 1), (1, 1, 1), 8)
    change = watcher.picture() - plain
    assert change.max() > 10 and change.min() > -3


def test_near_trees_are_drawn_before_the_ground_that_they_hide_and_impostors_after_it(watch, tmp_path):
    objects = blank_cells(64, 64)
    objects[20::20, 32, 0] = 9
    ground = terrain(tmp_path, "a", np.zeros((65, 65)), at=(-48, 0, 0), cell=2, objects=objects)
    watcher = watch(entities=[ground], floor="", start=START)
    watcher.run("noclip; setpos 16 30 2; wait 1; dump render")
    drawn = [each.name for each in watcher.scene.post_process.region.make_cull_result_graph().children]
    assert drawn.index(NEAR_STANDS) < drawn.index(GROUND) < drawn.index(FAR_STANDS)
