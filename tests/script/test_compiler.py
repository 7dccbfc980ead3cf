"""Compiled scripts do what plain Lua does, though they are saved and restored at every wait."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa.lua55 import LuaRuntime

from mozu.script.sandbox import Sandbox

LOG = [{"name": "log", "cost": 0, "only_asks": True, "is_private": True}]
SEED = 7


def in_plain_lua(code):
    """`W` gives its arguments back."""
    lines, lua = [], LuaRuntime(encoding=None)
    lua.globals()[b"say"] = lambda line: lines.append(line.decode(errors="replace"))
    lua.execute(f"""math.randomseed({SEED}) function W(...) return ... end
        function print(...) local t = table.pack(...)
          for i = 1, t.n do t[i] = tostring(t[i]) end say(table.concat(t, "\\t")) end""")
    lua.execute(code.encode(), name="=script")
    return lines


def in_sandbox(code, is_restored):
    """`W` waits first. Gives what was printed, and the heap after each tick."""
    lines, heaps = [], []

    def host(_, arguments):
        lines.extend(arguments)

    sandbox = Sandbox(SEED, LOG, host)
    sandbox.enter("console", 0, "function W(...) game.wait(0) return ... end")
    outcome = sandbox.enter("begin", 0, code)
    while not outcome.faults and outcome.due < 1000:
        heaps.append(sandbox.heap())
        if is_restored:
            sandbox = Sandbox(0, LOG, host, heaps[-1])
        outcome = sandbox.enter("tick", outcome.due, [])
    assert not outcome.faults
    return lines, heaps


def check(code):
    lines, heaps = in_sandbox(code, is_restored=True)
    assert lines == in_plain_lua(code)
    assert (lines, heaps) == in_sandbox(code, is_restored=False)
    return lines


NAMES = ", ".join(f"v{n}" for n in range(190))
PROGRAMS = {
    "powers and elementary functions take what Lua's take": """
        local odd = setmetatable({}, { __pow = function(a, b) return W(type(a) .. type(b)) end })
        print(2 ^ 10, -2 ^ 2, 2 ^ -1, 2 ^ W(3) ^ 2, "9" ^ 0.5, 10 ^ 15, 0 ^ -1, 3 ^ 2, odd ^ 2, 2 ^ odd)
        print(pcall(function() local t = {} return t ^ 2 end))
        print(math.sin(math.rad(90)), math.cos("0"), math.tan(0), math.exp(0), math.asin(1), math.acos(1))
        print(math.atan(1), math.atan(1, -1), math.atan(0, nil), math.log(1), math.log(0), math.log(8, 2))
        print(math.log(1000, 10), math.acos(2) == math.acos(2), (pcall(math.log, 2, {})))
        print(pcall(function() local x = math.sin() end))
        print(pcall(function() local x = math.atan(1, "one") end))
    """,
    "closures share what they capture": """
        local count, getters = 0, {}
        local function bump() count = count + W(1) return count end
        for i = 1, 3 do local j = i * 2; getters[i] = function() j = j + 1 return i, j end bump() end
        print(count + bump(), count .. bump(), getters[1](), getters[3]()) W() print(getters[1]())
        local function even(n) return n == 0 or not even(W(n - 1)) end print(even(3))""",
    "numeric loops": """
        for i = W(1), W(3) do print(W(i)) end
        for i = 1, 0 do print("never") end
        for i = 1, 0, -0.5 do print(W(i)) end
        for i = 10, 1.5, -4 do print(W(i)) end
        for i = math.maxinteger - 1, math.maxinteger do print(W(i)) end
        for i = math.mininteger + 1, -math.huge, -1 do print(W(i)) end
        for i = 1, "2" do print(i) end
        print(pcall(function() for i = 1, 2, 0 do end end))
        print(pcall(function() for i = 1, {} do end end))""",
    "jumps": """
        for i = 1, 3 do if i == 2 then goto continue end local x = W(i) print(x) ::continue:: end
        local n = 0
        ::again:: n = n + W(1) if n < 3 then goto again end
        repeat local done = W(n > 4); n = n + 1 until done
        while true do for _ = 1, 9 do break end
          if W(n) then break elseif n then print(0) else print(1) end end
        print(n)""",
    "many values": """
        local function all(...) W() return select("#", ...), ... end
        print(all()) print(all(nil, nil)) print((all(1, 2))) print(all(all(1), all(2, 3)))
        local a, b, c = W(1, 2) print(a, b, c)
        local t = { W(1, 2), W(3, 4) } print(#t, table.unpack(t))
        local function named(x, ...rest) W() rest[1] = "new" return x, rest.n, ... end print(named(1, 2, 3))
        local d = 1, W(print("surplus")) print(d, ...)""",
    "assignment": """
        local t, i = {}, 1
        i, t[i] = i + 1, W(20) print(i, t[1], t[2])
        t.x, t.y, G = W("x"), W("y") t.x, t.y = t.y, t.x print(t.x, t.y, G)
        local o = { inner = {} } function o.inner:twice(n) return self == o.inner, W(n) * 2 end
        print(o.inner:twice(4)) print(("x"):rep(W(2)), #"abc", -2 ^ 2, 2 ^ -1, not W(nil) == true)""",
    "operators that wait": """
        local meta, log = {}, {}
        for _, name in ipairs { "add", "unm", "concat", "len", "call", "index", "shl", "idiv" } do
          meta["__" .. name] = function() return W(name) end
        end
        meta.__newindex = function(_, key, value) log[#log + 1] = W(key .. value) end
        meta.__lt, meta.__le, meta.__eq = W, function() return W(nil) end, function() return W(1) end
        local a, b = setmetatable({}, meta), setmetatable({}, meta)
        print(a + 1, -a, "x" .. "y" .. a, #a, a(), a.b, 1 << a, a // 2, a < b, a >= b, a == b, a ~= b)
        a.x, a.y = 1, 2 a.z = 3 if a <= b then print("no") elseif a > b then print(table.concat(log)) end
        setmetatable(_G, { __index = function(_, name) return W(name) end }) print(absent)""",
    "errors": """
        print(pcall(function() W() error("plain") end))
        print(pcall(pcall, function() W() local t = {} return t.a.b end))
        print(pcall(function() local up = nil; return (function() W() return up + 1 end)() end))
        print(pcall(function() nothing(W()) end))
        print(pcall(function() local s = {} s:absent() end))
        print(pcall(function() local n; return "a" .. n end))
        print(pcall(function() return #missing end))
        print(pcall(function() return math.floor({}) end))
        local function blame() error("yours", 2) end
        print(pcall(function()
          blame()
        end))
        print(select(2, pcall(error, { code = 1 })).code, xpcall(error, W, 5))""",
    "closing": """
        local function guard(name)
          return setmetatable({}, { __close = function(_, fault) print(W(name), fault) end })
        end
        do local a <close>, k <const> = guard("a"), 1; local b <close> = guard("b")
          local c <close> = nil W() end
        print((function() local c <close> = guard("c") return W(1, 2) end)())
        print(pcall(function() local d <close> = guard("d") W() error("thrown", 0) end))
        for i = 1, 2 do if i == 1 then goto skip end local e <close> = guard("e") ::skip:: end
        for _ in function() return W(1) end, nil, nil, guard("loop") do break end
        repeat local f <close> = guard("f") until W(true)
        print(pcall(function() local g <close> = 1 end))""",
    "coroutines": """
        local counter = coroutine.wrap(function(n) while true do n = n + coroutine.yield(W(n)) end end)
        local fresh, dead = coroutine.create(W), coroutine.create(error)
        coroutine.resume(dead)
        print(counter(1), counter(2), W(coroutine.status(fresh)), coroutine.status(dead), counter(3))
        print(coroutine.resume(fresh, "ran"))
        for n in coroutine.wrap(function() for i = 1, 2 do pcall(coroutine.yield, i) end end) do
          print(W(n)) end
        print(coroutine.resume(coroutine.create(function() W() local x; x.y = 1 end)))""",
    "the library waits too": """
        local t = { 3, 1, 2 } table.sort(t, function(a, b) return W(a < b) end) print(table.unpack(t))
        print(("a b"):gsub("%a", function(c) return W(c:upper()) end))
        for word in ("one two"):gmatch("%a+") do print(W(word)) end
        for at, code in utf8.codes("é!") do print(W(at, code)) end
        for i, v in ipairs(t) do print(W(i, v)) end
        for k in pairs(setmetatable({}, { __pairs = function() return W(ipairs { 9 }) end })) do
          print(k) end""",
    "dice": """
        for _ = 1, 9 do print(W(math.random()), math.random(6), math.random(-5, 1000), math.random(0)) end
        math.randomseed(-3, 4) print(W(), math.random(math.mininteger, math.maxinteger))
        print(pcall(function() local n = math.random(2, 1) end))""",
    "literals": r"""
        print("a\z
           b\
c\65\x41\u{e9}", 'it\'s', [==[
]] "long" \n
日本語]==], 0xA.8p1, 1e+2, .5, 3 // 2, 0x7fffffffffffffff + 1, -0.0, 1 / W(-0.0)) --[[ a
        comment ]] print(pcall(function() error("line") end)) -- more""",
    "environments": """
        local print, W = print, W
        do local _ENV = { x = 1 } x = W(x) + 1 print(x, y) end
        local shadowed = "local"
        do global shadowed, pcall; global made, more = W(1), 2; global function f() return made end
          print(shadowed, f(), more, pcall(function() global made = 2 end)) end
        do global<const> * print(shadowed) end""",
    "more locals than registers": f"""
        local {NAMES} = W(table.unpack {{ {", ".join(map(str, range(190)))} }})
        local function f() v150 = v150 + W(v1) end f()
        for i = 1, 2 do print(v0 + v63 + W(v64) + v189, v150) end""",
    "a long list and a long sum": f"""
        local t = {{ {"{ 1 }, " * 400} W(2, 3) }} print(#t, {" + ".join(["t[1][1]"] * 1500)})""",
    "recursion that waits": """
        local function down(n) if n == 0 then return W(0) end return 1 + down(n - 1) end print(down(500))
        local function tail(n) if n == 0 then return W("end") end return tail(n - 1) end print(tail(1e5))""",
}


@pytest.mark.parametrize("code", PROGRAMS.values(), ids=PROGRAMS)
def test_a_script_does_what_plain_lua_does_though_it_is_restored_at_every_wait(code):
    assert check(code)


NUMBERS = st.recursive(
    st.sampled_from(["a", "b", "c", "G", "t.x", "1", "-2", "#t", "bump()"]),
    lambda inner: st.one_of(
        st.builds("W({})".format, inner),
        st.builds("({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "&", "or", "and"]), inner),
        st.builds("({} < {} and {} or {})".format, inner, inner, inner, inner),
        st.builds("select('#', {}, W({}, 1))".format, inner, inner),
        st.builds("(function(b) c = c + b return {} end)({})".format, inner, inner),
    ),
    max_leaves=5,
)
PLACES = st.sampled_from(["a", "b", "c", "G", "t.x", "t[#t + 1]"])
BLOCKS = st.recursive(
    st.one_of(
        st.builds("{} = {};".format, PLACES, NUMBERS),
        st.builds("{}, t.x = {}, {};".format, PLACES, NUMBERS, NUMBERS),
        st.builds("local {} = {};".format, st.sampled_from("abc"), NUMBERS),
        st.builds("print({}, {});".format, NUMBERS, NUMBERS),
    ),
    lambda inner: st.one_of(
        st.builds("{} {}".format, inner, inner),
        st.builds("if {} > 0 then {} else {} end".format, NUMBERS, inner, inner),
        st.builds("for i = 1, 2 do {} if {} > i then break end end".format, inner, NUMBERS),
        st.builds("for _ in ipairs {{ 1, 2 }} do {} end".format, inner),
        st.builds("print(pcall(function() {} return {} end));".format, inner, NUMBERS),
    ),
    max_leaves=6,
)


@settings(max_examples=60)
@given(BLOCKS)
def test_so_does_any_script(block):
    check(f"""
        local a, b, c, t = 1, 2, 3, {{ x = 4 }} G = 5
        local function bump() a = a + 1 return a end
        {block} print(a, b, c, G, t.x, #t)""")


def test_keys_come_in_one_order_whatever_they_are():
    lines, _ = in_sandbox(
        """
        local early, late, made = {}, function() end, coroutine.create(print)
        local t = { [late] = 9, b = 6, [2] = 3, [true] = 7.5, [made] = 10, [-1] = 1, a = 5, [1.5] = 2 }
        t[10], t[false], t[early] = 4, 7, 8
        for _, place in pairs(t) do print(W(place)) end""",
        is_restored=True,
    )
    assert lines == ["1", "2", "3", "4", "5", "6", "7", "7.5", "8", "9", "10"]


def test_keys_may_be_cleared_in_loops_inside_one_another():
    lines, _ = in_sandbox(
        """
        local t = { a = 1, b = 2, c = 3, d = 4 }
        for outer in pairs(t) do
          t[outer], t.c = nil, nil
          for inner in pairs(t) do print(W(outer .. inner)) end
        end
        print(next(t))""",
        is_restored=True,
    )
    assert lines == ["ab", "ad", "bd", "nil"]


def test_a_list_with_holes_keeps_its_length_through_a_save():
    code = (
        "local t = {} for i = 1, 9 do t[#t + 1] = i end t[2], t[5] = nil print(#t, W(#t), #t, #{ [50] = 1 })"
    )
    assert in_sandbox(code, is_restored=True)[0] == ["9\t9\t9\t0"]


def test_a_damaged_heap_is_refused_or_goes_on_within_the_sandbox():
    heap, dice, refused = in_sandbox(PROGRAMS["coroutines"], is_restored=False)[1][2], Random(1), 0
    for _ in range(150):
        damaged = bytearray(heap)
        damaged[dice.randrange(len(heap))] ^= 1 << dice.randrange(8)
        refused += 1
        with suppress(ValueError):
            Sandbox(0, LOG, lambda *_: None, bytes(damaged)).enter("tick", 9, [])
            refused -= 1
    assert 0 < refused < 150
