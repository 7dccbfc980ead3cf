"""One client's moves on the server. Each is obeyed once and in order, however they come."""

from collections import deque

from mozu.net.protocol import MOST_MOVES, Move
from mozu.sim.clock import ticks

LONGEST_WAIT = ticks(0.5)  # for a move; after it he stands, or falls, without one
_SPARE = 2  # moves that are kept in hand against the next late packet
_REVIEW = ticks(2.0)
_FAR_BEHIND = 30  # moves
_MOST_AT_ONCE = 3  # beside the tick's own
_DRIFT = 0.01  # by which his clock may run fast


class Inbox:
    def __init__(self) -> None:
        self.received = self.obeyed = 0
        self.starved_for = 0  # ticks
        self._moves: deque[Move] = deque()
        self._credit = 0.0  # ticks that he has been kept waiting, and may make up: so he gains no speed
        self._fewest, self._reviewed_for, self._surplus = MOST_MOVES, 0, 0

    def add(self, first: int, moves: list[Move]) -> None:
        """Those that there is no room for are sent again."""
        if first <= self.received:
            fresh = moves[self.received - first :][: MOST_MOVES - len(self._moves)]
            self._moves += fresh
            self.received += len(fresh)

    def take(self) -> list[Move]:
        """This tick's move last, and before it any that he makes up. None while he has to wait."""
        moves, self._reviewed_for = self._moves, self._reviewed_for + 1
        self._fewest = min(self._fewest, len(moves))
        if self._reviewed_for == _REVIEW:
            self._surplus, self._fewest, self._reviewed_for = self._fewest - 1 - _SPARE, MOST_MOVES, 0
        self.starved_for = 0 if moves else self.starved_for + 1
        self._credit = min(self._credit + _DRIFT + (0 < self.starved_for <= LONGEST_WAIT), LONGEST_WAIT)
        taken: list[Move] = []
        while len(moves) > 1 and moves[0].is_plain and self._credit >= 1.0 and len(taken) < _MOST_AT_ONCE:
            if len(moves) <= _FAR_BEHIND and (self._surplus <= 0 or taken):
                break
            taken.append(moves.popleft())
            self._credit, self._surplus = self._credit - 1.0, self._surplus - 1
        taken += [moves.popleft()] if moves else []
        self.obeyed += len(taken)
        return taken
