"""A Block in the scene graph. Drawing another in its place touches only what differs."""

from panda3d.core import NodePath

from mozu.client.ui.canvas import faded
from mozu.client.ui.layout import Rect
from mozu.client.ui.lettering import Lettering
from mozu.client.ui.parts import Block, Figure

_NOTHING = Block(0, 0)


class PanelNode:
    def __init__(self, sheet: NodePath, name: str) -> None:
        self.rect, self.block, self._opacity = Rect(0, 0, 0, 0), Block(0, 0), 1.0
        self._node = sheet.attach_new_node(name)
        self._under, self._over = (self._node.attach_new_node("strokes", order) for order in range(2))
        self._figures: list[tuple[NodePath, tuple[object, ...]]] = []
        self._lines: list[Lettering] = []

    @property
    def text(self) -> str:
        return " ".join(block.text for *_, block in self.block.walk() if block.text)

    def show(self, block: Block, rect: Rect, opacity: float) -> None:
        if block is not self.block:
            self.block = block
            self._draw(block)
        if rect != self.rect:
            self.rect = rect
            self._node.set_pos(rect.left, 0, -rect.top)
        if opacity != self._opacity:
            self._opacity = opacity
            self._node.set_alpha_scale(opacity)

    def hide(self) -> None:
        self.show(_NOTHING, self.rect, self._opacity)

    def close(self) -> None:
        self._node.remove_node()

    def _draw(self, whole: Block) -> None:
        figures = lines = 0
        for x, y, opacity, block in whole.walk():
            for stroke in block.strokes:
                if isinstance(stroke, Figure):
                    self._draw_figure(figures, stroke, x, y, opacity)
                    figures += 1
                    continue
                if lines == len(self._lines):
                    self._lines.append(Lettering(self._over))
                line, color = self._lines[lines], faded(stroke.color, opacity)
                line.write(stroke.text, stroke.pixels, stroke.is_outlined)
                line.put(x + stroke.left, y + stroke.baseline, stroke.pixels, color)
                lines += 1
        while len(self._figures) > figures:
            self._figures.pop()[0].remove_node()
        while len(self._lines) > lines:
            self._lines.pop().node.remove_node()

    def _draw_figure(self, index: int, figure: Figure, x: int, y: int, opacity: float) -> None:
        if index == len(self._figures):
            self._figures.append((self._under.attach_new_node("figure", index), (None,)))
        (holder, drawn), wanted = self._figures[index], (*figure, x, y, opacity)
        if drawn[0] is not figure.shape:
            holder.node().remove_all_children()
            holder.node().add_child(figure.shape)
        elif drawn == wanted:
            return
        self._figures[index] = holder, wanted
        across, up = figure.scale
        holder.set_pos_hpr_scale((x + figure.x, 0, -y - figure.y), (0, 0, figure.turn), (across, 1, up))
        holder.set_color_scale(faded(figure.color, opacity))
