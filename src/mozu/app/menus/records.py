"""Best results: beside each game that can be chosen, and all of them on a page."""

from collections.abc import Collection

from mozu.app.menus.context import MenuContext
from mozu.app.menus.saved_games import clock_time
from mozu.app.menus.setting_rows import worded
from mozu.app.operations import kinds_in
from mozu.app.records.files import Best
from mozu.app.records.levels import FROM_MOD, FROM_SAVE
from mozu.client.menus.page import Card, Facts, Page, Row, level_card
from mozu.core.content.files import File
from mozu.core.content.mounts import content, is_mounted
from mozu.core.settings import options
from mozu.sim.clock import ticks
from mozu.sim.debrief.gathering import EASIEST_FIRST
from mozu.sim.debrief.verdict import ASPECTS, GRADES


def show_best(context: MenuContext, row: Row, kind: str, level: File, rung: str = "", threat: int = 0) -> Row:
    """The row gets the grade and score of the chosen difficulty; its card, the medals and every best."""
    results = [each for each in context.game.records.results(kind, level, rung) if threat in (0, each.threat)]
    for difficulty in EASIEST_FIRST:
        if own := [each for each in results if each.difficulty == difficulty]:
            name = context.texts("records.best_on", difficulty=worded(context, difficulty))
            is_operation = kind in kinds_in(context.game.catalog)  # whose progress is only its name
            row.card.facts.append((name, summary(own[0]) if is_operation else _in_full(context, own[0])))
            if difficulty == context.settings[options.DIFFICULTY]:
                row.card.medals = _shown({medal for each in own for medal in each.medals})
                row.best, row.grade = f"{own[0].score:,}", grade_among(row.card.medals)
    return row


def records_page(context: MenuContext) -> Page:
    """The latest first, with those of levels that are gone."""
    records = sorted(context.game.records.all(), key=lambda each: each.date, reverse=True)
    text = context.texts("menu.records.about" if records else "records.none")
    return Page(context.texts("menu.records"), [_row(context, each) for each in records], "sheet", text=text)


def grade_among(medals: Collection[str]) -> str:
    return next((each for each in reversed(GRADES) if each in medals), "")


def summary(best: Best) -> str:
    return f"{best.score:,}  ·  {clock_time(ticks(best.seconds))}"


def _in_full(context: MenuContext, best: Best) -> str:
    return "  ·  ".join(filter(None, (summary(best), context.texts(best.progress))))


def _shown(medals: Collection[str]) -> list[str]:
    return [each for each in (grade_among(medals), *ASPECTS) if each and each in medals]


def _row(context: MenuContext, best: Best) -> Row:
    texts, card = context.texts, _level_card(context, best)
    kind = texts("records.mission") if best.kind == "mission" else context.mode_card(best.kind).title
    name = texts.get(f"ladder.{best.rung}", best.rung) if best.rung else card.title
    facts: Facts = [
        (worded(context, best.difficulty), _in_full(context, best)),
        (texts("records.date"), best.date),
    ]
    if best.threat:
        facts.append((texts("menu.threat"), "◆" * best.threat))
    if best.mods:
        facts.append((texts("menu.mods"), ", ".join(best.mods)))
    if best.players > 1 or best.guest:
        players = texts("records.as_guest", players=best.players) if best.guest else str(best.players)
        facts.append((texts("records.players"), players))
    card.facts, card.medals = facts, _shown(best.medals)
    label = "  ·  ".join(filter(None, (name, kind, "" if best.rung else "◆" * best.threat)))
    row = Row(label, None, card, worded(context, best.difficulty), is_plain=True)
    row.best, row.grade = f"{best.score:,}", grade_among(best.medals)
    return row


def _level_card(context: MenuContext, best: Best) -> Card:
    """Its text says which level of that name it is."""
    texts, mod = context.texts, best.source.removeprefix(FROM_MOD)
    if not best.source or (best.source.startswith(FROM_MOD) and is_mounted(mod)):
        card = level_card(content(f"maps/{best.level}.map"), texts)
    else:
        card = Card(title=best.level, has_frame=True)
    if best.source.startswith(FROM_MOD):
        card.text = texts("records.from_mod", mod=mod)
    else:
        card.text = texts("records.from_save") if best.source.startswith(FROM_SAVE) else best.source
    return card
