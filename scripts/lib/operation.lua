-- What every kind of operation shares: laying it out, the steps that it is made of, and its end.
-- It is global, so that `lua operation.plan` works at the console.

local points, plans = game.require("points"), game.require("operation_plan")
local garrison, briefing = game.require("operation_garrison"), game.require("operation_briefing")
local strays = game.require("operation_strays")
local rules, asked = game.config("operations"), game.setup()

local PICK_UP = 4 -- metres from the extraction
local WAITS = 60 -- seconds for which half of the players wait there for the rest
local FEWEST_MEN = 4
local USUAL_SITES = 3 -- that a threat's `men` are for
local STAYS = { guard = true, commander = true, doorway = true, gunner = true }
local LEASH, OWN_FIGHT = 4, 16 -- metres from his post; and from there to a player
local BEAT = 0.5 -- seconds between two looks at how things stand

operation = { rules = rules, threat = math.min(asked.threat or rules.usual_threat, #rules.threats), is_alarmed = false }
operation.force = rules.threats[operation.threat]

local shown, smoke

-- The rows of the rules' troops who may have a duty at this threat.
function operation.troops_for(duty)
  local found = {}
  for _, troop in ipairs(rules.troops) do
    if troop.duty == duty and troop.from <= operation.threat and operation.threat <= troop.to then
      found[#found + 1] = troop
    end
  end
  return found
end

function operation.troop_for(duty)
  local chosen, total = nil, 0
  for _, troop in ipairs(operation.troops_for(duty)) do
    total = total + troop.share
    if math.random() * total < troop.share then chosen = troop end
  end
  return chosen
end

-- No more than the level has room for.
function operation.fitted(men)
  return math.min(men, math.max(operation.plan.area // rules.floor_per_man, FEWEST_MEN)) // 1
end

operation.players = game.require("players").living

-- The nearest player's distance from a place, and the furthest's.
function operation.distances(place)
  local least, most = math.huge, nil
  for _, name in ipairs(operation.players()) do
    local distance = points.distance(game.find(name).pos, place)
    least, most = math.min(least, distance), math.max(most or 0, distance)
  end
  return least, most or math.huge
end

function operation.is_fighting(name)
  local man = game.find(name)
  return man ~= nil and man.alive and man.team == "enemy"
end

-- The enemies within so many metres of a place on foot, the nearest first.
function operation.holders(place, metres)
  local found = {}
  for _, name in ipairs(game.entities { team = "enemy", near = place, within = metres }) do
    local path = #found < 3 and game.path(place, game.find(name).pos, false)
    if path and path.found and path.length <= metres then found[#found + 1] = name end
  end
  return found
end

-- As `game.objective`, but only if that is news.
function operation.point(text, place, values)
  local reading = text .. (type(place) == "table" and table.concat(place, " ") or place)
  if reading ~= shown then game.objective(text, place, values) end
  shown = reading
end

-- Calls a function twice a second until it gives true.
function operation.repeat_until(is_done)
  while not is_done() do game.wait(BEAT) end
end

function operation.leave_supplies(place)
  for index, at in ipairs(game.places(place, #rules.supplies + 1, { nearest = 1, furthest = 4, apart = 0.6 })) do
    if rules.supplies[index] then game.spawn(rules.supplies[index], points.above(at, 0.3)) end
  end
end

-- Something to walk up to and use. With no model it is a crate, with a thing on it: by default a field radio.
function operation.install(site, prompt, model, thing)
  local name, heading = "objective_" .. site.letter, 90 * math.random(4)
  game.spawn("misc_model", site.pos, { name = name, model = model or "models/props/crate.bam", heading = heading })
  if not model then
    local top = game.trace(points.above(site.pos, 1.7), site.pos)
    game.spawn("misc_model", top and top.pos or site.pos, {
      model = thing or "models/loose/radio.bam", solid = 0, heading = heading,
    })
  end
  if prompt then
    game.prompt(name, prompt)
    game.on("use", name, function(use)
      site.used_by = site.used_by or use.who
      game.prompt(name)
    end)
  end
  return name
end

function operation.complete(site)
  site.is_done, operation.done = true, (operation.done or 0) + 1
  game.hud("site " .. site.letter)
  game.hud("objectives", { value = operation.done })
  game.checkpoint()
end

-- The sites may be done in any order, and the objective is on the first that is left. `step` is called twice
-- a second for each of those, with whether it is the first, and gives true when the site is done.
function operation.work_through(step)
  local sites = operation.plan.sites
  game.hud("objectives", { text = "operation.objectives", icon = "diamond", value = 0, max = #sites })
  for index = 2, #sites do
    game.hud("site " .. sites[index].letter, {
      text = sites[index].letter, color = "grey", place = points.above(sites[index].pos, 1.6),
    })
  end
  operation.repeat_until(function()
    local is_first = true
    for _, site in ipairs(sites) do
      if not site.is_done then
        if is_first and not site.was_first then game.hud("site " .. site.letter) end
        site.was_first = is_first
        if step(site, is_first) then operation.complete(site) else is_first = false end
      end
    end
    return is_first
  end)
end

-- One man comes in near an entrance, unseen. Gives his name, or nil.
function operation.bring(duty, entrance)
  local troop, quarry = operation.troop_for(duty), operation.players()[1]
  if not (troop and quarry) then return nil end
  local place = game.place(entrance, { furthest = 8, near = entrance, hidden = true }) or game.spawn_points(quarry)[1]
  return place and game.spawn(troop.class, place, { weapon = troop.weapon })
end

-- Men come in to cut the players off from the extraction.
function operation.cut_off()
  local plan = operation.plan
  local ambush = points.back_along(plan.way_out.points, plan.way_out.length / 2)
  if not plan.entrances[1] or operation.force.reinforcements == 0 then return end
  game.message("operation.cut_off")
  for man = 1, operation.force.reinforcements + 1 do
    local entrance = plan.entrances[1]
    local name = man == 2 and operation.bring("spearhead", entrance) or operation.bring("attack", entrance)
    if name then game.alert(name, ambush) end
    game.wait(0.2)
  end
end

-- Waits until every player is at the extraction, and `is_ready` gives true.
function operation.extract(text, is_ready)
  local place = operation.plan.extraction
  smoke = smoke or game.spawn("env_smoke", place, { width = 8 })
  local waited = 0
  operation.repeat_until(function()
    operation.point(text, place)
    local living, there = operation.players(), 0
    for _, name in ipairs(living) do
      if game.distance(name, place) < PICK_UP then there = there + 1 end
    end
    local is_time = (not is_ready or is_ready()) and there > 0
    waited = is_time and 2 * there >= #living and waited + BEAT or 0
    if waited > WAITS then game.regroup(place, PICK_UP) end
    game.hud("extraction", is_time and there < #living and {
      text = "operation.gathered", icon = "person", value = there, max = #living,
    } or nil)
    return is_time and (there == #living or waited > WAITS)
  end)
  game.hud("extraction")
end

local function insert_players(plan)
  local way = plan.sites[1].approaches[1]
  local ahead = plan.extraction and points.back_along(way.points, way.length - 6) or way.mouth
  local heading = points.heading(plan.insertion, ahead)
  for index, name in ipairs(game.players()) do
    local beside = index > 1 and game.place(plan.insertion, { furthest = 6, near = plan.insertion })
    game.move(name, beside or plan.insertion, heading)
  end
end

-- Or they would open fire on the first patrol that they saw.
local function hush_squads()
  for _, name in ipairs(game.players()) do game.order_squad("quiet", nil, name) end
end

local function offer_radioman(plan)
  for _, post in ipairs(plan.posts) do
    if post.duty == "radio" then
      game.optional("radioman", "operation.radioman", post.pos)
      for _, event in ipairs { "death", "surrender" } do
        game.on(event, post.name, function() game.optional_done("radioman") end)
      end
    end
  end
end

-- Sentries and patrols go to a fight elsewhere. If the guards went too, one fight would empty every site.
local function recall_guards(plan)
  for _, post in ipairs(plan.posts) do
    local man = STAYS[post.duty] and game.find(post.name)
    local has_left = man and man.alive and man.mood == "excited" and points.distance(man.pos, post.pos) > LEASH
    if has_left and man.team == "enemy" and operation.distances(post.pos) > OWN_FIGHT then
      game.order(post.name, post.pos)
    end
  end
end

local function garrison_sites(kind, plan)
  local men = operation.force.men + operation.force.per_site * math.max(#plan.sites - USUAL_SITES, 0)
  garrison.post(plan, operation.fitted(men), operation.troop_for, kind.first_duties)
  garrison.man(plan)
  game.every(1, function() recall_guards(plan) end)
  local troops, troop = {}, operation.troop_for("attack")
  for index, post in ipairs(plan.posts) do troops[index] = post.troop end
  for _, entrance in ipairs(troop and operation.force.reinforcements > 0 and plan.entrances or {}) do
    local keys = {
      name = "entrance", count = operation.force.reinforcements, class = troop.class, weapon = troop.weapon, wait = 15,
    }
    game.spawn("info_reinforcements", entrance, keys)
  end
  if not kind.is_stealthy then offer_radioman(plan) end
  return { men = #plan.posts, troops = troops }
end

-- A larger level has more waves. Those who lead them are added to the `troops` to expect.
local function size_up(stand, plan, troops)
  stand.men = operation.fitted(operation.force.wave)
  stand.waves = math.max(math.min(operation.force.counter_attacks, plan.area // rules.floor_per_wave), 1) // 1
  for _, troop in ipairs(stand.waves > 1 and operation.troops_for("spearhead") or {}) do table.insert(troops, troop) end
end

-- In whole half minutes.
local function par_for(plan)
  if not plan.extraction then return rules.relief end
  local men, par = #plan.posts + (plan.stand and plan.stand.waves * plan.stand.men or 0), rules.par
  return 30 * math.ceil((par.metre * plan.walk + par.man * men + par.site * #plan.sites) / 30)
end

-- docs/operations.md says what a kind holds.
function operation.define(kind)
  game.on("start", function()
    local salt = 0 -- or every kind would choose the same sites for one seed
    for index = 1, #kind.name do salt = (salt * 31 + kind.name:byte(index)) % 1000003 end
    math.randomseed(asked.seed, salt)
    -- No level's script is going to unlock anything.
    for _, door in ipairs(game.entities { class = "func_door*", locked = true }) do game.unlock(door) end
    local plan, reason = plans.make(kind)
    if not plan then return game.refuse(reason) end
    operation.plan, plan.posts = plan, {}
    insert_players(plan)
    game.weather { time = kind.times or rules.times, weather = rules.weathers }
    local expected = kind.attackers and kind.attackers(plan) or garrison_sites(kind, plan)
    if plan.stand then size_up(plan.stand, plan, expected.troops) end
    plan.par = par_for(plan)
    game.judge { par = plan.par, stealth = not kind.is_loud }
    briefing.give(kind, plan, expected)
    kind.prepare(plan)
    if plan.extraction then
      for _, site in ipairs(plan.sites) do operation.leave_supplies(site.pos) end
    end
    if not kind.is_loud then game.after(0.1, hush_squads) end
    strays.watch(plan.insertion)
    game.on("alarm", function() operation.is_alarmed = true end)
    kind.play(plan)
  end)
end

return operation
