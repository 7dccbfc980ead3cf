import numpy as np

from mozu.app.layers import LAYERS
from mozu.client.ui.frame_times import graph
from mozu.core.profiling import CostMeter
from mozu.sim.world import SYSTEMS


def test_the_overlay_shows_only_while_it_is_asked_for(watch):
    game = watch()
    plain = game.picture("wait 2")
    is_changed = np.abs(game.picture("d_frametimes; wait 3") - plain).max(axis=2) > 30
    assert is_changed[:, 160:].mean() > 0.2 and is_changed[:, :100].mean() < 0.01
    assert np.abs(game.picture("d_frametimes; wait 1") - plain).max(axis=2)[:, 160:].mean() < 2


def test_every_task_of_a_tick_and_a_frame_is_metered_by_its_own_name(watch):
    game, meter = watch(), CostMeter()
    game.picture("wait 1")
    spent = {name for name, seconds in meter.take().items() if seconds > 0}
    assert spent >= {name for name, _ in (*SYSTEMS, *LAYERS)}


def test_a_bar_is_as_tall_as_its_frame_was_long_and_a_late_one_stands_out():
    pixels = graph(np.array([(2.0, 10.0), (2.0, 10.0), (2.0, 30.0)]))
    assert (pixels[..., 3] == 255).sum(axis=0).tolist() == [10, 10, 30]
    assert (pixels[0] == pixels[0, 0]).all() and (pixels[5, 2] != pixels[5, 0]).any()
