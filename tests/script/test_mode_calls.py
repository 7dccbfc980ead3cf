"""What game modes are made of: tables with schemas, the score, and the example that captures points."""

import math
import re
from itertools import combinations

import pytest

from manual import samples
from mozu.app.cli import main
from mozu.app.hot_reload import HotReloader
from mozu.core.errors import ContentError
from mozu.sim.precache import precache_list
from scenes import ROOT, Player, box, write_level

CAPTURE = ROOT / "examples/capture"
FLOOR = box((-20, -20, -1), (20, 20, 0))
SCREENS = [box((-14, y, 0), (14, y + 0.5, 3)) for y in (-6, 6)]
(SCHEMA,) = samples("lua-game-modes.md", "toml", "Rules in a table")


@pytest.fixture
def modded(tmp_path):
    """Plays a small level with a mod of these files in config/, on top of other mods."""
    players = []

    def start(files, *others):
        for name, text in files.items():
            (path := tmp_path / "mod/config" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        level = write_level(tmp_path, *SCREENS, floor=FLOOR)
        players.append(Player(level, tmp_path, mods=[*others, tmp_path / "mod"]))
        return players[-1]

    yield start
    for each in players:
        each.game.close()


def test_a_script_reads_a_table_as_people_type_it_with_its_defaults(modded):
    typed = "Time_Limit = 1,5\r\ntroops = [“npc_heavy”]\r\n".encode("utf-16")
    player = modded({"schemas/raid.toml": SCHEMA, "raid.toml": typed})
    assert player.lua("game.config('raid')") == {
        "time_limit": 1.5,
        "troops": ["npc_heavy"],
        "weather": "fair",
    }


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("skirmish", "\nbrether = 3", r"skirmish.toml:2: there is no key 'brether'.*'breather'"),
        ("skirmish", "growth = 1\nmost_at_once = 0", r"skirmish.toml:2: most_at_once: expected int >= 1"),
        ("skirmish", "troops = [{ weapon = 'uzi' }]", r"skirmish.toml:1: the key 'class' is missing"),
        ("skirmish", "troops = [\n{ class = 'a' },\n{ class = 'b', share = 0 },\n]", r"toml:3: share: "),
        ("schemas/raid", "a = { type = 'numbr' }", r"raid.toml:1: .*'number'"),
        ("schemas/raid", "\nsize = { type = 'string', min = 1 }", r"raid.toml:2: size: 'min' means nothing"),
        ("schemas/raid", "a = { type = 'string' }\nb = 'number'", r"raid.toml:2: b: expected object"),
        ("schemas/raid", "a = { type = 'integer', default = 'x' }", r"raid.toml:1: a: its default is wrong"),
    ],
)
def test_a_fault_in_a_table_or_its_schema_is_placed_in_play_and_by_check(
    modded, tmp_path, capsys, name, text, fault
):
    with pytest.raises(ContentError, match=fault):
        modded({f"{name}.toml": text})
    for checked in ("mod", f"mod/config/{name}.toml"):
        assert main(["check", str(tmp_path / checked), "--config-dir", str(tmp_path)]) == 1
        assert re.search(fault, capsys.readouterr().err)


def test_a_mod_rules_a_skirmish_and_a_class_that_there_is_not_is_only_a_warning(modded, caplog):
    rules = "first_wave = 2\nsquad = []\ntroops = [{ class = 'npc_heavy' }]\nsupplies = ['item_helth']"
    player = modded({"skirmish.toml": rules})
    assert re.search(r"skirmish.toml:4: there is no class 'item_helth'.*'item_health'", caplog.text)
    player.run("mode skirmish; god; lua skirmish.due = 0; wait 6")
    assert [each.classname for each in player.sim.living()[1:]] == ["npc_heavy"] * 2
    assert "claymore" in precache_list(player.sim).weapons  # a prize
    player.run("lua game.hurt('wave_1_1', 9999); wait 6")
    assert player.sim.state.objective_name == "wave_1_2"
    player.run("lua game.hurt('wave_1_2', 9999); wait 6")
    assert player.sim.state.objective == "skirmish.resupply"
    assert player.lua("#game.entities { class = 'weapon_grenade', near = 'player', within = 6 }") == 1


def test_an_edited_table_rules_the_next_wave_of_the_same_game(modded, tmp_path):
    player = modded({"skirmish.toml": "squad = []"})
    player.run("skirmish; wait 12")
    (reloader := HotReloader(player.game)).look()
    (tmp_path / "mod/config/skirmish.toml").write_text("squad = []\nfirst_wave = 9", encoding="utf-8")
    reloader.look(), reloader.look()
    assert player.after("lua skirmish.due = 0; wait 6")["tick"] == 18 and player.lua("skirmish.men_left") == 9


def test_a_player_who_joins_a_skirmish_late_has_the_kit_and_a_mates_place_and_scores_for_himself(modded):
    player = modded({"skirmish.toml": "squad = ['npc_squadmate', 'npc_squadmate']"})
    player.run("skirmish; wait 30; join kei; wait 6; lua game.award(70, 'kei'); lua game.award(5)")
    assert [len(player.lua(f"game.squad('{name}')")) for name in ("player", "kei")] == [1, 0]
    assert "binoculars" in [each["weapon"] for each in player.lua("game.weapons('kei')")]
    assert [each["points"] for each in player.run("dump players")[0]["items"]] == [5, 75]
    assert player.lua("game.score('kei').points") == 75


def test_the_bot_captures_every_point_against_guards(modded):
    player = modded({"capture.toml": "seconds_to_take = 2\nguards = 1\npoints = 2"}, CAPTURE)
    player.run("mode capture; god")
    points = [each["pos"] for each in player.lua("points")]
    assert len(points) == 2 and len(player.sim.living()) == 3
    assert all(math.dist(*pair) >= 10 for pair in combinations([*points, (0, 0, 0)], 2))
    taken = player.events("autoplay 90", "message")
    assert {each["text"] for each in taken} >= {"Point A is ours", "Point B is ours"}
    assert player.sim.state.status == "won" and player.lua("game.score().points") > 1000


def test_the_enemy_contests_a_point_takes_it_back_and_wins_when_the_time_is_up(modded):
    rules = "seconds_to_take = 1\nguards = 0\ncounter_attack = 2\nmost_at_once = 1\ntime_limit = 25"
    player = modded({"capture.toml": rules}, CAPTURE)
    player.run("mode capture; god; ignoreall; lua game.move('player', points[1].pos)")
    details = set()
    while "capture.contested" not in details and player.sim.state.status == "playing":
        player.run("wait 15")
        details |= {each.detail for each in player.sim.state.story.hud.panels if each.id == "point A"}
    assert details == {"capture.taking", "capture.ours", "capture.contested"}
    messages = player.events("setpos 0 0 0; wait 90", "message")
    assert [each["text"] for each in messages] == ["Point A is ours", "Point A has fallen"]
    player.run(f"wait {25 * 60 + 1 - player.sim.state.tick}")
    assert (player.sim.state.status, player.sim.state.story.reason) == ("lost", "capture.too_late")
