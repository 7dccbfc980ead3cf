"""The briefing that a script has given: before an operation, and whenever the player asks for it."""

from functools import partial

from mozu.app.commands.operations import assignment_in
from mozu.app.menus.context import MenuContext
from mozu.app.menus.loadout import open_for_restart
from mozu.app.operation_codes import code_of
from mozu.app.operations import kinds_in
from mozu.client.menus.page import Facts, Page, level_card
from mozu.client.plan.chart import Area, Chart, Line, Mark
from mozu.client.plan.survey import plan_of
from mozu.client.ui.script_panels import TINTS
from mozu.core.errors import CommandError
from mozu.sim.state.briefing import Briefing


def briefing_page(context: MenuContext) -> Page:
    """Raises CommandError."""
    sim, texts = context.game.sim, context.texts
    if (briefing := sim.state.rules.briefing) is None:
        raise CommandError("this game has no briefing")
    is_under_way = bool(sim.state.tick) or context.party is not None
    if is_under_way:
        rows = [context.row("resume", context.menu.close)]
    else:
        rows = [
            context.row("set_out", context.menu.close),
            context.row("leave", context.command("menu", "main")),
        ]
        if sim.state.rules.limits_guns:
            rows.insert(0, context.row("choose_loadout", partial(open_for_restart, context)))
    kicker = [level_card(sim.level.file, texts).title]
    if sim.state.setup.is_mode:
        kicker.insert(0, context.mode_card(sim.state.setup.mode).title)
    return Page(
        texts(briefing.title),
        rows,
        "briefing",
        chart=_chart(context, briefing),
        kicker="  ·  ".join(kicker),
        text="\n".join(map(texts, briefing.paragraphs)),
        facts=[*_facts(context, briefing), *code_facts(context)],
        can_leave=is_under_way,
    )


def code_facts(context: MenuContext) -> Facts:
    """The code of the operation that is on, if one is."""
    if assignment := assignment_in(context.game):
        return [(context.texts("operation.code"), code_of(assignment, kinds_in(context.game.catalog)))]
    return []


def _facts(context: MenuContext, briefing: Briefing) -> Facts:
    """Those of one name share a line."""
    lines: dict[str, list[str]] = {}
    for name, text in briefing.facts:
        lines.setdefault(context.texts(name), []).append(context.texts(text))
    return [(name, context.texts("menu.comma").join(texts)) for name, texts in lines.items()]


def _chart(context: MenuContext, briefing: Briefing) -> Chart:
    return Chart(
        plan_of(context.game.sim.built_level),
        tuple(
            Mark(each.position, each.icon, TINTS[each.color], context.texts(each.text))
            for each in briefing.marks
        ),
        tuple(
            Line(tuple(each.points), TINTS[each.color], 2.0, each.is_dashed, True) for each in briefing.routes
        ),
        tuple(Area(each.position, each.radius, TINTS[each.color]) for each in briefing.marks if each.radius),
    )
