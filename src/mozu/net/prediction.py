"""A client moves its own player at once, and does so again from where the server says that he was."""

import math
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.net.mirror import Mirror
from mozu.net.own import Own, deck_under, put_own, put_view, read_own, ride, write_own
from mozu.net.protocol import Move
from mozu.sim import events
from mozu.sim.angles import ahead
from mozu.sim.characters.animation import animate, init_animation
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Command, Control
from mozu.sim.entities.door_easing import would_ease
from mozu.sim.entities.pushing import shove_clear
from mozu.sim.entities.use import use_target
from mozu.sim.events import Event
from mozu.sim.movement.takedowns import takedown_target
from mozu.sim.state.bodies import BODY
from mozu.sim.state.mind import ORIGIN
from mozu.sim.state.player import Player
from mozu.sim.state.remote import Past, Remote, shift_animation, shift_clock, shift_gun
from mozu.sim.world import World

NOTICEABLE = 0.05  # metres of correction
_LEAP = 2.0  # metres, beyond which the picture does not glide after him
_SETTLING = 0.85  # of the slip, in a tick
_LONGEST_LEAD = ticks(0.5)
_UNDERFOOT = 0.06  # metres
_SLACK = 6  # moves by which the server's event may come after its prediction
# Each with the field that holds its creature's number. Whatever else he causes, the server tells.
_PREDICTED: dict[type, str] = dict.fromkeys(
    (
        events.Shot, events.Flight, events.Reload, events.Draw, events.Selector, events.DryFire, events.Swing,
        events.Landing, events.ThrowableChange, events.Flashlight, events.Move,
    ),
    "number",
) | {events.Impact: "by_id"}  # fmt: skip
_ANIMATED = events.Footstep, events.Cue


@dataclass(slots=True)
class _Step:
    command: Command
    placements: F64  # of the level's parts, as he took it
    outcome: bytes = b""  # his own state after it


class Prediction:
    def __init__(self, mirror: Mirror, player: Player) -> None:
        self._mirror, self._sim, self._player = mirror, mirror.sim, player
        self._world = World(mirror.sim)
        self._steps: deque[_Step] = deque()  # those that the server has yet to obey
        self.sequence = 0  # of the next
        self._first_obeyed_at = 0  # the server's tick for move 0, going by the last that it obeyed
        self.corrections = 0
        self._is_use_pending = False
        self.slip: Vec = ORIGIN  # from where he is to where the picture still has him
        self._placements = self._sim.level.collision.bvh.placements.copy()  # that his body is among
        self._last = _Step(Command(), self._placements)  # that the server has obeyed
        self._shown: deque[tuple[int, type[Event]]] = deque()  # events that the server has yet to tell

    @property
    def is_on(self) -> bool:
        return self._mirror.predicted is not None

    @property
    def ahead_by(self) -> int:
        """Moves that the server has yet to obey."""
        return len(self._steps)

    def step(self, move: Move, past: Past | None) -> list[Event]:
        """Once the mirror shows this tick. Gives the events that he need not wait for."""
        sim, state, command = self._sim, self._sim.state, move.command
        me, placements = sim.creature_of(self._player), sim.level.collision.bvh.placements
        if command.pressed & Control.STRIKE and self.is_on and takedown_target(sim, me):
            command = replace(command, pressed=command.pressed & ~Control.STRIKE)
        is_still = np.array_equal(placements, self._placements)
        self._steps.append(step := _Step(command, self._placements if is_still else placements.copy()))
        self.sequence += 1
        self.slip = ahead(ORIGIN, self.slip, _SETTLING if math.hypot(*self.slip) > 1e-3 else 0.0)
        if not self.is_on:
            self._player.angles, self._placements = (command.heading, command.pitch), step.placements
            return []
        state.tick -= 1
        happened = [each for each in self._take(step, self.sequence - 1, past) if self._is_predicted(each)]
        self._shown += [(self.sequence, type(each)) for each in happened]
        self._open_door(command)
        animate(sim, me)
        happened += [each for each in sim.events if isinstance(each, _ANIMATED)]
        del sim.events[:], state.noises[:]
        return happened

    def leap(self, by: int) -> None:
        """The mirror's clock has."""
        if self.is_on:
            shift_clock(self._sim.state, me := self._sim.creature_of(self._player), by)
            shift_animation(me, by)

    def unheard(self, told: list[Event], obeyed: int) -> list[Event]:
        """Those of the server's events that have not been predicted."""
        fresh = []
        for event in told:
            twin = self._is_predicted(event) and next(
                (each for each in self._shown if each[1] is type(event)), None
            )
            if twin:
                self._shown.remove(twin)
            elif not (isinstance(event, _ANIMATED) and event.number == self._mirror.predicted):
                fresh.append(event)
        while self._shown and self._shown[0][0] + _SLACK < obeyed:
            self._shown.popleft()
        return fresh

    def reconcile(self, data: bytes, tick: int, obeyed: int) -> None:
        """With his state on the server's `tick`, after so many moves. Raises ValueError."""
        sim, state, own, player = self._sim, self._sim.state, read_own(data), self._player
        if own.number != player.number or not 0 <= self.sequence - obeyed <= len(self._steps):
            raise ValueError("the server answers moves that were not made")
        while len(self._steps) > self.sequence - obeyed:
            self._last = self._steps.popleft()
        self._first_obeyed_at = tick + 1 - obeyed
        me, was_on = sim.creature_of(player), self.is_on
        before, now, then = sim.position(me), state.tick, state.tick - len(self._steps)
        if not (own.is_free and me.is_alive and not state.story.scene):
            self._mirror.release()
            put_view(sim, player, own)
            self._last.outcome = b""
            return
        if was_on and self._last.outcome and _is_same(own, read_own(self._last.outcome), then - tick):
            return
        angles, self._mirror.predicted = player.angles, me.number
        put_own(sim, player, own)
        put_view(sim, player, own)
        shift_clock(state, me, then - tick)
        self._replay(own, then)
        state.tick, player.angles = now, angles
        if not was_on:
            init_animation(sim, me)
            me.anim.last_shot = me.gun.last_shot if me.gun else me.anim.last_shot
        moved = math.dist(before, after := sim.position(me))
        self.corrections += was_on and moved > NOTICEABLE
        self.slip = ahead(self.slip, ahead(before, after, -1.0), 1.0) if moved < _LEAP else ORIGIN

    def _open_door(self, command: Command) -> None:
        """At once, or he would walk into one that the server has open. Any other use waits for the server."""
        sim, me = self._sim, self._sim.creature_of(self._player)
        is_pressed, is_held = bool(command.pressed & Control.USE), bool(command.held & Control.USE)
        self._is_use_pending = is_pressed or (self._is_use_pending and is_held)
        if self._is_use_pending and (offer := use_target(sim, me)):
            self._is_use_pending, door = False, offer.mover
            if door is None or offer.is_refused or not sim.layout.tracks[door].is_door:
                return
            if not (is_held and would_ease(sim, me, door)):
                self._mirror.scenery.open_door(door, int(is_pressed))

    def _replay(self, own: Own, then: int) -> None:
        """Among the doors and lifts as he saw them, which is a moment after the server had them."""
        sim, number = self._sim, self._player.number
        placements = sim.level.collision.bvh.placements
        shown, sim.state.tick = placements.copy(), then
        self._placements = self._last.placements
        if own.deck and 0 < own.deck[0] < len(self._placements):
            ride(sim, number, own.deck[1], self._placements[own.deck[0]])
        self._last.outcome = b""
        for sequence, step in enumerate(self._steps, self.sequence - len(self._steps)):
            self._take(step, sequence, None)
        placements[:] = shown
        self._follow_parts(shown)

    def _take(self, step: _Step, sequence: int, past: Past | None) -> list[Event]:
        """What he throws or launches appears when the server says so."""
        sim, state, player = self._sim, self._sim.state, self._player
        self._follow_parts(step.placements)
        kept = state.physics_objects, state.spheres, state.last_id, replace(player.score)
        state.physics_objects, sim.remotes = (
            list(state.physics_objects),
            {player.number: Remote(sequence, past)},
        )
        places = state.bodies["position"].copy()
        self._lead_others(sequence)
        happened = self._world.step_player(player, step.command)
        places[player.number] = state.bodies["position"][player.number]
        state.bodies["position"] = places
        (state.physics_objects, state.spheres, state.last_id, player.score), sim.remotes = kept, {}
        step.outcome = write_own(sim, player)
        return happened

    def _lead_others(self, sequence: int) -> None:
        """To where they will be as the server obeys that move, or he would bump into where they were."""
        bodies, tick = self._sim.state.bodies, self._first_obeyed_at + sequence
        drift = bodies["velocity"][:, :2] * (
            min(max(tick - self._mirror.moment.tick, 0), _LONGEST_LEAD) * TICK
        )
        drift[self._player.number] = 0.0
        bodies["position"][:, :2] += drift

    def _follow_parts(self, now: F64) -> None:
        """Puts them so. One that he stands on carries him, and any other pushes him."""
        sim, number, before = self._sim, self._player.number, self._placements
        placements, self._placements = sim.level.collision.bvh.placements, now
        if now is before or now.shape != before.shape or now.shape != placements.shape:
            return
        placements[:], me = before, sim.creature_of(self._player)
        deck = deck_under(sim, sim.position(me), _UNDERFOOT) if sim.state.bodies["on_ground"][number] else 0
        placements[:] = now
        if deck:
            ride(sim, number, before[deck], now[deck])
        shove_clear(sim, me, np.flatnonzero((now != before).any(axis=1)).tolist())

    def _is_predicted(self, event: Event) -> bool:
        field, me = _PREDICTED.get(type(event)), self._sim.creature_of(self._player)
        return field is not None and getattr(event, field) == (me.number if field == "number" else me.id)


def _is_same(servers: Own, predicted: Own, later_by: int) -> bool:
    """On clocks that differ by so many ticks."""
    body = np.frombuffer(predicted.body, BODY).copy()
    body["grips_from"] -= later_by
    predicted.body, predicted.tired_at = body.tobytes(), predicted.tired_at - later_by
    for gun in predicted.guns:
        shift_gun(gun, -later_by)
    for theirs, ours in zip(servers.guns, predicted.guns, strict=False):
        if math.isclose(theirs.next_shot, ours.next_shot, abs_tol=1e-6):
            ours.next_shot = theirs.next_shot
    return servers == predicted
