-- Infiltrate: tap each of the enemy's radios, photograph his code book, and leave. An alarm brings a hunt.

local operation, waves = game.require("operation"), game.require("operation_waves")

local function tap(site, is_first)
  local is_book = site == operation.plan.beyond
  if site.used_by then
    if is_book then game.message("operation.infiltrate.copied") else game.sound("radio_static", site.pos) end
    return true
  elseif is_first then
    local text = is_book and "operation.infiltrate.copy" or "operation.infiltrate.tap"
    operation.point(text, site.name, { site = site.letter })
  end
end

operation.define {
  name = "infiltrate", outposts = 3, goes_beyond = true, holds = "extraction", room = 1.6, is_stealthy = true,
  first_duties = { "ring" }, times = { "night", "night", "dusk" },
  merit = function(site) return (site.indoors and 0.6 or 0) + 0.6 * site.enclosure end,
  prepare = function(plan)
    for _, site in ipairs(plan.sites) do
      if site == plan.beyond then
        site.name = operation.install(site, "operation.infiltrate.copy_prompt", nil, "models/loose/book_red.bam")
      else
        site.name = operation.install(site, "operation.infiltrate.prompt")
      end
    end
  end,
  play = function()
    game.optional("quiet", "operation.infiltrate.quiet")
    game.on("alarm", function() game.optional_failed("quiet") end)
    operation.work_through(tap)
    waves.withdraw("operation.get_out")
    game.optional_done("quiet")
    game.win(operation.is_alarmed and "operation.infiltrate.won" or "operation.infiltrate.won_unnoticed")
  end,
}
