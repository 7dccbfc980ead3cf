"""The pages that a game in progress leads to: the pause, defeat, victory and the ending."""

from functools import partial

from mozu.app.campaign import load_campaign
from mozu.app.menus.context import MenuContext
from mozu.app.menus.loadout import onward, rearm_rows
from mozu.app.menus.saved_games import clock_time, save_row
from mozu.app.menus.setting_rows import percent, worded
from mozu.client.menus.page import Facts, Page, Row
from mozu.client.ui.canvas import RED
from mozu.sim.score import points_of

_CREDITS = ("game", "engine", "tools", "voices", "type")


def pause_page(context: MenuContext) -> Page:
    rows = [
        context.row("resume", context.menu.close),
        save_row(context),
        context.link("load"),
        context.link("settings"),
        context.row("restart", context.asking("restart", context.command("restart"))),
        context.row("leave", context.asking("leave", context.command("menu", "main"))),
        context.row("quit", context.asking("quit", context.command("quit"))),
    ]
    objective = context.texts(context.game.sim.state.objective)
    return Page(
        context.texts("hud.paused"), rows, kicker=_title_of(context, context.game.level_name), text=objective
    )


def _defeat(headline: str, context: MenuContext) -> Page:
    rows = [
        context.row("retry", context.command("retry")),
        context.link("load"),
        context.row("restart", context.command("restart")),
        *rearm_rows(context),
        _leave_row(context),
    ]
    page = Page(context.texts(headline), rows, accent=RED, can_leave=False)
    page.text = context.texts(context.game.sim.state.story.reason)
    page.kicker = _kicker(context)
    if context.game.sim.state.setup.is_mode or context.game.sim.state.rules.scoring:
        page.facts = _score(context)
    elif context.game.sim.living_players() and context.game.player.score.civilians:
        page.facts = [(context.texts("score.civilians"), str(context.game.player.score.civilians))]
    return page


death_page = partial(_defeat, "hud.dead")
failure_page = partial(_defeat, "story.lost")


def result_page(context: MenuContext) -> Page:
    game, rows = context.game, [context.row("replay", context.command("restart")), _leave_row(context)]
    if game.sim.state.setup.mode == "mission" and game.can_go_on:
        rows.insert(
            0,
            Row(context.texts("menu.next", level=_title_of(context, game.next_name)), onward(context)),
        )
    elif game.sim.state.setup.mode == "mission" and [game.level_name] == load_campaign().missions[-1:]:
        rows.insert(0, context.row("onward", partial(context.turn_to, "ending")))
    title = _kicker(context)
    page = Page(context.texts("story.won"), rows, kicker=title, facts=_score(context), can_leave=False)
    page.text = context.texts(game.sim.state.story.reason)
    return page


def ending_page(context: MenuContext) -> Page:
    texts = context.texts
    page = Page(texts("ending.title"), [_leave_row(context)], kicker=texts("ending.kicker"), can_leave=False)
    page.text = texts("ending.text")
    page.facts = [(texts(f"credits.{part}"), texts(f"credits.{part}.by")) for part in _CREDITS]
    page.rows[0].card.text = texts("ending.thanks")
    return page


def _leave_row(context: MenuContext) -> Row:
    return context.row("leave", context.command("menu", "main"))


def _title_of(context: MenuContext, level: str) -> str:
    world = context.game.sim.level.entities[0]
    is_titled = world.rules != "mozu" and level == context.game.level_name
    return context.texts.get(f"level.{level}.title", (is_titled and world.keys.get("message")) or level)


def _kicker(context: MenuContext) -> str:
    progress = context.texts(context.game.sim.state.rules.progress)
    return "  ·  ".join(filter(None, (_title_of(context, context.game.level_name), progress)))


def _score(context: MenuContext) -> Facts:
    state = context.game.sim.state
    score = context.game.player.score
    figures = {
        **({"score.points": str(points_of(state, score))} if state.rules.scoring else {}),
        "score.time": clock_time(state.ended_at or state.tick),
        "score.kills": str(score.kills),
        **({"score.civilians": str(score.civilians)} if score.civilians else {}),
        **({"score.secrets": f"{state.secrets_found} / {state.secrets}"} if state.secrets else {}),
        "score.headshots": str(score.headshots),
        "score.accuracy": percent(score.hits / score.shots) if score.shots else "—",
        "score.damage": str(round(score.damage_taken)),
        "setting.difficulty": worded(context, state.difficulty),
    }
    return [(context.texts(name), figure) for name, figure in figures.items()]
