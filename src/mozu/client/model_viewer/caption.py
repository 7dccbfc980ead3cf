"""The words round the picture: the file, the picked part, the clips and the time line."""

from mozu.client.model_viewer.subjects import Part, Subject
from mozu.client.ui.canvas import AMBER, FAINT, INK, RED, WHITE, Box, Canvas, Label, faded
from mozu.core.content.localization import Texts
from mozu.formats.model import Clip

_MARGIN, _LISTED = 24, 17


class Caption:
    def __init__(self, canvas: Canvas, texts: Texts) -> None:
        self._canvas, self._texts, sheet = canvas, texts, canvas.sheet("caption", 10)
        self._foot, self._line, self._played = Box(sheet), Box(sheet), Box(sheet)
        self._title, self._hint = (
            Label(canvas, sheet, 24, is_outlined=True),
            Label(canvas, sheet, 13, is_outlined=True),
        )
        self._facts = [Label(canvas, sheet, 15, is_outlined=True) for _ in range(4)]
        self._remark, self.remark = Label(canvas, sheet, 13, is_outlined=True), ""  # on the rig
        self._clips = [Label(canvas, sheet, 15, "right", is_outlined=True) for _ in range(_LISTED)]
        self._time = Label(canvas, sheet, 13, "right", is_outlined=True)

    def share_of_time_line(self, x: float, y: float) -> float | None:
        """How far along the time line a pixel is, if it is near it."""
        canvas, margin = self._canvas, self._canvas.px(_MARGIN)
        is_near = y > canvas.height - canvas.px(56)
        return min(max((x - margin) / (canvas.width - 2 * margin), 0.0), 1.0) if is_near else None

    def show(
        self, name: str, subject: Subject, part: Part | None, fault: str, clip: Clip | None, seconds: float
    ) -> None:
        canvas, px, texts = self._canvas, self._canvas.px, self._texts
        left, right, bottom = px(_MARGIN), canvas.width - px(_MARGIN), canvas.height
        self._title.show(name, left, px(44))
        facts = [
            (texts("view.triangles", count=f"{subject.triangles:,}"), FAINT),
            (part.name if part else "", AMBER),
            (texts("view.part", material=part.material, count=f"{part.triangles:,}") if part else "", WHITE),
            (fault, RED),
        ]
        for row, (label, (text, color)) in enumerate(zip(self._facts, facts, strict=True)):
            label.show(text, left, px(68 + 22 * row + 12 * (row > 0)), color)
        self._remark.show(self.remark, left, bottom - px(66))
        self._foot.show(0, bottom - px(56 if clip else 34), canvas.width, px(56), faded(INK, 0.6))
        self._hint.show(
            texts("view.hint") + texts("view.clip_hint") * bool(subject.clips), left, bottom - px(12), FAINT
        )
        self._time.show(f"{seconds:.2f} / {clip.duration:.2f} s" if clip else "", right, bottom - px(12))
        self._line.show(left, bottom - px(42), (right - left) * bool(clip), px(4), faded(WHITE, 0.25))
        played = seconds / clip.duration if clip and clip.duration else 0.0
        self._played.show(left, bottom - px(42), round((right - left) * played), px(4), AMBER)
        chosen = next((index for index, each in enumerate(subject.clips) if each is clip), 0)
        listed = subject.clips[max(min(chosen - _LISTED // 2, len(subject.clips) - _LISTED), 0) :]
        for row, label in enumerate(self._clips):
            each = listed[row] if row < len(listed) else None
            label.show(each.name if each else "", right, px(40 + 21 * row), AMBER if each is clip else WHITE)
