-- Two hostages, a locked cell and a clock. The cell's door has `key` = `cells` in the map.

local SECONDS = 180
local HOSTAGES = { aoki = "cast.aoki", mori = "cast.mori" }
local TRUCK = { -7, -5, 0 }
local freed, rescued = {}, 0

local function next_objective()
  for name, title in pairs(HOSTAGES) do
    if not freed[name] then return game.objective("lockup.free", name, { who = title }) end
  end
  game.objective("lockup.escape", TRUCK)
end

game.on("start", function()
  for name, title in pairs(HOSTAGES) do
    game.set(name, { side = "neutral", health = 60 })
    game.on("death", name, function() game.lose("lockup.dead", { who = title }) end)
  end
  game.give_key("warden", "cells", { title = "lockup.key" })
  game.trigger("truck", { at = TRUCK, radius = 6, feels = "others" })
  game.hud("clock", { timer = SECONDS, icon = "clock", size = "large", anchor = "top" })
  game.hud("rescued", { text = "lockup.rescued", icon = "person", value = 0, max = 2 })
  game.objective("lockup.warden", "warden")
  game.fade(1, { seconds = 0 })
  game.fade(0, { seconds = 1.5 })
  game.radio("cast.sato", "lockup.briefing", { values = { minutes = SECONDS // 60 } })
end)

game.on("timeout", "clock", function() game.lose("lockup.late") end)
game.on("death", "warden", function() game.objective("lockup.take_key", "cells") end)
game.on("pickup", "cells", function()
  if game.find("cell").state == "closed" then game.objective("lockup.unlock", "cell") end
end)

game.on("unlock", "cell", function()
  for name in pairs(HOSTAGES) do game.prompt(name, "lockup.talk") end
  next_objective()
  game.checkpoint()
end)

-- Whoever speaks to a hostage leads him out.
for name, title in pairs(HOSTAGES) do
  game.on("use", name, function(use)
    if freed[name] or game.find("cell").state == "closed" then return end
    local answer
    game.cutscene(function()
      game.say(name, "lockup.ask." .. name, { name = title, expression = "worried" })
      answer = game.choose({ "lockup.follow", "lockup.arm", "lockup.wait" }, { player = use.who })
    end)
    if answer == 3 then return end
    if answer == 2 then -- he can shoot, and will be shot at
      game.give(name, "pistol")
      game.set(name, { side = "player" })
    end
    freed[name] = true
    game.prompt(name)
    game.follow(name, use.who)
    game.hud(name, { text = title, place = name, icon = "person", color = "green" })
    next_objective()
  end)
end

-- The relief comes as the first hostage steps into the yard.
game.trigger("yard", { at = { -3, 14, 1 }, size = { 8, 3, 3 }, feels = "others" })
game.on("enter", "yard", function(enter)
  if not (HOSTAGES[enter.who] and game.find("yard")) then return end
  game.remove("yard")
  for _, x in ipairs { 9, 12 } do
    game.alert(game.spawn("npc_soldier", x, 24, 0, { heading = 180, weapon = "uzi" }), { 2, 10, 0 })
  end
  game.smoke({ 8, 14, 0 }, { radius = 5 })
  game.radio("cast.sato", "lockup.smoke", { patience = 0 })
end)

game.on("enter", "truck", function(enter)
  if freed[enter.who] ~= true or game.status() ~= "playing" then return end
  freed[enter.who], rescued = "safe", rescued + 1
  game.follow(enter.who)
  game.order(enter.who, { -9 - rescued, -10, 0 })
  game.hud(enter.who)
  game.hud("rescued", { value = rescued })
  if rescued == 2 then game.win("lockup.won", { seconds = math.floor(game.timer("clock")) }) end
end)
