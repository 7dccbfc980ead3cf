-- The Dam. Lead a squad in, get the night shift out of the galleries, and open the spillway.
-- Places are in metres. The level's triggers are named for the places that they fill.

local players = game.require("players")

local TERRACE, GALLERY, PIT = 3.24, 4.32, -4.32
local CELLS, LEDGE, UPPER, CREST, DECK = 10.8, 21.6, 32.4, 43.2, 48.6
local SHIFT = { "ueda", "fitter", "wireman", "clerk" }
local STORES = { { door = "west_cell", "fitter", "wireman" }, { door = "east_cell", "ueda", "clerk" } }
local CHARGES, LOGS = 3, 3
local WARDEN_SECONDS, GATE_SECONDS = 75, 150
local BREATHER = 10 -- seconds before a wave at which supplies come
local WEST, EAST = { -79, 0, CREST }, { 105, 0, CREST } -- in the tunnels

-- Each post is a place and a heading, with the keys of whoever stands there.
POSTS = {
  gatehouse = {
    { 47.4, -114.8, 0, heading = 20, weapon = "pistol" },
    { 45.4, -113.6, 0, heading = -10, weapon = "uzi" },
  },
  yard = {
    { 55, -92, 0, heading = 0, target = "lane_beat" },
    { 42, -84, 0, heading = 0, target = "river_beat" },
    { 58.4, -61, 0, heading = 120 },
    { 53, -61.4, 0, heading = -100, weapon = "uzi" },
    { 62, -66, TERRACE, heading = 90, target = "bridge_beat" },
    { 81, -76, TERRACE, heading = 0, target = "terrace_beat" },
    { 64, -80.4, 0, heading = -90, weapon = "shotgun" },
    { 90.6, -84, TERRACE, heading = -90, class = "npc_radioman" },
    { 88, -89.6, TERRACE, heading = 180, weapon = "uzi" },
  },
  hall = {
    { 50, -40.4, 0, heading = 60, weapon = "uzi" },
    { 38, -52, 0, heading = 90, target = "floor_beat" },
    { 27.5, -41, 0, heading = 90 },
    { 30, -36, GALLERY, heading = 90, target = "gallery_beat" },
    { 16, -56, GALLERY, heading = 90 },
    { 16.5, -52, PIT, heading = 0, weapon = "shotgun" },
    { 1, -46, 0, heading = -90 },
    { -1.4, -43, GALLERY, heading = 90, weapon = "pistol" },
    { -1.4, -49, GALLERY, heading = 100, weapon = "uzi" },
  },
  shields = {
    { 52, -32, 0, heading = 180, class = "npc_shield", to = { 46, -40, 0 } },
    { 52, -30, 0, heading = 180, class = "npc_shield", to = { 51, -46, 0 } },
    { 52, -28, 0, heading = 180, to = { 49, -39, 0 } },
    { 52, -26, 0, heading = 180, weapon = "uzi", to = { 53, -43, 0 } },
    { 52, -24, 0, heading = 180, to = { 39, -36, GALLERY } },
    { 52, -22, 0, heading = 180, weapon = "g36c", to = { 39, -56, GALLERY } },
  },
  drains = {
    { 20, -13.3, 0, heading = 90, target = "drain_beat" },
    { 27, -5, 0, heading = 60, weapon = "shotgun" },
    { 35, -4, 0, heading = 0, weapon = "uzi" },
    { -4, -13.3, 0, heading = 90, class = "npc_shield" },
  },
  cells = {
    { -6, -10.2, CELLS, heading = -90, target = "cell_beat" },
    { -17.4, -3.2, CELLS, heading = -90, weapon = "uzi" },
    { -14, -3.2, CELLS, heading = 90, weapon = "pistol" },
    { 6.6, -2.6, CELLS, heading = 40, weapon = "shotgun" },
    { 1, -5.4, CELLS, heading = 90, weapon = "uzi" },
    { 24, -10.2, CELLS, heading = -90, class = "npc_shield" },
  },
  ledge = {
    { 24, -18.6, LEDGE, heading = 90, target = "ledge_beat" },
    { 1, -19.4, LEDGE, heading = 150, weapon = "uzi" },
  },
  upper = {
    { 27, 3, UPPER, heading = 180, weapon = "uzi" },
    { 34, 4.6, UPPER, heading = -120, weapon = "shotgun" },
    { 42, 9.3, UPPER, heading = -90, class = "npc_shield" },
  },
  crest = {
    { 44, -2, CREST, heading = 90, target = "road_beat" },
    { 30, 9, CREST, heading = 20, weapon = "uzi" },
    { 14, -3.4, CREST, heading = 170 },
    { 6, 8, CREST, heading = 90, target = "crane_beat" },
    { -4, 0, CREST, heading = -90, class = "npc_shield" },
    { -20, -3, CREST, heading = 180, weapon = "g36c" },
    { -10, 4.4, DECK, heading = -140, class = "npc_marksman" },
    { -36, 5, DECK, heading = 90, weapon = "uzi" },
  },
}

-- Who comes while the gates rise: so many seconds in, through which tunnel, and where each makes for.
local WAVES = {
  { at = 6, door = "west_door", from = WEST, "npc_shield", "npc_soldier", "npc_soldier", "npc_soldier", "npc_soldier" },
  { at = 52, door = "east_door", from = EAST, line = "wave.2", "npc_soldier", "npc_shield", "npc_soldier", "npc_soldier", "npc_soldier" },
  { at = 112, door = "west_door", from = WEST, line = "wave.3", "npc_shield", "npc_shield", "npc_heavy", "npc_soldier", "npc_soldier" },
}
local APPROACHES = {
  west_door = { { -46, 0, CREST }, { -41, 10, DECK }, { -34, -3, CREST }, { -52, 6, CREST }, { -40, 5, DECK } },
  east_door = { { 6, -2, CREST }, { -8.6, 10, DECK }, { 12, 8, CREST }, { -10, -3, CREST }, { -9, 5, DECK } },
}

local reached = {}
for _, event in ipairs { "enter", "fired", "pickup", "unlock" } do
  game.on(event, function(happened)
    if happened.name then reached[happened.name] = true end
  end)
end

local function past(place) return function() return reached[place] end end

local function is_alive(name)
  local man = game.find(name)
  return man ~= nil and man.alive
end

-- These speak while the mission goes on. `is_stale` drops a line that has waited too long.
local function speaker(name)
  return function(line, is_stale)
    game.after(0, function() game.radio(name, "dam." .. line, { unless = is_stale, patience = is_stale and 30 or 2 }) end)
  end
end
local sato, ueda, kessler, warden = speaker("cast.sato"), speaker("cast.ueda"), speaker("cast.kessler"), speaker("cast.warden")

local corporal -- the squad's first man, if the player has brought one
local function ando(line, is_stale)
  if corporal and is_alive(corporal) then speaker("squad.name.0")(line, is_stale) end
end

local mustered = {}

function muster(group)
  if mustered[group] then return end
  mustered[group] = {}
  for number, post in ipairs(POSTS[group]) do
    local keys = { name = group .. number, heading = post.heading, weapon = post.weapon, target = post.target }
    mustered[group][number] = game.spawn(post.class or "npc_soldier", post[1], post[2], post[3], keys)
  end
end

local function pursue(objective, place, is_done)
  if is_done() then return end
  game.objective("dam." .. objective, place)
  game.wait_until(is_done)
end

local function hunt(objective, names)
  for _, name in ipairs(names) do
    pursue(objective, name, function() return not is_alive(name) end)
  end
end

-- Lessons. Each is on show until its order has been given, or its moment has passed.

local lesson
local function teach(order, is_over, place)
  if #players.squad() == 0 then return end
  lesson = order
  game.hud("lesson", { text = "dam.lesson." .. order, icon = "person", color = "blue", anchor = "bottom" })
  game.hud("lesson_place", place and { text = "squad.order." .. order, place = place, icon = "flag", color = "blue" })
  game.after(0, function()
    game.wait_until(function() return lesson ~= order or is_over() end)
    if lesson ~= order and lesson then return end
    lesson = nil
    game.hud("lesson")
    game.hud("lesson_place")
  end)
end

local function for_seconds(seconds)
  local ends = game.time() + seconds
  return function() return game.time() > ends end
end

game.on("order", function(event)
  if event.order == lesson and event.state == "given" then lesson = nil end
end)

-- The mission, step by step

local function opening()
  game.cutscene(function()
    game.camera { path = { { -26, -88, 6 }, { -20, -97, 9 }, { -14, -104, 12 } }, look = { -20, -20, 22 }, look_to = { 4, -20, 24 }, seconds = 6, fov = 55 }
    game.say("sato", "dam.opening.1", { name = "cast.sato", seconds = 6 })
    game.camera { path = { { 84, -14, 52 }, { 52, -16, 50 } }, look = { 30, 2, 45 }, look_to = { -10, 2, 45 }, seconds = 6, fov = 50 }
    game.say("sato", "dam.opening.2", { name = "cast.sato", seconds = 6 })
    game.camera()
    if #players.squad() < 3 then return end
    game.say("sato", "dam.opening.3", { name = "cast.sato", expression = "wry", gesture = "talk_thumb" })
  end)
  for _, name in ipairs(game.players()) do game.move(name, game.find(name).pos, 2) end -- he had turned to Sato
end

local function get_in()
  corporal = players.squad()[1]
  players.order_squads("quiet")
  ando("rain", past("forecourt"))
  teach("move", past("forecourt"), { 37, -134, 0.5 })
  pursue("to_gatehouse", "forecourt", past("forecourt"))
  local function is_settled() return reached.yard or not (is_alive("gatehouse1") and is_alive("gatehouse2")) end
  ando("gatehouse", is_settled)
  teach("clear", is_settled, { 43, -116.6, 1.2 })
  pursue("to_yard", { 47, -109, 1 }, past("yard"))
  game.checkpoint()
  sato("breaker", past("yard_lamps"))
  teach("assault", for_seconds(20))
  pursue("take_key", "powerhouse", past("powerhouse"))
  game.checkpoint()
  muster("hall")
  pursue("to_hall", "hall_door", past("hall_door"))
  pursue("to_hall", { 56, -54, 1 }, past("hall"))
end

local function turbine_hall()
  game.checkpoint()
  ando("stairs", past("control_room"))
  sato("charges", past("control_room"))
  game.optional("charges", "dam.disarm_charges", "charge_1", { left = CHARGES })
  pursue("to_control", "gallery_switch", past("gallery_door"))
  muster("shields")
  game.checkpoint()
  game.sound("alarm", { 52, -36, 4 })
  game.judge { stealth = false } -- the door has called them
  players.order_squads("assault")
  for number, post in ipairs(POSTS.shields) do game.order("shields" .. number, post.to) end
  game.after(4, function()
    ando("shields")
    teach("hold", for_seconds(20))
    game.wait(6)
    for _, name in ipairs(mustered.shields) do
      if is_alive(name) then game.alert(name, { 5, -46, GALLERY }) end
    end
  end)
  pursue("to_galleries", { 52, -28, 1 }, past("passage"))
  muster("drains")
  game.judge { stealth = true }
  game.checkpoint()
end

-- Once the warden knows, there is little time.
local function watch_warden()
  game.wait_until(function() return not is_alive("warden") or game.find("warden").mood == "excited" end)
  if not is_alive("warden") then return end
  warden("threat")
  game.hud("threat", { text = "dam.stop_warden", timer = WARDEN_SECONDS, icon = "clock", color = "red", anchor = "top" })
  game.wait_until(function() return not is_alive("warden") end)
  game.hud("threat")
end

game.on("timeout", "threat", function() game.lose("dam.too_late") end)

-- The stores may be opened in either order.
local freed = 0
local function imprison(store)
  game.on("unlock", store.door, function()
    for _, name in ipairs(store) do
      game.direct(name, { face = store.door })
      game.prompt(name, "dam.free")
    end
  end)
  for _, spoken_to in ipairs(store) do
    game.on("use", spoken_to, function(use)
      if store.leader then return end
      store.leader = use.who
      for _, name in ipairs(store) do
        freed = freed + 1
        game.prompt(name)
        game.release(name)
        game.follow(name, use.who, 3 + freed)
      end
      game.hud("shift", { value = freed })
      if store[1] ~= "ueda" then return end
      game.dialogue {
        { "ueda", "dam.chief.1", name = "cast.ueda", expression = "worried" },
        { "player", "dam.chief.2" },
        { "ueda", "dam.chief.3", name = "cast.ueda", gesture = "talk_point" },
      }
    end)
  end
end

local function galleries()
  pursue("to_cells", { -26.8, -12, CELLS + 1 }, past("stair_head"))
  ando("cells", past("cells"))
  teach("quiet", for_seconds(15))
  game.hud("shift", { text = "dam.shift", icon = "person", value = 0, max = #SHIFT })
  game.after(0, watch_warden)
  hunt("find_warden", { "warden" })
  pursue("take_keys", "cells", past("cells"))
  game.checkpoint()
  for _, store in ipairs(STORES) do
    pursue("unlock", store.door, past(store.door))
    pursue("free_them", store[1], function() return store.leader end)
  end
  game.give_key(players.nearest("ueda"), "gates", { title = "dam.key.gates", color = "green" })
  muster("ledge")
  game.checkpoint()
  pursue("lead_up", "stairs_door", past("stairs_door"))
  pursue("lead_up", { 48.8, -18.6, LEDGE + 1 }, past("ledge"))
  ueda("spillway", past("adit"))
  muster("upper")
  pursue("lead_up", { -5, -10, LEDGE + 1 }, past("adit"))
  game.checkpoint()
  pursue("lead_up", "lobby", past("lobby"))
end

local function send(number, wave)
  local men = {}
  for rank, class in ipairs(wave) do
    local x, y, z = table.unpack(wave.from)
    men[rank] = game.spawn(class, x + (rank % 2) * 2, y - 3 + rank, z, { name = "wave" .. number .. "_" .. rank })
    game.alert(men[rank], "gate_switch")
    game.order(men[rank], APPROACHES[wave.door][rank])
  end
  game.open(wave.door)
  return men
end

-- Well before a wave, so that the checkpoint does not fall in the middle of it.
local function regroup(wave)
  local x = wave.from == WEST and -26 or -24
  game.spawn("item_health", x, 6.6, DECK + 0.1)
  game.spawn("item_armour", -25, 6.6, DECK + 0.1)
  game.objective("dam.hold", { x, 4.6, DECK + 1 })
  game.checkpoint()
end

local function crest()
  muster("crest")
  for number, name in ipairs(SHIFT) do
    game.follow(name)
    game.order(name, { 64 + 1.4 * number, 11.4, CREST })
  end
  ueda("wait")
  game.checkpoint()
  teach("attack", for_seconds(25))
  pursue("open_gates", "gate_switch", past("gates_rising"))
  game.checkpoint()
  game.judge { stealth = false }
  players.order_squads("assault")
  game.hud("gates", { text = "dam.gates_rising", timer = GATE_SECONDS, max = GATE_SECONDS, icon = "clock", anchor = "top" })
  game.objective("dam.hold", { -25, 4.6, DECK + 1 })
  ueda("gates")
  kessler("kessler")
  local began, men = game.time(), {}
  for number, wave in ipairs(WAVES) do
    if number > 1 then
      game.wait_until(function() return game.time() > began + wave.at - BREATHER end)
      regroup(wave)
    end
    game.wait_until(function() return game.time() > began + wave.at end)
    for _, name in ipairs(send(number, wave)) do men[#men + 1] = name end
    if wave.line then sato(wave.line) end
  end
  game.wait_until(function() return game.time() > began + GATE_SECONDS end)
  game.hud("gates")
  game.fire("gates_open")
  for _, x in ipairs { -35, -15 } do
    game.spawn("misc_model", x, 0, 0, { model = "models/props/dam_torrent.bam", clip = "flow", solid = 0 })
  end
  ueda("open")
  hunt("finish", men)
end

local function all_within(metres, place)
  for _, name in ipairs(SHIFT) do
    if game.distance(name, place) > metres then return false end
  end
  return true
end

local function leave()
  local truck = { 88, -1, CREST }
  game.spawn("misc_model", 92, -1.5, CREST, { model = "models/props/truck.bam", heading = 90 })
  game.move("sato", { 87, 1.4, CREST }, 90)
  game.fire("headlamps")
  game.checkpoint()
  sato("truck")
  local leader
  game.prompt("ueda", "dam.free")
  game.on("use", "ueda", function(use) leader = use.who end)
  pursue("fetch", "ueda", function() return leader end)
  game.prompt("ueda")
  for number, name in ipairs(SHIFT) do game.follow(name, leader, 1.5 + number / 2) end
  pursue("to_truck", { 85, 0, CREST + 1 }, function() return all_within(13, truck) end)
  game.objective()
  game.dialogue {
    { "ueda", "dam.ending.1", name = "cast.ueda", expression = "smile" },
    { "sato", "dam.ending.2", name = "cast.sato", expression = "worried" },
  }
  game.cutscene(function()
    game.camera { path = { { -25, -34, 40 }, { -18, -70, 24 }, { -4, -108, 12 } }, look = { -25, -8, 36 }, look_to = { -8, -20, 22 }, seconds = 9, fov = 55 }
    game.say("sato", "dam.ending.3", { name = "cast.sato", seconds = 5 })
    game.wait(3.5)
    game.win("dam.won")
  end)
end

game.on("start", function()
  game.spawn("npc_friend", 38.6, -152.4, 0, { name = "sato", heading = -30 })
  game.direct("sato")
  game.set("sato", { side = "neutral" }) -- or the yard would see him standing on the road
  game.on_hit("sato", function() return 0 end)
  for _, name in ipairs(SHIFT) do
    game.direct(name, { crouch = true })
    -- Only the players can hurt them, so that no stray round of the Company's loses the mission.
    game.on_hit(name, function(hit) return players.include(hit.by) and hit.damage or 0 end)
  end
  for _, store in ipairs(STORES) do imprison(store) end
  muster("gatehouse")
  muster("yard")
  game.objective("dam.to_gatehouse", "forecourt")
  for _, chapter in ipairs { opening, get_in, turbine_hall, galleries, crest, leave } do
    chapter()
  end
end)

-- What happens on the way, in whatever order

game.on("enter", "stair_foot", function()
  if mustered.cells then return end
  muster("cells")
  game.spawn("npc_soldier", 4, -1.8, CELLS, { name = "warden", heading = 0, weapon = "g36c" })
  game.give_key("warden", "cells", { title = "dam.key.cells", color = "blue" })
  game.checkpoint()
end)

local armed = { "charge_1", "charge_2", "charge_3" }
for number, charge in ipairs(armed) do
  game.prompt(charge, "dam.disarm")
  game.on("use", charge, function()
    game.remove(charge)
    game.fire("charge_lamp_" .. number)
    game.sound("latch")
    for index, other in ipairs(armed) do
      if other == charge then table.remove(armed, index) end
    end
    if armed[1] then return game.optional("charges", "dam.disarm_charges", armed[1], { left = #armed }) end
    game.optional_done("charges")
    table.remove(WAVES[3], 3) -- the machine-gunner is sent to find out why nothing went off
    sato("disarmed")
  end)
end

for number = 1, LOGS do
  local log = "log_" .. number
  game.findable(log, "dam.log.found")
  game.prompt(log, "dam.read")
  game.on("use", log, function(use)
    game.hud(log, { text = "dam.log." .. number, anchor = "left" }, use.who)
    game.wait(12)
    game.hud(log, nil, use.who)
  end)
end
