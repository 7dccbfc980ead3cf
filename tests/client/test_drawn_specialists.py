from mozu.sim.state.drone import MIDDLE
from scenes import box


def test_a_far_scope_glints_against_a_pale_wall_and_a_drone_is_drawn_with_no_man_under_it(watch):
    game = watch(box((-20, 58, 0), (20, 59, 12), "plaster"))
    before = game.picture("ignoreall; spawn npc_marksman 0 55 0 180 marksman; wait 5")
    game.sim.state.creatures[1].mind.glints_since = game.sim.state.tick - 40
    row, column = game.pixel_of((0, 55, 1.6))
    change = abs(game.picture() - before)[row - 8 : row + 9, column - 8 : column + 9].max(axis=2)
    assert (change > 40).sum() > 15

    before = game.picture("lookat 0 -3 5; wait 1")
    after = game.picture("spawn npc_drone 0 -3 0 180 drone; wait 2")
    x, y, z = game.actor("drone")["pos"]
    rows = (abs(after - before).max(axis=2) > 60).any(axis=1).nonzero()[0]
    assert len(rows) and abs(rows - game.pixel_of((x, y, z + MIDDLE))[0]).max() < 22
