from scenes import box, entity


def test_a_player_points_out_an_enemy_an_item_or_a_place_but_not_the_sky_nor_twice_in_a_second(play):
    player = play(box((4, 5, 0), (8, 6, 3)), entities=[entity("weapon_uzi", at=(-3, 4, 0.3))])
    player.run("ignoreall; spawn npc_soldier 0 12 0 0 ahead; spawn npc_soldier 12 10.5 0 0 hidden; wait 5")

    def pointed(x, y, z, ticks=61):
        events = player.events(f"lookat {x} {y} {z}; +point; wait 1; -point; wait {ticks}", "point")
        return [(each["who"], each["at"], [round(axis) for axis in each["pos"][:2]]) for each in events]

    assert pointed(0, 12, 1.3, ticks=20) == [("player", "enemy", [0, 12])]
    assert pointed(-3, 4, 0.1) == []
    assert pointed(-3, 4, 0.1) == [("player", "item", [-3, 4])]
    assert player.game.player.pointer.title == "weapon.uzi"
    assert pointed(12, 10.5, 1.3) == [("player", "place", [6, 5])]
    assert pointed(0, 1, 50) == []
