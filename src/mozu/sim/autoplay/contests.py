"""The bot in a contest: it runs the errand that the mode has given it, and else hunts."""

import math

from msgspec.structs import replace

from mozu.sim.ai.guards import has_waited, is_under_fire
from mozu.sim.ai.soldier import above
from mozu.sim.angles import ahead, direction
from mozu.sim.autoplay import combat, exploration, goals, perception, weapons
from mozu.sim.autoplay.bot import PLAYER_KIND, Bot
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.routes.requests import stop
from mozu.sim.simulation import Simulation
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.pilot import BotGoal, Errand, Task
from mozu.sim.state.player import Player

# Of the players that a mode adds, by difficulty. Their weapons and health are anybody's.
SKILLS = {
    "easy": replace(PLAYER_KIND, reaction=0.8, aim_error=2.6, turn_speed=160.0, notice=0.3, hearing=1.0),
    "normal": replace(PLAYER_KIND, reaction=0.5, aim_error=1.5, turn_speed=220.0, notice=0.16, hearing=1.2),
    "hard": replace(PLAYER_KIND, reaction=0.3, aim_error=0.8, turn_speed=300.0),
}
ERRAND = "run the errand"
_WITHIN = {"visit": 2.5, "guard": 0.6, "use": 0.7}  # metres
_PUSHED_OFF = 1.5  # metres more
_ON_EDGE = ticks(4.0)  # after news of a foe
_NEAR_NOISE = 14.0  # metres within which one is worth stopping for
_SIDESTEP, _STRIDE = ticks(0.6), 1.5  # and metres of floor that it takes
_DODGING = 20.0  # metres from a foe
_GLANCES = 35.0  # degrees to either side of the way that it guards


def send(sim: Simulation, player: Player, errand: Errand | None) -> None:
    """It drops what it set out to do, but finishes a fight."""
    if not (pilot := player.pilot):
        player.errand = errand if player.is_on_autoplay else None
    elif pilot.errand != errand:
        pilot.errand = errand
        if pilot.mind.state in ("plan", "travel", "hold", "wait"):
            pilot.goal, pilot.mind.state = None, "plan"
            if not (creature := sim.creature_of(player)).route.is_crossing:
                stop(sim, creature)


def end_visit(sim: Simulation, player: Player) -> None:
    """A guest's bot cannot say that it has arrived."""
    errand, here = player.errand, sim.position(sim.creature_of(player))
    if errand and errand.task == "visit" and math.dist(here, errand.place) < _WITHIN["visit"] + _PUSHED_OFF:
        player.errand = None


def plan(bot: Bot) -> None:
    """Afresh after each fight, as the round has moved on."""
    errand = bot.pilot.errand
    goal = None if _is_urgent(bot) else perception.fetch_supplies(bot)
    if not (errand and errand.task != "visit"):
        goal = goal or exploration.follow_lead(bot)
    if errand and not goal and bot.may_try(ERRAND):
        task: Task = "go" if errand.task == "visit" else "hold"
        goal = BotGoal(task, ERRAND, errand.place, within=_WITHIN[errand.task], rest=0.0)
    bot.pilot.goal = goal or exploration.explore(bot) or BotGoal("wait", "wait", bot.here, rest=0.0)
    bot.pilot.objective = goals.objective_in_words(bot)
    bot.note(f"sets out to {bot.pilot.goal.title}")
    goals.plan(bot)


def arrive(bot: Bot) -> None:
    if bot.goal.title == ERRAND and bot.goal.task == "go":
        bot.pilot.errand = None
    goals.arrive(bot)


def has_better_to_do(bot: Bot) -> bool:
    """There is something to pick up, or it was only looking for a foe and has news of one."""
    goal = bot.goal
    if not bot.is_turn(30) or _is_urgent(bot) or goal.title.startswith("fetch"):
        return False
    has_news = goal.task == "go" and bot.lead.foe != NOBODY and bot.lead.at > bot.mind.since + ticks(1.0)
    return has_news or bool(perception.wanted(bot))


def hears_foe(bot: Bot) -> bool:
    """There is always shooting somewhere, so only what is close stops it."""
    return combat.hears_foe(bot) and (
        is_under_fire(bot) or (bot.distance < _NEAR_NOISE and not _is_urgent(bot))
    )


def is_off_post(bot: Bot) -> bool:
    goal = bot.goal
    return bot.has_spent(2.0) and math.dist(bot.here, goal.stand) > goal.within + _PUSHED_OFF


def keep_post(bot: Bot) -> None:
    errand = bot.pilot.errand
    if errand and errand.task == "use":
        bot.hold(Control.USE | Control.CROUCH)
        bot.turn(bot.me.command.heading, -30.0)
        return
    if bot.lead.foe != NOBODY and bot.now - bot.lead.at < _ON_EDGE:
        combat.watch(bot)
    elif errand and errand.heading is not None:
        if has_waited(bot):
            bot.mind.gaze = errand.heading + bot.random("glance", -_GLANCES, _GLANCES)
            bot.mind.waits_until = bot.after(1.5, 3.0)
        bot.turn(bot.mind.gaze, haste=0.4)
        weapons.make_ready(bot)
    else:
        goals.stand_guard(bot)


def dodge_and_fire(bot: Bot) -> None:
    """Close to, it steps from side to side, where there is floor."""
    combat.stand_and_fire(bot)
    step = bot.own_clock // _SIDESTEP
    side, command = (1.0, 0.0, -1.0, -1.0, 0.0, 1.0, 0.0)[(step + bot.me.salt) % 7], bot.me.command
    if side and bot.distance < _DODGING and not (command.right or command.held & Control.CROUCH):
        feet = above(bot.here, 0.1)
        if bot.sim.nav.is_straight(feet, ahead(feet, direction(command.heading - 90.0 * side), _STRIDE)):
            command.right = side


def _is_urgent(bot: Bot) -> bool:
    errand = bot.pilot.errand
    return errand is not None and errand.task == "use" and weapons.has_rounds(bot)
