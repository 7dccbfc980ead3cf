"""Commands for playing together. The network's code is imported only when one of them is used."""

from typing import TYPE_CHECKING

from mozu.app.game import Game
from mozu.app.session import Session
from mozu.core.console.commands import command
from mozu.core.errors import CommandError
from mozu.core.settings import options

if TYPE_CHECKING:
    from mozu.app.multiplayer.party import Party


def party_of(game: Game) -> "Party":
    """Raises CommandError."""
    from mozu.app.multiplayer.party import Party

    if not isinstance(game.session, Party):
        raise CommandError("this game is played alone; see `host` and `connect`")
    return game.session


class MultiplayerCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def host(self, port: str = "") -> None:
        """Let friends join this game and those that follow it, and print their invitation."""
        from mozu.app.multiplayer.host import Host

        game = self._game
        if not isinstance(host := game.session, Host):
            number = options.HOST_PORT.parse(port) if port else None
            game.switch_to(Session(game))
            game.switch_to(host := Host.by_settings(game, number))
        invitation = host.invitation
        game.console.report(
            "listening", port=invitation.port, code=invitation.code, invitation=invitation.text
        )

    @command(is_local=True)
    def connect(self, invitation: str) -> None:
        """Join a friend's game."""
        from mozu.app.multiplayer.guest import Guest
        from mozu.net.invitation import Invitation

        game, parsed = self._game, Invitation.parse(invitation)
        game.switch_to(Session(game))
        game.switch_to(guest := Guest(game, parsed, game.settings[options.NAME]))
        game.console.wait_while(lambda: guest.status in ("connecting", "loading"), 1 << 30)

    @command(is_local=True)
    def disconnect(self) -> None:
        """Leave a friend's game, or stop hosting one."""
        party_of(self._game)
        self._game.switch_to(Session(self._game))

    @command()
    def kick(self, name: str) -> None:
        """Send a guest away, for as long as this game is hosted."""
        from mozu.app.multiplayer.host import Host

        if not isinstance(host := party_of(self._game), Host):
            raise CommandError("only the host can kick")
        host.kick(name)

    @command(is_local=True)
    def say(self, text: str) -> None:
        """Chat with everybody."""
        party_of(self._game).say(text)

    @command(is_local=True)
    def say_team(self, text: str) -> None:
        """Chat with your team."""
        party_of(self._game).say(text, is_team=True)

    @command(is_local=True)
    def ready(self) -> None:
        """Toggle your ready mark in the lobby."""
        party = party_of(self._game)
        party.choose(is_ready=not party.choice.is_ready)

    @command(is_local=True)
    def team(self, name: str = "") -> None:
        """Ask for a team in a contest, or with no name for whichever needs you."""
        party_of(self._game).choose(team=name)
