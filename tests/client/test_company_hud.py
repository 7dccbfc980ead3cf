"""The other players, as the HUD shows them."""

import pytest

from huds import collisions, items
from mozu.client.ui.layout import Rect
from mozu.sim.attendance import join
from mozu.sim.events import Chat
from offscreen import SIZE, watching
from pads import Hands
from scenes import box

ODD = "hud.dead"  # a text's identifier
WALLS = box((-12, -1, 0), (-2, 1, 3)), box((2, 8, 0), (12, 9, 3)), box((2, -9, 0), (3, -2, 3))


@pytest.fixture(scope="module")
def watcher(tmp_path_factory):
    with watching(tmp_path_factory.mktemp("company"), *WALLS, floor=box((-16, -16, -1), (16, 16, 0))) as own:
        own.run("r_pipeline fixed; r_hud on")
        yield own
        own.resize(*SIZE)


def test_a_comrade_has_a_tag_and_a_line_points_things_out_and_lends_the_dead_his_eyes(watcher):
    watcher.resize(640, 360)
    watcher.run(f"join {ODD}; join foe red; possess {ODD}; setpos 1 5 0; lookat 3 8 1; +point; wait 2")
    assert "pointer_1" not in items(watcher, "possess foe")
    shown = items(watcher, "possess player; wait 1")
    assert shown["comrade_1"]["text"] == ODD and ODD in shown["squad"]["text"] and "comrade_2" not in shown
    assert shown["pointer_1"]["text"].startswith(f"{ODD} · Here")
    assert "foe has joined" in shown["chat"]["text"]
    assert "comrade_1" in items(watcher, "setpos 1 4.1 0; setang 0 -35; wait 1")
    watcher.run("part foe; lua game.hurt('player', 500)")
    watcher.run("wait 2; lua game.hurt('player', 500)")
    shown = items(watcher, "wait 365")
    assert "pointer_1" not in shown and f"Watching {ODD}" in shown["watching"]["text"]
    assert watcher.scene.viewpoint.eye[:2].tolist() == pytest.approx([1, 5], abs=0.05)


def test_what_others_say_stays_text_and_fades(watcher):
    watcher.run("restart; wait 1")
    for said in ("{key:+use} \x01red\x01", ODD, "撃つな" * 20):
        watcher.sim.emit(Chat("{name}", said))
        assert items(watcher, "wait 1")["chat"]["text"].endswith(f"{{name}} {said}")
    watcher.game.frontend.ui.update(0.0, 30.0, True)
    assert "chat" not in items(watcher)


def test_the_scoreboard_holds_sixteen_at_any_shape_of_window_and_a_contest_tells_of_kills(watcher):
    hands = Hands(watcher)
    watcher.run("mode deathmatch; wait 1")
    names = [f"{number:02}{'W' * 22}" for number in range(17 - len(watcher.sim.present_people()))][1:]
    for name in names:
        join(watcher.sim, name)
    watcher.run("wait 2")
    hands.router.press("f1")
    for size in ((1280, 720), (1260, 270), (360, 640), (640, 360)):
        watcher.resize(*size)
        shown = items(watcher)
        assert not collisions(shown) and Rect(0, 0, *size).holds(Rect(*shown["scoreboard"]["rect"]))
        assert [name for name in ("player", *names) if name[:3] not in shown["scoreboard"]["text"]] == [], (
            size
        )
    hands.router.release("f1")
    shown = items(watcher, "setpos 0 0 25; wait 140")
    assert "scoreboard" not in shown and "player died" in " ".join(shown["kill_feed"]["text"].split())
    assert "killer" not in shown
    shown = items(watcher, "restart; wait 8; +objective; wait 2")
    assert "scoreboard" in shown and "objective" not in shown
    foe = next(each for each in watcher.sim.living() if each.is_foe_of(watcher.game.me))
    shown = items(watcher, f"-objective; lua \"game.hurt('player', 500, '{foe.name}')\"; wait 2")
    assert watcher.sim.player_of(foe).name[:3] in shown["killer"]["text"]


def test_in_a_contest_a_player_sees_his_own_teams_sleeves(watcher):
    def blueness(commands):
        """Of the left forearm, in the fixed function's plain light."""
        height, width, _ = (picture := watcher.picture(commands)).shape
        is_arm = (picture != watcher.picture("r_viewmodel off")).any(axis=2)
        is_arm[: height * 7 // 8], is_arm[:, width * 11 // 20 :] = False, False
        watcher.run("r_viewmodel on")
        red, _, blue = picture[is_arm].mean(axis=0)
        return blue / red

    watcher.resize(320, 180)
    alone = blueness(f"r_hud off; r_viewmodel on; map {watcher.sim.level.file}; give ak47; wait 45")
    alpha = blueness("mode deathmatch; wait 50; give ak47; wait 45")
    assert watcher.game.me.team == "alpha" and alone < 0.9 and alpha > 1.0
    assert blueness("join kei bravo; possess kei; wait 50; give ak47; wait 45") < 0.9
