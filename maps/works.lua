-- The Smelter. Get in, climb the chimney's stage, destroy the jammer, and free the engineer.
-- Places are in metres. The level's triggers are named for the places that they fill.

local GALLERY, TERRACE, ROOF = 4.32, 8.64, 26.64
local CHIMNEY_TOP = { -6, 124, 80 }

-- Each post is a place and a heading, with the keys of whoever stands there.
SQUADS = {
  canteen = {
    { -22.2, 31.4, 0, heading = 90 },
    { -25.4, 30.2, 0, heading = 80, weapon = "pistol" },
    { -23.4, 35, 0, heading = 130, weapon = "uzi" },
  },
  ore_yard = {
    { -18.4, 72.4, 0, heading = 60 },
    { -18, 82, 0, heading = 0, target = "ore_beat" },
    { -34, 80, 3.24, heading = 200, weapon = "uzi" },
    { -26.5, 87.4, 0, heading = 150 },
  },
  sally = {
    { 9, 43, 0, heading = 60, weapon = "uzi", to = { -4.6, 51.6, 0 } },
    { 11, 42, 0, heading = 60, to = { -8, 51, 0 } },
  },
  hall = {
    { 19.4, 66, 0, heading = -70, weapon = "uzi" },
    { 7.2, 82, GALLERY, heading = 0, target = "hall_beat" },
    { 28, 62.4, GALLERY, heading = -90 },
    { 12.4, 78, 0, heading = -90, weapon = "shotgun" },
    { 19, 86, 0, heading = 180 },
  },
  terrace = {
    { 20.6, 115, TERRACE, heading = 200 },
    { 6, 111, TERRACE, heading = -90, target = "terrace_beat" },
    { 31, 124, TERRACE, heading = 100, weapon = "g36c" },
  },
  tower = {
    { 14.6, 120, TERRACE + 6, heading = 90, weapon = "uzi" },
    { 18, 127.8, TERRACE + 12, heading = 0, weapon = "pistol" },
  },
  relief = {
    { 30.5, 94.4, TERRACE, heading = 0, class = "npc_heavy", to = { 30.2, 101, TERRACE } },
    { 30.5, 93, TERRACE, heading = 0, to = { 27.4, 100.4, TERRACE } },
    { 31.6, 92.6, TERRACE, heading = 0, to = { 34, 101.6, TERRACE }, weapon = "g36c" },
    { 29.6, 91.8, TERRACE, heading = 0, to = { 17, 98.4, TERRACE }, weapon = "uzi" },
  },
}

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

local mustered = {}

function muster(squad)
  if mustered[squad] then return end
  mustered[squad] = true
  for number, post in ipairs(SQUADS[squad]) do
    local keys = { name = squad .. number, heading = post.heading, weapon = post.weapon, target = post.target }
    game.spawn(post.class or "npc_soldier", post[1], post[2], post[3], keys)
  end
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
      path = { { -14, -12, 22 }, { -26, -25, 13 }, { -38.6, -33, 7 } },
      look = { 4, 70, 30 }, look_to = { 0, 50, 24 }, seconds = 6, fov = 62,
    }
    game.say("sato", "works.opening.2", { name = "cast.sato", seconds = 6 })
    game.camera()
    game.say("player", "works.opening.3", { seconds = 2 })
    game.say("sato", "works.opening.4", { name = "cast.sato", expression = "wry", gesture = "talk_thumb", seconds = 3.5 })
  end)
  game.move("player", game.find("player").pos, -28) -- he had turned to Sato
end

local function get_inside()
  pursue("cross", "gate", function() return reached.gate end)
  pursue("pass_through", { -26.6, 38.5, 1 }, function() return reached.ore_yard end)
  game.checkpoint()
  aside(function() sato("ore_yard", past("hall_doors")) end)
  pursue("unlock", "hall_switch", function() return reached.hall_doors end)
  muster("sally")
  for number, post in ipairs(SQUADS.sally) do game.order("sally" .. number, post.to) end
  game.sound("alarm", { 3, 47, 5 })
  game.checkpoint()
  aside(function() sato("doors") end)
  pursue("enter_hall", "hall", function() return game.distance("player", "hall") < 7 end)
  muster("hall")
  pursue("enter_hall", "hall", function() return reached.hall end)
  pursue("go_up", "control_room", function() return reached.control_room end)
end

local function climb()
  muster("terrace")
  befriend("npc_engineer", "mori", 40.4, 118.5, TERRACE, 90)
  game.checkpoint()
  aside(function()
    for number, speak in ipairs { mori, sato, mori, mori } do
      speak("intercom." .. number, past(number == 4 and "roof" or "jammer"))
    end
  end)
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

local function counterattack()
  game.objective()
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
  game.checkpoint()
  for number in ipairs(SQUADS.relief) do
    game.release("relief" .. number)
    game.alert("relief" .. number, { 20, 115, TERRACE })
  end
  tether("relief1", { 27.5, 108, TERRACE })
  tether("relief2", { 32, 104.5, TERRACE })
  while first_alive("relief") do
    local name = first_alive("relief")
    pursue("repel", name, function() return not game.find(name).alive end)
  end
  game.checkpoint()
end

local function closing()
  game.objective()
  game.dialogue {
    { "mori", "works.closing.1", name = "cast.mori", expression = "wry", gesture = "talk_rub" },
    { "player", "works.closing.2" },
    { "mori", "works.closing.3", name = "cast.mori", expression = "worried", gesture = "talk_point" },
    { "mori", "works.closing.4", name = "cast.mori", expression = "angry" },
  }
  game.cutscene(function()
    game.camera {
      path = { { 34, 108, 22 }, { 50, 84, 36 }, { 66, 20, 50 } },
      look = { 2, 124, 27 }, look_to = { -4, 100, 42 }, seconds = 12, fov = 60,
    }
    game.say("sato", "works.closing.5", { name = "cast.sato", seconds = 4.5 })
    game.say("mori", "works.closing.6", { name = "cast.mori", seconds = 7.5 })
    game.win()
  end)
end

local function rescue()
  aside(function() mori("wall", past("blocking")) end)
  pursue("break_in", "blocking", function() return reached.blocking end)
  local is_greeted = false
  game.prompt("mori", "works.talk")
  game.on("use", "mori", function() is_greeted = true end)
  pursue("greet", "mori", function() return is_greeted end)
  closing()
end

game.on("start", function()
  befriend("npc_friend", "sato", -43.4, -36.6, 5, -60)
  game.objective("works.cross", "gate")
  opening()
  get_inside()
  climb()
  counterattack()
  rescue()
end)

-- What happens on the way, in whatever order

game.on("enter", "bridge", function() sato("bridge", any_stirred("sentry", "gatekeeper", "rounds")) end)

game.on("enter", "forecourt", function()
  muster("canteen")
  game.checkpoint()
end)

game.on("enter", "lockers", function()
  muster("canteen")
  sato("boards", any_stirred("canteen1", "canteen2", "canteen3"))
end)

-- Both ways into the ore yard are out of its sight.
game.on("enter", "lockers", function() muster("ore_yard") end)
game.on("enter", "alley", function() muster("ore_yard") end)

game.on("enter", "loot", function()
  sato("loot", function() return game.distance("player", "loot") > 35 end)
end)

game.on("enter", "hall", function()
  game.checkpoint()
  sato("hall", past("control_room"))
end)

game.on("enter", "tower", function()
  muster("tower")
  game.checkpoint()
end)

game.on("enter", "roof", function()
  game.checkpoint()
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
