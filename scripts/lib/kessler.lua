-- Major Kessler's last fight, in four phases. In each he has a guard, which the bar names, and a way to
-- beat it. A phase is cut into bouts, and no hit takes him past the end of one, so none can be skipped.

local minase = game.require("minase")
local players = game.require("players")

local KESSLER = "kessler"
local PHASE = 480 -- of his health
local WINGS = { 121, 77, 0 } -- out of sight, where he waits between phases
local TOWER, BELFRY, BELL = { 52, 88, 0 }, { 53.2, 88, 19.1 }, { 52, 88, 20.6 }
local CLASSROOM = { 24.5, 79, 0 }
local SQUADS_SHARE = 0.3 -- of what a squad-mate's bullets would do: they help, and a player decides it
local MATCH_SECONDS = 70

local function is_from_behind(hit)
  local me, shooter = game.find(KESSLER), hit.by and game.find(hit.by)
  if not shooter then return false end
  local heading = math.rad(me.heading)
  return (shooter.pos[2] - me.pos[2]) * math.cos(heading) < (shooter.pos[1] - me.pos[1]) * math.sin(heading)
end

-- The share of a hit that each guard lets through. One that has no zone is a blast.
local GUARDS = {
  plate = function(hit) return (not hit.zone or is_from_behind(hit)) and 0.7 or hit.zone == "head" and 0.25 or 0.06 end,
  belfry = function() return 0.06 end,
  holding = function() return 0.06 end,
  stunned = function(hit) return hit.zone and 0.7 or 1 end,
  blast = function(hit) return hit.zone and 0.04 or 3 end,
  bare = function() return 0.4 end,
  away = function() return 0 end,
}
local IS_OPEN = { stunned = true, bare = true }

local title, guard, floor = "square", "away", 4 * PHASE

local function health() return game.find(KESSLER).health end

local function is_beaten() return health() <= floor + 0.5 end

local function show_bar()
  game.hud("kessler", {
    text = "town.fight." .. title, detail = "town.guard." .. guard, value = math.ceil(health()), max = 4 * PHASE,
    color = guard == "away" and "grey" or IS_OPEN[guard] and "amber" or "red", anchor = "top",
  })
end

local function raise(new_guard)
  guard = new_guard
  show_bar()
end

local function begin_bout(share, new_guard)
  floor = floor - PHASE * share
  raise(new_guard)
end

local function weigh(hit)
  local share = GUARDS[guard](hit)
  if share < 0.1 and hit.zone then
    game.effect("sparks", hit.pos)
    game.sound("hit_armour", hit.pos)
  end
  if hit.zone and not players.include(hit.by) then share = share * SQUADS_SHARE end
  return math.max(math.min(hit.damage * share, health() - floor), 0)
end

local function arm(weapon)
  game.disarm(KESSLER)
  game.give(KESSLER, weapon)
end

-- Nobody wastes rounds on a neutral, and he does only as he is told.
local function stand_aside()
  game.set(KESSLER, { side = "neutral" })
  game.direct(KESSLER)
end

local function join_in()
  game.set(KESSLER, { side = "enemy" })
  game.release(KESSLER)
  game.alert(KESSLER, (minase.nearest_player(KESSLER)))
end

local function slip_away()
  raise("away")
  stand_aside()
  game.smoke(KESSLER, { radius = 4, seconds = 7, spreads = 0.6, opacity = 1 })
  game.sound("smoke_pop", KESSLER)
  game.wait(1.5)
  game.move(KESSLER, WINGS)
  game.order(KESSLER, WINGS) -- in place of wherever he was going
end

local function run_to(place)
  game.direct(KESSLER, { sprint = true })
  game.order(KESSLER, place)
  local is_late = minase.deadline(14)
  game.wait_until(function() return game.distance(KESSLER, place) < 1.5 or is_late() end)
end

-- He lets his men do the fighting, until few are left or a player comes after him.
local function take_refuge(place, men)
  raise("away")
  stand_aside()
  game.smoke(KESSLER, { radius = 3.5, seconds = 6, spreads = 0.6 })
  run_to(place)
  local is_late = minase.deadline(20)
  game.wait_until(function() return minase.is_down_to(men, 1) or is_late() or minase.is_near(KESSLER, 5) end)
end

local function announce(text, shot)
  game.cutscene(function()
    game.camera(shot)
    game.say(KESSLER, text, { name = "cast.kessler", expression = "angry" })
  end)
end

-- 1. The square: he walks in behind shields, plated in front -----------------------------------------

local function in_the_square()
  game.cutscene(function()
    game.direct(KESSLER)
    game.order(KESSLER, { 89, 79.6, 0 })
    game.camera { path = { { 90.4, 77, 0.7 }, { 91.5, 77.2, 1.2 } }, look = KESSLER, seconds = 4, fov = 38 }
    game.wait(3.5)
    game.camera()
    game.say(KESSLER, "town.kessler.2", { name = "cast.kessler", expression = "angry", gesture = "talk_fist" })
  end)
  local escort = minase.post { { "shield", 90, 84, 180 }, { "shield", 90, 86, 180 }, { "g36c", 90, 88, 180 } }
  for _, name in ipairs(escort) do minase.set_on(name) end
  begin_bout(1 / 2, "plate")
  join_in()
  game.order(KESSLER, { 75, 79, 0 })
  game.objective("town.stop_kessler", KESSLER)
  minase.radio { "sato", "town.kessler.3", { patience = 0 } }
  minase.suggest("town.lesson.attack", "attack")
  game.wait_until(is_beaten)

  game.objective("town.hold.3", minase.POST)
  minase.send_wave({ west = { "uzi", "rusher", "ak47" }, east = { "shield", "g36c" } }, escort)
  take_refuge({ 90, 89, 0 }, escort)
  begin_bout(1 / 2, "plate")
  join_in()
  game.order(KESSLER, { 75, 87, 0 }) -- through the brewery
  game.objective("town.stop_kessler", KESSLER)
  game.wait_until(is_beaten)
  slip_away()
  minase.hunt("town.stragglers", escort)
end

-- 2. The tower: the lamps are out, and he fires at whatever his searchlight rests on ------------------

local BEAM = { speed = 2.6, radius = 2, warning = 1.2, burst = 0.35, step = 0.05 } -- metres and seconds
local OUT_OF_ITS_REACH = 58.5 -- west of this, the tower itself is in the way
local LINGERING = 7 -- seconds there that earn a grenade

local function creep_towards(spot, place)
  local x, y = math.max(place[1], OUT_OF_ITS_REACH) - spot[1], place[2] - spot[2]
  local share = math.min(BEAM.speed * BEAM.step / math.max(math.sqrt(x * x + y * y), 0.01), 1)
  return { spot[1] + x * share, spot[2] + y * share, place[3] + 1 }
end

local function warn(player)
  for _, name in ipairs(game.players()) do game.hud("lit", nil, name) end
  if not player then return end
  game.hud("lit", { text = "town.fight.lit", icon = "warning", color = "red", anchor = "below" }, player)
  game.sound("spotted", player)
end

-- His light creeps after the nearest player, slower than he walks, and stops while he fires. Gives what puts it out.
local function search()
  local spot, lit, lit_for, fires_for, lingered = { 72, 70, 1 }, nil, 0, 0, 0
  local stop = game.every(BEAM.step, function()
    local player, distance = minase.nearest_player(spot)
    local now_lit = distance < BEAM.radius and game.sees(KESSLER, player) and player or nil
    if now_lit ~= lit then warn(now_lit) end
    lit, lit_for, fires_for = now_lit, now_lit and lit_for + BEAM.step or 0, fires_for - BEAM.step
    if lit_for > BEAM.warning then lit_for, fires_for = 0, BEAM.burst end
    if fires_for <= 0 then spot = creep_towards(spot, game.find(player).pos) end
    game.direct(KESSLER, { face = spot, aim = true, flashlight = true, attack = fires_for > 0 })

    lingered = guard == "holding" and minase.is_near(TOWER, 6) and lingered + BEAM.step or 0
    if lingered > LINGERING then
      lingered = 0
      game.launch("grenade", { 54.2, 88, 20 }, { 0.8, 0, 0 }, KESSLER)
    end
  end)
  return function()
    stop()
    warn()
    game.direct(KESSLER)
  end
end

local function wait_for_the_bell()
  local has_rung = false
  local stop = game.on("ring", "bell", function() has_rung = true end)
  game.unlock("rope")
  game.objective("town.fight.rope", "rope")
  game.wait_until(function() return has_rung or is_beaten() end)
  stop()
  game.lock("rope")
  return has_rung
end

local function reel()
  raise("stunned")
  game.effect("dust", BELL)
  game.hurt(KESSLER, PHASE / 4)
  game.set(KESSLER, { side = "enemy" })
  game.release(KESSLER)
  game.blind(KESSLER, 11)
  game.objective("town.fight.step_out", { 69, 85, 0 })
  game.hud("kessler_place", { text = "cast.kessler", place = KESSLER, icon = "cross", color = "amber" })
  local is_over = minase.deadline(10)
  game.wait_until(function() return is_over() or is_beaten() end)
  game.hud("kessler_place")
  stand_aside()
  game.move(KESSLER, BELFRY, 270)
end

local IN_THE_DARK = {
  { south = { "rusher", "rusher" }, east = { "uzi" } },
  { west = { "rusher", "uzi" }, east = { "rusher", "ak47" } },
  { south = { "rusher", "shotgun" }, west = { "rusher" } },
}

local function in_the_tower()
  title = "tower"
  game.move(KESSLER, BELFRY, 270)
  game.lock("rope")
  game.after(2, function() game.fire("square_lamps") end)
  announce("town.major.tower", { path = { { 70, 74, 2 }, { 66, 78, 9 }, { 59, 85, 19 } }, look = { 56, 86, 5 }, look_to = BELL, seconds = 4, fov = 50 })
  game.unlock("mains")
  game.hud("mains", { text = "town.mains.marker", place = "mains", icon = "star", color = "white" })
  local stop_listening = game.on("use", "mains", function() game.hud("mains") end)
  minase.ando("town.ando.bell")
  local men, last, round = {}, floor - PHASE, 0
  while health() > last + 0.5 do
    round, floor = round + 1, math.max(health() - PHASE / 2, last)
    raise(round > 1 and "holding" or "belfry")
    local put_out = search()
    minase.send_wave(IN_THE_DARK[round] or {}, men)
    if round > 1 then
      local is_late = minase.deadline(30)
      game.objective("town.fight.rope_held", minase.POST)
      game.wait_until(function() return minase.is_down_to(men, 0) or is_late() or is_beaten() end)
      raise("belfry")
    end
    local has_rung = wait_for_the_bell()
    put_out()
    if has_rung and round == 1 then minase.radio { "kessler", "town.major.rung", { patience = 0 } } end
    if has_rung then reel() end
  end
  floor = last
  slip_away()
  stop_listening()
  game.hud("mains")
  game.lock("mains")
  game.unlock("rope")
  if game.find("square_lamps").state == "off" then game.fire("square_lamps") end
  minase.hunt("town.stragglers", men)
end

-- 3. The canal: he goes from one dump of petrol to the next, and only a blast hurts him ---------------

local DUMPS = {
  {
    stand = { 47.6, 43.2, 0.65 }, drum = { 48.6, 43.2, 0.65 },
    guards = { { "g36c", 53, 37.6, 0 }, { "ak47", 42, 48.6, 270 }, { "uzi", 57.5, 37.5, 0 }, { "ak47", 35.5, 43, 270, z = 2.2 } },
  },
  {
    stand = { 29, 37.8, 0 }, drum = { 30, 38.6, 0 }, lair = { 32, 31, 0 },
    wave = { bath_lane = { "shield", "ak47", "rusher", "g36c" } },
  },
  {
    stand = { 15.5, 43, 0.65 }, drum = { 16.6, 43, 0.65 }, lair = { 17, 31, 0 },
    wave = { bath_lane = { "g36c", "rusher" }, footbridge = { "uzi", "ak47" } },
  },
}

local function is_whole(drum) return game.find(drum) ~= nil and game.find(drum).state ~= "broken" end

local function keep_to(place)
  return game.every(1, function()
    if game.distance(KESSLER, place) > 0.8 then game.order(KESSLER, place) end
  end)
end

local function at_the_canal()
  title = "canal"
  local men = minase.post(DUMPS[1].guards)
  for number, dump in ipairs(DUMPS) do
    game.spawn("misc_barrel", dump.drum[1], dump.drum[2], dump.drum[3], { name = "drum_" .. number })
  end
  game.move(KESSLER, DUMPS[1].stand, 300)
  announce("town.major.canal", { path = { { 55, 47.5, 2.2 }, { 52, 45.4, 1.9 } }, look = KESSLER, seconds = 5, fov = 42 })
  for number, dump in ipairs(DUMPS) do
    local drum = "drum_" .. number
    if number > 1 then
      local left = DUMPS[number - 1].stand
      game.objective("town.fight.follow", left)
      game.spawn("item_health", left[1], left[2], left[3] + 0.2)
      minase.send_wave(dump.wave, men)
      take_refuge(dump.lair, men)
      run_to(dump.stand)
    end
    begin_bout(1 / #DUMPS, "blast")
    join_in()
    local stop = keep_to(dump.stand)
    game.objective("town.fight.drum", drum)
    if number == 1 then
      game.wait_until(function() return is_beaten() or minase.is_near(KESSLER, 18) end)
      minase.ando("town.ando.drums", is_beaten)
    end
    game.wait_until(function() return is_beaten() or not is_whole(drum) end)
    game.wait(0.3)
    if not is_beaten() then -- with the drum wasted, he has no reason to stay, and bullets must do
      stop()
      raise("plate")
      game.objective("town.stop_kessler", KESSLER)
      game.wait_until(is_beaten)
    end
    stop()
  end
  slip_away()
  minase.hunt("town.stragglers", men)
end

-- 4. The school: his plate is cracked, and he has one match -------------------------------------------

local LAST_MEN = {
  { "shield", 19, 72.6, 180 }, { "g36c", 27.5, 68.5, 170, z = 2.2 }, { "ak47", 11.5, 73, 220 },
  { "rusher", 33, 78, 180 }, { "uzi", 32.5, 72, 130 }, { "shotgun", 18.4, 78.5, 200 },
}
local FIRES = { { 22, 76.6, 0.1 }, { 25, 82.6, 0.1 }, { 29, 81, 0.1 }, { 23, 75.9, 3.2 }, { 27, 75.9, 3.2 } }

local function set_fire()
  game.optional_failed("school")
  for _, place in ipairs(FIRES) do
    game.spawn("env_fire", place[1], place[2], place[3], { width = 48 })
    game.spawn("env_smoke", place[1], place[2], place[3] + 1)
  end
  game.spawn("light", 24, 74.5, 3, { light = 420, _color = "255 140 60", style = 1 })
  game.spawn("env_sound", 24, 77, 1, { sound = "fire" })
end

local function in_the_school()
  title = "school"
  minase.post(LAST_MEN)
  game.move(KESSLER, CLASSROOM, 90)
  arm("shotgun")
  announce("town.major.school", { path = { { 20, 78, 1.7 }, { 22, 78.4, 1.6 } }, look = KESSLER, seconds = 5, fov = 42 })
  game.set(KESSLER, { side = "enemy" })
  game.direct(KESSLER, { crouch = true })
  begin_bout(1, "bare")
  floor = 0
  game.objective("town.stop_kessler", KESSLER)
  game.optional("school", "town.save_school")
  game.hud("match", { text = "town.fight.match", timer = MATCH_SECONDS, icon = "clock", anchor = "top" })
  minase.suggest("town.lesson.clear", "clear", { 19, 76, 1 })
  local function is_disturbed()
    local player, distance = minase.nearest_player(KESSLER)
    return health() < PHASE - 1 or distance < 10 and game.sees(KESSLER, player)
  end
  game.wait_until(function() return is_disturbed() or game.timer("match") <= 0 end)
  if game.timer("match") <= 0 then set_fire() else game.optional_done("school") end
  game.hud("match")
  join_in()
  if minase.is_alive(KESSLER) then minase.set_on(KESSLER) end
  minase.radio { "kessler", "town.major.last", { patience = 0, unless = is_beaten } }
  game.wait_until(function() return not minase.is_alive(KESSLER) end)
  game.hud("kessler")
end

local function regroup(x, y)
  game.objective("town.fight.regroup", { x, y, 0 })
  minase.resupply(x, y)
  local is_late = minase.deadline(8)
  game.wait_until(function() return minase.is_near({ x, y, 0 }, 1.5) or is_late() end)
  game.wait(2)
  minase.checkpoint()
end

-- Plays the fight, until he is dead.
return function()
  game.spawn("npc_major", 90, 86, 0.1, { name = KESSLER, heading = 180 })
  game.set(KESSLER, { health = 4 * PHASE })
  game.on_hit(KESSLER, weigh)
  game.on("hit", KESSLER, function() game.hud("kessler", minase.is_alive(KESSLER) and { value = math.ceil(health()) } or nil) end)
  in_the_square()
  regroup(63, 89.6)
  in_the_tower()
  regroup(59, 67)
  at_the_canal()
  regroup(22, 48.6)
  in_the_school()
end
