game.on("start", function()
  game.objective("Report to the sergeant", "sergeant")
  game.prompt("sergeant", "Talk")
end)

game.on("use", "sergeant", function()
  if game.find("gate").state ~= "closed" then return end
  game.prompt("sergeant", "")
  game.dialogue {
    { "sergeant", "The patrol went through that gate an hour ago." },
    { "player", "And since then?" },
    { "sergeant", "Not a sound. I'll open up. Watch the containers." },
  }
  game.open("gate")
  game.objective("Search the courtyard", "courtyard")
end)

game.on("enter", "courtyard", function()
  game.wait(1)
  game.spawn("npc_soldier", -10, 18, 0, { name = "left" })
  game.spawn("npc_soldier", 10, 19, 0, { name = "right" })
  game.alert("left")
  game.alert("right")
  game.objective("Survive the ambush")
  game.wait_until(function() return not game.find("left").alive and not game.find("right").alive end)
  game.win()
end)
