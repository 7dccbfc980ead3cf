from mozu.client.flowers import roots_of
from scenes import box

SMALL = box((-12, -12, -1), (12, 12, 0))
KILLING = "setang 0 -30; spawn npc_soldier 0 2.5 0 90 guard; wait 2; lua game.hurt('guard', 500); wait 260"


def petal_pixels(picture):
    red, green, blue = picture.T
    return ((red > 1.15 * green) & (blue > 1.05 * green) & (red > 120)).sum()


def test_without_gore_flowers_take_a_bodys_place_and_give_it_back_at_a_switch(watch):
    game = watch(floor=SMALL, settings=["fov=45"])
    body = game.picture(KILLING)
    with_body = game.run("dump render")[0]["triangles"]
    assert petal_pixels(body) < 5
    flowers, chest = game.picture("gore off"), roots_of(game.sim, game.sim.state.creatures[1])[0]
    assert petal_pixels(flowers) > 40
    assert abs(game.color_at(flowers, chest) - game.color_at(body, chest)).sum() > 20
    assert petal_pixels(game.picture("gore on")) < 5
    assert game.run("dump render")[0]["triangles"] == with_body


def test_gore_does_not_touch_the_simulation(watch, play):
    drawn, unseen = watch(floor=SMALL, settings=["gore=off"]), play(floor=SMALL)
    assert drawn.run(f"{KILLING}; dump hash") == unseen.run(f"{KILLING}; dump hash")
