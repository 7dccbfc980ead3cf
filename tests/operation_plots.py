"""An operation from above, with all that the briefing keeps back: posts, beats and entrances."""

import numpy as np
from PIL import Image, ImageDraw

from mozu.sim.angles import ahead, direction

SIDE = 760  # pixels
_SITES = """(function()
  local sites = {}
  for index, site in ipairs(operation.plan.sites) do
    sites[index] = { pos = site.pos, letter = site.letter, ways = #site.approaches }
    sites[index].is_main = site == operation.plan.main
  end
  return sites
end)()"""
_POSTS = """(function()
  local posts = {}
  for index, post in ipairs(operation.plan.posts) do
    posts[index] = { pos = post.pos, heading = post.heading, duty = post.duty, beat = post.beat or {} }
  end
  return posts
end)()"""


def plan_of(player):
    """Of the operation that is on."""
    sites = player.lua(_SITES)
    for number, site in enumerate(sites, 1):
        way = f"operation.plan.sites[{number}].approaches[{{}}].points"
        site["ways"] = [player.lua(way.format(each + 1)) for each in range(site["ways"])]
    lanes = player.lua("operation.plan.stand and #operation.plan.stand.lanes") or 0
    return {
        "sites": sites,
        "main": next(each for each in sites if each["is_main"]),
        "lanes": [player.lua(f"operation.plan.stand.lanes[{each + 1}].points") for each in range(lanes)],
        "posts": list(player.lua(_POSTS)),
        "way_out": list(player.lua("operation.plan.way_out and operation.plan.way_out.points") or ()),
        "entrances": list(player.lua("operation.plan.entrances")),
        "exits": player.lua("{ operation.plan.insertion, operation.plan.extraction }"),
    }


def plot(sim, plan, route, title):
    """Higher floors are lighter. Each post has its duty, and its height above the main site."""
    ways = [way for site in plan["sites"] for way in site["ways"]]
    points = np.vstack([*ways, *plan["lanes"], *(each["pos"] for each in plan["posts"]), plan["exits"]])
    low, high = points.min(axis=0) - (7, 7, 3), points.max(axis=0) + np.array((7, 7, 2))
    scale, middle = SIDE / max(high[:2] - low[:2]), (low + high) / 2
    picture = Image.new("RGB", (SIDE, SIDE), (8, 8, 12))
    pen = ImageDraw.Draw(picture)

    def at(point):
        return SIDE / 2 + (point[0] - middle[0]) * scale, SIDE / 2 - (point[1] - middle[1]) * scale

    def line(way, color, width=1):
        pen.line([at(each) for each in way], color, width)

    def dot(point, color, radius, label):
        x, y = at(point)
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), color, "black")
        pen.text((x + radius + 2, y - 7), label, color, font_size=12, stroke_width=2, stroke_fill="black")

    floors = sim.nav.mesh.polygons
    floors = floors[floors["is_open"] & (floors["z"] > low[2]) & (floors["z"] < high[2])]
    for floor in floors[np.argsort(floors["z"])]:
        grey = int(60 + 90 * (floor["z"] - low[2]) / (high[2] - low[2]))
        (left, bottom), (right, top) = at(floor["low"]), at(floor["high"])
        pen.rectangle((left, top, right, bottom), (grey + 50 * floor["is_risky"], grey, grey))
    for way in ways:
        line(way, "white", 2 if way in plan["main"]["ways"] else 1)
    for lane in plan["lanes"]:
        line(lane, "orange")
    line(plan["way_out"], "lime")
    line(route, "cyan")
    for post in plan["posts"]:
        beat = list(post["beat"])
        for start, end in zip(beat, beat[1:] + beat[:1], strict=True):
            line(sim.nav.path(start, end).points, "violet", 2)
    for site in plan["sites"]:
        dot(site["pos"], "yellow", 7, site["letter"])
    for post in plan["posts"]:
        rise, color = post["pos"][2] - plan["main"]["pos"][2], "violet" if post["beat"] else "tomato"
        line([post["pos"], ahead(post["pos"], direction(post["heading"]), 18 / scale)], color, 2)
        dot(post["pos"], color, 4, post["duty"] + f" {rise:+.0f}" * (abs(rise) > 1))
    for entrance in plan["entrances"]:
        dot(entrance, "orange", 6, "entrance")
    for place, label in zip(plan["exits"], ("in", "out"), strict=False):
        dot(place, "lime", 7, label)
    pen.text(
        (6, 4),
        f"{title}   {SIDE / scale:.0f} m across",
        "white",
        font_size=15,
        stroke_width=2,
        stroke_fill="black",
    )
    return picture
