import numpy as np

from mozu.client.render.batch_joining import Piece, joined_pieces
from mozu.formats.model import Mesh, PbrMaterial
from mozu.level.scenery.batches import Batch

STONE, GLASS = PbrMaterial(name="stone"), PbrMaterial(name="glass", alpha="blend")


def piece(number, pbr=STONE, **fields):
    points = np.random.default_rng(number).normal(10 * number, 3, (9, 3)).astype(np.float32)
    mesh = Mesh("", pbr, points, points, points[:, :2], np.arange(9, dtype=np.int32).reshape(3, 3))
    batch = Batch(mesh, points[:, 1:], cell=(2, number), **fields)
    return Piece(number, batch, batch.boxed())


def test_batches_that_look_alike_are_one_for_a_card_but_not_those_that_move_change_or_are_sorted():
    apart = [piece(3, part=1), piece(4, lamp=0), piece(5), piece(6, GLASS), piece(7, GLASS)]
    *kept, (_, batch, boxed) = joined_pieces([*(alike := [piece(0), piece(1), piece(2)]), *apart], {5})
    assert [each.number for each in kept] == [3, 4, 5, 6, 7] and batch.cell == (2,)
    corners, boxes = batch.mesh.positions[batch.mesh.triangles], boxed.boxes[boxed.places]
    assert np.array_equal(
        corners.reshape(-1, 3), np.concatenate([each.batch.mesh.positions for each in alike])
    )
    assert np.array_equal(batch.baked, batch.mesh.positions[:, 1:])
    assert (boxes[:, :1] <= corners).all() and (corners <= boxes[:, 1:]).all()
