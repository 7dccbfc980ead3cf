import numpy as np
import pytest

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site
from forge.levels.kit.walls import Opening, wall
from mozu.level.collision import Stops
from mozu.level.level import find_level, load_level


@pytest.fixture
def yard():
    return load_level(find_level("yard"))


def soldiers(level):
    return [entity.position for entity in level.entities if entity.classname == "npc_soldier"]


def test_a_turned_wall_is_solid_but_for_its_door_and_the_window_over_it(tmp_path):
    document = Document({})
    side = Site.new_layer(document, "Wall").at(5, 0, turn=90)
    wall(side, (0, 6), (0, 0.4), (0, 5), "brick", [Opening(2, 1, 0, 2), Opening(2, 2, 3, 4)])
    document.save(tmp_path / "wall.map")
    collision = load_level(find_level(str(tmp_path / "wall.map"))).collision

    def hit(y, z):
        return collision.trace((9, y, z), (0, y, z), Stops.SIGHT)

    assert hit(2, 1) is hit(1.2, 3.5) is None
    assert [hit(y, z).distance for y, z in ((1.2, 1), (2, 2.5), (2, 4.5), (5, 3.5))] == pytest.approx([4] * 4)


def test_the_yard_loads_with_no_warning(yard):
    assert yard.warnings == []


def test_everyone_in_the_yard_has_room_to_stand(yard):
    assert [
        feet for feet in (yard.start, *soldiers(yard)) if not yard.collision.has_room(feet, 0.35, 1.75)
    ] == []


def test_no_soldier_can_see_the_first_steps_in_the_yard(yard):
    assert len(soldiers(yard)) >= 6
    for feet in soldiers(yard):
        for offset in np.mgrid[-1:3, -1:2, 0.4:1.7:0.6].reshape(3, -1).T:
            assert yard.collision.trace(np.add(feet, (0, 0, 1.55)), yard.start + offset, Stops.SIGHT), feet
