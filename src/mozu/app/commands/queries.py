"""Commands that print what is so, as JSON, and change nothing."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from mozu.app.commands.demos import describe_playback
from mozu.app.commands.multiplayer import party_of
from mozu.app.game import Game
from mozu.app.records.files import Best
from mozu.client.ui.panel_look import undrawn_panels
from mozu.core.console.commands import command
from mozu.core.errors import CommandError, did_you_mean
from mozu.sim.ai.vision import visibility_of
from mozu.sim.debrief.verdict import judge
from mozu.sim.entities.movers import is_locked
from mozu.sim.events import Callout, Event, Message, Radio
from mozu.sim.hierarchy.by_name import bearing_of
from mozu.sim.score import points_of
from mozu.sim.state.game import Creature, GameState
from mozu.sim.state.player import Player
from mozu.sim.story.lookup import creature_named, entity_named
from mozu.sim.weapons.hitscan import hitscan

Fields = dict[str, Any]
_NAMING = ("by", "who", "target", "to")  # the fields of events that may name a player
SUBJECTS = (
    "player",
    "players",
    "actors",
    "entity",
    "mission",
    "hash",
    "resources",
    "render",
    "sights",
    "hud",
    "debrief",
    "records",
    "net",
    "demo",
)


def _secrets(state: GameState) -> Fields:
    return {"secrets": state.secrets, "secrets_found": state.secrets_found} if state.secrets else {}


def _contest(state: GameState) -> Fields:
    contest = state.rules.contest
    return {"teams": dict(contest.teams), "winner": contest.winner or None} if contest else {}


def printable(events: Iterable[Event], game: Game) -> list[Fields]:
    """With their texts in the player's language, and players by their own names."""
    worded = [
        msgspec.structs.replace(each, text=game.texts(each.text))
        if isinstance(each, Message | Callout | Radio)
        else each
        for each in events
    ]
    printed: list[Fields] = msgspec.to_builtins(worded)
    players = game.sim.state.players if game.is_playing else []
    rows = sorted(players, key=lambda each: not each.is_away)
    own = {known_as: each.name for each in rows if (known_as := game.sim.creature_of(each).name) != each.name}
    for fields in printed if own else ():
        fields.update({key: own[fields[key]] for key in _NAMING if fields.get(key) in own})
    return printed


class QueryCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=lambda: SUBJECTS, is_local=True)
    def dump(self, what: str, name: str = "") -> None:
        """Print: player [NAME], players, actors, entity NAME, mission, hash, resources, render, sights,
        hud, debrief [NAME], records, net or demo.
        """
        game = self._game
        subjects: dict[str, Callable[[], Fields]] = {
            "player": lambda: self._player(game.sim.player_named(name) if name else game.player),
            "players": lambda: {"items": list(map(self._standing, game.sim.present_players()))},
            "actors": lambda: {
                "items": [
                    self._actor(each)
                    for each in game.sim.state.creatures
                    if not (each.is_player or each.is_removed)
                ]
            },
            "entity": lambda: self._entity(name),
            "mission": lambda: {
                "status": game.sim.state.outcome_for(game.me.team),
                "objective": game.texts(game.sim.state.objective),
                **({"reason": game.texts(reason)} if (reason := game.sim.state.story.reason) else {}),
                **(
                    {"options": list(map(game.texts, each.options))}
                    if (each := game.sim.state.story.open_choice)
                    else {}
                ),
                **_secrets(game.sim.state),
                **_contest(game.sim.state),
            },
            "debrief": lambda: self._debrief(game.sim.player_named(name) if name else game.player),
            "records": self._records,
            "net": lambda: party_of(game).figures(),
            "demo": lambda: describe_playback(game),
            "hash": lambda: {"hash": game.world.hash()},
        }
        if not game.frontend.has_picture:
            subjects["hud"] = lambda: undrawn_panels(game.sim.state, game.player.number, game.texts)
        if (what := what.lower()) not in SUBJECTS:
            raise CommandError(f"there is no '{what}' to dump{did_you_mean(what, SUBJECTS)}")
        game.console.report(what, **subjects[what]() if what in subjects else game.frontend.describe(what))

    @command(is_local=True)
    def events(self) -> None:
        """Print the game's events since the last call."""
        game = self._game
        items = printable(game.unread_events, game)
        game.unread_events.clear()
        game.console.report("events", items=items)

    @command(is_local=True)
    def trace(self, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float) -> None:
        """Print the first thing that a bullet would meet on a segment, the player aside."""
        sim = self._game.sim
        fields: Fields = dict.fromkeys(("pos", "distance", "material", "entity", "zone"))
        if struck := hitscan(sim, (x, y, z), (to_x, to_y, to_z), self._game.me):
            values = struck.position, struck.distance, struck.material, struck.name, struck.zone
            fields = dict(zip(fields, values, strict=True))
        self._game.console.report("trace", hit=struck is not None, **fields)

    def _player(self, row: Player) -> Fields:
        sim, controls = self._game.sim, self._game.input.controls.get(row.name)
        player, body = sim.creature_of(row), sim.state.bodies[row.number]
        gun, (heading, pitch) = (
            player.gun,
            row.view_for(controls.heading, controls.pitch) if controls else row.view,
        )
        return {
            "name": row.name,
            "id": player.id,
            "team": player.team,
            "tick": sim.state.tick,
            "pos": sim.position(player),
            "eye": sim.eye(player),
            "vel": body["velocity"].tolist(),
            "heading": heading,
            "pitch": pitch,
            "on_ground": bool(body["on_ground"]),
            "health": player.health,
            "down": row.number in sim.state.wounded,
            "armour": player.armour,
            "stamina": player.stamina,
            "visibility": visibility_of(sim, player),
            "keys": list(player.keys),
            "flashlight": player.is_flashlight_on,
            "stance": sim.stance(player),
            "move": player.maneuver and player.maneuver.kind,
            "weapon": gun and gun.kind,
            "mode": gun and gun.mode,
            "ammo": gun.ammo if gun else 0,
            "reserve": gun.reserve if gun else 0,
        }

    def _records(self) -> Fields:
        """Among the items, all rungs and threats of one kind of operation on a level vie with each other."""
        records = self._game.records.all()
        ranked = sorted(records, key=lambda each: each.rank)
        best = {replace(each, rung="", threat=0).key: each for each in ranked}
        return {
            "items": [self._record(best[key]) for key in sorted(best)],
            "ladder": [self._record(each) for each in records if each.rung],
            "free": [self._record(each) for each in records if each.threat and not each.rung],
        }

    def _record(self, best: Best) -> Fields:
        fields = msgspec.structs.asdict(best) | {"progress": self._game.texts(best.progress)}
        return {name: each for name, each in fields.items() if name != "digest"}

    def _debrief(self, player: Player) -> Fields:
        """Of a game that is still on, as if it were lost now."""
        state, verdict = self._game.sim.state, judge(self._game.sim, player)
        return {
            "status": state.status,
            "score": verdict.score,
            "seconds": verdict.seconds,
            "par": verdict.par,
            "points": verdict.points,
            "medals": verdict.medals,
            "cheat": state.standing.cheat or None,
            "seen_by": len(player.conduct.witnesses),
            "alarms": state.debrief.alarms,
            "optional": {name: each.state for name, each in state.debrief.goals.items()},
            "route": [each.points for each in player.conduct.route],
            "incidents": [{"kind": each.kind, "pos": each.place} for each in player.conduct.incidents],
        }

    def _standing(self, player: Player) -> Fields:
        creature = self._game.sim.creature_of(player)
        return {
            "name": player.name,
            "id": creature.id,
            "team": creature.team,
            "pos": self._game.sim.position(creature),
            "health": creature.health,
            "kills": player.score.kills,
            "deaths": player.score.deaths,
            "civilians": player.score.civilians,
            "helped_up": player.score.helped_up,
            "points": points_of(self._game.sim.state, player.score),
            **({"bot": player.is_bot} if self._game.sim.state.rules.contest else {}),
        }

    def _actor(self, creature: Creature) -> Fields:
        mind = creature.mind
        return {
            "name": creature.name,
            "id": creature.id,
            "class": creature.classname,
            "team": creature.team,
            "pos": self._game.sim.position(creature),
            "heading": creature.command.heading,
            "health": creature.health,
            "mood": mind and mind.mood,
            "action": (mind and mind.state) if creature.is_alive else "dead",
        } | self._orders_of(creature)

    def _orders_of(self, creature: Creature) -> Fields:
        if creature.mate is None or not creature.is_alive:
            return {}
        state, leader = self._game.sim.state, creature.mate.leader
        squad = state.player_squads[leader]
        return {"leader": state.creatures[leader].name, "order": squad.order.verb, "quiet": squad.is_quiet}

    def _entity(self, name: str) -> Fields:
        sim = self._game.sim
        if creature := creature_named(sim, name):
            state = "alive" if creature.is_alive else "removed" if creature.is_removed else "dead"
            return {
                "name": name,
                "class": creature.classname,
                "pos": sim.position(creature),
                "state": state,
                "id": creature.id,
                "heading": creature.command.heading,
                **bearing_of(sim, creature.id),
            }
        if not (found := entity_named(sim, name)):
            known = [entity.name for entity in sim.level.entities]
            raise CommandError(f"there is no entity '{name}'{did_you_mean(name, known)}")
        fields = {
            "name": name,
            "class": found.classname,
            "pos": found.position,
            "state": found.state,
            "id": found.id,
            **bearing_of(sim, found.id),
        }
        return fields | (
            {"locked": is_locked(sim, found.number)} if found.number in sim.layout.tracks else {}
        )
