import shutil

import numpy as np
import pytest

from mozu.app.hot_reload import HotReloader
from scenes import ROOT, box, write_level

SMALL = box((-12, -12, -1), (12, 12, 0))


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "mod").mkdir()
    return tmp_path / "mod"


def copied(name, mod):
    (mod / name).parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(ROOT / name, mod / name)


def watching(player):
    """Gives the function that lets a reloader notice what has been saved since."""
    reloader = HotReloader(player.game)
    reloader.look()
    return lambda: (reloader.look(), reloader.look())


def test_a_saved_map_is_played_with_the_player_left_in_place(play, tmp_path):
    player = play()
    notice, before = watching(player), player.after("give uzi; setpos 3 4 0; setang 40 10; wait 5")
    write_level(tmp_path, box((-1, 9, 0), (1, 10, 3)))
    notice()
    after = player.after("wait 5")
    assert all(after[key] == pytest.approx(before[key]) for key in ("pos", "heading", "pitch", "weapon"))
    assert player.run("trace 0 0 1 0 20 1")[0]["distance"] == pytest.approx(9)


def test_a_saved_script_is_run_once_and_a_broken_one_leaves_the_last_running(play, tmp_path, caplog):
    player = play()
    notice, script = watching(player), tmp_path / "level.lua"
    script.write_text("game.message('new') game.after(1, function() game.message('still') end)")
    notice()
    notice()
    script.write_text("\ngame.message(")
    notice()
    assert [event["text"] for event in player.events("wait 70", "message")] == ["new", "still"]
    assert "level.lua:2:" in caplog.text


def test_a_saved_weapon_changes_in_the_same_game_and_a_broken_one_does_not(play, mod):
    player = play(mods=[mod])
    notice = watching(player)
    player.run("lua game.after(1, game.win); wait 30")
    rifle = copied("config/weapons/ak47.toml", mod)
    rifle.write_text(rifle.read_text().replace("magazine = 30", "magazine = 47"))
    notice()
    rifle.write_text("magazine =")
    notice()
    assert player.after("give ak47")["ammo"] == 47
    assert player.run("wait 30; dump mission")[0]["status"] == "won"


def test_a_saved_model_and_a_saved_shader_are_drawn(watch, mod):
    watcher = watch(floor=SMALL, mods=[mod])
    notice = watching(watcher)
    first = watcher.picture("spawn npc_friend 0 2 0 180; wait 2")
    shutil.copyfile(ROOT / "models/people/heavy.bam", copied("models/people/sergeant.bam", mod))
    notice()
    second = watcher.picture()
    assert np.abs(second - first)[:, 140:180].mean() > 3 and np.abs(second - first)[:40, :60].mean() < 1

    shader = copied("shaders/sky.frag", mod)
    body, _, _ = shader.read_text().rpartition("}")
    shader.write_text(body + "o_color = vec4(1, 0, 0, 1); }")
    notice()
    red, green, _ = watcher.picture()[:20, :60].mean(axis=(0, 1))
    assert red > 2 * green
