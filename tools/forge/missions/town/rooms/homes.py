"""Where people slept and bathed."""

from forge.levels.kit import loose
from forge.levels.kit.site import Site
from forge.missions.town.models import put
from forge.missions.town.models.shops import COUNTER_TOP
from forge.missions.town.rooms.arranging import (
    Walls,
    entrance,
    hang,
    hang_lanterns,
    paint_doors,
    partition,
    supper_table,
)


def family_home(room: Site) -> None:
    """Supper is on the table, and the television is still on."""
    walls = Walls(room, 10, 10)
    entrance(room, 3)
    partition(room.at(y=5.4), (0.2, 9.8), 5, "plaster_worn")
    paint_doors(room.at(y=5.4), 3.1, 6.9)
    hang(room, "pendant", (6.8, 3), (2.4, 7.4))
    supper_table(room.at(7, 2.9))
    put(room, "television", 9.1, 4.6, turn=-50)
    put(walls.left(3, 0.32), "chest")
    put(walls.left(4.5, 0.34), "altar")
    put(room, "hanging_scroll", 1.2, 5.4, 0.9)
    put(room, "clock_plain", 8.7, 5.4, 2.1)
    room.box((0.2, 3.8), (5.6, 9.8), (0, 0.01), "wood_planks")
    put(walls.left(7, 0.38), "kitchen")
    put(walls.left(8.6, 0.4), "refrigerator")
    put(room, "futon_red", 7.3, 8.4)
    put(room, "futon_blue", 8.7, 8.4, turn=-4)
    put(room, "floor_lamp", 9.2, 6.4)
    put(room, "luggage_brown", 6.8, 6.3)
    loose.strew(
        room, ("paper_screen", 5.1, 1.5, 0, 90), ("paper_screen", 6.1, 8.6, 0, 80), ("jar", 0.6, 9.45, 0.01)
    )
    loose.strew(
        room,
        ("floor_lantern", 9.3, 0.7),
        ("basket", 1.5, 9.4, 0.01),
        ("ball", 8.6, 1.6),
        ("stool", 2, 7, 0.01),
    )
    put(room, "white_lantern", 4.1, -0.6, 2.7)


def inn(room: Site) -> None:
    walls = Walls(room, 12, 10)
    entrance(room, 7)
    partition(room.at(y=4.4), (0.2, 11.8), 4.6, "plaster")
    paint_doors(room.at(y=4.4), 2.7, 6.5, 8.4)
    room.box((0.2, 11.8), (1.7, 4.4), (0, 0.012), "wood_planks")
    hang(room, "pendant", (3, 2.6), (9, 2.6), (8, 7))
    put(room, "counter_pine", 10, 3.1, turn=270)
    put(room, "telephone", 10, 2.6, COUNTER_TOP, 270)
    put(walls.right(3.2, 0.3), "pigeonholes")
    put(walls.left(2.6, 0.4), "sofa")
    put(walls.left(2.6), "hanging_scroll", z=1.1)
    put(room, "luggage_blue", 8.4, 3.7)
    put(room, "rug_red", 2.4, 3)
    put(room, "palm", 0.7, 4)
    put(room, "palm", 9.2, 0.8)
    put(walls.front(3, 0.32), "chest")
    put(room, "clock_plain", 10.4, 4.4, 2.1)
    supper_table(room.at(6.6, 7.4, turn=20))
    for x, quilt in ((1.1, "blue"), (2.5, "red")):
        put(room, f"futon_{quilt}", x, 8.5)
    loose.put(room, "folding_screen", 3.8, 8.6, turn=80)
    put(room, "floor_lamp", 0.7, 6.4)
    put(walls.right(6, 0.32), "chest")
    put(walls.right(8.4, 0.35), "television", is_lit=False)
    loose.strew(room, ("paper_screen", 5.2, 1.1, 0, 90), ("paper_screen", 9, 8.6, 0, 70), ("jar", 11.3, 0.7))
    loose.strew(room, ("floor_lantern", 4.6, 9.3), ("daruma", 10, 3.6, COUNTER_TOP, 270))
    hang_lanterns(room, (5.5, 3.2), (8, 3.2))
    put(room, "curtain_inn", 7)
    for x in (5.8, 8.2):
        put(room, "white_lantern", x, -0.6, 2.7, is_lit=x < 7)


def bath_house(room: Site) -> None:
    walls = Walls(room, 12, 10)
    entrance(room, 5)
    partition(room.at(y=3.6), (0.2, 11.8), 8, "tile_jade")
    room.box((0.2, 11.8), (3.8, 9.8), (0, 0.012), "tile")
    hang(room, "pendant", (3, 2), (8.6, 2))
    hang(room, "tube_light", (3.6, 6.8), (9, 6.6))
    for x in (1.3, 3.2, 5.1):
        put(room, "lockers", x, 3.33)
    put(room, "counter_pine", 10.6, 2.2, turn=270)
    put(room, "till", 10.6, 2, COUNTER_TOP, 90)
    put(walls.left(1.4, 0.36), "cooler", is_lit=False)
    put(room, "poster_beer", 9.7, 3.6)
    _tub(room)
    hang(room, "ceiling_fan", (5.8, 2))
    put(room, "palm", 11.2, 0.8)
    put(walls.front(2.6, 0.35), "bench_seat")
    room.box((9.2, 9.4), (5.6, 7.8), (0, 1.35), "tile_jade")
    for y in (6.15, 7.25):
        put(room, "washing_place", 9.2, y, turn=270)
    put(walls.back(3.6), "hanging_fuji", z=0.9)
    for x in (1, 2.2, 3.4, 4.6, 5.8):
        put(room, "washing_place", x, 3.8, turn=180)
    for y in (5, 6.2, 7.4, 8.6):
        put(walls.right(y), "washing_place")
    loose.pyramid(room.at(7.9, 9.5, 0.012), "wash_bowl", 3)
    loose.strew(
        room, ("tub", 8.9, 9.4, 0.012), ("tub", 6.3, 7.33, 0.5), ("drinks", 10.6, 2.8, COUNTER_TOP, 90)
    )
    put(room, "curtain_bath", 5)
    put(room, "porch_lamp", 6.1, 0, 2.3)


def _tub(room: Site) -> None:
    room.box((0.2, 7), (7.2, 7.45), (0, 0.5), "tile_jade")
    room.box((6.75, 7), (7.45, 9.8), (0, 0.5), "tile_jade")
    room.box((0.2, 6.75), (7.45, 9.8), (0, 0.1), "tile_jade")
    room.box((0.2, 6.75), (7.45, 9.8), (0.1, 0.42), "water")
    room.entity("env_steam", (2.4, 8.6, 0.45), width=40)


def tea_house(room: Site) -> None:
    walls = Walls(room, 10, 12)
    entrance(room, 5)
    partition(room.at(y=7.4), (0.2, 9.8), 3, "plaster_worn")
    paint_doors(room.at(y=7.4), 4.9, 6.8)
    hang(room, "pendant", (2.4, 4), (7.6, 4), (5, 9.6))
    for x, y in ((2, 2.4), (8, 2.4), (7.8, 5.6)):
        supper_table(room.at(x, y, turn=x * y * 9))
    loose.put(room, "folding_screen", 1.3, 4.6, turn=-10)
    put(room, "hanging_scroll", 8.7, 7.4, 0.9)
    put(walls.left(6.3, 0.32), "chest")
    room.box((0.2, 9.8), (7.6, 11.8), (0, 0.012), "wood_planks")
    for x in (1.4, 3.4):
        put(walls.back(x, 0.38), "kitchen")
    put(walls.right(9, 0.3), "shelves_groceries")
    put(walls.back(9.2, 0.4), "refrigerator")
    loose.strew(room, ("paper_screen", 8.6, 4), ("paper_screen", 7.5, 4, 0, 8), ("floor_lantern", 0.7, 0.7))
    loose.strew(
        room,
        ("floor_lantern", 9.3, 0.7),
        ("jar", 5, 11.4, 0.012),
        ("jar", 5.6, 11.4, 0.012),
        ("sack+sack", 8.2, 11.3, 0.012),
    )
    hang_lanterns(room, (3.5, 3), (6.5, 3), (5, 5.2))
    put(room, "curtain_inn", 5)
    put(room, "red_lantern", 6.2, -0.6, 2.7)
