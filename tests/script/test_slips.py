"""In play, what a script asks for in vain is told with its file and line."""

import pytest

from scenes import box, entity

SMALL = box((-6, -6, -1), (6, 6, 0))
VERA = [entity("npc_friend", at=(0, 2, 0), targetname="vera")]


@pytest.fixture
def told(caplog):
    """The log's lines so far, each without its file's folder."""
    return lambda: [
        f"{each.levelname} {each.getMessage().rpartition('level.')[2]}" for each in caplog.records
    ]


def test_what_play_can_go_on_without_is_a_warning_and_is_given_once(scripted, said, told):
    script = """
        local function keyed(word, value, t) t[word:lower()] = value return t end
        game.on("start", function()
          for _ = 1, 2 do game.spawn("npc_soldier", 3, 3, 0, keyed("Wepon", "uzi", {})) end
          game.spawn("env_sound", 0, 0, 0, keyed("Sound", "engin", {}))
          game.behaviour("still", { keyed("Wen", print, { run = print }) })
          game.message(("TOWN_LOTERS"):lower():gsub("_", ".") .. "")
          game.wait(table.unpack { 0, 1 })
          game.dialogue { keyed("Gestur", "talk", { "vera", "Hi", seconds = 0.05 }) }
          game.message("done")
        end)
    """
    assert said(scripted(script, floor=SMALL, entities=VERA), "wait 9")[-1] == "done"
    assert told() == [
        "WARNING lua:3: npc_soldier has no key 'wepon'; did you mean 'weapon'?",
        "WARNING lua:4: there is no sound 'engin'; did you mean 'engine'?",
        "WARNING lua:5: game.behaviour: each of rules has no key 'wen'; did you mean 'when'?",
        "WARNING lua:6: languages/ has no text 'town.loters'; did you mean 'town.looters'?",
        "WARNING lua:7: there are too many arguments; write it as game.wait(seconds)",
        "WARNING lua:8: game.dialogue: each of lines has no key 'gestur'; did you mean 'gesture'?",
    ]


def test_a_slip_that_play_has_not_come_to_is_told_as_the_level_begins(scripted, told):
    script = """
        game.timers = (game.timers or 0) + 1
        if game.foo then game.foo() end
        game.on("death", "vrea", function() game.mesage("gone") end)
    """
    scripted(script, floor=SMALL, entities=VERA).run("lua assert(game.foo == nil and game.timers == 1)")
    assert told() == [
        "WARNING lua:3: nothing is called 'vrea'; did you mean 'vera'?",
        "WARNING lua:3: there is no game.mesage; did you mean 'message'?",
    ]


def test_typed_slips_get_the_nearest_right_word(play, told):
    player = play(floor=SMALL, entities=VERA)
    lines = {
        "lua game.mesage('hi')": "ERROR lua:1: there is no game.mesage; did you mean 'message'?",
        "lua game[('SOUNT'):lower()]()": "ERROR lua:1: there is no game.sount; did you mean 'sound'?",
        "lua x = game.mesage": "WARNING lua:1: there is no game.mesage; did you mean 'message'?",
        "lua game.direct('vera', { crouh = true })": "how has no key 'crouh'; did you mean 'crouch'?",
        "lua game.order_squad('folow')": "order cannot be 'folow'; did you mean 'follow'?",
        "lua game.say('vera', 'Hi', { expression = 'smil' })": "did you mean 'smile'?",
        "lua game.radio('a', 'b', { patiense = 1 })": "did you mean 'patience'?",
        "lua game.behaviour('coward', {}) game.behave('vera', 'cowerd')": "did you mean 'coward'?",
        "lua game.fire('vrea')": "WARNING lua:1: nothing is called 'vrea'; did you mean 'vera'?",
        "lua game.remove('ghost')": "WARNING lua:1: nothing is called 'ghost'",
        "lua game.order_squad('hold', 'vera')": "WARNING lua:1: the order 'hold' takes no place",
        "lua game.prompt('vrea', 'Talk')": "WARNING lua:1: nothing is called 'vrea'; did you mean 'vera'?",
        "lua game.hud('a', { color = { 1, 0, 0 } })": "color must be a string, not a list; "
        "write it as game.hud(id, [panel], [player])",
        "lua game.spawn('light', 'vera', 3)": "keys must be a table of keys, not a whole number; "
        "write it as game.spawn(class, place, [keys])",
        "lua game.entities { state = 'daed' }": "there is no state 'daed'; did you mean 'dead'?",
        "lua game.message(\u201chi)": "unexpected symbol near a left double quotation mark",
        "spawn npc_soldier 3 3 0 0 wepon=uzi": "npc_soldier has no key 'wepon'; did you mean 'weapon'?",
    }
    for count, (line, cause) in enumerate(lines.items(), 1):
        player.run(line, may_fail=True)
        assert len(told()) == count and told()[-1].endswith(cause)
    player.run("spawn npc_soldier -3 3 0 0 ivan weapon=uzi; lua assert(game.find('ivan').weapon == 'uzi')")
