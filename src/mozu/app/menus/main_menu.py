"""The main menu, and the pages from which a game begins."""

from functools import partial

from mozu.app.campaign import levels_in_order, load_campaign
from mozu.app.menus.context import MenuContext
from mozu.app.menus.loadout import outfitting
from mozu.app.menus.records import show_best
from mozu.app.menus.saved_games import continue_rows
from mozu.app.menus.setting_rows import difficulty
from mozu.app.operations import kinds_in
from mozu.app.own_levels import own_levels
from mozu.client.menus.page import Action, Page, Row, level_card
from mozu.core.content.files import File
from mozu.core.content.mounts import content, is_from_mod, mod_of
from mozu.sim.definitions.scripts import mode_files

_MAIN = "campaign", "operations", "together", "levels", "records", "demos", "load", "mods", "settings"


def main_page(context: MenuContext) -> Page:
    links = [context.link(name) for name in _MAIN]
    links.insert(4, context.link("modes"))
    rows = [*continue_rows(context), *links, context.row("quit", context.command("quit"))]
    return Page(
        context.texts("menu.title"), rows, "title", text=context.texts("menu.tagline"), can_leave=False
    )


def campaign_page(context: MenuContext) -> Page:
    rows = training_rows(context)
    for first in load_campaign().missions[:1]:
        rows.append(
            Row(
                context.texts("menu.begin"),
                _beginning(context, "mission", content(f"maps/{first}.map"), "campaign"),
                _level_row(context, ["map"], first).card,
            )
        )
    story = context.texts("menu.campaign.story")
    return Page(context.texts("menu.campaign"), [*rows, difficulty(context)], "sheet", text=story)


def training_rows(context: MenuContext) -> list[Row]:
    """One, if the campaign has a training."""
    if not (training := load_campaign().training):
        return []
    row = _level_row(context, ["map"], training)
    row.label, row.value = context.texts("menu.train"), context.texts("menu.optional")
    return [row]


def modes_page(context: MenuContext) -> Page:
    return Page(
        context.texts("menu.modes"), _mode_rows(context), "sheet", text=context.texts("menu.modes.about")
    )


def mode_page(mode: str, context: MenuContext) -> Page:
    card = context.mode_card(mode)
    return Page(card.title, _choice_of_level(context, ["mode", mode]), "sheet", text=card.text)


def levels_page(context: MenuContext) -> Page:
    rows, about = _choice_of_level(context, ["map"]), context.texts("menu.levels.about")
    return Page(context.texts("menu.levels"), rows, "sheet", text=about)


def _mode_rows(context: MenuContext) -> list[Row]:
    """The game's own first."""
    rows = []
    for mode, file in sorted(mode_files().items(), key=lambda each: is_from_mod(each[1])):
        if mode in kinds_in(context.game.catalog):  # operations have a page of their own
            continue
        card, mod = context.mode_card(mode), mod_of(file)
        act = partial(context.open, f"mode {mode}", partial(mode_page, mode))
        rows.append(Row(card.title, act, card, mod.name if mod else ""))
    return rows


def _choice_of_level(context: MenuContext, command: list[str]) -> list[Row]:
    campaign = load_campaign()
    levels = *campaign.missions, campaign.training, *levels_in_order()
    rows = {level: _level_row(context, command, level) for level in filter(None, levels)}
    for number, mission in enumerate(campaign.missions, 1):
        rows[mission].value = context.texts("menu.mission", number=number)
    for file in own_levels(context.game.user_folder):
        card = level_card(file, context.texts)
        act = _beginning(context, _kind_of(command), file, *command, str(file))
        rows[file.path] = Row(card.title, act, card, context.texts("menu.yours"))
        show_best(context, rows[file.path], _kind_of(command), file)
    return [*rows.values(), difficulty(context)]


def _level_row(context: MenuContext, command: list[str], name: str) -> Row:
    file = content(f"maps/{name}.map")
    card, mod = level_card(file, context.texts), mod_of(file)
    row = Row(
        card.title,
        _beginning(context, _kind_of(command), file, *command, name),
        card,
        mod.name if mod else "",
    )
    return show_best(context, row, _kind_of(command), file)


def _beginning(context: MenuContext, mode: str, level: File, *words: str) -> Action:
    return context.proposing(level, mode, *words) or outfitting(context, level, mode, context.command(*words))


def _kind_of(command: list[str]) -> str:
    return command[1] if command[0] == "mode" else "mission"
