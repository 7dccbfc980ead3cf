import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.map import read_map, without_omitted_layers
from mozu.level.level import load_level
from scenes import box, entity, level_text

FLOOR_FACE = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 )"
CUBE = box((0, 0, 0), (1, 1, 1))
SAMPLE = level_text(CUBE, entities=[entity("light", at=(0, 0, 2), light=200)], message="Café 倉庫です")


def read(tmp_path, text, reader=read_map):
    (tmp_path / "a.map").write_bytes(text.encode() if isinstance(text, str) else text)
    return reader(File.on_disk(tmp_path / "a.map"))


def face_of(tmp_path, line):
    return read(tmp_path, "{\n{\n" + f"{line}\n" * 4 + "}\n}\n")[0].brushes[0].faces[0]


@pytest.mark.parametrize(
    ("line", "point", "texel"),
    [
        (f"{FLOOR_FACE} t 0 0 0 1 1", (10, 20, 0), (10, -20)),
        (f"{FLOOR_FACE} t 3 4 0 2 0.5", (10, 20, 0), (8, -36)),
        (f"{FLOOR_FACE} t 0 0 90 1 1", (10, 20, 0), (20, 10)),
        (f"{FLOOR_FACE} t 0 0 0 0 -1 0 0 0", (10, 20, 0), (10, 20)),
        ("( 0 0 0 ) ( 0 0 1 ) ( 0 1 0 ) t 0 0 0 1 1", (0, 5, 7), (5, -7)),
        ("( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) t 0 0 90 1 1", (5, 0, 7), (7, 5)),
        ("( 0 0 0 ) ( 0 0 1 ) ( 1 -1 0 ) t 0 0 0 1 1", (3, -3, 7), (-3, -7)),
        (f"{FLOOR_FACE} t [ 0 1 0 5 ] [ -1 0 0 6 ] 33 2 4", (8, 20, 0), (15, 4)),
        (f"{FLOOR_FACE} t [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 0 0 // a scale of 0 is 1", (8, 20, 0), (8, -20)),
    ],
)
def test_a_point_lands_on_the_texel_that_the_editor_shows(tmp_path, line, point, texel):
    face = face_of(tmp_path, line)
    assert np.array([face.u, face.v]) @ (*point, 1) == pytest.approx(texel)


@pytest.mark.parametrize("name", ["{fence", "*lava1", "a/b(1)[x]", "+0~light", "れんが", '"two words"'])
def test_a_texture_is_named_whatever_an_artist_typed(tmp_path, name):
    assert face_of(tmp_path, f"{FLOOR_FACE} {name} 0 0 0 1 1").texture == name.strip('"')


def test_a_value_may_hold_quotes_braces_slashes_and_end_in_a_backslash(tmp_path):
    keys = read(tmp_path, '{\n"a" "say \\"hi\\" {now} // ok"\n"WAD" "C:\\wads\\"\n"c" ""\n}')[0].keys
    assert keys == {"a": 'say "hi" {now} // ok', "wad": "C:\\wads\\", "c": ""}


def test_keys_and_names_are_read_as_the_editor_reads_them(tmp_path):
    lines = r'"a" "first"', r'"A" "second"', r'"b" "say \"hi\" // ok"', r'"c" "C:\\" "d" "4"'
    keys = read(tmp_path, "\n".join(["{", *lines, "}"]))[0].keys
    assert keys == {"a": "first", "b": 'say "hi" // ok', "c": r"C:\\", "d": "4"}
    assert face_of(tmp_path, FLOOR_FACE + r' "pipes\\6\" bore" 0 0 0 1 1').texture == r'pipes\6" bore'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_level_reads_the_same_however_it_was_saved(tmp_path, encoding):
    saved = SAMPLE.replace(" ( ", "\t( ").replace("\n", "  \r\n").encode(encoding)
    assert read(tmp_path, saved) == read(tmp_path, SAMPLE)


def test_an_omitted_layer_takes_its_groups_and_their_members_with_it(tmp_path):
    parts = [
        entity("func_group", CUBE, _tb_type="_tb_layer", _tb_id=1, _tb_layer_omit_from_export=1),
        entity("func_group", CUBE, _tb_type="_tb_group", _tb_id=2, _tb_layer=1),
        entity("light", _tb_group=2),
        entity("func_group", CUBE, _tb_type="_tb_layer", _tb_id=3, targetname="kept"),
        entity("light", _tb_layer=3, targetname="kept too"),
    ]
    kept = without_omitted_layers(read(tmp_path, level_text(entities=parts, start="")))
    assert [each.keys.get("targetname") for each in kept] == [None, "kept", "kept too"]


FACES = CUBE.splitlines()[1:-1]


def world_of(*lines):
    return '{\n"classname" "worldspawn"\n{\n' + "\n".join(lines) + "\n}\n}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: this level is empty"),
        ("type octile\n", ":1: expected '{'"),
        (world_of(*FACES[:3]), ":3: this brush has 3 faces and needs at least 4"),
        (world_of(*FACES[:5]), ":3: this brush is open"),
        (world_of(*FACES)[:-4], ":9: the file ends inside the brush that begins on line 3"),
        (world_of(*FACES) + '{\n"classname" light\n}', ':13: expected "key" "value"'),
    ],
)
def test_a_broken_level_gets_its_name_line_and_cause(tmp_path, text, message):
    with pytest.raises(ContentError, match=r"a\.map") as error:
        read(tmp_path, text, load_level)
    assert message in str(error.value)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(
    st.integers(0, len(SAMPLE)),
    st.integers(0, 40),
    st.sampled_from(["", "1e99", "-", "}", "{", '"', "\0", "9", "(", " 0 "]),
)
def test_a_garbled_level_loads_or_is_refused(tmp_path, at, removed, inserted):
    try:
        level = read(tmp_path, SAMPLE[:at] + inserted + SAMPLE[at + removed :], load_level)
    except ContentError as error:
        assert "a.map:" in str(error)
    else:
        assert np.isfinite(level.collision.bvh.corners).all() and np.isfinite(level.start).all()
