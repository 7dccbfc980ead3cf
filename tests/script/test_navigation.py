import json
import math
from itertools import combinations

import pytest

from manual import samples
from scenes import Player, box, entity, room, write_level

HUT = [  # from (6, 6) to (11, 11), with a door in its south wall
    box((5.7, 5.7, 0), (6, 11.3, 3)),
    box((11, 5.7, 0), (11.3, 11.3, 3)),
    box((6, 11, 0), (11, 11.3, 3)),
    box((6, 5.7, 0), (7.8, 6, 3)),
    box((9.2, 5.7, 0), (11, 6, 3)),
    box((5.7, 5.7, 3), (11.3, 11.3, 3.2)),
]
SCREEN = box((-9, 4, 0), (-3, 4.5, 3), "brick")
VAULT = room((-13, -13, -0.1), (-9, -9, 3))
ENTITIES = [
    entity("func_door", box((7.8, 5.8, 0), (9.2, 5.9, 2.5)), angle=-1),
    entity("trigger_hurt", box((4, -14, 0), (14, -4, 2), "trigger")),
    entity("item_health", at=(0, -3, 0.3)),
    entity("item_health", at=(0, -6, 0.3), targetname="kit"),
]


@pytest.fixture(scope="module")
def yard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("yard")
    level = write_level(
        folder, *HUT, SCREEN, VAULT, entities=ENTITIES, floor=box((-15, -15, -1), (15, 15, 0))
    )
    player = Player(level, folder)
    yield player
    player.game.close()


@pytest.fixture
def ask(yard):
    """The value of an expression, in a new game."""
    yard.run("restart")
    yard.sim.script.run("""
        function json(v)
          if type(v) ~= "table" then return type(v) == "string" and '"' .. v .. '"' or v == nil and "null" or tostring(v) end
          local parts, is_list = {}, v[1] ~= nil or next(v) == nil
          for k, each in pairs(v) do parts[#parts + 1] = (is_list and "" or json(k) .. ":") .. json(each) end
          return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
        end""")  # noqa: E501

    def value(expression):
        return json.loads(yard.events(f"lua game.message(json({expression}))", "message")[-1]["text"])

    return value


def test_a_path_goes_round_a_wall_and_none_leads_into_a_vault(ask):
    found = ask("game.path({-6, 2, 0}, {-6, 7, 0})")
    assert found["found"] and 8 < found["length"] < 10 and len(found["points"]) > 2
    assert not ask("game.straight({-6, 2, 0}, {-6, 7, 0})") and ask("game.straight('player', 'kit')")
    assert not ask("game.path('player', {-11, -11, 0})")["found"]
    assert ask("game.floor({2, 2, 1})") == pytest.approx([2, 2, 0], abs=0.1)


def test_places_can_be_reached_do_no_harm_and_are_as_they_were_wanted(ask):
    places = ask("game.places('player', 60, { nearest = 8, apart = 2 })")
    assert len(places) == 60 and all(math.dist(*pair) >= 2 for pair in combinations(places, 2))
    assert not any(x > 4 and y < -4 and x < 14 and y > -14 for x, y, _ in places)
    assert not any(-13 < x < -9 and -13 < y < -9 for x, y, _ in places)
    assert all(math.hypot(x, y) > 5 for x, y, _ in places)
    spread = ask("game.places('player', 3, { spread = true, clearance = 2 })")
    assert all(math.dist(*pair) > 12 for pair in combinations(spread, 2))
    assert all(max(abs(x), abs(y)) < 13 for x, y, _ in spread)
    assert all(6 < x < 11 and 5.5 < y < 11 for x, y, _ in ask("game.places('player', 5, { indoors = true })"))
    assert ask("game.place('player', { near = {3, 0, 0} })") == pytest.approx([3, 0, 0], abs=1)
    assert ask("game.place('player', { furthest = 3, hidden = true })") is None


def test_places_are_drawn_afresh_for_each_call_and_alike_from_a_save(ask, yard):
    yard.run("save before")
    first, second = ask("{ game.place('player'), game.place('player') }")
    yard.run("load before")
    assert first != second and ask("game.place('player')") == first


@pytest.mark.parametrize("wanted", ["hidden = true", "hidden_from = {0, 0, 0}"])
def test_no_ray_reaches_a_hidden_place(ask, yard, wanted):
    places = ask(f"game.places('player', 20, {{ {wanted} }})") + ask("game.spawn_points('player', 3)")
    trace, eye = yard.sim.level.collision.trace, tuple(yard.after()["eye"])
    assert len(places) == 23 and all(trace(eye, (x, y, z + up), 2) for x, y, z in places for up in (0.2, 1.7))
    assert ask("{ game.hidden({-8, 7, 0}), game.hidden({0, 7, 0}) }") == [True, False]


def test_cover_is_close_behind_the_wall(ask):
    x, y, _ = ask("game.cover({-1, 5, 0}, {-6, -4, 0})")
    assert -9 < x < -2 and 4.5 < y < 6.5
    assert ask("game.cover({0, -8, 0}, 'player', 3)") is None


def test_the_hut_is_the_only_room_and_its_nameless_door_can_be_worked(ask, yard):
    (hut,) = ask("game.rooms()")
    assert hut["middle"] == pytest.approx([8.5, 8.5, 0], abs=0.6) and 11 < hut["walk"] < 14
    assert hut["doorway"]["pos"] == pytest.approx([8.5, 5.85, 0], abs=0.2)
    assert all(y < 5.7 for _, y, _ in hut["outside"])
    door = hut["doorway"]["door"]
    assert ask("game.room({7, 10, 0})")["doorway"]["door"] == door
    assert ask("game.trace({8.5, 0, 1}, {8.5, 9, 1})")["name"] == door
    yard.run(f"lua game.lock('{door}')")
    assert ask("game.rooms()") == [] and ask("game.entities { locked = true }") == [door]
    yard.run(f"lua game.open('{door}'); wait 90")
    assert ask("game.trace({8.5, 0, 1}, {8.5, 9, 1})") is None


def test_a_trace_tells_what_it_met(ask):
    assert ask("game.trace({-6, 0, 1}, {-6, 9, 1}, 'sight')") == {
        "pos": pytest.approx([-6, 4, 1]),
        "normal": pytest.approx([0, -1, 0]),
        "distance": pytest.approx(4),
        "material": "brick",
    }


def test_things_are_listed_by_class_place_and_team_under_names_that_mean_one_alone(ask, yard):
    yard.run("ignoreall; wait 1")
    for x in (3, 9):
        ask(f"game.spawn('npc_soldier', {x}, 0, 0, {{ name = 'twin' }})")
    far, near = ask("game.entities { team = 'enemy', near = {20, 0, 0} }")
    assert ask(f"game.find('{near}').pos")[0] == 3 and ask(f"game.find('{far}').pos")[0] == 9
    nameless, kit = ask("game.entities { class = 'item_*' }")
    assert kit == "kit" and ask(f"game.find('{nameless}').class") == "item_health"
    assert ask("game.entities { class = 'item_health', near = 'player', within = 4 }") == [nameless]
    yard.run(f"lua game.hurt('{near}', 999); wait 120")
    assert ask("game.entities { class = 'npc_*' }") == [far]
    assert ask("game.entities { state = 'dead' }") == [near]
    assert len(ask("game.entities { class = 'weapon_*', spawned = true }")) == 1


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("game.entities { class = 'npc_solider' }", "npc_soldier"),
        ("game.entities { team = 'enemies' }", "'enemy'"),
        ("game.entities { within = 3 }", "within needs a place"),
        ("game.place('player', { nearest = 50 })", "beyond furthest"),
        ("game.place('player', { hiden = true })", "hiden"),
        ("game.path('player', 'kitt')", "'kit'"),
    ],
)
def test_a_wrong_question_is_told_why(ask, yard, caplog, code, cause):
    yard.run(f"lua {code}", may_fail=True)
    assert yard.game.console.has_failed and cause in caplog.text


def test_the_manuals_guard_is_hidden_in_the_hut(ask, yard):
    yard.sim.script.run(samples("lua-places.md", "lua")[0])
    assert yard.actor("guard")["pos"] == pytest.approx([8.5, 8.5, 0], abs=0.6)
    assert 2 < ask("game.distance('kit', 'player')") < 8
