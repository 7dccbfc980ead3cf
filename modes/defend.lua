-- Defend: keep the enemy from the transmitter until his last wave is beaten, or the relief comes.

local operation, waves = game.require("operation"), game.require("operation_waves")
local FIRST_BREATHER, BREATHER, LONGEST_WAVE = 30, 20, 80 -- seconds
local WRECKED_IN = 45 -- seconds that the enemy must have it to himself
local AT_IT, GUARDED_WITHIN = 4, 7 -- metres
local STRAGGLERS = 2

local site, marked, damage, attackers = nil, nil, 0, waves.attackers
local force = operation.force

local function size_of(wave) return operation.fitted(force.wave + wave - 2) end

local function beat()
  if game.status() ~= "playing" then return end
  waves.press_on(operation.plan.insertion)
  local intruder = operation.holders(operation.plan.insertion, AT_IT + 1)[1]
  local is_guarded = #game.entities { team = "player", near = site.pos, within = GUARDED_WITHIN } > 0
  if intruder and not is_guarded then
    damage = damage + 1
    game.hud("transmitter", { value = WRECKED_IN - damage, color = "red" })
    if damage >= WRECKED_IN then game.lose("operation.defend.lost") end
  end
  if not (marked and operation.is_fighting(marked)) then marked = nil end
  if intruder and not is_guarded then
    marked = nil
    operation.point("operation.defend.drive_off", operation.plan.insertion)
  elseif marked then
    operation.point("operation.defend.finish", marked)
  else
    operation.point("operation.defend.hold", operation.plan.insertion)
  end
end

local function fight_wave(wave)
  waves.launch(site.pos, site.approaches, wave, force.waves, size_of(wave))
  local began = game.time()
  operation.repeat_until(function()
    if #attackers <= STRAGGLERS and game.time() > began + 30 then
      marked = marked or attackers[1] and attackers[1].name
    end
    return #attackers == 0 or wave < force.waves and game.time() > began + LONGEST_WAVE
  end)
end

local function take_breather(seconds)
  operation.leave_supplies(operation.plan.insertion)
  game.hud("waves", { text = "operation.defend.next", timer = seconds, max = seconds })
  game.wait_until(function() return game.timer("waves") == 0 end)
end

operation.define {
  name = "defend", room = 1.6, is_loud = true,
  merit = function(place)
    return 0.8 - math.abs(place.enclosure - 0.7) + math.min(place.space / 200, 0.5) + (place.indoors and 0.3 or 0)
  end,
  attackers = function()
    local men = 0
    for wave = 1, force.waves do men = men + size_of(wave) end
    return { men = men, troops = operation.troops_for("spearhead") }
  end,
  prepare = function(plan)
    site = plan.sites[1]
    operation.install(site)
    game.recycle(12)
  end,
  play = function()
    game.hud("transmitter", {
      text = "operation.defend.transmitter", detail = "", value = WRECKED_IN, max = WRECKED_IN,
    })
    game.hud("relief", {
      text = "operation.defend.relief", timer = operation.rules.relief, icon = "clock", anchor = "top",
    })
    game.on("timeout", "relief", function() game.win("operation.defend.relieved") end)
    beat()
    game.every(1, beat)
    for wave = 1, force.waves do
      take_breather(wave == 1 and FIRST_BREATHER or BREATHER)
      fight_wave(wave)
      game.checkpoint()
    end
    game.win("operation.defend.won")
  end,
}
