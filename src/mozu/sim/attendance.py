"""Players' coming and going. One who is away keeps his row, and comes back as he was."""

from collections.abc import Collection
from dataclasses import replace

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.sim.absence import set_aside, stand_up
from mozu.sim.contest.respawning import bench
from mozu.sim.contest.teams import free_name
from mozu.sim.cooperation.revival import COMES_BACK_WITH, hand_over
from mozu.sim.events import Join, Part
from mozu.sim.joining import change_loadout, check_name, enter, model_for, muster, spawn_point
from mozu.sim.physics.pickups import in_the_way
from mozu.sim.regrouping import comrades_of, free_floor, is_still_good, place_beside
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.bench import make_room
from mozu.sim.state.game import Creature
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.mind import Squad
from mozu.sim.state.player import Absence, Player
from mozu.sim.story.panels import forget_player
from mozu.sim.story.player_names import name_players
from mozu.sim.weapons.inventory import carried, carry, draw

MOST_AWAY = 16  # beyond so many, a newcomer takes the row of the one who left longest ago


def most_players(sim: Simulation) -> int:
    return sim.state.rules.most_players


def arrive(sim: Simulation, name: str, team: str | None = None, loadout: Loadout | None = None) -> Player:
    """Of a guest, who is away again when a save is loaded without him. Raises CommandError."""
    if len(sim.present_people()) >= most_players(sim):
        raise CommandError(f"the game is full: it has room for {most_players(sim)} players")
    return _admit(sim, name, team, loadout, is_guest=True)


def join(sim: Simulation, name: str, team: str | None = None) -> Player:
    """Of one who is played from here; on the first one's team unless one is named. Raises CommandError."""
    return _admit(sim, name, team, None, is_guest=False)


def depart(sim: Simulation, player: Player) -> None:
    """Those who stay take over his squad, his keys and whoever followed him."""
    if player.is_away:
        return
    state, creature = sim.state, sim.creature_of(player)
    wound = state.wounded.get(player.number)
    player.absence = Absence(
        state.tick,
        None if creature.is_removed else sim.position(creature),
        creature.command.heading,
        wound and replace(wound, until=wound.until - state.tick, helped=0, helper=None),
    )
    player.pilot, player.is_use_pending = None, False
    sim.emit(Part(creature.name, player.name, creature.id))
    set_aside(sim, creature)
    if state.rules.contest:
        bench(sim, player)
        forget_player(sim, player.number)
    _settle(sim)
    if (
        state.rules.revives
        and state.status == "playing"
        and sim.present_players()
        and not sim.living_players()
    ):
        _come_back(sim, sim.present_players()[0], player.absence)
        _settle(sim)


def vacate_first(sim: Simulation) -> None:
    """A server's first player is nobody yet."""
    depart(sim, first := sim.state.players[0])
    first.is_vacant, sim.events = True, [each for each in sim.events if not isinstance(each, Part)]


def line_up(sim: Simulation) -> None:
    """Once a new game's scripts have put the players where they want them. A team has one squad."""
    led = set()
    for player in sim.present_people():
        if _team(sim, player) not in led:
            led.add(_team(sim, player))
            muster(sim, player)
    make_room(sim)
    if sim.state.players[0].is_vacant:
        vacate_first(sim)


def rename(sim: Simulation, player: Player, name: str) -> None:
    """Scripts know him as before. Raises CommandError."""
    check_name(name)
    free_name(sim, name)
    if any(each.name == name and each is not player for each in sim.state.players):
        raise CommandError(f"somebody is called '{name}' already")
    player.name = name


def call_roll(sim: Simulation, names: Collection[str]) -> None:
    """In a loaded game: those of these names are there, and other guests are not."""
    for player in sim.state.players:
        if player.is_away and player.name in names:
            _return(sim, player)
            _welcome(sim, player)
    for player in sim.present_players():
        if player.is_guest and player.name not in names:
            depart(sim, player)


def _admit(sim: Simulation, name: str, team: str | None, loadout: Loadout | None, is_guest: bool) -> Player:
    check_name(name)
    first = sim.state.players[0]
    free_name(sim, name)
    player = next((each for each in sim.state.players if each.name == name), None)
    if player and not player.is_away:
        raise CommandError(f"somebody is called '{name}' already")
    if first.is_vacant and (player is None or player is first):
        _claim(sim, player := first, name, team, loadout)
    if player:
        _return(sim, player)
    else:
        player = _enter(sim, name, team, loadout, is_guest)
    if sim.state.rules.contest:
        player.first_team, player.loadout = team or player.first_team, loadout or player.loadout
    player.is_guest = is_guest
    _welcome(sim, player)
    return player


def _claim(sim: Simulation, first: Player, name: str, team: str | None, loadout: Loadout | None) -> None:
    creature = sim.creature_of(first)
    if team not in (None, creature.team):
        check_name(team)
        creature.team, creature.model = team, model_for(team)
        sim.state.tactics.squads.setdefault(team, Squad())
        first.absence = Absence(sim.state.tick)
    if loadout:
        change_loadout(sim, first, loadout)
    first.name = name


def _enter(sim: Simulation, name: str, team: str | None, loadout: Loadout | None, is_guest: bool) -> Player:
    away = [each for each in sim.state.players[1:] if each.absence and not each.is_bot]
    oldest = min(away, key=_left_at) if len(away) >= MOST_AWAY else None
    player = enter(sim, name, team, None, loadout, is_guest, instead_of=oldest)
    creature = sim.creature_of(player)
    if sim.state.rules.contest:
        return player
    comrades = comrades_of(sim, creature.team, creature)
    if comrades and is_guest:
        _match_weapons(sim, creature, comrades[0])
    elif not comrades and (last := _last_to_leave(sim, creature.team)):
        stand_up(sim, creature, *_beside(sim, creature, last))
    elif not comrades:
        muster(sim, player)
    return player


def _match_weapons(sim: Simulation, newcomer: Creature, comrade: Creature) -> None:
    """As far as he has room, he gets what his comrade has come by: the mission may count on it."""
    is_unarmed = not any(sim.catalog.weapons[gun.kind].action == "shoot" for gun in newcomer.guns)
    for gun in comrade.guns:
        if not (carried(newcomer, gun.kind) or in_the_way(sim, newcomer, gun.kind)):
            own = carry(sim, newcomer, gun.kind, gun.ammo + gun.reserve)
            if is_unarmed and gun is comrade.gun:
                draw(sim, newcomer, own)


def _return(sim: Simulation, player: Player) -> None:
    absence, creature = player.absence, sim.creature_of(player)
    assert absence
    has_company = bool(comrades_of(sim, creature.team))
    last = _last_to_leave(sim, creature.team)
    player.absence, player.is_vacant = None, False
    if sim.state.rules.contest:
        return
    if creature.health > 0.0 or absence.wound or not (has_company or sim.living_players()):
        _come_back(sim, player, last, absence)
    if absence.wound and has_company:
        creature.health = 0.0
        sim.state.wounded[player.number] = replace(absence.wound, until=sim.state.tick + absence.wound.until)


def _come_back(sim: Simulation, player: Player, last: Absence | None, own: Absence | None = None) -> None:
    creature = sim.creature_of(player)
    others = [sim.position(each) for each in comrades_of(sim, creature.team)]
    if not others and last and last is not own and last.place:
        others = [last.place]
    if own and own.place and is_still_good(sim, own.place, creature.team, others):
        is_taken = any(map(own.is_near, map(sim.position, sim.living())))
        feet, heading = free_floor(sim, own.place, own.heading) if is_taken else own.place, own.heading
    else:
        feet, heading = _beside(sim, creature, last)
    creature.health = creature.health or COMES_BACK_WITH
    stand_up(sim, creature, feet, heading)


def _beside(sim: Simulation, creature: Creature, last: Absence | None) -> tuple[Vec, float]:
    """A comrade, or the place from which the last one left."""
    if last and last.place and not comrades_of(sim, creature.team, creature):
        return place_beside(sim, last.place, last.heading, creature.team), last.heading
    return spawn_point(sim, creature.team)


def _last_to_leave(sim: Simulation, team: str) -> Absence | None:
    gone = [each for each in sim.state.players if each.absence and each.absence.place]
    last = max((each for each in gone if _team(sim, each) == team), key=_left_at, default=None)
    return last.absence if last else None


def _welcome(sim: Simulation, player: Player) -> None:
    _settle(sim)
    creature = sim.creature_of(player)
    sim.emit(Join(creature.name, player.name, creature.id))


def _settle(sim: Simulation) -> None:
    name_players(sim)
    for player in sim.state.players:
        gone = sim.creature_of(player)
        if not gone.is_alive and (heirs := comrades_of(sim, gone.team)):
            hand_over(sim, gone, heirs[0])
    make_room(sim)


def _left_at(player: Player) -> int:
    return player.absence.since if player.absence else 0


def _team(sim: Simulation, player: Player) -> str:
    return sim.creature_of(player).team
