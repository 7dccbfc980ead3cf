import json
import locale

from mozu.core.caching.serialization import pack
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


def test_a_busy_script_is_no_larger_for_having_run_long(scripted, said):
    player = scripted("""
        COUNT = 0
        local stop = function() end
        game.every(0, function()
          COUNT = COUNT + 1
          stop()
          stop = game.on("use", "gate" .. COUNT % 10 .. COUNT // 10 + 1000, game.win)
          game.after(9, print)()
          for _ in pairs(game.find("player")) do end
        end)
        game.wait(1e6)
    """)
    sizes = []
    for _ in range(2):
        player.run("wait 1100; save long")
        sizes.append(len(pack(player.sim.state.script)))
    assert sizes[0] == sizes[1]
    assert said(player, "wait 5; load long; lua game.message(COUNT)") == ["2200"]


def test_timers_that_are_stopped_at_once_do_not_count_towards_the_limit(scripted, said):
    assert said(scripted("for _ = 1, 2500 do game.after(9, print)() end game.message('fine')")) == ["fine"]


def test_a_table_keyed_by_tables_keeps_its_order_in_a_new_process(scripted, tmp_path):
    player = scripted("""
        local set = {}
        for i = 1, 20 do set[i % 2 == 0 and { name = i } or game.find("player")] = i end
        for _, number in pairs(set) do game.wait(0) game.message(number) end
    """)
    player.run("wait 5; save keys")
    commands = "load keys; wait 30; events"
    resumed = mozu("--headless", "--map", tmp_path / "level.map", "-c", commands, folder=tmp_path / "user")
    assert [int(each["text"]) for each in resumed.printed[0]["items"]] == list(range(6, 21))


def test_saving_changes_nothing(scripted):
    hashes = [
        scripted(BUSY, floor=SMALL).run(f"ignoreall; wait 50; {between}; wait 200; dump hash")
        for between in ("", "save a", "save a; load a")
    ]
    assert hashes[0] == hashes[1] == hashes[2]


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
