"""`python -m mozu`, which also tells the launcher how it ended, in lines of standard error."""

import json
import sys
import traceback
from contextlib import suppress

MARK = "\x1emozu-ended "


def _tell(**facts: object) -> None:
    print(MARK + json.dumps(facts), file=sys.stderr, flush=True)


def tell_of(error: Exception) -> None:
    _tell(error="".join(traceback.format_exception_only(error)).strip())  # in case the game is too broken
    with suppress(ImportError):
        _tell_words(error)


def _tell_words(error: Exception) -> None:
    from mozu.core.content.phrases import text_of, values_of
    from mozu.core.errors import MozuError
    from mozu.core.player_errors import disk_fault, words_of

    if isinstance(error, MozuError):
        _tell(text=text_of(words := words_of(error)), values=values_of(words))
    elif isinstance(error, OSError) and error.filename:
        fault = disk_fault("launch.unwritable", error.filename, error)
        if fault.values["reason"] != "error.disk.other":
            _tell(text=fault.text, values=fault.values)


def main() -> int:
    try:
        from mozu.app.cli import main

        status = main(on_error=tell_of)
    except Exception as error:
        traceback.print_exc()
        tell_of(error)
        return 1
    _tell(has_returned=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
