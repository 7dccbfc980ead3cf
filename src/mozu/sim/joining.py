"""Bringing players into a game: where they stand, and what they carry."""

import math
from collections.abc import Iterator
from contextlib import suppress

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, direction
from mozu.sim.characters.animation import init_animation
from mozu.sim.command import Command
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.weapons import SLOTS
from mozu.sim.factory import add_creature, spawn_at
from mozu.sim.key_validation import loadout_of
from mozu.sim.movement.placement import floor_beneath, place
from mozu.sim.movement.walking import QUAKE_PACE
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT, STEP_HEIGHT
from mozu.sim.state.game import PLAYER_CLASS, PLAYER_HEALTH, PLAYERS_TEAM, Creature
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.mind import Squad
from mozu.sim.state.player import FIRST_PLAYER, Player
from mozu.sim.state.squads import MOST_MATES
from mozu.sim.weapons.inventory import carry, equip
from mozu.sim.weapons.loadouts import SQUADMATE, Offer, armoury_of, offer_of

PLAYER_MODEL, RIVAL_MODEL = "models/people/soldier_c.bam", "models/people/soldier.bam"
LONGEST_NAME = 64
_APART = 1.2  # metres from anybody else
_BEARINGS = (-135.0, 135.0, 180.0, -90.0, 90.0, -45.0, 45.0, 0.0)  # out of a comrade's way first
_RINGS = 12


def join(sim: Simulation, name: str, team: str | None = None) -> Player:
    """In a game that has begun; on the first player's team, unless another is named. Raises CommandError."""
    muster(sim, player := enter(sim, name, team))
    return player


def enter(
    sim: Simulation,
    name: str,
    team: str | None = None,
    carried: dict[str, int] | None = None,
    loadout: Loadout | None = None,
) -> Player:
    """As `join`, but with no squad yet, as a script may still put him elsewhere."""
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
    state.players.append(player := Player(creature.number, name, carried or {}, loadout=loadout or Loadout()))
    state.tactics.squads.setdefault(team, Squad())
    player.face(heading, 0.0)
    player.cheats.god = player.cheats.ignoreall = state.setup.mode == "backdrop"
    _arm(sim, creature, player)
    init_animation(sim, creature)
    return player


def offer_to(sim: Simulation, player: Player) -> Offer | None:
    armoury = armoury_of(sim.level.entities[0], sim.state.setup.mode, sim.catalog)
    return offer_of(armoury, sim.catalog, still_usable(sim.catalog, player.carried)) if armoury else None


def unmet_wishes(sim: Simulation, player: Player) -> str:
    if (offer := offer_to(sim, player)) is None:
        return "this level or mode issues its own weapons, so the loadout is not used"
    refused = offer.refusals(player.loadout)
    return f"not on offer here: {', '.join(refused)}" if refused else ""


def still_usable(catalog: Catalog, carried: dict[str, int]) -> list[str]:
    kinds = catalog.weapons
    return [
        name for name, rounds in carried.items() if name in kinds and (rounds or not kinds[name].is_consumed)
    ]


def muster(sim: Simulation, player: Player) -> None:
    """Puts the squad that he has chosen round him. One for whom the level has no room stays behind."""
    leader, offer = sim.creature_of(player), offer_to(sim, player)
    men = offer.fitted(player.loadout).squad if offer and leader.team == PLAYERS_TEAM else None
    for weapon in (men or [])[: MOST_MATES - len(mates_of(sim, leader))]:
        feet = _free_floor(sim, sim.position(leader), heading := player.view[0])
        with suppress(CommandError):
            spawn_at(sim, SQUADMATE, feet, heading, {"weapon": weapon, "leader": player.name})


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
            if new.state.rules.limits_guns:
                creature.guns, creature.drawn, creature.drawn_before = [], 0, 0
            for gun in sorted(was.guns, key=lambda gun: gun is was.gun):
                equip(new, creature, gun.kind)


def rounds_carried(creature: Creature) -> dict[str, int]:
    return {gun.kind: gun.ammo + gun.reserve for gun in creature.guns}


def vitals_carried(sim: Simulation) -> dict[str, tuple[float, float]]:
    """Out of a level of another game's, as in Quake: at least half his health, and his armour."""
    players = sim.living_players() if sim.level.rules != "mozu" else []
    return {each.name: (max(each.health, PLAYER_HEALTH / 2), each.armour) for each in players}


def _arm(sim: Simulation, creature: Creature, player: Player) -> None:
    names, brought = loadout_of(sim.level.entities[0], sim.catalog), still_usable(sim.catalog, player.carried)
    if offer := offer_to(sim, player):
        names = offer.fitted(player.loadout).weapons + offer.issued
        names.sort(key=lambda name: [*SLOTS, "none"].index(sim.catalog.weapons[name].carried_as))
        brought = [name for name in brought if name in names]
    for name in reversed(names):
        equip(sim, creature, name)
    for name in brought:
        carry(sim, creature, name, max(player.carried[name] - rounds_carried(creature).get(name, 0), 0))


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
    return _free_floor(sim, origin, heading), heading


def _free_floor(sim: Simulation, origin: Vec, heading: float) -> Vec:
    origin, taken = floor_beneath(sim.level.collision, origin), [sim.position(each) for each in sim.living()]
    free = (
        each
        for each in _floors_round(sim, origin, heading)
        if all(math.dist(each, t) >= _APART for t in taken)
    )
    return next(free, origin)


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
