import json
import locale

import pytest

from mozu.script.journal import PAGE_VISITS
from scenes import box, mozu

SMALL = box((-15, -15, -1), (15, 15, 0))
BUSY = """
    local words = { north = 1, south = 2, east = 3, west = 4, up = 5, down = 6 }
    game.on("fired", "go", function() game.message("went") end)
    game.on_hit(function(hit) return hit.damage * math.random() end)
    game.behaviour("restless", { { run = function(me)
      game.order(me.name, { math.random(-9, 9), math.random(4, 9), 0 })
      game.wait(2)
    end } })
    game.on("start", function()
      game.behave(game.spawn("npc_soldier", 0, 6, 0), "restless")
      while true do
        for word in pairs(words) do
          game.wait(math.random())
          game.hurt("player", 3)
          game.message(word .. tostring({}) .. game.find("player").health .. tostring(TYPED))
        end
      end
    end)
"""


def test_a_save_made_while_a_handler_waits_resumes_exactly_in_a_new_process(scripted, tmp_path):
    player = scripted(BUSY, floor=SMALL)
    player.run("ignoreall; wait 100; lua TYPED = 'yes'; lua game.fire('go'); save waiting; events")
    expected = player.run("wait 600; events; dump hash")
    (tmp_path / "level.lua").write_text("game.message('another script')")
    commands = "events; load waiting; wait 600; events; dump hash"
    resumed = mozu("--headless", "--map", tmp_path / "level.map", "-c", commands, folder=tmp_path / "user")
    assert resumed.returncode == 0 and resumed.printed[1:] == expected
    assert "went" in json.dumps(expected) and "yes" in json.dumps(expected)


def test_a_script_follows_from_the_seed(scripted, said):
    first, again, other = (said(scripted(BUSY, floor=SMALL, seed=seed), "wait 120") for seed in (1, 1, 2))
    assert first == again != other


def test_a_long_journal_is_compressed_and_replays(scripted, said):
    player = scripted("COUNT = 0 game.every(0, function() COUNT = COUNT + 1 game.find('player') end)")
    player.run(f"wait {PAGE_VISITS + 10}; save long")
    assert player.game.saves.path("long").stat().st_size < 40_000
    assert said(player, "wait 5; load long; lua game.message(COUNT)") == [str(PAGE_VISITS + 10)]


def test_a_quiet_script_adds_nothing_to_its_journal(scripted):
    player = scripted("game.on('hit', 'guard', print) game.wait(100)")
    player.run("lua game.hurt('player', 1); +attack; wait 60")
    assert len(player.sim.state.script.visits) == 2


@pytest.mark.parametrize(("old", "new"), [(b"game.win()", b"game.win  "), (b"begin", b"begun")])
def test_a_journal_that_does_not_replay_is_refused_and_the_game_goes_on(scripted, caplog, old, new):
    player = scripted("local _ = game.win()")
    visits = player.sim.state.script.visits
    visits[0] = visits[0].replace(old, new)
    assert player.run("save bad; wait 3; load bad; dump player", may_fail=True)[0]["tick"] == 3
    assert "cannot be resumed" in caplog.text


def test_a_fault_is_not_reported_again_by_loading(scripted, caplog):
    scripted("game.after(0, error)").run("wait 2; save after", may_fail=True)
    player = scripted("")
    player.run("load after; wait 2")
    assert caplog.text.count("level.lua") == 1


def test_a_script_does_not_follow_the_locale_that_a_window_takes_up(scripted, said):
    locale.setlocale(locale.LC_COLLATE, "C.UTF-8")
    player = scripted("WORD = ('café'):upper() .. ('CAFÉ'):lower()")
    assert said(player, "lua game.message(WORD)") == ["CAFécafÉ"]
    assert locale.setlocale(locale.LC_COLLATE) == "C"
