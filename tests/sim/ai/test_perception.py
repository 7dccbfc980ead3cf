import math

import pytest

from gunplay import TAP
from mozu.sim.definitions.clip_names import CALM, WARY
from mozu.sim.definitions.weapons import Blast
from mozu.sim.physics.explosions import explode
from scenes import box, entity
from squads import FAR_AWAY, HIDEAWAY, actions, first, follow, guard, until

WALL = box((-20, 4, 0), (20, 5, 4))


def ticks_to_notice(player, commands="", distance=25):
    player.run(f"god; {commands}; wait 30")
    start = player.after(guard(0, distance))["tick"]
    assert until(player, lambda actors: actors["guard"]["mood"] == "excited", 600)
    return player.after()["tick"] - start


@pytest.mark.parametrize("distance", [10, 20])
def test_a_soldier_in_plain_view_shoots_within_two_seconds_but_not_at_once(play, distance):
    assert 30 < first(play().events(f"{guard(0, distance, 220)} wait 120"), "shot") <= 120


def test_distance_darkness_fog_and_crouching_each_delay_him(play):
    plain = ticks_to_notice(play())
    assert ticks_to_notice(play(), distance=55) > 2 * plain
    assert ticks_to_notice(play(sun="off")) > 4 * plain
    assert ticks_to_notice(play(fog="exp 0.0015")) > 2 * plain
    assert ticks_to_notice(play(), "+crouch") > 1.5 * plain


def test_a_lamp_or_a_flare_undoes_the_dark_unless_something_shades_it(play):
    lamp, dark = entity("light", at=(3, 0, 2.5)), ticks_to_notice(play(sun="off"))
    assert ticks_to_notice(play(sun="off", entities=[lamp])) < dark / 3
    assert ticks_to_notice(play(box((1, -2, 0), (1.5, 2, 4)), sun="off", entities=[lamp])) == dark
    flare = f"give flare; wait 60; setang 0 -80; {TAP}; wait 120"
    assert ticks_to_notice(play(sun="off"), flare) < dark / 3


def test_the_smoke_of_a_blast_hides_the_player_for_a_while(play):
    player = play()
    explode(player.sim, (0.0, 12.0, 0.3), Blast(0, 1), None)
    assert ticks_to_notice(player) > 3 * ticks_to_notice(play())


def test_nobody_is_seen_beyond_the_end_of_the_fog(play):
    assert play(fog="linear 0 480").events(f"{guard(0, 16)} wait 400", "mood", "shot") == []


def test_a_muzzle_flash_gives_the_player_away_in_the_dark_beyond_earshot(play):
    player = play(sun="off")
    assert player.events(f"god; {guard(0, 55)} setang 30 10; wait 300", "mood") == []
    assert first(player.events("+attack; wait 30"), "mood", mood="excited")


def test_a_head_over_a_wall_is_seen_and_a_crouch_behind_it_is_not(play):
    player = play(box((-3, 1, 0), (3, 1.5, 1.35)))
    assert player.events(f"god; +crouch; wait 30; {guard(0, 12)} wait 200", "mood") == []
    assert player.events("-crouch; wait 120", "shot")


def test_a_shot_is_heard_through_a_wall_within_its_reach(play):
    player = play(WALL)
    events = player.events(
        f"{guard(0, 20, 0, 'near')} {guard(0, 58, 0, 'far')} setang 180 20; {TAP}; wait 90"
    )
    assert {each["who"] for each in events if each["kind"] == "mood"} == {"near"}
    assert abs(player.actor("near")["heading"]) > 90


def test_an_impact_draws_him_to_where_it_struck(play):
    player = play(box((7, 53, 0), (10, 54, 3)))
    player.run(
        f"give pistol; wait 60; {guard(4, 50, 0)} +aim; wait 30; lookat 8.5 53 1.5; {TAP}; +crouch; wait 3"
    )
    assert player.actor("guard")["mood"] == "alert"
    assert player.sim.state.creatures[1].mind.lead.place[1] > 44


def test_running_feet_are_heard_and_creeping_ones_are_not(play):
    for gait, is_heard in (("+sprint", True), ("+crouch", False)):
        player = play()
        events = player.events(f"{guard(0, 4, 0)} setang 90 0; {gait}; +forward; wait 90", "mood")
        assert bool(events) == is_heard


def test_an_explosion_is_heard_from_afar(play):
    player = play(WALL)
    events = player.events(f"{guard(0, 25, 0)} give grenade; wait 60; setang 180 0; {TAP}; wait 300")
    assert first(events, "explosion") < first(events, "mood", mood="alert")


def test_a_soldier_hit_from_behind_turns_and_fires_back(play):
    player = play()
    events = player.events(
        f"god; {guard(0, 55, 0, kind='npc_heavy')} +aim; wait 30; lookat 0 55 1.2; {TAP}; wait 400"
    )
    assert first(events, "hit", target="guard") < first(events, "shot", by="guard")


def test_what_they_do_does_not_depend_on_where_an_unseen_player_is(play):
    def hunt(place):
        player = play(HIDEAWAY, box((50, -57, 0), (57, -50, 3)), WALL)
        player.run(f"god; setpos 0 8 0; {guard(0, 20)} {guard(4, 22, name='other')} wait 100; {place}")
        return follow(player, 600, 60), player.events("", "shot")

    assert hunt(FAR_AWAY) == hunt("setpos 58 -58 0")


def test_moods_rise_and_decay_a_step_at_a_time_and_he_goes_back_to_his_post(play):
    player = play(HIDEAWAY)
    player.run(f"god; {guard(0, 14)} wait 60; {FAR_AWAY}")
    frames = follow(player, 3600, 30)
    assert [each["mood"] for each in player.events("", "mood")] == ["alert", "excited", "alert", "idle"]
    assert actions(frames)[-4:] == ["chase", "search", "return", "idle"]
    assert math.dist(frames[-1]["guard"]["pos"], (0, 14, 0)) < 0.5


def test_who_sees_the_player_tells_those_within_reach_of_his_voice(play):
    player = play(box((3, 10, 0), (4, 30, 3)))
    player.run(f"god; {guard(0, 14)} {guard(7, 16, 0, 'near')} {guard(20, 50, 0, 'far')} wait 55")
    assert player.events("", "shot") == []
    player.sim.state.creatures[1].gun.next_shot = 1e9  # so that there is only his word to go by
    assert first(player.events("wait 60"), "mood", who="far") is None
    assert player.actor("near")["mood"] == "excited"
    assert first(player.events("wait 500"), "shot", by="near")


def test_ignoreall_hides_the_players_noise_and_his_bullets(play):
    player = play()
    player.run(
        f"ignoreall; {guard(0, 6, kind='npc_heavy')} lookat 0 6 1.2; {TAP}; +sprint; +forward; wait 120"
    )
    assert player.events("", "mood", "callout") == []
    assert player.actor("guard")["health"] < 320


def test_each_mood_shows_in_how_he_holds_his_weapon(play):
    player = play(HIDEAWAY)
    player.run(f"{FAR_AWAY}; {guard(0, 20)} wait 30")
    man = player.sim.state.creatures[1]

    def bearing():
        return (
            man.mind.mood,
            next(each for each in (CALM, WARY) if man.anim.gait.current.clip in each),
            man.is_aiming,
        )

    assert bearing() == ("idle", CALM, False)
    player.run("lua game.explode({ 0, -20, 0 }, 1, 1); wait 40")
    assert bearing() == ("alert", WARY, False)
    player.run("lua game.alert('guard', { 0, -20, 0 }); wait 9")
    assert bearing() == ("excited", WARY, True)
