-- Nothing here knows of the seeker's or the medic's script: each comes with its file.

game.objective("Clear the yard. Mind the medic")
game.on("death", function()
  if #game.entities { team = "enemy" } == 0 then game.win() end
end)
