"""Every page by its name, and when one opens by itself."""

from functools import partial

from mozu.app.game import Game
from mozu.app.menus import playing, starting
from mozu.app.menus.desk import Builder, Desk
from mozu.app.menus.display import resolution_page
from mozu.app.menus.mods import mods_page
from mozu.app.menus.saved import load_page
from mozu.app.menus.settings import TABS, settings_page
from mozu.core.errors import CommandError, did_you_mean

IN_GAME: dict[str, Builder] = {
    "pause": playing.pause_page,
    "death": playing.death_page,
    "failure": playing.failure_page,
    "result": playing.result_page,
}
PAGES: dict[str, Builder] = {
    "main": starting.main_page,
    "campaign": starting.campaign_page,
    "levels": starting.levels_page,
    "skirmish": starting.skirmish_page,
    "load": load_page,
    "mods": mods_page,
    **{tab: partial(settings_page, tab) for tab in TABS},
    "resolution": resolution_page,
    **IN_GAME,
    "ending": playing.ending_page,
}


def open_page(desk: Desk, name: str) -> None:
    """With the page under it that leaving it leads to. Raises CommandError."""
    if name not in PAGES:
        raise CommandError(f"there is no page '{name}'{did_you_mean(name, PAGES)}")
    if name in IN_GAME and not desk.is_in_game:
        raise CommandError(f"the page '{name}' belongs to a game; begin one with: map NAME")
    desk.menu.close()
    if name not in (*IN_GAME, "main", "ending"):
        desk.open("pause" if desk.is_in_game else "main")
    desk.open(name)


def verdict_on(game: Game) -> str:
    """The page for a game that is over, once its last scene has played."""
    state, is_alive = game.sim.state, game.me.is_alive
    if state.status == "playing" or (state.story.scene and is_alive):
        return ""
    return "result" if state.status == "won" else "failure" if is_alive else "death"
