import numpy as np

from offscreen import PLAIN, Watcher
from scenes import entity, write_level


def test_a_fire_is_whole_when_first_seen_and_dies_down_once_it_is_turned_off(tmp_path):
    fire = entity("env_fire", at=(0, 4, 1), targetname="fire")
    player = Watcher(write_level(tmp_path, entities=[fire]), tmp_path, overrides=PLAIN)

    def flames(commands):
        picture = player.picture(commands)
        return np.count_nonzero((picture[..., 0] > 200) & (picture[..., 0] > picture[..., 2] + 60))

    assert flames("wait 1") > 100
    assert flames("fire fire; wait 70") == 0
    assert flames("fire fire; wait 40") > 100
