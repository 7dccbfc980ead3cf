"""Khronos's reference compiler, which is stricter than Mesa, tries the shaders under their definitions."""

import itertools
import math
import random
import re
import shutil
import subprocess

import pytest

from mozu.client.render.shader_includes import read_source
from mozu.client.render.shaders import uniforms_to_varyings
from mozu.client.render.skinning import skin_size
from mozu.formats.skinning import MAX_JOINTS
from scenes import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslangValidator")

STAGES = sorted(path.name for path in (ROOT / "shaders").iterdir() if path.suffix != ".glsl")
EMULATION = sorted((ROOT / "src/mozu/client/render").glob("fixed_function.[vf]*"))
SKINS = [f"JOINTS {size}" for size in sorted({skin_size(joints + 1) for joints in range(MAX_JOINTS)})]
# One of each list holds at a time. Any other word that a shader asks about is a switch of its own.
CHOICES = [
    ["", *SKINS],
    ["", *(f"CASCADES {count}" for count in range(1, 5))],
    ["", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2"],
    ["", "LIGHTMAP", "VERTEX_LIGHT", "MERGED,VERTEX_LIGHT"],
    ["", "LAMPS", "BAKED"],
    ["", "RAIN 0.80"],
    ["", "BLEND", "BLEND,WATER"],
    ["", "EMISSION", "EMISSION,EMISSION_MAP"],
    [f"COATS {coats},BLENDS {blends}" for coats, blends in ((1, 0), (2, 1), (3, 2), (32, 3))],
]
_WHOLLY = 256  # a stage with more variants than this is tried under every combination of any four choices


def words_of(text):
    return set(re.findall(r"\b[A-Z][A-Z_0-9]+\b", text))


def variants(text):
    asked = words_of(" ".join(re.findall(r"^#(?:if|elif).*", text, re.MULTILINE)))
    choices = [each for each in CHOICES if words_of(" ".join(each)) & words_of(text)]
    switches = sorted(word for word in asked - words_of(str(CHOICES)) if not word.startswith("GL_"))
    choices += [["", word] for word in switches]
    rows = itertools.product(*choices) if math.prod(map(len, choices)) <= _WHOLLY else covering(choices)
    return [",".join(filter(None, row)).split(",") if any(row) else [] for row in rows]


def covering(choices, strength=4):
    chance, groups = random.Random(0), list(itertools.combinations(range(len(choices)), strength))
    seen, rows = {group: set() for group in groups}, []
    for group in groups:
        for values in itertools.product(*(choices[index] for index in group)):
            if values not in seen[group]:
                fixed = dict(zip(group, values, strict=True))
                rows.append(row := [fixed.get(i, chance.choice(each)) for i, each in enumerate(choices)])
                for other, combination in zip(groups, itertools.combinations(row, strength), strict=True):
                    seen[other].add(combination)
    return rows


def glslang(*arguments):
    result = subprocess.run(["glslangValidator", *arguments], capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout[result.stdout.find("ERROR") - 200 :][:1000]
    return result.stdout


@pytest.mark.parametrize("name", STAGES)
def test_every_variant_is_valid_glsl(tmp_path, name):
    source, paths = read_source(name), []
    for number, defines in enumerate(variants(source.text([]))):
        text = source.text(defines)
        paths.append(tmp_path / f"{number} {' '.join(defines)}"[:200] / name)
        paths[-1].parent.mkdir()
        is_relayed = "LLVMPIPE" in defines and name.endswith(".frag")
        paths[-1].write_text(uniforms_to_varyings("void main() {}", text)[1] if is_relayed else text)
    glslang(*paths)


def test_the_stand_in_for_fixed_function_is_valid_glsl():
    assert "p3d_Texture0" in glslang("-l", "-q", *EMULATION)


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("name", ["surface.vert", "caster.vert"])
def test_any_skeleton_fits_the_uniforms_that_opengl_promises(tmp_path, name, skin):
    (tmp_path / name).write_text(read_source(name).text([skin, "NORMAL_MAP"]))
    uniforms = re.findall(r"type (\w+), size (\d+), index -1", glslang("-l", "-q", tmp_path / name))
    components = sum(int(size) * (16 if kind in ("8b5b", "8b5c") else 4) for kind, size in uniforms)
    assert 16 < components <= 1024


@pytest.mark.parametrize("name", [name for name in STAGES if name.endswith(".frag")])
def test_nothing_is_sampled_after_a_discard(name):
    """Derivatives are undefined from there on, and a function may hide one."""
    _, _, after = re.sub(r"^#.*", "", read_source(name).text([]), flags=re.MULTILINE).partition("discard")
    assert not re.search(r"\b(texture|dFd[xy]|fwidth|light_on)\w*\(", after)
