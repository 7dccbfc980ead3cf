import math

from scenes import ROOT, Player


def test_the_cave_can_be_walked_to_from_the_start(tmp_path):
    player = Player(ROOT / "maps" / "tarn.map", tmp_path)
    level = player.sim.level
    cache = next(entity for entity in level.entities if entity.classname == "item_ammo")
    assert not level.warnings and player.sim.nav.path(level.start, cache.position).found
    player.game.close()


def test_nobody_can_run_or_jump_up_the_crags(tmp_path):
    player = Player(ROOT / "maps" / "tarn.map", tmp_path)
    for x, y, heading in ((94, 73, 145), (270, 165, -90), (160, 275, 0)):
        z = player.run(f"trace {x} {y} 99 {x} {y} 0")[0]["pos"][2]
        run = (
            f"god; setpos {x} {y} {z + 0.5}; setang {heading} 0; +forward;"
            + "+jump; wait 30; -jump; wait 2;" * 15
        )
        assert 110 < math.dist(player.after(f"{run} wait 1")["pos"][:2], (160, 165)) < 130
    player.game.close()
