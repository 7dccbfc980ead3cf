import pytest

from scenes import box, entity

DOOR = entity("func_door", box((-1, 8, 0), (1, 8.2, 2.5)), targetname="gate", angle=-1, wait=-1, locked=1)
SWITCH = entity("func_button", box((-0.2, 1.5, 1.4), (0.2, 1.6, 1.8)), targetname="bell_switch", angle=90)
YARD = entity("trigger_multiple", box((-2, 3, 0), (2, 5, 2), "trigger"), targetname="yard")
SMALL = box((-15, -15, -1), (15, 15, 0))


def test_a_script_plays_a_mission_from_start_to_win(scripted, said):
    player = scripted(
        """
        game.on("start", function() game.message("hello") end)
        game.on("use", "bell_switch", function() game.fire("gate") end)
        game.on("enter", "yard", function()
          game.wait(1.5)
          game.spawn("npc_soldier", 4, 10, 0, { name = "guard" })
        end)
        game.on("death", "guard", function() game.win() end)
        """,
        entities=[DOOR, SWITCH, YARD],
        floor=SMALL,
    )
    assert said(player, "ignoreall") == ["hello"]
    assert player.entity("gate", "+use; wait 2; -use; wait 90")["state"] == "open"
    assert player.run("setpos 0 4 0; wait 90; dump actors")[0]["items"] == []
    assert player.entity("guard", "wait 1")["pos"] == pytest.approx([4, 10, 0], abs=0.02)
    assert player.run("lookat 4 10 1.2; +attack; wait 90; dump mission")[0]["status"] == "won"


def test_handlers_are_given_the_event(scripted, said):
    player = scripted(
        """
        for _, kind in ipairs{ "enter", "leave", "fired" } do
          game.on(kind, function(event) game.message(event.kind .. " " .. event.name) end)
        end
        game.on("hit", "player", function(hit) game.message(hit.damage) end)
        """,
        entities=[YARD],
    )
    commands = (
        "setpos 0 4 0; wait 2; setpos 0 0 0; wait 2; lua game.hurt('player', 7); lua game.fire('x'); wait 1"
    )
    assert said(player, commands) == ["enter yard", "leave yard", "7.0", "fired x"]


def test_timers_keep_to_the_tick_and_can_be_stopped(scripted):
    player = scripted("""
        local stop = game.every(0.5, function() game.message("every") end)
        game.after(1.25, function() stop() game.message("after") end)
    """)
    told = [(event["tick"], event["text"]) for event in player.events("wait 200", "message")]
    assert told == [(30, "every"), (60, "every"), (75, "after")]


def test_a_handler_that_stops_listening_still_finishes(scripted, said):
    player = scripted("STOP = game.on('fired', function() STOP() game.wait(0.1) game.message('once') end)")
    assert said(player, "lua game.fire('x') game.fire('x'); wait 20") == ["once"]


def test_a_wait_passes_through_the_scripts_own_coroutine(scripted):
    player = scripted("game.message(coroutine.wrap(function() game.wait(1) coroutine.yield('late') end)())")
    assert [(event["tick"], event["text"]) for event in player.events("wait 70", "message")] == [(60, "late")]


def test_unicode_passes_through_unharmed(scripted, said):
    player = scripted(
        """
        game.spawn("npc_soldier", 0, -9, 0, { name = "衛兵", heading = 180 })
        game.objective("Überlebe 🎯")
        game.message(game.find("衛兵").name .. utf8.len("百舌"))
        """,
        floor=SMALL,
    )
    assert said(player, "lua game.message('“é”; #1')") == ["衛兵2", "“é”; #1"]
    assert abs(player.actor("衛兵")["heading"]) == pytest.approx(180)
    assert player.run("dump mission")[0]["objective"] == "Überlebe 🎯"


@pytest.mark.parametrize(
    "line",
    [
        'lua game.message("ab")',
        "lua game.message('ab')",
        "lua \"local a = 'a'; game.message(a .. 'b')\"",
        "lua 'game.message(\"ab\")'",
        "lua  pcall(function() local a = 'abc'; game.message(a:sub(1, #a - 1)) end) ; wait 1",
        "fov = 80; lua A = 'ab'; lua game.message(A)",
    ],
)
def test_the_console_runs_lua_without_a_script(play, said, line):
    assert said(play(), line) == ["ab"]


def test_a_script_works_doors(play):
    player = play(entities=[DOOR])
    assert player.entity("gate", "lua game.open('gate'); wait 90")["state"] == "open"
    assert player.entity("gate", "lua game.close('gate'); wait 90")["state"] == "closed"
    assert not player.entity("gate", "lua game.unlock('gate')")["locked"]
    assert player.entity("gate", "lua game.lock('gate')")["locked"]
    assert player.entity("gate", "lua game.remove('gate')")["state"] == "removed"


def test_a_script_sets_off_effects_and_music_and_loses(play):
    player = play()
    effects = "lua for _, each in ipairs{'explosion', 'splash', 'sparks'} do game.effect(each, {0, 1, 0}) end"
    kinds = [event["kind"] for event in player.events(f"{effects}; lua game.sound('toll')")]
    assert kinds == ["explosion", "splash", "thud", "chime"] and player.after("wait 2")["health"] == 100
    assert player.after("lua game.explode({0, 2, 0}, 50)")["health"] < 100
    assert player.run("lua game.music('motor') game.lose() game.win(); dump mission")[0]["status"] == "lost"
    assert player.sim.state.story.music == "motor"


def test_a_script_orders_a_soldier_to_walk_and_to_shoot(scripted):
    player = scripted(
        """
        game.spawn("npc_soldier", -5, 5, 0, { name = "guard" })
        game.spawn("npc_soldier", 5, 12, 0, { name = "victim" })
        game.direct("victim")
        game.order("guard", { 5, 5, 0 })
        game.wait_until(function() return not game.find("guard").walking end)
        game.direct("guard", { face = "victim", attack = true })
        """,
        floor=SMALL,
    )
    deaths = player.events("ignoreall; wait 600", "death")
    assert [(death["target"], death["by"]) for death in deaths] == [("victim", "guard")]
    assert player.actor("guard")["pos"] == pytest.approx([5, 5, 0], abs=0.4)


def test_hit_handlers_change_the_damage_in_order(scripted, caplog):
    player = scripted("""
        game.on_hit(function(hit) hit.damage = hit.damage - 10 end)
        game.on_hit("nobody", function() return 0 end)
        game.on_hit("player", function(hit) return hit.damage / 2 end)
        game.on_hit(function() game.wait(1) end)
    """)
    assert player.run("lua game.hurt('player', 50); dump player", may_fail=True)[0]["health"] == 80
    assert "level.lua:4: a hit handler cannot wait" in caplog.text


SHY = """
    game.behaviour("shy", {
      { when = function(me) return game.distance(me.name, "player") < 4 end,
        run = function(me) game.message("flee") game.order(me.name, { 0, 12, 0 }) game.wait(60) end },
      { run = function(me) game.message("hide") game.direct(me.name, { crouch = true }) game.wait(60) end },
    })
    game.behave(game.spawn("npc_soldier", 0, 6, 0, { name = "mouse", heading = 180 }), "shy")
"""


def test_a_behaviour_runs_the_first_body_whose_guard_holds_and_interrupts_the_last(scripted, said):
    player = scripted(SHY, floor=SMALL)
    assert said(player, "wait 120") == ["hide"]
    assert player.sim.eye(player.sim.state.creatures[1])[2] < 1.2 and player.after()["health"] == 100
    assert said(player, "setpos 0 3 0; wait 420") == ["flee", "hide"]
    assert player.actor("mouse")["pos"][1] == pytest.approx(12, abs=0.4)
    assert player.events("lua game.behave('mouse'); setpos 0 13.2 0; wait 240", "shot")


def test_a_guard_that_changes_the_world_is_a_fault(scripted, caplog):
    player = scripted(SHY.replace("return game.distance", "game.win() return game.distance"), floor=SMALL)
    assert player.run("wait 12; dump mission", may_fail=True)[0]["status"] == "playing"
    assert caplog.text.count("level.lua:2: a guard may only ask") == 1


def test_the_dismissed_leave_no_body_weapon_or_event_and_the_game_still_saves(scripted, said):
    player = scripted(
        """
        for x, kind in ipairs { "npc_soldier", "npc_drone", "npc_squadmate", "npc_soldier" } do
          game.spawn(kind, x, 8, 0, { name = "extra" })
        end
        game.hurt("extra", 500)
        """,
        floor=SMALL,
    )
    player.run(
        "wait 2; events; lua game.dismiss('extra'); lua game.spawn('npc_soldier', 4, 4, 0, {name = 'finder'})"
    )
    events = player.events("ignoreall; wait 90; save after; load after; wait 30")
    assert not {each["kind"] for each in events} & {"death", "mood", "cue"}
    assert said(player, "lua game.message(#game.actors() .. ' ' .. #game.squad())") == ["1 0"]
    assert player.sim.state.physics_objects == []
    player.run("lua game.dismiss('player')", may_fail=True)
    assert player.game.console.has_failed


def test_a_removed_entrance_sends_no_more_men(scripted):
    hut = [box((-15, 9, 0), (15, 9.5, 4))]
    player = scripted(
        """
        game.spawn("info_reinforcements", 0, 12, 0.1, { name = "gate", wait = 0.5 })
        game.alarm()
        game.after(1, function() game.remove("gate") end)
        """,
        entities=[entity("func_wall", *hut)],
        floor=SMALL,
    )
    assert len(player.run("wait 200; dump actors")[0]["items"]) == 1


def test_a_script_heals_and_reads_the_gauge_and_the_flashlight(scripted, said):
    player = scripted("game.hurt('player', 60)", floor=SMALL)
    assert player.after("wait 2")["health"] == 40
    assert player.after("lua game.heal('player')")["health"] == 100
    gauge = "wait 60; lua game.message(game.visibility())"
    standing, lying = map(float, said(player, f"{gauge}; +prone; {gauge}"))
    assert lying == pytest.approx(standing / 2)
    assert said(player, "flashlight; wait 2; lua game.message(game.find('player').flashlight)") == ["true"]
