"""SVG drawings as pixels, at exactly the size that they will be shown."""

import io
import re

import numpy as np
import resvg_py
from PIL import Image

from mozu.core.arrays import U8
from mozu.core.errors import ContentError
from mozu.core.files import File

MAX_SVG_BYTES = 4 << 20
_OTHER_FILE = re.compile(r"""<(?:\w+:)?(?:image|feImage)\b[^>]*href\s*=\s*["'](?!data:|#)""")


def read_svg(file: File, size: int) -> U8:
    """(size, size, 4), the top row first. Its whole canvas is kept, centred. Raises ContentError."""
    text = file.text()
    if len(text) > MAX_SVG_BYTES:
        raise ContentError(file, None, f"a drawing may be at most {MAX_SVG_BYTES >> 20} MB")
    if linked := _OTHER_FILE.search(text):
        raise ContentError(
            file, text.count("\n", 0, linked.start()) + 1, "a drawing's images must be embedded"
        )
    try:
        # The text is decoded already, whatever its declaration says.
        body = re.sub(r"^\s*<\?xml[^>]*\?>", "", text)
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
