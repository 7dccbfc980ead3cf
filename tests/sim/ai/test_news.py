"""What soldiers find out, and how it gets round."""

import math
import tomllib

from gunplay import TAP
from scenes import ROOT, box, entity, room
from squads import FAR_AWAY, HIDEAWAY, actions, first, follow, guard, until

SCREEN = box((3, 10, 0), (4, 30, 3))  # between the guard ahead and those to the right of him
WORDS = {
    words: key for key, words in tomllib.loads((ROOT / "languages/en-US.toml").read_text("utf-8")).items()
}
KILL = "lua game.hurt('{}', 500)"


def mind(player, name):
    return next(each.mind for each in player.sim.state.creatures if each.name == name)


def said(player, commands):
    """The call-outs, by name."""
    return [WORDS[each["text"]].split(".")[1] for each in player.events(commands, "callout")]


def test_a_man_who_is_stopped_before_he_shouts_has_told_nobody(play):
    def mood_next_door(delay):
        player = play(SCREEN)
        player.run(f"god; {guard(0, 14)} {guard(9, 22, 0, 'near')}")
        player.sim.state.creatures[1].gun.next_shot = 1e9
        assert until(player, lambda actors: actors["guard"]["mood"] == "excited", 120)
        player.run(f"wait {delay}; {KILL.format('guard')}; wait 60")
        return player.actor("near")["mood"]

    assert (mood_next_door(30), mood_next_door(70)) == ("idle", "excited")


def test_the_radio_takes_seconds_and_brings_those_beyond_his_voice(play):
    def far_mood(is_stopped):
        player = play(HIDEAWAY, SCREEN)
        player.run(f"god; {guard(0, 14)} {guard(30, 40, 0, 'far')}")
        player.sim.state.creatures[1].gun.next_shot = 1e9
        player.run(f"wait 80; {FAR_AWAY}")
        assert until(player, lambda actors: actors["guard"]["action"] == "report", 120)
        player.run("wait 100")
        assert player.sim.state.creatures[1].gesture == "radio"
        assert player.actor("far")["mood"] == "idle"
        player.run(f"{KILL.format('guard') if is_stopped else ''}; wait 80")
        return player.actor("far")["mood"]

    assert (far_mood(True), far_mood(False)) == ("idle", "excited")


def test_a_body_is_found_and_searched_round_by_a_pair_who_stay_warier(play):
    player = play(HIDEAWAY)
    player.run(f"{FAR_AWAY}; {guard(0, 0, name='victim')} {KILL.format('victim')}; wait 120")
    assert {"body", "partner"} <= set(said(player, f"{guard(0, 14)} {guard(9, 20, 0, 'other')} wait 600"))
    frames = follow(player, 600, 60)
    assert {each[name]["action"] for each in frames for name in ("guard", "other")} == {"search"}
    assert max(math.dist(each["guard"]["pos"], each["other"]["pos"]) for each in frames[3:]) < 5
    assert min(math.dist(place, (0, 0, 0)) for place in mind(player, "guard").searched) < 2
    player.run("wait 1200")
    assert player.actor("guard")["mood"] == "idle"
    assert mind(player, "guard").wariness == mind(player, "other").wariness > 1.5


def test_a_body_behind_a_wall_or_far_off_in_the_dark_is_not_noticed(play):
    for player in (play(HIDEAWAY, box((-3, 5, 0), (3, 6, 3))), play(HIDEAWAY, sun="off")):
        player.run(f"{FAR_AWAY}; {guard(0, 0, name='victim')} {KILL.format('victim')}; wait 120")
        assert player.events(f"{guard(0, 14)} wait 120", "mood") == []


def test_a_door_that_the_player_has_left_open_is_looked_into(play):
    door = entity("func_door", box((-1, 1.5, 0), (1, 1.6, 2.2)), angle=0, wait=-1)
    player = play(HIDEAWAY, entities=[door])
    assert said(player, f"+use; wait 90; -use; {FAR_AWAY}; {guard(0, 12)} wait 60") == ["door"]
    assert until(player, lambda actors: actors["guard"]["pos"][1] < 3, 480)


def test_a_comrade_who_does_not_answer_is_looked_for_at_his_post(play):
    player = play(HIDEAWAY, box((-20, 5, 0), (20, 6, 3)))
    player.run(f"{FAR_AWAY}; {guard(0, 0, name='victim')} {guard(0, 14, 0)} {guard(4, 14, 0, 'other')}")
    player.sim.state.tactics.squads["enemy"].tried_at["roll_call"] = -3600
    assert said(player, "wait 660") == ["roll_call", "all_well"]
    assert said(player, f"{KILL.format('victim')}; wait 300") == []
    player.sim.state.tactics.squads["enemy"].tried_at["roll_call"] = -3600
    assert said(player, "wait 600")[:2] == ["roll_call", "no_answer"]
    assert until(player, lambda actors: mind(player, "guard").news or mind(player, "other").news, 1500)


def barracks(**keys):
    """A hut with a back door, out of the player's sight."""
    return [entity("info_reinforcements", at=(0, 32, 0.1), count=2, wait=1, target="siren", **keys)]


WALL = box((-6, 29, 0), (6, 30, 3))


def test_a_report_raises_the_alarm_and_men_come_from_the_levels_entrance(play):
    player = play(HIDEAWAY, WALL, entities=barracks(weapon="uzi"))
    events = player.events(f"god; {guard(0, 14)} wait 80; {FAR_AWAY}; wait 260")
    assert first(events, "alarm", who="guard") + 1 == first(events, "fired", name="siren")
    assert until(player, lambda actors: len(actors) == 2, 90)
    assert math.dist(player.sim.position(player.sim.state.creatures[2]), (0, 32, 0)) < 1
    player.run("lua game.alarm(); wait 420")
    men = player.sim.state.creatures[2:]
    assert [each.gun.kind for each in men] == ["uzi", "uzi"]
    assert all(player.sim.position(each)[1] < 25 for each in men)


def test_nobody_comes_in_while_the_player_can_see_the_entrance(play):
    player = play(HIDEAWAY, entities=barracks(targetname="gate"))
    player.run("god; fire gate; wait 180")
    assert len(player.sim.living()) == 1
    player.run(f"{FAR_AWAY}; save due; load due; wait 240")
    assert len(player.sim.living()) == 3


def test_a_radioman_calls_for_more_unless_he_is_stopped(play):
    def men_after(commands):
        player = play(WALL, box((3, 13, 0), (5, 14, 2.2)))
        player.run(f"god; {guard(0, 14, kind='npc_radioman')}")
        assert "call" in actions(follow(player, 180))
        player.run(f"{commands}; wait 900")
        return len(player.sim.state.creatures) - 2

    assert (men_after(""), men_after(KILL.format("guard"))) == (3, 0)


def test_a_man_killed_outright_is_not_heard_as_a_wounded_one_is(play):
    def mood_after(height):
        player = play(room((2, 52, -0.1), (9, 58, 3)))
        player.run(
            f"give pistol_suppressed; wait 60; setpos 0 48 0; {guard(0, 55, 0)} {guard(7, 55, 0, 'near')}"
        )
        player.run(f"+aim; wait 30; lookat 0 55 {height}; {TAP}; wait 20")
        return player.actor("guard")["action"] == "dead", player.actor("near")["mood"]

    assert (mood_after(1.66), mood_after(0.7)) == ((True, "idle"), (False, "excited"))


def test_a_lamp_that_the_player_has_shot_out_is_looked_into_and_one_that_was_always_off_is_not(play):
    for is_off, deed, callouts in ((0, f"lookat 0 4 2.5; +aim; wait 30; {TAP}", ["lamp"]), (1, "", [])):
        lamp = entity("light", at=(0, 4, 2.5), health=1, off=is_off, targetname="lamp")
        player = play(HIDEAWAY, entities=[lamp], sun="off")
        assert player.entity("lamp", f"{deed}; wait 30; {FAR_AWAY}")["state"] != "on"
        assert said(player, f"{guard(0, 20)} wait 60") == callouts
