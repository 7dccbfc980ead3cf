import math

import pytest

from scenes import Player, box, entity, room

MOST_CORPSES = MOST_LITTER = 24
FLOOR = box((-25, -25, -1), (25, 25, 0))
SCREEN = box((-12, 14, 0), (12, 15, 4))
VAULT = room((-23, -23, -0.1), (-12, -12, 3))  # hidden, but with no way out


def living(player):
    return [each for each in player.run("dump actors")[0]["items"] if each["health"] and "leader" not in each]


def rout(player):
    for man in living(player):
        player.sim.script.run(f'game.hurt("{man["name"]}", 1000)')


def arrivals(player, ticks):
    """Each man as he comes in."""
    known = {each["name"] for each in living(player)}
    for _ in range(ticks):
        player.run("wait 1")
        for man in player.sim.living()[1:]:
            if man.name not in known and not man.mate:
                known.add(man.name)
                yield player.sim.position(man)


def is_hidden_and_in_reach(player, place):
    eye, feet, (x, y, z) = player.after()["eye"], player.after()["pos"], place
    sights = [player.sim.level.collision.trace(tuple(eye), (x, y, z + up), 2) for up in (0.2, 1.0, 1.7)]
    return all(sights) and player.run("path {} {} {} {} {} {}".format(*place, *feet))[0]["found"]


def test_men_come_in_out_of_sight_where_they_can_walk_to_the_player_and_find_him(play):
    player = play(SCREEN, VAULT, floor=FLOOR)
    player.run("skirmish; god")
    places = [place for place in arrivals(player, 310) if is_hidden_and_in_reach(player, place)]
    assert len(places) == player.lua("skirmish.men_left") == 3
    assert player.events("wait 700", "hit")


def test_one_who_is_cut_off_comes_in_again_once_his_trail_is_cold(play):
    player = play(SCREEN, VAULT, floor=FLOOR)
    player.run("skirmish; ignoreall; lua skirmish.phase, skirmish.wave = 'wave', 1")
    player.run("spawn npc_soldier -18 -18 0 0 lost")
    while player.actor("lost")["pos"][1] < -12 and player.sim.state.tick < 150:
        player.run("wait 6")
    assert is_hidden_and_in_reach(player, player.actor("lost")["pos"])
    assert player.lua("game.lead('lost').age") < 1


def test_where_there_is_nothing_to_hide_behind_they_come_from_behind_his_back(play):
    player = play(floor=FLOOR)
    player.run("skirmish")
    places = list(arrivals(player, 310))
    assert places and all(y < 0 and math.hypot(x, y) > 8 for x, y, _ in places)


def test_a_skirmish_has_none_of_the_levels_story_and_its_locked_doors_open(play, tmp_path):
    (tmp_path / "level.lua").write_text("game.lose()", encoding="utf-8")
    door = entity(
        "func_door", box((-1, 5, 0), (1, 5.125, 2.5)), angle=-1, locked=1, wait=-1, targetname="door"
    )
    player = play(entities=[door, entity("npc_soldier", at=(5, 5, 0))], loadout="none")
    assert player.entity("door", "skirmish; wait 100")["state"] == "open"
    assert not living(player) and player.after()["weapon"] == "ak47"
    assert player.run("dump mission")[0]["status"] == "playing"


def test_waves_grow_and_bring_heavies_with_supplies_between_and_the_dead_do_not_pile_up(play):
    player = play(SCREEN, floor=FLOOR)
    player.run("skirmish; god; wait 1")
    state, waves = player.sim.state, {}
    while 9 not in waves:
        player.run("lua skirmish.due = 0; wait 6")
        waves.setdefault(player.lua("skirmish.wave"), []).extend(each["class"] for each in living(player))
        rout(player)
    sizes = [len(waves[wave]) for wave in range(1, 9)]
    assert sizes == [3, 4, 6, 7, 9, 10, 12, 13]
    assert "npc_heavy" in waves[4] and "npc_heavy" not in waves[3]
    assert len(state.creatures) < MOST_CORPSES + 12 and len(state.physics_objects) < MOST_LITTER + 20
    supplies = {obj.classname for obj in state.physics_objects}
    assert supplies >= {"item_health", "item_ammo", "weapon_grenade"}


def test_a_skirmish_goes_on_the_same_from_a_save(play):
    player = play(SCREEN, floor=FLOOR)
    player.run("skirmish; god; wait 320")
    rout(player)
    player.run("wait 6")
    assert player.lua("skirmish.phase") == "breather"
    first = player.run("save breather; wait 1150; dump hash")
    assert len(living(player)) == 3
    assert player.run("load breather; wait 1150; dump hash") == first


@pytest.mark.parametrize("level", ["lqdm13", "lqdm2_old", "qodot_baked_lighting"])
def test_a_wave_comes_in_unseen_on_other_peoples_levels(public_data, tmp_path, level):
    player = Player(public_data / "map" / f"{level}.map", tmp_path)
    player.run("skirmish; god; wait 290")
    assert [is_hidden_and_in_reach(player, place) for place in arrivals(player, 20)] == [True] * 3
    player.game.close()
