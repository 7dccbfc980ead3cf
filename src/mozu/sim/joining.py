"""Bringing players into a game: where they stand, and what they carry."""

import math
from contextlib import suppress

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.sim.ai.recycling import replace_corpse
from mozu.sim.characters.animation import init_animation
from mozu.sim.command import Command
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.weapons import SLOTS
from mozu.sim.factory import add_creature, spawn_at
from mozu.sim.key_validation import loadout_of
from mozu.sim.movement.placement import place
from mozu.sim.movement.walking import QUAKE_PACE
from mozu.sim.regrouping import comrades_of, free_floor, place_beside
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.state.game import PLAYER_CLASS, PLAYER_HEALTH, PLAYERS_TEAM, Creature
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.mind import Squad
from mozu.sim.state.player import FIRST_PLAYER, Player
from mozu.sim.state.squads import MOST_MATES
from mozu.sim.story.dismissal import dismiss
from mozu.sim.story.panels import forget_player
from mozu.sim.story.player_names import script_name_for
from mozu.sim.weapons.inventory import carry, equip
from mozu.sim.weapons.loadouts import SQUADMATE, Offer, armoury_of, offer_of

PLAYER_MODEL, RIVAL_MODEL = "models/people/soldier_c.bam", "models/people/soldier.bam"
LONGEST_NAME = 64


def check_name(word: str) -> None:
    """Raises CommandError."""
    if not (word.isprintable() and word.strip() and len(word) <= LONGEST_NAME):
        raise CommandError(f"a player's or a team's name is 1 to {LONGEST_NAME} letters, not {word!r}")


def enter(
    sim: Simulation,
    name: str,
    team: str | None = None,
    carried: dict[str, int] | None = None,
    loadout: Loadout | None = None,
    is_guest: bool = False,
    instead_of: Player | None = None,
) -> Player:
    """Adds his row, or takes that of one who is away. He has no squad yet. Raises CommandError."""
    state = sim.state
    contest = state.rules.contest
    if team is None:  # in a contest, a guest with no wish leaves it to the script
        team = sim.player.team if state.players and not (contest and is_guest) else PLAYERS_TEAM
    check_name(name)
    check_name(team)
    known_as = script_name_for(sim, name, is_guest) if state.players else FIRST_PLAYER
    is_late = state.players and not contest
    feet, heading = spawn_point(sim, team) if is_late else (sim.level.start, sim.level.start_heading)
    creature = Creature(
        len(state.creatures), known_as, PLAYER_CLASS, model_for(team), PLAYER_HEALTH, Command(heading), team
    )
    if sim.level.rules != "mozu":
        creature.pace = QUAKE_PACE
    creature.health, creature.armour = state.setup.vitals.get(name, (PLAYER_HEALTH, 0.0))
    add_creature(sim, creature, feet)
    if instead_of:
        replace_corpse(sim, sim.creature_of(instead_of))
        forget_player(sim, instead_of.number)
    player = Player(creature.number, name, carried or {}, loadout=loadout or Loadout())
    player.script_name, player.is_guest = known_as, is_guest
    others = (each for each in state.players if each is not instead_of)
    state.players[:] = sorted([*others, player], key=lambda each: each.number)
    state.tactics.squads.setdefault(team, Squad())
    player.face(heading, 0.0)
    player.cheats.god = player.cheats.ignoreall = state.setup.mode == "backdrop"
    arm(sim, creature, player)
    init_animation(sim, creature)
    if contest:
        dismiss(sim, creature)
    return player


def model_for(team: str) -> str:
    return PLAYER_MODEL if team == PLAYERS_TEAM else RIVAL_MODEL


def change_loadout(sim: Simulation, player: Player, loadout: Loadout) -> None:
    """Of one who has yet to play. He keeps what scripts have given him."""
    creature, before, player.loadout = sim.creature_of(player), player.loadout, loadout
    if offer := offer_to(sim, player):
        returned = offer.fitted(before).weapons
        creature.guns = [gun for gun in creature.guns if gun.kind not in returned]
        creature.drawn = creature.drawn_before = 0
        arm(sim, creature, player)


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
        feet = free_floor(sim, sim.position(leader), heading := player.view[0])
        with suppress(CommandError):
            spawn_at(sim, SQUADMATE, feet, heading, {"weapon": weapon, "leader": leader.name})


def carry_players_over(old: Simulation, new: Simulation) -> None:
    """Into a new game on an edited level. The dead begin afresh."""
    people = ([each for each in sim.state.players if not each.is_bot] for sim in (old, new))
    for before, player in zip(*people, strict=True):
        was, creature = old.creature_of(before), new.creature_of(player)
        player.cheats, player.angles = before.cheats, before.angles
        player.face(creature.command.heading, 0.0)
        if was.is_alive and creature.is_alive and was.number not in old.state.wounded:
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
    players = {each.name: sim.creature_of(each) for each in sim.state.players if sim.level.rules != "mozu"}
    return {
        name: (max(each.health, PLAYER_HEALTH / 2), each.armour)
        for name, each in players.items()
        if each.health
    }


def arm(sim: Simulation, creature: Creature, player: Player) -> None:
    """With his loadout, and what he has carried over."""
    names, brought = loadout_of(sim.level.entities[0], sim.catalog), still_usable(sim.catalog, player.carried)
    if offer := offer_to(sim, player):
        names = offer.fitted(player.loadout).weapons + offer.issued
        names.sort(key=lambda name: [*SLOTS, "none"].index(sim.catalog.weapons[name].carried_as))
        brought = [name for name in brought if name in names]
    for name in reversed(names):
        equip(sim, creature, name)
    for name in brought:
        carry(sim, creature, name, max(player.carried[name] - rounds_carried(creature).get(name, 0), 0))


def spawn_point(sim: Simulation, team: str) -> tuple[Vec, float]:
    """Beside a living comrade; failing one, at the start that is furthest from the other players."""
    if comrades := comrades_of(sim, team):
        heading = comrades[0].command.heading
        return place_beside(sim, sim.position(comrades[0]), heading, team), heading
    players, level = sim.living_players(), sim.level
    starts = [
        (each.position, each.heading) for each in level.entities if each.classname.startswith("info_player_")
    ]
    origin, heading = max(
        starts or [(level.start, level.start_heading)],
        key=lambda start: min((math.dist(start[0], sim.position(each)) for each in players), default=0.0),
    )
    return free_floor(sim, origin, heading), heading
