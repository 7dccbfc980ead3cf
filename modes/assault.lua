-- Assault: take the enemy's outposts and his command post, hold that against the counter-attack, and get out.

local operation, points = game.require("operation"), game.require("points")
local waves = game.require("operation_waves")
local HELD_WITHIN, STOOD_WITHIN = 11, 4 -- metres on foot from a site

local commander

local function is_commander_at_large(site)
  return commander and operation.is_fighting(commander) and game.path(site.pos, game.find(commander).pos, false).found
end

local function take(site, is_first)
  local distance, is_main = operation.distances(site.pos), site == operation.plan.main
  local holders = distance < HELD_WITHIN + 4 and operation.holders(site.pos, HELD_WITHIN) or {}
  site.was_reached = site.was_reached or distance < STOOD_WITHIN
  if is_main and site.was_reached and is_commander_at_large(site) then
    if is_first then operation.point("operation.assault.commander", commander) end
  elseif distance < STOOD_WITHIN and #holders == 0 then
    game.message("operation.assault.taken", { site = site.letter })
    if is_main then waves.hold("operation.assault.hold", { site = site.letter }) end
    return true
  elseif is_first then
    -- The mark stays on one man until he is down, so that nobody is sent to and fro.
    local is_there = site.marked and operation.is_fighting(site.marked)
    if not (is_there and game.distance(site.marked, site.pos) < 2 * HELD_WITHIN) then
      site.marked = site.was_reached and holders[1] or nil
    end
    local text = is_main and "operation.assault.take_main" or "operation.assault.take"
    if site == operation.plan.beyond then text = "operation.assault.take_beyond" end
    if site.marked then text = "operation.assault.clear" end
    operation.point(text, site.marked or site.pos, { site = site.letter })
  end
end

operation.define {
  name = "assault", outposts = 3, goes_beyond = true, holds = "main", first_duties = { "commander" }, is_loud = true,
  merit = function(site) return 0.5 * site.enclosure + math.min(site.space / 150, 0.6) end,
  prepare = function(plan)
    for _, post in ipairs(plan.posts) do
      if post.duty == "commander" then commander = post.name end
    end
    for _, site in ipairs(plan.sites) do
      if site.clearance >= 2.6 then
        game.spawn("misc_model", points.ahead(site.pos, 90, 1), { model = "models/props/crate.bam" })
      end
    end
  end,
  play = function()
    operation.work_through(take)
    operation.cut_off()
    operation.extract("operation.get_out")
    game.win("operation.assault.won")
  end,
}
