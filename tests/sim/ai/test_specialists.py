"""Each new kind asks a different answer. The player stands at the origin, facing +Y."""

import logging
import math
from itertools import pairwise

import pytest

from mozu.sim.state.drone import MIDDLE
from scenes import ROOT, box, entity, room
from squads import actions, first, follow, guard, until


def creature(player, name="guard"):
    return next(each for each in player.sim.state.creatures if each.name == name)


def modded(play, tmp_path, text, *brushes):
    (folder := tmp_path / "mod/config/enemies").mkdir(parents=True)
    (folder / "custom.toml").write_text(text)
    return play(*brushes, mods=[tmp_path / "mod"])


def kind_file(name):
    return (ROOT / f"config/enemies/{name}.toml").read_text()


def glints_and_shots(player, ticks):
    """For each rifle shot, the ticks for which the scope had glinted, and where he stood."""
    marksman, shots, since = creature(player), [], None
    for _ in range(ticks // 3):
        since = marksman.mind.glints_since or since
        for shot in player.events("wait 3", "shot"):
            shots.append((shot["tick"] - (since or shot["tick"]), shot["origin"]))
            since = None
    return shots


def test_a_marksman_glints_for_a_second_before_every_shot_and_moves_after_two_at_most(play):
    player = play()
    player.run(f"god; difficulty hard; {guard(0, 45, kind='npc_marksman')}")
    shots = glints_and_shots(player, 900)
    assert len(shots) >= 3 and all(warning >= 60 for warning, _ in shots)
    assert math.dist(shots[0][1], shots[2][1]) > 2.5
    assert all(math.hypot(*place[:2]) > 42 for _, place in shots)


@pytest.mark.parametrize(("answer", "is_hit"), [("", True), ("setpos 3 0 0", False)])
def test_whoever_gets_behind_cover_at_the_glint_is_not_hit(play, answer, is_hit):
    player = play(box((1.5, 1, 0), (30, 2, 3)))
    player.run(guard(0, 45, kind="npc_marksman"))
    assert until(player, lambda _: creature(player).mind.glints_since, 300)
    assert (player.after(f"wait 45; {answer}; wait 90")["health"] < 60) == is_hit


def test_a_marksman_keeps_to_his_roof_and_moves_when_shot_at(play):
    player = play(box((-6, 40, 0), (6, 46, 3)))
    player.run("god; spawn npc_marksman 0 41 3.1 180 guard; wait 40")
    player.run("lookat 0.7 41 4.5; +aim; wait 20; +attack; wait 1; -attack")
    frames = follow(player, 420, 20)
    assert "relocate" in actions(frames[:2])
    assert max(abs(each["guard"]["pos"][0]) for each in frames) > 2
    assert min(each["guard"]["pos"][2] for each in frames) > 2.9


def test_a_marksman_draws_his_pistol_at_close_quarters(play):
    shots = play().events(f"god; {guard(0, 6, kind='npc_marksman')} wait 150", "shot")
    assert {each["weapon"] for each in shots} == {"pistol"}


def test_a_rusher_shouts_and_weaves_in_at_a_sprint_to_kill_from_close(play):
    player = play()
    player.run(guard(0, 30, kind="npc_rusher"))
    places = [each["guard"]["pos"] for each in follow(player, 600, 10)]
    events = player.events()
    sideways = [after[0] - before[0] for before, after in pairwise(places) if 8 < after[1] < 28]
    assert sum(one * other < 0 for one, other in pairwise(sideways)) >= 3
    assert max(math.dist(*pair) for pair in pairwise(places)) > 5.0 / 6
    assert first(events, "callout") < first(events, "shot") - 120
    assert all(each["origin"][1] < 7.5 for each in events if each["kind"] == "shot")
    assert first(events, "death", target="player")


def test_a_rusher_comes_by_the_covered_way_where_there_is_one(play):
    player = play(box((3, 3, 0), (3.5, 26, 3)))
    player.run(f"god; {guard(0, 30, kind='npc_rusher')}")
    places = [each["guard"]["pos"] for each in follow(player, 360, 10)]
    halfway = [x for x, y, _ in places if 8 < y < 22]
    assert halfway and min(halfway) > 3.5


def test_a_civilian_runs_from_gunfire_cowers_and_goes_back_when_it_is_over(play):
    player = play()
    player.run(f"{guard(4, 6, kind='npc_civilian')} wait 30; +attack; wait 2; -attack")
    frames = follow(player, 360, 20)
    assert actions(frames)[-2:] == ["flee", "cower"] and math.hypot(*frames[-1]["guard"]["pos"]) > 13
    assert creature(player).gesture == "cower"
    assert player.run("wait 400") == [] and player.actor("guard")["action"] == "return"


def test_nobody_fights_a_civilian_or_fires_through_one(play):
    player = play()
    player.run(f"god; {guard(0, 14)} {guard(-8, 0, 0, 'ally', 'npc_friend')}")
    player.run(guard(0, 7, 0, "local", "npc_civilian"))
    events = player.events("wait 300")
    assert first(events, "shot", by="guard") and first(events, "shot", by="ally")
    assert not first(events, "hit", target="local")


@pytest.mark.parametrize(("allowed", "status"), [(None, "lost"), (1, "playing"), (-1, "playing")])
def test_killing_a_civilian_loses_a_mission_unless_the_level_allows_it(play, allowed, status):
    player = play(**({} if allowed is None else {"civilian_deaths": allowed}))
    events = player.events(f"{guard(0, 3, kind='npc_civilian')} wait 30; +attack; wait 15; -attack")
    assert first(events, "message", text="You have killed a civilian") == first(events, "death") > 0
    (score,) = player.run("dump players")[0]["items"]
    assert (player.sim.state.status, score["kills"], score["civilians"]) == (status, 0, 1)


def test_in_a_skirmish_civilians_stay_and_cost_points(play):
    player = play(entities=[entity("npc_civilian", at=(0, 3, 1))])
    (score,) = player.run("skirmish; wait 30; +attack; wait 15; -attack; dump players")[-1]["items"]
    assert (player.sim.state.status, score["points"], player.lua("skirmish.men_left")) == ("playing", -500, 0)


def beat(*places):
    return [
        entity("path_corner", at=place, targetname=f"c{index}", target=f"c{(index + 1) % len(places)}")
        for index, place in enumerate(places)
    ]


def flown(player, ticks):
    """Where its middle has been. It must never have been in anything."""
    places = [each["guard"]["pos"] for each in follow(player, ticks, 5)]
    middles = [(x, y, z + MIDDLE) for x, y, z in places]
    collision = player.sim.level.collision
    assert all(collision.has_room((x, y, z - 0.4), 0.4, 0.8, 0.02) for x, y, z in middles)
    return middles


def test_a_drone_patrols_at_height_and_over_what_is_in_its_way(play):
    drone = entity("npc_drone", at=(-4, 20, 1), targetname="guard", target="c1")
    player = play(box((-0.5, 0, 0), (0.5, 60, 5)), entities=[drone, *beat((-4, 20, 0.5), (4, 20, 0.5))])
    player.run("setpos 0 -50 0")
    middles = flown(player, 780)
    turned = next(index for index, (x, _, _) in enumerate(middles) if x > 3.5)
    assert min(x for x, _, _ in middles[turned:]) < -3.5
    assert min(z for _, _, z in middles) > 3.5


def test_a_drone_hangs_over_whoever_it_finds_and_brings_soldiers_by_radio(play):
    player = play()
    player.run(f"god; {guard(0, 14, kind='npc_drone')} {guard(45, 30, -90, 'far')} wait 120")
    assert (player.actor("guard")["action"], player.actor("far")["mood"]) == ("track", "idle")
    player.run("+right; wait 240; -right; wait 90")
    assert player.actor("far")["mood"] == "excited"
    assert math.dist(player.actor("guard")["pos"][:2], player.after()["pos"][:2]) < 9


@pytest.mark.parametrize(("distance", "is_found"), [(7, True), (24, False)])
def test_at_night_a_drone_finds_only_one_whom_its_light_falls_on(play, distance, is_found):
    player = play(sun="off")
    player.run(f"+crouch; wait 20; {guard(0, distance, kind='npc_drone')}")
    assert ("track" in actions(follow(player, 360, 30))) == is_found


def test_a_drone_shot_down_before_it_reports_crashes_and_has_told_nobody(play):
    player = play()
    player.run(
        f"give pistol_suppressed; +aim; wait 60; {guard(45, 30, -90, 'far')} {guard(0, 8, kind='npc_drone')}"
    )
    events = []
    while player.actor("guard")["health"] > 0 and player.sim.state.tick < 200:
        x, y, z = player.actor("guard")["pos"]
        events += player.events(f"lookat {x} {y} {z + MIDDLE}; +attack; wait 1; -attack; wait 12")
    events += player.events("wait 180")
    assert first(events, "death", target="guard") < first(events, "shatter")
    assert player.actor("guard")["pos"][2] + MIDDLE < 0.25 and not creature(player).is_flashlight_on
    assert player.actor("far")["mood"] == "idle"


@pytest.mark.parametrize(("radius", "gets_in"), [(0.4, True), (0.9, False)])
def test_a_drone_follows_indoors_only_if_it_fits(play, tmp_path, radius, gets_in):
    hut = [box((-4, -4, 3), (4, 4, 3.2)), box((-4, -4.2, 0), (4, -4, 3)), box((-4, 4, 2.2), (4, 4.2, 3))]
    hut += [box((x, -4, 0), (x + 0.2, 4, 3)) for x in (-4.2, 4)]
    hut += [box((-4, 4, 0), (1.4, 4.2, 3)), box((2.6, 4, 0), (4, 4.2, 3))]
    player = modded(play, tmp_path, kind_file("drone").replace("0.4", str(radius)), *hut)
    player.run(
        f"setpos -2 -2 0; {guard(-6, 10, 0, kind='npc_custom')} lookat -2 -4 1.6; +attack; wait 2; -attack"
    )
    assert any(abs(x) < 4 and abs(y) < 3.8 and z < 3 for x, y, z in flown(player, 420)) == gets_in


def test_a_drone_goes_where_it_is_sent_but_never_out_of_the_level(play):
    player = play(floor=room((-8, -8, 0), (8, 8, 3)))
    player.run(f"ignoreall; {guard(0, 4, kind='npc_drone')} goto guard 500 4 90")
    middles = flown(player, 300)
    assert middles[-1][0] > 6 and all(x < 8 and z < 3 for x, _, z in middles)


def test_a_mod_can_give_a_shield_to_a_rusher(play, tmp_path):
    player = modded(play, tmp_path, kind_file("shield").replace('["shield"]', '["shield", "rusher"]'))
    player.run(f"god; {guard(0, 20, kind='npc_custom')}")
    assert "rush" in actions(follow(player, 90))


def test_a_misspelt_behaviour_is_told_with_its_line_and_the_nearest_word(play, tmp_path, caplog):
    with caplog.at_level(logging.WARNING):
        modded(play, tmp_path, kind_file("rusher").replace('["rusher"]', '["radio", "rushr"]'))
    assert "custom.toml:3: behaviours" in caplog.text and "did you mean 'rusher'?" in caplog.text


def test_every_kind_saves_and_loads_in_the_thick_of_it(play):
    player = play()
    kinds = ("marksman", 40), ("shield", 20), ("soldier", 22), ("rusher", 25), ("drone", 12), ("civilian", 9)
    player.run(
        "god;"
        + "".join(guard(2 * n - 5, y, name=kind, kind=f"npc_{kind}") for n, (kind, y) in enumerate(kinds))
    )
    player.run("wait 30; +attack; wait 3; -attack; wait 60; save thick; wait 90")
    played = player.game.world.hash()
    player.run("load thick; wait 90")
    assert player.game.world.hash() == played


def test_a_save_is_refused_if_its_drone_is_now_a_man(play, monkeypatch):
    player = play()
    player.run(guard(0, 9, kind="npc_drone"))
    snapshot, kinds = player.game.world.snapshot(), player.sim.catalog.enemies
    monkeypatch.setitem(kinds, "npc_drone", kinds["npc_soldier"])
    with pytest.raises(ValueError, match="needs a mod that has npc_drone"):
        player.game.world.restore(snapshot)
