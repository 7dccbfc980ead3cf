"""Rows that show and change one setting. The texts `setting.NAME`, `.about` and `choice.VALUE` word them."""

from collections.abc import Callable, Sequence
from typing import Any

from mozu.app.menus.context import Desk
from mozu.client.menus.page import Card, Row
from mozu.core.settings import options
from mozu.core.settings.options import Setting
from mozu.core.settings.values import spelled

Wording = Callable[[Any], str]


def percent(share: float) -> str:
    return f"{share:.0%}"


def setting_row(desk: Desk, setting: Setting[Any], value: str) -> Row:
    label = desk.texts(f"setting.{setting.name}")
    return Row(label, card=Card(desk.texts(f"setting.{setting.name}.about"), label), value=value)


def worded(desk: Desk, value: Any) -> str:
    return desk.texts.get(f"choice.{spelled(value)}", spelled(value))


def choice(
    desk: Desk, setting: Setting[Any], values: Sequence[Any] = (False, True), wording: Wording | None = None
) -> Row:
    now = desk.settings[setting]

    def step(way: int) -> None:
        index = values.index(now) + way if now in values else min(way, 0)
        desk.change(setting, values[index % len(values)])

    row = setting_row(desk, setting, wording(now) if wording else worded(desk, now))
    row.step = step
    return row


def slider(
    desk: Desk, setting: Setting[float], least: float, most: float, notch: float, wording: Wording = percent
) -> Row:
    def move_to(value: float) -> None:
        value = round(min(max(round(value / notch) * notch, least), most), 4)
        if value != desk.settings[setting]:
            desk.change(setting, value)

    now = desk.settings[setting]
    row = setting_row(desk, setting, wording(now))
    row.share = min(max((now - least) / (most - least), 0.0), 1.0)
    row.step = lambda way: move_to(now + way * notch)
    row.slide = lambda share: move_to(least + share * (most - least))
    return row


def difficulty(desk: Desk) -> Row:
    row = choice(desk, options.DIFFICULTY, options.DIFFICULTY.kind.words)
    row.card.text = desk.texts(f"setting.difficulty.{desk.settings[options.DIFFICULTY]}")
    return row
