-- Siege: in each round one team must blow up a site and the other prevent it, with one life each.
-- config/siege.toml has its rules. It is global, so that `lua siege.round` works at the console.

local contest, points = game.require("contest"), game.require("points")
local lay_out, bots = game.require("siege_plan"), game.require("siege_bots")
local rules = game.config("siege")

local PLANTING_REACH, DEFUSING_REACH = 3, 1.6 -- metres
local FIDGET = 0.5 -- metres that one may move while he works
local BLAST, BLAST_RADIUS = 400, 14
local FOR_THE_WORK = 200 -- points

if not contest.open(rules) then return game.refuse("contest.too_small") end
local plan = lay_out()
if not plan then return game.refuse("siege.no_site") end

local OUT_OF_SIGHT = points.above(plan.sites[1].pos, -500) -- where the charge is kept

siege = { plan = plan, round = { number = 0 } }
local round, beats = siege.round, 0

local function side_of(player) return player.team == round.attackers and plan.attack or plan.defence end

local function set_clock(text, seconds, color)
  game.hud("clock", {
    text = text, values = { round = round.number, rounds = rules.rounds }, timer = seconds, color = color,
    anchor = "top", size = "small",
  })
end

local function mark_sites()
  for _, site in ipairs(plan.sites) do
    game.hud("site " .. site.letter, not round.charge and {
      text = "siege.site", values = { site = site.letter }, icon = "flag", place = points.above(site.pos, 1.5),
    } or nil)
  end
  game.hud("charge", round.charge and round.phase == "fight" and {
    text = "siege.charge", icon = "warning", color = "red", place = points.above(round.charge.pos, 0.5),
  } or nil)
end

-- A round

local function begin_round()
  local number = round.number + 1
  local attackers = rules.teams[number <= (rules.rounds + 1) // 2 and 1 or 2]
  if round.attackers and attackers ~= round.attackers then game.message("siege.half_time") end
  round = { number = number, attackers = attackers, phase = "preparation", sites = plan.sites, lives = {} }
  siege.round = round
  for _, player in ipairs(contest.players) do
    game.bench(player.name)
    player.alive = false
    contest.reconsider(player)
  end
  contest.clear_litter(0)
  game.restock()
  game.put("charge", OUT_OF_SIGHT)
  set_clock("siege.preparation", rules.preparation)
  mark_sites()
  bots.begin(round)
end

local function end_round(team, reason)
  round.phase = "over"
  game.team_score(team, 1)
  game.message("siege.round_won", { team = "team." .. team, reason = reason })
  game.sound("objective")
  set_clock("siege.round_over", rules.interval)
  mark_sites()
end

local function is_decided()
  local lead = math.abs(game.team_score(rules.teams[1]) - game.team_score(rules.teams[2]))
  return round.number >= rules.rounds or lead > rules.rounds - round.number
end

-- Everybody who is there in the preparation has a life. Later a newcomer has one only if a bot leaves him his.
local function hand_out_lives()
  local waiting = { [plan.attack] = {}, [plan.defence] = {} }
  for _, player in ipairs(contest.players) do
    if round.phase == "preparation" and not player.alive then round.lives[player.name] = "owed" end
    if round.lives[player.name] == "owed" then
      local queue = waiting[side_of(player)]
      table.insert(queue, player.bot and #queue + 1 or 1, player)
    end
  end
  for turn = 1, math.max(#waiting[plan.attack], #waiting[plan.defence]) do
    for _, side in ipairs { plan.attack, plan.defence } do
      local player = waiting[side][turn]
      if player and contest.bring_in(player, side.spots, side.facing, round.phase == "preparation") then
        round.lives[player.name] = "had"
        game.freeze(player.name, round.phase == "preparation")
      end
    end
  end
end

local function heir(team)
  for _, player in ipairs(round.phase == "fight" and contest.players or {}) do
    if player.team == team and not player.bot and not round.lives[player.name] then return player end
  end
end

local function is_wiped_out(team)
  local has_members = false
  for _, player in ipairs(contest.players) do
    if player.team == team then
      if player.alive or round.lives[player.name] == "owed" then return false end
      has_members = true
    end
  end
  return has_members
end

-- The charge

local function plant(player, site)
  round.charge = { site = site, pos = player.pos }
  game.put("charge", points.above(player.pos, 0.21)) -- on its legs
  game.message("siege.planted", { site = site.letter })
  game.sound("trap_armed", player.pos)
  set_clock("siege.fuse", rules.fuse, "red")
  mark_sites()
end

local function defuse(player)
  game.sound("latch", player.pos)
  end_round(player.team, "siege.defused")
end

local function is_within(player, place, metres)
  return points.distance(player.pos, place) < metres and game.sees(player.name, points.above(place, 1.3))
end

-- What he could do where he stands: its name, the seconds that it takes, what comes of it, and the site.
local function work_for(player)
  if round.phase ~= "fight" or not player.alive then return end
  if player.team ~= round.attackers then
    if round.charge and is_within(player, round.charge.pos, DEFUSING_REACH) then
      return "defuse", rules.defusing, defuse
    end
  elseif not round.charge then
    for _, site in ipairs(plan.sites) do
      if is_within(player, site.pos, PLANTING_REACH) then return "plant", rules.planting, plant, site end
    end
  end
end

local function watch_hands(player)
  local own, work, seconds, outcome, site = contest.notes(player.name), work_for(player)
  if not (work and player.using) or own.work and points.distance(own.work.pos, player.pos) > FIDGET then
    own.work = nil
    return contest.show(player, "work", work, work and { text = "siege.to_" .. work, anchor = "below" })
  end
  if not own.work then
    own.work = { pos = player.pos, done_at = game.time() + seconds }
    game.sound("claymore_place", player.pos)
  end
  contest.show(player, "work", own.work.done_at, {
    text = "siege.at_" .. work, detail = "", timer = 0, counts = "up", max = seconds, anchor = "below",
  })
  if game.time() >= own.work.done_at - 0.001 then
    own.work = nil
    game.award(FOR_THE_WORK, player.name)
    outcome(player, site)
  end
end

local function show_task(player)
  local is_attacker = player.team == round.attackers
  local task = round.charge and (is_attacker and "guard" or "defuse") or is_attacker and "attack" or "defend"
  local life = round.lives[player.name]
  if not player.alive then task = life == "owed" and "waiting" or "out" end
  local text = task == "waiting" and "contest.waiting" or "siege.task." .. task
  contest.show(player, "task", round.phase ~= "over" and text or nil, { text = text, anchor = "top left" })
end

-- The course of it

local timeouts = {}

function timeouts.preparation()
  round.phase = "fight"
  for _, player in ipairs(game.roster()) do game.freeze(player.name, false) end
  set_clock("siege.round", rules.round_time)
end

function timeouts.fight()
  if not round.charge then return end_round(contest.other(round.attackers), "siege.time_up") end
  game.put("charge", OUT_OF_SIGHT)
  game.explode(points.above(round.charge.pos, 0.5), BLAST, BLAST_RADIUS)
  end_round(round.attackers, "siege.destroyed")
end

function timeouts.over() round.is_past = true end

local function beat()
  beats = beats + 1
  if round.is_past and is_decided() then return contest.finish() end
  if round.is_past or round.number == 0 then begin_round() end
  if round.phase ~= "over" then hand_out_lives() end
  for _, player in ipairs(contest.players) do
    watch_hands(player)
    show_task(player)
  end
  if round.phase ~= "fight" then return end
  local defenders = contest.other(round.attackers)
  if is_wiped_out(round.attackers) and not round.charge then return end_round(defenders, "siege.beaten_off") end
  if is_wiped_out(defenders) then return end_round(round.attackers, "siege.overrun") end
  if beats % 5 == 0 then bots.direct(round) end
  if round.charge and beats % (game.timer("clock") < 10 and 4 or 10) == 0 then game.sound("marked", round.charge.pos) end
end

for _, site in ipairs(plan.sites) do
  if site.clearance >= 1.6 then game.spawn("misc_model", site.pos, { model = "models/props/crate.bam" }) end
end
game.spawn("misc_model", plan.sites[1].pos, { name = "charge", model = "models/weapons/claymore.bam", scale = 1.6, solid = 0 })
game.on("timeout", "clock", function() timeouts[round.phase]() end)
game.on("death", function(death)
  if contest.named[death.target] then bots.mourn(round, contest.named[death.target]) end
end)
contest.run {
  beat = beat,
  heir = heir,
  bequeath = function(player) round.lives[player.name] = "owed" end,
}
