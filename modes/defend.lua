-- Defend: keep the enemy from the transmitter until his last wave is beaten, or the relief comes.

local operation, points = game.require("operation"), game.require("points")
local FIRST_BREATHER, BREATHER, LONGEST_WAVE = 30, 20, 80 -- seconds
local WRECKED_IN = 45 -- seconds that the enemy must have it to himself
local AT_IT, GUARDED_WITHIN = 4, 7 -- metres
local MOST_AT_ONCE, STRAGGLERS = 12, 2
local TRAIL_GOES_COLD = 8 -- seconds

local site, marked, damage, attackers = nil, nil, 0, {}
local force = operation.force

local function size_of(wave) return operation.fitted(force.wave + wave - 2) end

-- Each keeps to his lane as far as its last bend, and from there fights as he sees fit.
local function send(duty, lane)
  local name = operation.bring(duty, lane.points[1]) or operation.bring("attack", lane.points[1])
  if not name then return end
  local via = {}
  for _, share in ipairs { 0.65, 0.35 } do
    via[#via + 1] = points.back_along(lane.points, math.max(lane.length * share, 10))
  end
  attackers[#attackers + 1] = { name = name, via = via }
end

local function press_on(attacker)
  local man, lead = game.find(attacker.name), game.lead(attacker.name)
  if lead and lead.sees and attacker.is_marching then
    attacker.via, attacker.is_marching = {}, false
    game.halt(man.name)
  elseif not man.walking and #attacker.via > 0 then
    attacker.is_marching = true
    game.order(man.name, table.remove(attacker.via, 1))
  elseif not (attacker.is_marching and man.walking) and (not lead or lead.age > TRAIL_GOES_COLD) then
    attacker.is_marching = false
    game.alert(man.name, operation.plan.insertion)
  end
end

local function beat()
  if game.status() ~= "playing" then return end
  for index = #attackers, 1, -1 do
    if operation.is_fighting(attackers[index].name) then
      press_on(attackers[index])
    else
      table.remove(attackers, index)
    end
  end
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

-- The first wave takes one lane, and later ones two or three at once.
local function fight_wave(wave)
  local lanes, first = site.approaches, math.random(#site.approaches)
  local width = math.min(wave == 1 and 1 or wave < force.waves and 2 or 3, #lanes)
  for turn = 1, width do
    game.message("operation.defend.from", {
      direction = points.compass(site.pos, lanes[(first + turn) % #lanes + 1].mouth),
    })
  end
  game.hud("waves", { text = "operation.defend.wave", value = wave, max = force.waves })
  for man = 1, size_of(wave) do
    operation.repeat_until(function() return #attackers < MOST_AT_ONCE end)
    send(wave > 1 and man <= width and "spearhead" or "attack", lanes[(first + (man - 1) % width + 1) % #lanes + 1])
    game.wait(0.7)
  end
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
      text = "operation.defend.relief", timer = operation.rules.par, icon = "clock", anchor = "top",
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
