"""Agents that follow their paths and keep out of each other's way, by the soldiers' own local avoidance."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from mozu.core.arrays import Vec
from mozu.kinematics.bodies import BODY, RADIUS, new_body
from mozu.nav.avoidance import CORNER, END, INTENT, STANDING, avoid_neighbours
from mozu.nav.crowd import step_crowd
from mozu.panda.arguments import InputError, as_number, refusal
from mozu.panda.navmesh import NavMesh
from mozu.panda.space import Rider, Vector

# The avoidance is tuned to a soldier. So a crowd has a clock of its own, by which its fastest is as quick.
_PACE, _GRIP, _TICK = 3.8, 38.0, 1 / 60  # in a soldier's metres and seconds, like those below
_BRAKING, _THERE, _TOUCHING = 0.8, 0.04, 2 * RADIUS + 0.15
_REPLANNING, _PATIENCE, _PROGRESS = 0.25, 1.0, 0.1
_YIELDED_RANK = 1e6
_MOST_STEPS = 600  # in one update; a longer frame loses the rest
_MOST_AGENTS = 5000


class CrowdAgent:
    """`status` is "idle", "walking", "arrived", or "blocked" when he is as near as he can get."""

    def __init__(self, crowd: "Crowd", start: Any, speed: float) -> None:
        self._crowd, self._rider, self.status = crowd, Rider(crowd.mesh.space, start), "idle"
        self.node, self.speed = self._rider.node, speed
        self._body = np.zeros(1, BODY)[0]
        self._goal: Vec | None = None
        self._ahead: list[Vec] = []  # his path's points, the next one last
        self._beyond: list[float] = []  # how far it is from each to the end
        self._is_whole, self._rest = False, (0.0, 0.0, 0.0)
        self._planned_at = self._gained_at = self._yields_until = 0.0
        self._least_left = math.inf

    @property
    def pos(self) -> Vector:
        """Setting it puts him on the nearest floor."""
        return self._crowd.mesh.on_the_floor(self._here())

    @pos.setter
    def pos(self, place: Any) -> None:
        self._body["position"] = self._crowd._place(place)
        self._plan()
        self._rider.put(self.pos)

    @property
    def velocity(self) -> Vector:
        return self._crowd.mesh.space.way_out(self._body["velocity"].tolist()) * self._crowd._haste

    @property
    def speed(self) -> float:
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = as_number("speed", speed)

    def go_to(self, goal: Any) -> bool:
        """Whether there is a path. If not, he goes as near as he can, and on when an obstacle is removed."""
        self._goal = self._crowd.mesh.space.point_in("goal", goal)
        self._plan()
        return self._is_whole

    def stop(self) -> None:
        self._goal, self.status = None, "idle"

    def _here(self) -> Vec:
        x, y, z = self._body["position"].tolist()
        return x, y, z

    def _plan(self) -> None:
        if self._goal is None:
            return
        self._is_whole, points = self._crowd.mesh.route(self._here(), self._goal)
        self._ahead, self._beyond = points[:0:-1] or points or [self._here()], [0.0]
        for a, b in pairwise(self._ahead):
            self._beyond.append(self._beyond[-1] + math.dist(a[:2], b[:2]))
        if self.status != "walking":
            self._least_left, self._gained_at = math.inf, self._crowd._clock
        self.status, self._planned_at = "walking", self._crowd._clock

    def _left(self, here: Vec) -> float:
        return math.dist(here[:2], self._ahead[-1][:2]) + self._beyond[-1]

    def _finish(self) -> None:
        self.status, self._rest = "arrived" if self._is_whole else "blocked", self._here()
        self._body["velocity"] = 0.0


class Crowd:
    """All of its agents are of the mesh's size, and stay on the mesh."""

    def __init__(self, mesh: NavMesh) -> None:
        if not isinstance(mesh, NavMesh):
            raise refusal("mesh", "a NavMesh, such as NavMesh.from_node(scene)", mesh)
        self.mesh, self._revision, self._size = mesh, mesh.revision, mesh.agent.radius / RADIUS
        self._agents: list[CrowdAgent] = []
        self._bodies = np.zeros(0, BODY)
        self._clock, self._haste = 0.0, 1.0  # its own seconds; and how many of those make a real one

    @property
    def agents(self) -> list[CrowdAgent]:
        return self._agents.copy()

    def add(self, start: Any, speed: float | None = None) -> CrowdAgent:
        """start: a point; or a NodePath, which is then moved with him. speed: ten radii a second."""
        if len(self._agents) == _MOST_AGENTS:
            raise InputError(f"a crowd has at most {_MOST_AGENTS:,} agents")
        agent = CrowdAgent(self, start, 10 * self.mesh.radius if speed is None else speed)
        self._enrol([*self._agents, agent], np.append(self._bodies, new_body(self._place(start), 1.0)))
        agent._rider.put(agent.pos)
        return agent

    def remove(self, agent: CrowdAgent) -> None:
        if agent not in self._agents:
            raise refusal("agent", "one of this crowd", agent)
        bodies = np.delete(self._bodies, self._agents.index(agent))
        self._enrol([each for each in self._agents if each is not agent], bodies)
        agent.stop()

    def update(self, dt: float) -> None:
        """Moves everybody on by so many seconds."""
        dt, mesh = as_number("dt", dt, 0.0), self.mesh
        for agent in self._agents:
            if agent._rider.was_moved():
                agent.pos = agent.node
            elif self._revision != mesh.revision:
                agent._body["position"] = mesh.query.nearest(agent._here()) or agent._here()
                if agent.status != "arrived":
                    agent._plan()
        self._revision = mesh.revision
        if self._agents:
            self._haste = max(each.speed for each in self._agents) * mesh.space.across / (_PACE * self._size)
            seconds = min(dt * self._haste, _MOST_STEPS * _TICK)
            for _ in range(steps := math.ceil(seconds / _TICK - 1e-6)):
                self._step(seconds / steps)
        for agent in self._agents:
            if agent.node:
                agent._rider.put(agent.pos)

    def _place(self, point: Any) -> Vec:
        place, _ = self.mesh.locate(self.mesh.space.point_in("the position", point))
        if place is None:
            raise InputError("there is no open floor to stand on")
        return place

    def _enrol(self, agents: list[CrowdAgent], bodies: Any) -> None:
        self._agents, self._bodies = agents, bodies
        for agent, body in zip(agents, bodies, strict=True):
            agent._body = body

    def _step(self, tick: float) -> None:
        mesh, bodies, places = self.mesh.query.mesh, self._bodies, self._bodies["position"].tolist()
        self._clock += tick
        rows = [self._intent(agent, here) for agent, here in zip(self._agents, places, strict=True)]
        intents = np.array(rows).view(INTENT)[:, 0]
        intents["kind"] = [row[0] for row in rows]
        advice = avoid_neighbours(mesh, bodies, intents, self._size)
        throttles = [self._follow(*each) for each in zip(self._agents, places, advice.tolist(), strict=True)]
        for axis, name in enumerate("xy"):
            bodies["wish"][:, axis] = advice[name] * intents["speed"] * throttles
        step_crowd(mesh, bodies, self._size, _GRIP * self._size, tick)

    def _intent(self, agent: CrowdAgent, here: Vec) -> tuple[float, ...]:
        """INTENT's fields. Whoever has least far to go has the right of way."""
        speed, ahead = agent.speed * self.mesh.space.across / self._haste, agent._ahead
        if agent.status != "walking":
            return STANDING, 0.0, speed, *here, *here
        rank = agent._left(here) + _YIELDED_RANK * (self._clock < agent._yields_until)
        return CORNER if len(ahead) > 1 else END, rank, speed, *ahead[-1], *ahead[-min(len(ahead), 2)]

    def _follow(self, agent: CrowdAgent, here: Vec, advice: tuple[Any, ...]) -> float:
        """Keeps track of his way along his path, and gives the share of his speed that he is to use."""
        (_, _, blocker, has_passed, is_lost, _), size = advice, self._size
        if agent.status != "walking":
            self._return_if_shoved(agent, here)
            return 1.0
        if has_passed:
            agent._ahead.pop()
            agent._beyond.pop()
        left = agent._left(here) / size
        if left < _THERE or (blocker >= 0 and self._queues_behind(agent, self._agents[blocker], here)):
            agent._finish()
            return 0.0
        slowness = _PACE * size * self._haste / (agent.speed * self.mesh.space.across)
        if left < agent._least_left - _PROGRESS:
            agent._least_left, agent._gained_at = left, self._clock
        elif self._clock - agent._gained_at > _PATIENCE * slowness:
            agent._least_left, agent._gained_at, is_lost = left, self._clock, True
            agent._yields_until = self._clock + _PATIENCE * (self._clock > agent._yields_until + _PATIENCE)
        if is_lost and self._clock - agent._planned_at > _REPLANNING:
            agent._plan()
        return min(0.2 + left / _BRAKING, 1.0)

    def _queues_behind(self, agent: CrowdAgent, other: CrowdAgent, here: Vec) -> bool:
        """Those who are bound for one place gather round it, once the floor that is nearer is well filled."""
        end, radius = agent._ahead[0], self.mesh.agent.radius
        if other.status not in ("arrived", "blocked") or math.dist(end, other._ahead[0]) >= 2 * radius:
            return False
        gap, is_touching = math.dist(here, end), math.dist(here, other._here()) < _TOUCHING * self._size
        return is_touching and self._count_within(end, gap) * (2 * radius) ** 2 > math.pi * gap**2 / 4

    def _return_if_shoved(self, agent: CrowdAgent, here: Vec) -> None:
        """He makes way for others, and goes back when his goal is free, or if he was pushed far."""
        radius, shoved = self.mesh.agent.radius, math.dist(here, agent._rest)
        if agent._goal is None or shoved < radius / 2:
            agent._gained_at = self._clock
        elif self._clock - agent._gained_at > _PATIENCE:
            agent._gained_at, end = self._clock, agent._ahead[0]
            others = self._count_within(end, 2 * radius) - (math.dist(here, end) < 2 * radius)
            if others <= 0 or shoved > 3 * radius:
                agent._plan()

    def _count_within(self, place: Vec, distance: float) -> int:
        return int(np.count_nonzero(np.linalg.norm(self._bodies["position"] - place, axis=1) < distance))
