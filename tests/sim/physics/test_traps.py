import pytest

from gunplay import PEACE, TAP, damage_to, soldier, take, wall
from scenes import box

AWAY = "setpos -20 0 0; wait 5"


def set_down(player, weapon, commands=""):
    """Where it is, if anywhere."""
    player.run(f"{PEACE}; {take(weapon)}; {commands}; {TAP}; wait 90")
    return player.sim.state.spheres["position"].tolist()


@pytest.mark.parametrize("weapon", ["mine", "claymore"])
@pytest.mark.parametrize("pitch", [60, 0, -60, -90])
def test_a_trap_is_set_on_the_floor_straight_ahead_within_two_metres(play, weapon, pitch):
    [(x, y, z)] = set_down(play(), weapon, f"setang -90 {pitch}")
    assert 0.5 < x < 2
    assert (y, z) == pytest.approx((0, 0.1), abs=1e-3)


def test_a_trap_stays_on_this_side_of_a_wall_and_of_a_drop(play):
    assert 0 < set_down(play(wall("metal", 0.02, y=0.8)), "mine")[0][1] < 0.8
    assert set_down(play(floor=box((-1, -1, -1), (1, 1.05, 0))), "mine")[0] == pytest.approx(
        [0, 1, 0.1], abs=0.01
    )


def test_a_mine_arms_only_once_its_owner_has_stepped_away_and_then_spares_nobody(play):
    player = play()
    set_down(player, "mine")
    assert not player.events(f"{soldier(0.8, 1.5)}; setpos 0 1.5 0; wait 200", "explosion")
    assert len(player.events(f"{AWAY}; wait 20", "explosion")) == 1
    set_down(player, "mine")
    assert not player.events("+back; wait 60; -back; wait 60", "explosion")
    assert len(player.events("+forward; wait 90", "explosion")) == 1


def test_a_mine_kills_the_runner_who_comes_by(play):
    player = play()
    set_down(player, "mine")
    [death] = player.events(f"{AWAY}; spawn npc_runner 0.5 9 0 180 runner; wait 180", "death")
    assert (death["target"], death["by"]) == ("runner", "player")


def test_a_mine_does_not_sense_through_a_wall(play):
    player = play(wall("concrete", 0.2, y=1.8))
    set_down(player, "mine")
    assert not player.events(f"{AWAY}; {soldier(0, 2.5)}; wait 60", "explosion")


def test_a_claymore_senses_and_hurts_in_front_and_not_behind(play):
    player = play()
    set_down(player, "claymore")
    bystanders = f"{soldier(0, -2, 'behind')}; {soldier(3.5, 1.5, 'beside')}; {soldier(1, 10, 'far')}"
    assert not player.events(f"{AWAY}; {bystanders}; wait 60", "explosion")
    events = player.events(f"{soldier(0, 5, 'near')}; wait 30")
    near, far, behind, beside = (damage_to(events, name) for name in ("near", "far", "behind", "beside"))
    assert near > 100 > far > behind == beside == 0


def test_its_owner_can_walk_out_through_the_front_of_a_claymore(play):
    player = play()
    set_down(player, "claymore")
    assert [event["kind"] for event in player.events("+forward; wait 200", "trap", "explosion")] == ["trap"]


@pytest.mark.parametrize("weapon", ["mine", "claymore"])
def test_a_trap_that_is_shot_goes_off(play, weapon):
    player = play()
    set_down(player, weapon)
    assert len(player.events(f"setpos 0 -8 0; {take('ak47')}; lookat 0 1.5 0; {TAP}", "explosion")) == 1
