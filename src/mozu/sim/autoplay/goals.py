"""Seeing a goal through: getting there, and using, breaking, mining or holding what is there."""

import math
from typing import get_args

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.ai.guards import has_waited
from mozu.sim.ai.shooting import believed_point
from mozu.sim.ai.soldier import above
from mozu.sim.angles import ahead, direction
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot, spelled
from mozu.sim.autoplay.guards import has_new_objective, objective_in_words
from mozu.sim.autoplay.interactions import toughness
from mozu.sim.autoplay.perception import trade_for
from mozu.sim.autoplay.planner import APPROACH, GO, next_goal
from mozu.sim.autoplay.sneaking.reckoning import quiet_gun
from mozu.sim.autoplay.wayfinding import stunts
from mozu.sim.autoplay.weapons import shoot_at, strike_at
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.state.gun import Gun
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.pilot import BotGoal, Stunt
from mozu.sim.story.lookup import creature_named
from mozu.sim.weapons.bot_use import attack_control

# Seconds that it spends at the place before it gives up.
PATIENCE = {
    "go": 0.0,
    "use": 3.0,
    "swap": 3.0,
    "break": 25.0,
    "mine": 4.0,
    "hold": 20.0,
    "wait": 2.5,
    "ride": 0.0,
    "scramble": 5.0,
    "await": 0.4,
    "touch": 2.5,
    "shoot": 6.0,
    "hunt": 2.0,
    "jump": 8.0,
    "fall": 8.0,
    "swim": 15.0,
    "board": 6.0,
    "ferry": 120.0,
}
_HEADWAY = 2.0  # metres
_ON_EDGE = ticks(3.0)  # after news of a foe, for which it walks with its eyes on the place
_CALM = ticks(8.0)  # and after which it sprints
_VIEW = 30.0  # metres
_CHEST = 0.3  # metres below a man's eyes, even if he crouches


def plan(bot: Bot) -> None:
    """Goes on with the goal that a fight broke into, or takes up another."""
    pilot, rearrangements = bot.pilot, bot.sim.state.nav_revision
    if has_new_objective(bot):
        pilot.objective, pilot.goal, pilot.resting = objective_in_words(bot), None, {}
        bot.rest("casting about", 20.0)
        bot.note(f"has the objective {pilot.objective}")
    if pilot.goal is None:
        if pilot.nav_revision != rearrangements:
            pilot.resting = {
                title: until for title, until in pilot.resting.items() if title not in (GO, APPROACH)
            }
        pilot.goal, pilot.via = next_goal(bot), None
        bot.note(f"sets out to {pilot.goal.title}")
    pilot.nav_revision, pilot.stalled, pilot.health = rearrangements, 0, bot.me.health
    bot.enter("travel")
    pilot.patience = ticks(PATIENCE[pilot.goal.task])


def think_again(bot: Bot) -> None:
    bot.pilot.goal = None
    bot.enter("plan")


def finish(bot: Bot) -> None:
    bot.rest(bot.goal.title, bot.goal.rest)
    think_again(bot)


def travel(bot: Bot) -> None:
    goal, age = bot.goal, bot.now - bot.lead.at
    is_on_edge = bot.is_careful and age < _ON_EDGE and bot.lead.foe != NOBODY and bot.distance < 40.0
    bot.walk(stand_of(bot), 1.2 if goal.name else goal.within, faces_travel=not is_on_edge)
    if is_on_edge:
        bot.face(believed_point(bot))
    elif bot.sim.level.rules != "mozu":  # where it walks as fast as it would sprint
        stunts.swim_along(bot)
    elif bot.me.route.left > 12.0 and (age > _CALM or not bot.is_careful):
        bot.hurry()
    weapons.make_ready(bot)
    note_headway(bot)


def note_headway(bot: Bot) -> None:
    pilot = bot.pilot
    has_moved = math.dist(bot.here, pilot.anchor) > _HEADWAY
    pilot.anchor, pilot.stalled = (bot.here, 0) if has_moved else (pilot.anchor, pilot.stalled + 1)


def arrive(bot: Bot) -> None:
    goal, route = bot.goal, bot.me.route
    if route.status == "partial" and math.dist(route.points[-1], route.goal) > 2.5:
        bot.note(f"finds no way further towards {spelled(route.goal)}")
    if goal.task == "go":
        finish(bot)
    elif (
        goal.task in get_args(Stunt)
        and goal.task != "await"
        and math.dist(bot.here[:2], goal.stand[:2]) > goal.within + 1.5
    ):
        stunts.fail(bot)
    else:
        bot.enter(goal.task)
        bot.pilot.stock, bot.mind.gaze = len(bot.traps()), bot.me.command.heading


def land(bot: Bot) -> None:
    """On new ground, all that failed is worth trying again."""
    bot.pilot.resting = {
        title: until for title, until in bot.pilot.resting.items() if title.startswith("leap")
    }
    (think_again if bot.goal.task == "go" else finish)(bot)


def fly(bot: Bot) -> None:
    bot.enter("ride")


def work_free(bot: Bot) -> None:
    bot.note(f"is stuck on the way to {spelled(bot.me.route.goal)}")
    bot.rest(bot.goal.title, 3.0)
    x, y, z = bot.here
    away = x + bot.random("x", -4.0, 4.0), y + bot.random("y", -4.0, 4.0), z
    bot.pilot.goal, bot.pilot.patience = (
        BotGoal("scramble", "work free", bot.here, away, rest=0.0),
        ticks(2.0),
    )
    bot.enter("scramble")


def scramble(bot: Bot) -> None:
    """Straight at the place, whatever the navmesh says: jumping, and then on its knees."""
    bot.pilot.patience -= 1
    x, y, z = bot.goal.point
    if not bot.face((x, y, bot.eye[2])) and not bot.has_spent(0.7):
        return
    bot.me.command.forward = min(math.dist((x, y), bot.here[:2]), 1.0)
    bot.hold(Control.SPRINT if abs(z - bot.here[2]) < 1.0 else 0)
    is_held_up = math.hypot(*bot.sim.state.bodies["velocity"][bot.me.number, :2]) < 1.0
    if bot.has_spent(3.0) and not bot.sim.state.bodies["is_swimming"][bot.me.number]:
        bot.hold(Control.CROUCH)
    elif (bot.has_spent(0.9) and is_held_up) or (z > bot.here[2] - 1.0 and _is_at_brink(bot)):
        bot.press(Control.JUMP)


def reach_for(bot: Bot) -> None:
    goal = bot.goal
    bot.pilot.patience -= 1
    subject = creature_named(bot.sim, goal.name) if goal.name else None
    bot.face(above(bot.sim.eye(subject), -_CHEST) if subject else goal.point)


def stoop(bot: Bot) -> None:
    """To a gun that it wants, with the one that it will leave for it in its hands."""
    weapons.wield(bot, trade_for(bot, bot.goal.item)[1])
    reach_for(bot)


def use(bot: Bot) -> None:
    bot.press(Control.USE)
    finish(bot)


def give_up(bot: Bot) -> None:
    bot.note(f"fails to {bot.goal.title}")
    finish(bot)


def demolish(bot: Bot) -> None:
    goal = bot.goal
    distance = math.dist(bot.eye, goal.point)
    bot.pilot.patience -= 10 if bot.mind.is_masked else 1
    health = toughness(bot, goal.entity)
    quiet = quiet_gun(bot) if bot.is_sneaking and health <= weapons.TOUGH else None
    if not weapons.wield(bot, quiet or weapons.best_gun(bot, distance, health)):
        bot.face(goal.point)
    elif weapons.can_shoot(bot, distance) and distance > bot.weapon.strike.reach:
        shoot_at(bot, goal.point)
    else:
        strike_at(bot, goal.point)


def lay(bot: Bot) -> None:
    bot.pilot.patience -= 1
    is_turned = bot.face(bot.goal.point)
    if weapons.wield(bot, _mine(bot)) and is_turned:
        bot.hold(attack_control(bot.me))


def stop_laying(bot: Bot) -> None:
    bot.rest("mines", 30.0)
    give_up(bot)


def stand_guard(bot: Bot) -> None:
    """It looks down each open way in turn, and its patience lasts for as long as there is news of a foe."""
    if bot.now - bot.lead.at < _ON_EDGE and bot.lead.foe != NOBODY:
        bot.face(believed_point(bot))
        bot.pilot.patience -= bot.is_turn(3)
    else:
        if has_waited(bot):
            bot.mind.gaze, bot.mind.waits_until = _open_view(bot), bot.after(1.0, 1.6)
        bot.turn(bot.mind.gaze, haste=0.5)
        bot.pilot.patience -= 1
    weapons.make_ready(bot)


def stand_of(bot: Bot) -> Vec:
    goal = bot.goal
    subject = creature_named(bot.sim, goal.name) if goal.name else None
    return bot.places[subject.number] if subject else goal.stand


def _open_view(bot: Bot) -> float:
    """The next heading round to the left that is not a wall in its face."""
    headings = [bot.me.command.heading + turn for turn in range(60, 420, 30)]
    walls = (
        bot.sim.level.collision.trace(bot.eye, ahead(bot.eye, direction(each), _VIEW), CollisionMask.SIGHT)
        for each in headings
    )
    depths = [wall.distance if wall else _VIEW for wall in walls]
    return next(each for each, depth in zip(headings, depths, strict=True) if depth >= max(depths) / 2)


def _is_at_brink(bot: Bot) -> bool:
    step = ahead(bot.here, direction(bot.me.command.heading), 0.3)
    return bot.sim.level.collision.trace(above(step, 0.6), above(step, -1.0), CollisionMask.CREATURES) is None


def _mine(bot: Bot) -> Gun | None:
    return weapons.carried(bot, lambda kind: kind.action == "place")
