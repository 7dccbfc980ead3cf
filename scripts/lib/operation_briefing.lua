-- What the players are told of a plan: why they go, what is known, and the map.

local points = game.require("points")
local briefing = {}

local REASONS, NAMES = 3, 12 -- texts that there are to draw from
local MOST_BENDS = 14

local function roughly(metres) return math.max(math.floor(metres / 5 + 0.5) * 5, 5) end

-- One call takes only so many points, so the slightest bends are left out.
local function drawn(way)
  local kept = table.move(way.points, 1, #way.points, 1, {})
  while #kept > MOST_BENDS do
    local slightest, least = 2, math.huge
    for index = 2, #kept - 1 do
      local before, bend, after = table.unpack(kept, index - 1, index + 1)
      local detour = points.distance(before, bend) + points.distance(bend, after) - points.distance(before, after)
      if detour < least then slightest, least = index, detour end
    end
    table.remove(kept, slightest)
  end
  return kept
end

-- How many of the men at their posts have a sight of each metre of it.
local function exposure(plan, approach)
  local seen = 0
  for _, point in ipairs(points.stretch(approach.points, 4, approach.length, 12)) do
    for _, post in ipairs(plan.posts) do
      local is_near = not post.beat and points.distance(post.pos, point) < 40
      if is_near and points.in_sight(post.pos, point) then seen = seen + 1 end
    end
  end
  return seen
end

-- The side of the direct line to which it swings furthest.
local function side_of(approach)
  local way, side, furthest = approach.points, nil, 0
  for step = 2, 8 do
    local straight = points.between(way[#way], way[1], step / 10)
    local real = points.back_along(way, approach.length * step / 10)
    if points.distance(straight, real) >= furthest then
      side, furthest = points.compass(straight, real), points.distance(straight, real)
    end
  end
  return side
end

-- What to do, in the order in which it is likely to be done.
local function tasks_of(kind, plan)
  local prefix, main = "operation." .. kind.name, plan.main
  local tasks = { { text = prefix .. (main ~= plan.sites[1] and ".tasks" or ".task") } }
  if kind.remark then tasks[#tasks + 1] = kind.remark(plan) end
  if plan.stand and kind.holds == "main" then
    tasks[#tasks + 1] = { text = "operation.counter_attack", values = { site = main.letter } }
  end
  if plan.beyond then tasks[#tasks + 1] = { text = prefix .. ".beyond", values = { site = plan.beyond.letter } } end
  if plan.stand and kind.holds ~= "main" then tasks[#tasks + 1] = { text = "operation.pursuit" } end
  return tasks
end

local function tell_of_raid(orders, routes, plan)
  local main, quietest, least = plan.main, nil, math.huge
  for _, approach in ipairs(main.approaches) do
    local seen = exposure(plan, approach)
    if seen < least then quietest, least = approach, seen end
  end
  for _, approach in ipairs(main.approaches) do
    table.insert(routes, {
      points = drawn(approach), color = approach == quietest and "blue" or "white", dashed = true,
    })
  end
  if plan.beyond then table.insert(routes, { points = drawn(plan.beyond.approaches[1]), dashed = true }) end
  table.insert(routes, { points = drawn(plan.way_out), color = "green", dashed = true })
  table.insert(orders.paragraphs, {
    text = main.indoors and "operation.lies_indoors" or "operation.lies_outdoors",
    values = {
      site = main.letter, metres = roughly(points.distance(plan.insertion, main.pos)),
      direction = points.compass(plan.insertion, main.pos), ways = #main.approaches, side = side_of(quietest),
    },
  })
  if plan.extraction ~= plan.insertion then
    table.insert(orders.marks, { pos = plan.insertion, text = "operation.insertion", icon = "person", color = "blue" })
  end
  table.insert(orders.marks, { pos = plan.extraction, text = "operation.extraction", icon = "flag", color = "green" })
  local marks_before = #orders.marks
  for _, post in ipairs(plan.posts) do
    if post.duty == "overlook" then table.insert(orders.marks, { pos = post.pos, icon = "warning", color = "red" }) end
  end
  if #orders.marks > marks_before then table.insert(orders.paragraphs, { text = "operation.overlooks" }) end
end

local function tell_of_defence(orders, routes, plan)
  for _, lane in ipairs(plan.sites[1].approaches) do
    table.insert(routes, { points = drawn(lane), color = "red" })
    table.insert(orders.marks, { pos = lane.points[1], icon = "warning", color = "red" })
  end
  table.insert(orders.paragraphs, { text = "operation.comes_by", values = { ways = #plan.sites[1].approaches } })
end

-- `expected` has the `men` whom the players will meet, and the `troops` that they are drawn from.
function briefing.give(kind, plan, expected)
  local rung, prefix = game.setup().rung, "operation." .. kind.name
  local values = {
    first = "operation.name.first." .. math.random(NAMES), second = "operation.name.second." .. math.random(NAMES),
  }
  local reason = prefix .. ".reason." .. math.random(kind.reasons or REASONS)
  local orders = {
    title = rung and "ladder." .. rung or "operation.name", values = not rung and values or nil,
    paragraphs = { { text = reason }, table.unpack(tasks_of(kind, plan)) },
    facts = {
      { name = "operation.enemy", text = "operation.about_men", values = { men = expected.men } },
      { name = "operation.par", text = string.format("%d:%02d", plan.par // 60, plan.par % 60) },
    },
    marks = {},
  }
  local routes = {}
  if plan.extraction then tell_of_raid(orders, routes, plan) else tell_of_defence(orders, routes, plan) end
  for _, site in ipairs(plan.sites) do
    table.insert(orders.marks, { pos = site.pos, text = site.letter, icon = "diamond", color = "amber", radius = 5 })
  end
  local sky, told = game.weather(), {}
  if #sky.times > 1 then
    for _, word in ipairs { sky.time, sky.weather } do
      table.insert(orders.facts, { name = "operation.conditions", text = "weather." .. word })
    end
  end
  for _, troop in ipairs(expected.troops) do
    if troop.warning and not told[troop.warning] then
      told[troop.warning] = true
      table.insert(orders.facts, { name = "operation.expect", text = troop.warning })
    end
  end
  game.briefing(orders, routes)
  game.progress(orders.title, orders.values)
end

return briefing
