"""SVG drawings as pixels, at exactly the size that they will be shown."""

import io
import re
from collections import defaultdict
from xml.parsers import expat

import numpy as np
import resvg_py
from PIL import Image

from mozu.core.arrays import U8
from mozu.core.content.files import File
from mozu.core.errors import ContentError

MAX_DEPTH = 32  # of elements, in one another or by reference; resvg overflows the stack on hundreds
# resvg takes any other link of an image for the name of a file, and opens that itself.
_EMBEDDED = re.compile(r"data:[^,#]*,.*|#\w[\w.-]*", re.DOTALL)
_REFERENCE = re.compile(r"#([^\s\"')]+)")


def read_svg(file: File, size: int) -> U8:
    """(size, size, 4), the top row first. Its whole canvas is kept, centred. Raises ContentError."""
    # The text is decoded already, whatever its declaration says.
    body = re.sub(r"^\s*<\?xml[^>]*\?>", "", file.text())
    if _Outline(file, body).is_too_deep():
        raise ContentError(file, None, f"this drawing is nested more than {MAX_DEPTH} deep, or holds itself")
    try:
        png = resvg_py.svg_to_bytes(
            body, width=size, height=size, dpi=96, skip_system_fonts="<text" not in body
        )
    except ValueError as error:
        line = re.search(r" at (\d+):\d+", str(error))
        raise ContentError(
            file, int(line[1]) if line else None, f"this is not a usable SVG: {error}"
        ) from None
    drawing, square = Image.open(io.BytesIO(bytes(png))).convert("RGBA"), Image.new("RGBA", (size, size))
    square.paste(drawing, ((size - drawing.width) // 2, (size - drawing.height) // 2))
    return np.asarray(square)


class _Outline:
    """What each element holds or refers to. An element is known by its number, and by its id."""

    def __init__(self, file: File, text: str) -> None:
        """Raises ContentError."""
        self._file, self._parser = file, expat.ParserCreate()
        self._needs: dict[int | str, list[int | str]] = defaultdict(list)
        self._open, self._count = [0], 0
        self._parser.StartElementHandler = self._begin
        self._parser.EndElementHandler = lambda _: self._open.pop()
        try:
            self._parser.Parse(text, True)
        except expat.ExpatError as error:
            cause = f"this is not a usable SVG: {expat.ErrorString(error.code)}"
            raise ContentError(file, error.lineno, cause) from None

    def is_too_deep(self) -> bool:
        reached: set[int | str] = {0}
        for _ in range(MAX_DEPTH + 1):
            reached = {need for each in reached for need in self._needs.get(each, ())}
        return bool(reached)

    def _begin(self, tag: str, attributes: dict[str, str]) -> None:
        self._count += 1
        self._needs[self._open[-1]].append(self._count)
        self._open.append(self._count)
        if "id" in attributes:
            self._needs[attributes["id"]].append(self._count)
        for name, value in attributes.items():
            is_link = name.endswith("href")
            if is_link and tag.lower().endswith("image") and not _EMBEDDED.fullmatch(value):
                line = self._parser.CurrentLineNumber
                raise ContentError(self._file, line, "a drawing's images must be embedded")
            if is_link or "url(" in value:
                self._needs[self._count] += _REFERENCE.findall(value)
