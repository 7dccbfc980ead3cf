-- "The Bell". One way leads north through the valley, and triggers lie across the whole of it, so the
-- story follows the player whether he fights or slips past. Places are in metres.

local BELL, SWITCH, COURT = { 471, 864, 45 }, { 472.1, 865.3, 44.1 }, { 490, 860, 42 }
local FARM, SHORE, ADIT, DAYLIGHT = { 512, 520, 20 }, { 524, 586, 15.7 }, { 540, 704, 17.5 }, { 519, 770, 21 }
local TOWN = { 190, 585, 22 }

-- What each man carries and where he looks. The map has his post, as SQUAD_post_N.
local SQUADS = {
  picket = { { "uzi", 110 }, { "m16a2", 0 }, { "shotgun", 90 } },
  farm = { { "m16a2", 200 }, { "ak47", 330 }, { "ak47", 270 }, { "shotgun", 180 }, { "m16a2", 200 } },
  road = { { "ak47", 200 }, { "uzi", 200 }, { "m16a2", 270 } },
  bridge = { { "ak47", 180 }, { "m16a2", 0 } },
  shore = { { "m16a2", 180 }, { "ak47", 180 }, { "uzi", 250 } },
  mine = { { "uzi", 250 }, { "ak47", 0 }, { "shotgun", 200 }, { "uzi", 200 } },
  steps = { { "m16a2", 180 }, { "ak47", 180 }, { "shotgun", 170 } },
  court = { { "ak47", 180 }, { "m16a2", 170 }, { "uzi", 120 }, { "shotgun", 220 } },
  relief = { { "lmg", 0, "npc_heavy" }, { "ak47", 0 }, { "m16a2", 0 }, { "uzi", 300 }, { "ak47", 300 } },
}

local happened = {} -- by name: the triggers that were crossed, and what was picked up or rung

for _, event in ipairs { "enter", "pickup", "ring" } do
  game.on(event, function(it)
    if it.name then happened[it.name] = true end
  end)
end

-- Advice waits for a lull, and is dropped once `is_stale`. A warning is given at once.
local function advise(line, is_stale)
  game.after(0, function() game.radio("cast.sato", "valley." .. line, { unless = is_stale, patience = 40 }) end)
end

local function warn(...)
  local lines = { ... }
  game.after(0, function()
    for _, line in ipairs(lines) do game.radio("cast.sato", "valley." .. line, { patience = 0 }) end
  end)
end

local function past(name, otherwise)
  return function() return happened[name] or happened[otherwise] or happened.bell end
end

local function wait_for(name, otherwise) game.wait_until(past(name, otherwise)) end

local function any_stirred(names)
  return function()
    for _, name in ipairs(names) do
      local man = game.find(name)
      if not (man.alive and man.mood == "idle") then return true end
    end
  end
end

local function call_up(squad)
  local names = {}
  for number, man in ipairs(SQUADS[squad]) do
    local post = squad .. "_post_" .. number
    local x, y, z = table.unpack(game.find(post).pos)
    local keys = { name = squad .. "_" .. number, weapon = man[1], heading = man[2] }
    names[number] = game.spawn(man[3] or "npc_soldier", x, y, z, keys)
    if game.find(post .. "b") then game.patrol(names[number], post) end
  end
  return names
end

-- Points at each of them in turn until all are dead, or the player has reached `limit`.
local function hunt(names, text, limit)
  for _, name in ipairs(names) do
    local function is_over() return happened[limit] or not game.find(name).alive end
    if not is_over() then
      game.objective(text, name)
      game.wait_until(is_over)
    end
  end
end

local function opening()
  game.direct("sato", { face = "player" })
  game.cutscene(function()
    game.camera { path = { { 520, 500, 62 }, { 512, 560, 46 } }, look = { 440, 640, 14 }, look_to = { 500, 800, 40 }, seconds = 6 }
    game.say("sato", "valley.opening.1", { name = "cast.sato", seconds = 6 })
    game.camera { path = { { 485, 866.5, 44.4 }, { 480, 864.5, 44 } }, look = BELL, seconds = 5, fov = 40 }
    game.say("sato", "valley.opening.2", { name = "cast.sato", seconds = 5 })
    game.camera()
    game.say("sato", "valley.opening.3", { name = "cast.sato", expression = "wry", gesture = "talk_thumb", seconds = 5 })
  end)
  game.prompt("sato", "valley.talk")
end

local function woods()
  game.objective("valley.to_overlook", "rifle")
  local picket = call_up("picket")
  wait_for("woods")
  advise("smoke", any_stirred(picket))
  wait_for("crest")
  game.checkpoint()
end

local function overlook()
  local farm = call_up("farm")
  call_up("road")
  call_up("bridge")
  advise("hunters", past("rifle", "descent"))
  wait_for("rifle", "descent")
  if happened.rifle then advise("scope", any_stirred { farm[1], farm[2] }) end
  hunt({ farm[1], farm[2] }, "valley.lookouts", "fields")
  if not happened.fields then advise("good_shooting", past("shore")) end
  game.checkpoint()
end

local function farmstead()
  game.objective("valley.through_farm", FARM)
  wait_for("fields")
  game.objective("valley.through_farm", SHORE)
  call_up("shore")
  wait_for("shore")
  game.checkpoint()
end

local function lake()
  game.objective("valley.cross_lake", ADIT)
  advise("ford", past("across"))
  wait_for("across")
  call_up("mine")
  advise("adit", past("flares", "daylight"))
  wait_for("adit")
  game.checkpoint()
end

local function mine()
  game.objective("valley.find_flares", "flares")
  wait_for("flares", "daylight")
  game.objective("valley.to_daylight", DAYLIGHT)
  call_up("steps")
  wait_for("daylight")
  game.checkpoint()
end

local function climb()
  game.objective("valley.to_shrine", COURT)
  game.fire("crows")
  warn("crows", "crows_again")
  wait_for("steps")
  call_up("court")
  wait_for("court")
  game.objective("valley.ring_bell", SWITCH)
  wait_for("bell")
end

local function toll(times)
  game.after(0, function()
    for _ = 1, times do
      game.wait(3)
      game.fire("bell")
    end
  end)
end

local function last_stand()
  game.fire("crows") -- the bell puts them to flight
  toll(4)
  warn("heard")
  game.checkpoint()
  local relief = call_up("relief")
  for number, name in ipairs(relief) do
    game.alert(name, BELL)
    game.order(name, number <= 3 and { 486 + 2 * number, 860, 42 } or { 506 + number, 866 + number, 42 })
  end
  hunt(relief, "valley.hold")
end

local function ending()
  game.objective()
  game.wait(2)
  toll(2)
  game.cutscene(function()
    game.camera { path = { { 472.4, 871, 44.2 }, { 470.4, 874, 45 } }, look = BELL, seconds = 4.5, fov = 45 }
    game.say("sato", "valley.ending.1", { name = "cast.sato", seconds = 4.5 })
    game.camera { path = { { 490, 700, 50 }, { 440, 660, 38 } }, look = TOWN, seconds = 10, fov = 24 }
    game.say("sato", "valley.ending.2", { name = "cast.sato", seconds = 5.5 })
    game.say("sato", "valley.ending.3", { name = "cast.sato", seconds = 4.5 })
  end)
  game.win()
end

game.on("start", function()
  for _, chapter in ipairs { opening, woods, overlook, farmstead, lake, mine, climb, last_stand, ending } do
    chapter()
  end
end)

game.on("use", "sato", function() game.say("sato", "valley.truck", { name = "cast.sato", expression = "smile" }) end)
game.on_hit("sato", function(hit) hit.damage = 0 end)
