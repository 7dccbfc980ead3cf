"""Text in whole pixels: a font for each size, what a text measures, and one line of it in the scene graph."""

from functools import cache, lru_cache

from noto_cjk_sans_jp_regular import FONT_PATH
from panda3d.core import DynamicTextFont, NodePath, SamplerState, TextNode

from mozu.core.content.files import File

Color = tuple[float, float, float, float]
_SPACE = 0.24  # of the size; the font's own is too narrow for small words to stand apart
_THIN_BELOW = 20  # pixels; the strokes of smaller letters cover no whole pixel
_OUTLINE = (0.02, 0.02, 0.03, 0.9)


@cache
def _face() -> DynamicTextFont:
    return DynamicTextFont(File.on_disk(str(FONT_PATH)).filename)


@lru_cache(48)
def font(pixels: int, is_outline: bool = False) -> DynamicTextFont:
    """One for each size, since a glyph is crisp only at the size that it was made."""
    made = _face().make_copy()
    made.clear()
    made.set_scale_factor(1)
    made.set_pixels_per_unit(pixels)
    made.page_size = (max(256 if is_outline else 512, 4 * pixels),) * 2
    made.minfilter = made.magfilter = SamplerState.FT_nearest
    made.poly_margin = 0
    made.space_advance = round(_SPACE * pixels + 0.5) / pixels
    if is_outline:
        made.set_outline((1, 1, 1, 1), outline_width(pixels) * made.point_size / pixels, 0.35)
    return made


def outline_width(pixels: int) -> int:
    return max(round(pixels / 14), 2)


@lru_cache(4096)
def text_width(text: str, pixels: int) -> int:
    gauge = TextNode("gauge")
    gauge.font = font(pixels)
    return round(gauge.calc_width(_plain(text)) * pixels) if text else 0


class Lettering:
    def __init__(self, parent: NodePath) -> None:
        self.node = parent.attach_new_node("lettering")
        self._outline: TextNode | None = None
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
        if is_outlined and not self._outline:
            self._outline = TextNode("outline")
            self._outline.text_color = _OUTLINE
            self.node.attach_new_node(self._outline, 0)
        if self._outline:
            self._outline.font, self._outline.text = font(pixels, True), letters.text * is_outlined

    def put(self, left: int, baseline: int, pixels: int, color: Color) -> None:
        if (wanted := (left, baseline, pixels)) != self._place:
            self._place = wanted
            # Panda3D maps a glyph's corners to the middles of texels, so they go on the middles of pixels.
            self.node.set_pos_hpr_scale((left + 0.5, 0, -baseline - 0.5), (0, 0, 0), pixels)
        if color != self._color:
            self._color = color
            self.node.set_color_scale(color)


def _plain(text: str) -> str:
    """Panda3D reads some control characters as markup. Text from files and users must stay text."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)
