"""Getting out of harm's way: into cover under fire or to reload, and away from a grenade."""

from mozu.sim.ai.guards import has_arrived, has_waited, is_empty, is_thinking, is_under_fire
from mozu.sim.ai.idle import stay_here
from mozu.sim.ai.shooting import believed_point, fire_at_will, has_reacted, reload
from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import ticks
from mozu.sim.command import Control

HEAD_DOWN = (1.5, 3.0)  # seconds in cover
BRAVERY = (4.0, 6.0)  # seconds after that before he will run for it again
LONGEST_DASH = ticks(4.0)  # after which he reloads wherever he is
CLOSE_QUARTERS = 4.0  # metres
_ANSWERING = ticks(1.3)
_SILENT_FOR = ticks(8.0)
_DUCKING = ticks(0.5)


def wants_cover(soldier: Soldier) -> bool:
    """One who can see who is shooting answers with a burst first, and at close quarters stands his ground."""
    mind = soldier.mind
    if not (is_under_fire(soldier) and soldier.kind.takes_cover and soldier.now >= mind.covers_from):
        return False
    has_answered = (
        mind.seen_since < mind.burst.ends <= soldier.now + 1 or soldier.now - mind.seen_since > _ANSWERING
    )
    is_free = not mind.sees or (has_answered and soldier.distance > CLOSE_QUARTERS)
    return is_free and soldier.weapon.action == "shoot"


def is_flushed_out(soldier: Soldier) -> bool:
    """His cover has turned out to be none; or he has at last seen who is shooting, and can answer."""
    gun = soldier.me.gun
    if soldier.mind.sees and gun and gun.ammo and soldier.now - gun.last_shot > _SILENT_FOR:
        return True
    is_down = has_arrived(soldier) and soldier.now - soldier.mind.asked_at > _DUCKING
    return is_down and has_reacted(soldier)


def has_kept_down(soldier: Soldier) -> bool:
    return has_arrived(soldier) and has_waited(soldier)


def must_reload_here(soldier: Soldier) -> bool:
    if is_thinking(soldier):
        return False
    return (
        soldier.mind.place is None or has_arrived(soldier) or soldier.now - soldier.mind.since > LONGEST_DASH
    )


def has_reloaded(soldier: Soldier) -> bool:
    gun = soldier.me.gun
    return gun is None or not (is_empty(soldier) or gun.is_reloading)


def is_threatened(soldier: Soldier) -> bool:
    threat = soldier.mind.threat
    return threat is not None and soldier.now >= threat.dawns_at


def is_out_of_danger(soldier: Soldier) -> bool:
    return not is_threatened(soldier)


def take_cover(soldier: Soldier) -> None:
    soldier.enter("cover", "cover")
    soldier.mind.covers_from = soldier.after(*BRAVERY)


def run_for_cover(soldier: Soldier) -> None:
    mind = soldier.mind
    if mind.place:
        if mind.state == "cover" and soldier.me.route.status == "none":
            soldier.say("cover")
        soldier.hurry()
        soldier.go(mind.place, within=0.15)
        mind.asked_at, mind.waits_until = soldier.now, soldier.after(*HEAD_DOWN)
        mind.covers_from = mind.waits_until + ticks(BRAVERY[0])
    elif mind.state == "cover":
        fire_at_will(soldier)


def keep_down(soldier: Soldier) -> None:
    soldier.hold(Control.CROUCH)
    soldier.face(believed_point(soldier))


def break_off_to_reload(soldier: Soldier) -> None:
    soldier.enter("reload", "cover" if soldier.kind.takes_cover else None)
    soldier.say("reload")


def reload_here(soldier: Soldier) -> None:
    reload(soldier)
    soldier.face(believed_point(soldier))
    if soldier.kind.takes_cover:
        soldier.hold(Control.CROUCH)


def flee(soldier: Soldier) -> None:
    soldier.enter("flee", "refuge")
    if soldier.mind.threat and soldier.mind.threat.is_grenade:
        soldier.say("grenade")


def run_for_refuge(soldier: Soldier) -> None:
    if soldier.mind.place:
        soldier.hold(Control.SPRINT)
        soldier.go(soldier.mind.place)


def cower(soldier: Soldier) -> None:
    soldier.hold(Control.CROUCH)
    fire_at_will(soldier)


def recover(soldier: Soldier) -> None:
    soldier.enter("idle")
    stay_here(soldier)
