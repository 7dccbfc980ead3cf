"""Where each panel of the HUD goes. It knows only rectangles, in whole pixels from the top left corner.

A panel goes to its anchor, or else stacks beside what is there, or else takes a smaller size. When even that
fails, the least important are left out.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, Protocol

Size = tuple[int, int]
# `above` and `below` are beside the crosshair. `centre` covers it, and never stacks.
Anchor = Literal[
    "top left", "top", "top right", "left", "right", "bottom left", "bottom", "bottom right",
    "above", "below", "centre",
]  # fmt: skip

_MARGIN, _GAP, _RING = 28, 6, 100  # designed pixels
_LARGEST_MARGIN, _LARGEST_RING = 0.045, 0.14  # shares of the window's shorter side
_CLEAR = 1.18  # of the ring's radius, so as to hold the marks on it
_REACH, _LEAST_REACH = 2.0, 1200  # the area's width: in window heights, and in designed pixels
_FLANK = 0.26, 0.44  # of the area's width or its height, whichever gives more
_ACROSS = 3.0  # what a pixel across a panel's stack costs, where one along it costs 1
_SHRINKING = 0.2  # what each smaller size costs, as a share of the area's height


class Rect(NamedTuple):
    """`right` and `bottom` are the first column and row outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> Size:
        return self.right - self.left, self.bottom - self.top

    def overlaps(self, other: "Rect", gap: int = 0) -> bool:
        return (
            self[0] < other[2] + gap
            and other[0] < self[2] + gap
            and self[1] < other[3] + gap
            and other[1] < self[3] + gap
        )

    def holds(self, other: "Rect") -> bool:
        return self[0] <= other[0] and self[1] <= other[1] and other[2] <= self[2] and other[3] <= self[3]

    def joined(self, other: "Rect") -> "Rect":
        return Rect(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class Panel(NamedTuple):
    id: str
    anchor: Anchor
    priority: int  # a higher one is nearer its anchor, and is the last to be left out
    width: int = 400  # the designed pixels at which its text wraps
    is_steady: bool = False  # it stays on show, so those that come and go make way for it
    stacks_sideways: bool = False
    covers_crosshair: bool = False  # if it must; for when nobody is aiming


class Sizes(Protocol):
    """Those that a panel can take, the best first. Each may be worked out only when it is asked for."""

    def __len__(self) -> int: ...
    def __getitem__(self, step: int, /) -> Size: ...


class Place(NamedTuple):
    rect: Rect
    step: int  # which of the panel's sizes


class Stage(NamedTuple):
    """What a window offers."""

    screen: Rect
    area: Rect  # that panels keep to
    clear: Rect  # round the crosshair
    ring: int  # the radius of the marks round the crosshair
    gap: int

    @classmethod
    def of(cls, width: int, height: int, unit: float) -> "Stage":
        """`unit` is the pixels to a designed one."""
        shorter, x, y = min(width, height), width // 2, height // 2
        margin = round(min(_MARGIN * unit, _LARGEST_MARGIN * shorter))
        side = margin + max(width - round(max(_REACH * height, _LEAST_REACH * unit)), 0) // 2
        ring = round(min(_RING * unit, _LARGEST_RING * shorter))
        half = math.ceil(_CLEAR * ring) + 1
        return cls(
            Rect(0, 0, width, height),
            Rect(side, margin, width - side, height - margin),
            Rect(x - half, y - half, x + half, y + half),
            ring,
            max(round(_GAP * unit), 2),
        )

    def home(self, anchor: Anchor, size: Size) -> Rect:
        (width, height), area, words = size, self.area, anchor.split()
        x, y = (self.screen.right - width) // 2, (self.screen.bottom - height) // 2
        across = {"left": area.left, "right": area.right - width}
        down = {"top": area.top, "above": self.clear.top - self.gap - height}
        down |= {"bottom": area.bottom - height, "below": self.clear.bottom + self.gap}
        x, y = across.get(words[-1], x), down.get(words[0], y)
        return Rect(x, y, x + width, y + height)

    def widest(self, panel: Panel) -> int:
        """Steady panels at the sides leave the middle to what must be read."""
        width, height = self.area.size
        is_flank = panel.is_steady and panel.anchor.endswith(("left", "right"))
        return min(round(max(_FLANK[0] * width, _FLANK[1] * height)), width) if is_flank else width

    def side_of(self, panel: Panel, home: Rect) -> Rect:
        """Where a panel may go. The eye would not look for it beyond the crosshair."""
        area, words, middle = self.area, panel.anchor.split(), self.screen.bottom // 2
        if (width := max(self.widest(panel), home.size[0])) < area.size[0]:
            left = area.left if words[-1] == "left" else area.right - width
            return area._replace(left=left, right=left + width)
        if words[0] in ("top", "above"):
            return area._replace(bottom=min(max(middle, home.bottom), area.bottom))
        if words[0] in ("bottom", "below"):
            return area._replace(top=max(min(middle, home.top), area.top))
        return area


def lay_out(stage: Stage, panels: Mapping[Panel, Sizes], before: Mapping[str, Place]) -> dict[str, Place]:
    """By id, for those that there is room for. `before` is the last answer for this stage."""
    ranked = sorted(panels, key=lambda panel: (-panel.priority, panel.id))
    best: dict[str, Place] = {}
    for order, squeezed, kept in _attempts(ranked, _staying(panels, before)):
        places: dict[str, Place] = {}
        for panel in order:
            sizes, taken = panels[panel], [place.rect for place in places.values()]
            taken += [stage.clear] * (panel.anchor != "centre" and not panel.covers_crosshair)
            first = round(squeezed.get(panel.id, 0.0) * (len(sizes) - 1))
            old = kept.get(panel.id)
            if old and not any(old.rect.overlaps(other, stage.gap) for other in taken):
                places[panel.id] = old
            elif place := _best_place(stage, panel, sizes, first, taken):
                places[panel.id] = place
        if len(places) == len(ranked):
            return places
        best = max(best, places, key=lambda shown: [panel.id in shown for panel in ranked])
    return best


def _staying(panels: Mapping[Panel, Sizes], before: Mapping[str, Place]) -> dict[str, Place]:
    """Those of the same size keep their places, but the steady go home as soon as there may be more room."""
    same = {
        panel: old
        for panel, sizes in panels.items()
        if (old := before.get(panel.id)) and old.step < len(sizes) and sizes[old.step] == old.rect.size
    }
    return {panel.id: old for panel, old in same.items() if len(same) == len(before) or not panel.is_steady}


def _attempts(
    ranked: list[Panel], before: Mapping[str, Place]
) -> Iterator[tuple[list[Panel], dict[str, float], Mapping[str, Place]]]:
    """The least disturbing first: an order, how far down its sizes each starts, and who may stay put."""
    steady_first = sorted(ranked, key=lambda panel: (panel.anchor != "centre", not panel.is_steady))
    passing = [panel.id for panel in ranked if not panel.is_steady]
    yield steady_first, {}, before
    if before:
        yield steady_first, {}, {}
    yield steady_first, dict.fromkeys(passing, 0.5), {}
    yield steady_first, {panel.id: 0.5 for panel in ranked}, {}
    yield steady_first, {panel.id: 0.8 for panel in ranked}, {}
    yield ranked, {panel.id: 1.0 for panel in ranked}, {}


def _best_place(stage: Stage, panel: Panel, sizes: Sizes, first: int, taken: list[Rect]) -> Place | None:
    weights = (1.0, 2 * _ACROSS) if panel.stacks_sideways else (_ACROSS, 1.0)
    best, least = None, math.inf
    for step in range(first, len(sizes)):
        shrinking = (step - first) * _SHRINKING * stage.area.size[1]
        if shrinking >= least:
            break
        limit = 1.0 if panel.anchor == "centre" else least - shrinking
        home = stage.home(panel.anchor, sizes[step])
        if found := nearest_free(home, stage.side_of(panel, home), taken, stage.gap, limit, weights):
            best, least = Place(found[0], step), found[1] + shrinking
    return best


def nearest_free(
    home: Rect,
    area: Rect,
    taken: Iterable[Rect],
    gap: int,
    limit: float = math.inf,
    weights: tuple[float, float] = (1.0, 1.0),
) -> tuple[Rect, float] | None:
    """The cheapest place for `home` that is in the area and clear of the rest, and what the move costs.

    A pixel across and a pixel down cost their `weights`. There is none if it would cost `limit` or more.
    """
    near = [other for other in taken if limit == math.inf or home.overlaps(other, gap + math.ceil(limit))]
    if area.holds(home) and not any(home.overlaps(other, gap) for other in near):
        return home, 0.0
    (width, height), best = home.size, None
    lefts = {min(max(home.left, area.left), area.right - width)}
    lefts.update(x for other in near for x in (other.right + gap, other.left - gap - width))
    for x in sorted(lefts, key=lambda x: (abs(x - home.left), x)):
        if (sideways := weights[0] * abs(x - home.left)) >= limit:
            break
        if not area.left <= x <= area.right - width:
            continue
        # The tops that those in this column rule out.
        spans = [
            (other.top - gap - height, other.bottom + gap)
            for other in near
            if other.left - gap - width < x < other.right + gap
        ]
        tops = {min(max(home.top, area.top), area.bottom - height)}.union(*spans)
        for y in sorted(tops, key=lambda y: (abs(y - home.top), y)):
            if (cost := sideways + weights[1] * abs(y - home.top)) >= limit:
                break
            if area.top <= y <= area.bottom - height and not any(low < y < high for low, high in spans):
                best, limit = (Rect(x, y, x + width, y + height), cost), cost
    return best
