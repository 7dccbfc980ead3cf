-- Men who come in waves, by lanes, at a place that the players hold.

local operation, points = game.require("operation"), game.require("points")
local waves = { attackers = {} }

local MOST_AT_ONCE = 12
local TRAIL_GOES_COLD = 8 -- seconds
local HELD_WITHIN = 25 -- metres
local HANGS_BACK_AFTER, LONGEST_WAVE = 30, 60 -- seconds of holding

local attackers = waves.attackers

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

local function urge(attacker, goal)
  local man, lead = game.find(attacker.name), game.lead(attacker.name)
  if lead and lead.sees and attacker.is_marching then
    attacker.via, attacker.is_marching = {}, false
    game.halt(man.name)
  elseif not man.walking and #attacker.via > 0 then
    attacker.is_marching = true
    game.order(man.name, table.remove(attacker.via, 1))
  elseif not (attacker.is_marching and man.walking) and (not lead or lead.age > TRAIL_GOES_COLD) then
    attacker.is_marching = false
    game.alert(man.name, goal)
  end
end

-- Once a second: forgets the fallen, and keeps the rest coming.
function waves.press_on(goal)
  for index = #attackers, 1, -1 do
    local attacker = attackers[index]
    if operation.is_fighting(attacker.name) then urge(attacker, goal) else table.remove(attackers, index) end
  end
end

-- The first wave takes one lane, and later ones two or three at once. It waits until all have set out.
function waves.launch(centre, lanes, wave, last, men)
  local first = math.random(#lanes)
  local width = math.min(wave == 1 and last > 1 and 1 or (wave < last or last < 3) and 2 or 3, #lanes)
  for turn = 1, width do
    game.message("operation.defend.from", {
      direction = points.compass(centre, lanes[(first + turn) % #lanes + 1].mouth),
    })
  end
  game.hud("waves", { text = "operation.defend.wave", value = wave, max = last })
  for man = 1, men do
    operation.repeat_until(function() return #attackers < MOST_AT_ONCE end)
    send(wave > 1 and man <= width and "spearhead" or "attack", lanes[(first + (man - 1) % width + 1) % #lanes + 1])
    game.wait(0.7)
  end
end

-- Sees a raid's counter-attack through, if the level has lanes for one. Beating it quickly ends it quickly.
function waves.hold(text, values)
  local stand = operation.plan.stand
  if not stand then return end
  game.checkpoint()
  local held = 0
  local stop = game.every(1, function()
    waves.press_on(stand.pos)
    if held > HANGS_BACK_AFTER or operation.distances(stand.pos) < HELD_WITHIN then held = held + 1 end
  end)
  for wave = 1, stand.waves do
    held = 0
    operation.point(text, stand.pos, values)
    waves.launch(stand.pos, stand.lanes, wave, stand.waves, stand.men)
    operation.repeat_until(function()
      if held <= HANGS_BACK_AFTER then return #attackers == 0 end
      -- Those who lay siege are pointed out, and one last man is not waited for.
      if #attackers > 1 then operation.point("operation.defend.finish", attackers[1].name) end
      return #attackers <= 1 or held > LONGEST_WAVE
    end)
  end
  stop()
  game.hud("waves")
end

-- Those who have raised the alarm are cut off on their way out, and followed to the extraction.
-- `have_come` says whether all who are to leave are there, and `take_cover` is called before the fight.
function waves.withdraw(text, have_come, take_cover)
  if operation.is_alarmed then operation.cut_off() end
  operation.extract(text, have_come)
  if operation.is_alarmed and operation.plan.stand then
    if take_cover then take_cover() end
    operation.leave_supplies(operation.plan.extraction)
    waves.hold("operation.hold_extraction")
    operation.extract("operation.get_out")
  end
end

return waves
