"""Beginning and ending a contest, and the bots that play in it."""

from itertools import chain, count

from mozu.core.errors import CommandError, nearest_or_all
from mozu.sim.contest.respawning import bench
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.joining import LONGEST_NAME, check_name, enter
from mozu.sim.simulation import Simulation
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.mind import Squad
from mozu.sim.state.mode import Contest
from mozu.sim.state.pilot import Pilot
from mozu.sim.state.player import Absence, Player, Score
from mozu.sim.story.player_names import script_name_for
from mozu.sim.story.sides import change_side

MOST_BOTS = 32
_FOR_EVER = 2**31 - 1  # ticks


def teams_of(catalog: Catalog, mode: str) -> list[str]:
    """For menus, before it begins: the `teams` in its table of rules. None, unless it is a contest."""
    table = catalog.tables.get(mode)
    teams = table.values.get("teams") if table else None
    return [each for each in teams if isinstance(each, str)] if isinstance(teams, list) else []


def begin_contest(sim: Simulation, contest: Contest) -> None:
    """Everybody waits on the bench for the script to bring him in."""
    rules = sim.state.rules
    rules.contest, rules.helps_up, rules.revives = contest, False, False
    for team in contest.teams:
        sim.state.tactics.squads.setdefault(team, Squad())
        sim.catalog.characters.person(contest.models[team])  # so that none is read in a fight
    for player in sim.state.players:
        bench(sim, player)


def contest_of(sim: Simulation, team: str | None = None) -> Contest:
    """Raises CommandError if there is none, or it has no such team."""
    if (contest := sim.state.rules.contest) is None:
        raise CommandError("this game is no contest; begin one with game.contest")
    if team is not None and team not in contest.teams:
        raise CommandError(f"there is no team '{team}'{nearest_or_all(team, list(contest.teams))}")
    return contest


def add_bot(sim: Simulation, name: str, team: str, loadout: Loadout) -> Player:
    """On the bench. He takes the row of one who has left, if any has. Raises CommandError."""
    contest_of(sim, team)
    bots = [each for each in sim.state.players if each.is_bot]
    if bot := next((each for each in bots if each.is_away), None):
        check_name(name)
        bot.name, bot.absence, bot.score, bot.loadout = "", None, Score(), loadout
        bot.script_name = sim.creature_of(bot).name = ""
        change_side(sim, sim.creature_of(bot), team)
    elif len(bots) >= MOST_BOTS:
        raise CommandError(f"a game has at most {MOST_BOTS} bots")
    else:
        bot = enter(sim, _unused(sim, name, None), team, loadout=loadout)
    bot.name = _unused(sim, name, bot)
    bot.script_name = sim.creature_of(bot).name = bot.script_name or script_name_for(sim, name, False)
    bot.is_bot, bot.pilot = True, Pilot(until=_FOR_EVER)
    return bot


def remove_bot(sim: Simulation, bot: Player) -> None:
    """Raises CommandError."""
    if not bot.is_bot:
        raise CommandError(f"'{bot.name}' is no bot")
    bench(sim, bot)
    bot.absence, bot.pilot = Absence(sim.state.tick), None


def free_name(sim: Simulation, name: str) -> None:
    """A person wants it, so a bot who has it takes another. Scripts know him as before."""
    for bot in sim.state.players:
        if bot.is_bot and bot.name == name:
            bot.name = _unused(sim, name, None)


def _unused(sim: Simulation, name: str, but: Player | None) -> str:
    taken = {each.name for each in sim.state.players if each is not but}
    numbered = (f"{name[: LONGEST_NAME - 4]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)
