import shutil

import pytest

from mozu.client.characters.outfits import Outfits
from mozu.client.render.model_geometry import ModelGeometry
from mozu.core.content.mounts import content, mount_content
from mozu.formats.model_loader import load_model
from mozu.level.simplify import LodModel
from mozu.sim.state.drone import MIDDLE
from scenes import ROOT, box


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


def test_no_two_of_four_civilians_are_dressed_alike(watch):
    game, places = watch(), (-1.5, -0.5, 0.5, 1.5)
    picture = game.picture("".join(f"spawn npc_civilian {x} 3 0 0;" for x in places) + "wait 5")
    backs = [game.color_at(picture, (x + 0.05, 3, 1.15), 1) for x in places]
    assert min(abs(one - other).max() for n, one in enumerate(backs) for other in backs[:n]) > 12


@pytest.mark.parametrize(("added", "outfits"), [("civilian_color@3.jpg", 3), ("civilian_color.jpg", 1)])
def test_a_mod_adds_an_outfit_or_by_repainting_the_first_drops_the_others(tmp_path, added, outfits):
    (folder := tmp_path / "models" / "people").mkdir(parents=True)
    shutil.copy(ROOT / "models/people/civilian_color@2.jpg", folder / added)
    mount_content([tmp_path])
    shape = ModelGeometry.of(LodModel(load_model(content("models/people/civilian.bam")), []))
    assert len(Outfits().of(shape)) == outfits
