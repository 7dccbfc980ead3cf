"""A game of several players, drawn through the eyes of each."""

import numpy as np
from pytest import approx

from mozu.client.spectator import Spectator
from mozu.client.viewer import CameraPose, Viewer
from mozu.sim.absence import set_aside
from mozu.sim.attendance import join
from mozu.sim.command import Command, Control
from scenes import box, entity

PLACES = {"player": (-2, 0, 0), "kei": (2, 0, 0), "aki": (-2, 7, 0), "ren": (2, 7, 0)}
FACING = {"player": "aki", "kei": "ren", "aki": "player", "ren": "kei"}


def test_four_players_on_two_teams_fight_and_each_sees_the_fight_through_his_own_eyes(watch):
    watcher = watch(floor=box((-15, -15, -1), (15, 15, 0)), loadout="ak47")
    game = watcher.game
    for name, team in (("kei", None), ("aki", "red"), ("ren", "red")):
        join(game.sim, name, team)
    for name, (x, y, z) in PLACES.items():
        watcher.run(f"possess {name}; setpos {x} {y} {z}; lookat {x} {7 - y} 1.2")
    watcher.run("wait 60")

    for name, foe in FACING.items():
        x, y, _ = PLACES[foe]
        with_foe = watcher.picture(f"possess {name}")
        assert np.allclose(watcher.scene.viewpoint.camera.get_pos(), watcher.after()["eye"], atol=0.02)
        (row, column), centre = watcher.pixel_of((x, y, 1.2)), np.array(with_foe.shape[:2]) / 2
        assert np.abs((row, column) - centre).max() < 2
        behind = -5 if y else 12
        without = watcher.picture(f"possess {foe}; setpos {x} {behind} 0; wait 20; possess {name}")
        changed = np.abs(with_foe - without).max(axis=2) > 20
        assert changed[row - 2 : row + 2, column - 1 : column + 1].mean() > 0.6 and changed.mean() < 0.05
        watcher.run(f"possess {foe}; setpos {x} {y} 0; wait 20")

    fire, deaths = Command(held=Control.ATTACK, pressed=Control.ATTACK), []
    for tick in range(150):
        events = game.tick({"player": fire, "ren": fire} if tick % 15 < 3 else {})
        deaths += [(each.by, each.target) for each in events if type(each).__name__ == "Death"]
    assert sorted(deaths) == [("player", "aki"), ("ren", "kei")]
    scores = {
        each["name"]: (each["kills"], each["deaths"]) for each in watcher.run("dump players")[0]["items"]
    }
    assert scores == {"player": (1, 0), "kei": (0, 1), "aki": (0, 1), "ren": (1, 0)}

    watcher.run("r_viewmodel on; r_hud on")
    for name in PLACES:
        watcher.picture(f"possess {name}; wait 30")
        is_from_his_eye = np.allclose(
            watcher.scene.viewpoint.camera.get_pos(), watcher.after()["eye"], atol=0.02
        )
        assert is_from_his_eye == (scores[name][1] == 0)  # the dead are seen from behind


def test_bullet_holes_are_made_in_the_door_where_this_world_has_moved_it(watch):
    door = entity(
        "func_door", box((-5, 3, 0), (-2, 3.2, 3)), targetname="door", angle=0, wait=-1, lip=0, speed=999
    )
    watcher = watch(entities=[door], loadout="pistol")
    before = watcher.picture("fire door; lookat -0.5 3 1.5; wait 90")
    after = watcher.picture("+attack; wait 2; -attack; wait 240")
    row, column = watcher.pixel_of((-0.5, 3, 1.5))
    assert np.abs(after - before)[row - 8 : row + 8, column - 8 : column + 8].max() > 25


def test_the_picture_goes_to_a_comrades_eyes_or_a_free_camera_in_the_same_scene(watch):
    watcher = watch(loadout="ak47", settings=["r_hud=on", "r_viewmodel=on"])
    join(watcher.sim, "kei", None)
    watcher.run("possess kei; setpos 0 6 0; lookat 0 0 1.2; possess player; wait 30")
    scene, spectator = watcher.scene, watcher.game.frontend.spectator
    spectator.eyes = "kei"
    watcher.picture("+back; wait 10; -back; wait 20")
    assert np.allclose(scene.viewpoint.eye, watcher.run("dump player kei")[0]["eye"], atol=0.02)
    assert watcher.after()["pos"][1] < -0.3 and watcher.run("dump hud")[0]["items"]

    spectator.free_camera = CameraPose((3.0, 6.0, 1.2), 90.0, 0.0)
    with_him = watcher.picture()
    assert watcher.run("dump hud")[0] == {"type": "hud", "items": [], "overlays": []}
    spectator.fly((0.0, 4.0, 0.0), 0.0, 0.0)
    changed = np.abs(with_him - watcher.picture()).max(axis=2) > 20
    assert changed[88:92, 159:161].all()
    assert watcher.scene is scene

    def nodes():
        """And models that are only rows of a batch, as spent cases are."""
        found = [path for top in scene.tops for path in top.find_all_matches("**/*;+s")]
        return sum(path.name != "batch" for path in found) + scene.models.table.rows["is_batched"].sum()

    before = nodes()
    watcher.picture("+attack; wait 20; -attack; wait 20")
    assert nodes() > before
    watcher.game.frontend.cut()
    watcher.picture()
    assert nodes() == before


def test_one_who_waits_to_come_in_with_no_comrade_looks_from_the_start_and_not_from_out_of_the_world(play):
    player = play()
    set_aside(player.sim, player.game.me)
    assert Spectator().in_place_of(Viewer.of(player.sim, player.game.player)).eye == approx(
        (0, 0, 1.6), abs=0.1
    )


def test_a_window_draws_only_when_the_light_and_the_hud_are_those_of_this_frame(watch):
    frontend = watch(floor=box((-3, -3, -1), (3, 3, 0))).game.frontend
    manager, names = frontend.screen.taskMgr.mgr, [name for name, _ in frontend.frame_tasks]
    frontend.schedule_frames()
    sorts = [manager.find_task(name).sort for name in (*names, "igLoop")]
    for name in names:
        manager.find_task(name).remove()
    assert sorts == sorted(set(sorts))
