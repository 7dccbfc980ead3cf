"""Players come and go."""

import random

import pytest

from mozu.core.errors import CommandError
from mozu.sim.attendance import MOST_AWAY, arrive, depart, vacate_first
from mozu.sim.save_validation import validate_state
from mozu.sim.state.loadout import Loadout
from scenes import box, entity

SMALL = box((-12, -12, -1), (12, 12, 0))


def present(player):
    return [each["name"] for each in player.run("dump players")[0]["items"]]


def test_one_who_is_away_is_out_of_the_world_and_comes_back_as_he_was(play):
    player = play(floor=SMALL, loadout="ak47")
    player.run("lua heard = {} function note(event) heard[#heard + 1] = event.kind .. event.who end")
    player.run("lua game.on('join', note) game.on('part', note)")
    player.run("join kei; possess kei; give uzi; setpos 5 5 0; lua game.hurt('kei', 30); wait 60")
    before = player.after("wait 1")
    player.run("possess player; part kei; wait 5")
    assert present(player) == player.lua("game.players()") == ["player"]
    assert not player.run("trace 5 0 1 5 9 1")[0]["hit"]
    after = player.after("save s; load s; join kei; possess kei; wait 1")
    assert [after[key] for key in ("id", "health", "weapon")] == [before["id"], 70, "uzi"]
    assert after["pos"] == pytest.approx(before["pos"], abs=0.01)
    assert player.lua("heard") == ["joinkei", "partkei", "joinkei"]


def test_he_comes_back_beside_the_others_if_a_wall_is_between(play):
    player = play(box((-12, 3, 0), (12, 4, 4)), floor=SMALL)
    player.run("join kei; wait 1; part kei; setpos 0 9 0; wait 1; join kei")
    assert player.run("dump player kei")[0]["pos"][1] > 4


def test_a_late_guest_appears_out_of_sight_with_what_the_mission_has_given(play):
    guard = entity("npc_soldier", at=(0, -11, 0), angle=270)
    player = play(box((2, -3, 0), (9, -2.5, 3)), floor=SMALL, entities=[guard])
    player.run("give rocket; wait 1")
    late = player.sim.creature_of(arrive(player.sim, "kei"))
    assert late.gun and "rocket" in [gun.kind for gun in late.guns] and player.sim.position(late)[0] > 2


def test_a_server_fills_its_first_place_and_three_more_and_does_not_grow(play):
    player = play(floor=SMALL, armoury="uzi ak47", loadout="ak47")
    vacate_first(sim := player.sim)
    assert present(player) == []
    first = arrive(sim, "aki", loadout=Loadout(["uzi"]))
    assert first is sim.state.players[0] and sim.player.gun.kind == "uzi"
    for number in range(3 * MOST_AWAY):
        depart(sim, arrive(sim, f"passer {number}"))
    assert len(sim.state.creatures) == MOST_AWAY + 1
    for name in ("kei", "ren", "passer 47"):
        arrive(sim, name)
    with pytest.raises(CommandError, match="full"):
        arrive(sim, "yu")
    player.run("wait 2; save s; restart")
    assert sorted(present(player)) == ["aki", "kei", "passer 47", "ren"]
    player.run("load s; wait 2")
    assert present(player) == ["aki"] and len(player.sim.state.players) <= MOST_AWAY + 4


def test_players_take_the_places_of_mates_but_not_of_the_sergeant_and_give_them_back(play):
    men = [entity("npc_squadmate", at=(2, 0, 0)), entity("npc_sergeant", at=(-2, 0, 0), targetname="sato")]
    player = play(floor=SMALL, entities=men)
    squads = []
    for line in ("wait 1", "join kei; join ren", "part ren; save s; load s", "possess kei; part player"):
        player.run(f"{line}; wait 20")
        squads.append(len(player.lua("game.squad()")))
        assert "sato" in player.lua("game.squad()")
    assert squads == [2, 1, 1, 2]


@pytest.mark.parametrize("name", ["sato", "gate", "#3", "@npc_soldier", "player", "guard7", "soldier_5"])
def test_no_name_confuses_a_script(play, tmp_path, name):
    (tmp_path / "level.lua").write_text("function later() return 'sato', 'guard' .. 7 end")
    player = play(floor=SMALL, entities=[entity("func_door", box((9, 2, 0), (11, 3, 2)), targetname="gate")])
    vacate_first(player.sim)
    arrive(player.sim, "aki")
    arrive(player.sim, name)
    assert present(player) == ["aki", name] and player.lua("game.players()") == ["player", "player 2"]
    hits = player.events("lua game.hurt('player', 1) game.hurt('player 2', 2)", "hit")
    assert [each["target"] for each in hits] == ["aki", name]


def test_while_the_first_is_away_the_next_answers_to_player(play):
    mat = entity("trigger_multiple", box((4, 4, 0), (6, 6, 2), "trigger"), targetname="mat")
    player = play(floor=SMALL, entities=[mat])
    player.run("lua game.on('enter', function(event) who = event.who end)")
    player.run("join kei; possess kei; part player; setpos 5 5 0; wait 3")
    assert player.lua("who") == "player" and player.lua("game.distance('player', 'kei')") == 0
    player.run("join player")
    assert player.lua("game.players()") == ["player", "kei"]


def churn(player, seed, turns):
    """Guests come, go, fall and are saved at random."""
    dice = random.Random(seed)
    for _ in range(turns):
        sim, name = player.sim, dice.choice(["aki", "kei", "ren", "sato", "player"])
        there = {each.name: each for each in sim.present_players()}
        if name not in there and len(there) < 4:
            arrive(sim, name)
        elif name in there and dice.random() < 0.5:
            depart(sim, there[name])
        elif name in there:
            how = dice.choice(["game.hurt('{}', 500)", "game.set('{}', {{ health = 0 }})"])
            player.run("lua " + how.format(sim.creature_of(there[name]).name))
        if sim.present_players():
            player.run(f"wait {dice.choice([1, 3, 20])}")
            assert sim.living_players() or sim.state.status == "lost"
            assert len([each for each in sim.living() if each.mate]) + len(sim.present_players()) <= 4
        assert not any(sim.creature_of(each).is_alive for each in sim.state.players if each.is_away)
        validate_state(sim.state)
        player.run("restart" if sim.state.status == "lost" else dice.choice(["", "", "", "save s; load s"]))


def test_no_order_of_comings_goings_and_deaths_spoils_a_game(play):
    churn(play(floor=SMALL, armoury="ak47", squad=3), 1, 40)
