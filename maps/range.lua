-- The training. Each lesson names a control at the moment it is needed, and waits until it has been
-- used. Nothing is locked: the player may wander off, or report to Sato at any time to be done.

local RIFLE, OPTIC = { 2.3, -5.3, 0.9 }, { 3.8, -5.3, 0.9 } -- on the bench
local FIRING_LINE, THROWING_BAY, WALLS_BAY = { 0, -0.5, 0.9 }, { 33, 0.8, 0.9 }, { -31, 2.4, 0.9 }

local entered = {}
game.on("enter", function(trigger) entered[trigger.name] = true end)

local function me() return game.find("player") end

local function near(place, metres)
  return function() return game.distance("player", place) < (metres or 2) end
end

local function holding(...)
  local wanted = { ... }
  return function()
    for _, weapon in ipairs(wanted) do
      if me().weapon == weapon then return true end
    end
  end
end

local function broken(name)
  return function() return game.find(name).state == "broken" end
end

local function passed(trigger)
  return function() return entered[trigger] end
end

local function changed(field)
  local before
  return function()
    before = before or me()[field]
    return me()[field] ~= before
  end
end

local function reloaded()
  local least = math.huge
  return function()
    least = math.min(least, me().ammo)
    return me().ammo > least
  end
end

-- A lesson with `patience` is only advice: after that many seconds the training moves on.
local LESSONS = {
  { "walk", RIFLE, holding("ak47", "m16a2", "g36c", "uzi"), says = true },
  { "line", FIRING_LINE, near(FIRING_LINE) },
  { "shoot", "near_1", broken("near_1"), says = true },
  { "shoot_again", "near_2", broken("near_2") },
  { "reload", FIRING_LINE, reloaded(), says = true, patience = 15 },
  { "mode", FIRING_LINE, changed("mode"), says = true, patience = 15 },
  { "aim", "middle_1", broken("middle_1") },
  { "crouch", "middle_2", broken("middle_2"), says = true },
  { "optic", OPTIC, holding("m16a2", "sniper"), patience = 40 },
  { "scope", "far", broken("far"), says = true },
  { "draw", FIRING_LINE, changed("weapon"), patience = 15 },
  { "bay", THROWING_BAY, near(THROWING_BAY, 2.5), says = true },
  { "grenade", "drum_1", broken("drum_1"), says = true },
  { "sprint", WALLS_BAY, near(WALLS_BAY, 3), says = true },
  { "wall", "hidden", broken("hidden"), says = true },
  { "lean", WALLS_BAY, function() return math.abs(me().leaning) > 0.9 end, says = true, patience = 15 },
  { "course", "course", passed("course") },
  { "jump", "hurdle", passed("hurdle") },
  { "crawl", "crawl", passed("crawl") },
  { "strike", "boards", broken("boards") },
  { "climb", "deck", passed("deck") },
  { "door", "tower_door", function() return game.find("tower_door").state ~= "closed" end },
}

local function sato_says(text)
  game.after(0, function() game.radio("cast.sato", text) end)
end

local function teach(lesson)
  local name, place, is_done = table.unpack(lesson)
  if is_done() then return end
  game.objective("range." .. name, place)
  if lesson.says then sato_says("range." .. name .. ".sato") end
  local deadline = game.time() + (lesson.patience or math.huge)
  game.wait_until(function() return is_done() or game.time() > deadline end)
end

game.on("start", function()
  game.spawn("npc_friend", -19.2, -13.6, 0, { name = "sato", heading = 60 })
  game.direct("sato", { face = "player" })
  game.prompt("sato", "range.report")
  for _, lesson in ipairs(LESSONS) do teach(lesson) end
  game.objective("range.finish", "sato")
  sato_says("range.finish.sato")
end)

game.on_hit("sato", function() return 0 end)

game.on("use", "sato", function()
  game.dialogue {
    { "sato", "range.farewell.1", name = "cast.sato" },
    { "sato", "range.farewell.2", name = "cast.sato", gesture = "talk_point" },
    { "player", "range.farewell.3" },
    { "sato", "range.farewell.4", name = "cast.sato", gesture = "talk_shrug" },
  }
  game.win()
end)
