"""Display modes, which go back by themselves unless they are confirmed, and the picture's presets."""

from functools import partial
from typing import Any

from mozu.app.menus.context import Desk
from mozu.app.menus.setting_rows import choice, setting_row, worded
from mozu.client.menus.page import Page, Row
from mozu.client.screen import FOR_SOFTWARE
from mozu.core.settings import options

PATIENCE = 12.0  # seconds
Mode = dict[options.Setting[Any], Any]


def fullscreen_row(desk: Desk) -> Row:
    """A window fills the screen at the desktop's own size, and comes back at the usual one."""
    is_on = desk.screen.is_fullscreen
    mode: Mode = {options.FULLSCREEN: not is_on, options.RESOLUTION: None if is_on else desk.screen.desktop}
    row = setting_row(desk, options.FULLSCREEN, worded(desk, is_on))
    row.step = lambda _: _try(desk, mode)
    return row


def resolution_row(desk: Desk) -> Row:
    row = setting_row(desk, options.RESOLUTION, _size(desk.screen.asked_size))
    row.act = partial(desk.open, "resolution")
    return row


def resolution_page(desk: Desk) -> Page:
    def take(size: tuple[int, int]) -> None:
        desk.menu.pop()
        if size != now:
            _try(desk, {options.RESOLUTION: size})

    now = desk.screen.asked_size
    sizes = sorted({now, *desk.screen.sizes()}, reverse=True)
    rows = [Row(_size(size), partial(take, size)) for size in sizes]
    rows[sizes.index(now)].value = desk.texts("menu.in_use")
    title, about = desk.texts("setting.resolution"), desk.texts("setting.resolution.about")
    return Page(title, rows, "sheet", text=about, first_focus=sizes.index(now))


def preset_row(desk: Desk) -> Row:
    row = choice(desk, options.PRESET, [*options.PRESETS])
    choose = row.step

    def step(way: int) -> None:
        """No preset speaks of shadows, and they must look now as they will at the next start."""
        assert choose
        choose(way)
        if desk.settings.origins.get(options.SHADOWS.name) == FOR_SOFTWARE:
            desk.change(options.SHADOWS, True, is_kept=False)

    row.step = step
    return row


def _try(desk: Desk, mode: Mode) -> None:
    def apply(values: Mode, is_kept: bool) -> None:
        for setting, value in values.items():
            desk.change(setting, value, is_kept)

    def keep() -> None:
        desk.menu.pop()
        apply({setting: value for setting, value in mode.items() if value != before[setting]}, True)

    def question() -> Page:
        page = Page(
            desk.texts("menu.keep.ask"), [desk.row("revert", desk.menu.leave), desk.row("keep", keep)]
        )
        page.text, page.seconds = desk.texts("menu.keep.warning"), PATIENCE
        page.on_leave = partial(apply, before, False)
        return page

    before = {setting: desk.settings[setting] for setting in mode}
    apply(mode, False)
    desk.menu.push("question", question)


def _size(size: tuple[int, int]) -> str:
    return "{} × {}".format(*size)
