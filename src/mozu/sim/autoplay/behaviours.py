"""What the bot does, as tables: in each state, the first line whose guard holds is the one that runs."""

from mozu.sim.ai.cover import is_out_of_danger
from mozu.sim.ai.guards import has_arrived, has_waited, is_crossing
from mozu.sim.autoplay import combat, comradeship, contests, goals, guards
from mozu.sim.autoplay.bot import Bot, bot_of
from mozu.sim.autoplay.perception import notice
from mozu.sim.autoplay.sneaking import creeping, evasion, follow_through, long_shot, stance
from mozu.sim.autoplay.wayfinding import stunts
from mozu.sim.command import Command, Control
from mozu.sim.routes.requests import stop
from mozu.sim.simulation import Simulation
from mozu.sim.state.pilot import Manner, Pilot
from mozu.sim.state.player import Player
from mozu.sim.state_machine import Rule, State, by_name, otherwise, step_all, when


def is_in_scene(bot: Bot) -> bool:
    return bot.sim.state.story.scene is not None


def carry_on(bot: Bot) -> None:
    bot.enter("plan")


SIT_THROUGH = when(is_in_scene, carry_on)
HELP = when(comradeship.must_help, comradeship.go_to_help)
HELP_NOW = when(comradeship.must_help_now, comradeship.go_to_help)
FINISH_CROSSING: Rule[Bot] = when(is_crossing, combat.see_it_through)
ENGAGE = when(combat.has_target, combat.engage)
ALWAYS = (
    SIT_THROUGH,
    when(follow_through.is_dragging, follow_through.let_go),
    FINISH_CROSSING,
    when(combat.must_flee, combat.flee),
)
ON_GUARD = (*ALWAYS, HELP_NOW, ENGAGE, when(combat.is_mobbed, combat.ready_flare), HELP)
ON_A_GOAL = (*ON_GUARD, when(guards.has_new_objective, goals.think_again))
TAKE_OFF, LAND = when(guards.is_flying, goals.fly), when(guards.has_leapt, goals.land)
GIVE_UP = when(guards.is_out_of_patience, goals.give_up)
BE_DONE = when(guards.is_out_of_patience, goals.finish)
DISPLACED, FAIL = when(stunts.is_displaced, stunts.plan_afresh), when(guards.is_out_of_patience, stunts.fail)
SUCCEED = when(stunts.has_done_it, stunts.plan_afresh)

# On the way out of a level made for another game. Nothing distracts it from a leap or a ride.
STUNTS: tuple[State[Bot], ...] = (
    State("touch", TAKE_OFF, SIT_THROUGH, DISPLACED, SUCCEED, FAIL, otherwise(stunts.touch)),
    State("shoot", *ON_GUARD, SUCCEED, FAIL, otherwise(stunts.shoot)),
    State("hunt", *ON_GUARD, FAIL, otherwise(stunts.look_at)),
    State("await", *ON_GUARD, BE_DONE, otherwise(stunts.look_at)),
    *(
        State(name, TAKE_OFF, when(stunts.has_landed, stunts.land), FAIL, otherwise(stunts.leap))
        for name in ("jump", "fall")
    ),
    State("swim", when(stunts.has_climbed_out, stunts.plan_afresh), FAIL, otherwise(stunts.swim)),
    State("board", when(stunts.has_ridden, stunts.plan_afresh), FAIL, otherwise(stunts.board)),
    State("ferry", when(stunts.is_across, stunts.land), FAIL, otherwise(stunts.ferry)),
)

STATES: dict[str, State[Bot]] = by_name(
    *STUNTS,
    State("plan", *ON_GUARD, otherwise(goals.plan)),
    State(
        "travel",
        TAKE_OFF,
        *ON_A_GOAL,
        LAND,
        DISPLACED,
        when(combat.hears_foe, combat.keep_watch),
        when(guards.has_better_to_do, goals.think_again),
        when(guards.is_stuck, goals.work_free),
        when(guards.has_got_there, goals.arrive),
        otherwise(goals.travel),
    ),
    State("use", *ON_A_GOAL, when(guards.can_use, goals.use), GIVE_UP, otherwise(goals.reach_for)),
    State("swap", *ON_A_GOAL, when(guards.can_swap, goals.use), GIVE_UP, otherwise(goals.stoop)),
    State("break", *ON_A_GOAL, when(guards.is_broken, goals.finish), GIVE_UP, otherwise(goals.demolish)),
    State(
        "mine",
        *ON_A_GOAL,
        when(guards.has_laid, goals.finish),
        when(guards.is_out_of_patience, goals.stop_laying),
        otherwise(goals.lay),
    ),
    State(
        "hold",
        *ON_A_GOAL,
        when(guards.has_better_to_do, goals.think_again),
        BE_DONE,
        otherwise(goals.stand_guard),
    ),
    State("wait", *ON_A_GOAL, BE_DONE, otherwise(goals.stand_guard)),
    State("ride", TAKE_OFF, when(guards.has_settled, goals.land)),
    State("scramble", *ON_A_GOAL, LAND, BE_DONE, otherwise(goals.scramble)),
    State(
        "help",
        *ALWAYS,
        when(comradeship.has_nobody_to_help, carry_on),
        when(comradeship.must_fight_first, combat.engage),
        otherwise(comradeship.help_up),
    ),
    State(
        "fight",
        *ALWAYS,
        HELP_NOW,
        when(combat.is_over, combat.keep_watch),
        when(combat.is_mobbed, combat.ready_flare),
        when(combat.wants_cover, combat.take_cover),
        when(combat.is_hopeless, combat.leave_him_be),
        when(combat.must_close_in, combat.close_in),
        otherwise(combat.stand_and_fire),
    ),
    State(
        "watch",
        *ON_GUARD,
        when(combat.wants_cover, combat.take_cover),
        when(combat.can_lob, combat.ready_grenade),
        when(has_waited, carry_on),
        otherwise(combat.watch),
    ),
    State(
        "cover",
        *ALWAYS,
        when(combat.is_found, combat.engage),
        when(combat.has_recovered, combat.keep_watch),
        when(has_arrived, combat.keep_down),
        otherwise(combat.run_for_cover),
    ),
    State("lob", *ALWAYS, when(combat.has_lobbed, combat.keep_watch), otherwise(combat.lob)),
    State("flare", *ALWAYS, when(combat.has_lit_flare, carry_on), otherwise(combat.throw_flare)),
    State(
        "flee",
        SIT_THROUGH,
        FINISH_CROSSING,
        when(is_out_of_danger, carry_on),
        when(has_arrived, combat.keep_down),
        otherwise(combat.run_for_refuge),
    ),
)

# In a contest, where the mode gives it errands and nobody is caught off his guard.
CONTESTING: dict[str, State[Bot]] = STATES | by_name(
    State("plan", *ON_GUARD, otherwise(contests.plan)),
    State(
        "travel",
        TAKE_OFF,
        *ON_GUARD,
        LAND,
        when(contests.hears_foe, combat.keep_watch),
        when(contests.has_better_to_do, goals.think_again),
        when(guards.is_stuck, goals.work_free),
        when(guards.has_got_there, contests.arrive),
        otherwise(goals.travel),
    ),
    State(
        "hold",
        *ON_GUARD,
        when(contests.has_better_to_do, goals.think_again),
        when(contests.is_off_post, goals.think_again),
        otherwise(contests.keep_post),
    ),
    State("fight", *STATES["fight"].rules[:-1], otherwise(contests.dodge_and_fire)),
)

# While it sneaks, these take the place of the tables above. It starts no fight.
DUCK = when(evasion.is_noticed, evasion.duck)
ALERT = (
    DUCK,
    when(evasion.has_man_coming, evasion.ambush),
    when(evasion.is_suspected, evasion.slip_off),
    when(evasion.is_too_near, evasion.back_off),
)


def _stealthy(state: State[Bot]) -> State[Bot]:
    """The same work, on its knees and with an eye out."""

    def low(rule: Rule[Bot]) -> Rule[Bot]:
        def body(bot: Bot) -> None:
            rule.body(bot)
            bot.hold(0 if bot.mind.state in ("use", "break", "scramble") else Control.CROUCH)

        return when(rule.guard, body)

    return State(state.name, *ALWAYS, DUCK, *(low(each) for each in state.rules if each not in ON_GUARD))


SNEAKING: dict[str, State[Bot]] = by_name(
    *(
        _stealthy(STATES[name])
        for name in ("plan", "use", "swap", "break", "mine", "hold", "wait", "scramble")
    ),
    *STUNTS,
    STATES["ride"],
    STATES["flee"],
    State(
        "travel",
        TAKE_OFF,
        *ALWAYS,
        *ALERT,
        when(guards.has_new_objective, goals.think_again),
        LAND,
        DISPLACED,
        when(guards.has_better_to_do, goals.think_again),
        when(guards.is_stuck, goals.work_free),
        when(long_shot.has_long_shot, long_shot.shoulder_rifle),
        when(creeping.has_got_there, goals.arrive),
        when(creeping.must_choose_way, creeping.keep_to_the_dark),
        when(creeping.is_way_watched, creeping.get_past),
        otherwise(creeping.creep),
    ),
    State(
        "lurk",
        *ALWAYS,
        *ALERT,
        when(evasion.is_closed_in_on, evasion.shift),
        when(has_waited, creeping.go_on),
        otherwise(creeping.lurk),
    ),
    State(
        "hide",
        *ALWAYS,
        when(evasion.is_too_late_to_hide, evasion.silence_him),
        when(evasion.has_man_coming, evasion.ambush),
        when(evasion.has_crept_into_view, evasion.duck),
        when(evasion.is_hidden, creeping.lie_low),
        otherwise(evasion.slip_away),
    ),
    State(
        "stalk",
        *ALWAYS,
        when(follow_through.can_take_him_down, follow_through.take_him_down),
        DUCK,
        when(follow_through.has_lost_him, creeping.go_on),
        otherwise(follow_through.steal_up),
    ),
    State(
        "drag",
        *ALWAYS,
        DUCK,
        when(follow_through.is_body_safe, creeping.go_on),
        otherwise(follow_through.drag),
    ),
    State(
        "snipe",
        *ALWAYS,
        when(follow_through.has_no_shot, creeping.let_it_settle),
        when(evasion.is_noticed_by_another, evasion.duck),
        when(follow_through.is_seen_without_a_shot, follow_through.think_better_of_it),
        otherwise(follow_through.pick_him_off),
    ),
    State(
        "long shot",
        *ALWAYS,
        when(long_shot.is_long_shot_over, long_shot.lower_rifle),
        otherwise(long_shot.fire_long_shot),
    ),
    State(
        "douse",
        *ALWAYS,
        DUCK,
        when(follow_through.is_lamp_out, creeping.let_it_settle),
        otherwise(follow_through.douse),
    ),
    State(
        "toss",
        *ALWAYS,
        DUCK,
        when(follow_through.has_tossed, follow_through.let_him_look),
        otherwise(follow_through.toss),
    ),
)


OUT_OF_IT = State("out of it", when(comradeship.is_down, carry_on), otherwise(comradeship.catch_up))


def _state_of(bot: Bot) -> State[Bot]:
    """On being found, and on being lost again, it is in no state of the other tables and so makes a plan."""
    if comradeship.is_down(bot) or comradeship.is_left_behind(bot):
        return OUT_OF_IT
    is_sneaking = bot.is_sneaking and not comradeship.must_help(bot)
    states = CONTESTING if bot.sim.state.rules.contest else SNEAKING if is_sneaking else STATES
    return states.get(bot.mind.state) or states["plan"]


def hand_over(sim: Simulation, player: Player, length: int, manner: Manner) -> Pilot:
    """For so many ticks. It goes on from where it last left off."""
    pilot = player.pilot = player.pilot or Pilot()
    pilot.until, pilot.manner = sim.state.tick + length, manner
    return pilot


def has_more_to_play(sim: Simulation, player: Player) -> bool:
    is_on = sim.state.status == "playing" and not player.is_away  # if he is dead, he may come back
    return is_on and player.pilot is not None and sim.state.tick < player.pilot.until


def is_piloted(player: Player) -> bool:
    return player.pilot is not None and player.pilot.has_controls


def autoplay(sim: Simulation) -> None:
    """Before the soldiers think: while a bot plays, its player's command for this tick is its."""
    state, bots = sim.state, []
    for player in state.players:
        if pilot := player.pilot:
            me, had_controls = sim.creature_of(player), pilot.has_controls
            pilot.has_controls = state.tick <= pilot.until and state.status == "playing" and me.is_alive
            if pilot.has_controls:
                me.command = Command(*player.view)
                if not player.is_frozen:
                    bots.append(bot_of(sim, me, pilot))
                    bots[-1].kind = contests.SKILLS[state.difficulty] if player.is_bot else bots[-1].kind
            elif had_controls:
                stop(sim, me)
                pilot.mind.state = "plan"
        elif player.errand:
            contests.end_visit(sim, player)
    for bot in bots:
        notice(bot)
        stance.mind_the_squad(bot)
    step_all([(_state_of(bot), bot) for bot in bots])


def turn_views(sim: Simulation) -> None:
    """Once its route has turned it too, a bot's look is its player's."""
    for player in filter(is_piloted, sim.state.players):
        command = sim.creature_of(player).command
        player.face(command.heading, command.pitch)
