-- The training. Each lesson names a control at the moment it is needed, and waits until it has been
-- used. Nothing is locked: the player may wander off, or report to Sato at any time to be done.
-- Of several players the first is taught, and the others are given the same weapons to join in with.
-- The basic training runs wherever no further course does, and each of those while he is in its area.

local RIFLE, OPTIC = { 2.3, -5.3, 0.9 }, { 3.8, -5.3, 0.9 } -- on the bench
local FIRING_LINE, THROWING_BAY, WALLS_BAY = { 0, -0.5, 0.9 }, { 33, 0.8, 0.9 }, { -31, 2.4, 0.9 }

local entered, inside = {}, {} -- triggers, by their names
game.on("enter", function(trigger)
  if trigger.who == "player" then entered[trigger.name], inside[trigger.name] = true, true end
end)
game.on("leave", function(trigger)
  if trigger.who == "player" then inside[trigger.name] = nil end
end)

local heard = {} -- what has happened since this lesson began
game.on("move", "player", function(event) heard[event.move] = event.phase end)
game.on("throwable", "player", function(event) heard["chose_" .. event.weapon] = true end)
game.on("order", function(event) heard[event.order .. "_" .. event.state] = true end)
for _, kind in ipairs { "smoke", "bang", "distraction", "marked", "helped", "alarm" } do
  game.on(kind, function() heard[kind] = game.time() end)
end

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

local function happened(what)
  return function() return heard[what] end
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

-- Sato drops what he has not begun to say, so that he never talks of a lesson that is over.
local lines = {}

local function sato_says(...) lines = { ... } end

local function speak_for_ever()
  while true do
    game.wait_until(function() return lines[1] end)
    game.radio("cast.sato", table.remove(lines, 1), { patience = 0 })
  end
end

-- The opponents

local cast, harmless = {}, {} -- their names: those on the stage, and all that ever were

local function hire(name)
  cast[name], harmless[name] = true, true
  return name
end

local function spawn(class, place, keys)
  local x, y, z = table.unpack(game.find(place).pos)
  return game.spawn(class, x, y, z, keys)
end

local function clear_the_stage()
  for name in pairs(cast) do game.dismiss(name) end
  cast = {}
end

local function is_alive(name)
  return cast[name] and game.find(name).alive
end

-- Sees to it that a sentry is on the stage, and has him look at `face`, or else think for himself.
local function post(name, place, heading, face)
  if not is_alive(name) then hire(spawn("npc_soldier", place, { name = name, heading = heading })) end
  if face then game.direct(name, { face = face }) else game.release(name) end
end

-- Lessons are a text, a place and a test. One with `patience` is only advice: after that many seconds the
-- training moves on. `stage` prepares it. `fault` gives a rebuke if it has gone wrong, and it then begins
-- again, with the player at `from`.

local BASIC = {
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

local FIELDCRAFT = {
  { "ledge", "lane_ledge", function() return heard.climb == "end" end, says = true, patience = 60 },
  { "prone", "lane_wire", function() return me().stance == "prone" and near("lane_wire", 1)() end,
    says = true, patience = 60 },
  { "ease", "lane_door", function()
    heard.ajar = game.find("lane_door").state == "ajar" and (heard.ajar or game.time())
    return heard.ajar and game.time() > heard.ajar + 1
  end, says = true, patience = 45 },
}

local function issue(...)
  for _, name in ipairs(game.players()) do
    local held = game.find(name).weapon
    for _, weapon in ipairs { ... } do game.give(name, weapon) end
    if held then game.give(name, held) end
  end
end

local function stage_the_pit()
  issue("grenade", "flashbang", "smoke")
  post("volunteer", "pit_post", 180, "player")
end

local blind_until = 0
game.on("stunned", "volunteer", function(event)
  heard.stunned, blind_until = event.blind > 0.5, game.time() + event.blind
end)

local PIT = {
  { "choose", "pit_post", happened("chose_flashbang"), says = true, patience = 20, stage = stage_the_pit },
  { "flash", "pit_post", happened("stunned"), says = true, stage = stage_the_pit, fault = function()
    if not is_alive("volunteer") then return "shot" end
    return heard.bang and "missed"
  end },
  { "smoke", "pit_post", happened("smoke"), says = true, patience = 60, stage = function()
    game.wait(math.max(blind_until - game.time(), 0)) -- he staggers, but must not get to fight
    stage_the_pit()
  end },
}

local function blunder()
  if not is_alive("sentry") then return "shot" end
  return game.find("sentry").mood == "excited" and "seen"
end

local function stage_the_garden() post("sentry", "garden_post", -90, "house_wall") end
local function stage_the_back_room() post("sentry", "house_post", -90, "house_wall") end

-- He may find his own way into the house, and the garden's lessons are then over.
local function or_indoors(is_done)
  return function() return inside.house or is_done() end
end

local STEALTH = {
  { "mark", "garden_post", or_indoors(happened("marked")),
    says = true, patience = 60, from = "garden_gate", fault = blunder,
    stage = function()
      stage_the_garden()
      issue("binoculars")
    end },
  { "hide", "garden_thicket", or_indoors(function() return near("garden_thicket")() and game.visibility() < 0.2 end),
    says = true, patience = 90, from = "garden_gate", fault = blunder, stage = stage_the_garden },
  { "stone", "garden_drums",
    or_indoors(function() return heard.distraction and game.distance("sentry", "garden_post") > 4 end),
    says = true, patience = 60, from = "garden_thicket", fault = blunder,
    stage = function()
      game.give("player", "stone")
      heard.cue_for_stone = true
      stage_the_garden()
      game.after(3, function() -- which is time to get down
        if heard.cue_for_stone and not heard.distraction and is_alive("sentry") then
          game.direct("sentry", { face = "garden_gate" })
        end
      end)
    end },
  { "slip", "house_door", function() return inside.house end, says = true, from = "garden_thicket", fault = blunder,
    stage = function()
      post("sentry", "garden_drums", 0, "garden_corner")
      game.order("sentry", "garden_drums")
    end },
  { "lamp", "house_lamp", broken("house_lamp"), says = true, patience = 45,
    stage = function()
      clear_the_stage()
      game.give("player", "pistol_suppressed")
    end },
  { "flashlight", "house_passage", function() return me().flashlight and near("house_passage", 3)() end,
    says = true, patience = 45, stage = stage_the_back_room },
  { "dark", "house_passage", function() return not me().flashlight end, says = true, patience = 15 },
  { "takedown", "house_post", function() return game.find("sentry").move == "seized" end,
    says = true, from = "house_passage", fault = blunder, stage = stage_the_back_room },
  { "drag", "house_cupboard", function() return game.distance("sentry", "house_cupboard") < 1.5 end,
    says = true, patience = 90 },
}

game.on("distraction", function()
  if heard.cue_for_stone and is_alive("sentry") then game.release("sentry") end
end)

local MATES = { "squadmate_a", "squadmate_b", "squadmate_c" } -- the HUD gives such men names of its own
local ANDO = MATES[1]
local is_squad_out = false

local function muster()
  for _, name in ipairs(MATES) do
    local mate = game.find(name)
    if mate and not (mate.alive and is_squad_out) then game.dismiss(name) end
  end
  for number, name in ipairs(MATES) do
    if not (game.find(name) or {}).alive then
      spawn("npc_squadmate", "drill_bunk_" .. number, { name = name, heading = -90 })
    end
  end
  is_squad_out = true
end

local function stand_down()
  is_squad_out = false
  for number, name in ipairs(MATES) do
    game.release(name)
    game.order(name, "drill_bunk_" .. number)
  end
  game.after(8, function()
    for _, name in ipairs(is_squad_out and {} or MATES) do game.dismiss(name) end
  end)
end

local DRILL = {
  { "move", "drill_flag", happened("move_done"), says = true, stage = muster },
  { "follow", ANDO, happened("follow_acknowledged") },
  { "hold", ANDO, happened("hold_acknowledged"), says = true },
  { "quiet", ANDO, happened("quiet_acknowledged"), says = true },
  { "assault", "drill_post", function() return (heard.assault_acknowledged or heard.attack_acknowledged) and not is_alive("stroller") end,
    says = true, patience = 45,
    stage = function()
      post("stroller", "drill_corner", 180, "garden_corner")
      game.order("stroller", "drill_post")
    end },
  { "clear", "drill_door", happened("clear_done"), says = true, patience = 120,
    stage = function()
      clear_the_stage()
      game.order_squad("assault")
      post("lodger_1", "drill_room_1", 90, "drill_door")
      post("lodger_2", "drill_room_2", 90, "drill_door")
    end },
  { "help", ANDO, happened("helped"), says = true,
    fault = function() return not game.find(ANDO).alive and "bled" end,
    stage = function()
      muster()
      for _, name in ipairs(MATES) do game.direct(name, { face = ANDO }) end -- or they would help him first
      game.release(ANDO)
      game.hurt(ANDO, game.find(ANDO).health)
    end },
}

game.on("order", "assault", function(event)
  if event.state ~= "acknowledged" then return end
  game.wait(2)
  if is_alive("stroller") then game.order_squad("attack", "stroller") end -- they are facing away from him
end)

game.on("stunned", function(event)
  if cast[event.who] then game.release(event.who) end
end)

game.on("helped", ANDO, function()
  for _, name in ipairs(MATES) do game.release(name) end
end)

-- The live exercises. Each man is a class and a place. One that has an `alarm` has so many men to send.

local EXERCISES = {
  marksman = { { "npc_marksman", "live_gallery" } },
  shield = { { "npc_shield", "live_middle", is_told = true } },
  rusher = { { "npc_rusher", "live_back", is_told = true } },
  radioman = { { "npc_radioman", "live_middle" }, alarm = 2 },
  drone = { { "npc_drone", "live_beat_1", beat = "live_beat_1" }, alarm = 1 },
  raid = {
    { "npc_radioman", "live_back" },
    { "npc_soldier", "live_left" },
    { "npc_soldier", "live_right" },
    { "npc_civilian", "live_stall" },
    alarm = 3,
  },
}
local GUNS = { "pistol", "pistol_suppressed", "uzi", "shotgun", "ak47", "m16a2", "sniper", "lmg", "rocket" }
local BEATEN_AT, BRIEFING, ON_THEIR_WAY = 25, 6, 13 -- health; seconds; seconds
local called, is_live -- the exercise whose switch has been pressed; whether one is being fought

local SWITCHES = {
  marksman = "live_marksman_call", shield = "live_shield_call", rusher = "live_rusher_call",
  radioman = "live_radioman_call", drone = "live_drone_call", raid = "live_raid_call",
}
for name, switch in pairs(SWITCHES) do
  game.on("fired", switch, function() called = name end)
end

local function enemies()
  local found = {}
  for _, name in ipairs(game.actors()) do
    if game.find(name).team == "enemy" then found[#found + 1] = hire(name) end
  end
  return found
end

local function is_won()
  return not enemies()[1] and game.time() > (heard.alarm or -math.huge) + ON_THEIR_WAY
end

local function fight(name)
  local exercise, men = EXERCISES[name], {}
  called, heard, is_live = nil, {}, true
  clear_the_stage()
  for _, player in ipairs(game.players()) do game.heal(player) end
  game.give("player", holding(table.unpack(GUNS))() and me().weapon or "g36c")
  game.objective("range.live." .. name)
  sato_says("range.live." .. name .. ".sato")
  if exercise.alarm then
    spawn("info_reinforcements", "live_barracks", { name = "live_relief", count = exercise.alarm })
  end
  for number, man in ipairs(exercise) do
    local class, place = table.unpack(man)
    men[number] = hire(spawn(class, place, { name = class:sub(5) .. "_" .. number, heading = -90, target = man.beat }))
  end

  local function is_stopped() return called or not inside.live or me().health <= BEATEN_AT end
  local briefed_at = game.time() + BRIEFING
  game.wait_until(function() return is_stopped() or is_won() or game.time() > briefed_at end)
  for number, man in ipairs(exercise) do
    if man.is_told then game.alert(men[number]) end
  end
  game.wait_until(function() return is_stopped() or is_won() end)

  if me().health <= BEATEN_AT then
    sato_says("range.live.lost")
    game.move("player", "live_start", 90)
  elseif is_won() then
    sato_says(heard.civilian and "range.live.civilian" or heard.alarm and "range.live.won_loudly" or "range.live.won")
  end
  is_live = false
  for _, each in ipairs(enemies()) do game.dismiss(each) end
  game.remove("live_relief")
  for _, player in ipairs(game.players()) do game.heal(player) end
end

game.on("death", function(event)
  if is_live and game.find(event.target).class == "npc_civilian" and event.by == "player" then
    heard.civilian = true
    game.radio("cast.sato", "range.live.civilian_shot", { patience = 0 })
  end
end)

game.on("alarm", function() sato_says("range.live.alarm") end)

local function offer_exercises()
  sato_says("range.live.sato")
  called = nil
  while inside.live do
    game.objective("range.live.choose", "live_switches")
    game.wait_until(function() return called or not inside.live end)
    if called then fight(called) end
  end
end

game.on_hit("@player", function(hit)
  if harmless[hit.by or ""] and not is_live then return 0 end
  if inside.live then return math.max(math.min(hit.damage, game.find(hit.target).health - 1), 0) end
end)

for _, name in ipairs(MATES) do
  game.on_hit(name, function(hit) return hit.by and 0 end)
end

-- The timetable

-- Each has the name of its area, and may have the heading at which a lesson begins again.
local COURSES = {
  { name = "fieldcraft", lessons = FIELDCRAFT },
  { name = "pit", lessons = PIT },
  { name = "stealth", lessons = STEALTH, heading = -90 },
  { name = "drill", lessons = DRILL, close = stand_down },
  { name = "live", run = offer_exercises },
}

local function course_at_hand()
  for _, course in ipairs(COURSES) do
    if inside[course.name] then return course end
  end
end

-- Gives false if he has walked away from it. The basic training is no `course`.
local function teach(lesson, course)
  local name, place, is_done = table.unpack(lesson)
  local fault
  repeat
    heard = {}
    if lesson.stage then lesson.stage() end
    if is_done() then return true end
    game.objective("range." .. name, place)
    if lesson.says and not fault then sato_says("range." .. name .. ".sato") end
    local deadline = game.time() + (lesson.patience or math.huge)
    fault = nil
    game.wait_until(function()
      if course_at_hand() ~= course or is_done() or game.time() > deadline then return true end
      fault = lesson.fault and lesson.fault()
      return fault
    end)
    if fault then
      sato_says("range.fault." .. fault)
      game.wait(2)
      clear_the_stage()
      if lesson.from and course_at_hand() == course then game.move("player", lesson.from, course.heading) end
    end
    if course_at_hand() ~= course then return false end
  until not fault
  return true
end

local function offer_courses()
  game.objective("range.more", "sato")
end

local function take(course)
  if course.run then return course.run() end
  for _, lesson in ipairs(course.lessons) do
    if not teach(lesson, course) then return sato_says() end
  end
  sato_says("range." .. course.name .. ".done")
  offer_courses()
  game.wait_until(function() return not inside[course.name] end)
end

game.on("start", function()
  game.spawn("npc_friend", -19.2, -13.6, 0, { name = "sato", heading = 60 })
  game.direct("sato", { face = "player" })
  game.prompt("sato", "range.report")
  game.after(0, speak_for_ever)
  local passed_so_far = 0
  while true do
    local course = course_at_hand()
    if course then
      take(course)
      clear_the_stage()
      if course.close then course.close() end
    elseif passed_so_far == #BASIC then
      offer_courses()
      game.wait_until(course_at_hand)
    elseif teach(BASIC[passed_so_far + 1]) then
      passed_so_far = passed_so_far + 1
      if passed_so_far == #BASIC then sato_says("range.finish.sato", "range.more.sato", "range.more.where") end
    end
  end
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
