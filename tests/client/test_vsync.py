import ctypes
import sys
from unittest.mock import MagicMock

import pytest

from mozu.client.vsync import set_swap_interval


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for GLX")
@pytest.mark.parametrize(
    ("extensions", "wanted"),
    [
        (b"GLX_MESA_swap_control GLX_EXT_swap_control", [(7, 9, 0), (7, 9, 1)]),
        (b"GLX_MESA_swap_control GLX_EXT_swap_control_tear", [(0,), (1,)]),
        (b"GLX_OML_swap_method", []),
    ],
)
def test_the_swap_interval_is_set_by_whichever_extension_the_driver_has(monkeypatch, extensions, wanted):
    calls, glx = [], MagicMock()
    arguments = {b"EXT": (ctypes.c_void_p, ctypes.c_ulong, ctypes.c_int), b"MESA": (ctypes.c_int,)}
    functions = {
        b"glXSwapInterval" + name: ctypes.CFUNCTYPE(None, *kinds)(lambda *given: calls.append(given))
        for name, kinds in arguments.items()
    }
    glx.glXGetCurrentDisplay.return_value, glx.glXGetCurrentDrawable.return_value = 7, 9
    glx.glXQueryExtensionsString.return_value = extensions
    glx.glXGetProcAddressARB.side_effect = lambda name: ctypes.cast(functions[name], ctypes.c_void_p).value
    monkeypatch.setattr(ctypes, "CDLL", lambda _name: glx)
    set_swap_interval(0)
    set_swap_interval(1)
    assert calls == wanted
