"""What a host and his guests have in common: the list of who is there, and the chat."""

from abc import ABC, abstractmethod
from collections import deque
from typing import Any

from mozu.app.game import Game
from mozu.app.session import Session
from mozu.net.protocol import Choose, Member, Roster
from mozu.sim.events import Chat, Event
from mozu.sim.state.loadout import Loadout

MOST_UNREAD = 50_000  # events that wait for `events`, which in hours of play nobody may ask for


class Party(Session, ABC):
    is_host = False

    def __init__(self, game: Game, name: str) -> None:
        super().__init__(game)
        self.name = name  # of whoever plays here
        self.chat: deque[Chat] = deque(maxlen=50)
        self.choice = Choose()
        self._untold: deque[Chat] = deque(maxlen=50)
        game.parting = ""
        game.unread_events = deque(game.unread_events, MOST_UNREAD)

    @property
    @abstractmethod
    def roster(self) -> Roster: ...

    @property
    def member(self) -> Member | None:
        return next((each for each in self.roster.members if each.name == self.name), None)

    def choose(
        self, loadout: Loadout | None = None, team: str | None = None, is_ready: bool | None = None
    ) -> None:
        """What is left out stays as it was."""
        was = self.choice
        self.choice = Choose(
            loadout or was.loadout,
            was.team if team is None else team,
            was.is_ready if is_ready is None else is_ready,
        )

    @abstractmethod
    def say(self, text: str, is_team: bool = False) -> None: ...

    @abstractmethod
    def figures(self) -> dict[str, Any]:
        """For `dump net`."""

    def _hear_chat(self, chat: Chat) -> None:
        self.chat.append(chat)
        self._untold.append(chat)

    def _take_chat(self) -> list[Event]:
        """As events of this tick."""
        lines: list[Event] = [
            Chat(each.who, each.said, each.team, tick=self.game.sim.state.tick) for each in self._untold
        ]
        self._untold.clear()
        return lines
