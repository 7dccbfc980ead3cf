"""What soldiers do, as tables: in each state, the first line whose guard holds is the one that runs."""

from mozu.sim.ai import duties, fighting, pursuit, quiet, sheltering
from mozu.sim.ai.claims import call_out, share_slots
from mozu.sim.ai.guards import (
    found_nowhere,
    has_arrived,
    has_lead,
    has_news,
    has_no_lead,
    is_crossing,
    is_empty,
    is_under_orders,
    sees_foe,
)
from mozu.sim.ai.marksmanship import fire_at_will
from mozu.sim.ai.plans import make_plans
from mozu.sim.ai.scouting import answer_questions, repay
from mozu.sim.ai.senses import sense
from mozu.sim.ai.soldier import THINKING, muster
from mozu.sim.machine import State, by_name, otherwise, step_all, when
from mozu.sim.simulation import Simulation

FIRST_STATE = {"soldier": "idle", "runner": "run"}

TAKE_DIRECTION = when(quiet.is_directed, quiet.take_direction)
OBEY = when(is_under_orders, quiet.obey)
FINISH_CROSSING = when(is_crossing, fire_at_will)
ENGAGE = when(sees_foe, fighting.engage)
TAKE_COVER = when(sheltering.wants_cover, sheltering.take_cover)
DO_DUTY = when(duties.has_duty, duties.take_up_duty)
ALWAYS = (TAKE_DIRECTION, OBEY, FINISH_CROSSING, when(sheltering.is_in_peril, sheltering.flee))
AT_EASE = (*ALWAYS, ENGAGE, when(has_lead, pursuit.take_notice))
IN_ACTION = (*ALWAYS, when(has_no_lead, quiet.stand_down))

STATES = by_name(
    State(
        "idle",
        *AT_EASE,
        when(quiet.has_patrol, quiet.start_patrol),
        when(quiet.is_bored, quiet.look_round),
        otherwise(quiet.stand),
    ),
    State(
        "patrol",
        *AT_EASE,
        when(quiet.has_no_patrol, quiet.stay_here),
        when(has_arrived, quiet.turn_corner),
        otherwise(quiet.walk_to_corner),
    ),
    State("return", *AT_EASE, when(has_arrived, quiet.stand_guard), otherwise(quiet.walk_to_post)),
    State("scripted", when(quiet.is_left_alone, quiet.stay_here)),
    State("goto", TAKE_DIRECTION, when(quiet.has_obeyed, quiet.stay_here), otherwise(fire_at_will)),
    State(
        "attack",
        *IN_ACTION,
        when(fighting.has_lost_sight, pursuit.wait_for_him),
        when(is_empty, sheltering.break_off_to_reload),
        TAKE_COVER,
        when(fighting.is_ready_to_lob, duties.ready_grenade),
        when(fighting.is_out_of_reach, fighting.close_in),
        when(fighting.is_badly_placed, fighting.look_for_better_place),
        otherwise(fighting.fight),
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
        when(pursuit.is_held_back, pursuit.peek),
        when(has_arrived, pursuit.start_search),
        when(pursuit.has_fresh_word, pursuit.move_up),
        otherwise(pursuit.chase),
    ),
    State(
        "search",
        *IN_ACTION,
        ENGAGE,
        when(has_news, pursuit.follow_news),
        when(has_arrived, pursuit.look_about),
        when(pursuit.has_looked_round, pursuit.think_where_else),
        otherwise(pursuit.search),
    ),
    State(
        "cover",
        *IN_ACTION,
        DO_DUTY,
        when(found_nowhere, pursuit.peek),
        when(sheltering.is_flushed_out, fighting.engage),
        when(sheltering.has_kept_down, pursuit.peek),
        when(has_arrived, sheltering.keep_down),
        otherwise(sheltering.run_for_cover),
    ),
    State(
        "reload",
        *IN_ACTION,
        when(sheltering.has_reloaded, pursuit.peek),
        when(sheltering.must_reload_here, sheltering.reload_here),
        otherwise(sheltering.run_for_cover),
    ),
    State(
        "suppress",
        *IN_ACTION,
        ENGAGE,
        when(duties.has_ceased_fire, pursuit.wait_for_him),
        otherwise(duties.suppress),
    ),
    State(
        "flank",
        *IN_ACTION,
        ENGAGE,
        when(found_nowhere, pursuit.give_chase),
        when(has_arrived, pursuit.peek),
        otherwise(duties.go_round),
    ),
    State(
        "grenade",
        when(duties.is_throwing, duties.follow_through),
        *IN_ACTION,
        when(duties.cannot_throw, pursuit.wait_for_him),
        otherwise(duties.wind_up),
    ),
    State(
        "flee",
        TAKE_DIRECTION,
        OBEY,
        FINISH_CROSSING,
        when(sheltering.is_out_of_peril, sheltering.recover),
        when(has_arrived, sheltering.cower),
        otherwise(sheltering.run_for_refuge),
    ),
    State("run", otherwise(quiet.run)),
)


def think(sim: Simulation) -> None:
    """Gives every soldier his command. Soldiers take turns to think, and carry on in between."""
    soldiers = muster(sim)
    thinkers = [each for each in soldiers if each.own_clock % THINKING == 0 or each.mind.state == "run"]
    sense(sim, soldiers)
    for soldier in thinkers:
        soldier.let_go()
    for soldier in soldiers:
        soldier.carry_on()
    step_all([(STATES.get(soldier.mind.state, STATES["idle"]), soldier) for soldier in thinkers])

    repay(sim)
    make_plans(sim, soldiers)
    answer_questions(sim, soldiers)
    share_slots(soldiers)
    call_out(soldiers)
