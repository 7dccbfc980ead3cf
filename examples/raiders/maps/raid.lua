-- A scout's death brings two waves of raiders. Outlive them.

local WAVES = { 2, 3 }
local HIDEOUTS = { { -10, 18 }, { 10, 19 }, { -10, 12 } } -- behind the containers

local function attack(count)
  local left = count
  for index = 1, count do
    local x, y = table.unpack(HIDEOUTS[index])
    local raider = game.spawn("npc_raider", x, y, 0, { heading = 180 })
    game.on("death", raider, function() left = left - 1 end)
    game.alert(raider)
  end
  game.wait_until(function() return left == 0 end)
end

game.on("start", function()
  game.objective("Deal with the scout", "scout")
  game.perform("scout", "wave")
end)

game.on("death", "scout", function()
  for number, count in ipairs(WAVES) do
    game.objective("Hold the gate: wave " .. number .. " of " .. #WAVES)
    game.wait(4)
    attack(count)
  end
  game.win()
end)
