"""Files as people really save them give what the clean file gives."""

import codecs
import unicodedata
import zipfile
from pathlib import Path

import pytest

from formats.samples import EGG, MQX, MTL, OBJ, saved
from mozu.app.bootstrap import assemble
from mozu.app.campaign import Campaign, load_campaign
from mozu.core.content.mounts import content, mount_content
from mozu.core.content.tables import Record, read_table
from mozu.core.content.text import decode
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.formats.map import read_map
from mozu.formats.model_loader import read_model
from mozu.formats.mqx import read_mqx
from mozu.formats.wavefront.mtl import read_mtl
from mozu.level.entities import Entity
from mozu.level.level import level_names
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.weapons import WeaponKind
from scenes import ROOT, level_text

RIFLE = """title = "小銃"
model = "models/new/rifle.glb"
clips = "models/clips/ak47.glb"
sounds = "ak47"
group = 3
draw = 0.5
magazine = 30
chambers = true
modes = ["semi", "auto"]
[strike]
reach = 1.5
"""
EDITORS = {
    "Notepad": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Shift-JIS": lambda text: text.replace("\n", "\r\n").encode("cp932"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "tabs and blank lines": lambda text: text.replace("\n", " \t\n\n\t").encode(),
}


def settings_in(file):
    settings = assemble(Path(str(file.folder))).settings
    return settings[options.FOV], settings.bindings.get("k")


READERS = {
    "a.map": (
        level_text(message="製錬所の夜"),
        lambda file: [(each.keys, [brush.faces for brush in each.brushes]) for each in read_map(file)],
    ),
    "a.obj": (OBJ.replace("gable", "切妻"), lambda file: read_model(file).meshes),
    "a.mtl": (MTL.replace("newmtl brick", "newmtl 煉瓦の壁"), lambda file: read_mtl(file)[0]),
    "a.egg": (EGG.replace("sign", "店の看板"), lambda file: read_model(file).meshes),
    "a.mqx": (MQX, read_mqx),
    "a.toml": (RIFLE, lambda file: read_table(file, WeaponKind)),
    "config.txt": ('fov = 95.5\nbind k "save 記録"\n', settings_in),
}


@pytest.mark.parametrize("name", READERS)
def test_every_editor_gives_the_same_result(tmp_path, name):
    text, read = READERS[name]
    clean = repr(read(saved(tmp_path / name, text)))
    assert not clean.isascii()
    for editor, save in EDITORS.items():
        assert repr(read(saved(tmp_path / name, save(text)))) == clean, editor


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('"頭" = "head"', "cp932"),
        ("usemtl 木_2", "cp932"),
        ("左足IK", "cp932"),
        ("Plusieurs éléments", "cp1252"),
        ("Don’t stop, it’s near", "cp1252"),
        ("Größe der Übergänge", "cp1252"),
    ],
)
def test_japanese_and_western_text_are_told_apart(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_one_damaged_character_costs_only_itself():
    assert decode("妨害装置を破壊し、技師を救出せよ".encode()[:-1]) == "妨害装置を破壊し、技師を救出せ\ufffd"


@pytest.mark.parametrize(
    ("clean", "slip"),
    [
        ("models/new/rifle.glb", r"models\new\rifle.glb"),
        ("models/clips/ak47.glb", r"models\\clips\\ak47.glb"),
        ("draw = 0.5", "draw = 0,5  # seconds"),
        ("draw = 0.5", "draw\u3000=\u00a00.5"),
        ("magazine", "Magazine"),
        ("[strike]", "[STRIKE]"),
        ("true", "True"),
        ('"auto"', '"Auto"'),
        ('"小銃"', "“小銃”"),
    ],
)
def test_a_slip_in_a_table_that_can_mean_one_thing_means_it(tmp_path, clean, slip):
    assert clean in RIFLE
    slipped = read_table(saved(tmp_path / "slipped.toml", RIFLE.replace(clean, slip)), WeaponKind)
    assert slipped == read_table(saved(tmp_path / "clean.toml", RIFLE), WeaponKind)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("range = 1,200", "a.toml:1: this is not valid TOML"),
        ('hold = "pistl"', "a.toml:1: hold: this takes one of .*; did you mean 'pistol'"),
        ("Draw = 2", "a.toml:.*given twice"),
    ],
)
def test_one_that_could_mean_two_is_refused_at_its_line(tmp_path, slip, message):
    with pytest.raises(ContentError, match=message):
        read_table(saved(tmp_path / "a.toml", f"{slip}\n{RIFLE}"), WeaponKind)


def test_a_line_break_in_a_text_is_not_taken_for_a_path(tmp_path):
    texts = read_table(saved(tmp_path / "a.toml", r'Hint = "One\ntwo, 0,5 True"'), dict[str, str])
    assert texts == {"Hint": "One\ntwo, 0,5 True"}


def test_numbers_may_be_typed_with_commas_or_on_a_japanese_keyboard(tmp_path):
    assert Entity({"origin": "48,0 16, 32"}).position == (1.5, 0.5, 1.0)
    assert read_mtl(saved(tmp_path / "a.mtl", "newmtl a\nd 0,75"))[0]["a"].color[3] == 0.75
    assert settings_in(saved(tmp_path / "config.txt", "fov\u3000９５．５"))[0] == 95.5
    with pytest.raises(ContentError, match="speed needs 1 number, but is '1,000'"):
        Entity({"speed": "1,000"}).number("speed", 0.0)


def test_a_mod_in_other_letter_case_adds_and_replaces(tmp_path):
    rifle = (ROOT / "config/weapons/ak47.toml").read_text("utf-8").replace("magazine = 30", "magazine = 77")
    saved(tmp_path / "Config/Weapons/AK47.TOML", rifle)
    saved(tmp_path / "MAPS/Mine.map", level_text())
    saved(tmp_path / "MAPS/._Mine.map", "what macOS leaves on a memory stick")
    mount_content([tmp_path])
    assert load_catalog().weapons["ak47"].magazine == 77
    assert "magazine = 77" in content("config/weapons/ak47.toml").text()
    assert {"Mine", "range"} <= set(level_names()) and "._Mine" not in level_names()


@pytest.mark.parametrize("written", ["cp932", "utf-8"])
def test_a_zip_made_in_japan_keeps_its_names(tmp_path, written):
    """As Windows and macOS make them: with no word of the encoding, and on macOS with ガ in two pieces."""
    name = "模型/maps/表ガレージ.txt"
    raw = (unicodedata.normalize("NFD", name) if written == "utf-8" else name).encode(written)
    with zipfile.ZipFile(path := tmp_path / "mod.zip", "w") as archive:
        archive.writestr("x" * len(raw), "found")
    path.write_bytes(path.read_bytes().replace(b"x" * len(raw), raw))
    mount_content([path])
    assert content("maps/表ガレージ.txt").text() == "found"


def test_a_campaign_names_its_levels_in_any_case(tmp_path):
    saved(tmp_path / "config/campaign.toml", 'training = "RANGE"\nmissions = ["Yard.map", "absent"]')
    mount_content([tmp_path])
    assert load_campaign() == Campaign(["yard"], "range")


def test_a_campaigns_level_that_is_missing_is_one_warning(tmp_path, caplog):
    saved(tmp_path / "config/campaign.toml", 'training = "range."')
    mount_content([tmp_path])
    assert load_campaign().training == load_campaign().training == ""
    assert caplog.text.count("there is no level 'range.', so it is left out; did you mean 'range'?") == 1


def test_a_number_in_a_table_may_be_in_quotation_marks_and_a_whole_one_may_have_a_point(tmp_path):
    class Gun(Record, frozen=True):
        magazine: int
        spread: float

    assert read_table(saved(tmp_path / "a.toml", 'magazine = 30.0\nspread = "0,5"'), Gun) == Gun(30, 0.5)
    for line in ("magazine = 30.5", 'magazine = "nan"', 'magazine = "1,024"', 'magazine = "many"'):
        with pytest.raises(ContentError, match=r"a\.toml:2: magazine: expected"):
            read_table(saved(tmp_path / "a.toml", f"spread = 1\n{line}"), Gun)
