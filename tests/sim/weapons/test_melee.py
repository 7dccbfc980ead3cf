import pytest

from gunplay import PEACE, TAP, entity_state, hold, soldier, take, wall
from scenes import entity


def hits(player, commands):
    return player.events(f"{commands}; wait 60", "hit")


def test_the_club_hits_each_target_once_and_within_its_strike_frames(play):
    player = play()
    player.run(f"{PEACE}; {soldier(-0.5, 1.3, 'left')}; {soldier(0.5, 1.3, 'right')}; {take('club')}")
    events = player.events(hold("attack", 100), "swing", "hit")
    assert sorted(event["target"] for event in events[1:]) == ["left", "right"]
    assert all(13 <= event["tick"] - events[0]["tick"] <= 23 for event in events[1:])


@pytest.mark.parametrize(("arrives", "leaves", "is_hit"), [(1, 11, False), (18, 20, True), (26, 40, False)])
def test_the_club_is_harmless_before_and_after_its_strike_frames(play, arrives, leaves, is_hit):
    player = play()
    player.run(f"{PEACE}; {soldier(0, 6)}; {take('club')}")
    visit = f"+attack; wait {arrives}; setpos 0 4.7 0; wait {leaves - arrives}; setpos 0 0 0"
    assert len(hits(player, visit)) == is_hit


@pytest.mark.parametrize("place", [(0, 2.6), (0, -1.2), (1.3, 0.2)])
def test_the_club_misses_whoever_is_out_of_its_arc(play, place):
    assert not hits(play(), f"{PEACE}; {soldier(*place)}; {take('club')}; {TAP}")


def test_the_club_does_not_reach_through_a_wall(play):
    player = play(wall("wood_planks", 0.05, y=0.6))
    events = player.events(f"{PEACE}; {soldier(0, 1.4)}; {take('club')}; {TAP}; wait 60", "hit", "thud")
    assert [(event["kind"], event["material"]) for event in events] == [("thud", "wood")]


@pytest.mark.parametrize("weapon", ["ak47", "pistol", "rocket", "grenade", "mine"])
def test_any_weapon_strikes_without_spending_a_round(play, weapon):
    player = play()
    before = player.after(f"{PEACE}; {soldier(0, 1.2)}; {take(weapon)}; setang 0 -20")
    assert len(hits(player, hold("strike"))) == 1
    assert player.after()["ammo"] == before["ammo"]


def test_blows_break_a_breakable(play):
    player = play(
        entities=[entity("func_breakable", wall("wood_planks", 0.1, y=1), targetname="door", health=80)]
    )
    player.run(f"{take('club')}; {TAP}; wait 60")
    assert entity_state(player, "door")["state"] == "intact"
    player.run(f"{TAP}; wait 60")
    assert entity_state(player, "door")["state"] == "broken"
