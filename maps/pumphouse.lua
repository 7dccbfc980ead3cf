-- Kitahama waterworks. The level's own entities work the doors and lead from objective to objective;
-- this adds a briefing, an ambush and the ending. Places are in metres.

local SANDBAGS = { { 19.8, 18.5, 0 }, { 17.4, 18.1, 0 }, { 10.4, 18.3, 0 } } -- the leader runs furthest
local DOORSTEP = { 14, 24, 1.2 }

local ambushers = {}

local function sato(text, expression, gesture)
  return { "sato", text, expression = expression, gesture = gesture, name = "pumphouse.sato" }
end

local function living_ambusher()
  for _, name in ipairs(ambushers) do
    if game.find(name).alive then return name end
  end
end

game.on("start", function()
  game.spawn("npc_friend", 3.5, -5.55, 0, { name = "sato" })
  game.direct("sato", { face = "player" }) -- out of the guards' sight, and out of the fight
  game.message("pumphouse.sato_waits")
  game.prompt("sato", "pumphouse.talk")
end)

game.on("use", "sato", function()
  game.dialogue {
    sato("pumphouse.briefing.1", "worried"),
    { "player", "pumphouse.briefing.2" },
    sato("pumphouse.briefing.3", "neutral", "talk_point"),
    sato("pumphouse.briefing.4"),
    sato("pumphouse.briefing.5", "wry", "talk_thumb"),
  }
end)

game.on("death", "sato", function(death)
  if game.require("players").include(death.by) then game.lose() end
end)

local function spring_ambush()
  game.cutscene(function()
    for index, cover in ipairs(SANDBAGS) do
      ambushers[index] = game.spawn("npc_soldier", 35 - 2 * index, 22, 0, { heading = 90 })
      game.direct(ambushers[index], { sprint = true, face = DOORSTEP })
      game.order(ambushers[index], cover)
    end
    game.camera { path = { { 24.5, 17, 0.9 }, { 23, 16, 1.3 } }, look = ambushers[2], seconds = 2.5, fov = 34 }
    game.wait(2.5)
    game.camera { path = { { 21, 12, 2.2 }, { 18.5, 8, 5.5 } }, look = { 15.5, 20, 1 }, seconds = 4.5 }
    game.say("sato", "pumphouse.ambush", { name = "pumphouse.sato", seconds = 4.5 })
  end)
  for _, name in ipairs(ambushers) do
    game.release(name)
    game.alert(name, DOORSTEP)
  end
end

local function end_mission()
  while living_ambusher() do
    local name = living_ambusher()
    game.objective("pumphouse.clear_court", name)
    game.wait_until(function() return not game.find(name).alive end)
  end
  game.objective()
  game.message("pumphouse.done")
  game.wait(2)
  game.fire("way_out")
end

local are_pumps_stopped, has_bell_rung = false, false

game.on("fired", "pumps", function()
  if are_pumps_stopped then return end
  are_pumps_stopped = true
  game.wait(1.5)
  spring_ambush()
  game.wait_until(function() return has_bell_rung end)
  end_mission()
end)

game.on("ring", "bell", function() has_bell_rung = are_pumps_stopped end)
