"""Several scripts in one game: a mode's, those that mods bring to every level, and what they share."""

import pytest

from mozu.app.hot_reload import HotReloader
from mozu.sim.attendance import join
from scenes import Player, entity, write_level, write_mod

GUARD = entity("npc_soldier", at=(0, 30, 0.75), targetname="guard", angle=90)
COUNTER = "n = 0; game.every(0.1, function() n = n + 1; game.message(%r .. n .. ' ' .. math.random(99)) end)"


@pytest.fixture
def modded(play, tmp_path):
    def start(files, script=None, **level):
        if script:
            (tmp_path / "level.lua").write_text(script)
        return play(mods=[write_mod(tmp_path / "mod", files)], **level)

    return start


def said(player, commands="wait 1", may_fail=False):
    player.run(commands, may_fail)
    return [event["text"] for event in player.events("", "message")]


def test_each_script_has_its_own_globals_and_libraries_and_they_talk_by_firing(modded):
    spoiler = "secret, string.upper, game.fire = 1; getmetatable(game); game.require('sums').two = 3"
    talker = 'game.on("start", function() game.fire(("ping"):upper()) end)'
    hearer = """game.on("fired", "PING", function()
      game.message(tostring(secret) .. game.require("sums").two) end)"""
    files = {"scripts/a.lua": spoiler, "scripts/b.lua": hearer, "scripts/lib/sums.lua": "return { two = 2 }"}
    assert said(modded(files, talker)) == ["nil2"]


def test_a_fault_names_its_own_file_and_stops_no_other_script(modded, caplog):
    files = {
        "scripts/greedy.lua": "game.after(0.05, function()\n while true do end end)",
        "scripts/typo.lua": "\n\nlocal = 1",
        "scripts/user.lua": "game.require('broken').run()",
        "scripts/lib/broken.lua": "return { run = function()\n\n\n return nil + 1 end }",
        "scripts/z.lua": "game.direct'guard' game.cutscene(function() game.wait(0.2) game.message'on' end)",
    }
    player = modded(files, entities=[GUARD])
    assert said(player, "wait 8", may_fail=True) == []
    assert player.sim.state.story.scene and player.sim.state.creatures[1].role
    assert said(player, "wait 8") == ["on"]
    for place in ("greedy.lua:2: this runs too long", "typo.lua:3: ", "lib/broken.lua:4: attempt"):
        assert f"scripts/{place}" in caplog.text


def test_two_scripts_take_turns_with_scenes_and_the_radio(modded):
    text = "game.cutscene(function() game.wait(1) end) game.message(game.time()) game.radio('hq', 'Go.')"
    player = modded({"scripts/a.lua": text}, text)
    events = player.events("wait 300", "message", "radio")
    assert [event["kind"] for event in events] == ["message", "radio", "message", "radio"]
    assert events[2]["tick"] >= 120 and events[3]["tick"] - events[1]["tick"] > 80


def test_a_mode_takes_the_place_of_the_levels_script_and_soldiers(modded, caplog):
    mode = "game.message('mode with ' .. #game.actors())"
    files = {"modes/Duel.lua": mode, "modes/bad.lua": "\nend", "scripts/all.lua": "game.message('all')"}
    player = modded(files, "game.message('level')", entities=[GUARD])
    assert said(player) == ["level", "all"]
    assert said(player, "mode duel") == said(player, "restart") == ["mode with 0", "all"]
    player.run("mode dual; mode bad; mode mission", may_fail=True)
    assert "did you mean 'duel'" in caplog.text and "modes/bad.lua:2" in caplog.text
    assert player.sim.state.setup.mode == "duel"


def test_all_scripts_go_on_the_same_from_a_save_which_needs_its_mode(modded, tmp_path, caplog):
    library = "return function() while true do game.wait(0.3) game.message('lib') end end"
    files = {"modes/m.lua": COUNTER % "m", "scripts/a.lua": COUNTER % "a" + " game.require('loop')()"}
    player = modded(files | {"scripts/lib/loop.lua": library})
    said(player, "mode m; wait 20; save one")
    snapshot = player.game.world.snapshot()
    first = said(player, "wait 30"), player.game.world.hash()
    assert "lib" in first[0] and first[0][0].split()[1] != first[0][1].split()[1]
    write_mod(tmp_path / "mod", {"scripts/a.lua": "", "scripts/lib/loop.lua": ""})
    assert (said(player, "load one; wait 30"), player.game.world.hash()) == first
    player.game.restore(snapshot, player.game.input)
    assert (said(player, "wait 30"), player.game.world.hash()) == first
    Player(tmp_path / "level.map", tmp_path / "user").run("load one", may_fail=True)
    assert "this save needs the mod 'mod'" in caplog.text


def test_stored_values_last_into_the_next_mission_but_not_past_a_restart_or_a_new_game(play, tmp_path):
    write_level(tmp_path, name="two")
    count = "game.store('runs', (game.store('runs') or 0) + 1) game.message(game.store('runs'))"
    (tmp_path / "level.lua").write_text(count + " game.store('bag', { [7] = { 'key', 1.0 }, no = false })")
    (tmp_path / "two.lua").write_text(count + " local bag = game.store('bag') game.message(bag[7][2] .. '')")
    player = play(next="two")
    assert said(player) == said(player, "restart") == ["1"]
    assert said(player, "next") == said(player, "lua game.store('bag', nil); restart") == ["2", "1.0"]
    later = Player(tmp_path / "level.map", tmp_path / "user")
    assert said(later) == ["1"]
    assert said(later, "load checkpoint; lua game.message(game.store('runs')); restart")[-2:] == ["2", "1.0"]
    assert said(later, "lua game.message(tostring(game.store('runs', nil)))") == ["nil"]


def test_the_store_refuses_what_is_not_plain_or_does_not_fit(play, caplog):
    player = play()
    player.run("lua game.store('f', print)", may_fail=True)
    player.run("lua for n = 1, 99 do game.store('k' .. n, ('x'):rep(20000)) end", may_fail=True)
    assert "takes no function" in caplog.text and "no more than 1 MB" in caplog.text
    player.run("save full; load full")
    assert len(player.sim.state.stored) == 52


def test_a_folder_of_tools_called_scripts_does_not_hide_the_mod_beside_it(modded):
    player = modded({"scripts/pack.sh": "zip -r mine.zip mine", "mine/Scripts/Hi.LUA": "game.message('hi')"})
    assert said(player) == ["hi"]


def test_a_script_meets_each_player_once_whenever_he_joins(modded):
    player = modded({"scripts/a.lua": 'game.on("spawn", "@player", function(e) game.message(e.who) end)'})
    assert said(player, "spawn npc_soldier 0 30 0; wait 2") == ["player"]
    join(player.sim, "kei")
    assert said(player, "save both; wait 2") == said(player, "load both; wait 2") == ["kei"]


def test_those_who_have_joined_are_there_as_a_mode_begins(modded):
    player = modded({"modes/duel.lua": "game.message(table.concat(game.players(), ' '))"})
    assert said(player, "join kei red; mode duel") == ["player kei"]
    assert [each["team"] for each in player.run("dump players")[0]["items"]] == ["player", "red"]


def test_a_text_is_taken_up_as_it_is_saved(modded, tmp_path):
    files = {
        "languages/en-US.toml": '"my.word" = "one"',
        "scripts/a.lua": "game.hud('a', { text = 'my.word' })",
    }
    player = modded(files)
    reloader = HotReloader(player.game)
    reloader.look()
    write_mod(tmp_path / "mod", {"languages/en-US.toml": '"my.word" = "another"'})
    reloader.look(), reloader.look()
    assert player.run("dump hud")[0]["items"][0]["text"] == "another"


def test_a_soldier_whom_a_mode_leaves_out_is_found_to_be_gone(modded):
    player = modded({"modes/duel.lua": ""}, entities=[GUARD])
    assert player.entity("guard")["state"] == "alive"
    assert player.entity("guard", "mode duel")["state"] == "removed"
