"""Waits that Panda3D has no call for: for the display, which it decides on only once, and for the card."""

import ctypes
import sys
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_char_p, c_int, c_ulong, c_void_p
from operator import methodcaller
from types import SimpleNamespace
from typing import Any

_CGL_SWAP_INTERVAL = 222  # kCGLCPSwapInterval
_LIBRARIES = {"win32": "opengl32", "darwin": "/System/Library/Frameworks/OpenGL.framework/OpenGL"}
_OPENGL = _LIBRARIES.get(sys.platform, "libGL.so.1")


def finish_drawing() -> None:
    """Waits until the card has done all that it was given."""
    with suppress(OSError, AttributeError):
        ctypes.CDLL(_OPENGL).glFinish()


def set_swap_interval(interval: int) -> None:
    """Of the window that was drawn last. A driver that has no such choice is left as it is."""
    with suppress(OSError, AttributeError):  # no such library, or function
        if sys.platform == "win32":
            find = ctypes.WinDLL(_OPENGL).wglGetProcAddress
            find.restype = c_void_p
            if address := find(b"wglSwapIntervalEXT"):
                ctypes.WINFUNCTYPE(c_int, c_int)(address)(interval)
        elif sys.platform == "darwin":
            cgl = ctypes.CDLL(_OPENGL)
            cgl.CGLGetCurrentContext.restype = c_void_p
            if context := cgl.CGLGetCurrentContext():
                cgl.CGLSetParameter(c_void_p(context), _CGL_SWAP_INTERVAL, ctypes.byref(c_int(interval)))
        else:
            _set_in_glx(interval)


def flush_callback() -> Callable[[object], None] | None:
    """A draw callback that has the driver begin on what it was given.

    It runs no Python, in which Ctrl-C would be raised in the middle of a frame. So it is as ctypes converts
    its argument that Panda3D is told that no state was lost, which would spoil the next draw.
    """
    with suppress(OSError, AttributeError):
        flush = ctypes.CDLL(_OPENGL).glFlush
        keeping_state: Any = SimpleNamespace(from_param=methodcaller("set_lost_state", False))
        flush.argtypes, flush.restype = [keeping_state], None
        return flush
    return None


def _set_in_glx(interval: int) -> None:
    """Not by GLX_SGI_swap_control, as Panda3D does: that refuses an interval of 0."""
    glx = ctypes.CDLL(_OPENGL)
    glx.glXGetCurrentDisplay.restype = glx.glXGetProcAddressARB.restype = c_void_p
    glx.glXGetCurrentDrawable.restype, glx.glXQueryExtensionsString.restype = c_ulong, c_char_p
    display, drawable = c_void_p(glx.glXGetCurrentDisplay()), glx.glXGetCurrentDrawable()
    if not (display and drawable):
        return
    screen = ctypes.CDLL("libX11.so.6").XDefaultScreen(display)
    extensions = (glx.glXQueryExtensionsString(display, screen) or b"").split()
    if b"GLX_EXT_swap_control" in extensions:
        address = glx.glXGetProcAddressARB(b"glXSwapIntervalEXT")
        ctypes.CFUNCTYPE(None, c_void_p, c_ulong, c_int)(address)(display, drawable, interval)
    elif b"GLX_MESA_swap_control" in extensions:
        ctypes.CFUNCTYPE(c_int, c_int)(glx.glXGetProcAddressARB(b"glXSwapIntervalMESA"))(interval)
