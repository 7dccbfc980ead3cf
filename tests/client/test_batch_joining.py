import numpy as np

from loose import prop
from mozu.client.render.batch_joining import Piece, joined_pieces
from mozu.client.render.draw_counts import count_draws
from mozu.client.vsync import flush_callback
from mozu.formats.model import Mesh, PbrMaterial
from mozu.level.scenery.batches import Batch
from offscreen import screen
from scenes import box, entity

STONE, GLASS = PbrMaterial(name="stone"), PbrMaterial(name="glass", alpha="blend")


def piece(number, pbr=STONE, **fields):
    points = np.random.default_rng(number).normal(10 * number, 3, (9, 3)).astype(np.float32)
    mesh = Mesh("", pbr, points, points, points[:, :2], np.arange(9, dtype=np.int32).reshape(3, 3))
    batch = Batch(mesh, points[:, 1:], cell=(2, number), **fields)
    return Piece((number,), batch, batch.boxed())


def test_batches_that_look_alike_are_one_for_a_card_but_not_those_that_move_glow_or_are_sorted():
    apart = [piece(3, part=1), piece(4, lamp=0), piece(6, GLASS), piece(7, GLASS)]
    *kept, (numbers, batch, boxed) = joined_pieces([*(alike := [piece(0), piece(1), piece(2)]), *apart])
    assert (
        [each.numbers for each in kept] == [(3,), (4,), (6,), (7,)]
        and numbers == (0, 1, 2)
        and batch.cell == (2,)
    )
    corners, boxes = batch.mesh.positions[batch.mesh.triangles], boxed.boxes[boxed.places]
    assert np.array_equal(
        corners.reshape(-1, 3), np.concatenate([each.batch.mesh.positions for each in alike])
    )
    assert np.array_equal(batch.baked, batch.mesh.positions[:, 1:])
    assert (boxes[:, :1] <= corners).all() and (corners <= boxes[:, 1:]).all()


def test_a_card_has_the_same_shadows_and_light_from_fewer_calls_as_things_move_and_lamps_go_out(
    watch, tmp_path, monkeypatch
):
    def model(name, x, y, **keys):
        return entity("misc_model", at=(x, y, 0), angle=30, model=f"models/{name}.bam", **keys)

    things = [model("props/barrel", x, 4) for x in (-4, -3, -2)] + [model("props/bush", x, 6) for x in (3, 5)]
    things += [prop(tmp_path, (x, 4, 0), (0.6, 0.6, 1.0), f"at{x}", mass=10) for x in (0, 1, 2)]
    things += [model("town/casks", x, 7, merge=1) for x in (-1.2, 1.2)]
    things.append(entity("light", at=(0, 5.5, 1.5), light=600, targetname="lamp"))
    steps = (
        "setang 0 -15; wait 10",
        "lua game.push('at1', {0, -10, 30}); wait 120",
        "fire lamp; wait 5",
    )
    pictures, calls = [], []
    for is_software in (True, False):
        monkeypatch.setattr(screen(), "is_software", is_software)
        player = watch(
            entities=things,
            floor=box((-8, -8, -1), (8, 9, 0)),
            sun="60 35",
            settings=["r_lod=off", "r_anisotropy=1"],
        )
        pictures.append([player.picture(steps[0])])
        calls.append(count_draws(screen().graphicsEngine).draw_calls)
        pictures[-1] += map(player.picture, steps[1:])

    def unlike(one, other):
        return (np.abs(one - other).max(axis=2) > 8).sum()

    software, card = pictures
    assert min(map(unlike, software, software[1:])) > 200
    assert max(map(unlike, software, card)) < 10 and calls[1] < calls[0] - 5


def test_software_is_flushed_as_the_world_is_drawn_and_its_frame_can_still_be_counted(watch, monkeypatch):
    flushes, flush = [], flush_callback()
    monkeypatch.setattr(
        "mozu.client.render.flushes.flush_callback", lambda: lambda data: flushes.append(flush(data))
    )
    player = watch()
    flushed = player.picture()
    flushes.clear()
    assert player.scene.drawn()["triangles"] > 0 and not flushes
    assert np.array_equal(player.last_picture(), flushed)
    screen().draw()
    assert len(flushes) == 5
