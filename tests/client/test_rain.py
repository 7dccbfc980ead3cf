import numpy as np

from mozu.client.audio.world_sounds import ambient_loops
from mozu.client.render.rain_map import RainMap
from mozu.client.viewer import Viewer
from scenes import box

GROUND, ROOF = box((-12, -12, -1), (12, 12, 0)), box((-12, -12, 3), (0, 12, 3.2))


def test_the_rain_map_is_the_same_however_the_eye_came_there(play):
    level = play(ROOF, floor=GROUND).sim.level
    walked, fresh = RainMap(level, []), RainMap(level, [])
    for eye in ((60.0, -50.0, 1.0), (20.0, 3.0, 1.0), (1.5, -2.0, 1.0)):
        walked.follow(np.array(eye))
    fresh.follow(np.array(eye))
    assert bytes(walked.texture.get_ram_image()) == bytes(fresh.texture.get_ram_image())
    assert fresh.heights_at(np.array([(-3.0, 1.0), (3.0, 1.0)])).round(2).tolist() == [np.float32(3.2), 0.0]


def test_rain_silences_the_birds_and_drums_on_a_roof(play):
    player = play(ROOF, floor=GROUND, rain=1)

    def heard(x):
        player.run(f"setpos {x} 0 0")
        viewer = Viewer.of(player.sim, player.game.player, (0.0, 0.0))
        return {cue.name for cue in ambient_loops(viewer, False, False)}

    assert (heard(5), heard(-5)) == ({"wind", "rain"}, {"wind", "rain", "rain_roof"})


def test_rain_falls_and_wets_the_ground_only_beside_the_roof_and_goes_when_a_script_clears_it(watch):
    watcher = watch(ROOF, floor=GROUND, rain=1, settings=["r_preset=low", "r_scale=1"])
    first, second = watcher.picture("setpos -1 0 0; setang 0 -15; wait 2"), watcher.picture("wait 3")
    assert not watcher.scene.is_fixed
    moved, edge = np.abs(first - second).max(axis=2) > 4, first.shape[1] // 2
    assert moved[:, edge + 30 :].sum() > 100 and not moved[70:, : edge - 30].any()
    np.frombuffer(watcher.scene.rain_map.texture.modify_ram_image(), np.float32)[:] = 50.0  # a roof over all
    covered = watcher.picture()
    inside, outside = (
        watcher.color_at(second, (x, 3, 0), 4) / watcher.color_at(covered, (x, 3, 0), 4) for x in (-0.7, 0.7)
    )
    assert (inside == 1).all() and np.abs(outside - 1).min() > 0.05
    watcher.picture("r_pipeline fixed; lua game.weather { weather = 'clear' }")
    assert watcher.scene.rain_map is None and any(watcher.scene.sky.sunlight)
