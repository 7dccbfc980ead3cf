"""A level's plan, the map in play, and the page on which a loadout is chosen."""

import numpy as np
import pytest

from huds import collisions, items
from mozu.client.plan.chart import Chart, Mark
from mozu.client.plan.survey import GUTTER, TILE, plan_of
from mozu.sim.state.game import Mark as Marked
from offscreen import watching
from pads import Hands
from scenes import box, entity, ramp

GALLERY, POOL = box((-6, 8, 2.9), (6, 15, 3.1)), box((-7, -7, 0), (-3, -3, 0.6), "water")
WALL, ROOF = box((3, -7, 0), (3.25, 0, 3)), box((-8, -1, 6), (-3, 3, 6.2))


@pytest.fixture(scope="module")
def hands(tmp_path_factory):
    options = {"floor": box((-8, -8, -1), (8, 15, 0)), "armoury": "ak47 uzi shotgun pistol", "squad": 1}
    foe = entity("npc_soldier", at=(5, 12, 0))
    folder = tmp_path_factory.mktemp("map")
    with watching(
        folder, GALLERY, ramp(4, 37.5, 4, 1), POOL, WALL, ROOF, entities=[foe], **options
    ) as watcher:
        watcher.run("r_hud on; r_pipeline fixed; ignoreall")
        yield Hands(watcher)


def color(plan, storey, x, y):
    (column, across), (row, up) = (
        divmod(int((at - low) / plan.pixel), TILE) for at, low in zip((x, y), plan.low, strict=True)
    )
    return plan.tiles[plan.layout[storey, row, column], up + GUTTER, across + GUTTER].astype(int)


def test_a_plan_tells_floor_from_wall_water_and_void_and_has_a_storey_only_for_what_can_be_reached(hands):
    plan = plan_of(hands.game.sim.built_level)
    floor, wall, water, void = (color(plan, 0, *at) for at in ((0, -3), (3.1, -3), (-5, -5), (12, 0)))
    assert wall.sum() > 2 * floor.sum() > 4 * void.sum() and water[2] - water[0] > 50
    assert [plan.storey_at((4, 12, z)) for z in (0, 3.1)] == [0, 1] and len(plan.cuts) == 2
    assert (color(plan, 0, -5, 1) == color(plan, 1, -5, 1)).all()
    assert color(plan, 1, 4, 12).sum() > color(plan, 0, 4, 12).sum()


def test_a_chart_frames_what_is_on_it_with_north_up_on_its_storey(hands):
    places = (0, 0, 0), (90, 40, 0), (4, 12, 3.1)
    chart = Chart(plan_of(hands.game.sim.built_level), tuple(map(Mark, places)))
    for size in ((400, 100), (100, 400)):
        pixels = np.array([chart.view(*size).pixel(each) for each in places])
        assert ((pixels > 0) & (pixels < size)).all() and pixels[1, 1] < pixels[0, 1]
    assert chart.shown_storey() == 1


def test_the_map_shows_comrades_the_objective_and_only_marked_foes_in_any_window(hands):
    watcher = hands.watcher
    assert "map" not in items(watcher, "wait 2")
    hands.tap("m")
    assert "Ando" in items(watcher, "wait 1")["map"]["text"]  # until a player takes his place
    watcher.run("join kei; join rival red; lua game.objective('Go', { 0, 14, 1 }); setpos 0 -3 0; wait 2")
    for size in ((300, 640), (900, 240), (640, 360)):
        watcher.resize(*size)
        shown = items(watcher)
        assert not collisions(shown) and {"map", "health"} <= set(shown)
        assert [
            word for word in ("kei", "17 m", "1 / 2", "Go", "Close") if word not in shown["map"]["text"]
        ] == []
    assert "rival" not in shown["map"]["text"]
    left, top, right, bottom = shown["map"]["rect"]

    def red():
        return ((watcher.picture()[top:bottom, left:right] @ (1, -1, -1)) > 60).sum()

    assert not red()
    foe = next(each for each in watcher.sim.state.creatures if each.team == "enemy")
    watcher.sim.state.marks.append(Marked("player", foe.number, 0, 0, 999))
    assert red()
    hands.tap("m")
    assert "map" not in items(watcher)


def test_the_page_is_worked_by_keys_and_pointer_and_remembers_the_choice(hands):
    folder = hands.game.user_folder / "maps"
    folder.mkdir(parents=True)
    (folder / "mine.map").write_text(hands.game.sim.level.file.text())
    hands.run("menu levels")
    hands.choose("mine")
    assert [row.value for row in hands.page.rows] == ["AK-47", "Shotgun", "Pistol", "G36C", ""]
    hands.choose("Weapon 2", "arrow_right")
    hands.choose("Squad-mate 1", "arrow_right")
    stays = next(spot for spot in hands.menu.spots if spot.row is None)
    hands.router.point(stays.left + 2, stays.top + 2)
    hands.tap("mouse1")
    hands.choose("Set out")
    assert not hands.menu.is_open and hands.game.level_name == "mine"
    (told,) = hands.run("loadout")
    assert (told["weapons"], told["squad"]) == (["ak47", "uzi", "pistol"], [])
    assert "last_loadout = ak47 uzi pistol squad" in hands.config
    hands.run("spawn weapon_shotgun 0 1 0; wait 40")
    assert "Swap AK-47 for Shotgun" in items(hands.watcher)["use_prompt"]["text"]
    hands.run("menu levels")
    hands.choose("mine")
    assert [row.value for row in hands.page.rows[:4]] == ["AK-47", "Uzi", "Pistol", "Stays behind"]


def test_a_pad_alone_chooses_a_loadout_and_opens_the_map(hands):
    hands.plugged.append(hands.pad)
    hands.run("menu death")
    hands.choose("Restart with another loadout")
    hands.push("dpad_down")
    first = hands.page.rows[0].value
    hands.push("dpad_right", "dpad_up")
    chosen = hands.page.rows[0].kit.shown
    hands.push("face_a")
    assert chosen.title != first and not hands.menu.is_open
    assert (
        hands.game.texts(hands.game.catalog.weapons[hands.run("loadout")[0]["weapons"][0]].title)
        == chosen.title
    )
    hands.pad.held.add(hands.pad.names.index("back"))
    hands.frame()
    hands.push("dpad_down")
    assert "map" in items(hands.watcher)
