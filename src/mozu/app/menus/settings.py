"""The settings, a tab to each subject."""

from collections.abc import Callable
from functools import cache, partial

from mozu.app.menus import display
from mozu.app.menus.context import MenuContext
from mozu.app.menus.key_bindings import binding_rows
from mozu.app.menus.setting_rows import choice, difficulty, percent, slider, worded
from mozu.client.menus.page import Page, Row
from mozu.client.render.exposure import exposed
from mozu.core.content.localization import languages
from mozu.core.content.mounts import content
from mozu.core.settings import options

_FRAME_RATES = 30, 60, 75, 90, 120, 144, 165, 240, 300, 0
_TEST_GREYS = 6 / 255, 18 / 255, 48 / 255  # the first is a dark wall in the deepest shade of a night
_TEST_PICTURE = "maps/yard_night.jpg"


def _general(context: MenuContext) -> list[Row]:
    names = languages()
    return [
        choice(
            context,
            options.LANGUAGE,
            [*names] or [options.LANGUAGE.default],
            lambda c: names.get(c) or str(c),
        ),
        difficulty(context),
    ]


def brightness_row(context: MenuContext) -> Row:
    row, settings = slider(context, options.BRIGHTNESS, 0.5, 3.0, 0.05), context.settings
    brightness, is_fixed = settings[options.BRIGHTNESS], settings[options.PIPELINE] == "fixed"
    row.card.marks = [exposed(grey, brightness, is_fixed) for grey in _TEST_GREYS]
    row.card.picture, row.card.curve = content(_TEST_PICTURE), _curve(brightness, is_fixed)
    return row


@cache
def _curve(brightness: float, is_fixed: bool) -> bytes:
    return bytes(round(255 * exposed(level / 255, brightness, is_fixed)) for level in range(256))


def _reflections(context: MenuContext) -> Row:
    def wording(share: float) -> str:
        return percent(share) if share else worded(context, False)

    return choice(context, options.REFLECTIONS, (0.0, 0.33, 0.5, 1.0), wording)


def _picture(context: MenuContext) -> list[Row]:
    switches = options.SHADOWS, options.BUMP, options.DETAIL, options.BLOOM, options.ADAPTATION
    return [
        display.fullscreen_row(context),
        display.resolution_row(context),
        choice(context, options.VSYNC, (None, True, False)),
        choice(context, options.FPS_MAX, _FRAME_RATES, lambda n: str(n) if n else worded(context, False)),
        brightness_row(context),
        display.preset_row(context),
        choice(context, options.SCALE, (0.5, 0.67, 0.75, 0.85, 1.0, 1.5, 2.0), percent),
        choice(context, options.ANTIALIAS, (0, 2, 4, 8), lambda n: f"{n}×" if n else worded(context, False)),
        *(choice(context, setting) for setting in (*switches, options.FLICKER)),
        _reflections(context),
        choice(context, options.PIPELINE, options.PIPELINE.kind.words),
    ]


def _sound(context: MenuContext) -> list[Row]:
    return [slider(context, setting, 0.0, 1.0, 0.05) for setting in (options.VOLUME, options.MUSIC)]


def _keyboard(context: MenuContext) -> list[Row]:
    return [
        slider(context, options.SENSITIVITY, 0.1, 4.0, 0.05, "{:.2f}".format),
        *binding_rows(context, False),
    ]


def _gamepad(context: MenuContext) -> list[Row]:
    return [
        slider(context, options.PAD_SPEED, 60, 480, 10, "{:g}°/s".format),
        slider(context, options.PAD_DEAD_ZONE, 0.0, 0.5, 0.02),
        slider(context, options.PAD_CURVE, 1.0, 4.0, 0.1, "{:.1f}".format),
        slider(context, options.PAD_RUMBLE, 0.0, 1.0, 0.1),
        *binding_rows(context, True),
    ]


def _comfort(context: MenuContext) -> list[Row]:
    return [
        slider(context, options.FOV, 60, 110, 1, "{:g}°".format),
        slider(context, options.VIEWMODEL_SIZE, 0.5, 1.5, 0.05),
        slider(context, options.HUD_SCALE, 0.7, 1.5, 0.05),
        choice(context, options.HUD_AWARENESS),
        choice(context, options.HUD_HIT_MARKER),
        slider(context, options.CAMERA_MOTION, 0.0, 1.5, 0.1),
        choice(context, options.INVERT_LOOK),
        *(choice(context, each, each.kind.words) for each in (options.AIM_MODE, options.CROUCH_MODE)),
        choice(context, options.SUBTITLES, options.SUBTITLES.kind.words),
        choice(context, options.GORE),
        choice(context, options.GENTLE_FLASHES),
    ]


TABS: dict[str, Callable[[MenuContext], list[Row]]] = {
    "settings": _general,
    "picture": _picture,
    "sound": _sound,
    "keyboard": _keyboard,
    "gamepad": _gamepad,
    "comfort": _comfort,
}


def settings_page(tab: str, context: MenuContext) -> Page:
    page = Page(context.texts("menu.settings"), TABS[tab](context), "sheet", tab=[*TABS].index(tab))
    page.tabs = [(context.texts(f"menu.tab.{name}"), partial(context.turn_to, name)) for name in TABS]
    return page
