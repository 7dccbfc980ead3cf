"""The next thing to do on the way to the exit, found by working back from it.

The way there is planned as if every gate could be opened. For each gate on it, so is the way to something
that opens that gate, without passing through it; and so on, until a way has no gates.
"""

from typing import NamedTuple

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.linalg import norm
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.sim.ai.soldier import above
from mozu.sim.ai.tactical_queries import EYES
from mozu.sim.autoplay import weapons
from mozu.sim.autoplay.bot import Bot, spelled
from mozu.sim.autoplay.wayfinding.areas import Passage, Stands, area_graph
from mozu.sim.autoplay.wayfinding.causes import Deed, causes_of
from mozu.sim.autoplay.wayfinding.search import FAILURE_TOLL, Gate, Gates, Way, WayTree
from mozu.sim.autoplay.wayfinding.stunts import carrier_of
from mozu.sim.entities.breakable import BARREL_BLAST
from mozu.sim.entities.progress import open_exits
from mozu.sim.state.pilot import BotGoal

_MOST_SEARCHES = 40  # for one decision
_RANGE, _ARMS_LENGTH = 35.0, 1.3  # metres from which it shoots, and strikes
_OFF_THE_DECK = 500.0  # metres that it is worth to start a lift from aboard it


def seek_exit(bot: Bot) -> BotGoal | None:
    """On a level made for another game."""
    sim = bot.sim
    if sim.level.rules == "mozu" or sim.state.setup.is_mode or not bot.may_try("the exit"):
        return None
    bot.pilot.anchor = bot.here
    if (carrier := carrier_of(bot)) is not None:
        return BotGoal("board", "be carried", bot.here, within=100.0, entity=carrier, rest=0.0)
    deeds = [deed for each in open_exits(sim) for deed in causes_of(sim, bot.me, each).deeds]
    if deeds and (plan := _Quest(bot).do_any(deeds, frozenset())):
        return plan.first
    if deeds:
        bot.note("sees no way to the exit")
    bot.rest("the exit", 10.0)
    return None


class _Plan(NamedTuple):
    first: BotGoal
    opens: frozenset[int]  # all the gates that it counts on


class _Quest:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._sim, self._graph = bot, bot.sim, area_graph(bot.sim)
        self._gates = Gates(bot.sim, bot.me, self._graph, bot.pilot.failures)
        self._start = int(self._graph.of_polygons[bot.sim.nav.polygon_at(_floor_of(bot))]), bot.here
        self._trees: dict[frozenset[int], WayTree] = {}
        self._stands: dict[Deed, Stands] = {}
        self._plans: dict[Gate, _Plan] = {}
        self._hopeless: dict[Gate, frozenset[int]] = {}  # without these

    def do_any(self, deeds: list[Deed], barred: frozenset[int], deck: int | None = None) -> _Plan | None:
        """`barred` are gates that it may not count on, and `deck` the best area to do it from."""
        while found := self._cheapest(deeds, barred, deck):
            if isinstance(plan := self._follow(*found, barred), _Plan):
                return plan
            barred |= {plan.entity}
        return None

    def _cheapest(
        self, deeds: list[Deed], barred: frozenset[int], deck: int | None
    ) -> tuple[Way, Deed] | None:
        """A search that barred fewer gates will do, if its answer passes none of the rest."""
        failures, known = (
            self._bot.pilot.failures,
            max((e for e in self._trees if e <= barred), key=len, default=barred),
        )
        for each in (known, barred):
            if each not in self._trees:
                if len(self._trees) >= _MOST_SEARCHES:
                    return None
                self._trees[each] = WayTree(self._gates, self._start, each)
            ways = [
                (way, deed)
                for deed in deeds
                if (way := self._trees[each].way_to(self._stands_for(deed, deck)))
            ]
            best = min(
                ways, key=lambda w: w[0].cost + FAILURE_TOLL * failures.get(w[1].title, 0), default=None
            )
            if best is None or not best[0].passes(barred):
                return best
        return None

    def _follow(self, way: Way, deed: Deed, barred: frozenset[int]) -> _Plan | Gate:
        """Or else a gate on the way that cannot be opened."""
        first: BotGoal | None = None
        leap: BotGoal | None = None
        area, opens = self._start[0], frozenset[int]()
        for passage, gates, _ in way.steps:
            for gate in gates:
                if gate.entity not in opens:
                    if (plan := self._open(gate, passage, area, barred)) is None:
                        return gate
                    opens |= plan.opens | {gate.entity}
                    first = first or (leap if leap and plan.first.task in ("await", "board") else plan.first)
            if passage.kind != "walk" and not first:
                leap = leap or _goal_for(passage)
            area = passage.target
        aim = deed.middle if deed.task != "touch" else _nearest_in(deed, above(way.stand, 1.0))
        return _Plan(
            first or leap or BotGoal(deed.task, deed.title, way.stand, aim, 0.2, deed.entity, rest=0.0), opens
        )

    def _open(self, gate: Gate, passage: Passage, area: int, barred: frozenset[int]) -> _Plan | None:
        deeds, is_under_way = self._gates.causes(gate)
        is_ride = passage.kind == "board" and passage.entity in self._sim.layout.groups.get(gate.entity, ())
        if is_ride and (
            is_under_way or any(each.task == "touch" and each.entity == gate.entity for each in deeds)
        ):
            return _Plan(_goal_for(passage), frozenset())
        if is_under_way:
            title = f"wait for the way at {spelled(passage.start)}"
            return _Plan(BotGoal("await", title, passage.start, passage.end, 1.5, rest=0.0), frozenset())
        if gate in self._plans and not (is_ride or self._plans[gate].opens & barred):
            return self._plans[gate]
        if gate in self._hopeless and self._hopeless[gate] <= barred:
            return None
        if plan := self.do_any(deeds, barred | {gate.entity}, area if is_ride else None):
            self._plans[gate] = plan
        else:
            self._hopeless[gate] = barred
        return plan

    def _stands_for(self, deed: Deed, deck: int | None) -> Stands:
        """After each failure, a nearer place is worth more."""
        if deed not in self._stands and deed.task in ("shoot", "hunt"):
            self._stands[deed] = self._vantages(deed)
        elif deed not in self._stands:
            self._stands[deed] = self._graph.stands_by(deed.low, deed.high, self._sim.level.collision.bvh)
        areas, points, tolls = self._stands[deed]
        tolls = tolls * (1.5 + 2 * self._bot.pilot.failures.get(deed.title, 0))
        return Stands(areas, points, tolls if deck is None else tolls + _OFF_THE_DECK * (areas != deck))

    def _vantages(self, deed: Deed) -> Stands:
        """From which it shows."""
        collision, bot = self._sim.level.collision, self._bot
        areas, points, tolls = self._graph.stands_round(deed.middle, _RANGE)
        eyes, ends = np.add(points, (0.0, 0.0, EYES)), np.tile(deed.middle, (len(points), 1))
        rays = cast_rays(collision.bvh, eyes, ends, int(CollisionMask.BULLETS))
        shows = (
            rays.triangles < 0 if deed.task == "hunt" else collision.entities[rays.triangles] == deed.entity
        )
        shows &= (deed.task == "hunt") | (rays.triangles >= 0)
        if deed.task == "shoot" and self._sim.level.entities[deed.entity].classname == "misc_barrel":
            tolls = tolls + 200.0 * (norm(points - deed.middle, axis=1) < BARREL_BLAST.radius + 2.0)
        if not weapons.has_rounds(bot):
            tolls = tolls + 500.0 * (rays.distances > _ARMS_LENGTH)
        return Stands(areas[shows], points[shows], tolls[shows])


def _floor_of(bot: Bot) -> Vec:
    """Under one who is swimming or falling, it may be far down."""
    bed, ends = None, (above(bot.here, 0.3), above(bot.here, -60.0))
    if not bot.sim.state.bodies["on_ground"][bot.me.number]:
        bed = bot.sim.level.collision.trace(*ends, CollisionMask.CREATURES)
    return bed.position if bed else bot.here


def _goal_for(passage: Passage) -> BotGoal:
    assert passage.kind != "walk"
    return BotGoal(passage.kind, passage.title, passage.start, passage.end, 0.25, passage.entity, rest=0.0)


def _nearest_in(deed: Deed, point: Vec) -> Vec:
    x, y, z = np.clip(point, deed.low, deed.high).tolist()
    return x, y, z
