"""Team deathmatch and siege, played in small rooms."""

import math
import random

import numpy as np
import pytest

from manual import samples
from mozu.sim.attendance import arrive, depart, vacate_first
from mozu.sim.state.loadout import Loadout
from scenes import Player, box, entity, room, write_level, write_mod
from spawn_trials import is_seen

QUICK = {
    "config/deathmatch.toml": "respawn = 0.3\nlongest_wait = 3\nplaces = 6\nrestock = 2\nscore_limit = 1000",
    "config/siege.toml": "rounds = 2\npreparation = 0.3\ninterval = 0.2\nplanting = 0.5\ndefusing = 0.5\n"
    "fuse = 8\nplaces = 2",
    "modes/duel.lua": samples("lua-game-modes.md", "lua", "Team modes")[0],
}
# Rooms in a row, with doorways on alternate sides, and a low wall that hides a man's legs alone.
WALLS = [box((x, y, 0), (x + 0.4, y + 9, 3)) for x, y in ((-9, -6), (-1, -3), (7, -6))]
WALLS.append(box((11, -2, 0), (11.4, 2, 1.2)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contests")
    kit, start = entity("item_health", at=(3, 0, 0.2)), entity("info_player_start", at=(-3, 0, 0.8))
    write_level(
        folder, *WALLS, name="halls", floor=room((-16, -6, 0), (16, 6, 3)), entities=[kit], start=start
    )
    write_level(folder, name="bare", floor=room((-5, -5, 0), (5, 5, 3)))
    pillar = box((-0.7, -0.7, 0), (0.7, 0.7, 3))
    write_level(folder, pillar, name="pillar", floor=room((-9, -9, 0), (9, 9, 3)), start=start)
    write_level(folder, name="closet", floor=room((-2, -2, 0), (2, 2, 3)))
    return folder


@pytest.fixture
def host(folder, tmp_path):
    return Player(folder / "closet.map", tmp_path, mods=[write_mod(tmp_path / "quick", QUICK)])


@pytest.fixture
def begin(host, folder):
    def begin(mode, level="halls"):
        host.run(f'mode {mode} "{folder / level}.map"')
        return host

    return begin


def roster(game):
    return {each["name"]: each for each in game.run("dump players")[0]["items"]}


def sizes(game):
    """People and bots, by team."""
    rows = roster(game).values()
    return {
        team: tuple(
            sum(each["team"] == team and each["bot"] == bot for each in rows) for bot in (False, True)
        )
        for team in ("alpha", "bravo")
    }


def kill(game, name, by=None):
    game.lua(f"game.hurt('{name}', 1000, {repr(by) if by else 'nil'})")


def bot_of(game, team):
    return next(name for name, each in roster(game).items() if each["bot"] and each["team"] == team)


def test_nobody_is_spawned_in_an_enemys_sight(begin):
    game, rng, lives = begin("deathmatch"), random.Random(3), 0
    sim = game.sim
    assert not any(is_seen(sim, each) for each in sim.living())
    for tick in range(360):
        if tick % 10 == 0:
            victim, wanderer = rng.sample(sim.state.creatures, 2)
            kill(game, victim.name)
            if wanderer.is_alive:
                game.lua(
                    f"game.move('{wanderer.name}', {{{rng.uniform(-15, 15)}, {rng.uniform(-5, 5)}, 0.1}})"
                )
        dead = [each for each in sim.state.creatures if not each.is_alive]
        game.game.tick({})
        for man in (each for each in dead if each.is_alive):
            lives += 1
            assert not is_seen(sim, man), (tick, man.name)
    assert lives > 15
    assert len(sim.state.creatures) == len(sim.state.players) == 6 and len(sim.state.physics_objects) < 20
    game.run("save brawl; wait 30")
    played = game.game.world.hash()
    game.run("load brawl; wait 30")
    assert game.game.world.hash() == played


def test_a_player_waits_while_every_place_is_watched(begin):
    game = begin("deathmatch")
    for number in range(4):
        game.run(f"join foe{number} bravo")
    game.run("wait 7")
    for number, x in enumerate((-12, -5, 3, 13)):
        game.lua(f"game.respawn('foe{number}', {{{x}, 0, 0}})")
    kill(game, "player")
    for each in game.sim.state.players:
        each.is_frozen = True
    assert game.after("wait 150")["health"] == 0
    assert "out of the enemy's sight" in str(game.run("dump hud"))
    kill(game, "foe0")
    kill(game, "foe1")
    assert game.after("wait 15")["health"] == 100 and not is_seen(game.sim, game.game.me)


def test_people_who_watch_every_place_are_warned_and_then_moved_to_let_a_foe_in(begin):
    game = begin("deathmatch", "pillar")
    game.run("join foe0 bravo; join foe1 bravo; join foe2 bravo; join foe3 bravo; wait 7")
    for number, (x, y) in enumerate(((-8, -8), (8, 8), (-8, 8), (8, -8))):
        game.lua(f"game.respawn('foe{number}', {{{x}, {y}, 0}})")
    for name in (name for name, each in roster(game).items() if each["team"] == "alpha"):
        kill(game, name)
    game.lua("game.set('foe0', { health = 70 })")
    assert "be moved in" in str(game.run("wait 30; possess foe0; dump hud; possess player"))
    dead = [each for each in game.sim.state.creatures if not each.is_alive]
    while not any(each.is_alive for each in dead) and game.sim.state.tick < 270:
        game.game.tick({})
    assert 180 <= game.sim.state.tick < 270
    assert not any(is_seen(game.sim, each) for each in dead if each.is_alive)
    assert (roster(game)["foe0"]["health"], roster(game)["foe0"]["deaths"]) == (70, 0)


@pytest.mark.parametrize("mode", ["deathmatch", "siege"])
def test_one_pillar_is_cover_enough_and_so_nobody_is_shielded(begin, mode):
    game = begin(mode, "pillar")
    game.run("wait 7")
    assert len(game.sim.living()) > 1 and not any(is_seen(game.sim, each) for each in game.sim.living())
    kill(game, "player", bot_of(game, "bravo"))
    assert game.after("wait 1")["health"] == 0
    for _ in range(600):
        if game.after("wait 1")["health"]:
            break
    assert game.game.me.is_alive and not is_seen(game.sim, game.game.me)


def test_in_a_bare_room_newcomers_are_shielded_until_they_fire(begin):
    game = begin("deathmatch", "bare")
    foe = bot_of(game, "bravo")
    game.lua(f"game.freeze('{foe}')")
    kill(game, "player", foe)
    assert game.after("wait 45")["health"] == 100
    game.run("+attack; wait 2; -attack; wait 1")
    kill(game, "player", foe)
    assert game.after("wait 1")["health"] == 0
    assert game.run("dump mission")[0]["status"] == "playing"


@pytest.mark.parametrize("mode", ["deathmatch", "siege"])
def test_a_level_that_is_too_small_says_so(host, folder, mode, caplog):
    host.run(f'mode {mode} "{folder}/closet.map"', may_fail=True)
    assert "not enough floor" in caplog.text


def test_bots_give_way_and_wishes_are_met_while_the_teams_stay_even(begin):
    game = begin("deathmatch")
    vacate_first(game.sim)
    people = [arrive(game.sim, name) for name in ("ann", bot_of(game, "bravo"))]
    game.game.possess("ann")
    game.run("wait 7")
    assert sizes(game) == {"alpha": (1, 2), "bravo": (1, 2)}
    people += [arrive(game.sim, f"fan {'x' * number}", "bravo") for number in range(1, 10)]
    game.run("wait 7")
    assert sizes(game) == {"alpha": (3, 5), "bravo": (8, 0)}
    for each in people[1:]:
        depart(game.sim, each)
    game.run("wait 7")
    assert sizes(game) == {"alpha": (1, 2), "bravo": (0, 3)}
    for number in range(20):
        guest = arrive(game.sim, f"guest {chr(97 + number)}")
        game.run("wait 6")
        depart(game.sim, guest)
    assert len(game.sim.state.creatures) <= 1 + 16 + 8
    game.run("restart; wait 7")
    assert sizes(game) == {"alpha": (1, 2), "bravo": (0, 3)}


def test_kills_score_and_each_team_has_its_own_result(begin):
    game = begin("deathmatch")
    arrive(game.sim, "kei", "bravo", Loadout(["shotgun"]))
    assert game.run("wait 7; dump player kei")[0]["weapon"] == "shotgun"
    kill(game, bot_of(game, "alpha"), "player")
    game.run("loadout uzi; wait 1")
    assert roster(game)[bot_of(game, "alpha")]["health"] == 100
    kill(game, "player", "kei")
    assert game.after("wait 40")["weapon"] == "uzi"
    assert (roster(game)["kei"]["kills"], roster(game)["player"]["deaths"]) == (1, 1)
    assert game.sim.player.model != game.sim.creature_of(game.sim.player_named("kei")).model
    game.lua("game.team_score('bravo', 998)")
    kill(game, "player", "kei")
    own, his = game.run("wait 3; dump mission; possess kei; dump mission")
    assert (own["status"], his["status"], own["winner"]) == ("lost", "won", "bravo")
    game.run("skirmish; wait 1")
    assert {each["team"] for each in roster(game).values()} == {"player"}


def test_a_level_score_is_a_draw_and_pick_ups_come_back(begin):
    game = begin("deathmatch")
    for each in game.sim.state.players:
        each.is_frozen = True
    game.lua("game.remove(game.entities { class = 'item_health' }[1])")
    game.run("wait 250")
    assert game.lua("#game.entities { class = 'item_health' }") == 1
    game.lua("game.hud('clock', { timer = 0.05 })")
    assert game.run("wait 6; dump mission")[0]["status"] == "drawn"


def test_a_siege_is_planted_defused_and_has_its_sides_swapped(begin):
    game = begin("siege")
    start, defender = game.after()["pos"], bot_of(game, "bravo")
    assert math.dist(game.after("+forward; wait 12; -forward")["pos"], start) < 0.05
    game.run("wait 10; god; ignoreall")
    game.lua("game.move('player', siege.plan.sites[1].stands[1])")
    game.run("+use; wait 15; -use; wait 40")
    assert game.lua("siege.round.charge") is None
    game.run("+use; wait 45; -use; god")
    assert game.lua("siege.round.charge.site.letter") == "A"
    kill(game, "player")  # the charge outlives the attackers, and the bot must come and defuse it
    while game.lua("siege.round.number") == 1:
        game.run("wait 12")
    assert game.run("dump mission")[0]["teams"] == {"alpha": 0, "bravo": 1}
    assert game.lua("siege.round.attackers") == "bravo"
    assert np.allclose(roster(game)[defender]["pos"], start, atol=0.1) and game.after()["health"] == 100
    game.run("god; setpos 0 0 0; noclip; setpos 0 0 20; wait 1150")  # now the bot attacks
    ending = game.run("dump mission")[0]
    assert (ending["status"], ending["teams"]["bravo"]) == ("lost", 2)
    assert "the site is destroyed" in str(game.events("", "message"))


def test_one_who_joins_a_round_has_a_bots_life_but_no_second(begin):
    game = begin("siege")
    game.run("wait 30; join kei bravo; wait 7")
    assert roster(game)["kei"]["health"] == 100 and sizes(game)["bravo"] == (1, 0)
    game.run("join lee bravo; wait 7")
    assert roster(game)["lee"]["health"] == 0


def test_the_manuals_duel_is_won(begin):
    game = begin("duel")
    for _ in range(3):
        game.run("wait 31")
        kill(game, "Rival", "player")
        game.run("wait 1; lua game.bench('Rival')")
    assert game.run("dump mission")[0]["winner"] == "hosts"
