from pathlib import Path

import pytest

from forge.levels.firing_range import bays, lanes
from mozu.level.collision import Stops
from mozu.sim.factory import unknowns
from scenes import Player

RANGE = Path(__file__).resolve().parents[2] / "maps" / "range.map"


@pytest.fixture
def visitor(tmp_path):
    player = Player(RANGE, tmp_path)
    yield player
    player.game.close()


def test_the_range_loads_with_no_warning_and_starts_alone_with_a_pistol(visitor):
    assert visitor.sim.level.warnings == unknowns(visitor.sim.level, visitor.sim.catalog) == []
    assert len(visitor.sim.state.creatures) == 1
    assert visitor.after("wait 60")["weapon"] == "pistol"


def test_a_walk_along_the_benches_collects_every_weapon(visitor):
    visitor.run("setpos -13 -5.5 0; setang -90 0; +forward; wait 420")
    assert {gun.kind for gun in visitor.sim.state.creatures[0].guns} == set(visitor.sim.catalog.weapons)


def test_a_target_at_each_distance_is_seen_from_the_middle_of_the_firing_line(visitor):
    for distance, x, rise in lanes.STANDS:
        aim = (x + lanes.spacing(distance) / 2, distance + 0.01, rise + 1.3)
        seen = visitor.sim.level.collision.trace((0, 0, 1.62), aim, Stops.SIGHT)
        assert (seen.position[1], seen.material) == (pytest.approx(distance, abs=0.001), "wood")


def test_thin_walls_let_a_rifle_bullet_reach_the_target_behind_and_thick_ones_do_not(visitor):
    visitor.run("give ak47; +aim; wait 120")
    passed = set()
    for index, wall in enumerate(bays.WALLS):
        x = bays.FIRST_WALL + index * bays.WALL_PACE
        shot = f"setpos {x} 5 0; wait 30; lookat {x} 10.5 1.15; +attack; wait 1; -attack; wait 5"
        depths = [impact["pos"][1] - bays.WALLS_Y for impact in visitor.events(shot, "impact")]
        assert depths[0] == pytest.approx(0, abs=0.01)
        if pytest.approx(bays.TARGET_BEHIND, abs=0.01) in depths:
            passed.add(wall)
    assert passed >= {("glass", 10), ("wood_planks", 20), ("metal_corrugated", 2)}
    assert not passed & {("concrete", 300), ("brick", 240), ("stone_wall", 400), ("dirt", 500)}
