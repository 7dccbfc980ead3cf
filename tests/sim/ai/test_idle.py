import math

from scenes import box, entity
from squads import FAR_AWAY, HIDEAWAY, actions, first, follow, guard, until

CORNERS = {"a": (10, 20, 0), "b": (14, 20, 0), "c": (14, 24, 0)}
BEAT = [
    entity("npc_soldier", at=(9, 20, 0.1), targetname="guard", target="a"),
    *(
        entity("path_corner", at=place, targetname=name, target=following, wait=int(name == "b"))
        for (name, place), following in zip(CORNERS.items(), "bca", strict=True)
    ),
]


def test_an_idle_soldier_looks_round_and_stays_exactly_where_he_is(play):
    player = play()
    player.run(f"{guard(0, 20, 0)} wait 5")
    put, frames = player.actor("guard")["pos"], follow(player, 720, 30)
    headings = [frame["guard"]["heading"] for frame in frames]
    assert all(frame["guard"]["pos"] == put for frame in frames)
    assert 15 < max(map(abs, headings)) <= 40
    assert actions(frames) == ["idle"]


def test_a_patrol_strolls_round_its_corners_and_takes_up_again_after_an_alarm(play):
    player = play(HIDEAWAY, entities=BEAT)
    player.run(f"god; {FAR_AWAY}")
    places = [frame["guard"]["pos"] for frame in follow(player, 780, 6)]
    passed = [name for place in places for name, corner in CORNERS.items() if math.dist(place, corner) < 0.5]
    assert (
        "".join(name for name, before in zip(passed, [None, *passed], strict=False) if name != before)[:5]
        == "abcab"
    )
    assert passed.count("b") > passed.count("c") + 8
    assert max(map(math.dist, places, places[1:])) < 0.21
    player.run("setpos 20 22 0")
    assert until(player, lambda actors: actors["guard"]["action"] == "attack", 600)
    player.run("ignoreall; wait 30")
    assert player.actor("guard")["action"] == "patrol"


def test_a_patrol_to_nowhere_is_a_warning_and_he_stands(play, caplog):
    player = play(entities=[entity("npc_soldier", at=(9, 20, 0.1), targetname="guard", target="nowhere")])
    assert actions(follow(player, 30)) == ["idle"]
    assert "there is no path_corner 'nowhere'" in caplog.text


def test_a_corner_whose_wait_is_no_number_is_a_warning(play, caplog):
    player = play(entities=[BEAT[0], entity("path_corner", at=(9, 21, 0), targetname="a", wait="soon")])
    assert actions(follow(player, 120)) == ["patrol", "idle"]  # he walks to it, and it leads no further
    assert "soon" in caplog.text


def test_an_order_is_carried_out_even_in_a_fight_and_he_stays_where_it_leaves_him(play):
    player = play()
    player.run(f"god; {guard(-5, 12)} wait 60; goto guard 5 12 0; events")
    assert actions(follow(player, 150)) == ["goto"]
    assert player.events("", "shot")
    player.run("ignoreall; wait 600")
    assert math.dist(player.actor("guard")["pos"], (5, 12, 0)) < 0.3


def test_a_friend_leaves_the_player_alone_obeys_and_fights_his_enemies(play):
    player = play(HIDEAWAY)
    player.run(f"{guard(0, 4, 0, 'ally', 'npc_friend')} setang 90 0; +attack; wait 20; -attack")
    assert player.events("wait 60", "mood") == []
    player.run(f"goto ally 0 9 0; {FAR_AWAY}; wait 150")
    events = player.events(f"{guard(0, 21, kind='npc_heavy')} wait 400")
    assert first(events, "hit", by="guard", target="ally")
    assert first(events, "hit", by="ally", target="guard")
    assert math.dist(player.actor("ally")["pos"], (0, 9, 0)) < 0.5


def test_a_friend_does_not_fire_through_the_player(play):
    player = play(box((-9, -9, 0), (-0.6, 30, 3)), box((0.6, -9, 0), (9, 30, 3)))
    events = player.events(
        f"god; ignoreall; {guard(0, -3, 0, 'ally', 'npc_friend')} {guard(0, 12, 0)} wait 120"
    )
    assert first(events, "mood", who="ally", mood="excited")
    assert first(events, "shot", by="ally") is None


def test_an_unarmed_man_notices_no_foe(play):
    player = play(entities=[entity("npc_soldier", at=(0, 5, 0.1), angle=270, weapon="none")])
    assert player.events("setang 90 0; +attack; wait 120", "mood") == []
