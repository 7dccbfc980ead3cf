"""Runs benchmarks and prints what they find: as JSON on standard output, or for people on standard error."""

import json
import logging
import sys
from collections.abc import Sequence

from mozu.bench.catalog import AGAINST, BENCHMARKS, ONLY_BY_NAME
from mozu.bench.checkouts import Checkout
from mozu.bench.context import BenchContext
from mozu.bench.results import Result, Target
from mozu.core.errors import MozuError, did_you_mean

_VERDICTS = {True: "met", False: "MISSED", None: "no peer is installed"}
log = logging.getLogger(__name__)


def chosen(names: Sequence[str], other: Checkout | None = None) -> list[str]:
    """Raises MozuError."""
    for name in names:
        if name not in BENCHMARKS:
            hint = did_you_mean(name, BENCHMARKS) or f"; there are {', '.join(BENCHMARKS)}"
            raise MozuError(f"there is no benchmark '{name}'{hint}")
    usual = list(AGAINST) if other else [name for name in BENCHMARKS if name not in ONLY_BY_NAME]
    return list(dict.fromkeys(names)) or usual


def report(context: BenchContext, names: list[str], as_json: bool, other: Checkout | None = None) -> bool:
    """Whether every one ran, and got the same answers as its peer. A target that is missed is no failure."""
    is_well = True
    for name in names:
        benchmark = BENCHMARKS[name]
        target = AGAINST.get(name, Target(1)) if other else benchmark.target
        try:
            result = other.race(name) if other else benchmark.run(context)
        except MozuError as error:
            log.error("%s: %s", name, error)
            is_well = False
            continue
        is_met, is_well = target.is_met(result), is_well and result.all_are_sound()
        if as_json:
            fields = {"name": name, **result.fields(), "target": str(target), "met": is_met}
            print(json.dumps(fields), flush=True)
        else:
            title = f"{name}: {benchmark.work}. Target: {target}, {_VERDICTS[is_met]}."
            if result.parts and (worst := result.worst).ratio is not None:
                title += f" At worst {worst.ratio:.2f}x, on {worst.input}."
            print(title, *_lines(result, "  "), sep="\n", file=sys.stderr, flush=True)
    return is_well


def _lines(result: Result, indent: str) -> list[str]:
    line = f"{indent}{result.ours:9.4g} {result.unit:3} {result.input}"
    if result.ratio is not None:
        line += f": {result.ratio:.2f}x {result.peer_name} at {result.peer:.4g} {result.unit}"
    if result.check:
        line += f" ({'' if result.is_sound else 'THEY DISAGREE: '}{result.check})"
    return [line, *(each for part in result.parts for each in _lines(part, indent + "  "))]
