"""A game whose rules run here, and that others may join."""

from collections.abc import Mapping
from typing import Any

from mozu.app.commands.world import LONGEST_SKIP
from mozu.app.game import Game
from mozu.app.multiplayer.party import Party
from mozu.app.session import Session
from mozu.core.content.mounts import mounted_mods
from mozu.core.settings import options
from mozu.net.compatibility import level_digest, own_build
from mozu.net.invitation import Invitation, own_addresses
from mozu.net.protocol import LONGEST_NAME, Member, Plan, Roster, as_text
from mozu.net.server import Server
from mozu.net.transport import Listener
from mozu.sim.attendance import rename, vacate_first
from mozu.sim.command import Command
from mozu.sim.contest.teams import teams_of
from mozu.sim.events import Event
from mozu.sim.start import Entrant
from mozu.sim.state.game import Mode
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.mode import ModeRules
from mozu.sim.state.player import FIRST_PLAYER
from mozu.sim.story.skipping import is_skip_agreed

EVERY_ADDRESS = ("0.0.0.0", "::", "")


class Host(Party):
    """Make one, and then `game.switch_to` it. With no `name`, nobody plays here."""

    is_host = True

    def __init__(self, game: Game, bind: str, port: int, name: str | None) -> None:
        """Raises NetError."""
        super().__init__(game, "" if name is None else as_text(name, LONGEST_NAME) or FIRST_PLAYER)
        self._bind, self._mods = bind, _mod_names()
        host = Member(self.name, is_host=True) if self.name else None
        self.server = Server(Listener(bind, port), own_build(), host)
        self.server.on_chat, self.server.on_choice = self._hear_chat, self._note_choice
        game.watchers.append(self.server.publish)
        if game.is_playing:
            self.begun()

    @classmethod
    def by_settings(cls, game: Game, port: int | None = None) -> "Host":
        """Raises NetError."""
        settings = game.settings
        port = settings[options.HOST_PORT] if port is None else port
        return cls(game, settings[options.HOST_ADDRESS], port, settings[options.NAME])

    @property
    def addresses(self) -> list[str]:
        """Those of this machine that it listens on, the likeliest for a friend first."""
        return own_addresses() if self._bind in EVERY_ADDRESS else [self._bind]

    @property
    def invitation(self) -> Invitation:
        address = self.game.settings[options.HOST_INVITES_TO] or self.addresses[0]
        return Invitation(address, self.server.listener.port, self.server.listener.code)

    @property
    def roster(self) -> Roster:
        return self.server.roster

    @property
    def plan(self) -> Plan:
        return self.server.plan

    @plan.setter
    def plan(self, plan: Plan) -> None:
        self.server.plan = plan
        self.server.note_change()

    @property
    def can_pause(self) -> bool:
        return not self.server.peers

    @property
    def pace(self) -> float:
        return 0.0 if self.server.is_waiting else 1.0

    def choose(
        self, loadout: Loadout | None = None, team: str | None = None, is_ready: bool | None = None
    ) -> None:
        super().choose(loadout, team, is_ready)
        if host := self.server.host:
            self.server.hear_choice(host, self.choice)

    def say(self, text: str, is_team: bool = False) -> None:
        self.server.say(self.server.host, text, is_team)

    def kick(self, name: str) -> None:
        """Raises CommandError."""
        self.server.kick(name)

    def figures(self) -> dict[str, Any]:
        guests = [(peer.member.name, peer.link) for peer in self.server.peers if peer.member]
        items = [
            {"name": name, "rtt_ms": link.rtt * 1000, "bytes_in": link.bytes_in, "bytes_out": link.bytes_out}
            for name, link in guests
        ]
        return {"port": self.server.listener.port, "items": items}

    def entrants(self, mode: Mode, company: list[Entrant]) -> list[Entrant]:
        if mode == "backdrop":
            return [Entrant()]
        teams, members = teams_of(self.game.catalog, mode), self.server.members
        entrants = [
            Entrant(
                each.name, each.team if each.team in teams else None, None, each.loadout, not each.is_host
            )
            for each in (members if teams else members[: ModeRules().most_players])
        ]
        names = {each.name for each in members}
        entrants += [each for each in company if not (each.is_guest or each.name in names)]
        return entrants or [Entrant(is_away=True)]

    def attendees(self, possessed: str) -> list[str]:
        return [each.name for each in self.server.members]

    def begun(self) -> None:
        game, sim = self.game, self.game.sim
        if sim.state.setup.mode == "backdrop":
            self.server.begin(None)
            return
        first = sim.state.players[0]
        if self.name:
            self._take_own_place()
        elif not (first.is_guest or first.is_away):
            vacate_first(sim)
        self.server.begin(game.world, game.level_name, level_digest(sim.built_level))

    def poll(self) -> None:
        if _mod_names() != self._mods or (self.server.world and not self.game.is_playing):
            self.game.switch_to(Session(self.game))
        else:
            self.server.poll()

    def tick(self, commands: Mapping[str, Command] | None) -> list[Event]:
        game = self.game
        if not self.server.world:
            return super().tick(commands)
        if self.server.is_waiting or not game.sim.present_people():
            return []
        own = game.input.take() if commands is None else commands
        events, chat = game.step({**own, **self.server.commands()}), self._take_chat()
        game.unread_events += chat
        game.tell(events := events + chat)
        until = game.sim.state.tick + LONGEST_SKIP
        if is_skip_agreed(game.sim):
            game.hurry(lambda: game.sim.state.tick < until and is_skip_agreed(game.sim))
        return events

    def close(self) -> None:
        self.game.watchers.remove(self.server.publish)
        self.server.close()

    def _take_own_place(self) -> None:
        """In a game that was begun or saved under another name."""
        game, sim = self.game, self.game.sim
        if not any(each.name == self.name for each in sim.state.players):
            names = {each.name for each in self.server.members}
            own = next((each for each in (game.player, *sim.state.players) if not each.is_guest), game.player)
            if own.name in names and own.is_guest:  # the save is of guests alone, who are all here
                return
            game.input.controls[self.name] = game.input.of(own)
            del game.input.controls[own.name]
            rename(sim, own, self.name)
        sim.player_named(self.name).is_guest = False
        if game.input.possessed != self.name:
            game.possess(self.name)

    def _note_choice(self, member: Member) -> None:
        """It holds from the next game, or in a contest from his next life."""
        game = self.game
        names = {each.name for each in self.server.members}
        game.wishes = {name: each for name, each in game.wishes.items() if name in names}
        if member.loadout:
            game.wishes[member.name] = member.loadout
        if self.server.world and (contest := game.sim.state.rules.contest):
            for player in (each for each in game.sim.present_people() if each.name == member.name):
                player.loadout = member.loadout or player.loadout
                player.first_team = member.team if member.team in contest.teams else ""


def _mod_names() -> list[str]:
    return [each.name for each in mounted_mods]
