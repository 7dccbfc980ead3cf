"""Which copies of the game may play together, and how a difference is named."""

import gzip
import shutil

import msgspec
import pytest
from PIL import Image

from mozu.core.content.files import File
from mozu.core.content.localization import texts_of
from mozu.core.content.mounts import mount_content
from mozu.core.content.phrases import Phrase
from mozu.level.level import load_level
from mozu.net.compatibility import Build, differences, level_digest, own_build
from scenes import entity, write_level

RULES = {"config/weapons/uzi.toml": b"# \xc3\xa9\ndamage = 9\n", "scripts/lib/mine.lua": b"return {}\n"}


def mod(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def build_with(*mods):
    mount_content(mods)
    return msgspec.msgpack.decode(msgspec.msgpack.encode(own_build()), type=Build)


def test_a_mod_agrees_with_itself_however_it_was_saved_packed_and_named(tmp_path):
    resaved = {
        "Config/WEAPONS/Uzi.TOML": "# é\r\ndamage = 9".encode("utf-16"),
        "Scripts/Lib/mine.lua.gz": gzip.compress(b"\xef\xbb\xbfreturn {}\r\n"),
        "config/.DS_Store": b"\0",
        "README.md": b"mine",
    }
    mod(tmp_path / "packed" / "guns-main", resaved)
    archive = shutil.make_archive(str(tmp_path / "download (1)"), "zip", tmp_path / "packed")
    assert differences(build_with(mod(tmp_path / "guns", RULES)), build_with(tmp_path / archive)) == ""


def test_a_mod_that_is_lacking_extra_or_changed_is_named(tmp_path):
    plain, modded = build_with(), build_with(mod(tmp_path / "guns", RULES))
    changed = build_with(mod(tmp_path / "guns-1.1", RULES | {"scripts/lib/mine.lua": b"return 1"}))
    assert differences(modded, plain) == Phrase("differs.mod_lacking", {"names": "guns"})
    assert differences(plain, modded) == Phrase("differs.mod_extra", {"names": "guns"})
    assert differences(modded, changed) == Phrase("differs.mod_changed", {"names": "guns"})


@pytest.mark.parametrize("name", ["config/weapons/uzi.toml", "config/difficulties.toml"])
def test_the_order_of_two_mods_counts_when_they_have_the_same_file(tmp_path, name):
    one, other = mod(tmp_path / "one", {name: b"a = 1"}), mod(tmp_path / "other", {name: b"a = 2"})
    assert differences(build_with(one, other), build_with(other, one)).text == "differs.mod_changed"


def test_looks_sounds_and_words_are_each_players_own_affair(tmp_path):
    names = (
        "textures/brick.png",
        "sounds/bang.ogg",
        "languages/fr-FR.toml",
        "shaders/a.frag",
        "models/a.png",
    )
    assert differences(build_with(), build_with(mod(tmp_path / "pretty", dict.fromkeys(names, b"")))) == ""


def test_another_version_and_an_edited_file_of_the_games_are_named():
    ours = own_build()
    newer = msgspec.structs.replace(ours, version="9.0")
    edited = msgspec.structs.replace(ours, files=ours.files | {"config/weapons/uzi.toml": "0"})
    assert differences(newer, ours) == Phrase("differs.version", {"host": "9.0", "yours": ours.version})
    assert differences(ours, edited) == Phrase("differs.files", {"names": "config/weapons/uzi.toml"})
    assert {"differs.version", "differs.files"} <= texts_of("ja-JP").keys()


def test_the_other_sides_names_are_cut_short_and_tamed():
    theirs = Build("1", 1, {f"\x1b[2J\n{number}" + "x" * 999: str(number) for number in range(99)})
    names = differences(Build("1", 1), theirs).values["names"]
    assert len(names) < 300 and names.isprintable()


def test_a_levels_digest_follows_its_script_and_terrain_but_not_its_place_or_line_endings(tmp_path):
    def digest(folder, height=9, script=b"-- calm\n", ending=b"\n"):
        (folder := tmp_path / folder).mkdir()
        path = write_level(folder, entities=[entity("misc_terrain", at=(40, 40, 0), heightmap="hills")])
        path.write_bytes(path.read_bytes().replace(b"\n", ending))
        path.with_suffix(".lua").write_bytes(script.replace(b"\n", ending))
        Image.new("L", (3, 3), height).save(folder / "hills.png")
        return level_digest(load_level(File.on_disk(path)))

    assert (original := digest("a")) == digest("b", ending=b"\r\n")
    assert digest("c", height=10) != original != digest("d", script=b"-- storm\n")
