import itertools

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gunplay import TAP, count_shots, hold, rounds, take

RELOAD = hold("reload")


def reload_once(player):
    """Whether it was tactical, and the ticks that it took."""
    start, end = player.events(f"{RELOAD}; wait 420", "reload")
    assert (start["phase"], end["phase"], start["tactical"]) == ("start", "end", end["tactical"])
    return end["tactical"], end["tick"] - start["tick"]


def test_a_tactical_reload_is_quicker_and_keeps_the_chambered_round(play):
    player = play()
    player.run(TAP)
    assert (reload_once(player), player.after()["ammo"]) == ((True, 138), 31)
    player.run(hold("attack", 200))
    assert (reload_once(player), player.after()["ammo"]) == ((False, 186), 30)
    assert player.after()["reserve"] == 150 - 1 - 31 - 30


def test_a_gun_with_an_open_bolt_has_no_chambered_round_to_keep(play):
    assert play().after(f"{take('uzi')}; {TAP}; {RELOAD}; wait 200")["ammo"] == 32


def test_a_key_that_stays_down_reloads_once(play):
    player = play()
    assert len(player.events(f"{hold('attack', 200)}; +reload; wait 500", "reload")) == 2


def test_a_full_gun_and_empty_pockets_do_not_reload(play):
    player = play()
    player.run(f"{RELOAD}; wait 200; events")
    assert not player.events(f"{RELOAD}; wait 10", "reload")
    player.sim.player.gun.reserve = 0
    assert not player.events(f"{hold('attack', 30)}; {RELOAD}; wait 10", "reload")


def test_nothing_is_fired_while_the_magazine_is_changed(play):
    player = play()
    player.run(f"{TAP}; {RELOAD}; events")
    assert count_shots(player, "+attack; wait 130") == 0
    assert count_shots(player, "wait 30") > 0


@pytest.mark.parametrize(
    "interruption", ["weapon_last; wait 5; weapon_last", hold("strike"), hold("grenade")]
)
@pytest.mark.parametrize(("after", "ammo"), [(60, 25), (125, 31)])
def test_an_interrupted_reload_counts_only_once_the_magazine_is_in(play, interruption, after, ammo):
    player = play(loadout="ak47 grenade")
    state = player.after(f"{hold('attack', 30)}; {RELOAD}; wait {after}; {interruption}; wait 200")
    assert (state["weapon"], state["ammo"], rounds(state)) == ("ak47", ammo, 145)


def test_the_shotgun_loads_shell_by_shell(play):
    player = play()
    player.run(f"{take('shotgun')}; " + f"{TAP}; wait 50; " * 4 + RELOAD)
    states = player.track(180)
    assert [ammo for ammo, _ in itertools.groupby(state["ammo"] for state in states)] == [3, 4, 5, 6, 7]
    assert {rounds(state) for state in states} == {31}


def test_the_trigger_cuts_the_shotguns_loading_short_and_fires(play):
    player = play()
    player.run(f"{take('shotgun')}; " + f"{TAP}; wait 50; " * 4 + f"{RELOAD}; wait 60; events")
    assert count_shots(player, f"{TAP}; wait 200") == 1
    assert (player.after()["ammo"], rounds(player.after())) == (3, 30)


MOVES = [
    "+attack",
    "-attack",
    RELOAD,
    hold("strike"),
    hold("firemode"),
    hold("grenade"),
    "weapon_next",
    "weapon_last",
]


@settings(max_examples=8, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.sampled_from(MOVES), st.integers(1, 70)), min_size=12, max_size=20))
def test_no_fumbling_loses_or_makes_a_round(play, moves):
    player = play(loadout="shotgun m16a2 grenade mine")

    def carried():
        return sum(gun.ammo + gun.reserve for gun in player.sim.player.guns)

    before = carried()
    shots = count_shots(player, "god; " + "; ".join(f"{move}; wait {ticks}" for move, ticks in moves))
    assert carried() + shots == before
