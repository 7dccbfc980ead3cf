"""What soldiers say aloud. Of those who would speak at once, the most pressing is heard."""

from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import ticks
from mozu.sim.events import Callout

SPEAKING = ticks(1.5)  # between two call-outs of one side
REPEATING = ticks(7.0)  # and between two of the same
WORDINGS = 2  # of each in languages/: callout.NAME.1 and so on

# The most pressing first. The urgent may interrupt, and a plan is announced however often it is made.
PLANS = (
    "grenade",
    "throwing",
    "suppress",
    "flank",
    "smoke",
    "bound",
    "retreat",
    "storm",
    "rush",
    "drone",
    "shield",
    "surrender",
)
URGENT = (
    *PLANS,
    "man_down",
    "contact",
    "body",
    "blinded",
    "hold",
    "report",
    "reinforce",
    "no_answer",
    "partner",
    "reload",
)
CALLOUTS = (
    *URGENT,
    "cover",
    "advance",
    "chase",
    "relocate",
    "plead",
    "lamp",
    "door",
    "roll_call",
    "all_well",
    "suspicious",
    "search",
    "all_clear",
)


def call_out(soldiers: list[Soldier]) -> None:
    if not (speakers := [each for each in soldiers if each.mind.says]):
        return
    for soldier in sorted(speakers, key=lambda each: (CALLOUTS.index(each.mind.says), each.distance)):
        squad, callout, soldier.mind.says = soldier.squad, soldier.mind.says, ""
        is_heard = callout in URGENT or soldier.now - squad.spoke_at >= SPEAKING
        is_new = soldier.now - squad.said_at.get(callout, -REPEATING) >= (
            SPEAKING if callout in PLANS else REPEATING
        )
        if is_heard and is_new and not soldier.me.beast:
            squad.spoke_at = squad.said_at[callout] = soldier.now
            text = f"callout.{callout}.{1 + int(soldier.random('wording') * WORDINGS)}"
            soldier.sim.emit(
                Callout(soldier.me.name, soldier.me.number, text, soldier.eye, soldier.me.team, soldier.me.id)
            )
