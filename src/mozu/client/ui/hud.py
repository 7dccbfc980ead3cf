"""The crosshair, health, stamina and ammunition, a skirmish's wave counter, and the tint under water."""

import math

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import AMBER, FAINT, INK, RED, WHITE, Box, Canvas, Color, Label, faded
from mozu.client.viewmodel.recoil import aim_point
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.level.volumes import has_water, water_levels
from mozu.sim.clock import TICK
from mozu.sim.state.game import PLAYER_HEALTH
from mozu.sim.weapons.firing import spread

MARGIN = 34
BAR = 190
_LOW_HEALTH = 0.3

WAVES_WIDTH = 150

MURK = 0.03, 0.2, 0.22
THINNEST, THICKEST = 0.5, 0.8
_CLOSES_IN = 3.0  # metres of depth


class Crosshair(Layer):
    """It stands on the group that the gun would shoot now, and its gap is that group's width."""

    def __init__(self, viewpoint: Viewpoint, settings: Settings, canvas: Canvas) -> None:
        self._viewpoint, self._settings = viewpoint, settings
        self._canvas, self._sheet = canvas, canvas.sheet("crosshair", 10)
        self._edges, self._arms = [Box(self._sheet) for _ in range(5)], [Box(self._sheet) for _ in range(5)]
        self._gap, self._opacity = 0.0, 1.0
        self._shown: tuple[object, ...] = ()

    def update(self, frame: Frame) -> None:
        canvas, player = self._canvas, frame.me
        is_wanted = self._settings[options.HUD] and player.is_alive
        self._sheet.show() if is_wanted else self._sheet.hide()
        focal = canvas.height / 2 / math.tan(math.radians(self._viewpoint.vertical_fov) / 2)
        ease = 1 - math.exp(-frame.seconds * 22) if self._gap else 1.0
        self._gap += (
            max(focal * math.tan(math.radians(spread(frame.sim, player))), canvas.px(4)) - self._gap
        ) * ease
        is_needed = frame.is_third_person or not (player.is_aiming or player.is_sprinting)
        self._opacity += (is_needed - self._opacity) * ease
        color = faded(WHITE, round(0.9 * self._opacity, 2))
        thick, long, gap = 2 * canvas.px(0.8), canvas.px(7), round(self._gap)
        right, up = (round(focal * each) for each in aim_point(frame, self._viewpoint))
        x, y, half = canvas.width // 2 + right, canvas.height // 2 - up, thick // 2
        if (wanted := (x, y, thick, long, gap, color)) == self._shown:
            return
        self._shown = wanted
        places = [(x - half, y - half, thick, thick)]
        for offset in (gap, -gap - long):
            places += [(x + offset, y - half, long, thick), (x - half, y + offset, thick, long)]
        for edge, arm, (left, top, width, height) in zip(self._edges, self._arms, places, strict=True):
            edge.show(left - 1, top - 1, width + 2, height + 2, faded(INK, color[3] * 0.45))
            arm.show(left, top, width, height, color)

    def close(self) -> None:
        self._sheet.remove_node()


class Gauges(Layer):
    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheets = [canvas.sheet(name, 10) for name in ("health", "ammunition", "reload hint")]
        left, right, middle = self._sheets
        self._bars = [(Box(sheet), Box(sheet)) for sheet in (left, left, right)]
        self._cross = Box(left), Box(left)
        self._health, self._ammo = Label(canvas, left, 30), Label(canvas, right, 38, "right")
        self._reserve, self._weapon = Label(canvas, right, 18, "right"), Label(canvas, right, 14, "right")
        self._mode, self._hint = Label(canvas, right, 12), Label(canvas, middle, 16, "centre")

    def update(self, frame: Frame) -> None:
        player, canvas, px = frame.me, self._canvas, self._canvas.px
        for sheet in self._sheets:
            sheet.show() if self._settings[options.HUD] and player.is_alive else sheet.hide()
        left, bottom, health = px(MARGIN), canvas.height - px(MARGIN), player.health / PLAYER_HEALTH
        color = RED if health < _LOW_HEALTH else WHITE
        arm, middle = px(5), bottom - px(32)
        self._cross[0].show(left, middle, 3 * arm, arm, color)
        self._cross[1].show(left + arm, middle - arm, arm, 3 * arm, color)
        self._health.show(str(math.ceil(player.health)), left + px(24), bottom - px(19), color)
        self._bar(0, left, bottom - px(10), px(5), health, color)
        self._bar(1, left, bottom - px(2), px(2), player.stamina, AMBER if player.is_exhausted else FAINT)
        self._show_weapon(frame, canvas.width - left, bottom)

    def close(self) -> None:
        for sheet in self._sheets:
            sheet.remove_node()

    def _show_weapon(self, frame: Frame, right: int, bottom: int) -> None:
        px, gun = self._canvas.px, frame.me.gun
        kind, left = gun and frame.sim.catalog.weapons[gun.kind], right - px(BAR)
        self._weapon.show(self._texts(kind.title) if kind else "", right, bottom - px(22) - self._ammo.pixels)
        if not gun or not kind or not kind.magazine:
            for part in (self._ammo, self._reserve, self._mode, self._hint, *self._bars[2]):
                part.hide()
            return
        share = min(gun.ammo / kind.magazine, 1.0)
        color = RED if not gun.ammo else AMBER if share < 0.3 else WHITE
        reserve = f"/ {gun.reserve}"
        self._reserve.show(reserve, right, bottom - px(19), FAINT)
        self._ammo.show(
            str(gun.ammo), right - self._reserve.width_of(reserve) - px(6), bottom - px(19), color
        )
        self._mode.show(
            self._texts(f"mode.{gun.mode}") if len(kind.modes) > 1 else "", left, bottom - px(19), AMBER
        )
        self._bar(2, left, bottom - px(10), px(5), share, color)
        is_dry = not gun.ammo and gun.reserve and gun.state == "ready"
        hint = self._texts("hud.reload") if is_dry else ""
        self._hint.show(hint, self._canvas.width // 2, self._canvas.height // 2 + px(84), AMBER)

    def _bar(self, index: int, x: int, y: int, height: int, share: float, color: Color) -> None:
        trough, fill = self._bars[index]
        trough.show(x, y, self._canvas.px(BAR), height, faded(INK, 0.45))
        fill.show(x, y, round(self._canvas.px(BAR) * min(share, 1.0)), height, color)


class WaveCounter(Layer):
    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheet = sheet = canvas.sheet("waves", 10)
        self._plate, self._bar = Box(sheet), Box(sheet)
        self._wave, self._count = Label(canvas, sheet, 22, "right"), Label(canvas, sheet, 14, "right")

    def update(self, frame: Frame) -> None:
        state, px, rules = frame.sim.state, self._canvas.px, frame.sim.catalog.skirmish
        skirmish = state.skirmish
        if skirmish.phase == "opening" or not self._settings[options.HUD]:
            self._sheet.hide()
            return
        self._sheet.show()
        if skirmish.phase == "wave":
            wave, share = skirmish.wave, skirmish.men_left / rules.size_of(skirmish.wave)
            count = self._texts("skirmish.men_left", men=skirmish.men_left)
        else:
            seconds = max(skirmish.due - state.tick, 0) * TICK
            wave, share = skirmish.wave + 1, seconds / rules.breather
            count = self._texts("skirmish.countdown", seconds=math.ceil(seconds))
        title, pad = self._texts("skirmish.wave", wave=wave), px(12)
        width = max(
            px(WAVES_WIDTH), self._wave.width_of(title) + 2 * pad, self._count.width_of(count) + 2 * pad
        )
        right, top = self._canvas.width - px(MARGIN), px(MARGIN)
        height, filled = (
            self._wave.pixels + self._count.pixels + 2 * pad + px(3),
            round(width * min(share, 1.0)),
        )
        self._plate.show(right - width, top, width, height, faded(INK, 0.55))
        self._bar.show(right - filled, top + height - px(3), filled, px(3), AMBER)
        self._wave.show(title, right - pad, top + pad + self._wave.pixels * 3 // 4, WHITE)
        self._count.show(count, right - pad, top + height - pad, AMBER)

    def close(self) -> None:
        self._sheet.remove_node()


class Underwater(Layer):
    def __init__(self, viewpoint: Viewpoint, canvas: Canvas) -> None:
        self._viewpoint, self._canvas, self._sheet = viewpoint, canvas, canvas.sheet("underwater", 1)
        self._veil = Box(self._sheet)

    def update(self, frame: Frame) -> None:
        level, eye = frame.sim.level, self._viewpoint.eye
        depth = float(water_levels(level, eye[None])[0] - eye[2]) if has_water(level) else 0.0
        if depth <= 0.0:
            self._veil.hide()
            return
        opacity = THICKEST - (THICKEST - THINNEST) * math.exp(-depth / _CLOSES_IN)
        self._veil.show(0, 0, self._canvas.width, self._canvas.height, (*MURK, round(opacity, 2)))

    def close(self) -> None:
        self._sheet.remove_node()
