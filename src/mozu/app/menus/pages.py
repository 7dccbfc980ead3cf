"""Every page by its name, and when one opens by itself."""

from functools import partial

from mozu.app.game import Game
from mozu.app.menus import hosting, in_game, lobby, main_menu, operations, together
from mozu.app.menus.briefing import briefing_page
from mozu.app.menus.context import Builder, MenuContext
from mozu.app.menus.demos import demos_page
from mozu.app.menus.display import resolution_page
from mozu.app.menus.mods import mods_page
from mozu.app.menus.records import records_page
from mozu.app.menus.saved_games import load_page
from mozu.app.menus.settings import TABS, settings_page
from mozu.core.errors import CommandError, did_you_mean

IN_GAME: dict[str, Builder] = {
    "pause": in_game.pause_page,
    "briefing": briefing_page,
    "death": in_game.death_page,
    "failure": in_game.failure_page,
    "result": in_game.result_page,
}
PAGES: dict[str, Builder] = {
    "main": main_menu.main_page,
    "campaign": main_menu.campaign_page,
    "operations": operations.ladder_page,
    "free": operations.free_page,
    "code": operations.code_page,
    "levels": main_menu.levels_page,
    "modes": main_menu.modes_page,
    "skirmish": partial(main_menu.mode_page, "skirmish"),
    "together": together.together_page,
    "join": together.join_page,
    "lobby": lobby.lobby_page,
    "game": lobby.game_page,
    "friends": hosting.friends_page,
    "records": records_page,
    "demos": demos_page,
    "load": load_page,
    "mods": mods_page,
    **{tab: partial(settings_page, tab) for tab in TABS},
    "resolution": resolution_page,
    **IN_GAME,
    "ending": in_game.ending_page,
}


def open_page(context: MenuContext, name: str) -> None:
    """With the page under it that leaving it leads to. Raises CommandError."""
    if name not in PAGES:
        raise CommandError(f"there is no page '{name}'{did_you_mean(name, PAGES)}")
    if name in IN_GAME and not context.is_in_game:
        raise CommandError(f"the page '{name}' belongs to a game; begin one with: map NAME")
    if name in ("lobby", "friends") and not (context.party if name == "lobby" else context.host):
        raise CommandError(f"the page '{name}' belongs to a hosted game; see `host` and `connect`")
    context.menu.close()
    if name not in (*IN_GAME, "main", "lobby", "ending"):
        context.open("pause" if context.is_in_game else "lobby" if context.party else "main")
    context.open(name)


def result_page_name(game: Game) -> str:
    """The page for a game that is over, once its last scene has played."""
    state, is_alive = game.sim.state, game.me.is_alive
    if state.status == "playing" or (state.story.scene and is_alive):
        return ""
    return "result" if state.status == "won" or state.rules.contest else "failure" if is_alive else "death"
