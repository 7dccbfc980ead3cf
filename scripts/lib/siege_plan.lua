-- The lie of a siege: where each side begins, the sites, the ways to them and the posts that watch them.

local arena, points = game.require("arena"), game.require("points")

local LEAST_WALK, LIKED_WALK = 8, 65 -- metres from the attackers to a site
local LIKED_APART = 30 -- metres between the sites
local FAR_APART = 50 -- and between the sides, beyond which more is no better
local BASES = 7 -- that are tried for the attackers
local LETTERS = { "A", "B" }

-- For a level of corridors, which has no room to call a site.
local function makeshift_sites(base)
  local found = {}
  for index = 1, math.min(#arena.spots, 12) do
    local pos = arena.spots[index].pos
    found[index] = { pos = pos, walk = game.path(base, pos).length, activity = 0, enclosure = 1, space = 0, clearance = 0 }
  end
  return found
end

local function candidates(base)
  local found, longest, sites = {}, 0, game.sites(base)
  for _, site in ipairs(#sites > 1 and sites or makeshift_sites(base)) do
    local is_inside = points.distance(site.pos, arena.centre) <= arena.reach and site.walk <= 2 * arena.reach
    if is_inside and site.walk >= LEAST_WALK and #found < 40 then
      found[#found + 1], longest = site, math.max(longest, site.walk)
    end
  end
  local liked = math.min(0.8 * longest, LIKED_WALK)
  for _, site in ipairs(found) do
    site.merit = -4 * math.abs(site.walk - liked) / liked + site.activity + 0.5 * site.enclosure
      + math.min(site.space, 120) / 120 + (site.hinted and 2 or 0)
      - (points.in_sight(site.pos, base) and 2 or 0) + 0.4 * math.random()
      - 6 * math.max(0.7 - points.distance(site.pos, base) / site.walk, 0) -- a long way round, but within shot
  end
  return arena.ranked(found, function(site) return site.merit end), math.min(LIKED_APART, 0.6 * longest)
end

-- Two that one man cannot guard at once; in a small level, one.
local function choose_sites(base)
  local found, apart = candidates(base)
  local best, most = { found[1] }, found[1] and 2 * found[1].merit - 10
  for first = 1, math.min(#found, 8) do
    for second = first + 1, math.min(#found, 16) do
      local a, b = found[first], found[second]
      local merit = a.merit + b.merit - 3 * math.abs(points.distance(a.pos, b.pos) - apart) / apart
        - (points.in_sight(a.pos, b.pos) and 1.5 or 0)
      if merit > most then best, most = { a, b }, merit end
    end
  end
  return best, most
end

-- Between the sites, unless the way from one to the other leads back towards the attackers.
local function defenders_base(sites, base)
  local last = sites[#sites].walk > sites[1].walk and sites[#sites] or sites[1]
  local way = game.path(sites[1].pos, sites[#sites].pos)
  local middle = way.found and game.floor(points.back_along(way.points, way.length / 2))
  local is_good = middle and game.path(base, middle).length > 0.75 * last.walk and game.path(middle, base).found
  return is_good and middle or last.pos
end

-- Close round a base, and then the rest of the arena; or what of it is nearer to this base than to another.
local function spots_round(base, other)
  local spots = {}
  for index, pos in ipairs(game.places(base, 30, { furthest = 12, near = base, apart = 1.6 })) do
    spots[index] = { pos = pos }
  end
  local function nearness(spot) return -points.distance(spot.pos, base) end
  for _, spot in ipairs(arena.ranked(arena.spots, nearness)) do
    local is_own = not other or -nearness(spot) < points.distance(spot.pos, other)
    if #spots < 100 and is_own then spots[#spots + 1] = spot end
  end
  return spots
end

local function lay_out_site(site, base)
  local watched = {}
  site.ways = {}
  for index, way in ipairs(game.approaches(base, site.pos)) do
    site.ways[index] = points.back_along(way.points, math.min(18, way.length / 2))
    points.stretch(way.points, 4, math.min(22, way.length), 6, watched)
  end
  site.posts = game.overlooks(site.pos, watched, { count = 5, nearest = 2, furthest = 11 })
  site.guards = game.overlooks(site.pos, { site.pos }, { count = 5, nearest = 3, furthest = 12 })
  site.stands = game.places(site.pos, 4, { furthest = 2.4, nearest = 1.4, apart = 1 })
  site.stands[1] = site.stands[1] or site.pos
end

-- Good if the sides cannot see each other at the start, the defenders can be at either site first, and the
-- attackers have several ways to go.
local function draft(base)
  local sites, merit = choose_sites(base)
  if not sites[1] then return end
  local home = defenders_base(sites, base)
  merit = merit + math.min(points.distance(base, home), FAR_APART) / 10 + #game.approaches(base, home)
    - (game.unseen({ home }, { base })[1] and 0 or 3) - math.min(math.abs(base[3] - home[3]) / 3, 2)
  for _, site in ipairs(sites) do
    merit = merit - 6 * math.max(game.path(home, site.pos).length / site.walk - 0.5, 0)
  end
  return { base = base, home = home, sites = sites, merit = merit }
end

-- Nil if the level has no room for one.
return function()
  local best = draft(arena.ends())
  for _, each in ipairs(game.outskirts(arena.centre, { count = BASES, furthest = arena.reach })) do
    local other = draft(each.pos)
    if other and (not best or other.merit > best.merit) then best = other end
  end
  if not best then return end
  for index, site in ipairs(best.sites) do
    site.letter = LETTERS[index]
    lay_out_site(site, best.base)
  end
  return {
    sites = best.sites,
    attack = { base = best.base, spots = spots_round(best.base, best.home), facing = best.home },
    defence = { base = best.home, spots = spots_round(best.home), facing = best.base },
  }
end
