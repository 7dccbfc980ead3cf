"""What is found in a script without running it, and what must not be."""

import random
import re

import pytest

from formats.samples import saved
from mozu.app.tools.check import inspect
from mozu.core.content.files import File
from mozu.core.content.mounts import mount_content
from mozu.core.errors import CommandError
from mozu.script.api.vocabulary import Vocabulary
from mozu.script.lint.checks import MOST_REMARKS, lint_script
from mozu.script.lint.members import BASICS, LIBRARIES
from mozu.sim.definitions.catalog import load_catalog
from scenes import ROOT, box

LEVEL = [{"targetname": "gate", "target": "opened"}, {"targetname": "sentry"}]
ERRORS = {
    'game.mesage("hi")': "there is no game.mesage; did you mean 'message'?",
    'local g = game; g.mesage("hi")': "did you mean 'message'?",
    'local say = game.mesage; say("hi")': "did you mean 'message'?",
    '_G["game"]["mes" .. "age"]("hi")': "did you mean 'message'?",
    'game:message("hi")': "write it with a dot",
    "math.flor(1.5)": "there is no math.flor; did you mean 'floor'?",
    "gmae.win()": "the global 'gmae' is never set; did you mean 'game'?",
    "wait(1)": "did you mean 'game.wait'?",
    "os.time()": "a script has no 'os'",
    "local function a() b() end local function b() end": "the local of that name is not in scope",
    'game.spawn("npc_solider", 0, 0, 0)': "there is no class 'npc_solider'; did you mean 'npc_soldier'?",
    'local KIND <const> = "npc_solider"; game.spawn(KIND, 0, 0, 0)': "did you mean 'npc_soldier'?",
    'game.spawn(game.time() > 1 and "npc_hevy" or "npc_soldier", 0, 0, 0)': "did you mean 'npc_heavy'?",
    'local function put(kind) game.spawn(kind, 0, 0, 0) end put("npc_hevy")': "did you mean 'npc_heavy'?",
    'local cast = { boss = "npc_hevy" }; game.spawn(cast.boss, 0, 0, 0)': "did you mean 'npc_heavy'?",
    'game.spawn("npc_soldier", 0, 0, 0, { weapon = "uzzi" })': "did you mean 'uzi'?",
    'game.spawn("misc_model", 0, 0, 0, { model = "models/props/crat.bam" })': "'models/props/crate.bam'?",
    'game.on("deth", print)': "there is no event 'deth'; did you mean 'death'?",
    'game.sound "engin"': "there is no sound 'engin'; did you mean 'engine'?",
    "game.music [[endng]]": "did you mean 'ending'?",
    'game.perform("sentry", "look_arond")': "did you mean 'look_round'?",
    'game.give("player", "shotgn")': "did you mean 'shotgun'?",
    'game.effect("spark", "gate")': "did you mean 'sparks'?",
    'game.say("sentry", "Hi", { expression = "smil" })': "did you mean 'smile'?",
    'game.dialogue { { "sentry", "Hi", gesture = "talk_pont" } }': "did you mean 'talk_point'?",
    'game.dialogue { { "sentry" } }': "lacks item 2",
    'game.require("nowhere")': "there is no scripts/lib/nowhere.lua",
    'game.direct("sentry", { crouh = true })': "how has no key 'crouh'; did you mean 'crouch'?",
    'game.camera { path = { "gate" } }': "shot lacks 'look'",
    'game.camera { path = { "gate" }, look = "gate", fov = 500 }': "fov must be a number <= 120",
    'game.hud("a", { text = "b", icon = "clok" })': "did you mean 'clock'?",
    'game.config("skirmsh")': "did you mean 'skirmish'?",
    'game.on("death", "@npc_hevy", print)': "did you mean 'npc_heavy'?",
    'game.entities { class = "npc_solider" }': "did you mean 'npc_soldier'?",
    'game.spawn("npc_solider", { 0, 0, 0 })': "did you mean 'npc_soldier'?",
    'game.spawn("npc_soldier", { 0, 0 }, {})': "place needs 3 values, not 2",
    'game.order_squad("folow")': "did you mean 'follow'?",
    'game.order("sentry")': "place is missing; write it as game.order(name, place)",
    'game.order("sentry", { 1, 2 })': "place needs 3 values, not 2",
    'game.order("sentry", 1, 2, 3)': "there are too many arguments",
    'game.wait("2")': "seconds must be a number, not a string",
    'game.after(1, "boom")': "handler must be a function, not a string",
}
WARNINGS = {
    "game.after(1, game.wni)": "there is no game.wni; did you mean 'win'?",
    "if game.mesage then print(1) end": "did you mean 'message'?",
    "local has_key = true; if has_kye then print(1) end": "never set; did you mean 'has_key'?",
    'game.spawn("npc_soldier", 0, 0, 0, { wepon = "uzi" })': "has no key 'wepon'; did you mean 'weapon'?",
    'local keys = { haeding = 1 }; game.spawn(game.store("k"), 0, 0, 0, keys)': "did you mean 'heading'?",
    'game.spawn("env_sound", 0, 0, 0, { sound = "engin" })': "did you mean 'engine'?",
    'game.dialogue { { "sentry", "Hi", gestur = "talk" } }': "has no key 'gestur'; did you mean 'gesture'?",
    'game.behaviour("b", { { wen = print, run = print } })': "did you mean 'when'?",
    'game.behaviour("coward", {}); game.behave("sentry", "cowerd")': "did you mean 'coward'?",
    "game.after(1, print, 2)": "there are too many arguments",
    'game.open("gaet")': "nothing is called 'gaet'; did you mean 'gate'?",
    'game.on("death", "sentyr", print)': "did you mean 'sentry'?",
    'game.spawn("npc_heavy", 0, 0, 0, { name = "tank" }); game.alert("tanks")': "did you mean 'tank'?",
    'game.on("fired", "opend", print)': "did you mean 'opened'?",
    'game.hud("clock", { timer = 9 }); game.on("timeout", "clok", print)': "did you mean 'clock'?",
    'game.give_key("sentry", "brass"); game.lock("gate", "bras")': "did you mean 'brass'?",
    'game.message("{seconds} left", { secnds = 3 })': "no blank 'secnds'; did you mean 'seconds'?",
    'game.lose("town.loters")': "did you mean 'town.looters'?",
    'game.spawn("npc_soldier", "gate", { wepon = "uzi" })': "did you mean 'weapon'?",
    'game.on("explosion", "grenade", print)': "hears all of them as '@weapon_grenade'",
    'game.on("death", "npc_heavy", print)': "hears all of them as '@npc_heavy'",
    'game.on("hit", function(e) print(e.pos.y) end)': "a point is a list, so its y is [2]",
    'game.fire("gaet")': "did you mean 'gate'?",
    'game.on("start", "gate", print)': "this handler never runs",
    'game.on("death", function(e) print(e.taget) end)': "has no field 'taget'; did you mean 'target'?",
    'local me = game.find("player"); print(me.helth)': "did you mean 'health'?",
    'game.message("town.loters")': "languages/ has no text 'town.loters'; did you mean 'town.looters'?",
    'game.objective("rescue.find_the_key")': "languages/ has no text 'rescue.find_the_key'",
    'return { { kind = "npc_solider" } }': "did you mean 'npc_soldier'?",
}
SOUND = [
    "if game.foo then game.foo() end",
    'if type(game.foo) == "function" or game.bar ~= nil then game.foo() end',
    "game.timers = (game.timers or 0) + 1; function game.cheer() end; game.cheer()",
    'for name, body in pairs { cheer = print } do game[name] = body end; game.cheer("x")',
    'local game = { mesage = print }; game.mesage("hi")',
    'local function use(game) game.mesage("hi") end',
    'local _ENV = { game = {} }; game.mesage("hi")',
    'local old = game.sound; game.sound = function(name) old("engine") end; game.sound("anything")',
    'game[game.store("verb")]("hi"); game.sound("step_" .. game.store("floor"))',
    'local tune = "none"; if tune ~= "none" then game.music(tune) end',
    'local word = "hello"; print(word); word = "engine"; game.sound(word)',
    'local function go(kind, word) if kind then game.sound(word) else print(word) end end go(false, "x")',
    'local keys = { weapon = "later" }; keys.weapon = "uzi"; game.spawn("npc_soldier", 0, 0, 0, keys)',
    'game.spawn("npc_soldier", table.unpack { 1, 2, 3 }); game.spawn("npc_soldier", ...)',
    'game.spawn("NPC_Soldier", 0, 0, 0, { weapon = "none", _note = 1, angle = 9, wepon = nil })',
    'for i = 1, 2 do game.spawn("npc_soldier", 0, 0, 0, { name = "sentry" .. i }) end game.alert("sentry2")',
    'local n = ("gate%d"):format(2); game.spawn("misc_bell", 0, 0, 0, { name = n }); game.fire("gate2")',
    'game.alert("soldier_3"); game.find("#12"); game.alert("player")',
    'game.on("fired", "ping", print); game.fire("ping"); game.on("fired", "opened", print)',
    'game.on("order", "follow", print); game.on("death", nil, game.lose); game.on("start", game.win)',
    'game.on("death", function(e) e.seen = true; print(e.seen, e.kind, e.by) end)',
    'local function note(e) print(e.damage, e.mood) end game.on("hit", note); game.on("mood", note)',
    'game.message(12); game.message("Go."); game.message("notes.txt"); game.message("U.S.A"); game.music("")',
    'game.behave("sentry", false); game.behave("sentry"); game.objective(nil, "gate"); game.win(nil, nil)',
    "function early() return late() end function late() end a, b = 1, 2; print(a, b)",
    "global total = 0; global print; print(total)",
    "_G[game.store('name')] = 1; print(anything)",
    "setmetatable(_G, { __index = print }); print(anything)",
    'game.spawn("light", game.floor("gate"), { off = true, _color = { 1, 0, 0 } })',
    'game.attach("sentry", "gate", { pos = { 0, 0, 1 } }); game.hurt("sentry", 1, "player")',
    "local own = { pos = { x = 1 } }; print(own.pos.x)",
    "if os then print(os.time()) end",
    "function string.trim(s) return s end; string.trim(' ')",
    "local a, b; a, b = b, a; local c = a or c2 or 1; c2 = c",
    'local prefix = "town.wave"; game.message(prefix .. ".1"); return { npc_kills = 0, "npc_soldier_2" }',
]


@pytest.fixture(scope="module")
def lint():
    mount_content()
    vocabulary = Vocabulary(load_catalog())
    return lambda text, level=LEVEL: lint_script(text, vocabulary, level)


@pytest.mark.parametrize("code", [*ERRORS, *WARNINGS])
def test_a_slip_is_found_on_its_line_with_the_nearest_right_word(lint, code):
    found = lint(f"-- a comment\n\n{code}\n")
    assert {(each.line, each.is_error) for each in found} == {(3, code in ERRORS)}
    assert any((ERRORS | WARNINGS)[code] in each.cause for each in found)


@pytest.mark.parametrize("code", SOUND)
def test_sound_code_raises_no_alarm(lint, code):
    assert lint(code) == []


def test_a_key_is_blamed_on_its_own_line(lint):
    assert [each.line for each in lint('game.direct("sentry", {\n  aim = true,\n  crouh = true,\n})')] == [3]


def test_no_script_of_the_games_or_the_manuals_raises_an_alarm(lint):
    folders = ("modes", "scripts", "config", "examples")  # those in maps/ are checked with their levels
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.lua")]
    found = [inspect(File.on_disk(path)) for path in files]
    assert len(found) > 1
    assert [cause for each in found for cause in each.errors + each.warnings] == []
    for page in ROOT.glob("docs/*.md"):
        parts = re.split(r"^```lua\n(.*?)^```", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
        for remark in (each for sample in parts[1::2] for each in lint(sample, None)):
            # A sample may use a text or a file that the page itself has the reader make.
            missing = re.match(
                r"(?:languages/ has|there is) no (?:\w+ '([^']+)'|(scripts/\S+lua))", remark.cause
            )
            assert missing and (missing[1] or missing[2]) in "".join(parts[::2]), remark


def test_mangled_scripts_never_crash_the_check(lint):
    dice, words = random.Random(5), re.findall(r'"[^"]*"|\w+|\S', "\n".join([*ERRORS, *WARNINGS]))
    lines, parsed = [*ERRORS, *WARNINGS, *SOUND], 0
    for _ in range(600):
        own = re.findall(r'"[^"]*"|\w+|\.+|[=~]=|\S', dice.choice(lines))
        own[dice.randrange(len(own))] = dice.choice(words)
        try:
            assert all(each.line == 1 for each in lint(" ".join(own)))
        except CommandError:
            continue
        parsed += 1
    assert parsed > 50


def test_a_script_full_of_slips_or_of_endless_chains_is_soon_done(lint):
    assert len(lint("".join(f"game.sound('x{n}')\n" for n in range(300)))) == MOST_REMARKS
    doubling = "a0 = 'engine'\n" + "".join(f"a{n + 1} = a{n} .. a{n} or a{n}\n" for n in range(300))
    assert lint(f"{doubling}game.sound(a300); game.sound({' or '.join(['a0'] * 2000)})") == []
    assert lint(f"return {'(' * 180}1{')' * 180}") == []


def test_the_check_knows_just_the_globals_that_the_sandbox_has(play, said):
    listing = (
        "for name, each in pairs(_G) do game.message(name) if type(each) == 'table' and each ~= _G and "
        "each ~= game then for key in pairs(each) do game.message(name .. ' ' .. key) end end end"
    )
    members = [f"{name} {key}" for name, keys in LIBRARIES.items() for key in keys.split()]
    player = play(floor=box((-2, -2, -1), (2, 2, 0)))
    assert sorted(said(player, f"lua {listing}")) == sorted([*BASICS.split(), *LIBRARIES, "game", *members])


def test_a_mod_that_is_not_mounted_lends_its_own_words(tmp_path):
    saved(tmp_path / "config/enemies/ghoul.toml", "")
    saved(tmp_path / "sounds/howl.ogg", "")
    saved(tmp_path / "languages/en-US.toml", 'ghoul.near = "Run"')
    library = saved(tmp_path / "scripts/lib/moon.lua", "function howl() game.sound(cry) end")
    script = saved(
        tmp_path / "modes/night.lua",
        'game.require("moon"); cry = "howl"; howl(); game.sound(cry); game.message("ghoul.near")\n'
        'game.spawn("npc_ghoul", 0, 0, 0, { weapon = "uzi" }); game.alert("anybody")\n'
        'game.spawn("npc_goul", 0, 0, 0)',
    )
    assert inspect(library).warnings == []
    found = inspect(script)
    assert found.warnings + found.errors == [
        f"{script}:3: there is no class 'npc_goul'; did you mean 'npc_ghoul'?"
    ]
