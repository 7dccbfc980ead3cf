"""What a new game is made from: its level, who enters it, and the loadouts that they have wished for."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mozu.core.content.files import File, cached_listings
from mozu.core.content.localization import Texts
from mozu.core.gc_patience import collecting_seldom
from mozu.core.player_errors import Refusal, words_for
from mozu.core.settings import options
from mozu.level.bundle import Bundle
from mozu.level.level import Level
from mozu.script.level_script import parse_script
from mozu.sim.attendance import line_up
from mozu.sim.contest.teams import teams_of
from mozu.sim.definitions.scripts import mode_files
from mozu.sim.factory import table_warnings, unknown_key_warnings
from mozu.sim.joining import unmet_wishes
from mozu.sim.simulation import Simulation
from mozu.sim.start import Entrant, new_game
from mozu.sim.state.game import PLAYERS_TEAM, GameState, Setup
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.player import Player

if TYPE_CHECKING:
    from mozu.app.game import Game

log = logging.getLogger(__name__)


@contextmanager
def loading() -> Iterator[None]:
    """Meanwhile no file is looked for twice, and garbage is seldom collected."""
    with cached_listings(), collecting_seldom():
        yield


def entrant_of(
    sim: Simulation, player: Player, carried: dict[str, int] | None = None, loadout: Loadout | None = None
) -> Entrant:
    team = player.first_team or sim.creature_of(player).team
    return Entrant(player.name, team, carried, loadout, player.is_guest, player.is_away)


def first_entrants(sim: Simulation) -> list[Entrant]:
    """The players as they began this level."""
    people = (each for each in sim.state.players if not each.is_bot)
    return [entrant_of(sim, each, each.carried, each.loadout) for each in people]


def start_from_file(
    game: "Game", file: File, setup: Setup, entrants: Sequence[Entrant]
) -> tuple[Simulation, Bundle]:
    """Loads the level, and logs what is amiss in it. Raises ContentError."""
    level, catalog = game.frontend.load(file), game.catalog
    for warning in (*level.warnings, *unknown_key_warnings(level, catalog), *table_warnings(catalog)):
        log.warning("%s", warning)
    sim = start_on(game, level, setup, entrants)
    for fault in sim.hierarchy.faults:
        log.warning("%s", fault)
    return sim, Bundle.of(level)


def start_on(game: "Game", level: Level, setup: Setup, entrants: Sequence[Entrant]) -> Simulation:
    """Before any script has run. The game that is on is left as it is."""
    if file := mode_files().get(setup.mode):
        parse_script(file)
    seed = setup.operation.seed if setup.operation else game.seed
    state = GameState(seed, game.settings[options.DIFFICULTY], setup)
    entrants = [each._replace(loadout=game.wishes.get(each.name, each.loadout)) for each in entrants]
    before = game.sim if game.is_playing else None
    if before and (contest := before.state.rules.contest) and setup.mode != before.state.setup.mode:
        gone = contest.teams.keys() - teams_of(game.catalog, setup.mode)
        entrants = [each._replace(team=PLAYERS_TEAM) if each.team in gone else each for each in entrants]
    return new_game(level, game.catalog, state, entrants, before)


def refusal_error(texts: Texts, sim: Simulation, level_name: str) -> Refusal:
    """Says why the mode will not have the level."""
    mode = texts.get(f"mode.{sim.state.setup.mode}.title", sim.state.setup.mode)
    level = texts.get(f"level.{level_name}.title", level_name)
    words = words_for("mode.refused", mode=mode, level=level, reason=texts(sim.state.rules.refusal))
    return Refusal(texts(words), words)


def grant_wishes(sim: Simulation, wishes: dict[str, Loadout]) -> None:
    """Once the scripts have put the players where they want them. Each wish is used up."""
    if sim.state.setup.mode == "backdrop":
        return
    line_up(sim)
    for player in sim.state.players:
        if wishes.pop(player.name, None) and (cause := unmet_wishes(sim, player)):
            log.warning("%s", cause)
