import math
from pathlib import Path

import numpy as np
import pytest

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site
from forge.levels.kit.walls import Opening, wall
from mozu.level.collision import CollisionMask
from mozu.level.level import find_level, load_level
from scenes import Player

YARD = Path(__file__).resolve().parents[2] / "maps" / "yard.map"


@pytest.fixture
def yard():
    return load_level(find_level("yard"))


@pytest.fixture
def walker(tmp_path):
    player = Player(YARD, tmp_path)
    yield player
    player.game.close()


def soldiers(level):
    return [entity.position for entity in level.entities if entity.classname == "npc_soldier"]


def test_a_turned_wall_is_solid_but_for_its_door_and_the_window_over_it(tmp_path):
    document = Document({})
    side = Site.new_layer(document, "Wall").at(5, 0, turn=90)
    wall(side, (0, 6), (0, 0.4), (0, 5), "brick", [Opening(2, 1, 0, 2), Opening(2, 2, 3, 4)])
    document.save(tmp_path / "wall.map")
    collision = load_level(find_level(str(tmp_path / "wall.map"))).collision

    def hit(y, z):
        return collision.trace((9, y, z), (0, y, z), CollisionMask.SIGHT)

    assert hit(2, 1) is hit(1.2, 3.5) is None
    assert [hit(y, z).distance for y, z in ((1.2, 1), (2, 2.5), (2, 4.5), (5, 3.5))] == pytest.approx([4] * 4)


@pytest.mark.parametrize("name", ["yard", "yard_night"])
def test_the_yard_loads_with_no_warning(name):
    assert load_level(find_level(name)).warnings == []


def test_everyone_in_the_yard_has_room_to_stand(yard):
    assert [
        feet for feet in (yard.start, *soldiers(yard)) if not yard.collision.has_room(feet, 0.35, 1.75)
    ] == []


def test_no_soldier_can_see_the_first_steps_in_the_yard(yard):
    assert len(soldiers(yard)) >= 6
    for feet in soldiers(yard):
        for offset in np.mgrid[-1:3, -1:2, 0.4:1.7:0.6].reshape(3, -1).T:
            assert yard.collision.trace(
                np.add(feet, (0, 0, 1.55)), yard.start + offset, CollisionMask.SIGHT
            ), feet


# Each place is on the floor, and is reached by walking straight from the one before.
WALKS = {
    "over the footbridge and down through the hall": [
        *((14, 14, -0.15), (16, 8.6, 0), (21, 8.4, 0), (21.2, 7.85, 0), (30.5, 7.85, 5.04), (30.5, 28, 5.04)),
        *(
            (31.5, 40.3, 5.04),
            (46, 40.3, 5.04),
            (54.5, 40.5, 1.08),
            (56, 34, 1.08),
            (59, 34, 1.08),
            (59, 39, 0),
        ),
    ],
    "along the dock and down its ramp": [
        *(
            (18, 19.5, 0),
            (23, 20.5, -0.15),
            (24, 24.2, 0),
            (30, 24.2, 1.08),
            (41, 23.8, 1.08),
            (42.6, 24.7, 1.08),
        ),
        *((46, 24.7, 1.08), (57, 24, 1.08), (64, 24.5, 0)),
    ],
    "in at the west door and out at the north": [
        *((14, 28, 0), (27, 29.6, 0), (27, 34, 1.08), (44, 34.6, 1.08), (45.5, 38, 1.08), (45.5, 43, 1.08)),
        (41, 43, 0),
    ],
    "through the office": [
        *((14.8, 31, 0), (14.8, 36.2, 0.18), (18.2, 36.2, 0.18), (19.7, 39, 0.18), (19.8, 44, 0)),
    ],
}


@pytest.mark.parametrize("walk", WALKS)
def test_the_player_can_walk(walk, walker):
    walker.run("ignoreall; +forward")
    for x, y, z in WALKS[walk]:
        for _ in range(150):
            feet = walker.after(f"lookat {x} {y} {z + 1.62}; wait 4")["pos"]
            if math.dist(feet[:2], (x, y)) < 0.25:
                break
        assert feet == pytest.approx((x, y, z), abs=0.25)
