from scenes import ROOT, Player


def test_the_cave_can_be_walked_to_from_the_start(tmp_path):
    player = Player(ROOT / "maps" / "tarn.map", tmp_path)
    level = player.sim.level
    cache = next(entity for entity in level.entities if entity.classname == "item_ammo")
    assert not level.warnings and player.sim.nav.path(level.start, cache.position).found
    player.game.close()


def test_nobody_can_walk_off_the_edge(tmp_path):
    player = Player(ROOT / "maps" / "tarn.map", tmp_path)
    for x, y, heading in ((187, 14, 180), (306, 64, -90), (14, 64, 90), (160, 306, 0)):
        z = player.run(f"trace {x} {y} 99 {x} {y} 0")[0]["pos"][2]
        run = f"god; setpos {x} {y} {z + 0.5}; setang {heading} 0; +forward; +jump; wait 600"
        assert all(10 < each < 310 for each in player.after(run)["pos"][:2])
    player.game.close()
