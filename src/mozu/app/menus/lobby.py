"""The lobby, where a host and his guests get ready for a game."""

from functools import partial
from typing import TYPE_CHECKING

from mozu.app.campaign import load_campaign
from mozu.app.menus.context import MenuContext
from mozu.app.menus.hosting import copy_row, stop_row
from mozu.app.menus.loadout import outfitting
from mozu.app.menus.together import leave_party
from mozu.app.multiplayer.party import Party
from mozu.client.menus import page as parts
from mozu.client.menus.page import Card, Entry, Page, Row
from mozu.client.ui.canvas import BLUE, CORAL, GREEN, GREY
from mozu.core.content.files import File, folded
from mozu.core.content.mounts import content_files
from mozu.net.protocol import LONGEST_LINE, Member, Plan
from mozu.sim.contest.teams import teams_of
from mozu.sim.state.mode import ModeRules

if TYPE_CHECKING:
    from mozu.app.multiplayer.host import Host

_TEAM_COLORS = BLUE, CORAL, GREEN, GREY


def lobby_page(context: MenuContext) -> Page:
    if (party := context.party) is None:
        return Page("", [])  # it has just ended, and the page is turned before the next frame
    texts, host = context.texts, context.host
    if host and not host.plan.level:
        _propose_campaign(context)
    plan = party.roster.plan
    own = [*choice_rows(context, _level_of(context, plan), plan.mode), _chat_row(context, party)]
    if host:
        rows = [
            _begin_row(context, host),
            context.link("game"),
            copy_row(context, host),
            context.link("friends"),
        ]
        rows += [*own, stop_row(context, host)]
        text = texts("menu.lobby.invitation", invitation=host.invitation.text)
    else:
        rows = [_ready_row(context, party), *own, context.row("leave_party", partial(leave_party, context))]
        text = texts("menu.lobby.wait" if party.pace else "menu.lobby.loading")
    teams = teams_of(context.game.catalog, plan.mode)
    seats = [_seat(context, party, each, teams) for each in party.roster.members]
    chat = [(each.who or texts("chat.server"), each.said, bool(each.team)) for each in party.chat]
    page = Page(_title(context, plan), rows, "sheet", text=text, can_leave=False)
    page.party = parts.Party(seats, chat or [("", texts("menu.lobby.quiet"), False)])
    page.first_focus = 2 if host and len(seats) == 1 else 0  # first of all, he has friends to invite
    return page


def game_page(context: MenuContext) -> Page:
    """The usual pages, which propose a game to the lobby where they would begin one."""
    rows = [context.link(name) for name in ("campaign", "levels", "operations", "modes", "load")]
    return Page(context.texts("menu.game"), rows, "sheet", text=context.texts("menu.game.about"))


def choice_rows(context: MenuContext, level: File | None, mode: str) -> list[Row]:
    """A member's weapons, and in a contest his team."""
    rows = [context.row("loadout", outfitting(context, level, mode, None) if level else None)]
    if (party := context.party) and (teams := teams_of(context.game.catalog, mode)):
        choices = ["", *teams]
        now = party.choice.team if party.choice.team in teams else ""
        row = context.row("team", None)
        row.value = _team_title(context, now)
        row.label += f":  {row.value}" * context.is_in_game  # the pause's rows show no values
        row.step = lambda way: party.choose(team=choices[(choices.index(now) + way) % len(choices)])
        rows.append(row)
    return rows


def _propose_campaign(context: MenuContext) -> None:
    for first in filter(None, (_level_named(each) for each in load_campaign().missions[:1])):
        context.propose(first, "mission", ("campaign",))


def _level_named(name: str) -> File | None:
    """A server's word is never made into a path."""
    return next((each for each in content_files("maps", ".map") if folded(each.stem) == folded(name)), None)


def _level_of(context: MenuContext, plan: Plan) -> File | None:
    return context.proposal.level if context.host and context.proposal else _level_named(plan.level)


def _title(context: MenuContext, plan: Plan) -> str:
    texts = context.texts
    level = texts.get(f"level.{plan.level}.title", plan.level)
    mode = "" if plan.mode == "mission" else context.mode_card(plan.mode).title
    return "  ·  ".join(filter(None, (texts("menu.lobby"), mode, level)))


def _begin_row(context: MenuContext, host: "Host") -> Row:
    texts, members, most = context.texts, host.roster.members, ModeRules().most_players
    unready = [each.name for each in members if not (each.is_ready or each.is_host)]
    if len(members) > most and not teams_of(context.game.catalog, host.plan.mode):
        why_not = texts("menu.start.crowded", most=most)
    else:
        why_not = texts("menu.start.unready", names=texts("menu.comma").join(unready)) * bool(unready)
    act = context.command(*context.proposal.words) if context.proposal and not why_not else None
    return Row(texts("menu.start"), act, Card(why_not or texts("menu.start.about")))


def _ready_row(context: MenuContext, party: Party) -> Row:
    is_ready = party.choice.is_ready
    return context.row("unready" if is_ready else "ready", partial(party.choose, is_ready=not is_ready))


def _chat_row(context: MenuContext, party: Party) -> Row:
    row = context.row("say", None)
    row.entry = Entry(LONGEST_LINE, send=party.say, hint=context.texts("menu.say.hint"))
    return row


def _team_title(context: MenuContext, team: str) -> str:
    return context.texts.get(f"team.{team}", team) if team else context.texts("menu.team.any")


def _seat(context: MenuContext, party: Party, member: Member, teams: list[str]) -> parts.Seat:
    texts, kinds = context.texts, context.game.catalog.weapons
    team, wished = member.team * (member.team in teams), member.loadout.weapons if member.loadout else []
    weapons = texts("menu.comma").join(texts(kinds[each].title) for each in wished if each in kinds)
    details = [_team_title(context, team)] * bool(teams) + [weapons or texts("menu.lobby.usual")]
    standing = "host" if member.is_host else "ready" if member.is_ready else "unready"
    return parts.Seat(
        member.name,
        "  ·  ".join(details),
        texts(f"menu.lobby.{standing}"),
        "" if member.is_host else texts("menu.lobby.ping", ping=member.ping_ms),
        member.is_ready or member.is_host,
        member.name == party.name,
        _TEAM_COLORS[teams.index(team) % len(_TEAM_COLORS)] if team else None,
    )
