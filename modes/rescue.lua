-- Rescue: cut the alarm line, find the keys, free the prisoners, and lead them out alive.

local operation, points = game.require("operation"), game.require("points")
local waves = game.require("operation_waves")
local HEALTH = 200
local BROUGHT_WITHIN, LEFT_BEHIND = 9, 6 -- metres from the extraction, and from whom he follows
local LOST_FOR = 8 -- seconds without a step, after which he finds his own way up, unseen

local prisoners, are_chained = {}, false

-- The first outpost has the alarm line, and the second the keys.
local function outpost(plan, number)
  local outposts = #plan.sites - (plan.beyond and 2 or 1)
  return number <= outposts and plan.sites[number] or nil
end

local function chain_prisoners(keys)
  are_chained = keys ~= nil
  for _, prisoner in ipairs(prisoners) do
    if keys then
      game.prompt(prisoner.name, "operation.rescue.chained", { site = keys.letter })
    else
      game.prompt(prisoner.name, "operation.rescue.prompt")
    end
  end
end

local function free(prisoner, who)
  if prisoner.leader or are_chained then return end
  prisoner.leader, prisoner.moved_at = who, game.time()
  game.prompt(prisoner.name)
  game.release(prisoner.name)
  game.follow(prisoner.name, who)
  game.hud(prisoner.name, { text = "", place = prisoner.name, icon = "person", color = "green" })
end

local function hold_prisoners(site, count)
  site.prisoners = {}
  for _, place in ipairs(game.places(site.pos, count, { near = site.pos, furthest = 5 })) do
    local heading = points.heading(place, points.back_along(site.approaches[1].points, 5))
    local name = game.spawn(operation.rules.prisoner, place, {
      name = "prisoner_" .. #prisoners + 1, heading = heading,
    })
    local prisoner = { name = name, pos = place }
    prisoners[#prisoners + 1], site.prisoners[#site.prisoners + 1] = prisoner, prisoner
    game.set(name, { side = "neutral", health = HEALTH })
    game.direct(name, { crouch = true })
    game.on("use", name, function(use) free(prisoner, use.who) end)
    game.on("death", name, function() game.lose("operation.rescue.dead") end)
    -- They are in the players' care: the enemy's stray fire wounds them, but does not kill.
    game.on_hit(name, function(hit)
      local by = hit.by and game.find(hit.by)
      if not by or by.class ~= "player" then hit.damage = math.min(hit.damage / 4, game.find(name).health - 1) end
    end)
  end
end

local function keep_up()
  for _, prisoner in ipairs(prisoners) do
    local pos, leader = game.find(prisoner.name).pos, prisoner.leader and game.find(prisoner.leader)
    if leader and not leader.alive and operation.players()[1] then
      prisoner.leader = operation.players()[1]
      game.follow(prisoner.name, prisoner.leader)
    elseif leader and (points.distance(pos, prisoner.pos) > 2 or points.distance(pos, leader.pos) < LEFT_BEHIND) then
      prisoner.pos, prisoner.moved_at = pos, game.time()
    elseif leader and game.time() > prisoner.moved_at + LOST_FOR and game.hidden(prisoner.name) then
      local place = game.place(prisoner.leader, { furthest = 20, hidden = true, near = prisoner.leader })
      if place then game.move(prisoner.name, place) end
      prisoner.moved_at = game.time()
    end
  end
end

local function see_to(site, is_first)
  local has_keys = site == outpost(operation.plan, 2)
  if site.used_by and has_keys then
    game.message("operation.rescue.keys_taken")
    chain_prisoners(nil)
    return true
  elseif site.used_by then
    game.message("operation.rescue.line_cut")
    if game.find("entrance") then game.remove("entrance") end
    return true
  elseif not site.prisoners then
    local text = has_keys and "operation.rescue.keys" or "operation.rescue.cut"
    if is_first then operation.point(text, site.name, { site = site.letter }) end
    return false
  end
  for _, prisoner in ipairs(site.prisoners) do
    if not prisoner.leader then
      if is_first then operation.point("operation.rescue.free", prisoner.name, { site = site.letter }) end
      return false
    end
  end
  return true
end

local function are_all_brought()
  for _, prisoner in ipairs(prisoners) do
    if game.distance(prisoner.name, operation.plan.extraction) > BROUGHT_WITHIN then return false end
  end
  return true
end

local function lie_down()
  for _, prisoner in ipairs(prisoners) do
    game.follow(prisoner.name)
    game.direct(prisoner.name, { prone = true })
  end
end

operation.define {
  name = "rescue", outposts = 3, goes_beyond = true, holds = "extraction", room = 1.6,
  merit = function(site) return (site.indoors and 0.8 or 0) + 0.7 * site.enclosure - site.space / 400 end,
  remark = function(plan)
    local keys = outpost(plan, 2)
    return keys and { text = "operation.rescue.in_chains", values = { site = keys.letter } }
  end,
  prepare = function(plan)
    for _, site in ipairs(plan.sites) do
      if site == outpost(plan, 1) then
        site.name = operation.install(site, "operation.rescue.cut_prompt")
      elseif site == outpost(plan, 2) then
        site.name = operation.install(site, "operation.rescue.keys_prompt", nil, "models/loose/ammo_box.bam")
      else
        hold_prisoners(site, site == plan.main and 2 or 1)
      end
    end
    chain_prisoners(outpost(plan, 2))
  end,
  play = function()
    local stop_leading = game.every(1, keep_up)
    operation.work_through(see_to)
    waves.withdraw("operation.rescue.lead_out", are_all_brought, function()
      stop_leading()
      lie_down()
    end)
    game.win("operation.rescue.won")
  end,
}
