-- Who stands where. Each man has a duty, and the duty says what he must be able to see.

local points, plans = game.require("points"), game.require("operation_plan")
local garrison = {}

local SIGHT = 35 -- metres within which a beat must be out of sight of the insertion
local MAIN_SHARE = 2 -- turns that the main site gets for each of an outpost's

-- In the order in which they are filled. The number is the approach: the last is left to the patrol longest.
local MAIN = {
  { "guard" }, { "watch", 1 }, { "overlook" }, { "round" }, { "radio" }, { "air" }, { "watch", 2 },
  { "reserve" }, { "ring" }, { "gunner" }, { "second_guard" }, { "picket", 1 }, { "round" }, { "overlook" }, { "watch", 3 },
  { "picket", 2 }, { "reserve" }, { "second_guard" }, { "watch", 1 }, { "watch", 2 },
}
local OUTPOST = {
  { "guard" }, { "watch", 1 }, { "link" }, { "air" }, { "watch", 2 }, { "round" }, { "overlook" },
  { "second_guard" }, { "picket", 1 },
}

local function is_safe(plan, pos)
  return points.distance(pos, plan.insertion) > plan.berth and plans.is_allowed(plan, pos)
end

local function is_free(plan, pos)
  for _, other in ipairs(plan.taken) do
    if points.distance(pos, other) < 1.5 then return false end
  end
  return is_safe(plan, pos) and plans.is_out_of_sight(plan, pos)
end

-- Whether a man there would take the place of one whom the mapper has asked for.
local function is_spoken_for(plan, pos)
  for _, role in ipairs { "post", "overlook" } do
    for _, hint in ipairs(plan.hints[role]) do
      if points.distance(pos, hint.pos) < 1.5 then return true end
    end
  end
  return false
end

-- One of the two best, so that a site is not always held in the same way.
local function overlook(plan, centre, targets, watch, fits)
  watch.count, watch.taken, watch.hidden_from = 8, plan.taken, plan.lying_up
  local found = {}
  for _, post in ipairs(game.overlooks(centre, targets, watch)) do
    local is_allowed = is_safe(plan, post.pos) and not is_spoken_for(plan, post.pos)
    if #found < 2 and is_allowed and (not fits or fits(post)) then found[#found + 1] = post end
  end
  local is_close_run = found[2] and found[2].view >= 0.8 * found[1].view and found[2].height > found[1].height - 1
  return found[is_close_run and math.random(2) or 1]
end

local function hinted(plan, role, site, within)
  for _, hint in ipairs(plan.hints[role]) do
    if points.distance(hint.pos, site.pos) < within and is_free(plan, hint.pos) then
      return { pos = hint.pos, heading = hint.heading }
    end
  end
end

local function on_every_approach(site, nearest, furthest, count)
  local targets = {}
  for _, approach in ipairs(site.approaches) do
    points.stretch(approach.points, nearest, math.max(math.min(furthest, approach.length), nearest), count, targets)
  end
  return targets
end

-- The narrow place nearest to so many metres out, within limits.
local function choke_near(approach, metres, nearest, furthest)
  local best
  for _, choke in ipairs(approach.chokes) do
    local is_better = not best or math.abs(choke.left - metres) < math.abs(best.left - metres)
    if choke.left >= nearest and choke.left <= furthest and is_better then best = choke end
  end
  return best
end

-- Covers a choke point from the defenders' side, or else the open ground beyond so many metres.
local function block(plan, approach, metres, nearest, furthest)
  local way, choke = approach.points, choke_near(approach, metres, nearest, furthest)
  if choke then
    local targets = points.stretch(way, choke.left, choke.left + 4, 3, { choke.pos, choke.pos })
    local function is_inside(post)
      local turn = math.rad(points.heading(choke.pos, post.pos) - choke.heading)
      return math.cos(turn) > 0.3 and points.in_sight(post.pos, choke.pos)
    end
    local inside = points.back_along(way, math.max(choke.left - 4, 0))
    local post = overlook(plan, inside, targets, { furthest = 5 }, is_inside)
    if post then
      post.heading = points.heading(post.pos, choke.pos)
      return post, choke.width < 3 and "doorway" or "sentry"
    end
  end
  local targets = points.stretch(way, metres + 5, metres + 22, 8)
  return overlook(plan, points.back_along(way, metres), targets, { furthest = 6, least_range = 4 }), "sentry"
end

local function is_unseen(plan, way, length)
  for _, point in ipairs(points.stretch(way, 0, length, math.ceil(length / 2.5) + 1)) do
    local shows = points.distance(point, plan.insertion) < SIGHT and points.in_sight(point, plan.insertion)
    if shows or not is_safe(plan, point) then return false end
  end
  return true
end

-- A beat through these corners and round again, if it can be walked without a sight of the insertion.
local function beat_through(plan, corners)
  local walked = 0
  for index, corner in ipairs(corners) do
    corners[index] = game.floor(corner) or corner
  end
  for index, corner in ipairs(corners) do
    local path = game.path(corner, corners[index % #corners + 1], false)
    if not path.found or not is_unseen(plan, path.points, path.length) then return nil end
    walked = walked + path.length
  end
  if walked < 12 or walked > 5 * plan.leg then return nil end
  for _ = 1, #corners do
    table.insert(corners, table.remove(corners, 1))
    if is_free(plan, corners[1]) then
      return { pos = corners[1], heading = points.heading(corners[1], corners[2]), beat = corners }
    end
  end
end

local function in_a_ring(centre, corners)
  table.sort(corners, function(a, b) return points.heading(centre, a) < points.heading(centre, b) end)
  return corners
end

-- Each gives a post and its duty, or nil if the ground has none.
local find = {}

-- Beside the objective, facing the ways in.
function find.guard(plan, site)
  local function sees_it(post) return points.in_sight(post.pos, site.pos) end
  local watch = { nearest = 1.5, furthest = 6, apart = 2, height = 0 }
  return overlook(plan, site.pos, on_every_approach(site, 3, 11, 5), watch, sees_it)
    or overlook(plan, site.pos, { site.pos }, { nearest = 1.5, furthest = 12, apart = 1.5, least_range = 1 }), "guard"
end

function find.commander(plan, site) return find.guard(plan, site), "commander" end

-- A small room is full with one.
function find.second_guard(plan, site)
  if site.space > 55 then return find.guard(plan, site) end
end

function find.watch(plan, site, approach)
  local post = hinted(plan, "post", site, 0.6 * plan.leg)
  if post then return post, "sentry" end
  local metres = math.min(0.3 * plan.leg, 11)
  if approach then return block(plan, approach, metres, 3, 2 * metres) end
end

function find.picket(plan, _, approach)
  local metres = math.min(0.6 * plan.leg, 26)
  if approach then return block(plan, approach, metres, 0.7 * metres, 1.4 * metres) end
end

-- High, and far from what he watches. Without a long view he is better used elsewhere.
function find.overlook(plan, site)
  local furthest = math.min(0.9 * plan.leg, site == plan.main and 45 or 20)
  local watch = { furthest = furthest, least_range = 14, most_range = 80, height = 1.2, apart = 5 }
  local function is_worth_it(post)
    for _, other in ipairs(plan.posts) do
      if other.duty == "overlook" and points.distance(other.pos, post.pos) < 15 then return false end
    end
    return post.height >= 2 and post.view >= 0.1 or post.cover and post.view >= 0.3 and post.height > -0.5
  end
  return hinted(plan, "overlook", site, plan.leg)
    or overlook(plan, site.pos, on_every_approach(site, 4, 60, 14), watch, is_worth_it), "overlook"
end

-- With a field of fire down the shortest way.
function find.gunner(plan, site)
  local targets = points.stretch(site.approaches[1].points, 10, 40, 10)
  local function has_a_field(post) return post.view >= 0.3 end
  return overlook(plan, site.pos, targets, { furthest = 14, least_range = 10 }, has_a_field), "gunner"
end

-- Close at hand, but out of sight of whoever comes.
local function held_back(plan, site)
  local shunned = table.move(plan.lying_up, 1, #plan.lying_up, 1, {})
  for _, approach in ipairs(site.approaches) do points.stretch(approach.points, 11, 18, 2, shunned) end
  local around = { count = 6, nearest = 2, furthest = 13, apart = 3.5, taken = plan.taken, hidden_from = shunned }
  local nearest
  for _, place in ipairs(game.outskirts(site.pos, around)) do
    if is_safe(plan, place.pos) and (not nearest or place.walk < nearest.walk) then nearest = place end
  end
  local way = nearest and game.path(nearest.pos, site.pos).points
  return nearest and { pos = nearest.pos, heading = points.heading(nearest.pos, way[2] or site.pos) }
end

function find.radio(plan, site) return held_back(plan, site) or find.guard(plan, site), "radio" end

function find.reserve(plan, site) return held_back(plan, site), "reserve" end

-- From one approach to the next. Where there is only one, up and down it.
function find.round(plan, site)
  for _, share in ipairs(site.has_round and { 0.6, 0.5 } or { 0.38, 0.26, 0.16 }) do
    local metres, corners = math.min(share * plan.leg, 50 * share), {}
    for index, approach in ipairs(site.approaches) do corners[index] = points.back_along(approach.points, metres) end
    if #corners < 3 then corners[#corners + 1] = points.back_along(site.approaches[#corners].points, 3) end
    local post = beat_through(plan, in_a_ring(site.pos, corners))
    if post then
      site.has_round = true
      return post, "patrol"
    end
  end
end

-- Between an outpost and its neighbour on the way to the main site.
function find.link(plan, site)
  local neighbour = plan.main
  for index = 2, #plan.sites do
    if plan.sites[index - 1] == site then neighbour = plan.sites[index] end
  end
  local way = game.approaches(site.pos, neighbour.pos, 1)[1]
  return beat_through(plan, points.stretch(way.points, 6, way.length - 4, 2)), "patrol"
end

-- Round the outside of it all.
function find.ring(plan, site)
  local metres, corners = math.min(0.65 * plan.leg, 28), {}
  local around = {
    count = 4, nearest = 0.7 * metres, furthest = metres, apart = 0.7 * metres, hidden_from = plan.lying_up,
  }
  for index, place in ipairs(game.outskirts(site.pos, around)) do corners[index] = place.pos end
  if #corners >= 2 then return beat_through(plan, in_a_ring(site.pos, corners)), "patrol" end
end

-- Round the site, or to and fro beside it, where there is sky all the way.
local function flight(plan, site, metres)
  local corners = {}
  local around = {
    count = 5, nearest = 0.7 * metres, furthest = metres, apart = 0.6 * metres, hidden_from = plan.lying_up,
  }
  for _, place in ipairs(game.outskirts(site.pos, around)) do
    local high = points.above(place.pos, 4)
    local shows = points.distance(high, plan.insertion) < 40 and game.sees(high, points.above(plan.insertion, 1.6))
    if not (game.indoors(place.pos) or shows) then corners[#corners + 1] = place.pos end
  end
  for index, corner in ipairs(in_a_ring(site.pos, corners)) do
    if game.indoors(points.above(points.between(corner, corners[index % #corners + 1], 0.5), 4)) then return nil end
  end
  if #corners >= 2 then return beat_through(plan, corners) end
end

function find.air(plan, site)
  local metres = math.min(0.5 * plan.leg, 22)
  return flight(plan, site, metres) or flight(plan, site, 0.6 * metres), "air"
end

-- Fills `plan.posts` with up to so many. `troop_for` gives a row of the rules' troops for a duty, or nil.
function garrison.post(plan, men, troop_for, first_duties)
  plan.taken = {}
  local main, waiting = plan.main, {}
  for index, site in ipairs(plan.sites) do
    local duties = site == main and MAIN or OUTPOST
    waiting[site], plan.taken[index] = table.move(duties, 1, #duties, 1, {}), site.pos
  end
  for index, duty in ipairs(first_duties or {}) do table.insert(waiting[main], index, { duty }) end
  local spare = { patrol = 1 + men // 6, air = 1 + men // 28 } -- more would only tread on one another's heels
  local function fill_next(site)
    while #waiting[site] > 0 and #plan.posts < men do
      local wanted = table.remove(waiting[site], 1)
      local post, duty
      if spare[wanted[1]] ~= 0 then post, duty = find[wanted[1]](plan, site, site.approaches[wanted[2] or 1]) end
      local troop = post and spare[duty] ~= 0 and troop_for(duty)
      if troop then
        post.duty, post.troop, post.site = duty, troop, site
        spare[duty] = spare[duty] and spare[duty] - 1
        plan.posts[#plan.posts + 1], plan.taken[#plan.taken + 1] = post, post.pos
        return
      end
    end
  end
  for _ = 1, #MAIN do
    for index = #plan.sites, 1, -1 do
      for _ = 1, plan.sites[index] == main and MAIN_SHARE or 1 do fill_next(plan.sites[index]) end
    end
  end
end

-- Puts the men at their posts, and gives each post its man's `name`.
function garrison.man(plan)
  for number, post in ipairs(plan.posts) do
    local name = post.duty .. "_" .. number
    for index, corner in ipairs(post.beat or {}) do
      local keys = {
        name = name .. "_" .. index, target = name .. "_" .. index % #post.beat + 1, wait = math.random(2, 5),
      }
      game.spawn("path_corner", corner, keys)
    end
    post.name = game.spawn(post.troop.class, points.above(post.pos, 0.1), {
      name = name, heading = post.heading, weapon = post.troop.weapon,
    })
    if post.beat then game.patrol(name, name .. "_2") end
  end
end

return garrison
