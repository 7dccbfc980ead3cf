"""The cheapest ways from the bot to every area, through gates that are shut now but may be opened."""

import heapq
import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.linalg import norm
from mozu.sim.autoplay.wayfinding.areas import RISK_TOLL, TOLLS, AreaGraph, Passage, Stands
from mozu.sim.layout.mover_tracks import TOGGLES
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import GONE

_GATE_TOLL, FAILURE_TOLL = 150.0, 60.0  # metres


class Gate(NamedTuple):
    """An entity that has to move or go."""

    entity: int
    may_go: bool  # it is in the way, and not a floor that is needed


class Step(NamedTuple):
    passage: Passage
    gates: tuple[Gate, ...]


class Way(NamedTuple):
    cost: float
    steps: list[Step]
    stand: Vec


class _Arrival(NamedTuple):
    cost: float
    place: Vec
    step: Step | None
    before: "_Arrival | None"


class Gates:
    """As the level stands."""

    def __init__(self, sim: Simulation, graph: AreaGraph) -> None:
        self._sim, self._graph = sim, graph
        self._bears, self._blocks = (each.tolist() for each in sim.navigation.switches)
        entities, parts = sim.built_level.entities, len(sim.built_level.collision.bvh.roots)
        self._owners = {2 * parts + number: number for number in range(len(entities))}
        for number, entity in enumerate(entities):
            self._owners |= {entity.part: number, parts + entity.part: number}
        self._steps: dict[int, list[Step]] = {}

    def steps_from(self, area: int) -> list[Step]:
        """Without those that can never be taken again."""
        if area not in self._steps:
            found = ((each, self._on(each)) for each in self._graph.passages(area))
            self._steps[area] = [Step(each, gates) for each, gates in found if gates is not None]
        return self._steps[area]

    def _on(self, passage: Passage) -> tuple[Gate, ...] | None:
        graph, states = self._graph, self._sim.state.entity_states
        if passage.entity in states and states[passage.entity].state in (*GONE, "spent"):
            return None
        shut = [
            each for each in (*graph.blockers[passage.target], passage.blocker) if each and self._blocks[each]
        ]
        gates = [Gate(self._owners.get(each, 0), True) for each in shut]
        if not self._bears[support := graph.supports[passage.target]]:
            gates.append(Gate(self._owners[support], False))
        if passage.kind == "ferry" and states[passage.entity].state == "stopped":
            gates.append(Gate(passage.entity, False))
        return tuple(gates) if all(each.may_go or self._can_move(each.entity) for each in gates) else None

    def _can_move(self, number: int) -> bool:
        track, state = self._sim.layout.tracks.get(number), self._sim.state.entity_states.get(number)
        if track is None or state is None or state.state in GONE:
            return False
        return state.state != ("closed" if track.rest == "open" else "open") or bool(
            track.wait is not None or track.flags & TOGGLES or track.mover == "lift"
        )


class WayTree:
    """Dijkstra's search over passages. Within an area the way is taken to be straight."""

    def __init__(
        self,
        graph: AreaGraph,
        gates: Gates,
        start: tuple[int, Vec],
        barred: frozenset[int],
        failures: Mapping[str, int],
    ) -> None:
        """`barred` are entities that it does not count on opening."""
        self._arrivals: dict[int, list[_Arrival]] = {}
        waiting, count = [(0.0, 0, start[0], _Arrival(0.0, start[1], None, None))], 0
        while waiting:
            cost, _, area, arrival = heapq.heappop(waiting)
            earlier = self._arrivals.setdefault(area, [])
            if any(each.cost + math.dist(each.place, arrival.place) <= cost + 1e-6 for each in earlier):
                continue
            earlier.append(arrival)
            behind = arrival.step.gates if arrival.step else ()
            for step in gates.steps_from(area):
                passage = step.passage
                if step.gates and any(each.entity in barred for each in step.gates):
                    continue
                total = cost + math.dist(arrival.place, passage.start) + TOLLS[passage.kind]
                total += math.dist(passage.start, passage.end) * (passage.kind != "touch")
                total += RISK_TOLL * (graph.is_risky[passage.target] > graph.is_risky[area])
                total += _GATE_TOLL * len([each for each in step.gates if each not in behind])
                if failures and passage.kind != "walk":
                    total += FAILURE_TOLL * failures.get(passage.title, 0)
                count += 1
                heapq.heappush(
                    waiting, (total, count, passage.target, _Arrival(total, passage.end, step, arrival))
                )

    def way_to(self, stands: Stands) -> Way | None:
        """To the best of them."""
        best: tuple[float, int, _Arrival] | None = None
        for area in np.unique(stands.areas).tolist():
            rows = np.flatnonzero(stands.areas == area)
            for arrival in self._arrivals.get(area, ()):
                costs = arrival.cost + norm(stands.points[rows] - arrival.place, axis=1) + stands.tolls[rows]
                if best is None or costs.min() < best[0]:
                    best = float(costs.min()), int(rows[costs.argmin()]), arrival
        if best is None:
            return None
        steps, arrival = [], best[2]
        while arrival.step and arrival.before:
            steps.append(arrival.step)
            arrival = arrival.before
        x, y, z = stands.points[best[1]].tolist()
        return Way(best[0], steps[::-1], (x, y, z))
