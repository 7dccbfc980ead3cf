"""Standard output, which carries only JSON: one object a line."""

import json
from typing import Any

from mozu.core.plain_data import to_plain


class OutputError(Exception):
    """Its disk is full, or whoever was reading has gone. Nothing is worth doing after that."""


def print_json(fields: dict[str, Any]) -> None:
    try:
        print(json.dumps(to_plain(fields)), flush=True)
    except OSError as error:
        raise OutputError(error.strerror) from error
