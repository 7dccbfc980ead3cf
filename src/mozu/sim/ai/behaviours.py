"""What soldiers do, as tables: in each state, the first line whose guard holds is the one that runs."""

from collections.abc import Callable
from functools import cache
from itertools import takewhile

from mozu.sim.ai import combat, cover, escort, idle, manoeuvres, partners, pursuit, squad_roles
from mozu.sim.ai.attack_slots import share_slots
from mozu.sim.ai.battle_queries import BATTLE_ANSWERS
from mozu.sim.ai.callouts import call_out
from mozu.sim.ai.flashlights import use_flashlights
from mozu.sim.ai.guards import (
    found_nowhere,
    has_arrived,
    has_news,
    has_waited,
    is_empty,
)
from mozu.sim.ai.losses import forget_losses
from mozu.sim.ai.perception import sense
from mozu.sim.ai.radio import RADIO, REINFORCE
from mozu.sim.ai.reflexes import (
    ALWAYS,
    ANY_STATE,
    AT_EASE,
    DO_DUTY,
    ENGAGE,
    FINISH_CROSSING,
    IN_ACTION,
    OBEY,
    REEL,
    TAKE_COVER,
    TAKE_DIRECTION,
    Behaviour,
)
from mozu.sim.ai.shooting import fire_at_will
from mozu.sim.ai.soldier import THINKING, Soldier, carry_on, living_soldiers
from mozu.sim.ai.specialists.beast import BEAST_STATES
from mozu.sim.ai.specialists.civilian import CIVILIAN
from mozu.sim.ai.specialists.drone import DRONE
from mozu.sim.ai.specialists.marksman import MARKSMAN
from mozu.sim.ai.specialists.rusher import RUSHER
from mozu.sim.ai.specialists.shield import SHELTER, SHIELD
from mozu.sim.ai.squad import make_plans
from mozu.sim.ai.surrender import SURRENDER
from mozu.sim.ai.tactical_queries import ANSWERS, repay, run_queries
from mozu.sim.definitions.enemies import BehaviourName
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.behaviour import SQUADMATE
from mozu.sim.state_machine import State, by_name, otherwise, step_all, when

FIRST_STATE = {"soldier": "idle", "runner": "run"}

BEHAVIOURS: dict[BehaviourName, Behaviour] = {
    "radio": RADIO,
    "reinforce": REINFORCE,
    "squadmate": SQUADMATE,
    "surrender": SURRENDER,
    "marksman": MARKSMAN,
    "shield": SHIELD,
    "rusher": RUSHER,
    "drone": DRONE,
    "civilian": CIVILIAN,
}
_ANSWERS = (
    ANSWERS
    | BATTLE_ANSWERS
    | {name: find for each in BEHAVIOURS.values() for name, find in each.answers.items()}
)

HOLD_BACK = when(manoeuvres.is_walking_into_death, manoeuvres.lay_siege)
STAND_AND_FIGHT = when(combat.is_caught, combat.engage)
THROWING = (
    when(squad_roles.is_throwing, squad_roles.follow_through),
    *IN_ACTION,
    when(squad_roles.cannot_throw, pursuit.peek),
    otherwise(squad_roles.wind_up),
)

STATES = by_name(
    *idle.quiet_states(*AT_EASE),
    State("scripted", when(idle.is_left_alone, idle.stay_here)),
    State("goto", TAKE_DIRECTION, REEL, when(idle.has_obeyed, idle.stay_here), otherwise(fire_at_will)),
    State(
        "attack",
        *IN_ACTION,
        when(combat.has_lost_sight, pursuit.wait_for_him),
        when(is_empty, cover.break_off_to_reload),
        when(squad_roles.can_leave_for_duty, squad_roles.take_up_duty),
        TAKE_COVER,
        when(combat.is_ready_to_lob, squad_roles.ready_grenade),
        when(combat.is_out_of_reach, combat.close_in),
        when(combat.is_badly_placed, combat.look_for_better_place),
        otherwise(combat.fight),
    ),
    State(
        "watch",
        *IN_ACTION,
        ENGAGE,
        DO_DUTY,
        TAKE_COVER,
        when(pursuit.can_move_up, pursuit.move_up),
        when(pursuit.is_hot_on_the_trail, pursuit.give_chase),
        when(pursuit.is_free_to_move, pursuit.investigate),
        otherwise(pursuit.watch),
    ),
    State(
        "advance",
        *IN_ACTION,
        ENGAGE,
        DO_DUTY,
        HOLD_BACK,
        when(found_nowhere, pursuit.give_chase),
        when(has_arrived, pursuit.wait_for_him),
        otherwise(pursuit.advance),
    ),
    State(
        "chase",
        *IN_ACTION,
        ENGAGE,
        when(pursuit.holds_his_ground, pursuit.wait_for_him),
        DO_DUTY,
        TAKE_COVER,
        HOLD_BACK,
        when(pursuit.is_held_back, pursuit.peek),
        when(has_arrived, pursuit.start_search),
        when(pursuit.has_fresh_word, pursuit.move_up),
        otherwise(pursuit.chase),
    ),
    State(
        "search",
        *IN_ACTION,
        ENGAGE,
        HOLD_BACK,
        when(has_news, pursuit.follow_news),
        when(partners.has_leader, partners.keep_with_leader),
        when(has_arrived, pursuit.look_about),
        when(pursuit.has_looked_round, pursuit.think_where_else),
        otherwise(pursuit.search),
    ),
    State(
        "cover",
        *IN_ACTION,
        DO_DUTY,
        when(found_nowhere, pursuit.peek),
        when(cover.is_flushed_out, combat.engage),
        when(cover.has_kept_down, pursuit.peek),
        when(has_arrived, cover.keep_down),
        otherwise(cover.run_for_cover),
    ),
    State(
        "reload",
        *IN_ACTION,
        when(cover.has_reloaded, pursuit.peek),
        when(cover.must_reload_here, cover.reload_here),
        otherwise(cover.run_for_cover),
    ),
    State(
        "suppress",
        *IN_ACTION,
        ENGAGE,
        when(squad_roles.has_ceased_fire, pursuit.wait_for_him),
        otherwise(squad_roles.suppress),
    ),
    State(
        "flank",
        *IN_ACTION,
        STAND_AND_FIGHT,
        HOLD_BACK,
        when(found_nowhere, pursuit.give_chase),
        when(has_arrived, pursuit.peek),
        otherwise(squad_roles.go_round),
    ),
    State("grenade", *THROWING),
    State("smoke", *THROWING),
    State(
        "bound",
        *IN_ACTION,
        STAND_AND_FIGHT,
        HOLD_BACK,
        when(found_nowhere, pursuit.peek),
        when(has_arrived, pursuit.peek),
        otherwise(manoeuvres.run_to_place),
    ),
    State(
        "retreat",
        *IN_ACTION,
        when(combat.is_at_close_quarters, combat.engage),
        when(found_nowhere, pursuit.peek),
        when(has_arrived, manoeuvres.regroup),
        otherwise(manoeuvres.run_to_place),
    ),
    State("regroup", *IN_ACTION, ENGAGE, when(has_waited, pursuit.peek), otherwise(pursuit.watch)),
    State(
        "siege",
        *IN_ACTION,
        ENGAGE,
        DO_DUTY,
        TAKE_COVER,
        when(manoeuvres.is_siege_over, pursuit.peek),
        otherwise(manoeuvres.besiege),
    ),
    State(
        "detour",
        *IN_ACTION,
        ENGAGE,
        HOLD_BACK,
        when(found_nowhere, pursuit.peek),
        when(has_arrived, pursuit.give_chase),
        otherwise(manoeuvres.run_to_place),
    ),
    State("escort", *ALWAYS, otherwise(escort.stop_following)),
    State("stunned", *ALWAYS, otherwise(pursuit.come_to)),
    State(
        "flee",
        TAKE_DIRECTION,
        OBEY,
        FINISH_CROSSING,
        REEL,
        when(cover.is_out_of_danger, cover.recover),
        when(has_arrived, cover.cower),
        otherwise(cover.run_for_refuge),
    ),
    SHELTER,
    State("run", otherwise(idle.run)),
)


@cache
def states_with(names: tuple[BehaviourName, ...]) -> dict[str, State[Soldier]]:
    """The tables of a kind that names these behaviours. The rules of the first come first."""
    behaviours = [BEHAVIOURS[name] for name in names]
    if alone := next((each for each in behaviours if each.stands_alone), None):
        return by_name(*alone.states)
    states = STATES | by_name(*(state for each in behaviours for state in each.states))
    for name, state in states.items():
        reflexes = tuple(takewhile(ALWAYS.__contains__, state.rules))
        keys = (name, ANY_STATE) if reflexes == ALWAYS else (name,)
        added = (rule for each in behaviours for key in keys for rule in each.rules.get(key, ()))
        states[name] = State(name, *reflexes, *added, *state.rules[len(reflexes) :])
    return states


_BEFORE, _AFTER = (
    {name: hook for name, each in BEHAVIOURS.items() if (hook := getattr(each, moment))}
    for moment in ("before", "after")
)


def _run_hooks(soldiers: list[Soldier], hooks: dict[BehaviourName, Callable[[Soldier], None]]) -> None:
    for soldier in soldiers:
        for name in soldier.kind.behaviours:
            if name in hooks and not soldier.me.beast:
                hooks[name](soldier)


def _state_of(soldier: Soldier) -> State[Soldier]:
    states = BEAST_STATES if soldier.me.beast else states_with(soldier.kind.behaviours)
    return states.get(soldier.mind.state) or states["idle"]


def think(sim: Simulation) -> None:
    """Gives every soldier his command. Soldiers take turns to think, and carry on in between."""
    soldiers = living_soldiers(sim)
    thinkers = [each for each in soldiers if each.own_clock % THINKING == 0 or each.mind.state == "run"]
    _run_hooks(soldiers, _BEFORE)
    sense(sim, soldiers, thinkers)
    for soldier in thinkers:
        soldier.let_go()
    carry_on(soldiers)
    step_all([(_state_of(soldier), soldier) for soldier in thinkers])
    _run_hooks(thinkers, _AFTER)

    repay(sim)
    forget_losses(sim)
    partners.pair_up(soldiers)
    make_plans(sim, soldiers)
    run_queries(sim, soldiers, _ANSWERS)
    share_slots(soldiers)
    use_flashlights(sim, thinkers)
    call_out(soldiers)
