"""Questions about a level's tactics."""

import math

import pytest

from compounds import FLOOR, HUTS, LAMPS, MIDDLES
from manual import samples
from mozu.core.content.mounts import mount_content
from scenes import Player, box, entity, write_level, write_mod

# A terrace with steps in the south-west, and beyond the east edge a yard that there is no way back from.
TERRACE = [box((-21, -21, 0), (-16, -16 + step, 2.5 - 0.5 * step)) for step in range(5)]
PIT = box((21, -21, -4), (36, 21, -3))
SKY = box((-21, 21, -1), (21, 30, 0), "sky1")  # as the top of a level is
HINTS = [
    entity("info_hint", at=(15, -15, 0.5), role="Objective"),
    entity("info_hint", at=(28, 0, -2.5), role="post"),
]
(HILL,) = samples("lua-places.md", "lua", "Tactical queries")


@pytest.fixture(scope="module")
def camp(tmp_path_factory):
    folder = tmp_path_factory.mktemp("camp")
    level = write_level(folder, *HUTS, *TERRACE, PIT, SKY, entities=[*LAMPS, *HINTS], floor=FLOOR)
    player = Player(level, folder)
    yield player
    player.game.close()


def test_the_ground_leaves_out_the_sky_and_what_there_is_no_way_back_from(camp):
    assert 1500 < camp.lua("game.ground().area") < 42 * 42
    assert all(max(site["pos"]) < 21 for site in camp.lua("game.sites()"))
    assert [(each["role"], each["on_ground"]) for each in camp.lua("game.hints()")] == [
        ("objective", True),
        ("post", False),
    ]


def test_a_hint_and_every_hut_is_a_site(camp):
    hinted, *sites = camp.lua("game.sites()")
    assert hinted["hinted"] and math.dist(hinted["pos"], (15, -15, 0)) < 1.5
    for middle in MIDDLES:
        assert any(each["indoors"] and math.dist(each["pos"][:2], middle) < 3 for each in sites)


def test_a_hut_with_two_doorways_is_approached_through_each(camp):
    ways = "game.approaches({ 15, -15, 0 }, { -11, 10, 0 })"
    chokes = [camp.lua(f"{ways}[{number}].chokes")[-1] for number in (1, 2, 3)]
    south, east = pytest.approx([-11, 6.15], abs=0.7), pytest.approx([-7.15, 10], abs=0.7)
    doorways = [each["pos"][:2] for each in chokes]
    assert doorways[0] == east and south in doorways and all(each in (south, east) for each in doorways)
    assert all(each["width"] < 2.5 and 2 < each["left"] < 6 for each in chokes)


def test_the_overlook_is_on_the_terrace_and_faces_what_it_watches(camp):
    targets = "{ { -18, 0, 0 }, { -18, 4, 0 } }"
    (post,) = camp.lua(f"game.overlooks({{ -10, -12, 0 }}, {targets}, {{ height = 1 }})")
    assert post["height"] == pytest.approx(2.5, abs=0.1) and post["view"] == 1 and abs(post["heading"]) < 15


def test_outskirts_are_hidden_and_apart(camp):
    around = "{ count = 3, nearest = 15, apart = 10, hidden_from = { { 0, 0, 0 } } }"
    places = [each["pos"] for each in camp.lua(f"game.outskirts({{ 0, 0, 0 }}, {around})")]
    assert len(places) == 3 and min(map(math.dist, places, places[1:] + places[:1])) >= 10
    assert not any(camp.lua(f"game.sees({{ {x}, {y}, {z + 1.6} }}, {{ 0, 0, 1.6 }})") for x, y, z in places)


def test_every_room_is_found_and_so_is_the_one_that_holds_the_start(camp):
    count = "#game.rooms({ %s, %s, 0 })"
    assert camp.lua(count % (0, 0)) == camp.lua(count % MIDDLES[0]) == len(MIDDLES)


def test_the_manuals_mode_posts_its_men_and_briefs(camp, tmp_path):
    mount_content([write_mod(tmp_path / "mod", {"modes/hill.lua": HILL})])
    camp.run("mode hill")
    assert camp.sim.state.rules.briefing.title == "The hill" and len(camp.sim.living()) > 1
