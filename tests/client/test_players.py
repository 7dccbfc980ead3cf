"""A game of several players, drawn through the eyes of each."""

import numpy as np

from mozu.sim.command import Command, Control
from mozu.sim.joining import join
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
