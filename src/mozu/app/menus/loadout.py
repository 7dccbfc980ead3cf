"""Choosing weapons and a squad before a game begins."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from mozu.app.campaign import load_campaign
from mozu.app.menus.context import MenuContext
from mozu.client.menus.page import Action, Kit, Page, Row, Showpiece
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import CommandError, MozuError
from mozu.core.settings import options
from mozu.formats.map import read_map
from mozu.level.entities import Entity
from mozu.sim.definitions.armouries import words_of
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.joining import offer_to, rounds_carried, still_usable
from mozu.sim.state.loadout import Loadout
from mozu.sim.weapons.loadouts import SQUAD, Offer, armoury_of, offer_of, written

_STAYS = ""  # in place of a man's weapon


def outfitting(
    context: MenuContext, level: File, mode: str, begin: Action | None, carried: Iterable[str] = ()
) -> Action:
    """Leads to `begin` by way of the page, if there is anything to choose from.

    With no `begin` the choice is for later, as somebody else begins the game.
    """

    def act() -> None:
        catalog = context.game.catalog
        if armoury := armoury_of(_worldspawn(level), mode, catalog):
            offer, title = offer_of(armoury, catalog, carried), level.stem
            offer = offer._replace(most_men=0) if context.guest else offer  # the squad is the host's
            context.menu.push("loadout", _Outfitter(context, offer, _remembered(context), title, begin).page)
        elif begin:
            begin()
        else:
            context.game.frontend.notify("loadout.no_choice")

    return act


def onward(context: MenuContext) -> Action | None:
    """To the level that follows the one just won. A guest only chooses his weapons for it."""
    game, begin = context.game, None if context.guest else context.command("next")
    is_training = game.level_name == load_campaign().training
    carried = [] if is_training else still_usable(game.catalog, rounds_carried(game.me))
    with suppress(MozuError):  # `next` says what is wrong
        return outfitting(context, game.next_level, "mission", begin, carried)
    return begin


def open_for_restart(context: MenuContext) -> None:
    """Raises CommandError."""
    game = context.game
    if (offer := offer_to(game.sim, game.player)) is None:
        raise CommandError("this level or mode issues its own weapons")
    wish = offer.fitted(game.player.loadout)
    context.menu.push(
        "loadout", _Outfitter(context, offer, wish, game.level_name, context.command("restart")).page
    )


def rearm_rows(context: MenuContext) -> list[Row]:
    """For the pages of a game that is paused or over."""
    return [
        context.row("rearm", partial(open_for_restart, context))
    ] * context.game.sim.state.rules.limits_guns


def _worldspawn(level: File) -> Entity:
    with suppress(MozuError):  # beginning the game says what is wrong
        if level.suffix == ".map" and "armoury" in level.text().lower():
            for each in read_map(level):
                if each.keys.get("classname", "").lower() == "worldspawn":
                    (world := Entity(each.keys, str(level))).mend()
                    return world
    return Entity({"classname": "worldspawn"}, str(level))


def _remembered(context: MenuContext) -> Loadout:
    """A weapon of a mod that has gone is simply not on offer."""
    words = words_of(context.settings[options.LAST_LOADOUT])
    at = words.index(SQUAD) if SQUAD in words else len(words)
    return Loadout(words[:at], words[at + 1 :] if at < len(words) else None)


class _Outfitter:
    def __init__(
        self, context: MenuContext, offer: Offer, wish: Loadout, level: str, begin: Action | None
    ) -> None:
        self._context, self._offer, self._level, self._begin = context, offer, level, begin
        spare = [name for names in offer.choices.values() for name in names]
        chosen = offer.fitted(Loadout([*wish.weapons, *offer.usual, *spare], wish.squad))
        self._chosen: dict[str, list[str]] = {
            slot: [name for name in chosen.weapons if name in names] for slot, names in offer.choices.items()
        }
        self._chosen[SQUAD] = ((chosen.squad or []) + [_STAYS] * offer.most_men)[: offer.most_men]

    def page(self) -> Page:
        texts, kinds = self._context.texts, self._context.game.catalog.weapons
        rows = [
            self._row(group, index) for group, names in self._chosen.items() for index in range(len(names))
        ]
        rows.append(self._context.row("deploy" if self._begin else "chosen", self._deploy))
        issued = texts("loadout.and").join(texts(kinds[name].title) for name in self._offer.issued)
        return Page(
            texts("menu.loadout"),
            rows,
            "loadout",
            kicker=texts.get(f"level.{self._level}.title", self._level),
            text=texts("loadout.issued", weapons=issued) if issued else "",
            first_focus=len(rows) - 1,
        )

    def _row(self, group: str, index: int) -> Row:
        texts, own = self._context.texts, self._chosen[group]
        if group == SQUAD:
            names, label = [_STAYS, *self._offer.for_squad], texts("loadout.mate", number=index + 1)
        else:
            choices = next(names for slot, names in self._offer.choices.items() if slot == group)
            names = [name for name in choices if name == own[index] or name not in own]
            label = texts(f"loadout.{group}", number=index + 1)

        def choose(number: int) -> None:
            own[index] = names[number % len(names)]

        rack, now = [self._showpiece(name) for name in names], names.index(own[index])
        row = Row(label, value=rack[now].title, kit=Kit(group, rack[now], rack, choose))
        row.step = (lambda way: choose(now + way)) if len(names) > 1 else None
        return row

    def _showpiece(self, name: str) -> Showpiece:
        texts = self._context.texts
        if name == _STAYS:
            return Showpiece(texts("loadout.stays"), about=texts("loadout.stays.about"))
        kind = self._context.game.catalog.weapons[name]
        spare, count = kind.magazine * kind.spare_magazines, ""
        if kind.action == "shoot":
            count = texts("loadout.rounds", magazine=kind.magazine, spare=spare)
        elif kind.is_consumed:
            count = f"× {kind.magazine + spare}"
        figures = [
            (texts(f"loadout.{what}"), share, texts(f"loadout.{what}.is", value=f"{value:.0f}"))
            for what, value, share in _figures(kind)
        ]
        return Showpiece(
            texts(kind.title), content(kind.model), texts.get(f"weapon.{name}.about"), count, figures
        )

    def _deploy(self) -> None:
        context, men = self._context, [name for name in self._chosen[SQUAD] if name != _STAYS]
        weapons = [name for group, names in self._chosen.items() if group != SQUAD for name in names]
        kept = written(Loadout(weapons, men if self._offer.most_men else _remembered(context).squad))
        context.change(options.LAST_LOADOUT, " ".join(kept))
        context.command("loadout", *written(Loadout(weapons, men)))()
        (self._begin or context.menu.pop)()


def _figures(kind: WeaponKind) -> list[tuple[str, float, float]]:
    """What each is, its value, and how long its bar is. Roots keep small values apart."""
    damage = kind.blast.damage if kind.blast else kind.damage * kind.pellets
    radius = next((each.radius for each in (kind.blast, kind.smoke, kind.stun) if each), 0.0)
    is_gun, reach = kind.action == "shoot", kind.spotting.range if kind.spotting else kind.useful_range
    figures = (
        ("damage", damage, 250),
        ("rate", kind.rounds_per_minute * (is_gun and not radius), 1000),
        ("radius", radius, 16),
        ("range", reach * (kind.action != "place"), 300),
        ("noise", kind.loudness * is_gun, 100),
    )
    return [(what, value, math.sqrt(value / most)) for what, value, most in figures if value]
