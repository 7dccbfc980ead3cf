"""Shops, and places to eat and drink."""

from forge.levels.kit import grime, loose
from forge.levels.kit.site import Site
from forge.missions.town.models import Lamp, put, shine
from forge.missions.town.models.shops import COUNTER_TOP
from forge.missions.town.rooms.arranging import Walls, dining_table, hang, hang_lanterns


def grocer(room: Site) -> None:
    walls = Walls(room, 8, 10)
    hang(room, "tube_light", (4, 2.6), (4, 7.4))
    for y in (3.2, 5.1, 7):
        put(walls.left(y, 0.3), "shelves_groceries")
    for y in (4.7, 6.6):
        put(room, "shelves_groceries", 3.1, y, turn=270)
        put(room, "shelves_groceries", 3.56, y, turn=90)
    for x in (1.3, 2.8):
        put(walls.back(x, 0.4), "cooler", is_lit=x < 2)
    put(walls.left(1.3, 0.45), "produce_greens")
    put(room, "produce_fruit", 3.33, 3.3)
    put(room, "counter_pine", 6.4, 2.9, turn=270)
    put(room, "till", 6.4, 2.5, COUNTER_TOP, 90)
    for y in (5.6, 7.5):
        put(walls.right(y, 0.3), "shelves_groceries")
    loose.put(room, "cartons", 7.1, 9.4)
    loose.pyramid(room.at(6.35, 3.4, COUNTER_TOP, 270), "tin_peaches", 4)
    loose.strew(
        room, ("basket", 7.4, 0.6), ("sack+sack+sack", 0.55, 8.4), ("carton_fruit+carton_fruit", 7.45, 4.3)
    )
    hang(room, "bunting", (4, 1.6), (4, 5))
    loose.put(room, "bottle_crates", 5.9, 9.5)
    put(walls.right(2.9), "poster_beer")
    put(walls.back(6.8), "clock_plain", z=2.05)
    for x, crop in ((1, "fruit"), (7, "greens")):
        put(room, f"produce_{crop}", x, -0.7, -0.04)


def noodle_shop(room: Site) -> None:
    walls = Walls(room, 8, 10)
    hang(room, "pendant", (2.8, 3), (2.8, 7.2))
    hang(room, "tube_light", (6.6, 5.2))
    for y in (3.0, 5.0, 7.0):
        put(room, "counter_red", 5.2, y, turn=270)
        put(walls.right(y, 0.38), "kitchen")
        for along in (-0.5, 0.45):
            loose.put(room, "bar_stool", 4.5, y + along)
        loose.put(room, "noodles", 5.1, y - 0.5, COUNTER_TOP, 270 + 4 * y)
    put(room, "till", 5.2, 7.6, COUNTER_TOP, 90)
    room.entity("env_steam", (7.4, 4.8, 1.3), width=8)
    for y in (2.2, 5, 7.8):
        dining_table(room.at(0.95, y), "noodles", "drinks")
    for y in (3.7, 6.3):
        put(walls.right(y), "hanging_menu", z=1.95)
    put(walls.left(5), "hanging_menu", z=1.5)
    put(walls.left(7.6), "poster_beer")
    put(walls.left(2.4), "poster_festival")
    put(walls.back(7.2, 0.4), "refrigerator")
    loose.put(walls.back(5.4, 0.3), "bottle_crates")
    hang(room, "ceiling_fan", (2.8, 5))
    hang_lanterns(room, (4.9, 2.6), (4.9, 4.7), (4.9, 7))
    put(room, "curtain_noodles", 3)
    put(room, "red_lantern", 4.2, -0.6, 2.7)


def bar(room: Site) -> None:
    walls = Walls(room, 6, 10)
    for y in (3.0, 5.0, 7.0):
        put(room, "counter_red", 1.9, y, turn=90)
        put(walls.left(y, 0.28), "bottle_shelves")
        loose.put(room, "drinks", 2, y + 0.4, COUNTER_TOP, 70 + 5 * y)
        for along in (-0.5, 0.5):
            loose.put(room, "bar_stool", 2.65, y + along)
    hang(room, "pendant", (2, 3.4), (2, 6.8))
    for y in (2.6, 5.4):
        put(walls.right(y, 0.4), "sofa")
        put(walls.right(y), "poster_beer")
    loose.put(walls.right(4, 0.25), "floor_lantern")
    put(walls.back(2.9, 0.35), "jukebox")
    loose.put(walls.back(1, 0.3), "bottle_crates")
    put(walls.right(7.2, 0.4), "palm")
    put(room, "rug_blue", 4.2, 4, turn=90)
    hang(room, "ceiling_fan", (3.6, 5))
    shine(room, Lamp((3, -1.6, 2.1), 200, "235 110 255"))


def workshop(room: Site) -> None:
    walls = Walls(room, 8, 10)
    hang(room, "tube_light", (4, 3), (4, 7.5))
    for x in (1.4, 3.5):
        put(walls.back(x, 0.42), "workbench")
        put(walls.back(x), "hanging_tools", z=1.15)
    for y in (2, 2.8, 3.6, 4.4):
        put(room, "bicycle", 1.2, y, turn=y * 3)
    put(walls.left(6.5, 0.3), "bicycle", z=1.3)
    loose.put(walls.left(6.5, 0.3), "fuel_cans")
    put(room, "scooter", 4.3, 5.6, turn=35)
    put(room, "scooter", 6.6, 2.2, turn=-20)
    grime.patch(room.at(4.6, 5), "stain_oil", 1.6, 1.3)
    room.prop("tyres", 6.8, 9.1)
    put(room, "workbench", 4.6, 3.4, turn=8)
    loose.put(room, "stool", 4.2, 4.2)
    put(room, "stove", 5.4, 8.9)
    loose.put(room, "cartons", 0.8, 8, turn=80)
    put(room, "bicycle", 2.9, 7.4, turn=-30)
    put(walls.left(3), "hanging_tools", z=1.3)
    put(walls.right(4.6, 0.35), "filing_cabinet")
    put(walls.right(3.2), "poster_fire")
    put(walls.back(6), "clock_plain", z=2)


def barber(room: Site) -> None:
    walls = Walls(room, 6, 8)
    hang(room, "tube_light", (3, 2.5), (3, 6))
    for y in (2.2, 4.2, 6.2):
        put(walls.right(y), "wash_stand")
        put(room, "barber_chair", 4.3, y, turn=80 + 5 * y)
    put(walls.left(6, 0.4), "sofa")
    put(walls.left(6), "poster_festival")
    put(walls.back(2.4, 0.3), "chest")
    put(walls.back(0.8, 0.5), "palm")
    put(room, "rug_red", 1.9, 5.6, turn=90)
    put(walls.left(4.6, 0.45), "stove")
    hang(room, "ceiling_fan", (3, 4.3))
    put(walls.back(3.8), "clock_plain", z=2)
    loose.strew(room, ("bucket_zinc", 5.4, 7.4), ("stool", 5.3, 0.7), ("chair", 0.6, 0.9, 0, 90))
    put(room, "barber_pole", 4.05, 0, 1.3)


def bookshop(room: Site) -> None:
    walls = Walls(room, 8, 8)
    hang(room, "pendant", (2.4, 3), (6, 5))
    for y in (1.6, 3.5, 5.4):
        put(walls.left(y, 0.3), "shelves_books")
    for x in (1.7, 3.6, 5.5):
        put(walls.back(x, 0.3), "shelves_books")
    put(room, "shelves_books", 3.4, 4.2)
    put(room, "shelves_books", 3.4, 4.66, turn=180)
    put(room, "counter_pine", 6.5, 2.2, turn=180)
    put(room, "till", 6.2, 2.2, COUNTER_TOP)
    loose.put(room, "chair", 6.7, 1.3, turn=170)
    loose.put(room, "cartons", 7.45, 6.6, turn=270)
    loose.row(room, "book_red+book_blue+book_red book_blue+book_red", (6.75, 7.15), 2.25, COUNTER_TOP)


def brewery(room: Site) -> None:
    walls = Walls(room, 10, 10)
    hang(room, "pendant", (5, 2.5), (4, 7))
    for x, y in ((8.6, 8.6), (8.6, 6.3), (6.3, 8.6), (8.6, 4)):
        put(room, "vat", x, y)
    for y in (4.2, 6.3):
        put(walls.left(y, 0.4), "casks")
    put(room, "casks", 4.6, 5.2)
    loose.strew(
        room, ("casks", 7.6, 0.5), ("tub", 7.3, 7.4), ("sack+sack+sack", 4.6, 9.35), ("jar", 0.6, 0.6)
    )
    put(room, "counter_pine", 2, 2.3, turn=180)
    loose.put(room, "drinks", 2, 2.3, COUNTER_TOP)
    put(walls.right(1.5, 0.28), "bottle_shelves")
    loose.put(walls.left(8.6, 0.3), "bottle_crates")
    put(room, "curtain_sake", 5)
    put(room, "white_lantern", 6.2, -0.6, 2.7)
    put(room, "casks", 8.8, -0.45, -0.04)
