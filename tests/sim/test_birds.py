import numpy as np
import pytest

from scenes import box, entity, room

FIELD = box((-100, -100, -1), (100, 100, 0))
SHELTER = room((-1, -1, 0), (1, 1, 2.5))


def positions(player):
    return player.sim.state.birds["position"]


def roost(**keys):
    return entity("env_birds", at=(20, 0, 6), **keys)


def test_birds_mob_and_hurt_the_player(play):
    player = play()
    hits = player.events("birds 40; wait 600", "hit")
    assert {(hit["target"], hit["by"]) for hit in hits} == {("player", None)}
    assert 0 < player.after()["health"] < 85


def test_a_huge_flock_leaves_time_to_run(play):
    assert 50 < play().after("birds 2000; wait 240")["health"] < 100


def test_birds_hurt_enemies_too(play):
    player = play(entities=[entity("npc_soldier", at=(12, 5, 1), targetname="guard")])
    player.run("god; ignoreall; birds 100; wait 600")
    assert player.actor("guard")["health"] < 85


def test_a_roof_and_walls_are_safe(play):
    player = play(SHELTER, entities=[roost(count=200)])
    assert player.after("wait 600")["health"] == 100


def test_no_bird_leaves_a_closed_room_or_enters_a_pillar(play):
    player = play(room((-5, -5, 0), (5, 5, 3), thickness=0.03), box((1, 1, 0), (3, 3, 3)))
    player.run("god; birds 300")
    for _ in range(30):
        player.run("wait 20")
        places = positions(player)
        assert (np.abs(places - (0, 0, 1.5)) < (5, 5, 1.5)).all()
        assert not (np.abs(places[:, :2] - 2) < 1).all(axis=1).any()
    assert np.median(np.linalg.norm(player.sim.state.birds["velocity"], axis=1)) > 3


def test_a_flock_keeps_apart_flies_alike_and_stays_together(play):
    player = play(SHELTER, entities=[roost(count=150)])
    player.run("wait 900")
    birds = player.sim.state.birds
    gaps = np.linalg.norm(birds["position"][:, None] - birds["position"], axis=2) + np.eye(150) * 99
    ways = birds["velocity"] / np.linalg.norm(birds["velocity"], axis=1, keepdims=True)
    assert np.percentile(gaps.min(axis=1), 5) > 0.6
    assert np.median(gaps.min(axis=1)) < 1.7
    assert (ways * ways[gaps.argmin(axis=1)]).sum(axis=1).mean() > 0.95


def test_bullets_and_blasts_pass_through_birds(play):
    player = play()
    player.run(
        "god; birds 300; setang 0 40; +attack; wait 200; -attack; give grenade; wait 60; +attack; wait 400"
    )
    assert len(positions(player)) == 300
    assert not player.run("trace 0 0 2 0 0 60")[0]["hit"]


def test_a_burning_flare_draws_the_birds_away(play):
    player = play(floor=FIELD)
    player.run("birds 100; give flare; wait 60; setang 0 35; +attack; wait 40; -attack; wait 360; events")
    flare = player.sim.state.spheres["position"][0]
    assert flare[1] > 12
    assert np.percentile(np.linalg.norm(positions(player) - flare, axis=1), 95) < 9
    assert not player.events("wait 300", "hit")


def test_a_named_roost_waits_to_be_fired_and_empties_once(play):
    player = play(entities=[roost(targetname="crows", count=25)])
    assert len(positions(player)) == 0
    player.run("fire crows; fire crows; spawn env_birds 0 0 5")
    assert len(positions(player)) == 25 + 60


def test_firing_a_roost_again_scares_its_flock_off_for_good(play):
    player = play(entities=[roost(targetname="crows", count=40)])
    pecked = player.after("fire crows; wait 240; fire crows; wait 2")["health"]
    assert pecked < 100 and player.after("wait 600")["health"] >= pecked
    assert positions(player)[:, 2].min() > 25


@pytest.mark.parametrize("count", ["-1", "1.5", "900000000"])
def test_an_impossible_flock_is_refused(play, count):
    player = play()
    player.run(f"birds {count}", may_fail=True)
    assert player.game.console.has_failed and len(positions(player)) == 0
