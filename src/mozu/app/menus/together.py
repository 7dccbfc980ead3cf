"""Playing together, up to the lobby: one's name, hosting, joining, and why a game has ended."""

from functools import partial

from mozu.app.menus.context import MenuContext
from mozu.app.session import Session
from mozu.client.input import clipboard
from mozu.client.menus.page import Entry, Page, Row
from mozu.client.ui.canvas import RED
from mozu.core.errors import CommandError
from mozu.core.settings import options
from mozu.net.errors import NetError
from mozu.net.invitation import Invitation, address_text
from mozu.net.protocol import LONGEST_NAME

_LONGEST_PASTE = 1000  # characters, as an invitation may come in a sentence


def together_page(context: MenuContext) -> Page:
    rows = [
        context.row("host", partial(start_hosting, context)),
        context.link("join"),
        _name_row(context),
        _port_row(context),
    ]
    return Page(context.texts("menu.together"), rows, "sheet", text=context.texts("menu.together.text"))


def start_hosting(context: MenuContext) -> bool:
    """Says whether the game is hosted now."""
    from mozu.app.multiplayer.host import Host  # only now, as the transport is slow to import

    try:
        if context.host is None:
            context.game.switch_to(Host.by_settings(context.game))
    except NetError as error:
        context.complain(error.words)
    return context.host is not None


def join_page(context: MenuContext) -> Page:
    def keep(text: str) -> None:
        context.invitation = text

    def paste() -> None:
        if text := " ".join(clipboard.pasted()[:_LONGEST_PASTE].split()):
            keep(text)
            context.menu.place.focus = len(rows) - 1
        else:
            context.game.frontend.notify("menu.paste.nothing")

    texts, join = context.texts, partial(_join, context)
    field = context.row("invitation", None)
    field.value = context.invitation
    field.entry = Entry(_LONGEST_PASTE, keep, lambda _: join(), texts("menu.invitation.hint"))
    rows = [field, context.row("paste", paste), context.row("connect", join if context.invitation else None)]
    return Page(texts("menu.join"), rows, "sheet", text=texts("menu.join.about"))


def parting_page(context: MenuContext) -> Page:
    rows = [context.row("rejoin", partial(_rejoin, context)), context.row("ok", context.menu.pop)]
    return Page(context.texts("menu.parted"), rows, text=context.texts(context.game.parting), accent=RED)


def leave_party(context: MenuContext) -> None:
    context.game.switch_to(Session(context.game))


def _rejoin(context: MenuContext) -> None:
    context.menu.pop()
    _join(context)


def _join(context: MenuContext) -> None:
    from mozu.app.multiplayer.guest import Guest

    def cancel() -> None:
        if context.party is guest and guest.status == "connecting":
            leave_party(context)

    def waiting(_: MenuContext) -> Page:
        text = texts("menu.connecting.to", address=address_text(invitation.host, invitation.port))
        return Page(
            texts("menu.connecting"), [context.row("cancel", context.menu.leave)], text=text, on_leave=cancel
        )

    game, texts = context.game, context.texts
    try:
        invitation = Invitation.parse(context.invitation)
    except NetError as error:
        context.complain(error.words)
        return
    game.switch_to(guest := Guest(game, invitation, context.settings[options.NAME]))
    context.met = guest
    context.open("connecting", waiting)


def _name_row(context: MenuContext) -> Row:
    row = context.row("name", None)
    row.value = context.settings[options.NAME]
    row.entry = Entry(LONGEST_NAME, lambda name: context.change(options.NAME, name or options.NAME.default))
    return row


def _port_row(context: MenuContext) -> Row:
    def keep(text: str) -> None:
        try:
            context.change(
                options.HOST_PORT, options.HOST_PORT.parse(text) if text else options.HOST_PORT.default
            )
        except CommandError:
            context.complain("menu.port.wrong")

    row = context.row("port", None)
    row.value, row.entry = str(context.settings[options.HOST_PORT]), Entry(5, keep)
    return row
