import math

from gunplay import hold
from mozu.sim.definitions.weapons import Smoke
from mozu.sim.physics.smoke import release_smoke, transmittance
from mozu.sim.state.smoke import MAX_PUFFS
from scenes import box, room
from squads import guard

HIDDEN = 0.1  # the transmittance below which nobody makes anything out
QUICK = Smoke(spreads=0.3, seconds=6)


def through(player, start, end, after=0):
    """The clock alone changes a cloud, so it is put forward without playing."""
    state = player.sim.state
    state.tick += after * 60
    share = transmittance(player.sim, start, end)
    state.tick -= after * 60
    return share


def test_a_smoke_grenade_grows_stands_and_thins_and_is_the_same_both_ways(play):
    player = play(loadout="ak47 smoke")
    [release] = player.events(f"setang 0 -12; {hold('grenade')}; wait 150", "smoke", "explosion")
    x, y, _ = release["pos"]
    start, end = (x - 9, y + 1, 1.6), (x + 9, y + 1, 1.2)
    assert (release["by"], release["weapon"]) == ("player", "smoke")
    new, grown, old, thin, gone = (through(player, start, end, after) for after in (0, 4, 15, 21, 24))
    assert max(grown, old) < HIDDEN / 5 and new > 0.9 and 0.3 < thin < 0.95 and gone == 1
    assert math.isclose(through(player, start, end, 20), through(player, end, start, 20))
    assert through(player, (x - 9, y + 7, 1.6), (x + 9, y + 7, 1.6), 10) == 1


def test_smoke_stays_behind_a_thin_wall_and_goes_through_its_doorway(play):
    def next_door(*wall):
        player = play(room((-2, -2, 0), (8, 2, 3)), *wall)
        release_smoke(player.sim, (1.0, 0.0, 0.1), QUICK)
        return min(through(player, (x, -1.9, z), (x, 1.9, z), 2) for x in (2.06, 2.5, 4) for z in (0.5, 1.6))

    assert next_door(box((2, -2, 0), (2.05, 2, 3))) == 1
    assert next_door(box((2, -2, 0), (2.05, 2, 3), "glass")) == 1
    assert next_door(box((2, -2, 0), (2.05, -0.6, 3)), box((2, 0.6, 0), (2.05, 2, 3))) < 0.5


def test_a_man_who_sees_the_player_loses_him_in_smoke_and_the_bot_loses_the_man(play):
    player = play()
    player.run(f"god; {guard(0, 16)} wait 60")
    soldier = player.sim.state.creatures[1]
    assert soldier.mind.sees
    release_smoke(player.sim, (0.0, 8.0, 0.1), QUICK)
    player.run("wait 40")
    assert not soldier.mind.sees
    player.run("autoplay 0.6")
    assert not player.sim.state.players[0].pilot.mind.sees and not soldier.mind.sees


def test_smoke_is_saved_and_cleared_away_and_there_is_only_so_much(play):
    player = play()
    for _ in range(20):
        release_smoke(player.sim, (0.0, 8.0, 0.1), Smoke(spreads=0.1, seconds=0.5))
    assert len(player.sim.state.smoke) == MAX_PUFFS
    player.run("wait 10; save smoky; load smoky")
    assert through(player, (0, 0, 1), (0, 16, 1)) < HIDDEN
    player.run("wait 25")
    assert len(player.sim.state.smoke) == 0
