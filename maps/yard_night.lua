-- The depot by night: in to the warehouse, and out again by the gate. Nobody need be killed. Places are in metres.

local GATE = { 7.5, 2.5, 0 }

local function are_all_at_gate()
  for _, name in ipairs(game.require("players").living()) do
    local place = game.find(name).pos
    if math.abs(place[1] - GATE[1]) >= 4.5 or place[2] >= GATE[2] + 2 then return false end
  end
  return game.status() == "playing"
end

game.on("start", function()
  game.spawn("misc_model", 43.5, 35.5, 1.08, { name = "shipment", model = "models/props/crate.bam" })
  game.prompt("shipment", "yard_night.plant")
  game.objective("yard_night.find", "shipment")
end)

local is_planted = false

game.on("use", "shipment", function()
  if is_planted then return end
  is_planted = true
  game.prompt("shipment")
  game.objective("yard_night.leave", GATE)
  game.wait_until(are_all_at_gate)
  game.win()
end)
