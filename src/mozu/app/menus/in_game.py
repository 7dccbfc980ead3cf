"""The pages that a game in progress leads to: the pause, defeat, victory and the ending."""

from functools import partial

from mozu.app.campaign import load_campaign
from mozu.app.menus.briefing import code_facts
from mozu.app.menus.context import MenuContext
from mozu.app.menus.debrief import add_debrief
from mozu.app.menus.demos import demo_pause_page, record_row
from mozu.app.menus.hosting import invite_row
from mozu.app.menus.loadout import onward, rearm_rows
from mozu.app.menus.lobby import choice_rows
from mozu.app.menus.match_result import match_page
from mozu.app.menus.operations import next_rows
from mozu.app.menus.saved_games import save_row
from mozu.client.menus.page import Facts, Page, Row
from mozu.client.ui.canvas import RED

_CREDITS = ("game", "engine", "tools", "voices", "type")
_MOST_GOALS = 3


def pause_page(context: MenuContext) -> Page:
    if context.game.session.is_replay:
        return demo_pause_page(context)
    anybodys = [context.link("settings"), record_row(context)]
    rows = [
        context.row("resume", context.menu.close),
        *([context.link("briefing")] if context.game.sim.state.rules.briefing else []),
        *_contest_rows(context),
        *(anybodys if context.guest else _owners_rows(context, anybodys)),
        context.row(leave := _way_out(context), context.asking(leave, context.command("menu", "main"))),
        context.row("quit", context.asking("quit", context.command("quit"))),
    ]
    objective = context.texts(context.game.sim.state.objective)
    kicker = _title_of(context, context.game.level_name)
    title = context.texts("hud.paused" if context.game.session.can_pause else "menu.goes_on")
    return Page(title, rows, kicker=kicker, text=objective, facts=_extras(context))


def _owners_rows(context: MenuContext, anybodys: list[Row]) -> list[Row]:
    """With those that only he has whose machine runs the game."""
    restart = context.row("restart", context.asking("restart", context.command("restart")))
    return [save_row(context), context.link("load"), *anybodys, invite_row(context), restart]


def _defeat(headline: str, context: MenuContext) -> Page:
    rows = [
        context.row("retry", context.command("retry")),
        context.link("load"),
        context.row("restart", context.command("restart")),
        *rearm_rows(context),
        _leave_row(context),
    ]
    rows = _waiting_rows(context) or rows
    return _debrief(context, Page(context.texts(headline), rows, accent=RED))


death_page = partial(_defeat, "hud.dead")
failure_page = partial(_defeat, "story.lost")


def result_page(context: MenuContext) -> Page:
    game, rows = context.game, [context.row("replay", context.command("restart")), _leave_row(context)]
    rows = _waiting_rows(context) or rows
    if game.sim.state.rules.contest:
        return match_page(context, rows, _title_of(context, game.level_name))
    if game.sim.state.setup.mode == "mission" and game.can_go_on:
        label = "menu.next.loadout" if context.guest else "menu.next"
        rows.insert(0, Row(context.texts(label, level=_title_of(context, game.next_name)), onward(context)))
    elif game.sim.state.setup.mode == "mission" and [game.level_name] == load_campaign().missions[-1:]:
        rows.insert(0, context.row("onward", partial(context.turn_to, "ending")))
    return _debrief(
        context, Page(context.texts("story.won"), rows if context.guest else [*next_rows(context), *rows])
    )


def ending_page(context: MenuContext) -> Page:
    texts = context.texts
    page = Page(texts("ending.title"), [_leave_row(context)], kicker=texts("ending.kicker"), can_leave=False)
    page.text = texts("ending.text")
    page.facts = [(texts(f"credits.{part}"), texts(f"credits.{part}.by")) for part in _CREDITS]
    page.rows[0].card.text = texts("ending.thanks")
    return page


def _leave_row(context: MenuContext) -> Row:
    return context.row(_way_out(context), context.command("menu", "main"))


def _way_out(context: MenuContext) -> str:
    """What the main menu means to him: a host takes everybody to the lobby, and a guest leaves them."""
    return "to_lobby" if context.host else "leave_party" if context.guest else "leave"


def _waiting_rows(context: MenuContext) -> list[Row]:
    """All that a guest has, once a game is over."""
    return [context.row("waiting", None), _leave_row(context)] if context.guest else []


def _contest_rows(context: MenuContext) -> list[Row]:
    sim = context.game.sim
    return choice_rows(context, sim.level.file, sim.state.setup.mode) if sim.state.rules.contest else []


def _title_of(context: MenuContext, level: str) -> str:
    world = context.game.sim.level.entities[0]
    is_titled = world.rules != "mozu" and level == context.game.level_name
    return context.texts.get(f"level.{level}.title", (is_titled and world.keys.get("message")) or level)


def _debrief(context: MenuContext, page: Page) -> Page:
    state = context.game.sim.state
    kicker = _title_of(context, context.game.level_name), context.texts(state.rules.progress)
    page.kicker, page.text = "  ·  ".join(filter(None, kicker)), context.texts(state.story.reason)
    page.style, page.can_leave = "sheet", False
    page.facts = code_facts(context)
    return add_debrief(context, page)


def _extras(context: MenuContext) -> Facts:
    """The optional objectives, the open ones first, and how much has been found."""
    state, texts = context.game.sim.state, context.texts
    goals = sorted(state.debrief.goals.values(), key=lambda each: each.state != "open")[:_MOST_GOALS]
    facts = [(texts(each.text), texts(f"optional.is_{each.state}")) for each in goals]
    return facts + [(texts("score.secrets"), f"{state.secrets_found} / {state.secrets}")] * bool(
        state.secrets
    )
