"""The main menu, and the pages from which a game begins."""

from functools import partial

from mozu.app.campaign import levels_in_order, load_campaign
from mozu.app.menus.context import Desk
from mozu.app.menus.saved_games import continue_rows
from mozu.app.menus.setting_rows import difficulty
from mozu.client.menus.page import Page, Row, level_card
from mozu.core.content.files import File
from mozu.core.content.mounts import content, mod_of


def main_page(desk: Desk) -> Page:
    links = [desk.link(name) for name in ("campaign", "levels", "skirmish", "load", "mods", "settings")]
    rows = [*continue_rows(desk), *links, desk.row("quit", desk.command("quit"))]
    return Page(desk.texts("menu.title"), rows, "title", text=desk.texts("menu.tagline"), can_leave=False)


def campaign_page(desk: Desk) -> Page:
    campaign, rows = load_campaign(), []
    if campaign.training:
        rows.append(_level_row(desk, "map", campaign.training))
        rows[-1].label, rows[-1].value = desk.texts("menu.train"), desk.texts("menu.optional")
    for first in campaign.missions[:1]:
        rows.append(
            Row(desk.texts("menu.begin"), desk.command("campaign"), _level_row(desk, "map", first).card)
        )
    story = desk.texts("menu.campaign.story")
    return Page(desk.texts("menu.campaign"), [*rows, difficulty(desk)], "sheet", text=story)


def _choice_of_level(name: str, command: str, desk: Desk) -> Page:
    campaign = load_campaign()
    levels = *campaign.missions, campaign.training, *levels_in_order()
    rows = {level: _level_row(desk, command, level) for level in filter(None, levels)}
    for number, mission in enumerate(campaign.missions, 1):
        rows[mission].value = desk.texts("menu.mission", number=number)
    for file in File.on_disk(desk.game.user_folder / "maps").children():
        if file.suffix == ".map":
            card, act = level_card(file, desk.texts), desk.command(command, str(file))
            rows[file.path] = Row(card.title, act, card, desk.texts("menu.yours"))
    about = desk.texts(f"menu.{name}.about")
    return Page(desk.texts(f"menu.{name}"), [*rows.values(), difficulty(desk)], "sheet", text=about)


levels_page = partial(_choice_of_level, "levels", "map")
skirmish_page = partial(_choice_of_level, "skirmish", "skirmish")


def _level_row(desk: Desk, command: str, name: str) -> Row:
    file = content(f"maps/{name}.map")
    card, mod = level_card(file, desk.texts), mod_of(file)
    return Row(card.title, desk.command(command, name), card, mod.name if mod else "")
