"""The lobby's half of a page: who is there and ready, and what they have said."""

from mozu.client.menus.page import Party, Seat
from mozu.client.menus.painter import Painter, Rect
from mozu.client.menus.widgets import GREYED, RULE, SOFT
from mozu.client.ui.canvas import AMBER, BLUE, FAINT, GREEN, INK, WHITE, faded
from mozu.client.ui.parts import Icon

_ROOMY, _CLOSE = 54, 27  # a seat's height, with and without a line for the loadout
_FEW, _MOST_IN_A_COLUMN, _GUTTER = 4, 8, 20
_CHAT_SIZE, _MOST_CHAT_ROWS = 15, 7
_ROOM_FOR_PING, _ROOM_FOR_STANDING = 200, 320  # a seat's width; the name comes first


def draw_party(painter: Painter, party: Party, area: Rect) -> None:
    count = len(party.seats)
    columns = 1 + (count > _MOST_IN_A_COLUMN)
    rows, pitch = -(-count // columns), _ROOMY if count <= _FEW else _CLOSE
    width = (area.width - _GUTTER * (columns - 1)) / columns
    for index, seat in enumerate(party.seats):
        column, row = divmod(index, rows)
        _draw_seat(
            painter, seat, Rect(area.x + column * (width + _GUTTER), area.y + row * pitch, width, pitch)
        )
    taken = max(rows * pitch, _FEW * _ROOMY) + 12
    _draw_chat(painter, party, area._replace(y=area.y + taken, height=area.height - taken))


def _draw_seat(painter: Painter, seat: Seat, rect: Rect) -> None:
    x, y, width, height = rect
    is_roomy, right = height == _ROOMY, x + width
    baseline = y + (22 if is_roomy else 19)
    painter.box(Rect(x, y + height - 1, width, 1), RULE)
    if seat.team_color:
        painter.box(Rect(x, y + 3, 3, height - 7), seat.team_color)
    mark = Icon("tick", 18, GREEN) if seat.is_ready else Icon("dot", 12, GREYED)
    side = mark.size
    painter.part(Rect(x + 19 - side / 2, y + (height - side) / 2, side, side), lambda *_: mark)
    if width > _ROOM_FOR_PING:
        painter.text(seat.ping, right, baseline, 14, FAINT, "right")
        right -= max(painter.width_of(each, 14) for each in (seat.ping, "000 ms")) + 14
    if width > _ROOM_FOR_STANDING:
        painter.text(seat.standing, right, baseline, 14, GREEN if seat.is_ready else FAINT, "right", 150)
        right -= min(painter.width_of(seat.standing, 14), 150) + 12
    painter.text(seat.name, x + 38, baseline, 17, AMBER if seat.is_own else WHITE, room=right - x - 38)
    if is_roomy:
        painter.text(seat.detail, x + 38, y + 45, 14, FAINT, room=width - 38)


def _draw_chat(painter: Painter, party: Party, area: Rect) -> None:
    """From the newest upward, as far as there is room."""
    painter.box(area, faded(INK, 0.55))
    left, foot = area.x + 12, area.y + area.height - 8
    for name, said, is_team in reversed(party.chat):
        indent = min(painter.width_of(name, _CHAT_SIZE), area.width / 3) + 10 * bool(name)
        room = area.width - 24 - indent
        foot -= painter.height_of(said, _CHAT_SIZE, room, _MOST_CHAT_ROWS)
        if foot < area.y + 4:
            break
        painter.paragraph(name, left, foot, _CHAT_SIZE, indent - 8, BLUE if is_team else AMBER, 1)
        painter.paragraph(
            said, left + indent, foot, _CHAT_SIZE, room, SOFT if name else FAINT, _MOST_CHAT_ROWS
        )
