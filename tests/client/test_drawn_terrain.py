import numpy as np
import pytest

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
