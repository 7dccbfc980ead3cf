from itertools import combinations
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from mozu.client.ui.layout import Anchor, Panel, Rect, Stage, lay_out, nearest_free

WIDE = Stage.of(1280, 720, 1.0)


@st.composite
def huds(draw):
    """A window from 9:16 to 32:9, and more panels than it may hold."""
    dice = draw(st.randoms(use_true_random=True))
    height = dice.randint(180, 2160)
    width = round(height * dice.uniform(9 / 16, 32 / 9))
    unit = min(height, 0.75 * width) / 720 * dice.uniform(0.5, 2)
    panels = {}
    for index in range(draw(st.integers(1, 18))):
        anchor, is_steady, is_sideways = (
            dice.choice(get_args(Anchor)),
            dice.random() < 0.4,
            dice.random() < 0.2,
        )
        across, down = dice.uniform(20, 600) * unit, dice.uniform(20, 160) * unit
        sizes = [(round(across * 0.75**step), round(down * 0.9**step)) for step in range(dice.randint(1, 4))]
        panels[Panel(f"p{index}", anchor, dice.randint(0, 9), 400, is_steady, is_sideways)] = sizes
    return Stage.of(width, height, unit), panels


@settings(max_examples=80)
@given(huds())
def test_panels_keep_apart_on_screen_and_off_the_crosshair_as_they_come_and_go(hud):
    (stage, panels), places = hud, {}
    for asked in (dict(list(panels.items())[::2]), panels, dict(list(panels.items())[1::2])):
        places = lay_out(stage, asked, places)
        shown = [panel for panel in asked if panel.id in places]
        assert len(shown) == len(places)
        for panel in shown:
            rect, step = places[panel.id]
            assert stage.screen.holds(rect) and rect.size == asked[panel][step]
            assert panel.anchor == "centre" or not rect.overlaps(stage.clear)
        assert not any(one.rect.overlaps(other.rect) for one, other in combinations(places.values(), 2))
        again = lay_out(stage, asked, places)
        assert again == places or again.keys() - places.keys(), (
            "nothing moves, unless to make room for another"
        )


@settings(max_examples=40)
@given(huds())
def test_the_most_important_panel_shows_if_it_could_show_alone(hud):
    stage, panels = hud
    first = min(panels, key=lambda panel: (-panel.priority, panel.id))
    assert (first.id in lay_out(stage, panels, {})) >= (
        first.id in lay_out(stage, {first: panels[first]}, {})
    )


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_the_nearest_free_place_is_the_one_that_trying_every_pixel_finds(dice):
    def rect(x, y, size):
        return Rect(x, y, x + size[0], y + size[1])

    area = Rect(0, 0, 24, 18)
    home, *taken = (
        rect(dice.randint(-4, 22), dice.randint(-4, 16), (dice.randint(1, 9), dice.randint(1, 7)))
        for _ in range(6)
    )
    costs = [
        3 * abs(x - home.left) + abs(y - home.top)
        for x in range(24)
        for y in range(18)
        if area.holds(own := rect(x, y, home.size)) and not any(own.overlaps(other, 1) for other in taken)
    ]
    found = nearest_free(home, area, taken, 1, weights=(3, 1))
    assert (found and found[1]) == min(costs, default=None)


def test_a_panel_stacks_before_it_shrinks_and_shrinks_before_the_least_important_is_left_out():
    def steps(count):
        panels = {Panel(f"p{rank}", "top", -rank): [(1200, 90), (1200, 45)] for rank in range(count)}
        return {name: place.step for name, place in lay_out(WIDE, panels, {}).items()}

    assert steps(2) == {"p0": 0, "p1": 0}
    assert steps(4) == steps(6) == {"p0": 1, "p1": 1, "p2": 1, "p3": 1}


def test_what_comes_and_goes_moves_no_gauge_and_a_subtitle_stays_put_when_the_radio_ends():
    gauge = {Panel("squad", "bottom left", 1, is_steady=True): [(400, 100)]}
    radio, call = {Panel("radio", "bottom", 9): [(700, 60)]}, {Panel("call", "bottom", 5): [(600, 30)]}
    alone, busy = lay_out(WIDE, gauge, {}), lay_out(WIDE, gauge | radio | call, {})
    after = lay_out(WIDE, gauge | call, busy)
    assert alone["squad"] == busy["squad"]
    assert after["call"] == busy["call"] != lay_out(WIDE, gauge | call, {})["call"]


def test_at_32_to_9_the_corners_are_those_of_a_screen_twice_as_wide_as_it_is_tall():
    panels = {Panel(anchor, anchor, 1): [(300, 80)] for anchor in ("bottom left", "top right")}
    left, right = (place.rect for place in lay_out(Stage.of(3840, 1080, 1.5), panels, {}).values())
    assert (left.left, right.right) == (840 + 42, 3000 - 42)
