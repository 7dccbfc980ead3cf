"""The demos: a page of them, the pause menu's row that records one, and the pause of one that plays."""

import time
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path

from mozu.app.demos.folder import DemoFolder
from mozu.app.menus.context import MenuContext
from mozu.client.menus.page import Card, Page, Row, level_card
from mozu.client.ui.demo_panel import clock_time
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.core.player_errors import disk_fault, words_of
from mozu.net.demo.reader import Demo


def demos_page(context: MenuContext) -> Page:
    files = DemoFolder(context.game.user_folder).files()
    rows = [
        _row(context, name, files[name]) for name in sorted(files, key=lambda each: -_written(files[each]))
    ]
    text = context.texts(f"menu.demos.{'some' if rows else 'none'}")
    return Page(context.texts("menu.demos"), rows, "sheet", text=text)


def record_row(context: MenuContext) -> Row:
    def act() -> None:
        context.command("stop" if context.game.recorder else "record")()
        context.menu.close()

    return context.row("stop_recording" if context.game.recorder else "record", act)


def demo_pause_page(context: MenuContext) -> Page:
    rows = [
        context.row("resume", context.menu.close),
        context.link("demos"),
        context.link("settings"),
        context.row("leave", context.command("stop")),
        context.row("quit", context.command("quit")),
    ]
    title = level_card(context.game.bundle.level, context.texts).title
    return Page(context.texts("hud.paused"), rows, kicker=f"{context.texts('menu.demo')}  ·  {title}")


def _row(context: MenuContext, name: str, path: Path) -> Row:
    texts, written = context.texts, _written(path)
    row = Row(name, value=time.strftime("%Y-%m-%d %H:%M", time.localtime(written)))
    row.remove = context.asking("delete_demo", partial(_delete, context, path), name=name)
    try:
        demo = _listed(path, written)
    except ContentError as error:
        row.card = Card(texts(words_of(error)), texts("menu.demos.unreadable"))
        return row
    row.act = context.command("playdemo", name)
    row.card = level_card(content(f"maps/{demo.header.level}.map"), texts)
    row.label = f"{row.card.title}  ·  {name}" if name.strip("0123456789-. ") else row.card.title
    row.card.text = "" if demo.is_finished else texts("menu.demos.cut_off")
    row.card.facts = [
        (texts("menu.demos.length"), clock_time(demo.length)),
        (texts("menu.demos.players"), ", ".join(demo.header.players)),
        *([(texts("menu.mods"), ", ".join(demo.mods))] if demo.mods else []),
    ]
    return row


@lru_cache(maxsize=64)
def _listed(path: Path, _stamp: float) -> Demo:
    with closing(Demo(path, is_verified=False)) as demo:
        return demo


def _written(path: Path) -> float:
    try:
        return max(path.stat().st_mtime, 0.0)
    except OSError:
        return 0.0


def _delete(context: MenuContext, path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        context.complain(disk_fault("error.undeletable", path, error))
