import math
import tomllib
from itertools import pairwise

import pytest

from gunplay import TAP, WEAPONS
from mozu.sim.ai.callouts import CALLOUTS, WORDINGS
from scenes import ROOT, Player, box, entity
from squads import BEHIND_PLANKS, FAR_AWAY, HIDEAWAY, PLANKS, actions, first, follow, guard, rank, until
from trials import COURTYARD, hunt, wins_the_courtyard

CRATE = box((3, 13, 0), (5, 14, 2.2))


@pytest.fixture
def odds(tmp_path):
    """A mod that makes a squad's plans certain, or rules them out."""

    def mod(suppression=0, grenades=0):
        row = f"damage = 1\nreaction = 1\naim_error = 1\n{suppression = }\n{grenades = }\n"
        (tmp_path / "mod" / "config").mkdir(parents=True)
        tables = "".join(f"[{name}]\n{row}" for name in ("easy", "normal", "hard"))
        (tmp_path / "mod" / "config" / "difficulties.toml").write_text(tables)
        return [tmp_path / "mod"]

    return mod


def is_hidden(player, actor):
    x, y, z = actor["pos"]
    trace = player.run("trace {} {} {} {} {} {}".format(*player.after()["eye"], x, y, z + 0.9))[0]
    return trace["hit"] and trace["entity"] != actor["name"]


def test_he_fires_in_bursts_and_misses_some(play):
    events = play().events(f"god; {guard(0, 20)} wait 480")
    shots = [each["tick"] for each in events if each["kind"] == "shot"]
    pauses = sum(later - earlier > 20 for earlier, later in pairwise(shots))
    assert 3 <= pauses <= len(shots) / 2
    assert 0 < sum(each["kind"] == "hit" for each in events) < 0.8 * len(shots)


@pytest.mark.parametrize(("difficulty", "slots"), [("easy", 2), ("normal", 3)])
def test_eight_soldiers_take_turns_at_a_few_attack_slots(play, difficulty, slots):
    shots = play().events(f"god; difficulty {difficulty}; {rank(8)} wait 900", "shot")
    at_once = [{each["by"] for each in shots if 0 <= each["tick"] - shot["tick"] < 7} for shot in shots]
    assert max(map(len, at_once)) == slots
    assert len({shot["by"] for shot in shots}) == 8


def test_a_file_of_soldiers_spreads_out_and_nobody_shoots_a_comrade(play):
    events = play().events("god;" + "".join(guard(0, y, name=f"s{y}") for y in (8, 11, 14, 17)) + "wait 700")
    assert {each["target"] for each in events if each["kind"] == "hit"} == {"player"}
    assert len({each["by"] for each in events if each["kind"] == "shot"}) == 4


def test_two_suppress_a_hidden_player_through_planks_while_a_third_goes_round(play, odds):
    player = play(PLANKS, mods=odds(suppression=1))
    player.run(f"god; {guard(2, 22, name='a')} {guard(-1, 22, name='b')} {guard(5, 22, name='c')}")
    player.run(f"setpos 0.6 0.5 0; wait 70; {BEHIND_PLANKS}; wait 30; events")
    frames, events = follow(player, 240), player.events()
    assert sorted(each["action"] for each in frames[12].values()) == ["flank", "suppress", "suppress"]
    gunners = [name for name, each in frames[12].items() if each["action"] == "suppress"]
    for name in gunners:
        assert sum(each["kind"] == "shot" and each["by"] == name for each in events) >= 10
    assert first(events, "impact", material="wood", penetrated=True)
    assert any(first(events, "hit", by=name, target="player") for name in gunners)
    flanker = (frames[12].keys() - gunners).pop()
    assert until(player, lambda actors: actors[flanker]["action"] == "attack", 400)
    assert player.actor(flanker)["pos"][1] < 10


def test_a_grenade_is_announced_and_thrown_to_flush_him_out(play, odds):
    player = play(box((1.5, 2, 0), (8, 2.5, 2)), mods=odds(grenades=1))
    events = player.events(f"god; setpos 0.6 0.5 0; {guard(2, 16)} wait 70; {BEHIND_PLANKS}; wait 420")
    warned = next(each["tick"] for each in events if each.get("text") in ("Frag out!", "Throwing a grenade!"))
    assert warned + 30 < first(events, "shot", weapon="grenade")
    assert math.dist(next(each["pos"] for each in events if each["kind"] == "explosion"), (2.8, 0.5, 0)) < 4
    assert player.actor("guard")["health"] == 100


def test_a_mine_behind_a_corner_catches_the_soldier_who_chases(play, odds):
    walls = box((-9, -2, 0), (-1, 30, 3)), box((1, 1, 0), (9, 30, 3)), box((-9, -3, 0), (30, -1, 3))
    player = play(*walls, mods=odds())
    player.run(
        f"god; give mine; wait 60; setpos 2 0 0; setang -90 -60; {TAP}; wait 70; setpos 0 0 0; wait 120"
    )
    player.run(f"{guard(0, 14)} wait 60; setpos 12 4 0")
    assert "chase" in actions(follow(player, 720))
    assert first(player.events(), "death", target="guard", by="player")


def test_searchers_spread_out_round_where_he_was_last_seen(play, odds):
    player = play(HIDEAWAY, CRATE, PLANKS, mods=odds())
    player.run(f"god; {rank(3)} wait 70; {FAR_AWAY}; wait 600")
    frames = follow(player, 900, 30)
    places = [each["pos"] for frame in frames for each in frame.values() if each["action"] == "search"]
    assert 6 < max(math.hypot(*place) for place in places) < 17
    assert len({(x // 3, y // 3) for x, y, _ in places}) > 10


def test_under_fire_he_runs_to_where_he_cannot_be_seen_and_comes_out_again(play, odds):
    player = play(CRATE, mods=odds())
    player.run(f"god; {guard(0, 14)} lookat -0.9 14 1.5; +aim; wait 40; {TAP}")
    assert until(player, lambda actors: actors["guard"]["action"] == "cover", 120)
    assert until(player, lambda actors: is_hidden(player, actors["guard"]), 180)
    player.run("events")
    assert player.events("wait 420", "shot")


def test_he_reloads_in_cover(play):
    player = play(CRATE)
    player.run(f"god; {guard(0, 14)} wait 1")
    player.sim.state.creatures[1].gun.ammo = 2
    assert until(player, lambda _: player.sim.state.creatures[1].gun.is_reloading, 400)
    assert player.actor("guard")["action"] == "reload"
    assert is_hidden(player, player.actor("guard"))


def test_he_flees_a_grenade_after_a_moment_even_under_ignoreall(play):
    player = play()
    player.run(f"ignoreall; god; give grenade; wait 60; {guard(0, 12)} setang 0 0; {TAP}")
    frames, events = follow(player, 240, 1), player.events()
    fled = next(index for index, frame in enumerate(frames) if frame["guard"]["action"] == "flee") + 62
    blast = next(each["pos"] for each in events if each["kind"] == "explosion")
    assert fled > first(events, "shot") + 18
    assert math.dist(blast, (0, 12, 0)) < 6
    assert player.actor("guard")["health"] == 100


def test_he_runs_from_harm_that_keeps_coming(play):
    fire = entity("trigger_hurt", box((-1, 19, 0), (1, 21, 2), "trigger"), dmg=5)
    player = play(entities=[fire])
    player.run(f"ignoreall; {guard(0, 20)}")
    assert "flee" in actions(follow(player, 300))
    assert math.dist(player.actor("guard")["pos"], (0, 20, 0)) > 4


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_soldier_uses_any_weapon(play, weapon):
    player = play(
        entities=[entity("npc_soldier", at=(0, 13, 0.1), angle=270, weapon=weapon, targetname="guard")]
    )
    is_harmless = weapon in ("claymore", "mine", "flare")
    player.run("god")
    assert any(player.events("wait 60", "shot" if is_harmless else "hit") for _ in range(12))
    assert player.actor("guard")["health"] == 100


def test_the_heavy_is_slower_and_stands_his_ground(play):
    player = play(CRATE)
    player.run(f"ignoreall; {guard(-9, 9, 0)} {guard(-12, 9, 0, 'heavy', 'npc_heavy')}")
    player.run("goto guard -9 30 0; goto heavy -12 30 0; wait 120")
    assert player.actor("heavy")["pos"][1] < player.actor("guard")["pos"][1] - 2
    player = play(CRATE)
    player.run(f"god; {guard(0, 14, kind='npc_heavy')} lookat -0.9 14 1.5; +aim; wait 40; {TAP}")
    assert "cover" not in actions(follow(player, 240))


def test_sixty_four_alerted_at_once_think_a_few_at_a_time_and_all_get_an_answer(play):
    player = play(box((-9, 6, 0), (9, 7, 3)))
    player.run(
        "god;" + "".join(guard(x * 2 - 7, 12 + y * 2, name=f"s{x}{y}") for x in range(8) for y in range(8))
    )
    minds = [each.mind for each in player.sim.state.creatures[1:]]
    player.run(f"setang 180 0; {TAP}; wait 1")
    assert {mind.mood for mind in minds} == {"alert"}
    for mind in minds:
        mind.state, mind.question = "advance", "firing_place"
    waiting = [64]
    while waiting[-1]:
        player.run("wait 1")
        waiting.append(sum(mind.question is not None and mind.asked_at < 6 for mind in minds))
    assert max(before - after for before, after in pairwise(waiting)) <= 2
    assert len(waiting) < 150


def test_a_fight_goes_on_the_same_from_a_save(play, odds):
    player = play(PLANKS, CRATE, mods=odds(suppression=1, grenades=1))
    player.run(f"god; {rank(4)} wait 70; {BEHIND_PLANKS}; wait 130; save fight")
    assert player.run("wait 600; dump hash") == player.run("load fight; wait 600; dump hash")


def test_every_call_out_has_its_words():
    texts = tomllib.loads((ROOT / "languages" / "en-US.toml").read_text(encoding="utf-8"))
    wanted = {f"callout.{name}.{index + 1}" for name in CALLOUTS for index in range(WORDINGS)}
    assert {key for key in texts if key.startswith("callout.")} == wanted


def test_careless_play_on_normal_is_fatal_and_careful_play_wins(play):
    assert sum(wins_the_courtyard(play(*COURTYARD, seed=seed), "charge") for seed in range(12)) <= 4
    assert sum(wins_the_courtyard(play(*COURTYARD, seed=seed), "careful") for seed in range(12)) >= 7


def test_eight_soldiers_hunt_a_roaming_player_through_a_public_level(public_data, tmp_path):
    player = Player(public_data / "map" / "lqdm13.map", tmp_path)
    tally = hunt(player, 25)
    player.game.close()
    assert tally["stuck"] == tally["out of the world"] == tally["friendly fire"] == 0
    assert tally["hit"] > 10
    assert tally["metres roamed"] > 40
