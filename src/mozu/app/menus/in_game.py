"""The pages that a game in progress leads to: the pause, defeat, victory and the ending."""

from functools import partial

from mozu.app.campaign import load_campaign
from mozu.app.menus.context import Desk
from mozu.app.menus.saved_games import clock_time, save_row
from mozu.app.menus.setting_rows import percent, worded
from mozu.client.menus.page import Facts, Page, Row
from mozu.client.ui.canvas import RED

_CREDITS = ("game", "engine", "tools", "type")


def pause_page(desk: Desk) -> Page:
    rows = [
        desk.row("resume", desk.menu.close),
        save_row(desk),
        desk.link("load"),
        desk.link("settings"),
        desk.row("restart", desk.asking("restart", desk.command("restart"))),
        desk.row("leave", desk.asking("leave", desk.command("menu", "main"))),
        desk.row("quit", desk.asking("quit", desk.command("quit"))),
    ]
    objective = desk.texts(desk.game.sim.state.objective)
    return Page(desk.texts("hud.paused"), rows, kicker=_title_of(desk, desk.game.level_name), text=objective)


def _defeat(headline: str, desk: Desk) -> Page:
    rows = [
        desk.row("retry", desk.command("retry")),
        desk.link("load"),
        desk.row("restart", desk.command("restart")),
        _leave_row(desk),
    ]
    page = Page(desk.texts(headline), rows, accent=RED, can_leave=False)
    page.kicker = _title_of(desk, desk.game.level_name)
    if (state := desk.game.sim.state).setup.mode == "skirmish":
        page.kicker += f"  ·  {desk.texts('skirmish.wave', wave=state.skirmish.wave)}"
        page.facts = _score(desk)
    return page


death_page = partial(_defeat, "hud.dead")
failure_page = partial(_defeat, "story.lost")


def result_page(desk: Desk) -> Page:
    game, rows = desk.game, [desk.row("replay", desk.command("restart")), _leave_row(desk)]
    if game.sim.state.setup.mode == "mission" and game.next_name:
        rows.insert(
            0, Row(desk.texts("menu.next", level=_title_of(desk, game.next_name)), desk.command("next"))
        )
    elif game.sim.state.setup.mode == "mission" and [game.level_name] == load_campaign().missions[-1:]:
        rows.insert(0, desk.row("onward", partial(desk.turn_to, "ending")))
    title = _title_of(desk, game.level_name)
    return Page(desk.texts("story.won"), rows, kicker=title, facts=_score(desk), can_leave=False)


def ending_page(desk: Desk) -> Page:
    texts = desk.texts
    page = Page(texts("ending.title"), [_leave_row(desk)], kicker=texts("ending.kicker"), can_leave=False)
    page.text = texts("ending.text")
    page.facts = [(texts(f"credits.{part}"), texts(f"credits.{part}.by")) for part in _CREDITS]
    page.rows[0].card.text = texts("ending.thanks")
    return page


def _leave_row(desk: Desk) -> Row:
    return desk.row("leave", desk.command("menu", "main"))


def _title_of(desk: Desk, level: str) -> str:
    return desk.texts.get(f"level.{level}.title", level)


def _score(desk: Desk) -> Facts:
    state = desk.game.sim.state
    score = desk.game.player.score
    figures = {
        "score.time": clock_time(state.ended_at or state.tick),
        "score.kills": str(score.kills),
        "score.headshots": str(score.headshots),
        "score.accuracy": percent(score.hits / score.shots) if score.shots else "—",
        "score.damage": str(round(score.damage_taken)),
        "setting.difficulty": worded(desk, state.difficulty),
    }
    return [(desk.texts(name), figure) for name, figure in figures.items()]
