"""The pages from which an operation begins: the ladder, free seeds, and typing a code."""

import random
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from mozu.app.commands.operations import playable_levels
from mozu.app.menus.context import MenuContext
from mozu.app.menus.records import show_best
from mozu.app.menus.setting_rows import difficulty
from mozu.app.operation_codes import LETTERS, SHORT_SEEDS, CodeError, code_of, read_code
from mozu.app.operations import (
    Assignment,
    assignment_of,
    kinds_in,
    load_ladder,
    refusals_on,
    threats_in,
    usual_threat,
)
from mozu.client.menus.page import Action, Card, Entry, Page, Row, level_card
from mozu.core.content.files import CONTENT_ROOT, File
from mozu.core.content.phrases import Words
from mozu.core.errors import MozuError
from mozu.core.player_errors import words_of
from mozu.sim.state.mode import Operation

_TABS = {"operations": "menu.ladder", "free": "menu.free"}
_LONGEST_TYPED = 60  # with its dashes and spaces


def ladder_page(context: MenuContext) -> Page:
    rows, texts = [], context.texts
    for number, (name, rung) in enumerate(load_ladder(context.game.catalog).items(), 1):
        assignment, title = assignment_of(rung), texts.get(f"ladder.{name}", name)
        card, kind = level_card(assignment.level, texts), context.mode_card(assignment.kind)
        card.facts = [(texts("menu.place"), card.title), (texts("menu.threat"), _pips(context, rung.threat))]
        card.title, card.text = title, kind.text
        row = Row(f"{number:02}   {title}", briefed(context, assignment), card, kind.title)
        rows.append(show_best(context, row, assignment.kind, assignment.level, name))
    page = _tabbed(context, "operations", rows)
    page.first_focus = next((index for index, row in enumerate(rows) if not row.best), 0)
    return page


def next_rows(context: MenuContext) -> list[Row]:
    """After a rung of the ladder, the one above it."""
    operation = context.game.sim.state.setup.operation
    if not (operation and operation.rung):
        return []
    return [
        Row(
            context.texts("menu.next", level=context.texts.get(f"ladder.{name}", name)),
            briefed(context, assignment_of(rung)),
        )
        for (below, _), (name, rung) in pairwise(load_ladder(context.game.catalog).items())
        if below == operation.rung
    ]


def free_page(context: MenuContext) -> Page:
    def enter_code() -> None:
        context.open("code")
        context.menu.type_afresh()

    rows = [context.row("code", enter_code)]
    for file in dict.fromkeys(playable_levels(context.game)):
        card = level_card(file, context.texts)
        rows.append(Row(card.title, partial(_look_over, context, file), card))
    return _tabbed(context, "free", rows)


def code_page(context: MenuContext) -> Page:
    """A new page would forget what has been typed, so this one is changed in place."""
    if context.menu.is_open and context.menu.place.name == "code":
        return context.menu.place.page
    return _CodeEntry(context).page


def briefed(context: MenuContext, assignment: Assignment) -> Action:
    kind, file, seed, threat = assignment
    level = file.stem if file.path.startswith(CONTENT_ROOT) else str(file)
    words = "briefing", kind, level, str(seed), str(threat)
    return context.proposing(file, kind, *words, operation=Operation(seed, threat)) or context.command(*words)


def _tabbed(context: MenuContext, name: str, rows: list[Row]) -> Page:
    tabs: list[tuple[str, Action]] = [
        (context.texts(label), partial(context.turn_to, page)) for page, label in _TABS.items()
    ]
    title = context.texts("menu.operations")
    return Page(title, [*rows, difficulty(context)], "sheet", tabs=tabs, tab=list(_TABS).index(name))


def _pips(context: MenuContext, threat: int) -> str:
    return "◆" * threat + "◇" * (threats_in(context.game.catalog)[-1] - threat)


def _look_over(context: MenuContext, level: File) -> None:
    """That can take seconds, so a page that says so is drawn first."""

    def look() -> None:
        try:
            reasons = refusals_on(context.game.catalog, level)
        except MozuError as error:
            context.complain(words_of(error))
        else:
            free = _FreeOperation(
                level, reasons, random.randrange(SHORT_SEEDS), usual_threat(context.game.catalog)
            )
            context.open("kinds", free.page)

    title, text = level_card(level, context.texts).title, context.texts("menu.looking_over")
    context.open("looking", lambda _: Page(title, [], text=text, on_leave=look, seconds=0.1))


@dataclass(slots=True)
class _FreeOperation:
    level: File
    refusals: dict[str, Words]  # by kind
    seed: int
    threat: int

    def page(self, context: MenuContext) -> Page:
        texts, threats = context.texts, threats_in(context.game.catalog)

        def step_seed(way: int) -> None:
            self.seed = (self.seed + way) % SHORT_SEEDS

        def draw_seed() -> None:
            self.seed = random.randrange(SHORT_SEEDS)

        def step_threat(way: int) -> None:
            self.threat = threats[(self.threat - 1 + way) % len(threats)]

        seed, threat = context.row("seed", draw_seed), context.row("threat", None)
        seed.value, seed.step = str(self.seed), step_seed
        threat.value, threat.step = _pips(context, self.threat), step_threat
        rows = [*(self._row(context, kind) for kind in self.refusals), threat, seed, difficulty(context)]
        return Page(level_card(self.level, texts).title, rows, "sheet", text=texts("menu.free.about"))

    def _row(self, context: MenuContext, kind: str) -> Row:
        about, texts = context.mode_card(kind), context.texts
        if reason := self.refusals[kind]:
            return Row(about.title, None, Card(texts(reason), about.title), texts("menu.unfit"))
        card, assignment = level_card(self.level, texts), Assignment(kind, self.level, self.seed, self.threat)
        card.title, card.text = about.title, about.text
        card.facts = [(texts("operation.code"), code_of(assignment, kinds_in(context.game.catalog)))]
        row = Row(about.title, briefed(context, assignment), card)
        return show_best(context, row, kind, self.level, threat=self.threat)


class _CodeEntry:
    def __init__(self, context: MenuContext) -> None:
        self._context = context
        self._row = Row(context.texts("operation.code"))
        self._row.entry = Entry(_LONGEST_TYPED, self._keep, self._begin, "XXXXX-XXXXX", LETTERS)
        self.page = Page(
            context.texts("menu.code"), [self._row], "sheet", text=context.texts("menu.code.about")
        )

    def _keep(self, typed: str) -> None:
        self._row.value, self._row.card = typed, Card()

    def _begin(self, typed: str) -> None:
        game = self._context.game
        try:
            briefed(self._context, read_code(typed, kinds_in(game.catalog), playable_levels(game)))()
        except CodeError as error:
            self._row.card = Card(
                title=self._context.texts("menu.fault"), text=self._context.texts(error.words)
            )
            self._context.menu.accept()  # he types on, from where he was
