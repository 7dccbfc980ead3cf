import pytest

from mozu.app.bootstrap import assemble
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.core.settings.preferences import save_preferences


def changed(folder, *lines):
    """The settings of the next start, after the menu has made these changes."""
    game = assemble(folder)
    for name, value in lines:
        if name.startswith("bind "):
            game.settings.bind(name[5:], value, "")
        else:
            game.settings.assign(name, value, "")
        save_preferences(folder, game.settings, [name])
    return assemble(folder).settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp932"])
def test_only_the_changed_line_is_touched_whatever_the_encoding(tmp_path, encoding):
    text = "# わたしの設定\r\n  FOV 80  # ひろめ\r\nnonsense here\r\ngore off"
    (tmp_path / "config.txt").write_bytes(text.encode(encoding))
    changed(tmp_path, ("fov", "90"), ("hud_scale", "1.25"))
    expected = text.replace("FOV 80", "fov = 90") + "\r\nhud_scale = 1.25\r\n"
    assert (tmp_path / "config.txt").read_bytes() == expected.encode(encoding)


def test_the_last_choice_wins_between_a_preset_and_its_members_and_no_line_piles_up(tmp_path):
    settings = changed(tmp_path, *[("r_bloom", "on"), ("r_preset", "low"), ("r_bump", "on")] * 2)
    assert (settings[options.BLOOM], settings[options.BUMP]) == (False, True)
    assert len((tmp_path / "config.txt").read_text().splitlines()) == 3


def test_odd_keys_and_commands_come_back_as_they_were(tmp_path):
    bound = {";": "+jump", "=": "god; noclip", "'": "", "\\": 'save "my game"', "k": "weapon_group 2"}
    settings = changed(tmp_path, *[(f"bind {key}", command) for key, command in bound.items()] * 2)
    assert bound.items() <= settings.bindings.items()
    assert len((tmp_path / "config.txt").read_text().splitlines()) == len(bound)


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "config.txt").mkdir()
    with pytest.raises(ContentError, match=r"config\.txt"):
        changed(tmp_path, ("fov", "90"))


def test_a_name_that_a_mod_chose_stays_one_value_or_is_not_written(tmp_path):
    name = 'x"; bind w "screenshot a.png'
    settings = changed(tmp_path, ("language", name))
    assert (settings[options.LANGUAGE], settings.bindings["w"]) == (name, "+forward")
    written = (tmp_path / "config.txt").read_bytes()
    for name in ("x\ngore off", "x\rgore off", "x”; gore off; “", "\"'; gore off"):
        with pytest.raises(ContentError, match="no line here could hold"):
            changed(tmp_path, ("language", name))
    assert (tmp_path / "config.txt").read_bytes() == written
