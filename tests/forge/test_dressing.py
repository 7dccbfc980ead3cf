import numpy as np
import pytest

from scenes import ROOT, Player

LEAST = {"yard": 100, "pumphouse": 40, "range": 50, "tarn": 25, "works": 300, "valley": 180, "town": 600}
LEAST |= {"dam": 200}


@pytest.mark.parametrize("name", LEAST)
def test_a_shipped_levels_loose_things_fall_asleep_where_they_were_put_unheard(name, tmp_path):
    player = Player(next(ROOT.glob(f"maps/{name}.map*")), tmp_path)
    before, level = player.sim.state.loose["position"].copy(), player.sim.level
    assert len(before) >= LEAST[name] and not level.warnings and not player.events("wait 60", "knock")
    things = player.sim.state.loose
    is_restless = (
        things["is_awake"] | things["is_gone"] | (np.abs(things["position"] - before) > 0.015).any(axis=1)
    )
    assert [level.entities[each].position for each in things["entity"][is_restless]] == []
    player.game.close()
