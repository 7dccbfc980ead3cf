"""What a debrief judges, and how it is scored."""

from hypothesis import given, settings
from hypothesis import strategies as st

from manual import samples
from mozu.sim.debrief.plot import extend_route, note
from mozu.sim.state.debrief import MAX_INCIDENTS, MAX_LEGS, MAX_POINTS, Conduct
from scenes import box, entity

SMALL = box((-9, -9, -1), (9, 22, 0))
BACK_TURNED = entity("npc_soldier", at=(0, 8, 0.75), angle=90, targetname="guard")


def won(player, commands=""):
    """Lua is called past the console, so that it is no cheat."""
    player.run(commands)
    player.sim.script.run("game.win()")
    return player.run("wait 1; dump debrief")[0]


def kinds(debrief):
    return sorted(each["kind"] for each in debrief["incidents"])


def test_a_guard_shot_from_behind_leaves_a_ghost_and_one_who_sees_costs_points_through_a_save(play):
    player = play(floor=SMALL, entities=[BACK_TURNED], loadout="ak47")
    quiet = won(player, "wait 40; lookat 0 8 1.6; +attack; wait 2; -attack; +back; wait 60")
    assert kinds(quiet) == ["kill"] and quiet["score"] == 10_000
    assert quiet["medals"] == ["time", "stealth", "bronze", "silver", "gold"]
    (leg,) = quiet["route"]
    assert abs(leg[0][1]) < 0.1 and leg[-1][1] < -2
    player.run("-back; restart")
    player.sim.script.run("game.alert('guard')")
    seen = won(player, "wait 150; save it; restart; load it")
    assert seen["seen_by"] == 1 and seen["points"]["stealth"] == round(2000 / (1 + 1 / 6))
    assert "stealth" not in seen["medals"] and len(seen["route"]) == 2


def test_the_dead_of_the_squad_and_civilians_cost_points_and_are_no_kills(play):
    people = [entity("npc_squadmate", at=(x, -2, 0.75), targetname=f"mate{x}") for x in (1, 3)]
    people += [entity("npc_civilian", at=(x, 5, 0.75), targetname=f"man{x}") for x in (1, 3)]
    player = play(floor=SMALL, entities=people, civilian_deaths=-1)
    player.run("wait 20")
    player.sim.script.run(
        """game.after(0.1, function()
          game.hurt('man1', 500, { by = 'player' }) game.hurt('man3', 500, { by = 'mate3' })
          for _ = 1, 3 do game.hurt('mate1', 5000, { by = 'player' }) game.wait(0.05) end
        end)"""
    )
    debrief = won(player, "wait 30")
    assert (debrief["points"]["squad"], debrief["points"]["civilians"]) == (500, 375)
    assert kinds(debrief) == ["loss"] * 3 and player.game.player.score.kills == 0
    assert not {"squad", "civilians", "gold"} & {*debrief["medals"]}


def test_the_manuals_optional_objective_and_find_count_once_as_do_a_levels_own(play, tmp_path):
    (script,) = samples("lua.md", "lua", "Optional objectives, secrets and par")
    (tmp_path / "level.lua").write_text(script)
    aside = entity("info_objective", at=(0, 4, 0.75), optional=1, message="Look at the well")
    player = play(floor=SMALL, entities=[aside])
    player.sim.player.health = 50.0
    player.run("wait 1; +forward; wait 70; -forward")
    player.sim.script.run("game.hurt('operator', 500) game.found('cache')")
    player.run("wait 2")
    player.sim.script.run("game.optional('radio', 'Again') game.optional_failed('radio')")
    debrief = won(player)
    assert (debrief["par"], debrief["points"]["extras"]) == (420, 500 + 500 + 150)
    assert set(debrief["optional"].values()) == {"done"} and "extras" in debrief["medals"]
    assert kinds(debrief) == ["find", "objective", "objective"]
    assert player.run("dump mission")[0]["objective"] == ""


def test_a_lost_game_earns_no_medal_and_nothing_for_what_was_not_judged(play, caplog):
    player = play(floor=SMALL, par=30)
    player.sim.script.run("game.lose()")
    debrief, records = player.run("wait 1; dump debrief; dump records")
    assert (debrief["score"], debrief["par"], debrief["medals"], records["items"]) == (0, 30, [], [])
    player.run("restart; lua game.optional('radio', 'A'); lua game.optional_done('raido')", may_fail=True)
    assert "did you mean 'radio'" in caplog.text


@settings(max_examples=8)
@given(st.randoms(use_true_random=True), st.sampled_from([1.0, 5.0, 30.0]), st.sampled_from([0.0, 0.02, 0.5]))
def test_a_route_of_any_length_stays_within_its_limits_and_keeps_its_ends(dice, step, exposure):
    conduct, place = Conduct(), (0.0, 0.0, 0.0)
    note(conduct, "alarm", place)
    for count in range(3000):
        extend_route(conduct, place, dice.random() < exposure)
        assert conduct.route[-1].points[-1] == place
        place = place[0] + dice.uniform(0, step), place[1] + dice.uniform(-step, step), 0.0
        if count < 300:
            note(conduct, "kill", place)
    assert sum(len(leg.points) for leg in conduct.route) <= MAX_POINTS and len(conduct.route) <= MAX_LEGS
    assert conduct.route[0].points[0] == (0, 0, 0) and all(len(leg.points) > 1 for leg in conduct.route)
    assert len(conduct.incidents) == MAX_INCIDENTS and conduct.incidents[0].kind == "alarm"
