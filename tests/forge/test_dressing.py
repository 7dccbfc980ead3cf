import numpy as np
import pytest

from scenes import ROOT, Player

LEAST = {"yard": 100, "pumphouse": 40, "range": 50, "tarn": 25, "works": 300, "valley": 180, "town": 600}


@pytest.mark.parametrize("name", LEAST)
def test_a_shipped_levels_loose_things_are_at_rest_and_stay_so_when_woken(name, tmp_path):
    player = Player(ROOT / "maps" / f"{name}.map", tmp_path)
    things, entities = player.sim.state.loose, player.sim.level.entities
    before = things["position"].copy()
    assert len(things) >= LEAST[name] and not things["is_awake"].any() and not player.sim.level.warnings
    is_free = ~things["is_fixed"] & ~things["is_at_home"]
    things["is_awake"][is_free], things["calm"][is_free] = True, 0
    knocks = player.events("wait 20", "knock")
    things = player.sim.state.loose[: len(before)]
    moved = things["entity"][(np.abs(things["position"] - before).max(axis=1) > 0.01) | things["is_gone"]]
    assert [(entities[each].keys["model"], entities[each].position) for each in moved] == [] and not knocks
    player.game.close()
