-- Where a contest is fought: the level, or a fitting part of a large one, and the places to come in at.

local points = game.require("points")

local LEAST_AREA = 25 -- square metres
local WHOLE, REACH = 150, 55 -- the longest walk in a level that is used whole; else metres round its heart
local MADE_FOR_IT = 4 -- deathmatch starts, with which a level twice as long is used whole
local MOST_STARTS = 32
local VIEWPOINTS = 12
local SCANT = 0.1 -- the share of the spots that is hidden from a man, below which he may well see them all
local SEARCH_REST = 1 -- seconds after a search of the whole floor that found nothing
local REFUGES, TRIED = 40, 6 -- places that are found for those who must give way, and tried for each
local TRIALS, ROOMY = 6, 4 -- a team is scattered so often, and must leave a spot hidden in so many of them

local arena = { spots = {} } -- each has a `pos`, and in time a `heading`
local searches_from = {} -- the time, by the first of the watchers

function arena.positions(spots)
  local list = {}
  for index, spot in ipairs(spots) do list[index] = spot.pos end
  return list
end

-- Along the way to a place, so that nobody begins with his face to a wall.
function arena.heading(from, to)
  for _, point in ipairs(game.path(from, to).points) do
    if points.distance(point, from) > 2.5 then return points.heading(from, point) end
  end
  return points.heading(from, to)
end

local function add(pos, heading)
  for _, spot in ipairs(arena.spots) do
    if points.distance(spot.pos, pos) < 1.1 then return spot end
  end
  arena.spots[#arena.spots + 1] = { pos = pos, heading = heading, is_start = heading ~= nil }
  return arena.spots[#arena.spots]
end

local function add_starts()
  for _, name in ipairs(game.entities { class = "info_player_deathmatch", near = arena.centre }) do
    local start = game.find(name)
    local floor = #arena.spots < MOST_STARTS and game.floor(start.pos)
    local way = floor and points.distance(floor, start.pos) < 3 and game.path(floor, arena.centre)
    if way and way.found and way.length < 1.5 * arena.reach then add(floor, start.heading or 0) end
  end
end

-- The lived-in site that has the most others round it.
local function heart(sites)
  local best, most = nil, -1
  for index = 1, math.min(#sites, 30) do
    local merit = 0
    for _, other in ipairs(sites) do
      if points.distance(sites[index].pos, other.pos) < 0.7 * REACH then merit = merit + 0.2 + other.activity end
    end
    if merit > most then best, most = sites[index].pos, merit end
  end
  return best
end

-- Notes the viewpoint from which most is hidden, if anything is from any. Where cover is scant, it becomes spots.
local function measure_cover()
  local positions, count = arena.positions(arena.spots), math.min(VIEWPOINTS, #arena.spots)
  local hidden, most, blindest = 0, 0, nil
  for turn = 1, count do
    local viewpoint = positions[turn * #positions // count]
    local unseen = #game.unseen(positions, { viewpoint }, #positions)
    local nook = unseen < 3 and game.hideouts(arena.centre, arena.reach, { viewpoint })[1]
    if nook then add(nook).is_nook = true end
    hidden, unseen = hidden + unseen, unseen + (nook and 1 or 0)
    if unseen > most then most, blindest = unseen, viewpoint end
  end
  arena.is_bare = not blindest
  arena.blind_spot = hidden / count / #positions < SCANT and blindest or nil
end

-- With more men in a team than this, their foes would have to wait long to come in.
local function most_watchers()
  local positions = arena.positions(arena.spots)
  for men = 8, 2, -1 do
    local successes = 0
    for trial = 1, TRIALS do
      local watchers = {}
      for man = 1, men do watchers[man] = positions[(trial * 11 + man * 7) % #positions + 1] end
      successes = successes + #game.unseen(positions, watchers)
    end
    if successes >= ROOMY then return men end
  end
  return 1
end

-- Says whether the level will do. No level's script is going to unlock anything.
function arena.survey()
  for _, door in ipairs(game.entities { class = "func_door*", locked = true }) do
    game.unlock(door)
    game.open(door)
  end
  local ground = game.ground()
  if ground.area < LEAST_AREA then return false end
  local anywhere = game.outskirts(game.floor(arena.start) or arena.start, { furthest = 10000 })[1]
  arena.centre = heart(game.sites()) or anywhere and anywhere.pos or game.floor(arena.start)
  if not arena.centre then return false end
  local whole = #game.entities { class = "info_player_deathmatch" } >= MADE_FOR_IT and 2 * WHOLE or WHOLE
  arena.reach = ground.span <= whole and ground.span + 5 or REACH
  arena.area = math.min(ground.area, 2 * REACH * REACH)
  add_starts()
  for _, each in ipairs(game.outskirts(arena.centre, { count = 50, furthest = arena.reach, apart = 1.4 })) do
    add(each.pos)
  end
  if #arena.spots < 24 then -- it is all corridors, or small
    for _, pos in ipairs(game.places(arena.centre, 32, { furthest = arena.reach, spread = true })) do add(pos) end
  end
  if #arena.spots < 4 then return false end
  measure_cover()
  arena.most_watchers = arena.is_bare and 8 or most_watchers()
  return true
end

-- The first of the spots that is free and that none of the watchers sees; or else any such place on the floor.
-- Only where nothing is hidden from anywhere will a spot that is merely free do.
function arena.first_unseen(spots, watchers)
  local positions, team = arena.positions(spots), watchers[1] or ""
  local index = game.unseen(positions, watchers)[1] or arena.is_bare and game.unseen(positions, {})[1]
  if index or game.time() < (searches_from[team] or 0) then return index and spots[index] or nil end
  local nook = game.hideouts(arena.centre, arena.reach, watchers)[1]
  searches_from[team] = not nook and game.time() + SEARCH_REST or nil
  return nook and { pos = nook }
end

-- The free spot that the fewest of the watchers see, and those who do.
local function least_watched(watchers)
  local positions, hidden_from = arena.positions(arena.spots), {}
  for _, index in ipairs(game.unseen(positions, {}, #positions)) do hidden_from[arena.spots[index]] = {} end
  local merits = {}
  for _, name in ipairs(watchers) do
    for _, index in ipairs(game.unseen(positions, { name }, #positions)) do
      local spot = arena.spots[index]
      hidden_from[spot][name], merits[spot] = true, (merits[spot] or 0) + 1
    end
  end
  local best = arena.ranked(arena.spots, function(spot)
    return hidden_from[spot] and (merits[spot] or 0) + (spot.is_nook and 0.5 or 0) + math.random() or -1
  end)[1]
  local seers = {}
  for _, name in ipairs(watchers) do
    if not (hidden_from[best] or {})[name] then seers[#seers + 1] = name end
  end
  return best, seers
end

-- Makes one spot unseen, by moving those who see it a short way. Gives it unless that fails, and who was moved.
-- Each goes where his own foes do not see him, if he can.
function arena.clear_a_spot(watchers, their_foes)
  local spot, seers = least_watched(watchers)
  local refuges, moved = { table.unpack(arena.spots) }, {}
  for _, pos in ipairs(game.hideouts(arena.centre, arena.reach, { spot.pos }, REFUGES)) do
    refuges[#refuges + 1] = { pos = pos }
  end
  for _, name in ipairs(seers) do
    local from = game.find(name).pos
    local near = arena.positions(arena.ranked(refuges, function(each) return -points.distance(each.pos, from) end))
    local tried = game.unseen(near, { spot.pos, table.unpack(their_foes) }, TRIED)
    for _, index in ipairs(game.unseen(near, { spot.pos }, TRIED)) do tried[#tried + 1] = index end
    for _, index in ipairs(tried) do
      if game.unseen({ spot.pos }, { near[index] })[1] then
        game.move(name, near[index])
        moved[#moved + 1] = name
        break
      end
    end
  end
  return game.unseen({ spot.pos }, watchers)[1] and spot, moved
end

-- The highest merit first.
function arena.ranked(spots, merit_of)
  local list, merits = {}, {}
  for index, spot in ipairs(spots) do list[index], merits[spot] = spot, merit_of(spot) end
  table.sort(list, function(a, b) return merits[a] > merits[b] end)
  return list
end

-- The two spots that are furthest apart, or nearly.
function arena.ends()
  local found = game.outskirts(arena.centre, { count = 2, furthest = arena.reach })
  if #found == 2 then return found[1].pos, found[2].pos end
  local function furthest_from(place)
    return arena.ranked(arena.spots, function(spot) return points.distance(spot.pos, place) end)[1].pos
  end
  local first = furthest_from(arena.centre)
  return first, furthest_from(first)
end

arena.start = game.find("player").pos

return arena
