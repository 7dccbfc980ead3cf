import pytest

from gunplay import GUNS, PEACE, TAP, TOOLS, WEAPONS, count_shots, damage_to, hold, soldier, take
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.content.tables import read_table
from mozu.core.errors import ContentError
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.weapons import WeaponKind
from scenes import ROOT

AK47 = (ROOT / "config/weapons/ak47.toml").read_text(encoding="utf-8")


def test_every_weapon_is_one_file_whose_model_and_name_exist(play):
    weapons, texts = load_catalog().weapons, play().game.texts
    assert sorted(weapons) == sorted(WEAPONS + TOOLS)
    assert all(content(kind.model).exists and texts(kind.title) != kind.title for kind in weapons.values())


@pytest.mark.parametrize("weapon", WEAPONS[1:])
def test_a_given_weapon_is_loaded_and_ready_within_two_seconds(play, weapon):
    player = play()
    state, kind = player.after(take(weapon)), player.sim.catalog.weapons[weapon]
    assert (state["weapon"], state["ammo"]) == (weapon, kind.magazine)
    assert state["reserve"] > 0
    [shot] = player.events(f"{TAP}; wait 60", "shot")
    assert (shot["by"], shot["weapon"]) == ("player", weapon)


@pytest.mark.parametrize("weapon", GUNS)
def test_every_gun_hurts_what_its_sights_point_at(play, weapon):
    player = play()
    events = player.events(f"{PEACE}; {soldier(0, 8)}; {take(weapon)}; lookat 0 8 1.2; +aim; wait 20; {TAP}")
    assert damage_to(events) > 10


def test_a_copy_of_a_weapons_file_is_a_new_weapon(play, tmp_path):
    folder = tmp_path / "mod/config/weapons"
    folder.mkdir(parents=True)
    (folder / "drum.toml").write_text(AK47.replace("magazine = 30", "magazine = 75"), encoding="utf-8")
    player = play(mods=[tmp_path / "mod"])
    assert player.after("spawn weapon_drum 0 0 0; wait 60")["weapon"] == "drum"
    assert count_shots(player, hold("attack", 600)) == 75


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("magazine = 30", "magazine = 0", "magazine"),
        ("magazine = 30", "magazin = 30", "magazine"),
        ('["auto", "semi"]', '["laser"]', "modes"),
        ("draw = 0.6", 'draw = 0.6\naction = "place"', "blast"),
    ],
)
def test_a_mistake_in_a_weapons_file_is_named(tmp_path, old, new, cause):
    (tmp_path / "bad.toml").write_text(AK47.replace(old, new), encoding="utf-8")
    with pytest.raises(ContentError, match=cause):
        read_table(File.on_disk(tmp_path / "bad.toml"), WeaponKind)


def test_a_number_key_cycles_through_its_group_and_q_goes_back(play):
    player = play(loadout="pistol ak47 g36c m16a2")
    keys = ["weapon_group 3"] * 4 + ["weapon_last", "weapon_group 5", "weapon_next", "weapon_previous"]
    drawn = [player.after(f"{key}; wait 2")["weapon"] for key in keys]
    assert drawn == ["ak47", "g36c", "m16a2", "ak47", "m16a2", "m16a2", "pistol", "m16a2"]


def test_the_last_grenade_leaves_the_weapon_held_before_it_in_the_hands(play):
    player = play(loadout="uzi pistol")
    assert count_shots(player, f"god; {take('grenade')}; " + f"{TAP}; wait 100; " * 4) == 4
    assert player.after()["weapon"] == "uzi"
    assert count_shots(player, f"{hold('grenade')}; wait 60") == 0


def test_somebody_with_nothing_but_flares_ends_up_with_empty_hands(play):
    player = play(loadout="flare")
    assert count_shots(player, f"{TAP}; wait 100; " * 6 + "weapon_last; +strike; +reload; wait 5") == 4
    assert player.after()["weapon"] is None
