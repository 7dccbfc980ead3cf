"""Bones by the skeleton's shape alone: two pairs of like limbs, at the two ends of a trunk."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mozu.anim.humanoid.figure import Figure, NotHumanoidError, cosine, distance_from_segment
from mozu.anim.humanoid.standard import ARM, FINGERS, LEG, SIDES
from mozu.core.arrays import F64
from mozu.core.linalg import matmul, norm
from mozu.core.strictmath import log
from mozu.formats.transforms import unit

_MOST_CHAINS, _MOST_LINKS = 24, 10  # the longest are tried, each by so many of its first joints
_UPRIGHT = 0.55  # the least cosine between a person's trunk and the line of his legs: 57 degrees


class _Proportions(NamedTuple):
    """As shares of a limb's length, from its first joint to its third."""

    upper: float
    end: float  # a hand or a foot
    spread: float  # half the way to the other limb


_ARM, _LEG = _Proportions(0.53, 0.33, 0.33), _Proportions(0.5, 0.28, 0.115)


class _Pair(NamedTuple):
    """Two limbs, in no order."""

    joints: tuple[tuple[int, ...], tuple[int, ...]]  # three each
    places: F64  # (2, 3, 3)
    length: float
    oddness: float

    @property
    def unlikeliness(self) -> float:
        """Large limbs are likelier than locks of hair or a skirt's folds."""
        return self.oddness - 3.0 * log(self.length, math.e)


def limbs_by_shape(figure: Figure) -> dict[str, int]:
    """The twelve bones of arms and legs. Left and right may be the wrong way round."""
    twins = list(_twin_chains(figure))
    arms, legs = (
        [pair for chains in twins if (pair := _as_limbs(figure, chains, usual))] for usual in (_ARM, _LEG)
    )
    if len(legs) < 2:
        raise NotHumanoidError("its shape has no two arms and two legs, of three bones each")
    likeliest = (sorted(pairs, key=lambda pair: pair.unlikeliness)[:_MOST_CHAINS] for pairs in (arms, legs))
    bodies = [(_oddness(figure, arm, leg), arm, leg) for arm, leg in itertools.product(*likeliest)]
    oddness, arm, leg = min(bodies, key=lambda body: body[0])
    if oddness == math.inf:
        raise NotHumanoidError("its shape is not that of one who stands upright on two legs")
    if any(_also_stands(figure, other, leg) and not _overlap(figure, other, arm) for other in legs):
        raise NotHumanoidError("it has more than two legs")
    is_crossed = cosine(arm.places[1, 0] - arm.places[0, 0], leg.places[1, 0] - leg.places[0, 0]) < 0.0
    return {
        f"{bone}_{side}": joint
        for limb, both in ((ARM, arm.joints[::-1] if is_crossed else arm.joints), (LEG, leg.joints))
        for side, joints in zip(SIDES, both, strict=True)
        for bone, joint in zip(limb, joints, strict=True)
    }


def stands_upright(arms: F64, legs: F64) -> bool:
    """Each is (2, 3, 3): the three joints of either side. A beast's trunk lies across its legs."""
    hips, soles = legs[:, 0].mean(0), legs[:, 2].mean(0)
    trunk, stand = arms[:, 0].mean(0) - hips, hips - soles
    hands_up = matmul(arms[:, 2] - soles, stand).max() / max(float(np.square(stand).sum()), 1e-30)
    return cosine(trunk, stand) > (_UPRIGHT if hands_up > 0.3 else 0.85)


def _also_stands(figure: Figure, other: _Pair, legs: _Pair) -> bool:
    """On the same floor, and further off than a long skirt hangs."""
    hips, soles = legs.places[:, 0].mean(0), legs.places[:, 2].mean(0)
    drop = matmul(other.places[:, 2] - hips, soles - hips).min() / float(np.square(soles - hips).sum())
    is_apart = math.dist(other.places[:, 0].mean(0), hips) > 0.5 * legs.length
    is_leg = other.oddness < legs.oddness + 1.0 and other.length > 0.6 * legs.length
    return bool(drop > 0.85 and is_apart and is_leg and not _overlap(figure, other, legs))


def _twin_chains(figure: Figure) -> Iterator[tuple[list[int], list[int]]]:
    """Chains of like length from one parent. Each runs to the furthest joint below its first."""
    reach, chains = [0.0] * len(figure.names), dict[int, list[int]]()
    for joint in reversed(range(len(figure.names))):
        # A wrist or an ankle need not move any skin.
        following = figure.live_children(joint) or figure.children[joint] * figure.is_live[joint]
        ways = [(reach[child] + figure.distance(joint, child), child) for child in following]
        reach[joint], furthest = max(ways, default=(0.0, -1))
        chains[joint] = [joint, *chains.get(furthest, [])][:_MOST_LINKS]
    starts = [
        child
        for parent in figure.children
        if len(children := figure.live_children(parent)) > 1
        for child in children
        if len(chains[child]) >= 3 and reach[child] > 0.0
    ]
    longest = sorted(starts, key=lambda start: -reach[start])[:_MOST_CHAINS]
    for one, other in itertools.combinations(longest, 2):
        if figure.parents[one] == figure.parents[other] and reach[other] > 0.4 * reach[one]:
            yield chains[one], chains[other]


def _as_limbs(figure: Figure, chains: tuple[list[int], list[int]], usual: _Proportions) -> _Pair | None:
    """The three joints of each that are likeliest, among collar bones, twist bones, fingers and ends."""
    best, count = None, min(map(len, chains))
    places = np.array([figure.places[chain[:count]] for chain in chains])
    ends = [[_end_length(figure, joint) for joint in chain[2:count]] for chain in chains]
    for links in itertools.combinations(range(count), 3):
        own = places[:, links]
        lengths = norm(np.diff(own, axis=1))
        if lengths.min() <= 0.0 or (lengths.max(0) / lengths.min(0)).max() > 1.25:
            continue
        length = float(lengths.sum()) / 2
        oddness = 3.0 * _off(float(lengths[0, 0] / lengths[0, 1]), usual.upper / (1.0 - usual.upper))
        oddness += _off(math.dist(own[0, 0], own[1, 0]) / 2 / length, usual.spread)
        oddness += 4.0 * max(math.dist(places[0, 0], own[0, 0]) / length - 0.3, 0.0)
        oddness += 4.0 * max(math.dist(places[0, -1], own[0, 2]) / length - 0.5, 0.0)
        end = min(each[links[2] - 2] for each in ends)
        oddness += 1.5 * min(_off(end / length, usual.end), 1.0) if end else 1.5 if figure.has_flesh else 0.6
        oddness -= 0.8 * (usual is _ARM and _is_a_palm(figure, chains[0][links[2]]))
        for first, last in itertools.pairwise(links):  # a twist bone lies along the bone that it splits
            for skipped in places[0, first + 1 : last]:
                aside = distance_from_segment(skipped, places[0, first], places[0, last])
                oddness += 0.1 + 20.0 * aside / length
        if best is None or oddness < best.oddness:
            one, other = (tuple(chain[link] for link in links) for chain in chains)
            best = _Pair((one, other), own, length, oddness)
    return best


def _off(share: float, usual: float) -> float:
    return abs(log(max(share, 1e-9) / usual, math.e))


def _end_length(figure: Figure, joint: int) -> float:
    below = figure.below(joint)
    points = np.vstack([figure.flesh(below), figure.places[[j for j in below if figure.is_live[j]]]])
    return float(norm(points - figure.places[joint]).max(initial=0.0))


def _is_a_palm(figure: Figure, joint: int) -> bool:
    return len([child for child in figure.live_children(joint) if figure.children[child]]) > 1


def _overlap(figure: Figure, one: _Pair, other: _Pair) -> bool:
    return any(
        a[0] in (b[2], *figure.above(b[2])) or b[0] in figure.above(a[2])
        for a in one.joints
        for b in other.joints
    )


def _oddness(figure: Figure, arms: _Pair, legs: _Pair) -> float:
    """Infinite if they cannot be a person's."""
    if _overlap(figure, arms, legs) or not stands_upright(arms.places, legs.places):
        return math.inf
    trunk = arms.places[:, 0].mean(0) - legs.places[:, 0].mean(0)
    across = [pair.places[1, 0] - pair.places[0, 0] for pair in (arms, legs)]
    left, right = legs.places[:, 2] - legs.places[:, 0]
    if max(abs(cosine(way, trunk)) for way in across) > 0.5 or abs(cosine(*across)) < 0.5:
        return math.inf
    length = float(norm(trunk))
    is_in_proportion = 0.15 < length / legs.length < 2.5 and 0.38 < arms.length / legs.length < 1.9
    if cosine(left, right) < 0.25 or cosine(trunk, left + right) > -0.75 or not is_in_proportion:
        return math.inf
    if length + legs.length < 0.25 * norm(np.ptp(figure.places[figure.is_live], axis=0)):
        return math.inf  # they are a face's, or a hand's
    # One who does not stand along the file's up must be more like a man, or a bird in flight would pass.
    if unit(trunk)[2] < _UPRIGHT and (length > 1.2 * legs.length or arms.length > 1.3 * legs.length):
        return math.inf
    fit = _off(arms.length / legs.length, 0.68) + _off(length / legs.length, 0.6)
    return arms.unlikeliness + legs.unlikeliness + 2.0 * fit


def fingers_by_shape(figure: Figure, hand: int, side: str) -> dict[str, int]:
    """The thumb begins nearest the wrist, and the others follow in their order from it."""
    chains, waiting = [], figure.live_children(hand)
    for start in waiting:
        chain = [start]
        while len(following := figure.live_children(chain[-1])) == 1:
            chain += following
        if following:  # a bone of the palm
            waiting += following
        elif len(chain) > 1:
            chains.append(chain)

    def past_metacarpal(chain: list[int]) -> list[int]:
        return chain[figure.distance(hand, chain[0]) < 0.55 * figure.distance(hand, chain[1]) :]

    def knuckle(chain: list[int]) -> float:
        return figure.distance(hand, past_metacarpal(chain)[0])

    if not 1 <= len(chains) <= len(FINGERS):
        return {}
    thumb, *others = sorted(chains, key=knuckle)
    if others and (len(others) == 4 or knuckle(thumb) < 0.85 * knuckle(others[len(others) // 2])):
        others = sorted(map(past_metacarpal, others), key=lambda chain: _across(figure, hand, chain, thumb))
        fingers = dict(zip(FINGERS, [thumb, *others], strict=False))
    else:  # with no thumb, nothing says which is which
        fingers = {"middle": past_metacarpal(thumb)} if not others else {}
    return {
        f"{finger}_{number}_{side}": joint
        for finger, chain in fingers.items()
        for number, joint in enumerate(chain[:3], 1)
    }


def _across(figure: Figure, hand: int, finger: list[int], thumb: list[int]) -> float:
    """How far from the thumb's side of the hand a finger begins."""
    return -cosine(*(figure.places[[finger[0], thumb[1]]] - figure.places[hand]))
