"""Choosing weapons and a squad, and carrying no more guns than that."""

import pytest

from scenes import box, entity, write_level, write_mod

SMALL = box((-8, -8, -1), (8, 12, 0))


@pytest.fixture
def armed(play):
    def start(loadout="ak47 uzi pistol club", armoury="all -rocket", **options):
        return play(floor=SMALL, loadout=loadout, armoury=armoury, **options)

    return start


def guns(player, name="player"):
    return {gun.kind for gun in player.sim.creature_of(player.sim.player_named(name)).guns}


def mates(player):
    return [(each.mate.leader, each.gun.kind) for each in player.sim.state.creatures if each.mate]


def test_each_players_choice_is_made_up_from_the_level_and_outlasts_a_restart_and_a_save(armed, caplog):
    player = armed(squad=2, usual_squad=1)
    assert guns(player) == {"ak47", "uzi", "pistol", "club"} and mates(player) == [(0, "g36c")]
    player.run("join kei; loadout Sniper, rocket smoke squad lmg shotgun uzi")
    player.run("possess kei; loadout lmg pistol_suppressed squad 0; restart")
    assert "not on offer here: rocket, a squad of 3" in caplog.text
    first = player.game.world.hash()
    player.run("wait 5; save s; loadout m16a2; restart; load s; restart")
    assert player.game.world.hash() == first and player.sim.player.gun.kind == "sniper"
    assert guns(player) == {"sniper", "ak47", "pistol", "smoke", "club"}
    assert guns(player, "kei") == {"lmg", "ak47", "pistol_suppressed", "club"}
    assert mates(player) == [(0, "lmg")]  # kei has the other's place


@pytest.mark.parametrize(
    ("words", "cause"),
    [("snipr", "did you mean 'sniper'"), ("ak47 uzi lmg", "room for 2"), ("squad 4", "at most 3")],
)
def test_a_choice_that_no_armoury_could_meet_is_refused(armed, caplog, words, cause):
    player = armed()
    player.run(f"loadout {words}", may_fail=True)
    assert cause in caplog.text and not player.game.wishes


def test_a_third_gun_is_swapped_for_the_one_in_hand_which_keeps_its_rounds(armed):
    player = armed()
    player.run("+attack; wait 12; -attack; spawn weapon_lmg 0 1 0; spawn weapon_mine 0 0 0; wait 30")
    left = player.sim.player.guns[-2].ammo + player.sim.player.guns[-2].reserve
    assert guns(player) == {"ak47", "uzi", "pistol", "club", "mine"} and left < 150
    assert player.after("+use; wait 60; -use; wait 1")["weapon"] == "lmg"
    assert guns(player) == {"lmg", "uzi", "pistol", "club", "mine"}
    state = player.after("save s; load s; +use; wait 2")
    assert (state["weapon"], state["ammo"] + state["reserve"]) == ("ak47", left)


def test_a_fifth_kind_of_equipment_is_swapped_for_another(armed):
    player = armed("ak47 grenade smoke stone")
    player.run("spawn weapon_mine 0 0 0; wait 5; spawn weapon_flare 0 1 0; wait 60")
    assert guns(player) == {"ak47", "grenade", "smoke", "stone", "mine"}
    player.run("+use; wait 1; -use; wait 5")
    assert guns(player) == {"ak47", "grenade", "smoke", "stone", "flare"}
    player.run("spawn weapon_binoculars 0 3 0; autoplay 1")
    assert "binoculars" not in guns(player) and player.sim.state.players[0].pilot.spotted


def test_with_no_armoury_or_in_a_mode_without_one_he_carries_all_that_he_finds(armed):
    found = "lmg", "grenade", "smoke", "stone", "mine", "flare"
    for player in (armed(armoury=""), armed()):
        player.run("skirmish" if player.sim.state.rules.limits_guns else "loadout sniper; restart")
        player.run(";".join(f"spawn weapon_{each} 0 0 0" for each in found) + "; wait 5")
        assert guns(player) >= {"ak47", "uzi", *found} and "sniper" not in guns(player)


def test_what_he_carries_out_is_on_offer_next_and_what_the_armoury_lacks_is_issued(armed, tmp_path):
    write_level(tmp_path, name="two", floor=SMALL, armoury="uzi g36c", loadout="g36c sniper flare")
    player = armed("rocket lmg pistol", "", next="two")
    (told,) = player.run("next; loadout")
    assert guns(player) == set(told["weapons"]) == {"lmg", "sniper", "pistol", "flare"}
    assert set(told["offer"]["primary"]) == {"uzi", "g36c", "rocket", "lmg"}


def test_a_mode_has_its_own_armoury_with_a_mods_weapon_and_the_squad_joins_where_it_puts_him(play, tmp_path):
    files = {
        "modes/raid.lua": "game.move('player', { 4, 8, 0 })",
        "config/armouries.toml": "[Raid]\nsquad = 1",
        "config/weapons/stub.toml": 'base = "uzi"\nslot = "sidearm"',
    }
    player = play(floor=SMALL, mods=[write_mod(tmp_path / "mod", files)])
    player.run("loadout stub; mode raid")
    assert guns(player) == {"ak47", "stub"}
    assert player.sim.position(player.sim.state.creatures[1]) == pytest.approx((4, 8, 0), abs=2)


def test_the_bot_leaves_an_empty_gun_for_a_better_one_and_only_once(armed):
    goal = entity("info_objective", at=(0, 10, 0.5), message="Go")
    player = armed("ak47 shotgun pistol", entities=[entity("weapon_m16a2", at=(2, 4, 0)), goal])
    rifle = player.sim.player.gun
    rifle.ammo = rifle.reserve = 0
    taken = player.events("autoplay 8", "pickup")
    assert guns(player) == {"m16a2", "shotgun", "pistol"} and len(taken) == 1
