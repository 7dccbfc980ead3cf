-- The Fountain. The way to the square is a chain of errands, each with a guard of its own; the defence that
-- follows is a table of waves; and scripts/lib/kessler.lua is the last fight. Places are in metres.

local players = game.require("players")
local minase, fight_kessler = game.require("minase"), game.require("kessler")
local is_near, radio, POST = minase.is_near, minase.radio, minase.POST

local FOUNTAIN = { 63, 79, 0 }
local MINING_SECONDS = 120
local DECK = 2.2 -- of the festival's stands

local GUARDS = {
  lanterns = {
    { "ak47", 34, 24.4, 100 }, { "uzi", 43, 23, 90, beat = "lanterns_0" },
    { "shotgun", 17, 31, 180 }, { "ak47", 47.5, 24, 60 },
  },
  canal = {
    { "heavy", 46, 48.4, 180 }, { "ak47", 53, 48.2, 150 }, { "ak47", 41, 48.6, 90, beat = "quay_0" },
    { "uzi", 22, 52, 180 }, { "g36c", 35.5, 45, 230, z = DECK }, { "radioman", 57.5, 48.4, 120 },
    { "uzi", 24, 37.4, 90, beat = "south_quay_0" },
  },
  inn = { { "shotgun", 12, 52.8, 270 }, { "uzi", 16, 55.8, 60 } },
  school = {
    { "ak47", 19, 74.6, 180 }, { "g36c", 33, 66, 90, beat = "yard_0" }, { "shotgun", 33, 79, 180 },
    { "uzi", 11, 73, 220 }, { "g36c", 27.5, 68.5, 120, z = DECK }, { "ak47", 18.6, 66.9, 150 },
    { "shotgun", 24.5, 79, 90 },
  },
  square = {
    { "g36c", 59, 89.5, 0 }, { "ak47", 68, 86, 100 }, { "uzi", 66, 72.5, 60 },
    { "ak47", 51.5, 74.5, 300, z = DECK }, { "rusher", 74, 79, 90 },
  },
}

-- Who comes when the petrol goes up, and when the stores are robbed.
local FOR_THE_BRIDGE = { bath_lane = { "ak47", "shield", "g36c", "ak47" }, footbridge = { "uzi", "ak47", "shotgun" } }
local FOR_THE_STORES = { school_lane = { "rusher", "rusher", "uzi", "ak47", "rusher" } }

-- Each has its warning, and a place from which the squad can meet it.
local WAVES = {
  {
    call = "town.wave.1", meet = { 57, 73, 0 },
    men = { west = { "ak47", "uzi", "rusher", "ak47", "shotgun", "rusher", "g36c" } },
  },
  {
    call = "town.wave.2", meet = { 59, 72.6, 0 }, opens = "canal_gate",
    men = { south = { "shield", "ak47", "heavy", "uzi", "ak47", "rusher", "g36c" } },
  },
  {
    call = "town.wave.3", meet = { 70.4, 79, 0 },
    men = { east = { "ak47", "g36c", "heavy", "rusher", "ak47" }, west = { "uzi", "rusher", "shotgun", "ak47" } },
  },
}

local AT_ONCE = { patience = 0 }

local function unless(is_stale) return { unless = is_stale, patience = 40 } end

local function spoken_by(who)
  return function(text, expression, gesture)
    return { who, text, expression = expression, gesture = gesture, name = "cast." .. who }
  end
end
local sato, aoki = spoken_by("sato"), spoken_by("aoki")

local function has_passed(y)
  for _, name in ipairs(game.players()) do
    if game.find(name).pos[2] > y then return true end
  end
  return false
end

local posted = {}

local function post(group)
  posted[group] = posted[group] or minase.post(GUARDS[group])
  return posted[group]
end

-- The squad keeps quiet until it is told otherwise, or there is no more point in it.
local is_quiet = true

local function open_fire()
  if not is_quiet then return end
  is_quiet = false
  players.order_squads("assault")
end

game.on("order", "assault", function() is_quiet = false end)
game.on("alarm", open_fire)
game.on("hit", "@player", open_fire)

local function lull(x, y)
  minase.resupply(x, y)
  minase.checkpoint()
end

-- Holds a place until a wave is beaten, and then hunts down whoever has hung back.
local function beat_off(text, place, wave)
  game.objective(text, place)
  local names, is_late = minase.send_wave(wave), minase.deadline(50)
  game.wait_until(function() return minase.is_down_to(names, 0) or is_late() end)
  minase.hunt("town.stragglers", names)
end

-- The way in ---------------------------------------------------------------------------------------

local function arrive()
  game.cutscene(function()
    game.wait(0) -- for the squads to appear
    players.order_squads("quiet")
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
  if #players.squad() == 3 then minase.ando("town.ando.quiet", function() return not is_quiet end) end
  game.wait_until(function() return has_passed(-2) end)
  minase.suggest("town.lesson.assault", "assault")
  local looters = post("lanterns")
  radio({ "sato", "town.looters", unless(function() return #minase.living(looters) < #looters end) })
  game.wait_until(function() return has_passed(19) end)
  game.checkpoint()
  game.unlock("telephone")
  game.objective("town.telephone", "telephone")
  local function is_over() return has_called or has_passed(48) end
  radio({ "sato", "town.ringing", unless(is_over) })
  game.wait_until(is_over)
  if not has_called then return end
  local unburnt = unless(function() return not intact_fuel() end)
  local on_the_line = { unless = unburnt.unless, patience = 0 }
  radio({ "aoki", "town.call.1", AT_ONCE }, { "aoki", "town.call.2", on_the_line }, { "sato", "town.call.3", unburnt })
  game.checkpoint()
end

local has_mines, has_medicine = false, false
game.on("pickup", "mines", function() has_mines = true end)
game.on("pickup", "medicine", function()
  has_medicine = true
  game.optional("medicine", "town.medicine.bring", "aoki")
end)

local function burn_the_fuel()
  post("canal")
  game.after(0, function()
    game.wait_until(function() return has_passed(30) end)
    if not intact_fuel() then return end
    minase.ando("town.ando.canal", function() return not intact_fuel() end)
    minase.suggest("town.lesson.flank", "move", { 42.6, 37.2, 0 })
  end)
  while intact_fuel() do
    local drum = intact_fuel()
    game.objective("town.fuel", drum)
    game.wait_until(function() return intact_fuel() ~= drum end)
  end
  game.checkpoint()
  radio({ "kessler", "town.fuel_gone.1" }, { "sato", "town.fuel_gone.2", unless(function() return has_mines end) })
end

-- Once its guard is beaten, more come to take it back. Whoever slips on past is spared them.
local function hold_the_canal()
  local function has_slipped_away() return has_passed(58) end
  local bank = { 42, 48.6, 0 }
  game.objective("town.cross_canal", bank)
  game.wait_until(function() return has_slipped_away() or has_passed(46) and minase.is_down_to(post("canal"), 2) end)
  if has_slipped_away() then return end
  game.objective("town.hold_canal", bank)
  lull(47, 49)
  game.wait(4)
  open_fire()
  game.judge { stealth = false }
  minase.ando("town.ando.counter")
  minase.suggest("town.lesson.post", "move", { 35.5, 45, DECK })
  local names, is_late = minase.send_wave(FOR_THE_BRIDGE), minase.deadline(60)
  game.wait_until(function() return minase.is_down_to(names, 0) or is_late() or has_slipped_away() end)
  lull(29, 48.8)
  game.judge { stealth = true }
end

local function take_the_stores()
  post("inn")
  if not has_medicine then
    game.optional("medicine", "town.medicine.fetch", "medicine")
    radio({ "aoki", "town.medicine.ask", unless(function() return has_medicine or has_mines end) })
  end
  post("school")
  local stores = game.find("mines") and game.find("mines").pos or game.find("player").pos
  game.objective("town.stores", "mines")
  game.wait_until(function() return has_mines or is_near(stores, 14) end)
  if not has_mines then minase.suggest("town.lesson.clear", "clear", { 19, 76, 1 }) end
  game.wait_until(function() return has_mines or is_near(stores, 1.5) end)
  radio({ "sato", "town.stores_taken", unless(function() return not is_near(stores, 30) end) })
  game.objective("town.take_all", stores)
  local is_missed = minase.deadline(8)
  game.wait_until(function() return is_missed() or not is_near(stores, 8) end)
  minase.checkpoint()
  open_fire()
  game.judge { stealth = false } -- from here on they know where he is
  minase.ando("town.ando.rushers")
  beat_off("town.hold_school", { 22, 73, 0 }, FOR_THE_STORES)
  lull(34, 72)
end

local visitor
game.on("use", "aoki", function(use)
  visitor = use.who
  if not game.take_key(use.who, "medicine") then return end
  game.optional_done("medicine")
  for _, x in ipairs { 60.4, 65.6 } do game.spawn("item_armour", x, 90.6, 0.2) end
  game.wait(1)
  radio({ "aoki", "town.medicine.thanks" })
end)

-- They have orders to keep to the square, whatever they hear from the school.
local function post_the_square()
  if posted.square then return posted.square end
  local guards, is_roused = post("square"), false
  for _, name in ipairs(guards) do
    game.direct(name)
    game.on("hit", name, function() is_roused = true end)
  end
  game.after(0, function()
    game.wait_until(function() return is_roused or is_near(FOUNTAIN, 24) end)
    for _, name in ipairs(guards) do game.release(name) end
  end)
  return guards
end

local function reach_the_clinic()
  local guards = post_the_square()
  game.objective("town.reach_square", { 50, 71, 0 })
  game.wait_until(function() return is_near(FOUNTAIN, 17) end)
  minase.hunt("town.clear_square", guards)
  visitor = nil
  game.prompt("aoki", "town.talk")
  game.objective("town.find_doctor", "aoki")
  game.wait_until(function() return visitor end)
  game.prompt("aoki")
  game.dialogue {
    aoki("town.doctor.1", "worried", "talk_hush"),
    { visitor, (#players.squad() > 0 or #game.players() > 1) and "town.doctor.squad" or "town.doctor.2" },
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
    local mouth = minase.WAYS[way].mouth
    game.objective("town.mine_" .. way, mouth)
    game.wait_until(function() return is_time_up() or is_near(mouth, 4) end)
    local enough = game.time() + 6
    game.wait_until(function() return is_time_up() or game.time() > enough end)
  end
  game.objective("town.ring", "rope")
  game.wait_until(is_time_up)
  game.radio("cast.kessler", has_rung and "town.challenge" or "town.too_late", AT_ONCE)
end

local function hold_the_square()
  for number, wave in ipairs(WAVES) do
    game.objective("town.hold." .. number, POST)
    minase.suggest("town.lesson.post", "move", wave.meet)
    game.radio("cast.sato", wave.call, AT_ONCE)
    if wave.opens then game.open(wave.opens) end
    beat_off("town.hold." .. number, POST, wave.men)
    game.objective("town.regroup", POST)
    lull(63, 90.4)
    game.radio("cast.aoki", "town.lull." .. number)
    game.wait(6)
  end
end

local function finish()
  game.objective()
  for _, name in ipairs(game.entities { team = "enemy" }) do -- the rest lay down their guns
    game.set(name, { side = "neutral" })
    game.disarm(name)
    game.direct(name, { crouch = true })
  end
  game.wait(2.5)
  game.cutscene(function()
    game.fade(1)
    game.wait(1)
    local onlookers = players.squad()
    for _, name in ipairs(onlookers) do game.direct(name) end
    for _, name in ipairs { table.unpack(game.players(), 2) } do onlookers[#onlookers + 1] = name end
    for index, name in ipairs(onlookers) do
      game.move(name, { 64.6 + 1.1 * index, 75.6 - 0.3 * index, 0.1 }, 330)
    end
    game.fade(0)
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
      path = { { 58, 86, 1.2 }, { 57.4, 86.6, 1 } },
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
    game.radio("cast.sato", "town.ending.7")
    game.wait(3.5)
  end)
  game.win()
end

game.on_hit("aoki", function() return 0 end)

game.judge { par = 1080 }
for number = 1, 5 do game.findable("wish_" .. number, "town.wish." .. number) end

game.on("start", function()
  game.spawn("npc_doctor", 63, 98, 0.1, { name = "aoki", heading = 180 })
  game.direct("aoki")
  arrive()
  game.after(0, function() -- whoever runs ahead of his errands still finds the town guarded
    for _, line in ipairs { { 27, "canal" }, { 38, "inn" }, { 51, "school" } } do
      game.wait_until(function() return has_passed(line[1]) end)
      post(line[2])
    end
    post_the_square()
  end)
  answer_the_telephone()
  burn_the_fuel()
  hold_the_canal()
  take_the_stores()
  reach_the_clinic()
  lay_mines()
  hold_the_square()
  game.radio("cast.kessler", "town.kessler.1")
  fight_kessler()
  finish()
end)
