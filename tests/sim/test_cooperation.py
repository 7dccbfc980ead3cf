"""Players help each other up, come back, share supplies, keep together and skip by agreement."""

import pytest

from scenes import box, entity

SMALL = box((-12, -12, -1), (12, 12, 0))
WALL = box((-12, 3, 0), (12, 4, 4))


def status(player):
    return player.sim.state.status


def test_a_comrade_helps_him_up_and_all_is_lost_only_with_nobody_standing(play):
    player = play(floor=SMALL)
    assert player.after("join kei; lua game.hurt('player', 500); wait 60")["down"]
    player.run("possess kei; setpos 0 -1 0; setang 0; +use; wait 160; -use; possess player")
    assert player.after()["health"] == 40
    player.run("lua game.hurt('player', 500); wait 2")
    assert status(player) == "playing"
    player.run("lua game.hurt('kei', 500); wait 2")
    assert status(player) == "lost"


def test_the_bot_comes_round_a_wall_to_help(play):
    player = play(box((-4, 3, 0), (4, 4, 4)), floor=SMALL)
    player.run("join kei; setpos 0 8 0; lua game.hurt('player', 500); possess kei")
    (helped,) = player.events("autoplay 9", "helped")
    assert (helped["target"], helped["by"]) == ("player", "kei")


@pytest.mark.parametrize(
    ("cue", "ticks"), [("game.checkpoint()", 2), ("game.say('kei', 'Up')", 2), ("x = 1", 810)]
)
def test_the_dead_watch_a_comrade_until_a_checkpoint_a_scene_or_a_lull(play, cue, ticks):
    player = play(floor=SMALL, entities=[entity("npc_civilian", at=(5, 0, 0), targetname="doc")])
    player.run("join kei; lua game.follow('doc', 'player') game.set('player', { health = 0 }); wait 130")
    kei, first = player.sim.player_named("kei"), player.game.player
    assert first.watching == kei.number == player.sim.state.creatures[1].following.leader
    assert player.after(f"lua {cue}; wait {ticks}")["health"] == 50 and first.watching is None


def test_a_comrade_takes_a_quarter_unless_a_script_says_otherwise(play):
    player = play(floor=SMALL)
    assert player.after("join kei; lua game.hurt('player', 40, 'kei')")["health"] == 90
    player.run("lua game.company { friendly_fire = 1, helps_up = false } game.hurt('player', 90, 'kei')")
    assert not player.sim.player.is_alive


def test_each_has_one_share_of_the_supplies(play):
    player = play(floor=SMALL, entities=[entity("item_health", at=(5, 5, 0), amount=10, targetname="kit")])
    player.run("join kei; lua game.hurt('player', 50) game.hurt('kei', 50)")
    assert player.after("setpos 5 5 0; wait 10; setpos 0 0 0")["health"] == 60
    assert player.entity("kit")["state"] == "taken"
    assert player.after("save s; load s; possess kei; setpos 5 5 0; wait 10")["health"] == 60
    assert all(each.is_gone for each in player.sim.state.physics_objects)


def test_only_the_one_who_is_left_behind_a_wall_may_join_the_other(play):
    player = play(WALL, floor=SMALL)
    player.run("join kei; lua game.objective('Go', { 0, 11, 0 }) game.move('player', { 0, 6, 0 })")
    assert player.after("+use; wait 500")["pos"][1] == pytest.approx(6)
    assert player.after("possess kei")["pos"][1] < 3
    assert player.after("+use; wait 100")["pos"][1] > 4
    assert player.after("lua game.regroup({ 0, -5, 0 }, 3)")["pos"][1] < 0


def test_nobody_can_bar_a_doorway_though_he_is_solid_in_the_open(play):
    player = play(box((-12, 3, 0), (-0.5, 3.3, 3)), box((0.5, 3, 0), (12, 3.3, 3)), floor=SMALL)
    player.run("join kei; possess kei; setpos 0 3.1 0; possess player")
    assert player.after("+forward; wait 150; -forward")["pos"][1] > 5
    player.run("possess kei; setpos 0 -4 0; possess player; setpos 0 -6 0")
    assert player.after("+forward; wait 150")["pos"][1] < -4.6


def test_a_scene_is_skipped_once_all_agree_but_for_bots_and_the_absent(play):
    player = play(floor=SMALL)
    player.run("join kei; join ren; join aki; part aki; possess ren; autoplay 1")
    player.sim.player_named("ren").pilot.until += 1000
    player.run("possess player; lua game.cutscene(function() game.wait(5) end); skip; skip line; wait 5")
    assert player.sim.state.story.scene and player.sim.state.tick < 80
    player.run("possess kei; skip")
    assert not player.sim.state.story.scene


def test_a_game_that_a_comrade_shared_leaves_the_solo_record_alone(play):
    player = play(
        floor=SMALL, entities=[entity("trigger_changelevel", box((-1, 2, 0), (1, 3, 2), "trigger"))]
    )
    player.run(
        "+forward; wait 60; restart; join kei; join ren; wait 1; part kei; part ren; +forward; wait 60"
    )
    assert sorted(each.players for each in player.game.records.all()) == [1, 3]
