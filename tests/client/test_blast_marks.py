"""Scorches, and particles among walls."""

import numpy as np
import pytest

from mozu.client.effects import particle_kinds
from mozu.client.effects.scorches import cut_scorch
from mozu.client.effects.vertex_layout import MARK_WIDTH, NORMAL
from mozu.level.collision import CollisionMask
from mozu.sim.events import Explosion, Impact
from offscreen import watching
from scenes import box, entity, ramp, room

YARD = box((-8, -8, -1), (8, 10, 0))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    walls = room((2, 4, 0), (5, 7, 2.4), 0.06), box((-5, 4, 0), (1, 4.1, 2)), box((-4, 0, 0.1), (-2, 2, 0.2))
    with watching(tmp_path_factory.mktemp("room"), *walls, floor=box((-5, -1, -1), (6, 8, 0))) as watcher:
        yield watcher


def scorch(game, centre):
    """Its (quads, 4, 3) corners, and each quad's normal, area and part."""
    quads, parts = np.zeros((256, 4, MARK_WIDTH)), np.zeros(256, np.int32)
    count = cut_scorch(
        game.sim.level.collision.bvh, centre, 2.0, 0.4, int(CollisionMask.BULLETS), quads, parts
    )
    corners = quads[:count, :, :3]
    areas = np.linalg.norm(np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]), axis=1) / 2
    return corners, quads[:count, 0, NORMAL : NORMAL + 3], areas, parts[:count]


def test_a_scorch_covers_floor_wall_and_door_and_stays_out_of_the_next_room(play):
    door = entity("func_door", box((1, 4, 0), (3, 4.05, 3)), angle=0)
    game = play(box((-8, 4, 0), (1, 4.05, 3)), box((3, 4, 0), (8, 4.05, 3)), entities=[door], floor=YARD)
    corners, normals, areas, parts = scorch(game, (0.5, 3.5, 0.3))
    assert corners[..., 1].max() < 4.02
    assert areas[normals[:, 2] > 0.9].sum() == pytest.approx(16 / 2 + 0.5 * 4 / np.cos(0.4), rel=0.03)
    assert areas[(normals[:, 1] < -0.9) & (parts == 0)].sum() > 4 and areas[parts > 0].sum() > 2


def test_a_scorch_ends_at_a_ledge_and_follows_a_slope(play):
    game = play(box((3, 0, 0), (5, 2, 4)), ramp(4, 20, half_width=2.5), floor=YARD)
    corners, _, areas, _ = scorch(game, (4.8, 0.3, 4.3))
    assert np.all((corners > (2.999, -0.001, 4)) & (corners < (5.001, 2.001, 4.01))) and areas.sum() > 3
    corners, normals, areas, _ = scorch(game, (0.0, 4.2, 0.4))
    ground = np.maximum(corners[..., 1] - 4, 0) * np.tan(np.radians(20))
    assert np.all((corners[..., 2] < ground + 0.005) & (corners[..., 2] > ground - 0.02))
    assert areas[normals[:, 2] < 0.95].sum() > 7 and areas[normals[:, 2] > 0.95].sum() > 6


def test_nothing_of_a_blast_or_a_bullet_leaves_a_closed_room_and_debris_comes_to_lie(game):
    frontend = game.game.frontend
    game.run("lookat 3.5 5.5 1.5; wait 1")
    effects, tick = frontend.layers["effects"], game.sim.state.tick
    hole = Impact((2.0, 5.0, 2.3), "concrete", False, (1.0, 0.0, 0.0), 0, tick=tick)
    effects.follow(frontend.viewer, [Explosion((2.2, 4.3, 0.1), 6.0, None, None, tick=tick), hole])
    pool, low, high = effects._particles, np.array([2, 4, 0]), np.array([5, 7, 2.4])

    def drawn(ticks):
        game.sim.state.tick += ticks  # a particle follows from its age alone
        frontend.refresh()
        count, _ = pool._face_eye((game.sim.state.tick - 1) / 60)
        return pool._vertices[:count, :, :3] + game.scene.viewpoint.eye

    for ticks in (4, 8, 12, 18, 24):
        corners = drawn(ticks)
        assert len(corners) > 40
        assert np.maximum(low - corners, corners - high).max() < 0.06
    pool.at_moment(game.sim.state.tick / 60, 0)
    for _ in range(10):
        pool.emit(particle_kinds.RUBBLE, (3.5, 5.5, 1.0), (0, 0, 1))
    heights = drawn(200)[..., 2].mean(axis=1)
    assert len(heights) == 10 and np.all((heights > 0) & (heights < 0.09))


def test_a_fire_burns_up_through_the_logs_that_it_is_laid_under(game):
    game.sim.state.tick += 900
    game.run("lookat -3 1 0.5; lua game.spawn('env_fire', -3, 1, 0.02); wait 1")
    game.sim.state.tick += 60
    red, _, blue = game.picture("wait 1")[:90].T
    assert ((red > 200) & (red > 1.4 * blue)).sum() > 30
    game.sim.state.entity_states[len(game.sim.level.entities) - 1].state = "off"


def test_the_oldest_scorches_give_way_whole(game):
    marks = game.game.frontend.layers["effects"]._marks
    marks.scorch((-3, 3.5, 0.3), 2.0, 0.0)
    first = game.picture("lookat -1 4 0; wait 1")
    for _ in range(30):
        marks.scorch((1, 3.5, 0.3), 2.0, 0.0)
    assert game.color_at(first, (-3, 4, 0.3)).sum() < 0.7 * game.color_at(game.picture(), (-3, 4, 0.3)).sum()
    assert (
        game.color_at(game.last_picture(), (0.8, 4, 0.3)).sum()
        < 0.5 * game.color_at(first, (0.8, 4, 0.3)).sum()
    )
