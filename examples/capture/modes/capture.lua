-- Capture: stand in each point, with no enemy in it, until it is yours. The enemy comes to take it back.

local rules = game.config("capture")
local BEAT = 0.25 -- seconds
local LANTERN = "models/props/paper_lantern.bam"
local COLORS = { theirs = "red", ours = "green", taking = "amber", losing = "red", contested = "amber" }

points = {} -- each has a `letter`, a `pos`, our `grip` on it from 0 to 1, and whether it `is_ours`
local attackers = {}
local objective ---@type table

local function troop() return rules.troops[math.random(#rules.troops)] end

local function living_players() return game.entities { class = "player", team = "player" } end

-- Open ground, well apart and away from the start. A cramped level has to do with less.
local function choose_places()
  local best = {}
  for _, wanted in ipairs {
    { nearest = 25, furthest = 80, apart = 20, clearance = 2.5, spread = true },
    { nearest = 10, furthest = 80, apart = 10, clearance = 1.2, spread = true },
    { furthest = 80, apart = 2 * rules.radius, spread = true },
  } do
    local places = game.places("player", rules.points, wanted)
    if #places > #best then best = places end
    if #best == rules.points then break end
  end
  local walks = {}
  for _, place in ipairs(best) do walks[place] = game.path("player", place).length end
  table.sort(best, function(a, b) return walks[a] < walks[b] end)
  return best
end

local function is_present(team, point)
  local middle = { point.pos[1], point.pos[2], point.pos[3] + 1 }
  for _, name in ipairs(game.entities { team = team, near = point.pos, within = rules.radius }) do
    if game.sees(middle, name) then return true end
  end
  return false
end

local function show(point, state)
  local values, color = { point = point.letter }, COLORS[state]
  game.hud("point " .. point.letter, {
    text = "capture.point", values = values, detail = "capture." .. state, color = color,
    icon = "flag", value = point.grip, max = 1,
  })
  game.hud("marker " .. point.letter, {
    text = point.letter, detail = "", color = color, icon = "flag", value = point.grip, max = 1,
    bar = point.grip > 0 and point.grip < 1, place = { point.pos[1], point.pos[2], point.pos[3] + 1.6 },
  })
end

-- A ring of lanterns shows how far it reaches.
local function stake_out(place)
  for turn = 1, 10 do
    local angle = turn * math.pi / 5
    local x, y = place[1] + rules.radius * math.cos(angle), place[2] + rules.radius * math.sin(angle)
    local ground = game.straight(place, { x, y, place[3] }) and game.floor { x, y, place[3] }
    if ground then
      game.spawn("misc_model", x, y, ground[3] + 0.35, { model = LANTERN, scale = 0.5, solid = false })
    end
  end
end

local function change_hands(point)
  point.is_ours = not point.is_ours
  game.message(point.is_ours and "capture.taken" or "capture.lost", { point = point.letter })
  if point.is_ours and not point.has_paid then
    point.has_paid = true
    game.award(500)
    for _, class in ipairs { "item_health", "item_ammo" } do
      local x, y, z = table.unpack(game.place(point.pos, { furthest = 3 }) or point.pos)
      game.spawn(class, x, y, z + 0.3)
    end
  end
end

local function contest(point)
  local we, they = is_present("player", point), is_present("enemy", point)
  local state = point.is_ours and "ours" or "theirs"
  if we and they then
    state = "contested"
  elseif we and point.grip < 1 then
    state, point.grip = "taking", math.min(point.grip + BEAT / rules.seconds_to_take, 1)
  elseif they and point.grip > 0 then
    state, point.grip = "losing", math.max(point.grip - BEAT / rules.seconds_to_take, 0)
  end
  if point.grip == (point.is_ours and 0 or 1) then change_hands(point) end
  show(point, state)
end

-- It stays until it is taken, so that nobody is sent to and fro.
local function point_the_way(open)
  if objective and not objective.is_ours then return end
  local from, least = living_players()[1] or "player", math.huge
  for _, point in ipairs(open) do
    local walk = game.path(from, point.pos).length
    if walk < least then objective, least = point, walk end
  end
  game.objective("capture.take", objective.pos, { point = objective.letter })
end

local function beat()
  if game.status() ~= "playing" then return end
  local open = {}
  for _, point in ipairs(points) do
    contest(point)
    if not point.is_ours then open[#open + 1] = point end
  end
  game.progress("capture.held", { held = #points - #open, points = #points })
  if #open > 0 then return point_the_way(open) end
  game.award(10 * math.floor(game.timer("clock")))
  game.win("capture.all_taken")
end

-- Two more come in, unseen, and all who have come make for a point that we have a grip on.
local function counter_attack()
  local gripped, players = {}, living_players()
  for _, point in ipairs(points) do
    if point.grip > 0 then gripped[#gripped + 1] = point end
  end
  if game.status() ~= "playing" or #gripped == 0 or #players == 0 then return end
  local room = math.min(rules.most_at_once - #game.entities { team = "enemy" }, 2)
  for _, place in ipairs(room > 0 and game.spawn_points(players[math.random(#players)], room) or {}) do
    attackers[game.spawn(troop(), place)] = true
  end
  local goal = gripped[math.random(#gripped)].pos
  for name in pairs(attackers) do
    local man = game.find(name)
    if man and man.alive and man.team == "enemy" then
      game.order(name, game.place(goal, { furthest = rules.radius - 1, straight = true }) or goal)
    else
      attackers[name] = nil
    end
  end
end

game.on("start", function()
  for _, door in ipairs(game.entities { class = "func_door*", locked = true }) do
    game.unlock(door)
    game.open(door)
  end
  for _, name in ipairs(game.players()) do game.give(name, "ak47") end
  for index, place in ipairs(choose_places()) do
    points[index] = { letter = string.char(64 + index), pos = place, grip = 0, is_ours = false }
    stake_out(place)
    local posts = game.places(place, 6, { furthest = 2 * rules.radius, apart = 2, hidden = true })
    for guard = 1, math.min(rules.guards, #posts) do game.spawn(troop(), posts[guard]) end
  end
  if #points == 0 then return game.lose("capture.no_room") end
  game.scoring { kill = 100, headshot = 50, civilian = -500 }
  game.recycle(12)
  game.hud("clock", { text = "capture.time", timer = rules.time_limit, anchor = "top" })
  game.on("timeout", "clock", function() game.lose("capture.too_late") end)
  beat()
  game.every(BEAT, beat)
  game.every(rules.counter_attack, counter_attack)
end)
