"""The bot on a client. It knows what the mirror knows, and all that it does is a command."""

from dataclasses import replace

from mozu.core.strictmath import square
from mozu.net.replica import Replica
from mozu.sim.angles import wrapped
from mozu.sim.autoplay.behaviours import autoplay, is_piloted
from mozu.sim.autoplay.contests import send
from mozu.sim.characters.animation import FOOTSTEP_REACH
from mozu.sim.command import Command, Control
from mozu.sim.contest.respawning import forget_plans
from mozu.sim.entities.link_traversal import open_doors_ahead
from mozu.sim.events import Event, Footstep, Shot
from mozu.sim.routes.following import navigate
from mozu.sim.routes.requests import stop
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Noise
from mozu.sim.state.pilot import Errand
from mozu.sim.state.player import Player

_ANSWER = 15  # ticks from the server's having a move to the mirror's showing what came of it


class RemoteBot:
    def __init__(self) -> None:
        self._uses_from = 0
        self._errand: Errand | None = None  # the last that the server gave
        self._is_fresh = True  # it has made no plan in this life

    def command(self, replica: Replica, events: list[Event], hands: Command) -> Command | None:
        """None unless `autoplay` is on. `hands` is the command that it takes the place of."""
        sim, player = replica.sim, replica.player
        if player.pilot is None or not (player.pilot.has_controls or sim.state.tick <= player.pilot.until):
            return None
        player.angles, me = (hands.heading, hands.pitch), sim.creature_of(player)
        self._take_errand(sim, player)
        sim.state.noises, sim.state.tactics.debt = _noises_of(sim, events), 0
        for system in (autoplay, navigate, open_doors_ahead):
            system(sim)
        del sim.events[:], sim.state.noises[:]
        if not is_piloted(player):
            return None
        (left, up), command = player.delta_angles, me.command
        command = replace(command, heading=wrapped(command.heading - left), pitch=command.pitch - up)
        if command.pressed & Control.USE:  # again before it sees the door open, it would shut it
            if sim.state.tick < self._uses_from:
                command.pressed &= ~Control.USE
            else:
                self._uses_from = sim.state.tick + replica.prediction.ahead_by + _ANSWER
        return replace(command, order=command.order or hands.order, choice=hands.choice, skip=hands.skip)

    def _take_errand(self, sim: Simulation, player: Player) -> None:
        errand, me = player.errand, sim.creature_of(player)
        is_between_lives = bool(sim.state.rules.contest) and (player.is_frozen or not me.is_alive)
        if is_between_lives and not self._is_fresh:
            forget_plans(player)
            stop(sim, me)
            self._errand = None
        elif errand != self._errand and not is_between_lives:
            send(sim, player, errand)
            self._errand = errand
        self._is_fresh = is_between_lives


def _noises_of(sim: Simulation, events: list[Event]) -> list[Noise]:
    noises, weapons = [], sim.catalog.weapons
    for event in events:
        if isinstance(event, Shot) and event.weapon in weapons:
            noises.append(Noise(event.number, event.origin, weapons[event.weapon].loudness))
        elif isinstance(event, Footstep):
            noises.append(Noise(event.number, event.pos, FOOTSTEP_REACH * square(event.speed), "footstep"))
    return noises
