"""Turns the menus' pages as a shared game comes and goes, which no key of the player's does."""

from mozu.app.menus.context import MenuContext
from mozu.app.menus.pages import open_page
from mozu.app.menus.together import parting_page
from mozu.app.multiplayer.party import Party

_LIVE_PAGES = ("lobby", "friends", "pause")
_PING_STEP = 5  # milliseconds


class PartyWatch:
    def __init__(self, context: MenuContext) -> None:
        self._context = context
        self._shown: object = None

    def update(self) -> None:
        """Before every frame."""
        context, party = self._context, self._context.party
        before, context.met = context.met, party
        if before and before is not party:
            self._part()
        if guest := context.guest:
            context.invitation = guest.invitation.text
            if guest.status == "lobby" and context.is_in_game:  # he has joined from a game of his own
                context.game.frontend.open_menu("main")
        if party is None or (guest and guest.status == "connecting"):
            return
        if not context.is_in_game and context.menu.root != "lobby":
            open_page(context, "lobby")
        if context.menu.is_open and context.menu.place.name in _LIVE_PAGES:
            self._keep_up_with(party)

    def _keep_up_with(self, party: Party) -> None:
        roster = party.roster
        members = [(m.name, m.team, m.loadout, m.is_ready, m.ping_ms // _PING_STEP) for m in roster.members]
        if (shown := (roster.plan, bool(party.pace), members, [*map(id, party.chat)])) != self._shown:
            self._shown = shown
            self._context.menu.rebuild()

    def _part(self) -> None:
        context, menu = self._context, self._context.menu
        context.proposal = None
        if context.is_in_game and menu.root == "pause":
            open_page(context, "pause")
        elif menu.root == "lobby":
            open_page(context, "together")
        elif menu.is_open and menu.place.name == "connecting":
            menu.pop()
        if context.game.parting and context.party is None:
            context.open("parting", parting_page)
