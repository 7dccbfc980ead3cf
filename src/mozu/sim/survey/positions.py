"""Places chosen for what shows from them: overlooks that watch some ground, and outskirts that hide."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.linalg import norm
from mozu.sim.ai.visibility import are_in_view
from mozu.sim.angles import angles_towards
from mozu.sim.simulation import Simulation
from mozu.sim.survey.ground import UP, Ground, ground_of

_MOST_TRIED = 500
_EYES, _CHEST, _KNEES = 1.6, 1.2, 0.7  # metres above the floor
_COVER_WITHIN = 2.2  # metres
_GOOD_HEIGHT = 4.0  # metres above what is watched, beyond which more is no better
_FELT = 5.0  # metres within which a man is found out, wall or no wall
_SEEN = 70.0  # and beyond which he is not


@dataclass(frozen=True, slots=True)
class Search:
    """Lengths are metres; `nearest` and `furthest` are on foot from the centre."""

    centre: Vec
    count: int
    nearest: float
    furthest: float
    apart: float  # from one another and from those that are taken
    taken: list[Vec]
    hidden_from: list[Vec]


class Overlook(NamedTuple):
    position: Vec
    heading: float
    view: float  # the share of the targets that show
    height: float  # above them
    has_cover: bool
    walk: float


def find_overlooks(
    sim: Simulation, search: Search, targets: list[Vec], ranges: tuple[float, float], height_worth: float
) -> list[Overlook]:
    """The best first: by what shows within those ranges, then by height, cover and a wall at hand."""
    ground = ground_of(sim)
    rows, walks = _candidates(sim, ground, search, least_clearance=0.45)
    points, aims = ground.points[rows], np.array(targets, np.float64).reshape(-1, 3)
    spans = aims - points[:, None]
    distances = norm(spans)
    shows = (distances >= max(ranges[0], 0.5)) & (distances <= ranges[1])
    posts, seen = np.nonzero(shows)
    shows[posts, seen] = are_in_view(sim, points[posts] + _EYES * UP, aims[seen] + _CHEST * UP)
    counts = np.count_nonzero(shows, axis=1)
    rows, points, spans, distances, shows, counts = (
        each[counts > 0] for each in (rows, points, spans, distances, shows, counts)
    )
    if not len(rows):
        return []
    # He faces the middle one of those that he sees.
    middles = (shows.cumsum(axis=1) > counts[:, None] // 2).argmax(axis=1)
    faced = spans[np.arange(len(rows)), middles]
    knees = points + _KNEES * UP
    has_cover = ~are_in_view(sim, knees, knees + faced / norm(faced, keepdims=True) * _COVER_WITHIN)
    merits = (
        counts / counts.max()
        + height_worth * np.clip(-faced[:, 2] / _GOOD_HEIGHT, -1.0, 1.0)
        + 0.35 * has_cover
        + 0.2 * (ground.clearances[rows] < 1.6)
        - 0.3 * (ground.fullness[rows] < 0.25)
        - 0.2 * walks[rows] / max(search.furthest, 1.0)
    )
    return [
        Overlook(
            ground.point(rows[best]),
            angles_towards((0.0, 0.0, 0.0), tuple(faced[best].tolist()))[0],
            int(counts[best]) / len(aims),
            -float(faced[best, 2]),
            bool(has_cover[best]),
            float(walks[rows[best]]),
        )
        for best in _best_apart(points, merits, search)
    ]


def find_outskirts(sim: Simulation, search: Search) -> list[tuple[Vec, float]]:
    """With room for a few men, each as far from those before it as can be; and the walk to each."""
    ground = ground_of(sim)
    rows, walks = _candidates(sim, ground, search, least_clearance=0.9)
    rows = rows[ground.fullness[rows] >= 0.4]
    points, found = ground.points[rows], list[tuple[Vec, float]]()
    gaps = _gaps(points, search.taken)
    merits = gaps if search.taken else walks[rows]
    while len(found) < search.count and gaps.max(initial=0.0) >= max(search.apart, 0.1):
        best = int(np.where(gaps >= max(search.apart, 0.1), merits, -1.0).argmax())
        found.append((ground.point(rows[best]), float(walks[rows[best]])))
        merits = gaps = np.minimum(gaps, norm(points - points[best]))
    return found


def are_unseen(sim: Simulation, points: F64, watchers: list[Vec]) -> Bools:
    """Whether men who stand there and at those places are out of one another's sight."""
    is_unseen = _gaps(points, watchers) > _FELT
    for watcher in watchers:
        rows = np.flatnonzero(is_unseen & (norm(points - watcher) < _SEEN))
        heads = np.tile(watcher + _EYES * UP, (len(rows), 1))
        is_unseen[rows] = ~are_in_view(sim, points[rows] + _EYES * UP, heads)
    return is_unseen


def _candidates(sim: Simulation, ground: Ground, search: Search, least_clearance: float) -> tuple[I64, F64]:
    """Their waypoints, and the walks to all."""
    walks = ground.walks(ground.nearest(search.centre), search.furthest)
    is_in_reach = (walks >= search.nearest) & (walks <= search.furthest)
    rows = np.flatnonzero(is_in_reach & (ground.clearances >= least_clearance))
    if len(rows) > _MOST_TRIED:  # evenly, but a small tower must not be missed
        highest = rows[np.argsort(-ground.points[rows, 2], kind="stable")[: _MOST_TRIED // 5]]
        rows = np.union1d(rows[np.arange(_MOST_TRIED) * len(rows) // _MOST_TRIED], highest)
    rows = rows[_gaps(ground.points[rows], search.taken) >= search.apart]
    return rows[are_unseen(sim, ground.points[rows], search.hidden_from)], walks


def _best_apart(points: F64, merits: F64, search: Search) -> list[int]:
    chosen: list[int] = []
    while len(chosen) < search.count and merits.max() > -np.inf:
        chosen.append(best := int(merits.argmax()))
        merits = np.where(norm(points - points[best]) < max(search.apart, 0.1), -np.inf, merits)
    return chosen


def _gaps(points: F64, others: list[Vec]) -> F64:
    return norm(points[:, None] - np.reshape(others, (1, -1, 3))).min(axis=1, initial=np.inf)
