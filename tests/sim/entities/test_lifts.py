from itertools import pairwise

from pytest import approx

from mozu.sim.entities.use import use_target
from scenes import box, entity

LANDING = box((-3, 1.5, 0), (3, 6, 4.125))
USE = "+use; wait 1; -use"


def lift(**keys):
    return entity(
        "func_plat", box((-1.5, -1.5, -0.2), (1.5, 1.5, 0.125)), height=128, targetname="lift", **keys
    )


def test_a_lift_carries_its_rider_up_and_down_by_equal_steps_with_his_feet_on_it(play):
    player = play(LANDING, entities=[lift(speed=120, wait=1)])
    start = player.after("wait 5")
    steps = [start, *player.run("+use"), *player.track(200)]
    assert all(step["on_ground"] and step["pos"][:2] == [0, 0] for step in steps)
    rises = [round(b["eye"][2] - a["eye"][2], 6) for a, b in pairwise(steps)]
    assert [rise for rise in rises if rise] == [0.0625] * 64 + [-0.0625] * 64


def test_a_rider_walks_about_on_a_moving_lift_and_off_at_the_top(play):
    player = play(LANDING, entities=[lift(speed=64)])
    player.run("fire lift; wait 10; +left")
    assert all(
        step["on_ground"] for step in player.track(15) + player.run("-left; +right") + player.track(15)
    )
    assert player.after("-right; wait 90; +forward; wait 50")["pos"][2] == approx(4.125, abs=0.01)


def test_a_lift_turns_back_from_a_ceiling_and_from_a_head(play):
    player = play(box((-2, -2, 3), (2, 0.5, 3.2)), entities=[lift(wait=1)])
    assert max(step["pos"][2] for step in player.run("fire lift") + player.track(90)) < 1.26
    assert player.entity("lift")["state"] == "closed"
    player.run("setpos 5 0 0; fire lift; wait 60; setpos 0 0 0; events")
    assert all(abs(step["pos"][2]) < 0.01 for step in player.track(150))
    assert [event["state"] for event in player.events("", "travel")][:2] == ["closing", "opening"]


def test_a_corpse_neither_stops_a_lift_nor_is_pressed_through_the_floor(play):
    pit = entity("trigger_hurt", box((-1, -1, 0), (1, 1, 0.1), "trigger"), dmg=500)
    player = play(entities=[lift(wait=1), pit])
    player.run("setpos 9 0 0; fire lift; wait 60; spawn npc_soldier 0 0 0 0 guard; wait 240")
    assert player.entity("lift")["state"] == "closed"
    assert player.actor("guard")["health"] == 0 and player.actor("guard")["pos"][2] > -0.01


def test_a_lift_is_called_from_either_landing(play):
    player = play(LANDING, entities=[lift(wait=-1)])
    player.run("setpos 0 2.5 4.125; setang 180; wait 1")
    assert use_target(player.sim, player.sim.player).prompt == "use.call"
    assert player.entity("lift", f"{USE}; wait 400")["state"] == "open"
    assert player.entity("lift", f"setpos 0 -2.5 0; setang 0; {USE}; wait 90")["state"] == "closed"


def test_a_sliding_floor_takes_its_rider_along_and_a_wall_wipes_him_off_it(play):
    slab = entity("func_door", box((-3, -1, 0), (3, 1, 0.25)), angle=0, wait=-1, targetname="slab")
    player = play(box((4, -1, 1), (4.5, 1, 3)), entities=[slab])
    assert player.after("fire slab; wait 32")["pos"][0] == approx(32 / 60 * 100 / 32)
    assert player.after("wait 100")["pos"][0] == approx(3.65, abs=0.01)
    assert player.entity("slab")["state"] == "open"
