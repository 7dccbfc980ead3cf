"""Panda3D keeps one copy of each render state and transform, and sweeps its tables for the unused."""

from panda3d.core import ConfigVariableDouble, RenderState, TransformState

_RATE = ConfigVariableDouble("garbage-collect-states-rate")
SHARE_A_FRAME = 0.05  # of the tables. Nearly all in them is the level's own, and stays.


def sweep_some() -> None:
    """For a frame without Panda3D's own tasks, one of which does this."""
    TransformState.garbage_collect()
    RenderState.garbage_collect()


def sweep_all() -> None:
    """A sweep frees only what the last let go of: a state, then its attributes and their textures."""
    _RATE.value = 1.0
    try:
        TransformState.garbage_collect()
        while RenderState.garbage_collect():
            pass
    finally:
        _RATE.clear_local_value()
