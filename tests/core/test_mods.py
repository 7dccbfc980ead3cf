import shutil
import zipfile
from contextlib import closing

import pytest
from panda3d.core import ConfigVariableString

from formats.samples import saved
from mozu.app.bootstrap import assemble
from mozu.core.content.files import File, reads_unchanged, recording_reads
from mozu.core.content.mounts import content, is_mounted, mount_content
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.formats.images import find_texture
from mozu.level.materials import load_materials


def zipped(path, members):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def test_dropped_mods_load_by_name_and_a_given_one_wins(tmp_path):
    for name in ("one", "two", "three"):
        saved(tmp_path / f"mods/a/maps/{name}.txt", "folder")
    zipped(tmp_path / "mods/B.ZIP", {"maps/two.txt": "zip", "maps/three.txt": "zip"})
    saved(tmp_path / "given/maps/three.txt", "given")
    mount_content([tmp_path / "given"], tmp_path)
    assert [content(f"maps/{name}.txt").text() for name in ("one", "two", "three")] == [
        "folder",
        "zip",
        "given",
    ]
    assert all(map(is_mounted, ("A", "b", "b.zip", "given")))
    mount_content()
    assert not is_mounted("a")


def test_a_broken_dropped_mod_is_one_warning_and_other_files_are_none(tmp_path, caplog):
    broken = saved(tmp_path / "mods/broken.zip", "not a zip")
    for name in ("readme.txt", "._good.zip", "good/maps/a.txt"):
        saved(tmp_path / "mods" / name, "text")
    mount_content([], tmp_path)
    (warning,) = caplog.messages
    assert warning.startswith(f"{broken}: a mod is a folder or a zip")
    assert content("maps/a.txt").exists
    assert not is_mounted("broken")


def test_one_folder_round_the_contents_is_looked_through_zipped_or_not(tmp_path):
    members = {"night/maps/a.txt": "a", "README.txt": "", "__MACOSX/maps/._a.txt": ""}
    shutil.unpack_archive(archive := zipped(tmp_path / "night-1.2.zip", members), tmp_path / "unpacked")
    for mod in (archive, tmp_path / "unpacked"):
        mount_content([mod])
        assert content("maps/a.txt").text() == "a"
        assert is_mounted("night")


def test_a_lone_content_folder_is_not_taken_for_a_wrapper(tmp_path):
    mount_content([zipped(tmp_path / "mod.zip", {"models/textures/a.txt": "a"})])
    assert content("models/textures/a.txt").text() == "a"


@pytest.mark.parametrize("name", ["../a.txt", "maps/../../a.txt", "/a.txt", "..\\a.txt"])
def test_a_zip_whose_member_leads_outside_is_refused(tmp_path, name):
    with pytest.raises(ContentError, match="leads outside the mod"):
        mount_content([zipped(tmp_path / "mod.zip", {name: ""})])


@pytest.mark.parametrize("target", ["private", "private/a.txt", "mod-other"])
def test_a_link_may_lead_within_a_mod_but_not_out_of_it(tmp_path, target):
    saved(tmp_path / "private/a.txt", "private")
    saved(tmp_path / "mod/maps/a.txt", "a")
    (tmp_path / "mod/maps/b.txt").symlink_to("a.txt")
    (tmp_path / "shortcut").symlink_to("mod")
    mount_content([tmp_path / "shortcut"])
    assert content("maps/b.txt").text() == "a"
    (tmp_path / "mod/maps/out").symlink_to(f"../../{target}")
    with pytest.raises(ContentError, match="the link 'maps/out' leads outside the mod"):
        mount_content([tmp_path / "mod"])


@pytest.mark.parametrize("way", ["{private}", "../..{private}", "..\\..{private}", "../../PRIVATE"])
def test_no_name_in_a_mod_finds_a_file_outside_it(tmp_path, way):
    saved(tmp_path / "private/a.png", "private")
    saved(tmp_path / "mod/textures/b.png", "own")
    on_disk = saved(tmp_path / "mod/maps/level.map", "")
    mount_content([tmp_path / "mod"])
    name = way.format(private=File.on_disk(tmp_path / "private").path) + "/a.png"
    for owner in (on_disk, content("maps/level.map")):
        assert owner.folder.find("../textures/b.png").text() == "own"
        assert owner.folder.find(name) is None
        assert find_texture(owner, name) is None
    for file in (content(name), content(f"shaders/{name}")):
        assert not file.exists
        with pytest.raises(ContentError):
            file.read()


def test_a_mods_settings_cannot_name_files(tmp_path, caplog):
    saved(
        tmp_path / "mod/config/config.prc",
        f"window-title Mozu\nwin-size 800 600\nmodel-cache-dir {tmp_path}\n",
    )
    saved(tmp_path / "mod/config/config.txt", 'bind j screenshot\nbind k "god; screenshot a.png"\n')
    assemble(tmp_path, mods=[tmp_path / "mod"]).close()
    assert [note.partition(": ")[0] for note in caplog.messages] == [
        "config/config.prc:3",
        "config/config.txt:2",
    ]
    assert ConfigVariableString("model-cache-dir").get_string_value() != str(tmp_path)


def test_mods_add_to_tables_and_languages_and_change_single_keys_without_clashing(tmp_path):
    saved(tmp_path / "a/config/materials.toml", "[Jelly]\ndepth = 9\n[brick]\ndepth = 1")
    saved(tmp_path / "a/languages/en-US.toml", '"weapon.musket" = "Musket"')
    saved(tmp_path / "a/config/config.txt", "fov 100")
    second = {"CONFIG/Materials.toml": "[felt]\n[brick]\nsheet = 2", "config/config.txt": "gore off"}
    zipped(tmp_path / "b.zip", second | {"config/difficulties.toml": "[easy]\ndamage = 0.01"})
    with closing(assemble(tmp_path, mods=[tmp_path / "a", tmp_path / "b.zip"])) as game:
        materials, easy = game.catalog.materials, game.catalog.difficulties.easy
        assert {"jelly", "felt", "wood"} <= materials.keys()
        assert (materials["brick"].depth, materials["brick"].sheet, materials["brick"].color[1]) == (
            1,
            2,
            0.42,
        )
        assert (easy.damage, easy.attack_slots) == (0.01, 2)
        assert (game.texts("weapon.musket"), game.texts("setting.vsync")) == ("Musket", "Vertical sync")
        assert (game.settings[options.FOV], game.settings[options.GORE]) == (100, False)


def test_a_fault_in_a_merged_table_names_its_line_and_its_mod(tmp_path):
    saved(tmp_path / "a/config/materials.toml", "[jelly]\ndepht = 9")
    saved(tmp_path / "b/config/materials.toml", "[felt]")
    mount_content([tmp_path / "a", tmp_path / "b"])
    with pytest.raises(ContentError, match=r"^config/materials.toml:2: .*'depth'\? \(in the mod 'a'\)"):
        load_materials()


def test_what_was_made_from_a_merged_table_is_stale_whenever_a_mod_that_has_it_comes_or_goes(tmp_path):
    saved(tmp_path / "other/maps/a.txt", "")
    for name in "ab":
        saved(tmp_path / name / "config/materials.toml", f"[{name}]")
    for before, after, is_fresh in [
        ([], ["other"], True),
        ([], ["other", "a"], False),
        (["a"], ["b", "a"], False),
        (["a"], ["a", "other", "b"], False),
        (["b", "a"], ["a"], False),
        (["a"], ["a", "other"], True),
    ]:
        mount_content([tmp_path / name for name in before])
        with recording_reads() as evidence:
            load_materials()
        mount_content([tmp_path / name for name in after])
        assert reads_unchanged(evidence) == is_fresh, (before, after)


def test_a_mod_whose_files_are_where_the_game_does_not_look_says_so(tmp_path, caplog):
    mount_content([zipped(tmp_path / "good.zip", {"mine/maps/a.map": ""})])
    assert not caplog.messages
    saved(tmp_path / "loose/weapons/musket.toml", "")
    mount_content([tmp_path / "loose", zipped(tmp_path / "deep.zip", {"a/b/maps/a.map": ""})])
    assert caplog.text.count("this mod does nothing, as it has no file in config/") == 2
