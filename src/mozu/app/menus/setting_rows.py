"""Rows that show and change one setting. The texts `setting.NAME`, `.about` and `choice.VALUE` word them."""

from collections.abc import Callable, Sequence
from typing import Any

from mozu.app.menus.context import MenuContext
from mozu.client.menus.page import Card, Row
from mozu.core.settings import options
from mozu.core.settings.options import Setting
from mozu.core.settings.values import format_value

Wording = Callable[[Any], str]


def percent(share: float) -> str:
    return f"{share:.0%}"


def setting_row(context: MenuContext, setting: Setting[Any], value: str) -> Row:
    label = context.texts(f"setting.{setting.name}")
    return Row(label, card=Card(context.texts(f"setting.{setting.name}.about"), label), value=value)


def worded(context: MenuContext, value: Any) -> str:
    return context.texts.get(f"choice.{format_value(value)}", format_value(value))


def choice(
    context: MenuContext,
    setting: Setting[Any],
    values: Sequence[Any] = (False, True),
    wording: Wording | None = None,
) -> Row:
    now = context.settings[setting]

    def step(way: int) -> None:
        index = values.index(now) + way if now in values else min(way, 0)
        context.change(setting, values[index % len(values)])

    row = setting_row(context, setting, wording(now) if wording else worded(context, now))
    row.step = step
    return row


def slider(
    context: MenuContext,
    setting: Setting[float],
    least: float,
    most: float,
    notch: float,
    wording: Wording = percent,
) -> Row:
    def move_to(value: float) -> None:
        value = round(min(max(round(value / notch) * notch, least), most), 4)
        if value != context.settings[setting]:
            context.change(setting, value)

    now = context.settings[setting]
    row = setting_row(context, setting, wording(now))
    row.share = min(max((now - least) / (most - least), 0.0), 1.0)
    row.step = lambda way: move_to(now + way * notch)
    row.slide = lambda share: move_to(least + share * (most - least))
    return row


def difficulty(context: MenuContext) -> Row:
    row = choice(context, options.DIFFICULTY, options.DIFFICULTY.kind.words)
    row.card.text = context.texts(f"setting.difficulty.{context.settings[options.DIFFICULTY]}")
    return row
