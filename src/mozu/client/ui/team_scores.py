"""How a contest stands. A player's own team is on the left, in the colour that sets his comrades off."""

from functools import lru_cache

from mozu.client.frame import Frame
from mozu.client.ui.canvas import BLUE, CORAL
from mozu.client.ui.hud import HudLayer
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import LARGE, SMALL, Part, Plate, Row, Text

TEAM_SCORES = Panel("team_scores", "top", 80, 620, is_steady=True)


class TeamScores(HudLayer):
    def update(self, frame: Frame) -> None:
        """The dead see it too."""
        if (contest := frame.sim.state.rules.contest) and self._hud.is_on:
            teams = sorted(contest.teams, key=lambda team: team != frame.me.team)
            scores = ((self._texts.get(f"team.{each}", each), contest.teams[each]) for each in teams)
            self._hud.show(TEAM_SCORES, _plate(tuple(scores)))


@lru_cache(8)
def _plate(scores: tuple[tuple[str, int], ...]) -> Part:
    (title, score), *others = scores
    parts = [Text(title, SMALL, BLUE), Text(str(score), LARGE, BLUE, leading=1.0)]
    for title, score in others:
        parts += [Text(":", SMALL), Text(str(score), LARGE, CORAL, leading=1.0), Text(title, SMALL, CORAL)]
    return Plate(Row(tuple(parts), 10), padding=(14, 5))
