"""The bot finds the exit of levels made for Quake. Each small one is a corridor along +Y, with one puzzle."""

import pytest

from scenes import Player, box, entity, write_level

WALLS = box((-4, -4, -9), (-3, 31, 14)) + box((3, -4, -9), (4, 31, 14)) + box((-3, -4, -9), (3, -3, 14))
WHOLE = box((-3, -3, -1), (3, 30, 0))
GATE = box((-3, 14, 0), (3, 14.5, 4))
LINTEL = box((-3, 13.75, 4), (3, 14.75, 14))


def banks(gap, height=0.0):
    """Whoever falls between them is lost."""
    return box((-3, -3, -9), (3, 8, 0)) + box((-3, 8 + gap, -9), (3, 30, height))


def switch(y, z=0.0, **keys):
    return entity("func_button", box((2.75, y, z + 1), (3, y + 1, z + 2)), **keys)


def gate(**keys):
    return entity("func_door", GATE, angle=-1, **keys)


PUZZLES = {
    "key": (WHOLE + LINTEL, 0, gate(spawnflags=16), entity("item_key1", at=(2, -2, 0.75))),
    "counter": (
        WHOLE + LINTEL,
        0,
        gate(targetname="g", wait=-1),
        entity("trigger_counter", targetname="n", target="g", count=3),
        switch(2, target="n", wait=-1),
        switch(6, 7, target="n", wait=-1, health=1),
        entity("monster_dog", at=(0, 12, 0.75), target="n"),
    ),
    "timed door": (WHOLE + LINTEL, 0, gate(targetname="g", wait=2), switch(-2, target="g")),
    "secret door": (WHOLE + LINTEL, 0, entity("func_door_secret", GATE, angle=0)),
    "jump": (banks(6.5), 0),
    "bridge": (
        banks(12),
        0,
        entity("func_door", box((-1, 8, -0.5), (1, 20, 0)), angle=90, spawnflags=1, wait=-1, targetname="b"),
        switch(2, target="b", wait=-1),
    ),
    "door as a lift": (
        banks(3, 5),
        5,
        entity("func_door", box((-3, 8, -5.25), (3, 11, 0)), angle=-1, targetname="l"),
        switch(9, target="l"),
    ),
    "held lift": (
        banks(3, 5),
        5,
        entity("func_plat", box((-3, 8, -0.25), (3, 11, 5)), targetname="l"),
        entity("trigger_once", box((-3, -3, 0), (3, -2, 2)), target="l"),
    ),
    "train": (
        banks(14),
        0,
        entity("func_train", box((-1, 8, -0.5), (1, 10, 0)), target="a"),
        entity("path_corner", at=(-1, 19.5, -0.5), targetname="a", target="b", wait=1),
        entity("path_corner", at=(-1, 8.5, -0.5), targetname="b", target="a"),
    ),
    "teleporter": (
        banks(14),
        0,
        entity("trigger_teleport", box((1, 4, 0), (3, 5, 3)), target="t"),
        entity("info_teleport_destination", at=(0, 24, 0), targetname="t", angle=90),
    ),
    "pad": (banks(12), 0, entity("trigger_push", box((-1, 6, 0), (1, 7, 0.25)), angles="-50 90 0", speed=68)),
    "dive": (
        banks(12)
        + box((-3, 8, -6), (3, 20, -5))
        + box((-3, 8, -5), (3, 20, -0.5), "*water")
        + box((-3, 13, -2.5), (3, 15, 14)),
        0,
    ),
}


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_bot_solves_a_puzzle_on_its_way_to_the_exit(tmp_path, puzzle):
    ground, height, *entities = PUZZLES[puzzle]
    way_out = entity("trigger_changelevel", box((-3, 28, height), (3, 29, height + 3)), map="none")
    game = Player(
        write_level(tmp_path, WALLS, floor=ground, entities=[*entities, way_out], wad="q.wad"), tmp_path
    )
    status = game.run("god; autoplay 30; dump mission")[-1]["status"]
    assert status == "won", "\n".join(game.sim.state.players[0].pilot.log)


@pytest.mark.parametrize("name", ["lq_e0m1", "lq_e1m1"])
def test_the_bot_gets_from_the_start_of_a_real_level_to_its_exit(public_data, tmp_path, name):
    game = Player(public_data / f"more/map/{name}.map", tmp_path)
    assert game.run("difficulty easy; restart; god; autoplay 400 charge; dump mission")[-1]["status"] == "won"
