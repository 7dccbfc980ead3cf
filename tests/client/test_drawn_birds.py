import numpy as np
import pytest

from mozu.client.audio.world_sounds import bird_loop
from mozu.core.content.mounts import content
from scenes import box, entity

FLOOR = box((-12, -12, -1), (12, 12, 0))


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_a_bird_is_drawn_where_it_is_and_beats_its_wings(watch, pipeline):
    watcher = watch(floor=FLOOR, settings=[f"r_pipeline={pipeline}"])
    watcher.run("god; birds 1; wait 1")
    row, column = watcher.pixel_of((0, 2.5, 2.4))
    heights = []
    for _ in range(8):
        watcher.run("wait 2")
        watcher.sim.state.birds["position"], watcher.sim.state.birds["velocity"] = (0, 2.5, 2.4), (0, 5, 0)
        rows, columns = np.nonzero(watcher.picture()[:80].max(axis=2) < 110)
        assert columns.mean() == pytest.approx(column, abs=12)
        heights.append(row - rows.mean())
    assert max(heights) - min(heights) > 4


def test_two_thousand_birds_take_two_draw_calls(watch):
    before, after = watch(floor=FLOOR).run("dump render; god; birds 2000; wait 3; dump render")
    assert 0 < after["draw_calls"] - before["draw_calls"] <= 2


def test_d_rendernode_draws_polygons_and_routes(watch):
    watcher = watch(floor=FLOOR, entities=[entity("npc_soldier", at=(-3, 5, 1), targetname="guard")])
    plain = watcher.picture("ignoreall; goto guard 6 5 0; wait 2")
    marked = watcher.picture("d_rendernode")
    gain = watcher.color_at(marked, (2, 8, 0)) - watcher.color_at(plain, (2, 8, 0))
    assert gain[2] > gain[0] + 8
    row, column = watcher.pixel_of((1, 5, 0.16))
    assert (marked[row - 2 : row + 3, column] @ (-0.5, 1, -0.5)).max() > 50


def test_a_flock_is_heard_from_where_it_is(play):
    player = play(floor=FLOOR)
    assert not list(bird_loop(player.sim.state.birds, (0, 0, 0)))
    player.run("spawn env_birds 30 0 5")
    [cue] = bird_loop(player.sim.state.birds, (0, 0, 0))
    assert cue.position == pytest.approx((30, 0, 5), abs=4) and content(f"sounds/{cue.name}.ogg").exists
