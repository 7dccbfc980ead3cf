"""Saved games: the newest on the main menu, and all of them on a page."""

import time
from contextlib import suppress
from functools import partial

from mozu.app.campaign import Campaign, load_campaign
from mozu.app.menus.context import MenuContext
from mozu.app.menus.setting_rows import worded
from mozu.app.saves.folder import CHECKPOINT, SaveEntry
from mozu.client.menus.page import Card, Page, Row, level_card
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.core.player_errors import disk_fault, words_of
from mozu.sim.clock import TICK


def clock_time(ticks: int) -> str:
    return "{}:{:02}".format(*divmod(int(ticks * TICK), 60))


def continue_rows(context: MenuContext) -> list[Row]:
    """The latest game that is neither lost nor over, and the campaign too if that is another."""
    living = [
        (entry, entry.label) for entry in context.game.saves.entries() if entry.label and entry.is_living
    ]
    campaign = Campaign([])
    with suppress(ContentError):  # the campaign's page says what is wrong
        campaign = load_campaign()
    unfinished = [
        entry for entry, label in living if (label.level, label.status) != (campaign.training, "won")
    ]
    latest = (unfinished or [entry for entry, _ in living])[:1]
    of_campaign = [
        entry for entry, label in living if label.mode == "mission" and label.level in campaign.missions
    ]
    rows = [_continue_row(context, "menu.continue", entry) for entry in latest]
    return rows + [
        _continue_row(context, "menu.continue_campaign", each)
        for each in of_campaign[:1]
        if each not in latest
    ]


def _continue_row(context: MenuContext, text: str, entry: SaveEntry) -> Row:
    row = _row(context, entry)
    return Row(context.texts(text), row.act, Card(f"{row.card.title}  ·  {row.value}"))


def load_page(context: MenuContext) -> Page:
    rows = [_row(context, entry) for entry in context.game.saves.entries()]
    return Page(
        context.texts("menu.load"),
        rows,
        "sheet",
        text=context.texts(f"menu.load.{'some' if rows else 'none'}"),
    )


def save_row(context: MenuContext) -> Row:
    return context.row("save", lambda: context.command("save", time.strftime("%Y-%m-%d %H.%M.%S"))())


def _row(context: MenuContext, entry: SaveEntry) -> Row:
    texts, label = context.texts, entry.label
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(max(entry.written, 0)))
    row = Row(entry.name, value=when)
    if entry.fault:
        row.card = Card(texts(words_of(entry.fault)), texts("menu.load.unreadable"))
    row.remove = context.asking("delete", partial(_delete, context, entry.name), name=entry.name)
    if label:
        level = content(f"maps/{label.level}.map")
        words = "load", f"{entry.name}.sav" if entry.name == CHECKPOINT else entry.name
        row.act = context.proposing(level, label.mode, *words) or context.command(*words)
        row.card = level_card(level, texts)
        row.label = f"{row.card.title}  ·  {_kind(context, entry)}"
        row.card.text = texts(label.objective)
        if label.mode != "mission":
            row.card.text = context.mode_card(label.mode).title
        row.card.facts = [
            (texts("score.time"), clock_time(label.tick)),
            (texts("setting.difficulty"), worded(context, label.difficulty)),
            *([(texts("menu.mods"), ", ".join(label.mods))] if label.mods else []),
        ]
    return row


def _kind(context: MenuContext, entry: SaveEntry) -> str:
    if entry.is_checkpoint or entry.is_quick:
        return context.texts("hud.checkpoint" if entry.is_checkpoint else "action.quicksave")
    name = entry.name
    return name if name.strip("0123456789-. ") or len(name) < 19 else context.texts("menu.load.manual")


def _delete(context: MenuContext, name: str) -> None:
    path = context.game.user_folder / "saves" / f"{name}.sav"
    try:
        path.unlink()
    except OSError as error:
        context.complain(disk_fault("error.undeletable", path, error))
