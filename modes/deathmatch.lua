-- Team deathmatch: a point for each foe killed, until a team has enough or the time is up.
-- config/deathmatch.toml has its rules.

local contest, arena, points = game.require("contest"), game.require("arena"), game.require("points")
local rules = game.config("deathmatch")

local TOO_CLOSE, FAR_ENOUGH = 10, 28 -- metres from the nearest foe
local COMPANY = 15 -- metres from a comrade
local WARNING = 5 -- seconds
local MOST_IN_A_BEAT = 2 -- players who are brought in

if not contest.open(rules) then return game.refuse("contest.too_small") end

local homes = {}
homes[rules.teams[1]], homes[rules.teams[2]] = arena.ends()
local beats = 0

local function nearest(players, place)
  local least = math.huge
  for _, player in ipairs(players) do least = math.min(least, points.distance(player.pos, place)) end
  return least
end

-- Well clear of the foes but not a long walk from them, near comrades, and never twice alike.
local function spots_for(player)
  local foes, comrades = contest.living(contest.other(player.team)), contest.living(player.team)
  return arena.ranked(arena.spots, function(spot)
    if beats == 1 or #foes == 0 then return -points.distance(spot.pos, homes[player.team]) end
    local gap = nearest(foes, spot.pos)
    return math.min(gap, FAR_ENOUGH) - 0.3 * math.max(gap - FAR_ENOUGH, 0) - (gap < TOO_CLOSE and 20 or 0)
      + (nearest(comrades, spot.pos) < COMPANY and 5 or 0) + (spot.is_start and 6 or 0)
      + (arena.is_bare and 2 or 8) * math.random()
  end)
end

local function bring_back(player)
  local own = contest.notes(player.name)
  contest.reconsider(player)
  own.due = own.due or game.time()
  local is_overdue = game.time() - own.due >= rules.longest_wait
  if contest.bring_in(player, spots_for(player), nil, is_overdue) then own.due = nil end
end

-- Those who keep a foe waiting are told before they are moved.
local function warn(player)
  local since = math.huge
  for _, other in ipairs(contest.players) do
    if other.team ~= player.team then since = math.min(since, contest.notes(other.name).due or since) end
  end
  local left = since + rules.longest_wait - game.time()
  contest.show(player, "give way", player.alive and left <= WARNING and since or nil, {
    text = "contest.give_way", timer = math.min(math.max(left, 0), WARNING), color = "amber", anchor = "below",
  })
end

-- Towards where the other side is, roughly. With none of them in play it withdraws, which gives them room.
local function send_hunting(bot)
  local foes = contest.living(contest.other(bot.team))
  local place = #foes > 0 and foes[math.random(#foes)].pos
  local best = { pos = arena.blind_spot or homes[bot.team] }
  for try = 1, place and 5 or 0 do
    local spot = arena.spots[math.random(#arena.spots)]
    if try == 1 or points.distance(spot.pos, place) < points.distance(best.pos, place) then best = spot end
  end
  game.errand(bot.name, { place = best.pos })
end

local function beat()
  beats = beats + 1
  local tries = beats == 1 and math.huge or MOST_IN_A_BEAT
  for turn = 1, #contest.players do
    -- By turns from either end, so that neither team is all in place before the other has a man.
    local index = turn % 2 == 1 and (turn + 1) // 2 or #contest.players + 1 - turn // 2
    local player = contest.players[(index + beats - 2) % #contest.players + 1]
    local left = not player.alive and rules.respawn - (player.dead_for or math.huge)
    if left and left <= 0 and tries > 0 then
      tries = tries - 1
      bring_back(player)
    end
    if not player.bot then warn(player) end
    if player.alive then
      contest.show(player, "respawn")
      if player.piloted and not player.errand and beats % 5 == 0 then send_hunting(player) end
    elseif left > 0 then
      contest.show(player, "respawn", "soon", { text = "deathmatch.back_in", timer = left, anchor = "below" })
    elseif game.time() - (contest.notes(player.name).due or math.huge) > 0.5 then
      contest.show(player, "respawn", "waiting", { text = "contest.waiting", anchor = "below" })
    end
  end
end

game.on("death", function(death)
  local victim, killer = contest.named[death.target], contest.named[death.by or ""]
  if not victim or game.status() ~= "playing" then return end
  if killer and killer.team ~= victim.team then
    if game.team_score(killer.team, 1) >= rules.score_limit then
      game.wait(0) -- one who fell in the same instant counts too
      contest.finish()
    end
  elseif game.team_score(victim.team) > 0 then
    game.team_score(victim.team, -1)
  end
end)

game.hud("clock", {
  text = "deathmatch.goal", values = { points = rules.score_limit }, timer = rules.time_limit,
  anchor = "top", size = "small",
})
game.on("timeout", "clock", contest.finish)
game.every(5, function() contest.clear_litter() end)
game.every(rules.restock, game.restock)
contest.run { beat = beat }
