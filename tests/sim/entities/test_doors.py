import re
from random import Random

import pytest
from pytest import approx

from mozu.sim.entities.dispatch import close_named, lock_named, open_named
from mozu.sim.entities.use import use_target
from scenes import box, entity, mozu, room, write_level

WALLS = box((-8, 2, 0), (-1, 2.25, 3)), box((1, 2, 0), (8, 2.25, 3))
LEAF = box((-1, 2, 0), (1, 2.125, 2.5), "metal")
USE = "+use; wait 1; -use"
THROUGH = "trace 0 0 1 0 9 1"


def door(leaf=LEAF, **keys):
    return entity("func_door", leaf, **{"targetname": "door", "angle": 0, **keys})


def hinged(**keys):
    return entity("func_door_rotating", LEAF, **{"targetname": "door", "hinge": "-32 66 0", **keys})


def prompt(player):
    player.run("wait 1")
    offer = use_target(player.sim, player.sim.player)
    return offer and offer.prompt


def test_a_door_opens_by_its_own_size_at_its_speed_waits_and_closes(play):
    player = play(*WALLS, entities=[door(speed=64, wait=2)])
    assert player.run(THROUGH)[0]["entity"] == "door"
    assert player.entity("door", f"{USE}; wait 29")["pos"][0] == approx(1.0)
    assert player.entity("door", "wait 30") | {"pos": 0} == {
        **dict.fromkeys(("heading", "pitch", "roll"), 0.0),
        "type": "entity",
        "id": -3, "name": "door", "class": "func_door", "pos": 0, "state": "open", "locked": False
    }  # fmt: skip
    assert not player.run(THROUGH)[0]["hit"]
    assert [player.entity("door", f"wait {n}")["state"] for n in (115, 10, 60)] == [
        "open",
        "closing",
        "closed",
    ]


@pytest.mark.parametrize(
    ("keys", "shift"),
    [
        ({"angle": 180}, (-2, 0, 0)),
        ({"angle": -1}, (0, 0, 2.5)),
        ({"angle": -2, "lip": 8}, (0, 0, -2.25)),
        ({"angle": "", "angles": "-90 0 0"}, (0, 0, 2.5)),
    ],
)
def test_a_door_slides_the_way_that_quake_would_send_it(play, keys, shift):
    player = play(entities=[door(wait=-1, **keys)])
    before, after = player.entity("door"), player.entity("door", "fire door; wait 400")
    assert [b - a for a, b in zip(before["pos"], after["pos"], strict=True)] == approx(shift)


def test_a_locked_door_refuses_the_hand_but_opens_when_fired(play):
    player = play(entities=[door(locked=1, message="Find the switch")])
    assert prompt(player) == "use.locked"
    assert [event["text"] for event in player.events(f"{USE}; wait 60", "message")] == ["Find the switch"]
    assert player.entity("door")["state"] == "closed"
    assert player.entity("door", "fire door; wait 60")["state"] == "open"


def test_use_reaches_only_what_is_near_ahead_and_not_behind_a_wall(play):
    player = play(box((-1, 3, 0), (1, 3.1, 3)), entities=[door()])
    places = ("setang 20", "setang 180", "setang 0; setpos 0 -2 0", "setpos 0 3.6 0; setang 180")
    assert [player.run(place) or prompt(player) for place in places] == ["use.open", None, None, None]


def test_use_that_is_held_on_the_way_works_the_door_once(play):
    player = play(*WALLS, entities=[door()])
    assert len(player.events("setpos 0 -4 0; +use; +forward; wait 80; -forward; wait 100", "use")) == 1
    assert player.entity("door")["state"] == "open"


def test_two_leaves_that_touch_open_together_unless_their_names_differ(play):
    left, right = box((-1, 2, 0), (0, 2.1, 2.5)), box((0, 2, 0), (1, 2.1, 2.5))
    for name, is_blocked in (("", False), ("other", True)):
        player = play(entities=[door(left, angle=180), door(right, targetname=name)])
        assert player.run("fire door; wait 40; trace .5 0 1 .5 9 1")[0]["hit"] == is_blocked


def test_a_toggling_pair_stays_as_each_firing_leaves_it(play):
    halves = (box((-1, 2, 0), (0, 2.1, 2.5)), 180), (box((0, 2, 0), (1, 2.1, 2.5)), 0)
    player = play(entities=[door(leaf, angle=angle, spawnflags=32) for leaf, angle in halves])
    assert [player.entity("door", "fire door; wait 300")["state"] for _ in range(2)] == ["open", "closed"]


def test_a_door_that_starts_open_closes_when_fired(play):
    player = play(entities=[door(spawnflags=1, wait=-1)])
    assert [each["hit"] for each in player.run(f"{THROUGH}; fire door; wait 60; {THROUGH}")] == [False, True]


def test_a_hinged_door_swings_about_its_hinge(play):
    player = play(entities=[hinged(distance=90, speed=90, wait=-1)])
    assert player.entity("door", f"{USE}; wait 58")["state"] == "opening"
    assert player.entity("door", "wait 1")["pos"] == approx([-1, 3.0625, 1.25])
    assert player.run("trace -3 3 1 3 3 1")[0]["entity"] == "door"
    assert player.after("+forward; wait 90")["pos"][1] > 5


def test_a_hinged_door_shoves_whoever_has_room_to_give(play):
    player = play(entities=[hinged(distance=-90, wait=-1)])
    assert player.entity("door", f"setpos .3 1.4 0; {USE}; wait 70")["state"] == "open"
    assert player.sim.level.collision.has_room(player.after()["pos"], 0.35, 1.75, 0.003)


@pytest.mark.parametrize("keys", [{"angle": 0}, {"angle": -1}, {"angle": 0, "speed": 3000}])
def test_a_closing_door_turns_back_from_whoever_it_would_crush(play, keys):
    player = play(*WALLS, entities=[door(wait=0.5, **keys)])
    player.run("fire door; wait 0")
    while player.entity("door", "wait 1")["state"] != "open":
        pass
    player.run("setpos -.3 2.06 0; events")
    for step in player.track(240):
        assert step["pos"][0] > -0.66 and abs(step["pos"][2]) < 0.01 and step["health"] == 100
    states = [event["state"] for event in player.events("", "travel")]
    assert states[:2] == ["closing", "opening"] and "closed" not in states
    assert player.entity("door", "setpos 0 0 0; wait 130")["state"] == "closed"


@pytest.mark.parametrize("seed", range(3))
def test_nobody_who_blunders_about_in_a_cell_full_of_movers_is_ever_left_in_a_wall(play, seed):
    restless = {"targetname": "all", "wait": 0.1}
    movers = [
        entity("func_door", box((-2, -2, 0), (-0.2, -0.5, 2)), angle=0, lip=-13, speed=140, **restless),
        entity(
            "func_door_rotating", box((0, 0.5, 0), (1.9, 0.6, 2)), hinge="0 18 0", distance=170, **restless
        ),
        entity("func_plat", box((-2, 0, -0.2), (-0.8, 2, 0.1)), height=60, **restless),
        entity("trigger_relay", at=(0, 0, 1), targetname="all", target="all", delay=1.3),
    ]
    player, random = play(room((-2, -2, 0), (2, 2, 3), 0.05), entities=movers), Random(seed)
    player.run("fire all; +forward")
    for _ in range(60):
        player.run(
            f"setang {random.uniform(0, 360)}; {random.choice('+--')}jump; {random.choice('+--')}crouch"
        )
        for _ in range(15):
            player.game.tick()
            (x, y, z), height = player.sim.position(player.sim.player), player.sim.state.bodies["height"][0]
            assert max(abs(x), abs(y)) < 1.66 and -0.01 < z < 3.01 - height
            assert player.sim.level.collision.has_room((x, y, z), 0.35, height, 0.01)


def test_a_closed_door_hides_the_player_and_an_open_one_does_not(play):
    guard = entity("npc_soldier", at=(0, 8, 0), angle=270, targetname="guard")
    player = play(*WALLS, entities=[door(wait=-1), guard])
    player.run("god; wait 120")
    assert player.actor("guard")["mood"] == "idle"
    player.run("fire door; wait 180")
    assert player.actor("guard")["mood"] != "idle"


def test_scripts_open_close_and_lock_by_name(play):
    player = play(entities=[door(wait=-1)])
    lock_named(player.sim, "door")
    assert player.entity("door", f"{USE}; wait 60")["state"] == "closed"
    open_named(player.sim, "door")
    assert player.entity("door", "wait 60")["state"] == "open"
    close_named(player.sim, "door")
    lock_named(player.sim, "door", False)
    assert player.entity("door", f"wait 60; {USE}")["state"] == "opening"


def test_a_button_fires_its_target_after_its_delay_and_not_again_until_it_is_out(play):
    button = entity("func_button", box((-0.1, 1, 1), (0.1, 1.1, 1.2)), target="door", delay=1, angle=90)
    player = play(entities=[button, door(locked=1)])
    assert prompt(player) == "use.press"
    events = player.events(f"{USE}; wait 10; {USE}; wait 120", "use", "fired")
    [pressed, *_], [fired] = events, [event for event in events if event["kind"] == "fired"]
    assert (fired["name"], fired["who"], fired["tick"] - pressed["tick"]) == ("door", "player", 60)
    assert player.entity("door")["state"] == "open"


def test_a_key_that_is_no_number_is_named_with_its_line(play):
    (warning,) = play(entities=[door(delay="soon")]).sim.level.warnings
    assert re.search(r"level.map:\d+: delay needs a number", warning)


def test_a_game_saved_with_everything_in_motion_goes_on_the_same_in_a_new_process(tmp_path):
    entity_states = [
        door(speed=20),
        entity("func_plat", box((-1, -1, -0.2), (1, 1, 0.1)), height=128, speed=60, targetname="door"),
        entity("func_door_rotating", box((4, 2, 0), (5, 2.1, 2)), targetname="door", speed=30),
        entity("trigger_relay", at=(0, 0, 0), targetname="door", target="drum", delay=3),
    ]
    level, start = write_level(tmp_path, entities=entity_states), "spawn misc_barrel 9 9 0 0 drum; fire door"
    onward = "wait 600; dump hash; dump entity drum"
    first = mozu("--headless", "--map", level, "-c", f"{start}; wait 45; save s; {onward}", folder=tmp_path)
    second = mozu("--headless", "--map", level, "-c", f"load s; {onward}", folder=tmp_path)
    assert first.printed == second.printed and first.printed[1]["state"] == "broken"


@pytest.mark.parametrize("who", ["soldier", "bot"])
def test_one_whom_a_gate_pins_against_the_wall_backs_out_and_gets_through(play, who):
    gate = hinged(distance=-86, speed=45, wait=-1)
    beside = box((-1.6, -9, 0), (-1.2, 2, 3))
    player = play(*WALLS, beside, entities=[gate], floor=room((-8, -9, 0), (8, 9, 3)))
    if who == "bot":
        player.run("setpos -0.8 1.3 0; lua game.objective('Go', {0, 7, 0}); autoplay 10")
    else:
        player.run("ignoreall; setpos 5 -5 0; spawn npc_soldier -0.8 1.3 0 0 man; goto man 0 7 0; wait 600")
    assert (player.after() if who == "bot" else player.actor("man"))["pos"][1] > 3
