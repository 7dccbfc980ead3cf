"""Who is in whose squad, and how its men answer."""

import math
from dataclasses import dataclass

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.ai.callouts import WORDINGS
from mozu.sim.clock import ticks
from mozu.sim.events import Callout, Message
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.squads import MOST_MATES, Mate, PlayerSquad

AT_HIS_SPOT = 1.5  # metres; a crowd may keep him so far from it
UNDER_ORDERS = ("follow", "hold", "move", "assault", "stack", "breach")  # states
ANSWERS_FIRE = ticks(6.0)  # for which a quiet squad shoots back
_DEEPEST = 50.0  # metres
_BY_RADIO = 25.0  # metres beyond which a man is heard in his leader's ear


@dataclass(frozen=True, slots=True)
class Man:
    """A squad-mate, as his squad's rules see him."""

    me: Creature
    mate: Mate
    here: Vec

    def post_at(self, place: Vec, now: int) -> None:
        self.mate.post = self.mate.spot = place
        self.mate.nearest, self.mate.gained_at = None, now

    def is_within(self, metres: float) -> bool:
        return math.dist(self.here, self.mate.spot) <= metres


@dataclass(frozen=True, slots=True)
class Team:
    """What every rule of a squad is handed."""

    sim: Simulation
    leader: Creature
    squad: PlayerSquad
    men: list[Man]  # those on their feet
    now: int

    def nearest_to(self, place: Vec) -> list[Man]:
        return sorted(self.men, key=lambda each: (math.dist(each.here, place), each.mate.slot))


def mates_of(sim: Simulation, leader: Creature) -> list[Creature]:
    """The living, even if they are down, in the order of their slots."""
    if leader.number not in sim.state.player_squads:
        return []
    found = [
        (each.mate.slot, each.number)
        for each in sim.state.creatures
        if each.mate and each.mate.leader == leader.number and each.is_alive
    ]
    return [sim.state.creatures[number] for _, number in sorted(found)]


def footing(sim: Simulation, creature: Creature) -> Vec:
    """A swimmer is at the place that he floats over."""
    here = sim.position(creature)
    if not sim.state.bodies["is_swimming"][creature.number]:
        return here
    bed = sim.level.collision.trace(here, (*here[:2], here[2] - _DEEPEST), CollisionMask.CREATURES)
    return bed.position if bed else here


def team_of(sim: Simulation, leader: Creature) -> Team:
    """Of one who has had a squad."""
    standing = (each for each in mates_of(sim, leader) if each.number not in sim.state.wounded)
    men = [Man(each, each.mate, footing(sim, each)) for each in standing if each.mate]
    return Team(sim, leader, sim.state.player_squads[leader.number], men, sim.state.tick)


def leader_for(sim: Simulation, recruit: Creature, wanted: str = "") -> Creature | None:
    """The player of that name, or else the nearest on his side, who has room for him."""
    free = [
        each
        for each in sim.living_players()
        if each.team == recruit.team and wanted in ("", each.name) and len(mates_of(sim, each)) < MOST_MATES
    ]
    return min(free, key=lambda each: math.dist(sim.position(each), sim.position(recruit)), default=None)


def enlist(sim: Simulation, recruit: Creature, wanted: str = "") -> None:
    """Where there is no room he waits, and his behaviour tries again."""
    if (leader := leader_for(sim, recruit, wanted)) is None:
        sim.emit(Message("squad.full"))
        return
    taken = {each.mate.slot for each in mates_of(sim, leader) if each.mate}
    if not taken:
        sim.state.player_squads[leader.number] = PlayerSquad()
    here, slot = sim.position(recruit), min(set(range(MOST_MATES)) - taken)
    recruit.mate = Mate(leader.number, slot, here, here, recruit.command.heading)
    sim.state.player_squads[leader.number].has_new_man = True


def may_fire(squad: PlayerSquad, now: int) -> bool:
    return not squad.is_quiet or now - squad.fired_on_at < ANSWERS_FIRE


def is_shooting(sim: Simulation, player: Creature, within: int) -> bool:
    return player.gun is not None and sim.state.tick - player.gun.last_shot < within


def speak(sim: Simulation, speaker: Creature, line: str) -> None:
    """Unlike a soldier's call-outs, an answer to the player never waits its turn."""
    mouth = sim.eye(speaker)
    ear = sim.eye(sim.state.creatures[speaker.mate.leader]) if speaker.mate else mouth
    text = f"squad.say.{line}.{1 + int(sim.random(speaker, 'wording') * WORDINGS)}"
    place = mouth if math.dist(mouth, ear) < _BY_RADIO else ear
    sim.emit(Callout(speaker.name, speaker.number, text, place, speaker.team, speaker.id))
