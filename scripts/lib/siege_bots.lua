-- What the bots do in a siege. They know what a player would: the sites, their comrades, and the charge.

local contest, points = game.require("contest"), game.require("points")

local SECOND_SITE = 0.25 -- the chance that an attacker goes for the other site
local LATE = 45 -- seconds left, at which attackers take the shortest way
local NEAR = 25 -- metres from a site, within which a defender's death is an alarm

local bots = {}

local function post(list, turn, otherwise)
  local chosen = list[turn % math.max(#list, 1) + 1]
  return { place = chosen and chosen.pos or otherwise, heading = chosen and chosen.heading, task = "guard" }
end

local function nearest_bot(team, place, is_wanted)
  local best, least = nil, math.huge
  for _, player in ipairs(contest.living(team)) do
    local distance = points.distance(player.pos, place) - (player.errand == "use" and 4 or 0)
    if player.piloted and distance < least and (not is_wanted or is_wanted(player)) then
      best, least = player, distance
    end
  end
  return best
end

local function duty_of(round, player)
  local duty = round.duties[player.name]
  if not duty then
    local sites, turn = round.sites, (round.turns[player.team] or math.random(12)) + 1
    local site = sites[turn % #sites + 1]
    if player.team == round.attackers then
      site = math.random() < SECOND_SITE and sites[math.random(#sites)] or round.target
    end
    duty = { site = site, turn = player.team == round.attackers and turn or turn // #sites }
    duty.way = site.ways[math.random(#site.ways)]
    round.duties[player.name], round.turns[player.team] = duty, turn
  end
  return duty
end

local function attack(round, player, duty)
  local site = duty.site
  if round.charge then return post(round.charge.site.guards, duty.turn, round.charge.pos) end
  if duty.has_set_out and not player.errand or game.timer("clock") < LATE then duty.way = nil end
  duty.has_set_out = true
  if duty.way then return { place = duty.way } end
  local function is_bound_there(other) return duty_of(round, other).site == site and not duty_of(round, other).way end
  if nearest_bot(player.team, site.pos, is_bound_there) == player then
    return { place = site.stands[duty.turn % #site.stands + 1], task = "use" }
  end
  return post(site.guards, duty.turn, site.stands[1])
end

local function defend(round, player, duty)
  local charge = round.charge
  if not charge then return post(duty.site.posts, duty.turn, duty.site.stands[1]) end
  if nearest_bot(player.team, charge.pos) == player then return { place = charge.pos, task = "use" } end
  return post(charge.site.guards, duty.turn, charge.pos)
end

function bots.begin(round)
  round.duties, round.turns, round.target = {}, {}, round.sites[math.random(#round.sites)]
end

function bots.direct(round)
  for _, player in ipairs(contest.players) do
    if player.piloted and player.alive then
      game.errand(player.name, (player.team == round.attackers and attack or defend)(round, player, duty_of(round, player)))
    end
  end
end

-- When a defender falls near a site, one comes over from the other.
function bots.mourn(round, victim)
  for _, site in ipairs(victim.team ~= round.attackers and round.sites or {}) do
    if points.distance(victim.pos, site.pos) < NEAR then
      local helper = nearest_bot(victim.team, site.pos, function(other)
        return other ~= victim and duty_of(round, other).site ~= site
      end)
      if helper then duty_of(round, helper).site = site end
      return
    end
  end
end

return bots
