"""The next thing to do on the way to the exit, found by working back from it.

The way there is planned as if every gate could be opened. For each gate on it, so is the way to something
that opens that gate, without passing through it; and so on, until a way has no gates.
"""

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
_TASKS = {"touch": "touch", "ride": "board", "jump": "jump", "fall": "fall", "swim": "swim", "ferry": "ferry"}


def seek_exit(bot: Bot) -> BotGoal | None:
    """On a level made for another game."""
    sim = bot.sim
    if sim.level.rules == "mozu" or sim.state.setup.is_mode or not bot.may_try("the exit"):
        return None
    bot.pilot.anchor = bot.here
    if (carrier := carrier_of(bot)) is not None:
        return BotGoal("board", "be carried", bot.here, within=100.0, entity=carrier, rest=0.0)
    deeds = [deed for each in open_exits(sim) for deed in causes_of(sim, bot.me, each).deeds]
    if goal := deeds and _Quest(bot).do_any(deeds, frozenset()):
        return goal
    if deeds:
        bot.note("sees no way to the exit")
    bot.rest("the exit", 4.0)
    return None


class _Quest:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._sim, self._graph = bot, bot.sim, area_graph(bot.sim)
        self._gates = Gates(bot.sim, self._graph)
        floor = self._sim.level.collision.trace(
            above(bot.here, 0.3), above(bot.here, -60.0), CollisionMask.CREATURES
        )
        is_afloat = floor is not None and self._sim.state.bodies["is_swimming"][bot.me.number]
        polygon, _ = self._sim.nav._locate(floor.position if floor and is_afloat else bot.here)
        self._start = int(self._graph.of_polygons[polygon]), bot.here
        self._trees: dict[frozenset[int], WayTree] = {}
        self._stands: dict[Deed, Stands] = {}
        self._opened: dict[tuple[Gate, frozenset[int]], BotGoal | None] = {}

    def do_any(self, deeds: list[Deed], barred: frozenset[int], deck: int | None = None) -> BotGoal | None:
        """The first step towards one of them. `deck` is the area that it had better be done from."""
        while deeds and (tree := self._tree(barred)):
            ways = [(way, deed) for deed in deeds if (way := tree.way_to(self._stands_for(deed, deck)))]
            if not ways:
                return None
            failures = self._bot.pilot.failures
            way, deed = min(
                ways, key=lambda each: each[0].cost + FAILURE_TOLL * failures.get(each[1].title, 0)
            )
            goal = self._follow(way, deed, barred)
            if isinstance(goal, BotGoal):
                return goal
            barred |= {goal.entity}
        return None

    def _follow(self, way: Way, deed: Deed, barred: frozenset[int]) -> BotGoal | Gate:
        """Its first step, or a gate on it that cannot be opened."""
        first: BotGoal | None = None
        leap: BotGoal | None = None
        area, opened = self._start[0], set()
        for passage, gates in way.steps:
            for gate in gates:
                if gate.entity not in opened:
                    opened.add(gate.entity)
                    if (goal := self._open(gate, passage, area, barred)) is None:
                        return gate
                    first = first or (leap if leap and goal.task in ("wait", "board") else goal)
            if passage.kind != "walk" and not first:
                leap = leap or _goal_for(passage)
            area = passage.target
        aim = deed.middle if deed.task != "touch" else _nearest_in(deed, above(way.stand, 1.0))
        return first or leap or BotGoal(deed.task, deed.title, way.stand, aim, 0.2, deed.entity, rest=0.0)

    def _open(self, gate: Gate, passage: Passage, area: int, barred: frozenset[int]) -> BotGoal | None:
        deeds, is_under_way = causes_of(self._sim, self._bot.me, *gate)
        is_ride = passage.kind == "ride" and passage.entity == gate.entity
        if is_ride and (is_under_way or any(d.task == "touch" and d.entity == gate.entity for d in deeds)):
            return _goal_for(passage)
        if is_under_way:
            return BotGoal("wait", f"wait at {spelled(passage.start)}", self._bot.here, rest=0.0)
        if (gate, barred) not in self._opened:
            self._opened[gate, barred] = self.do_any(deeds, barred | {gate.entity}, area if is_ride else None)
        return self._opened[gate, barred]

    def _tree(self, barred: frozenset[int]) -> WayTree | None:
        if barred not in self._trees and len(self._trees) < _MOST_SEARCHES:
            failures = self._bot.pilot.failures
            self._trees[barred] = WayTree(self._graph, self._gates, self._start, barred, failures)
        return self._trees.get(barred)

    def _stands_for(self, deed: Deed, deck: int | None) -> Stands:
        if deed not in self._stands:
            is_shot = deed.task in ("shoot", "hunt")
            self._stands[deed] = (
                self._vantages(deed) if is_shot else self._graph.stands_by(deed.low, deed.high)
            )
        stands = self._stands[deed]
        return (
            stands
            if deck is None
            else stands._replace(tolls=stands.tolls + _OFF_THE_DECK * (stands.areas != deck))
        )

    def _vantages(self, deed: Deed) -> Stands:
        """From which it shows. After each failure a nearer one is worth more."""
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
        return Stands(
            areas[shows], points[shows], tolls[shows] * (1.5 + bot.pilot.failures.get(deed.title, 0))
        )


def _goal_for(passage: Passage) -> BotGoal:
    task = _TASKS[passage.kind]
    return BotGoal(task, passage.title, passage.start, passage.end, 0.25, passage.entity, rest=0.0)  # type: ignore[arg-type]


def _nearest_in(deed: Deed, point: Vec) -> Vec:
    x, y, z = np.clip(point, deed.low, deed.high).tolist()
    return x, y, z
