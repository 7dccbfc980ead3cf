"""Any number of players, on any number of teams."""

from dataclasses import asdict

import pytest

from mozu.core.caching.serialization import pack
from mozu.sim.autoplay.behaviours import hand_over
from mozu.sim.command import Command, Control
from mozu.sim.start import new_game
from mozu.sim.state.game import GameState
from mozu.sim.world import World
from scenes import box, entity


def standings(player):
    return {each["name"]: each for each in player.run("dump players")[0]["items"]}


def test_newcomers_stand_apart_on_the_floor_and_never_behind_a_wall(play):
    player = play(box((1, -30, 0), (1.2, 30, 3)))
    player.run("".join(f"join p{number};" for number in range(15)) + "wait 30")
    places = [each["pos"] for each in standings(player).values()]
    assert len({(round(x), round(y)) for x, y, _ in places}) == 16
    assert all(x < 1 and abs(z) < 0.05 for x, _, z in places)


def test_a_rival_begins_at_the_furthest_start(play):
    player = play(entities=[entity("info_player_deathmatch", at=(30, 0, 0.75))])
    player.run("join aki red; join ren red")
    assert [round(each["pos"][0] / 10) for each in standings(player).values()] == [0, 3, 3]


def test_enemies_fight_whichever_player_they_notice(play):
    player = play(box((-60, -5, 0), (60, -4, 4)), entities=[entity("npc_soldier", at=(0, -20, 0), angle=270)])
    hits = player.events("join kei; possess kei; god; setpos 0 -30 0; wait 500", "hit")
    assert hits and {each["target"] for each in hits} == {"kei"}


def test_each_player_has_his_own_cheats(play):
    player = play(entities=[entity("npc_soldier", at=(0, 12, 0), angle=270)])
    hits = player.events("ignoreall; join kei; possess kei; god; setpos 8 4 0; wait 600", "hit")
    assert {each["target"] for each in hits} == {"kei"}
    assert [each["health"] for each in standings(player).values()] == [100, 100]


def test_a_pickup_a_door_and_a_trigger_go_to_the_player_who_is_there(play):
    objects = [
        entity("weapon_uzi", at=(10, 0, 0.2)),
        entity("func_door", box((9, 2, 0), (11, 2.2, 2)), targetname="door", angle=0),
        entity("trigger_multiple", box((9, -1, 0), (11, 1, 2), "trigger"), targetname="mat"),
    ]
    player = play(entities=objects)
    told = player.events("join kei; possess kei; setpos 10 0 0; +use; wait 60", "pickup", "use", "enter")
    kei = standings(player)["kei"]
    assert sorted((each["kind"], each["who"], each["who_id"]) for each in told) == [
        (kind, "kei", kei["id"]) for kind in ("enter", "pickup", "use")
    ]
    carried = [{gun.kind for gun in each.guns} for each in player.sim.living_players()]
    assert carried[1] - carried[0] == {"uzi"}


def test_the_mission_is_lost_only_with_the_last_player(play):
    player = play()
    player.run("join kei; lua game.hurt('player', 500); wait 2")
    assert player.sim.state.status == "playing"
    player.run("lua game.hurt('kei', 500); wait 2")
    assert player.sim.state.status == "lost"
    assert [each["deaths"] for each in standings(player).values()] == [1, 1]


def test_each_player_can_have_a_bot(play):
    player = play(entities=[entity("npc_soldier", at=(0, 15, 0), angle=90)], loadout="ak47")
    player.run("join kei; possess kei; autoplay 20")
    assert [each["kills"] for each in standings(player).values()] == [0, 1]
    assert player.run("dump player player")[0]["ammo"] == 30


def test_players_outlast_a_save_a_restart_and_the_next_level(play):
    player = play(next="level")
    player.run("join kei red; possess kei; give uzi; +forward; wait 30; save slot")
    hashes = player.run("wait 30; dump hash; possess player; load slot; wait 30; dump hash")
    assert hashes[0] == hashes[1] and player.after()["name"] == "kei"
    player.run("next; restart")
    assert [(each["name"], each["team"]) for each in standings(player).values()] == [
        ("player", "player"),
        ("kei", "red"),
    ]
    assert ["uzi" in [gun.kind for gun in each.guns] for each in player.sim.living_players()] == [False, True]


def test_an_id_is_never_used_again_though_a_corpse_gives_up_its_place(play):
    player = play(box((-20, 10, 0), (20, 11, 4)))
    player.run("skirmish; god")
    seen = {}
    for _ in range(40):
        player.run("wait 120; lua for _, each in ipairs(game.actors()) do game.hurt(each, 999) end")
        for actor in player.run("dump actors")[0]["items"]:
            assert seen.setdefault(actor["id"], actor["name"]) == actor["name"]
    assert len(seen) > len(player.sim.state.creatures)


def test_a_forced_turn_leaves_the_mouse_alone_and_goes_on_from_it(play):
    pad = entity("trigger_teleport", box((-1, 2, 0), (1, 3, 2), "trigger"), target="far")
    player = play(
        entities=[pad, entity("info_teleport_destination", at=(20, 0, 0), targetname="far", angle=0)]
    )
    game = player.game
    game.controls.turn(game.player, 0.0, 40.0)
    before = asdict(game.controls)
    turned = player.after("+forward; wait 50; -forward")
    assert (turned["heading"], turned["pitch"]) == (-90, 0) and asdict(game.controls) == before
    for up, pitch in ((200.0, 90), (-10.0, 80), (-500.0, -90)):
        game.controls.turn(game.player, 5.0, up)
        assert player.after("wait")["pitch"] == pytest.approx(pitch)
    assert player.after()["heading"] == pytest.approx(-75)


def test_one_player_stepped_alone_moves_and_fires_as_in_the_whole_world_and_nothing_else_stirs(play):
    player = play(
        box((-3, 4, 0), (3, 9, 0.3)),
        entities=[entity("npc_friend", at=(20, 0, 0), targetname="sato")],
        loadout="ak47",
    )
    player.run("join kei; goto sato 20 20 0; wait 60")
    world = player.game.world
    commands = [Command(tick / 9, 0, 1, 0, Control.ATTACK | Control.JUMP * (tick > 70)) for tick in range(90)]

    def kei_and_others():
        sim = world.sim
        kei = sim.creature_of(sim.player_named("kei"))
        others = [
            (each, sim.state.bodies[each.number : each.number + 1]) for each in sim.living() if each != kei
        ]
        return (sim.position(kei), kei.gun.ammo, kei.stamina), pack(others)

    start, (_, others_before) = world.snapshot(), kei_and_others()
    for command in commands:
        world.step({"kei": command})
    whole, _ = kei_and_others()
    world.restore(start)
    for command in commands:
        world.step_player(world.sim.player_named("kei"), command)
    assert kei_and_others() == (whole, others_before) and whole[1] < 30


@pytest.mark.parametrize("mode", ["restart", "skirmish"])
def test_bots_on_three_teams_fight_one_another_and_the_game_still_saves(play, mode):
    starts = [entity("info_player_deathmatch", at=(x, 18, 0.75), angle=270) for x in (-9, 9)]
    player = play(box((-3, 8, 0), (3, 9, 3)), entities=starts, loadout="ak47 grenade")
    player.run(f"{mode}; join kei; join aki red; join ren blue")
    for each in player.sim.state.players:
        hand_over(player.sim, each, 10_000, "careful")
    deaths = player.events("wait 900; save slot; load slot; wait 60", "death")
    names = standings(player).keys()
    assert [each for each in deaths if each["by"] in names and each["target"] in names]


def test_a_world_steps_itself_as_it_does_on_the_task_manager(play):
    player = play(entities=[entity("npc_soldier", at=(0, 9, 0), angle=270)], loadout="ak47")
    sim = player.sim
    bare = World(new_game(sim.built_level, sim.catalog, GameState(sim.state.seed, sim.state.difficulty)))
    for _ in range(120):
        commands = {"player": Command(forward=1.0, held=Control.ATTACK)}
        assert bare.step(commands) == player.game.tick(commands)
    assert bare.hash() == player.game.world.hash() and player.game.player.score.shots
