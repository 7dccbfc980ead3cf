"""Python's full collections look at every object there is, which takes a tenth of a second."""

import gc


def collect_ahead() -> None:
    """Collects now, and sets all that is left aside: those that come in play then have little to look at."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
