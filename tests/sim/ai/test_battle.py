"""Tactics that follow from how the fight is going."""

import pytest

from gunplay import TAP
from scenes import Player, box, write_level
from squads import actions, first, follow, guard, rank, until

KILL = "lua game.hurt('{}', 500)"
HUT = [
    box((-5, -5, 0), (-4.5, 5, 3)),
    box((4.5, -5, 0), (5, 5, 3)),
    box((-5, 4.5, 0), (-0.7, 5, 3)),
    box((0.7, 4.5, 0), (5, 5, 3)),
    box((-5, -5, 3), (5, 5, 3.3)),
    box((-5, -5, 0), (2, -4.5, 3)),
]
NO_BACK_DOOR = box((2, -5, 0), (5, -4.5, 3))
DEADLY_DOORWAY = (
    "lua game.every(0.1, function() for _, n in ipairs(game.actors()) do local p = game.find(n).pos "
    "if p[2] < 4.1 and p[2] > 2.5 and math.abs(p[1]) < 1.5 then game.hurt(n, 500) end end end)"
)


def besieged(player):
    player.run(f"god; setpos 3.8 3.6 0; {rank(6, y=19)} {DEADLY_DOORWAY}")
    player.run(f"setang 90 0; wait 30; {TAP}; wait 90; {TAP}")
    return player


def test_after_a_loss_or_two_in_a_doorway_they_wait_and_throw_grenades_through_it(play):
    player = besieged(play(*HUT, NO_BACK_DOOR))
    frames, events = follow(player, 1800, 60), player.events()
    assert 1 <= sum(each["kind"] == "death" for each in events) <= 2
    assert max(sum(each["action"] == "siege" for each in frame.values()) for frame in frames) >= 3
    assert any(each["kind"] == "explosion" and max(map(abs, each["pos"][:2])) < 4.5 for each in events)


def test_they_find_the_back_door(play):
    player = besieged(play(*HUT))
    assert until(
        player, lambda men: any(m["action"] == "attack" and m["pos"][1] < -3 for m in men.values()), 1800
    )
    assert len(player.events("", "death")) <= 2


def test_from_afar_some_bound_forward_while_the_others_fire(play):
    player = play()
    player.run(f"god; {rank(4, y=38)}")
    frames, shots = follow(player, 720, 12), player.events("", "shot")
    bounding = [{name for name, each in frame.items() if each["action"] == "bound"} for frame in frames]
    assert len(set().union(*bounding)) >= 3
    assert max(map(len, bounding)) <= 2
    covered = {each["tick"] // 12 for each in shots}
    assert (
        sum(bool(men) and index in covered for index, men in enumerate(bounding))
        > sum(map(bool, bounding)) / 2
    )
    assert max(each["pos"][1] for each in frames[-1].values()) < 33


def test_one_goes_round_a_foe_whom_the_rest_can_see(play):
    player = play()
    player.run(f"god; {rank(4)}")
    assert until(
        player,
        lambda actors: any(each["action"] == "attack" and each["pos"][1] < 4 for each in actors.values()),
        600,
    )


def test_when_losing_they_fall_back_behind_smoke_and_regroup(play):
    player = play(box((-6, 27, 0), (6, 28, 3)))
    player.run(f"god; {rank(5, gap=2)} wait 80; {KILL.format('s1')}; {KILL.format('s3')}")
    frames = follow(player, 600)
    regrouped = [name for name in ("s0", "s2", "s4") if "regroup" in actions(frames, name)]
    assert len(regrouped) >= 2
    assert all(man["pos"][1] > 26 for frame in frames for man in frame.values() if man["action"] == "regroup")
    assert first(player.events(), "shot", weapon="smoke")


def hold_up(player, wound=60):
    player.run(f"god; {guard(0, 6)} {guard(3, 8, name='other')} wait 60; {KILL.format('other')}")
    return player.events(f"lua game.hurt('guard', {wound}); wait 60")


def test_a_wounded_man_left_alone_with_a_gun_on_him_surrenders(play):
    player = play()
    assert first(hold_up(player), "surrender", who="guard")
    assert player.events("save held; load held; wait 180", "shot") == []
    man = player.sim.state.creatures[1]
    assert (player.actor("guard")["action"], man.gesture, man.guns) == ("surrendered", "hands_up", [])
    assert sum(each.classname == "weapon_ak47" for each in player.sim.state.physics_objects) == 2
    assert not first(hold_up(play(), wound=1), "surrender")


@pytest.mark.parametrize(("keys", "surrenders"), [({}, False), ({"surrender": 1}, True)])
def test_nobody_surrenders_where_a_script_may_wait_for_his_death_unless_the_level_allows(
    tmp_path, keys, surrenders
):
    level = write_level(tmp_path, **keys)
    level.with_suffix(".lua").write_text("game.on('death', 'guard', game.win)")
    player = Player(level, tmp_path)
    assert bool(first(hold_up(player), "surrender")) == surrenders
    player.game.close()


def test_at_arms_length_he_turns_and_strikes_even_with_a_grenade_in_mind(play):
    player = play(box((1.5, 2, 0), (8, 2.5, 2)))
    player.run(f"god; setpos 0.6 0.5 0; {guard(2, 16)} wait 70; setpos 2.8 0.5 0")
    x, y, _ = until(player, lambda actors: actors["guard"]["action"] == "grenade", 300)["guard"]["pos"]
    events = player.events(f"events; setpos {x} {y + 1.4} 0; wait 120")
    assert first(events, "swing") < first(events, "hit", by="guard", target="player")
    assert first(events, "shot", weapon="grenade") is None


def test_a_blinded_man_staggers_and_holds_his_fire_and_then_fights_on(play):
    player = play()
    player.run(f"god; {guard(0, 12)} wait 90")
    man = player.sim.state.creatures[1]
    man.blinded_until = man.deafened_until = 270
    assert player.events("wait 6; events; wait 170", "shot") == []
    assert (player.actor("guard")["action"], man.gesture) == ("stunned", "stunned")
    assert player.events("wait 180", "shot")


def test_he_leans_round_a_corner_to_watch_and_fire(play):
    player = play(box((-6, 12, 0), (0.15, 12.3, 3)))
    player.run(f"god; {guard(0, 13)} lua game.alert('guard')")
    assert until(player, lambda actors: actors["guard"]["action"] == "attack", 60)
    assert player.events("wait 30", "shot")
    assert player.sim.state.creatures[1].lean and player.actor("guard")["pos"][0] == pytest.approx(
        0, abs=0.05
    )


def test_a_sentry_who_is_shot_at_from_afar_looks_before_he_throws(play):
    player = play()
    player.run("god; spawn npc_squadmate 2 -1 0; spawn npc_squadmate -2 -1 0; spawn npc_soldier 30 40 0 0 a")
    seen = []
    for _ in range(45):
        seen.append(player.actor("a"))
        player.run("wait 6")
    startled = [each["action"] for each in seen if each["mood"] == "excited"][:15]
    assert len(startled) == 15 and "grenade" not in startled


def test_he_does_not_strike_through_a_comrade(play):
    events = play().events(f"god; {guard(-0.2, 0.8)} {guard(0.1, 1.55, name='other')} wait 180", "hit")
    assert {each["target"] for each in events} == {"player"}
