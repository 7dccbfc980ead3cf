import math
import random

import pytest

from scenes import box, entity

SMALL = box((-20, -20, -1), (20, 20, 0))
WALL = box((-20, 2, 0), (-1, 2.3, 3)), box((1, 2, 0), (20, 2.3, 3))


def door(**keys):
    return entity("func_door", box((-1, 2, 0), (1, 2.3, 3)), targetname="gate", angle=-1, speed=900, **keys)


def shooters(player, commands):
    return {each["by"] for each in player.events(commands, "shot")}


def test_a_soldier_fights_for_whichever_side_he_is_put_on_and_a_neutral_for_none(scripted):
    player = scripted(
        """
        for index, name in ipairs { "ann", "bob" } do
          game.spawn("npc_soldier", 6 * index - 9, 8, 0, { name = name, heading = 180 })
          game.set(name, { health = 9000 })
        end
        """,
        floor=SMALL,
    )
    assert shooters(player, "god; wait 150") == {"ann", "bob"}
    player.run("lua game.set('ann', { side = 'neutral' }) game.set('bob', { side = 'neutral' })")
    assert not shooters(player, "wait 100")
    player.run("lua game.set('ann', { side = 'player' }) game.set('bob', { side = 'enemy' })")
    player.run("ignoreall; lua game.move('bob', { -3, 0, 0 }, 0); wait 200; save s; load s")
    assert {(hit["by"], hit["target"]) for hit in player.events("wait 200", "hit")} >= {("ann", "bob")}
    player.run("lua game.disarm('bob') game.set('ann', { side = 'neutral' }); events")
    assert not shooters(player, "ignoreall; wait 60")


def test_a_squad_changes_sides_with_its_leader_and_a_restart_undoes_it(play):
    player = play(
        floor=SMALL, entities=[entity("npc_squadmate", at=(x, -2, 0), targetname=f"m{x}") for x in (1, 2)]
    )
    player.run(
        "lua game.set('m1', { side = 'neutral' }) game.set('player', { side = 'enemy' }); wait 30; save s"
    )
    assert [(player.actor(name)["team"], "leader" in player.actor(name)) for name in ("m1", "m2")] == [
        ("neutral", False),
        ("enemy", True),
    ]
    assert player.after("restart")["team"] == "player"


@pytest.mark.parametrize(
    ("kind", "side", "kills", "status"),
    [
        ("soldier", "neutral", 0, "playing"),
        ("civilian", "enemy", 1, "playing"),
        ("civilian", "player", 0, "lost"),
    ],
)
def test_the_score_goes_by_the_side_that_a_man_is_on_now(play, kind, side, kills, status):
    player = play(floor=SMALL, entities=[entity(f"npc_{kind}", at=(0, 3, 0), targetname="man", angle=90)])
    player.run(f"lua game.set('man', {{ side = '{side}', health = 1 }}); lookat 0 3 1.2; +attack; wait 20")
    players, mission = player.run("dump players; dump mission")
    assert player.actor("man")["health"] == 0
    assert (players["items"][0]["kills"], mission["status"]) == (kills, status)


def test_health_weapons_sight_and_smoke(play, said):
    player = play(
        floor=SMALL,
        loadout="pistol uzi",
        entities=[entity("npc_soldier", at=(0, 12, 0), angle=270, targetname="man")],
    )
    assert player.after("lua game.set('player', { health = 20 }) game.heal('player', 30)")["health"] == 50
    assert player.after("lua game.heal('player', 900)")["health"] == 100
    held = player.after()["weapon"]
    assert player.after(f"lua game.disarm('player', '{held}')")["weapon"] in {"pistol", "uzi"} - {held}
    assert player.after("lua game.disarm('player')")["weapon"] is None
    assert not shooters(player, "lua game.blind('man', 3); wait 120")
    assert not shooters(player, "lua game.smoke({ 0, 6, 0 }, { spreads = 0.1, opacity = 1 }); wait 150")
    assert [each["target"] for each in player.events("lua game.set('man', { health = 0 })", "death")] == [
        "man"
    ]


def test_anything_can_be_removed_but_a_player(play):
    classes = (
        "npc_soldier",
        "npc_drone",
        "item_health",
        "weapon_uzi",
        "item_key",
        "misc_barrel",
        "light",
        "path_corner",
    )
    things = [entity(each, at=(2 * x, 5, 1), targetname=each) for x, each in enumerate(classes)]
    player = play(floor=SMALL, entities=things)
    for each in classes:
        assert player.entity(each, f"lua game.remove('{each}'); wait 2")["state"] == "removed"
    assert player.run("save s; load s; events; dump actors")[-1]["items"] == []
    assert not player.events(
        "setpos 6 5 0; lua game.fire('light'); wait 30", "pickup", "shot", "death", "lamp"
    )
    player.run("lua game.remove('player')", may_fail=True)
    assert player.game.console.has_failed


def test_places_flags_ids_and_culprits_are_taken_as_people_write_them(scripted):
    script = """
        game.spawn("npc_soldier", { 0, 5, 0 }, { name = "man" })
        game.spawn("light", "man", { name = "lamp", off = true, _color = { 1, 0.5, 0 } })
        game.attach("lamp", "man", { pos = { 0, 0, 2 } })
    """
    player = scripted(script, floor=SMALL)
    lamp = player.entity("lamp")
    assert lamp["state"] == "off" and lamp["pos"] == pytest.approx([0, 5, 2], abs=0.01)
    assert player.sim.level.entities[-1].keys["_color"] == "1 0.5 0"
    assert [hit["by"] for hit in player.events("lua game.hurt('man', 1, 'player')", "hit")] == ["player"]
    assert player.lua("game.entities { side = 'enemy' }") == ["man"]
    assert player.entity("man", "lua game.dismiss('#' .. game.find('man').id)")["state"] == "removed"


def test_all_who_share_a_name_are_changed_by_it(play):
    player = play(
        floor=SMALL, entities=[entity("npc_soldier", at=(x, 5, 1), targetname="crew") for x in (0, 2)]
    )
    player.run("lua game.set('crew', { side = 'neutral', health = 7 }); lua game.disarm('crew')")
    player.run(
        "lua game.heal('crew', 2); lua game.follow('crew', 'player'); lua game.attach('crew', 'player')"
    )
    for man in player.sim.state.creatures[1:3]:
        assert (man.team, man.health, man.gun) == ("neutral", 9, None)
        assert man.following and man.id in player.sim.state.parents


def test_a_ladder_that_is_removed_is_no_way_up_for_anybody(play):
    ladder = entity("func_ladder", box((-0.4, 2.8, 0), (0.4, 3, 4)), targetname="ladder")
    player = play(box((-3, 3, 0), (3, 8, 4)), floor=SMALL, entities=[ladder])
    way_up, climb = "game.path('player', { 0, 5, 4 }).found", "+forward; wait 90; -forward"
    assert player.lua(way_up) and player.after(f"save s; {climb}")["pos"][2] > 1
    assert player.after(f"load s; lua game.remove('ladder'); {climb}; save t; load t")["pos"][2] < 0.1
    assert not player.lua(way_up)
    player.run("load s")
    assert player.lua(way_up)


@pytest.mark.parametrize("kind", ["civilian", "drone"])
def test_a_follower_keeps_up_through_gunfire_and_a_save_until_he_is_told_to_stop(scripted, kind):
    script = f"""
        game.spawn("npc_{kind}", 6, -3, 0, {{ name = "doc" }})
        game.set("doc", {{ side = "neutral" }})
        game.follow("doc", "player")
    """
    player = scripted(script, *WALL, floor=SMALL, entities=[door()] * (kind == "civilian"))
    player.run("setpos -4 6 0; setang 0 30; +attack; wait 100; save s; load s; wait 250; -attack")
    assert math.dist(player.actor("doc")["pos"][:2], (-4, 6)) < 3.6
    player.run("lua game.follow('doc'); setpos 15 15 0; wait 60")
    assert math.dist(player.actor("doc")["pos"][:2], (15, 15)) > 12


def test_a_key_falls_from_the_dead_and_opens_its_door_only_for_whoever_has_it(scripted, said):
    script = """
        game.spawn("npc_soldier", 5, -5, 0, { name = "warden" })
        game.give_key("warden", "cells", { title = "Cell key" })
        game.on("unlock", "gate", function(event) game.message(event.who .. " " .. event.key) end)
    """
    player = scripted(script, *WALL, floor=SMALL, entities=[door(key="cells", takes_key=1)])
    use = "setpos 0 0.5 0; setang 0; +use; wait 2; -use; wait 20"
    assert said(player, f"ignoreall; {use}") == ["Cell key needed"]
    x, y, _ = player.entity("cells", "lua game.hurt('warden', 999); wait 60")["pos"]
    assert player.after(f"join kei; possess kei; setpos {x} {y} 0; wait 5; save s; load s")["keys"] == [
        "cells"
    ]
    assert player.entity("gate", f"possess player; {use}; setpos 0 -3 0")["locked"]
    assert said(player, f"possess kei; {use}")[-1] == "kei cells"
    assert player.entity("gate")["state"] == "open" and player.after()["keys"] == []


def test_a_scripts_trigger_tells_of_those_whom_it_feels_and_moves_with_a_name(scripted, said):
    script = """
        game.spawn("npc_civilian", 8, 0, 0, { name = "doc" })
        game.trigger("yard", { at = { 0, 8, 0 }, size = { 6, 2, 2 }, feels = "all" })
        game.trigger("near", { at = "doc", radius = 2 })
        for _, kind in ipairs { "enter", "leave" } do
          game.on(kind, function(event) game.message(event.who .. " " .. kind .. " " .. event.name) end)
        end
    """
    player = scripted(script, floor=SMALL)
    assert said(player, "lua game.move('doc', { 2, 8, 0 }); wait 4") == ["doc enter yard"]
    assert said(player, "setpos 2 6.3 0; wait 4") == ["player enter near"]
    assert said(player, "save s; load s; wait 4; lua game.message(game.inside('yard')[1])") == ["doc"]
    assert said(player, "lua game.remove('near') game.hurt('doc', 99); setpos 0 0 0; wait 4") == [
        "doc leave yard"
    ]


@pytest.mark.parametrize("seed", [0])
def test_whatever_is_done_to_men_in_a_fight_only_foes_are_aimed_at_and_the_game_saves(play, seed):
    kinds = "soldier heavy marksman rusher shield radioman drone civilian squadmate squadmate friend soldier"
    names, rng = [f"m{index}" for index in range(len(kinds.split()))], random.Random(seed)
    men = [
        entity(f"npc_{kind}", at=(3 * index - 17, rng.uniform(4, 16), 0), angle=270, targetname=names[index])
        for index, kind in enumerate(kinds.split())
    ]
    player = play(*WALL[:1], floor=SMALL, entities=men, surrender=1, civilian_deaths=-1)
    player.run("god")
    for _ in range(60):
        man, anybody = rng.choice(names), rng.choice([*names, "player"])
        side, weapon = rng.choice(["player", "enemy", "neutral"]), rng.choice(["ak47", "pistol", "grenade"])
        calls = [f"set('{anybody}', {{ side = '{side}', health = 300 }})"] * 6 + [
            f"disarm('{anybody}')",
            f"disarm('{anybody}', '{weapon}')",
            f"give('{'m0' if man == 'm6' else man}', 'ak47')",  # m6 is the drone
            f"blind('{anybody}', 1)",
            f"follow('{man}', '{'player' if anybody == man else anybody}')",
            f"follow('{man}')",
            f"remove('{man}')" if rng.random() < 0.3 else f"heal('{man}', 5)",
        ]
        player.run(f"lua game.{rng.choice(calls)}; wait {rng.choice([1, 2, 9, 25])}")
        creatures = player.sim.state.creatures
        for each in player.sim.living():
            assert not (each.mind and each.mind.sees) or creatures[each.mind.lead.foe].is_foe_of(each)
            assert not each.mate or creatures[each.mate.leader].team == each.team
    before, after = player.run("dump hash; save s; load s; dump hash")
    assert before == after
