"""Questions about a level's tactics, for scripts that lay out a mission on any level."""

from typing import Annotated, TypedDict

import msgspec
from msgspec import Meta

from mozu.core.arrays import Vec
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError
from mozu.script.api.call import DEAR, VERY_DEAR, Place, Point, call
from mozu.script.api.names import about
from mozu.sim.entities.hints import Role, hints_in
from mozu.sim.simulation import Simulation
from mozu.sim.story.lookup import point_of
from mozu.sim.survey.approaches import find_approaches, find_chokes, length_of
from mozu.sim.survey.ground import ground_of
from mozu.sim.survey.positions import Search, find_outskirts, find_overlooks

_Walk = Annotated[float, Meta(ge=0, le=10_000)]


class Around(Record, frozen=True):
    """Where to look."""

    count: Annotated[int, Meta(ge=1, le=50), about("The most that are wanted.")] = 1
    nearest: Annotated[_Walk, about("The least walk from the centre, in metres.")] = 0.0
    furthest: Annotated[_Walk, about("The longest walk from the centre, in metres.")] = 30.0
    apart: Annotated[_Walk, about("Metres from one another, and from those that are taken.")] = 3.0
    taken: Annotated[list[Point], about("Places to keep apart from.")] = msgspec.field(default_factory=list)
    hidden_from: Annotated[list[Point], about("Places out of sight.")] = msgspec.field(default_factory=list)


class Watch(Around, frozen=True):
    """Where to look for an overlook, and what makes a good one."""

    least_range: Annotated[_Walk, about("A target that is nearer does not count.")] = 2.0
    most_range: Annotated[_Walk, about("Nor does one that is further.")] = 45.0
    height: Annotated[float, Meta(ge=0, le=10), about("What height is worth; the best view is 1.")] = 0.3


class Extent(TypedDict):
    area: float
    span: float


class FoundSite(TypedDict):
    pos: Vec
    walk: float
    indoors: bool
    space: float
    clearance: float
    enclosure: float
    activity: float
    hinted: bool


class FoundChoke(TypedDict):
    pos: Vec
    heading: float
    width: float
    left: float


class Approach(TypedDict):
    points: list[Vec]
    length: float
    chokes: list[FoundChoke]


class FoundOverlook(TypedDict):
    pos: Vec
    heading: float
    view: float
    height: float
    cover: bool
    walk: float


class Outskirt(TypedDict):
    pos: Vec
    walk: float


class FoundHint(TypedDict):
    role: Role
    pos: Vec
    heading: float
    radius: float
    on_ground: bool


@call(VERY_DEAR, only_asks=True)
def ground(sim: Simulation) -> Extent:
    """Gives the `area` of the ground that can be crossed every way, and its `span`: the longest walk."""
    surveyed = ground_of(sim)
    return {"area": surveyed.area, "span": surveyed.span}


@call(VERY_DEAR, only_asks=True)
def sites(sim: Simulation, start: Place | None = None) -> list[FoundSite]:
    """Gives the middles of the ground's rooms, yards and clearings, each with its `walk` from the start."""
    surveyed = ground_of(sim)
    if not (found := surveyed.sites(sim)):
        return []
    walks = surveyed.walks(surveyed.nearest(sim.level.start if start is None else point_of(sim, start)))
    return [
        {
            "pos": surveyed.point(each.waypoint),
            "walk": float(walks[each.waypoint]),
            "indoors": each.is_indoors,
            "space": each.space,
            "clearance": float(surveyed.clearances[each.waypoint]),
            "enclosure": each.enclosure,
            "activity": float(surveyed.activity[each.waypoint]),
            "hinted": each.is_hinted,
        }
        for each in found
    ]


@call(VERY_DEAR, only_asks=True)
def approaches(
    sim: Simulation, start: Place, goal: Place, most: Annotated[int, Meta(ge=1, le=6)] = 3
) -> list[Approach]:
    """Gives the different ways from the start to the goal, the shortest first, with their choke points."""
    return [
        {
            "points": way,
            "length": length_of(way),
            "chokes": [
                {"pos": each.position, "heading": each.heading, "width": each.width, "left": each.left}
                for each in find_chokes(sim, way)
            ],
        }
        for way in find_approaches(sim, point_of(sim, start), point_of(sim, goal), most)
    ]


@call(VERY_DEAR, only_asks=True)
def overlooks(
    sim: Simulation, centre: Place, targets: list[Point], watch: Watch | None = None
) -> list[FoundOverlook]:
    """Gives the posts round the centre from which men at the targets are best seen, the best first."""
    watch = watch or Watch()
    ranges = watch.least_range, watch.most_range
    found = find_overlooks(sim, _search(sim, centre, watch), targets, ranges, watch.height)
    return [
        {"pos": pos, "heading": heading, "view": view, "height": height, "cover": cover, "walk": walk}
        for pos, heading, view, height, cover, walk in found
    ]


@call(VERY_DEAR, only_asks=True)
def outskirts(sim: Simulation, centre: Place, around: Around | None = None) -> list[Outskirt]:
    """Gives places round the centre with room for a few men, each as far from those before it as can be."""
    found = find_outskirts(sim, _search(sim, centre, around or Around()))
    return [{"pos": pos, "walk": walk} for pos, walk in found]


@call(DEAR, only_asks=True)
def hints(sim: Simulation, role: Role | None = None) -> list[FoundHint]:
    """Gives the level's `info_hint`s, or those of one role."""
    found: list[FoundHint] = []
    for hint in (each for each in hints_in(sim.built_level) if role in (None, each.role)):
        floor = sim.nav.nearest(hint.position) or hint.position
        is_there = ground_of(sim).has(sim, floor)
        pos = floor if is_there else hint.position
        found.append(
            {
                "role": hint.role,
                "pos": pos,
                "heading": hint.heading,
                "radius": hint.radius,
                "on_ground": is_there,
            }
        )
    return found


def _search(sim: Simulation, centre: Place, around: Around) -> Search:
    if around.nearest > around.furthest:
        raise CommandError(f"nearest is {around.nearest:g}, which is beyond furthest, {around.furthest:g}")
    return Search(
        point_of(sim, centre),
        around.count,
        around.nearest,
        around.furthest,
        around.apart,
        around.taken,
        around.hidden_from,
    )
