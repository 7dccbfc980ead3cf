"""Weapons' and enemies' files that hold only what they change."""

import pytest
from msgspec import structs

from mozu.app.cli import main
from mozu.core.content.mounts import mount_content
from mozu.sim.definitions.catalog import load_catalog
from scenes import ROOT

AK = "config/weapons/ak47.toml"


def catalog_with(folder, *mods):
    for number, files in enumerate(mods):
        for name, text in files.items():
            (path := folder / f"mod{number}" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    mount_content([folder / f"mod{number}" for number in range(len(mods))])
    return load_catalog()


def test_two_mods_change_a_value_each_and_a_new_weapon_starts_from_the_result(tmp_path):
    usual = catalog_with(tmp_path)
    changed = catalog_with(
        tmp_path,
        {AK: "Damage = 50", "config/weapons/drum.toml": "base = 'AK47'\nmagazine = 75"},
        {
            "config/weapons/AK47.toml": "climb = 0",
            "config/weapons/grenade.toml": "[blast]\nradius = 2",
            "config/enemies/soldier.toml": "health = 5",
        },
    )
    assert changed.weapons["ak47"] == structs.replace(usual.weapons["ak47"], damage=50, climb=0)
    assert changed.weapons["drum"] == structs.replace(changed.weapons["ak47"], magazine=75, base="AK47")
    assert changed.weapons["grenade"].blast == structs.replace(usual.weapons["grenade"].blast, radius=2)
    assert changed.enemies["npc_soldier"] == structs.replace(usual.enemies["npc_soldier"], health=5)


def test_a_whole_file_inherits_nothing(tmp_path):
    whole = "".join(line for line in (ROOT / AK).read_text().splitlines(True) if not line.startswith("climb"))
    assert catalog_with(tmp_path, {AK: whole}).weapons["ak47"].climb == 0


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("ak47", "\ndamge = 50", "ak47.toml:2: there is no key 'damge'; did you mean 'damage'?"),
        ("ak74", "damage = 50", "there is no earlier 'ak74' to change; did you mean 'ak47'?"),
        ("drum", "base = 'ak74'", "drum.toml:1: base: config/weapons has no 'ak74'; did you mean 'ak47'?"),
        ("ak47", "base = 'loop'", "is based on loop is based on"),
    ],
)
def test_a_slip_is_explained_and_the_games_weapon_stays(tmp_path, caplog, name, text, complaint):
    usual = catalog_with(tmp_path).weapons["ak47"]
    files = {f"config/weapons/{name}.toml": text, "config/weapons/loop.toml": "base = 'ak47'"}
    assert catalog_with(tmp_path, files).weapons["ak47"] == usual and complaint in caplog.text


@pytest.mark.parametrize(("text", "status"), [("damage = 50", 0), ("damage = -1", 1)])
def test_check_reads_a_change_over_the_games_file(tmp_path, text, status):
    catalog_with(tmp_path, {AK: text})
    assert [main(["check", str(tmp_path / each)]) for each in ("mod0", f"mod0/{AK}")] == [status] * 2
