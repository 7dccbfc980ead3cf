"""Commands that print what is so, as JSON, and change nothing."""

from collections.abc import Callable
from typing import Any

import msgspec

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.errors import CommandError, did_you_mean
from mozu.sim.events import Callout, Message, Radio
from mozu.sim.fixtures.movers import is_locked
from mozu.sim.snapshot import state_hash
from mozu.sim.state import PLAYER, Creature
from mozu.sim.story.names import creature_named, entity_named
from mozu.sim.weapons.targets import first_struck

Fields = dict[str, Any]
SUBJECTS = ("player", "actors", "entity", "mission", "hash", "resources", "render", "sights")


class QueryCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=lambda: SUBJECTS)
    def dump(self, what: str, name: str = "") -> None:
        """Print the state of: player, actors, entity NAME, mission, hash, resources, render or sights."""
        game = self._game
        subjects: dict[str, Callable[[], Fields]] = {
            "player": self._player,
            "actors": lambda: {
                "items": [self._actor(each) for each in game.sim.state.creatures[PLAYER + 1 :]]
            },
            "entity": lambda: self._entity(name),
            "mission": lambda: {
                "status": game.sim.state.status,
                "objective": game.texts(game.sim.state.objective),
            },
            "hash": lambda: {"hash": state_hash(game.sim)},
            "resources": game.bank.counts,
        }
        if (what := what.lower()) not in SUBJECTS:
            raise CommandError(f"there is no '{what}' to dump{did_you_mean(what, SUBJECTS)}")
        game.console.report(what, **subjects[what]() if what in subjects else game.audience.describe(what))

    @command()
    def events(self) -> None:
        """Print the game's events since the last call."""
        game = self._game
        told = [
            msgspec.structs.replace(e, text=game.texts(e.text))
            if isinstance(e, Message | Callout | Radio)
            else e
            for e in game.unread_events
        ]
        game.unread_events.clear()
        game.console.report("events", items=msgspec.to_builtins(told))

    @command()
    def trace(self, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float) -> None:
        """Print the first thing that a bullet would meet on a segment, the player aside."""
        sim = self._game.sim
        fields: Fields = dict.fromkeys(("pos", "distance", "material", "entity", "zone"))
        if struck := first_struck(sim, (x, y, z), (to_x, to_y, to_z), sim.player):
            values = struck.position, struck.distance, struck.material, struck.name, struck.zone
            fields = dict(zip(fields, values, strict=True))
        self._game.console.report("trace", hit=struck is not None, **fields)

    def _player(self) -> Fields:
        sim = self._game.sim
        player, body, gun = sim.player, sim.state.bodies[PLAYER], sim.player.gun
        return {
            "tick": sim.state.tick,
            "pos": sim.position(player),
            "eye": sim.eye(player),
            "vel": body["velocity"].tolist(),
            "heading": sim.state.controls.heading,
            "pitch": sim.state.controls.pitch,
            "on_ground": bool(body["on_ground"]),
            "health": player.health,
            "stamina": player.stamina,
            "weapon": gun and gun.kind,
            "mode": gun and gun.mode,
            "ammo": gun.ammo if gun else 0,
            "reserve": gun.reserve if gun else 0,
        }

    def _actor(self, creature: Creature) -> Fields:
        mind = creature.mind
        return {
            "name": creature.name,
            "class": creature.classname,
            "pos": self._game.sim.position(creature),
            "heading": creature.command.heading,
            "health": creature.health,
            "mood": mind and mind.mood,
            "action": (mind and mind.state) if creature.is_alive else "dead",
        }

    def _entity(self, name: str) -> Fields:
        sim = self._game.sim
        if creature := creature_named(sim, name):
            state = "alive" if creature.is_alive else "dead"
            return {"name": name, "class": creature.classname, "pos": sim.position(creature), "state": state}
        if not (found := entity_named(sim, name)):
            known = [entity.name for entity in sim.level.entities]
            raise CommandError(f"there is no entity '{name}'{did_you_mean(name, known)}")
        fields = {"name": name, "class": found.classname, "pos": found.position, "state": found.state}
        return fields | (
            {"locked": is_locked(sim, found.number)} if found.number in sim.layout.tracks else {}
        )
