-- Skirmish: a breather, a wave, and so on until the players fall. config/skirmish.toml has its rules.

local BEAT = 0.1 -- seconds between two looks at how things stand
local FIRST_BREATHER = 5
local SQUAD, BETWEEN_SQUADS = 3, 2.5 -- men who come in together, and seconds
local TRAIL_GOES_COLD = 8 -- seconds, after which a man is told roughly where the player is
local ROUGHLY = 4 -- metres
local ROUND, MOST_IN_A_BEAT = 20, 12 -- beats in which each man is seen to once, unless they are very many
local STRAGGLERS = 2 -- so few are marked as the objective
local CORPSES, LITTER = 12, 24
local SIDEARM = "ak47" -- for a level whose loadout has no gun

-- How far it has got. It is global, so that `lua skirmish.wave = 9` works at the console.
skirmish = skirmish or {
  phase = "opening",
  wave = 0, -- the one that is on, or was last beaten
  due = 0, -- the time at which the breather ends, or more men may come
  to_come = {}, -- rows of the rules' troops, the next last
  men_left = 0, -- those too
  has_squads = true,
  equipped = {}, -- by the players' names
}

local players = game.require("players")
local rules = game.config("skirmish")
local beats, marked, shown = 0, nil, nil
local warned = {}

-- What the rules ask for and cannot be done is a warning, and the game goes on.
local function try(action, ...)
  local is_done, result = pcall(action, ...)
  if not is_done and not warned[result] then
    warned[result] = true
    game.warn("config/skirmish.toml: " .. result)
  end
  return is_done and result
end

local function spawn(class, at, keys) return try(game.spawn, class, at[1], at[2], at[3], keys) end

local function ahead(from, heading, metres)
  local angle = math.rad(heading)
  return { from[1] - metres * math.sin(angle), from[2] + metres * math.cos(angle), from[3] }
end

local function living_players()
  local found = {}
  for _, name in ipairs(game.players()) do
    local player = game.find(name)
    if player.alive then found[#found + 1] = player end
  end
  return found
end

local function player_in_turn(turn)
  local living = living_players()
  return living[turn % #living + 1]
end

local function size_of(wave) return rules.first_wave + math.floor(rules.growth * (wave - 1)) end

local function is_due() return game.time() >= skirmish.due - 0.001 end

-- The players and their squads

-- The players have one squad between them, with a man fewer for each but the first. As a game begins, the
-- game itself sends those to the bench.
local function fill_squad(player)
  if not skirmish.has_squads or player.team ~= "player" then return end
  local present, men, others = {}, players.squad(), -1
  for _, name in ipairs(game.players()) do
    if game.find(name).team == "player" then others = others + 1 end
  end
  local room = #rules.squad - #men - (game.time() > 0 and others or 0)
  for _, name in ipairs(men) do
    local class = game.find(name).class
    present[class] = (present[class] or 0) + 1
  end
  for _, class in ipairs(rules.squad) do
    present[class] = (present[class] or 0) - 1
    if present[class] < 0 and room > 0 then
      room = room - 1
      local behind = ahead(player.pos, player.heading, -2.5)
      local place = game.place(player.name, { furthest = 8, near = behind, straight = true })
      spawn(class, place or player.pos, { heading = player.heading, leader = player.name })
    end
  end
end

local function equip(player)
  local carried, has_gun = {}, false
  for _, each in ipairs(game.weapons(player.name)) do
    carried[each.weapon], has_gun = true, has_gun or each.action == "shoot"
  end
  if not has_gun then carried[SIDEARM] = pcall(game.give, player.name, SIDEARM) end
  for _, weapon in ipairs(rules.kit) do
    if not carried[weapon] then try(game.stow, player.name, weapon) end
    carried[weapon] = true
  end
  fill_squad(player)
end

local function equip_newcomers()
  local count = 0
  for _, name in ipairs(game.players()) do
    if count < 4 and not skirmish.equipped[name] then -- the rest at the next beat
      skirmish.equipped[name], count = true, count + 1
      local player = game.find(name)
      if player.alive then equip(player) end
    end
  end
end

local function patch_up()
  for _, leader in ipairs(game.players()) do
    game.help_up(leader)
    for _, name in ipairs(game.squad(leader)) do
      game.help_up(name)
      game.heal(name)
    end
  end
end

-- A wave

-- A troop that is new to this wave is sure to be in it, and comes last.
local function muster(wave)
  local serving, rows, total = {}, {}, 0
  for row, troop in ipairs(rules.troops) do
    if troop.first_wave <= wave and wave <= (troop.last_wave or wave) then
      total = total + troop.share
      serving[#serving + 1] = { row = row, total = total }
      if troop.first_wave == wave and #rows < size_of(wave) then rows[#rows + 1] = row end
    end
  end
  for man = #rows + 1, size_of(wave) do
    local lot, pick = math.random() * total, 1
    while serving[pick + 1] and serving[pick].total < lot do pick = pick + 1 end
    rows[man] = serving[pick] and serving[pick].row or 1
  end
  return rows
end

local function tip_off(name, quarry)
  local guess = ahead(quarry.pos, 360 * math.random(), ROUGHLY * math.random())
  game.alert(name, game.straight(quarry.pos, guess) and guess or quarry.pos)
end

local function send_squad(room)
  local to_come, quarry = skirmish.to_come, player_in_turn(math.floor(game.time() / BETWEEN_SQUADS))
  skirmish.due = game.time() + BETWEEN_SQUADS
  for _, entrance in ipairs(game.spawn_points(quarry.name, math.min(SQUAD, room, #to_come))) do
    -- The file may have been edited since a save.
    local troop = rules.troops[(table.remove(to_come) - 1) % #rules.troops + 1]
    local name = spawn(troop.class, entrance, {
      name = ("wave_%d_%d"):format(skirmish.wave, #to_come + 1),
      heading = math.deg(math.atan(entrance[1] - quarry.pos[1], quarry.pos[2] - entrance[2])),
      weapon = troop.weapon ~= "" and troop.weapon or nil,
    })
    if name then try(tip_off, name, quarry) end
  end
end

local function nearest_player(name)
  local nearest, least = nil, math.huge
  for _, player in ipairs(living_players()) do
    local distance = game.distance(name, player.pos)
    if distance < least then nearest, least = player, distance end
  end
  return nearest
end

-- One who has been cut off from the player comes in again, while nobody is looking. Says if he had been.
local function bring_back(name, quarry)
  if game.can_reach(name, quarry.name) or not game.hidden(name) then return false end
  local entrance = game.spawn_points(quarry.name)[1]
  if entrance then
    game.halt(name)
    game.move(name, entrance)
  end
  return true
end

local function keep_them_coming(enemies)
  local stride, has_searched = math.max(ROUND, math.ceil(#enemies / MOST_IN_A_BEAT)), false
  for index = beats % stride + 1, #enemies, stride do
    local name = enemies[index]
    local lead = game.lead(name)
    if not lead or lead.age > TRAIL_GOES_COLD then
      local quarry = nearest_player(name)
      has_searched = has_searched or bring_back(name, quarry)
      tip_off(name, quarry)
    end
  end
  local is_marked = marked and (marked == enemies[1] or marked == enemies[2])
  if #enemies <= STRAGGLERS and #skirmish.to_come == 0 and not is_marked then
    marked = enemies[1]
    game.objective("skirmish.finish", marked)
  end
end

-- A breather

-- The oldest. What the level itself put down stays.
local function clear_litter()
  local litter = game.entities { state = "lying", spawned = true }
  for index = 1, #litter - LITTER do game.remove(litter[index]) end
end

-- Close together, a few steps from the player and in his view.
local function leave_supplies(player)
  local classes = { table.unpack(rules.supplies) }
  if #rules.prizes > 0 then classes[#classes + 1] = rules.prizes[(skirmish.wave - 1) % #rules.prizes + 1] end
  local places = game.places(player.name, math.min(#classes + 1, 200), {
    near = ahead(player.pos, player.heading, 4), furthest = 10, apart = 0,
    seen_from = player.name, straight = true,
  })
  places[1] = places[1] or player.pos
  game.objective("skirmish.resupply", places[1])
  for index, class in ipairs(classes) do
    local x, y, z = table.unpack(places[(index - 1) % #places + 1])
    spawn(class, { x, y, z + 0.3 }, { heading = 70 * (index - 1) })
    if index % 10 == 0 then game.wait(0) end -- so that no list is too long for one go
  end
end

local function take_breather()
  rules = game.config("skirmish")
  skirmish.phase, skirmish.due, marked = "breather", game.time() + rules.breather, nil
  game.message("skirmish.beaten")
  game.call_off()
  clear_litter()
  patch_up()
  for _, player in ipairs(living_players()) do fill_squad(player) end
  leave_supplies(player_in_turn(skirmish.wave))
end

-- The course of it

local phases = {}

-- No level's script is going to unlock anything.
function phases.opening()
  for _, door in ipairs(game.entities { class = "func_door*", locked = true }) do
    game.unlock(door)
    game.open(door)
  end
  skirmish.phase, skirmish.due = "breather", game.time() + FIRST_BREATHER
  game.objective("skirmish.get_ready")
end

function phases.breather()
  if not is_due() then return end
  rules = game.config("skirmish")
  skirmish.phase, skirmish.wave = "wave", skirmish.wave + 1
  skirmish.to_come = muster(skirmish.wave)
  game.objective("skirmish.survive")
  phases.wave()
end

function phases.wave()
  local enemies = game.entities { team = "enemy", class = "npc_*" }
  local room = rules.most_at_once - #enemies
  skirmish.men_left = #skirmish.to_come + #enemies
  if skirmish.men_left == 0 then
    take_breather()
  elseif #skirmish.to_come > 0 and room > 0 and is_due() then
    send_squad(room)
  else
    keep_them_coming(enemies)
  end
end

local function show()
  local wave, men = skirmish.wave, skirmish.phase == "wave" and skirmish.men_left
  local reading = wave .. (men and " with " .. men or " until " .. skirmish.due)
  if reading == shown then return end
  shown = reading
  game.progress("skirmish.wave", { wave = wave })
  game.hud("waves", men and {
    text = "skirmish.wave", detail = "skirmish.men_left", values = { wave = wave, men = men },
    value = men, max = size_of(wave),
  } or {
    text = "skirmish.wave", detail = "skirmish.countdown", values = { wave = wave + 1 },
    timer = math.min(math.max(skirmish.due - game.time(), 0), 3600), max = rules.breather,
  })
end

local function beat()
  if game.status() == "playing" then
    beats = beats + 1
    phases[skirmish.phase]()
    equip_newcomers()
  end
  show()
end

game.scoring { kill = 100, headshot = 50, civilian = -500 }
game.judge { stealth = false, medals = { 1500, 4000, 9000 } }
game.recycle(CORPSES)
beat()
game.every(BEAT, beat)
