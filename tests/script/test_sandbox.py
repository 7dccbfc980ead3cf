import itertools
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa.lua55 import LuaRuntime

from mozu.script.sandbox import Sandbox
from scenes import mozu, write_level

TOO_LONG, TOO_LARGE = "runs too long", "MB of memory"
FAULTS = {
    "syntax": ("local x = = 1", "unexpected symbol"),
    "nil": ("nothing.here = 1", "nil value"),
    "error": ("error('boom')", "boom"),
    "error with a table": (
        "error(setmetatable({}, {__tostring = function() while true do end end}))",
        "table",
    ),
    "unknown event": ("game.on('deth', print)", "did you mean 'death'"),
    "unknown class": ("game.spawn('npc_solder', 0, 5, 0)", "did you mean 'npc_soldier'"),
    "missing argument": ("game.spawn('npc_soldier', 0, 5)", "z is missing"),
    "wrong argument": ("game.message({})", "game.message(text, "),
    "not a number": ("game.spawn('npc_soldier', 0/0, 0, 0)", "nan"),
    "endless table": ("local t = {} t[1] = t game.order('a', t)", "too deep"),
    "recursion": ("local function f() return 1 + f() end f()", "stack overflow|" + TOO_LARGE),
    "loop": ("while true do end", TOO_LONG),
    "loop under pcall": ("while true do pcall(function() while true do end end) end", TOO_LONG),
    "loop in xpcall's handler": ("xpcall(error, function() while true do end end)", TOO_LONG),
    "loop in a coroutine": ("coroutine.wrap(function() while true do end end)()", TOO_LONG),
    "loop of coroutines": ("while true do coroutine.resume(coroutine.create(type), 1) end", TOO_LONG),
    "loop in __close": (
        "do local x <close> = setmetatable({}, {__close = function() ::a:: goto a end}) end",
        TOO_LONG,
    ),
    "loop of calls": ("while true do game.objective() end", TOO_LONG),
    "finaliser": ("setmetatable({}, {__gc = function() while true do end end})", "__gc"),
    "backtracking": ("local x = ('a'):rep(60):find(('a-'):rep(20) .. 'b')", TOO_LONG),
    "long move": ("table.move({}, 1, 1 << 50, 2)", TOO_LONG),
    "false length": (
        "table.insert(setmetatable({}, {__len = function() return 1 << 50 end}), 1, 1)",
        TOO_LONG,
    ),
    "huge strings": ("local s = ('x'):rep(1e6) while true do local t = s:upper() end", TOO_LONG),
    "one huge string": ("local s = ('x'):rep(1e10)", TOO_LARGE),
    "doubling string": ("local s = 'x' while true do s = s .. s end", TOO_LARGE),
    "growing table": ("T = {} while true do T[#T + 1] = ('x'):rep(999) .. #T end", TOO_LARGE),
    "endless timers": ("while true do game.after(9, print) end", "are waiting"),
    "file": ("io.open('level.lua')", "'io'"),
    "process": ("os.execute('true')", "'os'"),
    "module": ("require('socket')", "'require'"),
    "python": ("python.eval('1')", "'python'"),
}


@pytest.mark.parametrize(("line", "causes"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_script_is_stopped_and_named_and_the_game_goes_on(scripted, said, caplog, line, causes):
    player = scripted(f"game.on('start', function()\n  {line}\n  game.message('went on')\nend)")
    (fault,) = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    assert "level.lua:2: " in fault and any(cause in fault for cause in causes.split("|"))
    assert player.game.console.has_failed
    assert said(player, "wait 2; lua game.message('alive')") == ["alive"]


def test_a_faulty_script_fails_a_headless_run_and_its_check(tmp_path):
    level = write_level(tmp_path)
    level.with_suffix(".lua").write_text("\n\nif then")
    played = mozu("--headless", "--map", level, "-c", "wait 2; dump mission", folder=tmp_path)
    assert played.returncode == 1 and "level.lua:3:" in played.stderr
    assert played.printed[0]["status"] == "playing"
    checked = mozu("check", "--json", level, level.with_suffix(".lua"))
    assert checked.returncode == 1 and all("level.lua:3:" in each["errors"][0] for each in checked.printed)


def test_an_error_stops_its_own_handler_and_no_other(scripted, said, caplog):
    player = scripted("""
        game.every(0.5, function() error("tired") end)
        game.every(0.5, function() game.message("tick") end)
    """)
    assert said(player, "wait 90", may_fail=True) == ["tick"] * 3
    assert caplog.text.count("level.lua:1: tired") == 1


def test_a_script_that_is_always_busy_is_stopped(scripted, caplog):
    player = scripted("game.every(0, function() for _ = 1, 3e6 do end end)")
    player.run("wait 20", may_fail=True)
    assert caplog.text.count(TOO_LONG) == 1


@pytest.mark.parametrize(
    "script",
    [
        "local function twice() game.after(0, twice) game.after(0, twice) end twice()",
        "for _ = 1, 1000 do game.on('fired', function() end) end for _ = 1, 5000 do game.fire('x') end",
        "game.on('fired', function() game.fire('x') game.fire('x') end) game.fire('x')",
        "game.on_hit(function() game.hurt('player', 0) end) game.wait(0) game.hurt('player', 0)",
        "game.every(0, function() game.after(0, function() error('again') end) end)",
        "game.every(0, function() return game.open('nothing') end)",
    ],
)
def test_a_script_that_feeds_on_itself_is_named_once(scripted, caplog, script):
    scripted(script).run("wait 30", may_fail=True)
    faults = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    assert len(faults) == 1 and "level.lua:1: " in faults[0]


def test_a_fault_in_the_console_is_named_as_the_consoles_each_time(play, caplog):
    play().run("lua game.open('x'); lua game.open('x'); lua game.open(; lua x =", may_fail=True)
    assert caplog.text.count("lua:1: ") == 4 and "level.lua" not in caplog.text


def test_a_runaway_line_in_the_console_leaves_the_script_running(scripted, said, caplog):
    player = scripted("game.after(0.5, function() game.message('here') end)")
    assert said(player, "lua while true do end; wait 30", may_fail=True) == ["here"]
    assert f"lua:1: this {TOO_LONG}" in caplog.text


def test_honest_heavy_work_is_allowed(scripted, said):
    player = scripted("""
        local squares, sum = {}, 0
        for n = 1, 500000 do squares[n] = n * n end
        for _, square in ipairs(squares) do sum = sum + square end
        game.message(sum)
    """)
    assert said(player) == [str(sum(n * n for n in range(500001)))]


def test_bytecode_is_refused(scripted, caplog):
    scripted("\x1bLua")
    assert "binary chunk" in caplog.text


def test_all_that_a_script_can_reach_is_plain_lua(scripted, said):
    player = scripted("""
        local seen = {}
        local function walk(value)
          assert(type(value) ~= "userdata")
          if type(value) ~= "table" or seen[value] then return end
          seen[value] = true
          walk(getmetatable(value))
          for key, each in pairs(value) do walk(key) walk(each) end
        end
        walk{ _G, getmetatable(""), game.find("player"), game.actors(), pcall(game.spawn) }
        for _, name in ipairs{ "debug", "dofile", "io", "load", "loadfile", "os", "package", "python" } do
          assert(_G[name] == nil, name)
        end
        game.message(string.dump == nil)
    """)
    assert said(player) == ["true"]


SHOW = b"""function show(...) local t = table.pack(...)
  for i = 1, t.n do t[i] = tostring(t[i]) end return table.concat(t, "|") end """


def both(code):
    """What the code gives in the sandbox, and in plain Lua."""
    code = f"(function() {code} end)()"
    logged = []
    call = {"name": "log", "cost": 0, "only_asks": True, "is_private": True}
    sandbox = Sandbox(0, [call], lambda _, arguments: logged.extend(arguments))
    assert not sandbox.enter("begin", 0, f"{SHOW.decode()} print(show({code}))").faults
    return logged[0], LuaRuntime().execute(SHOW + f"return show({code})".encode())


@pytest.mark.parametrize(
    ("pattern", "found"),
    [("%S+", "だé,"), ("[%w]+", "a1"), ("[^%s%p]+", "だé"), ("%A+", "だé, "), ("%s", " "), ("%f[%a].", "a")],
)
def test_no_byte_of_japanese_is_a_letter_or_a_space_in_any_locale(pattern, found):
    """だ ends in the byte that is a space in the code page of a Western Windows."""
    assert both(f"return ('だé, a1'):match('{pattern}') == '{found}'")[0] == "true"


def test_on_windows_a_script_is_timed_by_the_processor_and_not_by_the_wall(monkeypatch):
    seconds = itertools.count()
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(time, "process_time", lambda: next(seconds))
    (fault,) = Sandbox(0, [], print).enter("begin", 0, "for _ = 1, 1e5 do end").faults
    assert TOO_LONG in fault.cause


PIECES = [*"ab.", "%a", "%d", "[^a]", "[a-b1]", "[%]]", "%%"]
ITEMS = [piece + count for piece in PIECES for count in ("", "*", "+", "-", "?")]
ITEMS += ["()", "(a*)", "(.)%1", "((b)a?)", "%bab", "%f[a]"]


@settings(max_examples=200)
@given(
    st.text("ab1 ]%", max_size=8),
    st.tuples(
        st.sampled_from(["", "^"]), st.lists(st.sampled_from(ITEMS), max_size=4), st.sampled_from(["", "$"])
    ),
    st.integers(-9, 10),
)
def test_patterns_match_as_luas_own_do(text, parts, start):
    pattern = parts[0] + "".join(parts[1]) + parts[2]
    ours, theirs = both(f"""
        local s, p, all = "{text}", "{pattern}", {{}}
        local is_fine, found = pcall(function()
          for a, b in s:gmatch(p) do all[#all + 1] = show(a, b) end
          local changed = show(show(s:gsub(p, "<%1%%%0>")), s:gsub(p, show, 2))
          return show(show(s:find(p, {start})), show(s:match(p)), changed)
        end)
        return is_fine and found, is_fine and table.concat(all, ",")
    """)
    assert ours == theirs


def test_the_replaced_library_works_as_luas_own_does():
    ours, theirs = both("""
        local t = { 5, 3, 9, 1, 7 }
        table.insert(t, 4) table.insert(t, 2, 8)
        local first, last = table.remove(t, 1), table.remove(t)
        local before = table.concat(t, " ")
        table.sort(t, function(a, b) return a > b end)
        local counter = coroutine.wrap(function(n) while true do n = n + coroutine.yield(n) end end)
        return first, last, before, table.concat(t, " "), table.remove({}), ("ab"):rep(3, "-"), ("x"):rep(-1),
          ("%5.1f %s %%"):format(2.25, "é"), counter(1), counter(2), ("a.b"):find(".", 1, true),
          xpcall(error, string.upper, "no")
    """)
    assert ours == theirs
