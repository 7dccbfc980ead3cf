"""Turns a tick's touches into impulses, one constraint at a time, beginning from the last tick's.

A contact that still has a gap allows just the speed that closes it, so nothing fast passes into a wall.
"""

import math
from typing import Any, NamedTuple

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import (
    ZERO,
    add,
    along,
    cross,
    dot,
    fetch,
    length,
    put,
    row,
    scale,
    store,
    sub,
    unit,
)
from mozu.sim.clock import TICK
from mozu.sim.physics.loose.rows import CONSTRAINTS, FIRST_CONTACT, TANGENT, TWIST, Work
from mozu.sim.state.loose import Rows

LEAST_BOUNCE = 1.0  # m/s; anything slower only presses
_SUNK = 0.001  # metres of overlap that are let be
_PARTING, _FASTEST_PARTING = 0.35, 1.5  # the share of the rest that a tick undoes, and m/s
_BURDEN = 4.0  # a thing feels no more weight on it than so many times its own, or it could not hold still
_EFFORT, _LEAST_ROUNDS, _MOST_ROUNDS = 1900, 5, 60  # touches times rounds
_SETTLED = 2e-5  # m/s of change in a round, at which no more are needed


class Pair(NamedTuple):
    velocity: Vec
    spin: Vec
    other_velocity: Vec
    other_spin: Vec


@kernel(inline=True)
def _pair_of(motions: F64, touch: Any) -> Pair:
    one, other = touch["one"], max(touch["other"], -1)
    return Pair(
        (motions[one, 0, 0], motions[one, 0, 1], motions[one, 0, 2]),
        (motions[one, 1, 0], motions[one, 1, 1], motions[one, 1, 2]),
        (motions[other, 0, 0], motions[other, 0, 1], motions[other, 0, 2]),
        (motions[other, 1, 0], motions[other, 1, 1], motions[other, 1, 2]),
    )


@kernel(inline=True)
def _keep(motions: F64, touch: Any, pair: Pair) -> None:
    one, other = touch["one"], touch["other"]
    motions[one, 0, 0], motions[one, 0, 1], motions[one, 0, 2] = pair.velocity
    motions[one, 1, 0], motions[one, 1, 1], motions[one, 1, 2] = pair.spin
    if other >= 0:
        motions[other, 0, 0], motions[other, 0, 1], motions[other, 0, 2] = pair.other_velocity
        motions[other, 1, 0], motions[other, 1, 1], motions[other, 1, 2] = pair.other_spin


@kernel(inline=True)
def _parting(line: Any, pair: Pair) -> float:
    turning = dot(row(line["levers"], 0), pair.spin) - dot(row(line["levers"], 1), pair.other_spin)
    return dot(fetch(line["way"]), sub(pair.velocity, pair.other_velocity)) + turning


@kernel(inline=True)
def _pushed(touch: Any, line: Any, pair: Pair, impulse: float) -> Pair:
    way, inverse = fetch(line["way"]), touch["inverse_masses"]
    return Pair(
        along(pair.velocity, way, impulse * inverse[0]),
        along(pair.spin, row(line["turns"], 0), impulse),
        along(pair.other_velocity, way, -impulse * inverse[1]),
        along(pair.other_spin, row(line["turns"], 1), -impulse),
    )


@kernel(inline=True)
def _turned(inertias: F64, body: int, torque: Vec, factor: float) -> Vec:
    x = dot((inertias[body, 0, 0], inertias[body, 0, 1], inertias[body, 0, 2]), torque)
    y = dot((inertias[body, 1, 0], inertias[body, 1, 1], inertias[body, 1, 2]), torque)
    z = dot((inertias[body, 2, 0], inertias[body, 2, 1], inertias[body, 2, 2]), torque)
    return x * factor, y * factor, z * factor


@kernel(internal=True)
def _set(line: Any, touch: Any, inertias: F64, way: Vec, lever: Vec, other_lever: Vec) -> None:
    """`inertias` are those of a unit of mass."""
    mine, theirs = touch["inverse_masses"][0], touch["inverse_masses"][1]
    turn = _turned(inertias, touch["one"], lever, mine)
    other_turn = _turned(inertias, touch["other"] if theirs > 0.0 else -1, other_lever, theirs)
    store(line["way"], way)
    put(line["levers"], 0, lever)
    put(line["levers"], 1, other_lever)
    put(line["turns"], 0, turn)
    put(line["turns"], 1, other_turn)
    line["mass"] = 1.0 / (dot(way, way) * (mine + theirs) + dot(lever, turn) + dot(other_lever, other_turn))
    line["target"], line["impulse"] = dot(fetch(touch["surface"]), way), 0.0


@kernel(inline=True)
def _weigh(loose: Rows, touch: Any) -> Vec:
    """Gives the way from the other's centre to this one's."""
    body, inverse = loose[touch["one"]], touch["inverse_masses"]
    inverse[0], inverse[1] = 1.0 / body["mass"], 0.0
    if touch["other"] < 0:
        return ZERO
    other = loose[touch["other"]]
    if other["is_awake"]:
        inverse[1] = 1.0 / other["mass"]
        if abs(touch["normal"][2]) > 0.5:
            lower = 1 if touch["normal"][2] > 0.0 else 0
            inverse[lower] = min(inverse[lower], _BURDEN * inverse[1 - lower])
    return sub(fetch(body["position"]), fetch(other["position"]))


@kernel(internal=True)
def _prepare(loose: Rows, work: Work, index: int) -> None:
    touch, lines, at = work.touches[index], work.constraints, index * CONSTRAINTS
    apart, normal, middle, count = _weigh(loose, touch), fetch(touch["normal"]), ZERO, 0
    for point in range(touch["count"]):
        arm, gap = row(touch["arms"], point), touch["gaps"][point]
        _set(
            lines[at + point],
            touch,
            work.inertias,
            normal,
            cross(arm, normal),
            cross(add(arm, apart), normal),
        )
        lines[at + point]["target"] -= max(gap, 0.0) / TICK
        if gap < max(touch["gaps"][0], 0.0) + 0.002:
            middle, count = add(middle, arm), count + 1
    middle = scale(middle, 1.0 / count)
    store(touch["middle"], middle)
    touch["is_new"] = count == touch["count"] > 1
    touch["patch"] = 0.002 + 0.7 * length(sub(row(touch["arms"], 0), middle))
    way = unit(cross(normal, (1.0, 0.0, 0.0) if abs(normal[0]) < 0.7 else (0.0, 1.0, 0.0)))
    for tangent in range(2):
        levers = cross(middle, way), cross(add(middle, apart), way)
        _set(lines[at + TANGENT + tangent], touch, work.inertias, way, levers[0], levers[1])
        way = cross(normal, way)
    _set(lines[at + TWIST], touch, work.inertias, ZERO, normal, normal)
    pair = _pair_of(work.motions, touch)
    speed = add(sub(pair.velocity, fetch(touch["surface"])), cross(pair.spin, middle))
    touch["closing"] = -dot(
        sub(speed, add(pair.other_velocity, cross(pair.other_spin, add(middle, apart)))), normal
    )


@kernel(internal=True)
def _recall(contacts: Rows, work: Work, index: int) -> None:
    touch, lines, at = work.touches[index], work.constraints, index * CONSTRAINTS
    for old in range(work.marks[FIRST_CONTACT, touch["one"]], len(contacts)):
        contact = contacts[old]
        if contact["one"] != touch["one"]:
            return
        if (
            contact["other"] == touch["other"]
            and dot(fetch(contact["normal"]), fetch(touch["normal"])) > 0.998
        ):
            for before in range(4):
                nearest, least = 0, math.inf
                for point in range(touch["count"]):
                    offset = sub(row(touch["arms"], point), row(contact["arms"], before))
                    if dot(offset, offset) < least:
                        nearest, least = point, dot(offset, offset)
                lines[at + nearest]["impulse"] += contact["impulses"][before]
            for line in range(at + TANGENT, at + TWIST):
                lines[line]["impulse"] = dot(fetch(contact["rub"]), fetch(lines[line]["way"]))
            lines[at + TWIST]["impulse"] = contact["twist"]
            pair = _pair_of(work.motions, touch)
            for line in range(CONSTRAINTS):
                if line < touch["count"] or line >= TANGENT:
                    pair = _pushed(touch, lines[at + line], pair, lines[at + line]["impulse"])
            _keep(work.motions, touch, pair)
            touch["is_new"] = False
            return


@kernel(inline=True)
def _wanted(line: Any, pair: Pair) -> float:
    return line["impulse"] + (line["target"] - _parting(line, pair)) * line["mass"]


@kernel(inline=True)
def _changed(touch: Any, line: Any, pair: Pair, impulse: float) -> Pair:
    change, line["impulse"] = impulse - line["impulse"], impulse
    return _pushed(touch, line, pair, change)


@kernel(internal=True)
def _press_evenly(touch: Any, lines: Rows, at: int, motions: F64) -> None:
    """All points at once. One after another, with no guess to begin from, they would set it rocking."""
    pair, lacking, least, response = _pair_of(motions, touch), 0.0, math.inf, Pair(ZERO, ZERO, ZERO, ZERO)
    for line in range(at, at + touch["count"]):
        response = _pushed(touch, lines[line], response, 1.0)
        lacking += lines[line]["target"] - _parting(lines[line], pair)
        least = min(least, lines[line]["impulse"])
    stiffness = 0.0
    for line in range(at, at + touch["count"]):
        stiffness += _parting(lines[line], response)
    change = max(lacking / stiffness, -least)
    for line in range(at, at + touch["count"]):
        pair = _changed(touch, lines[line], pair, lines[line]["impulse"] + change)
    _keep(motions, touch, pair)


@kernel(internal=True)
def _round(touches: Rows, lines: Rows, count: int, motions: F64, has_friction: bool) -> float:
    """Gives the greatest change of speed."""
    greatest = 0.0
    for index in range(count):
        touch, at, pressure = touches[index], index * CONSTRAINTS, 0.0
        if touch["is_new"] and has_friction:
            _press_evenly(touch, lines, at, motions)
        pair = start = _pair_of(motions, touch)
        for point in range(touch["count"]):
            line = lines[at + point]
            impulse = max(_wanted(line, pair), 0.0)
            if touch["strength"] > 0.0:
                impulse = min(impulse, touch["strength"])
            greatest = max(greatest, abs(impulse - line["impulse"]) * touch["inverse_masses"][0])
            pair, pressure = _changed(touch, line, pair, impulse), pressure + impulse
        first, second, twist = lines[at + TANGENT], lines[at + TANGENT + 1], lines[at + TWIST]
        grip = touch["friction"] * pressure
        if has_friction and (grip > 0.0 or first["impulse"] != 0.0 or second["impulse"] != 0.0):
            x, y = _wanted(first, pair), _wanted(second, pair)
            if x * x + y * y > grip * grip:  # it slides, and friction is straight against that
                mass = min(first["mass"], second["mass"])
                x = first["impulse"] + (x - first["impulse"]) * mass / first["mass"]
                y = second["impulse"] + (y - second["impulse"]) * mass / second["mass"]
                share = min(grip / (math.sqrt(x * x + y * y) + 1e-30), 1.0)
                x, y = x * share, y * share
            pair = _changed(touch, second, _changed(touch, first, pair, x), y)
            grip *= touch["patch"]
            pair = _changed(touch, twist, pair, min(max(_wanted(twist, pair), -grip), grip))
            greatest = max(greatest, abs(pair.velocity[0] - start.velocity[0]))
        _keep(motions, touch, pair)
    return greatest


@kernel(inline=True)
def pressure_of(work: Work, index: int) -> float:
    total = 0.0
    for point in range(work.touches[index]["count"]):
        total += work.constraints[index * CONSTRAINTS + point]["impulse"]
    return total


@kernel(internal=True)
def solve(loose: Rows, contacts: Rows, work: Work, count: int) -> None:
    for number in range(len(loose)):
        work.marks[FIRST_CONTACT, number] = len(contacts)
    for old in range(len(contacts) - 1, -1, -1):
        work.marks[FIRST_CONTACT, contacts[old]["one"]] = old
    for index in range(count):
        _prepare(loose, work, index)
    for index in range(count):
        if work.touches[index]["strength"] == 0.0:
            _recall(contacts, work, index)
    effort = _EFFORT if len(contacts) else 4 * _EFFORT
    for _ in range(min(max(effort // max(count, 1), _LEAST_ROUNDS), _MOST_ROUNDS)):
        if _round(work.touches, work.constraints, count, work.motions, True) < _SETTLED:
            break


@kernel(internal=True)
def remember(loose: Rows, work: Work, count: int) -> int:
    """Writes the contacts that the next tick begins from, and counts them. A blow is not repeated."""
    kept = 0
    for index in range(count):
        touch, contact, at = work.touches[index], work.kept[kept], index * CONSTRAINTS
        is_lasting = touch["strength"] == 0.0 and touch["closing"] < LEAST_BOUNCE / 2
        if is_lasting and loose[touch["one"]]["is_awake"] and pressure_of(work, index) > 0.0:
            contact["one"], contact["other"] = touch["one"], touch["other"]
            store(contact["normal"], fetch(touch["normal"]))
            for point in range(4):
                is_there = point < touch["count"]
                put(contact["arms"], point, row(touch["arms"], point) if is_there else ZERO)
                contact["impulses"][point] = work.constraints[at + point]["impulse"] if is_there else 0.0
            first, second = work.constraints[at + TANGENT], work.constraints[at + TANGENT + 1]
            rub = along(scale(fetch(first["way"]), first["impulse"]), fetch(second["way"]), second["impulse"])
            store(contact["rub"], rub)
            contact["twist"] = work.constraints[at + TWIST]["impulse"]
            kept += 1
    return kept


@kernel(internal=True)
def rebound(loose: Rows, work: Work, index: int, motions: F64) -> None:
    """One impulse where a blow landed, which leaves it its share of the speed that it came with."""
    touch = work.touches[index]
    body, normal, middle = loose[touch["one"]], fetch(touch["normal"]), fetch(touch["middle"])
    bounce, apart = body["bounce"], ZERO
    if touch["other"] >= 0:
        other = loose[touch["other"]]
        bounce, apart = (bounce + other["bounce"]) / 2, sub(fetch(body["position"]), fetch(other["position"]))
    line, pair = work.constraints[index * CONSTRAINTS + TWIST], _pair_of(motions, touch)
    _set(line, touch, work.inertias, normal, cross(middle, normal), cross(add(middle, apart), normal))
    line["target"] += bounce * touch["closing"]
    _keep(motions, touch, _pushed(touch, line, pair, max(_wanted(line, pair), 0.0)))


@kernel(internal=True)
def part_overlaps(work: Work, count: int) -> None:
    """Fills `nudges`. This spends the touches."""
    kept, is_needed = 0, False
    for index in range(count):
        touch = work.touches[index]
        if touch["strength"] == 0.0 and touch["gaps"][0] < _SUNK:
            is_needed |= touch["gaps"][0] < -_SUNK
            for point in range(touch["count"]):
                line, gap = work.constraints[index * CONSTRAINTS + point], touch["gaps"][point]
                line["target"] = (
                    min(max(-gap - _SUNK, 0.0) * _PARTING / TICK, _FASTEST_PARTING) - max(gap, 0.0) / TICK
                )
                line["impulse"] = 0.0
            kept = index + 1
        else:
            touch["count"] = 0
    for _ in range(2 if is_needed else 0):
        _round(work.touches, work.constraints, kept, work.nudges, False)
