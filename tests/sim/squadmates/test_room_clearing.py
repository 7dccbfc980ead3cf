import math
from itertools import combinations

import pytest

from mates import of_kind, places, squad, until
from mozu.sim.squadmates.pointing import pointed_at
from scenes import box, entity

# A room from x = -4 to 4 and y = 8 to 14, with a doorway in the middle of its south wall.
ROOM = (
    *(
        box((-4.25, 7.75, 0), (-0.65, 8, 3)),
        box((0.65, 7.75, 0), (4.25, 8, 3)),
        box((-0.65, 7.75, 2.2), (0.65, 8, 3)),
    ),
    *(box((-4.25, 8, 0), (-4, 14, 3)), box((4, 8, 0), (4.25, 14, 3)), box((-4.25, 14, 0), (4.25, 14.25, 3))),
    box((-4.25, 7.75, 3), (4.25, 14.25, 3.2)),
)
LEAF = box((-0.65, 7.8, 0), (0.65, 7.9, 2.2), "metal")
DOORS = {
    "bare": [],
    "sliding": [entity("func_door", LEAF, angle=-1, wait=1)],
    "inward": [entity("func_door_rotating", LEAF, distance=90)],
    "outward": [entity("func_door_rotating", LEAF, distance=-90)],
}


@pytest.mark.parametrize("door", DOORS)
def test_they_stack_up_throw_a_flashbang_and_take_separate_corners(play, door):
    player = play(*ROOM, entities=DOORS[door])
    player.run(f"{squad()} setpos -9 0 0; order clear 1 12 0")
    until(player, 12, "shot", weapon="flashbang")
    player.run("wait 60")
    stack, events = places(player), until(player, 2, "bang")
    assert all(y < 7.75 and math.dist((x, y), (0, 7.75)) < 3.5 for x, y, _ in stack)
    assert min(x for x, _, _ in stack) < -0.8 and max(x for x, _, _ in stack) > 0.8
    assert 9 < of_kind(events, "bang")[0]["pos"][1] < 14
    assert not any(each["blind"] for each in of_kind(events, "stunned"))
    until(player, 8, order="clear", state="done")
    corners = places(player)
    assert all(abs(x) > 3 and min(abs(y - 8), abs(y - 14)) < 1 for x, y, _ in corners)
    assert min(math.dist(*pair) for pair in combinations(corners, 2)) > 4


def test_a_room_is_not_called_clear_while_a_man_hides_in_it(play):
    player = play(
        *ROOM, box((-4, 12, 0), (-1, 12.3, 2)), box((1, 12, 0), (4, 12.3, 2)), entities=DOORS["sliding"]
    )
    player.run(f"{squad()} setpos -9 0 0; ignoreall; spawn npc_soldier 3 13.3 0 0 foe; order clear 0 7.85 0")
    assert of_kind(until(player, 30, order="clear", state="done"), "death", target="foe")


def test_a_quiet_squad_enters_without_a_flashbang(play):
    player = play(*ROOM)
    player.run(f"{squad(1)} order quiet; order clear 0 7.9 0")
    assert not of_kind(until(player, 16, order="clear", state="done"), "bang")
    assert places(player, 1)[0][1] > 8


def test_crates_and_pillars_make_no_doorway(play):
    player = play(
        box((-5, 6, 0), (-0.7, 8, 1.2)),
        box((0.7, 6, 0), (5, 8, 1.2)),
        box((-1.5, 10, 0), (-0.9, 10.6, 3)),
        box((0.9, 10, 0), (1.5, 10.6, 3)),
    )
    player.run(f"{squad()} order clear 0 14 0")
    assert player.sim.state.player_squads[0].breach.doorway is None


@pytest.mark.parametrize("door", ["bare", "sliding"])
def test_pointing_gives_the_order_that_fits(play, door):
    player = play(*ROOM, entities=DOORS[door])
    player.run(f"{squad(1)} order hold; ignoreall; order quiet; spawn npc_soldier 20 20 0 0 foe; wait 2")
    for point, verb in {
        "-5 3 0": "move",
        "3 7.75 1.5": "move",
        "0 7.85 1.5": "clear",
        "0 7.8 0.02": "clear",
        "20.5 20 1.2": "attack",
        "-1.5 -2 0.8": "follow",
        "0 0.3 0": "follow",
        "0 -5 50": None,
    }.items():
        player.run(f"lookat {point}")
        assert pointed_at(player.sim, player.sim.player, *player.game.player.view).verb == verb, point


def test_from_a_corridor_they_throw_where_the_flash_cannot_reach_them(play):
    player = play(*ROOM, box((-2, 1, 0), (-0.9, 7.75, 3)), box((0.9, 1, 0), (2, 7.75, 3)))
    player.run(f"{squad()} setpos -9 0 0; order clear 0 12 0")
    events = until(player, 18, order="clear", state="done")
    assert of_kind(events, "bang") and not any(each["blind"] for each in of_kind(events, "stunned"))
