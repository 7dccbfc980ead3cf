-- Infiltrate: tap each of the enemy's radios, and leave. An alarm brings a hunt.

local operation = game.require("operation")

local function tap(site, is_first)
  if site.used_by then
    game.sound("radio_static", site.pos)
    return true
  end
  if is_first then operation.point("operation.infiltrate.tap", site.name, { site = site.letter }) end
end

operation.define {
  name = "infiltrate", sites = 3, room = 1.6, is_stealthy = true,
  first_duties = { "ring" }, times = { "night", "night", "dusk" },
  merit = function(site) return (site.indoors and 0.6 or 0) + 0.6 * site.enclosure end,
  prepare = function(plan)
    for _, site in ipairs(plan.sites) do site.name = operation.install(site, "operation.infiltrate.prompt") end
  end,
  play = function()
    game.optional("quiet", "operation.infiltrate.quiet")
    game.on("alarm", function() game.optional_failed("quiet") end)
    operation.work_through(tap)
    if operation.is_alarmed then operation.cut_off() end
    operation.extract("operation.get_out")
    game.optional_done("quiet")
    game.win(operation.is_alarmed and "operation.infiltrate.won" or "operation.infiltrate.won_unnoticed")
  end,
}
