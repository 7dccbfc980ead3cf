from itertools import pairwise

import numpy as np
import pytest

from characters import film, poses, skinned
from mozu.core.content.mounts import content
from mozu.formats.model_loader import load_model
from mozu.sim.characters.hit_reactions import dropped_placement
from mozu.sim.characters.poses import placement
from mozu.sim.simulation import ActorDamage
from scenes import box, ramp, wall_between

PRESSED = -0.12  # a rucksack gives this much under whoever lies on it
NORTH, SOUTH, EAST, WEST = (0.0, 1.0, 0.0), (0.0, -1.0, 0.0), (1.0, 0.0, 0.0), (-1.0, 0.0, 0.0)


def struck(game, way, zone="torso", at="10 0 0"):
    """A soldier who faced north, and has just been killed."""
    game.run(f"ignoreall; spawn npc_soldier {at} 0; wait 5")
    victim = game.sim.state.creatures[-1]
    game.sim.actor_damage.append(ActorDamage(victim, None, 1000.0, game.sim.eye(victim), way, zone))
    game.run("wait 1")
    return victim


def remains(game, victim):
    """The vertices of its body and of its weapon, once all is still."""
    game.run("wait 200")
    assert victim.anim.is_at_rest
    skeleton = game.sim.catalog.characters.person(victim.model).build.skeleton
    pose = placement(victim.anim) @ poses(game.sim)[victim.number]
    body = skinned(load_model(content(victim.model)).meshes[0], skeleton, pose)
    lying = dropped_placement(victim.anim.dropped_weapon)
    return body, load_model(content("models/weapons/ak47.bam")).meshes[0].positions @ lying[:3, :3].T + lying[
        :3, 3
    ]


@pytest.mark.parametrize("way", [NORTH, SOUTH, EAST, WEST])
def test_he_falls_the_way_that_he_was_hit_and_both_he_and_his_rifle_end_on_the_floor(play, way):
    game = play()
    body, rifle = remains(game, struck(game, way))
    assert (body.mean(0) - (10, 0, 0)) @ way > 0.6
    assert PRESSED < body[:, 2].min() < 0.02
    assert body[:, 2].max() < 0.6
    assert -0.03 < rifle[:, 2].min() < 0.02
    assert rifle[:, 2].max() < 0.1


def test_the_zone_chooses_the_death_too(play):
    game = play()
    victims = [
        struck(game, SOUTH, zone, f"{4 * i + 4} 0 0") for i, zone in enumerate(("head", "torso", "leg"))
    ]
    game.run("wait 2")
    assert [each.anim.corpse.death for each in victims] == ["death_crumple", "death_backward", "death_keel"]


def test_the_rifle_leaves_the_hand_without_a_jump(play):
    game = play()
    victim = struck(game, SOUTH)
    while victim.anim.dropped_weapon is None:
        in_hand = film(game, 1, victim.number)[0]["weapon"]
    assert dropped_placement(victim.anim.dropped_weapon) == pytest.approx(in_hand, abs=1e-6)


@pytest.mark.parametrize("way", [NORTH, SOUTH, EAST, WEST])
@pytest.mark.parametrize("zone", ["head", "torso"])
def test_nothing_ends_in_a_wall_at_the_end_of_a_narrow_passage(play, way, zone):
    corners = [(10.55, 9), (10.55, -0.4), (9.45, -0.4), (9.45, 9)]
    game = play(*(wall_between(a, b) for a, b in pairwise(corners)))
    for points in remains(game, struck(game, way, zone)):
        assert np.abs(points[:, 0] - 10).max() < 0.56
        assert points[:, 1].min() > -0.41


@pytest.mark.parametrize("way", [NORTH, SOUTH, EAST, WEST])
def test_nothing_ends_over_the_edge_of_a_roof(play, way):
    game = play(box((9.8, -0.2, 0), (15, 5, 4)))
    for points in remains(game, struck(game, way, at="10 0 4")):
        assert np.all(points.min(0) > (9.79, -0.21, 3.95))


def test_he_lies_along_a_slope(play):
    game = play(ramp(2, 30, length=8))
    body, _ = remains(game, struck(game, SOUTH, at="0 6 3"))
    above = body[:, 2] - (body[:, 1] - 2) * np.tan(np.radians(30))
    assert PRESSED < above.min() < 0.03
    assert above.max() < 0.7


def test_one_killed_in_the_air_starts_to_die_there_and_ends_on_the_floor(play):
    game = play()
    victim = struck(game, NORTH)
    game.sim.state.bodies["velocity"][victim.number] = (0, 5, 6)
    game.run("wait 15")
    assert victim.anim.corpse.death == "death_headlong"
    assert victim.anim.place[2] > 0.8
    body, _ = remains(game, victim)
    assert body[:, 1].mean() > 3
    assert abs(body[:, 2].min()) < 0.04
