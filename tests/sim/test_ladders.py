import pytest
from pytest import approx

from scenes import box, entity, wall_between

TOWER = box((-4, 3, 0), (4, 9, 6))


def ladder(depth=0.25, top=6.0, half_width=0.4, texture="trigger"):
    return entity("func_ladder", box((-half_width, 3 - depth, 0), (half_width, 3, top), texture))


SHAPES = [
    {},
    {"depth": 0.03, "texture": "metal"},
    {"depth": 1.0, "half_width": 0.5},
    {"top": 7.0},
    {"top": 5.6},
]


def walk_until(player, control, is_there):
    player.run(f"+{control}")
    for _ in range(300):
        if is_there(player.after("wait 1")):
            return player.after(f"-{control}; wait 30")
    raise AssertionError(player.after())


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("look", ["0 0", "0 70", "12 -20"])
def test_walking_at_a_ladder_climbs_it_and_steps_off_at_the_top(play, shape, look):
    player = play(TOWER, entities=[ladder(**shape)])
    player.run(f"setpos 0 1.5 0; setang {look}")
    assert walk_until(player, "forward", lambda state: state["pos"][1] > 4)["pos"][2] == approx(6, abs=0.01)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("look", "control"), [("180 0", "forward"), ("180 -60", "forward"), ("0 0", "back")])
def test_walking_off_the_top_either_way_round_climbs_down(play, shape, look, control):
    player = play(TOWER, entities=[ladder(**shape)])
    player.run(f"setpos 0 4.5 6; setang {look}; +sprint; +{control}")
    steps = player.track(260)
    assert min(step["vel"][2] for step in steps) > -4
    assert steps[-1]["pos"][2] < 0.01 and steps[-1]["pos"][1] < 1.5 and steps[-1]["health"] == 100


def test_a_climber_who_lets_go_of_the_keys_stays_where_he_is_and_can_jump_off(play):
    player = play(TOWER, entities=[ladder()])
    held = player.after("+forward; wait 100; -forward; wait 2")["pos"]
    assert held[2] > 1.5 and player.after("wait 120")["pos"] == held
    assert player.sim.state.bodies["on_ladder"][0]
    landed = player.after("+jump; wait 90")
    assert landed["on_ground"] and landed["pos"][1] < 1.5


def test_walking_past_or_away_from_a_ladder_does_not_climb_it(play):
    player = play(TOWER, entities=[ladder()])
    for start in ("setpos -2 2.6 0; setang -90", "setpos 0 2.6 0; setang 180"):
        player.run(f"{start}; +forward")
        assert all(step["on_ground"] for step in player.track(60))


@pytest.mark.parametrize("heading", [0, 90, 180])
def test_a_ladder_that_stands_free_is_climbed_whichever_way_one_faces(play, heading):
    player = play(entities=[entity("func_ladder", box((-0.5, -0.5, 0), (0.5, 0.5, 6), "trigger"))])
    assert player.after(f"setang {heading}; +forward; wait 120")["pos"] == approx([0, 0, 4.4], abs=0.05)


def test_a_ladder_works_at_any_angle_and_with_no_wall_behind_it(play):
    slanted = entity("func_ladder", wall_between((-0.3, 2.7), (0.3, 3.3), 0.1, 5))
    deck = (
        wall_between((-2.1, 1.1), (1.9, 5.1), 3, 0.2).replace(" 0 )", " 153.6 )").replace(" 6.4 )", " 160 )")
    )
    player = play(deck, entities=[slanted])
    player.run("setpos 1 2 0; setang 45")
    assert walk_until(player, "forward", lambda state: state["pos"][1] > 3.8)["pos"][2] == approx(5, abs=0.01)
