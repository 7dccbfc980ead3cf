"""The mods that are mounted or could be, and a switch for each one in the user's folder."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from mozu.app.menus.context import MenuContext
from mozu.app.menus.setting_rows import worded
from mozu.client.menus.page import Card, Page, Row
from mozu.core.content.mods import dropped_mods, open_mod, switch_mod
from mozu.core.content.mounts import mount_content, mounted_mods
from mozu.core.errors import MozuError
from mozu.core.player_errors import words_for
from mozu.sim.definitions.catalog import load_catalog


def mods_page(context: MenuContext) -> Page:
    texts, folder = context.texts, context.game.user_folder
    where, mounted = (
        texts("menu.mods.folder", folder=(folder / "mods").absolute()),
        [m.path for m in mounted_mods],
    )
    rows = []
    for path in dropped_mods(folder):
        row = Row(path.name, card=Card(where, path.name), value=worded(context, path in mounted))
        if context.is_in_game:
            row.card.text = texts("menu.mods.in_game")
        else:
            row.step = partial(_switch, context, path, path not in mounted)
        rows.append(row)
    for path in _given(folder):
        card = Card(texts("menu.mods.given", path=path), path.name)
        rows.append(Row(path.name, card=card, value=worded(context, True)))
    rows = rows or [Row(texts("menu.mods.none"), card=Card(where))]
    return Page(texts("menu.mods"), rows, "sheet", text=texts("menu.mods.order"))


def _given(folder: Path) -> list[Path]:
    """On the command line."""
    return [mod.path for mod in mounted_mods if mod.path not in dropped_mods(folder)]


def _switch(context: MenuContext, path: Path, is_on: bool, _way: int) -> None:
    game, given = context.game, _given(context.game.user_folder)

    def mount(is_on: bool) -> None:
        switch_mod(path, is_on)
        mount_content(given, game.user_folder)
        game.catalog = load_catalog()

    game.frontend.leave_content()
    try:
        if is_on:
            open_mod(path)  # one that is damaged says why
        mount(is_on)
    except MozuError as error:
        context.complain(words_for("error.mod.unswitched", name=path.name, detail=error))
        with suppress(MozuError):
            mount(not is_on)
    game.texts.load()
