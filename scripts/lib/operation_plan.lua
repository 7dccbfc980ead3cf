-- Where an operation happens: its sites, the insertion, the approaches to each site, and the extraction.
-- The seed decides the order in which the choices are tried, so a level that will do for one will do for all.

local points = game.require("points")
local plans = {}

local LEAST_AREA, LEAST_SPAN = 150, 24 -- square metres, and metres on foot
local SHORTLIST, TRIES = 16, 4 -- sites, and insertions for each
local ROOMY, WIDE = 20, 40 -- metres of a leg: for a site beyond the main one, and for a third outpost
local SHORT_LANE = 65 -- metres; a counter-attack from further off has to be waited for
local PATIENCE = 5 -- sites, after which a plan that will do is taken
local SAMPLES = 90 -- points that stand for all the approaches; one call takes only so many
local LUCK = 1 -- how much of a site's merit is left to the seed

local function hinted(role)
  local found = {}
  for _, hint in ipairs(game.hints(role)) do
    if hint.on_ground then found[#found + 1] = hint end
  end
  return found
end

local function best_first(list)
  table.sort(list, function(a, b) return a.merit > b.merit end)
  return list
end

local function by_luck(list, luck)
  local drawn, lots = table.move(list, 1, #list, 1, {}), {}
  for _, each in ipairs(drawn) do lots[each] = (each.merit or 0) + luck * math.random() end
  table.sort(drawn, function(a, b) return lots[a] > lots[b] end)
  return drawn
end

function plans.is_allowed(plan, pos)
  for _, hint in ipairs(plan.avoided) do
    if points.distance(pos, hint.pos) < hint.radius then return false end
  end
  return true
end

-- Of the players and their squads, as they begin.
function plans.is_out_of_sight(plan, pos)
  for _, hiding in ipairs(plan.lying_up) do
    if points.in_sight(pos, hiding) then return false end
  end
  return true
end

-- As `game.outskirts`, after any hints of that role that are no nearer than half the least walk.
function plans.outskirts(plan, role, centre, around)
  local found = {}
  for _, hint in ipairs(plan.hints[role]) do
    local walk = game.path(hint.pos, centre).length
    if walk >= around.nearest / 2 and #found < around.count then
      found[#found + 1] = { pos = hint.pos, walk = walk, merit = 10, is_hinted = true }
    end
  end
  for _, place in ipairs(game.outskirts(centre, around)) do
    place.merit = game.indoors(place.pos) and 0 or 0.5 -- men arrive and leave out of doors
    if plans.is_allowed(plan, place.pos) and #found < around.count then found[#found + 1] = place end
  end
  return found
end

local function sites_for(kind, plan)
  local sites = {}
  for number, site in ipairs(game.sites()) do
    site.number = number
    if site.clearance >= (kind.room or 0) and plans.is_allowed(plan, site.pos) then
      site.merit = 1.5 * site.activity + kind.merit(site) + (site.hinted and 2 or 0)
      sites[#sites + 1] = site
    end
  end
  return best_first(sites)
end

local function shortlist(kind, plan)
  local sites = sites_for(kind, plan)
  plan.shortlist = by_luck(table.move(sites, 1, math.min(#sites, SHORTLIST), 1, {}), LUCK)
  return plan.shortlist
end

-- The metres on foot from a place to each site, as a function of the site.
local function walks_from(place)
  local walks = {}
  for number, site in ipairs(game.sites(place)) do walks[number] = site.walk end
  return function(site) return walks[site.number] end
end

-- Metres from a site to the nearest stop, if it is something to hold and they are enough.
local function elbow_room(plan, site, stops)
  if not (site.indoors or site.activity > 0 or site.enclosure >= 0.5) then return nil end
  local gap = points.distance(site.pos, plan.insertion) - plan.berth + 10
  for stop = 2, #stops do gap = math.min(gap, points.distance(site.pos, stops[stop].pos)) end
  return gap > math.min(math.max(0.45 * plan.leg, 11), 24) and gap or nil
end

-- The best lesser site between two stops: something to hold, out of sight of the insertion, and no great detour.
local function outpost_between(plan, sites, stops, index)
  local from_before, from_after, from_main = stops[index - 1].walk_to, stops[index].walk_to, plan.main.walk_to
  local direct, best, most = from_before(stops[index]), nil, -math.huge
  for _, site in ipairs(sites) do
    local detour = (from_before(site) + from_after(site) - direct) / plan.leg
    -- Neither the way to an outpost nor the way on to the next may lead through the main site.
    local is_short_of_it = from_before(site) < from_before(plan.main) + 0.35 * from_main(site)
      and (stops[index] == plan.main or from_after(site) < 0.8 * (from_main(site) + from_main(stops[index])))
    local gap = is_short_of_it and detour < 1.6 and elbow_room(plan, site, stops)
    local merit = gap and site.merit + 1.5 * math.min(gap / plan.leg, 0.8) - 0.3 * detour
    if gap and merit > most and plans.is_out_of_sight(plan, site.pos) then best, most = site, merit end
  end
  return best, most
end

-- The best site on fresh ground past the main one: no stop is much nearer to it than that is.
local function site_beyond(plan, sites, stops)
  local best, most = nil, -math.huge
  for _, site in ipairs(sites) do
    local walk, nearest = plan.main.walk_to(site), math.huge
    for _, stop in ipairs(stops) do nearest = math.min(nearest, stop.walk_to(site)) end
    local gap = walk < 2 * plan.leg and nearest > 0.6 * walk and elbow_room(plan, site, stops)
    local merit = gap and site.merit + 2.5 * math.min(nearest / plan.leg, 1.2)
    if gap and merit > most and plans.is_out_of_sight(plan, site.pos) then best, most = site, merit end
  end
  return best
end

local function add_sites(kind, plan, main)
  local stops, sites = { { pos = plan.insertion }, main }, sites_for(kind, plan)
  for _, stop in ipairs(stops) do stop.walk_to = walks_from(stop.pos) end
  for _, site in ipairs(sites) do site.merit = site.merit + (site.indoors and 0.3 or 0) + LUCK * math.random() end
  for _ = 1, math.min(kind.outposts or 0, plan.leg >= WIDE and 3 or 2) do
    local best, most, place = nil, -math.huge, nil
    for index = 2, #stops do
      local site, merit = outpost_between(plan, sites, stops, index)
      if merit > most then best, most, place = site, merit, index end
    end
    if not best then break end
    table.insert(stops, place, best)
    best.walk_to = walks_from(best.pos)
  end
  plan.beyond = kind.goes_beyond and plan.leg >= ROOMY and site_beyond(plan, sites, stops) or nil
  stops[#stops + 1], plan.walk = plan.beyond, 0
  for index = 2, #stops do
    local site = stops[index]
    site.letter = string.char(63 + index)
    site.approaches = game.approaches(site == main and plan.insertion or stops[index - 1].pos, site.pos)
    plan.walk, stops[index - 1].walk_to = plan.walk + stops[index - 1].walk_to(site), nil
  end
  plan.sites = table.move(stops, 2, #stops, 1, {})
end

local function positions_of(plan)
  local taken = { plan.insertion }
  for _, site in ipairs(plan.sites) do taken[#taken + 1] = site.pos end
  return taken
end

-- Well away from the ways in, or else back at the insertion. The enemy's entrances keep clear of both.
local function add_ways_out(plan, main)
  local last = plan.sites[#plan.sites]
  local around = {
    count = 5, nearest = 0.8 * plan.leg, furthest = 1.6 * plan.leg, apart = math.max(0.25 * plan.leg, 8),
    taken = positions_of(plan), hidden_from = { main.pos, last.pos },
  }
  for _, site in ipairs(plan.sites) do
    local samples = SAMPLES // #plan.sites // #site.approaches
    for _, way in ipairs(site.approaches) do points.stretch(way.points, 6, way.length - 6, samples, around.taken) end
  end
  local exit = by_luck(plans.outskirts(plan, "extraction", last.pos, around), 0.4)[1] -- too little luck to go indoors
  plan.extraction = exit and exit.pos or plan.insertion
  plan.way_out = game.approaches(last.pos, plan.extraction, 1)[1]
  plan.walk = plan.walk + plan.way_out.length
  around.nearest, around.apart, around.hidden_from = 0.5 * plan.leg, 6, positions_of(plan)
  points.stretch(plan.way_out.points, 0, plan.way_out.length, 12, around.taken)
  for _ = 1, 2 do
    for _, place in ipairs(best_first(plans.outskirts(plan, "reinforcements", main.pos, around))) do
      local is_clear = points.distance(place.pos, plan.insertion) > plan.berth
      if is_clear and #plan.entrances < 2 then table.insert(plan.entrances, place.pos) end
    end
    if plan.entrances[1] then return end
    -- With none there could be no alarm, so on a cramped level they may lie on an approach.
    around.taken, around.hidden_from = positions_of(plan), { main.pos, plan.insertion }
  end
end

-- `leg` is the metres from one step of the operation to the next.
local function blank_plan(ground, leg)
  local plan = { area = ground.area, leg = leg, entrances = {}, hints = {}, avoided = game.hints("avoid") }
  plan.berth = math.min(0.55 * leg, 25) -- that the enemy keeps from the insertion
  for _, role in ipairs { "insertion", "post", "overlook", "reinforcements", "extraction" } do
    plan.hints[role] = hinted(role)
  end
  return plan
end

-- Those that few sites can see come first: nobody can be posted in sight of an insertion.
local function far_places(plan, role, site, nearest, furthest)
  local around = {
    count = TRIES, nearest = nearest, furthest = furthest, apart = 0.3 * plan.leg, hidden_from = { site.pos },
  }
  local found = {}
  for _, place in ipairs(plans.outskirts(plan, role, site.pos, around)) do
    if points.distance(place.pos, site.pos) > plan.berth + 3 then found[#found + 1] = place end
    for _, other in ipairs(plan.shortlist) do
      if points.in_sight(place.pos, other.pos) then place.merit = place.merit - 3 / #plan.shortlist end
    end
  end
  return by_luck(found, 1)
end

-- Whether they are still apart as they near the site, where the choice between them matters most.
local function end_apart(first, second)
  local near = points.stretch(first.points, 0, 0.6 * first.length, 16)
  for _, point in ipairs(points.stretch(second.points, 4, math.min(0.4 * first.length, 25), 5)) do
    local gap = math.huge
    for _, other in ipairs(near) do gap = math.min(gap, points.distance(point, other)) end
    if gap > 5 then return true end
  end
  return false
end

-- Up to three, each from one of those places. No two arrive from the same side.
local function lanes_to(plan, goal, places)
  local lanes, mouth = {}, math.min(0.4 * plan.leg, 12)
  for _, place in ipairs(places) do
    for _, lane in ipairs(#lanes < 3 and game.approaches(place.pos, goal, 2) or {}) do
      local is_new = true
      lane.mouth = points.back_along(lane.points, mouth)
      for _, other in ipairs(lanes) do is_new = is_new and points.distance(lane.mouth, other.mouth) > 0.7 * mouth end
      if is_new then
        lanes[#lanes + 1] = lane
        break
      end
    end
  end
  return lanes
end

-- Where a raid is counter-attacked, and by which lanes.
local function add_stand(kind, plan)
  local stand = { pos = kind.holds == "main" and plan.main.pos or plan.extraction }
  for _, furthest in ipairs { math.min(2.1 * plan.leg, SHORT_LANE), 2.1 * plan.leg } do
    stand.lanes = lanes_to(plan, stand.pos, far_places(plan, "reinforcements", stand, 0.45 * furthest, furthest))
    plan.stand = #stand.lanes > 0 and stand or nil
    if plan.stand then return end
  end
end

local function settle(kind, plan, main, insertion)
  plan.main, plan.insertion, plan.lying_up = main, insertion.pos, { insertion.pos }
  for turn = 1, 4 do
    local beside = points.ahead(insertion.pos, 90 * turn, 1.8)
    if game.straight(insertion.pos, beside) then table.insert(plan.lying_up, beside) end
  end
  add_sites(kind, plan, main)
  add_ways_out(plan, main)
  if kind.holds then add_stand(kind, plan) end
  return plan
end

-- Gives a plan; or nil, the reason, and perhaps a function that makes one whose approaches soon join.
local function raid(kind, plan)
  local reason = "operation.unfit.no_site"
  local second_best
  for rank, main in ipairs(shortlist(kind, plan)) do
    if second_best and rank > PATIENCE then break end
    reason = reason == "operation.unfit.one_way" and reason or "operation.unfit.open"
    for _, place in ipairs(far_places(plan, "insertion", main, 1.15 * plan.leg, 2.1 * plan.leg)) do
      local approaches = game.approaches(place.pos, main.pos, 2)
      if #approaches > 1 and (place.is_hinted or end_apart(approaches[1], approaches[2])) then
        return settle(kind, plan, main, place)
      end
      second_best, reason = second_best or #approaches > 1 and { main, place }, "operation.unfit.one_way"
    end
    if second_best and main.hinted then return settle(kind, plan, table.unpack(second_best)) end
  end
  return nil, reason, second_best and function() return settle(kind, plan, table.unpack(second_best)) end
end

-- Its one site has an approach from each of the enemy's entrances.
local function defence(kind, plan)
  local reason = "operation.unfit.no_site"
  for _, site in ipairs(shortlist(kind, plan)) do
    local places = far_places(plan, "reinforcements", site, 0.85 * plan.leg, 2.1 * plan.leg)
    local lanes = lanes_to(plan, site.pos, places)
    if #lanes > 1 then
      site.letter, site.approaches, plan.main, plan.sites = "A", lanes, site, { site }
      for index, lane in ipairs(lanes) do plan.entrances[index] = lane.points[1] end
      plan.insertion = points.back_along(lanes[1].points, 1.5)
      return plan
    end
    if reason ~= "operation.unfit.one_way" then
      reason = #places > 0 and "operation.unfit.one_way" or "operation.unfit.open"
    end
  end
  return nil, reason
end

-- Gives a plan; or nil, and why there is none. A level that is one long passage may still hold a short one.
function plans.make(kind)
  local ground, lay_out = game.ground(), kind.attackers and defence or raid
  if ground.area < LEAST_AREA or ground.span < LEAST_SPAN then return nil, "operation.unfit.small" end
  local leg = math.min(math.max(0.36 * ground.span, 12), 70)
  local reason, make_do
  for _, metres in ipairs { leg, leg >= 20 and 0.6 * leg or nil } do
    local plan, why, second_best = lay_out(kind, blank_plan(ground, metres))
    if plan then return plan end
    reason, make_do = why, make_do or second_best
  end
  return make_do and make_do(), reason
end

return plans
