-- What contests of two teams share: who is on which, bots for the empty places, and bringing players in.
-- It is global, so that `lua contest.players` works at the console.

local arena = game.require("arena")

local BEAT = 0.1 -- seconds between two looks at how things stand
local LARGEST_TEAM = 8
local SHIELDED = 3 -- seconds for which one who had to come in within sight cannot be hurt, unless he fires
local WAY_REST = 0.5 -- seconds between two tries at moving a team's foes
local LITTER = 12 -- dropped weapons
local BOT_NAMES = {
  "Crow", "Heron", "Kite", "Swift", "Wren", "Egret", "Finch", "Lark",
  "Owl", "Rook", "Tern", "Snipe", "Jay", "Crane", "Stork", "Dove",
  "Hawk", "Ibis", "Quail", "Robin", "Teal", "Gull", "Pipit", "Thrush",
  "Swan", "Coot", "Dipper", "Merlin", "Osprey", "Plover", "Raven", "Siskin",
}

contest = { players = {}, named = {} } -- as `game.roster` last gave them

local rules, hooks
local bots_made = 0
local ways_from = {} -- the time, by the team
local notes = {} -- by name: what is kept about a player while he stays

function contest.other(team) return team == rules.teams[1] and rules.teams[2] or rules.teams[1] end

function contest.notes(name) return notes[name] or {} end

function contest.living(team)
  local found = {}
  for _, player in ipairs(contest.players) do
    if player.alive and player.team == team then found[#found + 1] = player end
  end
  return found
end

-- Shows a panel to one person, unless he has it already. `reading` says what it shows.
function contest.show(player, id, reading, panel)
  local own = notes[player.name]
  if not player.bot and own.shown[id] ~= reading then
    own.shown[id] = reading
    game.hud(id, reading and panel or nil, player.name)
  end
end

local function ration(name)
  for _, each in ipairs(game.weapons(name)) do
    if (each.action == "throw" or each.action == "place") and each.ammo + each.reserve > rules.equipment then
      game.disarm(name, each.weapon)
      game.stow(name, each.weapon, rules.equipment)
    end
  end
end

local function names_in(team)
  local names = {}
  for index, player in ipairs(contest.living(team)) do names[index] = player.name end
  return names
end

local function make_way(team, watchers)
  if game.time() < (ways_from[team] or 0) then return end
  ways_from[team] = game.time() + WAY_REST
  local spot, moved = arena.clear_a_spot(watchers, names_in(team))
  for _, name in ipairs(moved) do
    contest.named[name].pos = game.find(name).pos
    if not contest.named[name].bot then game.message("contest.moved", {}, name) end
  end
  return spot
end

-- At the first of these spots that no foe sees, or else at any hidden place. Says whether there was one.
-- For one who is overdue, foes are moved to make one.
function contest.bring_in(player, spots, facing, is_overdue)
  local watchers = names_in(contest.other(player.team))
  local spot = arena.first_unseen(spots, watchers) or is_overdue and make_way(player.team, watchers)
  if not spot then return false end
  game.respawn(player.name, spot.pos, facing and arena.heading(spot.pos, facing) or spot.heading
    or arena.heading(spot.pos, arena.centre))
  ration(player.name)
  player.alive, player.pos, player.dead_for, player.errand = true, spot.pos, nil, nil
  notes[player.name].shielded_until = game.time() + SHIELDED
  return true
end

function contest.clear_litter(kept)
  local litter = game.entities { class = "weapon_*", state = "lying", spawned = true }
  for index = 1, #litter - (kept or LITTER) do game.remove(litter[index]) end
end

-- Teams

local function count(team, is_bot)
  local total = 0
  for _, player in ipairs(contest.players) do
    if player.team == team and player.bot == is_bot and notes[player.name] then total = total + 1 end
  end
  return total
end

local function wish_of(player)
  local wish = player.wish:lower()
  for _, team in ipairs(rules.teams) do
    if wish == team:lower() then return team end
  end
  if wish == "enemy" then return rules.teams[2] end
end

-- Bots can make up for uneven numbers of people; without them, the people must be even.
local function team_for(player)
  local first, second = table.unpack(rules.teams)
  local people = { [first] = count(first, false), [second] = count(second, false) }
  if notes[player.name] then people[player.team] = people[player.team] - 1 end
  local wish, own = wish_of(player), people[player.team] and player.team
  if wish and people[wish] < LARGEST_TEAM and (rules.places > 0 or people[wish] <= people[contest.other(wish)]) then
    return wish
  end
  local surplus = own and people[own] - people[contest.other(own)]
  for _, other in ipairs(own and rules.places > 0 and contest.players or {}) do
    if other ~= player and not other.bot and other.team == own and wish_of(other) == own then
      surplus = surplus - 1 -- nobody is moved because others have chosen to play beside him
    end
  end
  if own and surplus <= 0 and people[own] < LARGEST_TEAM then return own end
  return people[second] < people[first] and second or first
end

local function seat(player, team)
  game.bench(player.name, team)
  player.team, player.alive, player.dead_for = team, false, nil
  notes[player.name] = notes[player.name] or { shown = {} }
  if not player.bot then game.message("contest.joined", { team = "team." .. team }, player.name) end
end

-- For one who is not in play: moves him if he has asked for it, or if others' leaving has upset the balance.
function contest.reconsider(player)
  local team = not player.bot and team_for(player)
  if team and team ~= player.team then seat(player, team) end
end

local function add_bot(team)
  local weapon = rules.bot_weapons[count(team, true) % math.max(#rules.bot_weapons, 1) + 1]
  repeat bots_made = bots_made + 1 until not contest.named[BOT_NAMES[bots_made % #BOT_NAMES + 1]]
  local name = game.add_bot(BOT_NAMES[bots_made % #BOT_NAMES + 1], team, { weapon })
  local bot = { name = name, team = team, bot = true, piloted = true, alive = false }
  contest.players[#contest.players + 1], contest.named[name], notes[name] = bot, bot, { shown = {} }
end

-- A dead one, unless the mode has a use for a living one's life.
local function remove_bot(team)
  local chosen, heir = nil, hooks.heir and hooks.heir(team)
  for index, player in ipairs(contest.players) do
    local is_liked = player.alive == (heir ~= nil)
    if player.bot and player.team == team and (is_liked or not chosen) then chosen = index end
  end
  local bot = table.remove(contest.players, chosen)
  game.remove_bot(bot.name)
  contest.named[bot.name], notes[bot.name] = nil, nil
  if heir and bot.alive then hooks.bequeath(heir) end
end

local function fill_places()
  local size = math.min(rules.places // 2, arena.most_watchers, arena.area / rules.floor_per_player // 2)
  for _, team in ipairs(rules.teams) do size = math.max(size, 1, count(team, false)) end
  for _, team in ipairs(rules.teams) do
    local wanted = rules.places > 0 and math.min(size, LARGEST_TEAM) - count(team, false) or 0
    for _ = count(team, true) + 1, wanted do add_bot(team) end
    for _ = math.max(wanted, 0) + 1, count(team, true) do remove_bot(team) end
  end
end

local function call_the_roll()
  contest.players, contest.named = game.roster(), {}
  for _, player in ipairs(contest.players) do contest.named[player.name] = player end
  for name in pairs(notes) do
    local player = contest.named[name]
    if not player or player.team ~= rules.teams[1] and player.team ~= rules.teams[2] then notes[name] = nil end
  end
  for _, player in ipairs(contest.players) do
    if not notes[player.name] then seat(player, team_for(player)) end
  end
  fill_places()
end

-- The course of it

local function shield_newcomers()
  game.on_hit(function(hit)
    if hit.by and game.time() < (contest.notes(hit.target).shielded_until or 0) then return 0 end
  end)
  game.on("shot", function(shot) contest.notes(shot.by).shielded_until = nil end)
end

-- Gives whether the level will do.
function contest.open(mode_rules)
  rules = mode_rules
  game.contest { teams = rules.teams, models = rules.models, friendly_fire = rules.friendly_fire }
  if not arena.survey() then return false end
  if arena.is_bare then shield_newcomers() end
  game.scoring { kill = 100 }
  return true
end

-- `beat` is called ten times a second. `heir(team)` may give one who needs the life of a bot that is about to
-- make room, and `bequeath(heir)` then says that he has it.
function contest.run(mode_hooks)
  hooks = mode_hooks
  local function beat()
    if game.status() ~= "playing" then return end
    call_the_roll()
    hooks.beat()
  end
  game.on("part", function(part) notes[part.who] = nil end)
  beat()
  game.every(BEAT, beat)
end

function contest.finish()
  local first, second = table.unpack(rules.teams)
  local scores = { [first] = game.team_score(first), [second] = game.team_score(second) }
  local best = scores[second] > scores[first] and second or first
  for _, player in ipairs(contest.players) do
    for id in pairs(contest.notes(player.name).shown or {}) do game.hud(id, nil, player.name) end
  end
  game.finish(scores[first] == scores[second] and "contest.level" or "contest.result", {
    team = "team." .. best, most = scores[best], least = scores[contest.other(best)],
  })
end

return contest
