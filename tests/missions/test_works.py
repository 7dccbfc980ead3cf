import math

import pytest

from mozu.sim.movement.walking import CROUCHING_SPEED
from scenes import ROOT, Player

TERRACE, ROOF = 8.64, 26.64
START, CABIN, CONTROL_ROOM = "-8 -35.6 0", "-33.9 87.8 3.24", f"25 92 {TERRACE}"
UNLOCK = """lua 'game.unlock("terrace_door") game.unlock("tower_door")'"""


@pytest.fixture(scope="module")
def smelter(tmp_path_factory):
    return Player(ROOT / "maps" / "works.map", tmp_path_factory.mktemp("works"))


@pytest.fixture
def player(smelter):
    smelter.run("restart; wait 2; skip; wait 2")
    return smelter


def objective(player, commands=""):
    return player.run(f"{commands}; wait 15; dump mission")[-1]["objective"]


def has_way(player, start, end):
    return player.run(f"path {start} {end}")[0]["found"]


def enemies(player):
    return [each for each in player.run("dump actors")[0]["items"] if each["name"] not in ("sato", "mori")]


def test_the_gate_does_not_notice_a_player_who_stays_to_admire_the_view(player):
    assert objective(player, "wait 900") == "Cross the bridge to the gate"
    assert [each["mood"] for each in enemies(player)] == ["idle"] * 5


def test_walking_forward_from_the_start_leads_to_the_first_objective(player):
    assert (
        objective(player, "ignoreall; +forward; wait 600; -forward") == "Silence the radioman by the lorries"
    )


def test_one_who_crouches_is_unseen_from_the_back_door_to_the_walkways_last_gap(player):
    player.run("""setpos -26.6 36.8 0; +crouch; lua 'muster("ore_yard") muster("cabin")'; wait 30""")
    for x, y in ((-26.6, 38), (-33.9, 43), (-33.9, 71)):
        here = player.after()["pos"]
        seconds = math.dist(here[:2], (x, y)) / CROUCHING_SPEED
        player.run(f"lookat {x} {y} {here[2] + 1}; +forward; wait {round(seconds * 60)}; -forward")
    assert math.dist(player.after("-crouch")["pos"], (-33.9, 71, 3.24)) < 2.5
    assert {each["mood"] for each in enemies(player)} == {"idle"}


def test_a_radioman_who_gets_his_call_through_brings_men_and_loses_the_optional_objective(player):
    def optional(commands):
        return player.run(f"{commands}; dump debrief")[-1]["optional"]

    assert optional("god; setpos -8 0 0; wait 15") == {}
    player.run("""setpos 20 22 0; lua 'game.alert("lorries1", "player")'""")
    assert any(optional("wait 120") == {"radios": "failed"} for _ in range(15))
    assert len(enemies(player)) > 5


def test_the_only_way_to_the_chimney_is_opened_by_the_switch_in_the_cabin(player):
    stage = f"2 124 {ROOF}"
    assert has_way(player, START, CABIN)
    player.run(UNLOCK)
    assert not has_way(player, START, stage)
    player.run(f"ignoreall; setpos {CABIN}; lookat -33.9 89 4.55; wait 2; +use; wait 2; -use; wait 240")
    assert has_way(player, START, stage)
    for beyond in ("-38 10 0", "40 16 0", f"-26 110 {TERRACE}", f"48 100 {TERRACE}", "-20 -16 -5"):
        assert not has_way(player, START, beyond)


def test_every_soldier_can_walk_from_his_post(player):
    player.run(f"ignoreall; fire hall_doors; {UNLOCK}; wait 240")
    player.run("lua 'for squad in pairs(SQUADS) do muster(squad) end'")
    posts = [" ".join(map(str, each["pos"])) for each in enemies(player)]
    assert len(posts) == 62
    assert [post for post in posts if not has_way(player, post, START)] == []


def test_the_mission_is_won_though_the_jammer_and_moris_wall_are_broken_first(player):
    player.run("god; ignoreall; fire jammer; fire blocking; setpos -8 0 0; wait 5")
    assert objective(player, "setpos -20 39 0") == "Open the furnace hall from the yard's cabin"
    assert objective(player, "fire hall_doors; wait 15; setpos 7 47 0").startswith("Stop the furnaces' blast")
    assert objective(player, "fire blast_off") == "Take the lift to the control room"
    rider = player.after("setpos 12.5 87 0.15; setang 0 -60; wait 5; +use; wait 2; -use; wait 290")
    assert rider["pos"][2] == pytest.approx(TERRACE, abs=0.05)
    assert objective(player, f"setpos {CONTROL_ROOM}") == "Climb the filter tower"
    player.run(f"setpos 21 121 {TERRACE}")
    assert any(objective(player, "wait 120; skip") == "Stop the counterattack" for _ in range(40))
    kill_all = """lua 'for _, name in ipairs(game.actors()) do
        if game.find(name).side == "enemy" then game.hurt(name, 9999) end end'""".replace("\n", "")
    player.run(f"{kill_all}; setpos 33 118.5 {TERRACE}; wait 30")
    assert any(objective(player, f"{kill_all}; wait 60") == "Talk to Mori" for _ in range(20))
    assert "rearguard5" in {each["name"] for each in enemies(player)}
    player.run(f"setpos 39 118.5 {TERRACE}; setang -90 0; wait 2; +use; wait 2; -use")
    assert objective(player, "wait 15; skip") == "Lead Mori down through the furnace hall"
    player.run(f"{kill_all}; setpos 7 47 0")
    for left, (x, y) in ((3, (2.5, 17)), (2, (-11.5, 43.4)), (1, (17, 29.5))):
        assert objective(player) == f"Disable the Company's lorries ({left} left)"
        side = f"{x} {y - 2.4}" if left == 2 else f"{x - 2.4} {y}"
        player.run(f"setpos {side} 0; wait 2; lookat {x} {y} 1.2; wait 2; +use; wait 2; -use")
    assert objective(player) == "Bring Mori across the bridge to Sato"
    player.run(f"setpos {START}")
    assert any(player.run("wait 60; skip; dump mission")[-1]["status"] == "won" for _ in range(20))
