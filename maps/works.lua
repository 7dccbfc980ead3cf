-- The Smelter. Get in unseen, climb the chimney's stage, destroy the jammer, and bring the engineer out.
-- Places are in metres. The level's triggers are named for the places that they fill.

local players = game.require("players")

local CABIN, GALLERY, TERRACE, ROOF = 3.24, 4.32, 8.64, 26.64
local HOIST = { 20, 119.6, ROOF + 1 } -- the gap in the roof's railing
local CHIMNEY_TOP = { -6, 124, 80 }

-- Each post is a place and a heading, with the keys of whoever stands there.
SQUADS = {
  lorries = {
    { 25, 29, 0, heading = -30, class = "npc_radioman" },
    { 28, 21, 0, heading = -80, weapon = "pistol" },
  },
  canteen = {
    { -22.2, 31.4, 0, heading = 90 },
    { -25.4, 30.2, 0, heading = 80, weapon = "pistol" },
    { -23.4, 35, 0, heading = 130, weapon = "uzi" },
  },
  ore_yard = {
    { -18.4, 72.4, 0, heading = 60 },
    { -18, 82, 0, heading = 0, target = "ore_beat" },
    { -34, 80, CABIN, heading = -50, weapon = "uzi" },
    { -21, 55.4, 0, heading = -20, weapon = "pistol" },
    { -9.8, 64, 0, heading = 0, weapon = "uzi", target = "siding_beat" },
  },
  cabin = {
    { -32.6, 86.8, CABIN, heading = 0, class = "npc_radioman" },
    { -26.5, 87.4, 0, heading = -60 },
    { -24, 92, 0, heading = -90, weapon = "shotgun" },
  },
  sally = {
    { 9, 43, 0, heading = 60, weapon = "uzi", to = { -4.6, 51.6, 0 } },
    { 11, 42, 0, heading = 60, to = { -8, 51, 0 } },
    { 12, 44, 0, heading = 60, weapon = "pistol", to = { -1.6, 64, 0 } },
    { 8, 41.4, 0, heading = 60, weapon = "uzi", to = { -18, 62, 0 } },
    { 10.4, 40.6, 0, heading = 60, to = { -29, 47, 0 } },
  },
  hall = {
    { 19.4, 66, 0, heading = -70, weapon = "uzi" },
    { 7.2, 82, GALLERY, heading = 0, target = "hall_beat" },
    { 28, 62.4, GALLERY, heading = -90, class = "npc_radioman" },
    { 12.4, 78, 0, heading = -90, weapon = "shotgun" },
    { 19, 86, 0, heading = 180 },
    { 9.5, 70, 0, heading = 0, weapon = "pistol", target = "floor_beat" },
    { 28, 62.4, 0, heading = -90, weapon = "uzi" },
    { 18.6, 92.5, TERRACE, heading = 90, weapon = "uzi" },
  },
  inspectors = {
    { 1.6, 58, 0, heading = 180, to = { 16, 52, 0 } },
    { 1.6, 55, 0, heading = 180, weapon = "uzi", to = { 7, 63, GALLERY } },
    { 1.6, 66, 0, heading = 180, weapon = "pistol", to = { 22.6, 59, 0 } },
    { 26, 94, TERRACE, heading = 90, to = { 18, 89.4, TERRACE } },
    { 28, 94, TERRACE, heading = 90, weapon = "uzi", to = { 9.4, 89.6, TERRACE } },
  },
  terrace = {
    { 20.6, 115, TERRACE, heading = 200 },
    { 6, 111, TERRACE, heading = -90, target = "terrace_beat" },
    { 31, 124, TERRACE, heading = 100, weapon = "g36c" },
    { -7, 106.4, TERRACE, heading = 90, weapon = "uzi", target = "transformer_beat" },
    { -15, 115, TERRACE, heading = 20, class = "npc_radioman" },
    { 6, 100.6, TERRACE, heading = 90, weapon = "pistol" },
  },
  tower = {
    { 14.6, 120, TERRACE + 6, heading = 90, weapon = "uzi" },
    { 20.4, 126.4, TERRACE, heading = 0, weapon = "pistol" },
  },
  relief = {
    { 30.5, 94.4, TERRACE, heading = 0, class = "npc_heavy", to = { 30.2, 101, TERRACE } },
    { 30.5, 93, TERRACE, heading = 0, to = { 27.4, 100.4, TERRACE } },
    { 31.6, 92.6, TERRACE, heading = 0, to = { 34, 101.6, TERRACE }, weapon = "g36c" },
    { 29.6, 91.8, TERRACE, heading = 0, to = { 17, 98.4, TERRACE }, weapon = "uzi" },
  },
  rearguard = {
    { 30.5, 94.4, TERRACE, heading = 0, to = { 5, 111, TERRACE }, weapon = "uzi" },
    { 30.5, 93, TERRACE, heading = 0, to = { 40, 104, TERRACE } },
    { 31.6, 92.6, TERRACE, heading = 0, to = { 9, 102, TERRACE } },
    { 29.6, 91.8, TERRACE, heading = 0, to = { 27, 108.6, TERRACE }, weapon = "pistol" },
    { 28, 94, TERRACE, heading = 0, to = { 21, 104, TERRACE }, weapon = "uzi" },
  },
  searchers = {
    { -18, 58, 0, heading = 0, target = "siding_beat" },
    { -26, 45.6, 0, heading = 30, weapon = "uzi" },
    { -34, 53, CABIN, heading = -30 },
  },
  patrol = {
    { -8, 12, 0, heading = 0, target = "gate_beat" },
    { 10, 22, 0, heading = 0, weapon = "uzi", target = "yard_beat" },
    { 13.4, 3.6, 0, heading = -60 },
    { 26, 22, 0, heading = -100, weapon = "shotgun" },
    { 28, 33, 0, heading = -120 },
    { -16.4, 4.4, 0, heading = 100, weapon = "pistol" },
    { -25, 11, 0, heading = 60, weapon = "uzi" },
    { 20, 3, 0, heading = -40 },
  },
}
local RADIOMEN = { "lorries1", "cabin1", "hall3", "terrace5" }
local LEDGERS, LORRIES = 4, 3
local TRUCK = { -8, -35.6, 1 }

local reached = {}
for _, event in ipairs { "enter", "fired", "shatter" } do
  game.on(event, function(happened)
    if happened.name then reached[happened.name] = true end
  end)
end

-- The mission, step by step

-- A line that may go stale can wait longer for a lull. `is_stale` drops it.
local function speaker(name)
  return function(line, is_stale)
    game.radio("cast." .. name, "works." .. line, { unless = is_stale, patience = is_stale and 40 or 3 })
  end
end
local sato, mori = speaker("sato"), speaker("mori")

local function past(place) return function() return reached[place] end end

local function is_dead(name)
  local man = game.find(name)
  return man ~= nil and not man.alive
end

local function any_player_within(metres, place)
  return function() return players.are_near(place, metres) end
end

local function any_stirred(...)
  local names = { ... }
  return function()
    for _, name in ipairs(names) do
      local man = game.find(name)
      if not (man and man.alive and man.mood == "idle") then return true end
    end
  end
end

local function aside(talk) game.after(0, talk) end

-- It waits until nobody near is hunting, for a lull in the middle of a fight is no place to begin again.
local is_checkpoint_due = false
local function checkpoint()
  if is_checkpoint_due then return end
  is_checkpoint_due = true
  local function is_hunting(name)
    local man = game.find(name)
    return man.side == "enemy" and man.mood == "excited" and any_player_within(25, name)()
  end
  local function is_calm()
    for _, name in ipairs(game.actors()) do
      if is_hunting(name) then return false end
    end
    return true
  end
  aside(function()
    while not is_calm() do game.wait(1) end
    is_checkpoint_due = false
    game.checkpoint()
  end)
end

-- A lesson is on show until it has been followed, its moment has passed, or another takes its place.
local lesson
local function teach(subject, is_over)
  local ends = game.time() + 25
  lesson = subject
  game.hud("lesson", { text = "works.lesson." .. subject, color = "blue", anchor = "bottom" })
  aside(function()
    game.wait_until(function() return lesson ~= subject or game.time() > ends or is_over() end)
    if lesson == subject or not lesson then game.hud("lesson") end
  end)
end

for event, subject in pairs { lamp = "lamps", distraction = "stone" } do
  game.on(event, function()
    if lesson == subject then lesson = nil end
  end)
end

local mustered, posted = {}, { sentry = true, gatekeeper = true, rounds = true }

function muster(squad)
  if mustered[squad] then return end
  mustered[squad] = true
  for number, post in ipairs(SQUADS[squad]) do
    local keys = { name = squad .. number, heading = post.heading, weapon = post.weapon, target = post.target }
    posted[keys.name] = true
    game.spawn(post.class or "npc_soldier", post[1], post[2], post[3], keys)
  end
end

-- They come to look, and know of nobody until they find him.
local function send(squad)
  muster(squad)
  for number, post in ipairs(SQUADS[squad]) do game.order(squad .. number, post.to) end
end

local function count_radiomen()
  local left = {}
  for _, name in ipairs(RADIOMEN) do
    if not is_dead(name) then left[#left + 1] = name end
  end
  if #left > 0 then return game.optional("radios", "works.radios", game.find(left[1]) and left[1], { left = #left }) end
  game.wait(10) -- for any men whom the last one has called
  game.optional_done("radios")
end

local function befriend(class, name, x, y, z, heading)
  game.spawn(class, x, y, z, { name = name, heading = heading })
  game.direct(name)
  game.on_hit(name, function() return 0 end)
end

local function pursue(objective, place, is_done)
  if is_done() then return end
  game.objective("works." .. objective, place)
  game.wait_until(is_done)
end

local function opening()
  game.cutscene(function()
    game.camera { path = { { 24, 92, 66 }, { 10, 82, 62 }, { -6, 78, 56 } }, look = CHIMNEY_TOP, seconds = 6, fov = 46 }
    game.say("sato", "works.opening.1", { name = "cast.sato", seconds = 6 })
    game.camera {
      path = { { -30, -16, 20 }, { -22, -27, 11 }, { -9.4, -34, 3 } },
      look = { 4, 70, 30 }, look_to = { 0, 50, 24 }, seconds = 6, fov = 62,
    }
    game.say("sato", "works.opening.2", { name = "cast.sato", seconds = 6 })
    game.camera()
    game.say("player", "works.opening.3", { seconds = 2 })
    game.say("sato", "works.opening.4", { name = "cast.sato", expression = "wry", gesture = "talk_thumb", seconds = 3.5 })
  end)
  for _, name in ipairs(game.players()) do game.move(name, game.find(name).pos, 0) end -- he had turned to Sato
end

local function get_inside()
  pursue("cross", "gate", function() return reached.gate end)
  teach("takedown", any_stirred("sentry"))
  aside(function()
    sato("quiet", any_stirred("sentry"))
    sato("radioman", function() return is_dead("lorries1") or reached.ore_yard end)
  end)
  pursue("silence_radioman", "lorries1", function() return is_dead("lorries1") or reached.ore_yard end)
  if not is_dead("lorries1") then count_radiomen() end
  checkpoint()
  pursue("pass_through", { -26.6, 38.5, 1 }, function() return reached.ore_yard end)
  checkpoint()
  aside(function() sato("ore_yard", past("hall_doors")) end)
  muster("ore_yard")
  teach("stone", any_stirred("ore_yard1", "ore_yard3"))
  pursue("unlock", "hall_switch", function() return reached.hall_doors or any_player_within(42, "hall_switch")() end)
  muster("cabin") -- not sooner, or a fight in the canteen would set off a radioman whom nobody could reach
  aside(count_radiomen)
  pursue("unlock", "hall_switch", past("hall_doors"))
  send("sally")
  game.sound("alarm", { 3, 47, 5 })
  checkpoint()
  aside(function() sato("doors") end)
  pursue("enter_hall", "hall", any_player_within(7, "hall"))
  muster("hall")
  pursue("enter_hall", "hall", function() return reached.hall end)
  checkpoint()
  aside(function()
    sato("hall", past("blast_off"))
    sato("blast", past("blast_off"))
  end)
  pursue("to_desk", "blast_switch", past("blast_off"))
  game.unlock("terrace_door")
  checkpoint()
  aside(function()
    sato("noticed")
    if not reached.control_room then send("inspectors") end
  end)
  pursue("go_up", "control_room", function() return reached.control_room end)
end

local function climb()
  muster("terrace")
  befriend("npc_engineer", "mori", 40.4, 118.5, TERRACE, 90)
  checkpoint()
  aside(function()
    for number, speak in ipairs { mori, sato, mori, mori } do
      speak("intercom." .. number, past(number == 4 and "roof" or "jammer"))
    end
    mori("live", past("power_off"))
  end)
  pursue("to_isolator", "isolator", function() return reached.power_off or reached.jammer end)
  game.unlock("tower_door")
  checkpoint()
  pursue("climb", { 14, 124, ROOF + 1 }, function() return reached.roof or (reached.jammer and reached.tower) end)
  pursue("destroy", "jammer", function() return reached.jammer end)
end

local function first_alive(squad)
  for number in ipairs(SQUADS[squad]) do
    if game.find(squad .. number).alive then return squad .. number end
  end
end

-- Those who keep to the terrace can be rocketed from the roof, and are not met at the top of a ladder.
local function tether(name, post)
  game.behaviour(name, {
    {
      when = function() return game.distance(name, post) > 7 end,
      run = function()
        game.order(name, post)
        game.wait(2)
      end,
    },
  })
  game.behave(name, name)
end

local function repel(squad)
  while first_alive(squad) do
    local name = first_alive(squad)
    pursue("repel", name, function() return is_dead(name) end)
  end
  checkpoint()
end

local function counterattack()
  game.objective()
  game.judge { stealth = false } -- the whole works has heard that
  game.wait(1.5)
  sato("silence")
  muster("relief")
  game.cutscene(function()
    game.open("terrace_door")
    for number, post in ipairs(SQUADS.relief) do
      game.direct("relief" .. number)
      game.after(0.9 * (number - 1), function() game.order("relief" .. number, post.to) end)
    end
    local path = { { 31, 101, TERRACE + 0.8 }, { 31.2, 105, TERRACE + 0.6 } }
    game.camera { path = path, look = "relief1", seconds = 5.5, fov = 40 }
    game.say("sato", "works.heavy", { name = "cast.sato", seconds = 5.5 })
  end)
  checkpoint()
  for number in ipairs(SQUADS.relief) do
    game.release("relief" .. number)
    game.alert("relief" .. number, { 20, 115, TERRACE })
  end
  tether("relief1", { 27.5, 108, TERRACE })
  tether("relief2", { 32, 104.5, TERRACE })
  -- The marker keeps a player on the roof at first, rather than drawing him down the ladder into their fire.
  local ends = game.time() + 25
  if any_player_within(9, HOIST)() then
    pursue("repel", HOIST, function() return is_dead("relief1") or game.time() > ends end)
  end
  repel("relief")
end

-- The wall's fall brings them, so that he is off the ladders and has the office at his back.
local function rearguard()
  aside(function() mori("wall", past("blocking")) end)
  pursue("break_in", "blocking", past("blocking"))
  pursue("greet", { 35, 118.5, TERRACE + 1 }, any_player_within(8, "mori"))
  game.objective("works.repel", { 37.4, 118.5, TERRACE + 1 })
  checkpoint()
  sato("more")
  game.wait(2)
  game.open("terrace_door")
  send("rearguard")
  game.after(12, function()
    for number in ipairs(SQUADS.rearguard) do
      if not is_dead("rearguard" .. number) then game.alert("rearguard" .. number, { 33, 118, TERRACE }) end
    end
  end)
  repel("rearguard")
end

local function rescue()
  local leader
  game.prompt("mori", "works.talk")
  game.on("use", "mori", function(use) leader = leader or use.who end)
  pursue("greet", "mori", function() return leader end)
  game.prompt("mori")
  game.objective()
  game.dialogue {
    { "mori", "works.closing.1", name = "cast.mori", expression = "wry", gesture = "talk_rub" },
    { "player", "works.closing.2" },
    { "mori", "works.closing.3", name = "cast.mori", expression = "worried", gesture = "talk_point" },
    { "mori", "works.closing.4", name = "cast.mori", expression = "angry" },
  }
  game.release("mori")
  game.follow("mori", leader, 3.5)
end

local function spoil_lorries()
  local running = {}
  for number = 1, LORRIES do running[number] = "lorry_" .. number end
  local function show() game.objective("works.spoil_lorries", running[1], { left = #running }) end
  for _, lorry in ipairs(running) do
    game.prompt(lorry, "works.spoil")
    local stop
    stop = game.on("use", lorry, function()
      stop()
      game.prompt(lorry)
      game.sound("latch", lorry)
      for index, other in ipairs(running) do
        if other == lorry then table.remove(running, index) end
      end
      checkpoint()
      if running[1] then show() end
    end)
  end
  show()
  game.wait_until(function() return not running[1] end)
end

local function get_out()
  game.set("mori", { side = "neutral" }) -- or he would give the players away
  muster("searchers")
  game.judge { stealth = true }
  checkpoint()
  aside(function() sato("patrol") end)
  pursue("lead_out", "hall", any_player_within(6, "hall"))
  muster("patrol")
  checkpoint()
  aside(function() mori("lorries") end)
  spoil_lorries()
  aside(function() sato("spoilt") end)
  pursue("to_truck", TRUCK, any_player_within(4, TRUCK))
end

local function closing()
  game.objective()
  game.optional_done("radios")
  game.cutscene(function()
    game.follow("mori")
    game.direct("mori", { face = "sato" })
    game.move("mori", { -10.4, -35, 0 }, 160)
    game.say("sato", "works.closing.5", { name = "cast.sato", expression = "worried", seconds = 4.5 })
    game.camera {
      path = { { -9.4, -33, 3 }, { -22, -27, 11 }, { -30, -16, 20 } },
      look = { 0, 50, 16 }, look_to = { 2, 124, 36 }, seconds = 8, fov = 60,
    }
    game.say("mori", "works.closing.6", { name = "cast.mori", seconds = 7.5 })
    game.win()
  end)
end

game.on("start", function()
  befriend("npc_friend", "sato", -11, -37.4, 0, -60)
  game.set("sato", { side = "neutral" }) -- or the gate would see him standing by the truck
  game.judge { par = 900 }
  game.lock("terrace_door")
  game.lock("tower_door")
  muster("lorries")
  game.objective("works.cross", "gate")
  for _, chapter in ipairs { opening, get_inside, climb, counterattack, rearguard, rescue, get_out, closing } do
    chapter()
  end
end)

-- What happens on the way, in whatever order

game.on("enter", "bridge", function() sato("bridge", any_stirred("sentry", "gatekeeper", "rounds")) end)

game.on("enter", "forecourt", function()
  muster("canteen")
  checkpoint()
end)

game.on("enter", "lorries", function() teach("pistol", any_stirred("lorries1")) end)

for _, name in ipairs(RADIOMEN) do game.on("death", name, count_radiomen) end

-- Whoever has no post was sent for by a radioman.
local warned_at = -math.huge
game.on("spawn", "@npc_soldier", function(man)
  if posted[man.who] or game.time() < warned_at + 30 then return end
  warned_at = game.time()
  aside(count_radiomen) -- which offers it, if nothing has yet
  game.wait(0.2)
  game.optional_failed("radios")
  sato("called")
end)

for number = 1, LEDGERS do
  local ledger = "ledger_" .. number
  game.findable(ledger, "works.ledger.found")
  game.prompt(ledger, "works.read")
  game.on("use", ledger, function(use)
    game.hud(ledger, { text = "works.ledger." .. number, anchor = "left" }, use.who)
    game.wait(12)
    game.hud(ledger, nil, use.who)
  end)
end

game.on("enter", "lockers", function()
  muster("canteen")
  teach("lamps", past("ore_yard"))
  sato("boards", any_stirred("canteen1", "canteen2", "canteen3"))
end)

-- Both ways into the ore yard are out of its sight. Its men come late, so as not to join a fight in the canteen.
game.trigger("back_door", { at = { -26.6, 34, 1 }, size = { 6, 4, 3 } })
for _, way in ipairs { "back_door", "alley" } do
  game.on("enter", way, function() muster("ore_yard") end)
end

game.on("enter", "loot", function()
  sato("loot", function() return not players.are_near("loot", 35) end)
end)

game.on("enter", "tower", function()
  muster("tower")
  checkpoint()
end)

game.on("enter", "roof", function()
  checkpoint()
  sato("roof", past("jammer"))
end)

game.on("shatter", "jammer", function()
  game.fire("jammer_signs")
  for _, y in ipairs { 124, 123, 125 } do
    game.effect("explosion", { 0.6, y, ROOF + 1.3 })
    game.wait(0.25)
  end
end)

game.on("enter", "office", function()
  mori("too_soon", past("jammer"))
end)
