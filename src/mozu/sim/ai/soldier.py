"""What every guard and body of a behaviour is handed. A body acts only through the creature's Command."""

import math
from typing import ClassVar

from msgspec import Struct

from mozu.core.arrays import Vec
from mozu.core.strictmath import power
from mozu.sim.ai.visibility import is_in_view
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Control
from mozu.sim.definitions.enemies import Difficulty, EnemyKind
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.movement.leaning import REACH
from mozu.sim.routes.requests import go_to, stop
from mozu.sim.simulation import FEET, STATURE, Simulation
from mozu.sim.state.bodies import EYE_BELOW_TOP
from mozu.sim.state.game import ENEMY_TEAM, NEUTRAL_TEAM, Creature
from mozu.sim.state.mind import Lead, Mind, Question, Squad
from mozu.sim.state.route import Hazard

THINKING = 3  # ticks from one decision to the next; every `is_turn` of a behaviour is a multiple
ON_TARGET = 3.0  # degrees
_TURN_EASING = 0.3  # of what is left to turn, in one tick
_EASED_IN = [1.0 - power(1.0 - _TURN_EASING, length) for length in range(THINKING + 1)]  # and in so many
_SLOWEST_TURN = 0.3  # degrees in a tick
_STEEPEST = 89.0
_NO_SWING = (0.0, 0.0)
_DEADLY_RADIUS, _STILL_THERE = 2.0, 8.0  # metres
_WINDED = 0.3  # the stamina at which he stops sprinting
_RESTED = 0.7  # and at which he starts


class Soldier(Struct, eq=False, gc=False):
    """Made anew on every tick, which for a Struct costs next to nothing."""

    sim: Simulation
    me: Creature
    mind: Mind
    kind: EnemyKind
    now: int
    own_clock: int  # `now` plus his salt, by which he takes his turns
    here: Vec
    eye: Vec
    comrades: list[Creature]  # the living of his team, himself too
    foes: list[Creature]
    places: list[Vec]  # by creature number; a foe's is for the senses alone
    thinking: ClassVar[int] = THINKING

    @property
    def lead(self) -> Lead:
        return self.mind.lead

    @property
    def squad(self) -> Squad:
        return self.sim.state.tactics.squads[self.me.team]

    @property
    def difficulty(self) -> Difficulty:
        """The player's friends are no better on hard."""
        return self.sim.difficulty if self.me.team == ENEMY_TEAM else self.sim.catalog.difficulties.normal

    @property
    def weapon(self) -> WeaponKind:
        """The unarmed notice nothing, and so never ask."""
        return self.sim.catalog.weapons[self.me.guns[self.me.drawn].kind]

    @property
    def distance(self) -> float:
        """To where he believes his foe to be."""
        return math.dist(self.here, self.mind.lead.place)

    def random(self, purpose: str, low: float = 0.0, high: float = 1.0) -> float:
        return self.sim.random(self.me, purpose, low, high)

    def after(self, shortest: float, longest: float) -> int:
        """The tick that is some such number of seconds from now."""
        return self.now + ticks(self.random("delay", shortest, longest))

    def is_turn(self, every: int) -> bool:
        """True on one tick in so many, and on different ticks for different soldiers."""
        return self.own_clock % every == 0

    def enter(self, state: str, question: Question | None = None, pace: float = 1.0) -> None:
        mind = self.mind
        mind.state, mind.since, mind.waits_until, mind.duty = state, self.now, self.now, None
        self.me.pace = self.kind.pace * pace
        self.ask(question)

    def ask(self, question: Question | None) -> None:
        """He stops, and some ticks later the answer is in `mind.place`."""
        mind = self.mind
        mind.question, mind.asked_at, mind.place, mind.throw = question, self.now, None, None
        stop(self.sim, self.me)

    def let_go(self) -> None:
        """Of all that he last decided on."""
        self.me.command.held, self.mind.swing, self.mind.wants_slot = 0, _NO_SWING, False
        self.me.gesture = ""

    def say(self, callout: str) -> None:
        self.mind.says = callout

    def hold(self, control: int) -> None:
        self.me.command.held |= control

    def press(self, control: int) -> None:
        self.me.command.pressed |= control

    def go(self, place: Vec, within: float = 0.3, avoid: tuple[Hazard, ...] = ()) -> None:
        if self.squad.losses:
            avoid += deadly_ground(self.squad, self.mind)
        go_to(self.sim, self.me, place, within=within, avoid=avoid)
        if not self.me.command.held & Control.AIM:
            self.me.command.pitch *= 1.0 - _TURN_EASING

    def lean_to_see(self, point: Vec) -> None:
        """Round a corner that hides it from him, if a lean is enough."""
        sim, upright = self.sim, above(self.here, self.eye[2] - self.here[2])
        if self.kind.takes_cover and not self.me.route.is_under_way and not is_in_view(sim, upright, point):
            right = direction(self.me.command.heading - 90.0)
            for control, side in ((Control.LEAN_RIGHT, REACH), (Control.LEAN_LEFT, -REACH)):
                aside = ahead(upright, right, side)
                if is_in_view(sim, aside, point) and is_in_view(sim, upright, aside):
                    self.hold(control)
                    return

    def hurry(self) -> None:
        """Sprints, but keeps enough breath to run from a grenade."""
        if self.me.stamina > (_WINDED if self.me.is_sprinting else _RESTED):
            self.hold(Control.SPRINT)

    def turn(self, heading: float, pitch: float = 0.0, haste: float = 1.0) -> bool:
        """Says whether he is facing that way yet."""
        command, most = self.me.command, self.kind.turn_speed * haste * TICK
        pitch = pitch if abs(pitch) < _STEEPEST else math.copysign(_STEEPEST, pitch)
        across, up, length = wrapped(heading - command.heading), pitch - command.pitch, self.thinking
        if abs(across) > 1e-3 or abs(up) > 1e-3:
            self.mind.swing = left, rise = _swing(across, most, length), _swing(up, most, length)
            command.heading, command.pitch = wrapped(command.heading + left), command.pitch + rise
        return abs(across) < ON_TARGET and abs(up) < ON_TARGET

    def face(self, point: Vec, error: tuple[float, float] = (0.0, 0.0)) -> bool:
        heading, pitch = angles_towards(self.eye, point)
        return self.turn(heading + error[0], pitch + error[1])

    def aim(self, point: Vec, error: tuple[float, float] = (0.0, 0.0)) -> bool:
        self.hold(Control.AIM)
        return self.face(point, error)


def _swing(degrees: float, most: float, length: int) -> float:
    """The degrees to turn in each of so many ticks: fast at first, and slowly at the end."""
    size = abs(degrees)
    eased = size * _EASED_IN[length] / length + _SLOWEST_TURN
    return math.copysign(min(eased, most, size / length), degrees)


def carry_on(soldiers: list[Soldier]) -> None:
    """Each holds what he held, and turns on as he was turning."""
    for soldier in soldiers:
        command, (left, up) = soldier.me.command, soldier.mind.swing
        if left:
            command.heading = math.remainder(command.heading + left, 360.0)
        command.pitch += up
        command.forward = command.right = 0.0
        command.pressed, command.weapon = 0, -1


def deadly_ground(squad: Squad, mind: Mind) -> tuple[Hazard, ...]:
    """Where comrades fell on their way to a foe who, for all that he knows, is still there."""
    if mind.is_storming or mind.lead.source == "none":
        return ()
    lead = mind.lead.place
    return tuple(
        Hazard(each.place, _DEADLY_RADIUS)
        for each in squad.losses
        if each.was_advancing
        and min(math.dist(each.foe_place, lead), math.dist(each.place, lead)) < _STILL_THERE
    )


def whose_turn(soldiers: list[Soldier], every: int) -> list[Soldier]:
    """Those for whom `is_turn` holds."""
    return [each for each in soldiers if each.own_clock % every == 0]


def above(place: Vec, height: float) -> Vec:
    return place[0], place[1], place[2] + height


def ignored_players(sim: Simulation) -> list[int]:
    """The creatures' numbers of those who have `ignoreall` on, and of anybody who is down."""
    return [*(each.number for each in sim.state.players if each.cheats.ignoreall), *sim.state.wounded]


def is_ignored(sim: Simulation, number: int) -> bool:
    player = sim.player_of(sim.state.creatures[number])
    return number in sim.state.wounded or (player is not None and player.cheats.ignoreall)


def living_soldiers(sim: Simulation) -> list[Soldier]:
    """Everyone alive who has a mind. They come in order of place, which then settles every tie among them."""
    state, kinds, now = sim.state, sim.catalog.enemies, sim.state.tick
    places: list[Vec] = list(FEET.of_each(state.bodies))
    eyes = [
        (x, y, z + (height + lag - EYE_BELOW_TOP)) for x, y, z, height, lag in STATURE.of_each(state.bodies)
    ]
    in_order = map(state.creatures.__getitem__, sorted(range(len(places)), key=places.__getitem__))
    living = [each for each in in_order if each.died_at is None]
    sides: dict[str, tuple[list[Creature], list[Creature]]] = {}
    soldiers = []
    for me in living:
        if (mind := me.mind) is not None:
            number, kind = me.number, kinds[me.classname]
            comrades, foes = sides.get(me.team) or sides.setdefault(me.team, _sides(sim, living, me.team))
            here, eye = places[number], sim.eye(me) if me.lean or me.prone else eyes[number]
            soldiers.append(
                Soldier(sim, me, mind, kind, now, now + me.salt, here, eye, comrades, foes, places)
            )
    return soldiers


def _sides(sim: Simulation, living: list[Creature], team: str) -> tuple[list[Creature], list[Creature]]:
    """A team's own, and its foes."""
    ignored, others = ignored_players(sim), [each for each in living if each.team != team]
    foes = [each for each in others if team != NEUTRAL_TEAM != each.team and each.number not in ignored]
    return [each for each in living if each.team == team], foes
