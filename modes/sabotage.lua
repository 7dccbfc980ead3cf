-- Sabotage: set a charge on each target. The last one starts the clock for all of them.

local operation, points = game.require("operation"), game.require("points")
local waves = game.require("operation_waves")
local FUSE = 30 -- seconds

local function target_for(site, used)
  local chosen
  for _, target in ipairs(operation.rules.targets) do
    if target.room <= site.clearance and (not chosen or used[chosen] and not used[target]) then chosen = target end
  end
  used[chosen] = true
  return chosen
end

local function set_charge(site, is_first)
  if site.used_by then
    game.sound("trap_armed", site.pos)
    game.hud("charge " .. site.letter, {
      text = "", icon = "warning", color = "red", place = points.above(site.pos, 1.6),
    })
    return true
  end
  if is_first then
    operation.point("operation.sabotage.set", site.name, { site = site.letter, target = site.target.name })
  end
end

local function blow_up(plan)
  for _, site in ipairs(plan.sites) do
    game.remove(site.name)
    game.hud("charge " .. site.letter)
    game.explode(points.above(site.pos, 0.6), 220, 7)
    game.spawn("env_fire", site.pos)
    game.spawn("env_smoke", site.pos)
    game.wait(0.4)
  end
end

local least_room = math.huge
for _, target in ipairs(operation.rules.targets) do least_room = math.min(least_room, target.room) end

operation.define {
  name = "sabotage", outposts = 3, goes_beyond = true, holds = "extraction", room = least_room,
  merit = function(site) return 0.4 * site.enclosure + 0.2 * site.clearance end,
  prepare = function(plan)
    local used = {}
    for index = #plan.sites, 1, -1 do
      local site = plan.sites[index]
      site.target = target_for(site, used)
      site.name = operation.install(site, "operation.sabotage.prompt", site.target.model)
    end
  end,
  play = function(plan)
    operation.work_through(set_charge)
    local have_blown = false
    game.hud("fuse", { text = "operation.sabotage.fuse", timer = FUSE, max = FUSE, anchor = "top" })
    game.on("timeout", "fuse", function()
      game.hud("fuse")
      blow_up(plan)
      have_blown = true
    end)
    waves.withdraw("operation.sabotage.get_clear")
    operation.extract("operation.sabotage.get_clear", function() return have_blown end)
    game.win("operation.sabotage.won")
  end,
}
