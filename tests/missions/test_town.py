"""Minase: how much of it there is, that its rooms can be walked, and that its story survives a hurry."""

import json
from pathlib import Path

import numpy as np
import pytest

from mozu.app.cli import main
from mozu.core.content.mounts import mount_content
from scenes import Player

TOWN = Path(__file__).parents[2] / "maps" / "town.map"
# A place in each house that can be entered, and one outside each of two of its doors.
ROOMS = {
    "grocer": ((19, 3), (13, 3), (25, 3)),
    "post office": ((21, 17), (13, 15), (25, 15)),
    "workshop": ((30, 15), (33, 21), (27, 13)),
    "noodle shop": ((17, 31), (17, 25), (17, 37)),
    "bar": ((32, 31), (31, 25), (33, 37)),
    "family home": ((39, 30), (37, 25), (39, 37)),
    "police box": ((52, 24), (49, 23), (57, 25)),
    "inn": ((13, 53), (15, 49), (17, 61)),
    "bath house": ((32, 55), (29, 49), (33, 61)),
    "classroom": ((28, 79), (19, 75), (31, 79)),
    "barber": ((45, 65), (45, 69), (49, 65)),
    "tea house": ((44, 79), (49, 79), (35, 79)),
    "bookshop": ((63, 59), (67, 65), (61, 59)),
    "brewery": ((80, 87), (77, 87), (89, 89)),
    "clinic": ((60, 95), (59, 91), (67, 91)),
}


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    mount_content()
    player = Player(TOWN, tmp_path_factory.mktemp("town"))
    player.run("god; ignoreall; wait 1; skip")
    return player, player.game.world.snapshot()


@pytest.fixture
def player(begun):
    player, snapshot = begun
    player.game.world.restore(snapshot)
    return player


def objective_after(player, commands):
    return player.run(f"{commands}; wait 20; dump mission")[-1]["objective"]


def test_the_town_has_280_000_vertices_and_no_fault(capsys):
    assert main(["check", str(TOWN), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["warnings"] == []
    assert report["vertices"] >= 280_000 and report["triangles"] >= 280_000


def test_fifteen_furnished_rooms_each_lead_from_one_door_to_another(player):
    props = player.sim.level.props
    places, furnishings = np.array([prop.position for prop in props]), set()
    for name, ((x, y), *doors) in ROOMS.items():
        assert player.run(f"trace {x} {y} 2.4 {x} {y} 3")[0]["hit"], f"the {name} has no ceiling"
        for door_x, door_y in doors:
            path = player.run(f"path {x} {y} 0.1 {door_x} {door_y} 0.1")[0]
            assert path["found"] and path["length"] < 14, name
        near = np.flatnonzero((np.abs(places - (x, y, 1)) < (5, 5, 2)).all(axis=1))
        kinds = frozenset(props[index].model.stem for index in near)
        assert len(kinds) >= 12, name
        furnishings.add(kinds)
    assert len(furnishings) == len(ROOMS)


def test_walking_straight_on_from_the_start_with_a_quiet_squad_reaches_the_first_objective(player):
    player.run("lua for n = 1, 3 do game.remove('looter_' .. n) end")
    assert objective_after(player, "+forward; wait 450") == "Answer the telephone in the police box"
    assert [player.actor(name)["quiet"] for name in player.lua("game.squad()")] == [True] * 3

    player.run("-forward; setpos 17.8 56 0.1; wait 20; setpos 63 96.8 0.1; setang 0 0; wait 2; +use; wait 5")
    assert player.lua("#game.entities { class = 'item_armour' }") == 2  # for the clinic's medicines


def test_a_player_who_skips_the_telephone_and_burns_the_petrol_early_is_sent_on(player):
    first = objective_after(player, "fire fuel_1; wait 200")
    sent_on = objective_after(player, "setpos 22 59 0.1; wait 20")
    assert first == "Go up the high street"
    assert sent_on == "Take the Company's mines from the school"
    assert objective_after(player, "setpos 26 81.2 0.1") == "Take what else you need from their stores"


def test_the_square_is_reached_only_by_the_school_until_the_canal_gate_opens(player):
    round_about = player.run("path 59 48 0.1 59 66 0.1")[0]
    direct = player.run("fire canal_gate; wait 150; path 59 48 0.1 59 66 0.1")[0]
    assert round_about["length"] > 60 and direct["length"] < 22


class LastFight:
    """Kessler by himself: the squad is sent home, and his men fall as they come."""

    def __init__(self, player):
        self.player = player
        player.run("lua for _, name in ipairs(game.actors()) do game.remove(name) end")
        player.run("setpos 66 82 0.1; lua game.after(0, game.require('kessler'))")

    @property
    def health(self):
        return round(self.player.lua("game.find('kessler').health"))

    def until(self, objective, standing_at=""):
        rout = "for _, n in ipairs(game.actors()) do if n ~= 'kessler' then game.remove(n) end end"
        self.player.run(standing_at and f"setpos {standing_at} 0.1")
        for _ in range(80):
            if self.player.sim.state.story.scene:
                self.player.run("skip")
            self.player.run(f"lua {rout}; wait 20")
            if self.player.sim.state.objective == f"town.{objective}":
                return self
        raise AssertionError(f"'{self.player.sim.state.objective}' is still the objective")

    def after(self, commands="lua game.hurt('kessler', 1e5)"):
        self.player.run(f"{commands}; wait 25")
        return self.health


def test_kessler_falls_only_by_way_of_the_square_the_tower_the_canal_and_the_school(player):
    fight = LastFight(player)
    assert fight.until("stop_kessler").after() == 1680  # no blow takes him past the end of a bout
    assert fight.after() == 1680  # nor hurts him while he falls back
    assert fight.until("stop_kessler").after() == 1440

    player.events()
    fight.until("fight.rope", standing_at="63 89.6")
    assert player.events("wait 40", "checkpoint")
    assert player.lua("game.find('square_lamps').state") == "off"
    assert player.lua("game.find('kessler').flashlight")
    assert fight.after("fire rope") == 1320
    assert fight.after() == 1200
    assert fight.until("fight.rope").after("fire rope; wait 20; lua game.hurt('kessler', 1e5)") == 960

    for number, health in enumerate((800, 640, 480), 1):
        fight.until("fight.drum", standing_at="59 67")
        assert fight.after(f"fire drum_{number}") == health
    assert player.lua("game.find('square_lamps').state") == "on"

    fight.until("stop_kessler", standing_at="22 48.6")
    assert player.lua("game.timer('match')") > 60
    assert fight.after() == 0


def test_the_squad_starts_no_fight_during_the_opening_scene(player):
    player.run("restart; wait 420")
    assert {each["mood"] for each in player.run("dump actors")[0]["items"] if "looter" in each["name"]} == {
        "idle"
    }
