-- Sums with points, which are { x, y, z }, and with ways, which are lists of them.

local points = {}
local COMPASS = { "north", "north_west", "west", "south_west", "south", "south_east", "east", "north_east" }

function points.distance(a, b)
  local x, y, z = a[1] - b[1], a[2] - b[2], a[3] - b[3]
  return math.sqrt(x * x + y * y + z * z)
end

function points.heading(from, to) return math.deg(math.atan(from[1] - to[1], to[2] - from[2])) end

-- As a text, such as "compass.north".
function points.compass(from, to)
  return "compass." .. COMPASS[math.floor(points.heading(from, to) / 45 + 0.5) % 8 + 1]
end

function points.above(point, metres) return { point[1], point[2], point[3] + metres } end

function points.ahead(from, heading, metres)
  local angle = math.rad(heading)
  return { from[1] - metres * math.sin(angle), from[2] + metres * math.cos(angle), from[3] }
end

function points.between(a, b, share)
  return { a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share, a[3] + (b[3] - a[3]) * share }
end

-- The point so many metres before a way's end.
function points.back_along(way, metres)
  for index = #way, 2, -1 do
    local leg = points.distance(way[index], way[index - 1])
    if leg > metres then return points.between(way[index], way[index - 1], metres / leg) end
    metres = metres - leg
  end
  return way[1]
end

-- So many points, evenly between two distances from a way's end. They are added to `list` if it is given.
function points.stretch(way, nearest, furthest, count, list)
  list = list or {}
  for step = 0, count - 1 do
    list[#list + 1] = points.back_along(way, nearest + (furthest - nearest) * step / math.max(count - 1, 1))
  end
  return list
end

-- Whether men who stand at the two are in one another's sight.
function points.in_sight(a, b) return game.sees(points.above(a, 1.6), points.above(b, 1.6)) end

return points
