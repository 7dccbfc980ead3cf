import pytest

from scenes import ROOT, Player

TERRACE, ROOF = 8.64, 26.64
START, CABIN, CONTROL_ROOM = "-40.4 -34.6 5", "-33.9 87.8 3.24", f"25 92 {TERRACE}"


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
    assert [each["mood"] for each in enemies(player)] == ["idle"] * 3


def test_the_only_way_to_the_chimney_is_opened_by_the_switch_in_the_cabin(player):
    stage = f"2 124 {ROOF}"
    assert has_way(player, START, CABIN) and not has_way(player, START, stage)
    player.run(f"ignoreall; setpos {CABIN}; lookat -33.9 89 4.55; wait 2; +use; wait 2; -use; wait 240")
    assert has_way(player, START, stage)
    for beyond in ("-38 10 0", "40 16 0", f"-26 110 {TERRACE}", f"48 100 {TERRACE}", "-20 -16 -5"):
        assert not has_way(player, START, beyond)


def test_every_soldier_can_walk_from_his_post(player):
    player.run("ignoreall; fire hall_doors; wait 240; lua 'for squad in pairs(SQUADS) do muster(squad) end'")
    posts = [" ".join(map(str, each["pos"])) for each in enemies(player)]
    assert len(posts) == 26
    assert [post for post in posts if not has_way(player, post, START)] == []


def test_the_mission_is_won_though_the_jammer_and_moris_wall_are_broken_first(player):
    player.run("god; ignoreall; fire jammer; fire blocking; setpos -8 0 0; wait 5")
    assert objective(player, "setpos -20 39 0") == "Open the furnace hall from the yard's cabin"
    assert objective(player, "fire hall_doors; wait 15; setpos 7 47 0") == "Take the lift to the control room"
    rider = player.after("setpos 12.5 87 0.15; setang 0 -60; wait 5; +use; wait 2; -use; wait 290")
    assert rider["pos"][2] == pytest.approx(TERRACE, abs=0.05)
    assert objective(player, f"setpos {CONTROL_ROOM}") == "Climb the filter tower"
    player.run(f"setpos 21 121 {TERRACE}")
    assert any(objective(player, "wait 120; skip") == "Stop the counterattack" for _ in range(40))
    player.run("""lua 'for n = 1, 4 do game.hurt("relief" .. n, 9999) end'""")
    assert objective(player) == "Talk to Mori"
    player.run(f"setpos 39 118.5 {TERRACE}; setang -90 0; wait 2; +use; wait 2; -use")
    assert any(player.run("wait 60; skip; dump mission")[-1]["status"] == "won" for _ in range(20))
