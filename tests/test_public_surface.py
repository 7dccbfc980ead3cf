"""What a release offered, every later one must. `surfaces/` has each release's names, and its settings."""

import shutil

import pytest

from mozu.app.bootstrap import assemble
from mozu.core.settings import options
from release import SMALL, SOLDIER, SURFACES
from released_names import lost_since, public, read_listing


@pytest.mark.parametrize("listing", sorted(SURFACES.glob("[0-9]*.txt")), ids=lambda path: path.stem)
def test_no_released_name_is_gone_and_each_setting_takes_what_it_took(play, listing):
    now = public(play(floor=SMALL, entities=[SOLDIER]))
    for kind, words in read_listing(listing).items():
        if setting := options.ALL.get(kind.removeprefix("setting.")) if "." in kind else None:
            for word in words - {setting.name}:
                setting.kind.parse(word)
            now[kind] = words
    assert not lost_since(listing, now)


def test_the_settings_that_release_1_0_wrote_are_read_whole(tmp_path, caplog):
    shutil.copy(SURFACES / "config-1.0.txt", tmp_path / "config.txt")
    game = assemble(tmp_path)
    game.close()
    read = [
        game.settings[options.ALL[name]] for name in ("language", "fov", "r_preset", "r_cascades", "gore")
    ]
    assert read == ["ja-JP", 96, "medium", 2, False] and not caplog.text
    keys = game.settings.bindings
    assert [keys.get(each) for each in ("f", "e", "c", "z")] == [
        "+use",
        "",
        "thirdperson; d_hitboxes",
        "+lean_left",
    ]
