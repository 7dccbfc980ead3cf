import shutil
import zipfile

import pytest

from formats.samples import saved
from mozu.core.errors import ContentError
from mozu.core.mounts import content, is_mounted, mount_content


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
