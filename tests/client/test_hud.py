from itertools import combinations

import numpy as np
import pytest

from huds import ARSENAL, DOOR, collisions, crowd, items
from mozu.client.input.order_wheel import OrderWheel
from mozu.client.ui import hud as hud_module
from mozu.client.ui.canvas import Box
from mozu.client.ui.layout import Panel, Rect
from mozu.client.ui.lettering import text_width
from mozu.client.ui.parts import Plate, Text, Words
from mozu.sim.squadmates.pointing import pointed_at
from offscreen import PLAIN, Watcher, screen
from scenes import box, write_level

EVERYTHING = {
    "health", "visibility", "squad", "ammunition", "throwable", "pickups", "weapons", "objective", "waves",
    "notices", "use_prompt", "radio", "subtitles", "objective_marker",
}  # fmt: skip
OBJECTIVE = "Hold the square: they come from the south, and one of them is in armour"
RADIO = "南だ。運河の門を開けている。ひとりは重装甲だ。噴水から離れるな。" * 4


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hud")
    level = write_level(folder, floor=box((-9, -9, -1), (9, 12, 0)), entities=[DOOR], loadout=ARSENAL)
    watcher = Watcher(
        level, folder / "user", 1, (), (*PLAIN, "r_hud=on", "r_pipeline=fixed", "r_shadows=off")
    )
    crowd(watcher, OBJECTIVE, RADIO, "A mod has this to say. " * 5 + "W" * 90)
    yield watcher
    watcher.close()
    watcher.game.close()


@pytest.fixture
def game(crowded):
    crowded.run("hud_scale 1; language en-US; setang 0 0")
    return crowded


def lines(game):
    """Each line of text, with the box that its letters fill and its panel's."""
    for node in game.game.frontend.ui.hud.drawn.values():
        for x, y, _, block in node.block.walk(*node.rect[:2]):
            for line in (stroke for stroke in block.strokes if isinstance(stroke, Words)):
                left, baseline, size = x + line.left, y + line.baseline, line.pixels
                right = left + text_width(line.text, size)
                yield line, Rect(left, baseline - round(0.85 * size), right, baseline + size // 8), node.rect


def crossed_lines(game):
    pairs = combinations(lines(game), 2)
    return [(one.text, other.text) for (one, own, _), (other, its, _) in pairs if own.overlaps(its)]


def against(game, grey):
    """The HUD's pixels with a wall of one grey behind it, and without the crosshair."""
    canvas = game.game.frontend.ui.canvas
    sheet = canvas.sheet("wall", hud_module.ORDER - 1)
    Box(sheet).show(0, 0, canvas.width, canvas.height, (grey, grey, grey, 1))
    picture = game.picture()
    sheet.remove_node()
    return picture


def contrast(pixels):
    """As WCAG has it, between the lightest and the darkest tenth."""
    light = np.where(pixels < 10.3, pixels / 3294.6, ((pixels / 255 + 0.055) / 1.055) ** 2.4)
    dark, bright = np.percentile(light @ (0.2126, 0.7152, 0.0722), (10, 95))
    return (bright + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("size", [(1280, 360), (640, 360), (1280, 720), (640, 480), (500, 500), (360, 640)])
def test_nothing_overlaps_or_leaves_the_screen_at_any_shape_scale_or_language(game, size):
    screen().win.set_size(*size)
    for language, scale in (("en-US", 0.5), ("ja-JP", 1), ("en-US", 1.4), ("ja-JP", 2), ("en-US", 2)):
        shown = items(game, f"language {language}; hud_scale {scale}")
        assert not collisions(shown) and all(Rect(0, 0, *size).holds(each["rect"]) for each in shown.values())
        assert shown.keys() >= EVERYTHING - {"pickups", "weapons"} and (
            scale > 1 or shown.keys() >= EVERYTHING
        )
        assert all(line.pixels >= 12 and panel.holds(own) for line, own, panel in lines(game))
        assert not crossed_lines(game)


@pytest.mark.parametrize("scale", [1, 2])
def test_the_rects_of_dump_hud_are_what_is_drawn(game, scale):
    game.resize(640, 360)
    shown = items(game, f"hud_scale {scale}")
    is_drawn = (against(game, 0.6) != 153).any(axis=2)
    for name, each in shown.items():
        left, top, right, bottom = each["rect"]
        rows, columns = is_drawn[top:bottom, left:right].nonzero()
        slack = max(
            rows.min(), columns.min(), bottom - top - 1 - rows.max(), right - left - 1 - columns.max()
        )
        assert slack <= (5 if name in ("objective_marker", "order") else 0), name
        is_drawn[top:bottom, left:right] = False
    assert not is_drawn.any()


@pytest.mark.parametrize(
    ("grey", "language"), [(1.0, "en-US"), (1.0, "ja-JP"), (0.5, "en-US"), (0.0, "en-US")]
)
def test_every_line_has_a_contrast_of_four_and_a_half_to_one_at_its_least_size(game, grey, language):
    game.resize(640, 360)
    game.run(f"language {language}")
    picture = against(game, grey)
    ratios = {
        line.text: contrast(picture[own.top : own.bottom, own.left : own.right])
        for line, own, _ in lines(game)
    }
    assert len(ratios) > 25 and not {text: ratio for text, ratio in ratios.items() if ratio < 4.5}


@pytest.mark.parametrize("size", [(640, 360), (360, 640), (64, 64)])
def test_the_order_wheel_takes_the_middle_and_the_rest_make_way(game, size, monkeypatch):
    game.resize(*size)
    wheel = OrderWheel(pointed_at(game.sim, game.game.me, 0, 0), -60, (-0.8, 0.0))
    monkeypatch.setattr(game.game, "wheel", wheel)
    shown = items(game, "hud_scale 2; language ja-JP")
    left, top, right, bottom = shown["order_wheel"]["rect"]
    assert (left + right, top + bottom) == size and not collisions(shown)
    assert size == (64, 64) or ({"health", "ammunition"} < shown.keys() and not crossed_lines(game))


def test_a_marker_steps_out_from_under_a_panel_and_keeps_its_distance_written(game):
    game.resize(640, 360)
    for heading in range(-20, 70, 15):
        for pitch in (-25, 25):
            shown = items(game, f"setang {heading} {pitch}")
            assert not collisions(shown) and shown["objective_marker"]["text"] == "33 m"


def test_a_new_panel_takes_two_lines_and_is_laid_out_only_when_its_size_changes(game, monkeypatch):
    game.resize(1280, 720)
    hud, calls, lay_out = game.game.frontend.ui.hud, [], hud_module.lay_out
    items(game)
    monkeypatch.setattr(hud_module, "lay_out", lambda *given: calls.append(1) or lay_out(*given))
    for text, layouts in (("2:30", 1), ("2:30", 1), ("2:29", 1), ("Time is up", 2)):
        hud.show(Panel("clock", "right", 50), Plate(Text(text)))
        assert items(game)["clock"]["text"] == text and len(calls) == layouts
    assert "clock" not in items(game)


@pytest.mark.parametrize("size", [(360, 640), (1280, 360)])
def test_all_that_can_be_clicked_in_a_menu_is_on_screen(game, size):
    game.resize(*size)
    for page in ("pause", "picture", "comfort", "keyboard", "levels"):
        game.run(f"menu {page}; dump hud")
        spots = game.game.frontend.ui.menus.menu.spots
        assert spots and all(Rect(0, 0, *size).holds(spot[:4]) for spot in spots), page
    game.run("menu off")
