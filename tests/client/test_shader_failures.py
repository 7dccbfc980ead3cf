"""A shader that goes wrong only once the game is under way."""

import numpy as np
import pytest

from scenes import ROOT, box

# No shader is compiled for a model of one plain colour, such as a scope's lens, until one turns up.
PLAIN = "defined(PROBE) && !defined(COLOR_MAP) && !defined(VERTEX_COLOR)"
LATE_ERROR = f"#version 330\n#if {PLAIN}\nthis is not GLSL\n#endif"
FAULTS = {
    "surface.vert:3: this shader does not compile": (
        "surface.vert",
        "#version 330",
        LATE_ERROR,
        "give sniper",
    ),
    "reads 'unheard_of'": ("birds.vert", "p3d_ModelViewProjectionMatrix", "unheard_of", "birds 20"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_shader_that_first_fails_in_play_leaves_the_game_going(watch, tmp_path, caplog, message):
    name, right, wrong, command = FAULTS[message]
    (tmp_path / "mod/shaders").mkdir(parents=True)
    (tmp_path / "mod/shaders" / name).write_text((ROOT / "shaders" / name).read_text().replace(right, wrong))
    player = watch(floor=box((-8, -8, -1), (8, 8, 0)), mods=[tmp_path / "mod"])
    player.picture("wait 5")
    assert not player.scene.is_fixed
    fallen_back = player.picture(f"{command}; wait 5")
    assert player.scene.is_fixed and caplog.text.count(message) == 1
    assert np.abs(player.picture("r_pipeline fixed") - fallen_back).mean() < 0.5
    assert player.after("wait 5")["tick"] == 15


def test_soldiers_look_the_same_under_a_mods_shader_that_knows_nothing_of_batches(watch, tmp_path):
    def pictures(mods):
        player = watch(floor=box((-8, -8, -1), (8, 8, 0)), mods=mods)
        empty = player.picture("ignoreall; setang 0 0; wait 5")
        return empty, player.picture("spawn npc_soldier -1 3 0; spawn npc_soldier 1 3 0; wait 5")

    empty, batched = pictures([])
    (tmp_path / "mod/shaders").mkdir(parents=True)
    text = (ROOT / "shaders/surface.vert").read_text()
    (tmp_path / "mod/shaders/surface.vert").write_text(text.replace("#ifdef BATCHED", "#ifdef NEVER"))
    _, single = pictures([tmp_path / "mod"])
    assert np.abs(single - batched).mean() < 0.05 * np.abs(empty - batched).mean()
