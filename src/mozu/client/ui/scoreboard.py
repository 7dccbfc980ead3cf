"""The scoreboard: every player under his team, with his figures and his ping."""

from collections.abc import Sequence
from typing import NamedTuple

from mozu.client.frame import Frame
from mozu.client.ui import shapes
from mozu.client.ui.canvas import AMBER, BLUE, CORAL, GREY, INK, WHITE, Color, faded
from mozu.client.ui.hud import HudLayer
from mozu.client.ui.layout import Panel
from mozu.client.ui.lettering import text_width
from mozu.client.ui.parts import Block, Figure, Plate, Style, Text, laid
from mozu.sim.score import points_of
from mozu.sim.state.player import Player

SCOREBOARD = Panel("scoreboard", "centre", 99, 1300)
_COLUMNS = ("kills", "deaths", "points", "ping")
_FEWER = ((0, 1, 2, 3), (0, 1, 3), (0, 3), (0,))  # the columns that are kept, as room runs out
_SIZE, _WIDTH, _PADDING = 16, 600, 10
_LEAST_NAME = 5  # in letters' heights
_ROOMY, _TIGHT = 1.6, 1.2  # a line's height, likewise


class _Line(NamedTuple):
    name: str
    figures: tuple[str, ...] = ("",) * len(_COLUMNS)
    color: Color = WHITE
    note: str = ""  # beside the name
    band: Color | None = None
    is_own: bool = False


class _Board(NamedTuple):
    """Teams stand one under another, or else side by side. Failing that, the lowest are left out."""

    teams: tuple[tuple[_Line, ...], ...]  # each begins with its heading
    room: int  # pixels; it is held up to be read, so the other panels give way to it

    def lay(self, style: Style, _: int, fill: int) -> Block:
        pixels, teams, room = style.letters(_SIZE), self.teams, self.room - 2 * style.px(_PADDING)
        height, count = style.tallest - 2 * style.px(_PADDING), sum(map(len, teams))
        step = min(max(height // count, round(_TIGHT * pixels)), round(_ROOMY * pixels))
        width, most = min(room, max(style.px(_WIDTH), 30 * pixels)), max(height // step, 2)
        if count > most and room >= 24 * pixels:
            width, lines = min(width, (room - pixels) // 2), [line for team in teams for line in team]
            parting = len(teams[0]) if max(len(teams[0]), count - len(teams[0])) <= most else -(-count // 2)
            halves = lines[:parting], lines[parting:]
            left, right = (_table(_cut(half, most), style, width, step) for half in halves)
            inner = (0, 0, left), (width + pixels, 0, right)
            return Block(2 * width + pixels, max(left.height, right.height), (), inner)
        each = count if count <= most else max(most // len(teams), 2)
        return _table([line for team in teams for line in _cut(team, each)][:most], style, width, step)


def _cut(team: Sequence[_Line], most: int) -> list[_Line]:
    """The player's own line stays."""
    own = [line for line in team[most:] if line.is_own]
    return [*team[: most - len(own)], *own]


def _table(lines: list[_Line], style: Style, width: int, step: int) -> Block:
    pixels, margin = style.letters(_SIZE), style.px(6)
    widths = [
        max(2 * pixels, *(text_width(each, pixels) for each in column)) + pixels
        for column in zip(*(line.figures for line in lines), strict=True)
    ]
    kept = next(
        (own for own in _FEWER if width - sum(widths[at] for at in own) >= _LEAST_NAME * pixels), _FEWER[-1]
    )
    bands, cells = [], []
    for row, line in enumerate(lines):
        right, own = width - margin, list[tuple[int, Block]]()
        for at in reversed(kept):
            figure = laid(Text(line.figures[at], _SIZE, line.color), style, width)
            own.insert(0, (right - figure.width, figure))
            right -= widths[at]
        note = laid(Text(line.note, _SIZE, line.color), style, width)
        has_note = bool(line.note) and right - note.width >= _LEAST_NAME * pixels
        room = right - margin - has_note * (note.width + margin)
        name = laid(Text(line.name, _SIZE, line.color), style, room)
        own[:0] = [(margin, name)] + [(right - note.width, note)] * has_note
        cells += [(x, row * step + (step - block.height) // 2, block) for x, block in own]
        if line.band:
            bands.append(Figure(shapes.card(), width / 2, (row + 0.5) * step, line.band, (width, step)))
    return Block(width, len(lines) * step, tuple(bands), tuple(cells))


class Scoreboard(HudLayer):
    def update(self, frame: Frame) -> None:
        """It is a control, so it shows to the dead, in scenes and with `r_hud` off."""
        if frame.company.wants_scores:
            sim, contest = frame.sim, frame.sim.state.rules.contest
            teams: dict[str, list[Player]] = {team: [] for team in (contest.teams if contest else ())}
            for player in sorted(sim.present_players(), key=lambda each: -points_of(sim.state, each.score)):
                teams.setdefault(sim.creature_of(player).team, []).append(player)
            board = tuple(
                (self._heading(frame, team, len(teams)), *(self._line(frame, each) for each in players))
                for team, players in sorted(teams.items(), key=lambda each: each[0] != frame.me.team)
            )
            if board:
                plate = Plate(
                    _Board(board, self._hud.stage.area.size[0]),
                    padding=(_PADDING, _PADDING),
                    color=faded(INK, 0.9),
                )
                self._hud.show(SCOREBOARD, plate)

    def _heading(self, frame: Frame, team: str, teams: int) -> _Line:
        texts, contest = self._texts, frame.sim.state.rules.contest
        title = texts.get(f"team.{team}", team) if teams > 1 else texts("scores.players")
        if contest and team in contest.teams:
            title = f"{title}   {contest.teams[team]}"
        color, words = (
            BLUE if team == frame.me.team else CORAL,
            [texts(f"scores.{each}") for each in _COLUMNS],
        )
        words[-1] *= bool(frame.company.pings)
        return _Line(title, tuple(words), color, band=faded(color, 0.16))

    def _line(self, frame: Frame, player: Player) -> _Line:
        state, texts, score = frame.sim.state, self._texts, player.score
        ping, is_own = frame.company.pings.get(player.name), player is frame.viewer.owner
        figures = str(score.kills), str(score.deaths), str(points_of(state, score))
        link = texts("scores.bot") if player.is_bot else "" if ping is None else str(ping)
        color, note = AMBER if is_own else WHITE, ""
        if not frame.sim.creature_of(player).is_alive:
            color, note = faded(color if is_own else GREY, 0.7), texts("scores.dead")
        elif player.number in state.wounded:
            color, note = CORAL, texts("scores.down")
        return _Line(
            player.name, (*figures, link), color, note, faded(WHITE, 0.1) if is_own else None, is_own
        )
