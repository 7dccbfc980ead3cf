import math

import pytest
from pytest import approx

from mozu.sim.entities.dispatch import offer
from mozu.sim.entities.use import use_target
from scenes import Player, box, entity, ramp


def trigger(classname, low=(-1, 2, 0), high=(1, 3, 2), **keys):
    return entity(classname, box(low, high, "trigger"), **keys)


def test_a_trigger_once_fires_once_and_tells_who_came_and_went(play):
    player = play(entities=[trigger("trigger_once", target="alarm", targetname="yard", message="Halt")])
    events = player.events(
        "+forward; wait 80; -forward; +back; wait 80", "enter", "leave", "fired", "message"
    )
    assert [event["kind"] for event in events] == ["enter", "message", "fired", "leave"]
    assert (events[0]["name"], events[0]["who"], events[2]["name"]) == ("yard", "player", "alarm")


def test_a_trigger_multiple_fires_again_after_its_wait_but_not_for_soldiers(play):
    guard = entity("npc_soldier", at=(0, 2.5, 0))
    player = play(entities=[trigger("trigger_multiple", high=(4, 3, 2), target="alarm", wait=0.5), guard])
    assert not player.events("ignoreall; wait 30", "fired")
    assert [e["tick"] for e in player.events("setpos 3 2.5 0; wait 70", "fired")] == [32, 62, 92]


def test_a_trigger_is_its_brush_and_not_the_box_round_it(play):
    player = play(entities=[entity("trigger_once", ramp(2, 45), target="alarm")])
    assert not player.events("setpos 0 2.5 3; wait 3", "fired")
    assert player.events("wait 60", "fired")


def test_relays_that_fire_each_other_neither_hang_nor_multiply(play):
    player = play(entities=[entity("trigger_relay", at=(0, 0, 0), targetname="loop", target="loop")] * 3)
    assert len(player.events("fire loop; wait 50", "fired")) == 51


def test_killtarget_removes_a_wall(play):
    wall = entity("func_wall", box((-2, 3, 0), (2, 4, 3)), targetname="wall")
    player = play(entities=[wall, entity("trigger_relay", at=(0, 0, 0), targetname="go", killtarget="wall")])
    assert not player.run("fire go; wait 1; save s; load s; trace 0 0 1 0 9 1")[0]["hit"]


def test_a_trigger_hurt_does_its_damage_at_once_and_then_every_second(play):
    player = play(entities=[trigger("trigger_hurt", dmg=10)])
    assert [player.after(step)["health"] for step in ("setpos 0 2.5 0; wait 1", "wait 59", "wait 1")] == [
        90,
        90,
        80,
    ]


@pytest.mark.parametrize("held", ["", "+forward"])
def test_a_push_throws_as_far_as_in_quake_and_the_landing_does_not_hurt(play, held):
    player = play(entities=[trigger("trigger_push", (-1, -1, 0), (1, 1, 0.05), angles="-60 90 0", speed=80)])
    player.run(f"wait 2; {held}")
    landing = next(step for step in player.track(130) if step["on_ground"])
    assert landing["pos"][1] == approx(25.0**2 * math.sin(math.radians(120)) / 25.0, abs=0.6)
    assert player.after()["health"] == 100


def test_a_teleporter_places_and_turns_the_player_and_soldiers_too(play):
    end = entity("info_teleport_destination", at=(20, 20, 0), angle=180, targetname="there")
    player = play(entities=[trigger("trigger_teleport", target="there"), end])
    state = player.after("ignoreall; setpos 0 2.5 0; wait 1")
    assert state["pos"] == approx([20, 20, 0], abs=0.01) and state["heading"] == approx(90)
    player.run("setpos 0 0 0; spawn npc_soldier 0 2.5 0 0 guard; wait 2")
    assert player.actor("guard")["pos"] == approx([20, 20, 0], abs=0.1)


def test_a_checkpoint_saves_the_game_once(play):
    player = play(entities=[trigger("trigger_checkpoint")])
    assert len(player.events("+forward; wait 80; -forward; +back; wait 80", "checkpoint")) == 1
    assert player.after("load checkpoint")["pos"][1] == approx(1.68, abs=0.05)
    assert not player.events("wait 5", "checkpoint")


def test_retry_goes_back_to_the_checkpoint_only_once_one_has_been_passed(play):
    player = play(entities=[trigger("trigger_checkpoint")])
    steps = ("setpos 9 9 0; retry", "setpos 0 2.5 0; wait 1; setpos 9 9 0; retry; retry", "restart; retry")
    assert [player.after(step)["pos"][1] for step in steps] == [0, 2.5, 0]


def test_objectives_follow_one_another_as_they_are_reached_or_fired(play):
    objectives = [
        entity("info_objective", at=(0, 30, 0), message="Escape", targetname="escape", radius=0),
        entity("info_objective", at=(0, 10, 0), message="Find the key"),
        entity("info_objective", at=(0, 20, 0), message="Open the gate", target="escape"),
    ]
    player = play(entities=objectives)
    steps = ("", "setpos 0 20 0", "setpos 0 10 0", "setpos 0 20 0", "setpos 0 30 0", "fire escape")
    shown = [player.run(f"{step}; wait 3; dump mission")[0]["objective"] for step in steps]
    assert shown == ["Find the key", "Find the key", "Open the gate", "Escape", "Escape", ""]


def test_a_switch_rings_a_bell_that_soldiers_hear(play):
    switch = entity("func_button", box((-0.2, 1, 1.4), (0.2, 1.1, 1.8)), target="bell")
    guard = entity("npc_soldier", at=(0, 30, 0), angle=90, targetname="guard")
    player = play(entities=[switch, entity("misc_bell", at=(0, 8, 4), targetname="bell"), guard])
    assert [event["name"] for event in player.events("+use; wait 60", "ring")] == ["bell"]
    assert player.actor("guard")["mood"] != "idle"


def test_firing_turns_a_fountain_off_and_on_and_plays_a_single_sound(play):
    horn = entity("env_sound", at=(1, 1, 1), targetname="jet", sound="toll", once=1)
    player = play(entities=[horn, entity("env_fountain", at=(0, 5, 0), targetname="jet")])
    assert [player.entity("jet", step)["state"] for step in ("", "fire jet", "fire jet")] == [
        "on",
        "off",
        "on",
    ]
    assert len(player.events("wait 1", "chime")) == 2


def test_anything_with_a_name_can_be_used_and_given_a_prompt(play):
    player = play(entities=[entity("func_wall", box((-1, 1, 0), (1, 2, 3)), targetname="radio")])
    offer(player.sim, "radio", "Call for help")
    assert [event["name"] for event in player.events("+use; wait 5", "use")] == ["radio"]
    assert use_target(player.sim, player.sim.player).prompt == "Call for help"


def test_every_jump_pad_and_teleporter_of_the_public_levels_leads_to_a_higher_floor(public_data, tmp_path):
    rides = 0
    for name in ("lqdm13", "lqdm2_old"):
        player = Player(public_data / "map" / f"{name}.map", tmp_path)
        for each in player.sim.level.entities:
            if each.classname in ("trigger_push", "trigger_teleport"):
                (x, y, _), z = each.position, each.bounds[0][2]
                player.run(f"setpos {x} {y} {z}; setang {each.heading}; +forward; wait 10")
                state = next(step for step in player.track(130) if step["on_ground"])
                assert state["health"] == 100 and state["pos"][2] > z + 1.5, (name, each.line, state)
                rides += 1
        player.game.close()
    assert rides == 10


def test_a_spawned_model_is_solid_until_it_is_removed_and_outlives_a_save(play):
    player, trace = play(), "trace 0 0 0.3 0 9 0.3"
    player.run('lua game.spawn("misc_model", 0, 5, 0, { name = "box", model = "models/props/crate.bam" })')
    (struck,) = player.run(f"save boxed; restart; load boxed; {trace}")
    assert (struck["entity"], struck["material"], 4 < struck["distance"] < 5) == ("box", "wood", True)
    assert not player.run(f'lua game.remove("box"); {trace}')[0]["hit"]


def test_a_spawned_lamp_and_flock_answer_to_their_names(play):
    player = play()
    player.run("spawn light 0 5 2 0 lamp; spawn env_birds 0 9 9 0 crows")
    assert [player.entity(name)["state"] for name in ("lamp", "crows")] == ["on", "released"]
    assert [player.entity(name, f"fire {name}")["state"] for name in ("lamp", "crows")] == ["off", "scared"]


def test_a_soldier_patrols_to_a_spawned_corner(play):
    player = play()
    player.run("ignoreall; spawn path_corner 3 5 0 0 post; spawn npc_soldier 0 5 0 0 guard")
    player.run('lua game.patrol("guard", "post"); wait 150')
    assert player.actor("guard")["pos"] == pytest.approx([3, 5, 0], abs=0.6)
