"""The main menu, and the pages from which a game begins."""

from functools import partial

from mozu.app.campaign import levels_in_order, load_campaign
from mozu.app.menus.context import MenuContext
from mozu.app.menus.saved_games import continue_rows
from mozu.app.menus.setting_rows import difficulty
from mozu.client.menus.page import Page, Row, level_card
from mozu.core.content.files import File
from mozu.core.content.mounts import content, mod_of


def main_page(context: MenuContext) -> Page:
    links = [context.link(name) for name in ("campaign", "levels", "skirmish", "load", "mods", "settings")]
    rows = [*continue_rows(context), *links, context.row("quit", context.command("quit"))]
    return Page(
        context.texts("menu.title"), rows, "title", text=context.texts("menu.tagline"), can_leave=False
    )


def campaign_page(context: MenuContext) -> Page:
    campaign, rows = load_campaign(), []
    if campaign.training:
        rows.append(_level_row(context, "map", campaign.training))
        rows[-1].label, rows[-1].value = context.texts("menu.train"), context.texts("menu.optional")
    for first in campaign.missions[:1]:
        rows.append(
            Row(
                context.texts("menu.begin"),
                context.command("campaign"),
                _level_row(context, "map", first).card,
            )
        )
    story = context.texts("menu.campaign.story")
    return Page(context.texts("menu.campaign"), [*rows, difficulty(context)], "sheet", text=story)


def _choice_of_level(name: str, command: str, context: MenuContext) -> Page:
    campaign = load_campaign()
    levels = *campaign.missions, campaign.training, *levels_in_order()
    rows = {level: _level_row(context, command, level) for level in filter(None, levels)}
    for number, mission in enumerate(campaign.missions, 1):
        rows[mission].value = context.texts("menu.mission", number=number)
    for file in File.on_disk(context.game.user_folder / "maps").children():
        if file.suffix == ".map":
            card, act = level_card(file, context.texts), context.command(command, str(file))
            rows[file.path] = Row(card.title, act, card, context.texts("menu.yours"))
    about = context.texts(f"menu.{name}.about")
    return Page(context.texts(f"menu.{name}"), [*rows.values(), difficulty(context)], "sheet", text=about)


levels_page = partial(_choice_of_level, "levels", "map")
skirmish_page = partial(_choice_of_level, "skirmish", "skirmish")


def _level_row(context: MenuContext, command: str, name: str) -> Row:
    file = content(f"maps/{name}.map")
    card, mod = level_card(file, context.texts), mod_of(file)
    return Row(card.title, context.command(command, name), card, mod.name if mod else "")
