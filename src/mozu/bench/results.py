"""What a benchmark finds, and what it was meant to find."""

import math
from dataclasses import dataclass, field
from typing import Any

UNITS = {"s": 1.0, "ms": 1e-3, "us": 1e-6}  # in seconds


@dataclass(slots=True)
class Result:
    """Where there is a peer the less is the better, but for frames a second."""

    input: str
    unit: str
    ours: float
    peer: float | None = None
    peer_name: str | None = None
    check: str = ""  # how the two sides' answers compare, or what else was seen
    is_sound: bool = True  # they agree
    parts: list["Result"] = field(default_factory=list)  # the same on other inputs, or what it is made of

    @property
    def ratio(self) -> float | None:
        if self.peer is None:
            return None
        return self.ours / self.peer if self.unit == "fps" else self.peer / self.ours

    @property
    def worst(self) -> "Result":
        """This, or the part whose ratio is lowest: the same work on another level."""
        return min((self, *self.parts), key=lambda result: result.ratio or math.inf)

    def agree(self, share: float, least: float, what: str) -> None:
        """Notes the share of the answers that were alike."""
        self.check, self.is_sound = f"{share:.2%} {what}", bool(share >= least)

    def all_are_sound(self) -> bool:
        return self.is_sound and all(part.all_are_sound() for part in self.parts)

    def fields(self) -> dict[str, Any]:
        return {
            "unit": self.unit,
            "ours": _rounded(self.ours),
            "peer": _rounded(self.peer),
            "peer_name": self.peer_name,
            "ratio": _rounded(self.ratio),
            "input": self.input,
            "check": self.check,
            "sound": self.is_sound,
            "parts": [part.fields() for part in self.parts],
        }


def headed_by_first(results: list[Result]) -> Result:
    results[0].parts += results[1:]
    return results[0]


@dataclass(frozen=True, slots=True)
class Target:
    bound: float
    kind: str = "ratio"  # the least ratio; or the "least" or the "most" for our own figure

    def is_met(self, result: Result) -> bool | None:
        """A ratio must hold on every level. None if it takes a peer that is absent."""
        if self.kind == "ratio":
            ratio = result.worst.ratio
            return None if ratio is None else bool(ratio >= self.bound)
        return bool(result.ours >= self.bound if self.kind == "least" else result.ours <= self.bound)

    def __str__(self) -> str:
        return f"{self.bound:g}x the peer" if self.kind == "ratio" else f"at {self.kind} {self.bound:g}"


def _rounded(value: float | None) -> float | None:
    return None if value is None else float(f"{value:.4g}")
