-- "The Bell". One way leads north through the valley, and triggers lie across the whole of it, so the
-- story follows the player whether he fights or slips past. Places are in metres.

local players = game.require("players")

local BELL, SWITCH, COURT = { 471, 864, 45 }, { 472.1, 865.3, 44.1 }, { 490, 860, 42 }
local FARM, SHORE, ADIT, DAYLIGHT = { 512, 520, 20 }, { 524, 586, 15.7 }, { 540, 704, 17.5 }, { 519, 770, 21 }
local TRUCK, CACHE, TOWN = { 584.4, 161.6, 62.2 }, { 572.6, 189.8, 60.5 }, { 190, 585, 22 }
local JETTY, STAND = { 494.3, 598.8, 14.8 }, { 483.5, 876, 42 }
local TO_MARK, NOTES = 4, 4
local GAP_SECONDS = 16 -- between the two parts of an attack on the shrine
local HOLD_SECONDS = 30 -- after which those who hang back are pointed out

-- What each man carries, where he looks, and his class. The map has his post, as SQUAD_post_N.
local DRONE = { "none", 180, "npc_drone" }
local SQUADS = {
  road_drone = { DRONE }, field_drone = { DRONE }, ford_drone = { DRONE }, shrine_drone = { DRONE },
  picket = { { "uzi", 110 }, { "m16a2", 0 }, { "shotgun", 90 }, { "ak47", 160 } },
  farm = {
    { "sniper", 200, "npc_marksman" }, { "ak47", 330 }, { "ak47", 270 }, { "shotgun", 180 },
    { "m16a2", 200 }, { "uzi", 20 }, { "ak47", 0 }, { "g36c", 80 },
  },
  road = { { "ak47", 200 }, { "uzi", 170 }, { "m16a2", 270 }, { "ak47", 270 } },
  farm_relief = { { "ak47", 180 }, { "m16a2", 180 }, { "uzi", 180 }, { "ak47", 180 }, { "g36c", 180 }, { "ak47", 180 } },
  bridge = { { "ak47", 180 }, { "m16a2", 0 } },
  shore = { { "m16a2", 180 }, { "ak47", 180 }, { "uzi", 250 }, { "ak47", 200 }, { "shotgun", 160 } },
  far_tower = { { "sniper", 165, "npc_marksman" } },
  mine = { { "uzi", 250 }, { "ak47", 0 }, { "shotgun", 200 }, { "uzi", 200 } },
  next_watch = { { "ak47", 250 }, { "shotgun", 250 }, { "uzi", 250 } },
  steps = { { "m16a2", 180 }, { "ak47", 180 }, { "shotgun", 170 } },
  court = {
    { "ak47", 180 }, { "m16a2", 170 }, { "uzi", 120 }, { "shotgun", 220 },
    { "sniper", 175, "npc_marksman" }, { "ak47", 0 }, { "uzi", 270 },
  },
  relief = { { "lmg", 0, "npc_heavy" }, { "ak47", 0 }, { "m16a2", 0 }, { "uzi", 300 }, { "ak47", 300 } },
  flank = { { "shotgun", 300 }, { "ak47", 300 }, { "uzi", 300 }, { "g36c", 300 }, { "ak47", 300 }, { "m16a2", 0 } },
  last = { { "ak47", 0 }, { "m16a2", 0 }, { "uzi", 0 }, { "g36c", 0 }, { "uzi", 300 }, { "ak47", 300 } },
}

-- Where each man of a reinforcement makes for: up the middle, and round both flanks.
local ADVANCES = {
  farm_relief = { { 521, 538, 20 }, { 524, 530, 20 }, { 486, 536, 20 }, { 530, 520, 20 }, { 482, 528, 20 }, { 516, 544, 20 } },
  relief = { { 488, 860, 42 }, { 490, 860, 42 }, { 492, 860, 42 }, { 510, 870, 42 }, { 511, 871, 42 } },
  flank = { { 504, 868, 42 }, { 505, 884, 42 }, { 512, 866, 42 }, { 501, 888, 42 }, { 514, 879, 42 }, { 490, 856, 42 } },
  last = { { 490, 862, 42 }, { 486, 859, 42 }, { 494, 860, 42 }, { 490, 858, 42 }, { 505, 868, 42 }, { 510, 866, 42 } },
}
local PEALS = { "relief", "flank", "last" } -- who answers each

local happened = {} -- by name: the triggers that were crossed, and what was picked up, used or rung

for _, event in ipairs { "enter", "pickup", "use", "fired", "ring" } do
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

local has_rung = false
game.on("ring", "bell", function() has_rung = true end)

local function past(name, otherwise)
  return function() return happened[name] or happened[otherwise] or has_rung end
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

local function post_man(squad, number)
  local man, post = SQUADS[squad][number], squad .. "_post_" .. number
  local keys = { name = squad .. "_" .. number, weapon = man[1], heading = man[2] }
  local name = game.spawn(man[3] or "npc_soldier", game.find(post).pos, keys)
  if game.find(post .. "b") then game.patrol(name, post) end
  return name
end

local function call_up(squad)
  local names = {}
  for number in ipairs(SQUADS[squad]) do names[number] = post_man(squad, number) end
  return names
end

local function launch(drone)
  if not happened.transmitter_off then return call_up(drone)[1] end
end

-- The rest follow the first three after `gap` seconds.
local function send(squad, towards, gap)
  local names = {}
  for number, place in ipairs(ADVANCES[squad]) do
    if number == 4 then game.wait(gap) end
    names[number] = post_man(squad, number)
    game.alert(names[number], towards)
    game.order(names[number], place)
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

local function count_living(names)
  local count = 0
  for _, name in ipairs(names) do
    if game.find(name).alive then count = count + 1 end
  end
  return count
end

local function anybody(test)
  return function()
    for _, name in ipairs(game.players()) do
      if test(game.find(name)) then return true end
    end
  end
end

-- A lesson is on show until it is learnt, for 20 seconds at most, or until the next.
local lesson
local function teach(name, is_learnt)
  local ends = game.time() + 20
  lesson = name
  game.hud("lesson", { text = "valley.lesson." .. name, icon = "person", color = "blue", anchor = "bottom" })
  game.after(0, function()
    game.wait_until(function() return lesson ~= name or game.time() > ends or is_learnt() end)
    if lesson == name then game.hud("lesson") end
  end)
end

local ordered = {}
game.on("order", function(event) ordered[event.order] = true end)
game.on("smoke", function() happened.smoke = true end)

-- A scene turns the players to whoever speaks, and this turns them back.
local function aside(scene)
  local headings = {}
  for _, name in ipairs(game.players()) do headings[name] = game.find(name).heading end
  game.cutscene(scene)
  for _, name in ipairs(game.players()) do game.move(name, game.find(name).pos, headings[name]) end
end

local function opening()
  game.direct("sato", { face = "player" })
  aside(function()
    game.camera { path = { { 520, 500, 62 }, { 512, 560, 46 } }, look = { 440, 640, 14 }, look_to = { 500, 800, 40 }, seconds = 6 }
    game.say("sato", "valley.opening.1", { name = "cast.sato", seconds = 6 })
    game.camera { path = { { 485, 866.5, 44.4 }, { 480, 864.5, 44 } }, look = BELL, seconds = 5, fov = 40 }
    game.say("sato", "valley.opening.2", { name = "cast.sato", seconds = 5 })
    game.camera()
    game.say("sato", "valley.opening.4", { name = "cast.sato", expression = "wry", gesture = "talk_point" })
  end)
  game.release("sato")
end

local function pass()
  game.objective("valley.to_cache", CACHE)
  teach("move", function() return ordered.move end)
  game.on("order", "move", function(event)
    if event.state == "done" and not ordered.follow then teach("follow", function() return ordered.follow end) end
  end)
  wait_for("cache", "woods")
end

local function woods()
  game.objective("valley.to_overlook", "rifle")
  players.order_squads("quiet")
  local picket, drone = call_up("picket"), call_up("road_drone")[1]
  game.optional("drones", "valley.ground_drones", "transmitter")
  game.wait_until(function() return players.are_near(drone, 50) or past("woods")() end)
  warn("drone")
  teach("prone", anybody(function(player) return player.stance == "prone" end))
  wait_for("woods")
  advise("smoke", function() return past("crest")() or any_stirred(picket)() end)
  wait_for("crest")
  game.checkpoint()
end

local function scout()
  local marked, left = {}, TO_MARK
  game.optional("scout", "valley.scout", FARM, { left = left })
  teach("mark", function() return left < TO_MARK end)
  local stop = game.on("marked", function(event)
    if left == 0 or marked[event.target] or not event.target:find("^farm_") then return end
    marked[event.target], left = true, left - 1
    if left == 0 then return game.optional_done("scout") end
    game.optional("scout", "valley.scout", FARM, { left = left })
  end)
  wait_for("farm_radio", "shore")
  stop()
  game.optional_failed("scout")
end

local farm

local function overlook()
  farm = call_up("farm")
  call_up("road")
  launch("field_drone")
  advise("hunters", past("rifle", "descent"))
  wait_for("rifle", "descent")
  game.after(0, scout)
  if happened.rifle then advise("scope", any_stirred { farm[1], farm[2] }) end
  hunt({ farm[1], farm[2] }, "valley.lookouts", "fields")
  if not happened.fields then advise("good_shooting", past("shore")) end
  game.checkpoint()
end

local function is_farm_fighting()
  for _, name in ipairs(farm) do
    local man = game.find(name)
    if man.alive and man.mood == "excited" then return true end
  end
end

-- A fight at the farm is heard at the lake.
local function relieve_farm()
  game.wait_until(function() return is_farm_fighting() or past("shore")() end)
  game.wait(12)
  if past("shore")() then return end
  send("farm_relief", FARM, 0)
  warn("farm_relief")
end

local function farmstead()
  game.objective("valley.to_farmhouse", "farm_radio")
  game.prompt("farm_radio", "valley.listen")
  wait_for("fields")
  game.checkpoint()
  teach("assault", function() return ordered.attack or ordered.assault end)
  game.after(0, relieve_farm)
  call_up("bridge")
  call_up("shore")
  wait_for("farm_radio", "shore")
  game.checkpoint()
  game.objective("valley.through_farm", SHORE)
end

local function lake()
  local marksman = call_up("far_tower")[1]
  launch("ford_drone")
  wait_for("shore")
  game.checkpoint()
  if game.find(marksman).alive then warn("marksman") end
  game.trigger("jetty", { at = JETTY, radius = 1.2 })
  game.objective("valley.to_jetty", JETTY)
  wait_for("jetty", "across")
  game.objective("valley.cross_lake", ADIT)
  happened.smoke = nil
  teach("smoke", past("smoke", "across"))
  advise("ford", past("across"))
  wait_for("across")
  game.checkpoint()
  call_up("mine")
  hunt({ marksman }, "valley.stop_marksman", "adit")
  game.objective("valley.cross_lake", ADIT)
  advise("adit", past("flares", "daylight"))
  wait_for("adit")
end

local function parting()
  game.heal("sato")
  game.on_hit("sato", function() return 0 end)
  aside(function()
    game.set("sato", { side = "neutral" })
    game.direct("sato", { face = (players.nearest(ADIT)) })
    if game.distance("sato", ADIT) > 7 then game.move("sato", { 540.4, 699, 17.6 }, 0) end
    game.say("sato", "valley.opening.3", { name = "cast.sato", expression = "wry", gesture = "talk_thumb", seconds = 5 })
  end)
  game.prompt("sato", "valley.talk")
  game.on("use", "sato", function() game.say("sato", "valley.truck", { name = "cast.sato", expression = "smile" }) end)
  game.checkpoint()
end

local function mine()
  game.objective("valley.find_flares", "flares")
  wait_for("flares", "daylight")
  game.objective("valley.to_daylight", DAYLIGHT)
  if not past("daylight")() then
    game.message("valley.relief_shift")
    for number, name in ipairs(call_up("next_watch")) do game.order(name, { 531 + number, 722 + 2 * number, 17.5 }) end
  end
  call_up("steps")
  wait_for("daylight")
  game.move("sato", TRUCK, 30)
  for _, name in ipairs(game.entities { side = "enemy" }) do -- those beyond the ridge are out of the story
    if game.find(name).pos[2] < ADIT[2] then game.remove(name) end
  end
  game.checkpoint()
end

local function climb()
  game.objective("valley.to_shrine", COURT)
  game.fire("crows")
  warn("crows", "crows_again")
  wait_for("steps")
  call_up("court")
  game.checkpoint()
  wait_for("court")
  game.objective("valley.power", "generator")
  wait_for("generator")
  game.checkpoint()
  game.objective("valley.ring_bell", SWITCH)
  wait_for("bell")
end

local function toll(times)
  for _ = 1, times do
    game.wait(3)
    game.fire("bell")
  end
end

-- The player rings when he is ready, and each peal brings more men.
local function last_stand()
  game.judge { stealth = false }
  game.fire("crows") -- the bell puts them to flight
  warn("heard")
  for number, squad in ipairs(PEALS) do
    game.checkpoint()
    game.objective("valley.hold", STAND)
    game.after(0, function() toll(2) end)
    if number == #PEALS then launch("shrine_drone") end
    local men = send(squad, BELL, GAP_SECONDS)
    local ends = game.time() + HOLD_SECONDS
    game.wait_until(function() return count_living(men) <= 2 or game.time() > ends end)
    hunt(men, "valley.hold")
    if number == #PEALS then return end
    game.wait(1)
    happened.bell = nil
    game.spawn("item_health", 471, 862.6, 42.9)
    game.objective("valley.ring_again", SWITCH, { rung = number, peals = #PEALS })
    if number == 1 then advise("again", function() return happened.bell end) end
    game.checkpoint()
    game.wait_until(function() return happened.bell end)
  end
end

local function ending()
  game.objective()
  game.wait(2)
  game.after(0, function() toll(2) end)
  game.cutscene(function()
    game.camera { path = { { 472.4, 871, 44.2 }, { 470.4, 874, 45 } }, look = BELL, seconds = 4.5, fov = 45 }
    game.say("sato", "valley.ending.1", { name = "cast.sato", seconds = 4.5 })
    game.camera { path = { { 490, 700, 50 }, { 478, 684, 60 } }, look = TOWN, seconds = 15, fov = 24 }
    game.say("sato", "valley.ending.2", { name = "cast.sato", seconds = 5.5 })
    game.say("sato", "valley.ending.3", { name = "cast.sato", seconds = 4.5 })
    game.say("sato", "valley.ending.4", { name = "cast.sato" })
  end)
  game.win()
end

game.on("start", function()
  game.judge { par = 900 }
  game.spawn("npc_sergeant", TRUCK, { name = "sato", heading = 30, leader = "player" })
  for _, chapter in ipairs { opening, pass, woods, overlook, farmstead, lake, parting, mine, climb, last_stand, ending } do
    chapter()
  end
end)

-- What happens on the way, in whatever order

-- If nobody helps Sato up, he manages by himself before his time runs out.
game.on("down", "sato", function()
  game.wait(25)
  if game.find("sato").health <= 0 then game.heal("sato", 100) end
end)
game.on("death", "sato", function() game.lose("valley.sato_lost") end)

game.on("fired", "transmitter_off", function()
  for _, drone in ipairs(game.entities { class = "npc_drone" }) do game.hurt(drone, 1000) end
  game.optional_done("drones")
  advise("grounded")
end)

game.lock("bell_switch")
game.prompt("generator", "valley.start")
game.on("use", "generator", function()
  game.prompt("generator")
  game.unlock("bell_switch")
  game.sound("engine", "generator")
end)

local has_listened = false
game.on("use", "farm_radio", function()
  if has_listened then return end
  has_listened = true
  game.prompt("farm_radio")
  game.radio("cast.kessler", "valley.kessler")
end)

for number = 1, NOTES do
  local note = "note_" .. number
  game.findable(note, "valley.note.found")
  game.prompt(note, "valley.note.read")
  game.on("use", note, function(use)
    game.hud(note, { text = "valley.note." .. number, anchor = "left" }, use.who)
    game.wait(12)
    game.hud(note, nil, use.who)
  end)
end
