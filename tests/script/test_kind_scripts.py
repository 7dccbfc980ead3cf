"""The scripts that weapons and enemies bring, and the events that they live by."""

import re

import pytest

from manual import section
from mozu.app.hot_reload import HotReloader
from mozu.core.content.files import CONTENT_ROOT
from scenes import ROOT, Player, box, entity, write_mod

SMALL = box((-15, -15, -1), (15, 15, 0))
MANUAL = section("lua-mods.md") + section("lua-game-modes.md", "A first mode")
SAMPLES = dict(re.findall(r"`([\w/]+\.(?:lua|toml))`[^`]*:\n\n```\w+\n(.*?)```", MANUAL, re.DOTALL))
GHOUL = 'description = ""\nbehaviour = "soldier"\nmodels = ["models/people/soldier.bam"]\nweapon = "none"\n'
GHOUL += 'health = 100\nscript = "Ghoul.lua"\n'


@pytest.fixture
def modded(play, tmp_path):
    def start(files, *brushes, **level):
        return play(*brushes, mods=[write_mod(tmp_path / "mod", files)], floor=SMALL, **level)

    return start


def man(y, name="man", classname="npc_soldier", x=0):
    return entity(classname, at=(x, y, 0.75), targetname=name, angle=90)


def test_blasts_impacts_bounces_and_hits_say_whose_they_are_and_of_what_weapon(modded, said):
    listener = """for _, kind in ipairs { "explosion", "impact", "bounce", "hit" } do
      game.on(kind, function(e) game.message(("%s %s %s %d"):format(kind, e.by, e.weapon, #e.pos)) end) end"""
    player = modded({"scripts/all.lua": listener}, entities=[man(9)], loadout="pistol")
    shot = "wait 50; +attack; wait 1; -attack"
    player.run(f"god; ignoreall; setang 0 -60; {shot}; give grenade; {shot}; wait 230")
    player.run(f"give rocket; wait 30; lookat 0 9 1; {shot}; wait 20")
    assert set(said(player)) == {
        *(f"{kind} player grenade 3" for kind in ("impact", "bounce", "explosion", "hit")),
        *(f"{kind} player rocket 3" for kind in ("impact", "explosion", "hit")),
        "impact player pistol 3",
    }


def test_a_thrown_thing_has_one_impact_and_a_barrel_is_the_weapon_of_its_own_blast(play):
    player = play(box((-3, 6, 0), (3, 7, 3)), floor=SMALL, entities=[entity("misc_barrel", at=(2, 5, 0))])
    thrown = "lua game.launch('grenade', { 0, 4, 1 }, { 0, 6, 0 }, 'player')"
    events = player.events(f"god; {thrown}; wait 230", "impact", "bounce", "explosion")
    (impact,) = [each for each in events if each["kind"] == "impact"]
    assert impact["normal"] == pytest.approx([0, -1, 0]) and impact["projectile"] == events[1]["projectile"]
    assert len(events) > 4
    assert [(each["by"], each["weapon"]) for each in events[-2:]] == [
        ("player", "grenade"),
        ("player", "barrel"),
    ]


def test_an_enemys_script_begins_with_the_first_of_him_and_knows_namesakes_apart(modded, said):
    script = """local own = game.own()
      game.on("spawn", own, function(e) game.memory("#" .. e.who_id).rank = e.who_id end)
      game.on_hit(own, function(hit) return 1 end)
      game.behaviour("count", { { run = function(me)
        game.direct(me.name) game.message(game.memory(me.name).rank) game.wait(99) end } })
      game.behave(own, "count")"""
    files = {"config/enemies/ghoul.toml": GHOUL, "config/enemies/ghoul.lua": script, "modes/m.lua": ""}
    player = modded(files, entities=[man(9)])
    assert not player.sim.state.mod_scripts
    assert said(player, "spawn npc_ghoul 3 3 0 0 twin; spawn npc_ghoul 5 5 0 0 twin; wait 7") == ["3", "4"]
    hits = player.events("lua game.hurt('twin', 50) game.hurt('man', 50)", "hit")
    assert [hit["damage"] for hit in hits] == [1, 50]
    player.run("lua game.direct('#3', { prone = true }); wait 13")
    assert player.sim.state.creatures[2].role.held
    player.run("mode m; lua game.hurt(game.spawn('npc_ghoul', 3, 3, 0), 500)")
    assert said(player, "wait 7") == ["2"]


def test_an_edited_script_of_an_enemy_begins_again_alone_and_a_mods_begins_the_level(modded, said, caplog):
    ticker = "game.on('spawn', game.own(), function() game.message(%r) game.wait(1) game.message('late') end)"
    files = {"config/enemies/ghoul.toml": GHOUL, "config/enemies/ghoul.lua": ticker % "old"}
    player = modded(files, entities=[man(9, "it", "npc_ghoul")])
    reloader, mod = HotReloader(player.game), player.game.user_folder.parent / "mod"

    def after_saving(name, text, commands="wait 10"):
        reloader.look()
        write_mod(mod, {name: text})
        reloader.look(), reloader.look()
        return said(player, commands)

    assert said(player, "wait 10") == ["old"]
    assert after_saving("config/enemies/ghoul.lua", ticker % "newer") == ["newer"]
    assert after_saving("config/enemies/ghoul.lua", "\n(", "wait 70") == ["late"]
    assert "config/enemies/ghoul.lua:2" in caplog.text and player.sim.state.tick == 90
    assert after_saving("config/enemies/notes.txt", "") == [] and caplog.text.count("ghoul.lua:2") == 1
    assert after_saving("config/enemies/ghoul.lua", "") == []
    assert after_saving("scripts/new.lua", "game.message('hello')") == ["hello"]
    assert after_saving("modes/other.lua", "game.message(1)") == [] and player.sim.state.tick == 20
    assert said(player, "mode other") == ["1", "hello"]
    assert after_saving("modes/other.lua", "game.message(22)") == ["22", "hello"]


def test_a_script_that_is_not_there_or_a_class_that_is_not_is_named(modded, caplog):
    files = {"config/enemies/ghoul.toml": GHOUL, "config/enemies/ghool.lua": ""}
    player = modded(files)
    player.run("spawn npc_ghoul 3 3 0; wait 2; lua game.on('hit', '@npc_goul', print)", may_fail=True)
    assert "ghoul.toml:6: there is no script 'Ghoul.lua' beside this file; did you mean" in caplog.text
    assert "did you mean 'npc_ghoul'" in caplog.text


def test_the_examples_seeker_climbs_over_cover_and_its_medic_undoes_the_wound(tmp_path):
    player = Player(f"{CONTENT_ROOT}/maps/holdout.map", tmp_path, mods=[ROOT / "examples/holdout"])
    fire = "+attack; wait 1; -attack"
    player.run("god; ignoreall; wait 60; lookat -7 18 3; lua game.direct('sentry')")
    assert player.run("trace -3 4.5 1.6 -7 18 1.2")[0]["distance"] < 12
    player.run(f"{fire}; wait 20; save flying")
    (hit, *_) = player.events("wait 120", "hit")
    assert (hit["target"], hit["by"], hit["weapon"]) == ("sentry", "player", "seeker")
    assert 0 < player.actor("sentry")["health"] < 50
    after = player.game.world.hash()
    player.run("load flying; wait 120")
    assert player.game.world.hash() == after
    player.run("wait 420")
    assert player.actor("sentry")["health"] == 100
    for _ in range(3):
        player.run("lua game.hurt('sentry', 30); wait 150")
    assert player.actor("sentry")["health"] == 70
    player.run("lua for _, name in ipairs(game.actors()) do game.hurt(name, 999) end; wait 2")
    assert player.sim.state.status == "won"
    player.game.close()


def test_the_manuals_mode_mod_and_grenades_work_together(modded):
    grenade = (ROOT / "config/weapons/grenade.toml").read_text("utf-8").partition("[blast]")[0]
    tables = {f"config/weapons/{it}.toml": f'script = "{it}.lua"\n{grenade}' for it in ("cluster", "dazzler")}
    player = modded(SAMPLES | tables)
    stunned = player.events("lua game.launch('dazzler', { 0, 2, 1 }, { 0, 0, 0 }); wait 200", "stunned")
    assert [(each["who"], each["blind"]) for each in stunned] == [("player", 4)]
    assert player.sim.state.smoke.size
    player.run("mode hunt; god; ignoreall; give cluster; setang 0 -30; wait 40; +attack; wait 1; -attack")
    assert [each["by"] for each in player.events("wait 440", "explosion")] == ["player"] * 5
    player.sim.player.health = 10.0
    player.run(
        "lua for _, man in ipairs(game.actors()) do game.hurt(man, 999, { by = 'player' }) end; wait 1"
    )
    assert (player.sim.state.status, player.sim.player.health, player.game.player.score.kills) == (
        "won",
        100,
        3,
    )
