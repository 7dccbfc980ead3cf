"""The cheapest ways from the bot to every area, through gates that are shut now but may be opened."""

import heapq
import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.linalg import norm
from mozu.sim.autoplay.wayfinding.areas import TOLLS, AreaGraph, Passage, Stands
from mozu.sim.autoplay.wayfinding.causes import Causes, causes_of
from mozu.sim.layout.level_navmesh import RISKY
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import GONE
from mozu.sim.state.game import Creature

_GATE_TOLL, _RISK_TOLL, FAILURE_TOLL = 150.0, 80.0, 60.0  # metres of walking that it is worth to avoid each


class Gate(NamedTuple):
    """An entity that has to move or go."""

    entity: int
    may_go: bool  # it is in the way, and not a floor that is needed


class Step(NamedTuple):
    passage: Passage
    gates: tuple[Gate, ...]
    toll: float


class Way(NamedTuple):
    cost: float
    steps: list[Step]
    stand: Vec

    def passes(self, entities: frozenset[int]) -> bool:
        return any(gate.entity in entities for step in self.steps for gate in step.gates)


class _Arrival(NamedTuple):
    cost: float
    place: Vec
    step: Step | None
    before: "_Arrival | None"


class Gates:
    """As the level stands."""

    def __init__(self, sim: Simulation, me: Creature, graph: AreaGraph, failures: Mapping[str, int]) -> None:
        self._sim, self._me, self._graph, self._failures = sim, me, graph, failures
        self._bears, self._blocks = (each.tolist() for each in sim.navigation.switches)
        entities, parts = sim.built_level.entities, len(sim.built_level.collision.bvh.roots)
        self._owners = {2 * parts + number: number for number in range(len(entities))}
        for number, entity in enumerate(entities):
            leaves = () if self._is_gone(number) else sim.layout.groups.get(number, ())
            leader = next((each for each in leaves if not self._is_gone(each)), number)
            self._owners |= dict.fromkeys((entity.part, parts + entity.part), leader)
        self._hazards = [
            np.add(bounds, ((-1.0, -1.0, -2.0), (1.0, 1.0, 1.0))).tolist()
            for number in sim.layout.triggers
            if (bounds := entities[number].bounds)
            and entities[number].classname in RISKY
            and not self._is_gone(number)
        ]
        self._steps: dict[int, list[Step]] = {}
        self._causes: dict[Gate, Causes] = {}

    def causes(self, gate: Gate) -> Causes:
        if gate not in self._causes:
            self._causes[gate] = causes_of(self._sim, self._me, *gate)
        return self._causes[gate]

    def steps_from(self, area: int) -> list[Step]:
        """Without those that can never be taken again."""
        if area not in self._steps:
            found = (
                (each, self._on(each))
                for each in self._graph.passages(area)
                if not self._is_gone(each.entity)
            )
            self._steps[area] = [
                Step(each, gates, self._toll(area, each))
                for each, gates in found
                if all(any(self.causes(gate)) for gate in gates)
            ]
        return self._steps[area]

    def _on(self, passage: Passage) -> tuple[Gate, ...]:
        graph, blockers = self._graph, (*self._graph.blockers[passage.target], *passage.blockers)
        gates = [Gate(self._owners.get(each, 0), True) for each in blockers if self._blocks[each]]
        if not self._bears[support := graph.supports[passage.target]]:
            gates.append(Gate(self._owners[support], False))
        if passage.kind == "ferry" and self._sim.state.entity_states[passage.entity].state == "stopped":
            gates.append(Gate(passage.entity, False))
        return tuple(gates)

    def _toll(self, area: int, passage: Passage) -> float:
        toll = TOLLS[passage.kind] + math.dist(passage.start, passage.end) * (passage.kind != "touch")
        if passage.kind != "walk":
            toll += FAILURE_TOLL * (self._failures.get(passage.title, 0) + bool(passage.blockers))
        if self._graph.is_risky[passage.target] > self._graph.is_risky[area]:
            toll += _RISK_TOLL * any(
                all(a <= x <= b for a, x, b in zip(low, passage.end, high, strict=True))
                for low, high in self._hazards
            )
        return toll

    def _is_gone(self, number: int) -> bool:
        state = self._sim.state.entity_states.get(number)
        return state is not None and state.state in (*GONE, "spent")


class WayTree:
    """Dijkstra's search over passages. Within an area the way is taken to be straight."""

    def __init__(self, gates: Gates, start: tuple[int, Vec], barred: frozenset[int]) -> None:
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
                total = cost + math.dist(arrival.place, passage.start) + step.toll
                total += _GATE_TOLL * len([each for each in step.gates if each not in behind])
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
