"""What only a host has in the menus: the invitation, and sending guests away."""

import ipaddress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from mozu.app.menus.context import MenuContext
from mozu.app.menus.together import leave_party, start_hosting
from mozu.client.input import clipboard
from mozu.client.menus.page import Card, Entry, Page, Row
from mozu.core.settings import options
from mozu.net.errors import NetError
from mozu.net.invitation import Invitation

if TYPE_CHECKING:
    from mozu.app.multiplayer.host import Host

_LONGEST_ADDRESS = 253


def invite_row(context: MenuContext) -> Row:
    """For a game that is on, hosted or not."""

    def invite() -> None:
        if start_hosting(context):
            context.open("friends")

    return context.row("friends", invite)


def friends_page(context: MenuContext) -> Page:
    if (host := context.host) is None:
        return Page("", [])  # it has just ended, and the page is turned before the next frame
    rows = [copy_row(context, host), _address_row(context, host)]
    for guest in (each for each in host.roster.members if not each.is_host):
        kick = context.asking("kick", context.command("kick", guest.name), name=guest.name)
        card = Card(context.texts("menu.kick.about"), guest.name)
        rows.append(Row(guest.name, kick, card, context.texts("menu.kick")))
    if context.is_in_game:
        rows.append(stop_row(context, host))
    return Page(context.texts("menu.friends"), rows, "sheet", text=host.invitation.text)


def copy_row(context: MenuContext, host: "Host") -> Row:
    def copy() -> None:
        context.game.frontend.notify(
            "menu.copy.done" if clipboard.copy(host.invitation.text) else "menu.copy.failed"
        )

    return Row(context.texts("menu.copy"), copy, Card(_reach(context, host.invitation)))


def stop_row(context: MenuContext, host: "Host") -> Row:
    stop = partial(leave_party, context)
    return context.row("stop_hosting", context.asking("stop_hosting", stop) if host.server.peers else stop)


def _address_row(context: MenuContext, host: "Host") -> Row:
    """One of this machine's own may be another's tomorrow, so only a typed one is kept."""

    def step(way: int) -> None:
        index = own.index(now.host) + way if now.host in own else 0
        context.change(options.HOST_INVITES_TO, own[index % len(own)], is_kept=False)

    def keep(text: str) -> None:
        if not text or text == own[0]:
            context.change(options.HOST_INVITES_TO, options.HOST_INVITES_TO.default)
        elif address := _address_in(replace(now, host=text.strip("[]"))):
            context.change(options.HOST_INVITES_TO, address, is_kept=address not in own)
        else:
            context.complain("menu.address.wrong")

    now, own, row = host.invitation, host.addresses, context.row("address", None)
    row.value, row.entry, row.step = now.host, Entry(_LONGEST_ADDRESS, keep), step if len(own) > 1 else None
    row.card.text += f"\n\n{_reach(context, now)}"
    return row


def _address_in(invitation: Invitation) -> str:
    """As a guest will read it. Empty if he would not."""
    try:
        read = Invitation.parse(invitation.text)
    except NetError:
        return ""
    return read.host if len(read.host) == len(invitation.host) else ""


def _reach(context: MenuContext, invitation: Invitation) -> str:
    """Who can use an invitation, and what the router must let through."""
    try:
        address = ipaddress.ip_address(invitation.host)
    except ValueError:  # a name
        reach = "public"
    else:
        reach = "own" if address.is_loopback else "public" if address.is_global else "private"
    return context.texts(f"menu.reach.{reach}", port=invitation.port)
