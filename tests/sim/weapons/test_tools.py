import math

import pytest

from gunplay import PEACE, TAP, hold
from mozu.sim.command import Command
from mozu.sim.definitions.weapons import Smoke, Stun
from mozu.sim.physics.flashbangs import bang
from mozu.sim.physics.objects import dangers
from mozu.sim.physics.smoke import release_smoke
from mozu.sim.state.mind import NOBODY
from mozu.sim.weapons.bot_use import lob, throw_angles
from scenes import ROOT, box
from squads import first, guard

LOB = f"{hold('grenade')}; wait 50"


def test_a_flashbang_blinds_and_deafens_by_distance_facing_and_walls(play):
    player = play(box((-3.2, 8, 0), (-3, 12, 3)), box((-1, 13, 0), (1, 13.1, 3), "glass"))
    men = {"facing": (3, 10, 90), "turned": (3, 11, 270), "far": (10, 10, 90), "beyond": (15, 10, 90)}
    men |= {"walled": (-3.8, 10, 270), "glazed": (0, 13.7, 180)}
    player.run("".join(guard(*place, name) for name, place in men.items()))
    bang(player.sim, (0.0, 10.0, 0.05), "flashbang", Stun(), None)
    blind = {each.name: each.blinded_until / 60 for each in player.sim.state.creatures}
    deaf = {each.name: each.deafened_until / 60 for each in player.sim.state.creatures}
    assert (
        blind["facing"] == blind["glazed"] == 5 and 1.5 < blind["far"] < 2.5 and 0.5 < blind["turned"] < 1.5
    )
    assert blind["walled"] == blind["beyond"] == deaf["beyond"] == 0
    assert deaf["facing"] == deaf["turned"] == 8 > deaf["far"] > deaf["walled"] > 0


def test_a_flashbang_stuns_its_thrower_hurts_nobody_and_is_nothing_to_run_from(play):
    player = play(loadout="ak47 flashbang")
    player.run(f"setang 0 -65; {LOB}")
    assert player.sim.state.physics_objects and dangers(player.sim) == []
    heard, stunned = player.events("wait 100", "bang", "stunned", "hit", "explosion")
    assert (heard["by"], stunned["who"], stunned["deaf"]) == ("player", "player", 8)
    assert player.sim.player.blinded_until > player.sim.state.tick


def test_the_grenade_key_lobs_a_frag_until_something_else_is_chosen(play):
    player = play(loadout="ak47 smoke flare grenade stone")
    script = f"god; setang 0 30; {LOB};" + f"{hold('throwable')}; {LOB};" * 4
    thrown = [each["weapon"] for each in player.events(script, "shot")]
    assert thrown == ["grenade", "smoke", "stone", "flare", "grenade"]
    assert player.after()["weapon"] == "ak47"


@pytest.mark.parametrize(
    ("weapon", "kind"), [("smoke", "smoke"), ("flashbang", "bang"), ("stone", "distraction")]
)
def test_a_bot_lobs_what_it_names_to_where_it_is_advised(play, weapon, kind):
    player, target = play(loadout=f"ak47 grenade {weapon}"), (4, 12, 0)
    me = player.sim.player
    me.command = Command(*throw_angles(player.sim, me, target, weapon))
    assert lob(me, weapon)
    player.run(f"setang {me.command.heading} {me.command.pitch}")
    player.game.controls.weapon = me.command.weapon
    [event] = player.events(f"{hold('grenade')}; wait 220", kind)
    assert math.dist(event["pos"], target) < 3 and me.gun.kind == "ak47" and not lob(me, "flare")


def test_a_stone_sends_a_guard_to_look_and_tells_him_of_no_foe(play):
    player = play(box((-20, 3, 0), (-1, 3.3, 3)), loadout="ak47 stone")
    [landed] = player.events(f"{guard(-8, 10, 0)} setang 0 -5; {LOB}; wait 30", "distraction")
    mind = player.sim.state.creatures[1].mind
    assert (mind.mood, mind.lead.foe) == ("alert", NOBODY)
    player.run("setpos -10 0 0; wait 300")
    assert math.dist(player.actor("guard")["pos"], landed["pos"]) < 3


@pytest.mark.parametrize(("weapon", "is_noticed"), [("pistol", True), ("pistol_suppressed", False)])
def test_a_suppressed_shot_in_the_dark_is_neither_heard_nor_seen(play, weapon, is_noticed):
    player = play(sun="off", loadout=weapon)
    events = player.events(
        f"{guard(6, 0, 270)} {guard(0, 45, name='far')} setang 40 20; {TAP}; wait 20; {TAP}; wait 20"
    )
    assert first(events, "shot", by="player")
    assert [bool(first(events, "mood", who=who)) for who in ("guard", "far")] == [is_noticed] * 2


def test_one_key_raises_binoculars_and_puts_them_away(play):
    player = play(loadout="ak47 pistol binoculars")
    assert player.after(f"{hold('binoculars')}; wait 30")["weapon"] == "binoculars"
    assert player.sim.player.is_aiming
    assert player.after(f"{hold('binoculars')}; wait 45")["weapon"] == "ak47"
    assert not player.sim.player.is_aiming


def test_binoculars_mark_whoever_is_held_in_view_for_the_team_and_for_a_while(play):
    player = play(box((1, 20, 0), (3, 21, 3)), loadout="ak47 binoculars")
    men = guard(0, 50, 0) + guard(2.8, 50, 0, "walled") + guard(-15, 50, 0, "aside")
    assert player.events(f"{PEACE}; {men} {hold('binoculars')}; wait 45; setang 90; wait 12", "marked") == []
    [marked] = player.events("setang 0; wait 90", "marked")
    assert (marked["target"], marked["by"], marked["side"]) == ("guard", "player", "player")
    player.run("setang 90; wait 12; save marked; load marked")
    [mark] = player.sim.state.marks
    assert (mark.team, mark.target) == ("player", 1) and mark.until > player.sim.state.tick
    player.sim.state.tick += 30 * 60
    player.run("wait 1")
    assert player.sim.state.marks == []


def test_binoculars_mark_nobody_through_smoke(play):
    player = play(loadout="ak47 binoculars")
    release_smoke(player.sim, (0.0, 20.0, 0.1), Smoke(spreads=0.2))
    assert player.events(f"{PEACE}; {guard(0, 40, 0)} {hold('binoculars')}; wait 90", "marked") == []


def test_a_script_hears_of_each_tool_and_a_mods_weapon_can_combine_them(play, tmp_path):
    (folder := tmp_path / "mod/config/weapons").mkdir(parents=True)
    tables = "\n[smoke]\nradius = 2\n[distraction]\n"
    (folder / "both.toml").write_text(
        (ROOT / "config/weapons/flashbang.toml").read_text("utf-8") + tables, "utf-8"
    )
    kinds = ("throwable", "distraction", "bang", "stunned", "smoke", "marked")
    script = "".join(f"game.on('{kind}', function() game.message('{kind}') end)\n" for kind in kinds)
    (tmp_path / "level.lua").write_text(script, "utf-8")
    player = play(loadout="binoculars both", mods=[tmp_path / "mod"])
    looking = f"{PEACE}; {guard(0, 30, 0)} {hold('binoculars')}; wait 70"
    told = player.events(f"{looking}; {hold('throwable')}; setang 180 -60; {LOB}; wait 100", "message")
    assert [each["text"] for each in told] == ["marked", *kinds[:-1]]
