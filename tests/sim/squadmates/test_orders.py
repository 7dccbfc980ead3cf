import math
from itertools import combinations

import pytest

from mates import furthest, of_kind, places, squad, until
from mozu.sim.command import Command, Order
from scenes import box, entity, room

WALLS = box((-60, 5, 0), (-0.8, 5.25, 3)), box((0.8, 5, 0), (60, 5.25, 3))
LEAF = box((-0.8, 5, 0), (0.8, 5.125, 2.5), "metal")
TOWER = box((-4, 6, 0), (4, 14, 6))
LADDER = entity("func_ladder", box((-0.4, 5.75, 0), (0.4, 6, 6), "trigger"))
LIFT = entity("func_plat", box((-1.25, 3.5, -0.2), (1.25, 6, 0.125)), height=188)


def sturdy(player, *names):
    for creature in player.sim.state.creatures:
        creature.health = 1e6 if creature.name in names else creature.health


def test_a_move_is_given_acknowledged_aloud_and_done_with_the_men_spread_round_the_place(play):
    player = play()
    player.run(f"{squad()} order move 6 12 0")
    assert player.actor("a")["order"] == "move"
    events = until(player, 8, state="done")
    assert [each["state"] for each in of_kind(events, "order")] == ["given", "acknowledged", "done"]
    first, last = (each["text"] for each in of_kind(events, "callout"))
    assert first in ("Moving.", "On our way.") and last in ("In position.", "We're here.")
    assert furthest(player, (6, 12, 0)) < 3
    assert min(math.dist(*pair) for pair in combinations(places(player), 2)) > 1
    assert player.actor("a")["order"] == "hold"


def test_an_order_that_makes_no_sense_is_an_error_that_says_how_to_write_it(play, caplog):
    player = play()
    player.run("order hold", may_fail=True)
    assert "player has no squad" in caplog.text
    player.run(squad(1))
    for line, complaint in {
        "order folow": "'follow'",
        "order move 1 2": "write it as: order move X Y Z",
        "order hold 1": "write it as: order hold",
        "order clear 1 nan 0": "order: Y",
        "order attack nobody": "nobody is called 'nobody'",
        "order attack a": "'a' is not an enemy",
    }.items():
        caplog.clear()
        player.run(line, may_fail=True)
        assert player.game.console.has_failed and complaint in caplog.text
    assert player.actor("a")["order"] == "follow"


def test_an_order_can_come_in_a_command_and_an_absurd_one_there_is_dropped(play):
    player = play()
    player.run(squad(1))
    for absurd in (Order("move"), Order("clear", (math.nan, 0.0, 0.0)), Order("attack", target=99)):
        player.game.tick({"player": Command(order=absurd)})
    assert player.actor("a")["order"] == "follow"
    player.game.tick({"player": Command(order=Order("move", (0.0, 9.0, 0.0)))})
    assert player.actor("a")["order"] == "move"


def test_they_say_why_they_cannot_go_and_keep_to_the_last_order(play):
    door = entity("func_door", LEAF, angle=-1, locked=1)
    player = play(*WALLS, room((-12, -12, -0.1), (-9, -9, 3)), entities=[door])
    events = player.events(f"{squad()} order move -10.5 -10.5 0; order move 0 9 0; order clear 0 5.06 0")
    assert [each["why"] for each in of_kind(events, "order", state="refused")] == [
        "no_way",
        "locked",
        "locked",
    ]
    assert len(of_kind(events, "callout")) == 3 and player.actor("a")["order"] == "follow"


def test_a_fourth_man_waits_for_a_place_and_each_player_has_his_own_squad(play):
    player = play()
    assert (
        "squad is full"
        in player.events(f"{squad()} spawn npc_squadmate 9 0 0 0 d; wait 1", "message")[0]["text"]
    )
    assert "order" not in player.actor("d")
    player.run("join kei; wait 40; spawn npc_squadmate 9 2 0 0 e; wait 40; possess kei; order hold")
    assert [(player.actor(name)["leader"], player.actor(name)["order"]) for name in "ae"] == [
        ("player", "follow"),
        ("kei", "hold"),
    ]


def test_a_script_gives_orders_and_hears_that_they_are_done(play):
    player = play()
    player.run(squad(1))
    player.sim.script.run(
        """game.on("order", "move", function(e)
          if e.state == "done" then game.message(game.squad()[1]) end
        end)
        game.order_squad("move", {0, 4, 0})"""
    )
    until(player, 5, "message", text="a")


def test_they_follow_through_a_door_and_keep_up_with_a_sprint(play):
    player = play(*WALLS, entities=[entity("func_door", LEAF, angle=-1)])
    player.run(f"{squad()} +use; +forward; wait 150; -use; +sprint; wait 360")
    assert furthest(player, player.after()["pos"]) < 14
    here = player.after("-forward; wait 180")["pos"]
    assert here[1] > 35 and furthest(player, here) < 5
    assert all(y < here[1] for _, y, _ in places(player))


@pytest.mark.parametrize("way_up", [LADDER, LIFT], ids=["ladder", "lift"])
def test_they_follow_up_a_tower(play, way_up):
    player = play(TOWER, entities=[way_up])
    player.run(f"{squad()} setpos 0 12 6")
    until(player, 25, state="done")
    assert furthest(player, (0, 12, 6)) < 5


def test_they_hold_where_they_are_but_never_in_a_doorway(play):
    player = play(*WALLS)
    player.run("setpos -9 0 0; spawn npc_squadmate 0 5.1 0 0 a; spawn npc_squadmate 6 0 0 0 b; order hold")
    player.run("setpos -20 -20 0; wait 120")
    (x, y, _), other = places(player, 2)
    assert (abs(x) > 0.9 or abs(y - 5.1) > 1.2) and math.dist((x, y), (0, 5.1)) < 3
    assert math.dist(other, (6, 0, 0)) < 0.3
    player.run("order move 0 5.1 0; wait 180")
    assert all(abs(x) > 0.9 or abs(y - 5.1) > 1.2 for x, y, _ in places(player, 2))


def test_a_man_leaves_the_line_of_fire_when_the_player_aims(play):
    player = play()
    player.run("spawn npc_squadmate 0 6 0 0 a; order hold; wait 30")
    assert abs(player.actor("a")["pos"][0]) < 0.2
    player.run("+aim; wait 60")
    assert 0.8 < abs(player.actor("a")["pos"][0]) < 3


def test_a_man_makes_way_in_a_passage_too_narrow_for_two(play):
    player = play(box((-3, 1, 0), (-0.6, 7, 3)), box((0.6, 1, 0), (3, 7, 3)))
    player.run("spawn npc_squadmate 0 3 0 0 a; order hold; wait 30")
    assert player.after("+forward; wait 210")["pos"][1] > 10


def test_they_never_shoot_a_player_who_runs_through_their_fire(play):
    player = play()
    player.run(f"{squad()} order hold; ignoreall; setpos -6 3 0; spawn npc_soldier 0 14 0 0 foe")
    sturdy(player, "foe", *"abc")
    events = player.events("+right; wait 170; -right; +left; wait 170; -left; +right; wait 170")
    assert len(of_kind(events, "hit", target="foe")) > 10
    assert not [each for each in of_kind(events, "hit", target="player") if each["by"] != "foe"]


def test_they_arrive_under_fire_and_shoot_as_they_go(play):
    player = play()
    player.run(f"{squad()} god; spawn npc_heavy 10 22 0 180 foe; order move 16 0 0")
    sturdy(player, "foe", *"abc")
    events = until(player, 14, state="done")
    assert {"a", "b", "c", "foe"} <= {each["by"] for each in of_kind(events, "shot")}
    assert furthest(player, (16, 0, 0)) < 4.5


def test_a_man_under_fire_takes_the_cover_beside_his_post_and_no_other(play):
    player = play(box((1, 1, 0), (3.5, 1.6, 1.4)))
    player.run("ignoreall; setpos -20 -9 0; spawn npc_squadmate 0 0 0 0 a; order hold")
    player.run("spawn npc_heavy 1 20 0 180 foe")
    sturdy(player, "foe", "a")
    track = []
    for _ in range(24):
        player.run("wait 15")
        track.append((player.actor("a")["pos"], player.sim.stance(player.sim.state.creatures[1])))
    assert any(x > 1 and y < 1 and stance == "crouch" for (x, y, _), stance in track)
    assert max(math.hypot(x, y) for (x, y, _), _ in track) < 3.6


def test_they_flee_a_grenade_and_then_go_back_to_their_posts(play):
    player = play()
    player.run(f"{squad()} order hold; god; give grenade; setang 180 -85; wait 40; +attack; wait 30; -attack")
    before = places(player)
    events = until(player, 6, "explosion")
    assert min(math.dist(each, of_kind(events, "explosion")[0]["pos"]) for each in places(player)) > 6
    player.run("setpos 20 20 0; wait 300")
    assert max(map(math.dist, before, places(player))) < 0.6


def test_an_attack_goes_round_a_wall_to_its_man_and_then_they_follow_again(play):
    player = play(box((-5, 8, 0), (5, 8.5, 3)))
    player.run(f"{squad()} order quiet; spawn npc_soldier 0 13 0 0 foe; order attack foe")
    events = until(player, 15, order="attack", state="done")
    assert of_kind(events, "death", target="foe")[0]["by"] in "abc"
    assert (player.actor("a")["order"], player.actor("a")["quiet"]) == ("follow", False)


def test_a_quiet_squad_crouches_and_holds_its_fire_until_assault(play):
    player = play()
    assert not player.events(f"{squad()} order quiet; spawn npc_soldier 0 12 0 0 foe; wait 180", "shot")
    assert (
        player.sim.stance(player.sim.state.creatures[1]) == "crouch"
        and player.actor("a")["mood"] == "excited"
    )
    player.run("order assault")
    until(player, 5, "death", target="foe")


def test_a_quiet_squad_answers_fire(play):
    player = play()
    player.run(f"{squad()} ignoreall; order quiet; spawn npc_soldier 0 12 0 180 foe")
    assert of_kind(until(player, 10, "death", target="foe"), "shot")[0]["by"] == "foe"


def test_a_quiet_man_takes_the_long_way_that_a_sentry_cannot_see(play):
    """A block stands between him and the place. The sentry watches its near side."""
    player = play(box((-4, 0, 0), (3, 8, 3)), box((3, -4, 0), (3.3, -1.5, 3)), box((3, 9.5, 0), (3.3, 12, 3)))
    player.run("ignoreall; setpos 9 -6 0; spawn npc_soldier 14 4 0 90 foe; spawn npc_squadmate 1 -0.6 0 0 a")
    player.run("order quiet; wait 12; order move 1 8.6 0")
    track = [player.run("wait 60") or player.actor("a")["pos"] for _ in range(16)]
    assert min(x for x, _, _ in track) < -4 and math.dist(track[-1], (1, 8.6, 0)) < 3
    assert not of_kind(player.events(), "mood", who="foe")


def test_a_quiet_man_will_not_cross_a_sentrys_view_until_he_is_told_twice(play):
    player = play(box((-60, 2, 0), (0, 2.3, 3)), box((8, 2, 0), (60, 2.3, 3)))
    player.run("ignoreall; setpos -9 -2 0; spawn npc_soldier 4 14 0 180 foe; spawn npc_squadmate -5 1 0 0 a")
    player.run("order quiet; order move 12 1 0")
    events = until(player, 14, state="refused", why="seen")
    assert not of_kind(events, "mood", who="foe")
    sturdy(player, "a")
    player.run("order move 12 1 0")
    until(player, 16, order="move", state="done")


def test_they_get_past_a_player_who_stands_in_the_only_passage(play):
    player = play(box((-60, -1, 0), (-0.6, 4, 3)), box((0.6, -1, 0), (60, 4, 3)))
    player.run(f"{squad()} order move 0 9 0")
    until(player, 12, order="move", state="done")
    assert player.sim.state.bodies["is_solid"].all() and math.hypot(*player.after()["pos"]) < 0.5


def test_round_a_crate_with_room_for_one_the_rest_stand_below(play):
    player = play(box((-0.6, 6, 0), (0.6, 7.2, 1.3)))
    player.run(f"{squad()} setpos -9 0 0; order move 0 6.6 1.3")
    until(player, 9, order="move", state="done")
    assert (
        sorted(round(z, 1) for _, _, z in places(player))[:2] == [0, 0] and furthest(player, (0, 6.6, 1)) < 3
    )


@pytest.mark.parametrize("count", [1, 2])
def test_men_who_hold_look_round_and_find_a_foe_behind_them(play, count):
    player = play()
    player.run(f"god; {squad(count)} order hold; spawn npc_soldier 0 -13 0 180 foe")
    until(player, 9, "hit", target="foe")


def test_men_who_hold_turn_to_where_a_script_alerts_them(play):
    player = play()
    player.run(f"{squad(1)} order hold; wait 10")
    player.run("lua game.alert('a', {-1.5, -20, 0})")
    player.run("wait 80")
    assert abs(player.actor("a")["heading"]) > 170
