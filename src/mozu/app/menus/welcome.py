"""The first start's pages: language, brightness, quality and the offer of the training."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mozu.app.first_start import FROM_SYSTEM, mark_unfinished
from mozu.app.menus import display
from mozu.app.menus.context import MenuContext
from mozu.app.menus.controller import backdrop_level
from mozu.app.menus.main_menu import training_rows
from mozu.app.menus.setting_rows import setting_row, worded
from mozu.app.menus.settings import brightness_row
from mozu.app.preset_trial import SMOOTH, PresetTrial
from mozu.client.menus.page import Action, Card, Page, Row, level_card
from mozu.client.screen import FOR_SOFTWARE
from mozu.core.content.localization import languages
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.core.settings.preferences import save_preferences

_QUALITY = "welcome quality"
log = logging.getLogger(__name__)


class Welcome:
    """Its pages lie on the main menu. Each answer is written to config.txt as it is given."""

    def __init__(self, context: MenuContext) -> None:
        self._context, self._texts, self._settings = context, context.texts, context.settings
        self.is_over = False
        origins = self._settings.origins
        self._chosen = {name for name in self._settings.chosen if origins[name] != FOR_SOFTWARE}
        self._trial: PresetTrial | None = None
        # Which `welcome.quality.` text the page has, once there is no more to time.
        self._outcome = "kept" if self._settings[options.PRESET] != "auto" else ""
        self._steps: dict[str, Callable[[], Page]] = {
            "welcome language": self._language_page,
            "welcome brightness": self._brightness_page,
            _QUALITY: self._quality_page,
        }
        with suppress(ContentError):  # the campaign's page says what is wrong
            if training_rows(context):
                self._steps["welcome training"] = self._training_page
        mark_unfinished(context.game.user_folder, True)
        self._next()

    @property
    def is_timing(self) -> bool:
        return self._trial is not None and not self._outcome

    def update(self, frame_seconds: float | None, is_scene_coming: bool) -> None:
        """After each frame. The scene behind the menu is timed for as long as the quality's page is open."""
        context, before = self._context, (self._trial, self._outcome)
        if self._outcome:
            return
        if not (context.menu.is_open and context.menu.place.name == _QUALITY):
            self._give_up()
        elif not context.game.is_playing:
            self._outcome = "" if is_scene_coming else "failed"
        elif self._trial is None:
            self._trial = PresetTrial(self._settings, self._chosen, context.screen.is_software)
        elif frame_seconds is not None:
            self._trial.add_frame(frame_seconds)
            if self._trial.picked:
                self._keep(self._trial.picked, self._trial.timed[self._trial.picked])
        if (self._trial, self._outcome) != before:
            context.menu.rebuild()

    def _keep(self, preset: str, seconds: float) -> None:
        context, settings = self._context, self._settings
        log.info("The %s preset is picked: a frame takes %.1f ms.", preset, seconds * 1000)
        context.menu.place.focus = context.menu.place.focus or 1  # on to Next
        if context.screen.is_software:  # `auto` stays, so that a card is used as soon as there is one
            self._outcome = "software"
            return
        self._outcome = "picked" if seconds <= SMOOTH else "slow"
        members = [each for each in options.PRESETS[preset] if each.name in self._chosen]
        own = [(each, settings[each], settings.origins[each.name]) for each in members]
        context.change(options.PRESET, preset)
        for setting, value, origin in own:  # after the preset, which would overrule them
            context.change(setting, value, is_kept=origin != "--set")

    def _give_up(self) -> None:
        if self._trial and not self._outcome:
            self._trial.give_up()
            self._trial = None

    def _next(self) -> None:
        menu = self._context.menu
        done = {each.name for each in menu.stack}
        if name := next((each for each in self._steps if each not in done), None):
            menu.push(name, self._steps[name])
        else:
            self._finish()

    def _finish(self, then: Action | None = None) -> None:
        context, folder = self._context, self._context.game.user_folder
        self._give_up()
        self.is_over = True
        while context.menu.is_open and context.menu.place.name in self._steps:
            context.menu.pop()
        is_suggested = self._settings.origins.get(options.LANGUAGE.name) == FROM_SYSTEM
        with suppress(ContentError):  # then he is asked again
            save_preferences(folder, self._settings, [options.LANGUAGE.name] * is_suggested)
            mark_unfinished(folder, False)
        if then:
            then()

    def _page(self, number: int, name: str, rows: list[Row]) -> Page:
        step = self._texts("welcome.step", number=number, count=len(self._steps), name=name)
        return Page(self._texts("welcome.title"), rows, "sheet", text=step)

    def _onward_rows(self, card: Card, text: str = "welcome.next") -> list[Row]:
        onward = self._context.row(text, self._next)
        onward.card = card
        return [onward, self._context.row("welcome.skip", self._finish)]

    def _language_page(self) -> Page:
        def choose(code: str) -> None:
            self._context.change(options.LANGUAGE, code)
            self._next()

        names, now = languages(), self._settings[options.LANGUAGE]
        card = setting_row(self._context, options.LANGUAGE, "").card
        card.picture, card.has_frame = level_card(backdrop_level(), self._texts).picture, True
        rows = [Row(name, partial(choose, code), card) for code, name in names.items()]
        page = self._page(1, card.title, [*rows, self._context.row("welcome.skip", self._finish)])
        page.first_focus = [*names].index(now) if now in names else 0
        page.can_leave, page.on_leave = False, self._finish  # the console can still begin a game
        return page

    def _brightness_page(self) -> Page:
        row = brightness_row(self._context)
        return self._page(2, row.label, [row, *self._onward_rows(row.card)])

    def _quality_page(self) -> Page:
        texts, trial = self._texts, self._trial
        row = display.preset_row(self._context)
        if not self._outcome:
            row.step, row.value, row.is_plain = None, texts("welcome.timing"), True
        elif self._outcome == "software" and self._settings[options.PRESET] == "auto":
            row.value = texts("welcome.auto_low")
        state = self._outcome or ("timing" if trial else "waiting")
        row.card.text = texts(
            f"welcome.quality.{state}", preset=trial and worded(self._context, trial.picked)
        )
        row.card.facts = [
            (worded(self._context, preset), texts("welcome.quality.rate", rate=max(round(1 / seconds), 1)))
            for preset, seconds in (trial.timed if trial else {}).items()
        ]
        onward = self._onward_rows(row.card, "welcome.next" if self._outcome else "welcome.untimed")
        return self._page(3, row.label, [row, *onward])

    def _training_page(self) -> Page:
        (row,) = training_rows(self._context)
        row.act = partial(self._finish, row.act)
        return self._page(4, row.card.title, [row, self._context.row("welcome.menu", self._finish)])
