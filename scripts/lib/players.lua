-- Questions about the players.

local players = {}

function players.include(name)
  for _, player in ipairs(game.players()) do
    if name == player then return true end
  end
end

return players
