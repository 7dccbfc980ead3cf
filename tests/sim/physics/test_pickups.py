import pytest

from gunplay import PEACE, TAP, TOOLS, WEAPONS, entity_state, hold, rounds, take, wall
from scenes import box, entity, mozu


@pytest.mark.parametrize("weapon", WEAPONS + TOOLS)
def test_walking_over_a_weapon_takes_it(play, weapon):
    player = play(entities=[entity(f"weapon_{weapon}", at=(0, 4, 1), targetname="prize")], loadout="none")
    assert player.after("+forward; wait 80")["weapon"] == weapon
    assert entity_state(player, "prize")["state"] == "taken"


def test_a_levels_items_start_on_the_floor_and_a_spawned_one_falls_there(play):
    items = [entity("item_ammo", at=(x, 9, z), targetname=f"can{x}") for x, z in enumerate((5, 0, -0.3))]
    player = play(entities=items)
    assert [entity_state(player, f"can{x}")["pos"][2] for x in range(3)] == pytest.approx([0] * 3, abs=0.1)
    player.run("spawn item_health 5 5 3 0 kit; wait 20")
    assert 2 < entity_state(player, "kit")["pos"][2] < 2.9
    player.run("wait 120")
    kit = entity_state(player, "kit")
    assert (kit["class"], kit["state"], kit["pos"]) == (
        "item_health",
        "lying",
        pytest.approx([5, 5, 0], abs=1e-3),
    )


def test_a_weapon_that_is_already_carried_gives_its_rounds(play):
    state = play(loadout="ak47 pistol").after("spawn weapon_ak47 0 0 0; spawn weapon_pistol 0 0 0; wait 5")
    assert (state["weapon"], state["ammo"], state["reserve"]) == ("ak47", 30, 210)


def test_a_new_weapon_stays_on_the_back_in_the_middle_of_a_fight(play):
    player = play()
    assert player.after(f"{TAP}; spawn weapon_uzi 0 0 0; wait 5")["weapon"] == "ak47"
    assert player.after("weapon_group 2; wait 1")["weapon"] == "uzi"


def test_ammunition_is_taken_until_the_pockets_are_full(play):
    player = play()
    state = player.after("; ".join(f"spawn item_ammo 0 0 0 0 can{n}" for n in range(3)) + "; wait 5")
    assert state["reserve"] == 240
    assert [entity_state(player, f"can{n}")["state"] for n in range(3)] == ["taken", "taken", "lying"]


def test_first_aid_waits_until_it_is_needed(play):
    player = play()
    player.run("spawn item_health 0 0 0 0 kit; wait 30")
    assert entity_state(player, "kit")["state"] == "lying"
    hurt = player.after("setpos 9 0 9; wait 120")["health"]
    assert player.after("setpos 0 0 0; wait 2")["health"] == hurt + 40 < 100


def test_nothing_is_taken_through_a_wall_or_from_the_floor_above(play):
    player = play(wall("concrete", 0.1, y=0.4), box((-2, -2, 2), (2, 0.3, 2.1)))
    assert player.after("spawn item_ammo 0 0.8 0; spawn item_ammo 0 0 2.1; wait 60")["reserve"] == 120


def test_an_item_falls_when_its_shelf_is_broken_and_is_lost_out_of_the_world(play):
    shelf = entity("func_breakable", box((70, 0, 0), (72, 2, 1)), targetname="shelf")
    player = play(entities=[shelf, entity("item_ammo", at=(71, 1, 2), targetname="can")])
    player.run("wait 60; fire shelf; wait 200")
    assert entity_state(player, "can")["state"] == "lost"


def test_a_pickup_fires_its_target(play):
    gate = entity("func_breakable", wall("metal", 0.1), targetname="gate")
    player = play(entities=[gate, entity("weapon_uzi", at=(0, 0, 0), target="gate")])
    player.run("wait 3")
    assert entity_state(player, "gate")["state"] == "broken"


def test_the_dead_drop_their_weapons(play):
    player = play(entities=[entity("npc_soldier", at=(0, 8, 0), angle=270, weapon="g36c")])
    assert player.events(f"{PEACE}; {take('sniper')}; lookat 0 8 1.2; +aim; {TAP}; -aim; wait 200", "death")
    [dropped] = player.sim.state.physics_objects
    state = player.after("setpos 0 8 0; wait 5")
    assert (dropped.classname, state["weapon"], rounds(state)) == ("weapon_g36c", "g36c", 60)


def test_a_save_made_mid_reload_with_objects_in_the_air_goes_on_the_same(play, tmp_path):
    player = play(
        entities=[entity("npc_heavy", at=(0, 16, 0), angle=90)], loadout="mine ak47 grenade flare rocket"
    )
    player.run(f"god; {TAP}; wait 100; setang 20 20; weapon_group 6; wait 30; {TAP}; wait 50")
    player.run(f"weapon_group 3; wait 40; {TAP}; setang 0 30; {hold('grenade')}; wait 84")
    player.run(f"{hold('reload')}; spawn item_ammo 2 9 6; wait 9")
    assert player.sim.player.gun.is_reloading
    assert {obj.state for obj in player.sim.state.physics_objects} == {
        "waiting",
        "burning",
        "ticking",
        "lying",
    }
    later = "+back; wait 60; -back; wait 540; dump hash"
    [here] = player.run(f"save fight; {later}")
    there = mozu(
        "--headless", "--map", tmp_path / "level.map", "-c", f"load fight; {later}", folder=tmp_path / "user"
    )
    assert there.printed == [here]
