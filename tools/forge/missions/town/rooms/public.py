"""The post office, the police box, the school and the clinic."""

from forge.levels.kit import loose
from forge.levels.kit.site import Site
from forge.missions.town.models import Lamp, put, shine
from forge.missions.town.models.offices import DESK_TOP
from forge.missions.town.models.shops import COUNTER_TOP
from forge.missions.town.rooms.arranging import Walls, entrance, hang


def post_office(room: Site) -> None:
    walls = Walls(room, 8, 10)
    hang(room, "tube_light", (4, 2.2), (4, 7.2))
    for x in (4.8, 6.8):
        put(room, "counter_pine", x, 4)
    put(room, "till", 6.6, 4, COUNTER_TOP, 180)
    put(walls.front(2, 0.35), "bench_seat")
    put(walls.right(2), "hanging_notices", z=1.15)
    for y in (5.9, 7.8):
        put(walls.right(y, 0.32), "pigeonholes")
    put(room, "desk", 4.9, 6.6)
    loose.put(room, "office_chair", 4.8, 5.9, turn=200)
    loose.strew(
        room, ("carton_small+carton_small", 4.4, 4, COUNTER_TOP), ("carton_fruit", 5.4, 4, COUNTER_TOP)
    )
    put(room, "mail_sacks", 6.6, 9.1)
    loose.put(room, "cartons", 6.3, 4.7)
    put(walls.front(7.3, 0.5), "palm")
    put(room, "stove", 2.4, 6.6)
    hang(room, "ceiling_fan", (4, 4.7))
    put(walls.back(6.4), "poster_flood")
    loose.put(walls.back(5, 0.35), "cartons")
    put(walls.back(1, 0.35), "filing_cabinet")
    put(walls.back(5), "clock_plain", z=2)
    put(room, "post_box", 6.6, -0.5, -0.04)
    put(room, "porch_lamp", 5, 0, 2.6)


def police_box(room: Site) -> None:
    walls = Walls(room, 6, 6)
    hang(room, "tube_light", (3, 3))
    put(room, "desk", 4, 3.6, turn=180)
    loose.put(room, "office_chair", 4.1, 4.5, turn=25)
    put(room, "telephone", 3.85, 3.45, DESK_TOP)
    line = room.brush_entity(
        "func_button", target="called", targetname="telephone", prompt="town.answer", wait=-1, locked=1
    )
    line.box((3.7, 4), (3.3, 3.6), (DESK_TOP, DESK_TOP + 0.22), "skip")
    put(walls.back(5.1, 0.35), "filing_cabinet")
    put(walls.back(3.3), "hanging_notices", z=1.15)
    put(walls.right(3), "poster_flood")
    put(room, "stove", 0.8, 3.9, turn=90)
    loose.put(room, "bowl_noodles", 4.4, 3.78, DESK_TOP)
    loose.put(room, "chair", 3.7, 2.7, turn=160)
    put(walls.right(1.8), "poster_fire")
    put(walls.left(2.4, 0.35), "bench_seat")
    put(walls.left(2.4), "clock_plain", z=2)
    put(room, "red_lamp", 3, 0, 2.85)
    put(room, "bicycle", 1, -0.4, -0.04)
    room.entity("item_health", (5.2, 1, 0.2))
    room.entity("item_ammo", (5.2, 2, 0.2))


def classroom(room: Site) -> None:
    """The Company has pushed the back rows aside for its stores."""
    walls = Walls(room, 14, 8)
    hang(room, "tube_light", (3, 4), (7, 4), (11, 4))
    put(walls.left(4.2), "hanging_blackboard", z=0.95)
    put(walls.left(7), "clock_plain", z=2.1)
    put(room, "desk", 1.7, 4.4, turn=270)
    put(walls.back(1.2, 0.32), "harmonium")
    for x in (4, 5.6, 7.2):
        for y in (4.1, 5.3, 6.5):
            _school_desk(room.at(x, y, turn=270 + (x * y * 7) % 9))
    for x in (4, 6.5, 9):
        put(walls.back(x), "hanging_calligraphy", z=1.15)
    put(walls.back(12.6, 0.3), "shelves_books")
    put(walls.right(5), "hanging_notices", z=1.15)
    put(room, "table", 10.4, 6.9)
    put(room, "stove", 2.6, 7.2)
    for x, turn in ((5, 80), (8, 100)):
        put(room, "bunting", x, 4, 2.86, turn, scale=1.2)
    for x, y, turn in ((7.2, 0.8, 200), (6.2, 0.8, 150), (11.8, 6.8, 20)):
        loose.put(room, "school_desk+school_chair", x, y, turn=turn)
    room.prop("crate_long", 9.2, 0.9, 0.42, turn=6)
    room.prop("crate_long", 9, 6, turn=80)
    loose.put(room, "fuel_cans", 13.3, 5, turn=90)
    room.prop("crate", 13, 6.2, turn=8)
    loose.strew(
        room, ("ammo_box+ammo_box", 9.2, 0.9, 0.815, 6), ("crates", 13.4, 3.4, 0, 90), ("ball", 0.6, 0.7)
    )
    room.prop("crate_long", 9.2, 0.9)
    room.entity("weapon_mine", (10, 5.2, 0.2), amount=4, targetname="mines")
    room.entity("weapon_claymore", (11, 5.2, 0.2), amount=4, targetname="claymores")
    room.entity("weapon_lmg", (10.4, 6.8, 0.9))
    room.entity("item_ammo", (11.6, 1, 0.2))
    room.entity("item_health", (12.6, 1, 0.2))
    put(room, "porch_lamp", 3, 0, 2.6)
    put(room, "clock_lit", 11, -0.08, 5.3)


def _school_desk(site: Site) -> None:
    loose.strew(site, ("school_desk", 0, 0, 0, 0), ("school_chair", 0, 0.46, 0, 10))
    if round(site.origin.sum()) % 2:
        loose.put(site, "book_red", 0.08, 0, 0.64)


def clinic(room: Site) -> None:
    walls = Walls(room, 14, 10)
    entrance(room, 3)
    entrance(room, 11)
    hang(room, "tube_light", (3.5, 3), (10.5, 3))
    hang(room, "pendant", (3.4, 7.4), (8, 7.4))
    for x in (1.4, 3.8, 6.2, 8.6):
        put(room, "sickbed", x, 8.65)
        loose.put(room, "ward_screen", x + 1.25, 8.8, turn=90)
    loose.put(room, "chair", 4.7, 7.3, turn=200)
    put(walls.back(12), "surgery_window")
    for y in (5.4, 6.7):
        put(walls.right(y, 0.28), "medicine_cabinet")
    put(walls.right(3.8), "hanging_eye_chart", z=1.2)
    put(room, "desk", 7, 4.4)
    put(room, "telephone", 7.25, 4.4, DESK_TOP)
    put(walls.front(7, 0.35), "bench_seat")
    put(walls.left(3.4, 0.35), "bench_seat")
    put(walls.left(3.4), "hanging_notices", z=1.2)
    put(walls.left(5.6), "wash_stand")
    for x in (4.1, 9.9):  # clear of the way to the doctor
        loose.put(room, "ward_screen", x, 6.3)
    loose.strew(room, ("table", 11, 8.9, 0, 0), ("stool", 10.6, 8), ("bucket_zinc", 0.6, 6.6))
    loose.row(room, "bottle_medicine bottle_medicine wash_bowl bottle_medicine", (10.55, 11.45), 8.9, 0.75)
    loose.strew(room, ("cartons", 12.9, 9.2), ("extinguisher", 9.4, 0.4), ("vase", 6.5, 4.2, DESK_TOP))
    loose.row(room, "chair chair", (8.4, 8.95), 0.55, turn=180)
    put(room, "stove", 4.9, 0.8, turn=180)
    put(room, "rug_blue", 7, 2.2)
    loose.put(room, "office_chair", 7, 3.6, turn=170)
    for x in (0.8, 13.2):
        put(room, "palm", x, 0.8)
    hang(room, "ceiling_fan", (7, 3))
    for x in (3, 11):
        put(room, "porch_lamp", x, 0, 2.6)
    shine(room, Lamp((7, -1.2, 4.8), 170, "200 255 220"))
    for x in (12.2, 13):
        room.entity("item_health", (x, 8.2, 0.2))
    room.entity("item_ammo", (13, 2.4, 0.2))
