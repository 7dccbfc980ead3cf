-- The key hangs from the dog's collar. The level's own keys do most of it: `parent`, `parent_bone` and `clip`.

game.on("start", function()
  game.objective("Lift the barrier", "switch")
  game.direct("sergeant")
  game.add_manipulator("sergeant", "look_at", { target = "player" })
  game.add_manipulator("sergeant", "reach", { target = "switch", hand = "left" })
  game.add_manipulator("rex", "hit_flash")

  -- A light on its collar, so that it shows in the dark.
  game.spawn("light", 0, 0, 0, { name = "collar", light = 110, _color = "0.3 0.6 1" })
  game.attach("collar", "rex", "neck", { pos = { 0, 0, 0.3 } })
end)

game.on("use", "switch", function()
  game.remove_manipulator("sergeant", "reach")
  game.objective("Take the key from the dog's collar", "tag")
end)

game.on("pickup", "tag", function()
  game.animate("searchlight") -- stops it where it is
  game.objective("Bring the key to the sergeant", "sergeant")
  game.wait_until(function() return game.require("players").are_near("sergeant", 2.5) end)
  game.wait(game.animate("barrier", "lift", { loop = false, speed = -1 }))
  game.win()
end)
