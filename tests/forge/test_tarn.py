from scenes import ROOT, Player


def test_the_cave_can_be_walked_to_from_the_start(tmp_path):
    player = Player(ROOT / "maps" / "tarn.map", tmp_path)
    level = player.sim.level
    cache = next(entity for entity in level.entities if entity.classname == "item_ammo")
    assert not level.warnings and player.sim.ways.path(level.start, cache.position).found
    player.game.close()
