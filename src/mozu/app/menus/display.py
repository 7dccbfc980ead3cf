"""Display modes, which go back by themselves unless they are confirmed, and the picture's presets."""

from functools import partial
from typing import Any

from mozu.app.menus.context import MenuContext
from mozu.app.menus.setting_rows import choice, setting_row, worded
from mozu.client.menus.page import Page, Row
from mozu.client.screen import FOR_SOFTWARE
from mozu.core.settings import options

PATIENCE = 12.0  # seconds
Mode = dict[options.Setting[Any], Any]


def fullscreen_row(context: MenuContext) -> Row:
    """A window fills the screen at the desktop's own size, and comes back at the usual one."""
    is_on = context.screen.is_fullscreen
    mode: Mode = {
        options.FULLSCREEN: not is_on,
        options.RESOLUTION: None if is_on else context.screen.desktop,
    }
    row = setting_row(context, options.FULLSCREEN, worded(context, is_on))
    row.step = lambda _: _try(context, mode)
    return row


def resolution_row(context: MenuContext) -> Row:
    row = setting_row(context, options.RESOLUTION, _size(context.screen.asked_size))
    row.act = partial(context.open, "resolution")
    return row


def resolution_page(context: MenuContext) -> Page:
    def take(size: tuple[int, int]) -> None:
        context.menu.pop()
        if size != now:
            _try(context, {options.RESOLUTION: size})

    now = context.screen.asked_size
    sizes = sorted({now, *context.screen.sizes()}, reverse=True)
    rows = [Row(_size(size), partial(take, size)) for size in sizes]
    rows[sizes.index(now)].value = context.texts("menu.in_use")
    title, about = context.texts("setting.resolution"), context.texts("setting.resolution.about")
    return Page(title, rows, "sheet", text=about, first_focus=sizes.index(now))


def preset_row(context: MenuContext) -> Row:
    row = choice(context, options.PRESET, [*options.PRESETS])
    choose = row.step

    def step(way: int) -> None:
        """No preset speaks of shadows, and they must look now as they will at the next start."""
        assert choose
        choose(way)
        if context.settings.origins.get(options.SHADOWS.name) == FOR_SOFTWARE:
            context.change(options.SHADOWS, True, is_kept=False)

    row.step = step
    return row


def _try(context: MenuContext, mode: Mode) -> None:
    def apply(values: Mode, is_kept: bool) -> None:
        for setting, value in values.items():
            context.change(setting, value, is_kept)

    def keep() -> None:
        context.menu.pop()
        apply({setting: value for setting, value in mode.items() if value != before[setting]}, True)

    def question() -> Page:
        page = Page(
            context.texts("menu.keep.ask"),
            [context.row("revert", context.menu.leave), context.row("keep", keep)],
        )
        page.text, page.seconds = context.texts("menu.keep.warning"), PATIENCE
        page.on_leave = partial(apply, before, False)
        return page

    before = {setting: context.settings[setting] for setting in mode}
    apply(mode, False)
    context.menu.push("question", question)


def _size(size: tuple[int, int]) -> str:
    return "{} × {}".format(*size)
