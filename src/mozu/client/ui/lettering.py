"""Text in whole pixels: a font for each size, what a text measures, and one line of it in the scene graph."""

import math
from functools import cache, lru_cache

from noto_cjk_sans_jp_regular import FONT_PATH
from panda3d.core import DynamicTextFont, NodePath, PandaNode, SamplerState, TextNode

from mozu.core.content.files import File

Color = tuple[float, float, float, float]
_SPACE = 0.24  # of the size; the font's own is too narrow for small words to stand apart
_THIN_BELOW = 20  # pixels; the strokes of smaller letters cover no whole pixel
_OUTLINE, _HALO = (0.02, 0.02, 0.03, 1.0), (0.02, 0.02, 0.03, 0.25)
# Panda3D puts a glyph's margin of two texels where the glyph should be, and its corners on texels' middles.
_MISPLACED = 1.5


@cache
def _face() -> DynamicTextFont:
    return DynamicTextFont(File.on_disk(str(FONT_PATH)).filename)


@lru_cache(48)
def font(pixels: int) -> DynamicTextFont:
    """One for each size, since a glyph is crisp only at the size that it was made."""
    made = _face().make_copy()
    made.clear()
    made.set_scale_factor(1)
    made.set_pixels_per_unit(pixels)
    made.page_size = (max(512, 4 * pixels),) * 2
    made.minfilter = made.magfilter = SamplerState.FT_nearest
    made.poly_margin = 0
    made.space_advance = round(_SPACE * pixels + 0.5) / pixels
    return made


def outline_width(pixels: int) -> int:
    return max(round(pixels / 12), 2)


@lru_cache(4096)
def text_width(text: str, pixels: int) -> int:
    gauge = TextNode("gauge")
    gauge.font = font(pixels)
    return round(gauge.calc_width(_plain(text)) * pixels) if text else 0


@lru_cache(128)
def _outline(text: str, pixels: int) -> PandaNode:
    """Dark copies all round, in one mesh. Panda3D's own outline is too faint on small letters."""
    letters, whole, width = TextNode("letters"), NodePath("outline"), outline_width(pixels)
    letters.font, letters.text = font(pixels), text
    for radius, color in (((width + 1) // 2, _OUTLINE), (width, _HALO)):
        letters.text_color = color
        copy = NodePath(letters.generate())
        for angle in (step * math.tau / 8 for step in range(8)):
            x, y = round(radius * math.cos(angle)), round(radius * math.sin(angle))
            copy.copy_to(whole).set_pos(x / pixels, 0, y / pixels)
    whole.flatten_strong()
    return whole.node()


class Lettering:
    def __init__(self, parent: NodePath) -> None:
        self.node = parent.attach_new_node("lettering")
        self._under = self.node.attach_new_node("outline", 0).node()
        self._letters = TextNode("letters")
        self.node.attach_new_node(self._letters, 1)
        self._written: tuple[object, ...] = ()
        self._place: tuple[int, ...] = ()
        self._color: Color | None = None

    def write(self, text: str, pixels: int, is_outlined: bool = False, is_firm: bool = True) -> None:
        """Small letters that are firm are drawn twice over, which brings them to their full colour."""
        if (wanted := (text, pixels, is_outlined, is_firm)) == self._written:
            return
        self._written, letters = wanted, self._letters
        letters.font, letters.text = font(pixels), _plain(text)
        letters.set_shadow_color(1, 1, 1, 1)
        letters.set_shadow(0, 0) if is_firm and pixels < _THIN_BELOW else letters.clear_shadow()
        self._under.remove_all_children()
        if is_outlined:
            self._under.add_child(_outline(letters.text, pixels))

    def put(self, left: int, baseline: int, pixels: int, color: Color) -> None:
        if (wanted := (left, baseline, pixels)) != self._place:
            self._place = wanted
            self.node.set_pos_hpr_scale((left - _MISPLACED, 0, _MISPLACED - baseline), (0, 0, 0), pixels)
        if color != self._color:
            self._color = color
            self.node.set_color_scale(color)


def _plain(text: str) -> str:
    """Panda3D reads some control characters as markup. Text from files and users must stay text."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)
