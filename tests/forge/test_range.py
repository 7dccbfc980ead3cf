from pathlib import Path

import pytest

from forge.levels.firing_range import bays, lanes
from mozu.level.collision import CollisionMask
from mozu.sim.factory import unknown_key_warnings
from scenes import Player

RANGE = Path(__file__).resolve().parents[2] / "maps" / "range.map"


@pytest.fixture
def visitor(tmp_path):
    player = Player(RANGE, tmp_path)
    yield player
    player.game.close()


def test_the_range_loads_with_no_warning_and_starts_among_friends_with_a_pistol(visitor):
    assert visitor.sim.level.warnings == unknown_key_warnings(visitor.sim.level, visitor.sim.catalog) == []
    assert [each.classname for each in visitor.sim.state.creatures] == ["player", "npc_friend"]
    assert visitor.after("wait 60")["weapon"] == "pistol"


def test_a_walk_along_the_benches_collects_every_weapon(visitor):
    visitor.run("setpos -13 -5.5 0; setang -90 0; +forward; wait 420")
    assert {gun.kind for gun in visitor.sim.state.creatures[0].guns} == set(visitor.sim.catalog.weapons)


def test_a_target_at_each_distance_is_seen_from_the_middle_of_the_firing_line(visitor):
    for distance, x, rise in lanes.STANDS:
        aim = (x + lanes.spacing(distance) / 2, distance + 0.01, rise + 1.3)
        seen = visitor.sim.level.collision.trace((0, 0, 1.62), aim, CollisionMask.SIGHT)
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


def test_the_training_is_passed_by_doing_as_it_says(visitor):
    def shoot(x, y, z):
        return f"+aim; lookat {x} {y} {z}; wait 50;" + "+attack; wait 2; -attack; wait 25;" * 3 + "-aim"

    near_1, near_2, middle_1, middle_2, far = (shoot(x, y, 0.98 + size) for _, x, y, size in lanes.PLATES)
    for lesson, deed in (
        ("walk", "lookat 2.3 -5 1.6; +forward; wait 50; -forward"),
        ("line", "setpos 0 -0.5 0"),
        ("shoot", near_1),
        ("shoot_again", near_2),
        ("reload", "+reload; -reload; wait 240"),
        ("mode", "+firemode; -firemode"),
        ("aim", middle_1),
        ("crouch", middle_2),
        ("optic", "give m16a2; wait 90"),
        ("scope", far),
        ("draw", "weapon_last; wait 60"),
        ("bay", "setpos 32.2 1 0; wait 30; setpos 33 0.8 0"),
        ("grenade", "lookat 33.9 15.4 3; +grenade; wait 20; -grenade; wait 400"),
        ("sprint", "setpos -31 2.4 0; give ak47; wait 90"),
        ("wall", shoot(-31.05, 8.5, 0.87)),
        ("lean", "+lean_left; wait 30; -lean_left; wait 15"),
        ("course", "setpos -47 -12 0; setang -90 0; +forward; wait 120"),
        ("jump", "+jump; -jump; wait 120"),
        ("crawl", "+crouch; wait 200; -crouch; wait 60"),
        ("strike", "+strike; -strike; wait 35"),
        ("climb", "wait 240"),
        ("door", "+use; -use; wait 150; -forward"),
        ("finish", "setpos -20.5 -13 0; lookat -19.2 -13.6 1.4; +use; -use; wait 20; skip"),
    ):
        assert visitor.run("wait 15; dump mission")[0]["objective"] == visitor.game.texts(f"range.{lesson}")
        visitor.run(deed)
    assert visitor.run("wait 5; dump mission")[0]["status"] == "won"
