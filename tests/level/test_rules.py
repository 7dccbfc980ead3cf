import pytest

from mozu.core.content.files import File
from mozu.formats.map import read_map
from mozu.level.level import load_level
from mozu.level.rules import rules_of
from scenes import box, entity, level_text

GRUNT, SOLDIER = entity("monster_army", at=(0, 4, 1)), entity("npc_soldier", at=(0, 4, 1))
FLAGGED = box((0, 0, 0), (1, 1, 1)).replace("0.125\n", "0.125 0 0 0\n")


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (level_text(), "mozu"),
        ("// Game: Generic\n" + level_text(), "mozu"),
        (level_text(wad="a.wad"), "quake"),
        (level_text(entities=[GRUNT]), "quake"),
        ("\ufeff// Game: Quake\r\n" + level_text(), "quake"),
        ("// Game: Quake 2\n" + level_text(), "quake2"),
        ("// Game: Quake 3\n" + level_text(), "quake3"),
        (level_text(FLAGGED), "quake2"),
        (level_text(entities=[entity("monster_barney")], wad="a.wad"), "half-life"),
        (level_text(entities=[entity("weapon_shotgun")], wad="a.wad"), "quake"),
        (level_text(entities=[entity("weapon_uzi")], wad="a.wad"), "mozu"),
        ("// Game: Quake\n" + level_text(entities=[GRUNT, SOLDIER], wad="a.wad"), "mozu"),
        ("// Game: Mozu\n" + level_text(entities=[GRUNT], wad="a.wad"), "mozu"),
        ("// Game: Mozu\n" + level_text(entities=[SOLDIER], rules="Quake"), "quake"),
        ("// Game: Quake\n" + level_text(entities=[GRUNT], rules="mozu"), "mozu"),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_a_level_follows_the_rules_of_the_game_that_it_was_made_for(tmp_path, text, rules):
    (tmp_path / "a.map").write_text(text, encoding="utf-8")
    file = File.on_disk(tmp_path / "a.map")
    assert rules_of(file.text(), read_map(file)) == rules


def test_misspelt_rules_are_told_with_the_right_word(tmp_path):
    (tmp_path / "a.map").write_text(level_text(rules="qauke"))
    level = load_level(File.on_disk(tmp_path / "a.map"))
    assert level.rules == "mozu"
    assert "did you mean 'quake'" in level.warnings[0]
