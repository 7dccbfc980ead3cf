-- What the town's story (maps/town.lua) and its last fight (kessler.lua) share: the Company's men, and
-- what the players are told. Places are in metres.

local players = game.require("players")

local minase = { POST = { 63, 85.5, 0 } } -- between the fountain and the clinic's doors

-- Where each way in meets a fight, and the hidden places from which it is fed.
minase.WAYS = {
  west = { mouth = { 47, 71, 0 }, sources = { { 33, 82, 0 }, { 22, 56, 0 }, { 9, 73, 0 } } },
  south = { mouth = { 59, 63, 0 }, sources = { { 51, 48, 0 }, { 64, 48, 0 }, { 40, 48, 0 }, { 58, 30, 0 } } },
  east = { mouth = { 79.5, 79.5, 0 }, sources = { { 95, 93.6, 0 }, { 90, 94, 0 }, { 90, 86, 0 } } },
  bath_lane = { mouth = { 24, 48.4, 0 }, sources = { { 22, 58, 0 }, { 33, 62, 0 }, { 33, 82, 0 } } },
  footbridge = { mouth = { 16, 38, 0 }, sources = { { 13, 62.5, 0 }, { 9, 73, 0 }, { 44, 71, 0 } } },
  school_lane = { mouth = { 36, 71, 0 }, sources = { { 52, 66, 0 }, { 59, 58, 0 }, { 90, 94, 0 } } },
}

-- A man is one of these, or else a rifleman with the weapon of that name.
local SPECIALISTS = {
  heavy = "npc_heavy", marksman = "npc_marksman", radioman = "npc_radioman", rusher = "npc_rusher", shield = "npc_shield",
}

function minase.is_alive(name)
  local creature = game.find(name)
  return creature ~= nil and creature.alive
end

function minase.living(names)
  local left = {}
  for _, name in ipairs(names) do
    if minase.is_alive(name) then left[#left + 1] = name end
  end
  return left
end

minase.nearest_player, minase.is_near = players.nearest, players.are_near

-- Gives a function that says whether so many seconds have passed.
function minase.deadline(seconds)
  local due = game.time() + seconds
  return function() return game.time() > due end
end

-- Lines of `{ speaker, text, [manner] }`, heard without holding up the caller.
function minase.radio(...)
  local lines = { ... }
  game.after(0, function()
    for _, line in ipairs(lines) do game.radio("cast." .. line[1], line[2], line[3]) end
  end)
end

function minase.ando(text, is_stale)
  if #players.squad() == 0 then return end
  game.after(0, function() game.radio("squad.name.0", text, { unless = is_stale, patience = is_stale and 20 or 0 }) end)
end

local lessons = 0

-- Suggests an order until it is given, or for a while.
function minase.suggest(text, order, place)
  if #players.squad() == 0 then return end
  lessons = lessons + 1
  local number, is_late, is_given = lessons, minase.deadline(18), false
  game.hud("lesson", { text = text, icon = "person", color = "blue", anchor = "bottom" })
  game.hud("lesson_place", place and { text = "squad.order." .. order, place = place, icon = "flag", color = "blue" })
  local stop = game.on("order", order, function() is_given = true end)
  game.after(0, function()
    game.wait_until(function() return is_given or is_late() end)
    stop()
    if number ~= lessons then return end
    game.hud("lesson")
    game.hud("lesson_place")
  end)
end

local function spawn(kind, place, heading)
  local class = SPECIALISTS[kind]
  local keys = { heading = heading, weapon = not class and kind or nil }
  return game.spawn(class or "npc_soldier", place[1], place[2], place[3] + 0.1, keys)
end

-- A guard is `{ kind, x, y, heading }`, and may have a height `z` and the first corner of a `beat`.
function minase.post(guards)
  local names = {}
  for index, guard in ipairs(guards) do
    names[index] = spawn(guard[1], { guard[2], guard[3], guard.z or 0 }, guard[4])
    if guard.beat then game.patrol(names[index], guard.beat) end
  end
  return names
end

-- He never forgets what he came for.
function minase.set_on(name)
  game.after(0, function()
    while minase.is_alive(name) do
      game.alert(name, (minase.nearest_player(name)))
      game.wait(12)
    end
  end)
end

local function send(kind, way)
  local source
  for _, place in ipairs(way.sources) do
    source = place
    if not minase.is_near(place, 8) and game.hidden(place) then break end
  end
  local name = spawn(kind, source, 0)
  game.order(name, way.mouth)
  game.after(0, function()
    game.wait_until(function() return not minase.is_alive(name) or not game.find(name).walking or minase.is_near(name, 12) end)
    minase.set_on(name)
  end)
  return name
end

-- A wave lists who comes by which way. Gives their names, which it adds to as they set out.
function minase.send_wave(wave, names)
  names = names or {}
  names.coming = (names.coming or 0) + 1
  game.after(0, function()
    for rank = 1, math.huge do
      local before = #names
      for way, kinds in pairs(wave) do
        if kinds[rank] then names[#names + 1] = send(kinds[rank], minase.WAYS[way]) end
      end
      if #names == before then break end
      game.wait(1.5) -- strung out, so that one mine does not take them all
    end
    names.coming = names.coming - 1
  end)
  return names
end

function minase.is_down_to(names, count) return (names.coming or 0) == 0 and #minase.living(names) <= count end

function minase.hunt(text, names)
  game.wait_until(function() return minase.is_down_to(names, math.huge) end)
  for _, name in ipairs(names) do
    if minase.is_alive(name) then
      game.objective(text, name)
      game.wait_until(function() return not minase.is_alive(name) end)
    end
  end
end

local checkpoints = 0
game.on("checkpoint", function() checkpoints = checkpoints + 1 end)

-- Holds the next fight back until the game is saved, or it is plain that no lull is coming.
function minase.checkpoint()
  local before, is_late = checkpoints, minase.deadline(15)
  game.checkpoint()
  game.wait_until(function() return checkpoints > before or is_late() end)
end

-- Leaves supplies at a place, and dresses the squad's wounds. A player with nobody to help him up gets a vest.
function minase.resupply(x, y)
  game.spawn("item_health", x - 1, y, 0.2)
  game.spawn("item_ammo", x + 1, y, 0.2)
  for _, name in ipairs(players.squad()) do game.heal(name) end
  if #players.squad() + #game.players() == 1 then game.spawn("item_armour", x, y, 0.2, { amount = 100 }) end
end

return minase
