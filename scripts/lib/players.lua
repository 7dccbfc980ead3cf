-- Questions about the players, and orders to all their squads.

local players = {}

function players.include(name)
  for _, player in ipairs(game.players()) do
    if name == player then return true end
  end
end

function players.living()
  local living = {}
  for _, name in ipairs(game.players()) do
    if game.find(name).alive then living[#living + 1] = name end
  end
  return living
end

-- The living player who is nearest to a place, and how far off he is.
function players.nearest(place)
  local nearest, least = "player", math.huge
  for _, name in ipairs(players.living()) do
    local distance = game.distance(name, place)
    if distance < least then nearest, least = name, distance end
  end
  return nearest, least
end

function players.are_near(place, metres) return select(2, players.nearest(place)) < metres end

-- The men of every player's squad.
function players.squad()
  local men = {}
  for _, player in ipairs(game.players()) do
    for _, name in ipairs(game.squad(player)) do men[#men + 1] = name end
  end
  return men
end

function players.order_squads(order)
  for _, player in ipairs(game.players()) do game.order_squad(order, nil, player) end
end

return players
