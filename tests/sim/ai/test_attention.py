"""In a crowd, those who wait for their turn to fire think half as often, and nobody could tell."""

from mozu.sim.ai.attention import CROWD
from mozu.sim.angles import angles_towards, wrapped
from squads import guard


def facing_a_line(play, count):
    """They have all seen the player, and have settled."""
    player = play()
    men = (guard(1.6 * (nth % 13) - 10, 14 + 2 * (nth // 13), name=f"man{nth}") for nth in range(count))
    player.run(f"god; {' '.join(men)} wait 100")
    return player, [each for each in player.sim.state.creatures if each.mind]


def test_in_a_crowd_those_who_wait_think_less_and_still_follow_their_foe(play):
    player, men = facing_a_line(play, CROWD + 2)
    sim, skipped, shots = player.sim, set(), 0
    for _ in range(20):
        shots += len(player.events("+right; wait 3", "shot"))
        skipped |= {each.number for each in men if each.mind.skips_turn}
        for man in men:
            if man.mind.has_slot and sim.state.tick - man.mind.slot_since >= 3:
                assert not man.mind.skips_turn
    aiming = [each for each in men if each.mind.sees and each.is_aiming]
    misses = [
        wrapped(angles_towards(sim.eye(each), sim.eye(sim.player))[0] - each.command.heading)
        for each in aiming
    ]
    assert len(skipped) > CROWD / 2 and shots > 0
    assert len(misses) > 5 and sorted(map(abs, misses))[len(misses) // 2] < 3.0


def test_a_crowd_plays_on_from_a_snapshot_to_the_same_hash(play):
    player, _ = facing_a_line(play, CROWD + 2)
    world = player.game.world
    snapshot = world.snapshot()
    player.run("wait 20")
    expected = world.hash()
    world.restore(snapshot)
    player.run("wait 20")
    assert world.hash() == expected


def test_a_squad_skips_no_turn(play):
    player, men = facing_a_line(play, 4)
    for _ in range(6):
        player.run("wait 1")
        assert not any(each.mind.skips_turn for each in men)
