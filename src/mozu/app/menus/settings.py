"""The settings, a tab to each subject."""

from collections.abc import Callable
from functools import partial

from mozu.app.menus import display
from mozu.app.menus.context import Desk
from mozu.app.menus.key_bindings import binding_rows
from mozu.app.menus.setting_rows import choice, difficulty, percent, slider, worded
from mozu.client.menus.page import Page, Row
from mozu.core.content.localization import languages
from mozu.core.settings import options


def _general(desk: Desk) -> list[Row]:
    names = languages()
    return [
        choice(
            desk, options.LANGUAGE, [*names] or [options.LANGUAGE.default], lambda c: names.get(c) or str(c)
        ),
        difficulty(desk),
    ]


def _picture(desk: Desk) -> list[Row]:
    switches = options.SHADOWS, options.BUMP, options.DETAIL, options.BLOOM
    return [
        display.fullscreen_row(desk),
        display.resolution_row(desk),
        choice(desk, options.VSYNC, (None, True, False)),
        display.preset_row(desk),
        choice(desk, options.SCALE, (0.5, 0.67, 0.75, 0.85, 1.0, 1.5, 2.0), percent),
        choice(desk, options.ANTIALIAS, (0, 2, 4, 8), lambda n: f"{n}×" if n else worded(desk, False)),
        *(choice(desk, setting) for setting in switches),
        choice(desk, options.PIPELINE, options.PIPELINE.kind.words),
    ]


def _sound(desk: Desk) -> list[Row]:
    return [slider(desk, setting, 0.0, 1.0, 0.05) for setting in (options.VOLUME, options.MUSIC)]


def _keyboard(desk: Desk) -> list[Row]:
    return [slider(desk, options.SENSITIVITY, 0.1, 4.0, 0.05, "{:.2f}".format), *binding_rows(desk, False)]


def _gamepad(desk: Desk) -> list[Row]:
    return [
        slider(desk, options.PAD_SPEED, 60, 480, 10, "{:g}°/s".format),
        slider(desk, options.PAD_DEAD_ZONE, 0.0, 0.5, 0.02),
        slider(desk, options.PAD_CURVE, 1.0, 4.0, 0.1, "{:.1f}".format),
        *binding_rows(desk, True),
    ]


def _comfort(desk: Desk) -> list[Row]:
    return [
        slider(desk, options.FOV, 60, 110, 1, "{:g}°".format),
        slider(desk, options.HUD_SCALE, 0.7, 1.5, 0.05),
        slider(desk, options.CAMERA_MOTION, 0.0, 1.5, 0.1),
        choice(desk, options.INVERT_LOOK),
        *(choice(desk, each, each.kind.words) for each in (options.AIM_MODE, options.CROUCH_MODE)),
        choice(desk, options.SUBTITLES, options.SUBTITLES.kind.words),
        choice(desk, options.GORE),
    ]


TABS: dict[str, Callable[[Desk], list[Row]]] = {
    "settings": _general,
    "picture": _picture,
    "sound": _sound,
    "keyboard": _keyboard,
    "gamepad": _gamepad,
    "comfort": _comfort,
}


def settings_page(tab: str, desk: Desk) -> Page:
    page = Page(desk.texts("menu.settings"), TABS[tab](desk), "sheet", tab=[*TABS].index(tab))
    page.tabs = [(desk.texts(f"menu.tab.{name}"), partial(desk.turn_to, name)) for name in TABS]
    return page
