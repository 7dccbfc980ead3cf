"""Bringing players into a game: where they stand, and what they carry."""

import math
from collections.abc import Iterator

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, direction
from mozu.sim.characters.animation import init_animation
from mozu.sim.command import Command
from mozu.sim.factory import add_creature
from mozu.sim.key_validation import loadout_of
from mozu.sim.movement.placement import floor_beneath, place
from mozu.sim.movement.walking import QUAKE_PACE
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT, STEP_HEIGHT
from mozu.sim.state.game import PLAYER_CLASS, PLAYER_HEALTH, PLAYERS_TEAM, Creature
from mozu.sim.state.mind import Squad
from mozu.sim.state.player import FIRST_PLAYER, Player
from mozu.sim.weapons.inventory import carry, equip

PLAYER_MODEL, RIVAL_MODEL = "models/people/soldier_c.bam", "models/people/soldier.bam"
LONGEST_NAME = 64
_APART = 1.2  # metres from anybody else
_BEARINGS = (-135.0, 135.0, 180.0, -90.0, 90.0, -45.0, 45.0, 0.0)  # out of a comrade's way first
_RINGS = 12


def join(
    sim: Simulation, name: str, team: str | None = None, carried: dict[str, int] | None = None
) -> Player:
    """On the first player's team, unless another is named. Raises CommandError."""
    state = sim.state
    team = (sim.player.team if state.players else PLAYERS_TEAM) if team is None else team
    for word in (name, team):
        if not (word.isprintable() and word.strip() and len(word) <= LONGEST_NAME):
            raise CommandError(f"a player's or a team's name is 1 to {LONGEST_NAME} letters, not {word!r}")
    if state.players and name in (FIRST_PLAYER, *(each.name for each in state.creatures)):
        raise CommandError(f"somebody is called '{name}' already")
    feet, heading = _spawn_point(sim, team) if state.players else (sim.level.start, sim.level.start_heading)
    model = PLAYER_MODEL if team == PLAYERS_TEAM else RIVAL_MODEL
    creature = Creature(
        len(state.creatures), name, PLAYER_CLASS, model, PLAYER_HEALTH, Command(heading), team
    )
    if sim.level.rules != "mozu":
        creature.pace = QUAKE_PACE
    creature.health, creature.armour = state.setup.vitals.get(name, (PLAYER_HEALTH, 0.0))
    add_creature(sim, creature, feet)
    state.players.append(player := Player(creature.number, name, carried or {}))
    state.tactics.squads.setdefault(team, Squad())
    player.face(heading, 0.0)
    player.cheats.god = player.cheats.ignoreall = state.setup.mode == "backdrop"
    _arm(sim, creature, player.carried)
    init_animation(sim, creature)
    return player


def carry_players_over(old: Simulation, new: Simulation) -> None:
    """Into a new game on an edited level. The dead begin afresh."""
    for before, player in zip(old.state.players, new.state.players, strict=True):
        was, creature = old.creature_of(before), new.creature_of(player)
        player.cheats, player.angles = before.cheats, before.angles
        player.face(creature.command.heading, 0.0)
        if was.is_alive and was.number not in old.state.wounded:
            player.face(*before.view)
            creature.health, creature.command = was.health, Command(*before.view)
            new.state.bodies[creature.number] = old.state.bodies[was.number]
            place(new, creature, old.position(was))
            for gun in sorted(was.guns, key=lambda gun: gun is was.gun):
                equip(new, creature, gun.kind)


def rounds_carried(creature: Creature) -> dict[str, int]:
    return {gun.kind: gun.ammo + gun.reserve for gun in creature.guns}


def vitals_carried(sim: Simulation) -> dict[str, tuple[float, float]]:
    """Out of a level of another game's, as in Quake: at least half his health, and his armour."""
    players = sim.living_players() if sim.level.rules != "mozu" else []
    return {each.name: (max(each.health, PLAYER_HEALTH / 2), each.armour) for each in players}


def _arm(sim: Simulation, creature: Creature, carried: dict[str, int]) -> None:
    for name in reversed(loadout_of(sim.level.entities[0], sim.catalog)):
        equip(sim, creature, name)
    for name, rounds in carried.items():
        supplied = rounds_carried(creature).get(name)
        if name in sim.catalog.weapons and (rounds or not sim.catalog.weapons[name].is_consumed):
            carry(sim, creature, name, max(rounds - (supplied or 0), 0))


def _spawn_point(sim: Simulation, team: str) -> tuple[Vec, float]:
    """Beside a living comrade; failing one, at the start that is furthest from the other players."""
    players, level = sim.living_players(), sim.level
    starts = [
        (each.position, each.heading) for each in level.entities if each.classname.startswith("info_player_")
    ]
    if comrade := next((each for each in players if each.team == team), None):
        starts = [(sim.position(comrade), comrade.command.heading)]
    origin, heading = max(
        starts or [(level.start, level.start_heading)],
        key=lambda start: min((math.dist(start[0], sim.position(each)) for each in players), default=0.0),
    )
    origin, taken = floor_beneath(level.collision, origin), [sim.position(each) for each in sim.living()]
    free = (
        each
        for each in _floors_round(sim, origin, heading)
        if all(math.dist(each, t) >= _APART for t in taken)
    )
    return next(free, origin), heading


def _floors_round(sim: Simulation, origin: Vec, heading: float) -> Iterator[Vec]:
    """The nearest first, about as high as it, and with no wall between."""
    collision, waist = sim.level.collision, ahead(origin, (0.0, 0.0, 1.0), STEP_HEIGHT)
    yield origin
    for ring in range(1, _RINGS + 1):
        for bearing in _BEARINGS:
            above = ahead(waist, direction(heading + bearing), 1.25 * _APART * ring)
            if collision.has_room(above, RADIUS, STANDING_HEIGHT) and not collision.trace(
                waist, above, CollisionMask.CREATURES
            ):
                feet = floor_beneath(collision, above)
                if 0.0 < above[2] - feet[2] < 2 * STEP_HEIGHT:
                    yield feet
