"""A message in a window, which waits to be closed."""

import ctypes
import html
import shutil
import subprocess
import sys
from contextlib import suppress

TITLE = "Mozu"
_ERROR_ICON, _IN_FRONT = 0x10, 0x10000
_APPLESCRIPT = "on run argv", f'display alert "{TITLE}" message (item 1 of argv) as critical', "end run"
_WIDTH, _MARGIN, _LETTER = 600, 24, 17  # pixels


def alert(message: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, TITLE, _ERROR_ICON | _IN_FRONT)
    elif sys.platform == "darwin":
        subprocess.call(["/usr/bin/osascript", *(f"-e{line}" for line in _APPLESCRIPT), "--", message])
    elif shutil.which("zenity"):
        literal = message.replace("\\", "\\\\")
        subprocess.call(
            ["zenity", "--error", "--no-markup", "--width=480", "--title", TITLE, "--text", literal]
        )
    elif shutil.which("kdialog"):
        subprocess.call(
            ["kdialog", "--title", TITLE, "--error", "<p>" + html.escape(message).replace("\n", "<br>")]
        )
    else:
        try:
            _own_window(message)
        except Exception:  # whatever broke the game. This one has no Japanese.
            with suppress(OSError):
                subprocess.call(["xmessage", "-title", TITLE, "-center", "-default", "okay", message])


def _own_window(message: str) -> None:
    """By Panda3D's software renderer, which needs neither OpenGL nor NumPy, and in the game's font."""
    from direct.gui.DirectButton import DirectButton
    from direct.showbase.ShowBase import ShowBase
    from noto_cjk_sans_jp_regular import FONT_PATH
    from panda3d.core import DynamicTextFont, Filename, TextNode, load_prc_file_data

    font, text = DynamicTextFont(Filename.from_os_specific(str(FONT_PATH))), TextNode("message")
    font.pixels_per_unit, font.scale_factor, font.native_antialias = _LETTER, 1, True
    text.font, text.text_color = font, (0.96, 0.96, 0.94, 1)
    text.set_wordwrap((_WIDTH - 2 * _MARGIN) / _LETTER)
    text.set_wtext(message)
    height = round(text.get_height() * _LETTER) + 4 * _MARGIN
    settings = (
        *(
            "load-display p3tinydisplay",
            "audio-library-name null",
            "print-pipe-types false",
            "model-cache-dir",
        ),
        *(f"win-size {_WIDTH} {height}", "win-fixed-size true", f"window-title {TITLE}"),
        *("background-color 0.055 0.063 0.078 1", "client-sleep 0.05"),
    )
    load_prc_file_data("alert", "\n".join(settings))
    base = ShowBase()
    base.pixel2d.attach_new_node(text).set_pos_hpr_scale((_MARGIN, 0, -_MARGIN - _LETTER), 0, _LETTER)
    DirectButton(
        base.pixel2d,
        text="OK",
        text_font=font,
        relief="flat",
        frameColor=(1, 0.7, 0.22, 1),
        frameSize=(-2.5, 2.5, -0.55, 1.25),
        pos=(_WIDTH - _MARGIN - 42, 0, _MARGIN + 4 - height),
        scale=_LETTER,
        command=base.taskMgr.stop,
    )
    for key in ("enter", "escape", "space"):
        base.accept(key, base.taskMgr.stop)
    base.userExit = base.taskMgr.stop
    base.run()
    base.destroy()
