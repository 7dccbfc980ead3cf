-- The Fountain. The way to the square is a chain of errands, each with a guard of its own; the
-- defence that follows is a table of waves. Places are in metres.

local FOUNTAIN = { 63, 79, 0 }
local POST = { 63, 85.5, 0 } -- between the fountain and the clinic's doors
local MINING_SECONDS = 120

-- A guard is a place and a heading, and may have a weapon, a class, or the first corner of a beat.
local GUARDS = {
  lanterns = {
    { 34, 24.4, 100 },
    { 43, 23, 90, beat = "lanterns_0", weapon = "uzi" },
    { 17, 31, 180, weapon = "shotgun" },
    { 47.5, 24, 60 },
  },
  bridge = {
    { 46, 48.4, 180, class = "npc_heavy" },
    { 53, 48.2, 150 },
    { 38, 48.4, 90, beat = "quay_0" },
    { 22, 52, 180, weapon = "uzi" },
  },
  school = {
    { 19, 74.6, 180 },
    { 32, 66, 90, beat = "yard_0", weapon = "g36c" },
    { 33, 79, 180, weapon = "shotgun" },
    { 11, 73, 220, weapon = "uzi" },
  },
  square = {
    { 59, 89.5, 0, weapon = "g36c" },
    { 68, 86, 100 },
    { 66, 72.5, 60, weapon = "uzi" },
  },
}

-- Where each approach meets the square, and the hidden places from which it is fed.
local APPROACHES = {
  west = { mouth = { 47, 71, 0 }, sources = { { 33, 82, 0 }, { 22, 56, 0 }, { 9, 73, 0 } } },
  south = { mouth = { 59, 63, 0 }, sources = { { 51, 48, 0 }, { 64, 48, 0 }, { 40, 48, 0 } } },
  east = { mouth = { 79.5, 79.5, 0 }, sources = { { 95, 93.6, 0 }, { 90, 94, 0 }, { 90, 86, 0 } } },
}

-- Each wave is its warning, and who comes by which approach. Anything but "heavy" is a soldier's weapon.
local WAVES = {
  { call = "town.wave.1", west = { "ak47", "uzi", "ak47", "shotgun" } },
  { call = "town.wave.2", opens = "canal_gate", south = { "heavy", "ak47", "uzi", "ak47", "g36c" } },
  { call = "town.wave.3", east = { "ak47", "g36c", "heavy" }, west = { "uzi", "shotgun", "ak47" } },
}
local LAST_WAVE = { east = { "g36c", "heavy", "g36c" }, south = { "uzi", "ak47" } }

local function is_alive(name)
  local creature = game.find(name)
  return creature ~= nil and creature.alive
end

local function is_near(place, metres) return game.distance("player", place) < metres end

local function player_y() return game.find("player").pos[2] end

local AT_ONCE = { patience = 0 }

-- Lines of `{ speaker, text, [manner] }`, heard without holding up the caller.
local function radio(...)
  local lines = { ... }
  game.after(0, function()
    for _, line in ipairs(lines) do game.radio("cast." .. line[1], line[2], line[3]) end
  end)
end

local function unless(is_stale) return { unless = is_stale, patience = 40 } end

local function spoken_by(who)
  return function(text, expression, gesture)
    return { who, text, expression = expression, gesture = gesture, name = "cast." .. who }
  end
end
local sato, aoki = spoken_by("sato"), spoken_by("aoki")

local posted = {}

local function post(group)
  if posted[group] then return posted[group] end
  posted[group] = {}
  for index, guard in ipairs(GUARDS[group]) do
    local keys = { heading = guard[3], weapon = guard.weapon }
    posted[group][index] = game.spawn(guard.class or "npc_soldier", guard[1], guard[2], 0.1, keys)
    if guard.beat then game.patrol(posted[group][index], guard.beat) end
  end
  return posted[group]
end

local function living(names)
  local left = {}
  for _, name in ipairs(names) do
    if is_alive(name) then left[#left + 1] = name end
  end
  return left
end

local function hunt(text, names)
  for _, name in ipairs(names) do
    if is_alive(name) then
      game.objective(text, name)
      game.wait_until(function() return not is_alive(name) end)
    end
  end
end

-- The way in ---------------------------------------------------------------------------------------

local function arrive()
  game.cutscene(function()
    game.camera {
      path = { { 47, 22, 15 }, { 47, 34, 11 } },
      look = { 58, 88, 17 }, look_to = { 56, 88, 14 }, seconds = 7, fov = 52,
    }
    game.radio("cast.sato", "town.opening.1")
    game.camera { path = { { 70, 73, 2.4 }, { 68, 77, 2.1 } }, look = { 63, 92, 3 }, seconds = 6, fov = 50 }
    game.radio("cast.sato", "town.opening.2")
    game.camera {
      path = { { 11, -1, 3.6 }, { 11.6, -9.6, 1.7 } },
      look = { 11, 12, 3 }, seconds = 4.5, fov = 56,
    }
    game.radio("cast.sato", "town.opening.3")
  end)
end

local has_called = false
game.on("fired", "called", function() has_called = true end)

local function intact_fuel()
  for index = 1, 3 do
    local drum = game.find("fuel_" .. index)
    if drum and drum.state ~= "broken" then return drum.name end
  end
end

local function answer_the_telephone()
  game.objective("town.follow_street", { 11, 22, 0 })
  game.wait_until(function() return player_y() > -2 end)
  local looters = post("lanterns")
  radio({ "sato", "town.looters", unless(function() return #living(looters) < #looters end) })
  game.wait_until(function() return player_y() > 19 end)
  game.checkpoint()
  game.unlock("telephone")
  game.objective("town.telephone", "telephone")
  local function is_over() return has_called or player_y() > 48 end
  radio({ "sato", "town.ringing", unless(is_over) })
  game.wait_until(is_over)
  if not has_called then return end
  local unburnt = unless(function() return not intact_fuel() end)
  local on_the_line = { unless = unburnt.unless, patience = 0 }
  radio({ "aoki", "town.call.1", AT_ONCE }, { "aoki", "town.call.2", on_the_line }, { "sato", "town.call.3", unburnt })
  game.checkpoint()
end

local has_mines = false
game.on("pickup", "mines", function() has_mines = true end)

local function burn_the_fuel()
  post("bridge")
  while intact_fuel() do
    local drum = intact_fuel()
    game.objective("town.fuel", drum)
    game.wait_until(function() return intact_fuel() ~= drum end)
  end
  radio({ "kessler", "town.fuel_gone.1" }, { "sato", "town.fuel_gone.2", unless(function() return has_mines end) })
  game.checkpoint()
end

local function take_the_stores()
  post("school")
  local stores = game.find("mines") and game.find("mines").pos or game.find("player").pos
  game.objective("town.stores", "mines")
  game.wait_until(function() return has_mines or is_near("mines", 1.5) end)
  radio({ "sato", "town.stores_taken", unless(function() return not is_near(stores, 30) end) })
  game.checkpoint()
end

local has_met_aoki = false
game.on("use", "aoki", function() has_met_aoki = true end)

local function reach_the_clinic()
  local guards = post("square")
  game.objective("town.reach_square", { 50, 71, 0 })
  game.wait_until(function() return is_near(FOUNTAIN, 17) end)
  hunt("town.clear_square", guards)
  has_met_aoki = false
  game.prompt("aoki", "town.talk")
  game.objective("town.find_doctor", "aoki")
  game.wait_until(function() return has_met_aoki end)
  game.prompt("aoki")
  game.dialogue {
    aoki("town.doctor.1", "worried", "talk_hush"),
    { "player", "town.doctor.2" },
    aoki("town.doctor.3", "sad", "talk_point"),
    aoki("town.doctor.4", "wry"),
  }
  game.checkpoint()
end

-- The defence --------------------------------------------------------------------------------------

local has_rung = false
game.on("ring", "bell", function() has_rung = true end)

-- Each approach is shown until the player has spent a while there; the bell cuts it all short.
local function lay_mines()
  local deadline = game.time() + MINING_SECONDS
  local function is_time_up() return has_rung or game.time() > deadline end
  has_rung = false
  radio({ "sato", "town.mining.1", unless(is_time_up) }, { "sato", "town.mining.2", unless(is_time_up) })
  for _, way in ipairs { "west", "south", "east" } do
    local mouth = APPROACHES[way].mouth
    game.objective("town.mine_" .. way, mouth)
    game.wait_until(function() return is_time_up() or is_near(mouth, 4) end)
    local enough = game.time() + 6
    game.wait_until(function() return is_time_up() or game.time() > enough end)
  end
  game.objective("town.ring", "rope")
  game.wait_until(is_time_up)
  game.radio("cast.kessler", has_rung and "town.challenge" or "town.too_late", AT_ONCE)
end

local function hidden_source(way)
  local sources = APPROACHES[way].sources
  for _, place in ipairs(sources) do
    if not is_near(place, 8) and not game.sees("player", { place[1], place[2], 1.6 }) then return place end
  end
  return sources[#sources]
end

local function send(way, class, keys)
  local source = hidden_source(way)
  local name = game.spawn(class, source[1], source[2], 0.1, keys)
  game.order(name, APPROACHES[way].mouth)
  game.after(0, function()
    game.wait_until(function() return not is_alive(name) or not game.find(name).walking end)
    while is_alive(name) do -- he never forgets what he came for
      game.alert(name)
      game.wait(12)
    end
  end)
  return name
end

local function send_wave(wave)
  local names = {}
  for place = 1, 5 do
    for _, way in ipairs { "west", "south", "east" } do
      local kind = wave[way] and wave[way][place]
      if kind == "heavy" then
        names[#names + 1] = send(way, "npc_heavy", {})
      elseif kind then
        names[#names + 1] = send(way, "npc_soldier", { weapon = kind })
      end
    end
    game.wait(2) -- strung out, so that one mine does not take them all
  end
  return names
end

local function resupply()
  game.spawn("item_health", 58, 90.6, 0.2)
  game.spawn("item_ammo", 68, 90.6, 0.2)
  game.checkpoint()
end

local function hold_the_square()
  for number, wave in ipairs(WAVES) do
    game.objective("town.hold." .. number, POST)
    game.radio("cast.sato", wave.call, AT_ONCE)
    if wave.opens then game.open(wave.opens) end
    local names, patience = send_wave(wave), game.time() + 50
    game.wait_until(function() return #living(names) == 0 or game.time() > patience end)
    hunt("town.stragglers", names)
    game.objective("town.regroup", POST)
    resupply()
    game.radio("cast.aoki", "town.lull." .. number)
    game.wait(8)
  end
end

local function face_kessler()
  game.radio("cast.kessler", "town.kessler.1")
  game.spawn("npc_major", 90, 86, 0.1, { name = "kessler", heading = 180 })
  game.on_hit("kessler", function(hit) return hit.damage / 2 end)
  game.cutscene(function()
    game.direct("kessler")
    game.order("kessler", { 89, 79.6, 0 })
    game.camera { path = { { 90.4, 77, 0.7 }, { 91.5, 77.2, 1.2 } }, look = "kessler", seconds = 4, fov = 38 }
    game.wait(3.5)
    game.camera()
    game.say("kessler", "town.kessler.2", { name = "cast.kessler", expression = "angry", gesture = "talk_fist" })
  end)
  game.release("kessler")
  game.alert("kessler")
  game.objective("town.stop_kessler", "kessler")
  radio({ "sato", "town.kessler.3", { patience = 0, unless = function() return not is_alive("kessler") end } })
  local escort = send_wave(LAST_WAVE)
  game.wait_until(function() return not is_alive("kessler") end)
  hunt("town.stragglers", escort)
end

local function finish()
  game.objective()
  game.wait(2.5)
  for _, name in ipairs(game.actors()) do -- sentries who were passed by have no part in this
    if name ~= "aoki" then game.direct(name) end
  end
  game.cutscene(function()
    game.music("ending")
    game.move("player", { 68.6, 80.8, 0.1 }, 270)
    game.move("aoki", { 67.6, 86, 0.1 }, 200)
    game.spawn("npc_friend", 101.5, 78.2, 0.1, { name = "sato", heading = 90, weapon = "none" })
    game.direct("sato")
    game.camera {
      path = { { 88, 79.6, 1.2 }, { 92, 79.4, 1.4 } },
      look = { 104, 79, 1.7 }, seconds = 9, fov = 40,
    }
    game.sound("engine")
    game.open("pass_gate")
    game.radio("cast.sato", "town.ending.1")
    game.order("sato", { 94.5, 78.6, 0 })
    game.wait(3.5)
    game.move("sato", { 71, 81.4, 0.1 }, 100)
    game.order("sato", { 70.4, 81.2, 0 })
    game.order("aoki", { 69.4, 82.8, 0 })
    game.camera {
      path = { { 75, 76.5, 2.2 }, { 73.4, 78, 1.7 } },
      look = { 67, 82, 1.6 }, seconds = 6, fov = 40,
    }
    game.say("player", "town.ending.2")
    game.camera()
    game.dialogue {
      sato("town.ending.3", "wry", "talk_shrug"),
      aoki("town.ending.4", "smile", "talk_bow"),
      aoki("town.ending.5", "smile", "talk_point"),
      sato("town.ending.6", "smile"),
    }
    game.move("player", { 51.3, 88.5, 0.1 }, 232)
    game.camera {
      path = { { 57, 83, 1.2 }, { 56, 84, 1 } },
      look = { 52, 88, 1.6 }, look_to = { 52, 88, 16 }, seconds = 6, fov = 50,
    }
    for _ = 1, 3 do
      game.fire("rope")
      game.wait(2.2)
    end
    game.camera {
      path = { { 63, 68, 3 }, { 61, 60, 11 }, { 59, 46, 18 } },
      look = { 63, 82, 3 }, look_to = { 64, 110, 19 }, seconds = 10, fov = 62,
    }
    game.wait(3.5)
    game.move("player", { 55, 84, 0.1 }, 240) -- for the view behind the results
    game.radio("cast.sato", "town.ending.7")
    game.wait(3.5)
  end)
  game.win()
end

game.on_hit("aoki", function() return 0 end)

game.on("start", function()
  game.spawn("npc_doctor", 63, 98, 0.1, { name = "aoki", heading = 180 })
  game.direct("aoki")
  arrive()
  game.after(0, function() -- whoever runs ahead of his errands still finds the town guarded
    for _, line in ipairs { { 32, "bridge" }, { 51, "school" }, { 66, "square" } } do
      game.wait_until(function() return player_y() > line[1] end)
      post(line[2])
    end
  end)
  answer_the_telephone()
  burn_the_fuel()
  take_the_stores()
  reach_the_clinic()
  lay_mines()
  hold_the_square()
  face_kessler()
  finish()
end)
