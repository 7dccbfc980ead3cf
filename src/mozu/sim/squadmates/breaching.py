"""Clearing a room, as a table: stack up, open the door, throw a flashbang, wait for it, enter."""

import math
from functools import partial
from itertools import islice
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.sim.ai.soldier import above
from mozu.sim.ai.tactical_queries import EYES
from mozu.sim.ai.visibility import is_in_view
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.clock import ticks
from mozu.sim.command import Order
from mozu.sim.entities.collision_parts import GONE
from mozu.sim.entities.link_traversal import operate_mover
from mozu.sim.entities.movers import is_locked
from mozu.sim.physics.projectiles import thrown_sphere
from mozu.sim.physics.rigid_spheres import predict_spheres
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.orders import adopt, refuse, report_done
from mozu.sim.squadmates.roster import AT_HIS_SPOT, Man, Team, speak
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.physics import Spheres
from mozu.sim.state.squads import Breach, Phase
from mozu.sim.state_machine import State, by_name, otherwise, step_all, when
from mozu.sim.weapons.bot_use import throw_angles
from mozu.sim.weapons.inventory import carried, carry

FLASHBANG = "flashbang"
BETWEEN_MEN = ticks(0.45)  # at the door
_STAND_OFF, _DEPTH = 1.0, 3.5  # metres from the doorway: of the thrower, and of where it is to land
_DASH = 5.0  # metres that a man can run while the fuse burns
_AIMS = [
    (depth, aside) for depth in (_DEPTH, _DEPTH / 2) for aside in (0.0, 15.0, -15.0, 26.0, -26.0)
]  # and degrees
_SETTLING, _LONGEST_STEP, _LONGEST_SEARCH = ticks(0.5), ticks(6.0), ticks(40.0)
_STILL_THERE = ticks(2.5)  # for which a foe who was in the room counts


class Entry(NamedTuple):
    team: Team
    breach: Breach

    @property
    def waited(self) -> int:
        return self.team.now - self.breach.since

    @property
    def door(self) -> int | None:
        door = self.breach.doorway.door if self.breach.doorway else None
        return None if door is None or self.team.sim.state.entity_states[door].state in GONE else door

    @property
    def threshold(self) -> Vec:
        return self.breach.doorway.middle if self.breach.doorway else self.breach.middle

    @property
    def inward(self) -> Vec:
        return self.breach.doorway.inward if self.breach.doorway else (0.0, 1.0, 0.0)

    @property
    def thrower(self) -> Man | None:
        return next((each for each in self.team.men if each.me.number == self.breach.thrower), None)

    def enter(self, phase: Phase) -> None:
        self.breach.phase, self.breach.since = phase, self.team.now


def is_inside_already(entry: Entry) -> bool:
    return not entry.breach.stack


def is_stacked(entry: Entry) -> bool:
    men = entry.team.men
    is_anybody_there = any(man.is_within(AT_HIS_SPOT) and man.mate.patient is None for man in men)
    return entry.waited > _SETTLING and is_anybody_there and all(map(_is_ready, men))


def is_drawing_near(entry: Entry) -> bool:
    """By now it is plain who will come first."""
    nearest = entry.team.nearest_to(entry.threshold)[0]
    is_moving = nearest.me.route.status == "walking" and not nearest.mate.failures
    return is_moving and 3.5 < math.dist(nearest.here, entry.threshold) < 4.5


def is_barred(entry: Entry) -> bool:
    return entry.door is not None and is_locked(entry.team.sim, entry.door) and not is_open(entry)


def is_open(entry: Entry) -> bool:
    return entry.door is None or entry.team.sim.state.entity_states[entry.door].travel > 0.95


def is_overdue(entry: Entry) -> bool:
    return entry.waited > _LONGEST_STEP


def must_not_throw(entry: Entry) -> bool:
    """It would be heard, or would blind one of their own."""
    team, breach = entry.team, entry.breach
    friends = (team.sim.position(each) for each in team.sim.living() if each.team == team.leader.team)
    is_friend_inside = any(_is_inside(entry, each) for each in friends)
    is_lost = breach.thrower is not None and entry.thrower is None
    return team.squad.is_quiet or FLASHBANG not in team.sim.catalog.weapons or is_friend_inside or is_lost


def has_thrown(entry: Entry) -> bool:
    return _flashbang(entry) is not None


def is_lobbing(entry: Entry) -> bool:
    return bool((man := entry.thrower) and man.me.gun and man.me.gun.state == "lobbing")


def has_banged(entry: Entry) -> bool:
    return not has_thrown(entry)


def is_contested(entry: Entry) -> bool:
    leads = [man.me.mind.lead for man in entry.team.men if man.me.mind]
    return entry.waited < _LONGEST_SEARCH and any(
        lead.foe != NOBODY and entry.team.now - lead.at < _STILL_THERE and _is_inside(entry, lead.place)
        for lead in leads
    )


def is_clear(entry: Entry) -> bool:
    is_searched = not entry.breach.unseen or entry.waited > _LONGEST_SEARCH
    is_manned = all(_is_ready(man) and man.mate.post in entry.breach.corners for man in entry.team.men)
    is_entered = any(man.is_within(AT_HIS_SPOT) for man in entry.team.men)
    return is_searched and is_manned and is_entered and not is_contested(entry)


def stack_up(entry: Entry) -> None:
    """The first two to come take the places in front, each on his own side."""
    team, free = entry.team, entry.breach.stack[: len(entry.team.men)]
    for man in team.nearest_to(entry.threshold)[: len(free)]:
        front = [each for each in free if each in entry.breach.stack[:2]] or free
        free.remove(place := min(front, key=lambda each: math.dist(each, man.here)))
        if man.mate.post != place:
            man.post_at(place, team.now)
        man.mate.heading = angles_towards(place, entry.threshold)[0]


def begin_opening(entry: Entry) -> None:
    entry.enter("open")


def give_up(entry: Entry) -> None:
    refuse(entry.team, entry.team.squad.order, "locked" if is_barred(entry) else "stuck")
    adopt(entry.team, Order("hold"))


def hold_door(entry: Entry) -> None:
    if entry.door is not None and not is_barred(entry):
        operate_mover(entry.team.sim, entry.team.nearest_to(entry.threshold)[0].me, entry.door, True)


def step_out(entry: Entry) -> None:
    team, man = entry.team, entry.team.nearest_to(entry.threshold)[0]
    entry.enter("throw")
    entry.breach.thrower, place = man.me.number, ahead(entry.threshold, entry.inward, -_STAND_OFF)
    man.mate.spot = team.sim.nav.nearest(place) or place
    man.mate.heading = angles_towards(place, entry.threshold)[0]


def take_aim(entry: Entry) -> None:
    """Once he has come to rest. His own behaviour lobs it."""
    sim, breach, man = entry.team.sim, entry.breach, entry.thrower
    hold_door(entry)
    if man is None or breach.throw or not _is_ready(man):
        return
    if math.hypot(*sim.state.bodies["velocity"][man.me.number].tolist()) > 0.2:
        return
    heading = angles_towards(man.here, ahead(entry.threshold, entry.inward, _DEPTH))[0]
    aims = (ahead(man.here, direction(heading + aside), _STAND_OFF + depth) for depth, aside in _AIMS)
    targets = (each for each in aims if sim.nav.is_straight(entry.threshold, each) and _shelters(entry, each))
    throws = (throw_angles(sim, man.me, each, FLASHBANG) for each in islice(targets, 4))
    breach.throw = next((each for each in throws if each and _is_safe(entry, man, each)), None)
    if breach.throw is None:
        go_in(entry)
        return
    if not carried(man.me, FLASHBANG):
        carry(sim, man.me, FLASHBANG, 1)
    speak(sim, man.me, "flash")


def turn_away(entry: Entry) -> None:
    sim, row = entry.team.sim, _flashbang(entry) or 0
    landing = _landing(sim, sim.state.spheres[row : row + 1].copy())
    entry.enter("wait")
    entry.breach.throw, men = None, entry.team.men
    for man, spot in zip(men, _shelters(entry, landing) or [man.mate.post for man in men], strict=True):
        man.mate.spot, man.mate.heading = spot, angles_towards(landing, spot)[0]


def go_in(entry: Entry) -> None:
    entry.enter("enter")
    entry.breach.throw = None
    speak(entry.team.sim, entry.team.men[0].me, "enter")
    take_corners(entry)


def take_corners(entry: Entry) -> None:
    """One after another. The first crosses to the corner that he could see from outside."""
    team, corners = entry.team, entry.breach.corners
    free = corners[: len(team.men)]
    for turn, man in enumerate(team.nearest_to(entry.threshold)[: len(free)]):
        near = [each for each in free if each in corners[:2]] or free
        free.remove(corner := max(near, key=lambda each: math.dist(each, man.here)))
        man.post_at(corner, team.now)
        man.mate.heading = angles_towards(corner, entry.breach.middle)[0]
        man.mate.sets_out_at = team.now + turn * BETWEEN_MEN


def search(entry: Entry) -> None:
    """From the corners, and then one man looks behind whatever hides the rest."""
    team, breach = entry.team, entry.breach
    if not all(_is_inside(entry, man.here) for man in team.men):
        hold_door(entry)
    for man in team.men:
        if _is_inside(entry, man.here):
            breach.unseen = [each for each in breach.unseen if not _has_in_view(team, man, each)]
    away = [man for man in team.men if man.mate.post not in breach.corners]
    if not breach.unseen or entry.waited > _LONGEST_SEARCH:
        for man in away:
            free = [each for each in breach.corners if all(each != other.mate.post for other in team.men)]
            man.post_at(min(free or breach.corners, key=lambda each: math.dist(each, man.here)), team.now)
            man.mate.heading = angles_towards(man.mate.post, breach.middle)[0]
    elif all(_is_ready(man) or (man in away and man.mate.post not in breach.unseen) for man in team.men):
        able = [man for man in team.nearest_to(breach.unseen[0]) if _is_inside(entry, man.here)]
        man = (away or able or team.men)[0]
        breach.unseen = [each for each in breach.unseen if each != man.mate.post]
        if breach.unseen:
            man.post_at(min(breach.unseen, key=lambda each: math.dist(each, man.here)), team.now)


def report_clear(entry: Entry) -> None:
    report_done(entry.team)
    adopt(entry.team, Order("hold"))


PHASES: dict[str, State[Entry]] = by_name(
    State(
        "stack",
        when(is_inside_already, go_in),
        when(is_stacked, begin_opening),
        when(is_drawing_near, stack_up),
    ),
    State(
        "open",
        when(is_barred, give_up),
        when(lambda entry: is_open(entry) and must_not_throw(entry), go_in),
        when(is_open, step_out),
        when(is_overdue, go_in),
        otherwise(hold_door),
    ),
    State(
        "throw",
        when(has_thrown, turn_away),
        when(is_lobbing, hold_door),
        when(is_overdue, go_in),
        when(must_not_throw, go_in),
        otherwise(take_aim),
    ),
    State("wait", when(has_banged, go_in), otherwise(hold_door)),
    State("enter", when(is_clear, report_clear), otherwise(search)),
)


def clear_room(team: Team, breach: Breach) -> None:
    entry = Entry(team, breach)
    if team.squad.has_new_man:
        take_corners(entry) if breach.phase == "enter" else stack_up(entry)
    step_all([(PHASES[breach.phase], entry)])


def _flashbang(entry: Entry) -> int | None:
    """Its row among the physics objects, while its fuse burns."""
    wanted, objects = (FLASHBANG, entry.breach.thrower, "ticking"), entry.team.sim.state.physics_objects
    return next(
        (row for row, obj in enumerate(objects) if (obj.weapon, obj.owner, obj.state) == wanted), None
    )


def _landing(sim: Simulation, sphere: Spheres) -> Vec:
    predict_spheres(sim.level.collision.bvh, sphere, ticks(sim.catalog.weapons[FLASHBANG].throw.fuse))
    x, y, z = sphere["position"][0].tolist()
    return x, y, z


def _is_safe(entry: Entry, man: Man, angles: tuple[float, float]) -> bool:
    """Whether that throw, bounces and all, would end in the room and leave them somewhere to hide."""
    sim = entry.team.sim
    throw = sim.catalog.weapons[FLASHBANG].throw
    velocity = ahead((0.0, 0.0, 0.0), direction(*angles), throw.speed)
    landing = _landing(sim, thrown_sphere(throw, sim.eye(man.me), velocity))
    return _is_inside(entry, landing) and _shelters(entry, landing) is not None


def _shelters(entry: Entry, landing: Vec) -> list[Vec] | None:
    """For each man, his post or the nearest place to it that the flash would not reach; if all have one."""
    sim, flash, men = entry.team.sim, above(landing, 0.3), entry.team.men
    outside = ahead(entry.threshold, entry.inward, -_STAND_OFF)
    others = [(x, y, z) for x, y, z in sim.nav.places(outside, outside, 4.5, 0.5, 12.0).points.tolist()]
    found: list[Vec] = []
    for man in men:
        for place in (man.mate.post, *sorted(others, key=partial(math.dist, man.mate.post))):
            heads = (ahead(above(place, EYES), direction(way), 0.2) for way in (0.0, 90.0, 180.0, 270.0))
            is_free = not _is_inside(entry, place) and all(math.dist(place, each) > 0.8 for each in found)
            is_hidden = is_free and not any(is_in_view(sim, head, flash) for head in heads)
            if is_hidden and sim.nav.path(man.mate.post, place).length < _DASH:
                found.append(place)
                break
    return found if len(found) == len(men) else None


def _is_ready(man: Man) -> bool:
    """One who is seeing to the wounded, or who cannot get there, is not waited for."""
    has_stopped = man.is_within(AT_HIS_SPOT) and not man.me.route.is_under_way
    return has_stopped or man.mate.patient is not None or man.mate.failures > 1


def _is_inside(entry: Entry, place: Vec) -> bool:
    (x, y, _), (east, north, _) = ahead(place, entry.threshold, -1.0), entry.inward
    is_beyond = entry.breach.doorway is None or x * east + y * north > 0.2
    is_level = abs(place[2] - entry.breach.middle[2]) < 2.2
    return is_beyond and is_level and math.dist(place, entry.breach.middle) < entry.breach.reach + 1.5


def _has_in_view(team: Team, man: Man, place: Vec) -> bool:
    aside = abs(wrapped(angles_towards(man.here, place)[0] - man.me.command.heading))
    is_noticed = aside < 70.0 or math.dist(man.here, place) < AT_HIS_SPOT
    return is_noticed and is_in_view(team.sim, team.sim.eye(man.me), above(place, 0.9))
