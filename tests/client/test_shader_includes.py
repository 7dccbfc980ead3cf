"""What a mod's shader can include, and what it is told when it is wrong."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import Shader, load_prc_file_data, unload_prc_file

from mozu.client.render.shader_includes import read_source
from mozu.client.render.shaders import ShaderError
from mozu.core.content.mounts import mount_content
from mozu.core.errors import ContentError
from offscreen import screen

SPELLINGS = [
    '#pragma include "{}"',
    '#pragma  include "{}"',
    '#pragma\tinclude\t"{}"',
    "#pragma include <{}>",
    '#pragma include"{}"',
    ' \f# \vpragma include "{}" // why',
    '/* a\nb */ #/**/pragma/* c\n */include "{}"',
    '#pra\\\ngma inc\\\r\nlude "{}"',
    'float a;\r#pragma include "{}"',
    '#extension GL_GOOGLE_include_directive : enable\n#include "{}"',
    "#extension GL_ARB_shading_language_include : require\n#include <{}>",
]
VERTEX = "#version 330\nvoid main() { gl_Position = vec4(0); }\n"


@pytest.fixture
def install(tmp_path):
    def mount(**texts):
        for name, text in texts.items():
            path = tmp_path / "mod/shaders" / ".".join(name.replace("__", "/").rsplit("_", 1))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        mount_content([tmp_path / "mod"])

    return mount


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_an_include_however_spelled_finds_the_mods_files_and_no_others(install, tmp_path, spelling):
    (outside := tmp_path / "outside.glsl").write_text("float secret;")
    install(own_glsl="float own;", a_frag=f"#version 330\n{spelling.format('OWN.glsl')}")
    assert read_source("a.frag").text([]).endswith("\nfloat own;\n")
    for name in (outside, "../../outside.glsl", f"{'../' * 20}{str(outside)[1:]}", "..\\..\\outside.glsl"):
        install(a_frag=f"#version 330\n{spelling.format(name)}")
        with pytest.raises(ContentError, match=r"shaders/a.frag:\d: there is no"):
            read_source("a.frag")


def test_whatever_is_written_no_directive_that_names_a_file_is_handed_on(install):
    words = ["#", "pragma", "include", " ", "\t", "\n", "\r", "\\", "/*", "*/", "//", "/", "*", "\0", "\x85"]
    words += ['"fog.glsl"', "<fog.glsl>", "line 1", "extension", "define", "optionNV(-I/)", "PRAGMA", "x"]

    @given(st.lists(st.sampled_from([*words, "\n#", "\n#pragma ", "\n#pragma include"]), max_size=14))
    def check(pieces):
        install(a_frag="#version 330\n" + "".join(pieces))
        try:
            text = read_source("a.frag").text([])
        except ContentError:
            return
        assert not re.search(r"[^\n -~]|\\|/\*|//", text)
        assert not re.search(r"^ *# *(pragma|include|extension.*include|line(?! \d+$))", text, re.M | re.I)

    check()


def test_panda3d_includes_nothing_itself_whatever_a_prc_says(tmp_path):
    (outside := tmp_path / "outside.glsl").write_text("float secret;")
    page = load_prc_file_data("test", "glsl-preprocess true")
    shader = Shader.make(Shader.SL_GLSL, VERTEX, f'#version 330\n#pragma include "{outside}"\n')
    unload_prc_file(page)
    assert "secret" not in shader.get_text(Shader.ST_fragment)


def test_each_file_is_included_once_and_none_from_a_comment(install):
    install(
        a_frag='#version 330\n/*\n#pragma include "none"\n*/\n#pragma include "lib/b.glsl"\nfloat a;',
        lib__b_glsl='#pragma once\n#pragma include "c.glsl"\n#pragma include "./lib/B.glsl"\nfloat b;',
        lib__c_glsl='#pragma include "a.frag"\n#pragma include "b.glsl"\nfloat c;  // 影',
    )
    assert re.findall(r"float (\w)", read_source("a.frag").text([])) == ["c", "b", "a"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n#pragma include fog.glsl", "a.frag:2: an include is written"),
        ("\n\n/* open\n", "a.frag:3: this comment has no end"),
        ('#pragma include "n0.glsl"', "nested more than 32 deep"),
    ],
)
def test_a_fault_in_an_include_is_named(install, text, message):
    install(a_frag=text, **{f"n{n}_glsl": f'#pragma include "n{n + 1}.glsl"' for n in range(40)})
    with pytest.raises(ContentError, match=message):
        read_source("a.frag")


@pytest.mark.parametrize("fault", ["float x = unknown;", "float x = ;", "#bogus"])
@pytest.mark.parametrize("place", ["a.vert:5", "a.frag:9", "b.glsl:6"])
def test_a_drivers_error_names_the_file_and_line(install, place, fault):
    here = {name: fault * place.startswith(name) for name in ("a.vert", "a.frag", "b.glsl")}
    install(
        a_vert=f"#version 330\n// up\nvoid main() {{\ngl_Position = vec4(0);\n{here['a.vert']}\n}}",
        a_frag='#version 330\n#pragma include "b.glsl"\n#if 0\n#pragma include "fog.glsl"\n#endif\n'
        f"uniform vec4 tint; out vec4 color;\nvoid main() {{\ncolor = tint;\n{here['a.frag']}\n}}",
        b_glsl=f"#define TWO \\\n 2\n/* a\n b */\n\n{here['b.glsl']}",
    )
    screen().shaders.forget_sources()
    for _ in range(2):
        with pytest.raises(ShaderError, match=f"^shaders/{place}: this shader does not compile: .*error"):
            screen().shaders.get("a", ["DETAIL"])
