"""Minase: how much of it there is, that its rooms can be walked, and that its story survives a hurry."""

import json
from pathlib import Path

import numpy as np
import pytest

from mozu.app.cli import main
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


@pytest.fixture
def player(tmp_path):
    player = Player(TOWN, tmp_path)
    player.run("god; ignoreall; wait 1; skip")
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


def test_a_player_who_skips_the_telephone_and_burns_the_petrol_early_is_sent_on(player):
    first = objective_after(player, "fire fuel_1; wait 200")
    sent_on = objective_after(player, "setpos 22 55 0.1; wait 20")
    assert first == "Go up the high street"
    assert sent_on == "Take the Company's mines from the school"
    assert objective_after(player, "setpos 26 81.2 0.1") == "Reach the fountain square"


def test_the_square_is_reached_only_by_the_school_until_the_canal_gate_opens(player):
    round_about = player.run("path 59 48 0.1 59 66 0.1")[0]
    direct = player.run("fire canal_gate; wait 150; path 59 48 0.1 59 66 0.1")[0]
    assert round_about["length"] > 60 and direct["length"] < 22
